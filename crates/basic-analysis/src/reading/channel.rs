//! What scanning does to characters, and what each kind of harm costs in this scan.

use std::collections::BTreeMap;

use basic_syntax::Terminal;
use rustc_hash::FxHashMap;

use super::likeness::{CAPITALS_AND_SIGNS, FRAGMENTS, GRADES, LOST_SIGNS, SMALL_LETTERS};
use super::page::BREAK;
use super::{Cost, Page, PageReading, Part, estimate};

/// For how many printed characters of one kind the tables of likeness count.
const PRIOR_WEIGHT: f32 = 12.0;
/// A character scanned as one that is not known to look like it.
pub(super) const ANY_OTHER: Cost = 10.5;
/// The same where what was scanned has no place in a program, and so must be something else.
pub(super) const ANY_FOR_BLOT: Cost = 7.0;
/// The odds of a reader of pictures count for this much more than the odds of the language, which have been estimated
/// from one short program.
const WEIGHT_OF_INK: f32 = 1.6;
const WRONG_CASE: Cost = 5.0;
const SAME_WRONG_CASE: Cost = 0.8;
const SPLIT: Cost = 5.0;
const GLUED: Cost = 1.5;

/// A way in which glyphs can differ from what was printed, from the most to the least ordinary.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum SlipKind {
    #[default]
    None,
    /// A small letter for a capital, or the reverse.
    Case,
    /// The two look alike, by the tables or by this scan's habits.
    LookAlike,
    /// Dirt was read as a character.
    Speck,
    /// The two are not known to look alike.
    Other,
    /// A character left no glyph.
    Lost,
}

/// Some glyphs, and what they may stand for.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slip {
    pub length: u8,
    /// Up to two characters in ASCII and capitals, filled up with 0.
    pub meant: [u8; 2],
    pub kind: SlipKind,
    pub cost: Cost,
}

impl Slip {
    pub fn new(length: u8, meant: u8, kind: SlipKind, cost: Cost) -> Self {
        Self { length, meant: [meant, 0], kind, cost }
    }

    pub fn letters(&self) -> impl Iterator<Item = u8> + use<> {
        self.meant.into_iter().filter(|&ascii| ascii != 0)
    }
}

/// How often each thing happened in a reading.
#[derive(Default)]
struct Tally {
    /// By the glyphs, which are none for a lost character, and by what they stood for.
    slips: BTreeMap<(String, [u8; 2]), u32>,
    printed: FxHashMap<u8, u32>,
    /// Each of these has its cases and its chances.
    wrong_case: (u32, u32),
    split: (u32, u32),
    glued: (u32, u32),
}

pub(super) struct Channel {
    /// By the first glyph: all the glyphs, and what they may stand for.
    confusions: FxHashMap<char, Vec<(String, Slip)>>,
    lost: FxHashMap<u8, Cost>,
    wrong_case: Cost,
    /// A space within a token.
    pub split: Cost,
    /// No space between two words that need one.
    pub glued: Cost,
}

impl Channel {
    pub fn new(page: &Page) -> Self {
        Self::from_tally(page, &Tally::default())
    }

    pub fn learn(page: &Page, reading: &PageReading) -> Self {
        let mut tally = Tally::default();
        // What stands beside the illegible was read for want of anything better.
        let legible = reading.lines.iter().filter(|line| line.tokens.iter().all(|it| it.part != Part::Illegible));
        for token in legible.flat_map(|line| line.tokens.iter().chain([&line.number_token])) {
            if !matches!(token.part, Part::Word(_) | Part::ClosingQuote) {
                continue;
            }
            let spelling = token.letters(page);
            spelling.bytes().for_each(|ascii| *tally.printed.entry(ascii).or_default() += 1);
            tally.wrong_case.1 += spelling.bytes().filter(u8::is_ascii_alphabetic).count() as u32;
            tally.split = (tally.split.0 + u32::from(token.splits), tally.split.1 + spelling.len().max(1) as u32 - 1);
            tally.glued = (tally.glued.0 + u32::from(token.is_glued), tally.glued.1 + u32::from(token.needs_space));
            for (start, slip) in token.slips() {
                let seen = page.typed(start..start + usize::from(slip.length));
                // Where the glyphs would have done as they stand, only the odds chose, and they must not feed on themselves.
                let is_optional = match token.terminal() {
                    Some(Terminal::Number | Terminal::DataNumber) => {
                        seen.starts_with(|it: char| it.is_ascii_digit())
                            || spelling.len() == 1 && seen.starts_with(char::is_uppercase)
                    }
                    Some(Terminal::Variable(_)) => {
                        spelling.len() == 1 && seen.starts_with(|it: char| it.is_ascii_digit() || it.is_uppercase())
                    }
                    _ => false,
                };
                match slip.kind {
                    _ if is_optional => {}
                    SlipKind::Case => tally.wrong_case.0 += 1,
                    SlipKind::Speck => {}
                    _ => *tally.slips.entry((seen, slip.meant)).or_default() += 1,
                }
            }
        }
        Self::from_tally(page, &tally)
    }

