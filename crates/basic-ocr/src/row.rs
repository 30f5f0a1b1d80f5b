//! Reads the rows of a column.

use rayon::prelude::*;

use crate::column::Column;
use crate::decode::{glyphs, with_lines_in_strings};
use crate::glyph::{GRAPHIC, Glyph};
use crate::head::Head;
use crate::phrase;
use crate::ridge::Ridge;
use crate::scale::{CAPITAL, Scale};
use crate::statistics::median;
use crate::strip::Strip;
use crate::survey::Mark;

/// A row of a listing as it was read.
pub struct PrintedRow {
    pub glyphs: Vec<Glyph>,
    /// The number that begins it, if a statement follows.
    pub number: Option<u32>,
    /// What was read after a wide gap, and left out for being faint.
    pub faint_end: Option<String>,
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

/// A column's rows from top to bottom, without any prose among them.
pub fn rows(column: &Column<'_>, others: &[Column<'_>]) -> Vec<PrintedRow> {
    let courses = column.courses(others);
    let spacings = courses.windows(2).map(|pair| pair[1].1 - pair[0].1).filter(|&it| it < 4.0 * CAPITAL);
    let spacing = median(spacings).unwrap_or(2.0 * CAPITAL);
    let widest = courses.iter().map(|(ridge, _)| ridge.right()).fold(0.0, f32::max);
    let read = |(at, (ridge, y)): (usize, &(Ridge, f32))| {
        // The ridge of a lone quote or comma is not the middle of its row, which is a row's distance from the last.
        let is_lone = ridge.right() - ridge.left() < 3.0 * column.pitch;
        let above = courses[..at].last().filter(|above| is_lone && (y - above.1 - spacing).abs() < 0.5 * CAPITAL);
        let (ridge, y) =
            above.map_or((ridge.clone(), *y), |above| (ridge.lowered(above.1 + spacing - y), above.1 + spacing));
        let limit = column.limit(y, others);
        // A remark may stand far to the right of its statement.
        let is_in_row = |next: &&Ridge| next.left() < widest.min(limit) && ridge.leads_to(next);
        let end = column.survey.ridges.iter().filter(is_in_row).map(Ridge::right).fold(ridge.right(), f32::max);
        read_row(column, &ridge, y, end, limit)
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
    without_prose(column, read, spacing)
}

fn without_prose(column: &Column<'_>, read: Vec<PrintedRow>, spacing: f32) -> Vec<PrintedRow> {
    let is_worded = |mark: &&&Mark| phrase::is_worded(&mark.glyphs[mark.glyphs.len().min(3)..]);
    let has_small_letters = column.marks.iter().filter(is_worded).count() * 3 > column.marks.len();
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
fn read_row(column: &Column<'_>, ridge: &Ridge, y: f32, end: f32, limit: f32) -> PrintedRow {
    let (edge, scale) = (column.edge(y), column.scale(y));
    let (pitch, is_proportional) = (column.pitch, column.is_proportional);
    let scale = if is_proportional { Scale::even(scale) } else { Scale::for_pitch(pitch, scale) };
    let (mut end, mut may_be_open) = (end + 7.0 * pitch, true);
    loop {
        let strip = Strip::cut(&column.survey.ink, ridge, edge - 3.0 * pitch..end.min(limit + pitch / 2.0), scale);
        let mut glyphs = glyphs(&strip, (!is_proportional).then_some(pitch));
        glyphs.retain(|glyph| glyph.x < limit);
        let number = take_margin(column, &mut glyphs, y);
        // A string may hold more spaces than a ridge can cross, and a faint row may outlast its ridge.
        let is_open = std::mem::take(&mut may_be_open) && phrase::quotes(&glyphs) % 2 == 1;
        let (length, faint_end) = phrase::own_length(&glyphs, pitch, is_proportional, number.is_some());
        glyphs.truncate(length);
        if end >= limit || !is_open && glyphs.last().is_none_or(|last| last.x < end - 6.0 * pitch) {
            let glyphs = if is_proportional { glyphs } else { with_lines_in_strings(glyphs, &strip, pitch) };
            return PrintedRow { glyphs, number, faint_end, strip, edge, y, pitch, is_proportional, is_close: false };
        }
        end += 40.0 * pitch;
    }
}

/// Takes away what stands in the margin, and gives the number of the line that the row then begins.
fn take_margin(column: &Column<'_>, glyphs: &mut Vec<Glyph>, y: f32) -> Option<u32> {
    let (edge, left) = (column.edge(y) - 0.7 * column.pitch, column.left(y) - 0.6 * column.pitch);
    let is_dirt = |glyph: &Glyph| {
        glyph.character == GRAPHIC || glyph.chance() < if glyph.digit().is_some() { 0.55 } else { 0.75 }
    };
    let margin = glyphs.iter().take_while(|glyph| glyph.x < edge || glyph.x < left && is_dirt(glyph)).count();
    glyphs.drain(..margin);
    let head = Head::of(glyphs).filter(|head| glyphs[head.digits.start].x < left + 4.2 * column.pitch)?;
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
