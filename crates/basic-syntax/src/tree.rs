//! The tree that the parser builds from tokenised text.
//!
//! A statement is a flat list of parts in the order of the text, which is the order in which a ROM acts on them. The
//! parser never fails: it keeps what parsed and puts an error node where the ROM would have given up.

use crate::{Expected, Keyword};

/// A range of bytes in the text that was parsed. It starts on the first byte of what it covers, and ends after the
/// last, so it includes no space on either side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    /// Offset of the first byte.
    pub start: usize,
    /// Offset after the last byte.
    pub end: usize,
}

/// One statement, without the colon or line end that follows it.
///
/// An `IF` ends after `THEN`, or after the line number in `THEN 10` and `GOTO 10`; what follows is the next statement.
/// `ELSE` is a statement in the same way. An assignment has the keyword `Let` whether or not that is written.
/// `GO TO` and `GO SUB` have the keywords `Goto` and `Gosub` however they are stored.
#[derive(Clone, Debug, PartialEq)]
pub struct Statement {
    /// The keyword that selects the statement; `None` if it is empty or begins with something that cannot begin one.
    pub keyword: Option<Keyword>,
    /// All that follows the keyword. Parsing stops at the first error, here or within an expression.
    pub parts: Vec<Part>,
    /// Where the statement stands. After an error it runs to the next separator.
    pub span: Span,
}

/// One piece of a statement.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    /// What the piece is.
    pub kind: PartKind,
    /// Where it stands.
    pub span: Span,
}

/// The kinds of [`Part`].
#[derive(Clone, Debug, PartialEq)]
pub enum PartKind {
    /// An expression to evaluate, and the type that it must have, if either will not do.
    Value(Expr, Option<Type>),
    /// A variable to assign to, dimension, count with or take as a parameter.
    Target(Variable),
    /// A whole array (in `GET`, `PUT`, `CLOAD*`, `SAVE ... DATA`), or the function that `DEF FN` defines.
    Name(Name),
    /// A literal line number. No digits at all read as 0, with an empty span.
    LineNumber(u16),
    /// A keyword within the statement, such as `TO`, `THEN`, `TAB(` or `PSET`.
    Word(Keyword),
    /// Punctuation or an option letter, in ASCII however it is stored: `,` `;` `(` `)` `=` `-` `#` `@` `'` `B` `F`...
    Mark(u8),
    /// Text that is not parsed: the body of `REM`, or of a Microsoft `DATA`, or what a ROM skips unread.
    Raw,
    /// The place at which the statement stops making sense.
    Error(Problem),
}

/// What an expression yields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// A number.
    Number,
    /// A string.
    Text,
}

/// The name of a variable or function.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Name {
    /// Every letter and digit as written, in ASCII and without spaces, though the machine may heed only two.
    pub letters: String,
    /// `$`, `%`, `!` or `#`, in ASCII.
    pub suffix: Option<u8>,
    /// Where it stands, suffix included.
    pub span: Span,
}

/// A simple variable, an array element or a Sinclair slice of either.
#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    /// Its name.
    pub name: Name,
    /// The contents of the brackets after the name, if any. On a Sinclair the last may be an [`ExprKind::Range`].
    pub subscripts: Option<Vec<Expr>>,
    /// Further Sinclair slices, as in `A$(2)(3 TO 4)`.
    pub slices: Vec<Expr>,
}

/// An expression.
#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    /// What it is.
    pub kind: ExprKind,
    /// Where it stands.
    pub span: Span,
}

