//! How the versions of Microsoft BASIC differ: where things lie in memory, and the quirks of each.

use std::ops::Range;

use basic_number::microsoft::{Arithmetic, Stored};
use basic_syntax::Dialect;
use serde::{Deserialize, Serialize};

use super::costs::{Costs, Depths};
use super::error::Code;
use super::messages::Messages;
use crate::Ram;

/// A version of Microsoft BASIC.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Version {
    /// Altair 8K BASIC 4.0.
    Altair,
    /// Extended Color BASIC 1.1.
    Coco,
    /// The same with Disk BASIC's keywords.
    CocoDisk,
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

/// Offsets within the frames on the stack.
///
/// ```text
/// FOR    marker | variable | step, sign, limit (in the version's order) | line | text
/// GOSUB  marker | line | text | the interpreter's return address, on most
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

/// What the Tandy ROMs leave lying about, which an empty `INKEY$` and `VAL("")` pass on to variables.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leftovers {
    /// Where the address of the last string that was made or compared with is kept.
    pub last_text: u16,
    /// The descriptor of a string that was never set.
    pub unset_descriptor: u16,
}

/// One version.
pub(super) struct Rules {
    pub version: Version,
    pub dialect: &'static Dialect,
    pub arithmetic: &'static Arithmetic,
    pub costs: Costs,
    pub depths: Depths,
    pub messages: Messages,

    pub big_endian: bool,
    pub pointers: Pointers,
    pub frames: Frames,
    /// The line buffer and its length.
    pub buffer: (u16, u16),
    /// The top of the stack and the lowest address that it may reach, where it has a page of its own.
    pub stack_page: Option<(u16, u16)>,
    /// Otherwise: how far below the string space it starts, and the room that it keeps above the arrays.
    pub stack_gap: u16,
    pub stack_margin: u16,

    /// The size of a string's descriptor, and where in it the address follows the length.
    pub descriptor: (u16, u16),
    /// The stack of temporary descriptors, and how many it holds.
    pub temporaries: (u16, u8),
    /// 1 where the pointer to the lowest string stands just below it.
    pub string_bias: u16,
    /// Text below this address is in a buffer, and is copied as soon as it is measured. With `None`, text below the
    /// program is copied when it is assigned.
    pub transient_below: Option<u16>,
    /// Where the fields of files lie, whose text is also copied when it is assigned.
    pub record_buffers: Range<u16>,
    pub out_of_strings: Code,
    /// What a variable that was never set reads as.
    pub unset: Stored,
    pub leftovers: Option<Leftovers>,
    /// Variables that the machine keeps, by their stored names.
    pub reserved: &'static [([u8; 2], &'static str)],
    pub names_reversed: bool,
    /// The bytes of an array's header that its length leaves out.
    pub array_length_omits: u16,
    pub bounds_big_endian: bool,
    /// Whether a subscript's multiplication loops over the bits of the bound, or of the offset so far.
    pub multiplies_by_bound: bool,
    /// The error for an array of more than 64K.
    pub oversized_array: Code,
    /// Whether the last byte of a function's variable is the first of its body.
    pub function_keeps_first_byte: bool,

    /// Whether each level of an expression reads the next operator for itself, from where the last operand ended.
    pub rereads_operators: bool,
    /// Whether `-` and `NOT` are operators, after which the next operator is still known.
    pub unary_is_operator: bool,
    pub reads_past_closing_quote: bool,
    /// The byte before a function's token, where there is one.
    pub function_prefix: Option<u8>,
    /// The first statement and function tokens of an extension ROM.
    pub extension: Option<(u8, u8)>,
    pub if_takes_text: bool,
    pub has_missing_operand_error: bool,
    pub rejects_empty_slice: bool,
    pub val_skips_spaces: bool,
    /// Whether `WAIT` watches memory, and `POS` and `GET` are the interpreter's own.
    pub has_memory_wait: bool,
    pub list_takes_range: bool,
    /// Whether `LIST` starts a new line before each line, rather than after it.
    pub lists_after_new_line: bool,

    pub new_line: &'static [u8],
    /// The code that moves right on the screen.
    pub cursor_right: u8,
    pub line_feed_from_channel: Option<u8>,
    pub checks_room_for_numbers: bool,
    pub checks_for_records: bool,
    pub print_resets_channel: bool,
    pub comma_replaces_space: bool,
    pub printer_channel: u8,
    /// Whether a colon ends DATA and an answer, and spaces may precede `DATA`.
    pub colon_ends_data: bool,
    /// Whether an empty line ends `INPUT`, as its first answer and as a further one.
    pub empty_answer_skips: [bool; 2],
}

impl Rules {
    #[inline(always)]
    pub fn word(&self, ram: &Ram, address: u16) -> u16 {
        let word = u16::from_le_bytes(*ram.field(address));
        if self.big_endian { word.swap_bytes() } else { word }
    }

    /// The address before the line buffer, which stands for a colon before a direct command.
    pub fn before_buffer(&self) -> u16 {
        self.buffer.0 - 1
    }

    pub fn is_line_end(&self, ram: &Ram, separator: u16) -> bool {
        ram[separator] == 0 && separator != self.before_buffer()
    }

    /// The cycles from the check for BREAK to the start of a statement.
    pub fn lead(&self, starts_line: bool) -> u32 {
        self.costs.between + if starts_line { self.costs.new_line } else { self.costs.colon }
    }

    #[inline(always)]
    pub fn word_bytes(&self, word: u16) -> [u8; 2] {
        if self.big_endian { word.to_be_bytes() } else { word.to_le_bytes() }
    }
}
