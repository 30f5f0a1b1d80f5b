//! BASIC-80's constants, which are stored in binary. Their bytes may be zero, or look like any token.
//!
//! ```text
//! 0B oo oo   &O        0E nn nn   line number     11 to 1B   0 to 10     1D and 4 bytes   single
//! 0C hh hh   &H        0F nn      10 to 255       1C nn nn   integer     1F and 8 bytes   double
//! 0D aa aa   a line number that a run has replaced by the address before its line
//! ```

use basic_number::microsoft::typed::Number;

use crate::{Dialect, Keyword};

/// A number as BASIC-80 stores it in a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Constant {
    /// One that was written in decimal.
    Decimal(Number),
    /// One that was written with `&` or `&O`.
    Octal(u16),
    /// One that was written with `&H`.
    Hex(u16),
    /// A line number.
    Line(u16),
    /// The address before a line. Only a program that has run holds these.
    Address(u16),
}

const OCTAL: u8 = 0x0B;
const HEX: u8 = 0x0C;
const ADDRESS: u8 = 0x0D;
const LINE: u8 = 0x0E;
const BYTE: u8 = 0x0F;
const ZERO: u8 = 0x11;
const TEN: u8 = 0x1B;
const INTEGER: u8 = 0x1C;
const SINGLE: u8 = 0x1D;
const DOUBLE: u8 = 0x1F;

impl Constant {
    /// The length of the constant that begins with this byte, if one does.
    #[inline]
    pub fn length(first: u8) -> Option<usize> {
        Some(match first {
            ZERO..=TEN => 1,
            BYTE => 2,
            OCTAL..=LINE | INTEGER => 3,
            SINGLE => 5,
            DOUBLE => 9,
            _ => return None,
        })
    }

    /// The constant that some text begins with, if it holds a whole one.
    pub fn read(text: &[u8]) -> Option<Self> {
        let (&first, value) = text.get(..Self::length(*text.first()?)?)?.split_first()?;
        let word = value.first_chunk().map(|&bytes| u16::from_le_bytes(bytes));
        match first {
            OCTAL => word.map(Self::Octal),
            HEX => word.map(Self::Hex),
            ADDRESS => word.map(Self::Address),
            LINE => word.map(Self::Line),
            BYTE => Some(Self::Decimal(Number::Integer(value[0].into()))),
            ZERO..=TEN => Some(Self::Decimal(Number::Integer((first - ZERO).into()))),
            _ => Number::from_bytes(value).map(Self::Decimal),
        }
    }

    /// Its bytes in a line.
    pub fn bytes(self) -> Vec<u8> {
        let with_word = |first, word: u16| [&[first], &word.to_le_bytes()[..]].concat();
        match self {
            Self::Octal(word) => with_word(OCTAL, word),
            Self::Hex(word) => with_word(HEX, word),
            Self::Address(word) => with_word(ADDRESS, word),
            Self::Line(word) => with_word(LINE, word),
            Self::Decimal(Number::Integer(digit @ 0..10)) => vec![ZERO + digit as u8],
            Self::Decimal(Number::Integer(byte @ 0..256)) => vec![BYTE, byte as u8],
            Self::Decimal(Number::Integer(value)) => with_word(INTEGER, value as u16),
            Self::Decimal(number @ Number::Single(_)) => [SINGLE].into_iter().chain(number.bytes()).collect(),
            Self::Decimal(number) => [DOUBLE].into_iter().chain(number.bytes()).collect(),
        }
    }
}

impl Dialect {
    /// Whether numbers and line numbers are stored as [`Constant`]s, and not as digits.
    pub fn has_binary_constants(&self) -> bool {
        self.syntax.binary_constants
    }

    /// The constant that starts at `at`, and its length.
    pub fn constant_at(&self, text: &[u8], at: usize) -> Option<(Constant, usize)> {
        let text = text.get(at..).filter(|_| self.syntax.binary_constants)?;
        Some((Constant::read(text)?, Constant::length(text[0])?))
    }

    /// How many bytes come before the zero that ends a Microsoft line, or all of them if none does.
    pub fn line_length(&self, text: &[u8]) -> usize {
        let (mut at, mut is_quoted) = (0, false);
        while self.syntax.binary_constants && text.get(at).is_some_and(|&byte| byte != 0) {
            let keyword = (text[at] >= 0x80 && !is_quoted).then(|| self.keyword_at(text, at)).flatten();
            is_quoted ^= text[at] == b'"';
            at += match keyword {
                Some((Keyword::Rem | Keyword::Apostrophe, _)) => break,
                Some((_, length)) => length,
                None => Constant::length(text[at]).filter(|_| !is_quoted).unwrap_or(1),
            };
        }
        (at..text.len()).find(|&at| text[at] == 0).unwrap_or(text.len())
    }
}
