//! Puts the rows of a scan in the order in which they are read, and takes out those that are not to be read at all.

use std::collections::BTreeSet;

use basic_media::{Role, is_directive};
use basic_syntax::Dialect;

use super::scan::FEW_LINES;
use super::{Scan, split_number};
use crate::reading::Row;

/// So many spaces before a number may be the gutter between two columns.
const NARROWEST_GUTTER: usize = 3;
/// How far the second column may wander, and how many rows may lie between two that show it.
const WANDER: usize = 3;
const MOST_ROWS_APART: usize = 8;

/// The most skipped rows together, in a sound text, that may be the rest of a line and not a passage of prose.
const LONGEST_TAIL: usize = 3;

pub(super) struct Layout {
    pub rows: Vec<Row>,
    pub asides: Vec<Aside>,
}

/// A row that is not read, by its index in the scan.
#[derive(Clone, Copy)]
pub(super) enum Aside {
    /// The user's own, or a directive.
    Note(usize),
    OtherProgram(usize),
    /// What the other commands pass over in a sound text, and is plainly no part of a line.
    Prose(usize),
}

pub(super) fn arrange(scan: &Scan) -> Layout {
    let (mut rows, mut asides, mut blanks) = (Vec::<Row>::new(), Vec::new(), 0);
    let prose = prose(scan);
    for (index, own) in scan.rows().iter().enumerate() {
        let (text, role) = (own.text.as_str(), scan.roles.get(index));
        match (role, rows.last_mut()) {
            (Some(Role::Continued(_)), Some(above)) => {
                above.text.pop();
                above.text += text.trim_start();
                above.sources.push(index);
            }
            _ if text.trim().is_empty() => blanks += 1,
            (Some(Role::OtherProgram), _) => asides.push(Aside::OtherProgram(index)),
            (None | Some(Role::Skipped | Role::Directive), above) if is_note(text, role, above.as_deref()) => {
                asides.push(Aside::Note(index));
            }
            _ if prose.contains(&index) => asides.push(Aside::Prose(index)),
            _ => rows.push(Row {
                text: text.to_owned(),
                alternatives: own.alternatives.clone(),
                is_cut: own.is_cut,
                sources: vec![index],
                blanks_above: std::mem::take(&mut blanks),
                is_pinned: is_whole(scan, index) || is_in_place(scan, index),
                is_whole: is_whole(scan, index),
                is_settled: is_whole(scan, index) && split_number(text).is_some_and(|it| scan.plain.contains(&it.0)),
                escapes: Vec::new(),
            }),
        }
    }
    if !scan.has_alternatives() {
        rows = with_their_numbers(scan.dialect(), in_one_column(rows));
    }
    rows.iter_mut().for_each(|row| row.escapes = scan.escapes(&row.text));
    Layout { rows, asides }
}

/// A row that begins with `#` may also be the rest of `PRINT #1` or of a picture for `PRINT USING`.
fn is_note(text: &str, role: Option<&Role>, above: Option<&Row>) -> bool {
    let text = text.trim_start();
    let goes_on = above.is_some_and(|above| above.text.matches('"').count() % 2 == 1) && text.contains('"');
    let is_worded = text.trim_start_matches('#').chars().next().is_none_or(|next| next == ' ' || next.is_alphabetic());
    is_directive(text) || text.starts_with('#') && (role.is_some() || is_worded && !goes_on)
}

/// The rows of a sound text that hold remarks without a number, or long passages of something else.
fn prose(scan: &Scan) -> BTreeSet<usize> {
    let text = |index: usize| scan.rows()[index].text.trim_start();
    let inked: Vec<usize> = (0..scan.roles.len()).filter(|&index| scan.roles[index] != Role::Blank).collect();
    let is_skipped = |index: usize| scan.roles[index] == Role::Skipped;
    let is_bare = |index: usize| text(index).trim_end().bytes().all(|it| it.is_ascii_digit());
    // Where the numbers stand in a column of their own, the passages beside them are their lines.
    let has_column = inked.windows(2).any(|pair| is_bare(pair[0]) && is_bare(pair[1]));
    let mut prose = BTreeSet::new();
    for run in inked.chunk_by(|&one, &next| is_skipped(one) == is_skipped(next)).filter(|run| is_skipped(run[0])) {
        let is_at_edge = run.first() == inked.first() || run.last() == inked.last();
        let is_passage =
            run.len() > LONGEST_TAIL && (is_at_edge || run.iter().any(|&it| text(it).contains(char::is_lowercase)));
        let is_remark = |index: usize| text(index).starts_with('\'') || text(index).to_uppercase().starts_with("REM");
        prose.extend(run.iter().filter(|&&index| is_passage && !has_column || is_remark(index)));
    }
    prose
}

