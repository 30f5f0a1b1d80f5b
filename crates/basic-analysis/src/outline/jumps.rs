//! Where statements send the program.

use basic_syntax::{Dialect, Keyword, PartKind, Span, Statement};

use super::{constant, values};

/// A line that a statement goes to, calls or reads from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Jump {
    /// `None` if it is computed.
    pub target: Option<u16>,
    pub span: Span,
}

pub(crate) fn jumps(dialect: &Dialect, text: &[u8], statement: &Statement) -> Vec<Jump> {
    use Keyword::{Else, Gosub, Goto, If, On, Raise, Restore, Resume, Run};
    match statement.keyword {
        Some(Goto | Gosub | Run | Restore) if dialect.behaviour.computes_jumps => {
            let target = |value| constant(dialect, text, value).map(|number| number.round() as u16);
            values(statement).map(|value| Jump { target: target(value), span: value.span }).collect()
        }
        Some(keyword @ (Goto | Gosub | Run | If | Else | On | Restore | Resume)) => {
            let takes_zero = keyword == Resume || statement.parts.iter().any(|it| it.kind == PartKind::Word(Raise));
            let jump = |kind: &PartKind, span| match *kind {
                PartKind::LineNumber(0) if takes_zero => None,
                PartKind::LineNumber(number) => Some(Jump { target: Some(number), span }),
                _ => None,
            };
            statement.parts.iter().filter_map(|part| jump(&part.kind, part.span)).collect()
        }
        _ => Vec::new(),
    }
}
