//! What the search finds: lines of tokens, each with the glyphs that it was read from.

use std::ops::Range;

use basic_syntax::Terminal;

use super::channel::{Slip, SlipKind, plain};
use super::{Cost, Page};

/// The most slips in one token. With more, the glyphs could be any token at all.
const MOST_SLIPS: usize = 5;

/// What a [`Token`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    /// A token of the grammar. Of a string this is the opening quote, and of a remark or of text in DATA it is empty.
    Word(Terminal),
    ClosingQuote,
    /// One character of a string or of text in DATA.
    Letter,
    /// Dirt between tokens.
    Speck,
    /// The place from which a statement makes no sense. It is empty.
    Illegible,
    /// A whole row that is no part of the program.
    SkippedRow,
}

/// Some glyphs, and what they were taken for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub part: Part,
    pub start: usize,
    pub end: usize,
    /// What it costs for the token to have been scanned so.
    pub(super) cost: Cost,
    /// Each with its distance from the start.
    pub(super) slips: [(u8, Slip); MOST_SLIPS],
    pub(super) slip_count: u8,
    /// How many spaces stand within it.
    pub splits: u8,
    /// The machine needs a space between it and the token before.
    pub needs_space: bool,
    /// That space was not on the page.
    pub is_glued: bool,
    /// Its last glyph stands for a closing bracket as well.
    pub(super) closes: bool,
    /// How a keyword or sign is spelled.
    pub(super) spelling: Option<&'static str>,
    /// A hash of the letters of a name or number.
    pub(super) word: u64,
    /// The value of a whole number, as far as a line's number goes.
    pub(super) value: u32,
    /// What the name or number would cost if the program had no others.
    pub(super) rarity: Cost,
    /// What the dearest slip costs by which a digit is read as another; 0 if there is none.
    pub other_digit: Cost,
}

impl Token {
    /// An empty token, to which glyphs are then added.
    pub(super) fn at(start: usize, part: Part) -> Self {
        Self {
            part,
            start,
            end: start,
            cost: 0.0,
            slips: Default::default(),
            slip_count: 0,
            splits: 0,
            needs_space: false,
            is_glued: false,
            closes: false,
            spelling: None,
            word: 0,
            value: 0,
            rarity: 0.0,
            other_digit: 0.0,
        }
    }

    /// The token with its next glyphs read so; `None` if that is one slip too many.
    pub(super) fn with(mut self, slip: Slip) -> Option<Self> {
        if slip.kind != SlipKind::None {
            let offset = u8::try_from(self.end - self.start).ok()?;
            // The letters say what a wrong case was, so it may give way to a slip that must be remembered.
            match self.slips.get_mut(usize::from(self.slip_count)) {
                Some(free) => (*free, self.slip_count) = ((offset, slip), self.slip_count + 1),
                None if slip.kind == SlipKind::Case => {}
                None => return None,
            }
        }
        self.end += usize::from(slip.length);
        self.cost += slip.cost;
        Some(self)
    }

    /// Each slip, with the position of its first glyph.
    pub(super) fn slips(&self) -> impl Iterator<Item = (usize, Slip)> {
        self.slips[..self.slip_count.into()].iter().map(|&(offset, slip)| (self.start + usize::from(offset), slip))
    }

    pub fn glyphs(&self) -> Range<usize> {
        self.start..self.end
    }

    /// The least ordinary of its slips.
    pub fn worst_slip(&self) -> SlipKind {
        self.slips().map(|(_, slip)| slip.kind).max().unwrap_or_default()
    }

    /// What its dearest slip costs.
    pub fn dearest_slip(&self) -> Cost {
        self.slips().map(|(_, slip)| slip.cost).fold(0.0, Cost::max)
    }

    /// Whether it is read otherwise than it stands.
    pub fn is_repair(&self) -> bool {
        self.slip_count > 0 || self.splits > 0 || self.is_glued
    }

    pub fn terminal(&self) -> Option<Terminal> {
        if let Part::Word(terminal) = self.part { Some(terminal) } else { None }
    }

    /// What it was taken for, in ASCII and capitals.
    pub fn letters(&self, page: &Page) -> String {
        if let Some(spelling) = self.spelling {
            return [spelling, if self.closes { ")" } else { "" }].concat();
        }
        let (mut letters, mut at) = (Vec::new(), self.start);
        for (start, slip) in self.slips() {
            letters.extend((at..start).filter_map(|at| plain(page.at(at))).chain(slip.letters()));
            at = start + usize::from(slip.length);
        }
        letters.into_iter().chain((at..self.end).filter_map(|at| plain(page.at(at)))).map(char::from).collect()
    }
}

/// One line as it was read.
#[derive(Clone, Debug)]
pub(crate) struct LineReading {
    pub number: u16,
    /// The glyphs of the number, and of any dirt before it.
    pub number_token: Token,
    /// The position after its last glyph.
    pub end: usize,
    pub tokens: Vec<Token>,
    /// Other readings that are nearly as likely, the likeliest first, each with how much more it costs.
    pub rivals: Vec<(Cost, Vec<Token>)>,
}

/// A whole page as it was read.
#[derive(Clone, Debug, Default)]
pub(crate) struct PageReading {
    /// In the order of the page.
    pub lines: Vec<LineReading>,
    /// The indices of the rows that are no part of the program.
    pub skipped: Vec<usize>,
}
