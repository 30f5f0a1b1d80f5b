//! The stopwatch, which follows the processor's work.
//!
//! The interpreter and the devices only count the cycles that they work. The clock owes that work until someone needs
//! the time, and then catches up, taking the interrupts that fell due on the way.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Clock {
    ticks: u64,
    /// The count of work that `ticks` has caught up with.
    accounted: u64,
    ticks_per_cycle: u64,
    /// No interrupt is taken before this count of work.
    masked_until: u64,
}

impl Clock {
    /// A cycle is divided, so that a faster processor can be timed exactly.
    pub const TICKS_PER_CYCLE: u64 = 256;

    pub fn new(work: u64) -> Self {
        Self { ticks: 0, accounted: work, ticks_per_cycle: Self::TICKS_PER_CYCLE, masked_until: 0 }
    }

    #[inline]
    pub fn now(&self) -> u64 {
        self.ticks / Self::TICKS_PER_CYCLE
    }

    pub fn accounted(&self) -> u64 {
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
    pub fn work_at(&self, time: u64) -> u64 {
        let ticks = time.saturating_mul(Self::TICKS_PER_CYCLE).saturating_sub(self.ticks);
        self.accounted.saturating_add(ticks.div_ceil(self.ticks_per_cycle))
    }

    /// The count of work at which an interrupt that is due at `time` will be taken.
    pub fn work_at_interrupt(&self, time: u64) -> u64 {
        self.work_at(time).max(self.masked_until)
    }

    /// Whether the time will still be before `time` at that count of work.
    #[inline]
    pub fn stays_before(&self, work: u64, time: u64) -> bool {
        (self.ticks + (work - self.accounted) * self.ticks_per_cycle) / Self::TICKS_PER_CYCLE < time
    }

    #[inline]
    pub fn account(&mut self, work: u64) {
        self.ticks += (work - self.accounted) * self.ticks_per_cycle;
        self.accounted = work;
    }

    /// Sets the count of work without any time passing.
    pub fn rebase(&mut self, work: u64) {
        self.accounted = work;
    }

    /// Lets time pass that is no part of the counted work, such as an interrupt's.
    #[inline]
    pub fn pass(&mut self, cycles: u64) {
        self.ticks += cycles * self.ticks_per_cycle;
    }

    #[inline]
    pub fn pass_ticks(&mut self, ticks: u64) {
        self.ticks += ticks;
    }

    /// Whether interrupts are held off until further notice.
    pub fn is_masked(&self) -> bool {
        self.masked_until == u64::MAX
    }

    /// Holds interrupts off until that count of work.
    pub fn mask_until(&mut self, work: u64) {
        self.masked_until = work;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_faster_processor_loses_no_fraction_of_a_cycle() {
        let mut clock = Clock::new(1000);
        clock.set_ticks_per_cycle(Clock::TICKS_PER_CYCLE * 3 / 4);
        (1001..=1400).for_each(|work| clock.account(work));
        assert_eq!(clock.now(), 300);
        assert_eq!(clock.work_at(330), 1440);
    }
}
