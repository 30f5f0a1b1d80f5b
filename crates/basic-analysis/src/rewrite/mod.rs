//! Renumbering and crunching, as plans of changes to a program's tokens. A `Document` makes them in the user's text.

mod crunch;
mod hazards;
mod keys;
mod renumber;
mod room;
mod squeeze;

use basic_syntax::{Dialect, Line, Program, Span};

pub use crunch::Crunching;
pub(crate) use crunch::crunch;
pub use hazards::Hazard;
pub(crate) use keys::{abbreviation, keys_for};
pub use renumber::Numbering;
pub(crate) use renumber::renumber;
pub use room::bytes_free;

use crate::outline::LineReference;

/// A new program in terms of the old.
pub(crate) struct Plan {
    pub lines: Vec<NewLine>,
    pub start_line: Option<u16>,
    /// What may go wrong if it is carried out.
    pub hazards: Vec<Hazard>,
    /// What else the user should know.
    pub notes: Vec<String>,
}

/// One or more old lines, with colons between them.
pub(crate) struct NewLine {
    pub number: u16,
    pub parts: Vec<Part>,
}

/// An old line with some changes.
pub(crate) struct Part {
    /// Its place in the old program.
    pub index: usize,
    /// In order, and not overlapping.
    pub changes: Vec<Change>,
    /// It goes on with the DATA before it, and so needs no colon.
    pub continues_data: bool,
}

/// Some bytes of a line, and what is to stand in their place.
#[derive(Clone)]
pub(crate) struct Change {
    pub span: Span,
    /// As it is typed.
    pub text: String,
    /// As it is stored.
    pub bytes: Vec<u8>,
}

impl Change {
    fn removal(span: Span) -> Self {
        Self { span, text: String::new(), bytes: Vec::new() }
    }

    /// Puts a sign that is no keyword in place of a span.
    fn sign(dialect: &Dialect, span: Span, sign: &str) -> Self {
        Self { span, text: sign.into(), bytes: dialect.characters.encode(sign).unwrap_or_default() }
    }

    /// Makes a reference name another line.
    fn retarget(dialect: &Dialect, reference: &LineReference, number: u16) -> Self {
        let text = number.to_string();
        let typed = |text: &str| dialect.characters.encode(text).unwrap_or_default();
        // Some ROMs store the number in binary, beside its digits or in their place, so it is typed as part of a jump.
        let jump = dialect.tokenise(&typed(&format!("RUN {text}")));
        let bytes =
            if reference.is_quoted { typed(&text) } else { jump[dialect.tokenise(&typed("RUN ")).len()..].to_vec() };
        Self { span: reference.span, text, bytes }
    }

    fn apply(changes: &[Self], text: &[u8]) -> Vec<u8> {
        let (mut changed, mut from) = (Vec::new(), 0);
        for change in changes {
            changed.extend(text[from..change.span.start].iter().chain(&change.bytes));
            from = change.span.end;
        }
        [&changed, &text[from..]].concat()
    }
}

impl Part {
    fn new(index: usize, changes: Vec<Change>) -> Self {
        Self { index, changes, continues_data: false }
    }

    fn text(&self, old: &Program) -> Vec<u8> {
        Change::apply(&self.changes, &old.lines[self.index].text)
    }
}

impl Plan {
    /// The program that it makes.
    pub fn program(&self, dialect: &Dialect, old: &Program) -> Program {
        let colon = dialect.characters.code(':').unwrap_or_default();
        let line = |new: &NewLine| {
            let text = |part: &Part| (!part.continues_data).then_some(colon).into_iter().chain(part.text(old));
            Line { number: new.number, text: new.parts.iter().flat_map(text).skip(1).collect() }
        };
        Program { lines: self.lines.iter().map(line).collect(), start_line: self.start_line, ..old.clone() }
    }
}

/// The references that stand in each line of a program.
fn by_line<'a, 'b>(program: &Program, mut references: &'b [LineReference<'a>]) -> Vec<&'b [LineReference<'a>]> {
    let take_own = |line: &Line| {
        let (own, rest) = references.split_at(references.iter().take_while(|it| std::ptr::eq(it.line, line)).count());
        references = rest;
        own
    };
    program.lines.iter().map(take_own).collect()
}
