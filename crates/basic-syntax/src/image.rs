//! A program as it lies in memory.

use crate::{Dialect, Line, Program};

/// An image that stops making sense part of the way through.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the program breaks off at byte {offset}{}", .lines.last().map(|line| format!(", after line {}", line.number)).unwrap_or_default())]
pub struct BrokenImage {
    /// Where the line that is not whole begins.
    pub offset: usize,
    /// The lines before it.
    pub lines: Vec<Line>,
}

impl Dialect {
    /// The bytes of a program that starts at `address`. A Microsoft image ends with the end marker and the program's
    /// tail; a Sinclair one holds only the lines and its code.
    pub fn to_image(&self, program: &Program, address: u16) -> Vec<u8> {
        self.storage.to_image(self, program, address)
    }

    /// The program in an image; whatever follows its last line is its tail. Microsoft's links are not trusted, since
    /// loading rebuilds them.
    pub fn from_image(&self, image: &[u8]) -> Result<Program, BrokenImage> {
        let mut lines = Vec::new();
        let mut rest = image;
        loop {
            match self.storage.read_line(self, rest) {
                Ok((after, Some(line))) => {
                    lines.push(line);
                    rest = after;
                }
                Ok((tail, None)) => return Ok(Program { lines, tail: tail.to_vec(), ..Program::default() }),
                Err(_) => return Err(BrokenImage { offset: image.len() - rest.len(), lines }),
            }
        }
    }
}
