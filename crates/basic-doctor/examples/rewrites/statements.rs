//! A program's statements, as far as rewriting must leave them alone.

use std::collections::BTreeMap;

use basic_analysis::within;
use basic_syntax::{Dialect, Expr, ExprKind, Keyword, PartKind, Program, Span, Statement};
use basic_vm::Place;

/// One statement that does something.
pub struct Known {
    span: Span,
    /// Its bytes without spaces and quotes; none of those that may name a line.
    pub essence: (Option<Keyword>, Vec<u8>),
    /// What it reads that a faster or shorter program finds otherwise.
    pub outside: Option<&'static str>,
    pub text: String,
}

/// By line, and in order within it.
pub struct Statements(BTreeMap<u16, Vec<Known>>);

impl Statements {
    pub fn new(dialect: &Dialect, program: &Program) -> Self {
        use Keyword::*;
        let know = |text: &[u8], statement: Statement| {
            let keyword = statement.keyword;
            let own = &text[statement.span.range()];
            let compared = match keyword {
                _ if statement.problem().is_some() => &[],
                Some(If | On) => &text[statement.parts[0].span.range()],
                Some(Goto | Gosub | Else | Run | Restore | List | Llist | Save) => &[],
                _ => own,
            };
            let is_kept = |code: &u8| !matches!(dialect.characters.ascii(*code), Some(b' ' | b'"'));
            let bytes = compared.iter().copied().filter(is_kept);
            let known = Known {
                span: statement.span,
                essence: (keyword, bytes.collect()),
                outside: outside(dialect, &statement),
                text: dialect.characters.decode(&dialect.list(own)),
            };
            (!own.is_empty() && !matches!(keyword, Some(Rem | Apostrophe | Data))).then_some(known)
        };
        let line = |line: &basic_syntax::Line| {
            (line.number, dialect.parse_line(&line.text).into_iter().filter_map(|it| know(&line.text, it)).collect())
        };
        Self(program.lines.iter().map(line).collect())
    }

    pub fn at(&self, place: Place) -> Option<&Known> {
        self.0.get(&place.line)?.iter().find(|known| known.span.range().contains(&place.offset.into()))
    }
}

fn expressions(statement: &Statement) -> Vec<&Expr> {
    let values = statement.parts.iter().flat_map(|part| match &part.kind {
        PartKind::Value(value, _) => vec![value],
        PartKind::Target(variable) => variable.subscripts.iter().flatten().collect(),
        _ => Vec::new(),
    });
    values.flat_map(within).collect()
}

fn outside(dialect: &Dialect, statement: &Statement) -> Option<&'static str> {
    use Keyword::*;
    let of_statement = match statement.keyword? {
        Get | Input | Pause | Wait => Some("keys"),
        Sys | Exec => Some("machine code"),
        List | Llist => Some("its own listing"),
        _ => None,
    };
    of_statement.or_else(|| expressions(statement).into_iter().find_map(|expr| source(dialect, expr)))
}

fn source(dialect: &Dialect, expr: &Expr) -> Option<&'static str> {
    use Keyword::*;
    match &expr.kind {
        ExprKind::Call(InkeyS | Joystk | In | Inp, _) => Some("keys"),
        // The C64's RND reads a timer if it is given 0.
        ExprKind::Call(Rnd, seed) if has_clock(dialect) && seed.iter().any(|it| it.kind != ExprKind::Number) => {
            Some("the clock")
        }
        ExprKind::Call(Timer, _) => Some("the clock"),
        ExprKind::Call(Fre | Mem | Varptr, _) => Some("free memory"),
        ExprKind::Call(Peek, _) => Some("a PEEK"),
        ExprKind::Call(Usr, _) => Some("machine code"),
        ExprKind::Variable(it) if dialect.behaviour.heeded(&it.name.letters) == "TI" && has_clock(dialect) => {
            Some("the clock")
        }
        _ => None,
    }
}

fn has_clock(dialect: &Dialect) -> bool {
    dialect.behaviour.built_in_variables.contains(&"TI")
}

/// The program with a constant wherever it seeds RND from a clock, so that two runs can have the same seed.
pub fn with_fixed_seed(dialect: &Dialect, program: &Program) -> Program {
    let typed = |text: &str| dialect.tokenise(&dialect.characters.encode(text).unwrap_or_default());
    let mut fixed = program.clone();
    for line in &mut fixed.lines {
        let mut constants: Vec<(Span, &str)> = Vec::new();
        for statement in dialect.parse_line(&line.text) {
            let is_zero = |expr: &Expr| {
                let digits = dialect.characters.decode(&dialect.list(&line.text[expr.span.range()]));
                matches!(digits.trim(), "0" | "." | "-0")
            };
            let end = statement.span.end;
            match (statement.keyword, &expressions(&statement)[..]) {
                (Some(Keyword::Randomize), []) => constants.push((Span { start: end, end }, "4321")),
                (Some(Keyword::Randomize), [seed]) if is_zero(seed) => constants.push((seed.span, "4321")),
                // The CoCo's seed is at 277 to 281.
                (Some(Keyword::Poke), [address, seed, ..])
                    if (277..=281).any(|it| typed(&it.to_string()) == line.text[address.span.range()]) =>
                {
                    constants.push((seed.span, "43"));
                }
                (_, all) => constants.extend(all.iter().filter_map(|expr| {
                    let ExprKind::Call(Keyword::Rnd, arguments) = &expr.kind else { return None };
                    let seed = arguments.first()?;
                    let is_negated = line.text[seed.span.range()].starts_with(&typed("-"));
                    let reads_outside = within(seed).into_iter().any(|inner| source(dialect, inner).is_some());
                    match has_clock(dialect) && is_zero(seed) {
                        true => Some((seed.span, "1")),
                        false => (reads_outside && is_negated).then_some((seed.span, "-4321")),
                    }
                })),
            }
        }
        constants.sort_by_key(|(span, _)| span.start);
        constants.dedup_by(|inner, outer| inner.0.start < outer.0.end);
        for (span, constant) in constants.into_iter().rev() {
            line.text.splice(span.range(), typed(constant));
        }
    }
    fixed
}
