//! What `check` has to say of the lines that `fix` has made.

use std::cmp::Reverse;

use super::verdict::doubt;
use super::{Doubt, Fixed, Scan, split_number};
use crate::check::{Finding, Severity, check_program};
use crate::{Document, TextEdit};

/// The warnings that are about the damage of scanning.
const SUSPECTED_DAMAGE: [&str; 4] = ["run-together", "bad-data", "never-set", "never-read"];

/// The errors that a line which was read aright has too, if a page of its program is missing.
const LACKS: [&str; 2] = ["missing-line", "missing-partner"];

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
        Some(Doubt { severity: Severity::Error, ..doubt(line, "unreadable", error.to_string(), Vec::new()) })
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
            ..doubt(line, found.code, found.message, readings)
        })
    };
    unreadable.chain(findings.into_iter().filter_map(place)).collect()
}

/// Whether a doubt is one that [`findings`] gives, and so stands only for as long as that gives it.
pub(super) fn is_finding(doubt: &Doubt) -> bool {
    doubt.severity == Severity::Error || SUSPECTED_DAMAGE.contains(&doubt.code)
}
