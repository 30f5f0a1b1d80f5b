//! `check --xref`.

use std::collections::BTreeSet;

use basic_analysis::{CrossReference, Referent};
use clap::builder::styling::Style;
use serde_json::json;

use super::Report;
use crate::listing::Listing;
use crate::output::{Colours, Format, escape, json_row};

pub(super) fn report(listing: &Listing, format: Format) -> Report {
    let references = basic_analysis::cross_reference(listing.media.dialect, &listing.media.program);
    let file = listing.path().to_string_lossy();
    let as_json = |CrossReference { kind, name, set, used }: &CrossReference| {
        json_row(json!({ "file": file, "kind": kind, "name": name, "set": set, "used": used }))
    };
    let text = match format {
        Format::Text => format!("{}\n{}", escape(&file), references.iter().map(row).collect::<String>()),
        Format::Json => references.iter().map(as_json).collect(),
    };
    Report { text, ..Report::default() }
}

fn row(CrossReference { kind, name, set, used }: &CrossReference) -> String {
    let lines = |verb: &str, lines: &BTreeSet<u16>| match lines.iter().map(u16::to_string).collect::<Vec<_>>() {
        numbers if numbers.is_empty() => format!("never {verb}"),
        numbers => format!("{verb} in {}", numbers.join(" ")),
    };
    let uses = match kind {
        Referent::Line if set.is_empty() => format!("{}; there is no such line", lines("named", used)),
        Referent::Line => lines("named", used),
        Referent::Function => format!("{}; {}", lines("defined", set), lines("called", used)),
        Referent::Variable | Referent::Array => format!("{}; {}", lines("set", set), lines("read", used)),
    };
    format!("  {} {uses}\n", Colours::stdout().paint(Style::new().bold(), format_args!("{name:7}")))
}
