//! The addresses of the variables that BASIC-80 5.21 has and the earlier versions lack.

use crate::microsoft::rules::Buffer;

/// `ERR`, `ERL`, and the separator before the statement that failed.
pub const ERROR_NUMBER: u16 = 0x78A;
pub const ERROR_LINE: u16 = 0xAB3;
pub const ERROR_TEXT: u16 = 0xAB7;
/// The address of the line of `ON ERROR GOTO`, or zero; and whether that is running.
pub const HANDLER: u16 = 0xAB9;
pub const IS_HANDLING: u16 = 0xABB;

/// The type of the names without a suffix, for each letter.
pub const DEFAULT_TYPES: u16 = 0xACA;
pub const LETTERS: usize = 26;
/// The lowest subscript, and whether `OPTION BASE` has set it.
pub const BASE: u16 = 0xBC6;
pub const HAS_BASE: u16 = 0xBC7;

/// The block of parameters of the running function.
pub const PARAMETERS: u16 = 0xAE4;
/// The block for the function that is being called.
pub const NEW_BLOCK: u16 = 0xB4C;
/// The offsets in a block of the length of its variables, and of the first of them.
pub const BLOCK_LENGTH: u16 = 2;
pub const BLOCK_HEADER: u16 = 4;
/// How many functions are running.
pub const ACTIVE_FUNCTIONS: u16 = 0xBBA;

/// The byte of the accumulator that an integer leaves as it was, and the same byte of the buffer for constants.
pub const RESIDUE: u16 = 0xC06;
pub const CONSTANT_RESIDUE: u16 = 0xA70;
/// The first value of the loop that is starting.
pub const FIRST_VALUE: u16 = 0xBC0;
/// Whether `INPUT` began with a semicolon, so that the answer's line stays open.
pub const KEEPS_LINE_OPEN: u16 = 0xBE6;
/// The terminal's column.
pub const COLUMN: u16 = 0xA65;
/// The top of the stack, which lies above the strings.
pub const STACK_TOP: u16 = 0x796;
/// Where an answer is typed, apart from a command.
pub const ANSWER: u16 = 0x962;
pub const ANSWERS: Buffer = Buffer { address: ANSWER, length: 255 };
/// The descriptor of a string that was never set. The original uses the zero that ends a message, and so
/// the `Ok` after it is its address.
pub const EMPTY_TEXT: u16 = 0xC44;
/// The descriptors from here on are variables', and those below are temporary.
pub const END_OF_TEMPORARIES: u16 = 0xA98;

/// `RND`'s counters and last number, and the number that `RUN` starts it with.
pub const RANDOM_COUNTERS: u16 = 0x3846;
pub const LAST_RANDOM: u16 = 0x3869;
pub const FIRST_RANDOM: u16 = 0x37C8;
