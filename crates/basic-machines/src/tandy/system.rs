//! The whole machine at work: time, the keyboard and whatever it is in the middle of.

use basic_vm::microsoft::Error;

use super::FIELD_CYCLES;
use super::board::{Board, System};
use super::clock::Clock;
use super::keyboard::{Keyboard, key_code};
use super::parts::Activity;

/// Machine code is stopped by a BREAK that it has not looked at for this long.
const BREAK_PATIENCE: u64 = 15 * FIELD_CYCLES;
/// The work that BASIC is allowed between two handlers, so that one that never rests cannot stop it altogether.
const WORK_BETWEEN_HANDLERS: u64 = 64;

impl<B: Board> System<'_, B> {
    #[inline]
    pub fn charge(&mut self, cycles: u64) {
        self.basic.cycles += cycles;
    }

    /// The ROM's delay loop, for which a count of 0 is 65,536.
    pub fn delay(&mut self, count: u16) {
        self.spin((u64::from(count.wrapping_sub(1)) + 1) * B::COSTS.delay_turn);
    }

    /// Work that never touches RAM, and so gets the whole of any speed-up.
    #[inline]
    pub fn spin(&mut self, cycles: u64) {
        let ticks = self.parts.clock.ticks_per_cycle();
        self.charge(if ticks == Clock::TICKS_PER_CYCLE {
            cycles
        } else {
            cycles * (Clock::TICKS_PER_CYCLE / 2) / ticks
        });
    }

    /// Does some work with interrupts masked.
    pub fn uninterrupted(&mut self, work: impl FnOnce(&mut Self)) {
        self.catch_up();
        work(self);
        let masked_until = self.parts.clock.work_at_interrupt(0).max(self.basic.cycles);
        self.parts.clock.mask_until(masked_until);
    }

    /// Brings the clock up to date with all the work that has been done, and returns the time.
    #[inline]
    pub fn catch_up(&mut self) -> u64 {
        self.advance(u64::MAX);
        self.parts.clock.now()
    }

    /// The same, but no further than `until`. Returns whether it has caught up.
    #[inline]
    pub fn advance(&mut self, until: u64) -> bool {
        loop {
            let (clock, work, due) = (&mut self.parts.clock, self.basic.cycles, self.board.next_interrupt());
            if clock.stays_before(work, due.min(until)) {
                clock.account(work);
                return true;
            }
            let interrupt_at = clock.work_at_interrupt(due);
            clock.account(work.min(interrupt_at).min(clock.work_at(until)));
            if clock.accounted() < interrupt_at {
                return clock.accounted() == work;
            }
            B::interrupt(self);
        }
    }

    /// Runs an interrupt handler of the program's own, whose work is kept apart from the work that it interrupts.
    /// The handler says whether it has returned; one that has not keeps interrupts to itself.
    pub fn aside(&mut self, handler: impl FnOnce(&mut Self) -> bool) {
        let (work, accounted) = (self.basic.cycles, self.parts.clock.accounted());
        self.basic.cycles = accounted;
        self.parts.clock.mask_until(u64::MAX);
        let has_returned = handler(self);
        self.parts.clock.account(self.basic.cycles);
        self.basic.cycles = work;
        self.parts.clock.rebase(accounted);
        self.parts.clock.mask_until(if has_returned { accounted + WORK_BETWEEN_HANDLERS } else { u64::MAX });
    }

    /// Catches up, and takes in the keys that have moved by then.
    #[inline]
    pub fn sense_keys(&mut self) -> &Keyboard {
        let now = self.catch_up();
        self.parts.keyboard.update(now, B::chord);
        self.parts.keyboard.unseen_break = None;
        &self.parts.keyboard
    }

    /// Waits for a key to stop bouncing.
    pub fn debounce(&mut self) {
        self.delay(self.basic.ram.word_be(B::LAYOUT.debounce));
    }

    /// A key that has just gone down, or else the next typed character; 0 if there is neither.
    pub fn next_key(&mut self) -> u8 {
        match B::scan(self) {
            0 => self.parts.keyboard.take_typed().unwrap_or(0),
            key => key,
        }
    }

    /// Shows the cursor for a moment, and takes it away if a key has been pressed.
    pub fn await_key(&mut self) -> Option<u8> {
        let key = self.parts.keyboard.take_typed().unwrap_or_else(|| {
            B::blink(self);
            B::scan(self)
        });
        (key != 0).then(|| {
            self.erase_cursor();
            key
        })
    }

    /// The check between statements. Returns whether BREAK has been pressed.
    pub fn check_break(&mut self) -> bool {
        self.charge(B::COSTS.check_break);
        match B::scan_if_any(self) {
            Some(key) => self.heed_key(key),
            None => {
                self.basic.set_polling(!self.parts.keyboard.is_idle());
                false
            }
        }
    }

    /// Acts on a key that the program did not ask for. Returns whether it is BREAK.
    pub(super) fn heed_key(&mut self, key: u8) -> bool {
        match key {
            0 | key_code::BREAK => {}
            key_code::PAUSE => self.begin(Activity::Paused),
            _ => {
                self.charge(B::COSTS.keep_key);
                self.basic.ram[B::LAYOUT.last_key] = key;
            }
        }
        key == key_code::BREAK
    }

    pub fn inkey(&mut self) -> Result<(), Error> {
        let key = match std::mem::take(&mut self.basic.ram[B::LAYOUT.last_key]) {
            0 => {
                self.charge(B::COSTS.inkey_scan);
                self.next_key()
            }
            kept => kept,
        };
        if key == 0 {
            self.charge(B::COSTS.inkey_empty);
            return self.basic.set_empty_text();
        }
        self.charge(B::COSTS.inkey_key);
        self.basic.set_text(&[key])
    }

    /// Whether machine code should be stopped, because it is deaf to BREAK.
    pub fn break_is_ignored(&mut self) -> bool {
        let now = self.parts.clock.now();
        self.parts.keyboard.update(now, B::chord);
        self.parts.keyboard.unseen_break.take_if(|pressed| now >= *pressed + BREAK_PATIENCE).is_some()
    }

    /// Moves the speaker, once the clock has caught up.
    #[inline]
    pub fn set_speaker(&mut self, level: f32) {
        if std::mem::replace(&mut self.parts.speaker, level) != level {
            self.host.sound(self.parts.clock.now(), level);
        }
    }

    /// Suspends the interpreter, or the activity that is going on, until this one is over.
    pub fn begin(&mut self, activity: Activity<B::Task>) {
        self.basic.suspend();
        self.parts.activities.push(activity);
    }

    /// Puts back a task that has more to do.
    pub fn keep(&mut self, task: B::Task) {
        self.parts.activities.push(Activity::Own(task));
    }

    /// Ends every activity, as BREAK does.
    pub fn break_off(&mut self) {
        self.parts.activities.clear();
        self.parts.clock.mask_until(0);
        self.basic.interrupt();
    }

    /// Ends every activity in an error.
    pub fn fail(&mut self, error: Error) {
        self.parts.activities.clear();
        self.parts.clock.mask_until(0);
        self.basic.fail(error);
    }

    /// A read of ROM for which we have no byte.
    #[cold]
    pub fn unknown_rom_byte(&mut self) -> u8 {
        self.host.note("the program reads the ROM, which basic-run does not have; it finds zeros there");
        0
    }
}
