//! How the versions of Microsoft BASIC differ: where things lie in memory, and the quirks of each.

use std::ops::Range;

use basic_number::microsoft::{self as number, Arithmetic, Stored};
use basic_syntax::{self as syntax, Dialect};
use serde::{Deserialize, Serialize};

use super::costs::{Costs, Depths};
use super::error::Code;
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

impl Version {
    pub(super) fn rules(self) -> &'static Rules {
        match self {
            Self::Altair => &ALTAIR,
            Self::Coco => &COCO,
            Self::CocoDisk => &COCO_DISK,
            Self::Mc10 => &MC10,
            Self::C64 => &C64,
        }
    }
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

/// The words of a version's messages.
pub(super) struct Messages {
    pub name: fn(Code) -> &'static str,
    pub error: &'static str,
    /// Whether an error starts a new line even if none is open.
    pub always_on_new_line: bool,
    pub interrupted: &'static str,
    /// Whether an open line is closed before `interrupted`, which starts another.
    pub closes_line_first: bool,
    pub redo: &'static str,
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

/// The rules are saved as the name of their version.
pub(super) mod by_version {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{Rules, Version};

    pub fn serialize<S: Serializer>(rules: &&'static Rules, serializer: S) -> Result<S::Ok, S::Error> {
        rules.version.serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<&'static Rules, D::Error> {
        Version::deserialize(deserializer).map(Version::rules)
    }
}

fn two_letter_name(code: Code) -> &'static str {
    match code {
        Code::NextWithoutFor => "NF",
        Code::Syntax => "SN",
        Code::ReturnWithoutGosub => "RG",
        Code::OutOfData => "OD",
        Code::IllegalQuantity => "FC",
        Code::Overflow => "OV",
        Code::OutOfMemory => "OM",
        Code::UndefinedLine => "UL",
        Code::BadSubscript => "BS",
        Code::RedimensionedArray => "DD",
        Code::DivisionByZero => "/0",
        Code::IllegalDirect => "ID",
        Code::TypeMismatch => "TM",
        Code::OutOfStringSpace => "OS",
        Code::StringTooLong => "LS",
        Code::FormulaTooComplex => "ST",
        Code::CannotContinue => "CN",
        Code::UndefinedFunction => "UF",
        Code::MissingOperand => "MO",
        Code::BadFileData => "FD",
    }
}

fn full_name(code: Code) -> &'static str {
    match code {
        Code::NextWithoutFor => "NEXT WITHOUT FOR",
        Code::Syntax | Code::MissingOperand => "SYNTAX",
        Code::ReturnWithoutGosub => "RETURN WITHOUT GOSUB",
        Code::OutOfData => "OUT OF DATA",
        Code::IllegalQuantity => "ILLEGAL QUANTITY",
        Code::Overflow => "OVERFLOW",
        Code::OutOfMemory | Code::OutOfStringSpace => "OUT OF MEMORY",
        Code::UndefinedLine => "UNDEF'D STATEMENT",
        Code::BadSubscript => "BAD SUBSCRIPT",
        Code::RedimensionedArray => "REDIM'D ARRAY",
        Code::DivisionByZero => "DIVISION BY ZERO",
        Code::IllegalDirect => "ILLEGAL DIRECT",
        Code::TypeMismatch => "TYPE MISMATCH",
        Code::StringTooLong => "STRING TOO LONG",
        Code::FormulaTooComplex => "FORMULA TOO COMPLEX",
        Code::CannotContinue => "CAN'T CONTINUE",
        Code::UndefinedFunction => "UNDEF'D FUNCTION",
        Code::BadFileData => "FILE DATA",
    }
}

