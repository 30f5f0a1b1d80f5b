//! Names, subscripts and Sinclair's slices.

use super::cursor::{Parser, Token};
use crate::{Expected, Expr, ExprKind, Keyword, Name, Span, Type, Variable};

impl Parser<'_> {
    /// `letter {letter | digit} [$ | %]`
    pub(super) fn name(&mut self) -> Option<Name> {
        let start = self.start();
        self.peek_char().is_ascii_alphabetic().then_some(())?;
        if self.dialect.syntax.dotted_names {
            return Some(self.dotted_name());
        }
        let letters = self.take_while(|letter| letter.is_ascii_alphanumeric());
        let suffixes = if self.is_only_a_number(&letters) { &[] } else { self.dialect.syntax.suffixes };
        let suffix = suffixes.iter().copied().find(|&suffix| self.take_char(suffix));
        Some(Name { letters, suffix, span: self.span_from(start) })
    }

    /// `letter {letter | digit | .} [suffix]`, with no space in it
    fn dotted_name(&mut self) -> Name {
        let (start, rest) = (self.start(), &self.text[self.start()..]);
        let is_letter = |code: &&u8| matches!(code, b'A'..=b'Z' | b'0'..=b'9' | b'.');
        let letters: String = rest.iter().take_while(is_letter).map(|&code| char::from(code)).collect();
        let suffix = rest.get(letters.len()).copied().filter(|code| self.dialect.syntax.suffixes.contains(code));
        self.move_to(start + letters.len() + usize::from(suffix.is_some()));
        Name { letters, suffix, span: self.span_from(start) }
    }

    /// Takes a square bracket, where one does for a round one.
    fn take_square(&mut self, bracket: u8) -> bool {
        self.dialect.syntax.square_subscripts && self.take_char(bracket)
    }

    /// Whether a name is too long for a string, an array or a function.
    fn is_only_a_number(&self, letters: &str) -> bool {
        self.dialect.syntax.one_letter_names && letters.len() > 1
    }

    /// The name of a function or whole array.
    pub(super) fn short_name(&mut self) -> Option<Name> {
        let name = self.name()?;
        if self.is_only_a_number(&name.letters) {
            self.fail_at(name.span, Expected::OneLetter);
            return None;
        }
        Some(name)
    }

    /// `name [( subscripts )] {( slice )}`
    pub(super) fn variable(&mut self) -> Option<Variable> {
        let mut variable = Variable { name: self.name()?, subscripts: None, slices: Vec::new() };
        let sliced = self.dialect.behaviour.slices_strings && variable.name.value_type() == Type::Text;
        if !self.is_only_a_number(&variable.name.letters) && (self.take_char(b'(') || self.take_square(b'[')) {
            variable.subscripts = Some(self.subscripts(sliced));
            while sliced && self.take_char(b'(') {
                variable.slices.push(self.slice());
            }
        }
        Some(variable)
    }

    /// `index {, index} )`. If the bracket is missing, an error stands as one more index.
    fn subscripts(&mut self, sliced: bool) -> Vec<Expr> {
        let mut subscripts = Vec::new();
        loop {
            let index = if sliced { self.index_or_range() } else { self.typed_expression(Type::Number) };
            let last = matches!(index.kind, ExprKind::Range(..));
            subscripts.push(index);
            if last || !self.take_char(b',') {
                break;
            }
        }
        if self.problem.is_none()
            && !self.take_square(b']')
            && let Err(problem) = self.demand(b')')
        {
            subscripts.push(Expr { span: self.span_from(self.start()), kind: ExprKind::Error(problem, Vec::new()) });
        }
        subscripts
    }

    /// `index-or-range )`
    pub(super) fn slice(&mut self) -> Expr {
        let index = self.index_or_range();
        if self.problem.is_some() {
            return index;
        }
        match self.demand(b')') {
            Ok(()) => index,
            Err(problem) => {
                let span = index.span;
                let evaluated = match index.kind {
                    ExprKind::Range(from, to) => from.into_iter().chain(to).map(|bound| *bound).collect(),
                    _ => vec![index],
                };
                Expr { span, kind: ExprKind::Error(problem, evaluated) }
            }
        }
    }

    /// `index`, `[from] TO [to]` or nothing
    fn index_or_range(&mut self) -> Expr {
        let start = self.start();
        let to = Token::Word(Keyword::To);
        if self.peek_char() == b')' {
            return Expr { kind: ExprKind::Range(None, None), span: Span { start, end: start } };
        }
        let from = (self.peek() != to).then(|| self.typed_expression(Type::Number));
        match (self.take(to), from) {
            (false, Some(index)) => index,
            (_, from) => {
                let last = (self.peek_char() != b')').then(|| Box::new(self.typed_expression(Type::Number)));
                Expr { kind: ExprKind::Range(from.map(Box::new), last), span: self.span_from(start) }
            }
        }
    }
}
