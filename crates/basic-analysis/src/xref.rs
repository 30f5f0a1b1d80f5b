//! Where each variable, function and line is used.

use std::collections::{BTreeMap, BTreeSet};

use basic_syntax::{Dialect, Program};
use serde::Serialize;

use crate::outline::{Access, Kind, Outline, jumps};

/// The kinds of thing that a program refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Referent {
    /// A simple variable.
    Variable,
    /// An array.
    Array,
    /// A function that DEF defines.
    Function,
    /// A line.
    Line,
}

impl From<Kind> for Referent {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Simple => Self::Variable,
            Kind::Array => Self::Array,
            Kind::Function => Self::Function,
        }
    }
}

/// One thing, and the lines that refer to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CrossReference {
    /// What it is.
    pub kind: Referent,
    /// Its name as the machine keeps it, or its number.
    pub name: String,
    /// The lines that set, dimension or define it. A line has itself here, unless it is missing.
    pub set: BTreeSet<u16>,
    /// The lines that read it, call it or jump to it.
    pub used: BTreeSet<u16>,
}

/// The names in the order of the alphabet, and then the lines that are jumped to.
pub fn cross_reference(dialect: &'static Dialect, program: &Program) -> Vec<CrossReference> {
    let outline = Outline::new(dialect, program);
    let names = outline.names.symbols.keys().map(|symbol| {
        let lines = |is_read: bool| {
            let mentions = outline.mentions_of(symbol).filter(|(_, name)| (name.access == Access::Read) == is_read);
            mentions.map(|(clause, _)| clause.line.number).collect()
        };
        CrossReference { kind: symbol.kind.into(), name: symbol.to_string(), set: lines(false), used: lines(true) }
    });
    let mut callers = BTreeMap::<u16, BTreeSet<u16>>::new();
    for (clause, statement) in outline.statements() {
        for target in jumps(dialect, clause.text, statement).into_iter().filter_map(|jump| jump.target) {
            callers.entry(target).or_default().insert(clause.line.number);
        }
    }
    let lines = callers.into_iter().map(|(target, used)| {
        let set = outline.has_line(target).then_some(target).into_iter().collect();
        CrossReference { kind: Referent::Line, name: target.to_string(), set, used }
    });
    names.chain(lines).collect()
}
