//! Strings where numbers belong, and the reverse. Microsoft's ROMs only notice when they get there.

use basic_syntax::{Dialect, Expr, ExprKind, Keyword, Operator, PartKind, Span, Statement, Type};

use crate::outline::{expressions, operands};

/// The first value of the wrong type in a statement that parses, and the type that is wanted there.
pub(super) fn mismatch(dialect: &Dialect, statement: &Statement) -> Option<(Span, Type)> {
    let takes_any = statement.keyword == Some(Keyword::If) && dialect.behaviour.tests_strings;
    let in_part = |kind: &PartKind| match kind {
        PartKind::Value(value, wanted) => wrong(value, wanted.filter(|_| !takes_any)),
        PartKind::Target(counter) if statement.keyword == Some(Keyword::For) => {
            (counter.name.value_type() == Type::Text).then_some((counter.name.span, Type::Number))
        }
        PartKind::Target(variable) => variable.subscripts.iter().flatten().find_map(|it| wrong(it, Some(Type::Number))),
        _ => None,
    };
    let in_expression = |expr: &Expr| {
        // A BASIC with more than one kind of number also has functions that take strings.
        let takes_any = matches!(expr.kind, ExprKind::UserCall(..)) && dialect.suffixes().contains(&b'#');
        let wanted = |index| wanted(expr, index).filter(|_| !takes_any);
        operands(expr).into_iter().enumerate().find_map(|(index, operand)| wrong(operand, wanted(index)))
    };
    let innermost = expressions(statement).into_iter().filter_map(in_expression).min_by_key(|(span, _)| span.end);
    innermost.or_else(|| statement.parts.iter().find_map(|part| in_part(&part.kind)))
}

fn wrong(value: &Expr, wanted: Option<Type>) -> Option<(Span, Type)> {
    let (found, wanted) = type_of(value).zip(wanted)?;
    (found != wanted).then_some((value.span, wanted))
}

/// Machine code can return either type.
fn type_of(value: &Expr) -> Option<Type> {
    (!matches!(value.kind, ExprKind::Call(Keyword::Usr, _))).then(|| value.value_type())
}

/// The type of an expression's operand, if either will not do.
fn wanted(expr: &Expr, index: usize) -> Option<Type> {
    match &expr.kind {
        ExprKind::Binary(Operator::Add | Operator::Compare(_), _, left, _) => type_of(left),
        ExprKind::Group(_) | ExprKind::Unary(Keyword::Plus, _) => None,
        ExprKind::Call(Keyword::Instr, all) => Some(if index + 2 >= all.len() { Type::Text } else { Type::Number }),
        ExprKind::Call(function, _) => function.argument_type(index),
        _ => Some(Type::Number),
    }
}
