//! Expressions and variables.

use basic_number::sinclair::{Comparison, Number};
use basic_syntax::{Expr, ExprKind, Keyword, Name, Operator, Relation, Span, Type, Variable};

use super::Compiler;
use crate::sinclair::code::Op;
use crate::sinclair::operation::Operation;
use crate::sinclair::requests::Function;
use crate::sinclair::work::Work;

// The bytes that the ROM keeps on its machine stack while it evaluates each of these (counted on the Spectrum).
const EXPRESSION_DEPTH: u16 = 4;
const OPERAND_DEPTH: u16 = 2;
const SUBSCRIPT_DEPTH: u16 = 16;
/// A limit in the slice of a value that is not a variable.
const LIMIT_DEPTH: u16 = 14;
const BODY_DEPTH: u16 = 2;
const ARGUMENT_DEPTH: u16 = 4;
const CALCULATOR_DEPTH: u16 = 8;

impl Compiler<'_> {
    /// An expression for which the ROM enters its scanner anew, with `depth` more bytes on its stack.
    pub(super) fn whole_expression(&mut self, expression: &Expr, depth: u16) {
        self.pay(Work::Expression);
        self.deeper(depth + EXPRESSION_DEPTH, |compiler| compiler.expression(expression));
        self.pay_times(Work::EndAtLineEnd, (self.visible_from(expression.span.end) == self.text.len()).into());
    }

    fn operand(&mut self, expression: &Expr) {
        self.deeper(OPERAND_DEPTH, |compiler| compiler.expression(expression));
    }

    fn expression(&mut self, expression: &Expr) {
        let at = expression.span.start;
        match &expression.kind {
            ExprKind::Number => self.number(expression.span),
            ExprKind::Text(span) => self.string(*span),
            ExprKind::Variable(variable) => {
                let is_small = self.text.get(at).is_some_and(u8::is_ascii_lowercase);
                self.pay_times(Work::LookAtSmallLetter, is_small.into());
                self.load(variable);
            }
            ExprKind::Group(inner) => {
                self.pay(Work::Brackets);
                self.whole_expression(inner, 0);
            }
            ExprKind::Unary(Keyword::Plus, operand) => {
                self.pay(Work::Plus);
                self.expression(operand);
            }
            ExprKind::Unary(Keyword::Not, operand) => {
                self.prefix(Work::Not, operand, Op::Calculate(Operation::Not), at)
            }
            ExprKind::Unary(_, operand) => self.prefix(Work::Minus, operand, Op::Calculate(Operation::Negate), at),
            ExprKind::Binary(operator, span, left, right) => {
                self.expression(left);
                self.operand(right);
                self.operator(*operator, left.value_type(), span.start);
            }
            ExprKind::Call(keyword, arguments) => self.function(*keyword, arguments, at),
            ExprKind::UserCall(name, arguments) => self.user_call(name, arguments, at),
            ExprKind::Slice(text, index) => {
                self.expression(text);
                self.pay(Work::SliceValue);
                self.emit(Op::OpenText, at);
                self.text_subscript(index, true, LIMIT_DEPTH);
                self.emit(Op::LoadText, at);
            }
            ExprKind::Range(..) => self.emit(Op::Nonsense("a single subscript"), at),
            ExprKind::Error(problem, evaluated) => {
                evaluated.iter().for_each(|operand| self.expression(operand));
                self.read_to(problem.span.end);
                self.emit(Op::Nonsense(problem.expected.words()), problem.span.start);
            }
        }
        self.reached = self.visible_from(expression.span.end);
    }

    /// The digits are only passed over: the value is the hidden number.
    fn number(&mut self, span: Span) {
        let (codes, literal) = (&self.rules.codes, &self.text[span.range()]);
        let (digits, value) = match literal.split_last_chunk::<6>() {
            Some((digits, &[marker, bytes @ ..])) if marker == codes.number => {
                (digits.len(), Number::from_bytes(bytes))
            }
            _ => (literal.len(), self.arithmetic.parse(literal).map_or(Number::ZERO, |parsed| parsed.value)),
        };
        self.pay(match literal.first().map(|first| first.wrapping_sub(codes.zero)) {
            Some(0..10) => Work::Number,
            Some(0x80..0xF0) => Work::BinaryNumber,
            _ => Work::NumberFromPoint,
        });
        self.pay_times(Work::Digit, digits);
        self.read_literal(span.start, span.end);
        self.emit(Op::Number(value), span.start);
    }

    fn string(&mut self, span: Span) {
        let (codes, characters) = (&self.rules.codes, &self.text[span.range()]);
        let (start, length) = (span.start as u16, characters.len() as u16);
        self.pay(Work::Text);
        self.pay_times(Work::TextCharacter, characters.len());
        self.read_literal(span.start, span.end);
        let op = if characters.contains(&codes.line_end) {
            Op::Nonsense("a closing quote")
        } else if codes.doubles_quotes && characters.contains(&codes.quote) {
            Op::QuotedText(start, length)
        } else {
            Op::Text(start, length)
        };
        self.emit(op, span.start.saturating_sub(1));
    }

    fn load(&mut self, variable: &Variable) {
        let at = variable.name.span.start;
        let slot = self.slot(&variable.name, variable.subscripts.is_some());
        match (variable.name.value_type(), &variable.subscripts) {
            (Type::Number, None) => self.emit(Op::LoadNumber(slot), at),
            (Type::Number, Some(subscripts)) => {
                self.emit(Op::FindArray(slot), at);
                self.subscripts(subscripts);
                self.emit(Op::LoadElement, at);
            }
            (Type::Text, _) => {
                self.pay(Work::TextOperand);
                self.emit(Op::FindText(slot), at);
                self.text_subscripts(variable);
                self.emit(Op::LoadText, at);
            }
        }
    }

    /// Compiles what comes before the value in an assignment, and gives the operation that comes after it.
    pub(super) fn target(&mut self, variable: &Variable) -> Op {
        let at = variable.name.span.start;
        let slot = self.slot(&variable.name, variable.subscripts.is_some());
        match (variable.name.value_type(), &variable.subscripts) {
            (Type::Number, None) => Op::StoreNumber(slot),
            (Type::Number, Some(subscripts)) => {
                self.emit(Op::FindArray(slot), at);
                self.deeper(self.rules.depths.target, |compiler| compiler.subscripts(subscripts));
                Op::StoreElement
            }
            (Type::Text, subscripts) => {
                self.emit(if subscripts.is_some() { Op::FindText(slot) } else { Op::FindTextTarget(slot) }, at);
                self.deeper(self.rules.depths.target, |compiler| compiler.text_subscripts(variable));
                Op::StoreText(self.cache.names[slot as usize].key.first)
            }
        }
    }

    pub(super) fn index(&mut self, index: &Expr, op: Op, depth: u16) {
        self.whole_expression(index, depth);
        self.emit(op, index.span.start);
    }

    fn subscripts(&mut self, subscripts: &[Expr]) {
        for (count, subscript) in (1..).zip(subscripts) {
            self.index(subscript, Op::Subscript { last: count == subscripts.len() }, SUBSCRIPT_DEPTH);
        }
    }

    fn text_subscripts(&mut self, variable: &Variable) {
        self.pay_times(Work::TextBracket, usize::from(variable.subscripts.is_some()) + variable.slices.len());
        match &variable.subscripts {
            None => self.emit(Op::EndSubscripts, variable.name.span.start),
            Some(subscripts) => {
                for (count, subscript) in (1..).zip(subscripts) {
                    self.text_subscript(subscript, count == subscripts.len(), SUBSCRIPT_DEPTH);
                }
            }
        }
        variable.slices.iter().for_each(|slice| self.text_subscript(slice, true, SUBSCRIPT_DEPTH));
    }

    fn text_subscript(&mut self, subscript: &Expr, last: bool, depth: u16) {
        let ExprKind::Range(from, to) = &subscript.kind else {
            return self.index(subscript, Op::TextSubscript { last }, depth);
        };
        self.emit(Op::EndSubscripts, subscript.span.start);
        self.pay_times(Work::SliceRange, (!subscript.span.range().is_empty()).into());
        self.pay_times(Work::SliceStart, from.is_some().into());
        for (limit, op) in [(from, Op::SliceFrom), (to, Op::SliceTo)] {
            limit.iter().for_each(|limit| self.index(limit, op, depth));
        }
        self.emit(Op::EndSlice, subscript.span.start);
    }

    fn operator(&mut self, operator: Operator, left: Type, at: usize) {
        let (work, operation) = match operator {
            Operator::Add => (Work::Add, Operation::Add),
            Operator::Subtract => (Work::Subtract, Operation::Subtract),
            Operator::Multiply => (Work::Multiply, Operation::Multiply),
            Operator::Divide => (Work::Divide, Operation::Divide),
            Operator::Power => (Work::Power, Operation::Power),
            Operator::And => (Work::And, Operation::And),
            // Only BASIC-80's parser gives the others.
            Operator::Or | Operator::Xor | Operator::Eqv | Operator::Imp | Operator::Mod | Operator::Quotient => {
                (Work::Or, Operation::Or)
            }
            Operator::Compare(relation) => {
                let (work, comparison) = comparison(relation);
                (work, Operation::Compare(comparison))
            }
        };
        self.pay(work);
        self.pay_times(Work::TextOperator, (left == Type::Text).into());
        let operation = match (left, operation) {
            (Type::Text, Operation::Add) => Operation::Concatenate,
            (Type::Text, Operation::And) => Operation::AndText,
            (Type::Text, Operation::Compare(comparison)) => Operation::CompareText(comparison),
            _ => operation,
        };
        self.calculate(Op::Calculate(operation), at);
    }

    fn prefix(&mut self, work: Work, operand: &Expr, op: Op, at: usize) {
        self.operand(operand);
        self.pay(work);
        self.calculate(op, at);
    }

    /// An operation that the ROM reaches through its calculator.
    fn calculate(&mut self, op: Op, at: usize) {
        use basic_number::sinclair::Work::{Enter, Indirect};
        self.arithmetic.calculator(&mut self.owed).charge(&[Enter, Indirect]);
        self.deeper(CALCULATOR_DEPTH, |compiler| compiler.emit(op, at));
    }

    fn function(&mut self, keyword: Keyword, arguments: &[Expr], at: usize) {
        match (keyword, arguments) {
            (Keyword::Rnd, _) => {
                self.pay(Work::Random);
                self.emit(Op::Random, at);
            }
            (Keyword::Pi, _) => {
                self.pay(Work::Pi);
                self.emit(Op::Pi, at);
            }
            (Keyword::InkeyS, []) => self.emit(Op::Function(Function::Inkey), at),
            (_, [argument]) => self.prefix(Work::Function, argument, prefix_function(keyword, argument), at),
            _ => {
                self.list_of_values(arguments.iter().collect(), ARGUMENT_DEPTH);
                let function = match keyword {
                    Keyword::Point => Function::Point,
                    Keyword::Attr => Function::Attr,
                    _ => Function::Screen,
                };
                self.emit(Op::Function(function), at);
            }
        }
    }

    fn user_call(&mut self, name: &Name, arguments: &[Expr], at: usize) {
        let letter = name.letters.bytes().next().unwrap_or_default().to_ascii_lowercase();
        self.pay(Work::Call);
        self.pay_times(Work::CallText, (name.value_type() == Type::Text).into());
        self.pay_times(Work::CallWithoutArguments, arguments.is_empty().into());
        self.emit(Op::BeginCall { letter, result: name.value_type(), has_arguments: !arguments.is_empty() }, at);
        for (count, argument) in (1..).zip(arguments) {
            self.whole_expression(argument, ARGUMENT_DEPTH + 2);
            self.pay(Work::Argument);
            self.pay_times(Work::TextArgument, (argument.value_type() == Type::Text).into());
            let op = Op::Argument { kind: argument.value_type(), last: count == arguments.len() };
            self.emit(op, argument.span.start);
        }
        self.deeper(BODY_DEPTH, |compiler| compiler.emit(Op::Call { letter, result: name.value_type() }, at));
    }
}

