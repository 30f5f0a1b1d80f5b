//! What each character does when it is printed on the screen.

use basic_time::Cycles;

use super::rows::{HEIGHT, WIDTH};
use crate::commodore::c64::address::*;
use crate::commodore::c64::board::Firmware;
use crate::commodore::c64::costs::editor as cost;
use crate::commodore::petscii::{self, REVERSED, SHIFTED};

const LONGEST_LINE_END: u8 = 2 * WIDTH - 1;
/// The bit of the video chip's memory pointers that picks the second character set.
const LOWER_CASE_SET: u8 = 2;

impl Firmware<'_> {
    /// Prints a character at the cursor.
    #[inline]
    pub fn show(&mut self, code: u8) {
        self.find_collisions();
        (self[LAST_CHARACTER], self[READING_SCREEN]) = (code, 0);
        match code {
            0x20..=0x5F => {
                self.note_quote(code);
                self.place(code, cost::RECOGNISE_TEXT);
            }
            0x60..=0x7F => self.place(code, cost::RECOGNISE_LOW_GRAPHIC),
            0xA0..=0xFE => self.place(code, cost::RECOGNISE_SHIFTED_GRAPHIC),
            petscii::PI => self.place(code, cost::RECOGNISE_PI),
            _ => self.control(code),
        }
        self.spend(cost::LEAVE);
        if self[INSERTS] != 0 {
            self.spend(cost::LEAVE_INSERTING);
            self[QUOTE_MODE] >>= 1;
        }
        self.unmask();
    }

    #[inline]
    pub(super) fn note_quote(&mut self, code: u8) {
        if code == b'"' {
            self.spend(cost::TOGGLE_QUOTES);
            self[QUOTE_MODE] ^= 1;
        }
    }

    #[inline]
    fn place(&mut self, code: u8, recognising: Cycles) {
        self.spend(recognising + cost::PLACE);
        let mut glyph = petscii::screen_code(code);
        if self[REVERSE] != 0 && glyph & REVERSED == 0 {
            self.spend(cost::REVERSE);
            glyph |= REVERSED;
        }
        if self[INSERTS] != 0 {
            self.spend(cost::USE_INSERT);
            self[INSERTS] -= 1;
        }
        self.put_at_cursor(glyph, self[INK]);
        self.advance_cursor();
    }

    #[inline]
    pub fn advance_cursor(&mut self) {
        self.cross_right_edge();
        if self.add(COLUMN, 1) <= self[LAST_COLUMN] {
            self.spend(cost::ADVANCE);
        } else {
            self.run_off_line();
        }
    }

    #[inline]
    pub fn put_at_cursor(&mut self, glyph: u8, colour: u8) {
        self[BLINK_COUNT] = 2;
        self.point_at_colours();
        self.set_cell(self[COLUMN], (glyph, colour));
    }

    /// Moves past the end of a logical line. If that has one row it gains a second, and otherwise the next line starts.
    fn run_off_line(&mut self) {
        if self[LAST_COLUMN] == LONGEST_LINE_END {
            self.spend(cost::ADVANCE_TO_NEW_LINE);
            return self.start_next_line();
        }
        self.spend(cost::ADVANCE_TO_JOINED_ROW);
        if self[PUSHES_ROWS] != 0 {
            return self.open_row(self[ROW].wrapping_sub(1));
        }
        if self[ROW] >= HEIGHT {
            self.spend(cost::MAKE_ROOM_TO_JOIN);
            self.scroll();
            self.add(ROW, -1);
        }
        self.join(self[ROW]);
    }

    fn start_next_line(&mut self) {
        self.add(ROW, -1);
        self.next_line();
        self[COLUMN] = 0;
    }

    /// Steps down a row if the cursor is about to leave the end of one.
    #[inline]
    fn cross_right_edge(&mut self) {
        let edge = [WIDTH - 1, LONGEST_LINE_END].iter().position(|&edge| edge == self[COLUMN]);
        self.spend(cost::TEST_RIGHT_EDGE[edge.map_or(0, |edge| edge + 1)]);
        if edge.is_some() && self[ROW] != HEIGHT {
            self.add(ROW, 1);
        }
    }

    /// Steps back a place within the line.
    fn step_left(&mut self) {
        if self[COLUMN] == WIDTH {
            self.spend(cost::TEST_LEFT_EDGE[1]);
            self.add(ROW, -1);
        } else {
            self.spend(cost::TEST_LEFT_EDGE[0]);
        }
        self.add(COLUMN, -1);
    }

    /// Steps back to the end of the line above, and returns whether there is one.
    pub fn back_to_line_above(&mut self) -> bool {
        if self[ROW] == 0 {
            self.spend(cost::STAY_AT_HOME);
            return false;
        }
        self.spend(cost::BACK_TO_LINE_ABOVE);
        self[ROW] -= 1;
        self.find_line();
        self[COLUMN] = self[LAST_COLUMN];
        true
    }

    /// Between quotes and in inserted places, most control codes are shown instead of obeyed.
    fn control(&mut self, code: u8) {
        let shifted = usize::from(code >= SHIFTED);
        let inserted = self[INSERTS] != 0 && code != petscii::INSERT;
        let quoted = self[QUOTE_MODE] != 0 && code != petscii::DELETE;
        match code {
            petscii::RETURN | petscii::SHIFTED_RETURN => {
                self.spend(cost::RETURN[shifted]);
                [INSERTS, REVERSE, QUOTE_MODE, COLUMN].into_iter().for_each(|variable| self[variable] = 0);
                self.next_line();
            }
            _ if inserted => self.place(code, cost::RECOGNISE_INSERTED_CONTROL[shifted]),
            _ if quoted => self.place(code, cost::RECOGNISE_QUOTED_CONTROL[shifted]),
            petscii::RIGHT => self.cursor_right(),
            petscii::LEFT => self.cursor_left(),
            petscii::DOWN => self.cursor_down(),
            petscii::UP => self.cursor_up(),
            petscii::DELETE => self.delete(),
            petscii::INSERT => self.insert(),
            petscii::CLEAR => {
                self.spend(cost::CLEAR);
                self.clear_screen();
            }
            _ => self.change_mode(code),
        }
    }

    fn cursor_right(&mut self) {
        self.cross_right_edge();
        if self[COLUMN] < self[LAST_COLUMN] {
            self.spend(cost::RIGHT);
            self[COLUMN] += 1;
        } else {
            self.spend(cost::RIGHT_TO_NEW_LINE);
            self.start_next_line();
        }
    }

    fn cursor_left(&mut self) {
        if self[COLUMN] == 0 {
            self.spend(cost::LEFT_TO_LINE_ABOVE);
            self.back_to_line_above();
        } else {
            self.spend(cost::LEFT);
            self.step_left();
        }
    }

    fn cursor_down(&mut self) {
        let below = self[COLUMN].wrapping_add(WIDTH);
        if below <= self[LAST_COLUMN] {
            self.spend(cost::DOWN_WITHIN_LINE);
            self.add(ROW, 1);
            self[COLUMN] = below;
        } else {
            self[COLUMN] = below % WIDTH;
            let saved = if self[COLUMN] == 0 { cost::DOWN_WITHOUT_REMAINDER } else { Cycles::ZERO };
            self.spend(cost::DOWN_TO_NEW_LINE + cost::DOWN_PER_ROW_OF_COLUMNS * u64::from(below / WIDTH) - saved);
            self.next_line();
        }
    }

    fn cursor_up(&mut self) {
        if self[ROW] == 0 {
            return self.spend(cost::UP_AT_TOP);
        }
        self[ROW] -= 1;
        if self[COLUMN] >= WIDTH {
            self.spend(cost::UP_WITHIN_LINE);
            self[COLUMN] -= WIDTH;
        } else {
            self.spend(cost::UP_TO_LINE_ABOVE);
            self.find_line();
        }
    }

    fn delete(&mut self) {
        if self[COLUMN] == 0 {
            self.spend(cost::DELETE_AT_START);
            if !self.back_to_line_above() {
                return;
            }
        } else {
            self.spend(cost::DELETE);
            self.step_left();
            self.point_at_colours();
            for column in self[COLUMN]..self[LAST_COLUMN] {
                self.spend(cost::SHIFT_PER_CHARACTER);
                self.set_cell(column, self.cell(column + 1));
            }
        }
        self.set_cell(self[LAST_COLUMN], (b' ', self[INK]));
    }

    fn insert(&mut self) {
        self.spend(cost::INSERT);
        if self.cell(self[LAST_COLUMN]).0 != b' ' || self[COLUMN] == self[LAST_COLUMN] {
            if self[LAST_COLUMN] == LONGEST_LINE_END {
                return;
            }
            self.open_row(self[ROW]);
        }
        self.point_at_colours();
        for column in (self[COLUMN]..self[LAST_COLUMN]).rev() {
            self.spend(cost::SHIFT_PER_CHARACTER);
            self.set_cell(column + 1, self.cell(column));
        }
        self.set_cell(self[COLUMN], (b' ', self[INK]));
        self.add(INSERTS, 1);
    }

    /// Colours, reverse, home and the character set. The ROM searches its table of colours for each of these codes.
    fn change_mode(&mut self, code: u8) {
        let shifted = usize::from(code >= SHIFTED);
        self.spend(cost::PASS_OTHER_CONTROLS[shifted]);
        if let Some(colour) = petscii::COLOURS.iter().position(|&control| control == code) {
            self.spend(cost::FIND_COLOUR + cost::PASS_COLOUR * (15 - colour as u64));
            self[INK] = colour as u8;
            return;
        }
        self.spend(cost::FIND_NO_COLOUR);
        match code {
            petscii::REVERSE_ON | petscii::REVERSE_OFF => {
                self.spend(cost::SET_REVERSE[shifted]);
                self[REVERSE] = [code, 0][shifted];
            }
            petscii::HOME => {
                self.spend(cost::CALL_HOME);
                self.home();
            }
            petscii::LOWER_CASE | petscii::UPPER_CASE => self.set_lower_case(code == petscii::LOWER_CASE),
            petscii::LOCK_CASE => self[CASE_LOCK] |= 0x80,
            petscii::UNLOCK_CASE => self[CASE_LOCK] &= 0x7F,
            _ => {}
        }
    }

    pub(super) fn is_lower_case(&self) -> bool {
        self.board.vic.stored(VIC_MEMORY_POINTERS) & LOWER_CASE_SET != 0
    }

    pub(super) fn set_lower_case(&mut self, lower: bool) {
        let others = self.board.vic.stored(VIC_MEMORY_POINTERS) & !LOWER_CASE_SET | 1;
        self.board.vic.write(VIC_MEMORY_POINTERS, others | if lower { LOWER_CASE_SET } else { 0 }, self.now());
    }
}
