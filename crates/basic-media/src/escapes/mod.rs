//! How text stands for the characters that a PC lacks.
//!
//! Each machine has conventions of its own. Two escapes work in them all: `{$8f}` types one code, and `{=8f20}` stores
//! bytes in the line as they are, past the tokeniser.

mod ascii;
mod commodore;
mod petscii;
mod spectrum;
mod zmakebas;
mod zx81;

pub(crate) use ascii::Ascii;
use basic_syntax::Characters;
pub(crate) use commodore::{Commodore, without_checksum};
use logos::Logos;
pub(crate) use petscii::SHIFT;
pub(crate) use spectrum::Spectrum;
pub(crate) use zmakebas::numbered;
pub(crate) use zx81::Zx81;

use crate::{Cause, Convention};

/// The characters with which an escape can begin.
pub(crate) const OPENINGS: [char; 4] = ['{', '[', '\\', '%'];
pub(crate) const STORED: &str = "{=";
/// The length of the longest escape, other than one of stored bytes.
const LONGEST: usize = 48;

pub(crate) enum Meaning {
    /// Characters to type.
    Keys(Vec<u8>),
    /// Bytes to store.
    Stored(Vec<u8>),
    /// An opening bracket that seems meant for an escape, and is none.
    Bracket(u8),
}

/// What an escape means, and its length.
pub(crate) type Escape = (Meaning, usize);

/// The ways in which one machine's characters are written.
pub(crate) trait Notation {
    /// Reads the escape with which `text` begins, if it does with one.
    fn read(&self, _text: &str, _convention: Convention, _lower_case: bool) -> Option<Result<Escape, Cause>> {
        None
    }

    /// The code of a PC's character that listings use for one that a PC lacks. `keeps_case`: small letters and capitals differ.
    fn borrowed(&self, _character: char, _keeps_case: bool) -> Option<u8> {
        None
    }

    /// The convention that a program's lines show signs of, if it is not the usual one.
    fn recognise(&self, _bodies: &[&str]) -> Option<Convention> {
        None
    }

    /// Whether an escape is proof of the machine. A short one may be ordinary text by chance.
    fn is_unmistakable(&self, _escape: &str) -> bool {
        false
    }

    /// A code in the usual convention.
    fn spell(&self, code: u8) -> String;

    /// The same for the code at `at`, where those around it bear on its spelling.
    fn spell_within(&self, codes: &[u8], at: usize) -> String {
        self.spell(codes[at])
    }

    /// A likeness of a code that has no character of its own.
    fn show(&self, _characters: &Characters, _code: u8) -> Option<String> {
        None
    }
}

fn key(code: u8, length: usize) -> Escape {
    (Meaning::Keys(vec![code]), length)
}

/// The escape with which `text` begins, and its length.
fn first_token<'a, T: Logos<'a, Source = str, Extras = ()>>(text: &'a str) -> Option<(T, usize)> {
    let mut lexer = T::lexer(&text[..text.floor_char_boundary(LONGEST)]);
    Some((lexer.next()?.ok()?, lexer.span().end))
}

/// Reads one of the two escapes that every convention has.
pub(crate) fn universal(text: &str) -> Option<Escape> {
    if let Some(rest) = text.strip_prefix(STORED) {
        let digits = rest.bytes().take_while(u8::is_ascii_hexdigit).count();
        let bytes = hex::decode(&rest[..digits]).ok().filter(|_| rest[digits..].starts_with('}'))?;
        return Some((Meaning::Stored(bytes), STORED.len() + digits + 1));
    }
    let (digits, length) = between(text, "{$", '}')?;
    hex::decode(digits).ok().filter(|bytes| bytes.len() == 1).map(|bytes| (Meaning::Keys(bytes), length))
}

fn typed(code: u8) -> String {
    format!("{{${code:02x}}}")
}

pub(crate) fn stored(bytes: &[u8]) -> String {
    format!("{STORED}{}}}", hex::encode(bytes))
}

/// What lies between `open`, with which `text` begins, and the next `close`; and the length of all three.
fn between<'a>(text: &'a str, open: &str, close: char) -> Option<(&'a str, usize)> {
    let rest = text.strip_prefix(open)?;
    let (end, _) = rest.char_indices().take(LONGEST).find(|&(_, character)| character == close)?;
    Some((&rest[..end], open.len() + end + 1))
}

/// Every place in some lines at which one of `marks` stands, with the rest of its line.
fn starts<'a>(bodies: &'a [&'a str], marks: &'a [char]) -> impl Iterator<Item = &'a str> {
    bodies.iter().flat_map(move |body| body.match_indices(marks).map(|(at, _)| &body[at..]))
}
