//! What all games so far have reached, and so what is new.

use basic_syntax::Program;

/// The bits of the table of steps from one line to another. Steps that share a bit hide each other, which only costs time.
const STEP_BITS: u32 = 18;
/// The highest count of a line's starts in one game that is taken for new coverage.
const MOST_COUNTED: u32 = 1 << 12;

/// Why a line's start is of interest, the least first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Novelty {
    #[default]
    None,
    /// It has run twice as often as in any game before, so this game has gone further.
    Count,
    /// It never came after that line before.
    Step,
    /// It never ran before.
    Line,
}

/// How often one game has run each line.
#[derive(Clone)]
pub(super) struct GameCoverage {
    counts: Vec<u32>,
    /// The position of the line that began last.
    pub line: usize,
}

pub(super) struct Coverage {
    /// The position of each line, by its number.
    positions: Vec<Option<u16>>,
    /// The highest power of two that each line's count has reached in a game.
    records: Vec<u32>,
    steps: Vec<bool>,
}

impl Coverage {
    pub fn new(program: &Program) -> Self {
        let mut positions = vec![None; 1 << u16::BITS];
        program.lines.iter().zip(0..=u16::MAX).for_each(|(line, at)| positions[usize::from(line.number)] = Some(at));
        Self { positions, records: vec![0; program.lines.len()], steps: vec![false; 1 << STEP_BITS] }
    }

    pub fn new_game(&self) -> GameCoverage {
        GameCoverage { counts: vec![0; self.records.len()], line: 0 }
    }

    pub fn position(&self, number: u16) -> Option<usize> {
        self.positions[usize::from(number)].map(usize::from)
    }

    pub fn has_reached(&self, number: u16) -> bool {
        self.position(number).is_some_and(|line| self.records[line] > 0)
    }

    /// A game starts the line at that position.
    pub fn visit(&mut self, visits: &mut GameCoverage, line: usize) -> Novelty {
        let step = (std::mem::replace(&mut visits.line, line) * self.records.len() + line) % self.steps.len();
        let is_new_step = !std::mem::replace(&mut self.steps[step], true);
        visits.counts[line] = visits.counts[line].saturating_add(1);
        let (count, record) = (visits.counts[line], self.records[line]);
        let is_record = count > record && count.is_power_of_two() && count <= MOST_COUNTED;
        if is_record {
            self.records[line] = count;
        }
        match (record, is_new_step, is_record) {
            (0, ..) => Novelty::Line,
            (_, true, _) => Novelty::Step,
            (.., true) => Novelty::Count,
            _ => Novelty::None,
        }
    }
}
