//! Putting the chips and the system variables in order, as at power-on.

use basic_chips::commodore::Standard;

use super::channels::{KEYBOARD, SCREEN};
use crate::commodore::c64::address::*;
use crate::commodore::c64::board::Firmware;
use crate::commodore::c64::costs::start as cost;
use crate::commodore::c64::rom;

/// The video registers that do not start at 0: a text screen at 1024, light blue on blue, and the sprites' colours.
const VIDEO_SETTINGS: [(u16, &[u8]); 3] =
    [(0x11, &[0x9B, 0x37]), (0x16, &[0x08, 0, 0x14, 0x0F]), (0x20, &[14, 6, 1, 2, 3, 4, 0, 1, 2, 3, 4, 5, 6, 7, 12])];

/// Both CIAs stopped and silent, the keyboard's and the serial bus's lines as outputs, video bank 0, and no sound.
const CHIP_SETTINGS: [(u16, u8); 14] = [
    (CIA_1 + CIA_INTERRUPTS, 0x7F),
    (CIA_2 + CIA_INTERRUPTS, 0x7F),
    (CIA_1 + CIA_CONTROL_A, 8),
    (CIA_1 + CIA_CONTROL_B, 8),
    (CIA_2 + CIA_CONTROL_A, 8),
    (CIA_2 + CIA_CONTROL_B, 8),
    (CIA_1, 0x7F),
    (CIA_1 + CIA_DIRECTION_A, 0xFF),
    (CIA_1 + CIA_DIRECTION_B, 0),
    (CIA_2, 0x97),
    (CIA_2 + CIA_DIRECTION_A, 0x3F),
    (CIA_2 + CIA_DIRECTION_B, 0),
    (SID_VOLUME, 0),
    (CIA_1 + CIA_INTERRUPTS, 0x81),
];

const RELOAD_AND_START: u8 = 0x11;

const EDITOR_SETTINGS: [(u16, u8); 8] = [
    (CASE_LOCK, 0),
    (CURSOR_SHOWN, 0),
    (CURSOR_OFF, 12),
    (BLINK_COUNT, 12),
    (KEY_BUFFER_SIZE, 10),
    (REPEAT_DELAY, 10),
    (REPEAT_COUNT, 4),
    (INK, 14),
];

impl Firmware<'_> {
    pub fn start_kernal(&mut self) {
        self.reset_memory();
        self.reset_chips();
        self.reset_vectors();
        self.reset_editor();
    }

    /// Clears the system variables and finds how much memory there is.
    pub fn reset_memory(&mut self) {
        (0x02..0x102).chain(0x200..0x400).for_each(|address| self[address] = 0);
        self.set_word(TAPE_BUFFER, 0x33C);
        self.set_word(MEMORY_BOTTOM, 0x800);
        self.set_word(MEMORY_TOP, 0xA000);
        self[SCREEN_PAGE] = 4;
        self[IS_PAL] = u8::from(self.board.standard == Standard::Pal);
    }

    pub fn reset_vectors(&mut self) {
        self.spend(cost::COPY_VECTORS);
        for (vector, routine) in (IRQ_VECTOR..).step_by(2).zip(rom::KERNAL_VECTORS) {
            self.set_word(vector, routine);
        }
    }

    pub fn reset_chips(&mut self) {
        self.spend(cost::RESET_CHIPS);
        (self[PORT_DIRECTION], self[PORT]) = (0x2F, 0x37);
        CHIP_SETTINGS.into_iter().for_each(|(address, byte)| self.write_chip(address, byte));
        self.restart_timer();
    }

    /// Puts the next interrupt a whole sixtieth of a second away.
    pub fn restart_timer(&mut self) {
        let [low, high] = (self.board.standard.clock_hz().div_ceil(30) as u16 / 2).to_le_bytes();
        for (register, byte) in [(CIA_TIMER_A, low), (CIA_TIMER_A + 1, high), (CIA_CONTROL_A, RELOAD_AND_START)] {
            self.write_chip(CIA_1 + register, byte);
        }
    }

    pub fn reset_video(&mut self) {
        self.spend(cost::RESET_VIDEO);
        (self[INPUT_DEVICE], self[OUTPUT_DEVICE]) = (KEYBOARD, SCREEN);
        for register in 0..VIC_END - VIC {
            let setting = |(first, bytes): (u16, &[u8])| bytes.get(usize::from(register.checked_sub(first)?)).copied();
            self.write_chip(VIC + register, VIDEO_SETTINGS.into_iter().find_map(setting).unwrap_or(0));
        }
    }

    pub fn reset_editor(&mut self) {
        self.reset_video();
        EDITOR_SETTINGS.into_iter().for_each(|(variable, value)| self[variable] = value);
        self.set_word(DECODE_VECTOR, rom::DECODE_KEY);
        self.board.editing = false;
        self.clear_screen();
    }
}
