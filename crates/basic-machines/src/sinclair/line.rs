//! The line that is being typed, with its keywords spelled out.

use serde::{Deserialize, Serialize};

use crate::input::Key;

/// The machine's own character codes, and a cursor between two of them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct EditLine {
    codes: Vec<u8>,
    cursor: usize,
}

impl EditLine {
    pub fn new(codes: Vec<u8>, cursor: usize) -> Self {
        Self { cursor: cursor.min(codes.len()), codes }
    }

    pub fn codes(&self) -> &[u8] {
        &self.codes
    }

    /// How many codes come before the cursor.
    pub fn cursor(&self) -> usize {
        self.cursor
    }

    pub fn insert(&mut self, code: u8) {
        self.codes.insert(self.cursor, code);
        self.cursor += 1;
    }

    /// Obeys a key that moves the cursor or deletes. False for any other key.
    pub fn edit(&mut self, key: Key) -> bool {
        match key {
            Key::Left => self.cursor = self.cursor.saturating_sub(1),
            Key::Right => self.cursor = self.codes.len().min(self.cursor + 1),
            Key::Home => self.cursor = 0,
            Key::End => self.cursor = self.codes.len(),
            Key::Backspace if self.cursor > 0 => {
                self.cursor -= 1;
                self.codes.remove(self.cursor);
            }
            Key::Delete if self.cursor < self.codes.len() => drop(self.codes.remove(self.cursor)),
            Key::Backspace | Key::Delete => {}
            _ => return false,
        }
        true
    }
}

/// The keys that type the text of an [`Input::Type`](crate::Input::Type).
pub fn keys_for(text: &str) -> impl Iterator<Item = Key> {
    text.chars()
        .filter(|&symbol| symbol != '\r')
        .map(|symbol| if symbol == '\n' { Key::Enter } else { Key::Symbol(symbol) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn editing_stays_within_the_line() {
        let mut line = EditLine::new(b"abc".to_vec(), 9);
        for key in
            [Key::Right, Key::Delete, Key::Left, Key::Backspace, Key::Home, Key::Left, Key::Backspace, Key::Delete]
        {
            assert!(line.edit(key));
        }
        line.insert(b'x');
        assert_eq!((line.codes(), line.cursor()), (&b"xc"[..], 1));
    }
}
