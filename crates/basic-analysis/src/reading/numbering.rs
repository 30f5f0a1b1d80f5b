//! Where lines begin, and what their numbers are. Numbers rise, mostly by one step, and jumps name them.

use basic_syntax::Terminal;
use rustc_hash::{FxHashMap, FxHashSet};

use super::channel::{ANY_FOR_BLOT, ANY_OTHER, Slip, SlipKind, is_blot};
use super::lattice::Lattice;
use super::page::BREAK;
use super::spelling::Digits;
use super::{Cost, Page, PageReading, Part, Token, discounted, estimate};

/// For how many lines the general odds of each step count.
const PRIOR_LINES: f32 = 8.0;
const IN_MID_ROW: Cost = 6.5;
/// The most glyphs of dirt, or of a magazine's checksum, that may stand before a number.
const WIDEST_MARGIN: usize = 4;
const LONGEST_NUMBER: usize = 5;

pub(super) struct Numbering {
    steps: FxHashMap<u16, u32>,
    count: u32,
    usual_step: u16,
    targets: FxHashSet<u32>,
    in_mid_row: Cost,
}

impl Default for Numbering {
    fn default() -> Self {
        Self {
            steps: FxHashMap::default(),
            count: 0,
            usual_step: 10,
            targets: FxHashSet::default(),
            in_mid_row: IN_MID_ROW,
        }
    }
}

impl Numbering {
    pub fn learn(page: &Page, reading: &PageReading) -> Self {
        let mut steps = FxHashMap::<u16, u32>::default();
        for pair in reading.lines.windows(2).filter(|pair| pair[0].number < pair[1].number) {
            *steps.entry(pair[1].number - pair[0].number).or_default() += 1;
        }
        let jumps =
            reading.lines.iter().flat_map(|line| &line.tokens).filter(|it| it.terminal() == Some(Terminal::LineNumber));
        let count = reading.lines.len() as u32;
        let in_mid_row = reading.lines.iter().filter(|line| !page.begins_row(line.number_token.start)).count() as u32;
        Self {
            usual_step: steps.iter().max_by_key(|&(&step, &count)| (count, step == 10, step)).map_or(10, |it| *it.0),
            steps,
            count,
            targets: jumps.map(|token| token.value).collect(),
            in_mid_row: estimate(IN_MID_ROW, 20.0, in_mid_row, count),
        }
    }

    /// What a line's number costs after that of the line before.
    pub fn cost(&self, previous: Option<u16>, number: u16) -> Cost {
        let roundness = [(100, 0.0), (10, 1.2), (5, 3.2), (1, 4.2)].iter().find(|it| number.is_multiple_of(it.0));
        let roundness = roundness.map_or(0.0, |it| it.1);
        let is_named = self.targets.contains(&number.into());
        let leap = match previous {
            None => 1.0 + roundness + Cost::from(number).ln_1p(),
            Some(previous) if number <= previous => 11.5 + roundness,
            Some(previous) => 1.5 + roundness + 1.3 * (Cost::from(number - previous) / 10.0).ln_1p(),
        } - if is_named { 1.5 } else { 0.0 };
        let Some(step) = previous.and_then(|previous| number.checked_sub(previous)).filter(|&step| step > 0) else {
            return leap;
        };
        let seen = self.steps.get(&step).map_or(0.0, |&count| discounted(count));
        let general = (-leap).exp() + if step == 10 { 0.5 } else { 0.0 };
        let own = (seen + PRIOR_LINES * general) / (self.count as f32 + PRIOR_LINES);
        // Those who count in tens do not start from 8: a column of eights is one of slashed zeros.
        let is_off_beat = step.is_multiple_of(10) && !number.is_multiple_of(5);
        -(0.75 * own + 0.25 * general).min(1.0).ln() + if is_off_beat { 5.0 } else { 0.0 }
    }

    /// What it costs for a line to begin at a position, whatever its number; `None` if none can.
    pub fn start_cost(&self, page: &Page, position: usize) -> Option<Cost> {
        if page.begins_row(position) {
            return Some(0.0);
        }
        let word = || {
            (position..position + LONGEST_NUMBER + 1).map(|at| page.at(at)).take_while(|&it| it != ' ' && it != BREAK)
        };
        if page.is_gap(position) || page.rows[page.row_at(position)].is_whole {
            None
        } else if page.at(position - 1) == ' ' {
            word().take(3).any(|it| it.is_ascii_digit()).then_some(self.in_mid_row)
        } else {
            let is_number = word().all(|it| it.is_ascii_digit()) && page.at(position + word().count()) == ' ';
            is_number.then_some(self.in_mid_row + 4.0)
        }
    }

