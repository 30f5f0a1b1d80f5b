//! Draws a frame, line by line: graphics, then sprites, then the border over both.

use std::ops::Range;

use super::graphics::{COLUMNS, Graphics};
use super::registers::{BACKGROUND, BORDER, Registers};
use super::sprite::Sprite;

/// The sixteen colours as `0x00RRGGBB`, from Philip Timmermann's "Colodore" measurements.
pub const PALETTE: [u32; 16] = [
    0x000000, 0xFFFFFF, 0x813338, 0x75CEC8, 0x8E3C97, 0x56AC4D, 0x2E2C9B, 0xEDF171, 0x8E5029, 0x553800, 0xC46C71,
    0x4A4A4A, 0x7B7B7B, 0xA9FF9F, 0x706DEB, 0xB2B2B2,
];

pub const WIDTH: usize = 384;
/// The sprite coordinate of the picture's left edge.
pub const LEFT_EDGE: i32 = -8;

/// The raster lines between the upper and lower borders (Bauer, section 3.9).
pub fn open_lines(registers: &Registers) -> Range<usize> {
    match (registers.display_enabled(), registers.has_25_rows()) {
        (false, _) => 0..0,
        (true, true) => 51..251,
        (true, false) => 55..247,
    }
}

/// The pixels between the side borders.
fn open_pixels(registers: &Registers) -> Range<usize> {
    let (left, right) = if registers.has_40_columns() { (24, 344) } else { (31, 335) };
    (left - LEFT_EDGE) as usize..(right - LEFT_EDGE) as usize
}

/// What the chip carries from one line to the next.
#[derive(Default)]
pub struct Scanner {
    /// Which of its own lines each sprite shows next, if it has started.
    sprite_lines: [Option<usize>; 8],
    between_borders: bool,
}

impl Scanner {
    /// Passes over a raster line, and draws it if there is somewhere to.
    pub fn scan(&mut self, graphics: Graphics, line: usize, pixels: Option<&mut [u32]>) {
        let registers = graphics.registers;
        let open = open_lines(registers);
        if line == open.end || open.is_empty() {
            self.between_borders = false;
        } else if line == open.start {
            self.between_borders = true;
        }
        if let Some(pixels) = pixels {
            pixels.fill(PALETTE[usize::from(registers.colour(BORDER))]);
            if self.between_borders {
                let (colours, open) = (self.colours(graphics, line), open_pixels(registers));
                for (pixel, &colour) in pixels[open.clone()].iter_mut().zip(&colours[open]) {
                    *pixel = PALETTE[usize::from(colour)];
                }
            }
        }
        for (number, next) in self.sprite_lines.iter_mut().enumerate() {
            *next = next.map(|line| line + 1).filter(|&line| line < Sprite::new(registers, number).height());
        }
        for sprite in Sprite::enabled(registers).filter(|sprite| sprite.y() == line % 256) {
            self.sprite_lines[sprite.number()].get_or_insert(0);
        }
    }

    fn colours(&self, graphics: Graphics, line: usize) -> [u8; WIDTH] {
        let mut colours = [graphics.registers.colour(BACKGROUND); WIDTH];
        let mut foreground = [false; WIDTH];
        for column in 0..COLUMNS {
            let (strip, left) = (graphics.strip(line, column), (graphics.left() + 8 * column - LEFT_EDGE) as usize);
            for index in 0..8 {
                colours[left + index] = strip.pixel(index);
                foreground[left + index] = strip.foreground() << index & 0x80 != 0;
            }
        }
        // The lowest sprite wins a pixel even if it is then hidden by the graphics.
        let mut taken = [false; WIDTH];
        for (number, sprite_line) in self.sprite_lines.iter().enumerate() {
            let Some(sprite_line) = *sprite_line else { continue };
            let sprite = Sprite::new(graphics.registers, number);
            let data = sprite.data(sprite_line, graphics.memory);
            for offset in 0..sprite.width() {
                let x = (sprite.x() + offset - LEFT_EDGE) as usize;
                let Some(colour) = sprite.pixel(data, offset).filter(|_| x < WIDTH && !taken[x]) else { continue };
                taken[x] = true;
                if !(sprite.is_behind() && foreground[x]) {
                    colours[x] = colour;
                }
            }
        }
        colours
    }
}
