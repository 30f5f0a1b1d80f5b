//! The screen as pixels and as characters.

use basic_chips::tandy::{Display, Glyphs, Raster, VideoMode};

use super::output::COLUMNS;
use crate::screen::{Cell, Picture, TextScreen};

pub(crate) const CHARSET_SIZE: usize = size_of::<Glyphs>();
/// Two pixels last a cycle of the colour carrier, and a square one would last 7/12 of it.
pub(crate) const PIXEL_ASPECT: f32 = 6.0 / 7.0;
const ROWS: u16 = 16;

/// By the bits top left, top right, bottom left and bottom right.
const QUARTERS: [char; 16] = [' ', '▗', '▖', '▄', '▝', '▐', '▞', '▟', '▘', '▚', '▌', '▙', '▀', '▜', '▛', '█'];

pub(super) fn draw(display: &Display, read: impl Fn(u16) -> u8, picture: &mut Picture) {
    picture.reset(Display::WIDTH, Display::HEIGHT, display.mode.border());
    display.draw(read, &mut picture.pixels);
}

/// While a bitmap is shown, the cells are those of the text screen behind it.
pub(super) fn text(mode: VideoMode, raster: Raster, screen: u16, read: impl Fn(u16) -> u8) -> TextScreen {
    let start = if mode.graphics { screen } else { raster.start };
    let is_text = !mode.graphics && !mode.external && raster == mode.raster(raster.start);
    let cell = |index: u16| {
        let byte = read(start.wrapping_add(index));
        let (ink, paper) = mode.cell_colours(byte);
        Cell { symbol: symbol(byte), ink, paper, is_text }
    };
    TextScreen {
        rows: (0..ROWS).map(|row| (0..COLUMNS).map(|column| cell(row * COLUMNS + column)).collect()).collect(),
        border: mode.border(),
        has_graphics: !is_text,
        origin: Display::ORIGIN,
        cell_size: Display::CELL_SIZE,
    }
}

/// Inverse letters read as the small letters that print them.
fn symbol(byte: u8) -> char {
    match (byte, byte % 64) {
        (0x80.., _) => QUARTERS[usize::from(byte % 16)],
        (1..=26, _) => char::from(byte + b'`'),
        (_, 30) => '↑',
        (_, 31) => '←',
        (_, glyph @ 0..32) => char::from(glyph + b'@'),
        (_, glyph) => char::from(glyph),
    }
}
