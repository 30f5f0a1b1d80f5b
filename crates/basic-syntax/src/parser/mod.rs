//! Tokenised text to a tree. Statements follow their dialect's rules; expressions climb a table of precedence.

mod cursor;
mod expression;
mod literal;
mod statement;
mod variable;

use cursor::{Parser, Token};

use crate::{Dialect, Expr, Problem, Statement, Variable};

impl Dialect {
    /// Parses the statement that starts at `at`, or after the spaces there.
    pub fn parse_statement(&self, text: &[u8], at: usize) -> Statement {
        Parser::new(self, text, at).statement()
    }

    /// Parses the longest expression that starts at `at`.
    pub fn parse_expression(&self, text: &[u8], at: usize) -> Expr {
        Parser::new(self, text, at).expression()
    }

    /// Parses the variable or array element that starts at `at`, if one does, and gives the offset after it.
    pub fn parse_variable(&self, text: &[u8], at: usize) -> Option<(Variable, usize)> {
        let mut parser = Parser::new(self, text, at);
        parser.variable().map(|variable| (variable, parser.end()))
    }

    /// Parses every statement of a line, the empty ones included.
    pub fn parse_line(&self, text: &[u8]) -> Vec<Statement> {
        let mut statements = Vec::new();
        let mut next = Some(0);
        while let Some(at) = next {
            let statement = self.parse_statement(text, at);
            next = self.next_statement(text, &statement);
            statements.push(statement);
        }
        statements
    }

    /// The first place at which a line stops making sense, if there is one.
    pub fn first_problem(&self, text: &[u8]) -> Option<Problem> {
        self.parse_line(text).iter().find_map(Statement::problem).cloned()
    }

    /// Where the statement after this one starts: past its colon, or straight after THEN. `None` at the line's end.
    pub fn next_statement(&self, text: &[u8], statement: &Statement) -> Option<usize> {
        let mut parser = Parser::new(self, text, statement.span.end);
        match parser.peek() {
            Token::End => return None,
            Token::Colon => parser.advance(),
            _ => {}
        }
        Some(parser.end())
    }
}
