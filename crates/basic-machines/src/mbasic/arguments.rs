//! Picking the numbers, names, marks and lines out of a statement's arguments.

use std::ops::RangeInclusive;

use basic_number::microsoft::typed::Number;
use basic_syntax::Keyword;
use basic_vm::microsoft::{Argument, Basic, Code, Error};

use super::errors;

/// The numbers among some arguments.
pub(super) fn numbers(arguments: &[Argument]) -> impl Iterator<Item = Number> {
    arguments.iter().filter_map(|argument| if let Argument::Typed(number) = argument { Some(*number) } else { None })
}

/// The numbers among some arguments, as bytes.
pub(super) fn bytes(basic: &mut Basic, arguments: &[Argument]) -> Result<Vec<u8>, Error> {
    numbers(arguments).map(|number| basic.typed_byte(number)).collect()
}

/// The second number among some arguments, which must not be negative.
pub(super) fn second_number(basic: &mut Basic, arguments: &[Argument]) -> Result<Option<u16>, Error> {
    match numbers(arguments).nth(1).map(|number| basic.typed_word(number)).transpose()? {
        Some(0x8000..) => Err(Error::because(Code::IllegalQuantity, "the value must be from 0 to 32767")),
        value => Ok(value),
    }
}

/// The strings among some arguments, as names of files.
pub(super) fn file_names(arguments: &[Argument]) -> impl Iterator<Item = Result<String, Error>> {
    let texts = arguments.iter().filter_map(|it| if let Argument::Text(text) = it { Some(&text[..]) } else { None });
    texts.map(|text| {
        let name = if let [_, b':', rest @ ..] = text { rest } else { text };
        let name: String = name.iter().filter(|code| **code != b' ').map(|&code| char::from(code)).collect();
        let name = name.trim_end_matches('.');
        if name.is_empty() || name.starts_with('.') {
            return Err(Error::numbered(errors::BAD_FILE_NAME, "the file has no name"));
        }
        Ok(name.into())
    })
}

/// The first of the [`file_names`], which must be there.
pub(super) fn file_name(arguments: &[Argument]) -> Result<String, Error> {
    file_names(arguments).next().unwrap_or(Err(Code::Syntax.into()))
}

pub(super) fn has_mark(arguments: &[Argument], wanted: u8) -> bool {
    arguments.iter().any(|argument| matches!(argument, Argument::Mark(mark) if *mark == wanted))
}

pub(super) fn has_word(arguments: &[Argument], wanted: Keyword) -> bool {
    arguments.iter().any(|argument| matches!(argument, Argument::Word(word) if *word == wanted))
}

/// Splits the arguments at each `separator`, and gives the line number in each part that has one.
pub(super) fn lines_between(arguments: &[Argument], separator: u8) -> Vec<Option<u16>> {
    let line = |argument: &Argument| if let Argument::Line(number) = argument { Some(*number) } else { None };
    let parts = arguments.split(|argument| matches!(argument, Argument::Mark(mark) if *mark == separator));
    parts.map(|part| part.iter().find_map(line)).collect()
}

/// `[first] [- [last]]`
pub(super) fn line_range(arguments: &[Argument]) -> RangeInclusive<u16> {
    let lines = lines_between(arguments, b'-');
    lines[0].unwrap_or(0)..=lines[lines.len() - 1].unwrap_or(u16::MAX)
}
