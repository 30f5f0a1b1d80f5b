//! The line that is being typed, with its keywords spelled out.

use basic_syntax::{Dialect, PieceKind};

use crate::input::Key;

/// No line that is longer could fit in memory, so one that stops growing here is refused and never stored cut short.
pub const LONGEST_LINE: usize = 0xFFFF;
/// No line has a number this high, so the ROMs take one for the end of the program.
pub const END_OF_PROGRAM: u16 = 0x4000;

/// The machine's own character codes, and a cursor between two of them.
#[derive(Clone, Debug, Default)]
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
        if self.codes.len() < LONGEST_LINE {
            self.codes.insert(self.cursor, code);
            self.cursor += 1;
        }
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

/// A stored line's text without its hidden numbers, as it is put in the editor.
pub fn without_numbers(dialect: &Dialect, text: &[u8]) -> Vec<u8> {
    let shown = dialect.pieces(text).into_iter().filter(|piece| piece.kind != PieceKind::Hidden);
    shown.flat_map(|piece| &text[piece.span.range()]).copied().collect()
}

/// The line to which the listing's cursor goes from `current` for an arrow key.
pub fn neighbour(lines: impl Iterator<Item = u16>, current: u16, down: bool) -> u16 {
    let next =
        if down { lines.filter(|&line| line > current).min() } else { lines.filter(|&line| line < current).max() };
    next.unwrap_or(current)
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
