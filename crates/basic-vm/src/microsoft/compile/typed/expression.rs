//! Expressions. The original takes one level of precedence at a time, and each level that ends looks at the next
//! operator for itself.

use basic_number::microsoft::typed::{Calculator, Number, Operation};
use basic_syntax::{Constant, Expr, ExprKind, Keyword, Operator, Problem, Span, Type};
use basic_time::Cycles;

use super::{Typed, depth};
use crate::microsoft::compile::{Compiler, Outcome};
use crate::microsoft::error::Code;
use crate::microsoft::op::{Overhead, SlowOp};
use crate::microsoft::typed::{TypedOp, token};

pub(super) mod cost {
    basic_time::costs! {
        // FRMEVL, LPOPER, RETAOP
        EXPRESSION = 7, LEVEL = 179, FIRST_OPERAND_ENDS = 33, OPERAND_ENDS = 16, SEES_END = 67, SEES_OPERATOR = 100,
        SEES_PLUS = 35, RANK = 60, LEAVE = 6, NO_OPERATOR = 18,
        // DORELS, FINREL, DOCMP
        SEES_RELATION = 102, RELATION_SIGN = 111, AFTER_RELATION = 17, RELATION_RANK = 17, HOLD_RELATED = 135,
        HOLD_RELATED_TEXT = 84, COMPARE_TEXT = 293, OUTCOME = 145,
        // NUMREL, EXPSTK, ANDORD, DANDOR, CAT
        HOLD = 54, LOGIC_TEST = 17, INTEGER_TEST = 24, HOLD_NUMBER = 159, HOLD_BASE = 206, HOLD_INTEGER = 106,
        POWER = 17, ON_INTEGERS = 70, HOLD_JOINED = 108, ADD_LENGTHS = 155, JOIN = 414,
        // EVAL: each kind of operand is tried in turn
        OPERAND = 37, LETTER_TEST = 45, FROM_LETTERS = 15, CONSTANT_TEST = 17, FUNCTION_TEST = 15, PLUS_TEST = 22,
        NEXT_TEST = 17, CONSTANT = 202, DOUBLE_CONSTANT = 424, LOW_CONSTANT = 17, LINE_CONSTANT = 138,
        MINUS = 88, NOT = 72, OPEN_GROUP = 34, CLOSE_GROUP = 27, BEGIN_FUNCTION = 119, CLOSING_QUOTE = 20,
        // GETBYT, GETIN2
        BYTE = 142, INTEGER = 78, ADDRESS = 69,
    }
}

/// What `EVAL` tries after `+`, in its order; a bracket comes last.
const TRIED: [&str; 13] =
    ["-", "\"", "NOT", "&", "ERR", "ERL", "VARPTR", "USR", "INSTR", "INKEY$", "STRING$", "INPUT", "FN"];

