//! Which rows of a text are the program, and how they join into lines.

use std::collections::BTreeMap;

use super::grade::{Grade, code_of, grade};
use super::rows::{Entry, Join, Part};
use super::{directives, labels};

/// A text cut into rows, and the lines that they make in the order of the file.
pub(crate) struct Layout<'a> {
    pub rows: Vec<&'a str>,
    pub entries: Vec<Entry>,
    /// The indices of the rows that are directives.
    pub directives: Vec<usize>,
    /// A directive says that there is nothing to guess.
    pub is_verbatim: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Blank,
    Directive,
    /// A comment, a command to the machine, or what lies outside Markdown's fences.
    Aside,
    Numbered(u32, Grade),
    Other,
}

/// The widths of screens and printers, at which one wrapped row is evidence enough.
const USUAL_WIDTHS: [usize; 7] = [22, 32, 40, 64, 72, 80, 132];
const NARROWEST: usize = 20;
const COMMANDS: [&str; 13] =
    ["NEW", "RUN", "LIST", "LLIST", "READY", "READY.", "OK", "CLS", "SAVE", "CSAVE", "LOAD", "CLOAD", "PCLEAR"];

impl<'a> Layout<'a> {
    /// `continues`: a backslash at the end of a row joins the next to it. `unwraps`: other joins are guessed.
    pub fn of(text: &'a str, continues: bool, unwraps: bool) -> Self {
        let rows = split_rows(text);
        let mut kinds: Vec<Kind> = rows.iter().map(|row| kind(row)).collect();
        keep_to_fences(&rows, &mut kinds);
        let indices = |wanted: fn(&Kind) -> bool| (0..rows.len()).filter(|&at| wanted(&kinds[at])).collect::<Vec<_>>();
        let directives = indices(|kind| *kind == Kind::Directive);
        let is_verbatim = directives.iter().any(|&at| directives::is_verbatim(rows[at]));
        let mut entries = if is_verbatim {
            rows.iter().enumerate().filter_map(|(at, row)| entry(at, row)).collect()
        } else {
            Page::new(&rows, &kinds, continues, unwraps).entries()
        };
        if entries.is_empty() && continues {
            entries = labels::number(&rows);
        }
        Self { rows, entries, directives, is_verbatim }
    }
}

/// Rows end in LF, CR or both.
fn split_rows(text: &str) -> Vec<&str> {
    let rows = text.split_terminator('\n').map(|row| row.trim_end_matches('\r'));
    rows.flat_map(|row| row.split('\r')).collect()
}

/// The line that a row begins, if it has a number.
fn entry(index: usize, row: &str) -> Option<Entry> {
    let (number, in_row) = number_of(row)?;
    let parts = vec![Part { row: index, in_row, in_body: 0, is_guess: false }];
    Some(Entry { number, body: row[in_row..].to_owned(), parts })
}

/// A row's number, and the offset of what follows that and its spaces.
fn number_of(row: &str) -> Option<(u32, usize)> {
    let start = row.trim_start();
    let after = start.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &start[..start.len() - after.len()];
    let body = after.trim_start_matches([' ', '\t', '\u{a0}']);
    let plain = (!digits.is_empty()).then(|| (digits.parse().unwrap_or(u32::MAX), row.len() - body.len()));
    plain.map(|plain| spaced_number_of(row).filter(|_| body.starts_with(|c: char| c.is_ascii_digit())).unwrap_or(plain))
}

/// The machines pass over spaces within a number, so `1 0 0 PRINT` is line 100.
fn spaced_number_of(row: &str) -> Option<(u32, usize)> {
    let body = row.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ');
    let start = row.len() - body.len();
    let number: u16 = row[..start].replace(' ', "").parse().ok()?;
    (body.starts_with(char::is_alphabetic) && grade(body) == Grade::Code).then_some((number.into(), start))
}

/// Whether a row is like `100: Prints the board` or `2. Print it`.
fn is_list_item(row: &str) -> bool {
    let after = row.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-');
    [": ", ". ", ") "].iter().any(|mark| after.starts_with(mark)) && after.contains(char::is_lowercase)
}

fn kind(row: &str) -> Kind {
    let text = row.trim();
    let first_word = text.split([' ', '"']).next().unwrap_or_default();
    let is_command = COMMANDS.iter().any(|command| command.eq_ignore_ascii_case(first_word)) && !text.contains(':');
    let is_remark = text.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("REM"));
    match number_of(row) {
        Some((number, _)) if is_list_item(text) => Kind::Numbered(number, Grade::Prose),
        Some((number, body)) => Kind::Numbered(number, grade(&row[body..])),
        None if text.is_empty() => Kind::Blank,
        None if directives::is_directive(text) => Kind::Directive,
        None if is_command || is_remark || text.starts_with(['#', '\'', '’']) => Kind::Aside,
        None if ["//", "```", "~~~", "----", "!-"].iter().any(|mark| text.starts_with(mark)) => Kind::Aside,
        None => Kind::Other,
    }
}