    fn from_tally(page: &Page, tally: &Tally) -> Self {
        let mut priors = BTreeMap::<(String, [u8; 2]), Cost>::new();
        let small = SMALL_LETTERS.iter().filter(|_| page.has_small_names);
        for (meant, grades) in CAPITALS_AND_SIGNS.iter().chain(small) {
            for (seen, cost) in grades.iter().zip(GRADES).flat_map(|(all, cost)| all.chars().map(move |it| (it, cost)))
            {
                priors.insert((seen.into(), [*meant, 0]), cost);
            }
        }
        for &(meant, seen, cost) in FRAGMENTS {
            priors.insert((seen.into(), [0, 1].map(|at| meant.as_bytes().get(at).copied().unwrap_or(0))), cost);
        }
        priors.extend(LOST_SIGNS.iter().map(|&(sign, cost)| ((String::new(), [sign, 0]), cost)));
        for (habit, _) in tally.slips.iter().filter(|((seen, _), count)| **count > 1 && !seen.is_empty()) {
            priors.entry(habit.clone()).or_insert(ANY_OTHER);
        }
        let mut channel = Self {
            confusions: FxHashMap::default(),
            lost: FxHashMap::default(),
            wrong_case: estimate(WRONG_CASE, 100.0, tally.wrong_case.0, tally.wrong_case.1),
            split: estimate(SPLIT, 100.0, tally.split.0, tally.split.1),
            glued: estimate(GLUED, 3.0, tally.glued.0, tally.glued.1),
        };
        for (confusion, prior) in priors {
            let count = tally.slips.get(&confusion).copied().unwrap_or(0);
            let (seen, meant) = confusion;
            let cost = estimate(prior, PRIOR_WEIGHT, count, tally.printed.get(&meant[0]).copied().unwrap_or(0));
            let Some(first) = seen.chars().next() else {
                // A lost sign mends nearly anything, so a habit of losing it is only half believed.
                channel.lost.insert(meant[0], prior.min((cost + prior) / 2.0));
                continue;
            };
            let slip = Slip { length: seen.chars().count() as u8, meant, kind: SlipKind::LookAlike, cost };
            channel.confusions.entry(first).or_default().push((seen, slip));
        }
        channel
    }

    /// What it costs for a sign to have left no glyph, if that is thought possible.
    pub fn lost(&self, sign: u8) -> Option<Cost> {
        self.lost.get(&sign).copied()
    }

    /// Adds all that the glyphs at a position may stand for.
    pub fn readings(&self, page: &Page, position: usize, slips: &mut Vec<Slip>) {
        if page.is_gap(position) {
            return;
        }
        let own = page.at(position);
        let alternatives = page.alternatives(position);
        // A reader of pictures has seen the ink, so its word counts for more than the tables', except between
        // characters that many typefaces print alike.
        let sureness = page.sureness(position);
        let surcharge = |slip: &Slip| if slip.cost <= GRADES[0] { sureness.min(2.0) } else { sureness };
        for &(character, chance) in alternatives.unwrap_or(&[(own, 1.0)]) {
            let Some(mut slip) = self.as_it_stands(page, character) else { continue };
            // OCR that has begun a word in small letters goes on so.
            let goes_on = position > 0 && page.at(position - 1).is_lowercase() && character.is_lowercase();
            slip.cost = if goes_on { slip.cost.min(SAME_WRONG_CASE) } else { slip.cost };
            slip.cost -= WEIGHT_OF_INK * chance.clamp(1e-6, 1.0).ln();
            slip.kind = if character == own { slip.kind } else { SlipKind::LookAlike };
            slips.push(slip);
        }
        for (seen, slip) in self.confusions.get(&own).filter(|_| !page.is_settled(position)).into_iter().flatten() {
            let is_there = seen.chars().zip(position..).all(|(character, at)| page.at(at) == character);
            slips.extend(is_there.then_some(Slip { cost: slip.cost + surcharge(slip), ..*slip }));
        }
    }

    fn as_it_stands(&self, page: &Page, character: char) -> Option<Slip> {
        let ascii = plain(character)?;
        let is_small = character.is_ascii_lowercase();
        let is_wrong_case = if is_small { !page.has_small_names } else { page.has_small_keywords };
        Some(if character.is_ascii_alphabetic() && is_wrong_case {
            Slip::new(1, ascii, SlipKind::Case, self.wrong_case)
        } else {
            Slip::new(1, ascii, SlipKind::None, 0.0)
        })
    }
}

/// Stands for `π` among the characters that can be meant, which are those from `!` to `_`.
pub(super) const PI: u8 = b'_';

/// A character as it is written in a program, in ASCII and capitals.
pub(super) fn plain(character: char) -> Option<u8> {
    match character {
        '↑' => Some(b'^'),
        'π' => Some(PI),
        '!'..='^' | 'a'..='z' => Some(character.to_ascii_uppercase() as u8),
        _ => None,
    }
}

/// Whether a character has no place in the program proper of any machine.
pub(super) fn is_blot(character: char) -> bool {
    !matches!(character, ' ' | BREAK) && (plain(character).is_none() || "![]\\".contains(character))
}

/// What it costs for a character to be dirt on the page.
pub(super) fn speck_cost(character: char) -> Cost {
    if is_blot(character) || ".,'-".contains(character) {
        7.0
    } else if character.is_ascii_digit() {
        14.0
    } else {
        11.0
    }
}
