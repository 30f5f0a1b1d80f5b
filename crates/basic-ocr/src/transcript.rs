//! The rows of all the pages, as text.

use std::collections::BTreeSet;
use std::fmt::Display;

use image::GrayImage;

use crate::glyph::{GRAPHIC, Glyph};
use crate::page::Page;
use crate::row::PrintedRow;
use crate::scale::HEIGHT;
use crate::sequence::Run;
use crate::wrap;

/// A character is not offered below this probability.
const LEAST_CHANCE: f32 = 0.002;
const MOST_CHOICES: usize = 4;
/// What stands in the text for a character that cannot be read.
const UNREADABLE: char = '?';

/// A listing as it was read from its pages.
#[derive(Default)]
pub struct Transcript {
    /// In the order in which they are read.
    pub rows: Vec<Row>,
    /// The pages and the numbered rows that were passed over.
    pub notes: Vec<String>,
    /// The numbers of its lines.
    numbers: BTreeSet<u32>,
}

/// One printed row.
pub struct Row {
    /// Its page, and its place among the listing's rows there. Both count from 1.
    pub place: (usize, usize),
    /// Its likeliest characters, with its spaces counted by the pitch.
    pub text: String,
    /// The printer cut it at a fixed width, so if its line goes on, the text ends with all the spaces before the next row.
    pub is_cut: bool,
    /// What each of them may be, spaces apart.
    pub choices: Vec<Choices>,
    /// What was read after a wide gap at its end, and left out because it may be a drawing and not print.
    pub faint_end: Option<String>,
    /// The row as it was printed, straightened.
    pub strip: GrayImage,
}

/// What one character of a [`Row`] may be.
pub struct Choices {
    /// Its byte offset in the row.
    pub at: usize,
    /// Each with its probability, the likeliest first. A graphics or inverse character has none.
    pub characters: Vec<(char, f32)>,
}

impl Transcript {
    /// Adds the next page, which has a number for its rows and a name for notes.
    pub(crate) fn add(&mut self, Page { runs, others }: Page, number: usize, name: &impl Display) {
        // The changes for other machines may have a page of their own.
        let is_new =
            |run: &Run| run.numbers.iter().filter(|it| self.numbers.contains(it)).count() * 4 < run.numbers.len() * 3;
        let (runs, repeated): (Vec<Run>, Vec<Run>) = runs.into_iter().partition(is_new);
        self.numbers.extend(runs.iter().flat_map(|run| &run.numbers));
        let printed: Vec<&PrintedRow> = runs.iter().flat_map(|run| &run.rows).collect();
        let rows = printed.iter().zip(wrap::lost_spaces(&printed)).zip(1..);
        self.rows.extend(rows.map(|((printed, lost), row)| Row::new((number, row), printed, lost)));
        for run in repeated.iter().chain(&others) {
            let rows = match run.numbers[..] {
                [first, .., last] => format!("the rows numbered {first} to {last}, which do"),
                _ => format!("a row numbered {}, which does", run.numbers[0]),
            };
            self.notes.push(format!("{name}: left out {rows} not carry the listing on"));
        }
    }
}

impl Row {
    fn new(place: (usize, usize), printed: &PrintedRow, lost_spaces: Option<usize>) -> Self {
        let (mut text, mut choices) = (String::new(), Vec::new());
        for (at, glyph) in printed.glyphs.iter().enumerate() {
            if let Some(before) = at.checked_sub(1) {
                text.extend(std::iter::repeat_n(' ', spaces(printed, &printed.glyphs[before], glyph)));
            }
            let mut characters = glyph.choices();
            characters.truncate(if glyph.character == GRAPHIC { 0 } else { MOST_CHOICES });
            characters.retain(|&(character, chance)| {
                character != GRAPHIC && (chance >= LEAST_CHANCE || character == glyph.character)
            });
            choices.push(Choices { at: text.len(), characters });
            text.push(if glyph.character == GRAPHIC { UNREADABLE } else { glyph.character });
        }
        text.push_str(&" ".repeat(lost_spaces.unwrap_or(0)));
        let faint_end = printed.faint_end.clone();
        Self { place, text, is_cut: lost_spaces.is_some(), choices, faint_end, strip: picture(printed) }
    }
}

fn spaces(row: &PrintedRow, before: &Glyph, glyph: &Glyph) -> usize {
    let empty = (glyph.x - before.x) / row.pitch - 1.0;
    match (glyph.follows_space, row.is_proportional) {
        (true, true) => 1,
        (false, true) => usize::from(empty > 1.3),
        (true, false) if empty > 0.3 => (empty.round() as usize).max(1),
        _ if empty > 0.75 => empty.round() as usize,
        _ => 0,
    }
}

/// The row's strip, without its margins or the edges of the rows above and below.
fn picture(row: &PrintedRow) -> GrayImage {
    const TRIMMED: usize = 4;
    let end =
        if row.faint_end.is_some() { f32::INFINITY } else { row.glyphs[row.glyphs.len() - 1].x + 3.0 * row.pitch };
    let columns = row.strip.between(row.edge - row.pitch..end);
    GrayImage::from_fn(columns.len() as u32, (HEIGHT - 2 * TRIMMED) as u32, |x, y| {
        [(255.0 - 230.0 * columns[x as usize][y as usize + TRIMMED + 1]) as u8].into()
    })
}
