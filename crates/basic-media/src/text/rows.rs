//! The rows of a text, and the lines that are made of them.

/// One row of a text file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// Its characters, without the line end.
    pub text: String,
    /// Where they begin in the file's text, in bytes of UTF-8. In a web page, that is the text without its markup.
    pub start: usize,
    /// What was made of it.
    pub role: Role,
}

/// What a [`Row`] is, and the number of the line that it belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Nothing but space.
    Blank,
    /// Prose, a comment or a command.
    Skipped,
    /// Part of another program in the same text.
    OtherProgram,
    /// A saved variable, the start line, or the like.
    Directive,
    /// The start of a line.
    Line(u16),
    /// The start of a line that comes after one with a higher number.
    Unsorted(u16),
    /// The rest of a line whose last row ended in a backslash.
    Continued(u16),
    /// What was taken for the rest of a line that was too long for its row.
    Wrapped(u16),
    /// The start of a line that a later row replaces or deletes.
    Replaced(u16),
    /// A bare number.
    Deletion(u16),
}

/// A numbered line, with its rows joined.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    /// Saturates, if it is written with very many digits.
    pub number: u32,
    /// What follows the number and the spaces after it.
    pub body: String,
    pub parts: Vec<Part>,
}

/// The share of one row in an [`Entry`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Part {
    /// The index of the row.
    pub row: usize,
    /// Where the part starts in the row.
    pub in_row: usize,
    /// Where it starts in the entry's body.
    pub in_body: usize,
    pub is_guess: bool,
}

/// How a row was parted from the one above.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Join {
    /// After a backslash.
    Continued,
    /// At a fixed width, perhaps within a word.
    Cut,
    /// At a space, which was lost.
    Folded,
    /// Between two digits, at no fixed width, so that a comma may have been lost.
    WithinNumber,
}

impl Entry {
    pub(super) fn append(&mut self, index: usize, row: &str, join: Join) {
        let tail = if join == Join::Cut { row } else { row.trim_start() };
        match join {
            Join::Continued => drop(self.body.pop()),
            Join::Folded if !self.body.ends_with(' ') && !self.is_within_list(tail) => self.body.push(' '),
            _ => {}
        }
        let (in_row, in_body) = (row.len() - tail.len(), self.body.len());
        self.parts.push(Part { row: index, in_row, in_body, is_guess: join != Join::Continued });
        self.body.push_str(tail);
    }

    /// Whether a row was folded at a comma between two items, where there was no space to lose.
    fn is_within_list(&self, tail: &str) -> bool {
        let list = self.body.strip_suffix(',');
        tail.starts_with(',') || list.is_some_and(|list| list.ends_with(|c: char| c.is_ascii_digit() || c == '"'))
    }

    /// The blanks between the number and the body in the first row, less one space.
    pub fn indentation<'a>(&self, row: &'a str) -> &'a str {
        let before = row.get(..self.parts[0].in_row).unwrap_or_default();
        let blanks = &before[before.trim_end_matches([' ', '\t']).len()..];
        blanks.strip_prefix(' ').unwrap_or(blanks)
    }

    pub fn first_row(&self) -> usize {
        self.parts[0].row
    }

    pub fn last_row(&self) -> usize {
        self.parts[self.parts.len() - 1].row
    }

    /// The row that an offset in the body lies in, and the offset there.
    pub fn place(&self, offset: usize) -> (usize, usize) {
        let part = self.parts[self.parts.partition_point(|part| part.in_body <= offset).saturating_sub(1)];
        (part.row, part.in_row + offset - part.in_body)
    }
}
