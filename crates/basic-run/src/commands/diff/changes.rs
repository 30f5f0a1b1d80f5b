//! The differences between two programs, for people and for programs.

use basic_analysis::{Change, line_range, marked_line};
use basic_media::{Style, list_line};
use basic_syntax::{Dialect, Line, Span};
use clap::builder::styling::AnsiColor;
use serde_json::{Value, json};

use super::SIDES;
use crate::output::{Colours, counted, escape};

type Dialects = [&'static Dialect; 2];

/// Each change under a title that says what it means.
pub fn text(changes: &[Change], dialects: Dialects) -> String {
    let entry = |change: &Change| {
        let rows = match change {
            Change::Renumbered(_) | Change::Renamed { .. } | Change::Moved(..) | Change::Saved => String::new(),
            Change::Removed(line) => row(0, dialects[0], line, &[]),
            Change::Added(line) => row(1, dialects[1], line, &[]),
            Change::Edited { old, new, marks, .. } => {
                let (before, after): (Vec<_>, Vec<_>) = marks.iter().copied().unzip();
                row(0, dialects[0], old, &before) + &row(1, dialects[1], new, &after)
            }
        };
        (title(change), rows)
    };
    let mut text = String::new();
    for run in changes.chunk_by(|one, next| {
        matches!((one, next), (Change::Added(_), Change::Added(_)) | (Change::Removed(_), Change::Removed(_)))
    }) {
        let (mut titles, rows): (Vec<String>, String) = run.iter().map(entry).unzip();
        let title = if run.len() > 1 { format!("{} lines {}", run.len(), run[0].kind()) } else { titles.remove(0) };
        text += &format!("\n{}\n{rows}", Colours::stdout().paint(AnsiColor::Cyan.on_default(), escape(&title)));
    }
    text + &format!("\n{}\n", counted(changes.len(), "change"))
}

/// A line of the old program or the new, with some parts marked: in colour if there is any, or else by carets.
pub fn row(side: usize, dialect: &'static Dialect, line: &Line, marks: &[Span]) -> String {
    let ((sign, style), colours) = (SIDES[side], Colours::stdout());
    let runs = marked_line(dialect, line, marks);
    let paint =
        |(text, is_marked): &(String, bool)| colours.paint(if *is_marked { style.invert() } else { style }, text);
    let underline =
        |(text, is_marked): &(String, bool)| if *is_marked { "^" } else { " " }.repeat(text.chars().count());
    let carets: String = runs.iter().map(underline).collect();
    let below =
        if colours.enabled || !carets.contains('^') { String::new() } else { format!("  {}\n", carets.trim_end()) };
    format!("{} {}\n{below}", colours.paint(style, sign), runs.iter().map(paint).collect::<String>())
}

pub fn json(change: &Change, dialects: Dialects) -> Value {
    let whole = |side: usize, line: &Line| {
        let text = list_line(dialects[side], line, Style::Canonical).text;
        Some((line.number, text.split_once(' ').map_or("", |(_, body)| body).to_owned()))
    };
    let (old, new) = match change {
        Change::Renumbered(lines) => {
            let (first, last) = (lines[0], lines[lines.len() - 1]);
            (Some((first.0, line_range(first.0, last.0))), Some((first.1, line_range(first.1, last.1))))
        }
        Change::Renamed { old, new, first, .. } => (Some((first.0, old.clone())), Some((first.1, new.clone()))),
        Change::Saved => (None, None),
        Change::Removed(line) => (whole(0, line), None),
        Change::Added(line) => (None, whole(1, line)),
        Change::Moved(old, new) | Change::Edited { old, new, .. } => (whole(0, old), whole(1, new)),
    };
    let ((old_line, old), (new_line, new)) = (old.unzip(), new.unzip());
    let mut row = json!({
        "change": change.kind(), "old_line": old_line, "new_line": new_line, "old": old, "new": new, "meaning": change.meaning(),
    });
    if let Change::Renumbered(lines) = change {
        row["lines"] = json!(lines);
    }
    row
}

fn title(change: &Change) -> String {
    match change {
        Change::Removed(line) | Change::Added(line) => format!("line {} {}", line.number, change.kind()),
        Change::Edited { old, new, .. } if old.number == new.number => {
            format!("line {}: {}", old.number, change.meaning())
        }
        Change::Edited { old, new, .. } => format!("line {}, now {}: {}", old.number, new.number, change.meaning()),
        _ => change.meaning(),
    }
}
