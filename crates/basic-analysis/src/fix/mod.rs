//! Makes a listing of a scan.
//!
//! `layout` puts the rows in the order in which they are read, and [`crate::reading`] finds the likeliest lines in
//! them. `verdict` decides which repairs are made and which are only proposed, `assemble` puts the lines in order, and
//! `doubts` adds what `check` has to say of the result. A `review` then takes a person through the doubts.

mod assemble;
mod doubts;
mod faint;
mod layout;
mod review;
mod scan;
mod verdict;

use std::fmt;
use std::ops::Range;

use basic_syntax::Program;
use serde::Serialize;

pub use self::review::{Decision, Review, ReviewError};
pub use self::scan::{Scan, ScanRow};
use self::verdict::Judge;
use crate::Severity;
use crate::reading::{Background, Page, Reader};

/// Each pass learns from the last. A fourth hardly ever changes a line.
const PASSES: usize = 3;

/// What [`fix`] makes of a scan.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fixed {
    /// In the order of their numbers.
    pub lines: Vec<FixedLine>,
    /// The user's own notes that follow the last line.
    pub notes: Vec<String>,
    /// The rows that are in no line, counted from 1. Each is among the corrections of the line before it.
    pub left_out: Vec<usize>,
    /// What a person should look at, the worst first.
    pub doubts: Vec<Doubt>,
}

/// One line of a [`Fixed`] listing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FixedLine {
    /// Its number.
    pub number: u16,
    /// The line with its number, in the scan's own spelling.
    pub text: String,
    /// The rows that it was read from, counted from 1.
    pub rows: Vec<usize>,
    /// What was changed.
    pub corrections: Vec<Correction>,
    /// The user's own notes, which stand above it.
    pub notes: Vec<String>,
}

/// One change that [`fix`] made.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Correction {
    /// The number of the line.
    pub line: u16,
    /// The row of the scan, counted from 1.
    pub row: usize,
    /// The kind of damage.
    pub code: &'static str,
    /// What was there.
    pub old: String,
    /// What is there now.
    pub new: String,
}

/// Something that [`fix`] is not sure of, or could not repair.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Doubt {
    /// An error if the machine would refuse the line as it stands.
    pub severity: Severity,
    /// The name of its kind.
    pub code: &'static str,
    /// The number of the line.
    pub line: u16,
    /// The rows of the scan to look at, counted from 1.
    pub rows: Vec<usize>,
    /// The bytes of the line's text that are in doubt.
    pub mark: Range<usize>,
    /// What is doubted.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    /// What the whole line may be instead, the likeliest first.
    pub readings: Vec<String>,
}

/// Recovers the lines of a scan, and repairs each where one reading is clearly the likeliest. A sound listing comes
/// back as it is.
pub fn fix(scan: &Scan) -> Fixed {
    if scan.is_verbatim() {
        return assemble::verbatim(scan);
    }
    let layout = layout::arrange(scan);
    let page = Page::new(scan.dialect(), layout.rows);
    let mut reader = Reader::new(scan.dialect(), &page, Background::default());
    let mut reading = reader.read(&page);
    for _ in 1..if page.rows.iter().all(|row| row.is_settled) { 1 } else { PASSES } {
        reader.learn(&page, &reading);
        reading = reader.read(&page);
    }
    let verdicts = Judge::verdicts(scan, &page, &reading, reader.reads_only_numbers());
    let mut fixed = assemble::assemble(scan, &page, &reading, verdicts, &layout.asides);
    let texts = fixed.lines.iter_mut().map(|line| &mut line.text);
    for text in texts.chain(fixed.doubts.iter_mut().flat_map(|doubt| &mut doubt.readings)) {
        *text = scan.portable(std::mem::take(text));
    }
    doubts::add_findings(scan, &mut fixed);
    fixed
}

impl Fixed {
    /// The listing, with the user's notes.
    pub fn text(&self) -> String {
        let rows = self.lines.iter().flat_map(|line| line.notes.iter().chain([&line.text])).chain(&self.notes);
        rows.flat_map(|row| [row, "\n"]).collect()
    }

    /// The program that the lines spell. One with an escape that makes no sense is left out.
    pub fn program(&self, scan: &Scan) -> Program {
        let lines = self.lines.iter().filter_map(|line| scan.numbered_line(&line.text)).collect();
        Program { lines, ..Program::default() }
    }

    /// The line that has a number.
    pub fn line(&self, number: u16) -> Option<&FixedLine> {
        let sorted = self.lines.binary_search_by_key(&number, |line| line.number).ok();
        sorted.map(|index| &self.lines[index]).or_else(|| self.lines.iter().find(|line| line.number == number))
    }
}

impl FixedLine {
    /// What follows its number.
    fn body(&self) -> &str {
        split_number(&self.text).map_or("", |(_, body)| body)
    }
}

/// What was done, in words.
impl fmt::Display for Correction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { code, old, new, .. } = self;
        match *code {
            "wrapped-row" => write!(f, "joined `{old}` to it"),
            "left-out" => write!(f, "left out `{old}` beside it"),
            "run-together" => write!(f, "it began in the middle of the row"),
            _ if old.is_empty() => write!(f, "put in `{new}`"),
            _ if new.is_empty() => write!(f, "took out `{old}`"),
            _ => write!(f, "`{old}` is now `{new}`"),
        }
    }
}

/// The number with which a line begins, and what follows that and its spaces.
pub(crate) fn split_number(line: &str) -> Option<(u16, &str)> {
    let line = line.trim_start();
    let body = line.trim_start_matches(|it: char| it.is_ascii_digit());
    Some((line[..line.len() - body.len()].parse().ok()?, body.trim_start_matches([' ', '\t'])))
}
