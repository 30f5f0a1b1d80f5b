//! Says more about an error than the machine does.

use std::ops::Range;

use basic_machines::Fault;
use basic_media::{Listing, Refusal, Style, list_line};
use basic_syntax::{Dialect, Line, Program, Span};
use basic_vm::Place;
use serde::Serialize;

use crate::check::advice;

/// The calls that are shown, from the innermost out.
const MOST_CALLS: usize = 6;
/// The refused lines that are shown.
const MOST_REFUSALS: usize = 20;

/// An error, the lines that it is about, and what to do. Its texts may hold control characters.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Explanation {
    /// What went wrong.
    pub title: String,
    /// The line at fault, then those that called it.
    pub labels: Vec<Label>,
    /// Facts that belong to no line.
    pub notes: Vec<String>,
    /// Advice.
    pub help: Vec<String>,
}

/// A line with a part of it marked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Label {
    /// The line's number.
    pub line: u16,
    /// The part, in the tokenised text, as [`Document::range_of`](crate::Document::range_of) takes it.
    #[serde(skip)]
    pub span: Span,
    /// The line is as the file has it, and has not been typed or changed since.
    pub is_in_file: bool,
    /// The row of the file, counted from 1. A tape or disk has none.
    pub row: Option<usize>,
    /// The row, or else the line as it is listed.
    pub text: String,
    /// The bytes of `text` that show the part.
    pub mark: Range<usize>,
    /// What to say beside the mark.
    pub message: String,
}

/// A program as it lies in memory, and the file that it came from.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    /// The BASIC that it is in.
    pub dialect: &'static Dialect,
    /// The program.
    pub program: &'a Program,
    /// What was loaded, which may have been changed since.
    pub listing: Option<&'a Listing>,
}

impl Source<'_> {
    /// An error with its line, its cause, the calls that led there and the repair that `check` would suggest.
    pub fn explain(&self, fault: &Fault) -> Explanation {
        let Some(place) = fault.place else { return titled(format!("{}: {}", fault.message, fault.cause)) };
        let mut explanation = titled(format!("{} in line {}", fault.message, place.line));
        match self.token(place, fault.cause.clone()) {
            Some(label) => explanation.labels.push(label),
            None => explanation.notes.push(fault.cause.clone()),
        }
        let mut runs = fault.calls.chunk_by(|one, other| one == other);
        for run in runs.by_ref().take(MOST_CALLS) {
            let times = if run.len() > 1 { format!(", {} times", run.len()) } else { String::new() };
            explanation.labels.extend(self.token(run[0].place, format!("{} was called here{times}", run[0].name)));
        }
        let more: usize = runs.map(<[_]>::len).sum();
        explanation.notes.extend((more > 0).then(|| format!("{more} more calls were open")));
        explanation.help.extend(self.repair(place).into_iter().chain(self.other_machine()));
        explanation
    }

    fn token(&self, place: Place, message: String) -> Option<Label> {
        let line = self.program.lines.iter().find(|line| line.number == place.line)?;
        let rest = line.text.iter().enumerate().skip(place.offset.into());
        let mut unspaced = rest.filter(|&(_, &code)| self.dialect.characters.character(code) != Some(' '));
        let at = unspaced.next().map_or(line.text.len(), |(at, _)| at);
        Some(self.label(line, Span { start: at, end: line.text.len().min(at + 1) }, message))
    }

    fn label(&self, line: &Line, span: Span, message: String) -> Label {
        let listing = self.listing.filter(|listing| listing.program.lines.contains(line));
        let (row, mark, text) = match listing.map(|listing| listing.excerpt(line, span)) {
            Some(excerpt) => (excerpt.row, excerpt.mark, excerpt.text),
            None => {
                let listed = list_line(self.dialect, line, Style::Pretty);
                (None, listed.range(span), listed.text)
            }
        };
        Label { line: line.number, span, is_in_file: listing.is_some(), row, text, mark, message }
    }

    fn repair(&self, place: Place) -> Option<String> {
        let finding = advice(self.dialect, self.program, place)?;
        let line = finding.repaired.as_ref().map(|line| list_line(self.dialect, line, Style::Canonical).text);
        let line = line.map_or(String::new(), |line| format!(":\n{line}"));
        Some(format!("{}; {}{line}", finding.message, finding.help?))
    }

    fn other_machine(&self) -> Option<String> {
        let model = self.listing?.looks_like?;
        Some(format!("the listing looks like one for another machine; try --machine {model}"))
    }
}

/// Why a text cannot be run: the lines that its machine would not have let anyone type, and then a summary. Empty if
/// it can be run.
pub fn explain_refusal(listing: &Listing) -> Vec<Explanation> {
    let source = Source { dialect: listing.dialect, program: &listing.program, listing: Some(listing) };
    let refused = listing.refused();
    let explain = |Refusal { line, span, expected, .. }: &Refusal| Explanation {
        labels: vec![source.label(line, *span, format!("expected {expected}"))],
        ..titled(format!("the machine would refuse line {}", line.number))
    };
    let lines = match refused.len() {
        0 => return Vec::new(),
        1 => "1 line".to_owned(),
        count => format!("{count} lines"),
    };
    let help = Vec::from_iter(source.other_machine());
    let summary = Explanation { help, ..titled(format!("nothing was run, as {lines} cannot be entered")) };
    refused.iter().take(MOST_REFUSALS).map(explain).chain([summary]).collect()
}

fn titled(title: String) -> Explanation {
    Explanation { title, ..Explanation::default() }
}
