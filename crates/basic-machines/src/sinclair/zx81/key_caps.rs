//! The ZX81's keyboard, as it was printed.

use crate::input::Key;
use crate::keyboard::{KeyLayer, Keyboard};
use crate::sinclair::keys::{cap, named_cap};

pub static KEYBOARD: Keyboard = Keyboard {
    layers: &[
        KeyLayer { name: "keyword", how: "spell it out" },
        KeyLayer { name: "shifted", how: "type the sign, or Shift with the letter" },
        KeyLayer { name: "function", how: "spell it out" },
        KeyLayer { name: "graphics", how: "Alt, then with Shift" },
    ],
    rows: &[
        &[
            cap("1", &["", "EDIT", "", "▘"]),
            cap("2", &["", "AND", "", "▝"]),
            cap("3", &["", "THEN", "", "▗"]),
            cap("4", &["", "TO", "", "▖"]),
            cap("5", &["", "←", "", "▌"]),
            cap("6", &["", "↓", "", "▄"]),
            cap("7", &["", "↑", "", "▀"]),
            cap("8", &["", "→", "", "▐"]),
            cap("9", &["", "GRAPHICS"]),
            cap("0", &["", "RUBOUT"]),
        ],
        &[
            cap("Q", &["PLOT", "\"\"", "SIN", "▟"]),
            cap("W", &["UNPLOT", "OR", "COS", "▙"]),
            cap("E", &["REM", "STEP", "TAN", "▛"]),
            cap("R", &["RUN", "<=", "INT", "▜"]),
            cap("T", &["RAND", "<>", "RND", "▞"]),
            cap("Y", &["RETURN", ">=", "STR$", "▚"]),
            cap("U", &["IF", "$", "CHR$"]),
            cap("I", &["INPUT", "(", "CODE"]),
            cap("O", &["POKE", ")", "PEEK"]),
            cap("P", &["PRINT", "\"", "TAB"]),
        ],
        &[
            cap("A", &["NEW", "STOP", "ASN", "▒"]),
            cap("S", &["SAVE", "LPRINT", "ACS", "🮎"]),
            cap("D", &["DIM", "SLOW", "ATN", "🮏"]),
            cap("F", &["FOR", "FAST", "SGN", "🮑"]),
            cap("G", &["GOTO", "LLIST", "ABS", "🮒"]),
            cap("H", &["GOSUB", "**", "SQR", "🮐"]),
            cap("J", &["LOAD", "-", "VAL"]),
            cap("K", &["LIST", "+", "LEN"]),
            cap("L", &["LET", "=", "USR"]),
            named_cap("NEW LINE", Key::Enter, &["", "FUNCTION"]),
        ],
        &[
            named_cap("SHIFT", Key::Shift, &[]),
            cap("Z", &["COPY", ":", "LN"]),
            cap("X", &["CLEAR", ";", "EXP"]),
            cap("C", &["CONT", "?", "AT"]),
            cap("V", &["CLS", "/"]),
            cap("B", &["SCROLL", "*", "INKEY$"]),
            cap("N", &["NEXT", "<", "NOT"]),
            cap("M", &["PAUSE", ">", "PI"]),
            cap(".", &["", ","]),
            named_cap("SPACE", Key::Symbol(' '), &["BREAK", "£"]),
        ],
    ],
};

#[cfg(test)]
mod tests {
    use basic_syntax::ZX81;

    use super::super::keyboard::{chord, code_of_key, key_number, scan};
    use super::super::keywords::spelling;
    use super::*;
    use crate::sinclair::keys::{KeySet, checked_caps};

    #[test]
    fn every_key_and_keyword_is_there_and_shifts_as_it_says() {
        for cap in checked_caps(&KEYBOARD, &ZX81, chord).filter(|cap| cap.key != Key::Shift) {
            match key_number(scan(KeySet::SHIFT | chord(cap.key))).and_then(code_of_key).unwrap() {
                code @ ..64 => assert_eq!(cap.legends[1], ZX81.characters.decode(&[code])),
                token @ 192.. => assert_eq!(cap.legends[1], spelling(token).0),
                _ => {}
            }
        }
    }
}
