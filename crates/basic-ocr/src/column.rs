//! The columns of a listing, and the rows in each.

use std::ops::Range;

use rayon::prelude::*;

use crate::decode::{glyphs, with_lines_in_strings};
use crate::glyph::{self, GRAPHIC, Glyph};
use crate::head::Head;
use crate::phrase;
use crate::ridge::Ridge;
use crate::stack::{self, stacks};
use crate::statistics::{median, quantile};
use crate::strip::{CAPITAL, Scale, Strip};
use crate::survey::{Mark, Survey};

/// Machines that align their numbers on the right give them so many places.
const NUMBER_PLACES: f32 = 4.0;
/// A row that carries a line on is indented by no more than so many characters.
const DEEPEST_INDENT: f32 = 14.0;
/// No listing is printed in fewer characters to the row.
pub const NARROWEST_COLUMN: f32 = 14.0;
/// A line has no more rows than this.
const MOST_ROWS: usize = 9;

/// A row of a listing as it was read.
pub struct PrintedRow {
    pub glyphs: Vec<Glyph>,
    /// The number that begins it, if a statement follows.
    pub number: Option<u32>,
    pub strip: Strip,
    /// The middle of its column's first character.
    pub edge: f32,
    pub y: f32,
    pub pitch: f32,
    pub is_proportional: bool,
    /// Nothing but the usual space lies between it and the row above.
    pub is_close: bool,
}

impl PrintedRow {
    fn clarity(&self) -> f32 {
        self.glyphs.iter().map(|glyph| glyph.chance().powi(4)).sum()
    }
}

/// Numbers that stand one below another.
struct Column<'a> {
    survey: &'a Survey,
    marks: Vec<&'a Mark>,
    pitch: f32,
    is_proportional: bool,
}

/// The rows of each column from top to bottom.
pub fn columns(survey: &Survey) -> Vec<Vec<PrintedRow>> {
    let columns: Vec<Column<'_>> = stacks(&survey.marks).into_iter().map(|marks| Column::new(survey, marks)).collect();
    columns.iter().map(|column| column.rows(&columns)).collect()
}

impl<'a> Column<'a> {
    fn new(survey: &'a Survey, marks: Vec<&'a Mark>) -> Self {
        let pitch = stack::pitch(&marks);
        let is_proportional = glyph::proportional(marks.iter().flat_map(|mark| &mark.glyphs)) > 0.5;
        Self { survey, marks, pitch, is_proportional }
    }

    /// The numbers near a height on the page. A photographed page changes in size and place from top to bottom.
    fn near(&self, y: f32) -> impl Iterator<Item = &Mark> + Clone {
        let at = self.marks.partition_point(|mark| mark.y < y);
        self.marks[at.saturating_sub(4).min(self.marks.len().saturating_sub(9))..].iter().take(9).copied()
    }

    /// Where the numbers begin.
    fn left(&self, y: f32) -> f32 {
        quantile(self.near(y).map(|mark| mark.digits.start), 0.2).unwrap_or(0.0)
    }

    /// The furthest left that a row may begin.
    fn edge(&self, y: f32) -> f32 {
        let right = median(self.near(y).map(|mark| mark.digits.end)).unwrap_or(0.0);
        self.near(y).map(|mark| mark.digits.start).fold(right - (NUMBER_PLACES - 1.0) * self.pitch, f32::min)
    }

    /// Where a row must end, if another column stands beside it.
    fn limit(&self, y: f32, others: &[Self]) -> f32 {
        let is_beside = |other: &&Self| {
            let within = |reach: f32| other.marks.iter().filter(|mark| (mark.y - y).abs() < reach * CAPITAL).count();
            other.left(y) > self.left(y) + NARROWEST_COLUMN * self.pitch && within(9.0) > 0 && within(25.0) > 1
        };
        others
            .iter()
            .filter(is_beside)
            .map(|other| other.left(y) - other.pitch * 0.8)
            .fold(self.survey.ink.width as f32, f32::min)
    }

