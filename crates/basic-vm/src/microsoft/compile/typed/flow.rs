//! Jumps, branches and error handling.

use basic_number::microsoft::typed::reading_cost;
use basic_syntax::{Constant, Keyword, PartKind, Type};
use basic_time::Cycles;

use super::{Typed, depth};
use crate::microsoft::compile::{Blame, Compiler, Outcome, Parts, take_mark};
use crate::microsoft::op::{Op, SlowOp};
use crate::microsoft::typed::{Jump, Reach, TypedOp, token};

mod cost {
    basic_time::costs! {
        // IFS, DOCOND, FALSIF
        IF = 107, COMMA = 6, THEN = 17, TRUE = 22, CONSEQUENCE = 34, LINE_TEST = 17, FALSE = 12, BEFORE_TEXT = 124,
        PASS = 26, PASS_ENDS = 6, ELSE_TEST = 34, ELSE_FOUND = 25,
        // ONGOTO
        ON = 58, ON_GOTO = 22, ON_ERROR = 87,
        // RESUME, ERRORS, RUN
        RESUME = 80, RESUME_ARGUMENT = 22, RESUME_LINE = 2, RAISE = 36, RUN = 31, RUN_LINE = 75,
    }
}

impl Compiler<'_, Typed> {
    /// The statements that always go elsewhere, and `ON`.
    pub(super) fn transfer(&mut self, keyword: Keyword, mut parts: Parts) -> Outcome {
        match keyword {
            Keyword::Goto => self.jump(Jump::Goto),
            Keyword::Gosub => self.jump(Jump::Gosub),
            Keyword::Return => return self.alone(parts, TypedOp::Return),
            Keyword::On if self.scan.is_at(Keyword::Raise) => return self.on_error(parts),
            Keyword::On => return self.on(parts),
            Keyword::Resume => return self.resume(parts),
            Keyword::Raise => {
                let number = self.value(&mut parts)?;
                self.byte(number)?;
                self.charge(cost::RAISE);
                return self.alone(parts, TypedOp::Raise);
            }
            _ => {
                self.charge(if parts.is_empty() { cost::RUN } else { cost::RUN_LINE });
                self.emit(SlowOp::Run { has_line: !parts.is_empty() });
                if parts.is_empty() {
                    self.emit(Op::Goto(self.tables.word(self.rules.pointers.program).wrapping_sub(1)));
                } else {
                    self.jump(Jump::Goto);
                }
            }
        }
        Ok(())
    }

    fn jump(&mut self, jump: Jump) {
        if jump == Jump::Gosub {
            self.need_stack(depth::GOSUB_ROOM);
        }
        self.blame = Blame { address: self.scan.at, length: Constant::length(self.scan.current()).unwrap_or(1) as u16 };
        self.emit(TypedOp::Jump(jump, self.scan.at));
    }

    /// A line number that no jump has replaced by an address. None at all reads as 0.
    pub(super) fn line_number(&mut self) -> u16 {
        self.blame = Blame { address: self.scan.at, length: 3 };
        self.scan.reread();
        if let Some(Constant::Line(number) | Constant::Address(number)) = self.scan.take_line() { number } else { 0 }
    }

    fn on(&mut self, mut parts: Parts) -> Outcome {
        let value = self.value(&mut parts)?;
        self.byte(value)?;
        let is_call = self.part(&mut parts)? == &PartKind::Word(Keyword::Gosub);
        self.charge(cost::ON + cost::ON_GOTO.only_if(!is_call));
        if is_call {
            self.scan.advance();
            self.need_stack(depth::GOSUB_ROOM);
        } else {
            self.scan.check();
            self.scan.reread();
        }
        self.emit(TypedOp::On(if is_call { Jump::Gosub } else { Jump::Goto }, self.scan.at));
        // The operation has paid for the numbers that it passed.
        while self.scan.take_line().is_some() && self.scan.current() == b',' {
            self.scan.advance();
        }
        self.scan.cycles = Cycles::ZERO;
        self.end(&[])
    }

    fn on_error(&mut self, mut parts: Parts) -> Outcome {
        self.charge(cost::ON_ERROR);
        self.part(&mut parts)?;
        self.scan.advance();
        self.expect(&mut parts)?;
        self.part(&mut parts)?;
        let line = self.line_number();
        self.emit(TypedOp::OnError(line));
        self.end(parts)
    }

    fn resume(&mut self, parts: Parts) -> Outcome {
        self.charge(cost::RESUME + cost::RESUME_ARGUMENT);
        self.emit(TypedOp::EndHandler);
        self.check_rest(parts.last().map(std::slice::from_ref).unwrap_or_default())?;
        let next = self.scan.current() == token::NEXT;
        match self.scan.constant() {
            _ if next => drop(self.scan.advance()),
            Some(Constant::Line(1..) | Constant::Address(_)) => {
                self.charge(cost::RESUME_LINE);
                self.jump(Jump::Goto);
                return Ok(());
            }
            _ => drop(self.line_number()),
        }
        self.emit(TypedOp::Resume { next });
        Ok(())
    }

    /// `IF` up to its `THEN`. Says whether a statement follows, and not a line number.
    pub(super) fn condition(&mut self, mut parts: Parts) -> Outcome<bool> {
        let value = self.value(&mut parts)?;
        self.expression_of(value, Type::Number)?;
        if take_mark(&mut parts, b',') {
            self.charge(cost::COMMA);
            self.scan.advance();
        }
        self.charge(cost::IF);
        self.check_rest(parts)?;
        let (keyword, is_then) = (self.scan.at, self.scan.current() == token::THEN);
        if is_then {
            self.charge(cost::THEN);
            self.scan.check();
        }
        self.false_branches.push((self.here(), keyword));
        self.emit(TypedOp::Unless(0));
        if is_then {
            self.scan.reread();
        } else {
            self.scan.advance();
        }
        self.consequence()
    }

    /// What follows `THEN` or `ELSE`, if that is a line number. Says whether it is a statement instead.
    fn consequence(&mut self) -> Outcome<bool> {
        self.charge(cost::TRUE);
        if matches!(self.scan.constant(), Some(Constant::Line(_) | Constant::Address(_))) {
            self.charge(cost::LINE_TEST);
            self.jump(Jump::Branch);
            return Ok(false);
        }
        self.charge(cost::CONSEQUENCE.only_if(!self.scan.is_at_end()));
        Ok(true)
    }

    /// Compiles where each `IF` in the line with this number goes when it is false.
    pub(super) fn finish_branches(&mut self, line: u16) {
        while let Some((test, keyword)) = self.false_branches.pop() {
            self.output.code[test].op = TypedOp::Unless(self.here() as u32).into();
            self.move_to(keyword, line);
            self.scan.cycles = Cycles::ZERO;
            // An error has left an instruction that raises it on arrival.
            let _ = self.false_branch();
        }
    }

    fn false_branch(&mut self) -> Outcome {
        if self.scan.current() == token::THEN {
            // The search starts one byte before what follows THEN.
            self.scan.advance();
            let is_blank = self.tables.ram[self.scan.at.wrapping_sub(1)] == b' ' && self.scan.constant().is_none();
            self.scan.cycles = if is_blank { reading_cost(b' ') } else { cost::BEFORE_TEXT };
        }
        self.charge(cost::FALSE);
        if !self.find_else() {
            return self.end(&[]);
        }
        if !self.enter_else() {
            return Ok(());
        }
        self.scan.advance();
        if self.consequence()? { self.statement() } else { Ok(()) }
    }

    /// Passes statements until the `ELSE` that no later `IF` has claimed, or the end of the line.
    fn find_else(&mut self) -> bool {
        self.scan.ifs_passed = 0;
        loop {
            self.charge(cost::PASS);
            self.pass_over(Reach::Statement);
            if self.scan.current() == 0 {
                self.charge(cost::PASS_ENDS);
                return false;
            }
            self.charge(cost::ELSE_TEST);
            if self.scan.advance() == token::ELSE {
                self.charge(cost::ELSE_FOUND);
                match self.scan.ifs_passed.checked_sub(1) {
                    Some(unclaimed) => self.scan.ifs_passed = unclaimed,
                    None => return true,
                }
            }
        }
    }
}
