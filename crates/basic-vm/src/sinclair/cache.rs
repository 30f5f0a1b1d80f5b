//! All that is kept only to save the host time. Dropping it changes no byte and no cycle.

use std::collections::HashMap;

use basic_number::sinclair::Cost;
use basic_syntax::Type;

use super::code::{Instruction, Slot, Unit};

// Limits on the cache. Programs that make ever new strings for `VAL` would otherwise fill the host's memory.
const MOST_INSTRUCTIONS: usize = 200_000;
const MOST_TEXT: usize = 1 << 22;

/// A map from 16-bit keys that needs no hashing.
pub(super) struct Memo<T> {
    /// One more than each key's place in `entries`. Empty until the first is stored.
    places: Vec<u16>,
    entries: Vec<(u16, T)>,
}

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self { places: Vec::new(), entries: Vec::new() }
    }
}

impl<T: Copy> Memo<T> {
    #[inline(always)]
    pub fn get(&self, key: u16) -> Option<T> {
        let place = usize::from(*self.places.get(usize::from(key))?);
        Some(self.entries.get(place.wrapping_sub(1))?.1)
    }

    #[cold]
    pub fn insert(&mut self, key: u16, value: T) -> T {
        if self.entries.len() == usize::from(u16::MAX) {
            self.clear();
        }
        if self.places.is_empty() {
            self.places = vec![0; 0x1_0000];
        }
        self.entries.push((key, value));
        self.places[usize::from(key)] = self.entries.len() as u16;
        value
    }

    fn clear(&mut self) {
        for (key, _) in self.entries.drain(..) {
            self.places[usize::from(key)] = 0;
        }
    }
}

/// Where a search ended, and what it cost.
#[derive(Clone, Copy, Debug)]
pub(super) struct Found<T = u16> {
    pub at: T,
    pub cost: Cost,
}

/// A variable's name as the ROM compares it: its first byte less the top bit, then any more characters.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Key {
    pub first: u8,
    pub rest: Box<[u8]>,
}

pub(super) struct Name {
    pub key: Key,
    /// The variable's offset from VARS, if known.
    pub found: Option<Found>,
}

/// An expression that has passed the syntax check.
#[derive(Clone)]
pub(super) struct Checked {
    /// Its text, with hidden numbers and a line end.
    pub text: Vec<u8>,
    pub kind: Type,
    /// The cost of the check, with nothing on the calculator's stack.
    pub cost: Cost,
    pub numbers: u16,
}

#[derive(Default)]
pub(super) struct Cache {
    pub code: Vec<Instruction>,
    /// Where in `code` the statement at each address of the program starts.
    pub statements: Memo<u32>,
    pub expressions: Memo<u32>,
    /// The same for text that lies beyond the program, and so moves.
    pub loose: HashMap<Vec<u8>, (Unit, u32)>,
    pub checked: HashMap<Vec<u8>, Checked>,
    /// The length of all the keys of `loose` and `checked`.
    pub text_held: usize,
    pub names: Vec<Name>,
    slots: HashMap<Key, Slot>,
    /// By line number.
    pub lines: Memo<Found>,
    /// By the address of a line's text plus the number of a statement, which is stored too.
    pub separators: Memo<(u8, Found<Option<u16>>)>,
    /// The next `DATA`, by the address from which it is looked for.
    pub data: Memo<Found<Option<u16>>>,
    /// By letter and type.
    pub definitions: Memo<Found<Option<u16>>>,
    /// The line and statement that follow a loop, by the address at which its `FOR` ends.
    pub loop_ends: Memo<Found<Option<(u16, u8)>>>,
}

impl Cache {
    pub fn slot(&mut self, key: Key) -> Slot {
        *self.slots.entry(key).or_insert_with_key(|key| {
            self.names.push(Name { key: key.clone(), found: None });
            self.names.len() as Slot - 1
        })
    }

    /// Forgets where the variables are that lie at this offset or beyond.
    pub fn forget_variables(&mut self, from: u16) {
        for name in &mut self.names {
            name.found = name.found.filter(|found| found.at < from);
        }
    }

    pub fn is_full(&self) -> bool {
        self.code.len() > MOST_INSTRUCTIONS || self.text_held > MOST_TEXT
    }

    #[cold]
    pub fn clear(&mut self) {
        self.code.clear();
        self.statements.clear();
        self.expressions.clear();
        self.loose.clear();
        self.checked.clear();
        self.text_held = 0;
        self.names.clear();
        self.slots.clear();
        self.lines.clear();
        self.separators.clear();
        self.data.clear();
        self.definitions.clear();
        self.loop_ends.clear();
    }
}

impl Clone for Cache {
    /// A copy starts empty.
    fn clone(&self) -> Self {
        Self::default()
    }
}
