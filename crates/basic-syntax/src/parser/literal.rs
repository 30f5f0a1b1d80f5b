//! Numbers, strings and line numbers as they are written.

use super::cursor::{Parser, Token};
use crate::grammar::HiddenNumbers;
use crate::{Constant, Expected, ExprKind, Keyword, Problem, Span};

impl Parser<'_> {
    /// `digits [. digits] [E [sign] digits]`, any of which may be missing, then a Sinclair's hidden number.
    pub(super) fn number(&mut self) -> Result<ExprKind, Problem> {
        let start = self.start();
        if self.take(Token::Word(Keyword::Bin)) {
            self.take_while(|digit| matches!(digit, b'0' | b'1'));
        } else {
            self.take_while(|digit| digit.is_ascii_digit());
            if self.take_char(b'.') {
                self.take_while(|digit| digit.is_ascii_digit());
            }
            if self.take_char(b'E') || self.take_char(b'e') {
                let untokenised_sign = matches!(self.text.get(self.start()), Some(b'+' | b'-'));
                if matches!(self.peek_char(), b'+' | b'-') || (untokenised_sign && self.peek() == Token::Other) {
                    self.advance();
                }
                self.take_while(|digit| digit.is_ascii_digit());
            }
        }
        let Some(hidden) = self.dialect.syntax.hidden_numbers else { return Ok(ExprKind::Number) };
        let digits = self.span_from(start);
        if self.take_hidden_number() || (hidden.arithmetic)().parse(&self.text[digits.range()]).is_ok() {
            Ok(ExprKind::Number)
        } else {
            Err(self.fail_at(digits, Expected::Described("a number that the machine can hold")))
        }
    }

    pub(super) fn take_hidden_number(&mut self) -> bool {
        let whole = self.start() + HiddenNumbers::LENGTH <= self.text.len();
        whole && self.dialect.number_marker() == Some(self.text[self.start()]) && self.take(Token::Other)
    }

    /// `&H hex-digits` or `& [O] digits`
    pub(super) fn radix_number(&mut self) -> ExprKind {
        self.advance();
        if self.take_char(b'H') {
            self.take_while(|digit| digit.is_ascii_hexdigit());
        } else {
            self.take_char(b'O');
            self.take_while(|digit| digit.is_ascii_digit());
        }
        ExprKind::Number
    }

    /// `" characters "`
    pub(super) fn string(&mut self) -> Result<ExprKind, Problem> {
        let opening = self.start();
        let mut closing = self.closing_quote(opening);
        if self.dialect.syntax.doubled_quotes {
            while let Some(first) = closing.filter(|&at| self.text.get(at + 1) == Some(&self.text[at])) {
                closing = self.closing_quote(first + 1);
            }
        }
        let end = closing.unwrap_or(self.text.len());
        self.move_to(end + 1);
        if closing.is_none() && !self.dialect.syntax.open_strings {
            return Err(self.fail(Expected::ClosingQuote));
        }
        Ok(ExprKind::Text(Span { start: opening + 1, end }))
    }

    pub(super) fn is_at_line_number(&self) -> bool {
        self.peek_char().is_ascii_digit()
            || matches!(self.peek(), Token::Constant(Constant::Line(_) | Constant::Address(_)))
    }

    pub(super) fn line_number(&mut self) -> Result<u16, Problem> {
        if let Token::Constant(Constant::Line(number) | Constant::Address(number)) = self.peek() {
            self.advance();
            return Ok(number);
        }
        let start = self.start();
        let digits = self.take_while(|digit| digit.is_ascii_digit());
        digits
            .bytes()
            .try_fold(0u16, |number, digit| number.checked_mul(10)?.checked_add((digit - b'0').into()))
            .filter(|&number| number <= self.dialect.highest_line)
            .ok_or_else(|| self.fail_at(self.span_from(start), Expected::Described("a lower line number")))
    }

    pub(super) fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> String {
        let mut taken = String::new();
        while wanted(self.peek_char()) {
            taken.push(self.peek_char().into());
            self.advance();
        }
        taken
    }
}
