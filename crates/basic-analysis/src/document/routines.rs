//! The outline of a text: its subroutines and functions.

use std::collections::BTreeSet;
use std::ops::Range;

use basic_syntax::{Keyword, PartKind};

use super::Document;
use crate::Referent;
use crate::outline::{Clause, Outline, Purpose, line_references, spell};

/// A line that GOSUB calls, or a function that DEF defines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Routine {
    /// `Line` or `Function`.
    pub kind: Referent,
    /// The line's number with the remark on it or just above it, or the function's name.
    pub name: String,
    /// Where the number or the name is written.
    pub heading: Range<usize>,
    /// All of it. A subroutine ends at its last RETURN before the next one begins.
    pub range: Range<usize>,
}

impl Document {
    /// The subroutines and functions, in the order of the text.
    pub fn routines(&self) -> Vec<Routine> {
        let Ok(listing) = &self.listing else { return Vec::new() };
        let outline = Outline::new(listing.dialect, &listing.program);
        let mut all = self.subroutines(&outline);
        for (clause, statement) in outline.statements_of(&[Keyword::Def, Keyword::DefFn]) {
            let range_of = |span| self.range_of(clause.line.number, clause.in_line(span));
            all.extend(statement.parts.iter().find_map(|part| {
                let PartKind::Name(name) = &part.kind else { return None };
                let (heading, range) = (range_of(name.span)?, range_of(statement.span)?);
                let name = format!("FN{}", spell(outline.dialect, &clause.text[name.span.range()]));
                Some(Routine { kind: Referent::Function, name, heading, range })
            }));
        }
        all.sort_by_key(|routine| routine.range.start);
        all
    }

    fn subroutines(&self, outline: &Outline) -> Vec<Routine> {
        let calls = line_references(outline).into_iter().filter(|it| it.purpose == Purpose::Call);
        let called: BTreeSet<u16> = calls.filter_map(|it| it.reach.line(outline, it.target?)).collect();
        let lines: Vec<&[Clause]> = outline.lines().take(self.lines.len()).collect();
        let starts: Vec<usize> = (0..lines.len()).filter(|&at| called.contains(&lines[at][0].line.number)).collect();
        let returns = |&at: &usize| {
            lines[at].iter().flat_map(|clause| &clause.statements).any(|it| it.keyword == Some(Keyword::Return))
        };
        let routine = |(&first, next): (&usize, usize)| {
            let last = (first..next).rfind(returns).unwrap_or(next - 1);
            let (heading, own) = (self.lines[first].number.clone(), self.lines[first].whole());
            let above = || lines.get(first.checked_sub(1)?).filter(|line| line.len() == 1);
            let title = remark(outline, lines[first]).or_else(|| remark(outline, above()?));
            let name = format!("{} {}", lines[first][0].line.number, title.unwrap_or_default()).trim_end().to_owned();
            Routine { kind: Referent::Line, name, heading, range: own.start..own.end.max(self.lines[last].whole().end) }
        };
        starts.iter().zip(starts.iter().skip(1).copied().chain([lines.len()])).map(routine).collect()
    }
}

/// The words of a line's remark, without the stars or dashes around them.
fn remark(outline: &Outline, line: &[Clause]) -> Option<String> {
    let clause = line.last()?;
    let statement =
        clause.statements.last().filter(|it| matches!(it.keyword, Some(Keyword::Rem | Keyword::Apostrophe)))?;
    let text = spell(outline.dialect, &clause.text[statement.parts.first()?.span.range()]);
    Some(text.trim_matches(|it: char| !it.is_alphanumeric() && !"()".contains(it)).to_owned())
        .filter(|it| !it.is_empty())
}
