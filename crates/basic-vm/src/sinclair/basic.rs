//! The interpreter's state.

use basic_number::sinclair::{Arithmetic, Calculator, Cost, Number};
use basic_syntax::{Dialect, Type};
use serde::{Deserialize, Serialize};

use super::cache::Cache;
use super::code::Unit;
use super::costs::{Reach, Tariff};
use super::error::Error;
use super::requests::Answer;
use super::rules::{Codes, SystemVariables, Version};
use super::work::Work;
use crate::Ram;

/// Sinclair BASIC and the memory that it lives in.
#[derive(Clone, Serialize, Deserialize)]
pub struct Basic {
    /// The machine's memory.
    pub ram: Ram,
    /// Work that the machine has yet to turn into time. Devices add to it.
    pub spent: Cost,
    /// What `spent` was wherever its share of stalls changed sharply. Whoever takes `spent` empties this.
    pub marks: Vec<Cost>,
    pub(super) tariff: Tariff,
    pub(super) phase: Phase,
    pub(super) position: Position,
    /// The units that wait for the one at `position`, outermost first.
    pub(super) callers: Vec<Caller>,
    /// The calculator's stack, which would lie at STKBOT. A string is there as its address and length.
    pub(super) stack: Vec<Number>,
    pub(super) cursors: Vec<Cursor>,
    /// The processor's stack pointer between statements, where ERR_SP points unless it has been poked.
    pub(super) stack_base: u16,
    /// How far below that the ROM's would now be.
    pub(super) depth: u16,
    /// The type of the last expression unit, and the address at which its text stopped.
    pub(super) left: (bool, u16),
    /// What `INPUT` has asked for, and what has been typed.
    pub(super) answer: (Answer, Vec<u8>),
    pub(super) break_pressed: bool,
    pub(super) suspended: bool,
    pub(super) alarm: u32,
    pub(super) last_poke: Option<(u16, u8)>,
    pub(super) chores: Chores,
    #[serde(skip)]
    pub(super) cache: Cache,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Phase {
    /// The statement at the position is next.
    Before,
    /// It is next, and the caller has been told.
    Announced,
    Within,
    /// The next run gives this report.
    Ended(Error),
}

/// How far a unit has got.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Position {
    pub unit: Unit,
    /// The address of its text.
    pub text: u16,
    /// How many of its instructions have run, when it is not running.
    pub step: u32,
    /// Where in its text the last of them is.
    pub at: u16,
    /// The depth of the ROM's machine stack at its start.
    pub depth: u16,
    /// It is the first statement of a numbered line.
    pub starts_line: bool,
}

impl Position {
    pub fn new(unit: Unit, text: u16, depth: u16) -> Self {
        Self { unit, text, step: 0, at: 0, depth, starts_line: false }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Caller {
    pub position: Position,
    pub purpose: Purpose,
}

/// Why a unit is being evaluated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Purpose {
    Value,
    /// It is the body of a function. DEFADD held `outer_parameters` before.
    Function {
        letter: u8,
        is_text: bool,
        outer_parameters: u16,
    },
    Debugger,
}

/// An element, a slice or a function's parameter that is being picked out.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Extent {
    /// It cuts or pads the new text to fit.
    #[default]
    Fixed,
    /// It replaces the variable.
    Whole,
    /// It makes the variable.
    New,
}

/// Running totals of T-states, for the profiler.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Chores {
    pub finding_variables: u64,
    pub finding_lines: u64,
    pub converting_literals: u64,
}

impl Basic {
    /// A machine's BASIC with all RAM zero. [`Basic::cold_start`] comes next.
    pub fn new(version: Version) -> Self {
        Self {
            ram: Ram::default(),
            spent: Cost::ZERO,
            marks: Vec::new(),
            tariff: Tariff::new(version),
            phase: Phase::Ended(Error::end()),
            position: Position::new(Unit::Statement, 0, 0),
            callers: Vec::new(),
            stack: Vec::new(),
            cursors: Vec::new(),
            stack_base: 0,
            depth: 0,
            left: (false, 0),
            answer: (Answer::Line, Vec::new()),
            break_pressed: false,
            suspended: false,
            alarm: 0,
            last_poke: None,
            chores: Chores::default(),
            cache: Cache::default(),
        }
    }

    /// Changes the prices, for measuring them: with a price on only one kind of work, a run counts that kind.
    #[doc(hidden)]
    pub fn reprice(&mut self, price: impl Fn(Work) -> Cost) {
        self.tariff.reprice(price);
        self.cache.stale = true;
    }

    /// What a kind of work costs the running statement.
    #[doc(hidden)]
    pub fn price(&self, work: Work) -> Cost {
        self.tariff.prices[work as usize]
    }

    /// Prices the arithmetic as if the stacks lay elsewhere, until they move. This too is for measuring.
    #[doc(hidden)]
    pub fn reprice_arithmetic(&mut self, arithmetic: &'static Arithmetic) {
        self.tariff.arithmetic = arithmetic;
        self.cache.stale = true;
    }

    /// The keywords and grammar.
    pub fn dialect(&self) -> &'static Dialect {
        Dialect::of(self.tariff.rules.model)
    }

    /// How much of the running statement's work is in contended memory.
    pub fn reach(&self) -> Reach {
        self.tariff.reach()
    }

    /// A calculator that adds its costs to [`Basic::spent`].
    #[inline]
    pub fn calculator(&mut self) -> Calculator<'_> {
        self.tariff.arithmetic.calculator(&mut self.spent)
    }

    /// Says whether BREAK is held down.
    pub fn set_break(&mut self, pressed: bool) {
        self.break_pressed = pressed;
    }

    /// Makes the run return when the device that calls this does.
    pub fn suspend(&mut self) {
        self.suspended = true;
    }

    /// Empties [`Basic::spent`] and brings the alarm forward by as much, so that it still rings at the same moment.
    pub fn take_spent(&mut self) -> Cost {
        self.alarm = self.alarm.saturating_sub(self.spent.cycles());
        std::mem::take(&mut self.spent)
    }

    /// Makes the run return before the next statement.
    pub fn wake(&mut self) {
        self.alarm = 0;
    }

    /// Ends the suspended operation, and the program, with this report at the next run.
    pub fn fail(&mut self, error: Error) {
        self.phase = Phase::Ended(error);
    }

    /// Whether a command is running, and not a numbered line.
    pub fn is_direct(&self) -> bool {
        self.word(self.system().ppc) >= 0x8000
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

    #[inline]
    pub(super) fn number_at(&self, address: u16) -> Number {
        Number::from_bytes(self.ram.array(address))
    }

    #[inline]
    pub(super) fn pay(&mut self, work: Work) {
        self.spent += self.tariff.prices[work as usize];
    }

    #[inline]
    pub(super) fn pay_times(&mut self, work: Work, count: impl Into<u32>) {
        self.spent += self.tariff.prices[work as usize] * count.into();
    }

    /// Whether the cache has been overtaken by a change to the program.
    #[inline]
    pub(super) fn is_stale(&self) -> bool {
        self.cache.stale | self.ram.is_disturbed()
    }

    pub(super) fn clear_cache(&mut self) {
        self.cache.clear();
        self.ram.unwatch_all();
    }

    /// The type of the expression unit that ended last.
    pub(super) fn type_left(&self) -> Type {
        if self.left.0 { Type::Text } else { Type::Number }
    }
}
