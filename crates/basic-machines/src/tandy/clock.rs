//! The stopwatch, which follows the processor's work.
//!
//! The interpreter and the devices only count the cycles that they work. The clock owes that work until someone needs
//! the time, and then catches up, taking the interrupts that fell due on the way. So there are two scales: a *count of
//! work* is a value of [`Basic::now`](basic_vm::microsoft::Basic::now), and a *time* is what a stopwatch shows.

use basic_time::Cycles;

#[derive(Clone, Debug)]
pub(crate) struct Clock {
    /// The time.
    ticks: u64,
    /// The count of work that `ticks` has caught up with.
    accounted: Cycles,
    /// How long a cycle of work takes.
    ticks_per_cycle: u64,
    /// No interrupt is taken before this count of work.
    masked_until: Cycles,
    /// Work that has been counted, or soon will be, but takes no time.
    credit: Cycles,
}

impl Clock {
    /// A cycle is divided, so that a faster processor can be timed exactly. The ticks left over are a byte, in
    /// [`Clock::fraction`] and in saved states.
    pub const TICKS_PER_CYCLE: u64 = 1 << Self::FRACTION_BITS;
    const FRACTION_BITS: u32 = u8::BITS;

    /// A clock that shows zero at that count of work.
    pub fn new(work: Cycles) -> Self {
        let (masked_until, credit) = Default::default();
        Self { ticks: 0, accounted: work, ticks_per_cycle: Self::TICKS_PER_CYCLE, masked_until, credit }
    }

    #[inline]
    pub fn now(&self) -> Cycles {
        Cycles(self.ticks / Self::TICKS_PER_CYCLE)
    }

    /// The ticks by which the time is past [`Clock::now`].
    pub fn fraction(&self) -> u8 {
        (self.ticks % Self::TICKS_PER_CYCLE) as u8
    }

    pub fn accounted(&self) -> Cycles {
        self.accounted
    }

    pub fn ticks_per_cycle(&self) -> u64 {
        self.ticks_per_cycle
    }

    /// Sets how long each cycle of work takes from now on.
    pub fn set_ticks_per_cycle(&mut self, ticks: u64) {
        self.ticks_per_cycle = ticks;
    }

    /// The count of work by which the time will be `time`, if nothing interrupts.
    pub fn work_at(&self, time: Cycles) -> Cycles {
        let ticks = time.0.saturating_mul(Self::TICKS_PER_CYCLE).saturating_sub(self.ticks);
        let credit = if ticks == 0 { Cycles::ZERO } else { self.credit };
        // This is asked twice for each interrupt, and at the usual speed the division is a shift.
        let work = match self.ticks_per_cycle {
            Self::TICKS_PER_CYCLE => {
                (ticks >> Self::FRACTION_BITS) + u64::from(ticks & (Self::TICKS_PER_CYCLE - 1) != 0)
            }
            per_cycle => ticks.div_ceil(per_cycle),
        };
        (self.accounted + credit).saturating_add(Cycles(work))
    }

    /// The count of work at which an interrupt that is due at `time` will be taken.
    pub fn work_at_interrupt(&self, time: Cycles) -> Cycles {
        self.work_at(time).max(self.masked_until)
    }

    /// Whether the time will still be before `time` at that count of work.
    #[inline]
    pub fn stays_before(&self, work: Cycles, time: Cycles) -> bool {
        let owed = (work - self.accounted).saturating_sub(self.credit);
        (self.ticks + owed.0 * self.ticks_per_cycle) / Self::TICKS_PER_CYCLE < time.0
    }

    /// Catches up with that count of work.
    #[inline]
    pub fn account(&mut self, work: Cycles) {
        let owed = work - self.accounted;
        self.pass(owed.saturating_sub(self.credit));
        (self.accounted, self.credit) = (work, self.credit.saturating_sub(owed));
    }

    /// Lets that much work take no time: the interpreter has counted it, but the ROM would have been quicker.
    #[inline]
    pub fn refund(&mut self, work: Cycles) {
        self.credit += work;
    }

    pub fn credit(&self) -> Cycles {
        self.credit
    }

    /// Takes the credit away, so that other work cannot use it up.
    pub fn take_credit(&mut self) -> Cycles {
        std::mem::take(&mut self.credit)
    }

    /// Sets the count of work without any time passing.
    pub fn rebase(&mut self, work: Cycles) {
        self.accounted = work;
    }

    /// Lets time pass for cycles that are no part of the counted work, such as an interrupt's.
    #[inline]
    pub fn pass(&mut self, cycles: Cycles) {
        self.ticks += cycles.0 * self.ticks_per_cycle;
    }

    #[inline]
    pub fn pass_ticks(&mut self, ticks: u64) {
        self.ticks += ticks;
    }

    pub fn masked_until(&self) -> Cycles {
        self.masked_until
    }

    /// Whether interrupts are held off until further notice.
    pub fn is_masked(&self) -> bool {
        self.masked_until == Cycles::NEVER
    }

    /// Holds interrupts off until further notice, or lets them in.
    pub fn set_masked(&mut self, is_masked: bool) {
        self.masked_until = if is_masked { Cycles::NEVER } else { Cycles::ZERO };
    }

    /// Holds interrupts off until that count of work.
    pub fn mask_until(&mut self, work: Cycles) {
        self.masked_until = work;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_faster_processor_loses_no_fraction_of_a_cycle() {
        let mut clock = Clock::new(Cycles(1000));
        clock.set_ticks_per_cycle(Clock::TICKS_PER_CYCLE * 3 / 4);
        (1001..=1400).for_each(|work| clock.account(Cycles(work)));
        assert_eq!(clock.now(), Cycles(300));
        assert_eq!(clock.work_at(Cycles(330)), Cycles(1440));
    }

    #[test]
    fn refunded_work_takes_no_time() {
        let mut clock = Clock::new(Cycles::ZERO);
        clock.refund(Cycles(30));
        assert_eq!(clock.work_at(Cycles(5)), Cycles(35));
        [20, 50].into_iter().for_each(|work| clock.account(Cycles(work)));
        assert_eq!((clock.now(), clock.credit()), (Cycles(20), Cycles::ZERO));
    }
}
