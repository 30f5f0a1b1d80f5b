//! Pasted text, as the keys that would enter it.

use basic_syntax::Dialect;

use super::entering::typed_codes;
use super::grade::{Grade, grade};
use super::layout::split_rows;
use super::{Layout, Spelling};
use crate::convention::Choices;
use crate::{Convention, Place, ReadError};

/// In Unicode's private use area.
const FIRST_CODE: u32 = 0xF000;

/// The machine's own code that a character of [`paste`]'s stands for: U+F000 to U+F0FF are the codes 0 to 255.
pub fn pasted_code(character: char) -> Option<u8> {
    u32::from(character).checked_sub(FIRST_CODE)?.try_into().ok()
}

/// What a machine should be typed for some pasted text, whose escapes, letter case and punctuation are read as a file's
/// would be. Rows end in LF, and a wrapped line is joined. Each character is ASCII that the machine has, or
/// stands for one of its [codes](pasted_code).
///
/// # Errors
/// If an escape makes no sense.
pub fn paste(text: &str, dialect: &'static Dialect) -> Result<String, ReadError> {
    let choices = Choices::new(&[Convention::AsTyped]);
    let layout = Layout::of(text, Spelling::canonical(dialect).profile().continues_rows, choices);
    let lines = &layout.programs[0];
    // Commands and answers are typed too, so rows that are no lines are kept, unless they lie between two.
    let (first, last) =
        lines.first().zip(lines.last()).map_or((0, 0), |(first, last)| (first.first_row(), last.last_row() + 1));
    let plain = |at: usize| (at, String::new(), layout.rows[at]);
    let numbered = lines.iter().map(|line| (line.first_row(), format!("{} ", line.number), line.body.as_str()));
    let rows: Vec<(usize, String, &str)> = if lines.iter().any(|line| grade(&line.body) == Grade::Code) {
        (0..first).map(plain).chain(numbered).chain((last..layout.rows.len()).map(plain)).collect()
    } else {
        split_rows(text).into_iter().enumerate().map(|(at, row)| (at, String::new(), row)).collect()
    };
    let bodies: Vec<&str> = rows.iter().map(|&(.., body)| body).collect();
    let spelling = Spelling::of(dialect, &bodies, choices, Convention::Utf8);
    let mut typed = String::new();
    for (at, number, body) in rows {
        let codes = typed_codes(body, &spelling).map_err(|(cause, _)| cause.at(Place::Text(at + 1, 1)))?;
        typed.push_str(if codes.is_empty() { number.trim_end() } else { &number });
        typed.extend(codes.into_iter().map(|code| character(dialect, code)));
        typed.push('\n');
    }
    if !text.ends_with(['\n', '\r']) {
        typed.pop();
    }
    Ok(typed)
}

fn character(dialect: &Dialect, code: u8) -> char {
    let ascii = dialect.characters.character(code).filter(char::is_ascii);
    ascii.or(char::from_u32(FIRST_CODE + u32::from(code))).unwrap_or_default()
}
