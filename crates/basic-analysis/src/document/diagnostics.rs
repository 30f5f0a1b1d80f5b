//! The findings of `check` as places in a text, and their repairs as edits to it.

use std::ops::Range;

use basic_media::{Convention, Listing, Place, ReadError, Style, list_line};
use basic_syntax::{Line, Piece, PieceKind, Span};
use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::{Document, LineMap, Position};
use crate::check::{Finding, Severity, check, check_repairing, listed};

/// A text of more lines than this has repairs looked for in only so many at a time, so that checking keeps up with
/// typing. The others' turn comes as those are mended.
const LONG: usize = 500;
const REPAIRED_AT_A_TIME: usize = 6;

/// A fault or a likely misprint, at its place in a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// How bad it is.
    pub severity: Severity,
    /// The name of its kind.
    pub code: &'static str,
    /// The number of the line that it is in; `None` if the text cannot be read.
    pub line: Option<u16>,
    /// Where it is. The range is empty where something is missing.
    pub range: Range<usize>,
    /// The cause.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    /// The edits that do that.
    pub repair: Option<Repair>,
}

/// A suggested change to one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repair {
    /// The line as it would be listed afterwards.
    pub line: String,
    /// In the order of the text. They leave the rest of the user's spelling alone.
    pub edits: Vec<TextEdit>,
}

/// Some bytes of a text, and what is to stand in their place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextEdit {
    /// The bytes, counted in the text before any edit.
    pub range: Range<usize>,
    /// What replaces them.
    pub text: String,
}

impl TextEdit {
    /// A text after some edits to it, which are in order and do not overlap.
    pub fn apply(edits: &[Self], text: &str) -> String {
        let (mut edited, mut from) = (String::new(), 0);
        for edit in edits {
            edited.extend([text.get(from..edit.range.start).unwrap_or_default(), &edit.text]);
            from = edit.range.end;
        }
        edited + text.get(from..).unwrap_or_default()
    }
}

impl Document {
    /// All that [`check`] finds, in the order of the lines.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let findings = match &self.listing {
            Ok(listing) if listing.program.lines.len() > LONG => check_repairing(listing, REPAIRED_AT_A_TIME),
            Ok(listing) => check(listing),
            Err(error) => return vec![self.unreadable(error)],
        };
        findings.into_iter().map(|finding| self.diagnostic(finding)).collect()
    }

    fn unreadable(&self, error: &ReadError) -> Diagnostic {
        let range = match error.place {
            Place::Text(row, column) => {
                let start = self.offset(Position { row: row - 1, column: 0 });
                let end = self.offset(Position { row: row - 1, column: usize::MAX });
                self.text[start..end].char_indices().nth(column - 1).map_or(end, |(at, _)| start + at)..end
            }
            _ => 0..0,
        };
        let (severity, message) = (Severity::Error, error.to_string());
        Diagnostic { severity, code: "unreadable", line: None, range, message, help: None, repair: None }
    }

    /// A finding about one of its lines, at its place in the text.
    pub(crate) fn diagnostic(&self, finding: Finding) -> Diagnostic {
        let (listing, line) = (self.listing.as_ref().ok(), self.line(finding.line.number));
        let range = match finding.row.and_then(|row| listing?.rows.get(row)) {
            Some(row) => row.start..row.start + row.text.len(),
            None => line.map_or(0..0, |(_, map)| map.range(finding.span)),
        };
        let repair = line.zip(listing).zip(finding.repaired.as_ref()).map(|(((old, map), listing), new)| Repair {
            line: listed(listing, new),
            edits: self.edits(listing, (old, map), new),
        });
        let Finding { severity, code, message, help, line, .. } = finding;
        Diagnostic { severity, code, line: Some(line.number), range, message, help, repair }
    }

    /// The edits that turn one line into another, piece by piece.
    fn edits(&self, listing: &Listing, (old, map): (&Line, &LineMap), new: &Line) -> Vec<TextEdit> {
        let written = |line: &Line| -> (Vec<Span>, Vec<Vec<u8>>) {
            let pieces = listing.dialect.pieces(&line.text).into_iter().filter(|it| it.kind != PieceKind::Hidden);
            pieces.map(|Piece { span, .. }| (span, line.text[span.range()].to_vec())).unzip()
        };
        let cover = |spans: &[Span], picked: Range<usize>| {
            let start = spans.get(picked.start).map_or(usize::MAX, |span| span.start);
            Span { start, end: spans[picked].last().map_or(start, |span| span.end) }
        };
        let ((old_spans, old_pieces), (new_spans, new_pieces)) = (written(old), written(new));
        let (layout, spelled) = (list_line(listing.dialect, new, Style::Canonical), listed(listing, new));
        let edit = |(_, from, to): (DiffTag, Range<usize>, Range<usize>)| {
            let range = map.range(cover(&old_spans, from));
            let mut text = spelled[layout.range(cover(&new_spans, to))].to_owned();
            let is_word = |text: &str| listing.dialect.keywords().any(|(_, word, _)| word.eq_ignore_ascii_case(text));
            // A line with shifted letters is listed in small ones, whatever the text has.
            if listing.conventions.contains(&Convention::UpperCase) && is_word(&text) {
                text.make_ascii_uppercase();
            }
            // Where keywords are keys, a spelled one must not touch a letter.
            if listing.dialect.behaviour.keywords_are_keys && is_word(&text) {
                let gap = |touches| if touches { " " } else { "" };
                let before = self.text.get(..range.start).is_some_and(|it| it.ends_with(char::is_alphabetic));
                let after = self.text.get(range.end..).is_some_and(|it| it.starts_with(char::is_alphabetic));
                text = [gap(before), &text, gap(after)].concat();
            }
            TextEdit { range, text }
        };
        let operations = capture_diff_slices(Algorithm::Myers, &old_pieces, &new_pieces);
        let changes = operations.iter().map(|it| it.as_tag_tuple()).filter(|it| it.0 != DiffTag::Equal);
        let mut edits: Vec<TextEdit> = changes.map(edit).collect();
        if old.number != new.number {
            edits.insert(0, TextEdit { range: map.number.clone(), text: new.number.to_string() });
        }
        edits
    }
}
