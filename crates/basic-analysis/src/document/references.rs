//! Where each variable, function and line is named in a text.

use std::ops::Range;

use super::Document;
use crate::Referent;
use crate::outline::{Access, Outline, line_references};

/// One place at which something is named.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reference {
    /// What kind of thing it is.
    pub kind: Referent,
    /// Its name as the machine keeps it, or its number. With `kind`, this tells it from all others.
    pub name: String,
    /// What is done with it here.
    pub usage: Usage,
    /// The number of the line that this is in.
    pub line: u16,
    /// Where the name is written.
    pub range: Range<usize>,
}

/// What a [`Reference`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    /// It is a line's own number, or a name in a DIM or in the heading of a DEF.
    Definition,
    /// It gives a variable a value.
    Assignment,
    /// It reads, calls or jumps.
    Use,
}

impl Document {
    /// Every reference, in the order of the text.
    pub fn references(&self) -> Vec<Reference> {
        let Ok(listing) = &self.listing else { return Vec::new() };
        let outline = Outline::new(listing.dialect, &listing.program);
        let mut all = Vec::new();
        let mut push = |kind, name, usage, line, range: Option<Range<usize>>| {
            all.extend(range.map(|range| Reference { kind, name, usage, line, range }));
        };
        for (line, map) in self.lines() {
            push(Referent::Line, line.number.to_string(), Usage::Definition, line.number, Some(map.number.clone()));
        }
        for reference in line_references(&outline) {
            let (Some(written), line) = (reference.target, reference.line.number) else { continue };
            let target = reference.reach.line(&outline, written).unwrap_or(written);
            push(Referent::Line, target.to_string(), Usage::Use, line, self.range_of(line, reference.span));
        }
        for symbol in outline.names.symbols.keys() {
            let kind = Referent::from(symbol.kind);
            for (clause, mention) in outline.mentions_of(symbol) {
                let usage = match mention.access {
                    Access::Read => Usage::Use,
                    Access::Set if kind != Referent::Function => Usage::Assignment,
                    Access::Set | Access::Declared => Usage::Definition,
                };
                let line = clause.line.number;
                push(kind, symbol.to_string(), usage, line, self.range_of(line, clause.in_line(mention.span)));
            }
        }
        all.sort_by_key(|reference| reference.range.start);
        all
    }

    /// Every reference to what is named at an offset, or just before it.
    pub fn references_at(&self, offset: usize) -> Vec<Reference> {
        let mut all = self.references();
        let here = all.iter().rfind(|it| (it.range.start..=it.range.end).contains(&offset)).cloned();
        all.retain(|it| here.as_ref().is_some_and(|here| (here.kind, &here.name) == (it.kind, &it.name)));
        all
    }
}
