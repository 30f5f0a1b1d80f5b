//! Text cut into marked and unmarked runs, for showing what differs in it.

use std::ops::Range;

use basic_media::{Style, list_line};
use basic_syntax::{Dialect, Line, Span};

/// A text as runs of characters, each with whether it lies in one of these ranges of bytes.
pub fn marked_runs(text: &str, marks: &[Range<usize>]) -> Vec<(String, bool)> {
    let is_marked = |at: usize| marks.iter().any(|mark| mark.contains(&at));
    let characters: Vec<(char, bool)> = text.char_indices().map(|(at, it)| (it, is_marked(at))).collect();
    let run = |run: &[(char, bool)]| (run.iter().map(|it| it.0).collect(), run[0].1);
    characters.chunk_by(|one, next| one.1 == next.1).map(run).collect()
}

/// The same for a line as it is listed for reading, and spans of its tokenised text.
pub fn marked_line(dialect: &'static Dialect, line: &Line, marks: &[Span]) -> Vec<(String, bool)> {
    let listed = list_line(dialect, line, Style::Pretty);
    let marks: Vec<_> = marks.iter().filter(|span| span.start < span.end).map(|&span| listed.range(span)).collect();
    marked_runs(&listed.text, &marks)
}
