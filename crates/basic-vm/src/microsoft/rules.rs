//! How the versions of Microsoft BASIC differ: where things lie in memory, and the quirks of each.

use std::ops::{Range, RangeInclusive};

use basic_number::microsoft::{Arithmetic, Stored};
use basic_syntax::Dialect;
use basic_time::Cycles;

use super::costs::{Costs, Depths};
use super::error_code::Code;
use super::messages::Messages;
use crate::Ram;

/// A version of Microsoft BASIC.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Version {
    /// Altair 8K BASIC 4.0.
    Altair,
    /// BASIC-80 5.21.
    Basic80,
    /// Extended Color BASIC 1.1.
    Coco,
    /// The same with Disk BASIC's keywords.
    CocoDisk,
    /// The Dragon 32's BASIC 1.0.
    Dragon,
    /// Micro Color BASIC 1.0.
    Mc10,
    /// Commodore BASIC V2.
    C64,
}

/// The addresses of BASIC's own variables.
#[derive(Debug)]
pub(super) struct Pointers {
    pub program: u16,
    pub variables: u16,
    pub arrays: u16,
    pub arrays_end: u16,
    /// The bottom of the space reserved for strings, and the top of the stack. `None` if neither is reserved.
    pub string_space: Option<u16>,
    /// The lowest string.
    pub strings: u16,
    pub memory_top: u16,
    pub line: u16,
    pub data: u16,
    pub data_line: u16,
    pub text: u16,
    pub channel: Option<u16>,
}

/// The addresses of the variables that are written only for a program that looks at them.
pub(super) struct SystemVariables {
    /// The ranges in which these lie, with the line's number and the text pointer.
    pub areas: &'static [Range<u16>],
    /// The separator before the running statement.
    pub statement: u16,
    /// The separator and the line at which `CONT` goes on.
    pub old_text: u16,
    pub old_line: u16,
    /// The character before the next item of `READ` or `INPUT`.
    pub item: Option<u16>,
    /// The next temporary descriptor. It takes one byte where those lie in the first page.
    pub temporaries: u16,
    /// The value there with which every temporary string is printed as nothing.
    pub lost_temporary: Option<u8>,
    /// The flag of `TRON`.
    pub tracing: Option<u16>,
    pub last_variable: Option<LastVariable>,
    /// Whether the ROM reads its text through the pointer in RAM, and not through a register.
    pub reads_text_pointer: bool,
}

/// Where the variable that was last looked up is noted.
pub(super) struct LastVariable {
    pub name: u16,
    /// The address of its value.
    pub value: u16,
    /// The same, for the last that was assigned to.
    pub target: u16,
    /// Whether calling a `DEF FN` function leaves the address of its parameter in `value`.
    pub notes_parameter: bool,
}

/// Offsets within the frames on the stack.
///
/// ```text
/// FOR    marker | variable | step, sign, limit (in the version's order) | line | text
/// GOSUB  marker | line | text | the interpreter's return address, except on the Altair
/// ```
#[derive(Debug)]
pub(super) struct Frames {
    pub for_marker: u8,
    pub for_size: u16,
    pub step: u16,
    pub sign: u16,
    pub limit: u16,
    pub line: u16,
    pub text: u16,
    pub gosub_marker: u8,
    pub gosub_size: u16,
}

impl Frames {
    pub const LONGEST: usize = 18;
    pub const VARIABLE: u16 = 1;
    pub const GOSUB_LINE: u16 = 1;
    pub const GOSUB_TEXT: u16 = 3;
}

/// Where a typed line is put.
pub(super) struct Buffer {
    pub address: u16,
    /// The characters that it holds.
    pub length: u16,
}

/// A stack with a page of its own.
#[derive(Clone, Copy)]
pub(super) struct StackPage {
    pub top: u16,
    /// The lowest address that it may reach.
    pub floor: u16,
}

/// The form of a string's descriptor, and the stack of temporary ones.
pub(super) struct Descriptors {
    pub size: u16,
    /// Where in one the address follows the length.
    pub address_offset: u16,
    pub first_temporary: u16,
    pub most_temporaries: u8,
}

