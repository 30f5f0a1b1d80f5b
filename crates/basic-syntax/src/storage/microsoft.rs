//! How Microsoft's ROMs store a program.
//!
//! ```text
//! link:2  number:2  text  0   ...   0 0
//! ```

use nom::bytes::complete::take;
use nom::number::Endianness;
use nom::number::complete::u16 as word;
use nom::{IResult, Parser};

use crate::dialect::Storage;
use crate::{Dialect, Keyword, Line, Program};

const SHIFT: u8 = 0x80;
/// A line's link, number and end.
const LINE_OVERHEAD: usize = 5;

/// The ways in which the ROMs differ.
pub(crate) struct Microsoft {
    pub big_endian: bool,
    /// The end of the program is a link whose high byte is zero, whatever its low byte.
    pub ends_on_high_byte: bool,
    /// The tokeniser turns small letters into capitals.
    pub folds_case: bool,
    pub spaces_within: SpacesWithin,
    pub stray_graphics: StrayGraphics,
    pub lists_verbatim: Verbatim,
    /// LIST prints `!` for a code above 127 that is no token, where it looks for tokens.
    pub marks_unknown_tokens: bool,
}

/// Where LIST prints a code above 127 as a character, and not as a keyword.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Verbatim {
    Nowhere,
    InQuotes,
    InQuotesRemarksAndData,
}

/// The keywords that may be typed with spaces between their letters.
pub(crate) enum SpacesWithin {
    None,
    Only(Keyword),
    All,
}

/// What the tokeniser does with a code above 127 outside quotes and remarks.
pub(crate) enum StrayGraphics {
    Kept,
    /// Dropped unless it is a keyword of one character, as pi is.
    Dropped,
    /// Replaced by this character, except in DATA.
    Replaced(u8),
}

impl Storage for Microsoft {
    fn find_keywords(&self, dialect: &Dialect, typed: &[u8]) -> Vec<u8> {
        tokenise(dialect, self, typed)
    }

    fn list(&self, dialect: &Dialect, text: &[u8]) -> Vec<u8> {
        let (mut listed, mut at, mut quoted) = (Vec::new(), 0, false);
        // The `REM` or `DATA` whose text is being listed as it stands.
        let mut within = None;
        while let Some(&code) = text.get(at) {
            quoted ^= code == b'"' && self.lists_verbatim != Verbatim::Nowhere;
            within.take_if(|keyword| *keyword == Keyword::Data && code == b':' && !quoted);
            match dialect.word_at(text, at) {
                _ if quoted || within.is_some() => listed.push(code),
                Some((spelling, keyword, length)) => {
                    if self.lists_verbatim == Verbatim::InQuotesRemarksAndData {
                        within = matches!(keyword, Keyword::Rem | Keyword::Data).then_some(keyword);
                    }
                    listed.extend(dialect.spell(spelling));
                    at += length - 1;
                }
                None if dialect.is_hidden_colon(text, at) => {}
                None if code >= SHIFT && self.marks_unknown_tokens => listed.push(b'!'),
                None => listed.push(code),
            }
            at += 1;
        }
        listed
    }

    fn to_image(&self, _: &Dialect, program: &Program, address: u16) -> Vec<u8> {
        let bytes = if self.big_endian { u16::to_be_bytes } else { u16::to_le_bytes };
        let mut image = Vec::new();
        for line in &program.lines {
            let next = address.wrapping_add((image.len() + line.text.len() + LINE_OVERHEAD) as u16);
            image.extend([&bytes(next), &bytes(line.number), &line.text[..], &[0]].concat());
        }
        image.extend([0, 0].iter().chain(&program.tail));
        image
    }

    fn read_line<'a>(&self, dialect: &Dialect, image: &'a [u8]) -> IResult<&'a [u8], Option<Line>> {
        let order = if self.big_endian { Endianness::Big } else { Endianness::Little };
        let (rest, link) = word(order)(image)?;
        if link == 0 || (self.ends_on_high_byte && link < 256) {
            return Ok((rest, None));
        }
        let (rest, number) = word(order)(rest)?;
        let (rest, (text, _)) = (take(dialect.line_length(rest)), take(1usize)).parse(rest)?;
        Ok((rest, Some(Line { number, text: text.to_vec() })))
    }
}

