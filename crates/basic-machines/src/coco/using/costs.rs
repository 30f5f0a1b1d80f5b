//! The cycles that `PRINT USING` spends, apart from arithmetic and output.

pub const USING: u64 = 30;
pub const START_AGAIN: u64 = 33;
pub const NEXT_VALUE: u64 = 36;
pub const SEPARATOR: u64 = 10;
pub const END: u64 = 30;

// Reading the format.
pub const LITERAL: u64 = 100;
pub const TEXT_FIELD: u64 = 70;
pub const TEXT_FIELD_PLACE: u64 = 30;
pub const NUMBER_FIELD: u64 = 75;
pub const NUMBER_FIELD_PLACE: u64 = 27;

// Strings.
pub const TEXT: u64 = 400;
pub const TEXT_CHARACTER: u64 = 42;
pub const PADDING: u64 = 28;

// Numbers.
pub const NUMBER: u64 = 600;
pub const ZERO_ADDED: u64 = 25;
pub const ZERO_BLANKED: u64 = 29;
pub const BLANK_TRIMMED: u64 = 39;
pub const SHIFT: u64 = 28;
pub const DIGIT: u64 = 20;
