//! A program file, before any machine has made sense of it.

use std::path::Path;

use crate::error::{self, Result};

const END_OF_FILE: u8 = 0x1a;

#[derive(Clone)]
pub struct Listing {
    pub bytes: Vec<u8>,
    /// In lower case, without the dot.
    pub extension: String,
}

impl Listing {
    /// The contents of the file with that name.
    pub fn new(path: &Path, bytes: Vec<u8>) -> Self {
        Self { bytes, extension: path.extension().unwrap_or_default().to_string_lossy().to_lowercase() }
    }

    /// A text that no file holds.
    pub fn text(bytes: impl Into<Vec<u8>>) -> Self {
        Self { bytes: bytes.into(), extension: "bas".into() }
    }

    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self::new(path, error::read(path)?))
    }

    pub fn is_text(&self) -> bool {
        !self.bytes.contains(&0)
    }
}

/// The lines of a text that begin with a number, whatever ends them.
pub fn numbered_lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let text = text.split(|&byte| byte == END_OF_FILE).next().unwrap_or_default();
    let lines = text.split(|byte| b"\r\n".contains(byte)).map(<[u8]>::trim_ascii_start);
    lines.filter(|line| line.first().is_some_and(u8::is_ascii_digit))
}

pub fn latin1(bytes: &[u8]) -> String {
    bytes.iter().copied().map(char::from).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_numbered_lines_before_the_end_of_file_count() {
        let lines: Vec<_> = numbered_lines(b"TITLE\r\n  10 A \r20 B\n\n\x1a\n30 C").map(latin1).collect();
        assert_eq!(lines, ["10 A ", "20 B"]);
    }
}
