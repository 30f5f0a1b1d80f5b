//! The machine's two codes for characters: PETSCII, which programs print, and the screen codes of video memory.

use basic_charsets::C64_GRAPHICS;

pub const STOP: u8 = 0x03;
pub const LOCK_CASE: u8 = 0x08;
pub const UNLOCK_CASE: u8 = 0x09;
pub const RETURN: u8 = 0x0D;
pub const LOWER_CASE: u8 = 0x0E;
pub const DOWN: u8 = 0x11;
pub const REVERSE_ON: u8 = 0x12;
pub const HOME: u8 = 0x13;
pub const DELETE: u8 = 0x14;
pub const RIGHT: u8 = 0x1D;
/// The bit that shift adds to most codes.
pub const SHIFTED: u8 = 0x80;
pub const RUN: u8 = STOP | SHIFTED;
pub const SHIFTED_RETURN: u8 = RETURN | SHIFTED;
pub const UPPER_CASE: u8 = LOWER_CASE | SHIFTED;
pub const UP: u8 = DOWN | SHIFTED;
pub const REVERSE_OFF: u8 = REVERSE_ON | SHIFTED;
pub const CLEAR: u8 = HOME | SHIFTED;
pub const INSERT: u8 = DELETE | SHIFTED;
pub const LEFT: u8 = RIGHT | SHIFTED;
pub const PI: u8 = 0xFF;
/// The code that the pi key gives.
pub const PI_KEY: u8 = 0xDE;

/// The control codes that choose each colour (Programmer's Reference Guide, appendix C).
pub const COLOURS: [u8; 16] = [144, 5, 28, 159, 156, 30, 31, 158, 129, 149, 150, 151, 152, 153, 154, 155];

/// The bit of a screen code that swaps ink and paper.
pub const REVERSED: u8 = 0x80;

/// The glyph that shows a code. A control code shows as a reversed symbol.
#[inline]
pub const fn screen_code(code: u8) -> u8 {
    match code {
        0x00..=0x1F => code | REVERSED,
        0x20..=0x5F => code & 0x3F,
        0x60..=0x7F => code - 0x20,
        0x80..=0x9F => code | 0x40,
        0xA0..=0xFE => code & 0x7F | 0x40,
        PI => screen_code(PI_KEY),
    }
}

/// The code that the editor reads a glyph as. Between quotes a reversed symbol is a control code.
pub fn from_screen_code(glyph: u8, quoted: bool) -> u8 {
    let code = glyph & 0x3F | if glyph & 0x40 == 0 { 0 } else { SHIFTED };
    if glyph & 0x20 != 0 || quoted && glyph & REVERSED != 0 { code } else { code | 0x40 }
}

/// The nearest Unicode character to a glyph of either set, leaving reversal aside.
pub fn symbol(glyph: u8, lower_case: bool) -> char {
    match (glyph & !REVERSED, lower_case) {
        (glyph @ 1..=26, true) => char::from(glyph + 0x60),
        (glyph @ 65..=90, true) => char::from(glyph),
        (94 | 95 | 105, true) => '▒',
        (122, true) => '✓',
        (28, _) => '£',
        (30, _) => '↑',
        (31, _) => '←',
        (glyph @ ..=31, _) => char::from(glyph + 0x40),
        (glyph @ ..=63, _) => char::from(glyph),
        (glyph, _) => C64_GRAPHICS.chars().nth(usize::from(glyph - 64)).unwrap_or(' '),
    }
}

/// The code for a typed character. Capitals are shifted only where that is how they show.
pub fn from_char(symbol: char, lower_case: bool) -> Option<u8> {
    match symbol {
        '\n' => Some(RETURN),
        '£' => Some(b'\\'),
        '↑' => Some(b'^'),
        '←' => Some(b'_'),
        'π' => Some(PI_KEY),
        'a'..='z' => Some(symbol.to_ascii_uppercase() as u8),
        'A'..='Z' if lower_case => Some(symbol as u8 | SHIFTED),
        ' '..='_' => Some(symbol as u8),
        _ => basic_media::pasted_code(symbol),
    }
}

/// A file's name as the host knows it: letters of either case are capitals.
pub fn file_name(name: &[u8]) -> String {
    let plain = |&code: &u8| match code {
        0xC1..=0xDA | 0xA0 => char::from(code & !SHIFTED),
        _ => char::from(code),
    };
    name.iter().map(plain).collect::<String>().trim_end().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_key_shows_reads_back_as_that_key() {
        for code in (0x00..=0x5F).chain(0x80..=0xDF) {
            assert_eq!(from_screen_code(screen_code(code), true), code);
        }
    }

    #[test]
    fn every_graphic_has_its_symbol() {
        assert_eq!(C64_GRAPHICS.chars().count(), 64);
        assert_eq!([81, 94, 102, 127].map(|glyph| symbol(glyph, false)), ['●', 'π', '▒', '▚']);
    }
}
