//! The ZX81's keywords and characters as text.

use crate::machines::sinclair::BLOCKS;
use crate::machines::sinclair::tokenise::{Spelling, block};

const INVERSE: u8 = 128;
pub const NEWLINE: u8 = 0x76;
/// The characters from code 11 on. `#` stands for the pound sign.
const CHARACTERS: &[u8] = b"\"#$:?()><=+-*/;,.0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const FIRST_CHARACTER: u8 = 11;
const GREYS: [(&[u8], u8); 6] =
    [(b"\\##", 8), (b"\\,,", 9), (b"\\~~", 10), (b"\\@@", 136), (b"\\;;", 137), (b"\\!!", 138)];
const QUOTE_IMAGE: u8 = 192;
const FIRST_TOKEN: u8 = 196;
const KEYWORDS: &str = "CODE,VAL,LEN,SIN,COS,TAN,ASN,ACS,ATN,LN,EXP,INT,SQR,SGN,ABS,PEEK,USR,STR$,CHR$,NOT,**,OR,AND,\
    <=,>=,<>,THEN,TO,STEP,LPRINT,LLIST,STOP,SLOW,FAST,NEW,SCROLL,CONT,DIM,REM,FOR,GOTO,GOSUB,INPUT,LOAD,LIST,LET,\
    PAUSE,NEXT,POKE,PRINT,PLOT,RUN,SAVE,RAND,IF,CLS,UNPLOT,CLEAR,RETURN,COPY";

pub fn spelling() -> Spelling {
    let others = [("RND", 64), ("INKEY$", 65), ("PI", 66), ("AT", 193), ("TAB", 194)];
    Spelling { keywords: KEYWORDS.split(',').zip(FIRST_TOKEN..=u8::MAX).chain(others).collect(), character }
}

fn character(text: &[u8]) -> Option<(u8, usize)> {
    if let Some(block) = block(text) {
        return Some((if block < 8 { block } else { INVERSE + 15 - block }, 3));
    }
    if let Some(&(_, code)) = GREYS.iter().find(|(escape, _)| text.starts_with(escape)) {
        return Some((code, 3));
    }
    match *text {
        [b'"', b'"', ..] => Some((QUOTE_IMAGE, 2)),
        [b'%', letter, ..] => Some((INVERSE + plain(letter)?, 2)),
        _ => Some((plain(*text.first()?)?, 1)),
    }
}

fn plain(letter: u8) -> Option<u8> {
    let place = CHARACTERS.iter().position(|&known| known == letter.to_ascii_uppercase());
    place.map(|place| FIRST_CHARACTER + place as u8).or((letter == b' ').then_some(0))
}

/// The screen's rows. Inverse letters read as lower case, and other inverse signs as plain.
pub fn text(display_file: &[u8]) -> Vec<String> {
    let glyph = |&code: &u8| match code & 63 {
        block @ ..8 => BLOCKS[usize::from(if code & 0xc0 == INVERSE { 15 - block } else { block })],
        8 => '▒',
        9 | 10 => '░',
        12 => '£',
        plain => {
            let letter = char::from(CHARACTERS[usize::from(plain - FIRST_CHARACTER)]);
            if code >= INVERSE { letter.to_ascii_lowercase() } else { letter }
        }
    };
    display_file.split(|&code| code == NEWLINE).map(|row| row.iter().map(glyph).collect()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_are_those_of_zxtext2p() {
        let codes = spelling().tokenise(br#"1 PRINT "%A\:.""#).unwrap();
        assert_eq!(codes, [29, 245, 11, 166, 130, 11]);
        assert_eq!(text(&codes[2..]), ["\"a▙\""]);
    }
}
