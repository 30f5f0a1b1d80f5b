//! Where two runs part, for people and for programs.

use basic_analysis::Change;
use basic_doctor::{Divergence, Subject, Verdict};
use clap::builder::styling::AnsiColor;
use serde_json::{Value, json};

use super::{SIDES, changes};
use crate::listing::Listing;
use crate::output::{Colours, counted, escape};

/// The columns of the widest screens that are shown side by side. Wider ones stand one above the other.
const WIDEST_BESIDE: usize = 40;

/// Each divergence with its line and the two screens, or else how far the runs went together.
pub fn text(verdict: &Verdict, changes: &[Change], listings: &[Listing; 2]) -> String {
    let mut text: String =
        verdict.divergences.iter().map(|it| divergence(it, changes, listings) + &screens(it)).collect();
    if verdict.divergences.iter().all(|divergence| divergence.subject == Subject::Output) {
        let Verdict { lines, seconds, finish, .. } = verdict;
        let opening = if text.is_empty() { "The runs agree" } else { "Otherwise the runs agree" };
        let lines = counted(*lines as usize, "line");
        text += &format!("\n{opening} for {lines} and {seconds:.2} s. Then each {}.\n", escape(finish));
    }
    text
}

fn divergence(divergence: &Divergence, changes: &[Change], listings: &[Listing; 2]) -> String {
    let Divergence { subject, old, new, seconds } = divergence;
    let (what, labels) = match subject {
        Subject::Variable(old, new) => (format!("{old} differs"), [old, new].map(|name| format!("{name} = "))),
        Subject::Path => ("the paths part".into(), Default::default()),
        Subject::Output => ("the output differs".into(), ["shows ".into(), "shows ".into()]),
    };
    let place = match (old.line, new.line) {
        (Some(old), Some(new)) if old != new => format!("old line {old} and new line {new}"),
        (Some(line), _) | (_, Some(line)) => format!("line {line}"),
        (None, None) => "the start".into(),
    };
    let colours = Colours::stdout();
    let mut text = format!(
        "\n{}\n",
        colours.paint(AnsiColor::Cyan.on_default(), format_args!("{place}, after {seconds:.2} s: {what}"))
    );
    for (side, standing) in [old, new].into_iter().enumerate() {
        let media = &listings[side].media;
        if let Some(line) = media.program.lines.iter().find(|line| Some(line.number) == standing.line) {
            let marks = changes.iter().find_map(|change| match change {
                Change::Edited { old, new, marks, .. } if [*old, *new][side] == line => {
                    Some(marks.iter().map(|&(old, new)| [old, new][side]).collect::<Vec<_>>())
                }
                _ => None,
            });
            text += &changes::row(side, media.dialect, line, &marks.unwrap_or_default());
        }
        let outcome = format!("{}: {}{}", ["old", "new"][side], labels[side], escape(&standing.value));
        text += &format!("  {}\n", colours.paint(SIDES[side].1.bold(), outcome));
    }
    text
}

/// The two screens in frames, without the rows at the bottom that are empty on both.
fn screens(divergence: &Divergence) -> String {
    let screens = [&divergence.old, &divergence.new].map(|standing| escape(standing.screen.trim_end()));
    let height = screens.iter().map(|screen| screen.lines().count()).max().unwrap_or(0);
    let width = screens.iter().flat_map(|screen| screen.lines()).map(|row| row.chars().count()).max().unwrap_or(0);
    if height == 0 {
        return "\nNeither screen has any text.\n".into();
    }
    let width = width.max(" old ".len());
    let [old, new] = [0, 1].map(|side| {
        let rows = screens[side].lines().chain(std::iter::repeat("")).take(height).map(|row| format!("│{row:width$}│"));
        let (top, bottom) = (format!("┌{:─^width$}┐", [" old ", " new "][side]), format!("└{:─^width$}┘", ""));
        [top].into_iter().chain(rows).chain([bottom]).collect::<Vec<_>>()
    });
    let rows = if width <= WIDEST_BESIDE {
        old.iter().zip(&new).map(|(old, new)| format!("{old} {new}")).collect()
    } else {
        [old, new].concat()
    };
    format!("\n{}\n", rows.join("\n"))
}

pub fn json(Divergence { subject, old, new, seconds }: &Divergence) -> Value {
    let (change, variable) = match subject {
        Subject::Variable(name, _) => ("variable", Some(name)),
        Subject::Path => ("path", None),
        Subject::Output => ("output", None),
    };
    json!({
        "change": change, "old_line": old.line, "new_line": new.line, "old": old.value, "new": new.value,
        "variable": variable, "seconds": seconds, "old_screen": old.screen, "new_screen": new.screen,
    })
}
