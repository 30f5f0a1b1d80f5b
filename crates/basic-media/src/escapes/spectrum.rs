//! The backslashes of zmakebas and BASin, and the braces of bas2tap.

use basic_syntax::SPECTRUM;

use super::zmakebas::{numbered, read_block, read_numbered, spell_block};
use super::{Escape, Meaning, Notation, between, key, parse_hex, starts};
use crate::{Cause, Convention};

const COPYRIGHT: u8 = 127;
const BLOCKS: u8 = 128;
const USER_GRAPHICS: u8 = 144;
const FIRST_TOKEN: u8 = 165;
/// The controls, from code 16, as bas2tap names them.
const CONTROLS: [&str; 8] = ["INK", "PAPER", "FLASH", "BRIGHT", "INVERSE", "OVER", "AT", "TAB"];
/// The same as BASin does.
const INITIALS: &[u8] = b"ipfbvo";
const FIRST_CONTROL: u8 = 16;
const LAST_CONTROL: u8 = 23;

pub(crate) struct Spectrum;

impl Notation for Spectrum {
    fn read(&self, text: &str, convention: Convention, _: bool) -> Option<Result<Escape, Cause>> {
        if convention == Convention::Bas2tap {
            return braces(text).map(Ok);
        }
        let unknown =
            || between(text, "\\{", '}').map(|(_, length)| Err(Cause::UnknownEscape(text[..length].to_owned())));
        backslash(text).map(Ok).or_else(unknown)
    }

    fn recognise(&self, bodies: &[&str]) -> Option<Convention> {
        let backslashes = starts(bodies, &['\\']).filter(|text| backslash(text).is_some()).count();
        if backslashes == 0 && starts(bodies, &['{']).any(|text| braces(text).is_some()) {
            Some(Convention::Bas2tap)
        } else if starts(bodies, &['\\']).any(|text| text.starts_with("\\#") || colours(text).is_some()) {
            Some(Convention::Basin)
        } else {
            (!bodies.iter().any(|body| body.contains('\\'))).then_some(Convention::Plain)
        }
    }

    /// A code as zmakebas writes it.
    fn spell(&self, code: u8) -> String {
        match code {
            b'\\' => "\\\\".into(),
            b'{' => numbered(code),
            b' '..COPYRIGHT => char::from(code).into(),
            COPYRIGHT => "\\*".into(),
            BLOCKS => "\\  ".into(),
            USER_GRAPHICS..FIRST_TOKEN => format!("\\{}", char::from(b'a' + (code - USER_GRAPHICS))),
            _ => SPECTRUM.characters.character(code).and_then(spell_block).unwrap_or_else(|| numbered(code)),
        }
    }

    /// What follows a control is its operand, and no character.
    fn spell_within(&self, codes: &[u8], at: usize) -> String {
        let is_operand = codes[..at].last().is_some_and(|before| (FIRST_CONTROL..=LAST_CONTROL).contains(before));
        if is_operand { numbered(codes[at]) } else { self.spell(codes[at]) }
    }
}

fn user_graphic(letter: u8) -> Option<u8> {
    matches!(letter.to_ascii_lowercase(), b'a'..=b'u').then(|| USER_GRAPHICS + (letter.to_ascii_lowercase() - b'a'))
}

fn backslash(text: &str) -> Option<Escape> {
    if let Some(block) = read_block(text) {
        return Some(key(if block == ' ' { BLOCKS } else { SPECTRUM.characters.code(block)? }, 3));
    }
    match *text.strip_prefix('\\')?.as_bytes().first()? {
        b'*' => Some(key(COPYRIGHT, 2)),
        sign @ (b'\\' | b'@' | b'`') => Some(key(sign, 2)),
        b'#' => Some(key(text.get(2..5)?.parse().ok()?, 5)),
        b'{' => read_numbered(text).or_else(|| colours(text)),
        letter => Some(key(user_graphic(letter)?, 2)),
    }
}

/// BASin's `\{i2p7}`, `\{vi}` and `\{vn}`.
fn colours(text: &str) -> Option<Escape> {
    let (inside, length) = between(text, "\\{", '}')?;
    let control = |pair: &[u8]| {
        let control = FIRST_CONTROL + INITIALS.iter().position(|initial| initial.eq_ignore_ascii_case(&pair[0]))? as u8;
        match pair.get(1)? {
            digit @ b'0'..=b'9' => Some([control, digit - b'0']),
            b'i' => Some([control, 1]),
            b'n' => Some([control, 0]),
            _ => None,
        }
    };
    let codes: Vec<[u8; 2]> = inside.as_bytes().chunks(2).map(control).collect::<Option<_>>()?;
    Some((Meaning::Keys(codes.into_flattened()), length))
}

/// `{A}`, `{7F}`, `{(C)}`, `{INK 2}`, `{AT 1,2}`, and a block's key with shift (`{+4}`) or without (`{-4}`).
fn braces(text: &str) -> Option<Escape> {
    let (inside, length) = between(text, "{", '}')?;
    let codes = match *inside.as_bytes() {
        [letter] => vec![user_graphic(letter)?],
        [b'-', digit @ b'1'..=b'8'] => vec![BLOCKS + (digit - b'0') % 8],
        [b'+', digit @ b'1'..=b'8'] => vec![BLOCKS + 15 - (digit - b'0') % 8],
        [_, _] => parse_hex(inside)?,
        [b'(', b'C' | b'c', b')'] => vec![COPYRIGHT],
        _ => {
            let (name, operands) = inside.split_once(' ')?;
            let control = FIRST_CONTROL + CONTROLS.iter().position(|known| known.eq_ignore_ascii_case(name))? as u8;
            let operands = operands.split(',').map(|operand| operand.trim().parse().ok());
            let high_byte = name.eq_ignore_ascii_case("TAB").then_some(Some(0));
            [Some(control)].into_iter().chain(operands).chain(high_byte).collect::<Option<_>>()?
        }
    };
    Some((Meaning::Keys(codes), length))
}