/// The buffers of Disk BASIC's files.
pub(super) struct RecordBuffers {
    pub start: u16,
    /// The address of the byte that holds the first page after them.
    pub end_page: u16,
}

/// The bytes that stand for a variable that was never set.
pub(super) struct Unset {
    /// Where they lie, if a program can learn that.
    pub address: u16,
    /// `None` if they are in RAM, and so can change.
    pub bytes: Option<Stored>,
}

/// One version.
pub(super) struct Rules {
    pub version: Version,
    pub dialect: &'static Dialect,
    pub arithmetic: &'static Arithmetic,
    pub costs: Costs,
    pub depths: Depths,
    pub messages: Messages,

    /// Whether it has the typed numbers and long names of BASIC-80, and so the routines of `typed`. Those take the place
    /// of `arithmetic`, `frames`, and the rules for variables, reading the text and taking items.
    pub is_typed: bool,
    pub big_endian: bool,
    /// Where the machine has RAM, when it has the most.
    pub ram: &'static [RangeInclusive<u16>],
    pub pointers: Pointers,
    pub system: SystemVariables,
    pub frames: Frames,
    pub buffer: Buffer,
    /// Where the digits of a number are written for printing.
    pub digits: u16,
    /// Where the stack lies, if it has a page of its own.
    pub stack_page: Option<StackPage>,
    /// Otherwise: how far below the string space it starts, and the room that it keeps above the arrays.
    pub stack_gap: u16,
    pub stack_margin: u16,
    /// The same while it makes a simple variable and an array; and more for each subscript of one that is made by use.
    pub variable_margin: u16,
    pub array_margin: u16,
    pub subscript_margin: u16,

    // Strings.
    pub descriptors: Descriptors,
    /// How far below the lowest string the pointer to it stands: 0 or 1.
    pub string_bias: u16,
    /// Text below this address is in a buffer, and is copied as soon as it is measured.
    pub transient_below: Option<u16>,
    /// Whether text below the program is copied when it is assigned.
    pub copies_text_below_program: bool,
    /// Where the fields of files lie, whose text is also copied when it is assigned.
    pub record_buffers: Option<RecordBuffers>,
    pub out_of_strings: Code,

    // Values that a ROM leaves behind as it works. Programs see them through `IF A$`, `VAL("")` and an empty `INKEY$`.
    /// Where the address of the last string that was made or compared with is kept.
    pub last_text: Option<u16>,
    /// Whether the address of a string's descriptor is kept in the bottom of the accumulator's mantissa.
    pub points_at_text_from_accumulator: bool,
    /// Whether a new string's descriptor is put together in the accumulator, with the length for its exponent.
    pub describes_text_in_accumulator: bool,
    /// Whether a number that has been made an integer leaves nothing in the top of the mantissa.
    pub integers_clear_mantissa: bool,
    /// Whether printing a number leaves every bit of the mantissa set.
    pub printing_fills_mantissa: bool,

