//! One ROM's arithmetic at work. The operations are in the modules named for them.

use std::marker::PhantomData;

use basic_time::Cycles;

use super::error::NumberError;
use super::number::{Accumulator, PLUS};
use super::prices::Prices;
use super::rules::{Rules, Workspace};
use super::work::Work;

pub(super) type Result<T = Accumulator> = std::result::Result<T, NumberError>;

/// One ROM's rules and prices.
pub(super) struct Tables {
    pub rules: Rules,
    pub prices: Prices,
    pub functions: Functions,
}

/// The copies of the long functions that a ROM uses.
pub(super) struct Functions {
    pub log: fn(&Tables, Accumulator, &mut Cycles) -> Result,
    pub exp: fn(&Tables, Accumulator, &mut Cycles) -> Result,
    pub sin: fn(&Tables, Accumulator, &mut Cycles) -> Result,
    pub power: fn(&Tables, Accumulator, Accumulator, &mut Cycles) -> Result,
}

/// Which ROM a copy of the calculator's code is for.
pub(super) trait Rom {
    /// Its tables, if it is for only one. The optimiser then folds them in.
    const TABLES: Option<&'static Tables> = None;
}

pub(super) struct AnyRom;

impl Rom for AnyRom {}

pub(super) struct Calculator<'a, R = AnyRom> {
    rom: PhantomData<R>,
    tables: &'a Tables,
    cycles: &'a mut Cycles,
}

impl<'a, R: Rom> Calculator<'a, R> {
    #[inline(always)]
    pub fn new(tables: &'a Tables, cycles: &'a mut Cycles) -> Self {
        Self { rom: PhantomData, tables, cycles }
    }

    #[inline(always)]
    fn tables(&self) -> &'a Tables {
        R::TABLES.unwrap_or(self.tables)
    }

    #[inline(always)]
    pub fn rules(&self) -> &'a Rules {
        &self.tables().rules
    }

    #[inline(always)]
    pub fn prices(&self) -> &'a Prices {
        &self.tables().prices
    }

    #[inline(always)]
    pub fn log(&mut self, x: Accumulator) -> Result {
        (self.tables().functions.log)(self.tables, x, self.cycles)
    }

    #[inline(always)]
    pub fn exp(&mut self, x: Accumulator) -> Result {
        (self.tables().functions.exp)(self.tables, x, self.cycles)
    }

    #[inline(always)]
    pub fn sin(&mut self, x: Accumulator) -> Result {
        (self.tables().functions.sin)(self.tables, x, self.cycles)
    }

    #[inline(always)]
    pub fn power(&mut self, base: Accumulator, power: Accumulator) -> Result {
        (self.tables().functions.power)(self.tables, base, power, self.cycles)
    }

    #[inline(always)]
    pub fn pay(&mut self, work: Work) {
        self.pay_times(work, 1);
    }

    #[inline(always)]
    pub fn pay_if(&mut self, work: Work, done: bool) {
        self.pay_times(work, done.into());
    }

    #[inline(always)]
    pub fn pay_times(&mut self, work: Work, count: u32) {
        self.pay_cycles(self.prices().times(work, count));
    }

    /// Pays for the kind of work that is listed `steps` after `first`.
    #[inline(always)]
    pub fn pay_graded(&mut self, first: Work, steps: u32) {
        self.pay_cycles(self.prices().graded(first, steps));
    }

    #[inline(always)]
    pub fn pay_either(&mut self, condition: bool, if_so: Work, if_not: Work) {
        self.pay_cycles(if condition { self.prices().of(if_so) } else { self.prices().of(if_not) });
    }

    #[inline(always)]
    pub fn pay_cycles(&mut self, cycles: Cycles) {
        *self.cycles += cycles;
    }

    /// Marks a case that programs seldom meet. A copy of the code that is for one ROM leaves it out, and fails instead.
    #[inline(always)]
    pub fn unusual(&self) -> Result<()> {
        seldom();
        if R::TABLES.is_some() { Err(NumberError::Overflow) } else { Ok(()) }
    }

    /// Does something rare out of line, and leaves the caller free to keep its count of cycles in a register.
    #[inline(always)]
    pub fn out_of_line<T>(&mut self, operation: impl FnOnce(&mut Calculator<R>) -> T) -> T {
        let (result, cycles) = self.priced(operation);
        self.pay_cycles(cycles);
        result
    }

    /// Does something without paying, and gives what it would cost.
    #[inline(always)]
    pub fn priced<T>(&self, operation: impl FnOnce(&mut Calculator<R>) -> T) -> (T, Cycles) {
        let mut cycles = Cycles::ZERO;
        (operation(&mut Calculator::new(self.tables, &mut cycles)), cycles)
    }

    #[inline(always)]
    pub fn works_in_registers(&self) -> bool {
        self.rules().workspace == Workspace::Registers
    }

    /// The bits of the fraction that take part in arithmetic.
    #[inline(always)]
    pub fn live_fraction(&self, x: Accumulator) -> u64 {
        x.fraction() & self.rules().rounding.live_bits()
    }

    /// Zero, written over `x`.
    #[inline(always)]
    pub fn zero_over(&self, x: Accumulator) -> Accumulator {
        if self.works_in_registers() { x.with_exponent(0) } else { x.with_exponent(0).with_sign_byte(PLUS) }
    }
}

/// Marks a branch that programs seldom take, so that the optimiser keeps it out of the way of the others.
#[cold]
#[inline(always)]
pub(super) fn seldom() {}
