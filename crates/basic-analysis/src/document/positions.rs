//! Byte offsets in the units that editors use.

use super::Document;

/// A place in a text as the language server protocol gives it. Both numbers count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// The row. Rows end in LF, CR or both.
    pub row: usize,
    /// UTF-16 code units from the start of the row.
    pub column: usize,
}

pub(super) struct Positions {
    row_starts: Vec<usize>,
    /// The offset after each character that is not ASCII, in bytes and in UTF-16.
    wide: Vec<(usize, usize)>,
}

impl Positions {
    pub fn new(text: &str) -> Self {
        let (mut positions, mut units) = (Self { row_starts: vec![0], wide: Vec::new() }, 0);
        for (at, character) in text.char_indices() {
            let end = at + character.len_utf8();
            units += character.len_utf16();
            positions.wide.extend((!character.is_ascii()).then_some((end, units)));
            let ends_row = character == '\n' || character == '\r' && !text[end..].starts_with('\n');
            positions.row_starts.extend(ends_row.then_some(end));
        }
        positions
    }
}

impl Document {
    /// A byte offset in UTF-16 code units, as JavaScript counts them.
    pub fn to_utf16(&self, offset: usize) -> usize {
        let wide = &self.positions.wide;
        let (bytes, units) = wide[..wide.partition_point(|it| it.0 <= offset)].last().copied().unwrap_or_default();
        units + offset - bytes
    }

    /// The byte offset of the character that is so many UTF-16 code units into the text.
    pub fn from_utf16(&self, offset: usize) -> usize {
        let wide = &self.positions.wide;
        let (bytes, units) = wide[..wide.partition_point(|it| it.1 <= offset)].last().copied().unwrap_or_default();
        self.text.floor_char_boundary(bytes.saturating_add(offset - units))
    }

    /// The row and column of a byte offset.
    pub fn position(&self, offset: usize) -> Position {
        let row = self.positions.row_starts.partition_point(|&start| start <= offset) - 1;
        Position { row, column: self.to_utf16(offset) - self.to_utf16(self.positions.row_starts[row]) }
    }

    /// The byte offset of a position. One that lies past the end of its row, or of the text, stands for that end.
    pub fn offset(&self, position: Position) -> usize {
        let Some(&start) = self.positions.row_starts.get(position.row) else { return self.text.len() };
        let end = self.text[start..].find(['\r', '\n']).map_or(self.text.len(), |length| start + length);
        self.from_utf16(self.to_utf16(start).saturating_add(position.column)).min(end)
    }
}
