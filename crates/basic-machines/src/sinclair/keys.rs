//! The forty keys of a Sinclair keyboard: eight half-rows of five, each picked by one address line.

use std::ops::BitOr;

use crate::input::Key;
use crate::keyboard::KeyCap;

/// Each half-row from the edge of the keyboard inwards. `^` is the shift on the left; `.` is the ZX81's full stop and
/// the Spectrum's SYMBOL SHIFT.
pub const HALF_ROWS: [&[u8; 5]; 8] = [b"^zxcv", b"asdfg", b"qwert", b"12345", b"09876", b"poiuy", b"\nlkjh", b" .mnb"];

/// A set of keys: a byte for each half-row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KeySet(u64);

impl KeySet {
    pub const NONE: Self = Self(0);
    pub const SHIFT: Self = Self::of(b'^');
    pub const SPACE: Self = Self::of(b' ');

    /// The key with this label in [`HALF_ROWS`], or none.
    pub const fn of(label: u8) -> Self {
        let mut index = 0;
        while index < 40 {
            if HALF_ROWS[index / 5][index % 5] == label {
                return Self(1 << (index / 5 * 8 + index % 5));
            }
            index += 1;
        }
        Self::NONE
    }

    pub fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// A set bit for each of these keys in the half-row.
    pub fn half_row(self, row: usize) -> u8 {
        self.0.to_le_bytes()[row]
    }

    /// The five low bits of port 254 when these keys are down: 0 for a key in any half-row whose address line is low.
    pub fn read(self, address_high: u8) -> u8 {
        (0..8).filter(|row| address_high >> row & 1 == 0).fold(0x1F, |bits, row| bits & !self.half_row(row))
    }
}

impl BitOr for KeySet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// A key that is pressed by the PC's key for this letter, digit or sign.
pub const fn cap(label: &'static str, legends: &'static [&'static str]) -> KeyCap {
    named_cap(label, Key::Symbol(label.as_bytes()[0].to_ascii_lowercase() as char), legends)
}

pub const fn named_cap(label: &'static str, key: Key, legends: &'static [&'static str]) -> KeyCap {
    KeyCap { label, key, width: KeyCap::WIDTH, legends }
}

/// The PC keys that are held, each with the chord that it stands for.
#[derive(Clone, Debug, Default)]
pub struct Matrix {
    held: Vec<(Key, KeySet)>,
}

impl Matrix {
    pub fn press(&mut self, key: Key, chord: KeySet) {
        self.release(key);
        self.held.push((key, chord));
    }

    pub fn release(&mut self, key: Key) {
        self.held.retain(|&(held, _)| held != key);
    }

    pub fn held(&self) -> impl Iterator<Item = Key> {
        self.held.iter().map(|&(key, _)| key)
    }

    pub fn holds(&self, key: Key) -> bool {
        self.held.iter().any(|&(held, _)| held == key)
    }

    /// The machine's keys that are down. A symbol's chord decides about shift, whatever the PC needed to type it.
    pub fn down(&self) -> KeySet {
        let symbol_held = self.held.iter().any(|(key, _)| matches!(key, Key::Symbol(c) if c.is_ascii_punctuation()));
        let counts = |key: Key| key != Key::Shift || !symbol_held;
        self.held.iter().filter(|&&(key, _)| counts(key)).fold(KeySet::NONE, |down, &(_, chord)| down | chord)
    }
}

/// The caps of a keyboard, once it is found to have all forty keys and every keyword.
#[cfg(test)]
pub fn checked_caps(
    keyboard: &'static crate::Keyboard,
    dialect: &basic_syntax::Dialect,
    chord: fn(Key) -> KeySet,
) -> impl Iterator<Item = &'static crate::KeyCap> {
    let caps = || keyboard.rows.iter().copied().flatten();
    let keys = caps().fold(KeySet::NONE, |keys, cap| keys | chord(cap.key));
    assert!((0..8).all(|row| keys.half_row(row) == 0x1F));
    assert!(dialect.keywords().all(|(_, word, _)| caps().any(|cap| cap.legends.contains(&word))));
    caps()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_port_reads_the_half_rows_whose_lines_are_low() {
        let down = KeySet::of(b'd') | KeySet::of(b'6');
        assert_eq!([0xFD, 0xEF, 0xED, 0xFE].map(|high| down.read(high)), [0x1B, 0x0F, 0x0B, 0x1F]);
    }

    #[test]
    fn shift_stays_down_while_any_chord_needs_it() {
        let mut matrix = Matrix::default();
        matrix.press(Key::Left, KeySet::SHIFT | KeySet::of(b'5'));
        matrix.press(Key::Up, KeySet::SHIFT | KeySet::of(b'7'));
        matrix.release(Key::Left);
        assert_eq!(matrix.down(), KeySet::SHIFT | KeySet::of(b'7'));
    }
}
