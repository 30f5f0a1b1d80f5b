//! Keys, joysticks and typed text, each with its time.

use std::collections::VecDeque;
use std::fmt;

use serde::{Deserialize, Serialize};

/// A key, named for what a PC keyboard shows on it. Each machine presses the chord that means the same there.
#[expect(missing_docs, reason = "most variants are named for their keys")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Key {
    /// The chord that types this symbol. A small letter is the letter's key alone; a capital is that key with shift.
    Symbol(char),
    Enter,
    Up,
    Down,
    Left,
    Right,
    Backspace,
    Delete,
    Insert,
    Home,
    End,
    PageUp,
    PageDown,
    Tab,
    /// BREAK or RUN/STOP.
    Break,
    /// Shift on its own, for games that read it, and with keys other than symbols.
    Shift,
    /// CTRL, CONTROL or SYMBOL SHIFT.
    Control,
    /// The Commodore key, or the machine's key for graphics.
    Alt,
    /// F1 to F8.
    Function(u8),
}

impl fmt::Display for Key {
    /// What a PC's keyboard shows on it.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Symbol(' ') => f.write_str("Space"),
            Self::Symbol(symbol) => write!(f, "{}", symbol.to_ascii_uppercase()),
            Self::Break => f.write_str("Esc"),
            Self::Control => f.write_str("Ctrl"),
            Self::PageUp => f.write_str("Page Up"),
            Self::PageDown => f.write_str("Page Down"),
            Self::Function(number) => write!(f, "F{number}"),
            named => write!(f, "{named:?}"),
        }
    }
}

/// The position of a joystick.
#[expect(missing_docs, reason = "the fields are named for their switches")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Joystick {
    pub up: bool,
    pub down: bool,
    pub left: bool,
    pub right: bool,
    pub fire: bool,
}

/// Something that the user does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Input {
    /// A key goes down.
    Press(Key),
    /// A key comes up.
    Release(Key),
    /// A joystick moves. Number 0 is the one that most of the machine's games read.
    Joystick(u8, Joystick),
    /// Text is typed as fast as the machine takes it, with no character lost. LF is ENTER, and U+F000 to U+F0FF are
    /// the machine's own [codes](basic_media::pasted_code).
    Type(String),
}

/// The inputs whose time has not come.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct InputQueue(VecDeque<(u64, Input)>);

impl InputQueue {
    pub fn push(&mut self, at: u64, input: Input) {
        let index = self.0.partition_point(|(time, _)| *time <= at);
        self.0.insert(index, (at, input));
    }

    /// When the next input is due; `u64::MAX` if there is none.
    pub fn next_time(&self) -> u64 {
        self.0.front().map_or(u64::MAX, |(time, _)| *time)
    }

    pub fn pop_due(&mut self, now: u64) -> Option<Input> {
        if self.next_time() > now { None } else { self.0.pop_front().map(|(_, input)| input) }
    }
}
