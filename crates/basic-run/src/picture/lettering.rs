//! Our own words in a picture: the help in the window, and a teletype's paper.

use basic_machines::Picture;

/// The width and height of a character.
pub const GLYPH_SIZE: usize = 8;

/// Draws ASCII text with its top left corner at `(left, top)` and each dot `zoom` pixels across.
pub fn write_text(picture: &mut Picture, (left, top): (usize, usize), zoom: usize, ink: u32, text: &str) {
    let size = GLYPH_SIZE * zoom;
    for (column, symbol) in text.chars().enumerate() {
        let index = if symbol.is_ascii_lowercase() { symbol as usize - 96 } else { symbol as usize % 128 };
        let glyph = &basic_charsets::C64[2048 + index * GLYPH_SIZE..][..GLYPH_SIZE];
        for (down, across) in (0..size).flat_map(|down| (0..size).map(move |across| (down, across))) {
            let (x, y) = (left + column * size + across, top + down);
            if glyph[down / zoom] << (across / zoom) & 0x80 != 0 && x < picture.width && y < picture.height {
                picture.pixels[y * picture.width + x] = ink;
            }
        }
    }
}
