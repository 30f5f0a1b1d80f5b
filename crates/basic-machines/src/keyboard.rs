//! A machine's keyboard as its maker printed it, for the help and for keys on a touch screen.

use crate::input::Key;

/// The keys, and what is printed on and around them.
#[derive(Debug, PartialEq, Eq)]
pub struct Keyboard {
    /// The rows from the top, each from the left.
    pub rows: &'static [&'static [KeyCap]],
    /// The further meanings that keys have, in the order of [`KeyCap::legends`].
    pub layers: &'static [KeyLayer],
}

impl Keyboard {
    /// For a teletype, whose keys are the PC's own.
    pub(crate) const NONE: Self = Self { rows: &[], layers: &[] };

    /// Whether one of its keys is this key of the PC.
    pub fn has(&self, key: Key) -> bool {
        self.rows.iter().copied().flatten().any(|cap| cap.key == key)
    }
}

/// One key.
#[derive(Debug, PartialEq, Eq)]
pub struct KeyCap {
    /// What is printed on it, such as `A` or `RUN/STOP`.
    pub label: &'static str,
    /// The PC key that presses this key and no other.
    pub key: Key,
    /// Its width, where a letter's key is [`KeyCap::WIDTH`].
    pub width: u8,
    /// What it gives in each of [`Keyboard::layers`]: a keyword, a symbol, or the nearest Unicode to a graphic. Empty,
    /// or left off the end, where it gives nothing new.
    pub legends: &'static [&'static str],
}

impl KeyCap {
    /// The width of a letter's key.
    pub const WIDTH: u8 = 4;
}

/// A key whose label is the one letter, digit or sign that it types.
pub(crate) const fn plain(label: &'static str, legends: &'static [&'static str]) -> KeyCap {
    named(label, Key::Symbol(label.as_bytes()[0].to_ascii_lowercase() as char), KeyCap::WIDTH, legends)
}

/// Any other key, in the short form that the tables of keys need.
pub(crate) const fn named(label: &'static str, key: Key, width: u8, legends: &'static [&'static str]) -> KeyCap {
    KeyCap { label, key, width, legends }
}

/// A set of meanings that are reached in the same way.
#[derive(Debug, PartialEq, Eq)]
pub struct KeyLayer {
    /// What the machine's manual calls them, such as `keyword` or `graphics`.
    pub name: &'static str,
    /// How to reach them from a PC, in a few words, such as `at the K cursor` or `with Alt`.
    pub how: &'static str,
}