    /// How far up and down the page its rows may go: a line's length beyond its numbers, or as far as another column.
    fn heights(&self, others: &[Self]) -> Range<f32> {
        let (top, bottom, reach) =
            (self.marks[0].y, self.marks[self.marks.len() - 1].y, 2.0 * MOST_ROWS as f32 * CAPITAL);
        let is_in_line = |mark: &&&Mark| (mark.digits.start - self.left(mark.y)).abs() < DEEPEST_INDENT * self.pitch;
        let heights = || others.iter().flat_map(|other| &other.marks).filter(is_in_line).map(|mark| mark.y);
        let above = heights().filter(|&y| y < top - CAPITAL).fold(top - reach, f32::max);
        let below = heights().filter(|&y| y > bottom + CAPITAL).fold(bottom + reach, f32::min);
        (above + top) / 2.0..below - CAPITAL / 2.0
    }

    /// One ridge for each row that begins in the column, joined with those that carry it on. From top to bottom.
    fn courses(&self, others: &[Self]) -> Vec<(Ridge, f32)> {
        let (ridges, heights) = (&self.survey.ridges, self.heights(others));
        let mut starts: Vec<(Ridge, f32, bool)> = Vec::new();
        for (index, ridge) in ridges.iter().enumerate() {
            let left = self.left(ridge.y(ridge.left()));
            if ridge.right() > self.edge(ridge.y(left)) && ridge.left() < left + DEEPEST_INDENT * self.pitch {
                let own = ridge.beyond(left - self.pitch);
                let is_marked = self.marks.iter().any(|mark| mark.ridge == index);
                starts.extend(Some(own.y(left)).filter(|y| heights.contains(y)).map(|y| (own, y, is_marked)));
            }
        }
        // Of the ridges at one height, a number's is the best, and otherwise the longest.
        starts.sort_by_key(|(ridge, _, is_marked)| (!is_marked, (ridge.left() - ridge.right()) as i32));
        let mut courses = Vec::<(Ridge, f32)>::new();
        for (ridge, y, _) in starts {
            if courses.iter().all(|course| (course.1 - y).abs() > 0.8 * CAPITAL) {
                courses.push((self.carried_on(ridge, self.limit(y, others)), y));
            }
        }
        courses.sort_by(|one, other| one.1.total_cmp(&other.1));
        courses
    }

    fn carried_on(&self, mut ridge: Ridge, limit: f32) -> Ridge {
        loop {
            let gap = self.pitch * if ridge.right() - ridge.left() < 8.0 * self.pitch { 8.0 } else { 3.0 };
            let is_next = |next: &&Ridge| next.left() < limit.min(ridge.right() + gap) && ridge.leads_to(next);
            match self.survey.ridges.iter().filter(is_next).min_by(|one, other| one.left().total_cmp(&other.left())) {
                Some(next) => ridge.extend(next),
                None => return ridge,
            }
        }
    }

    fn rows(&self, others: &[Self]) -> Vec<PrintedRow> {
        let courses = self.courses(others);
        let spacings = courses.windows(2).map(|pair| pair[1].1 - pair[0].1).filter(|&it| it < 4.0 * CAPITAL);
        let spacing = median(spacings).unwrap_or(2.0 * CAPITAL);
        let widest = courses.iter().map(|(ridge, _)| ridge.right()).fold(0.0, f32::max);
        let read = |(at, (ridge, y)): (usize, &(Ridge, f32))| {
            // The ridge of a lone quote or comma is not the middle of its row, which is a row's distance from the last.
            let is_lone = ridge.right() - ridge.left() < 3.0 * self.pitch;
            let above = courses[..at].last().filter(|above| is_lone && (y - above.1 - spacing).abs() < 0.5 * CAPITAL);
            let (ridge, y) =
                above.map_or((ridge.clone(), *y), |above| (ridge.lowered(above.1 + spacing - y), above.1 + spacing));
            let limit = self.limit(y, others);
            // A remark may stand far to the right of its statement.
            let is_in_row = |next: &&Ridge| next.left() < widest.min(limit) && ridge.leads_to(next);
            let end = self.survey.ridges.iter().filter(is_in_row).map(Ridge::right).fold(ridge.right(), f32::max);
            self.read(&ridge, y, end, limit)
        };
        let mut read: Vec<PrintedRow> = courses.par_iter().enumerate().map(read).collect();
        read.retain(|row| !row.glyphs.is_empty());
        // The ridge of some prose alongside may stray into the column, and a row is then read twice.
        read.dedup_by(|next, kept| {
            let is_same = next.y - kept.y < 0.65 * spacing;
            if is_same && next.clarity() > kept.clarity() {
                std::mem::swap(next, kept);
            }
            is_same
        });

        let is_worded = |mark: &&&Mark| phrase::is_worded(&mark.glyphs[mark.glyphs.len().min(3)..]);
        let has_small_letters = self.marks.iter().filter(is_worded).count() * 3 > self.marks.len();
        let (mut rows, mut line) = (Vec::<PrintedRow>::new(), Vec::<Glyph>::new());
        for mut row in read {
            row.is_close = rows.last().is_some_and(|above| row.y - above.y < 1.45 * spacing);
            if row.number.is_some() || !row.is_close {
                line.clear();
            }
            if row.number.is_some() || has_small_letters || !phrase::is_prose(&line, &row.glyphs) {
                line.extend_from_slice(&row.glyphs);
                rows.push(row);
            }
        }
        rows
    }

