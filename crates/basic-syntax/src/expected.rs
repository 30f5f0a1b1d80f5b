//! What the parser wanted where it stopped.

use std::fmt;

use crate::{Keyword, Type};

/// What could have stood where parsing stopped. It is displayed in plain words, such as "a closing bracket".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expected {
    /// The start of a statement.
    Statement,
    /// Nothing more, since the statement is complete. Many statements have done their work by then.
    EndOfStatement,
    /// An operand.
    Value,
    /// A value of this type, on a machine that checks types as a line is entered.
    ValueOf(Type),
    /// An expression that is not nested more deeply than the parser will follow.
    SimplerExpression,
    /// A variable.
    Variable,
    /// A variable of this type.
    VariableOf(Type),
    /// The name of an array or function.
    Name,
    /// A name of a single letter.
    OneLetter,
    /// A name of a single letter, and an array's sizes.
    Dimensions,
    /// A sign or an option's letter, in ASCII.
    Mark(u8),
    /// One of these keywords.
    Keyword(&'static [Keyword]),
    /// The end of a string.
    ClosingQuote,
    /// Something that only one statement or string takes, in words that are for people alone.
    Described(&'static str),
}

impl Expected {
    /// What to call it in a message.
    pub fn words(self) -> &'static str {
        match self {
            Self::Statement => "a statement",
            Self::EndOfStatement => "the end of the statement",
            Self::Value => "a value",
            Self::ValueOf(Type::Number) => "a number",
            Self::ValueOf(Type::Text) => "a string",
            Self::SimplerExpression => "a simpler expression",
            Self::Variable => "a variable",
            Self::VariableOf(Type::Number) => "a numeric variable",
            Self::VariableOf(Type::Text) => "a string variable",
            Self::Name => "a name",
            Self::OneLetter => "a name of one letter",
            Self::Dimensions => "a letter and sizes in brackets",
            Self::Mark(ascii) => mark_name(ascii),
            Self::Keyword(keywords) => keyword_name(keywords),
            Self::ClosingQuote => "a closing quote",
            Self::Described(words) => words,
        }
    }
}

impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.words())
    }
}

fn mark_name(ascii: u8) -> &'static str {
    match ascii {
        b',' => "a comma",
        b';' => "a semicolon",
        b'(' => "an opening bracket",
        b')' => "a closing bracket",
        b'=' => "an equals sign",
        b'-' => "a dash",
        b'A' => "the letter A",
        b'B' => "B or BF",
        b'G' => "the letter G",
        b'R' => "the letter R",
        _ => "a different sign",
    }
}

fn keyword_name(keywords: &[Keyword]) -> &'static str {
    match keywords {
        [Keyword::To] => "TO",
        [Keyword::Then] => "THEN",
        [Keyword::Fn] => "FN",
        [Keyword::As] => "AS",
        [Keyword::Goto, ..] => "GOTO or GOSUB",
        [Keyword::On, ..] => "ON or OFF",
        [Keyword::Pset, _] => "PSET or PRESET",
        [Keyword::Pset, ..] => "PSET, PRESET, AND, OR or NOT",
        _ => "a different keyword",
    }
}
