//! The parser's place in the text, and the one token that it can see.

use crate::grammar::HiddenNumbers;
use crate::{Constant, Dialect, Expected, Keyword, Problem, Span};

/// A token, with the differences between machines taken out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    End,
    /// A colon that separates statements.
    Colon,
    /// A character in ASCII. Operators of one sign are these too, though Microsoft stores them as keywords.
    Char(u8),
    Word(Keyword),
    Constant(Constant),
    /// Something that has no place in a program.
    Other,
}

pub(super) struct Parser<'a> {
    pub dialect: &'a Dialect,
    pub text: &'a [u8],
    /// The offset after the last token taken.
    end: usize,
    next: Token,
    next_span: Span,
    /// The first error. Nothing more is taken once there is one.
    pub problem: Option<Problem>,
    /// How many operands enclose the one being parsed.
    pub depth: usize,
    /// How many operators the outermost expression has so far.
    pub operators: usize,
}

impl<'a> Parser<'a> {
    pub fn new(dialect: &'a Dialect, text: &'a [u8], at: usize) -> Self {
        let (next, next_span) = (Token::End, Span::default());
        let mut parser = Self { dialect, text, end: 0, next, next_span, problem: None, depth: 0, operators: 0 };
        parser.move_to(at);
        parser
    }

    pub fn peek(&self) -> Token {
        self.next
    }

    /// The next token as a character; 0 if it is none.
    pub fn peek_char(&self) -> u8 {
        if let Token::Char(ascii) = self.next { ascii } else { 0 }
    }

    /// Where the next token starts.
    pub fn start(&self) -> usize {
        self.next_span.start
    }

    /// Where the last token ended.
    pub fn end(&self) -> usize {
        self.end
    }

    /// From `start` to the end of the last token; empty if none has been taken since.
    pub fn span_from(&self, start: usize) -> Span {
        Span { start, end: self.end.max(start) }
    }

    pub fn at_statement_end(&self) -> bool {
        matches!(self.next, Token::End | Token::Colon)
    }

    pub fn advance(&mut self) {
        self.move_to(self.next_span.end);
    }

    /// Takes the next token if it is this one.
    pub fn take(&mut self, token: Token) -> bool {
        let found = self.problem.is_none() && self.next == token;
        if found {
            self.advance();
        }
        found
    }

    pub fn take_char(&mut self, ascii: u8) -> bool {
        self.take(Token::Char(ascii))
    }

    /// Takes a character that has to be there.
    pub fn demand(&mut self, ascii: u8) -> Result<(), Problem> {
        if self.take_char(ascii) { Ok(()) } else { Err(self.fail(Expected::Mark(ascii))) }
    }

    /// Stops at the next token, unless parsing has stopped already, and says why it did.
    pub fn fail(&mut self, expected: Expected) -> Problem {
        self.fail_at(self.next_span, expected)
    }

    pub fn fail_at(&mut self, span: Span, expected: Expected) -> Problem {
        self.problem.get_or_insert(Problem { span, expected }).clone()
    }

    pub fn move_to(&mut self, at: usize) {
        self.end = at.min(self.text.len());
        let start = self.skip_gaps(self.end);
        let (token, length) = self.token_at(start);
        (self.next, self.next_span) = (token, Span { start, end: start + length });
    }

    fn skip_gaps(&self, mut at: usize) -> usize {
        while let Some(width @ 1..) = self.text.get(at).copied().map(self.dialect.syntax.ignored) {
            at += width;
        }
        at.min(self.text.len())
    }

    fn token_at(&self, at: usize) -> (Token, usize) {
        let syntax = &self.dialect.syntax;
        let Some(&code) = self.text.get(at).filter(|&&code| code != syntax.line_end) else { return (Token::End, 0) };
        if let Some((keyword, length)) = self.dialect.keyword_at(self.text, at) {
            return (sign(keyword).map_or(Token::Word(keyword), Token::Char), length);
        }
        if let Some((constant, length)) = self.dialect.constant_at(self.text, at) {
            return (Token::Constant(constant), length);
        }
        if self.dialect.number_marker() == Some(code) {
            return (Token::Other, HiddenNumbers::LENGTH.min(self.text.len() - at));
        }
        let token = match self.dialect.characters.ascii(code) {
            Some(b':') if syntax.colons => Token::Colon,
            Some(b'+' | b'-' | b'*' | b'/' | b'^' | b'<' | b'=' | b'>') if syntax.signs_are_keywords => Token::Other,
            Some(b'a'..=b'z') if !syntax.small_letters => Token::Other,
            Some(ascii) => Token::Char(ascii),
            None => Token::Other,
        };
        (token, 1)
    }

    /// Passes over the rest of the statement.
    pub fn skip_statement(&mut self) {
        while !self.at_statement_end() {
            if self.next == Token::Char(b'"') {
                self.move_to(self.closing_quote(self.start()).map_or(self.text.len(), |quote| quote + 1));
            } else {
                self.advance();
            }
        }
    }

    /// The offset of the next quote after the one at `opening`.
    pub fn closing_quote(&self, opening: usize) -> Option<usize> {
        (opening + 1..self.text.len()).find(|&at| self.text[at] == self.text[opening])
    }
}

fn sign(keyword: Keyword) -> Option<u8> {
    Some(match keyword {
        Keyword::Plus => b'+',
        Keyword::Minus => b'-',
        Keyword::Times => b'*',
        Keyword::Divide => b'/',
        Keyword::Power => b'^',
        Keyword::Less => b'<',
        Keyword::Equal => b'=',
        Keyword::Greater => b'>',
        _ => return None,
    })
}
