//! A planned program as edits to the old one's text, in the user's own spelling.

use std::collections::BTreeMap;

use basic_media::{Listing, Role};
use basic_syntax::{Line, PieceKind};

use super::{Document, TextEdit};
use crate::check::listed;
use crate::rewrite::{Crunching, NewLine, Part, Plan, abbreviation};

pub(super) struct Respeller<'a> {
    pub document: &'a Document,
    pub listing: &'a Listing,
    pub plan: &'a Plan,
    pub crunching: Option<Crunching>,
}

impl Respeller<'_> {
    /// Changes the digits and nothing else. `None` if some line has no number in the text, as where labels stand in, or if
    /// rows that replace or delete others would be left with their old numbers.
    pub fn in_place(&self) -> Option<Vec<TextEdit>> {
        if self.listing.rows.iter().any(|row| matches!(row.role, Role::Replaced(_) | Role::Deletion(_))) {
            return None;
        }
        let mut edits = Vec::from_iter(self.start_line());
        for NewLine { number, parts } in &self.plan.lines {
            let map = self.document.lines.get(parts[0].index).filter(|map| !map.number.is_empty())?;
            if *number != self.listing.program.lines[parts[0].index].number {
                edits.push(TextEdit { range: map.number.clone(), text: number.to_string() });
            }
            edits.extend(
                parts[0].changes.iter().map(|it| TextEdit { range: map.range(it.span), text: it.text.clone() }),
            );
        }
        edits.sort_by_key(|edit| edit.range.start);
        Some(edits)
    }

    /// Puts each new line on the row where it began, and takes out the program's other rows. The notes stay.
    pub fn row_by_row(&self) -> Option<Vec<TextEdit>> {
        let Self { document, listing, plan, .. } = self;
        let mut new_rows = BTreeMap::new();
        for (new, line) in plan.lines.iter().zip(plan.program(listing.dialect, &listing.program).lines) {
            let index = Some(new.parts[0].index).filter(|&index| index < document.lines.len())?;
            new_rows.insert(listing.row_of(listing.program.lines[index].number)? - 1, self.row(new, &line));
        }
        let mut edits = Vec::from_iter(self.start_line());
        for (index, row) in listing.rows.iter().enumerate() {
            let next = listing.rows.get(index + 1).map_or(document.text.len(), |next| next.start);
            edits.extend(match (new_rows.remove(&index), row.role) {
                (Some(text), _) if text == row.text => None,
                (Some(text), _) => Some(TextEdit { range: row.start..row.start + row.text.len(), text }),
                (None, Role::Blank | Role::Skipped | Role::OtherProgram | Role::Directive) => None,
                (None, _) => Some(TextEdit { range: row.start..next, text: String::new() }),
            });
        }
        edits.sort_by_key(|edit| edit.range.start);
        Some(edits)
    }

    /// The edit to the row that gives the line at which the program starts itself.
    fn start_line(&self) -> Option<TextEdit> {
        const AUTO: &str = "Auto ";
        let line = self.plan.start_line.filter(|&line| Some(line) != self.listing.program.start_line)?;
        let row = self.listing.rows.iter().find(|row| row.role == Role::Directive && row.text.starts_with(AUTO))?;
        Some(TextEdit { range: row.start + AUTO.len()..row.start + row.text.len(), text: line.to_string() })
    }

    /// A line in the user's spelling if that gives its tokens, and otherwise as it is listed.
    fn row(&self, new: &NewLine, line: &Line) -> String {
        let dialect = self.listing.dialect;
        let colon = if dialect.behaviour.keywords_are_keys { ": " } else { ":" };
        let after =
            |part: &Part| if part.continues_data { self.body(part) } else { format!("{colon}{}", self.body(part)) };
        let body = self.body(&new.parts[0]) + &new.parts[1..].iter().map(after).collect::<String>();
        if !self.listing.tokenise(&body).is_ok_and(|text| text == line.text) || body.starts_with(' ') {
            return listed(self.listing, line);
        }
        // The space after the number is not stored, so it goes if the row would be one character too long with it.
        let row = format!("{} {body}", line.number);
        let is_just_over = |it: Crunching| row.chars().count() == it.limit(dialect) + 1;
        let needs_space = dialect.behaviour.keywords_are_keys || body.starts_with(|first: char| first.is_ascii_digit());
        if self.crunching.is_some_and(is_just_over) && !needs_space { row.replacen(' ', "", 1) } else { row }
    }

    /// What is left of an old line's text after its changes, on one row.
    fn body(&self, part: &Part) -> String {
        let (dialect, text) = (self.listing.dialect, &self.document.text);
        let (old, map) = (&self.listing.program.lines[part.index].text, &self.document.lines[part.index]);
        let kinds: BTreeMap<usize, PieceKind> = dialect.pieces(old).iter().map(|it| (it.span.start, it.kind)).collect();
        let (mut body, mut changes) = (String::new(), part.changes.iter().peekable());
        let (mut changed_to, mut written_to) = (0, 0);
        for (span, range) in &map.pieces {
            let mut word = String::new();
            while let Some(change) = changes.next_if(|change| change.span.start <= span.start) {
                word += &change.text;
                changed_to = change.span.end;
            }
            // One escape can spell several pieces, and then the first has all of it.
            if span.start >= changed_to && range.end > written_to {
                let own = text.get(range.clone()).filter(|own| !own.contains(['\r', '\n']));
                let own =
                    own.map_or_else(|| dialect.characters.decode(&dialect.list(&old[span.range()])), String::from);
                word += &self.shortened(kinds[&span.start], own);
            }
            // A Sinclair's spaces are not stored, and only they keep its keywords apart.
            let has_gap = dialect.behaviour.keywords_are_keys && written_to < range.start;
            body.extend((has_gap && !body.is_empty() && !word.is_empty()).then_some(' '));
            body += &word;
            written_to = written_to.max(range.end);
        }
        body + &changes.map(|change| change.text.as_str()).collect::<String>()
    }

    fn shortened(&self, kind: PieceKind, own: String) -> String {
        let dialect = self.listing.dialect;
        match (kind, self.crunching) {
            (PieceKind::Keyword(keyword, _), Some(crunching)) if !dialect.behaviour.keywords_are_keys => {
                let short = abbreviation(dialect, keyword).filter(|_| crunching.abbreviate);
                short.unwrap_or_else(|| if own.contains(['{', '[']) { own } else { own.replace(' ', "") })
            }
            _ => own,
        }
    }
}
