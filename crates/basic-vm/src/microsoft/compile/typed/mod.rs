//! BASIC-80's routines, in place of the earlier versions'. They share the compiler's state, and its way of working: the
//! tree says what to do, and a scanner goes through the text beside it and adds up what the original would spend.
//!
//! Whether a value is a string is known here, from the default types as they now stand. What kind of number it is
//! shows only when it runs, since an integer that overflows becomes a single.

mod device;
mod expression;
mod flow;
mod function;
mod input;
mod loops;
mod print;
mod statement;
mod variable;

use basic_syntax::{Expected, Part, PartKind, Problem, Span, Type};

use super::{Compiler, Outcome, Parts};
use crate::microsoft::error::Code;
use crate::microsoft::op::{Op, SlowOp, Unit};
use crate::microsoft::typed::layout::{DEFAULT_TYPES, LETTERS};
use crate::microsoft::typed::{DeviceOp, Reach, TypedOp, token};

mod cost {
    basic_time::costs! {
        // FRMEQL
        EQUALS = 44, BODY_ENDS = 27,
        // SYNCHR, when the character is not the one that it wants
        WRONG_MARK = 69,
    }
}

/// Bytes of stack that the original holds.
mod depth {
    pub const STATEMENT: u16 = 2;
    pub const CALL: u16 = 2;
    pub const ASSIGNMENT: u16 = 4;
    /// Each level of precedence, and a left operand with its operator.
    pub const LEVEL: u16 = 2;
    pub const LEFT_OPERAND: u16 = 10;
    /// The argument of a built-in function, one of `FN`, and the body of that.
    pub const FUNCTION: u16 = 8;
    pub const ARGUMENT: u16 = 14;
    pub const BODY: u16 = 4;
    /// Each earlier argument of `FN`.
    pub const HELD_ARGUMENT: u16 = 12;
    pub const SUBSCRIPT: u16 = 16;
    /// The limit or step of a loop.
    pub const BOUND: u16 = 8;
    /// The room that a level of precedence, `GOSUB` and `FOR` each demand.
    pub const LEVEL_ROOM: u16 = 2;
    pub const GOSUB_ROOM: u16 = 6;
    pub const FOR_ROOM: u16 = 16;
}

/// Makes a [`Compiler`] BASIC-80's.
pub(super) struct Typed;

impl Compiler<'_, Typed> {
    pub(super) fn unit(&mut self) -> Outcome {
        self.compiled.sources.push((DEFAULT_TYPES, LETTERS));
        match self.unit {
            Unit::Statement(separator) => self.whole_statement(separator),
            Unit::Body(_) => self.body(),
            Unit::Expression(_) => self.lone_expression(),
            Unit::Variable(_) => self.lone_variable(),
            Unit::Redirected { .. } | Unit::Rest(..) => self.fail_here("a statement"),
        }
    }

    /// `= expression`, which ends its statement.
    fn body(&mut self) -> Outcome {
        if self.scan.current() != token::EQUAL {
            return self.fail_here(Expected::Mark(b'=').words());
        }
        self.charge(cost::EQUALS + cost::BODY_ENDS);
        self.scan.check();
        let value = self.rules.dialect.parse_expression(&self.text_to_parse(), 0);
        let found = self.expression(&value)?;
        self.scan.reread();
        if !self.scan.is_at_end() {
            return self.fail_here(Expected::EndOfStatement.words());
        }
        self.emit(DeviceOp::EndBody(found));
        Ok(())
    }

    fn lone_expression(&mut self) -> Outcome {
        let value = self.rules.dialect.parse_expression(&self.text_to_parse(), 0);
        let found = self.expression(&value)?;
        self.argument(found);
        self.emit(SlowOp::Finish(self.scan.at));
        Ok(())
    }

    fn lone_variable(&mut self) -> Outcome {
        let Some((variable, _)) = self.rules.dialect.parse_variable(&self.text_to_parse(), 0) else {
            return self.fail_here(Expected::Variable.words());
        };
        self.address(&variable)?;
        self.emit(SlowOp::AddressArgument);
        self.emit(SlowOp::Finish(self.scan.at));
        Ok(())
    }

    /// Hands the value to the machine, or to a debugger.
    fn argument(&mut self, of: Type) {
        self.emit(if of == Type::Text { Op::Slow(SlowOp::TextArgument) } else { DeviceOp::Argument.into() });
    }

    /// The original checks here that its stack has room, and `more` besides.
    fn need_stack(&mut self, more: u16) {
        self.check_stack_with(more, TypedOp::Guard);
    }

    /// Passes over text that is not carried out.
    fn pass_over(&mut self, reach: Reach) {
        let residue = self.scan.pass_over(reach);
        self.keep_residue(residue);
    }

    fn keep_residue(&mut self, residue: Option<u8>) {
        if let Some(byte) = residue {
            self.emit(TypedOp::PassConstant(byte));
        }
    }

    /// Puts the scanner at the start of a span. It is there already, unless faulty text has left it behind the tree.
    fn seek(&mut self, span: Span) {
        self.scan.at = self.start_of(span);
        self.blame(span);
    }

    /// Fails where the parser did. A value that is missing at the end of a statement has an error of its own.
    fn fail_at<T>(&mut self, problem: &Problem) -> Outcome<T> {
        self.seek(problem.span);
        match problem.expected {
            Expected::Value if self.scan.is_at_end() => return self.fail(Code::MissingOperand),
            // The original finds this between statements, which matters to `RESUME`. The failure is for `examine`.
            Expected::EndOfStatement => self.emit(Op::Goto(self.scan.at)),
            Expected::Statement => {}
            _ => self.charge(cost::WRONG_MARK),
        }
        self.fail_syntax(problem)
    }

    /// Takes a mark or keyword that the grammar demands.
    fn expect(&mut self, parts: &mut Parts) -> Outcome {
        if matches!(parts.first(), Some(Part { kind: PartKind::Error(_), .. })) {
            self.charge(cost::WRONG_MARK);
        }
        self.part(parts)?;
        self.scan.check();
        Ok(())
    }

    /// Ends a statement at the current character.
    fn end(&mut self, parts: Parts) -> Outcome {
        if let Some(PartKind::Error(problem)) = parts.first().map(|part| &part.kind) {
            return self.fail_at(problem);
        } else if !self.scan.is_at_end() {
            return self.fail_here(Expected::EndOfStatement.words());
        }
        self.emit(Op::Goto(self.scan.at));
        Ok(())
    }
}
