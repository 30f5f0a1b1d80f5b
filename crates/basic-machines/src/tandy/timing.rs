//! Counting the firmware's work, and bringing the clock up to date with it.

use basic_time::Cycles;

use super::board::{Board, Firmware};
use super::clock::Clock;

/// How far the clock has got in catching up.
enum Progress {
    CaughtUp,
    /// The time asked for has come first.
    OutOfTime,
    /// An interrupt must be taken first.
    Interrupted,
}

impl<B: Board> Firmware<'_, B> {
    #[inline]
    pub fn charge(&mut self, cycles: Cycles) {
        self.basic.charge(cycles);
    }

    /// Has the interpreter return as soon as it can, because the time of the next interrupt may have changed.
    #[inline]
    pub fn wake(&mut self) {
        self.basic.wake_at(Cycles::ZERO);
    }

    /// The ROM's delay loop, for which a count of 0 is 65,536.
    pub fn delay(&mut self, count: u16) {
        self.spin(self.costs.delay_turn * (u64::from(count.wrapping_sub(1)) + 1));
    }

    /// Work that never touches RAM, and so gets the whole of any speed-up.
    #[inline]
    pub fn spin(&mut self, cycles: Cycles) {
        let ticks = self.parts.clock.ticks_per_cycle();
        self.charge(if ticks == Clock::TICKS_PER_CYCLE {
            cycles
        } else {
            cycles * (Clock::TICKS_PER_CYCLE / 2) / ticks
        });
    }

    /// Does work that gains more from the speed POKE than the interpreter's does: at that rate each of its cycles takes
    /// the ticks given.
    #[inline]
    pub fn paced<T>(&mut self, ticks: Option<u64>, work: impl FnOnce(&mut Self) -> T) -> T {
        let (start, usual) = (self.basic.now(), self.parts.clock.ticks_per_cycle());
        let result = work(self);
        if let Some(ticks) = ticks.filter(|&ticks| ticks < usual && usual < Clock::TICKS_PER_CYCLE) {
            self.parts.clock.refund(self.basic.now().saturating_sub(start) * (usual - ticks) / usual);
        }
        result
    }

    /// Does some work with interrupts masked.
    pub fn uninterrupted(&mut self, work: impl FnOnce(&mut Self)) {
        self.catch_up();
        work(self);
        self.parts.clock.mask_until(self.parts.clock.masked_until().max(self.basic.now()));
    }

    /// Brings the clock up to date in the middle of a statement, and returns the time.
    ///
    /// The host must wait meanwhile, so once the program's handlers have used up their allowance the rest of the work
    /// is done as if interrupts were masked.
    #[inline]
    pub fn catch_up(&mut self) -> Cycles {
        while let Progress::Interrupted = self.account_until(Cycles::NEVER) {
            if self.parts.nesting.has_room() {
                B::interrupt(self);
            } else {
                self.parts.clock.account(self.basic.now());
                break;
            }
        }
        self.parts.clock.now()
    }

    /// Brings the clock up to date where the host can be given control, but no further than `until`. Returns whether
    /// it has caught up.
    #[inline]
    pub fn advance(&mut self, until: Cycles) -> bool {
        loop {
            self.parts.nesting.time = Cycles::ZERO;
            match self.account_until(until) {
                Progress::CaughtUp => return true,
                Progress::Interrupted if self.parts.clock.now() <= until => B::interrupt(self),
                _ => return false,
            }
        }
    }

    #[inline]
    fn account_until(&mut self, until: Cycles) -> Progress {
        let (work, due, clock) = (self.basic.now(), self.board.next_interrupt(), &mut self.parts.clock);
        if clock.stays_before(work, due.min(until)) {
            clock.account(work);
            return Progress::CaughtUp;
        }
        let interrupt_at = clock.work_at_interrupt(due);
        clock.account(work.min(interrupt_at).min(clock.work_at(until)));
        match clock.accounted() {
            accounted if accounted >= interrupt_at => Progress::Interrupted,
            accounted if accounted == work => Progress::CaughtUp,
            _ => Progress::OutOfTime,
        }
    }

    /// Tells the host where the board has put the speaker, once the clock has caught up.
    #[inline]
    pub fn follow_sound(&mut self) {
        let level = self.board.speaker();
        if std::mem::replace(&mut self.parts.speaker, level) != level {
            self.host.sound(self.parts.clock.now().0, level);
        }
    }
}
