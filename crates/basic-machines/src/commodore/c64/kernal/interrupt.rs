//! What the KERNAL does sixty times a second: count time, blink the cursor and scan the keyboard.

use crate::commodore::c64::address::*;
use crate::commodore::c64::board::Firmware;
use crate::commodore::c64::costs::interrupt as cost;
use crate::commodore::petscii::REVERSED;

/// The clock reads this at midnight, and 0 a jiffy later.
const JIFFIES_IN_A_DAY: u32 = 24 * 60 * 60 * 60;
const JIFFIES_PER_BLINK: u8 = 20;
/// The bit of the processor's port that stops the tape.
const MOTOR_OFF: u8 = 0x20;
/// The lines of port A that the two shift keys are on, pulled low.
const SHIFT_LINES: u8 = 0xBD;

impl Firmware<'_> {
    pub fn jiffies(&self) -> u32 {
        let [high, middle, low] = self.basic.ram.array(JIFFIES);
        u32::from_be_bytes([0, high, middle, low])
    }

    pub fn set_jiffies(&mut self, jiffies: u32) {
        let [_, bytes @ ..] = jiffies.to_be_bytes();
        self.basic.ram.set_array(JIFFIES, bytes);
    }

    fn add_jiffies(&mut self, count: u32) {
        let (before, after) = (self.jiffies(), self.jiffies() + count);
        let carries = |bits: u32| u64::from((after >> bits) - (before >> bits));
        self.spend(cost::CARRY_TO_MIDDLE_BYTE * carries(8) + cost::CARRY_TO_HIGH_BYTE * carries(16));
        self.set_jiffies(if after > JIFFIES_IN_A_DAY { 0 } else { after });
    }

    /// Counts the time of up to `count` idle interrupts, stopping at midnight, and returns how many.
    pub fn count_idle_jiffies(&mut self, count: u64) -> u64 {
        let count = count.min(JIFFIES_IN_A_DAY.saturating_sub(self.jiffies()).into());
        self.spend(cost::IDLE * count);
        if count > 0 {
            self.add_jiffies(count as u32);
        }
        count
    }

    /// The other effects of those interrupts.
    pub fn leave_as_idle_interrupt_does(&mut self) {
        self[STOP_COLUMN] = 0xFF;
        self.stop_tape_motor();
        self.find_no_key();
    }

    /// An interrupt from start to finish, with no vector changed.
    pub fn serve_whole_interrupt(&mut self) {
        self.spend(cost::RESPOND + cost::ENTER + cost::CALL_CLOCK);
        self.tick();
        self.blink();
        self.tend_tape_motor();
        self.spend(crate::commodore::c64::costs::CALL);
        self.scan_keyboard();
        self.acknowledge_timer();
        self.spend(cost::LEAVE);
    }

    /// Counts a jiffy and looks at RUN/STOP.
    pub fn tick(&mut self) {
        self.spend(cost::COUNT_JIFFY);
        self.add_jiffies(1);
        self.look_at_stop_key();
    }

    pub fn look_at_stop_key(&mut self) {
        self.spend(cost::READ_STOP_COLUMN);
        let column = self.keyboard_ports()[1];
        if column < 0x80 {
            self.spend(cost::LOOK_FOR_SHIFT);
            let is_shifted = self.read_keys(SHIFT_LINES) != 0xFF;
            self.board.cia_1.ports[0].data = column;
            if is_shifted {
                return;
            }
        }
        self[STOP_COLUMN] = column;
    }

    pub fn blink(&mut self) {
        if self[CURSOR_OFF] != 0 {
            return self.spend(cost::SKIP_CURSOR);
        }
        if self.add(BLINK_COUNT, -1) != 0 {
            return self.spend(cost::COUNT_TO_BLINK);
        }
        self[BLINK_COUNT] = JIFFIES_PER_BLINK;
        let (glyph, colour) = self.cell(self[COLUMN]);
        let was_shown = self[CURSOR_SHOWN] & 1 != 0;
        self[CURSOR_SHOWN] = u8::from(!was_shown);
        if was_shown {
            self.spend(cost::HIDE_CURSOR);
        } else {
            self.spend(cost::SHOW_CURSOR);
            (self[UNDER_CURSOR], self[INK_UNDER_CURSOR]) = (glyph, colour);
            self.point_at_colours();
        }
        self.set_cell(self[COLUMN], (glyph ^ REVERSED, self[if was_shown { INK_UNDER_CURSOR } else { INK }]));
    }

    pub fn tend_tape_motor(&mut self) {
        self.spend(cost::TEND_TAPE_MOTOR);
        self.stop_tape_motor();
    }

    fn stop_tape_motor(&mut self) {
        (self[TAPE_MOTOR_LOCK], self[PORT]) = (0, self.port() | MOTOR_OFF);
    }

    pub fn acknowledge_timer(&mut self) {
        self.spend(cost::ACKNOWLEDGE);
        self.read_chip(CIA_1 + CIA_INTERRUPTS);
    }
}
