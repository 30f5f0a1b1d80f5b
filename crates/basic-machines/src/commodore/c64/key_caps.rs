//! The keyboard as it is printed (Commodore 64 User's Guide, chapter 2).

use crate::input::Key;
use crate::keyboard::{KeyCap, KeyLayer, Keyboard, named};

const fn symbol(label: &'static str, symbol: char, legends: &'static [&'static str]) -> KeyCap {
    named(label, Key::Symbol(symbol), KeyCap::WIDTH, legends)
}

pub const KEYBOARD: Keyboard = Keyboard {
    rows: &[
        &[
            symbol("←", '_', &[]),
            symbol("1", '1', &["!", "ORANGE", "BLK"]),
            symbol("2", '2', &["\"", "BROWN", "WHT"]),
            symbol("3", '3', &["#", "LT RED", "RED"]),
            symbol("4", '4', &["$", "GREY 1", "CYN"]),
            symbol("5", '5', &["%", "GREY 2", "PUR"]),
            symbol("6", '6', &["&", "LT GREEN", "GRN"]),
            symbol("7", '7', &["'", "LT BLUE", "BLU"]),
            symbol("8", '8', &["(", "GREY 3", "YEL"]),
            symbol("9", '9', &[")", "", "RVS ON"]),
            symbol("0", '0', &["", "", "RVS OFF"]),
            symbol("+", '+', &["┼", "▒"]),
            symbol("-", '-', &["│", "▒"]),
            symbol("£", '\\', &["◤", "▒"]),
            named("HOME", Key::Home, 4, &["CLR"]),
            named("DEL", Key::Backspace, 4, &["INST"]),
            named("F1", Key::Function(1), 6, &["F2"]),
        ],
        &[
            named("CTRL", Key::Control, 6, &[]),
            symbol("Q", 'q', &["●", "├"]),
            symbol("W", 'w', &["○", "┤"]),
            symbol("E", 'e', &["─", "┴"]),
            symbol("R", 'r', &["▁", "┬"]),
            symbol("T", 't', &["▏", "▔"]),
            symbol("Y", 'y', &["▕", "▔"]),
            symbol("U", 'u', &["╭", "▀"]),
            symbol("I", 'i', &["╮", "▄"]),
            symbol("O", 'o', &["┌", "▃"]),
            symbol("P", 'p', &["┐", "▂"]),
            symbol("@", '@', &["┘", "▁"]),
            symbol("*", '*', &["─", "◥"]),
            symbol("↑", '^', &["π"]),
            named("RESTORE", Key::PageUp, 6, &[]),
            named("F3", Key::Function(3), 6, &["F4"]),
        ],
        &[
            named("RUN/STOP", Key::Break, 8, &["LOAD, RUN"]),
            symbol("A", 'a', &["♠", "┌"]),
            symbol("S", 's', &["♥", "┐"]),
            symbol("D", 'd', &["─", "▗"]),
            symbol("F", 'f', &["─", "▖"]),
            symbol("G", 'g', &["│", "▏"]),
            symbol("H", 'h', &["│", "▎"]),
            symbol("J", 'j', &["╰", "▍"]),
            symbol("K", 'k', &["╯", "▌"]),
            symbol("L", 'l', &["└", "▐"]),
            symbol(":", ':', &["["]),
            symbol(";", ';', &["]"]),
            symbol("=", '=', &[]),
            named("RETURN", Key::Enter, 8, &[]),
            named("F5", Key::Function(5), 6, &["F6"]),
        ],
        &[
            named("C=", Key::Alt, 4, &[]),
            named("SHIFT", Key::Shift, 6, &[]),
            symbol("Z", 'z', &["♦", "└"]),
            symbol("X", 'x', &["♣", "┘"]),
            symbol("C", 'c', &["─", "▝"]),
            symbol("V", 'v', &["╳", "▘"]),
            symbol("B", 'b', &["│", "▚"]),
            symbol("N", 'n', &["╱", "▕"]),
            symbol("M", 'm', &["╲", "▕"]),
            symbol(",", ',', &["<"]),
            symbol(".", '.', &[">"]),
            symbol("/", '/', &["?"]),
            named("SHIFT", Key::PageDown, 6, &[]),
            named("DOWN", Key::Down, 4, &["UP"]),
            named("RIGHT", Key::Right, 4, &["LEFT"]),
            named("F7", Key::Function(7), 6, &["F8"]),
        ],
        &[named("SPACE", Key::Symbol(' '), 36, &[])],
    ],
    layers: &[
        KeyLayer { name: "SHIFT", how: "with Shift" },
        KeyLayer { name: "Commodore", how: "with Alt" },
        KeyLayer { name: "CTRL", how: "with Ctrl" },
    ],
};

#[cfg(test)]
mod tests {
    use super::*;
    use crate::commodore::c64::keyboard::{COMMODORE, SHIFT, chord, decode};
    use crate::commodore::petscii;

    #[test]
    fn each_key_of_the_matrix_has_one_cap_which_shows_what_it_types() {
        let mut matrix = 0;
        for cap in KEYBOARD.rows.iter().copied().flatten().filter(|cap| cap.label != "RESTORE") {
            let key = chord(cap.key);
            assert!(key.is_power_of_two() && matrix & key == 0, "{}", cap.label);
            matrix |= key;
            let legends = std::iter::once(&cap.label).chain(cap.legends).zip([0, SHIFT, COMMODORE]);
            for (legend, modifiers) in legends.filter(|(legend, _)| legend.chars().count() == 1) {
                let glyph = petscii::screen_code(decode(key.ilog2() as u8, modifiers));
                assert_eq!(petscii::symbol(glyph, false).to_string(), *legend);
            }
        }
        assert_eq!(matrix, u64::MAX);
    }
}