/// Where Markdown fences hold lines of BASIC, nothing outside them counts.
fn keep_to_fences(rows: &[&str], kinds: &mut [Kind]) {
    let is_fence = |at: &usize| ["```", "~~~"].iter().any(|mark| rows[*at].trim_start().starts_with(mark));
    let fences: Vec<usize> = (0..rows.len()).filter(is_fence).chain([rows.len()]).collect();
    let blocks = fences.as_chunks().0.iter().map(|&[open, close]| open + 1..close);
    let code: Vec<_> = blocks.filter(|block| kinds[block.clone()].iter().any(Kind::is_code)).collect();
    if code.is_empty() {
        return;
    }
    let mut from = 0;
    for block in code.into_iter().chain(std::iter::once(rows.len()..rows.len())) {
        kinds[from..block.start].iter_mut().filter(|kind| **kind != Kind::Blank).for_each(|kind| *kind = Kind::Aside);
        from = block.end;
    }
}

impl Kind {
    fn is_code(&self) -> bool {
        matches!(self, Self::Numbered(_, Grade::Code))
    }
}

/// What is known of a whole text before its rows are judged one by one.
struct Page<'a> {
    rows: &'a [&'a str],
    kinds: &'a [Kind],
    continues: bool,
    unwraps: bool,
    /// The width at which rows were cut, if they were.
    width: Option<usize>,
    /// The width of the widest numbered row.
    widest: usize,
    /// A blank row follows nearly every other.
    double_spaced: bool,
    /// Every row has a number or is an aside, so there is no prose to beware of.
    is_bare: bool,
    /// For each row, the number of the next row that is surely code.
    next_code: Vec<Option<u32>>,
    /// For each row, whether numbered rows lead from it to code without a break.
    leads_to_code: Vec<bool>,
}

