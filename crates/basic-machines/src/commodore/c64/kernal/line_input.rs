//! Input from the keyboard: keys edit the screen until RETURN, and then the cursor's line is read from it.

use super::channels::SCREEN;
use crate::commodore::c64::address::*;
use crate::commodore::c64::board::ALLOWANCE;
use crate::commodore::c64::board::Firmware;
use crate::commodore::c64::costs::input as cost;
use crate::commodore::petscii::{self, RETURN};

/// What shift and RUN/STOP type.
const LOAD_AND_RUN: &[u8] = b"LOAD\rRUN\r";

impl Firmware<'_> {
    /// The next character of a typed line; `None` while the line is still being typed.
    pub(super) fn read_keyboard(&mut self) -> Option<u8> {
        if !self.board.editing {
            self.spend(cost::NOTE_START);
            (self[INPUT_ROW], self[INPUT_COLUMN]) = (self[ROW], self[COLUMN]);
            if self[READING_SCREEN] != 0 {
                return Some(self.read_line_character());
            }
            self.board.editing = true;
        }
        // A screen that lies over the key buffer can refill it for ever.
        let limit = self.cycles() + ALLOWANCE;
        while self.edit_key()? != RETURN {
            if self.cycles() >= limit {
                return None;
            }
        }
        self.board.editing = false;
        Some(if self.select_typed_line() { self.read_line_character() } else { self.end_line() })
    }

    /// The next character from the screen when that is opened as a file.
    pub(super) fn read_screen(&mut self) -> u8 {
        self.spend(cost::READ_SCREEN_DEVICE);
        (self[READING_SCREEN], self[INPUT_END]) = (SCREEN, self[LAST_COLUMN]);
        self.read_line_character()
    }

    /// Obeys the next key, and returns it. If there is none, the cursor blinks.
    fn edit_key(&mut self) -> Option<u8> {
        let has_key = self.has_key();
        (self[CURSOR_OFF], self[PUSHES_ROWS]) = (self[KEYS_WAITING], self[KEYS_WAITING]);
        if !has_key {
            return None;
        }
        self.spend(cost::NOTICE_KEY);
        if std::mem::take(&mut self[CURSOR_SHOWN]) != 0 {
            self.spend(cost::RESTORE_UNDER_CURSOR);
            self.put_at_cursor(self[UNDER_CURSOR], self[INK_UNDER_CURSOR]);
        }
        let code = self.take_key();
        match code {
            RETURN => {}
            petscii::RUN => {
                self[KEYS_WAITING] = 0;
                LOAD_AND_RUN.iter().for_each(|&code| self.buffer_key(code));
            }
            _ => {
                self.spend(cost::ECHO);
                self.show(code);
            }
        }
        Some(code)
    }

    /// Readies the cursor's line for reading, less any prompt on it, and returns whether anything is left.
    fn select_typed_line(&mut self) -> bool {
        let last = self[LAST_COLUMN];
        let end = (1..=last).rev().find(|&column| self.cell(column).0 != b' ').unwrap_or(0);
        self.spend(cost::FIND_END + cost::FIND_END_PER_SPACE * u64::from(last - end));
        (self[READING_SCREEN], self[INPUT_END]) = (last, end.wrapping_add(1));
        (self[PUSHES_ROWS], self[COLUMN], self[QUOTE_MODE]) = (0, 0, 0);
        let (row, prompt_row) = (self[ROW], self[INPUT_ROW]);
        if prompt_row < 0x80 && (row == prompt_row || self.find_line_start(row) == prompt_row) {
            self[COLUMN] = self[INPUT_COLUMN];
        }
        self[COLUMN] < self[INPUT_END]
    }

    fn read_line_character(&mut self) -> u8 {
        self.spend(cost::READ_CHARACTER);
        let column = self[COLUMN];
        let code = petscii::from_screen_code(self.cell(column).0, self[QUOTE_MODE] != 0);
        self.add(COLUMN, 1);
        self.note_quote(code);
        if column == self[INPUT_END] {
            return self.end_line();
        }
        self[LAST_CHARACTER] = code;
        if code == petscii::PI_KEY { petscii::PI } else { code }
    }

    fn end_line(&mut self) -> u8 {
        self.spend(cost::END_LINE);
        self[READING_SCREEN] = 0;
        if self[INPUT_DEVICE] == SCREEN || self[OUTPUT_DEVICE] != SCREEN {
            self.show(RETURN);
        }
        self[LAST_CHARACTER] = RETURN;
        RETURN
    }
}
