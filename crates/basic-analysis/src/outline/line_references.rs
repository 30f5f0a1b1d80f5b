//! Every place at which a program names one of its lines: in a jump, and in RESTORE, LIST or SAVE too.

use basic_syntax::{Dialect, Expr, ExprKind, Keyword, Line, Operator, PartKind, Span, Statement};

use super::{Clause, Outline, constant, expressions, values};
use crate::words::{self, Word};

/// A line's number within a statement.
#[derive(Clone, Copy)]
pub(crate) struct LineReference<'a> {
    /// The line that it stands in.
    pub line: &'a Line,
    /// Where it stands in that line. It is empty where Microsoft BASIC takes no digits for 0.
    pub span: Span,
    /// `None` if it is computed.
    pub target: Option<u16>,
    pub reach: Reach,
    /// The digits are in a string, as in `VAL "100"`.
    pub is_quoted: bool,
    pub purpose: Purpose,
}

/// What is done with a line.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    Call,
    /// `ON ERROR GOTO` or `RESUME`, to which 0 means no line.
    Handling,
    /// It is compared with `ERL`.
    Comparison,
    Other,
}

/// Which line a number means if none has that number.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reach {
    Exact,
    OrNext,
    OrPrevious,
}

impl Reach {
    /// The line that a number leads to.
    pub fn line(self, outline: &Outline, number: u16) -> Option<u16> {
        match self {
            Self::Exact => outline.has_line(number).then_some(number),
            Self::OrNext => outline.line_from(number),
            Self::OrPrevious => outline.line_up_to(number),
        }
    }
}

/// In the order of the text.
pub(crate) fn line_references<'a>(outline: &Outline<'a>) -> Vec<LineReference<'a>> {
    let (dialect, mut all) = (outline.dialect, Vec::new());
    for (clause, statement) in outline.statements() {
        let first = all.len();
        if dialect.behaviour.computes_jumps {
            all.extend(line_value(statement).map(|value| of_value(dialect, clause, statement, value)));
        } else {
            all.extend(literals(clause, statement));
        }
        all.extend(comparisons(dialect, clause, statement));
        all.extend(past_error(dialect, clause, statement));
        all[first..].sort_by_key(|reference| reference.span.start);
    }
    all.retain(|it| it.target != Some(0) || matches!(it.purpose, Purpose::Call | Purpose::Other));
    all
}

fn reference<'a>(clause: &Clause<'a>, statement: &Statement, span: Span, target: Option<u16>) -> LineReference<'a> {
    let has =
        |word| statement.keyword == Some(word) || statement.parts.iter().any(|it| it.kind == PartKind::Word(word));
    let purpose = match (has(Keyword::Gosub), has(Keyword::Raise) || has(Keyword::Resume)) {
        (true, _) => Purpose::Call,
        (_, true) => Purpose::Handling,
        _ => Purpose::Other,
    };
    let (line, span) = (clause.line, clause.in_line(span));
    LineReference { line, span, target, reach: Reach::Exact, is_quoted: false, purpose }
}

/// The line numbers of a Microsoft statement.
fn literals<'a>(clause: &Clause<'a>, statement: &Statement) -> Vec<LineReference<'a>> {
    let dash = statement.parts.iter().position(|part| part.kind == PartKind::Mark(b'-'));
    let parts = statement
        .parts
        .iter()
        .enumerate()
        .filter(|_| !matches!(statement.keyword, Some(Keyword::Renum | Keyword::Auto)));
    let literal = |(index, part): (usize, &basic_syntax::Part)| {
        let PartKind::LineNumber(number) = part.kind else { return None };
        let reach = dash.map_or(Reach::Exact, |dash| if index < dash { Reach::OrNext } else { Reach::OrPrevious });
        Some(LineReference { reach, ..reference(clause, statement, part.span, Some(number)) })
    };
    parts.filter_map(literal).collect()
}

/// The numbers that `ERL` is compared with. An `ERL` that is neither compared so nor printed counts as a computed line.
fn comparisons<'a>(dialect: &Dialect, clause: &Clause<'a>, statement: &Statement) -> Vec<LineReference<'a>> {
    let is_erl = |expr: &Expr| matches!(expr.kind, ExprKind::Call(Keyword::ErrorLine, _));
    if dialect.token(Keyword::ErrorLine).is_none() {
        return Vec::new();
    }
    let prints = matches!(statement.keyword, Some(Keyword::Print | Keyword::Lprint));
    let mut harmless: Vec<Span> = values(statement).filter(|_| prints).map(|value| value.span).collect();
    let compare = |expr: &Expr| {
        let (span, target, reach) = match &expr.kind {
            ExprKind::Binary(Operator::Compare(signs), _, left, right)
                if is_erl(left) && right.kind == ExprKind::Number =>
            {
                harmless.push(left.span);
                let reach = match (signs.less == signs.greater, signs.equal == signs.greater) {
                    (true, _) => Reach::Exact,
                    (_, true) => Reach::OrNext,
                    _ => Reach::OrPrevious,
                };
                (right.span, constant(dialect, clause.text, right).map(|number| number as u16), reach)
            }
            _ if is_erl(expr) && !harmless.contains(&expr.span) => (expr.span, None, Reach::Exact),
            _ => return None,
        };
        Some(LineReference { reach, purpose: Purpose::Comparison, ..reference(clause, statement, span, target) })
    };
    expressions(statement).into_iter().filter_map(compare).collect()
}

/// The expression of a Sinclair statement that gives a line.
fn line_value(statement: &Statement) -> Option<&Expr> {
    use Keyword::{Gosub, Goto, Line, List, Llist, Restore, Run, Save};
    let (last, earlier) = statement.parts.split_last()?;
    let gives_line = match (statement.keyword?, earlier.last().map(|part| &part.kind)) {
        (List | Llist, Some(PartKind::Mark(b'#'))) => false,
        (Goto | Gosub | Run | Restore | List | Llist, _) => true,
        (keyword, before) => keyword == Save && before == Some(&PartKind::Word(Line)),
    };
    if let PartKind::Value(value, _) = &last.kind { gives_line.then_some(value) } else { None }
}

fn of_value<'a>(dialect: &Dialect, clause: &Clause<'a>, statement: &Statement, value: &Expr) -> LineReference<'a> {
    let target = constant(dialect, clause.text, value).map(|number| number.round() as u16);
    let digits = match &value.kind {
        ExprKind::Call(Keyword::Val, arguments) if target.is_some() => match arguments[..] {
            [Expr { kind: ExprKind::Text(digits), .. }] => Some(digits),
            _ => None,
        },
        _ => None,
    };
    let plain = reference(clause, statement, digits.unwrap_or(value.span), target);
    LineReference { reach: Reach::OrNext, is_quoted: digits.is_some(), ..plain }
}

/// The jumps in the part of a statement that does not parse. They are never taken, but will be once it is mended.
fn past_error<'a>(dialect: &Dialect, clause: &Clause<'a>, statement: &Statement) -> Vec<LineReference<'a>> {
    let Some(problem) = statement.problem() else { return Vec::new() };
    let Span { start, end } = statement.span;
    let text = Line { number: clause.line.number, text: clause.text[start..end].to_vec() };
    let jump = |token: words::Token| {
        let span = Span { start: start + token.span.start, end: start + token.span.end };
        let Word::Jump(number) = token.word else { return None };
        (span.start >= problem.span.start).then(|| reference(clause, statement, span, Some(number)))
    };
    words::tokens(dialect, &text).into_iter().filter_map(jump).collect()
}
