//! The evaluated parts of a statement, taken one after another.

use basic_number::microsoft::Accumulator;
use basic_syntax::Keyword;
use basic_vm::microsoft::{Argument, Array, Code, Error};

/// The parts that are still to be taken. The parser has checked their order, so taking a value skips any punctuation.
pub(crate) struct Arguments<'a>(pub &'a [Argument]);

impl<'a> Arguments<'a> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn take_if(&mut self, wanted: impl Fn(&Argument) -> bool) -> bool {
        let found = self.0.first().is_some_and(wanted);
        self.0 = &self.0[usize::from(found)..];
        found
    }

    /// Whether that mark comes next.
    pub fn at_mark(&self, mark: u8) -> bool {
        matches!(self.0.first(), Some(&Argument::Mark(found)) if found == mark)
    }

    /// Takes that mark, if it comes next.
    pub fn mark(&mut self, mark: u8) -> bool {
        self.take_if(|part| matches!(part, &Argument::Mark(found) if found == mark))
    }

    /// Takes that keyword, if it comes next.
    pub fn word(&mut self, word: Keyword) -> bool {
        self.take_if(|part| matches!(part, &Argument::Word(found) if found == word))
    }

    /// Takes a line number, if one comes next.
    pub fn line(&mut self) -> Option<u16> {
        let [Argument::Line(number), rest @ ..] = self.0 else { return None };
        self.0 = rest;
        Some(*number)
    }

    pub fn value(&mut self) -> Result<&'a Argument, Error> {
        while self.take_if(|part| matches!(part, Argument::Mark(_) | Argument::Word(_))) {}
        self.0.split_off_first().ok_or_else(|| Code::Syntax.into())
    }

    pub fn number(&mut self) -> Result<Accumulator, Error> {
        match self.value()? {
            Argument::Number(number) => Ok(*number),
            _ => Err(Code::TypeMismatch.into()),
        }
    }

    pub fn text(&mut self) -> Result<&'a [u8], Error> {
        match self.value()? {
            Argument::Text(text) => Ok(text),
            _ => Err(Code::TypeMismatch.into()),
        }
    }

    pub fn descriptor(&mut self) -> Result<u16, Error> {
        match self.value()? {
            Argument::Variable(descriptor) => Ok(*descriptor),
            _ => Err(Code::TypeMismatch.into()),
        }
    }

    pub fn array(&mut self) -> Result<Array, Error> {
        match self.value()? {
            Argument::Array(array) => Ok(*array),
            _ => Err(Code::TypeMismatch.into()),
        }
    }
}

/// `?FC ERROR`, for a value that breaks the rule given.
#[cold]
pub(crate) fn out_of_range(rule: &str, value: impl std::fmt::Display) -> Error {
    Error::because(Code::IllegalQuantity, format!("{rule}, not {value}"))
}
