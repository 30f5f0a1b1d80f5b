//! Which characters are taken for one another, before anything is known of a scan.
//!
//! The tables are estimates, made by eye from OCR of dot-matrix, daisy-wheel and typeset listings.

use super::Cost;

/// The costs of the three columns below: hardly to be told apart, often confused, and sometimes confused.
pub(super) const GRADES: [Cost; 3] = [2.5, 4.5, 6.5];

/// A character, and what it is scanned as.
type Likeness = (u8, [&'static str; 3]);

#[rustfmt::skip]
pub(super) const CAPITALS_AND_SIGNS: &[Likeness] = &[
    (b'0', ["OØø",   "o@8eDQ",  "θ©®°9B6CU\"~"]),
    (b'1', ["lI|",   "i!",      "7tJL][/T"]),
    (b'2', ["",      "Zz",      "7?"]),
    (b'3', ["",      "",        "85J9B"]),
    (b'4', ["",      "",        "A"]),
    (b'5', ["",      "S",       "s63$"]),
    (b'6', ["",      "Gb",      "850"]),
    (b'7', ["",      "",        "1?T/2"]),
    (b'8', ["",      "BS",      "306a&9s"]),
    (b'9', ["",      "g",       "830q"]),
    (b'A', ["",      "",        "R4H"]),
    (b'B', ["",      "8",       "ESRDG"]),
    (b'C', ["",      "",        "(GO<[0"]),
    (b'D', ["",      "O0",      "QBP"]),
    (b'E', ["",      "",        "FB£€"]),
    (b'F', ["",      "",        "EP"]),
    (b'G', ["",      "6",       "BCS8O0Q95"]),
    (b'H', ["",      "",        "MNK"]),
    (b'I', ["1l|",   "!",       "JTL][/"]),
    (b'J', ["",      "",        "I]1)3"]),
    (b'K', ["",      "",        "XHR"]),
    (b'L', ["",      "",        "I1["]),
    (b'M', ["",      "HN",      "W"]),
    (b'N', ["",      "M",       "HW"]),
    (b'O', ["0",     "DQØ",     "CG8@U"]),
    (b'P', ["",      "",        "FR"]),
    (b'Q', ["",      "",        "O0G9@"]),
    (b'R', ["",      "",        "PAKBF"]),
    (b'S', ["",      "5",       "8B$G9"]),
    (b'T', ["",      "",        "7I1Y"]),
    (b'U', ["",      "",        "VOLJ0"]),
    (b'V', ["",      "",        "UY"]),
    (b'W', ["",      "",        "UNMHV"]),
    (b'X', ["",      "×",       "K%"]),
    (b'Y', ["",      "",        "VT"]),
    (b'Z', ["",      "2",       "7"]),
    (b'(', ["{",     "<C[",     "c«¢ti1l!f"]),
    (b')', ["}",     ">]",      "Jl1I!j?»"]),
    (b'$', ["",      "S*§",     "s5t%#«»f&"]),
    (b'%', ["",      "",        "X/"]),
    (b'"', ["“”„″",  "'‘’`",    "*•»«^°HMn■~"]),
    (b'\'', ["‘’",   "`´",      ""]),
    (b':', ["",      ";s",      "i1.,!Iztrx•=|"]),
    (b';', ["",      ":j",      "i,!"]),
    (b',', ["‚",     ".",       "'`;p~"]),
    (b'.', ["",      "·",       ",•"]),
    (b'=', ["",      "-«»",     "~*•:\"s—≈■"]),
    (b'-', ["—–−‐‑", "~_",      "=·•"]),
    (b'+', ["",      "†",       "*t"]),
    (b'*', ["∗",     "×•",      "t+x#$«»\"¥"]),
    (b'/', ["",      "",        "I1l7!|"]),
    (b'^', ["",      "",        "A~t["]),
    (b'<', ["‹",     "(",       "«{C"]),
    (b'>', ["›",     ")",       "»}"]),
    (b'@', ["",      "©®",      "83aSe§0~Q9&€£"]),
    (b'#', ["",      "",        "*H£"]),
    (b'&', ["",      "",        "8S$"]),
];

/// The same for listings that are printed in small letters.
#[rustfmt::skip]
pub(super) const SMALL_LETTERS: &[Likeness] = &[
    (b'A', ["",    "",   "o@"]),
    (b'B', ["",    "6",  "h"]),
    (b'C', ["",    "",   "eo"]),
    (b'E', ["",    "c",  "o"]),
    (b'F', ["",    "",   "t"]),
    (b'G', ["",    "9",  "q"]),
    (b'H', ["",    "",   "bn"]),
    (b'I', ["",    "1l", "j"]),
    (b'L', ["1I|", "!",  "i"]),
    (b'M', ["",    "",   "n"]),
    (b'N', ["",    "",   "hmr"]),
    (b'O', ["",    "",   "ace"]),
    (b'Q', ["",    "",   "g"]),
    (b'T', ["",    "",   "f+"]),
    (b'U', ["",    "",   "v"]),
    (b'V', ["",    "",   "uy"]),
];

/// One character that falls apart into several, and two that run together into one.
#[rustfmt::skip]
pub(super) const FRAGMENTS: &[(&str, &str, Cost)] = &[
    ("\"", "11", 5.0), ("\"", "II", 5.0), ("\"", "''", 3.0), ("\"", "ll", 6.0), ("\"", ",,", 6.0), ("\"", "..", 7.0),
    ("\"", "\"'", 6.0), ("\"", "'\"", 6.0), ("=", "==", 6.0), ("=", "=-", 8.0), ("=", "\"\"", 7.5), (":", "-.", 7.0),
    ("@", "(3", 7.0), ("@", "<3", 7.0), ("@", "S>", 7.0), ("@", "(a", 7.0), ("%", "7.", 6.5), ("(", "<:", 7.0),
    (")", ":>", 7.0), ("0", "121", 8.0), ("0", "13", 8.5), ("0", "()", 7.5), ("H", "1-1", 7.0), ("H", "I-I", 7.0),
    ("K", "l<", 6.5), ("K", "I<", 7.0), ("M", "rn", 6.0), ("U", "LI", 7.0), ("A", "fl", 6.5),
    ("))", "»", 4.0), ("1)", "D", 8.0), ("I)", "D", 8.0), ("<>", "O", 6.0), ("<>", "0", 6.5), ("<>", "o", 6.0),
    ("<>", "≠", 3.0), ("<=", "≤", 3.0), (">=", "≥", 3.0), ("FI", "ﬁ", 2.0),
];

/// What it costs for a sign to have been lost altogether. Thin and faint ones go first.
#[rustfmt::skip]
pub(super) const LOST_SIGNS: &[(u8, Cost)] = &[
    (b'*', 7.0), (b':', 7.5), (b'$', 8.0), (b',', 8.5), (b'=', 8.5), (b')', 8.5), (b'(', 9.0), (b';', 9.0),
    (b'"', 8.5), (b'+', 9.0), (b'@', 9.0), (b'-', 10.0),
];

/// The letters that a scanner confuses with digits. `L` is the small `l`, which most loaders have made a capital.
const PAIRS: [(u8, u8); 5] = [(b'O', b'0'), (b'I', b'1'), (b'L', b'1'), (b'S', b'5'), (b'B', b'8')];

/// The digit that a letter looks like.
fn digit_for(letter: u8) -> Option<u8> {
    PAIRS.iter().find(|pair| pair.0 == letter.to_ascii_uppercase()).map(|pair| pair.1)
}

/// Whether two characters are the same or have the same shape.
pub(crate) fn looks_like(one: u8, other: u8) -> bool {
    let shape = |ascii: u8| if ascii == b'$' { b'5' } else { digit_for(ascii).unwrap_or(ascii.to_ascii_uppercase()) };
    shape(one) == shape(other)
}

/// The digits that a word looks like, if all of it does.
pub(crate) fn as_number(word: &[u8]) -> Option<String> {
    let digit = |&ascii: &u8| if ascii.is_ascii_digit() { Some(ascii) } else { digit_for(ascii) };
    word.iter().map(|ascii| digit(ascii).map(char::from)).collect()
}
