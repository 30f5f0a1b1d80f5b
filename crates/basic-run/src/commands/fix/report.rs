//! What `fix` has done and what it doubts, for people and for programs.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal};
use std::path::Path;

use annotate_snippets::Level;
use basic_analysis::{Correction, Doubt, Fixed, FixedLine, Scan};
use basic_media::{Style, list_line};
use clap::builder::styling::AnsiColor;
use serde_json::{Value, json};

use crate::diagnostic::{Diagnostic, Excerpt};
use crate::output::{Colours, escape};

/// The listing. A file gets it as it is, and a terminal gets no control character from it.
pub fn listing(fixed: &Fixed) -> String {
    if io::stdout().is_terminal() { escape(&fixed.text()).into_owned() } else { fixed.text() }
}

pub fn correction(scan: &Scan, change @ Correction { line, row, code, .. }: &Correction) -> String {
    let label = Colours::stderr().paint(AnsiColor::Green.on_default().bold(), format_args!("fixed[{code}]:"));
    format!("{label} line {line} ({}): {}", scan.place(*row), escape(&change.to_string()))
}

/// A doubt with its line as it stands, the rows that it was read from, and its readings.
pub fn doubt(scan: &Scan, fixed: &Fixed, doubt: &Doubt, name: &Path) -> String {
    let mut diagnostic = heading(fixed, doubt, name);
    diagnostic.remarks.extend(scanned(scan, fixed, [doubt]).map(|rows| (Level::NOTE, rows)));
    let readings = doubt.readings.iter().map(|reading| format!("\n{reading}")).collect::<String>();
    let help = match (&doubt.help, readings.is_empty()) {
        (help, true) => help.clone(),
        (help, false) => Some(format!("{}:{readings}", help.as_deref().unwrap_or("it may be"))),
    };
    diagnostic.remarks.extend(help.map(|help| (Level::HELP, help)));
    diagnostic.render(Colours::stderr())
}

/// A doubt with its line as it stands.
pub fn heading(fixed: &Fixed, doubt: &Doubt, name: &Path) -> Diagnostic {
    let excerpt = |line: &FixedLine| Excerpt {
        path: name.display().to_string(),
        row: None,
        text: line.text.clone(),
        mark: doubt.mark.clone(),
        label: String::new(),
    };
    Diagnostic {
        excerpts: fixed.line(doubt.line).map(excerpt).into_iter().collect(),
        ..Diagnostic::finding(doubt.severity, doubt.code, doubt.line, &doubt.message)
    }
}

/// The rows of the scan that some doubts about one line point at.
pub fn scanned<'a>(scan: &Scan, fixed: &Fixed, doubts: impl IntoIterator<Item = &'a Doubt>) -> Option<String> {
    let own = |doubt: &'a Doubt| {
        fixed.line(doubt.line).into_iter().flat_map(|line| &line.rows).chain(&doubt.rows).copied().collect::<Vec<_>>()
    };
    let rows: BTreeMap<usize, &str> =
        doubts.into_iter().flat_map(own).map(|row| (row, scan.rows()[row - 1].text.trim_end())).collect();
    let width = rows.keys().map(|&row| scan.place(row).len()).max()?;
    Some(rows.iter().map(|(&row, text)| format!("{:>width$}: {text}", scan.place(row))).collect::<Vec<_>>().join("\n"))
}

pub fn json(scan: &Scan, fixed: &Fixed, name: &Path) -> Vec<Value> {
    let mut doubts = BTreeMap::<u16, Vec<&Doubt>>::new();
    fixed.doubts.iter().for_each(|doubt| doubts.entry(doubt.line).or_default().push(doubt));
    let row = |line: &FixedLine| {
        let finding = |doubt: &Doubt| {
            let readings: Vec<String> = doubt.readings.iter().map(|reading| listed(scan, reading)).collect();
            json!({
                "file": name.to_string_lossy(),
                "line": doubt.line,
                "row": doubt.rows.first(),
                "column": line.text.get(..doubt.mark.start).map_or(0, |before| before.chars().count()) + 1,
                "severity": doubt.severity,
                "code": doubt.code,
                "message": doubt.message,
                "help": doubt.help,
                "fix": readings.first(),
                "readings": readings,
            })
        };
        let findings: Vec<Value> = doubts.remove(&line.number).into_iter().flatten().map(finding).collect();
        let mut row = json!({ "line": line.number, "text": listed(scan, &line.text), "rows": line.rows, "changes": line.corrections, "findings": findings });
        if let Some((page, place)) = line.rows.first().and_then(|&first| scan.rows()[first - 1].place) {
            (row["page"], row["page_row"]) = (page.into(), place.into());
        }
        row
    };
    fixed.lines.iter().map(row).collect()
}

/// A line as `list` prints it, unless that would disguise a character that has not been repaired.
fn listed(scan: &Scan, text: &str) -> String {
    let listed = scan.numbered_line(text).map(|line| list_line(scan.dialect(), &line, Style::Canonical).text);
    let hides =
        |listed: &String| ["{=", "?"].iter().any(|mark| listed.matches(mark).count() > text.matches(mark).count());
    listed.filter(|listed| !hides(listed)).unwrap_or_else(|| text.to_owned())
}
