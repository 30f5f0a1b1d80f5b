//! The statements that reserve, choose, show and copy graphics pages.

use basic_syntax::{Line, Program};
use basic_vm::Inspect;
use basic_vm::microsoft::{Code, Error};

use super::costs;
use crate::tandy::coco::Firmware;
use crate::tandy::coco::layout::{
    BACKGROUND, COLOUR_SET, FIRST_PAGE, FOREGROUND, PAGE_END, PAGE_START, PMODE, ROW_BYTES, SCREEN, STRING_SPACE,
};
use crate::tandy::{Arguments, out_of_range};

/// The high byte of a page's length.
const PAGE: u8 = 6;
/// For each mode: the bytes in a row, and the pages in a screen.
const MODES: [(u8, u8); 5] = [(16, 1), (32, 2), (16, 2), (32, 4), (32, 4)];
/// The bits of the second PIA that are not the video chip's.
const NOT_VIDEO: u8 = 0x07;
const SECOND_COLOURS: u8 = 0x08;

impl Firmware<'_> {
    /// Shows the text screen, in the first set of colours.
    #[inline]
    pub(in crate::tandy::coco) fn show_text(&mut self) {
        self.charge(costs::SHOW_TEXT);
        self.board.sam.show(0, SCREEN);
        self.board.video.data &= NOT_VIDEO;
    }

    fn show_graphics(&mut self) {
        self.charge(costs::SHOW_GRAPHICS);
        let resolution = self.basic.ram[PMODE].wrapping_add(3);
        self.board.video.data = self.board.video.data & NOT_VIDEO | 0x80 | resolution << 4 | self.basic.ram[COLOUR_SET];
        self.board.sam.show(if resolution == 7 { 6 } else { resolution }, self.basic.ram.word_be(PAGE_START));
    }

    /// `SCREEN [graphics] [, colour set]`
    pub(in crate::tandy::coco) fn screen(&mut self, mut arguments: Arguments) -> Result<(), Error> {
        self.charge(costs::SCREEN);
        if !arguments.at_mark(b',') {
            self.charge(costs::CHOOSE_SCREEN);
            if self.next_byte(&mut arguments)? == 0 {
                self.show_text()
            } else {
                self.show_graphics()
            }
            if !self.goes_on(&arguments) {
                return Ok(());
            }
        }
        let set = if self.next_byte(&mut arguments)? == 0 { 0 } else { SECOND_COLOURS };
        self.charge(costs::CHOOSE_COLOUR_SET);
        self.basic.ram[COLOUR_SET] = set;
        self.board.video.data = self.board.video.data & !SECOND_COLOURS | set;
        Ok(())
    }

    /// `PMODE [mode] [, first page]`
    pub(in crate::tandy::coco) fn pmode(&mut self, mut arguments: Arguments) -> Result<(), Error> {
        self.charge(costs::PMODE);
        if !arguments.at_mark(b',') {
            let mode = self.byte_up_to(&mut arguments, 4, "PMODE takes a mode from 0 to 4")?;
            let (row_bytes, pages) = MODES[usize::from(mode)];
            self.basic.ram[PAGE_START] = self.basic.ram[FIRST_PAGE];
            self.use_pages(self.basic.ram[FIRST_PAGE], pages * PAGE)?;
            self.charge(costs::CHOOSE_MODE);
            for (address, byte) in [(PMODE, mode), (ROW_BYTES, row_bytes), (BACKGROUND, 0), (FOREGROUND, 3)] {
                self.basic.ram[address] = byte;
            }
            if !self.goes_on(&arguments) {
                return Ok(());
            }
        }
        let start = self.page(&mut arguments)?;
        self.charge(costs::CHOOSE_PAGE);
        self.use_pages(start, self.basic.ram[PAGE_END].wrapping_sub(self.basic.ram[PAGE_START]))
    }

    /// The high byte of the address of the page whose number comes next.
    fn page(&mut self, arguments: &mut Arguments) -> Result<u8, Error> {
        match self.next_byte(arguments)? {
            number @ 1.. if u16::from(number) <= self.basic.program_start() >> 8 => {
                Ok((number - 1).wrapping_mul(PAGE).wrapping_add(self.basic.ram[FIRST_PAGE]))
            }
            number => Err(out_of_range("pages are numbered from 1 to 8", number)),
        }
    }

    fn use_pages(&mut self, start: u8, length: u8) -> Result<(), Error> {
        let end = start.wrapping_add(length);
        if u16::from(end) > self.basic.program_start() >> 8 {
            return Err(Error::because(Code::IllegalQuantity, "this screen needs more pages than PCLEAR has reserved"));
        }
        (self.basic.ram[PAGE_START], self.basic.ram[PAGE_END]) = (start, end);
        Ok(())
    }

    /// `PCLEAR pages`
    pub(in crate::tandy::coco) fn pclear(&mut self, mut arguments: Arguments) -> Result<(), Error> {
        let pages = self.next_byte(&mut arguments)?;
        if !(1..=8).contains(&pages) {
            return Err(out_of_range("PCLEAR reserves from 1 to 8 pages", pages));
        }
        let start = u16::from_be_bytes([(pages * PAGE).wrapping_add(self.basic.ram[FIRST_PAGE]), 1]);
        if start < self.basic.ram.word_be(PAGE_END) {
            return Err(Error::because(Code::IllegalQuantity, "PCLEAR cannot give up pages that PMODE is using"));
        }
        self.move_program_to(start)
    }

    /// Moves the program, if it fits, and clears its variables.
    pub(in crate::tandy::coco) fn move_program_to(&mut self, start: u16) -> Result<(), Error> {
        let length = self.basic.variables_start().wrapping_sub(self.basic.program_start());
        let edition = self.board.edition;
        if start.saturating_add(length).saturating_add(edition.program_margin) >= self.basic.ram.word_be(STRING_SPACE) {
            return Err(Error::because(Code::IllegalQuantity, "the program does not fit after that many pages"));
        }
        let relink = |line: &Line| costs::RELINK_LINE + costs::RELINK_BYTE * line.text.len() as u64;
        self.charge(costs::PCLEAR + costs::MOVE_BYTE * u64::from(length));
        self.charge(self.basic.program().lines.iter().map(relink).sum());
        self.rejoin_color_loop();
        self.basic.move_program(start)
    }

    /// Gives up as few graphics pages as will let a program be loaded, and says how.
    pub(in crate::tandy::coco) fn give_up_pages(&mut self, program: &Program) -> Option<String> {
        let pages = (0..4).rev().find(|pages| {
            let start = u16::from_be_bytes([self.basic.ram[FIRST_PAGE] + pages * PAGE, 1]);
            self.basic.move_program(start).is_ok() && self.basic.load(program).is_ok()
        })?;
        let typed = match pages {
            0 => format!("POKE 25,{}:NEW", self.basic.ram[FIRST_PAGE]),
            _ => format!("PCLEAR {pages}"),
        };
        Some(format!("typed {typed} first, so that the program fits"))
    }

    /// `PCOPY page TO page`
    pub(in crate::tandy::coco) fn pcopy(&mut self, mut arguments: Arguments) -> Result<(), Error> {
        let (from, to) = (self.page(&mut arguments)?, self.page(&mut arguments)?);
        self.charge(costs::PCOPY);
        self.on_canvas(|canvas| canvas.copy(u16::from(from) << 8, u16::from(to) << 8, u16::from(PAGE) << 8));
        Ok(())
    }
}