    /// Each number with which a line may begin at a position, after lines with any of these numbers.
    pub fn numbers(&self, lattice: &Lattice, position: usize, previous: &[u16]) -> Vec<Token> {
        let (page, mut found) = (lattice.page, Vec::new());
        let empty = Token::at(position, Part::Word(Terminal::LineNumber));
        if page.begins_row(position) && page.rows[page.row_at(position)].is_pinned {
            let digits = page.typed(position..page.extents[page.row_at(position)].end.min(position + LONGEST_NUMBER));
            let digits = &digits[..digits.find(|it: char| !it.is_ascii_digit()).unwrap_or(digits.len())];
            return vec![Token { end: position + digits.len(), value: digits.parse().unwrap_or(0), ..empty }];
        }
        let expected: Vec<u16> = previous.iter().filter_map(|number| number.checked_add(self.usual_step)).collect();
        for token in margins(page, empty) {
            lattice.number(token, Digits::default(), &mut found);
            if page.begins_row(position) {
                found.extend(expected.iter().filter_map(|&number| garbled(lattice, token, number)));
            }
        }
        found.retain(|token| token.value <= lattice.dialect.highest_line.into() && !token.closes);
        found.retain(|token| token.glyphs().all(|at| page.at(at) != BREAK));
        // Any word could be some number, so one without a digit must be all of the closest look-alikes.
        let is_close = |token: &Token| token.glyphs().len() > 1 && token.dearest_slip() < 5.0 && page.is_gap(token.end);
        found.retain(|token| is_close(token) || token.glyphs().any(|at| page.at(at).is_ascii_digit()));
        found.iter_mut().filter(|token| page.at(token.end) != ' ').for_each(|token| token.cost += 2.0);
        if page.begins_row(position) && !page.has_pinned_rows {
            let lost = empty.with(Slip::new(0, b'0', SlipKind::Lost, 12.0));
            found.extend(expected.iter().filter_map(|&number| Some(Token { value: number.into(), ..lost? })));
        }
        found
    }
}

/// An empty token, and that token with each margin of dirt that the row may have.
fn margins(page: &Page, empty: Token) -> impl Iterator<Item = Token> {
    let widths = (1..=WIDEST_MARGIN)
        .take_while(move |width| page.begins_row(empty.start) && page.at(empty.start + width) != BREAK);
    let dirty = widths.filter_map(move |width| {
        let glyphs = || (empty.start..empty.start + width).map(|at| page.at(at));
        let is_apart = page.at(empty.start + width - 1) == ' ' || !glyphs().any(char::is_alphanumeric);
        let cost = |glyph: char| {
            if glyph == ' ' {
                0.0
            } else if glyph.is_ascii_digit() {
                5.0
            } else {
                2.5
            }
        };
        let slip = Slip::new(width as u8, 0, SlipKind::Speck, 3.5 + glyphs().map(cost).sum::<Cost>());
        empty.with(slip).filter(|token| is_apart && !page.is_gap(token.end))
    });
    std::iter::once(empty).chain(dirty)
}

/// The next glyphs as a given number, however unlike its digits they are.
fn garbled(lattice: &Lattice, token: Token, number: u16) -> Option<Token> {
    let digit = |token: Token, digit: u8| {
        let glyph = Some(lattice.page.at(token.end)).filter(|_| !lattice.page.is_gap(token.end))?;
        let like = lattice.slips_at(token.end).iter().find(|slip| slip.meant == [digit, 0]).copied();
        let cost = if is_blot(glyph) { ANY_FOR_BLOT - 2.0 } else { ANY_OTHER - 2.0 };
        token.with(like.unwrap_or(Slip::new(1, digit, SlipKind::Other, cost)))
    };
    let token = number.to_string().bytes().try_fold(token, digit)?;
    Some(Token { value: number.into(), ..token }).filter(|token| lattice.page.is_gap(token.end))
}
