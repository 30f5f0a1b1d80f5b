//! Characters on the screen of 32 by 16, and on the printer.

use basic_vm::microsoft::{Carriage, Error};

use super::arguments::{Arguments, out_of_range};
use super::board::{Board, Firmware};
use super::keyboard::key_code;

pub(super) const COLUMNS: u16 = 32;
pub(super) const CELLS: u16 = 512;
/// A space, as the video chip has it.
pub(super) const BLANK: u8 = 0x60;
/// A start bit and eight of data, with a stop bit before and after.
const SERIAL_BITS: usize = 11;

impl<B: Board> Firmware<'_, B> {
    pub fn cursor(&self) -> u16 {
        self.basic.ram.word_be(self.layout.cursor)
    }

    pub fn set_word(&mut self, address: u16, word: u16) {
        self.basic.ram.set_array(address, word.to_be_bytes());
    }

    /// Stores a byte if there is RAM for it, for the cursor can be poked to anywhere.
    #[inline]
    pub fn store(&mut self, address: u16, byte: u8) {
        if self.board.is_ram(address) {
            self.basic.ram.write(address, byte);
        }
    }

    pub fn erase_cursor(&mut self) {
        self.store(self.cursor(), BLANK);
    }

    pub fn print_text(&mut self, text: &[u8]) -> Result<(), Error> {
        text.iter().try_for_each(|&code| B::print(self, code))
    }

    /// Prints text as the ROM prints its own, by way of a temporary string.
    pub fn print_message(&mut self, text: &[u8]) -> Result<(), Error> {
        self.charge(self.costs.message + self.costs.message_character * text.len() as u64);
        self.print_text(text)
    }

    pub fn print_unsigned(&mut self, number: u16) -> Result<(), Error> {
        let text =
            self.basic.calculate(|arithmetic, cycles| arithmetic.format(arithmetic.from_u16(number, cycles), cycles));
        self.print_message(&text[1..])
    }

    pub fn print_on_screen(&mut self, code: u8) {
        let (costs, at) = (self.costs, self.cursor());
        self.charge(costs.print);
        let (cell, cycles) = match code {
            key_code::BACKSPACE if at != self.layout.screen => {
                self.charge(costs.print_backspace);
                self.store(at.wrapping_sub(1), BLANK);
                return self.move_cursor(at.wrapping_sub(1));
            }
            key_code::ENTER => {
                let cells = COLUMNS - at % COLUMNS;
                self.charge(costs.print_return + costs.return_cell * u64::from(cells));
                (0..cells).for_each(|cell| self.store(at + cell, BLANK));
                return self.move_cursor(at.wrapping_add(cells));
            }
            0x00..=0x1f => return,
            0x20..=0x3f => (code + 0x40, costs.print_sign),
            0x40..=0x5f => (code, costs.print_capital),
            0x60..=0x7f => (code - 0x60, costs.print_small),
            0x80..=0xff => (code, costs.print_block),
        };
        self.charge(cycles);
        self.store(at, cell);
        self.move_cursor(at.wrapping_add(1));
    }

    fn move_cursor(&mut self, to: u16) {
        let (screen, end) = (self.layout.screen, self.layout.screen + CELLS);
        self.set_word(self.layout.cursor, to);
        if to == end || to > end && self.layout.scrolls_beyond_screen {
            self.charge(self.costs.scroll);
            self.basic.ram.bytes_mut().copy_within(usize::from(screen + COLUMNS)..usize::from(end), screen.into());
            self.fill_from(end - COLUMNS, BLANK);
        }
    }

    /// Fills the screen from that address in it on, and leaves the cursor there.
    pub(super) fn fill_from(&mut self, from: u16, byte: u8) {
        let end = self.layout.screen + CELLS;
        self.set_word(self.layout.cursor, from);
        self.charge(self.costs.fill + self.costs.fill_cell * u64::from(end - from));
        self.basic.ram.bytes_mut()[usize::from(from)..usize::from(end)].fill(byte);
    }

    pub fn clear_screen(&mut self) {
        self.fill_from(self.layout.screen, BLANK);
    }

    pub fn cls(&mut self, mut arguments: Arguments) -> Result<(), Error> {
        self.charge(self.costs.cls);
        if arguments.is_empty() {
            self.clear_screen();
            return Ok(());
        }
        let (byte, cycles) = match self.next_byte(&mut arguments)? {
            0 => (0x80, self.costs.cls_black),
            colour @ 1..=8 => (0x8f | (colour - 1) << 4, self.costs.cls_colour),
            _ => {
                self.clear_screen();
                return self.print_message(self.layout.signature);
            }
        };
        self.charge(cycles);
        self.fill_from(self.layout.screen, byte);
        Ok(())
    }

    pub fn print_at(&mut self, mut arguments: Arguments) -> Result<(), Error> {
        let cell = self.basic.integer(arguments.number()?)?;
        let cell = u16::try_from(cell)
            .ok()
            .filter(|&cell| cell < CELLS)
            .ok_or_else(|| out_of_range("PRINT@ takes a position from 0 to 511", cell))?;
        self.charge(self.costs.print_at);
        self.set_word(self.layout.cursor, self.layout.screen + cell);
        Ok(())
    }

    pub fn screen_carriage(&mut self) -> Carriage {
        self.charge(self.costs.carriage);
        let column = (self.cursor() % COLUMNS) as u8;
        self.basic.ram.set_array(self.layout.device_settings, [16, 16, column, COLUMNS as u8]);
        Carriage { column, zone: 16, last_zone: Some(16), ..Carriage::default() }
    }

    pub fn printer_carriage(&mut self) -> Carriage {
        self.charge(self.costs.carriage);
        let [zone, last_zone, width, column] = self.basic.ram.array(self.layout.printer_settings);
        self.basic.ram.set_array(self.layout.device_settings, [zone, last_zone, column, width]);
        Carriage { column, zone, last_zone: Some(last_zone), ..Carriage::default() }
    }

    pub fn print_on_printer(&mut self, code: u8) {
        let (width, column) = (self.layout.printer_settings + 2, self.layout.printer_settings + 3);
        let [half_bit, half_return] = [0, 2].map(|offset| self.basic.ram.word_be(self.layout.printer_delays + offset));
        self.uninterrupted(|firmware| {
            firmware.charge(self.costs.printer);
            (0..2 * SERIAL_BITS).for_each(|_| firmware.delay(half_bit));
        });
        self.basic.ram[column] = self.basic.ram[column].wrapping_add(1);
        let ends_line = code == key_code::ENTER || self.basic.ram[column] >= self.basic.ram[width];
        if (b' '..=b'~').contains(&code) {
            self.host.printer(char::from(code).encode_utf8(&mut [0; 4]));
        }
        if ends_line {
            self.basic.ram[column] = 0;
            (0..2).for_each(|_| self.delay(half_return));
            self.host.printer("\n");
        }
    }
}