/// Whether a row of a sound text begins a line that comes in its turn, whatever its faults.
fn is_in_place(scan: &Scan, index: usize) -> bool {
    let Some(&Role::Line(number)) = scan.roles.get(index) else { return false };
    let next = scan.roles[index + 1..].iter().find(|role| matches!(role, Role::Line(_) | Role::Unsorted(_)));
    let is_as_written = split_number(&scan.rows()[index].text).is_some_and(|(written, _)| written == number);
    is_as_written && !matches!(next, Some(Role::Unsorted(_)))
}

/// Whether a row is a whole and sound line of a sound text.
fn is_whole(scan: &Scan, index: usize) -> bool {
    let number = match scan.roles.get(index) {
        Some(&(Role::Line(number) | Role::Unsorted(number))) => number,
        Some(&Role::Replaced(number)) if scan.roles.len() > FEW_LINES => number,
        Some(&Role::Deletion(number))
            if scan.as_it_stands().is_some_and(|it| it.ambiguities.is_empty())
                && is_meant(&scan.roles[..index], number) =>
        {
            number
        }
        _ => return false,
    };
    let next = scan.roles[index + 1..].iter().find(|role| **role != Role::Blank);
    let is_as_written = split_number(&scan.rows()[index].text).is_some_and(|(written, _)| written == number);
    is_as_written && (scan.is_listed || !scan.faulty.contains(&number)) && !matches!(next, Some(Role::Wrapped(_)))
}

/// Whether a bare number deletes a line above it or comes in its turn, and so is not the end of a wrapped line.
fn is_meant(above: &[Role], number: u16) -> bool {
    let last = above.iter().rev().find_map(|role| if let Role::Line(last) = role { Some(*last) } else { None });
    last < Some(number) || above.contains(&Role::Replaced(number))
}

/// Where a row has a wide gap and then what may be a line: the character at which that starts, and its number.
fn second_line(row: &Row) -> Option<(usize, u16)> {
    let gutter = " ".repeat(NARROWEST_GUTTER);
    row.text.trim_end().match_indices(&gutter).filter(|&(at, _)| !row.text[..at].ends_with(' ')).find_map(|(at, _)| {
        let (before, after) = (&row.text[..at], row.text[at..].trim_start());
        let (number, body) = split_number(after)?;
        let is_line = after[..after.len() - body.len()].ends_with(' ') && body.starts_with(char::is_alphanumeric);
        let column = row.text[..row.text.len() - after.len()].chars().count();
        (is_line && !row.is_whole && (column > 12 || !before.trim().is_empty())).then_some((column, number))
    })
}

/// The rows with the second column of each page after its first.
fn in_one_column(rows: Vec<Row>) -> Vec<Row> {
    let marks: Vec<(usize, (usize, u16))> =
        rows.iter().enumerate().filter_map(|(at, row)| Some((at, second_line(row)?))).collect();
    let is_same_page = |(at, (column, number)): &(usize, (usize, u16)), next: &(usize, (usize, u16))| {
        let left_number = |at: usize| split_number(&rows[at].text).map(|it| it.0);
        let turns_page = left_number(next.0).is_some_and(|left| left > *number && left < next.1.1)
            && left_number(*at) < Some(*number);
        next.0 - at <= MOST_ROWS_APART && column.abs_diff(next.1.0) <= WANDER && !turns_page
    };
    let (mut ordered, mut done) = (Vec::new(), 0);
    for page in marks.chunk_by(is_same_page).filter(|page| page.len() > 1) {
        let column = page.iter().map(|mark| mark.1.0).min().unwrap_or(0);
        let has_halves = |row: &Row| !row.is_whole && second_line(row).is_none() && halves(row, column).is_some();
        let first = page[0].0 - rows[done..page[0].0].iter().rev().take_while(|row| has_halves(row)).count();
        let last = page[page.len() - 1].0;
        let end = last + 1 + rows[last + 1..].iter().take_while(|row| has_halves(row)).count();
        let (left, right): (Vec<Row>, Vec<Row>) =
            rows[first..end].iter().map(|row| halves(row, column).unwrap_or((row.clone(), Row::default()))).unzip();
        // The foot of the first column may be longer than the second.
        let fits =
            |row: &&Row| split_number(&row.text).is_some_and(|it| it.0 < page[0].1.1) && second_line(row).is_none();
        let foot = end + rows[end..].iter().take_while(fits).count();
        ordered
            .extend(rows[done..first].iter().cloned().chain(left).chain(rows[end..foot].iter().cloned()).chain(right));
        done = foot;
    }
    ordered.extend_from_slice(&rows[done..]);
    ordered.retain(|row| !row.text.trim().is_empty());
    ordered
}

