//! Expressions. The ROM evaluates each operand at a level of its own, which ends at an operator that binds no tighter.

use basic_number::microsoft::Accumulator;
use basic_syntax::{Expected, Expr, ExprKind, Keyword, Operator, Relation, Span, Type};
use basic_time::Cycles;

use super::{Compiler, Outcome};
use crate::microsoft::costs::{Conditional, Rereading};
use crate::microsoft::error::{Code, Error};
use crate::microsoft::op::{Op, Operands, Overhead, SlowOp};
use crate::microsoft::quirk::QuirkKind;

pub(super) const JOIN_IN_COMPARISON: &str =
    "this BASIC cannot compare with strings joined by +, unless they are in brackets";

/// What follows an operand.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Seen {
    End,
    Operator,
    Relation(Relation),
}

/// What a level is the operand of.
#[derive(Clone, Copy, PartialEq)]
enum Level {
    Top,
    Arithmetic,
    Logic,
    Relation,
}

impl Compiler<'_> {
    /// An expression that starts at the current character.
    pub(super) fn expression(&mut self, expression: &Expr) -> Outcome<Type> {
        self.charge(self.rules.costs.begin_expression);
        self.scan.back_up();
        let found = self.deeper(self.rules.depths.call, |this| this.level(expression, Level::Top));
        self.seen = None;
        found
    }

    pub(super) fn number(&mut self, expression: &Expr) -> Outcome {
        let found = self.deeper(self.rules.depths.numeric, |this| this.expression(expression))?;
        self.charge(self.rules.costs.check_number - self.rules.costs.numeric_saving);
        self.demand(Type::Number, found, expression.span)
    }

    /// Pushes a number from 0 to 255 on the word stack.
    pub(super) fn byte(&mut self, expression: &Expr) -> Outcome {
        self.charge(self.rules.costs.byte_call);
        self.deeper(self.rules.depths.call, |this| this.number(expression))?;
        self.convert_to_byte(self.rules.costs.to_byte, expression.span);
        Ok(())
    }

    pub(super) fn convert_to_byte(&mut self, cost: Rereading, span: Span) {
        self.charge(cost);
        self.blame(span);
        self.emit(Op::Byte);
    }

    pub(super) fn lone_expression(&mut self) -> Outcome {
        let tree = self.rules.dialect.parse_expression(&self.text_to_parse(), 0);
        let found = self.expression(&tree)?;
        self.emit(if found == Type::Text { SlowOp::TextArgument } else { SlowOp::NumberArgument });
        self.emit(SlowOp::Finish(self.scan.at));
        Ok(())
    }

    fn level(&mut self, expression: &Expr, level: Level) -> Outcome<Type> {
        let costs = &self.rules.costs;
        self.charge(costs.level);
        let found = self.deeper(self.rules.depths.level, |this| {
            this.check_stack(0);
            this.chain(expression, level)
        })?;
        let is_fresh = self.seen.is_none() || self.rules.rereads_operators;
        let seen = self.look(level);
        self.charge(match (level, is_fresh) {
            (Level::Top, true) => costs.leave_top,
            (Level::Top, false) => costs.leave_top_after_operator,
            (_, false) => costs.leave_nested_after_operator,
            (_, true) => {
                let check = costs.leave_nested_check.when(level != Level::Relation);
                costs.leave_nested + check + costs.leave_nested_for_operator.when(seen != Seen::End)
            }
        });
        Ok(found)
    }

    /// Reads what follows the last operand, unless the ROM has read it at a deeper level and still knows it.
    fn look(&mut self, level: Level) -> Seen {
        let costs = &self.rules.costs;
        match self.seen {
            Some((_, at)) if self.rules.rereads_operators => self.scan.at = at,
            Some((seen, _)) => return seen,
            None => {}
        }
        let at = self.scan.at;
        if level == Level::Arithmetic {
            self.charge(costs.sees_with_check);
        }
        let seen = match self.operator_ahead() {
            Some(Keyword::Less | Keyword::Equal | Keyword::Greater) => Seen::Relation(self.relation()),
            Some(
                Keyword::Plus
                | Keyword::Minus
                | Keyword::Times
                | Keyword::Divide
                | Keyword::Power
                | Keyword::And
                | Keyword::Or,
            ) => {
                self.charge(costs.sees_operator);
                Seen::Operator
            }
            _ => {
                self.charge(costs.sees_end);
                Seen::End
            }
        };
        self.seen = Some((seen, at));
        seen
    }

    fn operator_ahead(&self) -> Option<Keyword> {
        let text = self.scan.rest_of_line();
        let at = text.iter().position(|&byte| byte != b' ')?;
        self.rules.dialect.keyword_at(text, at).map(|(keyword, _)| keyword)
    }

    /// Reads a run of `<`, `=` and `>`, and stops a byte short of what follows. A ROM that rereads operators goes back
    /// to the last sign, and so passes any spaces after it twice.
    fn relation(&mut self) -> Relation {
        let costs = &self.rules.costs;
        let mut relation = Relation { less: false, equal: false, greater: false };
        self.charge(costs.first_relation_sign);
        let mut last_sign = self.scan.at;
        loop {
            match self.operator_ahead() {
                Some(Keyword::Less) => relation.less = true,
                Some(Keyword::Equal) => relation.equal = true,
                Some(Keyword::Greater) => relation.greater = true,
                _ => break,
            }
            self.charge(costs.relation_sign);
            last_sign = self.scan.at;
            self.scan.next();
        }
        self.charge(costs.sees_relation);
        self.scan.back_up();
        if self.rules.rereads_operators {
            self.scan.at = last_sign;
        }
        relation
    }

    /// An operand and the operators of its level.
    fn chain(&mut self, expression: &Expr, level: Level) -> Outcome<Type> {
        let mut steps = Vec::new();
        let mut first = expression;
        while let ExprKind::Binary(operator, span, left, right) = &first.kind {
            steps.push((*operator, *span, left.span, right));
            first = left;
        }
        let mut found = self.factor(first)?;
        for (operator, span, left, right) in steps.into_iter().rev() {
            found = match (operator, found) {
                (Operator::Add, Type::Text) => self.join(span, right, level)?,
                (Operator::Compare(written), _) => self.comparison(found, written, span, right, level)?,
                _ => {
                    self.demand(Type::Number, found, left)?;
                    self.arithmetic(operator, span, right, level)?
                }
            };
        }
        Ok(found)
    }

    fn join(&mut self, span: Span, right: &Expr, level: Level) -> Outcome<Type> {
        let costs = &self.rules.costs;
        self.charge(costs.join);
        self.charge(costs.sees_with_check.when(level == Level::Arithmetic));
        self.emit(Op::PushText);
        let found = self.deeper(self.rules.depths.call, |this| this.chain(right, level))?;
        self.demand(Type::Text, found, right.span)?;
        self.blame(span);
        self.emit(Op::Join);
        Ok(Type::Text)
    }

    /// Looks at the operator, and charges for putting the left operand aside.
    fn hold_left(&mut self, level: Level) -> Seen {
        let cost = if self.seen.is_none() { self.rules.costs.push } else { self.rules.costs.push_again };
        let seen = self.look(level);
        self.charge(cost);
        seen
    }

    fn right_operand(&mut self, right: &Expr, level: Level) -> Outcome<Type> {
        let found = self.deeper(self.rules.depths.left_operand, |this| this.level(right, level))?;
        self.charge(self.rules.costs.unstack);
        Ok(found)
    }

    /// Compiles a numeric right operand.
    fn right_number(&mut self, right: &Expr, level: Level, can_fuse: bool) -> Outcome<Operands> {
        self.emit(Op::Push);
        let start = self.here();
        let found = self.right_operand(right, level)?;
        self.demand(Type::Number, found, right.span)?;
        Ok(if can_fuse { self.fuse_operands(start) } else { Operands::Stacked })
    }

    fn arithmetic(&mut self, operator: Operator, span: Span, right: &Expr, level: Level) -> Outcome<Type> {
        let costs = &self.rules.costs;
        self.hold_left(level);
        self.charge(costs.push_arithmetic);
        let is_logic = matches!(operator, Operator::And | Operator::Or);
        let inner = if is_logic { Level::Logic } else { Level::Arithmetic };
        let right = self.right_number(right, inner, !is_logic && operator != Operator::Power)?;
        let (cost, op) = match operator {
            Operator::Add => (costs.unstack_to_add, Op::Add(right)),
            Operator::Subtract => (Cycles::ZERO, Op::Subtract(right)),
            Operator::Multiply => (Cycles::ZERO, Op::Multiply(right)),
            Operator::Divide => (Cycles::ZERO, Op::Divide(right)),
            Operator::And => (costs.and, Op::And),
            // Only BASIC-80's parser gives the others.
            Operator::Or | Operator::Xor | Operator::Eqv | Operator::Imp | Operator::Mod | Operator::Quotient => {
                (costs.or, Op::Or)
            }
            Operator::Power | Operator::Compare(_) => (Cycles::ZERO, Op::Power),
        };
        self.charge(cost);
        self.blame(span);
        self.emit(op);
        Ok(Type::Number)
    }

    fn comparison(&mut self, left: Type, written: Relation, span: Span, right: &Expr, level: Level) -> Outcome<Type> {
        let Seen::Relation(relation) = self.hold_left(level) else {
            self.blame(span);
            let cause = "after a negated value this machine loses a comparison that is followed by a space";
            return self.fail(Error::because(Code::Syntax, cause));
        };
        if relation != written {
            let quirk = (QuirkKind::ComparisonReadAs(relation), self.start_of(span), span.range().len() as u16);
            self.compiled.quirks.push(quirk);
        }
        let op = if left == Type::Text {
            self.emit(Op::HoldText);
            let found = self.right_operand(right, Level::Relation)?;
            self.demand(Type::Text, found, right.span)?;
            self.lose_place_after_join(right)?;
            self.charge(self.rules.costs.compare_text);
            Op::CompareText(relation)
        } else {
            let right = self.right_number(right, Level::Relation, true)?;
            self.charge(self.rules.costs.compare);
            Op::Compare(relation, right)
        };
        self.blame(span);
        self.emit(op);
        Ok(Type::Number)
    }

    /// A ROM that rereads operators does not note where joined strings end, and goes on from within them.
    fn lose_place_after_join(&mut self, compared: &Expr) -> Outcome {
        if !self.rules.rereads_operators || !matches!(compared.kind, ExprKind::Binary(..)) {
            return Ok(());
        }
        let mut rest = compared;
        while let ExprKind::Binary(_, _, earlier, piece) = &rest.kind {
            match &piece.kind {
                // The ROM does note where an array element ends, so one at the end is safe.
                ExprKind::Variable(variable) if variable.subscripts.is_some() && std::ptr::eq(rest, compared) => {
                    return Ok(());
                }
                ExprKind::Variable(variable) if variable.subscripts.is_some() => break,
                ExprKind::Call(..) | ExprKind::Group(_) if self.repeat_bracket() => return Ok(()),
                _ => rest = earlier,
            }
        }
        self.blame(compared.span);
        self.fail(Error::because(Code::TypeMismatch, JOIN_IN_COMPARISON))
    }

    /// Goes back to the last closing bracket that has been read, if there is one.
    fn repeat_bracket(&mut self) -> bool {
        let Some(bracket) = (self.base..self.scan.at).rfind(|&address| self.scan.ram[address] == b')') else {
            return false;
        };
        if !self.repeated.contains(&bracket) {
            self.repeated.push(bracket);
        }
        (self.scan.at, self.seen) = (bracket, None);
        true
    }

    /// An operand that starts after the current character.
    fn factor(&mut self, expression: &Expr) -> Outcome<Type> {
        if !self.instrumentation.offers_operands {
            return self.own_factor(expression);
        }
        let before = self.scan.at;
        self.blame(expression.span);
        self.emit(SlowOp::OfferOperand(before));
        let found = self.own_factor(expression)?;
        self.emit(SlowOp::EndOperand(self.scan.extent_since(before, found)));
        Ok(found)
    }

    /// The same, as the ROM takes it when no hook does.
    fn own_factor(&mut self, expression: &Expr) -> Outcome<Type> {
        let costs = &self.rules.costs;
        self.seen = None;
        self.blame(expression.span);
        self.reach_factor();
        if !self.scan.current().is_ascii_digit() && !self.is_taken_by_preview() {
            self.scan.test_letter();
        }
        self.deeper(self.rules.depths.call, |this| match &expression.kind {
            ExprKind::Number => this.literal(),
            ExprKind::Text(_) => {
                this.charge(costs.text_literal);
                this.text_literal();
                Ok(Type::Text)
            }
            ExprKind::Variable(variable) => this.load(variable),
            ExprKind::Group(inner) => {
                this.charge(costs.group);
                this.bracketed(inner)
            }
            ExprKind::Unary(Keyword::Plus, operand) => {
                this.charge(costs.plus);
                this.chain(operand, Level::Top)
            }
            ExprKind::Unary(keyword, operand) => this.unary(*keyword, operand),
            ExprKind::Call(keyword, arguments) => this.function(*keyword, arguments, expression),
            ExprKind::UserCall(name, arguments) => this.user_call(name, arguments),
            ExprKind::Error(problem, evaluated) => {
                for operand in evaluated {
                    this.scan.at = this.start_of(operand.span);
                    this.expression(operand)?;
                }
                this.scan.at = this.start_of(problem.span);
                if this.rules.has_missing_operand_error && problem.expected == Expected::Value && this.scan.is_at_end()
                {
                    this.blame(problem.span);
                    return this.fail(Code::MissingOperand);
                }
                this.fail_syntax(problem)
            }
            ExprKind::Binary(..) | ExprKind::Slice(..) | ExprKind::Range(..) => this.fail_here(Expected::Value.words()),
        })
    }

    /// Whether the current factor is taken at a first look, before the usual kinds are tried.
    fn is_taken_by_preview(&self) -> bool {
        self.rules.previews_factors && (self.scan.current() == b'&' || self.scan.is_at(Keyword::Fn))
    }

    fn reach_factor(&mut self) {
        let (costs, before) = (&self.rules.costs, self.scan.at);
        self.charge(costs.factor);
        if self.scan.next() == b'&' {
            self.scan.refund(costs.factor_previewed);
        }
        if !self.rules.previews_factors || self.is_taken_by_preview() {
            return;
        }
        if Some(self.scan.current()) == self.rules.function_prefix {
            self.charge(costs.factor_reread_prefix);
            self.scan.next();
        }
        self.scan.at = before;
        self.charge(costs.factor_reread);
        self.scan.next();
    }

    pub(super) fn bracketed(&mut self, inner: &Expr) -> Outcome<Type> {
        self.scan.expect();
        let found = self.expression(inner)?;
        self.scan.expect();
        Ok(found)
    }

    fn literal(&mut self) -> Outcome<Type> {
        let costs = &self.rules.costs;
        self.charge(if self.scan.current() == b'.' { costs.point_literal } else { costs.digit_literal });
        let mut cycles = Cycles::ZERO;
        match self.rules.arithmetic.parse(self.scan.rest_of_line(), Accumulator::default(), &mut cycles) {
            Ok((value, length)) => {
                self.scan.at = self.scan.at.wrapping_add(length as u16);
                self.charge_overhead(Overhead::ConvertingLiterals, cycles);
                self.emit(Op::Constant(value));
                Ok(Type::Number)
            }
            Err(error) => self.fail(error),
        }
    }

    pub(super) fn text_literal(&mut self) {
        let (address, length) = self.scan.measure_text([b'"'; 2]);
        self.emit(Op::Text(address, length));
    }

    fn unary(&mut self, keyword: Keyword, operand: &Expr) -> Outcome<Type> {
        let (costs, at) = (&self.rules.costs, self.blame);
        let (cost, level, op) = match keyword {
            Keyword::Not => (costs.not, Level::Logic, SlowOp::Not.into()),
            _ => (costs.minus, Level::Arithmetic, Op::Negate),
        };
        self.charge(cost);
        let start = self.here();
        let found = self.deeper(self.rules.depths.unary, |this| this.level(operand, level))?;
        self.demand(Type::Number, found, operand.span)?;
        self.blame = at;
        match (op, self.output.code[start..].first().map(|first| first.op)) {
            (Op::Negate, Some(Op::Constant(value))) if self.here() == start + 1 => {
                self.retract();
                let negated = self.rules.arithmetic.negate(value, &mut self.scan.cycles);
                self.emit(Op::Constant(negated));
            }
            _ => self.emit(op),
        }
        // A ROM that treats this as a function forgets the operator that ended the operand, and reads on from its last
        // sign: `-A<=B` is `-A=B`.
        if !self.rules.unary_is_operator
            && let Some((_, at)) = self.seen.take()
            && self.rules.rereads_operators
        {
            self.scan.at = at;
        }
        Ok(Type::Number)
    }
}
