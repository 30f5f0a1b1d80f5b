//! A line of text as the C64's screen editor would hand it to BASIC.

use crate::error::{Error, Result};
use crate::listing::latin1;

pub const LONGEST_LINE: usize = 88;

#[rustfmt::skip]
const ESCAPES: [(&str, u8); 28] = [
    ("WHT", 5), ("SWLC", 14), ("DOWN", 17), ("RVON", 18), ("HOME", 19), ("DEL", 20), ("RED", 28), ("RGHT", 29),
    ("GRN", 30), ("BLU", 31), ("ORNG", 129), ("SWUC", 142), ("BLK", 144), ("UP", 145), ("RVOF", 146), ("CLR", 147),
    ("INST", 148), ("BRN", 149), ("LRED", 150), ("GRY1", 151), ("GRY2", 152), ("LGRN", 153), ("LBLU", 154),
    ("GRY3", 155), ("PUR", 156), ("LEFT", 157), ("YEL", 158), ("CYN", 159),
];

/// Letters of either case are unshifted, and trailing spaces are dropped.
pub fn encode(line: &[u8]) -> Result<Vec<u8>> {
    let text = latin1(line).to_ascii_uppercase();
    let (mut rest, mut codes) = (text.trim_end_matches(' '), Vec::new());
    while let Some((plain, (name, after))) =
        rest.split_once('{').and_then(|(plain, braced)| Some((plain, braced.split_once('}')?)))
    {
        codes.extend(plain.chars().map(|character| character as u8));
        codes.push(escape(name).ok_or_else(|| Error::NoSuchCharacter(format!("{{{name}}}")))?);
        rest = after;
    }
    codes.extend(rest.chars().map(|character| character as u8));
    if codes.len() > LONGEST_LINE { Err(Error::LineTooLong(latin1(line))) } else { Ok(codes) }
}

fn escape(name: &str) -> Option<u8> {
    match name.strip_prefix('$') {
        Some(digits) => u8::from_str_radix(digits, 16).ok(),
        None => ESCAPES.iter().find(|(known, _)| *known == name).map(|&(_, code)| code),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_are_names_or_hexadecimal() {
        assert_eq!(encode(b"1 ?\"{clr}a{$c1}  ").unwrap(), b"1 ?\"\x93A\xc1");
        assert!(encode(b"1 ?\"{pink}").is_err());
    }
}
