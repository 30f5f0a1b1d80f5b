//! Reads a whole program without running it. Each diagnostic has a file, with its examples as tests.
//!
//! An error is what the machine would refuse if it got there. A warning is a likely misprint.

mod context;
mod finding;

mod ambiguous;
mod bad_data;
mod disk_memory;
mod draw_or_play;
mod foreign_keyword;
mod glued_keyword;
mod interpreter;
mod keyword_in_name;
mod long_line;
mod misread;
mod missing_line;
mod missing_partner;
mod name_collision;
mod never_read;
mod never_set;
mod out_of_order;
mod porting;
mod replaced_line;
mod rom_call;
mod run_together;
mod syntax;
mod twin_constants;
mod type_mismatch;
mod unreachable;

#[cfg(test)]
mod examples;

use std::collections::BTreeMap;

use basic_media::Listing;
use basic_syntax::{Dialect, Program, Span};
use basic_vm::Place;

use context::Context;
pub(crate) use finding::listed;
pub use finding::{Finding, Severity};
pub(crate) use foreign_keyword::is_foreign_word;
pub(crate) use out_of_order::misplaced;
pub use porting::obstacles;

use crate::mend::Repairs;
use crate::outline::Outline;

/// The most lines for which a repair is searched. A listing with more suspect ones has some other trouble.
const MOST_REPAIRED: usize = 100;

/// Explanations of a clause that is not right, from the most particular. The first that fits is reported.
const EXPLANATIONS: [fn(&Context) -> Option<Finding>; 8] = [
    glued_keyword::explain,
    run_together::explain,
    misread::explain,
    foreign_keyword::explain,
    keyword_in_name::explain,
    draw_or_play::explain,
    type_mismatch::explain,
    syntax::explain,
];

/// Diagnostics of the program as a whole.
const SURVEYS: [fn(&Outline) -> Vec<Finding>; 11] = [
    interpreter::survey,
    missing_line::survey,
    missing_partner::survey,
    twin_constants::survey,
    never_set::survey,
    never_read::survey,
    name_collision::survey,
    unreachable::survey,
    bad_data::survey,
    disk_memory::survey,
    rom_call::survey,
];

/// Diagnostics of the file that it was read from.
const FILE_SURVEYS: [fn(&Listing) -> Vec<Finding>; 4] =
    [ambiguous::survey, out_of_order::survey, replaced_line::survey, long_line::survey];

/// All that is wrong or suspect in a listing, in the order of its lines.
pub fn check(listing: &Listing) -> Vec<Finding> {
    check_repairing(listing, MOST_REPAIRED)
}

/// The same, with a search for the repairs of no more than so many lines. That search is most of the work.
pub(crate) fn check_repairing(listing: &Listing, most_lines: usize) -> Vec<Finding> {
    let outline = Outline::new(listing.dialect, &listing.program);
    let mut findings = examine(&outline, &Repairs::find(&outline, most_lines, |_| true));
    findings.extend(FILE_SURVEYS.iter().flat_map(|survey| survey(listing)));
    findings.sort_by_key(|finding| (finding.line.number, finding.span.start));
    findings
}

/// The same for a program whose likeliest reading has been looked for already.
pub(crate) fn check_program(dialect: &'static Dialect, program: &Program) -> Vec<Finding> {
    examine(&Outline::new(dialect, program), &Repairs::default())
}

fn examine(outline: &Outline, repairs: &Repairs) -> Vec<Finding> {
    let mut surveyed: Vec<Finding> = SURVEYS.iter().flat_map(|survey| survey(outline)).collect();
    let mut explained = BTreeMap::<u16, Vec<Span>>::new();
    let mut findings = Vec::new();
    for clause in &outline.clauses {
        let Some(finding) = explain(&Context::new(outline, clause, repairs)) else { continue };
        // A survey that comes to the same repair has seen more of why it is needed.
        let is_same = |other: &Finding| other.repaired.is_some() && other.repaired == finding.repaired;
        if finding.severity == Severity::Error || !surveyed.iter().any(is_same) {
            explained.entry(clause.line.number).or_default().push(clause.span());
            findings.push(finding);
        }
    }
    // Whatever else is odd about a damaged clause is likely to come of that damage.
    let spans = |finding: &Finding| explained.get(&finding.line.number).into_iter().flatten();
    surveyed.retain(|finding| !spans(finding).any(|&span| finding.lies_in(finding.line.number, span)));
    findings.extend(surveyed);
    findings
}

/// What [`check`] would say of the clause in which a run has failed, if it has a repair to suggest.
pub(crate) fn advice(dialect: &'static Dialect, program: &Program, place: Place) -> Option<Finding> {
    let outline = Outline::new(dialect, program);
    let mut clauses = outline.clauses.iter().filter(|clause| clause.line.number == place.line);
    let clause = clauses.find(|clause| usize::from(place.offset) <= clause.span().end)?;
    let mut astray = missing_line::survey(&outline).into_iter().filter(|it| it.lies_in(place.line, clause.span()));
    let repairs = Repairs::find(&outline, MOST_REPAIRED, |line| line.number == place.line);
    explain(&Context::new(&outline, clause, &repairs))
        .or_else(|| astray.next())
        .filter(|finding| finding.help.is_some())
}

fn explain(context: &Context) -> Option<Finding> {
    EXPLANATIONS.iter().find_map(|explain| explain(context))
}
