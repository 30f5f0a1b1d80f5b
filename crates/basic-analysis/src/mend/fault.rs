//! What would stop the machine in a clause, and what it would accept though nobody means it.

use basic_syntax::{Expected, Expr, ExprKind, Keyword, Line, Operator, PartKind, Problem, Span, Statement};

use super::{strings, types};
use crate::outline::{Clause, Jump, Mention, Outline, expressions, jumps, mentions, within};

/// The place at which the machine would stop.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fault {
    pub kind: FaultKind,
    pub span: Span,
    /// What could have stood there.
    pub expected: Expected,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FaultKind {
    Syntax,
    Type,
    /// Within a string that DRAW or PLAY takes.
    String(Keyword),
}

/// The first fault in some statements, which were parsed from `text`.
pub(crate) fn fault(outline: &Outline, text: &[u8], statements: &[Statement]) -> Option<Fault> {
    let checks_on_entry = outline.dialect.behaviour.checks_on_entry;
    statements.iter().find_map(|statement| {
        if let Some(&Problem { span, expected }) = statement.problem() {
            let is_type = matches!(expected, Expected::ValueOf(_));
            return Some(Fault { kind: if is_type { FaultKind::Type } else { FaultKind::Syntax }, span, expected });
        }
        // Such a parser has left nothing for the run to find.
        if checks_on_entry {
            return None;
        }
        if let Some(span) = bracket_after_call(text, statement) {
            return Some(Fault { kind: FaultKind::Syntax, span, expected: Expected::EndOfStatement });
        }
        if let Some((span, wanted)) = types::mismatch(outline.dialect, statement)
            // After DEFSTR a name does not show its type.
            && !outline.has_any(&[basic_syntax::Keyword::Defstr])
        {
            let expected = Expected::ValueOf(wanted);
            return Some(Fault { kind: FaultKind::Type, span, expected });
        }
        let (performer, Problem { span, expected }) = strings::mistake(outline, text, statement)?;
        Some(Fault { kind: FaultKind::String(performer), span, expected })
    })
}

/// Machine code may read what follows its address, so the parser lets that pass; but none reads a closing bracket.
fn bracket_after_call(text: &[u8], statement: &Statement) -> Option<Span> {
    let start = statement.parts.last().filter(|part| part.kind == PartKind::Raw)?.span.start;
    let is_call = matches!(statement.keyword, Some(Keyword::Sys | Keyword::Exec));
    (is_call && text.get(start) == Some(&b')')).then_some(Span { start, end: start + 1 })
}

/// Whether a line has no fault, and no text that the machine passes over.
pub(crate) fn is_sound(outline: &Outline, line: &Line) -> bool {
    let statements = outline.dialect.parse_line(&line.text);
    let is_fault = |statement| {
        fault(outline, &line.text, std::slice::from_ref(statement))
            .is_some_and(|it| !matches!(it.kind, FaultKind::String(_)))
    };
    !statements.iter().any(|statement| is_fault(statement) || unread(outline, &line.text, statement))
}

/// Whether a jump in the clause has text after its number, which the machine never reads.
pub(crate) fn passes_over_text(outline: &Outline, clause: &Clause) -> bool {
    clause.statements.iter().any(|statement| unread(outline, clause.text, statement))
}

fn unread(outline: &Outline, text: &[u8], statement: &Statement) -> bool {
    let ends_unread = statement.parts.last().is_some_and(|part| part.kind == PartKind::Raw);
    ends_unread && !jumps(outline.dialect, text, statement).is_empty()
}

/// The places that the machine accepts but that are seldom meant.
pub(crate) fn oddities(outline: &Outline, text: &[u8], statements: &[Statement]) -> Vec<Span> {
    let mut spans = Vec::new();
    for statement in statements {
        let is_odd = |name: &Mention| outline.names.is_stranger(name) || outline.names.only_updates_twin(&name.symbol);
        let strangers = mentions(outline.dialect, statement).into_iter().filter(is_odd);
        spans.extend(strangers.map(|name| name.span));
        spans.extend(expressions(statement).into_iter().filter(|it| compares_constants(it)).map(|it| it.span));
        spans.extend(
            (unread(outline, text, statement) || prints_position(statement) || has_small_l_in_number(text, statement))
                .then_some(statement.span),
        );
        let is_astray = |jump: &Jump| jump.target.is_some_and(|line| !outline.has_line(line));
        let astray = jumps(outline.dialect, text, statement).into_iter().filter(is_astray);
        spans.extend(astray.filter(|_| !outline.dialect.behaviour.jumps_to_next_line).map(|jump| jump.span));
    }
    spans
}

fn compares_constants(expr: &Expr) -> bool {
    let ExprKind::Binary(Operator::Compare(_), _, left, right) = &expr.kind else { return false };
    left.kind == ExprKind::Number && right.kind == ExprKind::Number
}

fn has_small_l_in_number(text: &[u8], statement: &Statement) -> bool {
    let is_nearly_number =
        |item: &[u8]| item.contains(&b'l') && item.iter().all(|it| it.is_ascii_digit() || b"l -".contains(it));
    let items =
        statement.parts.first().filter(|part| statement.keyword == Some(Keyword::Data) && part.kind == PartKind::Raw);
    items.is_some_and(|items| text[items.span.range()].split(|&it| it == b',').any(is_nearly_number))
}

/// `PRINT 840,` is what becomes of `PRINT@40,`.
fn prints_position(statement: &Statement) -> bool {
    let [first, comma, ..] = &statement.parts[..] else { return false };
    let is_number = matches!(&first.kind, PartKind::Value(value, _) if within(value).iter().any(|it| it.kind == ExprKind::Number && it.span.start == first.span.start));
    statement.keyword == Some(Keyword::Print) && is_number && comma.kind == PartKind::Mark(b',')
}
