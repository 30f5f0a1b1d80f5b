//! The doubts about the lines that `fix` has made: how one is marked, and those that come from `check`.

use std::cmp::Reverse;
use std::ops::Range;

use super::{Doubt, Fixed, FixedLine, Scan, split_number};
use crate::check::{Finding, Severity, check_program};
use crate::{Document, TextEdit};

/// The warnings that are about the damage of scanning.
const SUSPECTED_DAMAGE: [&str; 4] = ["run-together", "bad-data", "never-set", "never-read"];

/// The errors that need not be a line's own: a correctly read one has them too, if a page of its program is missing.
const LACKS: [&str; 2] = ["missing-line", "missing-partner"];

impl Doubt {
    /// A warning about a line, marked where the first reading parts from it.
    pub(super) fn warning(line: &FixedLine, code: &'static str, message: String, readings: Vec<String>) -> Self {
        let mark = readings.first().map_or(0..0, |reading| difference(&line.text, reading));
        Self {
            severity: Severity::Warning,
            code,
            line: line.number,
            rows: line.rows.clone(),
            mark,
            message,
            help: None,
            readings,
        }
    }
}

/// The bytes of a text that lie between what it shares with another at either end.
pub(super) fn difference(text: &str, other: &str) -> Range<usize> {
    let length = |pair: (char, char)| (pair.0 == pair.1).then_some(pair.0.len_utf8());
    let head: usize = text.chars().zip(other.chars()).map_while(length).sum();
    let tail: usize = text[head..].chars().rev().zip(other[head..].chars().rev()).map_while(length).sum();
    head..text.len() - tail
}

/// Adds the findings to the doubts, and puts the worst first.
pub(super) fn add_findings(scan: &Scan, fixed: &mut Fixed) {
    let mut found = findings(scan, fixed);
    // The readings of a line that cannot run are ways to mend its error, and no doubt of their own.
    fixed.doubts.retain_mut(|doubt| {
        let is_its_error = |error: &&mut Doubt| {
            error.line == doubt.line && error.severity == Severity::Error && !LACKS.contains(&error.code)
        };
        let error = (doubt.code == "unsure").then(|| found.iter_mut().find(is_its_error)).flatten();
        error.map(|error| error.readings.splice(..0, std::mem::take(&mut doubt.readings))).is_none()
    });
    fixed.doubts.extend(found);
    fixed.doubts.sort_by_key(|doubt| (doubt.severity != Severity::Error, Reverse(doubt.code != "unsure"), doubt.line));
}

pub(super) fn findings(scan: &Scan, fixed: &Fixed) -> Vec<Doubt> {
    let unreadable = fixed.lines.iter().filter_map(|line| {
        let error = scan.tokenise(split_number(&line.text)?.1).err()?;
        Some(Doubt { severity: Severity::Error, ..Doubt::warning(line, "unreadable", error.to_string(), Vec::new()) })
    });
    let mut findings = check_program(scan.dialect(), &fixed.program(scan));
    findings.retain(|finding| finding.severity == Severity::Error || SUSPECTED_DAMAGE.contains(&finding.code));
    let place = |finding: Finding| {
        let line = fixed.line(finding.line.number)?;
        let found = Document::new(line.text.as_str(), &scan.options()).diagnostic(finding);
        let readings = Vec::from_iter(found.repair.map(|repair| TextEdit::apply(&repair.edits, &line.text)));
        let readings = readings.into_iter().filter(|reading| *reading != line.text).collect();
        Some(Doubt {
            severity: found.severity,
            mark: found.range,
            help: found.help,
            ..Doubt::warning(line, found.code, found.message, readings)
        })
    };
    unreadable.chain(findings.into_iter().filter_map(place)).collect()
}

/// Whether a doubt is one that [`findings`] gives, and so stands only for as long as that gives it.
pub(super) fn is_finding(doubt: &Doubt) -> bool {
    doubt.severity == Severity::Error || SUSPECTED_DAMAGE.contains(&doubt.code)
}
