//! The backslashes of zmakebas, BASin and EightyOne, and the braces of bas2tap.

use basic_syntax::{Keyword, SPECTRUM};
use logos::Logos;

use super::zmakebas::{numbered, read_block, read_numbered, spell_block};
use super::{Escape, Meaning, Notation, between, first_token, starts};
use crate::{Cause, Convention};

const COPYRIGHT: u8 = 127;
const BLOCKS: u8 = 128;
const USER_GRAPHICS: u8 = 144;
const FIRST_TOKEN: u8 = 165;
/// The controls, from code 16, as bas2tap names them.
const CONTROLS: [&str; 8] = ["INK", "PAPER", "FLASH", "BRIGHT", "INVERSE", "OVER", "AT", "TAB"];
/// The same as BASin does.
const INITIALS: &[u8] = b"ipfbvoat";
const FIRST_CONTROL: u8 = 16;
const LAST_CONTROL: u8 = 23;

/// The escapes of zmakebas and BASin, which do not clash.
#[derive(Logos)]
enum Backslash {
    #[regex(r"\\[ '.:][ '.:]", |it| block(it.slice()))]
    #[regex(r"\\[a-uA-U]", |it| user_graphic(it.slice().as_bytes()[1]))]
    #[regex(r"\\[\\@`]", |it| it.slice().as_bytes()[1])]
    #[token(r"\*", |_| COPYRIGHT)]
    #[regex(r"\\\{([0-9]+|0[xX][0-9a-fA-F]+)\}", |it| read_numbered(it.slice()))]
    Shared(u8),
    #[regex(r"\\#[0-9][0-9][0-9]", |it| it.slice()[2..].parse().ok().map(|code| vec![code]))]
    #[regex(r"\\\{([ipfbvoIPFBVO][0-9in]|[tT][0-9]+|[aA][0-9]+,[0-9]+)+\}", |it| controls(it.slice()))]
    Basin(Vec<u8>),
}

/// In EightyOne's listings a letter after a backslash is a hexadecimal digit.
#[derive(Logos)]
enum EightyOne {
    #[regex(r"\\[ '.:][ '.:]", |it| block(it.slice()))]
    #[regex(r"\\_[a-uA-U]", |it| user_graphic(it.slice().as_bytes()[2]))]
    #[regex(r"\\[0-9a-fA-F][0-9a-fA-F]", |it| u8::from_str_radix(&it.slice()[1..], 16).ok())]
    #[token(r"\\", |_| b'\\')]
    Code(u8),
}

#[derive(Logos)]
enum Bas2tap {
    #[regex(r"\{[a-uA-U]\}", |it| user_graphic(it.slice().as_bytes()[1]))]
    // A block's key, without shift and with it.
    #[regex(r"\{-[1-8]\}", |it| BLOCKS + (it.slice().as_bytes()[2] - b'0') % 8)]
    #[regex(r"\{\+[1-8]\}", |it| BLOCKS + 15 - (it.slice().as_bytes()[2] - b'0') % 8)]
    #[regex(r"\{[0-9a-fA-F][0-9a-fA-F]\}", |it| u8::from_str_radix(&it.slice()[1..3], 16).ok())]
    #[regex(r"\{\([cC]\)\}", |_| COPYRIGHT)]
    #[token("{CODE}", |_| token(Keyword::Code), ignore(ascii_case))]
    #[token("{CAT}", |_| token(Keyword::Cat), ignore(ascii_case))]
    Code(u8),
    #[regex(r"\{(?i:ink|paper|flash|bright|inverse|over|at|tab) *[0-9]+( *, *[0-9]+)?\}", |it| control(it.slice()))]
    Control(Vec<u8>),
}

pub(crate) struct Spectrum;

