//! What the ZX81's and the Spectrum's files have in common.

use basic_syntax::{Dialect, Keyword, Line, Program};

/// The lines in a program's area of memory, and as its `code` whatever follows them. The ROM looks at a line only when
/// it gets there, so commercial programs hide machine code behind their first few.
pub(super) fn program(dialect: &Dialect, area: &[u8]) -> Program {
    let (mut lines, rest) = match dialect.from_image(area) {
        Ok(program) => (program.lines, &area[area.len() - program.tail.len()..]),
        Err(broken) => (broken.lines, &area[broken.offset..]),
    };
    let last = unended_line(dialect, rest);
    let code = if last.is_some() { Vec::new() } else { rest.to_vec() };
    lines.extend(last);
    Program { lines, code, ..Program::default() }
}

/// A last line that lacks only its end marker. Giving it one moves what follows by a byte, so a remark, which may be
/// machine code that counts on those addresses, is left as it is.
fn unended_line(dialect: &Dialect, bytes: &[u8]) -> Option<Line> {
    let (&[high, low, length_low, length_high], text) = bytes.split_first_chunk()?;
    let (number, length) = (u16::from_be_bytes([high, low]), u16::from_le_bytes([length_low, length_high]));
    let is_whole = (text.len()..=text.len() + 1).contains(&length.into()) && number <= dialect.highest_line;
    let is_remark = dialect.keyword_at(text, 0).is_none_or(|(keyword, _)| keyword == Keyword::Rem);
    (is_whole && !is_remark && dialect.first_problem(text).is_none()).then(|| Line { number, text: text.to_vec() })
}
