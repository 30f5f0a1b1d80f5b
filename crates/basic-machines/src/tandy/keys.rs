//! Reading the keyboard: for the line editor, for `INKEY$`, and in the check for BREAK.

use basic_time::Cycles;
use basic_vm::microsoft::Error;

use super::FIELD;
use super::board::{Board, Firmware};
use super::keyboard::{Keyboard, key_code};
use super::parts::Activity;

/// Machine code is stopped by a BREAK that it has not looked at for this long.
const BREAK_TIMEOUT: Cycles = FIELD.times(15);

impl<B: Board> Firmware<'_, B> {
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
        self.delay(self.basic.ram.word_be(self.layout.debounce));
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

    /// The ROM's check for BREAK. Returns whether it has been pressed.
    pub fn check_break(&mut self) -> bool {
        self.charge(self.costs.check_break);
        match B::scan_if_any(self) {
            Some(key) => self.act_on_key(key),
            None => {
                self.basic.set_polling(!self.parts.keyboard.is_idle());
                false
            }
        }
    }

    /// Acts on a key that the program did not ask for. Returns whether it is BREAK.
    pub(super) fn act_on_key(&mut self, key: u8) -> bool {
        match key {
            0 | key_code::BREAK => {}
            key_code::PAUSE => self.begin(Activity::Paused),
            _ => {
                self.charge(self.costs.keep_key);
                self.basic.ram[self.layout.last_key] = key;
            }
        }
        key == key_code::BREAK
    }

    pub fn inkey(&mut self) -> Result<(), Error> {
        let key = match std::mem::take(&mut self.basic.ram[self.layout.last_key]) {
            0 => {
                self.charge(self.costs.inkey_scan);
                self.next_key()
            }
            kept => kept,
        };
        if key == 0 {
            self.charge(self.costs.inkey_empty);
            return self.basic.set_empty_text();
        }
        self.charge(self.costs.inkey_key);
        self.basic.set_text(&[key])
    }

    /// Whether machine code should be stopped, because BREAK has been pressed and it does not look.
    pub fn break_is_ignored(&mut self) -> bool {
        let now = self.parts.clock.now();
        self.parts.keyboard.update(now, B::chord);
        self.parts.keyboard.unseen_break.take_if(|pressed| now >= *pressed + BREAK_TIMEOUT).is_some()
    }
}
