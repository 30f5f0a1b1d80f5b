//! What the interpreter hands to a machine's own statements and functions.

use basic_number::microsoft::Accumulator;
use basic_number::microsoft::typed::Number;
use basic_syntax::Keyword;

/// One piece of a statement or function that is the machine's own, in the order of the text.
#[derive(Clone, Debug)]
pub enum Argument {
    /// A number, for [`Basic::byte`](super::Basic::byte) and its like to convert.
    Number(Accumulator),
    /// One of BASIC-80's, for [`Basic::typed_byte`](super::Basic::typed_byte) and its like.
    Typed(Number),
    /// A string, whose temporary has been freed.
    Text(Vec<u8>),
    /// The address of a variable's value, or of the descriptor of a string given to `USR` or `PRINT USING`.
    Variable(u16),
    /// A whole array.
    Array(Array),
    /// A literal line number.
    Line(u16),
    /// A keyword.
    Word(Keyword),
    /// Punctuation or an option letter.
    Mark(u8),
}

/// Where an array lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Array {
    /// The address of its name.
    pub header: u16,
    /// The address of its first element.
    pub elements: u16,
    /// The address after its last element.
    pub end: u16,
    /// Whether it holds strings.
    pub is_text: bool,
}
