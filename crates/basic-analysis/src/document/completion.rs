//! The keywords, names and escapes that what has been typed could become.

use std::collections::BTreeSet;
use std::ops::Range;

use basic_media::Convention;
use serde::Serialize;

use super::{Document, Escape, HighlightKind};
use crate::reference;
use crate::words::{self, Word};

/// What may be put in place of the word that is being typed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Completions {
    /// The part of the word that has been typed, and any closing brace that an editor has put after it.
    pub range: Range<usize>,
    /// The keywords and then the program's names that begin so, each in the order of the alphabet.
    pub items: Vec<Completion>,
}

/// One keyword, name or escape.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Completion {
    /// In the text's own letter case.
    pub label: String,
    /// `Keyword`, `Function` or `Name`; `String` for an escape.
    pub kind: HighlightKind,
    /// How a keyword is used, or what an escape stands for. It may be empty.
    pub detail: String,
}

impl Document {
    /// What the word that ends at an offset could become. Within a string that is an escape, if one has been begun, and
    /// within a remark or DATA nothing.
    pub fn completions(&self, offset: usize) -> Completions {
        use HighlightKind::{Data, Directive, Function, Ignored, Keyword, Name, Remark, String};
        if let Some(escapes) = self.escape_completions(offset) {
            return escapes;
        }
        let (Ok(listing), Some(before)) = (&self.listing, self.text.get(..offset)) else {
            return Completions::default();
        };
        let is_prose = |kind| matches!(kind, String | Remark | Data | Directive | Ignored);
        if self.highlights().iter().any(|it| is_prose(it.kind) && it.range.start < offset && offset <= it.range.end) {
            return Completions { range: offset..offset, items: Vec::new() };
        }
        let dialect = listing.dialect;
        let keywords = dialect.keywords().filter(|it| it.1.starts_with(|first: char| first.is_ascii_alphabetic()));
        let mut all: BTreeSet<_> = keywords.map(|it| (false, it.1.to_owned(), dialect.is_function(it.0))).collect();
        all.extend(
            ["GOTO", "GOSUB"]
                .into_iter()
                .filter(|_| !dialect.behaviour.keywords_are_keys)
                .map(|it| (false, it.into(), false)),
        );
        for (line, map) in self.lines() {
            let others = words::tokens(dialect, line).into_iter().filter(|it| map.range(it.span).end != offset);
            all.extend(others.filter_map(|it| {
                if let Word::Name(name) = it.word { Some((true, name.letters, false)) } else { None }
            }));
        }
        // Listings leave out their spaces, so the word may begin at any letter. The longest that fits something wins.
        let run = before.trim_end_matches(|it: char| it.is_ascii_alphabetic()).len();
        let fits = |start: usize, word: &str| word.starts_with(&before[start..].to_ascii_uppercase());
        let start = (run..offset).find(|&start| all.iter().any(|it| fits(start, &it.1))).unwrap_or(run);
        let is_small = listing.conventions.contains(&Convention::LowerCase);
        let item = |(is_name, word, is_function): (bool, std::string::String, bool)| Completion {
            detail: reference::keyword(dialect, &word)
                .filter(|_| !is_name)
                .map(|row| row.form.into())
                .unwrap_or_default(),
            label: if is_small || is_name && before.ends_with(char::is_lowercase) { word.to_lowercase() } else { word },
            kind: if is_name {
                Name
            } else if is_function {
                Function
            } else {
                Keyword
            },
        };
        Completions { range: start..offset, items: all.into_iter().filter(|it| fits(start, &it.1)).map(item).collect() }
    }

    fn escape_completions(&self, offset: usize) -> Option<Completions> {
        /// No escape that is offered is longer.
        const LONGEST: usize = 24;
        let row = self.text.get(..offset)?.rsplit(['\r', '\n']).next()?;
        let typed = &row[row.rfind(['{', '\\'])?..];
        let is_quoted = row[..row.len() - typed.len()].matches('"').count() % 2 == 1;
        if !is_quoted || typed.len() > LONGEST || typed.contains(['}', '"']) {
            return None;
        }
        let is_closed = typed.starts_with('{') && self.text[offset..].starts_with('}');
        let range = offset - typed.len()..offset + usize::from(is_closed);
        // Half an escape may keep the text from being read.
        let without = self.with_text([&self.text[..range.start], &self.text[range.end..]].concat());
        let typed = typed.to_lowercase();
        let fitting = without.escapes().into_iter().filter(|escape| escape.text.to_lowercase().starts_with(&typed));
        let item = |Escape { text, shown, .. }| Completion { label: text, kind: HighlightKind::String, detail: shown };
        Some(Completions { range, items: fitting.map(item).collect() })
    }
}
