//! What each part of a text is to its machine, for colouring.

use std::ops::Range;

use basic_media::Role;
use basic_syntax::{Dialect, Keyword};
use serde::Serialize;

use super::Document;
use crate::words::{self, Word};

/// A part of the text that is one thing to the machine. It never reaches into another row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Highlight {
    /// What it is.
    pub kind: HighlightKind,
    /// Where it is written.
    pub range: Range<usize>,
}

/// The kinds of [`Highlight`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum HighlightKind {
    /// The number with which a line begins.
    LineNumber,
    /// The number of a line to go to.
    Jump,
    /// A keyword that is no function.
    Keyword,
    /// A built-in function or constant.
    Function,
    /// The name of a variable, an array or the program's own function.
    Name,
    /// A numeric literal.
    Number,
    /// A string with its quotes.
    String,
    /// An item of DATA without quotes.
    Data,
    /// REM and all that follows it.
    Remark,
    /// A sign of arithmetic or comparison.
    Operator,
    /// Any other sign.
    Punctuation,
    /// A row that says something of the program, such as its machine.
    Directive,
    /// A row that is no part of the program.
    Ignored,
}

impl Document {
    /// The text as the machine's own tokeniser cuts it, in order. Spaces between tokens are left out.
    pub fn highlights(&self) -> Vec<Highlight> {
        let Ok(listing) = &self.listing else { return Vec::new() };
        let mut all = Vec::new();
        let mut push = |kind, range: Range<usize>| {
            let mut start = range.start;
            for row in self.text.get(range).unwrap_or_default().split(['\r', '\n']) {
                all.extend((!row.is_empty()).then(|| Highlight { kind, range: start..start + row.len() }));
                start += row.len() + 1;
            }
        };
        for (line, map) in self.lines() {
            push(HighlightKind::LineNumber, map.number.clone());
            // One escape can spell several tokens, and then the first has all of it.
            let mut end = map.number.end;
            for token in words::tokens(listing.dialect, line) {
                let range = map.range(token.span);
                push(kind_of(listing.dialect, &token.word), range.start.max(end)..range.end);
                end = end.max(range.end);
            }
        }
        for row in &listing.rows {
            match row.role {
                Role::Directive => push(HighlightKind::Directive, row.start..row.start + row.text.len()),
                Role::Skipped | Role::OtherProgram | Role::Replaced(_) => {
                    push(HighlightKind::Ignored, row.start..row.start + row.text.len())
                }
                _ => {}
            }
        }
        all.sort_by_key(|highlight| highlight.range.start);
        all
    }
}

fn kind_of(dialect: &Dialect, word: &Word) -> HighlightKind {
    match word {
        Word::Remark(_) | Word::Keyword(Keyword::Rem | Keyword::Apostrophe) => HighlightKind::Remark,
        Word::Keyword(keyword) if dialect.is_function(*keyword) => HighlightKind::Function,
        Word::Keyword(_) => HighlightKind::Keyword,
        Word::Sign('+' | '-' | '*' | '/' | '^') | Word::Relation(_) => HighlightKind::Operator,
        Word::Sign(_) => HighlightKind::Punctuation,
        Word::Name(_) => HighlightKind::Name,
        Word::Number(_) => HighlightKind::Number,
        Word::Jump(_) => HighlightKind::Jump,
        Word::Text(_) => HighlightKind::String,
        Word::Datum(_) => HighlightKind::Data,
    }
}
