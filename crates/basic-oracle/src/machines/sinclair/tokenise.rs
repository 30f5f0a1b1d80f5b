//! Turns a line of text into the edit line that its keys would leave.

use crate::error::{Error, Result};
use crate::listing::latin1;

/// How a machine's keywords and characters are written as text.
pub struct Spelling {
    pub keywords: Vec<(&'static str, u8)>,
    /// The code of the character or escape that a text starts with, and its length.
    pub character: fn(&[u8]) -> Option<(u8, usize)>,
}

impl Spelling {
    /// Outside quotes and REM, keywords become tokens unless a letter touches them, and spaces are dropped.
    pub fn tokenise(&self, line: &[u8]) -> Result<Vec<u8>> {
        let (mut codes, mut at) = (Vec::new(), 0);
        while at < line.len() {
            if let Some((name, token)) = self.keyword_at(line, at) {
                codes.push(token);
                at += name.len();
                if name == "REM" {
                    self.encode(line[at..].strip_prefix(b" ").unwrap_or(&line[at..]), &mut codes)?;
                    break;
                }
            } else if let Some(length) = quoted_length(&line[at..]) {
                for part in [b"\"", &line[at + 1..at + 1 + length], b"\""] {
                    self.encode(part, &mut codes)?;
                }
                at += length + 2;
            } else if line[at] == b' ' {
                at += 1;
            } else {
                at += self.encode_first(&line[at..], &mut codes)?;
            }
        }
        Ok(codes)
    }

    fn keyword_at(&self, line: &[u8], at: usize) -> Option<(&'static str, u8)> {
        let is_letter = |at: usize| line.get(at).is_some_and(u8::is_ascii_alphabetic);
        let joins_letters = |at: usize| at > 0 && is_letter(at - 1) && is_letter(at);
        let found = self.keywords.iter().filter(|(name, _)| {
            line[at..].starts_with(name.as_bytes()) && !joins_letters(at) && !joins_letters(at + name.len())
        });
        found.max_by_key(|(name, _)| name.len()).copied()
    }

    fn encode(&self, mut text: &[u8], codes: &mut Vec<u8>) -> Result<()> {
        while !text.is_empty() {
            text = &text[self.encode_first(text, codes)?..];
        }
        Ok(())
    }

    fn encode_first(&self, text: &[u8], codes: &mut Vec<u8>) -> Result<usize> {
        let (code, length) = (self.character)(text).ok_or_else(|| Error::NoSuchCharacter(latin1(&text[..1])))?;
        codes.push(code);
        Ok(length)
    }
}

/// The length of what is inside the quotes that a text starts with.
fn quoted_length(text: &[u8]) -> Option<usize> {
    let inside = text.strip_prefix(b"\"")?;
    let mut at = 0;
    loop {
        match inside[at..] {
            [b'"', b'"', ..] | [b'\\', _, ..] => at += 2,
            [b'"', ..] => return Some(at),
            [_, ..] => at += 1,
            [] => return inside.iter().rposition(|&byte| byte == b'"'),
        }
    }
}

/// The quadrants of an escape such as `\:.`, which draws a left half and a right half.
pub fn block(text: &[u8]) -> Option<u8> {
    let half =
        |mark| [(b' ', 0), (b'\'', 1), (b'.', 4), (b':', 5)].iter().find(|half| half.0 == mark).map(|half| half.1);
    let &[b'\\', left, right, ..] = text else { return None };
    Some(half(left)? | half(right)? << 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keywords_count_only_outside_names_quotes_and_remarks() {
        let spelling = Spelling { keywords: vec![("TO", 1), ("REM", 2)], character: |text| Some((text[0], 1)) };
        let codes = spelling.tokenise(b"1 TOP TO2 \"TO \"\"\" REM  TO").unwrap();
        assert_eq!(codes, b"1TOP\x012\"TO \"\"\"\x02 TO");
    }
}