impl Compiler<'_, Typed> {
    /// The expression whose first character has been read.
    pub(super) fn expression(&mut self, value: &Expr) -> Outcome<Type> {
        self.seek(value.span);
        self.scan.reread();
        self.expression_without_reread(value)
    }

    /// An expression for a routine of the original that does not read its first character twice.
    pub(super) fn expression_without_reread(&mut self, value: &Expr) -> Outcome<Type> {
        self.charge(cost::EXPRESSION);
        self.deeper(depth::CALL, |this| this.level(value))
    }

    pub(super) fn expression_of(&mut self, value: &Expr, wanted: Type) -> Outcome {
        let found = self.expression(value)?;
        self.blame(value.span);
        self.demand(wanted, found, value.span)
    }

    /// Pushes a value from 0 to 255 on the word stack.
    pub(super) fn byte(&mut self, value: &Expr) -> Outcome {
        self.deeper(depth::CALL, |this| this.expression_of(value, Type::Number))?;
        self.charge(cost::BYTE);
        self.emit(TypedOp::Byte);
        self.scan.reread();
        Ok(())
    }

    /// Pushes an integer on the word stack.
    pub(super) fn integer(&mut self, value: &Expr) -> Outcome {
        self.deeper(depth::CALL, |this| this.expression_of(value, Type::Number))?;
        self.charge(cost::INTEGER);
        self.emit(TypedOp::HoldInteger);
        Ok(())
    }

    /// Pushes an address on the word stack.
    pub(super) fn word(&mut self, value: &Expr) -> Outcome {
        self.deeper(depth::CALL, |this| this.expression_of(value, Type::Number))?;
        self.charge(cost::ADDRESS);
        self.emit(TypedOp::Word);
        Ok(())
    }

    /// One level of precedence, which takes an operand and the operators that bind more tightly than its caller's.
    fn level(&mut self, value: &Expr) -> Outcome<Type> {
        self.charge(cost::LEVEL);
        let found = self.deeper(depth::LEVEL, |this| {
            this.need_stack(depth::LEVEL_ROOM);
            this.chain(value)
        })?;
        let at = self.scan.at;
        self.look_at_operator();
        self.charge(cost::LEAVE.only_if((token::GREATER..=token::LAST_OPERATOR).contains(&self.tables.ram[at])));
        self.scan.at = at;
        Ok(found)
    }

    /// Finds what operator comes next, if any, and how it ranks. Stops on its last sign.
    fn look_at_operator(&mut self) {
        match self.scan.current() {
            ..token::GREATER => self.charge(cost::SEES_END),
            token::GREATER..=token::LESS => {
                self.charge(cost::SEES_RELATION + cost::RELATION_RANK);
                let mut last = self.scan.at;
                while (token::GREATER..=token::LESS).contains(&self.scan.current()) {
                    last = self.scan.at;
                    self.charge(cost::RELATION_SIGN);
                    self.scan.advance();
                }
                self.charge(cost::AFTER_RELATION.only_if(self.scan.current() > token::LESS));
                self.scan.at = last;
            }
            token::PLUS => self.charge(cost::SEES_OPERATOR + cost::SEES_PLUS + cost::RANK),
            token::MINUS..=token::LAST_OPERATOR => self.charge(cost::SEES_OPERATOR + cost::RANK),
            _ => self.charge(cost::SEES_OPERATOR + cost::NO_OPERATOR),
        }
    }

    /// `operand {operator level}`
    fn chain(&mut self, value: &Expr) -> Outcome<Type> {
        let mut operations = Vec::new();
        let mut first = value;
        while let ExprKind::Binary(operator, span, left, right) = &first.kind {
            operations.push((*operator, *span, &**right));
            first = left;
        }
        let mut found = self.deeper(depth::CALL, |this| this.operand(first))?;
        self.charge(cost::FIRST_OPERAND_ENDS);
        for (operator, span, right) in operations.into_iter().rev() {
            self.seek(span);
            found = if found == Type::Text && operator == Operator::Add {
                self.join(span, right)?
            } else {
                self.operation(found, operator, span, right)?
            };
        }
        Ok(found)
    }

    /// `+` on strings takes one operand, and not a level.
    fn join(&mut self, span: Span, right: &Expr) -> Outcome<Type> {
        self.charge(cost::SEES_OPERATOR + cost::SEES_PLUS + cost::HOLD_JOINED);
        self.emit(TypedOp::HoldText);
        self.scan.advance();
        let found = self.deeper(3 * depth::CALL, |this| this.operand(right))?;
        self.demand(Type::Text, found, right.span)?;
        self.blame(span);
        self.charge(cost::ADD_LENGTHS);
        self.emit(TypedOp::Join);
        self.charge(cost::JOIN + cost::OPERAND_ENDS);
        Ok(Type::Text)
    }

    fn operation(&mut self, left: Type, operator: Operator, span: Span, right: &Expr) -> Outcome<Type> {
        self.look_at_operator();
        let arithmetic = |operation| {
            let holding = cost::HOLD + cost::LOGIC_TEST + cost::INTEGER_TEST + cost::HOLD_NUMBER;
            (holding, TypedOp::Hold, Cycles::ZERO, TypedOp::Arithmetic(operation))
        };
        let (holding, hold, applying, apply) = match operator {
            Operator::Compare(relation) if left == Type::Text => (
                cost::HOLD_RELATED + cost::HOLD_RELATED_TEXT,
                TypedOp::HoldText,
                cost::COMPARE_TEXT + cost::OUTCOME,
                TypedOp::CompareText(relation),
            ),
            _ if left == Type::Text => return self.demand(Type::Number, left, span).map(|()| left),
            Operator::Compare(relation) => {
                (cost::HOLD_RELATED + cost::HOLD_NUMBER, TypedOp::Hold, cost::OUTCOME, TypedOp::Compare(relation))
            }
            Operator::Add => arithmetic(Operation::Add),
            Operator::Subtract => arithmetic(Operation::Subtract),
            Operator::Multiply => arithmetic(Operation::Multiply),
            Operator::Divide => arithmetic(Operation::Divide),
            Operator::Power => (cost::HOLD + cost::HOLD_BASE, TypedOp::HoldSingle, cost::POWER, TypedOp::Power),
            _ => {
                let test = cost::INTEGER_TEST.only_if(matches!(operator, Operator::Mod | Operator::Quotient));
                let holding = cost::HOLD + cost::LOGIC_TEST + test + cost::HOLD_INTEGER;
                (holding, TypedOp::HoldInteger, cost::ON_INTEGERS, TypedOp::Integers(operator))
            }
        };
        self.charge(holding);
        self.emit(hold);
        self.scan.advance();
        let found = self.deeper(depth::LEFT_OPERAND, |this| this.level(right))?;
        self.demand(left, found, right.span)?;
        self.blame(span);
        self.charge(applying);
        self.emit(apply);
        Ok(Type::Number)
    }

    /// Pays for trying each kind of operand up to the one that begins here.
    pub(super) fn pay_for_trying_kinds(&mut self) {
        let (dialect, text) = (self.rules.dialect, self.tables.ram.slice(self.scan.at, 1));
        let spelling = dialect.keyword_at(text, 0).and_then(|(keyword, _)| dialect.spelling(keyword));
        let tries = TRIED
            .iter()
            .position(|&tried| Some(tried) == spelling || tried.as_bytes() == text)
            .map_or(TRIED.len(), |index| index + 1);
        self.charge(cost::CONSTANT_TEST + cost::FUNCTION_TEST + cost::PLUS_TEST + cost::NEXT_TEST * tries as u64);
    }

    fn operand(&mut self, value: &Expr) -> Outcome<Type> {
        self.seek(value.span);
        self.charge(cost::OPERAND + cost::LETTER_TEST + cost::FROM_LETTERS.only_if(self.scan.current() >= b'A'));
        match &value.kind {
            ExprKind::Number => self.constant().map(|()| Type::Number),
            ExprKind::Text(inside) => {
                self.pay_for_trying_kinds();
                Ok(self.literal(*inside))
            }
            ExprKind::Variable(variable) => self.load(variable),
            ExprKind::Group(inner) => {
                self.pay_for_trying_kinds();
                self.bracketed(inner)
            }
            ExprKind::Unary(Keyword::Plus, inner) => {
                self.charge(cost::CONSTANT_TEST + cost::FUNCTION_TEST + cost::PLUS_TEST);
                self.scan.advance();
                self.operand(inner)
            }
            ExprKind::Unary(keyword, inner) => {
                self.pay_for_trying_kinds();
                self.scan.advance();
                let found = self.deeper(depth::CALL, |this| this.level(inner))?;
                self.demand(Type::Number, found, inner.span)?;
                self.charge(if *keyword == Keyword::Not { cost::NOT } else { cost::MINUS });
                self.emit(if *keyword == Keyword::Not { TypedOp::Not } else { TypedOp::Negate });
                Ok(Type::Number)
            }
            ExprKind::Call(keyword, arguments) => self.function(*keyword, arguments, value),
            ExprKind::UserCall(_, arguments) => self.call(arguments, value),
            ExprKind::Binary(..) => self.chain(value),
            ExprKind::Error(problem, evaluated) => self.faulty_operand(problem, evaluated),
            ExprKind::Slice(..) | ExprKind::Range(..) => self.fail(Code::Syntax),
        }
    }

    /// An operand that goes wrong, after these parts of it have been evaluated.
    fn faulty_operand(&mut self, problem: &Problem, evaluated: &[Expr]) -> Outcome<Type> {
        if self.scan.is_at_end() {
            self.scan.refund(cost::LETTER_TEST);
        } else if self.scan.current() == token::FUNCTION {
            self.charge(cost::CONSTANT_TEST + cost::FUNCTION_TEST + cost::BEGIN_FUNCTION);
            self.scan.advance_by(2);
        } else {
            self.pay_for_trying_kinds();
        }
        for part in evaluated {
            if matches!(self.scan.current(), b'(' | b',') {
                self.charge(cost::OPEN_GROUP);
                self.scan.check();
            }
            self.expression(part)?;
        }
        self.fail_at(problem)
    }

    /// `( expression )`
    pub(super) fn bracketed(&mut self, inner: &Expr) -> Outcome<Type> {
        self.charge(cost::OPEN_GROUP);
        self.scan.check();
        let found = self.expression(inner)?;
        self.charge(cost::CLOSE_GROUP);
        self.scan.check();
        Ok(found)
    }

    fn constant(&mut self) -> Outcome {
        let Some(constant) = self.scan.constant() else { return self.digits() };
        let (cost, op) = match constant {
            Constant::Decimal(number @ Number::Double(_)) => {
                (cost::CONSTANT + cost::DOUBLE_CONSTANT, TypedOp::Constant(number))
            }
            Constant::Decimal(number) => (cost::CONSTANT, TypedOp::Constant(number)),
            Constant::Octal(bits) | Constant::Hex(bits) => {
                (cost::CONSTANT + cost::LOW_CONSTANT, TypedOp::Constant(Number::Integer(bits as i16)))
            }
            Constant::Line(number) | Constant::Address(number) => (cost::LINE_CONSTANT, TypedOp::Unsigned(number)),
        };
        self.charge(cost);
        self.emit(op);
        self.scan.advance_by(Constant::length(self.scan.current()).unwrap_or(1));
        Ok(())
    }

    /// A number that the tokeniser has left as text.
    fn digits(&mut self) -> Outcome {
        let mut calculator = Calculator::default();
        let (number, length) = calculator.parse(self.scan.rest_of_line(), false).or_else(|error| self.fail(error))?;
        self.scan.cycles += calculator.cycles;
        self.scan.at = self.scan.at.wrapping_add(length as u16);
        self.emit(TypedOp::Constant(number));
        if self.instrumentation.profiles {
            self.emit(SlowOp::Profile(Overhead::ConvertingLiterals, calculator.cycles));
        }
        Ok(())
    }

    pub(super) fn literal(&mut self, inside: Span) -> Type {
        let (costs, length) = (&self.rules.costs, inside.range().len());
        self.charge(costs.measure_text + costs.measure_character * length as u64);
        self.emit(TypedOp::Text(self.start_of(inside), length.min(u8::MAX.into()) as u8));
        self.scan.at = self.start_of(inside).wrapping_add(length as u16);
        if self.scan.current() == b'"' {
            self.charge(cost::CLOSING_QUOTE);
            self.scan.advance();
        }
        Type::Text
    }
}
