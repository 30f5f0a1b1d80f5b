//! The keyboard: eight columns of seven keys, laid out alike on the CoCo and the MC-10 but for the special
//! keys. The Dragon has the CoCo's rows, wired in another order.
//!
//! ```text
//! row 0  @ A B C D E F G      row 3  X Y Z, then special keys, space      row 6  special keys, SHIFT
//! row 1  H I J K L M N O      row 4  0 1 2 3 4 5 6 7
//! row 2  P Q R S T U V W      row 5  8 9 : ; , - . /
//! ```
//!
//! A key's place is eight times its row plus its column.

use std::collections::VecDeque;

use basic_time::Cycles;

use crate::input::{Input, InputQueue, Joystick, Key};

/// The codes of the keys that do not type a character.
pub(crate) mod key_code {
    pub const BREAK: u8 = 0x03;
    pub const BACKSPACE: u8 = 0x08;
    pub const CLEAR: u8 = 0x0c;
    pub const ENTER: u8 = 0x0d;
    pub const PAUSE: u8 = 0x13;
    pub const ERASE_LINE: u8 = 0x15;
}

/// Keys that are down together, as a bit for each place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Chord(u64);

impl Chord {
    pub const SPACE: u8 = 31;
    pub const BREAK: u8 = 50;
    pub const SHIFT: u8 = 55;

    pub const fn of(place: u8) -> Self {
        Self(1 << place)
    }

    pub const fn with(self, place: u8) -> Self {
        Self(self.0 | 1 << place)
    }

    /// The keys that are in the same places throughout the family.
    pub fn common(key: Key) -> Option<Self> {
        let symbol = match key {
            Key::Shift => return Some(Self::of(Self::SHIFT)),
            Key::Break => return Some(Self::of(Self::BREAK)),
            Key::Symbol(symbol) => u8::try_from(symbol).ok()?,
            _ => return None,
        };
        Some(match symbol {
            b' ' => Self::of(Self::SPACE),
            b'@' => Self::of(0),
            b'a'..=b'z' => Self::of(symbol - b'`'),
            b'A'..=b'Z' => Self::of(symbol - b'@').with(Self::SHIFT),
            b'0'..=b';' => Self::of(symbol - 0x10),
            b','..=b'/' => Self::of(symbol),
            b'!'..=b'+' => Self::of(symbol).with(Self::SHIFT),
            b'<'..=b'?' => Self::of(symbol - 0x10).with(Self::SHIFT),
            _ => return None,
        })
    }

