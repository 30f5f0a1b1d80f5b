//! Which rows begin lines, and which are the rest of the line above.

use std::collections::{BTreeMap, BTreeSet};

use super::kind::{Kind, after_number, entry};
use crate::Cause;
use crate::convention::Choices;
use crate::text::characters::is_blank;
use crate::text::grade::{Grade, code_of, grade};
use crate::text::rows::{Entry, Join};

/// The widths of screens and printers, at which one wrapped row is evidence enough.
const USUAL_WIDTHS: [usize; 7] = [22, 32, 40, 64, 72, 80, 132];
const NARROWEST: usize = 20;
const QUOTES: [char; 3] = ['"', '“', '”'];
/// No listing's numbers are indented as far as a page's, which stands in the middle or at the right.
const PAGE_NUMBER_INDENT: usize = 8;
/// Each join scans the whole line so far, so lines of more rows than this are judged by their last character alone.
const MOST_PARTS: usize = 16;

/// What is known of a whole text before its rows are judged one by one.
pub(super) struct Page<'a> {
    rows: &'a [&'a str],
    kinds: &'a [Kind],
    continues: bool,
    unwraps: bool,
    /// Every bare number deletes its line.
    as_typed: bool,
    /// The width at which rows were cut, if they were.
    width: Option<usize>,
    /// The width of the widest numbered row.
    widest: usize,
    /// A blank row follows nearly every other.
    double_spaced: bool,
    /// Every row has a number or is a comment, so there is no prose to beware of.
    is_bare: bool,
    /// For each row, the number of the next row that is surely code.
    next_code: Vec<Option<u32>>,
    /// For each row, whether numbered rows lead from it to code without a break.
    leads_to_code: Vec<bool>,
}

impl<'a> Page<'a> {
    pub fn new(rows: &'a [&'a str], kinds: &'a [Kind], continues: bool, choices: Choices) -> Self {
        let unwraps = !choices.unwrapped;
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
            as_typed: choices.as_typed,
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

    /// The row above, passing over the blank one in a double-spaced text.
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

    /// Whether a row's number lies between that of the line before it and that of the next row of code.
    fn is_in_order(&self, at: usize, previous: Option<u32>, number: u32) -> bool {
        previous < Some(number) && self.next_code[at + 1].is_none_or(|next| number < next)
    }

    /// Whether a row that begins with digits makes less sense as a line than as the end of line `previous`.
    fn is_numbered_tail(&self, at: usize, previous: u32) -> bool {
        let Kind::Numbered(number, grade) = self.kinds[at] else { return false };
        let is_spaced = has_space_after_number(self.rows[at].trim_end());
        let fits = self.is_in_order(at, Some(previous), number);
        if grade == Grade::Code { !is_spaced && !fits } else { !is_spaced || !fits }
    }

    pub fn entries(&self, ambiguities: &mut Vec<(usize, Cause)>) -> Vec<Entry> {
        let mut entries: Vec<Entry> = Vec::new();
        let mut numbers = BTreeSet::new();
        let (mut last_taken, mut last_filled) = (None, None);
        for (at, &row) in self.rows.iter().enumerate() {
            let above = self.above(at).filter(|&above| Some(above) == last_taken);
            let join = above.zip(entries.last()).and_then(|(above, entry)| self.join(entry, above, at));
            if let (Some(join), Some(entry)) = (join, entries.last_mut()) {
                ambiguities.extend((join == Join::WithinNumber).then_some((at, Cause::SplitNumber)));
                entry.append(at, row, join);
                last_taken = Some(at);
            } else if let Some((number, is_sure)) = self.page_number(at, entries.last(), last_filled == last_taken) {
                ambiguities.extend((!is_sure && numbers.contains(&number)).then_some((at, Cause::PageNumber(number))));
                continue;
            } else if self.is_line(at, entries.last(), above.is_some(), last_filled == last_taken) {
                entries.extend(entry(at, row));
                numbers.extend(entries.last().map(|entry| entry.number));
                last_taken = Some(at);
            }
            if matches!(self.kinds[at], Kind::Other | Kind::Numbered(..)) || last_taken == Some(at) {
                last_filled = Some(at);
            }
        }
        entries
    }

    /// The number of a page, if a row seems to be one, and whether that is sure. A bare number that was typed to
    /// delete a line stands among the other lines, or among corrections to them. `follows`: no prose has come since the last line.
    fn page_number(&self, at: usize, last: Option<&Entry>, follows: bool) -> Option<(u32, bool)> {
        let (row, Kind::Numbered(number, _)) = (self.rows[at], self.kinds[at]) else { return None };
        if self.as_typed || !after_number(row).chars().all(is_blank) {
            return None;
        }
        let is_gap = |at: usize| matches!(self.kinds.get(at), Some(Kind::Blank | Kind::Other | Kind::Unfenced));
        let (has_gap_above, has_gap_below) = (is_gap(at.wrapping_sub(1)), is_gap(at + 1));
        let is_at_page_break = self.rows[at..].iter().take(2).any(|row| row.contains('\x0c'));
        let is_indented =
            indent_of(row) >= last.map_or(0, |last| indent_of(self.rows[last.first_row()])) + PAGE_NUMBER_INDENT;
        let listing_goes_on = last.zip(self.next_code[at]).is_some_and(|(last, next)| last.number < next);
        if is_at_page_break || is_indented || !follows {
            Some((number, true))
        } else if has_gap_above && has_gap_below {
            Some((number, listing_goes_on && !self.double_spaced))
        } else {
            (has_gap_above || has_gap_below && listing_goes_on).then_some((number, false))
        }
    }

