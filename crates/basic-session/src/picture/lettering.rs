//! Our own words in a picture: the help in the window, and a teletype's paper.

use basic_machines::Picture;
use basic_syntax::QUADRANTS;

/// The width and height of a character.
pub const GLYPH_SIZE: usize = 8;

/// The ZX81's chequered blocks, with the first row of the top half and of the bottom half.
const GREYS: [(char, u8, u8); 6] =
    [('▒', 0xAA, 0xAA), ('🮎', 0xAA, 0), ('🮏', 0, 0xAA), ('🮐', 0x55, 0x55), ('🮑', 0xFF, 0x55), ('🮒', 0x55, 0xFF)];

/// Draws text with its top left corner at `(left, top)` and each dot `wide` by `high` pixels.
pub fn write_text(
    picture: &mut Picture,
    (left, top): (usize, usize),
    (wide, high): (usize, usize),
    ink: u32,
    text: &str,
) {
    let (width, height) = (GLYPH_SIZE * wide, GLYPH_SIZE * high);
    for (column, symbol) in text.chars().enumerate() {
        let glyph = glyph(symbol);
        for (down, across) in (0..height).flat_map(|down| (0..width).map(move |across| (down, across))) {
            let (x, y) = (left + column * width + across, top + down);
            if glyph[down / high] << (across / wide) & 0x80 != 0 && x < picture.width && y < picture.height {
                picture.pixels[y * picture.width + x] = ink;
            }
        }
    }
}

/// The shape of an ASCII character, or of one of the graphics that are printed on the machines' keys.
fn glyph(symbol: char) -> [u8; GLYPH_SIZE] {
    let from = |set: &[u8], index: usize| std::array::from_fn(|row| set[index * GLYPH_SIZE + row]);
    if let Some(quarters) = QUADRANTS.iter().position(|&block| block == symbol) {
        let half = |bits: usize| (if bits & 1 != 0 { 0xF0 } else { 0 }) | (if bits & 2 != 0 { 0x0F } else { 0 });
        return std::array::from_fn(|row| half(if row < GLYPH_SIZE / 2 { quarters } else { quarters >> 2 }));
    }
    if let Some(&(_, top, bottom)) = GREYS.iter().find(|grey| grey.0 == symbol) {
        return std::array::from_fn(|row| u8::rotate_left(if row < GLYPH_SIZE / 2 { top } else { bottom }, row as u32));
    }
    match (symbol, basic_charsets::C64_GRAPHICS.chars().position(|graphic| graphic == symbol)) {
        ('!'..='~', _) => from(&basic_charsets::SPECTRUM, symbol as usize - 32),
        ('©', _) => from(&basic_charsets::SPECTRUM, 95),
        ('£', _) => from(&basic_charsets::C64, 28),
        ('↑', _) => from(&basic_charsets::C64, 30),
        ('←', _) => from(&basic_charsets::C64, 31),
        ('↓', _) => std::array::from_fn(|row| glyph('↑')[GLYPH_SIZE - 1 - row]),
        ('→', _) => glyph('←').map(u8::reverse_bits),
        ('□', _) => [0, 0x7E, 0x42, 0x42, 0x42, 0x42, 0x7E, 0],
        (_, Some(index)) => from(&basic_charsets::C64, 64 + index),
        _ => [0; GLYPH_SIZE],
    }
}