impl Notation for Spectrum {
    fn read(&self, text: &str, convention: Convention, _: bool) -> Option<Result<Escape, Cause>> {
        let found = match convention {
            Convention::Bas2tap => first_token(text).map(|(token, length)| match token {
                Bas2tap::Code(code) => (vec![code], length),
                Bas2tap::Control(codes) => (codes, length),
            }),
            Convention::EightyOne => first_token(text).map(|(EightyOne::Code(code), length)| (vec![code], length)),
            _ => first_token(text).map(|(token, length)| match token {
                Backslash::Shared(code) => (vec![code], length),
                Backslash::Basin(codes) => (codes, length),
            }),
        };
        let unknown = || {
            let (_, length) = between(text, "\\{", '}').filter(|_| convention != Convention::Bas2tap)?;
            Some(Err(Cause::UnknownEscape(text[..length].to_owned())))
        };
        found.map(|(codes, length)| Ok((Meaning::Keys(codes), length))).or_else(unknown)
    }

    fn recognise(&self, bodies: &[&str]) -> Option<Convention> {
        // What follows a doubled backslash begins no escape.
        let undoubled: Vec<String> = bodies.iter().map(|body| body.replace("\\\\", "")).collect();
        let undoubled: Vec<&str> = undoubled.iter().map(String::as_str).collect();
        let backslashes = || starts(&undoubled, &['\\']);
        // A blank block is more often a backslash in a picture.
        let zmakebas =
            || backslashes().filter(|text| first_token::<Backslash>(text).is_some() && !text.starts_with("\\  "));
        let has_codes = backslashes().any(|text| text.starts_with("\\{"));
        let braces = starts(bodies, &['{']).filter(|text| first_token::<Bas2tap>(text).is_some()).count();
        let is_only_eightyones =
            |text: &str| first_token::<EightyOne>(text).is_some() && first_token::<Backslash>(text).is_none();
        let is_not_eightyones = |text: &str| first_token::<EightyOne>(text).is_none();
        if !has_codes && braces > 0 && braces >= zmakebas().count() {
            Some(Convention::Bas2tap)
        } else if backslashes().any(is_only_eightyones) && !zmakebas().any(is_not_eightyones) {
            Some(Convention::EightyOne)
        } else if backslashes().any(|text| matches!(first_token(text), Some((Backslash::Basin(_), _)))) {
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

fn block(escape: &str) -> Option<u8> {
    read_block(escape).and_then(|block| if block == ' ' { Some(BLOCKS) } else { SPECTRUM.characters.code(block) })
}

fn token(keyword: Keyword) -> Option<u8> {
    SPECTRUM.token(keyword)?.try_into().ok()
}

/// BASin's `\{i2p7}`, `\{vi}`, `\{vn}`, `\{a3,5}` and `\{t8}`.
fn controls(escape: &str) -> Option<Vec<u8>> {
    let inside = escape[2..escape.len() - 1].to_ascii_lowercase().replace("vi", "v1").replace("vn", "v0");
    let initials = inside.bytes().filter(u8::is_ascii_alphabetic);
    let mut codes = Vec::new();
    for (initial, operands) in initials.zip(inside.split(|c: char| c.is_ascii_alphabetic()).skip(1)) {
        codes.push(FIRST_CONTROL + INITIALS.iter().position(|&known| known == initial)? as u8);
        codes.extend(operands.split(',').map(|operand| operand.parse().ok()).collect::<Option<Vec<u8>>>()?);
    }
    Some(codes)
}

/// bas2tap's `{INK 2}`, `{AT 1,2}` and `{TAB 5,0}`, whose high byte may be left out.
fn control(escape: &str) -> Option<Vec<u8>> {
    let inside = &escape[1..escape.len() - 1];
    let (name, operands) = inside.split_at(inside.find(|c: char| !c.is_ascii_alphabetic())?);
    let control = FIRST_CONTROL + CONTROLS.iter().position(|known| known.eq_ignore_ascii_case(name))? as u8;
    let high_byte = (control == LAST_CONTROL && !operands.contains(',')).then_some(Some(0));
    [Some(control)]
        .into_iter()
        .chain(operands.split(',').map(|operand| operand.trim().parse().ok()))
        .chain(high_byte)
        .collect()
}