    /// Whether a row that begins with a number is a line. `touches`: the row above is part of one. `follows`: no
    /// prose has come since the last.
    fn is_line(&self, at: usize, last: Option<&Entry>, touches: bool, follows: bool) -> bool {
        let Kind::Numbered(number, grade) = self.kinds[at] else { return false };
        let is_prose = |at: usize| self.kinds.get(at) == Some(&Kind::Other);
        let fits = self.is_in_order(at, last.map(|last| last.number), number);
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
            Kind::Comment if self.unwraps && self.rows[at].starts_with(';') && wants_operand(entry) => {
                Some(Join::Folded)
            }
            Kind::Comment if is_full && self.next_code[at].is_some() && self.is_unfinished(entry) => Some(Join::Cut),
            Kind::Numbered(..) if self.unwraps && self.is_loose_numbered_tail(entry, at) => {
                let ends_in_digit = entry.body.ends_with(|c: char| c.is_ascii_digit());
                let is_quoted = entry.parts.len() <= MOST_PARTS && entry.body.matches(QUOTES).count() % 2 == 1;
                Some(if ends_in_digit && !is_quoted { Join::WithinNumber } else { Join::Folded })
            }
            Kind::Other if self.unwraps && self.is_loose_tail(entry, above, at) => Some(Join::Folded),
            _ => None,
        }
    }

    /// Whether a line breaks off in a string or after an operator.
    fn is_unfinished(&self, entry: &Entry) -> bool {
        if entry.parts.len() > MOST_PARTS {
            return entry.body.trim_end().ends_with(',');
        }
        let code = code_of(&entry.body).to_ascii_uppercase();
        let code = code.trim_end();
        code.matches('"').count() % 2 == 1 || code.ends_with(':') || wants_operand(entry)
    }

    /// Whether a row that begins with digits is the rest of a line, though the row above was not full.
    fn is_loose_numbered_tail(&self, entry: &Entry, at: usize) -> bool {
        let Kind::Numbered(number, grade) = self.kinds[at] else { return false };
        let fits = self.is_in_order(at, Some(entry.number), number);
        let is_code = grade == Grade::Code;
        let ends_string = || closes_string(self.rows[at]) && entry.body.matches(QUOTES).count() % 2 == 1;
        let is_short = entry.parts.len() <= MOST_PARTS;
        let is_in_its_place = fits && has_space_after_number(self.rows[at]) && !entry.body.ends_with(',');
        cannot_begin_line(self.rows[at]) && !is_in_its_place
            || !(is_code && has_space_after_number(self.rows[at]))
                && self.is_numbered_tail(at, entry.number)
                && (is_short && wants_operand(entry) || !is_code && entry.body.trim_end().ends_with(','))
            || !(is_code && fits) && is_short && ends_string()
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
        let closes_string = tail.matches(QUOTES).count() % 2 == 1;
        let is_english = grade(tail) == Grade::Prose;
        if is_inside {
            goes_on || had_no_room && width_of(tail) <= self.widest || self.is_unfinished(entry)
        } else {
            goes_on && !is_english || (closes_string || !is_english) && self.is_unfinished(entry)
        }
    }
}

/// Whether a line breaks off after an operator, a comma in DATA, or a word that a number must follow.
fn wants_operand(entry: &Entry) -> bool {
    if entry.parts.len() > MOST_PARTS {
        return false;
    }
    let code = code_of(&entry.body).to_ascii_uppercase();
    let code = code.trim_end();
    code.matches('(').count() > code.matches(')').count()
        || code.ends_with(['=', '+', '-', '*', '/', '<', '>'])
        || ["THEN", "GOTO", "GOSUB", "ELSE", "POKE", " AND", " OR", " TO", " STEP"]
            .iter()
            .any(|word| code.ends_with(word))
        || entry.body.trim_end().ends_with(',')
            && ["DATA", ","].iter().any(|end| code.trim_end_matches('"').ends_with(end))
            && !code.contains("PRINT")
}

/// Whether a row's digits run on into the rest of a list or a sum, as in `10,11` or `2.5)`.
fn cannot_begin_line(row: &str) -> bool {
    let after = after_number(row);
    let is_fraction = after.strip_prefix('.').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    let after_sign = after.trim_start().strip_prefix([',', ';', ')', '+', '*', '/']);
    is_fraction || after_sign.is_some_and(|rest| !rest.starts_with(' ') || grade(rest) == Grade::Unsure)
}

/// Whether a row's first quote ends a string, and does not begin one.
fn closes_string(row: &str) -> bool {
    let after = row.split_once(QUOTES).map(|(_, after)| after.trim_start());
    row.matches(QUOTES).count() % 2 == 1 && after.is_some_and(|it| it.is_empty() || it.starts_with([':', ';', ',']))
}

fn has_space_after_number(row: &str) -> bool {
    after_number(row).starts_with(char::is_whitespace)
}

fn indent_of(row: &str) -> usize {
    row.chars().take_while(|c| c.is_whitespace()).map(|c| if c == '\t' { PAGE_NUMBER_INDENT } else { 1 }).sum()
}

fn width_of(row: &str) -> usize {
    row.chars().count()
}
