//! Microsoft's tokeniser: at each character, the first keyword in the table that matches.

use crate::dialect::{Microsoft, SpacesWithin, StrayGraphics};
use crate::{Dialect, Keyword};

const SHIFT: u8 = 0x80;

pub(super) fn tokenise(dialect: &Dialect, rom: &Microsoft, typed: &[u8]) -> Vec<u8> {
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
                    text.extend(rom.behind_colon.contains(&keyword).then_some(b':'));
                    text.extend(token.to_be_bytes().into_iter().skip_while(|&byte| byte == 0));
                    in_data = keyword == Keyword::Data;
                    if matches!(keyword, Keyword::Rem | Keyword::Apostrophe) {
                        text.extend(&rest[matched..]);
                        break;
                    }
                }
                None => {
                    in_name = rom.skips_names && code.is_ascii_uppercase();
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
