//! From the keyboard's matrix to the buffer of typed characters.

use crate::commodore::c64::address::*;
use crate::commodore::c64::board::Firmware;
use crate::commodore::c64::costs::keys as cost;
use crate::commodore::c64::keyboard::{self, COMMODORE, CONTROL, NO_CODE, NO_KEY, SHIFT};
use crate::commodore::c64::rom;
use crate::commodore::petscii::{self, SHIFTED};

/// Port A as it is left between scans, and port B while RUN/STOP alone is down.
pub const STOP_LINE: u8 = 0x7F;
const SCANS_BEFORE_REPEAT: u8 = 16;
const SCANS_PER_REPEAT: u8 = 4;
const ALL_REPEAT: u8 = 0x80;
const NONE_REPEAT: u8 = 0x40;
/// The keys that repeat unless a program says otherwise.
const REPEATERS: [u8; 4] = [petscii::DELETE, b' ', petscii::RIGHT, petscii::DOWN];

impl Firmware<'_> {
    /// Reads port B with port A driven to `lines`.
    pub(super) fn read_keys(&mut self, lines: u8) -> u8 {
        self.board.cia_1.ports[0].data = lines;
        self.keyboard_ports()[1]
    }

    pub(super) fn read_stop_column(&mut self) -> u8 {
        self.read_keys(STOP_LINE)
    }

    pub fn scan_keyboard(&mut self) {
        if self.find_keys() {
            self.decode_key();
        }
    }

    /// Notes which key and modifiers are down, and returns whether there is anything to decode.
    pub fn find_keys(&mut self) -> bool {
        if self.read_keys(0) == 0xFF {
            self.spend(cost::FIND_NONE + cost::REMEMBER + cost::LEAVE);
            self.find_no_key();
            return false;
        }
        self.spend(cost::SCAN_MATRIX);
        (self[KEY], self[MODIFIERS]) = (NO_KEY, 0);
        self.set_word(KEY_TABLE, rom::KEY_TABLES[0]);
        for line in 0..8 {
            let column = self.read_keys(!(1 << line));
            for key in (0..8).filter(|bit| column >> bit & 1 == 0).map(|bit| 8 * line + bit) {
                if let modifier @ (SHIFT | COMMODORE | CONTROL) = keyboard::decode(key, 0) {
                    self.spend(cost::NOTE_MODIFIER);
                    self[MODIFIERS] |= modifier;
                } else {
                    self.spend(cost::NOTE_KEY);
                    self[KEY] = key;
                }
            }
        }
        true
    }

    pub(super) fn find_no_key(&mut self) {
        (self[KEY], self[LAST_KEY], self[MODIFIERS], self[LAST_MODIFIERS]) = (NO_KEY, NO_KEY, 0, 0);
        self.board.cia_1.ports[0].data = STOP_LINE;
    }

    /// Buffers the key's character if the key is new or repeats.
    pub fn decode_key(&mut self) {
        self.spend(cost::CHOOSE_TABLE);
        self.end_scan();
        let mut modifiers = self[MODIFIERS];
        if modifiers == SHIFT | COMMODORE {
            if self[LAST_MODIFIERS] == modifiers {
                return;
            }
            if self[CASE_LOCK] < 0x80 {
                self.set_lower_case(!self.is_lower_case());
            }
            modifiers = 0;
        }
        self.set_word(KEY_TABLE, rom::KEY_TABLES[usize::from(modifiers.min(3))]);
        self.take_decoded_key(keyboard::decode(self[KEY], modifiers));
    }

    /// The same by whatever table a program has chosen.
    pub fn decode_key_by_table(&mut self) {
        let code = self.read_data(self.word(KEY_TABLE).wrapping_add(self[KEY].into()));
        self.take_decoded_key(code);
        self.end_scan();
    }

    pub fn end_scan(&mut self) {
        self.spend(cost::LEAVE);
        self.board.cia_1.ports[0].data = STOP_LINE;
    }

    fn take_decoded_key(&mut self, code: u8) {
        self.spend(cost::LOOK_UP);
        if self[KEY] != self[LAST_KEY] {
            self.spend(cost::START_REPEAT_DELAY);
            self[REPEAT_DELAY] = SCANS_BEFORE_REPEAT;
        } else if !self.repeats_now(code) {
            return;
        }
        self.spend(cost::REMEMBER);
        (self[LAST_KEY], self[LAST_MODIFIERS]) = (self[KEY], self[MODIFIERS]);
        if code != NO_CODE && self[KEYS_WAITING] < self[KEY_BUFFER_SIZE] {
            self.spend(cost::BUFFER);
            self.buffer_key(code);
        }
    }

    fn repeats_now(&mut self, code: u8) -> bool {
        self.spend(cost::ASK_IF_KEY_REPEATS);
        match self[REPEATING_KEYS] {
            ALL_REPEAT.. => {}
            NONE_REPEAT.. => return false,
            _ if code == NO_CODE => return true,
            _ if !REPEATERS.contains(&(code & !SHIFTED)) => return false,
            _ => {}
        }
        self.spend(cost::COUNT_TO_REPEAT);
        if self[REPEAT_DELAY] != 0 && self.add(REPEAT_DELAY, -1) != 0 || self.add(REPEAT_COUNT, -1) != 0 {
            return false;
        }
        self[REPEAT_COUNT] = SCANS_PER_REPEAT;
        self[KEYS_WAITING] == 0
    }

    pub(super) fn buffer_key(&mut self, code: u8) {
        let place = KEY_BUFFER + u16::from(self[KEYS_WAITING]);
        self[place] = code;
        self.add(KEYS_WAITING, 1);
    }

    /// Whether the buffer holds a key. If it is empty, text that was typed ahead supplies one.
    #[inline]
    pub fn has_key(&mut self) -> bool {
        while self[KEYS_WAITING] == 0 {
            let Some(symbol) = self.board.keyboard.typed.pop_front() else { return false };
            if let Some(code) = petscii::from_char(symbol, self.is_lower_case()) {
                self.buffer_key(code);
            }
        }
        true
    }

    /// Takes the first character out of the buffer.
    pub fn take_key(&mut self) -> u8 {
        let (code, waiting) = (self[KEY_BUFFER], self[KEYS_WAITING]);
        self.spend(cost::TAKE + cost::TAKE_PER_KEY_WAITING * u64::from(waiting));
        for place in KEY_BUFFER..KEY_BUFFER + u16::from(waiting) {
            self[place] = self[place + 1];
        }
        self.board.has_own_keys &= self.add(KEYS_WAITING, -1) != 0;
        self.unmask();
        code
    }

    /// Whether RUN/STOP was down at the last interrupt, or may be at the next.
    pub fn may_stop(&self) -> bool {
        self[STOP_COLUMN] == STOP_LINE || self.board.keyboard.is_stop_held()
    }

    /// Whether RUN/STOP was down at the last interrupt. If so, typing ahead is forgotten.
    pub fn test_stop(&mut self) -> bool {
        self.spend(cost::TEST_STOP);
        let stopped = self[STOP_COLUMN] == STOP_LINE;
        if stopped {
            self.spend(cost::CLEAR_BUFFER);
            self.deselect();
            self[KEYS_WAITING] = 0;
        }
        stopped
    }
}
