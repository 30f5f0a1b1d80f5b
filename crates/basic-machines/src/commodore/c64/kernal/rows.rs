//! The screen as 25 rows, joined into logical lines of one row or two.

use basic_time::Cycles;

use crate::commodore::c64::address::*;
use crate::commodore::c64::board::Firmware;
use crate::commodore::c64::costs::rows as cost;

pub const WIDTH: u8 = 40;
pub const HEIGHT: u8 = 25;
const BOTTOM: u8 = HEIGHT - 1;
const STARTS_LINE: u8 = 0x80;
/// What the column of keys that holds RUN/STOP reads while CTRL alone is down.
const CONTROL_HELD: u8 = 0xFB;
/// The low byte of the address that the ROM finds for row 25. We use it for all lower rows too, where the ROM reads
/// beyond its table and may overwrite the program.
const BELOW_SCREEN: u8 = 9;

/// Where a row's link is. A row that a program has poked out of range wraps round the zero page.
fn link(row: u8) -> u16 {
    u16::from(ROW_LINKS.wrapping_add(row))
}

fn colour_index(address: u16) -> usize {
    usize::from(address % 0x400)
}

impl Firmware<'_> {
    fn starts_line(&self, row: u8) -> bool {
        self[link(row)] & STARTS_LINE != 0
    }

    fn set_starts_line(&mut self, row: u8, starts: bool) {
        self[link(row)] = self[link(row)] & !STARTS_LINE | if starts { STARTS_LINE } else { 0 };
    }

    fn row_address(&self, row: u8) -> u16 {
        let in_page = if row < HEIGHT { row.wrapping_mul(WIDTH) } else { BELOW_SCREEN };
        u16::from_le_bytes([in_page, self[link(row)] & 3 | self[SCREEN_PAGE]])
    }

    /// The glyph and colour at a place in the cursor's logical line.
    pub(super) fn cell(&self, column: u8) -> (u8, u8) {
        let address = self.word(LINE).wrapping_add(column.into());
        (self[address], self.board.vic.colour_ram[colour_index(address)])
    }

    #[inline]
    pub fn set_cell(&mut self, column: u8, (glyph, colour): (u8, u8)) {
        let address = self.word(LINE).wrapping_add(column.into());
        self.basic.ram.write(address, glyph);
        self.board.vic.colour_ram[colour_index(address)] = colour & 15;
    }

    pub fn point_at_row(&mut self, row: u8) {
        self.set_word(LINE, self.row_address(row));
        self.spend(cost::POINT_AT_ROW + cost::REACH_FAR_ROW * u64::from(row >= cost::FIRST_FAR_ROW));
    }

    #[inline]
    pub fn point_at_colours(&mut self) {
        self.set_word(LINE_COLOURS, COLOUR_RAM | (self.word(LINE) % 0x400));
    }

    /// Makes the cursor's row and column into a logical line and a place in it.
    pub fn find_line(&mut self) {
        let row = self[ROW];
        let above = (0..=row).take_while(|rise| !self.starts_line(row - rise)).count() as u8;
        let first = row.wrapping_sub(above);
        let joined = (1..0x80).take_while(|&fall| !self.starts_line(first.wrapping_add(fall))).count() as u8;
        self[COLUMN] = self[COLUMN].wrapping_add(above.wrapping_mul(WIDTH));
        self[LAST_COLUMN] = joined.wrapping_mul(WIDTH).wrapping_add(WIDTH - 1);
        self.point_at_row(first);
        self.point_at_colours();
        self.spend(
            cost::FIND_LINE
                + cost::FIND_LINE_PER_ROW_ABOVE * u64::from(above)
                + cost::FIND_LINE_PER_JOINED_ROW * u64::from(joined),
        );
    }

    /// Points at the first row of the logical line that holds `row`, and returns it.
    pub(super) fn find_line_start(&mut self, row: u8) -> u8 {
        let first = (1..=row).rev().find(|&row| self.starts_line(row)).unwrap_or(0);
        let saved = if first == 0 && row != 0 { cost::FIND_START_AT_TOP } else { Cycles::ZERO };
        self.spend(cost::FIND_START + cost::FIND_START_PER_ROW * u64::from(row - first) - saved);
        self.point_at_row(first);
        first
    }

    pub fn home(&mut self) {
        self.spend(cost::HOME);
        (self[ROW], self[COLUMN]) = (0, 0);
        self.find_line();
    }

    /// Moves to the start of the next logical line, scrolling if there is none. The column stays.
    pub fn next_line(&mut self) {
        self.spend(cost::NEXT_LINE);
        self[INPUT_ROW] >>= 1;
        let mut row = self[ROW];
        // A program that has spoilt the links could leave no row to stop at.
        for _ in 0..=u8::MAX {
            self.spend(cost::NEXT_LINE_PER_ROW);
            row = row.wrapping_add(1);
            if row == HEIGHT {
                self.spend(cost::CALL_SCROLL);
                self.scroll();
                row = self[ROW];
            }
            if self.starts_line(row) {
                break;
            }
        }
        self[ROW] = row;
        self.find_line();
    }

    /// Makes `row` the second half of the line above it.
    pub(super) fn join(&mut self, row: u8) {
        self.spend(cost::JOIN);
        self.set_starts_line(row, false);
        self.set_starts_line(row.wrapping_add(1), true);
        self.add(LAST_COLUMN, WIDTH as i8);
        self.find_line_start(row);
    }

    pub fn clear_screen(&mut self) {
        self.spend(cost::CLEAR_SCREEN);
        for row in 0..=HEIGHT {
            let page = (u16::from(row) * u16::from(WIDTH)) >> 8;
            self[link(row)] = (self[SCREEN_PAGE] | STARTS_LINE).wrapping_add(page as u8);
        }
        (0..HEIGHT).rev().for_each(|row| self.clear_row(row));
        self.home();
    }

    pub fn clear_row(&mut self, row: u8) {
        self.spend(cost::CLEAR_ROW);
        self.point_at_row(row);
        self.point_at_colours();
        self.set_row(self.word(LINE), [b' '; WIDTH as usize], [self[INK] & 15; WIDTH as usize]);
    }

    fn set_row(&mut self, address: u16, glyphs: [u8; WIDTH as usize], colours: [u8; WIDTH as usize]) {
        self.basic.ram.set_array(address, glyphs);
        if let Some(place) = self.board.vic.colour_ram[colour_index(address)..].first_chunk_mut() {
            *place = colours;
        }
    }

    fn copy_row(&mut self, from: u8, to: u8) {
        let source = self.row_address(from);
        let in_next_page = (source % 0x100 + u16::from(WIDTH)).saturating_sub(0x100);
        let far_rows = u64::from(from >= cost::FIRST_FAR_ROW) + u64::from(to >= cost::FIRST_FAR_ROW);
        self.spend(
            cost::COPY_ROW
                + cost::POINT_AT_ROW
                + cost::REACH_FAR_ROW * far_rows
                + cost::COPY_PER_BYTE_IN_NEXT_PAGE * u64::from(in_next_page),
        );
        self.move_row(source, self.row_address(to));
    }

    /// Copies the row at this page of the screen, and at the offset in [`COPIED_ROW`], over the cursor's line.
    pub fn copy_to_line(&mut self, page: u8) {
        self.spend(cost::COPY_ROW);
        self[COPIED_ROW + 1] = page & 3 | self[SCREEN_PAGE];
        self.point_at_colours();
        self.move_row(self.word(COPIED_ROW), self.word(LINE));
    }

    fn move_row(&mut self, source: u16, target: u16) {
        let colours = self.board.vic.colour_ram[colour_index(source)..].first_chunk().copied();
        self.set_row(target, self.basic.ram.array(source), colours.unwrap_or([0; WIDTH as usize]));
    }

    /// Drops the top logical line, and returns how many rows that was. The cursor is left on the row after the one
    /// that its text has moved to.
    pub fn scroll(&mut self) -> u8 {
        self.spend(cost::SCROLL);
        let mut dropped = 0;
        // A screen that lies over the system variables can spoil the links again on every pass.
        while dropped == 0 || (dropped < HEIGHT as i8 && !self.starts_line(0)) {
            self.spend(cost::SCROLL_PER_PASS + cost::POINT_AT_ROW + cost::REACH_FAR_ROW);
            for row in 0..BOTTOM {
                self.copy_row(row + 1, row);
                let starts = self.starts_line(row + 1);
                self.set_starts_line(row, starts);
                self.spend(cost::MOVE_LINK + cost::MARK_LINE_START * u64::from(starts));
            }
            self.clear_row(BOTTOM);
            self.set_starts_line(BOTTOM, true);
            dropped += 1;
        }
        self.add(ROW, 1 - dropped);
        self.add(INPUT_ROW, -dropped);
        if self.read_stop_column() == CONTROL_HELD {
            self.spend(cost::SLOW_SCROLL);
            self[KEYS_WAITING] = 0;
        }
        dropped as u8
    }

    /// Lengthens the logical line that holds `row`, pushing the rows below it down.
    pub fn open_row(&mut self, row: u8) {
        self.spend(cost::OPEN_ROW);
        let new = (row.saturating_add(1)..HEIGHT).find(|&row| self.starts_line(row)).unwrap_or(HEIGHT);
        if new == HEIGHT {
            let dropped = self.scroll();
            self.add(ROW, -1);
            return self.join(HEIGHT - dropped);
        }
        for row in (new..BOTTOM).rev() {
            self.copy_row(row, row + 1);
            self.set_starts_line(row + 1, self.starts_line(row));
            self.spend(cost::MOVE_LINK);
        }
        self.clear_row(new);
        self.join(new);
    }
}
