//! What a Sinclair's keys and syntax check would have made of a line that is spelled out.

use crate::dialect::Sinclair;
use crate::{Dialect, Keyword};

/// Turns spelled keywords into tokens and drops the spaces between them.
pub(super) fn find_keywords(dialect: &Dialect, typed: &[u8]) -> Vec<u8> {
    let ascii: Vec<u8> = typed.iter().map(|&code| dialect.characters.ascii(code).unwrap_or(0)).collect();
    let mut text = Vec::with_capacity(typed.len());
    let mut at = 0;
    while at < typed.len() {
        let start = text.len();
        if let Some((token, length)) = longest_keyword(dialect, &ascii, at) {
            text.push(token);
            at += length;
        } else {
            let length = verbatim_length(dialect, &typed[at..]);
            text.extend(if ascii[at] == b' ' { &[] } else { &typed[at..at + length] });
            at += length;
        }
        if dialect.keyword_at(&text, start).is_some_and(|(keyword, _)| keyword == Keyword::Rem) {
            text.extend(&typed[at + usize::from(ascii.get(at) == Some(&b' '))..]);
            break;
        }
    }
    text
}

/// The length of the string, hidden number, colour control or single character that `text` begins with.
fn verbatim_length(dialect: &Dialect, text: &[u8]) -> usize {
    let length = match dialect.sinclair() {
        _ if dialect.characters.ascii(text[0]) == Some(b'"') => {
            text[1..].iter().position(|&code| code == text[0]).map_or(text.len(), |inner| inner + 2)
        }
        Some(rom) if text[0] == rom.number_marker => Sinclair::HIDDEN,
        Some(rom) => (rom.ignored)(text[0]),
        None => 1,
    };
    length.clamp(1, text.len())
}

fn longest_keyword(dialect: &Dialect, ascii: &[u8], at: usize) -> Option<(u8, usize)> {
    let is_letter = |at: usize| ascii.get(at).is_some_and(u8::is_ascii_alphabetic);
    let within_word = |at: usize| at > 0 && is_letter(at - 1) && is_letter(at);
    if within_word(at) {
        return None;
    }
    dialect
        .keywords()
        .filter_map(|(_, spelling, token)| Some((token as u8, spells(&ascii[at..], spelling)?)))
        .filter(|&(_, length)| !within_word(at + length))
        .max_by_key(|&(_, length)| length)
}

/// The space in `GO TO` or `OPEN #` may be left out, and one may be put into `GOTO` or `GOSUB`.
fn spells(ascii: &[u8], spelling: &str) -> Option<usize> {
    spelling.bytes().try_fold(0, |at, letter| match ascii.get(at) {
        Some(&code) if code == letter => Some(at + 1),
        Some(b' ') if &ascii[..at] == b"GO" && ascii.get(at + 1) == Some(&letter) => Some(at + 2),
        _ => (letter == b' ').then_some(at),
    })
}

pub(super) fn hide_numbers(dialect: &Dialect, rom: &Sinclair, bare: &[u8]) -> Vec<u8> {
    let mut text = Vec::with_capacity(bare.len() * 2);
    let (mut rest, mut in_name, mut heading) = (bare, false, Heading::Outside);
    while let Some(&code) = rest.first() {
        let ascii = dialect.characters.ascii(code).unwrap_or(0);
        let keyword = dialect.keyword_at(rest, 0).map(|(keyword, _)| keyword);
        let mut length = verbatim_length(dialect, rest);
        let mut hidden = None;
        if keyword == Some(Keyword::Rem) {
            length = rest.len();
        } else if keyword == Some(Keyword::Bin) || ascii == b'.' || (ascii.is_ascii_digit() && !in_name) {
            let marker = rest.iter().take(LONGEST_NUMBER).position(|&code| code == rom.number_marker);
            let digits = &rest[..marker.unwrap_or(rest.len())];
            match (rom.arithmetic)().parse(digits) {
                Ok(number) => (length, hidden) = (number.length.max(1), Some(number.value.to_bytes())),
                Err(_) => length = figures(dialect, rest),
            }
            in_name = false;
        } else if (rom.ignored)(code) == 0 {
            in_name = ascii.is_ascii_alphanumeric();
            heading = heading.after(keyword, ascii);
            let ends_parameter = ascii == b'$' || (in_name && rest.get(1) != Some(&b'$'));
            hidden = (heading == Heading::Parameters && ends_parameter).then_some([0; 5]);
        }
        text.extend(&rest[..length]);
        rest = &rest[length..];
        if let Some(number) = hidden.filter(|_| rest.first() != Some(&rom.number_marker)) {
            text.push(rom.number_marker);
            text.extend(number);
        }
    }
    text
}

/// How far to look for the hidden number that a literal may already have.
const LONGEST_NUMBER: usize = 64;

/// The length of a number that the ROM refuses, so that its end is not taken for another.
fn figures(dialect: &Dialect, text: &[u8]) -> usize {
    let is_figure = |code: &&u8| matches!(dialect.characters.ascii(**code), Some(b'0'..=b'9' | b'.' | b'E' | b'e'));
    1 + text[1..].iter().take_while(is_figure).count()
}

/// How far into the heading of a DEF FN the text has come.
#[derive(Clone, Copy, PartialEq)]
enum Heading {
    Outside,
    Name,
    Parameters,
}

impl Heading {
    fn after(self, keyword: Option<Keyword>, ascii: u8) -> Self {
        match (self, ascii) {
            _ if keyword == Some(Keyword::DefFn) => Self::Name,
            (Self::Name, b'(') => Self::Parameters,
            (_, b')' | b'=' | b':') => Self::Outside,
            _ => self,
        }
    }
}
