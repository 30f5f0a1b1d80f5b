//! What the versions print when a program stops.

use super::error_code::Code;

/// The words of a version's messages.
pub(super) struct Messages {
    pub name: fn(Code) -> &'static str,
    /// What stands before an error's name, after it, and before the number of its line.
    pub mark: &'static str,
    pub error: &'static str,
    pub in_line: &'static str,
    /// Whether an error starts a new line even if none is open.
    pub always_on_new_line: bool,
    pub interrupted: &'static str,
    /// Whether an open line is closed before `interrupted`, which starts another.
    pub closes_line_first: bool,
    pub redo: &'static str,
}

pub(super) fn two_letter_name(code: Code) -> &'static str {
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

pub(super) fn full_name(code: Code) -> &'static str {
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

/// BASIC-80's errors by number, with the family's code for those that have one.
const ERRORS: [(u8, &str, Option<Code>); 40] = [
    (1, "NEXT without FOR", Some(Code::NextWithoutFor)),
    (2, "Syntax error", Some(Code::Syntax)),
    (3, "RETURN without GOSUB", Some(Code::ReturnWithoutGosub)),
    (4, "Out of DATA", Some(Code::OutOfData)),
    (5, "Illegal function call", Some(Code::IllegalQuantity)),
    (6, "Overflow", Some(Code::Overflow)),
    (7, "Out of memory", Some(Code::OutOfMemory)),
    (8, "Undefined line number", Some(Code::UndefinedLine)),
    (9, "Subscript out of range", Some(Code::BadSubscript)),
    (10, "Duplicate Definition", Some(Code::RedimensionedArray)),
    (11, "Division by zero", Some(Code::DivisionByZero)),
    (12, "Illegal direct", Some(Code::IllegalDirect)),
    (13, "Type mismatch", Some(Code::TypeMismatch)),
    (14, "Out of string space", Some(Code::OutOfStringSpace)),
    (15, "String too long", Some(Code::StringTooLong)),
    (16, "String formula too complex", Some(Code::FormulaTooComplex)),
    (17, "Can't continue", Some(Code::CannotContinue)),
    (18, "Undefined user function", Some(Code::UndefinedFunction)),
    (19, "No RESUME", None),
    (20, "RESUME without error", None),
    (22, "Missing operand", Some(Code::MissingOperand)),
    (23, "Line buffer overflow", None),
    (26, "FOR Without NEXT", None),
    (29, "WHILE without WEND", None),
    (30, "WEND without WHILE", None),
    (50, "FIELD overflow", None),
    (51, "Internal error", None),
    (52, "Bad file number", None),
    (53, "File not found", None),
    (54, "Bad file mode", Some(Code::BadFileData)),
    (55, "File already open", None),
    (57, "Disk I/O error", None),
    (58, "File already exists", None),
    (61, "Disk full", None),
    (62, "Input past end", None),
    (63, "Bad record number", None),
    (64, "Bad file name", None),
    (66, "Direct statement in file", None),
    (67, "Too many files", None),
    (21, "Unprintable error", None),
];

/// The row that stands for every number without words of its own.
const UNPRINTABLE: (u8, &str, Option<Code>) = ERRORS[ERRORS.len() - 1];

pub(super) fn numbered_name(code: Code) -> &'static str {
    ERRORS.iter().find(|row| row.2 == Some(code)).unwrap_or(&UNPRINTABLE).1
}

/// The words for an error's number, and its code if it has one.
pub(super) fn error_of_number(number: u8) -> (&'static str, Option<Code>) {
    let (_, words, code) = ERRORS.into_iter().find(|row| row.0 == number).unwrap_or(UNPRINTABLE);
    (words, code)
}

pub(super) fn number_of_error(words: &str) -> u8 {
    ERRORS.iter().find(|row| row.1 == words).unwrap_or(&UNPRINTABLE).0
}