pub(super) const ALTAIR: Rules = Rules {
    version: Version::Altair,
    dialect: &syntax::GENERIC,
    arithmetic: &number::ALTAIR,
    costs: Costs::ALTAIR,
    depths: Depths::ALTAIR,
    messages: Messages {
        name: two_letter_name,
        error: " ERROR",
        always_on_new_line: false,
        interrupted: "\r\nBREAK",
        closes_line_first: true,
        redo: "?REDO FROM START",
    },
    big_endian: false,
    pointers: Pointers {
        program: 0x1D6,
        variables: 0x24B,
        arrays: 0x24D,
        arrays_end: 0x24F,
        string_space: Some(0x1D2),
        strings: 0x23A,
        memory_top: 0x226,
        line: 0x1D4,
        data: 0x251,
        data_line: 0x23E,
        text: 0x243,
        channel: None,
    },
    frames: Frames {
        for_marker: 0x81,
        for_size: 16,
        sign: 3,
        step: 4,
        limit: 8,
        line: 12,
        text: 14,
        gosub_marker: 0x8C,
        gosub_size: 5,
    },
    buffer: (0x1D9, 71),
    stack_page: None,
    stack_gap: 2,
    stack_margin: 48,
    descriptor: (4, 2),
    temporaries: (0x22A, 3),
    string_bias: 1,
    transient_below: None,
    record_buffers: 0..0,
    out_of_strings: Code::OutOfStringSpace,
    unset: Stored([0; 5]),
    leftovers: None,
    reserved: &[],
    names_reversed: true,
    array_length_omits: 4,
    bounds_big_endian: false,
    multiplies_by_bound: true,
    oversized_array: Code::BadSubscript,
    function_keeps_first_byte: false,
    rereads_operators: true,
    unary_is_operator: false,
    reads_past_closing_quote: true,
    function_prefix: None,
    extension: None,
    if_takes_text: false,
    has_missing_operand_error: true,
    rejects_empty_slice: true,
    val_skips_spaces: false,
    has_memory_wait: false,
    list_takes_range: false,
    lists_after_new_line: true,
    new_line: b"\r\n",
    cursor_right: b' ',
    line_feed_from_channel: None,
    checks_room_for_numbers: true,
    checks_for_records: false,
    print_resets_channel: false,
    comma_replaces_space: false,
    printer_channel: 0,
    colon_ends_data: true,
    empty_answer_skips: [true, true],
};

const LONG_FRAMES: Frames = Frames {
    for_marker: 0x80,
    for_size: 18,
    step: 3,
    sign: 8,
    limit: 9,
    line: 14,
    text: 16,
    gosub_marker: 0xA6,
    gosub_size: 7,
};

pub(super) const COCO: Rules = Rules {
    version: Version::Coco,
    dialect: &syntax::COCO,
    arithmetic: &number::COCO,
    costs: Costs::COCO,
    depths: Depths::COCO,
    messages: Messages {
        name: two_letter_name,
        error: " ERROR",
        always_on_new_line: false,
        interrupted: "\rBREAK",
        closes_line_first: false,
        redo: "?REDO",
    },
    big_endian: true,
    pointers: Pointers {
        program: 0x19,
        variables: 0x1B,
        arrays: 0x1D,
        arrays_end: 0x1F,
        string_space: Some(0x21),
        strings: 0x23,
        memory_top: 0x27,
        line: 0x68,
        data: 0x33,
        data_line: 0x31,
        text: 0xA6,
        channel: Some(0x6F),
    },
    frames: LONG_FRAMES,
    buffer: (0x2DD, 249),
    stack_page: None,
    stack_gap: 1,
    stack_margin: 61,
    descriptor: (5, 2),
    temporaries: (0x1A9, 8),
    string_bias: 1,
    transient_below: Some(0x3DA),
    record_buffers: 0..0,
    out_of_strings: Code::OutOfStringSpace,
    unset: Stored([0; 5]),
    leftovers: Some(Leftovers { last_text: 0x58, unset_descriptor: 0x8A }),
    reserved: &[],
    names_reversed: false,
    array_length_omits: 0,
    bounds_big_endian: true,
    multiplies_by_bound: false,
    oversized_array: Code::BadSubscript,
    function_keeps_first_byte: false,
    rereads_operators: false,
    unary_is_operator: false,
    reads_past_closing_quote: false,
    function_prefix: Some(0xFF),
    extension: Some((0xB5, 0x94)),
    if_takes_text: false,
    has_missing_operand_error: false,
    rejects_empty_slice: false,
    val_skips_spaces: true,
    has_memory_wait: false,
    list_takes_range: true,
    lists_after_new_line: false,
    new_line: b"\r",
    cursor_right: b' ',
    line_feed_from_channel: None,
    checks_room_for_numbers: false,
    checks_for_records: true,
    print_resets_channel: true,
    comma_replaces_space: true,
    printer_channel: 0xFE,
    colon_ends_data: false,
    empty_answer_skips: [false, false],
};

