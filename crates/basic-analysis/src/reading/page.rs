//! The rows of a scan as one run of glyphs, and what their shapes say of where lines go on.

use std::collections::HashMap;
use std::ops::Range;

use basic_syntax::Dialect;
use serde::Deserialize;

use super::Cost;

/// The glyph after each row.
pub(super) const BREAK: char = '\n';
/// No listing was printed in a narrower column.
const NARROWEST: usize = 18;
/// The widths of screens and printers, at which one wrapped row is evidence enough that rows were cut there.
const USUAL_WIDTHS: [usize; 6] = [22, 32, 40, 64, 72, 80];
/// How far on each side of a glyph its word is looked for.
pub(super) const LONGEST_WORD: usize = 10;
const COMMON_WORDS: [&str; 7] = ["PRINT", "THEN", "GOTO", "NEXT", "POKE", "DATA", "RETURN"];

/// What one character of a row may be, where a reader of pictures can tell.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Alternatives {
    /// Its byte offset in the row.
    pub at: usize,
    /// Each character that it may be, the row's own among them, with its probability. A graphics or inverse
    /// character that could not be read has none.
    pub choices: Vec<(char, f32)>,
}

/// A row that has something on it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Row {
    pub text: String,
    pub alternatives: Vec<Alternatives>,
    /// The text is known to end with all the spaces that come before the next row.
    pub is_cut: bool,
    /// The indices of the rows of the file that it was made from.
    pub sources: Vec<usize>,
    pub blanks_above: usize,
    /// It is known to begin a line with the number that it has.
    pub is_pinned: bool,
    /// That line is sound, so no other begins within the row, and it is unlikely to go on.
    pub is_whole: bool,
    /// Nothing in it is to be doubted. It is read only for what it tells of the program.
    pub is_settled: bool,
    /// The bytes of its escapes, such as `{clr}`, which are not to be taken apart.
    pub escapes: Vec<Range<usize>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Glyph {
    pub character: char,
    pub row: u32,
    /// Its byte offset in the row.
    pub at: u32,
    pub is_in_escape: bool,
}

pub(crate) struct Page {
    pub rows: Vec<Row>,
    pub glyphs: Vec<Glyph>,
    /// The glyphs of each row, without the spaces around them or the break.
    pub(super) extents: Vec<Range<usize>>,
    /// Keywords are printed in small letters.
    pub(super) has_small_keywords: bool,
    /// Names are.
    pub has_small_names: bool,
    /// The width at which rows were cut regardless of words, if they were.
    pub(super) cut_width: Option<usize>,
    /// A row of this length or more may have had no room for what follows.
    full_width: usize,
    usual_blanks: usize,
    pub(super) has_pinned_rows: bool,
    /// How often each run of letters comes.
    pub(super) words: HashMap<String, u32>,
    /// The number with which each row plainly begins.
    numbers: Vec<Option<u16>>,
    /// The cost of all the glyphs before each, taken as prose.
    prose_costs: Vec<f64>,
}

impl Page {
    pub fn new(dialect: &Dialect, rows: Vec<Row>) -> Self {
        let (mut glyphs, mut extents) = (Vec::new(), Vec::new());
        for (row, Row { text, escapes, .. }) in (0..).zip(&rows) {
            let (start, end) = (glyphs.len(), text.trim_end().len());
            let inked = text[..end].char_indices().skip_while(|(_, character)| character.is_whitespace());
            let plain = |character: char| if character.is_whitespace() { ' ' } else { character };
            let is_in_escape =
                |at| escapes.get(escapes.partition_point(|it| it.end <= at)).is_some_and(|it| it.start <= at);
            glyphs.extend(inked.map(|(at, it)| Glyph {
                character: plain(it),
                row,
                at: at as u32,
                is_in_escape: is_in_escape(at),
            }));
            extents.push(start..glyphs.len());
            glyphs.push(Glyph { character: BREAK, row, at: end as u32, is_in_escape: false });
        }
        let count = |word: &str| rows.iter().filter(|row| row.text.contains(word)).count() as isize;
        let balance: isize = COMMON_WORDS.iter().map(|word| count(&word.to_lowercase()) - count(word)).sum();
        let small = glyphs.iter().filter(|glyph| glyph.character.is_ascii_lowercase() && !glyph.is_in_escape).count();
        let has_small_names = balance > 0 || dialect.behaviour.types_small_letters && small * 40 > glyphs.len();
        let mut words = HashMap::new();
        for word in
            rows.iter().flat_map(|row| row.text.split(|it: char| !it.is_alphabetic())).filter(|it| !it.is_empty())
        {
            *words.entry(word.to_owned()).or_default() += 1;
        }
        let number = |row: &Row| row.text.trim_start().split_once(char::is_whitespace)?.0.parse().ok();
        let mut page = Self {
            numbers: rows.iter().map(number).collect(),
            has_pinned_rows: rows.iter().any(|row| row.is_pinned),
            usual_blanks: quantile(rows.iter().skip(1).map(|row| row.blanks_above), 0.4).unwrap_or(0),
            words,
            rows,
            glyphs,
            extents,
            has_small_keywords: balance > 0,
            has_small_names,
            cut_width: None,
            full_width: usize::MAX,
            prose_costs: vec![0.0],
        };
        page.measure_column();
        for at in 0..page.glyphs.len() {
            page.prose_costs.push(page.prose_costs[at] + f64::from(page.prose_cost(at)));
        }
        page
    }

