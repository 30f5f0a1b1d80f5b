//! Puts the lines in order, and accounts for every row that is in none of them.

use std::collections::BTreeMap;

use basic_media::{Place, ReadError};

use super::layout::Aside;
use super::verdict::Verdict;
use super::{Correction, Doubt, Fixed, FixedLine, Scan, split_number};
use crate::check::misplaced;
use crate::reading::{Page, PageReading};

/// With more numbers than this used twice, the scan has gone on into another program.
const MOST_REPLACED: usize = 4;

/// The rows of a text that must not be changed.
pub(super) fn verbatim(scan: &Scan) -> Fixed {
    let mut fixed = Fixed::default();
    for (row, text) in (1..).zip(scan.rows().iter().map(|row| row.text.clone())) {
        match split_number(&text) {
            Some((number, _)) => {
                let notes = std::mem::take(&mut fixed.notes);
                fixed.lines.push(FixedLine { number, text, rows: vec![row], corrections: Vec::new(), notes });
            }
            None => fixed.notes.push(text),
        }
    }
    fixed
}

pub(super) fn assemble(
    scan: &Scan,
    page: &Page,
    reading: &PageReading,
    mut verdicts: Vec<Verdict>,
    asides: &[Aside],
) -> Fixed {
    // Each row that is left out, counted from 1, with why that may be wrong.
    let mut left_out: Vec<(usize, Option<String>)> = Vec::new();
    for &row in &reading.skipped {
        let why = looks_like_code(page, row)
            .then(|| "the text beside it was left out, but may be part of the program".to_owned());
        left_out.extend(page.rows[row].sources.iter().map(|index| (index + 1, why.clone())));
    }
    left_out.extend(
        asides.iter().filter_map(|aside| if let Aside::Prose(index) = aside { Some((index + 1, None)) } else { None }),
    );
    // What the other commands would refuse as ambiguous is settled here, so a person should see how.
    for (row, why) in &mut left_out {
        let is_here = |it: &ReadError| matches!(it.place, Place::Text(own, _) if own == *row);
        if scan.as_it_stands().is_some_and(|listing| listing.ambiguities.iter().any(is_here)) {
            *why = Some("the row beside it can be read in two ways, and was left out".to_owned());
        }
    }
    let end = if scan.is_one_program { verdicts.len() } else { end_of_program(&verdicts) };
    let mut others: Vec<usize> = asides
        .iter()
        .filter_map(|aside| if let Aside::OtherProgram(index) = aside { Some(index + 1) } else { None })
        .collect();
    others.extend(verdicts.split_off(end).into_iter().flat_map(|verdict| verdict.line.rows));
    let why =
        |row| (Some(&row) == others.first()).then(|| "another program seems to follow it, and was left out".to_owned());
    left_out.extend(others.iter().map(|&row| (row, why(row))));
    doubt_order(&mut verdicts);

    let mut kept = BTreeMap::<u16, Verdict>::new();
    for mut verdict in verdicts {
        let number = verdict.line.number;
        if let Some(Verdict { line: old, .. }) = kept.remove(&number) {
            left_out.extend(old.rows.iter().map(|&row| (row, None)));
            let message = format!("{} has the number {number} too, and this line replaces it", scan.place(old.rows[0]));
            let rows = [&old.rows[..], &verdict.line.rows].concat();
            let is_repeated = old.text == verdict.line.text;
            verdict.doubts.extend(
                (!is_repeated)
                    .then(|| Doubt { rows, ..Doubt::warning(&verdict.line, "replaced-line", message, vec![old.text]) }),
            );
        }
        if !verdict.line.body().trim().is_empty() {
            kept.insert(number, verdict);
        } else {
            let is_lost = scan.roles.is_empty();
            left_out.push((
                verdict.line.rows[0],
                is_lost.then(|| format!("the number {number} stands beside it with no line")),
            ));
        }
    }

    let (lines, doubts): (Vec<FixedLine>, Vec<Vec<Doubt>>) = kept.into_values().map(|it| (it.line, it.doubts)).unzip();
    let mut fixed = Fixed { lines, doubts: doubts.concat(), ..Fixed::default() };
    let by_row: BTreeMap<usize, usize> =
        fixed.lines.iter().enumerate().map(|(index, line)| (line.rows[0], index)).collect();
    for aside in asides {
        let &Aside::Note(index) = aside else { continue };
        let notes =
            by_row.range(index + 1..).next().map_or(&mut fixed.notes, |(_, &below)| &mut fixed.lines[below].notes);
        notes.push(scan.rows()[index].text.clone());
    }
    left_out.sort_by_key(|(row, _)| *row);
    left_out.dedup_by_key(|(row, _)| *row);
    for (row, why) in left_out {
        fixed.left_out.push(row);
        let above = by_row.range(..=row).next_back().or(by_row.first_key_value());
        let Some(line) = above.map(|(_, &index)| &mut fixed.lines[index]) else { continue };
        let old = scan.rows()[row - 1].text.trim().to_owned();
        line.corrections.push(Correction { line: line.number, row, code: "left-out", old, new: String::new() });
        let Some(message) = why else { continue };
        match fixed.doubts.last_mut().filter(|last| (last.line, last.code) == (line.number, "left-out")) {
            Some(last) => last.rows.push(row),
            None => fixed.doubts.push(Doubt {
                rows: [&line.rows[..], &[row]].concat(),
                ..Doubt::warning(line, "left-out", message, Vec::new())
            }),
        }
    }
    fixed
}

fn looks_like_code(page: &Page, row: usize) -> bool {
    let text = page.rows[row].text.trim();
    !page.is_prose(row)
        && text.contains(['=', '(', ')', '$', '"', ':', ';'])
        && !text.starts_with(['\'', '#'])
        && !text.starts_with("REM")
}

/// How many of the lines come before the numbers start over for good.
fn end_of_program(verdicts: &[Verdict]) -> usize {
    let mut seen = BTreeMap::new();
    let is_repeat = |&(index, verdict): &(usize, &Verdict)| seen.insert(verdict.line.number, index).is_some();
    let repeats: Vec<usize> = verdicts.iter().enumerate().filter(is_repeat).map(|(index, _)| index).collect();
    let is_dense = |run: &&[usize]| run[MOST_REPLACED] - run[0] <= 2 * MOST_REPLACED;
    let falls = |&index: &usize| verdicts[index].line.number < verdicts[index - 1].line.number;
    let start = repeats.windows(MOST_REPLACED + 1).find(is_dense).and_then(|run| (1..=run[0]).rfind(falls));
    // A page that was scanned twice is followed by the rest of the same program.
    let is_other = |&start: &usize| {
        let lowest = verdicts[..start].iter().map(|verdict| verdict.line.number).take(MOST_REPLACED).max();
        Some(verdicts[start].line.number) <= lowest
    };
    start.filter(is_other).unwrap_or(verdicts.len())
}

fn doubt_order(verdicts: &mut [Verdict]) {
    let numbers: Vec<u16> = verdicts.iter().map(|verdict| verdict.line.number).collect();
    for misplaced in misplaced(&numbers) {
        let Verdict { line, doubts } = &mut verdicts[misplaced.index];
        let body = line.body();
        let readings = Vec::from_iter(misplaced.meant.map(|number| format!("{number} {body}")));
        doubts.push(Doubt::warning(line, "out-of-order", misplaced.message, readings));
    }
}