/// The kinds of [`Expr`].
#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind {
    /// A numeric literal. Its digits are in the span, followed by the hidden number where a Sinclair stores one.
    /// In BASIC-80 the span holds a [`Constant`](crate::Constant).
    Number,
    /// A string literal; the span given here lies between the quotes.
    Text(Span),
    /// The value of a variable.
    Variable(Variable),
    /// An expression in brackets.
    Group(Box<Expr>),
    /// `-`, `+` or `NOT` and its operand.
    Unary(Keyword, Box<Expr>),
    /// An operator, where it stands, and its left and right operands.
    Binary(Operator, Span, Box<Expr>, Box<Expr>),
    /// A built-in function or constant and its arguments. The `n` of `USRn` is a first argument of kind `Number`.
    Call(Keyword, Vec<Expr>),
    /// `FN` with the function's name and arguments.
    UserCall(Name, Vec<Expr>),
    /// A Sinclair slice of a string that is not a variable: the string, then an index or a range.
    Slice(Box<Expr>, Box<Expr>),
    /// `from TO to` within a Sinclair slice. Empty brackets have neither, and an empty span.
    Range(Option<Box<Expr>>, Option<Box<Expr>>),
    /// The place at which parsing stopped, with the operands that the ROM evaluates before it gets there.
    Error(Problem, Vec<Expr>),
}

/// An operator between two operands.
#[expect(missing_docs, reason = "the variants are named for their operators")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    And,
    Or,
    Xor,
    Eqv,
    Imp,
    Mod,
    /// `\`
    Quotient,
    Compare(Relation),
}

/// The outcomes for which a comparison is true. Microsoft BASIC takes any mix of the three signs, such as `=<`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Relation {
    /// True if the left operand is the smaller.
    pub less: bool,
    /// True if they are equal.
    pub equal: bool,
    /// True if the left operand is the greater.
    pub greater: bool,
}

/// Why parsing stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// The offending token; empty at the end of the text.
    pub span: Span,
    /// What could have stood there.
    pub expected: Expected,
}

impl Span {
    /// The span as a range of offsets.
    pub fn range(self) -> std::ops::Range<usize> {
        self.start..self.end
    }
}

impl Statement {
    /// Why parsing stopped within this statement, if it did.
    pub fn problem(&self) -> Option<&Problem> {
        match &self.parts.last()?.kind {
            PartKind::Error(problem) => Some(problem),
            PartKind::Value(value, _) => value.problem(),
            PartKind::Target(variable) => variable.problem(),
            _ => None,
        }
    }
}

impl Name {
    /// The type that the name's suffix gives it.
    pub fn value_type(&self) -> Type {
        if self.suffix == Some(b'$') { Type::Text } else { Type::Number }
    }
}

impl Variable {
    fn problem(&self) -> Option<&Problem> {
        self.slices.last().or(self.subscripts.as_ref()?.last())?.problem()
    }
}

impl Expr {
    /// What the expression yields if it yields anything. An error counts as a number.
    pub fn value_type(&self) -> Type {
        let mut decider = self;
        loop {
            decider = match &decider.kind {
                ExprKind::Group(inner) | ExprKind::Unary(Keyword::Plus, inner) => inner,
                ExprKind::Binary(Operator::Add | Operator::And, _, left, _) => left,
                ExprKind::Variable(Variable { name, .. }) | ExprKind::UserCall(name, _) => return name.value_type(),
                ExprKind::Text(_) | ExprKind::Slice(..) => return Type::Text,
                ExprKind::Call(function, _) => return function.result_type(),
                _ => return Type::Number,
            };
        }
    }

    /// Why parsing stopped within this expression, if it did. An error is always the last thing in it.
    pub fn problem(&self) -> Option<&Problem> {
        match &self.kind {
            ExprKind::Error(problem, _) => Some(problem),
            ExprKind::Variable(variable) => variable.problem(),
            ExprKind::Group(last)
            | ExprKind::Unary(_, last)
            | ExprKind::Binary(.., last)
            | ExprKind::Slice(_, last)
            | ExprKind::Range(_, Some(last))
            | ExprKind::Range(Some(last), None) => last.problem(),
            ExprKind::Call(_, arguments) | ExprKind::UserCall(_, arguments) => arguments.last()?.problem(),
            ExprKind::Number | ExprKind::Text(_) | ExprKind::Range(None, None) => None,
        }
    }
}
