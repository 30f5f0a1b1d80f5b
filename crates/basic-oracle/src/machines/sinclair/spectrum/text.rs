//! The Spectrum's keywords and characters as text, and its screen read back.

use std::collections::HashMap;

use crate::machines::sinclair::BLOCKS;
use crate::machines::sinclair::tokenise::{Spelling, block};
use crate::memory::Memory;

pub const FONT: u16 = 0x3d00;
const UDG: u16 = 23675;
const FIRST_TOKEN: u8 = 165;
const KEYWORDS: &str = "RND,INKEY$,PI,FN,POINT,SCREEN$,ATTR,AT,TAB,VAL$,CODE,VAL,LEN,SIN,COS,TAN,ASN,ACS,ATN,LN,EXP,\
    INT,SQR,SGN,ABS,PEEK,IN,USR,STR$,CHR$,NOT,BIN,OR,AND,<=,>=,<>,LINE,THEN,TO,STEP,DEF FN,CAT,FORMAT,MOVE,ERASE,\
    OPEN #,CLOSE #,MERGE,VERIFY,BEEP,CIRCLE,INK,PAPER,FLASH,BRIGHT,INVERSE,OVER,OUT,LPRINT,LLIST,STOP,READ,DATA,\
    RESTORE,NEW,BORDER,CONTINUE,DIM,REM,FOR,GO TO,GO SUB,INPUT,LOAD,LIST,LET,PAUSE,NEXT,POKE,PRINT,PLOT,RUN,SAVE,\
    RANDOMIZE,IF,CLS,DRAW,CLEAR,RETURN,COPY";

pub fn spelling() -> Spelling {
    let keywords = KEYWORDS.split(',').zip(FIRST_TOKEN..=u8::MAX).chain([("GOTO", 236), ("GOSUB", 237)]);
    Spelling { keywords: keywords.collect(), character }
}

fn character(text: &[u8]) -> Option<(u8, usize)> {
    // The Spectrum numbers a block's quadrants from the right.
    let block = block(text).map(|block| (128 | (block & 5) << 1 | (block & 10) >> 1, 3));
    block.or_else(|| numbered_escape(text)).or(match *text {
        [b'\\', letter @ b'a'..=b'u', ..] => Some((144 + (letter - b'a'), 2)),
        [b'\\', b'*', ..] => Some((127, 2)),
        [b'\\', b'\\', ..] => Some((b'\\', 2)),
        [byte, ..] => Some((byte, 1)),
        [] => None,
    })
}

fn numbered_escape(text: &[u8]) -> Option<(u8, usize)> {
    let rest = text.strip_prefix(b"\\{")?;
    let digits = &rest[..rest.iter().position(|&byte| byte == b'}')?];
    Some((str::from_utf8(digits).ok()?.parse().ok()?, digits.len() + 3))
}

/// The screen's rows. Inverse reads as plain, a redefined UDG as a circled letter, and anything unknown as a shade.
pub fn text(memory: &Memory) -> Vec<String> {
    let rows = |start: u16, stride: u16| std::array::from_fn(|row| memory[start.wrapping_add(row as u16 * stride)]);
    let udgs = (0..).zip('ⓐ'..='ⓤ').map(|(n, letter)| (rows(memory.word(UDG).wrapping_add(8 * n), 1), letter));
    let letters = (' '..='_').chain(['£']).chain('a'..='~').chain(['©']);
    let font = (0..).zip(letters).map(|(n, letter)| (rows(FONT + 8 * n, 1), letter));
    let plain: Vec<([u8; 8], char)> = udgs.chain(font).collect();
    let inverse = plain.iter().map(|&(rows, letter)| (rows.map(|row| !row), letter));
    let half = |quadrants: usize| [0, 0xf0, 0x0f, 0xff][quadrants & 3];
    let blocks = (0..16).map(|n| (std::array::from_fn(|row| half(if row < 4 { n } else { n >> 2 })), BLOCKS[n]));
    let known: HashMap<_, _> = inverse.chain(plain.iter().copied()).chain(blocks).collect();
    let cell = |address| known.get(&rows(address, 256)).copied().unwrap_or('▒');
    let starts = (0..24).map(|row| 0x4000 + (row & 24) * 256 + (row & 7) * 32);
    starts.map(|start| (start..start + 32).map(cell).collect()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_are_those_of_zmakebas() {
        let codes = spelling().tokenise(br#"1 GOTO "\a\:.\{17}\*": COPY"#).unwrap();
        assert_eq!(codes, b"1\xec\"\x90\x8e\x11\x7f\":\xff");
    }
}
