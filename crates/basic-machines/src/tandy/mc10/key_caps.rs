//! The keyboard as it was printed.

use crate::input::Key;
use crate::keyboard::{KeyLayer, Keyboard, named, plain};

#[rustfmt::skip]
pub(super) static KEYBOARD: Keyboard = Keyboard {
    layers: &[
        KeyLayer { name: "shifted", how: "with Shift, or as the PC types it" },
        KeyLayer { name: "keyword", how: "with Ctrl" },
    ],
    rows: &[
        &[
            plain("1", &["!", "RUN"]), plain("2", &["\"", "CONT"]), plain("3", &["#", "CSAVE"]),
            plain("4", &["$", "CLOAD"]), plain("5", &["%", "NEW"]), plain("6", &["&", "LIST"]),
            plain("7", &["'", "CLEAR"]), plain("8", &["(", "CLS"]), plain("9", &[")", "PRINT"]),
            plain("0", &["a/A", "colour"]), plain(":", &["*", "END"]), plain("-", &["=", "STOP"]),
            named("BREAK", Key::Break, 6, &[]),
        ],
        &[
            named("CONTROL", Key::Control, 6, &[]), plain("Q", &["█", "L.DEL"]), plain("W", &["▛", "↑"]),
            plain("E", &["▜", "SET"]), plain("R", &["▀", "RESET"]), plain("T", &["▙", "READ"]),
            plain("Y", &["▌", "RESTORE"]), plain("U", &["", "FOR"]), plain("I", &["", "NEXT"]),
            plain("O", &["", "STEP"]), plain("P", &["", "INKEY$"]), plain("@", &["pause", "INPUT"]),
        ],
        &[
            plain("A", &["▚", "←"]), plain("S", &["▘", "→"]), plain("D", &["▟", "GOSUB"]),
            plain("F", &["▞", "RETURN"]), plain("G", &["▐", "IF"]), plain("H", &["", "THEN"]),
            plain("J", &["", "GOTO"]), plain("K", &["", "SOUND"]), plain("L", &["", "PEEK"]),
            plain(";", &["+", "POKE"]), named("ENTER", Key::Enter, 8, &[]),
        ],
        &[
            plain("Z", &["▝", "↓"]), plain("X", &["▄", "SGN"]), plain("C", &["▖", "INT"]), plain("V", &["▗", "RND"]),
            plain("B", &["□", "ABS"]), plain("N", &["", "SIN"]), plain("M", &["", "COS"]), plain(",", &["<", "TAN"]),
            plain(".", &[">", "LOG"]), plain("/", &["?", "SQR"]), named("SHIFT", Key::Shift, 6, &[]),
        ],
        &[
            named("SPACE", Key::Symbol(' '), 32, &[]),
        ],
    ],
};
