//! What is printed on the keys, and what the ROM makes of them fifty times a second.
//!
//! ```text
//! KSTATE, twice | key, or 255 if free | frames until it is free | frames until it repeats | its code |
//! ```

use basic_syntax::{Keyword, SPECTRUM};
use basic_time::Cycles;
use basic_vm::Ram;

use super::addresses::{CAPS_LOCK, KEY_READY, KSTATE, LAST_K, MODE, REPDEL, REPPER};
use super::costs;
use crate::input::Key;
use crate::sinclair::keys::{HALF_ROWS, KeySet};

pub const CAPS_SHIFT: KeySet = KeySet::SHIFT;
pub const SYMBOL_SHIFT: KeySet = KeySet::of(b'.');
pub const BREAK: [KeySet; 2] = [CAPS_SHIFT, KeySet::SPACE];

// The numbers that the ROM's scan gives to keys.
const CAPS_SHIFT_KEY: u8 = 39;
const SYMBOL_SHIFT_KEY: u8 = 24;
const NO_KEY: u8 = 255;

/// What both shifts give together.
const EXTEND: u8 = 14;
pub const GRAPHICS_MODE: u8 = 2;
/// The two halves of KSTATE, in the order in which the ROM tries them.
const SLOTS: [u16; 2] = [KSTATE + 4, KSTATE];
/// A key has to be up for this many frames before it can be pressed anew.
const RELEASE_FRAMES: u8 = 5;

/// The keys that give signs with SYMBOL SHIFT, and the signs.
const SIGNS: (&[u8], &[u8]) = (b"1234567890zxcvbnmhjklrtop", b"!@#$%&'()_:`?/*,.^-+=<>;\"");
/// The other keys give keywords.
#[rustfmt::skip]
const KEYWORDS: [(u8, Keyword); 11] = {
    use Keyword::*;
    [
        (b'q', LessOrEqual), (b'w', NotEqual), (b'e', GreaterOrEqual), (b'y', And), (b'u', Or), (b'i', At),
        (b'a', Stop), (b's', Not), (b'd', Step), (b'f', To), (b'g', Then),
    ]
};
/// What the digits give with CAPS SHIFT: DELETE, EDIT, CAPS LOCK, TRUE and INVERSE VIDEO, the arrows and GRAPHICS.
const EDITING_CODES: [u8; 10] = [12, 7, 6, 4, 5, 8, 10, 11, 9, 15];

/// The Spectrum's keys for a key of the PC.
pub fn chord(key: Key) -> KeySet {
    let shifted = |label| CAPS_SHIFT | KeySet::of(label);
    match key {
        Key::Symbol(letter @ 'A'..='Z') => shifted(letter.to_ascii_lowercase() as u8),
        Key::Symbol(plain @ ('a'..='z' | '0'..='9' | ' ')) => KeySet::of(plain as u8),
        Key::Symbol(sign) => {
            let index = SIGNS.1.iter().position(|&code| Some(code) == SPECTRUM.characters.code(sign));
            index.map_or(KeySet::NONE, |index| SYMBOL_SHIFT | KeySet::of(SIGNS.0[index]))
        }
        Key::Enter => KeySet::of(b'\n'),
        Key::Left => shifted(b'5'),
        Key::Down => shifted(b'6'),
        Key::Up => shifted(b'7'),
        Key::Right => shifted(b'8'),
        Key::Backspace | Key::Delete => shifted(b'0'),
        Key::Tab => shifted(b'1'),
        Key::Alt => shifted(b'9'),
        Key::Break => shifted(b' '),
        Key::Shift => CAPS_SHIFT,
        Key::Control => SYMBOL_SHIFT,
        _ => KeySet::NONE,
    }
}

/// The keys that a scan has found, by number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scan {
    pub key: u8,
    pub shift: u8,
}

/// The number of each key that is down, in the order in which the ROM meets them.
fn numbers(down: KeySet) -> impl Iterator<Item = u8> {
    let keys = (0..8u8).flat_map(|row| (0..5).map(move |bit| (row, bit)));
    keys.filter(move |&(row, bit)| down.half_row(row.into()) >> bit & 1 != 0).map(|(row, bit)| 39 - row - 8 * bit)
}

impl Scan {
    /// `None` for two keys of which neither is a shift, or for more.
    pub fn of(down: KeySet) -> Option<Self> {
        if down == KeySet::NONE {
            return Some(Self { key: NO_KEY, shift: NO_KEY });
        }
        let mut keys = numbers(down);
        match (keys.next()?, keys.next(), keys.next()) {
            (key, None, _) => Some(Self { key, shift: NO_KEY }),
            (shift @ (CAPS_SHIFT_KEY | SYMBOL_SHIFT_KEY), Some(key), None)
            | (key, Some(shift @ SYMBOL_SHIFT_KEY), None) => Some(Self { key, shift }),
            _ => None,
        }
    }

    /// The capital letter, digit or control code on the key, unless it is a shift alone.
    pub fn main_code(self) -> Option<u8> {
        if self.key >= CAPS_SHIFT_KEY || (self.key, self.shift) == (SYMBOL_SHIFT_KEY, NO_KEY) {
            return None;
        }
        let place = usize::from(39 - self.key);
        Some(match HALF_ROWS[place % 8][place / 8] {
            b'\n' => b'\r',
            b'.' => EXTEND,
            label => label.to_ascii_uppercase(),
        })
    }
}

