//! Expressions. Both families rank their operators alike, and every one binds to the left, `^` included.

use basic_number::microsoft::typed::Number;

use super::cursor::{Parser, Token};
use crate::grammar::Form;
use crate::{Constant, Expected, Expr, ExprKind, Keyword, Operator, Problem, Relation, Span, Type};

/// Limits that keep the tree shallow enough to walk by recursion. No line that can be typed comes near them.
const DEEPEST_NESTING: usize = 255;
const MOST_OPERATORS: usize = 1000;

/// How tightly an operator binds. A prefix takes all that binds more tightly than itself, wherever it stands, so
/// `2*NOT 1+3` negates 4, and `2^-1^2` is `2^-(1^2)`.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Precedence {
    Lowest,
    Imp,
    Eqv,
    Xor,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Mod,
    Quotient,
    Product,
    Negation,
    Power,
    Function,
}

#[rustfmt::skip]
const OPERATORS: [(Token, Operator, Precedence); 18] = [
    (Token::Word(Keyword::Imp),            Operator::Imp,                  Precedence::Imp),
    (Token::Word(Keyword::Eqv),            Operator::Eqv,                  Precedence::Eqv),
    (Token::Word(Keyword::Xor),            Operator::Xor,                  Precedence::Xor),
    (Token::Word(Keyword::Or),             Operator::Or,                   Precedence::Or),
    (Token::Word(Keyword::And),            Operator::And,                  Precedence::And),
    (Token::Char(b'<'),                    comparison(true, false, false), Precedence::Comparison),
    (Token::Char(b'='),                    comparison(false, true, false), Precedence::Comparison),
    (Token::Char(b'>'),                    comparison(false, false, true), Precedence::Comparison),
    (Token::Word(Keyword::LessOrEqual),    comparison(true, true, false),  Precedence::Comparison),
    (Token::Word(Keyword::GreaterOrEqual), comparison(false, true, true),  Precedence::Comparison),
    (Token::Word(Keyword::NotEqual),       comparison(true, false, true),  Precedence::Comparison),
    (Token::Char(b'+'),                    Operator::Add,                  Precedence::Sum),
    (Token::Char(b'-'),                    Operator::Subtract,             Precedence::Sum),
    (Token::Word(Keyword::Mod),            Operator::Mod,                  Precedence::Mod),
    (Token::Word(Keyword::Backslash),      Operator::Quotient,             Precedence::Quotient),
    (Token::Char(b'*'),                    Operator::Multiply,             Precedence::Product),
    (Token::Char(b'/'),                    Operator::Divide,               Precedence::Product),
    (Token::Char(b'^'),                    Operator::Power,                Precedence::Power),
];