    /// Reads a row that seems to stop at `end`, and cannot go past `limit`.
    fn read(&self, ridge: &Ridge, y: f32, end: f32, limit: f32) -> PrintedRow {
        let (edge, scale) = (self.edge(y), median(self.near(y).map(|mark| mark.scale)).unwrap_or(1.0));
        let (pitch, is_proportional) = (self.pitch, self.is_proportional);
        let scale = if is_proportional { Scale::even(scale) } else { Scale::for_pitch(pitch, scale) };
        let (mut end, mut may_be_open) = (end + 7.0 * pitch, true);
        loop {
            let strip = Strip::cut(&self.survey.ink, ridge, edge - 3.0 * pitch..end.min(limit + pitch / 2.0), scale);
            let mut glyphs = glyphs(&strip, (!is_proportional).then_some(pitch));
            glyphs.retain(|glyph| glyph.x < limit);
            let number = self.take_margin(&mut glyphs, y);
            // A string may hold more spaces than a ridge can cross, and a faint row may outlast its ridge.
            let is_open = std::mem::take(&mut may_be_open) && phrase::quotes(&glyphs) % 2 == 1;
            glyphs.truncate(phrase::own_length(&glyphs, pitch, is_proportional, number.is_some()));
            if end >= limit || !is_open && glyphs.last().is_none_or(|last| last.x < end - 6.0 * pitch) {
                let glyphs = if is_proportional { glyphs } else { with_lines_in_strings(glyphs, &strip, pitch) };
                return PrintedRow { glyphs, number, strip, edge, y, pitch, is_proportional, is_close: false };
            }
            end += 40.0 * pitch;
        }
    }

    /// Takes away what stands in the margin, and gives the number of the line that the row then begins.
    fn take_margin(&self, glyphs: &mut Vec<Glyph>, y: f32) -> Option<u32> {
        let (edge, left) = (self.edge(y) - 0.7 * self.pitch, self.left(y) - 0.6 * self.pitch);
        let is_dirt = |glyph: &Glyph| {
            glyph.character == GRAPHIC || glyph.chance() < if glyph.digit().is_some() { 0.55 } else { 0.75 }
        };
        let margin = glyphs.iter().take_while(|glyph| glyph.x < edge || glyph.x < left && is_dirt(glyph)).count();
        glyphs.drain(..margin);
        let head = Head::of(glyphs).filter(|head| glyphs[head.digits.start].x < left + 4.2 * self.pitch)?;
        // What stands within the column before a number is the end of a line, as in `TO 20 PRINT`.
        if glyphs[..head.digits.start].iter().any(|glyph| glyph.x > left && !is_dirt(glyph)) {
            return None;
        }
        if head.has_cursor {
            glyphs.remove(head.digits.end);
        }
        glyphs.drain(..head.digits.start);
        Some(head.number)
    }
}
