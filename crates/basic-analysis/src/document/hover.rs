//! What there is to say about the word at a place in a text.

use std::ops::Range;

use basic_media::Listing;
use basic_syntax::{Keyword, Line};

use super::{Document, Usage};
use crate::outline::{Action, MemoryUse, Outline, memory_uses};
use crate::words::{self, Token, Word};
use crate::{Referent, reference};

/// The most lines that are named as setting a variable or jumping to a line.
const MOST_LINES: usize = 8;

/// An explanation of a keyword, an address, a jump or a name. Both its parts are plain text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hover {
    /// What is explained.
    pub range: Range<usize>,
    /// A row of BASIC: how the keyword is used, the address, the line that is jumped to, or the name.
    pub code: String,
    /// What it means on this machine. It may be empty.
    pub text: String,
}

impl Document {
    /// Explains what is written at an offset.
    pub fn hover(&self, offset: usize) -> Option<Hover> {
        let (listing, (line, at)) = (self.listing.as_ref().ok()?, self.token_at(offset)?);
        let tokens = words::tokens(listing.dialect, line);
        let index = tokens.iter().position(|token| token.span.range().contains(&at));
        let index =
            index.filter(|&it| self.range_of(line.number, tokens[it].span).is_some_and(|it| it.contains(&offset)));
        index
            .and_then(|index| self.keyword(listing, line, &tokens, index).or_else(|| self.address(listing, line, at)))
            .or_else(|| self.referent(offset))
    }

    fn keyword(&self, listing: &Listing, line: &Line, tokens: &[Token], index: usize) -> Option<Hover> {
        let keyword = |index: usize| if let Word::Keyword(it) = tokens.get(index)?.word { Some(it) } else { None };
        // Some machines store GOTO and GOSUB as two keywords.
        let first = if index > 0 && keyword(index - 1) == Some(Keyword::Go) { index - 1 } else { index };
        let (word, last) = match (keyword(first)?, keyword(first + 1)) {
            (Keyword::Go, Some(Keyword::To)) => ("GOTO", first + 1),
            (Keyword::Go, Some(Keyword::Sub)) => ("GOSUB", first + 1),
            _ => (listing.dialect.spelling(keyword(index)?)?, index),
        };
        let row = reference::keyword(listing.dialect, word)?;
        let span = basic_syntax::Span { start: tokens[first].span.start, end: tokens[last].span.end };
        Some(Hover { range: self.range_of(line.number, span)?, code: row.form.into(), text: row.meaning.into() })
    }

    /// Explains the innermost address that is written around a byte of a line.
    fn address(&self, listing: &Listing, line: &Line, at: usize) -> Option<Hover> {
        let uses = memory_uses(&Outline::new(listing.dialect, &listing.program));
        let around = uses.iter().filter(|it| std::ptr::eq(it.line, line) && it.span.range().contains(&at));
        let &MemoryUse { span, action, address, is_exact, .. } = around.min_by_key(|it| it.span.range().len())?;
        let table = reference::addresses(listing.dialect);
        let row = table.iter().filter(|row| row.range.contains(&address)).min_by_key(|row| row.range.len());
        let entry_points = basic_machines::spec(listing.model()).rom.entry_points;
        let routine = entry_points.iter().find(|entry| action == Action::Call && entry.address == address);
        let text = match (row, routine) {
            (Some(row), _) if row.range.len() == 1 => row.meaning.to_owned(),
            (_, Some(routine)) => format!("A routine of the ROM: {}.", routine.name),
            (row, None) => row.map(|row| format!("{}: {}", row.heading(), row.meaning))?,
        };
        let code = format!("{address} (${address:04X}){}", if is_exact { "" } else { " or near it" });
        Some(Hover { range: self.range_of(line.number, span)?, code, text })
    }

    /// Shows the line that a jump goes to, or tells where a line is jumped to from or a name is set.
    fn referent(&self, offset: usize) -> Option<Hover> {
        let all = self.references_at(offset);
        let here = all.iter().find(|it| it.range.contains(&offset))?;
        let lines = |opening: &str, is_use: bool| {
            let mut lines: Vec<u16> =
                all.iter().filter(|it| (it.usage == Usage::Use) == is_use).map(|it| it.line).collect();
            lines.dedup();
            let named: Vec<String> = lines.iter().take(MOST_LINES).map(u16::to_string).collect();
            let more = if lines.len() > MOST_LINES {
                format!(" and {} more", lines.len() - MOST_LINES)
            } else {
                String::new()
            };
            let plural = if lines.len() == 1 { "" } else { "s" };
            (!lines.is_empty()).then(|| format!("{opening} line{plural} {}{more}.", named.join(", ")))
        };
        let (code, text) = match (here.kind, here.usage) {
            (Referent::Line, Usage::Use) => {
                (self.text.get(self.range_of_line(here.name.parse().ok()?)?)?.to_owned(), String::new())
            }
            (Referent::Line, _) => (here.name.clone(), lines("Named in", true)?),
            (Referent::Function, _) => (here.name.clone(), lines("Defined in", false)?),
            _ => (here.name.clone(), lines("Set in", false)?),
        };
        Some(Hover { range: here.range.clone(), code, text })
    }
}
