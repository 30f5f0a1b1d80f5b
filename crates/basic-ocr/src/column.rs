//! The columns of a listing, and where the rows of each lie.

use std::ops::Range;

use crate::glyph;
use crate::ridge::Ridge;
use crate::scale::CAPITAL;
use crate::stack::{self, stacks};
use crate::statistics::{median, quantile};
use crate::survey::{Mark, Survey};

/// Machines that align their numbers on the right give them so many places.
const NUMBER_PLACES: f32 = 4.0;
/// A row that carries a line on is indented by no more than so many characters.
const DEEPEST_INDENT: f32 = 14.0;
/// No listing is printed in fewer characters to the row.
pub const NARROWEST_COLUMN: f32 = 14.0;
/// A line has no more rows than this.
const MOST_ROWS: usize = 9;

/// Numbers that stand one below another.
pub struct Column<'a> {
    pub survey: &'a Survey,
    pub marks: Vec<&'a Mark>,
    pub pitch: f32,
    pub is_proportional: bool,
}

pub fn columns(survey: &Survey) -> Vec<Column<'_>> {
    stacks(&survey.marks).into_iter().map(|marks| Column::new(survey, marks)).collect()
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

    /// The height of its capitals, in those of a strip.
    pub fn scale(&self, y: f32) -> f32 {
        median(self.near(y).map(|mark| mark.scale)).unwrap_or(1.0)
    }

    /// Where the numbers begin.
    pub fn left(&self, y: f32) -> f32 {
        quantile(self.near(y).map(|mark| mark.digits.start), 0.2).unwrap_or(0.0)
    }

    /// The furthest left that a row may begin.
    pub fn edge(&self, y: f32) -> f32 {
        let right = median(self.near(y).map(|mark| mark.digits.end)).unwrap_or(0.0);
        self.near(y).map(|mark| mark.digits.start).fold(right - (NUMBER_PLACES - 1.0) * self.pitch, f32::min)
    }

    /// Where a row must end, if another column stands beside it.
    pub fn limit(&self, y: f32, others: &[Self]) -> f32 {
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
    pub fn courses(&self, others: &[Self]) -> Vec<(Ridge, f32)> {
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
}
