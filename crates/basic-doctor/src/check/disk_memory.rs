//! A CoCo program that fits when loaded from tape, but not once a disk controller has taken its 2K.

use basic_media::size_in_memory;
use basic_syntax::{Keyword, Model, PartKind, Span, Variable};

use super::{Finding, Severity};
use crate::outline::{Clause, Kind, Outline, constant, values};

/// What `PRINT MEM` shows on a 32K machine after `PCLEAR 4:CLEAR 200`, as it starts.
const FREE_AT_START: f64 = 24871.0;
const TOP_OF_RAM: f64 = 32767.0;
const STRING_SPACE_AT_START: f64 = 200.0;
const PAGES_AT_START: f64 = 4.0;
const PAGE: f64 = 1536.0;
const TAKEN_BY_DISK: f64 = 2048.0;
/// The margin that the ROM keeps below the stack, and an estimate for a few open loops and calls.
const STACK: f64 = 58.0 + 100.0;
const VARIABLE: f64 = 7.0;
const ELEMENT: f64 = 5.0;

pub(super) fn survey(outline: &Outline) -> Vec<Finding> {
    if outline.dialect.model != Model::Coco {
        return Vec::new();
    }
    let arrays = arrays(outline);
    let simple = outline.names.symbols.keys().filter(|symbol| symbol.kind != Kind::Array).count();
    let program = size_in_memory(outline.dialect, outline.program) as f64;
    let needed = program + simple as f64 * VARIABLE + arrays.iter().map(|array| array.2).sum::<f64>() + STACK;
    let short = needed - (free(outline) - TAKEN_BY_DISK);
    let largest = arrays.into_iter().max_by(|one, other| one.2.total_cmp(&other.2));
    let place =
        largest.map(|(clause, span, _)| (clause, span)).or(outline.clauses.first().map(|it| (it, Span::default())));
    let report = |(clause, span): (&Clause, Span)| {
        let message =
            format!("the program fits with a tape recorder, but is about {short} bytes too large with a disk");
        Finding::new(Severity::Warning, "disk-memory", clause.line, clause.in_line(span), message)
            .with_help("run it without --disk, or it will stop with ?OM ERROR")
    };
    place.filter(|_| 0.0 < short && short <= TAKEN_BY_DISK).map(report).into_iter().collect()
}

/// The room for the program and its variables, after its own PCLEAR and CLEAR.
fn free(outline: &Outline) -> f64 {
    let argument = |keyword, index| {
        let mut statements = outline.statements_of(std::slice::from_ref(keyword));
        statements.find_map(|(clause, it)| constant(outline.dialect, clause.text, values(it).nth(index)?))
    };
    let pages = argument(&Keyword::Pclear, 0).unwrap_or(PAGES_AT_START);
    let strings = argument(&Keyword::Clear, 0).unwrap_or(STRING_SPACE_AT_START);
    let top = argument(&Keyword::Clear, 1).unwrap_or(TOP_OF_RAM);
    FREE_AT_START - (pages - PAGES_AT_START) * PAGE - (strings - STRING_SPACE_AT_START) - (TOP_OF_RAM - top)
}

/// The first DIM of each array whose sizes are written out, and the bytes that it takes.
fn arrays<'a>(outline: &'a Outline) -> Vec<(&'a Clause<'a>, Span, f64)> {
    let mut seen = std::collections::BTreeSet::new();
    let mut arrays = Vec::new();
    for (clause, dim) in outline.statements_of(&[Keyword::Dim]) {
        for part in &dim.parts {
            let PartKind::Target(array @ Variable { subscripts: Some(sizes), .. }) = &part.kind else { continue };
            let counts = sizes.iter().map(|size| Some(constant(outline.dialect, clause.text, size)?.floor() + 1.0));
            let header = 5.0 + 2.0 * sizes.len() as f64;
            if let Some(elements) = counts.product::<Option<f64>>()
                && seen.insert(crate::outline::Symbol::of(outline.dialect, array))
            {
                arrays.push((clause, part.span, header + elements * ELEMENT));
            }
        }
    }
    arrays
}

#[cfg(test)]
mod tests {
    use basic_syntax::Model::*;

    use crate::check::examples::{finds, passes};

    #[test]
    fn the_largest_array_is_marked() {
        finds(Coco, "10 DIM A(9),B(4700)", &["warning[disk-memory] 10 `B(4700)`"]);
    }

    #[test]
    fn the_program_may_make_room() {
        passes(Coco, "10 DIM A(9),B(4400)");
        passes(Coco, "10 PCLEAR 1:DIM A(9),B(4700)");
    }
}
