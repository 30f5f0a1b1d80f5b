//! Explanations of errors, for a terminal.

use annotate_snippets::Level;
use basic_analysis::{Explanation, Label, Source};
use basic_machines::Fault;
use basic_syntax::{Dialect, Program};

use crate::diagnostic::{Diagnostic, Excerpt};
use crate::error::{Error, Result};
use crate::listing::Listing;
use crate::output::Colours;

/// An error with its line, its cause and the calls that led there. `program` is what lies in memory, which may have
/// been changed since `listing` was loaded.
pub fn fault(fault: &Fault, dialect: &'static Dialect, program: &Program, listing: Option<&Listing>) -> Diagnostic {
    let source = Source { dialect, program, listing: listing.map(|listing| &listing.media) };
    diagnostic(source.explain(fault), listing)
}

/// The program, unless it is text with lines that its machine would not have let anyone type.
pub fn runnable(listing: &Listing) -> Result<&Program> {
    let refusals = basic_analysis::explain_refusal(&listing.media);
    if refusals.is_empty() {
        return listing.program_to_run();
    }
    let render = |refusal| diagnostic(refusal, Some(listing)).render(Colours::stderr());
    Err(Error::Rendered(refusals.into_iter().map(render).collect()))
}

fn diagnostic(Explanation { title, labels, notes, help }: Explanation, listing: Option<&Listing>) -> Diagnostic {
    let excerpt = |Label { is_in_file, row, text, mark, message, .. }| {
        let file = listing.filter(|_| is_in_file).map(|listing| listing.path().display().to_string());
        Excerpt { path: file.unwrap_or("in memory".into()), row, text, mark, label: message }
    };
    let notes = notes.into_iter().map(|text| (Level::NOTE, text));
    Diagnostic {
        excerpts: labels.into_iter().map(excerpt).collect(),
        remarks: notes.chain(help.into_iter().map(|text| (Level::HELP, text))).collect(),
        ..Diagnostic::error(title)
    }
}