pub(super) const COCO_DISK: Rules =
    Rules { version: Version::CocoDisk, dialect: &syntax::COCO_DISK, record_buffers: 0x989..0xE00, ..COCO };

pub(super) const MC10: Rules = Rules {
    version: Version::Mc10,
    dialect: &syntax::MC10,
    arithmetic: &number::MC10,
    costs: Costs::MC10,
    depths: Depths::MC10,
    pointers: Pointers {
        program: 0x93,
        variables: 0x95,
        arrays: 0x97,
        arrays_end: 0x99,
        string_space: Some(0x9B),
        strings: 0x9D,
        memory_top: 0xA1,
        line: 0xE2,
        data: 0xAD,
        data_line: 0xAB,
        text: 0xF4,
        channel: Some(0xE8),
    },
    frames: Frames { gosub_marker: 0x82, ..LONG_FRAMES },
    buffer: (0x42B2, 127),
    temporaries: (0x4241, 3),
    transient_below: Some(0x4335),
    unset: Stored([0, 0, 0, 0xBD, 0]),
    leftovers: Some(Leftovers { last_text: 0xD2, unset_descriptor: 0xEBB7 }),
    function_prefix: None,
    extension: None,
    checks_for_records: false,
    print_resets_channel: false,
    ..COCO
};

pub(super) const C64: Rules = Rules {
    version: Version::C64,
    dialect: &syntax::C64,
    arithmetic: &number::C64,
    costs: Costs::C64,
    depths: Depths::C64,
    messages: Messages {
        name: full_name,
        error: "  ERROR",
        always_on_new_line: true,
        interrupted: "\r\nBREAK",
        closes_line_first: false,
        redo: "?REDO FROM START",
    },
    big_endian: false,
    pointers: Pointers {
        program: 0x2B,
        variables: 0x2D,
        arrays: 0x2F,
        arrays_end: 0x31,
        string_space: None,
        strings: 0x33,
        memory_top: 0x37,
        line: 0x39,
        data: 0x41,
        data_line: 0x3F,
        text: 0x7A,
        channel: Some(0x13),
    },
    frames: Frames { for_marker: 0x81, gosub_marker: 0x8D, ..LONG_FRAMES },
    buffer: (0x200, 88),
    stack_page: Some((0x1FB, 0x141)),
    stack_gap: 0,
    stack_margin: 0,
    descriptor: (3, 1),
    temporaries: (0x19, 3),
    string_bias: 0,
    transient_below: Some(0x300),
    record_buffers: 0..0,
    out_of_strings: Code::OutOfMemory,
    unset: Stored([0, 0, 0, 0xFA, 0x0A]),
    leftovers: Some(Leftovers { last_text: 0x62, unset_descriptor: 0xBF13 }),
    reserved: &[(*b"TI", "TI"), ([b'T', b'I' | 0x80], "TI$"), (*b"ST", "ST")],
    names_reversed: false,
    array_length_omits: 0,
    bounds_big_endian: true,
    multiplies_by_bound: false,
    oversized_array: Code::OutOfMemory,
    function_keeps_first_byte: true,
    rereads_operators: false,
    unary_is_operator: true,
    reads_past_closing_quote: false,
    function_prefix: None,
    extension: None,
    if_takes_text: true,
    has_missing_operand_error: false,
    rejects_empty_slice: false,
    val_skips_spaces: true,
    has_memory_wait: true,
    list_takes_range: true,
    lists_after_new_line: true,
    new_line: b"\r",
    cursor_right: 0x1D,
    line_feed_from_channel: Some(128),
    checks_room_for_numbers: false,
    checks_for_records: false,
    print_resets_channel: false,
    comma_replaces_space: false,
    printer_channel: 0,
    colon_ends_data: true,
    empty_answer_skips: [true, false],
};
