//! A whole program as it reads without being run: its clauses, its names and its jumps.

mod addresses;
mod jumps;
mod line_references;
mod names;
mod walk;

use std::collections::BTreeSet;

use basic_syntax::{Dialect, Keyword, Line, PieceKind, Program, Span, Statement};

pub(crate) use addresses::{Action, MemoryUse, addresses, memory_uses};
pub(crate) use jumps::{Jump, jumps};
pub(crate) use line_references::{LineReference, Purpose, Reach, line_references};
pub use names::Kind;
pub(crate) use names::{Access, Mention, Names, Symbol, mentions};
pub use walk::within;
pub(crate) use walk::{constant, expressions, literal_assignment, operands, values};

/// A program, parsed.
pub(crate) struct Outline<'a> {
    pub dialect: &'static Dialect,
    pub program: &'a Program,
    pub clauses: Vec<Clause<'a>>,
    pub names: Names,
    numbers: BTreeSet<u16>,
    /// The clauses that do not parse, in capitals and without spaces.
    illegible: String,
}

/// What stands between two colons. A tokeniser starts afresh there, so each clause can be mended by itself, even if
/// its damage hides how many statements it holds.
pub(crate) struct Clause<'a> {
    pub line: &'a Line,
    /// Where it starts in the line. The spans of its statements count from here.
    pub start: usize,
    pub text: &'a [u8],
    pub statements: Vec<Statement>,
}

impl<'a> Outline<'a> {
    pub fn new(dialect: &'static Dialect, program: &'a Program) -> Self {
        let clauses: Vec<Clause> = program.lines.iter().flat_map(|line| Clause::all_of(dialect, line)).collect();
        let names = Names::new(dialect, program, &clauses);
        let numbers = program.lines.iter().map(|line| line.number).collect();
        let broken = clauses.iter().filter(|clause| !clause.parses());
        let illegible: String = broken.map(|clause| spell(dialect, clause.text) + ":").collect();
        Self { dialect, program, clauses, names, numbers, illegible: illegible.replace(' ', "").to_uppercase() }
    }

    pub fn has_line(&self, number: u16) -> bool {
        self.numbers.contains(&number)
    }

    /// The first line from `number` on.
    pub fn line_from(&self, number: u16) -> Option<u16> {
        self.numbers.range(number..).next().copied()
    }

    /// The last line up to `number`.
    pub fn line_up_to(&self, number: u16) -> Option<u16> {
        self.numbers.range(..=number).next_back().copied()
    }

    /// The clauses of each line. Every line has one at least.
    pub fn lines(&self) -> impl Iterator<Item = &[Clause<'a>]> {
        self.clauses.chunk_by(|one, next| std::ptr::eq(one.line, next.line))
    }

    pub fn statements(&self) -> impl Iterator<Item = (&Clause<'a>, &Statement)> {
        self.clauses.iter().flat_map(|clause| clause.statements.iter().map(move |statement| (clause, statement)))
    }

    /// The statements that begin with any of these keywords.
    pub fn statements_of(&self, keywords: &[Keyword]) -> impl Iterator<Item = (&Clause<'a>, &Statement)> {
        self.statements().filter(|(_, statement)| statement.keyword.is_some_and(|it| keywords.contains(&it)))
    }

    pub fn has_any(&self, keywords: &[Keyword]) -> bool {
        self.statements_of(keywords).next().is_some()
    }

    /// Each mention of a symbol, with its clause.
    pub fn mentions_of(&self, symbol: &Symbol) -> impl Iterator<Item = (&Clause<'a>, &Mention)> {
        self.names.symbols.get(symbol).into_iter().flatten().map(|(index, mention)| (&self.clauses[*index], mention))
    }

    /// Whether a word may lie in the part of some statement that does not parse.
    pub fn may_hide(&self, word: &str) -> bool {
        self.illegible.contains(word)
    }

    /// Whether every statement parses, so that what is not seen is not there.
    pub fn is_legible(&self) -> bool {
        self.illegible.is_empty()
    }
}

impl<'a> Clause<'a> {
    fn all_of(dialect: &Dialect, line: &'a Line) -> Vec<Self> {
        let is_colon = |at: usize| dialect.characters.ascii(line.text[at]) == Some(b':');
        let separates = |at: usize| dialect.parse_line(&line.text[at..=at]).len() > 1;
        let code = dialect.pieces(&line.text).into_iter().filter(|piece| piece.kind == PieceKind::Code);
        let colons = code.map(|piece| piece.span.start).filter(|&at| is_colon(at) && separates(at));
        let mut next = 0;
        let clause = |end: usize| {
            let start = std::mem::replace(&mut next, end + 1);
            let text = &line.text[start..end];
            Self { line, start, text, statements: dialect.parse_line(text) }
        };
        colons.chain([line.text.len()]).map(clause).collect()
    }

    pub fn parses(&self) -> bool {
        self.statements.iter().all(|statement| statement.problem().is_none())
    }

    /// A span of the clause as a span of its line.
    pub fn in_line(&self, span: Span) -> Span {
        Span { start: self.start + span.start, end: self.start + span.end }
    }

    pub fn span(&self) -> Span {
        self.in_line(Span { start: 0, end: self.text.len() })
    }

    /// The line with `text` in place of this clause.
    pub fn line_as(&self, text: &[u8]) -> Line {
        self.line_with(Span { start: 0, end: self.text.len() }, text)
    }

    /// The line with `text` in place of a span of this clause.
    pub fn line_with(&self, span: Span, text: &[u8]) -> Line {
        let (Span { start, end }, old) = (self.in_line(span), &self.line.text);
        Line { number: self.line.number, text: [&old[..start], text, &old[end..]].concat() }
    }
}

/// Tokenised text as a person would read it out.
pub(crate) fn spell(dialect: &Dialect, text: &[u8]) -> String {
    dialect.characters.decode(&dialect.list(text)).trim().to_owned()
}
