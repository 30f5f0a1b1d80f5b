//! The interpreter's state.

use basic_number::sinclair::{Calculator, Cost, Number};
use basic_syntax::{Dialect, Type};
use basic_time::Cycles;

use super::cache::Cache;
use super::code::{Action, Unit};
use super::costs::{Reach, Tariff};
use super::error::Error;
use super::requests::Answer;
use super::rules::{Codes, SystemVariables, Version};
use super::work::Work;
use crate::{Ram, TimeSpent};

/// Sinclair BASIC and the memory that it lives in.
#[derive(Clone)]
pub struct Basic {
    /// The machine's memory.
    pub ram: Ram,
    /// Work that the machine has yet to turn into time. Devices add to it.
    pub spent: Cost,
    /// The values of `spent` at the start and end of each stretch of work that stalls far more than the rest, such as
    /// a long move in contended memory. The machine empties this when it takes `spent`.
    pub marks: Vec<Cost>,
    pub(super) tariff: Tariff,
    pub(super) phase: Phase,
    pub(super) position: Position,
    /// The text of the running statement that the program has stepped over, by moving CH_ADD.
    pub(super) skip: Option<Skip>,
    /// The units that wait for the one at `position`, outermost first.
    pub(super) callers: Vec<Caller>,
    /// The calculator's stack, which would lie at STKBOT. A string is there as its address and length.
    pub(super) stack: Vec<Number>,
    pub(super) cursors: Vec<Cursor>,
    /// The processor's stack pointer between statements, where ERR_SP points unless it has been poked.
    pub(super) stack_base: u16,
    /// The bytes that the ROM would now have on its machine stack, below `stack_base`.
    pub(super) depth: u16,
    /// The type of the last expression unit, and the address at which its text stopped.
    pub(super) evaluated: (Type, u16),
    /// What `INPUT` has asked for, and what has been typed.
    pub(super) answer: (Answer, Vec<u8>),
    pub(super) break_pressed: bool,
    pub(super) suspended: bool,
    pub(super) alarm: Cycles,
    pub(super) last_poke: Option<(u16, u8)>,
    pub(super) time_spent: TimeSpent,
    pub(super) cache: Cache,
}

#[derive(Clone, Debug)]
pub(super) enum Phase {
    /// The statement at the position is next.
    Before,
    /// It is next, and the caller has been told.
    Announced,
    /// The position is within a statement.
    Within,
    /// The next run gives this report.
    Ended(Error),
}

/// How far a unit has got.
#[derive(Clone, Copy, Debug)]
pub(super) struct Position {
    pub unit: Unit,
    /// The address of its text.
    pub text: u16,
    /// The offset in its text of the last thing that it did.
    pub at: u16,
    /// What it did there, if it has had to wait. The unit goes on from just after that.
    pub done: Option<Action>,
    /// The depth of the ROM's machine stack at its start.
    pub depth: u16,
    /// It is the first statement of a numbered line.
    pub starts_line: bool,
}

impl Position {
    pub fn new(unit: Unit, text: u16, depth: u16) -> Self {
        Self { unit, text, at: 0, done: None, depth, starts_line: false }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Caller {
    pub position: Position,
    pub purpose: Purpose,
}

/// Offsets from the start of a statement, which wrap.
#[derive(Clone, Copy, Debug)]
pub(super) struct Skip {
    pub from: u16,
    /// There is a colon or a line end here.
    pub to: u16,
}

/// Why a unit is being evaluated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    Value,
    /// It is the body of a function. DEFADD held `outer_parameters` before.
    Function {
        letter: u8,
        is_text: bool,
        outer_parameters: u16,
    },
    /// A debugger or machine code waits for it.
    Outside,
}

/// An element, a slice or a function's parameter that is being picked out.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cursor {
    /// The address of the next dimension's size, and then of the element or string.
    pub start: u16,
    /// The subscripts still to come.
    pub dimensions: u8,
    pub index: u16,
    pub length: u16,
    /// The limits of a slice, where given.
    pub from: Option<u16>,
    pub to: Option<u16>,
    pub extent: Extent,
}

/// What assigning to a string does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Extent {
    /// It cuts or pads the new text to fit.
    #[default]
    Fixed,
    /// It replaces the variable.
    Whole,
    /// It makes the variable.
    New,
}

impl Basic {
    /// A machine's BASIC with all RAM zero. [`Basic::cold_start`] comes next.
    pub fn new(version: Version) -> Self {
        Self {
            ram: Ram::default(),
            spent: Cost::ZERO,
            marks: Vec::new(),
            tariff: Tariff::new(version, Reach::Data),
            phase: Phase::Ended(Error::end()),
            position: Position::new(Unit::Statement, 0, 0),
            skip: None,
            callers: Vec::new(),
            stack: Vec::new(),
            cursors: Vec::new(),
            stack_base: 0,
            depth: 0,
            evaluated: (Type::Number, 0),
            answer: (Answer::Line, Vec::new()),
            break_pressed: false,
            suspended: false,
            alarm: Cycles::ZERO,
            last_poke: None,
            time_spent: TimeSpent::default(),
            cache: Cache::default(),
        }
    }

