//! The Spectrum's keyboard, as it was printed.

use crate::input::Key;
use crate::keyboard::{KeyLayer, Keyboard};
use crate::sinclair::keys::{cap, named_cap};

pub static KEYBOARD: Keyboard = Keyboard {
    layers: &[
        KeyLayer { name: "keyword", how: "spell it out" },
        KeyLayer { name: "symbol", how: "type the sign, or Ctrl with the key" },
        KeyLayer { name: "extended", how: "spell it out" },
        KeyLayer { name: "extended symbol", how: "spell it out, or type the sign" },
        KeyLayer { name: "caps shift", how: "with Shift" },
        KeyLayer { name: "colour", how: "the key's number" },
        KeyLayer { name: "graphics", how: "Alt, then the key" },
    ],
    rows: &[
        &[
            cap("1", &["", "!", "", "DEF FN", "EDIT", "BLUE", "▝"]),
            cap("2", &["", "@", "", "FN", "CAPS LOCK", "RED", "▘"]),
            cap("3", &["", "#", "", "LINE", "TRUE VIDEO", "MAGENTA", "▀"]),
            cap("4", &["", "$", "", "OPEN #", "INV. VIDEO", "GREEN", "▗"]),
            cap("5", &["", "%", "", "CLOSE #", "←", "CYAN", "▐"]),
            cap("6", &["", "&", "", "MOVE", "↓", "YELLOW", "▚"]),
            cap("7", &["", "'", "", "ERASE", "↑", "WHITE", "▜"]),
            cap("8", &["", "(", "", "POINT", "→"]),
            cap("9", &["", ")", "", "CAT", "GRAPHICS"]),
            cap("0", &["", "_", "", "FORMAT", "DELETE", "BLACK"]),
        ],
        &[
            cap("Q", &["PLOT", "<=", "SIN", "ASN"]),
            cap("W", &["DRAW", "<>", "COS", "ACS"]),
            cap("E", &["REM", ">=", "TAN", "ATN"]),
            cap("R", &["RUN", "<", "INT", "VERIFY"]),
            cap("T", &["RANDOMIZE", ">", "RND", "MERGE"]),
            cap("Y", &["RETURN", "AND", "STR$", "["]),
            cap("U", &["IF", "OR", "CHR$", "]"]),
            cap("I", &["INPUT", "AT", "CODE", "IN"]),
            cap("O", &["POKE", ";", "PEEK", "OUT"]),
            cap("P", &["PRINT", "\"", "TAB", "©"]),
        ],
        &[
            cap("A", &["NEW", "STOP", "READ", "~"]),
            cap("S", &["SAVE", "NOT", "RESTORE", "|"]),
            cap("D", &["DIM", "STEP", "DATA", "\\"]),
            cap("F", &["FOR", "TO", "SGN", "{"]),
            cap("G", &["GO TO", "THEN", "ABS", "}"]),
            cap("H", &["GO SUB", "↑", "SQR", "CIRCLE"]),
            cap("J", &["LOAD", "-", "VAL", "VAL$"]),
            cap("K", &["LIST", "+", "LEN", "SCREEN$"]),
            cap("L", &["LET", "=", "USR", "ATTR"]),
            named_cap("ENTER", Key::Enter, &[]),
        ],
        &[
            named_cap("CAPS SHIFT", Key::Shift, &[]),
            cap("Z", &["COPY", ":", "LN", "BEEP"]),
            cap("X", &["CLEAR", "£", "EXP", "INK"]),
            cap("C", &["CONTINUE", "?", "LPRINT", "PAPER"]),
            cap("V", &["CLS", "/", "LLIST", "FLASH"]),
            cap("B", &["BORDER", "*", "BIN", "BRIGHT"]),
            cap("N", &["NEXT", ",", "INKEY$", "OVER"]),
            cap("M", &["PAUSE", ".", "PI", "INVERSE"]),
            named_cap("SYMBOL SHIFT", Key::Control, &[]),
            named_cap("SPACE", Key::Symbol(' '), &["", "", "", "", "BREAK"]),
        ],
    ],
};

#[cfg(test)]
mod tests {
    use basic_syntax::SPECTRUM;

    use super::super::keyboard::{SYMBOL_SHIFT, Scan, chord, decode};
    use super::*;
    use crate::sinclair::keys::checked_caps;

    #[test]
    fn every_key_and_keyword_is_there_and_shifts_as_it_says() {
        for cap in checked_caps(&KEYBOARD, &SPECTRUM, chord).filter(|cap| cap.label.len() == 1) {
            let scan = Scan::of(SYMBOL_SHIFT | chord(cap.key)).unwrap();
            let listed = SPECTRUM.list(&[decode(scan.main_code().unwrap(), scan.shift, false)]);
            assert_eq!(cap.legends[1].replace('↑', "^"), SPECTRUM.characters.decode(&listed).trim().replace('↑', "^"));
        }
    }
}
