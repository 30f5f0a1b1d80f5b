//! The errors of Microsoft BASIC.

use basic_number::microsoft::NumberError;

pub use super::error_code::Code;
use super::messages;
use super::rules::Rules;

/// What the machine prints for an error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Message {
    Code(Code),
    /// One of BASIC-80's that has no code, by its number.
    Numbered(u8),
    Device(String),
}

/// An error on its way to being reported. It is boxed so that results stay small.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.cause)]
pub struct Error(pub(super) Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Details {
    pub message: Message,
    pub cause: String,
    /// The text at fault, where that is not the operation that was running.
    pub address: Option<u16>,
    /// The line to report, where that is not the one that was running.
    pub line: Option<u16>,
}

impl Error {
    /// An error with a more exact cause than the usual one.
    #[cold]
    pub fn because(code: Code, cause: impl Into<String>) -> Self {
        Self(Box::new(Details { message: Message::Code(code), cause: cause.into(), address: None, line: None }))
    }

    /// An error of the machine's own, with what it prints between `?` and `ERROR`: `IO`, `FILE NOT FOUND`.
    #[cold]
    pub fn device(words: &str, cause: impl Into<String>) -> Self {
        Self(Box::new(Details {
            message: Message::Device(words.into()),
            cause: cause.into(),
            address: None,
            line: None,
        }))
    }

    /// One of BASIC-80's errors, by the number that `ERR` gives.
    #[cold]
    pub fn numbered(number: u8, cause: impl Into<String>) -> Self {
        let message = messages::error_of_number(number).1.map_or(Message::Numbered(number), Message::Code);
        Self(Box::new(Details { message, cause: cause.into(), address: None, line: None }))
    }

    /// Which error it is; `None` for one of the machine's own.
    pub fn code(&self) -> Option<Code> {
        if let Message::Code(code) = self.0.message { Some(code) } else { None }
    }

    pub(super) fn no_line(number: u16) -> Self {
        Self::because(Code::UndefinedLine, format!("there is no line {number}"))
    }

    /// The error that a version prints by this name.
    pub(super) fn named(rules: &Rules, name: &str, cause: &str) -> Self {
        let code = Code::ALL.into_iter().find(|&code| (rules.messages.name)(code) == name);
        code.map_or_else(|| Self::device(name, cause), |code| Self::because(code, cause))
    }

    /// What a version prints between `?` and `ERROR`.
    pub(super) fn name(&self, rules: &Rules) -> &str {
        match &self.0.message {
            Message::Code(code) => (rules.messages.name)(*code),
            Message::Numbered(number) => messages::error_of_number(*number).0,
            Message::Device(words) => words,
        }
    }

    /// All that a version prints, without the line.
    pub(super) fn message(&self, rules: &Rules) -> String {
        format!("{}{}{}", rules.messages.mark, self.name(rules), rules.messages.error)
    }

    pub(super) fn in_line(mut self, line: u16) -> Self {
        self.0.line = Some(line);
        self
    }

    pub(super) fn at(mut self, address: u16) -> Self {
        self.0.address = Some(address);
        self
    }
}

impl From<Code> for Error {
    #[cold]
    fn from(code: Code) -> Self {
        Self::because(code, code.cause())
    }
}

impl From<NumberError> for Error {
    #[cold]
    fn from(error: NumberError) -> Self {
        Self::from(match error {
            NumberError::Overflow => Code::Overflow,
            NumberError::DivisionByZero => Code::DivisionByZero,
            NumberError::IllegalQuantity => Code::IllegalQuantity,
            NumberError::Syntax => Code::Syntax,
        })
    }
}
