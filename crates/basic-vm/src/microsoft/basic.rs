//! The interpreter's state.

use std::collections::BTreeMap;

use basic_number::microsoft::{Accumulator, Arithmetic, Stored};
use basic_time::Cycles;

use super::argument::Argument;
use super::cache::Cache;
use super::core::{Core, Registers};
use super::error::Error;
use super::hook_kinds::Hooks;
use super::op::{Site, Unit};
use super::rules::{Rules, Version};
use super::saved::Extent;
use crate::{Ram, TimeSpent};

/// The line number of a direct command.
pub(super) const DIRECT: u16 = u16::MAX;

/// One version of Microsoft BASIC, and the memory that it works in.
#[derive(Clone)]
pub struct Basic {
    /// The machine's memory.
    pub ram: Ram,
    pub(super) cycles: Cycles,
    pub(super) rules: &'static Rules,
    pub(super) cache: Cache,

    pub(super) phase: Phase,
    /// The operation that is running, as of the last that could fail or reach a device.
    pub(super) site: Site,
    pub(super) line: u16,
    /// Where `CONT` goes on: a colon or line end, and its line.
    pub(super) continuation: Option<(u16, u16)>,
    pub(super) is_tracing: bool,
    pub(super) is_polling: bool,
    pub(super) hooks: Hooks,
    /// The operands that a hook took when each unit last ran.
    pub(super) hooked_operands: BTreeMap<Unit, Vec<Extent>>,
    pub(super) is_rom_fast: bool,
    /// What the next [`Hook::Between`](super::Hook::Between) is told.
    pub(super) has_jumped: bool,
    /// The program has changed the number of its line. Compiled code holds that number, so none is kept until the next.
    pub(super) is_line_poked: bool,
    /// The program reads the ROM's note of the last variable.
    pub(super) notes_variables: bool,
    pub(super) is_suspended: bool,
    pub(super) alarm: Cycles,
    /// Until the clock reaches this, the fast path goes from one statement to the next with no other check.
    pub(super) fast_until: Cycles,

    pub(super) number: Accumulator,
    pub(super) work: Registers,
    pub(super) arguments: Vec<Argument>,
    pub(super) calls: Vec<Activation>,
    /// The highest address that `CLEAR` can give to strings.
    pub(super) ram_top: u16,
    pub(super) source: Source,
    /// The character before the next item of an answer or of DATA.
    pub(super) item: u16,

    pub(super) last_poke: Option<(u16, u8)>,
    pub(super) profile: TimeSpent,
}

/// What the interpreter does next.
#[derive(Clone, Debug)]
pub(super) enum Phase {
    /// Nothing, until a line is entered.
    Idle,
    /// Stores or starts a line from the prompt.
    Entered(Vec<u8>),
    /// Checks for BREAK at this separator: a colon, or the zero that ends a line.
    Between(u16),
    /// Passes this separator.
    Polled(u16),
    /// Starts the statement that follows a separator, once a debugger has had its report.
    Before {
        separator: u16,
        is_reported: bool,
    },
    /// Runs compiled code, which stops as soon as a device sets another phase.
    Running,
    /// Goes on in the middle of a statement that has waited.
    Within(Site),
    /// Goes on from the text pointer, which a device may move meanwhile.
    Resuming,
    /// Lists the line at this address, unless it is past the last that is wanted.
    Listing {
        line: u16,
        last: u16,
    },
    Ending(Ending),
    /// Reports an error that the machine's hook has had its turn at.
    Trapped(Error),
}

/// Why the prompt is due.
#[derive(Clone, Debug)]
pub(super) enum Ending {
    Finished,
    Break,
    Failed(Error),
}

/// What follows an operation.
pub(super) enum Flow {
    Next,
    /// The instruction after the next.
    Skip,
    Instruction(usize),
    /// The statement after this colon or line end.
    Statement(u16),
    /// Whatever [`Basic::phase`] now says.
    Leave,
}

/// A call of a `DEF FN` function.
#[derive(Clone, Debug)]
pub(super) struct Activation {
    pub caller: Site,
    /// The instruction to return to, while the code that made the call is still running.
    pub instruction: Option<usize>,
    /// The addresses of the function's and the parameter's variables. BASIC-80 has the size of its result for the second.
    pub function: u16,
    pub parameter: u16,
    /// The value that the parameter had, and gets back after the call.
    pub hidden_value: Stored,
    /// The bytes of the ROM's stack that this call and its callers hold.
    pub depth: u16,
}

/// Where items come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    Data,
    Answer,
    /// A file that is read an item at a time.
    Items,
    Key,
}

impl Basic {
    /// An interpreter whose memory is all zero. [`Basic::cold_start`] makes it ready.
    pub fn new(version: Version) -> Self {
        Self {
            ram: Ram::default(),
            cycles: Cycles::ZERO,
            rules: version.rules(),
            cache: Cache::default(),
            phase: Phase::Idle,
            site: Site::start_of(Unit::Statement(0), DIRECT),
            line: DIRECT,
            continuation: None,
            is_tracing: false,
            is_polling: false,
            hooks: Hooks::default(),
            hooked_operands: BTreeMap::new(),
            is_rom_fast: false,
            has_jumped: false,
            is_line_poked: false,
            notes_variables: false,
            is_suspended: false,
            alarm: Cycles::ZERO,
            fast_until: Cycles::ZERO,
            number: Accumulator::default(),
            work: Registers::default(),
            arguments: Vec::new(),
            calls: Vec::new(),
            ram_top: 0,
            source: Source::Data,
            item: 0,
            last_poke: None,
            profile: TimeSpent::default(),
        }
    }

    #[inline(always)]
    pub(super) fn core(&mut self) -> Core<'_> {
        let Self { rules, ram, cycles, number, work, .. } = self;
        Core { rules, ram, cycles, number, work }
    }

    /// The processor cycles of all the work done so far.
    #[inline]
    pub fn now(&self) -> Cycles {
        self.cycles
    }

    /// Sets that count, as a machine does when it starts its clock or lets time pass.
    #[inline]
    pub fn set_now(&mut self, now: Cycles) {
        self.cycles = now;
    }

    /// Adds the cost of some work.
    #[inline]
    pub fn charge(&mut self, cost: Cycles) {
        self.cycles += cost;
    }

    /// Does some arithmetic, and pays for it: `basic.calculate(|arithmetic, cycles| arithmetic.int(x, cycles))`.
    #[inline]
    pub fn calculate<T>(&mut self, work: impl FnOnce(&'static Arithmetic, &mut Cycles) -> T) -> T {
        work(self.rules.arithmetic, &mut self.cycles)
    }

    #[inline]
    pub(super) fn pop_word(&mut self) -> u16 {
        self.core().pop_word()
    }

    #[inline]
    pub(super) fn pop_byte(&mut self) -> u8 {
        self.pop_word() as u8
    }

    /// The operation in the statement that is running, outside any function's body.
    pub(super) fn statement_site(&self) -> Site {
        self.calls.first().map_or(self.site, |call| call.caller)
    }

    /// Drops whatever a statement that will not be finished has left on the stacks.
    pub(super) fn abandon_statement(&mut self) {
        self.work.operands.clear();
        self.work.values.clear();
        self.work.words.clear();
        self.arguments.clear();
        self.calls.clear();
    }
}