const fn comparison(less: bool, equal: bool, greater: bool) -> Operator {
    Operator::Compare(Relation { less, equal, greater })
}

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Expr {
        if self.depth == 0 {
            self.operators = 0;
        }
        self.binding_above(Precedence::Lowest)
    }

    /// An expression whose type a Sinclair checks as the line is entered. Microsoft's ROMs check when it runs.
    pub(super) fn typed_expression(&mut self, wanted: Type) -> Expr {
        let value = self.expression();
        self.checked(value, Some(wanted))
    }

    fn checked(&mut self, value: Expr, wanted: Option<Type>) -> Expr {
        match wanted {
            Some(wanted) if self.checks_types() && value.value_type() != wanted => {
                let problem = self.fail_at(value.span, Expected::ValueOf(wanted));
                Expr { span: value.span, kind: ExprKind::Error(problem, vec![value]) }
            }
            _ => value,
        }
    }

    fn checks_types(&self) -> bool {
        self.problem.is_none() && self.dialect.behaviour.checks_on_entry
    }

    /// `operand {operator operand}`
    fn binding_above(&mut self, floor: Precedence) -> Expr {
        let start = self.start();
        let mut left = self.operand();
        while let Some(&(_, operator, precedence)) =
            OPERATORS.iter().find(|row| row.0 == self.peek() && row.2 > floor && self.problem.is_none())
        {
            let kind = match self.operator(operator, &left) {
                Ok((operator, span, wanted)) => {
                    let right = self.binding_above(precedence);
                    ExprKind::Binary(operator, span, Box::new(left), Box::new(self.checked(right, wanted)))
                }
                Err(problem) => ExprKind::Error(problem, vec![left]),
            };
            left = Expr { kind, span: self.span_from(start) };
        }
        left
    }

    /// Takes an operator, and gives its span and the type that a Sinclair demands on its right.
    fn operator(&mut self, mut operator: Operator, left: &Expr) -> Result<(Operator, Span, Option<Type>), Problem> {
        self.count_operator()?;
        let wanted = match (self.checks_types().then(|| left.value_type()), operator) {
            (Some(Type::Text), Operator::Add | Operator::Compare(_)) => Some(Type::Text),
            (Some(Type::Text), Operator::And) | (Some(Type::Number), _) => Some(Type::Number),
            (Some(Type::Text), _) => return Err(self.fail(Expected::Described("an operator that takes a string"))),
            (None, _) => None,
        };
        let start = self.start();
        self.advance();
        if let Operator::Compare(relation) = &mut operator
            && self.dialect.syntax.mixed_comparisons
        {
            self.further_signs(relation)?;
        }
        Ok((operator, self.span_from(start), wanted))
    }

    fn count_operator(&mut self) -> Result<(), Problem> {
        self.operators += 1;
        if self.operators > MOST_OPERATORS { Err(self.fail(Expected::SimplerExpression)) } else { Ok(()) }
    }

    /// Microsoft takes the three signs in any order, but each only once.
    fn further_signs(&mut self, relation: &mut Relation) -> Result<(), Problem> {
        loop {
            let outcome = match self.peek_char() {
                b'<' => &mut relation.less,
                b'=' => &mut relation.equal,
                b'>' => &mut relation.greater,
                _ => return Ok(()),
            };
            if std::mem::replace(outcome, true) {
                return Err(self.fail(Expected::Value));
            }
            self.advance();
        }
    }

    /// `primary {( slice )}`
    fn operand(&mut self) -> Expr {
        let start = self.start();
        let mut evaluated = Vec::new();
        self.depth += 1;
        let kind = self.primary(&mut evaluated).unwrap_or_else(|problem| ExprKind::Error(problem, evaluated));
        let mut operand = Expr { kind, span: self.span_from(start) };
        let slices = self.dialect.behaviour.slices_strings;
        while slices && self.peek_char() == b'(' && self.problem.is_none() && operand.value_type() == Type::Text {
            let kind = match self.count_operator() {
                Ok(()) => {
                    self.advance();
                    ExprKind::Slice(Box::new(operand), Box::new(self.slice()))
                }
                Err(problem) => ExprKind::Error(problem, vec![operand]),
            };
            operand = Expr { kind, span: self.span_from(start) };
        }
        self.depth -= 1;
        operand
    }

    /// On failure, `evaluated` holds what the ROM works out before it fails.
    fn primary(&mut self, evaluated: &mut Vec<Expr>) -> Result<ExprKind, Problem> {
        if self.depth > DEEPEST_NESTING {
            return Err(self.fail(Expected::SimplerExpression));
        }
        let syntax = &self.dialect.syntax;
        match self.peek() {
            Token::Char(b'0'..=b'9' | b'.') | Token::Word(Keyword::Bin) => self.number(),
            Token::Constant(_) => {
                self.advance();
                Ok(ExprKind::Number)
            }
            Token::Char(b'&') if syntax.radix_literals => Ok(self.radix_number()),
            Token::Char(b'"') => self.string(),
            Token::Char(b'(') => {
                self.arguments(evaluated, 1, 1, None)?;
                Ok(ExprKind::Group(Box::new(evaluated.remove(0))))
            }
            Token::Char(b'-') => Ok(self.unary(Keyword::Minus, Precedence::Negation, Some(Type::Number))),
            Token::Word(Keyword::Not) => Ok(self.unary(Keyword::Not, Precedence::Not, Some(Type::Number))),
            Token::Char(b'+') if syntax.unary_plus => Ok(self.unary(Keyword::Plus, Precedence::Function, None)),
            Token::Word(Keyword::Fn) => self.user_call(evaluated),
            Token::Word(keyword) => {
                // `INPUT$` is the statement's token and a dollar sign.
                let keyword = if keyword == Keyword::Input { Keyword::InputS } else { keyword };
                let form = self.dialect.function_form(keyword).ok_or_else(|| self.fail(Expected::Value))?;
                self.advance();
                if keyword == Keyword::InputS {
                    self.demand(b'$')?;
                }
                self.call(form, evaluated)?;
                Ok(ExprKind::Call(keyword, std::mem::take(evaluated)))
            }
            _ => self.variable().map(ExprKind::Variable).ok_or_else(|| self.fail(Expected::Value)),
        }
    }

    fn unary(&mut self, keyword: Keyword, precedence: Precedence, wanted: Option<Type>) -> ExprKind {
        self.advance();
        let operand = self.binding_above(precedence);
        ExprKind::Unary(keyword, Box::new(self.checked(operand, wanted)))
    }

    fn call(&mut self, form: Form, arguments: &mut Vec<Expr>) -> Result<(), Problem> {
        match form {
            Form::Bare => Ok(()),
            Form::Brackets(least, most) => self.arguments(arguments, least, most, Some(Type::Number)),
            Form::Numbered => {
                arguments.extend(self.digit());
                self.arguments(arguments, 1, 1, None)
            }
            Form::NumberedLate if self.peek_char().is_ascii_alphanumeric() => {
                self.advance();
                self.call(Form::Numbered, arguments)
            }
            Form::NumberedLate => Err(self.fail(Expected::Described("a routine's number from 00 to 09"))),
            Form::BareOrOne if self.peek_char() != b'(' => Ok(()),
            Form::BareOrOne => self.arguments(arguments, 1, 1, Some(Type::Number)),
            Form::CountAndFile => {
                self.demand(b'(')?;
                arguments.push(self.expression());
                if self.take_char(b',') {
                    self.take_char(b'#');
                    arguments.push(self.expression());
                }
                self.demand(b')')
            }
            Form::OfVariable | Form::OfVariableOrFile => {
                self.demand(b'(')?;
                if matches!(form, Form::OfVariableOrFile) && self.take_char(b'#') {
                    arguments.push(self.expression());
                    return self.demand(b')');
                }
                let start = self.start();
                let variable = self.variable().ok_or_else(|| self.fail(Expected::Variable))?;
                arguments.push(Expr { kind: ExprKind::Variable(variable), span: self.span_from(start) });
                self.demand(b')')
            }
            Form::OfStream if !self.take_char(b'#') => Ok(()),
            Form::OfStream => self.call(Form::Prefix(Some(Type::Number)), arguments),
            Form::Prefix(wanted) => {
                let operand = self.binding_above(Precedence::Function);
                arguments.push(self.checked(operand, wanted));
                self.problem.clone().map_or(Ok(()), Err)
            }
        }
    }

    pub(super) fn is_at_digit(&self) -> bool {
        self.peek_char().is_ascii_digit()
            || matches!(self.peek(), Token::Constant(Constant::Decimal(Number::Integer(0..10))))
    }

    pub(super) fn digit(&mut self) -> Option<Expr> {
        let start = self.start();
        self.is_at_digit().then(|| {
            self.advance();
            Expr { kind: ExprKind::Number, span: self.span_from(start) }
        })
    }

    /// `FN name ( arguments )`
    fn user_call(&mut self, arguments: &mut Vec<Expr>) -> Result<ExprKind, Problem> {
        self.advance();
        let name = self.short_name().ok_or_else(|| self.fail(Expected::Described("the name of a function")))?;
        let (least, most) = self.dialect.syntax.user_arguments;
        if self.peek_char() == b'(' || !self.dialect.syntax.bare_user_functions {
            self.arguments(arguments, least, most, None)?;
        }
        Ok(ExprKind::UserCall(name, std::mem::take(arguments)))
    }

    /// `( [expression {, expression}] )`
    fn arguments(
        &mut self,
        into: &mut Vec<Expr>,
        least: usize,
        most: usize,
        each: Option<Type>,
    ) -> Result<(), Problem> {
        self.demand(b'(')?;
        if least == 0 && self.take_char(b')') {
            return Ok(());
        }
        for count in 1..=most {
            let argument = self.expression();
            into.push(self.checked(argument, each));
            if count < least {
                self.demand(b',')?;
            } else if count == most || !self.take_char(b',') {
                break;
            }
        }
        self.demand(b')')
    }
}
