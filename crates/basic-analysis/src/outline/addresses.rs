//! The addresses that a program PEEKs, POKEs and calls, as far as its text tells them.

use std::collections::BTreeMap;

use basic_syntax::{Expr, ExprKind, Keyword, Line, Operator, PartKind, Span, Statement};

use super::{Access, Clause, Outline, Symbol, constant, expressions, values};

/// In a sum, a known part that is less than this is taken for an offset, and a greater one for the base.
const LEAST_BASE: f64 = 256.0;

/// One PEEK, POKE, WAIT or call.
#[derive(Clone, Copy)]
pub(crate) struct MemoryUse<'a> {
    pub line: &'a Line,
    /// Where the address is written in the line.
    pub span: Span,
    pub action: Action,
    pub address: u16,
    /// It is always this address. Otherwise this is where a loop starts, or what an offset is added to.
    pub is_exact: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Action {
    Read,
    /// Reading again and again, as WAIT does.
    Wait,
    Write,
    Call,
}

#[derive(Clone, Copy)]
struct Estimate {
    value: f64,
    is_exact: bool,
}

/// What each variable was last given, reading the program from top to bottom.
struct Estimator<'a, 'b> {
    outline: &'b Outline<'a>,
    variables: BTreeMap<Symbol, Option<Estimate>>,
    /// Whether each variable is set in one place only.
    is_fixed: BTreeMap<&'b Symbol, bool>,
}

/// Those whose address can be told, in the order of the text.
pub(crate) fn memory_uses<'a>(outline: &Outline<'a>) -> Vec<MemoryUse<'a>> {
    let names = &outline.names;
    let is_fixed = names.symbols.keys().map(|symbol| (symbol, names.count(symbol, Access::Set) == 1)).collect();
    let mut estimator = Estimator { outline, variables: BTreeMap::new(), is_fixed };
    // Programs often set their variables up in a subroutine at the end, so a first reading collects those.
    outline.statements().for_each(|(clause, statement)| estimator.assign(clause, statement));
    let mut uses = Vec::new();
    for (clause, statement) in outline.statements() {
        for (action, expr) in addresses(outline, statement) {
            let Some(Estimate { value, is_exact }) = estimator.estimate(clause, expr) else { continue };
            let Ok(address) = u16::try_from(value as i64) else { continue };
            uses.push(MemoryUse { line: clause.line, span: clause.in_line(expr.span), action, address, is_exact });
        }
        estimator.assign(clause, statement);
    }
    uses
}

/// The expressions that a statement uses as addresses, and what it does at each.
pub(crate) fn addresses<'a>(outline: &Outline, statement: &'a Statement) -> Vec<(Action, &'a Expr)> {
    let defines_usr = statement.parts.first().is_some_and(|part| part.kind == PartKind::Word(Keyword::Usr));
    let own = match statement.keyword {
        Some(Keyword::Poke) => values(statement).next().map(|it| (Action::Write, it)),
        Some(Keyword::Wait) => values(statement).next().map(|it| (Action::Wait, it)),
        Some(Keyword::Sys | Keyword::Exec) => values(statement).next().map(|it| (Action::Call, it)),
        Some(Keyword::Def) if defines_usr => values(statement).last().map(|it| (Action::Call, it)),
        _ => None,
    };
    let of_function = |expr: &'a Expr| match &expr.kind {
        ExprKind::Call(Keyword::Peek, arguments) => Some((Action::Read, arguments.first()?)),
        ExprKind::Call(Keyword::Usr, arguments) if outline.dialect.behaviour.usr_takes_address => {
            Some((Action::Call, arguments.first()?))
        }
        _ => None,
    };
    own.into_iter().chain(expressions(statement).into_iter().filter_map(of_function)).collect()
}

impl Estimator<'_, '_> {
    fn assign(&mut self, clause: &Clause, statement: &Statement) {
        if matches!(statement.keyword, Some(Keyword::Next | Keyword::Dim | Keyword::Def | Keyword::DefFn)) {
            return;
        }
        for part in &statement.parts {
            let PartKind::Target(variable) = &part.kind else { continue };
            let symbol = Symbol::of(self.outline.dialect, variable);
            let is_let = statement.keyword == Some(Keyword::Let);
            let is_fixed = is_let && self.is_fixed.get(&symbol) == Some(&true);
            let value = values(statement).next().filter(|_| is_let || statement.keyword == Some(Keyword::For));
            let given = value.and_then(|value| self.estimate(clause, value));
            self.variables.insert(symbol, given.map(|it| Estimate { is_exact: it.is_exact && is_fixed, ..it }));
        }
    }

    fn estimate(&self, clause: &Clause, expr: &Expr) -> Option<Estimate> {
        let dialect = self.outline.dialect;
        match &expr.kind {
            ExprKind::Group(inner) => self.estimate(clause, inner),
            ExprKind::Variable(variable) if variable.subscripts.is_none() => {
                *self.variables.get(&Symbol::of(dialect, variable))?
            }
            ExprKind::Binary(operator, _, left, right) => {
                combine(*operator, self.estimate(clause, left), self.estimate(clause, right))
            }
            _ => constant(dialect, clause.text, expr).map(|value| Estimate { value, is_exact: true }),
        }
    }
}

fn combine(operator: Operator, left: Option<Estimate>, right: Option<Estimate>) -> Option<Estimate> {
    let exact = |side: Option<Estimate>| side.filter(|it| it.is_exact).map(|it| it.value);
    let base = |side: Option<Estimate>| side.map(|it| it.value).filter(|&value| value >= LEAST_BASE);
    let (value, is_exact) = match (operator, exact(left).zip(exact(right))) {
        (Operator::Add, Some((left, right))) => (left + right, true),
        (Operator::Subtract, Some((left, right))) => (left - right, true),
        (Operator::Multiply, Some((left, right))) => (left * right, true),
        (Operator::Add, None) => (base(left).into_iter().chain(base(right)).reduce(|one, other| one + other)?, false),
        (Operator::Subtract, None) => (base(left)? - base(right).unwrap_or(0.0), false),
        _ => return None,
    };
    Some(Estimate { value, is_exact })
}