/// The character that a main code gives with a shift, in L mode.
pub fn decode(main: u8, shift: u8, caps_lock: bool) -> u8 {
    let label = main.to_ascii_lowercase();
    match (main, shift) {
        (..b'0', _) => main,
        (_, SYMBOL_SHIFT_KEY) => match SIGNS.0.iter().position(|&known| known == label) {
            Some(index) => SIGNS.1[index],
            None => KEYWORDS.iter().find(|key| key.0 == label).and_then(|key| SPECTRUM.token(key.1)).unwrap_or(0) as u8,
        },
        (b'0'..=b'9', CAPS_SHIFT_KEY) => EDITING_CODES[usize::from(main - b'0')],
        _ if caps_lock || shift == CAPS_SHIFT_KEY => main,
        _ => label,
    }
}

/// The character that a key of the PC gives, or 0.
pub fn code(key: Key) -> u8 {
    Scan::of(chord(key)).and_then(|scan| Some(decode(scan.main_code()?, scan.shift, false))).unwrap_or(0)
}

/// What a key gives in G mode: a user-defined graphic for a letter, a block for a digit.
pub fn graphic(main: u8, shifted: bool) -> Option<u8> {
    match main {
        b'A'..=b'U' => Some(144 + (main - b'A')),
        b'1'..=b'8' => Some((128 + (main & 7)) ^ if shifted { 15 } else { 0 }),
        _ => None,
    }
}

/// What a frame's scan came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Nothing,
    Held,
    Pressed,
    Repeated,
}

/// The keyboard's part of the frame interrupt. Gives also the T-states that it takes more than with no key down.
#[inline]
pub fn poll(ram: &mut Ram, down: KeySet) -> (Event, Cycles) {
    let is_idle = down == KeySet::NONE && SLOTS.iter().all(|&slot| is_free(ram, slot));
    if is_idle { (Event::Nothing, Cycles::ZERO) } else { follow_keys(ram, down) }
}

fn is_free(ram: &Ram, slot: u16) -> bool {
    ram[slot] & 0x80 != 0
}

#[inline(never)]
fn follow_keys(ram: &mut Ram, down: KeySet) -> (Event, Cycles) {
    let mut cycles = scanning_cycles(down);
    let Some(scan) = Scan::of(down) else { return (Event::Nothing, cycles) };
    for slot in SLOTS {
        if !is_free(ram, slot) {
            cycles += costs::AGE_KEY;
            ram[slot + 1] = ram[slot + 1].wrapping_sub(1);
            ram[slot] = if ram[slot + 1] == 0 { NO_KEY } else { ram[slot] };
        }
    }
    let Some(main) = scan.main_code() else { return (Event::Nothing, cycles) };
    let (event, slot) = if let Some(slot) = SLOTS.into_iter().find(|&slot| ram[slot] == main) {
        ram[slot + 1] = RELEASE_FRAMES;
        ram[slot + 2] = ram[slot + 2].wrapping_sub(1);
        if ram[slot + 2] != 0 {
            return (Event::Held, cycles + costs::HOLD_KEY);
        }
        ram[slot + 2] = ram[REPPER];
        (Event::Repeated, slot)
    } else if let Some(slot) = SLOTS.into_iter().find(|&slot| is_free(ram, slot)) {
        let graphic = graphic(main, scan.shift != NO_KEY).filter(|_| ram[MODE] == GRAPHICS_MODE);
        let code = graphic.unwrap_or_else(|| decode(main, scan.shift, ram[CAPS_LOCK.address] & CAPS_LOCK.mask != 0));
        ram.set_array(slot, [main, RELEASE_FRAMES, ram[REPDEL], code]);
        (Event::Pressed, slot)
    } else {
        return (Event::Nothing, cycles + costs::HOLD_KEY);
    };
    ram[LAST_K] = ram[slot + 3];
    ram[KEY_READY.address] |= KEY_READY.mask;
    (event, cycles + if event == Event::Pressed { costs::PRESS_KEY } else { costs::REPEAT_KEY })
}

/// What the keys that are down add to a scan, which shifts each out of its half-row.
pub fn scanning_cycles(down: KeySet) -> Cycles {
    if down == KeySet::NONE {
        Cycles::ZERO
    } else {
        numbers(down).map(|key| costs::FIND_KEY + costs::SHIFT_KEY * u64::from((39 - key) / 8)).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_chord_types_its_own_character() {
        for ascii in (b' '..=b'z').filter(|ascii| !b"[\\]".contains(ascii)) {
            assert_eq!(code(Key::Symbol(ascii.into())), ascii);
        }
        assert_eq!([Key::Left, Key::Enter, Key::Shift].map(code), [8, 13, 0]);
    }

    #[test]
    fn a_held_key_repeats_after_its_delay() {
        let mut ram = Ram::default();
        ram.write_all(KSTATE, &[255, 0, 0, 0, 255, 0, 0, 0, 0, 3, 2]);
        let events = [(); 6].map(|()| poll(&mut ram, KeySet::of(b'a')).0);
        assert_eq!(events, [Event::Pressed, Event::Held, Event::Held, Event::Repeated, Event::Held, Event::Repeated]);
        assert_eq!(ram[LAST_K], b'a');
    }
}
