//! The doctor's findings, for people and for programs.

use annotate_snippets::Level;
use basic_analysis::{Finding, Severity};
use serde_json::{Value, json};

use super::Report;
use crate::diagnostic::{Diagnostic, Excerpt};
use crate::listing::Listing;
use crate::output::{Colours, Format, json_row};

pub(super) fn report(listing: &Listing, format: Format) -> Report {
    let findings = basic_analysis::check(&listing.media);
    let tell = |finding| match format {
        Format::Text => diagnostic(listing, finding).render(Colours::stdout()) + "\n",
        Format::Json => json_row(as_json(listing, finding)),
    };
    let errors = findings.iter().filter(|finding| finding.severity == Severity::Error).count();
    Report { text: findings.iter().map(tell).collect(), errors, warnings: findings.len() - errors }
}

fn diagnostic(listing: &Listing, finding: &Finding) -> Diagnostic {
    let fix = finding.fix(&listing.media).map_or(String::new(), |line| format!(":\n{line}"));
    Diagnostic {
        excerpts: vec![Excerpt::of(listing.path(), finding.excerpt(&listing.media))],
        remarks: finding.help.iter().map(|help| (Level::HELP, format!("{help}{fix}"))).collect(),
        ..Diagnostic::finding(finding.severity, finding.code, finding.line.number, &finding.message)
    }
}

fn as_json(listing: &Listing, finding: &Finding) -> Value {
    let excerpt = finding.excerpt(&listing.media);
    json!({
        "file": listing.path().to_string_lossy(),
        "line": finding.line.number,
        "row": excerpt.row,
        "column": excerpt.column,
        "severity": finding.severity,
        "code": finding.code,
        "message": finding.message,
        "help": finding.help,
        "fix": finding.fix(&listing.media),
    })
}
