//! Text and bitmap graphics, eight pixels at a time (Bauer, section 3.7.3).

use super::VideoMemory;
use super::registers::{BACKGROUND, Registers};

pub const COLUMNS: i32 = 40;
/// The sprite coordinate of the first column's left edge, with no scrolling.
pub const LEFT: i32 = 24;
/// The raster line of the first row's top, with no scrolling.
pub const TOP: usize = 48;
const HEIGHT: usize = 200;
/// Where the chip reads its bank when it has no row to show.
const IDLE_ADDRESS: u16 = 0x3FFF;
/// Extended colour mode holds these address lines low.
const EXTENDED_COLOUR_LINES: u16 = 0x0600;

/// Eight pixels.
#[derive(Clone, Copy)]
pub struct Strip {
    bits: u8,
    /// Whether the bits go in pairs.
    multicolour: bool,
    /// By the value of a pair; a single bit picks the first or the last.
    colours: [u8; 4],
}

impl Strip {
    pub fn pixel(self, index: usize) -> u8 {
        let source =
            if self.multicolour { self.bits >> (6 - (index & 6)) & 3 } else { (self.bits >> (7 - index) & 1) * 3 };
        self.colours[usize::from(source)]
    }

    /// The pixels that hide a sprite behind them and collide with it.
    pub fn foreground(self) -> u8 {
        if self.multicolour { (self.bits >> 1 & 0x55) * 3 } else { self.bits }
    }
}

/// The graphics under one setting of the registers.
#[derive(Clone, Copy)]
pub struct Graphics<'a> {
    pub registers: &'a Registers,
    pub memory: VideoMemory<'a>,
    pub colour_ram: &'a [u8; 1024],
}

impl Graphics<'_> {
    /// The sprite coordinate of the first column.
    pub fn left(self) -> i32 {
        LEFT + self.registers.scroll_x()
    }

    #[inline]
    pub fn strip(self, line: usize, column: i32) -> Strip {
        let registers = self.registers;
        let (extended, multicolour) = (registers.extended_colour_mode(), registers.multicolour_mode());
        let fetch = |address: u16| self.memory.read(if extended { address & !EXTENDED_COLOUR_LINES } else { address });
        let background = |number: u8| registers.colour(BACKGROUND + usize::from(number));
        let plain = |bits, paper, ink| Strip { bits, multicolour: false, colours: [paper, 0, 0, ink] };

        let y = line.wrapping_sub(TOP + registers.scroll_y());
        if y >= HEIGHT {
            return plain(fetch(registers.bank_address() | IDLE_ADDRESS), background(0), 0);
        }
        let (cell, row) = ((y / 8 * 40) as u16 + column as u16, (y % 8) as u16);
        let (code, colour) =
            (self.memory.read(registers.screen_address() + cell), self.colour_ram[usize::from(cell)] & 15);
        let mut strip = if registers.bitmap_mode() {
            let bits = fetch((registers.glyph_address() & 0xE000) + cell * 8 + row);
            let colours = [background(0), code >> 4, code & 15, colour];
            if multicolour { Strip { bits, multicolour, colours } } else { plain(bits, code & 15, code >> 4) }
        } else {
            let bits = fetch(registers.glyph_address() + u16::from(code) * 8 + row);
            if multicolour {
                Strip {
                    bits,
                    multicolour: colour >= 8,
                    colours: [background(0), background(1), background(2), colour & 7],
                }
            } else {
                plain(bits, background(if extended { code >> 6 } else { 0 }), colour)
            }
        };
        // These mixtures of modes are black, though sprites still collide with them.
        if extended && (multicolour || registers.bitmap_mode()) {
            strip.colours = [0; 4];
        }
        strip
    }

    /// The foreground among `width` pixels (at most 56) from sprite coordinate `x`, leftmost in bit 63.
    pub fn foreground(self, line: usize, x: i32, width: i32) -> u64 {
        let offset = x - self.left();
        let (first, last) = (offset >> 3, (offset + width - 1) >> 3);
        let strips = (first.max(0)..=last.min(COLUMNS - 1))
            .map(|column| u64::from(self.strip(line, column).foreground()) << (56 - 8 * (column - first)));
        strips.fold(0, |all, strip| all | strip) << (offset & 7)
    }
}
