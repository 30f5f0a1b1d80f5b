//! The likeliest reading of a damaged text.
//!
//! A listing is taken to have been written by a process that we can put odds on, and then harmed by another. Every
//! *cost* here is the negative natural logarithm of a probability, so costs add, and a difference of 2.3 is odds of
//! ten to one.
//!
//! - `page` lays the rows out as one run of glyphs, and says what it costs to go on from one row to the next.
//! - `channel` says what it costs for a character to have been scanned as another (`likeness` is its first guess).
//! - `lattice` spells out every token that the glyphs at some place could be.
//! - `language` says what a token costs where it stands, and `numbering` the same of a line's number.
//! - `search` finds the cheapest way through the page that the grammar allows, with its near rivals.
//!
//! The costs begin as rough figures for listings in general. After each pass they are estimated again from what was
//! read, so that the plain cases in a scan settle its hard ones.

mod channel;
mod language;
mod lattice;
mod likeness;
mod numbering;
mod page;
mod path;
mod priors;
mod search;
mod spelling;
mod text;

use basic_syntax::{Dialect, Predictor, Terminal};

use channel::Channel;
pub(crate) use channel::SlipKind;
use language::Language;
use lattice::Lattice;
pub(crate) use likeness::{as_number, looks_like};
use numbering::Numbering;
pub use page::Alternatives;
pub(crate) use page::{Page, Row};
pub(crate) use path::{LineReading, PageReading, Part, Token};
use search::Search;

type Cost = f32;

/// What is known of the rest of a program, where a page has only some of its lines.
#[derive(Default)]
pub(crate) struct Background {
    pub lines: Vec<u16>,
    /// Each mention of a name: its kind, its letters in capitals, and its suffix.
    pub names: Vec<(Terminal, String, Option<u8>)>,
}

/// Reads pages, and remembers what it has learnt from the last.
pub(crate) struct Reader {
    dialect: &'static Dialect,
    background: Background,
    predictor: Predictor,
    channel: Channel,
    language: Language,
    numbering: Numbering,
}

impl Reader {
    /// One that knows no more of this page than its letter case and which rows begin with digits.
    pub fn new(dialect: &'static Dialect, page: &Page, background: Background) -> Self {
        Self {
            dialect,
            predictor: Predictor::new(dialect),
            channel: Channel::new(page),
            language: Language::new(page.leading_numbers(), &background),
            background,
            numbering: Numbering::default(),
        }
    }

    /// The likeliest reading, by what has been learnt so far.
    pub fn read(&mut self, page: &Page) -> PageReading {
        let lattice = Lattice::new(self.dialect, page, &self.channel);
        Search::new(lattice, &mut self.predictor, &mut self.language, &self.numbering).run()
    }

    /// Estimates every cost again from a reading of the page.
    pub fn learn(&mut self, page: &Page, reading: &PageReading) {
        self.channel = Channel::learn(page, reading);
        self.language = Language::learn(page, reading, &self.background);
        self.numbering = Numbering::learn(page, reading);
    }

    /// Whether the program has READ, but never for a string.
    pub fn reads_only_numbers(&self) -> bool {
        self.language.reads_only_numbers
    }
}

/// A count less a discount. One case alone proves little, since it may be the very one that is in doubt.
fn discounted(count: u32) -> f32 {
    const DISCOUNT: f32 = 0.85;
    (count as f32 - DISCOUNT).max(0.0)
}

/// The cost of something that has happened `count` times in `chances`, and would otherwise cost `prior`. The prior
/// weighs as much as `weight` chances.
fn estimate(prior: Cost, weight: f32, count: u32, chances: u32) -> Cost {
    /// An estimate exceeds its prior by no more than this, since even on a clean page any one place may be damaged.
    const MOST_ABOVE_PRIOR: Cost = 1.5;
    let chance = (discounted(count) + weight * (-prior).exp()) / (chances.max(count) as f32 + weight);
    (-chance.ln()).min(prior + MOST_ABOVE_PRIOR)
}