    fn measure_column(&mut self) {
        let is_numbered = |row: usize| self.numbers[row].is_some();
        let wrapped = (1..self.rows.len()).filter(|&row| is_numbered(row - 1) && !is_numbered(row));
        let widths: Vec<usize> = wrapped.map(|row| self.width(row - 1)).filter(|&it| it >= NARROWEST).collect();
        let wide = quantile((0..self.rows.len()).map(|row| self.width(row)), 0.9).unwrap_or(0);
        self.full_width = (wide * 2 / 3).max(NARROWEST);
        let Some(usual) = quantile(widths.iter().copied(), 0.5) else { return };
        let near = widths.iter().filter(|width| width.abs_diff(usual) <= 1).count();
        let is_proved = near * 2 > widths.len() && (near > 2 || USUAL_WIDTHS.contains(&usual));
        // A reader of pictures has measured each row.
        self.cut_width = (is_proved && self.rows[0].alternatives.is_empty()).then_some(usual);
        self.full_width = self.full_width.min(usual * 3 / 4).max(NARROWEST).max(usize::from(is_proved) * usual * 3 / 4);
    }

    pub(super) fn width(&self, row: usize) -> usize {
        self.extents[row].len()
    }

    /// The character at a position. Past the end there are only breaks.
    pub(super) fn at(&self, position: usize) -> char {
        self.glyphs.get(position).map_or(BREAK, |glyph| glyph.character)
    }

    pub fn row_at(&self, position: usize) -> usize {
        self.glyphs[position].row as usize
    }

    pub(super) fn is_settled(&self, position: usize) -> bool {
        self.glyphs.get(position).is_none_or(|glyph| glyph.is_in_escape || self.rows[glyph.row as usize].is_settled)
    }

    pub(super) fn is_gap(&self, position: usize) -> bool {
        matches!(self.at(position), ' ' | BREAK)
    }

    pub(super) fn begins_row(&self, position: usize) -> bool {
        position == 0 || self.at(position - 1) == BREAK
    }

    /// The glyphs as they were scanned, without the breaks between them.
    pub fn typed(&self, glyphs: Range<usize>) -> String {
        self.glyphs[glyphs].iter().map(|glyph| glyph.character).filter(|&character| character != BREAK).collect()
    }

    pub fn alternatives(&self, position: usize) -> Option<&[(char, f32)]> {
        let Glyph { row, at, character, .. } = self.glyphs[position];
        let own = self.rows[row as usize].alternatives.iter().find(|it| it.at == at as usize && character != BREAK);
        own.map(|it| &it.choices[..])
    }

    /// What it costs for a reader of pictures to have been wrong about a glyph; nothing if there was none.
    pub fn sureness(&self, position: usize) -> Cost {
        const SUREST: f32 = 0.998;
        let own = self.alternatives(position).and_then(<[_]>::first);
        own.map_or(0.0, |own| -(1.0 - own.1.min(SUREST)).ln())
    }

    /// The letters and digits that end just before a position.
    pub fn word_before(&self, position: usize) -> String {
        let length = self.glyphs[..position]
            .iter()
            .rev()
            .take_while(|it| it.character.is_alphanumeric())
            .take(LONGEST_WORD)
            .count();
        self.typed(position - length..position)
    }

