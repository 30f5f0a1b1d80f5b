//! The escapes that the Spectrum's listings and the ZX81's have in common.

use basic_syntax::QUADRANTS;

use super::{Escape, between, key};

/// The escape for any code.
pub(crate) fn numbered(code: u8) -> String {
    format!("\\{{{code}}}")
}

/// `\{17}` or `\{0x11}`.
pub(super) fn read_numbered(text: &str) -> Option<Escape> {
    let (number, length) = between(text, "\\{", '}')?;
    let code = match number.strip_prefix("0x").or(number.strip_prefix("0X")) {
        Some(digits) => u8::from_str_radix(digits, 16),
        None => number.parse(),
    };
    Some(key(code.ok()?, length))
}

/// The halves of a block graphic, indexed by a bit for the top and a bit for the bottom.
const HALVES: [u8; 4] = *b" '.:";

/// The block that a backslash and its left and right halves draw.
pub(super) fn read_block(text: &str) -> Option<char> {
    let &[b'\\', left, right, ..] = text.as_bytes() else { return None };
    let half = |sign| HALVES.iter().position(|&half| half == sign).map(|bits| bits & 1 | (bits & 2) << 1);
    Some(QUADRANTS[half(left)? | half(right)? << 1])
}

pub(super) fn spell_block(block: char) -> Option<String> {
    let quarters = QUADRANTS.iter().position(|&quadrant| quadrant == block)?;
    let half = |quarters: usize| char::from(HALVES[quarters & 1 | quarters >> 1 & 2]);
    Some(format!("\\{}{}", half(quarters), half(quarters >> 1)))
}
