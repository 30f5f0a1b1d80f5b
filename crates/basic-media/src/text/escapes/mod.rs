//! How text stands for the characters that a PC lacks.
//!
//! Each machine has conventions of its own. Two escapes work in them all: `{$8f}` types one code, and `{=8f20}` stores
//! bytes in the line as they are, past the tokeniser.

mod commodore;
mod petscii;
mod spectrum;
mod zx81;

use basic_syntax::{Dialect, Model, QUADRANTS};
pub(super) use commodore::without_checksum;

use super::{Convention, Spelling};
use crate::Cause;

pub(super) const STORED: &str = "{=";
/// No escape but the stored bytes is longer.
const LONGEST: usize = 48;

pub(super) enum Meaning {
    /// Characters to type.
    Keys(Vec<u8>),
    /// Bytes to store.
    Stored(Vec<u8>),
    /// An opening bracket that seems meant for an escape, and is none.
    Bracket(u8),
}

/// What an escape means, and its length.
type Escape = (Meaning, usize);

fn key(code: u8, length: usize) -> Escape {
    (Meaning::Keys(vec![code]), length)
}

/// Reads the escape with which `text` begins, if it does with one.
pub(super) fn read(text: &str, spelling: &Spelling) -> Option<Result<Escape, Cause>> {
    if !text.starts_with(['{', '[', '\\', '%']) {
        return None;
    }
    if let Some(escape) = universal(text) {
        return Some(Ok(escape));
    }
    match (spelling.dialect.model, spelling.escapes) {
        (_, Convention::Plain) => None,
        (Model::C64, _) => commodore::read(text, spelling),
        (Model::Spectrum, convention) => spectrum::read(text, convention),
        (Model::Zx81, convention) => zx81::read(text, convention),
        _ => None,
    }
}

fn universal(text: &str) -> Option<Escape> {
    if let Some(rest) = text.strip_prefix(STORED) {
        let digits = rest.bytes().take_while(u8::is_ascii_hexdigit).count();
        let bytes = parse_hex(&rest[..digits]).filter(|_| rest[digits..].starts_with('}'))?;
        return Some((Meaning::Stored(bytes), STORED.len() + digits + 1));
    }
    let (digits, length) = between(text, "{$", '}')?;
    parse_hex(digits).filter(|bytes| bytes.len() == 1).map(|bytes| (Meaning::Keys(bytes), length))
}

/// The code of a character that is no escape.
pub(super) fn code(character: char, spelling: &Spelling, in_code: bool) -> Option<u8> {
    let own = match spelling.dialect.model {
        Model::C64 => petscii::code(character, spelling.lower_case),
        Model::Zx81 => return zx81::code(character, spelling.escapes == Convention::Zmakebas && !in_code),
        _ => None,
    };
    own.or_else(|| spelling.dialect.characters.code(character))
        .or(character.is_ascii_control().then_some(character as u8))
}

/// The convention that a program's lines show signs of, if it is not the machine's usual one.
pub(super) fn recognise(model: Model, bodies: &[&str]) -> Option<Convention> {
    match model {
        Model::C64 => commodore::recognise(bodies),
        Model::Spectrum => spectrum::recognise(bodies),
        Model::Zx81 => zx81::recognise(bodies),
        _ => None,
    }
}

/// The escapes in a line that point to a machine.
pub(crate) fn marks<'a>(body: &'a str, spelling: &'a Spelling) -> impl Iterator<Item = &'a str> {
    body.match_indices(['{', '[', '\\', '%']).filter_map(|(at, _)| match read(&body[at..], spelling)? {
        Ok((Meaning::Keys(_), length)) if universal(&body[at..]).is_none() => Some(&body[at..at + length]),
        _ => None,
    })
}

/// A code in the machine's canonical convention.
pub(super) fn spell(dialect: &Dialect, code: u8) -> String {
    match dialect.model {
        Model::C64 => petscii::spell(code),
        Model::Spectrum => spectrum::spell(code),
        Model::Zx81 => zx81::spell(code),
        _ if code == b' ' || code.is_ascii_graphic() => char::from(code).into(),
        _ => typed(code),
    }
}