    /// What a key of rows 4 and 5 types.
    pub fn sign_at(place: u8, shifted: bool) -> u8 {
        if shifted == (place < b',') { place } else { place + 0x10 }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Keyboard {
    pub queue: InputQueue,
    /// The keys of the PC that are down, oldest first.
    pub held: Vec<(Key, Chord)>,
    /// The rows that are down in each column.
    columns: [u8; 8],
    pub joysticks: [Joystick; 2],
    /// Text that waits to be asked for.
    pub typed: VecDeque<u8>,
    /// When BREAK went down, if nothing has looked at the keyboard since.
    pub unseen_break: Option<Cycles>,
}

impl Keyboard {
    /// Takes in the inputs whose time has come.
    #[inline]
    pub fn update(&mut self, now: Cycles, chord: fn(Key) -> Option<Chord>) {
        while self.queue.next_time() <= now.0 {
            let at = Cycles(self.queue.next_time());
            let Some(input) = self.queue.pop_due(now.0) else { return };
            self.apply(at, input, chord);
        }
    }

    fn apply(&mut self, at: Cycles, input: Input, chord: fn(Key) -> Option<Chord>) {
        match input {
            Input::Press(key) => {
                self.held.retain(|&(held, _)| held != key);
                self.held.extend(chord(key).map(|chord| (key, chord)));
                if key == Key::Break {
                    self.unseen_break = Some(at);
                    self.typed.clear();
                }
            }
            Input::Release(key) => self.held.retain(|&(held, _)| held != key),
            Input::Joystick(number, position) => self.joysticks[usize::from(number % 2)] = position,
            Input::Type(text) => self.typed.extend(codes(&text)),
        }
        self.press_held_keys();
    }

    /// The symbol that was pressed last decides whether SHIFT is down, since a PC shifts other symbols than these do.
    pub fn press_held_keys(&mut self) {
        let shift = Chord::of(Chord::SHIFT).0;
        let mut down = self.held.iter().fold(0, |down, (_, chord)| down | chord.0);
        if let Some((Key::Symbol(symbol), chord)) = self.held.last() {
            let shift_is_held = self.held.iter().any(|&(key, _)| key == Key::Shift);
            if !(shift_is_held && (symbol.is_ascii_alphanumeric() || matches!(symbol, ' ' | '@'))) {
                down = down & !shift | chord.0;
            }
        }
        self.columns =
            std::array::from_fn(|column| (0..7).map(|row| (down >> (row * 8 + column) & 1) << row).sum::<u64>() as u8);
    }

    /// A set bit for each row that has a key down in a column whose bit of `strobe` is clear.
    pub fn rows(&self, strobe: u8) -> u8 {
        (0..8).filter(|column| strobe >> column & 1 == 0).fold(0, |rows, column| rows | self.columns[column])
    }

    pub fn is_down(&self, place: u8) -> bool {
        self.columns[usize::from(place % 8)] >> (place / 8) & 1 == 1
    }

    #[inline]
    pub fn is_untouched(&self) -> bool {
        self.columns == [0; 8]
    }

    /// Whether it will stay untouched until more input is queued.
    pub fn is_idle(&self) -> bool {
        self.is_untouched() && self.queue.next_time() == u64::MAX && !self.joysticks.iter().any(|stick| stick.fire)
    }

    /// The inputs whose time has not come, in order.
    pub fn queued(&self) -> impl Iterator<Item = (Cycles, Input)> {
        let mut queue = self.queue.clone();
        std::iter::from_fn(move || Some((Cycles(queue.next_time()), queue.pop_due(u64::MAX)?)))
    }

    pub fn is_typing(&self) -> bool {
        !self.typed.is_empty() || self.queued().any(|(_, input)| matches!(input, Input::Type(_)))
    }

    pub fn take_typed(&mut self) -> Option<u8> {
        self.typed.pop_front()
    }
}

/// BASIC knows no small letters, so outside quotes they become capitals.
fn codes(text: &str) -> impl Iterator<Item = u8> {
    let mut quoted = false;
    text.chars().filter_map(move |symbol| {
        quoted = symbol != '\n' && quoted != (symbol == '"');
        Some(match symbol {
            '\n' => key_code::ENTER,
            '\t' => b' ',
            '↑' => b'^',
            '←' => b'_',
            '\r' | '\u{80}'.. => return basic_media::pasted_code(symbol),
            _ if quoted => symbol as u8,
            _ => symbol.to_ascii_uppercase() as u8,
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn holding(keys: &[Key]) -> Keyboard {
        let mut keyboard = Keyboard::default();
        keys.iter().for_each(|&key| keyboard.apply(Cycles::ZERO, Input::Press(key), Chord::common));
        keyboard
    }

    #[test]
    fn every_sign_is_typed_by_its_own_chord() {
        for sign in b'!'..=b'?' {
            let keyboard = holding(&[Key::Symbol(char::from(sign))]);
            let place = (32..48).find(|&place| keyboard.is_down(place)).unwrap();
            assert_eq!(Chord::sign_at(place, keyboard.is_down(Chord::SHIFT)), sign);
        }
    }

    #[test]
    fn a_colon_is_unshifted_though_the_pc_shifts_it() {
        assert!(!holding(&[Key::Shift, Key::Symbol(':')]).is_down(Chord::SHIFT));
        assert!(!holding(&[Key::Symbol('('), Key::Symbol('a')]).is_down(Chord::SHIFT));
        assert!(holding(&[Key::Shift, Key::Symbol('0')]).is_down(Chord::SHIFT));
    }

    #[test]
    fn only_strobed_columns_answer() {
        let keyboard = holding(&[Key::Symbol('i')]);
        assert_eq!([0x00, 0xfd, 0x02].map(|strobe| keyboard.rows(strobe)), [2, 2, 0]);
    }

    #[test]
    fn typed_text_keeps_small_letters_only_in_quotes() {
        assert_eq!(codes("print \"hi\r\nrun").collect::<Vec<u8>>(), b"PRINT \"hi\rRUN");
        assert_eq!(codes("\u{f08f}\u{f061}").collect::<Vec<u8>>(), b"\x8fa");
    }
}
