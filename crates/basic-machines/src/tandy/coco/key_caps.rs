//! The keyboard as it was printed.

use crate::input::Key;
use crate::keyboard::{KeyLayer, Keyboard, named, plain};

#[rustfmt::skip]
pub(super) static KEYBOARD: Keyboard = Keyboard {
    layers: &[KeyLayer { name: "shifted", how: "with Shift, or as the PC types it" }],
    rows: &[
        &[
            plain("1", &["!"]), plain("2", &["\""]), plain("3", &["#"]), plain("4", &["$"]), plain("5", &["%"]),
            plain("6", &["&"]), plain("7", &["'"]), plain("8", &["("]), plain("9", &[")"]), plain("0", &["a/A"]),
            plain(":", &["*"]), plain("-", &["="]), named("BREAK", Key::Break, 6, &[]),
        ],
        &[
            named("↑", Key::Up, 4, &["←"]), plain("Q", &[]), plain("W", &[]), plain("E", &[]), plain("R", &[]),
            plain("T", &[]), plain("Y", &[]), plain("U", &[]), plain("I", &[]), plain("O", &[]), plain("P", &[]),
            plain("@", &["pause"]), named("←", Key::Left, 4, &["erase"]), named("→", Key::Right, 4, &["]"]),
        ],
        &[
            named("↓", Key::Down, 4, &["["]), plain("A", &[]), plain("S", &[]), plain("D", &[]), plain("F", &[]),
            plain("G", &[]), plain("H", &[]), plain("J", &[]), plain("K", &[]), plain("L", &[]), plain(";", &["+"]),
            named("ENTER", Key::Enter, 6, &[]), named("CLEAR", Key::Home, 6, &["\\"]),
        ],
        &[
            named("SHIFT", Key::Shift, 6, &[]), plain("Z", &[]), plain("X", &[]), plain("C", &[]), plain("V", &[]),
            plain("B", &[]), plain("N", &[]), plain("M", &[]), plain(",", &["<"]), plain(".", &[">"]),
            plain("/", &["?"]), named("SHIFT", Key::Shift, 6, &[]),
        ],
        &[
            named("SPACE", Key::Symbol(' '), 32, &[]),
        ],
    ],
};