pub fn comparison(Relation { less, equal, greater }: Relation) -> (Work, Comparison) {
    match (less, equal, greater) {
        (true, _, true) => (Work::NotEqual, Comparison::NotEqual),
        (true, true, _) => (Work::LessOrEqual, Comparison::LessOrEqual),
        (true, false, _) => (Work::Less, Comparison::Less),
        (_, true, true) => (Work::GreaterOrEqual, Comparison::GreaterOrEqual),
        (_, false, true) => (Work::Greater, Comparison::Greater),
        _ => (Work::Equal, Comparison::Equal),
    }
}

fn prefix_function(keyword: Keyword, argument: &Expr) -> Op {
    Op::Calculate(match keyword {
        Keyword::Abs => Operation::Abs,
        Keyword::Acs => Operation::Acs,
        Keyword::Asn => Operation::Asn,
        Keyword::Atn => Operation::Atn,
        Keyword::ChrS => Operation::Chr,
        Keyword::Code => Operation::Code,
        Keyword::Cos => Operation::Cos,
        Keyword::Exp => Operation::Exp,
        Keyword::Int => Operation::Int,
        Keyword::Len => Operation::Len,
        Keyword::Log => Operation::Ln,
        Keyword::Sgn => Operation::Sgn,
        Keyword::Sin => Operation::Sin,
        Keyword::Sqr => Operation::Sqr,
        Keyword::StrS => return Op::Str,
        Keyword::Tan => Operation::Tan,
        Keyword::Usr if argument.value_type() == Type::Text => Operation::UsrText,
        Keyword::Usr => return Op::Function(Function::Usr),
        Keyword::In => return Op::Function(Function::In),
        Keyword::InkeyS => return Op::Function(Function::InkeyFromStream),
        Keyword::Peek => return Op::Peek,
        Keyword::Val => return Op::Val(Type::Number),
        Keyword::ValS => return Op::Val(Type::Text),
        _ => return Op::Nonsense("a function"),
    })
}
