//! One thing that `check` has to say.

use basic_media::{Convention, Excerpt, Listing, Style, list_line};
use basic_syntax::{Line, Span};
use serde::Serialize;

/// How bad a [`Finding`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The machine would refuse it if it got there.
    Error,
    /// It is likely to be a misprint.
    Warning,
}

/// A fault or a likely misprint.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// How bad it is.
    pub severity: Severity,
    /// The name of its diagnostic.
    pub code: &'static str,
    /// The line that it is in.
    pub line: Line,
    /// Where it is in the line's tokenised text.
    pub span: Span,
    /// The cause.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    /// The line with that done.
    pub repaired: Option<Line>,
    /// The index of the row of the file to show, if that is not the line's own.
    pub(crate) row: Option<usize>,
}

impl Finding {
    pub(super) fn new(severity: Severity, code: &'static str, line: &Line, span: Span, message: String) -> Self {
        Self { severity, code, line: line.clone(), span, message, help: None, repaired: None, row: None }
    }

    pub(super) fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub(super) fn with_repair(self, help: impl Into<String>, repaired: Line) -> Self {
        Self { repaired: Some(repaired), ..self.with_help(help) }
    }

    pub(super) fn in_row(self, row: usize) -> Self {
        Self { row: Some(row), ..self }
    }

    pub(super) fn lies_in(&self, line: u16, span: Span) -> bool {
        self.line.number == line && (span.start..=span.end).contains(&self.span.start)
    }

    /// The place as the listing's file has it.
    pub fn excerpt(&self, listing: &Listing) -> Excerpt {
        match self.row.and_then(|index| Some((index, &listing.rows.get(index)?.text))) {
            Some((index, text)) => Excerpt { row: Some(index + 1), column: 1, text: text.clone(), mark: 0..text.len() },
            None => listing.excerpt(&self.line, self.span),
        }
    }

    /// The whole line with the suggested repair made, in the listing's own letter case.
    pub fn fix(&self, listing: &Listing) -> Option<String> {
        Some(listed(listing, self.repaired.as_ref()?))
    }
}

/// A line as `list` prints it, but in capitals if the listing is and the line has no shifted letter.
pub(crate) fn listed(listing: &Listing, line: &Line) -> String {
    let text = list_line(listing.dialect, line, Style::Canonical).text;
    let is_small = listing.conventions.contains(&Convention::UpperCase) && !text.contains(char::is_uppercase);
    if is_small { text.to_uppercase() } else { text }
}
