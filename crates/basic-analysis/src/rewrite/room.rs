//! Whether a program that grows still has room for its variables.

use basic_machines::{Config, LoadError};
use basic_syntax::{Keyword, PartKind, Program};

use crate::outline::{Outline, constant, values};

/// The bytes of a variable and of an array's element, on most machines.
const VARIABLE: f64 = 7.0;
const ELEMENT: f64 = 5.0;
/// What the stack and the arrays' headers may take, and so how far out the estimate may be.
const MARGIN: f64 = 400.0;

/// How many bytes longer the new program is, if the old one seems to have had hardly more than that to spare.
pub(super) fn crowding_growth(outline: &Outline, new: &Program) -> Option<usize> {
    let size = |program: &Program| program.lines.iter().map(|line| line.text.len()).sum::<usize>();
    let growth = size(new).checked_sub(size(outline.program)).filter(|&growth| growth > 0)?;
    let config = Config { disk: outline.dialect.needs_disk, ..Config::new(outline.dialect.model) };
    let spare = bytes_free(&config, outline.program)? as f64 - needed_to_run(outline);
    (-MARGIN..MARGIN + growth as f64).contains(&spare).then_some(growth)
}

/// The bytes that a machine has left once a program is loaded, which are negative if it does not fit.
pub fn bytes_free(config: &Config, program: &Program) -> Option<isize> {
    // A machine tells how much room it has when it refuses a program, so it is offered one that none could take.
    const PADDING: usize = 1 << 16;
    let padded = Program { tail: [&program.tail[..], &[0; PADDING]].concat(), ..program.clone() };
    let LoadError::TooLarge { needed, free } = basic_machines::build(config).ok()?.load(&padded).err()?;
    Some((free + PADDING) as isize - needed as isize)
}

/// The variables, the arrays whose sizes are written out, and the space that CLEAR keeps for strings.
fn needed_to_run(outline: &Outline) -> f64 {
    let dialect = outline.dialect;
    let mut needed = outline.names.symbols.len() as f64 * VARIABLE;
    for (clause, statement) in outline.statements_of(&[Keyword::Dim]) {
        for part in &statement.parts {
            let PartKind::Target(array) = &part.kind else { continue };
            let sizes =
                array.subscripts.iter().flatten().map(|size| constant(dialect, clause.text, size).unwrap_or(0.0));
            needed += sizes.map(|highest| highest + 1.0).product::<f64>() * ELEMENT;
        }
    }
    // A Sinclair's CLEAR gives an address.
    let clears = outline.statements_of(&[Keyword::Clear]).filter(|_| !dialect.behaviour.saves_variables);
    needed + clears.filter_map(|(clause, it)| constant(dialect, clause.text, values(it).next()?)).fold(0.0, f64::max)
}