    /// Those, with the ones that go on from there.
    pub fn word_around(&self, position: usize) -> String {
        let after = self.glyphs[position..].iter().map(|glyph| glyph.character).take(LONGEST_WORD);
        self.word_before(position) + &after.take_while(|&it| it.is_alphanumeric() || it == '$').collect::<String>()
    }

    /// The numbers with which rows plainly begin.
    pub(super) fn leading_numbers(&self) -> impl Iterator<Item = u16> {
        self.numbers.iter().flatten().copied()
    }

    fn is_full(&self, row: usize) -> bool {
        self.rows[row].is_cut || self.width(row) >= self.full_width
    }

    /// What it costs for a line to go on past the break at a position; `None` if it cannot. Any row would do as more
    /// of a remark or a string, so `in_text` asks for more evidence.
    pub(super) fn wrap_cost(&self, position: usize, in_text: bool) -> Option<Cost> {
        let row = self.glyphs.get(position)?.row as usize;
        let next = self.rows.get(row + 1).filter(|next| !next.is_pinned)?;
        let shape = match (self.is_full(row), in_text) {
            (true, _) => 0.4,
            (false, false) => 2.5,
            (false, true) => 5.5,
        };
        let blanks = if next.blanks_above > self.usual_blanks { 2.0 } else { 0.0 };
        let numbered = match (self.numbers[row + 1], in_text) {
            (None, _) => 0.0,
            (_, false) => 1.5,
            (_, true) => 6.0,
        };
        Some(shape + blanks + numbered + if self.rows[row].is_whole { 5.0 } else { 0.0 })
    }

    /// What it costs for a row to be no part of the program; `None` if it must be.
    pub(super) fn skip_cost(&self, row: usize) -> Option<Cost> {
        let Range { start, end } = self.extents[row];
        let signs = self.glyphs[start..end].iter().filter(|glyph| "=()$\":;<>+".contains(glyph.character)).count();
        let follows_full = row > 0 && self.is_full(row - 1) && self.rows[row].blanks_above <= self.usual_blanks;
        let prose = (self.prose_costs[end] - self.prose_costs[start]) as Cost;
        let entry = if follows_full && !self.is_prose(row) { 11.0 } else { 5.0 }
            + if self.numbers[row].is_some() { 8.0 } else { 0.0 };
        (!self.rows[row].is_pinned).then_some(entry + prose + 1.5 * signs as Cost)
    }

    /// Whether a row is mostly words in a case that the program is not in.
    pub fn is_prose(&self, row: usize) -> bool {
        let glyphs = &self.glyphs[self.extents[row].clone()];
        let small = glyphs.iter().filter(|glyph| glyph.character.is_lowercase()).count();
        let has_signs = glyphs.iter().any(|glyph| "=$\"".contains(glyph.character));
        small * 2 > glyphs.len() && !(self.has_small_names && has_signs)
    }

    fn prose_cost(&self, position: usize) -> Cost {
        match self.at(position) {
            BREAK => 0.0,
            _ if self.glyphs[position].is_in_escape => 1.0,
            ' ' => 1.7,
            letter if letter.is_ascii_alphabetic() => 3.0,
            sign if position > 0 && sign == self.at(position - 1) && !sign.is_ascii_digit() => 1.2,
            '0'..='9' | '.' | ',' => 3.7,
            sign if sign.is_ascii() => 5.0,
            _ => 6.5,
        }
    }

    /// What a glyph costs within a string, a remark or an item of DATA.
    pub(super) fn text_cost(&self, position: usize) -> Cost {
        let Glyph { character, row, is_in_escape, .. } = self.glyphs[position];
        // Small letters in a row without a number are more likely the magazine's than the program's.
        let is_odd_case = character.is_ascii_lowercase()
            && !(self.has_small_names || is_in_escape)
            && self.numbers[row as usize].is_none();
        self.prose_cost(position) + if is_odd_case { 0.25 } else { 0.0 }
    }
}

fn quantile(values: impl Iterator<Item = usize>, share: f32) -> Option<usize> {
    let mut values: Vec<usize> = values.collect();
    values.sort_unstable();
    values.get((values.len() as f32 * share) as usize).copied()
}