/// At each character, takes the first keyword in the table that matches.
fn tokenise(dialect: &Dialect, rom: &Microsoft, typed: &[u8]) -> Vec<u8> {
    let mut text = Vec::with_capacity(typed.len());
    let (mut rest, mut in_data, mut in_name) = (typed, false, false);
    while let Some(&code) = rest.first() {
        in_name &= code.is_ascii_uppercase() || code.is_ascii_digit();
        let mut length = 1;
        match code {
            b'"' => {
                length = rest[1..].iter().position(|&code| code == b'"').map_or(rest.len(), |inner| inner + 2);
                text.extend(&rest[..length]);
            }
            SHIFT.. => text.extend(stray_graphic(dialect, rom, code, in_data)),
            b':' => {
                in_data = false;
                text.push(code);
            }
            _ if in_data || in_name || matches!(code, b' ' | b'0'..=b';') => text.push(code),
            _ => match first_keyword(dialect, rom, rest) {
                Some((keyword, token, matched)) => {
                    length = matched;
                    text.extend(dialect.syntax.behind_colon.contains(&keyword).then_some(b':'));
                    text.extend(token.to_be_bytes().into_iter().skip_while(|&byte| byte == 0));
                    in_data = keyword == Keyword::Data;
                    if matches!(keyword, Keyword::Rem | Keyword::Apostrophe) {
                        text.extend(&rest[matched..]);
                        break;
                    }
                }
                None => {
                    in_name = dialect.syntax.skips_names && code.is_ascii_uppercase();
                    text.push(fold(rom, code));
                }
            },
        }
        rest = &rest[length..];
    }
    text
}

fn stray_graphic(dialect: &Dialect, rom: &Microsoft, code: u8, in_data: bool) -> Option<u8> {
    match rom.stray_graphics {
        StrayGraphics::Dropped => (dialect.token(Keyword::Pi) == Some(code.into())).then_some(code),
        StrayGraphics::Replaced(mark) if !in_data => Some(mark),
        _ => Some(code),
    }
}

fn fold(rom: &Microsoft, code: u8) -> u8 {
    if rom.folds_case { code.to_ascii_uppercase() } else { code }
}

/// The keyword that `typed` begins with, its token, and how many bytes spell it.
fn first_keyword(dialect: &Dialect, rom: &Microsoft, typed: &[u8]) -> Option<(Keyword, u16, usize)> {
    if typed[0] == b'?' {
        return Some((Keyword::Print, dialect.token(Keyword::Print)?, 1));
    }
    let first = fold(rom, typed[0]);
    let mut candidates = dialect.keywords().filter(|(_, spelling, _)| spelling.as_bytes()[0] == first);
    candidates.find_map(|(keyword, spelling, token)| Some((keyword, token, spells(rom, typed, keyword, spelling)?)))
}

/// The ROM marks a keyword's last letter as a shifted key is marked, so a shifted letter ends a keyword early: `P`
/// and a shifted `O` are POKE.
fn spells(rom: &Microsoft, typed: &[u8], keyword: Keyword, spelling: &str) -> Option<usize> {
    let spaced = match rom.spaces_within {
        SpacesWithin::None => false,
        SpacesWithin::Only(one) => one == keyword,
        SpacesWithin::All => true,
    };
    let mut codes = typed.iter().zip(1..).filter(|&(&code, _)| !(spaced && code == b' '));
    let mut matched = None;
    for (index, letter) in spelling.bytes().enumerate() {
        let (&code, length) = codes.next()?;
        if code == letter | SHIFT && index + 1 < spelling.len() {
            return Some(length);
        }
        matched = Some((fold(rom, code) == letter).then_some(length)?);
    }
    matched
}

#[cfg(test)]
mod tests {
    use crate::{C64, Dialect, Keyword, MC10};

    /// Lists a line in which each `~` stands for the token of `FOR`, and shows that code as `~` again.
    fn listed(dialect: &Dialect, line: &str) -> String {
        let token = dialect.token(Keyword::For).unwrap() as u8;
        let swap = |from: u8, to: u8| move |byte| if byte == from { to } else { byte };
        let text: Vec<u8> = dialect.tokenise(line.as_bytes()).into_iter().map(swap(b'~', token)).collect();
        dialect.list(&text).into_iter().map(swap(token, b'~')).map(char::from).collect()
    }

    #[test]
    fn only_the_mc10_lists_a_token_in_a_remark_or_data_as_a_character() {
        let line = "DATA~,\":\",~:~:REM~:~";
        assert_eq!(listed(&MC10, line), "DATA~,\":\",~:FOR:REM~:~");
        assert_eq!(listed(&C64, line), "DATAFOR,\":\",FOR:FOR:REMFOR:FOR");
    }
}
