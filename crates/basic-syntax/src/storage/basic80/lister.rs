//! From a stored line to its text.

use basic_number::microsoft::typed::{Calculator, Number};

use super::tokeniser::{is_in_name, is_prefix};
use crate::{Constant, Dialect, PieceKind};

/// Spells a line, with a space wherever a keyword would run into a name, a number or another keyword.
pub fn list(dialect: &Dialect, text: &[u8], digits: fn(Number) -> String) -> Vec<u8> {
    let (mut listed, mut follows_keyword, mut follows_name) = (Vec::new(), false, false);
    for piece in dialect.pieces(text) {
        let bytes = &text[piece.span.range()];
        let (spelling, is_word) = match piece.kind {
            PieceKind::Keyword(_, spelling) => (spelling.into(), spelling.as_bytes()[0].is_ascii_alphabetic()),
            PieceKind::Constant => (Constant::read(bytes).map_or_else(Vec::new, |it| spell(it, digits)), false),
            _ => (bytes.to_vec(), false),
        };
        let is_name = piece.kind == PieceKind::Constant || is_in_name(bytes[0]);
        if (is_word && (follows_keyword || follows_name) && bytes[0] != b':') || (is_name && follows_keyword) {
            listed.push(b' ');
        }
        listed.extend(spelling);
        follows_keyword = matches!(piece.kind, PieceKind::Keyword(keyword, _) if is_word && !is_prefix(keyword));
        follows_name = is_name;
    }
    listed
}

fn spell(constant: Constant, digits: fn(Number) -> String) -> Vec<u8> {
    match constant {
        Constant::Decimal(number) => digits(number),
        Constant::Octal(value) => format!("&O{value:o}"),
        Constant::Hex(value) => format!("&H{value:X}"),
        Constant::Line(number) | Constant::Address(number) => number.to_string(),
    }
    .into_bytes()
}

/// A number as `LIST` prints it, with a suffix unless its digits show its type.
pub fn printed_digits(number: Number) -> String {
    let digits = String::from_utf8_lossy(&Calculator::default().format(number)).trim_start().to_owned();
    match number {
        Number::Single(_) if !digits.contains(['.', 'E']) => digits + "!",
        Number::Double(_) if !digits.contains('D') => digits + "#",
        _ => digits,
    }
}

/// A number as `LIST` prints it, or with more digits if it takes those to give the same bits when it is typed in again.
pub fn exact_digits(number: Number) -> String {
    let is_exact = |text: &String| Calculator::default().parse(text.as_bytes(), false).is_ok_and(|it| it.0 == number);
    let printed = printed_digits(number);
    if is_exact(&printed) || number.signum() <= 0 {
        return printed;
    }
    let (most, letter, suffix) = if matches!(number, Number::Double(_)) { (17, 'D', "#") } else { (7, 'E', "!") };
    let bare = printed.trim_end_matches(suffix);
    let (mantissa, exponent) = bare.split_once(letter).unwrap_or((bare, "0"));
    let significant: i128 = mantissa.replace('.', "").parse().unwrap_or(1);
    let places =
        mantissa.split_once('.').map_or(0, |(_, fraction)| fraction.len()) as i32 - exponent.parse().unwrap_or(0);
    // The last bit depends on how many zeros were typed at the end, and on one digit more than is printed.
    let spare = most - significant.max(1).ilog10() - 1;
    let padded = (0..=spare).map(|zeros| (zeros, 0)).chain((1..10).flat_map(|step| [(spare, step), (spare, -step)]));
    let mut candidates = padded.flat_map(|(zeros, step)| {
        let (digits, places) = (significant * 10i128.pow(zeros) + step, places + zeros as i32);
        let plain = usize::try_from(places).ok().filter(|&places| places < 24);
        let plain = plain.map(|places| with_point(digits, places, suffix));
        plain.into_iter().chain([format!("{digits}{letter}{}", -places)])
    });
    candidates.find(is_exact).unwrap_or(printed)
}

/// Some digits with so many after the point. A point shows that a number is a single, which then needs no suffix.
fn with_point(digits: i128, places: usize, suffix: &str) -> String {
    let digits = format!("{digits:0places$}");
    let (whole, fraction) = digits.split_at(digits.len() - places);
    if places == 0 { format!("{whole}{suffix}") } else { format!("{whole}.{fraction}{}", suffix.replace('!', "")) }
}
