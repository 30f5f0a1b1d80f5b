//! The rows that say what a program has besides its lines.
//!
//! ```text
//! Auto 20                 the start line, as BASin writes it
//! Var best: Num = 12      a saved variable, likewise
//! # tail: a9008d20d060    bytes that follow the lines
//! # code: 218240c9        bytes that lie after a Sinclair's last line, before its variables
//! # verbatim              the rows are as `list` wrote them: nothing is guessed, sorted or replaced
//! # machine: coco disk    which machine
//! ```

use basic_syntax::{Dialect, Program};

use super::{Spelling, variables};
use crate::Cause;

pub(super) const VERBATIM: &str = "# verbatim";
const TAIL: &str = "# tail: ";
const CODE: &str = "# code: ";
const MACHINE: &str = "# machine: ";
const TAIL_BYTES_PER_ROW: usize = 32;

/// Whether a row says what a program has besides its lines, as `Auto 20` and `# machine: mc10` do.
pub fn is_directive(row: &str) -> bool {
    is_saved_state(row) || is_verbatim(row) || is_tail(row) || named_machine(row).is_some()
}

/// Whether a row is one that BASin writes above a program: its checksum, its start line or a variable.
pub(crate) fn is_saved_state(row: &str) -> bool {
    let is_checksum = |sum: &str| sum.trim_end().bytes().all(|byte| byte.is_ascii_hexdigit());
    row.strip_prefix("Check ").is_some_and(is_checksum) || start_line(row).is_some() || variables::is_variable(row)
}

pub(super) fn is_tail(row: &str) -> bool {
    [TAIL, CODE].iter().any(|start| row.trim_start().starts_with(start))
}

pub(super) fn is_verbatim(row: &str) -> bool {
    row.trim() == VERBATIM
}

fn start_line(row: &str) -> Option<u16> {
    row.strip_prefix("Auto ")?.trim().parse().ok()
}

fn machine_name(dialect: &Dialect) -> String {
    format!("{}{}", dialect.model, if dialect.needs_disk { " disk" } else { "" })
}

pub(crate) fn machine_row(dialect: &Dialect) -> String {
    format!("{MACHINE}{}\n", machine_name(dialect))
}

pub(crate) fn named_machine(row: &str) -> Option<&'static Dialect> {
    let name = row.trim().strip_prefix(MACHINE)?;
    Dialect::all().find(|dialect| machine_name(dialect) == name)
}

/// Does to a program what a row says.
pub(super) fn apply(row: &str, spelling: &Spelling, program: &mut Program) -> Result<(), Cause> {
    let (row, saves_state) = (row.trim(), spelling.profile().saved_state.is_some());
    let bytes = |digits: &str| hex::decode(digits).map_err(|_| Cause::Malformed("row of hexadecimal bytes"));
    if let Some(digits) = row.strip_prefix(TAIL) {
        program.tail.extend(bytes(digits)?);
    } else if let Some(digits) = row.strip_prefix(CODE).filter(|_| saves_state) {
        program.code.extend(bytes(digits)?);
    } else if saves_state && variables::is_variable(row) {
        // BASin's strings have its escapes, whether or not the lines have any.
        let spelling = Spelling { raw: spelling.raw, ..Spelling::canonical(spelling.dialect) };
        program.tail.extend(variables::read(row, &spelling).ok_or(Cause::Malformed("saved variable"))?);
    } else if saves_state {
        program.start_line = start_line(row).or(program.start_line);
    }
    Ok(())
}

/// The rows that go above a program's lines, and those that go below.
pub(super) fn around(program: &Program, spelling: &Spelling) -> (Vec<String>, Vec<String>) {
    let above = Vec::from_iter(program.start_line.map(|line| format!("Auto {line}")));
    let rows = |start, bytes: &[u8]| {
        Vec::from_iter(bytes.chunks(TAIL_BYTES_PER_ROW).map(|row| format!("{start}{}", hex::encode(row))))
    };
    match spelling.profile().saved_state.and_then(|_| variables::list(&program.tail, spelling)) {
        Some(variables) => (above.into_iter().chain(variables).collect(), rows(CODE, &program.code)),
        None => (above, [rows(CODE, &program.code), rows(TAIL, &program.tail)].concat()),
    }
}
