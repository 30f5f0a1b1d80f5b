//! From a place in a tokenised line back to its place in the file.

use std::collections::BTreeMap;
use std::ops::Range;

use basic_syntax::{Constant, Dialect, Line, PieceKind, Span};

use super::keys::Key;
use super::rows::Entry;
use super::{Spelling, enter};
use crate::ReadError;

/// Each piece of a line, and the bytes of its entry that spell it.
type Places = Vec<(Span, Range<usize>)>;

/// The text of each line of a program.
#[derive(Clone, Debug)]
pub(crate) struct Sources {
    pub(super) spelling: Spelling,
    pub(super) entries: BTreeMap<u16, Entry>,
}

/// Where one piece of a tokenised line was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Written {
    /// The piece.
    pub span: Span,
    /// The index of the row in which it begins.
    pub row: usize,
    /// Its bytes in that row. They run past the row's end if the piece was wrapped.
    pub bytes: Range<usize>,
}

impl Sources {
    /// Where each piece of a line was written, unless the line has changed.
    pub fn places(&self, line: &Line) -> Option<Vec<Written>> {
        let (entry, places) = self.aligned(line)?;
        let written = |(span, text): (Span, Range<usize>)| {
            let (row, start) = entry.place(text.start);
            Written { span, row, bytes: start..start + text.len() }
        };
        Some(places.into_iter().map(written).collect())
    }

    fn aligned(&self, line: &Line) -> Option<(&Entry, Places)> {
        let entry = self.entries.get(&line.number)?;
        let entered = enter(&entry.body, &self.spelling).ok().filter(|entered| entered.text == line.text)?;
        Some((entry, align(self.spelling.dialect, &line.text, &entered.keys)))
    }

    pub fn row_of(&self, line: u16) -> Option<usize> {
        self.entries.get(&line).map(|entry| entry.place(0).0 + 1)
    }

    pub fn tokenise(&self, text: &str) -> Result<Vec<u8>, ReadError> {
        Ok(enter(text, &self.spelling).map_err(|(cause, _)| cause)?.text)
    }

    /// The index of the row in which a span starts and its bytes there, unless the line has changed.
    pub fn locate(&self, line: &Line, span: Span) -> Option<(usize, Range<usize>)> {
        let (entry, places) = self.aligned(line)?;
        let range = cover(&places, span, entry.body.trim_end().len());
        let (row, start) = entry.place(range.start);
        Some((row, start..start + range.len()))
    }
}

/// The text that a span of tokens was written as. `end` stands for a span that lies past them all.
pub(super) fn cover(places: &[(Span, Range<usize>)], span: Span, end: usize) -> Range<usize> {
    let first = places.partition_point(|(piece, _)| piece.end <= span.start);
    let start = places.get(first).map_or(end, |(_, text)| text.start);
    let within = places[first..].iter().take_while(|(piece, _)| piece.start < span.end);
    start..within.map(|(_, text)| text.end).fold(start, usize::max)
}

/// Pairs each piece of a line with the text of the keys that made it.
fn align(dialect: &Dialect, text: &[u8], mut keys: &[Key]) -> Places {
    let ascii = |key: &Key| dialect.characters.ascii(key.code).map(|ascii| ascii.to_ascii_uppercase());
    let mut places = Vec::new();
    let codes: Vec<u8> = keys.iter().map(|key| key.code).collect();
    for piece in dialect.pieces(text) {
        let code = text[piece.span.start];
        let (skipped, taken) = match piece.kind {
            PieceKind::Keyword(_, spelling) => {
                let skipped = keys.iter().take_while(|key| ascii(key) == Some(b' ')).count();
                let mut taken = 0;
                for letter in spelling.bytes().filter(|&letter| letter != b' ') {
                    taken += keys[skipped + taken..].iter().take_while(|key| ascii(key) == Some(b' ')).count();
                    let Some(key) = keys.get(skipped + taken) else { break };
                    taken += 1;
                    // A question mark, a shifted letter or a token ends a keyword early.
                    if ascii(key) != Some(letter) {
                        break;
                    }
                }
                (skipped, taken)
            }
            PieceKind::Constant => {
                let skipped = keys.iter().take_while(|key| ascii(key) == Some(b' ')).count();
                let typed = &codes[codes.len() - keys.len() + skipped..];
                (skipped, Constant::read(&text[piece.span.range()]).map_or(0, |it| dialect.typed_length(it, typed)))
            }
            PieceKind::Hidden if keys.first().is_none_or(|key| key.code != code) => continue,
            _ => {
                let found = keys.iter().position(|key| key.code.eq_ignore_ascii_case(&code));
                (found.unwrap_or(0), piece.span.range().len())
            }
        };
        let (own, rest) = keys[skipped..].split_at(taken.min(keys.len() - skipped));
        places
            .extend(own.first().zip(own.last()).map(|(first, last)| (piece.span, first.source.start..last.source.end)));
        keys = rest;
    }
    places
}
