//! Bytes to characters.

use basic_syntax::Dialect;

use crate::profile::{HighBytes, Profile};
use crate::{Cause, Convention};

const END_OF_FILE: char = '\x1a';
/// Windows-1252 from 128 to 159. The rest is Latin-1.
const WINDOWS: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

/// A file's text.
pub(crate) struct Decoded {
    /// With [`Convention::Raw`], each character stands for the byte of the same number.
    pub text: String,
    pub encoding: Convention,
    /// Something other than padding followed a Ctrl-Z.
    pub has_leftovers: bool,
}

/// Decodes a file and drops its padding. Only a known machine can have raw bytes.
pub(crate) fn decode(bytes: &[u8], dialect: Option<&Dialect>, chosen: Option<Convention>) -> Result<Decoded, Cause> {
    let encoding = chosen.unwrap_or_else(|| guess(bytes, dialect));
    let whole: String = match encoding {
        Convention::Utf16 => utf16(bytes).ok_or(Cause::OtherEncoding("UTF-16"))?,
        Convention::Utf8 if chosen.is_some() && str::from_utf8(bytes).is_err() => Err(Cause::OtherEncoding("UTF-8"))?,
        Convention::Utf8 => String::from_utf8_lossy(bytes).into_owned(),
        Convention::Raw => bytes.iter().map(|&byte| char::from(byte)).collect(),
        _ => bytes.iter().map(|&byte| windows_1252(byte)).collect(),
    };
    let (text, after) = whole.split_once(END_OF_FILE).unwrap_or((&whole, ""));
    let has_leftovers = after.contains(|c: char| c.is_ascii_alphanumeric());
    Ok(Decoded { text: text.replace(['\0', '\u{feff}'], ""), encoding, has_leftovers })
}

/// What a word processor's character stands for.
pub(super) fn typewritten(character: char) -> Option<&'static str> {
    Some(match character {
        '“' | '”' | '„' | '‟' | '″' => "\"",
        '‘' | '’' | '‚' | '′' | '´' => "'",
        '\u{2010}'..='\u{2015}' | '−' => "-",
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' => " ",
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => "",
        '…' => "...",
        '×' | '∗' => "*",
        '≤' => "<=",
        '≥' => ">=",
        '≠' => "<>",
        'ˆ' => "^",
        _ => return None,
    })
}

fn windows_1252(byte: u8) -> char {
    byte.checked_sub(128).and_then(|index| WINDOWS.chars().nth(index.into())).unwrap_or(byte.into())
}

pub(crate) fn is_utf16(bytes: &[u8]) -> bool {
    utf16_order(bytes).is_some()
}

/// Whether the text is UTF-16 with its high bytes first, if it is UTF-16.
fn utf16_order(bytes: &[u8]) -> Option<bool> {
    let start = &bytes[..bytes.len().min(32)];
    let alternates =
        |zero: usize| start.len() >= 8 && start.iter().zip(0..).all(|(&b, at)| (b == 0) == (at % 2 == zero));
    match bytes {
        [0xFF, 0xFE, ..] => Some(false),
        [0xFE, 0xFF, ..] => Some(true),
        _ => [true, false].into_iter().find(|&big| alternates(usize::from(!big))),
    }
}

fn utf16(bytes: &[u8]) -> Option<String> {
    let unit = if utf16_order(bytes)? { u16::from_be_bytes } else { u16::from_le_bytes };
    Some(String::from_utf16_lossy(&bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect::<Vec<_>>()))
}

fn guess(bytes: &[u8], dialect: Option<&Dialect>) -> Convention {
    if is_utf16(bytes) {
        return Convention::Utf16;
    }
    if bytes.is_ascii() || bytes.starts_with("\u{feff}".as_bytes()) {
        return Convention::Utf8;
    }
    let is_numbered = |row: &&[u8]| row.trim_ascii_start().first().is_some_and(u8::is_ascii_digit);
    let rows = || bytes.split(|byte| b"\r\n".contains(byte)).filter(is_numbered);
    let possible = dialect.map_or(HighBytes::Text, |dialect| Profile::of(dialect.model).high_bytes);
    if str::from_utf8(bytes).is_ok() {
        // Graphics that pass for UTF-8 spell a character that the machine lacks. They hardly ever spell one of three
        // bytes that means something here, such as a curly quote or an arrow.
        let lacks = |c: char| typewritten(c).is_none() && dialect.is_some_and(|it| it.characters.code(c).is_none());
        let has = |wanted: &dyn Fn(char) -> bool| rows().any(|row| String::from_utf8_lossy(row).contains(wanted));
        let is_raw = possible == HighBytes::GraphicsLikeUtf8
            && has(&|c| !c.is_ascii() && lacks(c))
            && !has(&|c| c.len_utf8() > 2 && !lacks(c));
        return if is_raw { Convention::Raw } else { Convention::Utf8 };
    }
    let (punctuation, graphics) = rows().map(high_bytes).fold((0, 0), |sum, row| (sum.0 + row.0, sum.1 + row.1));
    let has_only = |signs: &[u8]| rows().flatten().all(|byte| byte.is_ascii() || signs.contains(byte));
    let is_raw = match possible {
        HighBytes::Text => false,
        HighBytes::GraphicsUnless(signs) if has_only(signs) => false,
        HighBytes::GraphicsUnless(_) | HighBytes::GraphicsLikeUtf8 => graphics > punctuation,
    };
    if is_raw { Convention::Raw } else { Convention::Windows1252 }
}

/// How many of a row's bytes stand where a word processor's punctuation would, and how many where graphics would.
fn high_bytes(row: &[u8]) -> (usize, usize) {
    const APOSTROPHE: u8 = 0x92;
    /// In PETSCII the apostrophe's byte ends the reverse video that this one begins.
    const REVERSE_ON: u8 = 0x12;
    let (mut punctuation, mut graphics, mut quoted, mut is_code) = (0, 0, false, true);
    let is_letter = |at: usize| row.get(at).is_some_and(u8::is_ascii_alphabetic);
    for (at, &byte) in row.iter().enumerate() {
        quoted ^= byte == b'"';
        is_code &= quoted || !(row[at..].starts_with(b"DATA") || row[at..].starts_with(b"REM"));
        match byte {
            // Curly quotes, dashes and the non-breaking space.
            0x91..=0x94 | 0x96 | 0x97 | 0xA0 if is_code && !quoted => punctuation += 1,
            APOSTROPHE if is_letter(at.wrapping_sub(1)) && is_letter(at + 1) && !row.contains(&REVERSE_ON) => {
                punctuation += 1
            }
            0x80.. => graphics += 1,
            _ => {}
        }
    }
    (punctuation, graphics)
}