    // Variables and arrays.
    pub unset: Unset,
    /// Variables that the machine keeps, by their stored names.
    pub reserved: &'static [([u8; 2], &'static str)],
    pub names_reversed: bool,
    /// The bytes of an array's header that its length leaves out.
    pub array_length_omits: u16,
    pub bounds_big_endian: bool,
    /// Whether a subscript's multiplication loops over the bits of the bound, or of the offset so far.
    pub multiplies_by_bound: bool,
    /// Whether the same loop multiplies by the size of an element, in place of a few shifts.
    pub multiplies_by_element_size: bool,
    /// The error for an array of more than 64K.
    pub oversized_array: Code,
    /// The error for a smaller one that would end beyond the last address.
    pub overhanging_array: Code,
    /// Whether a statement that takes a whole array reads its name as a simple variable's, and so creates one.
    pub array_name_creates_variable: bool,
    /// Whether the last byte of a function's variable is the first of its body.
    pub function_keeps_first_byte: bool,

    // Reading the text.
    /// Whether each level of an expression reads the next operator for itself, from where the last operand ended.
    pub rereads_operators: bool,
    /// Whether `-` and `NOT` are operators, after which the next operator is still known.
    pub unary_is_operator: bool,
    /// Whether each operand is first looked at for `&`, `FN` and `USR`, and read again if it is none of them.
    pub previews_factors: bool,
    pub reads_past_closing_quote: bool,
    /// Whether passing over text counts the `IF`s in it, so that each can claim an `ELSE`.
    pub counts_ifs: bool,
    /// The byte before a function's token, where there is one.
    pub function_prefix: Option<u8>,
    /// From these tokens on, statements and functions are found through a second table, which takes longer.
    pub first_extended_statement: Option<u8>,
    pub first_extended_function: Option<u8>,
    pub has_missing_operand_error: bool,

    // Statements and functions.
    pub if_takes_text: bool,
    pub rejects_empty_slice: bool,
    pub val_skips_spaces: bool,
    /// Whether a string given to `USR` is freed before the machine code sees it.
    pub usr_releases_text: bool,
    /// Whether the argument of `POS` chooses a device, which makes the function the machine's own.
    pub pos_takes_channel: bool,
    /// Whether `GET` reads a character into a variable. Otherwise it is the machine's own statement.
    pub get_reads_characters: bool,
    /// Whether `WAIT` watches memory. Otherwise it too is the machine's own.
    pub wait_watches_memory: bool,
    pub list_takes_range: bool,
    /// Whether `LIST` starts a new line before each line, rather than after it.
    pub lists_after_new_line: bool,

    // Printing and input.
    pub new_line: &'static [u8],
    /// The code that moves right on the screen.
    pub cursor_right: u8,
    /// From this channel on, a line feed follows each new line.
    pub line_feed_from_channel: Option<u8>,
    /// Whether `PRINT` asks for [`Carriage::number_margin`](super::Carriage::number_margin).
    pub checks_room_for_numbers: bool,
    /// Whether each item asks for [`Carriage::keeps_records`](super::Carriage::keeps_records).
    pub checks_for_records: bool,
    /// Whether `PRINT` and `INPUT` end by going back to the screen, even if they chose no channel.
    pub print_resets_channel: bool,
    /// Whether a number that a comma follows has no space printed after it.
    pub comma_replaces_space: bool,
    /// The numbers that may follow `#`.
    pub channels: RangeInclusive<i16>,
    /// The channel of `LPRINT` and `LLIST`.
    pub printer_channel: Option<u8>,
    /// Whether a colon ends DATA and an answer.
    pub colon_ends_data: bool,
    /// Whether the search for `DATA` finds one that has spaces before it.
    pub finds_data_after_spaces: bool,
    /// Whether an empty line ends `INPUT`, as its first answer and as a further one.
    pub empty_answer_skips: bool,
    pub empty_further_answer_skips: bool,
}

impl Rules {
    #[inline(always)]
    pub fn word(&self, ram: &Ram, address: u16) -> u16 {
        self.word_from(ram.field(address))
    }

    #[inline(always)]
    pub fn word_from(&self, bytes: &[u8; 2]) -> u16 {
        if self.big_endian { u16::from_be_bytes(*bytes) } else { u16::from_le_bytes(*bytes) }
    }

    /// The address before the line buffer, which stands for a colon before a direct command.
    pub fn before_buffer(&self) -> u16 {
        self.buffer.address - 1
    }

    pub fn is_line_end(&self, ram: &Ram, separator: u16) -> bool {
        ram[separator] == 0 && separator != self.before_buffer()
    }

    /// The cycles from the check for BREAK to the start of a statement.
    pub fn lead(&self, starts_line: bool) -> Cycles {
        self.costs.between + if starts_line { self.costs.new_line } else { self.costs.colon }
    }

    #[inline(always)]
    pub fn word_bytes(&self, word: u16) -> [u8; 2] {
        if self.big_endian { word.to_be_bytes() } else { word.to_le_bytes() }
    }
}