    /// The keywords and grammar.
    pub fn dialect(&self) -> &'static Dialect {
        Dialect::of(self.tariff.rules.model)
    }

    /// How much of the running statement's work is in contended memory.
    pub fn reach(&self) -> Reach {
        self.tariff.reach
    }

    /// A calculator that adds its costs to [`Basic::spent`].
    #[inline]
    pub fn calculator(&mut self) -> Calculator<'_> {
        self.tariff.arithmetic.calculator(&mut self.spent)
    }

    /// Adds work that nothing holds up to [`Basic::spent`].
    #[inline]
    pub fn spend(&mut self, time: Cycles) {
        self.spent += time.into();
    }

    /// Says whether BREAK is held down.
    pub fn set_break(&mut self, pressed: bool) {
        self.break_pressed = pressed;
    }

    /// Makes the run return when the device that calls this does.
    pub fn suspend(&mut self) {
        self.suspended = true;
    }

    /// Empties [`Basic::spent`] and lowers the alarm by as much, so that the run still returns at the same moment.
    pub fn take_spent(&mut self) -> Cost {
        self.alarm = self.alarm.saturating_sub(self.spent.time());
        std::mem::take(&mut self.spent)
    }

    /// The work from each of [`Basic::marks`] to the next, and on to [`Basic::spent`].
    #[inline]
    pub fn stretches(marks: &[Cost], spent: Cost) -> impl Iterator<Item = Cost> {
        let mut last = Cost::ZERO;
        marks.iter().copied().chain([spent]).map(move |mark| mark - std::mem::replace(&mut last, mark))
    }

    /// Makes the run return before the next statement.
    pub fn wake(&mut self) {
        self.alarm = Cycles::ZERO;
    }

    /// Ends the suspended operation, and the program, with this report at the next run.
    pub fn fail(&mut self, error: Error) {
        self.phase = Phase::Ended(error);
    }

    /// What `INPUT` last asked for.
    pub fn answer_wanted(&self) -> Answer {
        self.answer.0
    }

    /// Where the processor's stack pointer would be.
    pub fn stack_pointer(&self) -> u16 {
        self.stack_base.wrapping_sub(self.depth)
    }

    #[inline]
    pub(super) fn system(&self) -> &'static SystemVariables {
        &self.tariff.rules.system
    }

    #[inline]
    pub(super) fn codes(&self) -> &'static Codes {
        &self.tariff.rules.codes
    }

    #[inline]
    pub(super) fn word(&self, address: u16) -> u16 {
        self.ram.word_le(address)
    }

    /// Stores a word of the ROM's own, low byte first. A program's stores go through [`Ram::write`].
    #[inline]
    pub fn set_word(&mut self, address: u16, word: u16) {
        self.ram.set_array(address, word.to_le_bytes());
    }

    /// A word that is known not to wrap round the top of memory, which spares the test for that.
    #[inline(always)]
    pub(super) fn system_word(&self, address: u16) -> u16 {
        u16::from_le_bytes(*self.ram.field(address))
    }

    #[inline(always)]
    pub(super) fn set_system_word(&mut self, address: u16, word: u16) {
        *self.ram.field_mut(address) = word.to_le_bytes();
    }

    /// Stores a byte for `POKE`, at the address in RAM that the machine has decoded.
    #[inline]
    pub fn store(&mut self, address: u16, byte: u8) {
        self.note_poke(address);
        self.ram.write(address, byte);
    }

    #[inline(always)]
    pub(super) fn number_at(&self, address: u16) -> Number {
        match self.ram.bytes()[address.into()..] {
            [exponent, a, b, c, d, ..] => Number::float(exponent, u32::from_be_bytes([a, b, c, d])),
            _ => Number::from_bytes(self.ram.array(address)),
        }
    }

    #[inline(always)]
    pub(super) fn set_number_at(&mut self, address: u16, number: Number) {
        match self.ram.bytes_mut()[address.into()..].first_chunk_mut::<5>() {
            Some([exponent, tail @ ..]) => (*exponent, *tail) = (number.exponent(), number.tail().to_be_bytes()),
            None => self.ram.set_array(address, number.to_bytes()),
        }
    }

    #[inline]
    pub(super) fn pay(&mut self, work: Work) {
        self.spent += self.tariff.prices[work as usize];
    }

    #[inline]
    pub(super) fn pay_times(&mut self, work: Work, count: impl Into<u32>) {
        self.spent += self.tariff.prices[work as usize] * count.into();
    }

    /// Has the cache emptied before the next statement, if it has grown too large.
    pub(super) fn limit_cache(&mut self) {
        if self.cache.is_full() {
            self.ram.disturb();
        }
    }

    /// Empties the cache if something that it depends on has changed. No statement may be under way.
    #[inline]
    pub(super) fn clear_stale_cache(&mut self) {
        if self.ram.is_disturbed() {
            self.cache.clear();
            self.ram.unwatch_all();
        }
    }
}
