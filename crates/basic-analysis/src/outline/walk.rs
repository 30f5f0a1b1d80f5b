//! Ways through the tree of a statement.

use basic_number::sinclair::Number;
use basic_syntax::{Dialect, Expr, ExprKind, Keyword, PartKind, PieceKind, Statement, Variable};

/// The expressions directly within one.
pub(crate) fn operands(expr: &Expr) -> Vec<&Expr> {
    match &expr.kind {
        ExprKind::Number | ExprKind::Text(_) => Vec::new(),
        ExprKind::Variable(variable) => indices(variable).collect(),
        ExprKind::Group(inner) | ExprKind::Unary(_, inner) => vec![inner],
        ExprKind::Binary(_, _, left, right) | ExprKind::Slice(left, right) => vec![left, right],
        ExprKind::Call(_, all) | ExprKind::UserCall(_, all) | ExprKind::Error(_, all) => all.iter().collect(),
        ExprKind::Range(from, to) => from.iter().chain(to).map(|bound| &**bound).collect(),
    }
}

fn indices(variable: &Variable) -> impl Iterator<Item = &Expr> {
    variable.subscripts.iter().flatten().chain(&variable.slices)
}

/// The expressions that a statement takes, without its targets' subscripts.
pub(crate) fn values(statement: &Statement) -> impl Iterator<Item = &Expr> {
    statement.parts.iter().filter_map(|part| match &part.kind {
        PartKind::Value(value, _) => Some(value),
        _ => None,
    })
}

/// An expression, and then all that it is made of.
pub fn within(expr: &Expr) -> Vec<&Expr> {
    let (mut all, mut waiting) = (Vec::new(), vec![expr]);
    while let Some(next) = waiting.pop() {
        all.push(next);
        waiting.extend(operands(next).into_iter().rev());
    }
    all
}

/// Every expression of a statement at every depth, each before those within it.
pub(crate) fn expressions(statement: &Statement) -> Vec<&Expr> {
    let outermost = statement.parts.iter().flat_map(|part| match &part.kind {
        PartKind::Value(value, _) => vec![value],
        PartKind::Target(variable) => indices(variable).collect(),
        _ => Vec::new(),
    });
    outermost.flat_map(within).collect()
}

/// The variable and the literal of an assignment such as `E=1E30` or `A$="R4"`.
pub(crate) fn literal_assignment(statement: &Statement) -> Option<(&Variable, &Expr)> {
    let [target, _, value] = &statement.parts[..] else { return None };
    let (PartKind::Target(variable), PartKind::Value(value, _)) = (&target.kind, &value.kind) else { return None };
    let is_literal = matches!(value.kind, ExprKind::Number | ExprKind::Text(_));
    (statement.keyword == Some(Keyword::Let) && is_literal).then_some((variable, value))
}

/// The value of a number that is written out, near enough to tell an address, a size or a line.
pub(crate) fn constant(dialect: &Dialect, text: &[u8], expr: &Expr) -> Option<f64> {
    let value = |inner| constant(dialect, text, inner);
    match &expr.kind {
        ExprKind::Number => literal(dialect, &text[expr.span.range()]),
        ExprKind::Group(inner) => value(inner),
        // Sinclair programs save memory by writing VAL "100", CODE "d", INT PI, SGN PI and NOT PI.
        ExprKind::Call(function, arguments) => match (function, &arguments[..]) {
            (Keyword::Val, [Expr { kind: ExprKind::Text(digits), .. }]) => literal(dialect, &text[digits.range()]),
            (Keyword::Code, [Expr { kind: ExprKind::Text(codes), .. }]) => {
                text[codes.range()].first().map(|&code| code.into())
            }
            (Keyword::Pi, []) => Some(std::f64::consts::PI),
            (Keyword::Int, [inner]) => value(inner).map(f64::floor),
            (Keyword::Sgn, [inner]) => value(inner).map(|number| if number == 0.0 { 0.0 } else { number.signum() }),
            _ => None,
        },
        ExprKind::Unary(Keyword::Not, inner) if dialect.behaviour.computes_jumps => {
            value(inner).map(|number| u8::from(number == 0.0).into())
        }
        _ => None,
    }
}

/// A Sinclair takes the number that is hidden behind the digits, whatever those say.
fn literal(dialect: &Dialect, text: &[u8]) -> Option<f64> {
    if let Some((basic_syntax::Constant::Decimal(number), _)) = dialect.constant_at(text, 0) {
        return Some(number.to_f64());
    }
    if let Some(hidden) = dialect.pieces(text).into_iter().find(|piece| piece.kind == PieceKind::Hidden) {
        return Some(Number::from_bytes(*text[hidden.span.range()].last_chunk()?).to_f64());
    }
    let digits = super::spell(dialect, text).replace(' ', "");
    match digits.strip_prefix("&H") {
        Some(hexadecimal) => u16::from_str_radix(hexadecimal, 16).ok().map(f64::from),
        None if digits == "." => Some(0.0),
        None => digits.parse().ok().filter(|number: &f64| number.is_finite()),
    }
}