impl<'a> Page<'a> {
    fn new(rows: &'a [&'a str], kinds: &'a [Kind], continues: bool, unwraps: bool) -> Self {
        let (mut next_code, mut leads_to_code) = (vec![None; rows.len() + 1], vec![false; rows.len() + 1]);
        for (at, kind) in kinds.iter().enumerate().rev() {
            (next_code[at], leads_to_code[at]) = match *kind {
                Kind::Numbered(number, Grade::Code) => (Some(number), true),
                Kind::Numbered(..) => (next_code[at + 1], leads_to_code[at + 1]),
                _ => (next_code[at + 1], false),
            };
        }
        let numbered = || (0..rows.len()).filter(|&at| matches!(kinds[at], Kind::Numbered(..)));
        let spaced = numbered().filter(|&at| kinds.get(at + 1).is_none_or(|next| *next == Kind::Blank)).count();
        let mut page = Self {
            rows,
            kinds,
            continues,
            unwraps,
            width: None,
            widest: numbered().map(|at| width_of(rows[at])).max().unwrap_or(0),
            double_spaced: spaced > 3 && spaced * 10 > numbered().count() * 9,
            is_bare: !kinds.iter().any(|kind| matches!(kind, Kind::Other | Kind::Blank)),
            next_code,
            leads_to_code,
        };
        page.width = page.wrapping_width().filter(|_| unwraps);
        page
    }

    /// The row that a row would be the tail of.
    fn above(&self, at: usize) -> Option<usize> {
        let above = at.checked_sub(1)?;
        if self.double_spaced && self.kinds[above] == Kind::Blank { above.checked_sub(1) } else { Some(above) }
    }

    /// The commonest width of the lines that are followed by something that is no line.
    fn wrapping_width(&self) -> Option<usize> {
        let mut counts = BTreeMap::<usize, usize>::new();
        for at in 0..self.rows.len() {
            let Some(above) = self.above(at) else { continue };
            let Kind::Numbered(number, Grade::Code) = self.kinds[above] else { continue };
            if self.kinds[at] == Kind::Other || self.is_numbered_tail(at, number) {
                *counts.entry(width_of(self.rows[above])).or_default() += 1;
            }
        }
        let (width, count) = counts.into_iter().max_by_key(|&(_, count)| count)?;
        let code = || (0..self.rows.len()).filter(|&at| self.kinds[at].is_code());
        let wider = code().filter(|&at| width_of(self.rows[at]) > width).count();
        (width >= NARROWEST && (count > 1 || USUAL_WIDTHS.contains(&width)) && wider * 10 <= count).then_some(width)
    }

    /// Whether a row that begins with digits makes less sense as a line than as the end of line `previous`.
    fn is_numbered_tail(&self, at: usize, previous: u32) -> bool {
        let Kind::Numbered(number, grade) = self.kinds[at] else { return false };
        let is_spaced = has_space_after_number(self.rows[at].trim_end());
        let fits = previous < number && self.next_code[at + 1].is_none_or(|next| number < next);
        if grade == Grade::Code { !is_spaced && !fits } else { !is_spaced || !fits }
    }

    fn entries(&self) -> Vec<Entry> {
        let mut entries: Vec<Entry> = Vec::new();
        let (mut last_taken, mut last_filled) = (None, None);
        for (at, &row) in self.rows.iter().enumerate() {
            let above = self.above(at).filter(|&above| Some(above) == last_taken);
            let join = above.zip(entries.last()).and_then(|(above, entry)| self.join(entry, above, at));
            if let (Some(join), Some(entry)) = (join, entries.last_mut()) {
                entry.append(at, row, join);
                last_taken = Some(at);
            } else if self.is_line(at, entries.last(), above.is_some(), last_filled == last_taken) {
                entries.extend(entry(at, row));
                last_taken = Some(at);
            }
            if matches!(self.kinds[at], Kind::Other | Kind::Numbered(..)) || last_taken == Some(at) {
                last_filled = Some(at);
            }
        }
        entries
    }

    /// Whether a row that begins with a number is a line. `touches`: the row above is part of one. `follows`: no
    /// prose has come since the last.
    fn is_line(&self, at: usize, last: Option<&Entry>, touches: bool, follows: bool) -> bool {
        let Kind::Numbered(number, grade) = self.kinds[at] else { return false };
        let is_prose = |at: usize| self.kinds.get(at) == Some(&Kind::Other);
        let ascends = last.is_none_or(|last| last.number < number);
        let fits = ascends && self.next_code[at + 1].is_none_or(|next| number < next);
        let is_bare_number = self.rows[at].trim().bytes().all(|byte| byte.is_ascii_digit());
        let is_spaced = has_space_after_number(self.rows[at]);
        match grade {
            _ if touches => true,
            Grade::Code if is_prose(at.wrapping_sub(1)) && is_prose(at + 1) => self.rows[at].contains(['=', '"']),
            Grade::Code => true,
            _ if self.is_bare => {
                grade == Grade::Unsure || self.next_code[0].is_some() || !self.rows[at].contains(char::is_lowercase)
            }
            _ if is_bare_number => follows && last.is_some(),
            Grade::Unsure if last.is_some() && follows => fits && is_spaced,
            _ => {
                fits && is_spaced
                    && (self.leads_to_code[at] || last.is_some() && follows && self.next_code[at].is_some())
            }
        }
    }

    /// How a row joins the line that ends in the row above, if it does.
    fn join(&self, entry: &Entry, above: usize, at: usize) -> Option<Join> {
        let backslashes = self.rows[above].bytes().rev().take_while(|&byte| byte == b'\\').count();
        if self.continues && backslashes % 2 == 1 {
            return Some(Join::Continued);
        }
        let is_full = self.width == Some(width_of(self.rows[above]));
        match self.kinds[at] {
            Kind::Numbered(..) if is_full && self.is_numbered_tail(at, entry.number) => Some(Join::Cut),
            Kind::Other if is_full => Some(Join::Cut),
            Kind::Aside if is_full && self.next_code[at].is_some() && self.is_unfinished(entry) => Some(Join::Cut),
            Kind::Other if self.unwraps && self.is_loose_tail(entry, above, at) => Some(Join::Folded),
            _ => None,
        }
    }

    /// Whether a line breaks off in a string or after an operator.
    fn is_unfinished(&self, entry: &Entry) -> bool {
        // A line is read anew for each of its rows, so there must be an end to them.
        const MOST_PARTS: usize = 16;
        if entry.parts.len() > MOST_PARTS {
            return false;
        }
        let code = code_of(&entry.body).to_ascii_uppercase();
        let code = code.trim_end();
        code.matches('"').count() % 2 == 1
            || code.matches('(').count() > code.matches(')').count()
            || code.ends_with(['=', '+', '-', '*', '/', '<', '>', ':'])
            || ["THEN", "GOTO", "GOSUB", " AND", " OR", " TO"].iter().any(|word| code.ends_with(word))
    }

    /// Whether a row was folded at a space, as mail and typesetters do, or goes on with what the line left open.
    fn is_loose_tail(&self, entry: &Entry, above: usize, at: usize) -> bool {
        let tail = self.rows[at].trim();
        let first_word = tail.split(' ').next().unwrap_or_default();
        let had_no_room =
            self.widest >= NARROWEST && width_of(self.rows[above]) + 1 + width_of(first_word) > self.widest;
        let is_inside = self.next_code[at].is_some();
        let goes_on =
            tail.starts_with([':', ',', ')', '=', '+']) || ["THEN", "ELSE", "AND", "OR"].contains(&first_word);
        let closes_string = tail.matches(['"', '“', '”']).count() % 2 == 1;
        let is_english = grade(tail) == Grade::Prose;
        if is_inside {
            goes_on || had_no_room && width_of(tail) <= self.widest || self.is_unfinished(entry)
        } else {
            goes_on && !is_english || (closes_string || !is_english) && self.is_unfinished(entry)
        }
    }
}

fn has_space_after_number(row: &str) -> bool {
    row.trim_start().trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(' ')
}

fn width_of(row: &str) -> usize {
    row.chars().count()
}