/// The first of some codes, spelt so that it does not seem to begin an escape with the others.
pub(super) fn spell_first(dialect: &Dialect, codes: &[u8]) -> String {
    let looks_like_escape = match (dialect.model, codes) {
        (Model::C64, [b'[', ..]) => commodore::has_bracket_escape(
            &codes.iter().take(LONGEST).map(|&code| petscii::spell(code)).collect::<String>(),
        ),
        (Model::Generic | Model::Coco | Model::Mc10, [b'{', next, ..]) => b"$=".contains(next) || !next.is_ascii(),
        _ => false,
    };
    if looks_like_escape { typed(codes[0]) } else { spell(dialect, codes[0]) }
}

/// A code for the eye.
pub(super) fn show(dialect: &Dialect, code: u8) -> String {
    const TANDY_COLOURS: u8 = 0x70;
    let characters = &dialect.characters;
    let keyword = || dialect.keyword_at(&[code], 0).and_then(|(keyword, _)| dialect.spelling(keyword));
    let shown = characters.character(code).map(String::from).or_else(|| match dialect.model {
        Model::Coco | Model::Mc10 if !code.is_ascii() => characters.character(code & !TANDY_COLOURS).map(String::from),
        Model::Zx81 => zx81::show(code).or_else(|| keyword().map(String::from)),
        Model::Spectrum => keyword().map(String::from),
        _ => None,
    });
    shown.unwrap_or_else(|| spell(dialect, code))
}

fn typed(code: u8) -> String {
    format!("{{${code:02x}}}")
}

pub(super) fn stored(bytes: &[u8]) -> String {
    format!("{STORED}{}}}", hex(bytes))
}

/// zmakebas's escape for any code.
pub(super) fn numbered(code: u8) -> String {
    format!("\\{{{code}}}")
}

pub(super) fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

pub(super) fn parse_hex(digits: &str) -> Option<Vec<u8>> {
    let digit = |byte: u8| char::from(byte).to_digit(16);
    let (pairs, odd) = digits.as_bytes().as_chunks();
    pairs
        .iter()
        .map(|&[high, low]| Some((digit(high)? << 4 | digit(low)?) as u8))
        .collect::<Option<_>>()
        .filter(|_| odd.is_empty())
}

/// What lies between `open`, with which `text` begins, and the next `close`; and the length of all three.
fn between<'a>(text: &'a str, open: &str, close: char) -> Option<(&'a str, usize)> {
    let rest = text.strip_prefix(open)?;
    let (end, _) = rest.char_indices().take(LONGEST).find(|&(_, character)| character == close)?;
    Some((&rest[..end], open.len() + end + 1))
}

/// zmakebas's `\{17}` or `\{0x11}`.
fn read_numbered(text: &str) -> Option<Escape> {
    let (number, length) = between(text, "\\{", '}')?;
    let code = match number.strip_prefix("0x").or(number.strip_prefix("0X")) {
        Some(digits) => u8::from_str_radix(digits, 16),
        None => number.parse(),
    };
    Some(key(code.ok()?, length))
}

/// The halves of a block graphic, indexed by a bit for the top and a bit for the bottom.
const HALVES: [u8; 4] = *b" '.:";

/// The block that a backslash and its left and right halves draw.
fn read_block(text: &str) -> Option<char> {
    let &[b'\\', left, right, ..] = text.as_bytes() else { return None };
    let half = |sign| HALVES.iter().position(|&half| half == sign).map(|bits| bits & 1 | (bits & 2) << 1);
    Some(QUADRANTS[half(left)? | half(right)? << 1])
}

fn spell_block(block: char) -> Option<String> {
    let quarters = QUADRANTS.iter().position(|&quadrant| quadrant == block)?;
    let half = |quarters: usize| char::from(HALVES[quarters & 1 | quarters >> 1 & 2]);
    Some(format!("\\{}{}", half(quarters), half(quarters >> 1)))
}

/// Every place in some lines at which one of `marks` stands, with the rest of its line.
fn starts<'a>(bodies: &'a [&'a str], marks: &'a [char]) -> impl Iterator<Item = &'a str> {
    bodies.iter().flat_map(move |body| body.match_indices(marks).map(|(at, _)| &body[at..]))
}
