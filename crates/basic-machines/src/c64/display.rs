//! What the video chip shows, for the host.

use basic_chips::commodore::{PALETTE, Vic, VideoMemory};
use basic_vm::Ram;

use super::address::{CIA_2, COLOUR_RAM, VIC};
use super::board::Board;
use super::petscii::{self, REVERSED};
use crate::screen::{Cell, Picture, TextScreen};

const COLUMNS: u16 = 40;
const ROWS: u16 = 25;
const VIDEO_REGISTERS: u16 = 0x2F;
/// The bit of the glyphs' address that tells the second character set from the first.
const LOWER_CASE_SET: u16 = 0x800;

impl Board {
    pub fn draw(&self, ram: &Ram, now: u64, picture: &mut Picture) {
        picture.reset(Vic::WIDTH, self.vic.height(), 0);
        self.vic.draw(now, VideoMemory { ram: ram.bytes(), charset: &self.charset }, &mut picture.pixels);
    }

    pub fn text(&self, ram: &Ram) -> TextScreen {
        let glyphs = self.vic.glyph_address();
        let lower_case = VideoMemory::is_charset(glyphs) && glyphs & LOWER_CASE_SET != 0;
        let cell = |place: u16| {
            let (glyph, paper) = self.vic.glyph_and_paper(ram[self.vic.screen_address() + place]);
            let ink = self.vic.colour_ram[usize::from(place)] & 15;
            let (ink, paper) = if glyph & REVERSED == 0 { (ink, paper) } else { (paper, ink) };
            let [ink, paper] = [ink, paper].map(|colour| PALETTE[usize::from(colour)]);
            Cell { symbol: petscii::symbol(glyph, lower_case), ink, paper }
        };
        TextScreen {
            rows: (0..ROWS).map(|row| (row * COLUMNS..(row + 1) * COLUMNS).map(cell).collect()).collect(),
            border: PALETTE[usize::from(self.vic.border())],
            has_graphics: self.vic.shows_graphics(),
        }
    }

    /// The RAM, with the video registers, the colours and the choice of video bank in their places.
    pub fn memory(&self, ram: &Ram) -> Vec<u8> {
        let mut memory = ram.bytes().to_vec();
        (VIC..VIC + VIDEO_REGISTERS).for_each(|address| memory[usize::from(address)] = self.vic.stored(address));
        memory[usize::from(COLOUR_RAM)..][..self.vic.colour_ram.len()].copy_from_slice(&self.vic.colour_ram);
        memory[usize::from(CIA_2)] = self.cia_2.ports[0].levels();
        memory
    }
}