/// A row cut at the gutter before a column, if it has one there.
fn halves(row: &Row, column: usize) -> Option<(Row, Row)> {
    let mut near = row.text.char_indices().skip(column.saturating_sub(WANDER)).take(2 * WANDER + 3);
    let (at, _) = near.find(|&(at, it)| it != ' ' && row.text[..at].ends_with("  "))?;
    let half = |text: &str| Row { text: text.trim_end().to_owned(), is_pinned: false, ..row.clone() };
    Some((half(&row.text[..at]), half(&row.text[at..])))
}

/// Gives each row its number where OCR has read the numbers as a column of their own, above the lines or below them.
fn with_their_numbers(dialect: &Dialect, mut rows: Vec<Row>) -> Vec<Row> {
    let bare = |row: &Row| split_number(&row.text).filter(|it| it.1.trim().is_empty()).map(|it| it.0);
    let is_unnumbered =
        |row: &&Row| split_number(&row.text).is_none_or(|it| !row.text.trim_start().contains(' ') && !it.1.is_empty());
    let mut at = 0;
    while at < rows.len() {
        let count = rows[at..].iter().take_while(|row| bare(row).is_some()).count();
        let numbers: Vec<u16> = rows[at..at + count].iter().filter_map(bare).collect();
        let is_column = count > 1 && numbers.windows(2).filter(|pair| pair[0] < pair[1]).count() * 3 >= (count - 1) * 2;
        if !is_column {
            at += count.max(1);
            continue;
        }
        let below = at + count..at + count + rows[at + count..].iter().take_while(is_unnumbered).count();
        let above = at - rows[..at].iter().rev().take_while(is_unnumbered).count()..at;
        let bodies = if below.len() >= count.min(above.len()) { below } else { above };
        if bodies.len() * 2 >= count {
            let mut heads: Vec<usize> = bodies.clone().collect();
            heads.sort_by_key(|&row| std::cmp::Reverse(head_score(dialect, &rows[bodies.start..=row])));
            heads.truncate(count);
            heads.sort_unstable();
            for (head, number) in heads.into_iter().zip(at..) {
                let number = std::mem::take(&mut rows[number]);
                (rows[head].is_pinned, rows[head].is_whole, rows[head].is_settled) = (false, false, false);
                rows[head].text.insert_str(0, &format!("{} ", number.text.trim()));
                rows[head].sources.extend(number.sources);
            }
        }
        at += count;
    }
    rows.retain(|row| !row.text.is_empty());
    rows
}

/// How much the last of some rows looks like the first of a line.
fn head_score(dialect: &Dialect, rows: &[Row]) -> i32 {
    let [.., above, own] = rows else { return 4 };
    let (above, own) = (above.text.trim_end().to_uppercase(), own.text.trim_start().to_uppercase());
    let is_statement = dialect.keywords().any(|(keyword, spelling, _)| {
        own.starts_with(spelling) && (dialect.begins_statement(keyword) || spelling == "GO") && spelling != "ELSE"
    });
    let name = own.split(['=', '(']).next().unwrap_or_default().trim_end_matches([' ', '$']);
    let is_assignment = own.contains('=') && own.starts_with(char::is_alphabetic) && name.len() <= 2;
    let breaks_off =
        above.matches('"').count() % 2 == 1 || above.ends_with([':', ',', '=', '+', '(']) || above.ends_with("THEN");
    2 * i32::from(is_statement || is_assignment) - 3 * i32::from(breaks_off)
}
