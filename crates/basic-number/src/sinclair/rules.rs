//! Where the two ROMs' numbers differ.

use super::number::Number;

#[derive(Clone, Copy, Debug)]
pub(super) struct Rules {
    /// Whole numbers up to 65535 in size have their own form and their own addition and multiplication.
    pub small_integers: bool,
    /// Subtracting zero leaves the first operand alone, where otherwise it would go through an addition.
    pub skips_subtracting_zero: bool,
    pub one: Number,
    pub ten: Number,
    pub scaling: Scaling,
    pub digit_source: DigitSource,
    /// The highest power of ten that is printed without an exponent.
    pub highest_plain_power: i32,
    pub spelling: Spelling,
}

/// How a number is multiplied or divided by a power of ten.
#[derive(Clone, Copy, Debug)]
pub(super) enum Scaling {
    /// By ten million as often as it goes, then by ten.
    Steps,
    /// By ten, its square, the square of that and so on, as the bits of the power say.
    Squares,
}

/// How the digits to print are found.
#[derive(Clone, Copy, Debug)]
pub(super) enum DigitSource {
    /// The number is scaled to a whole number of about nine digits, which is divided by ten again and again.
    Remainders,
    /// The whole part and the fraction are converted separately, from their bits.
    Bits,
}

/// How a number is written, in the machine's own character codes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spelling {
    pub zero: u8,
    pub point: u8,
    pub plus: u8,
    pub minus: u8,
    /// The one that is printed, and another that is also read.
    pub exponent_marks: [u8; 2],
    pub binary_prefix: Option<u8>,
    /// How many bytes the reader passes over when it meets this code.
    pub ignored: fn(u8) -> usize,
    /// The digits of a whole part or an exponent may stand apart, as those of a fraction always may.
    pub gaps_in_whole_numbers: bool,
    /// A leading point and an exponent mark need a digit after them.
    pub demands_digits: bool,
}

pub(super) const ZX81: Rules = Rules {
    small_integers: false,
    skips_subtracting_zero: true,
    one: Number::float(0x81, 0),
    ten: Number::float(0x84, 0x2000_0000),
    scaling: Scaling::Steps,
    digit_source: DigitSource::Remainders,
    highest_plain_power: 12,
    spelling: Spelling {
        zero: 28,
        point: 27,
        plus: 21,
        minus: 22,
        exponent_marks: [42, 42],
        binary_prefix: None,
        ignored: space_or_cursor,
        gaps_in_whole_numbers: true,
        demands_digits: false,
    },
};

pub(super) const SPECTRUM: Rules = Rules {
    small_integers: true,
    skips_subtracting_zero: false,
    one: Number::small_integer(1, false),
    ten: Number::small_integer(10, false),
    scaling: Scaling::Squares,
    digit_source: DigitSource::Bits,
    highest_plain_power: 7,
    spelling: Spelling {
        zero: b'0',
        point: b'.',
        plus: b'+',
        minus: b'-',
        exponent_marks: [b'E', b'e'],
        binary_prefix: Some(196),
        ignored: space_or_control,
        gaps_in_whole_numbers: false,
        demands_digits: true,
    },
};

fn space_or_cursor(code: u8) -> usize {
    usize::from(matches!(code, 0 | 127))
}

/// A colour control takes one operand with it, AT and TAB two.
fn space_or_control(code: u8) -> usize {
    match code {
        16..=21 => 2,
        22 | 23 => 3,
        0..=12 | 14 | 15 | 24..=32 => 1,
        _ => 0,
    }
}
