//! Jumps, branches and loops. Their searches go through the bytes, as the ROM's do, and never through the tree.

use basic_syntax::{Keyword, PartKind, Type};
use basic_time::Cycles;

use super::variable::Target;
use super::{Blame, Compiler, Outcome, Parts, take_mark};
use crate::microsoft::costs::Conditional;
use crate::microsoft::error::{Code, Error};
use crate::microsoft::op::{Op, Overhead, Slot, SlowOp};
use crate::microsoft::tables::{Kind, LINE_HEADER};

impl Compiler<'_> {
    fn line_number(&mut self) -> Outcome<u16> {
        self.blame = Blame::at(self.scan.at);
        self.scan.line_number().map_or_else(|| self.fail_here("a smaller line number"), Ok)
    }

    /// Reads a line number and finds the end of the line before that one.
    fn destination(&mut self) -> Outcome<u16> {
        let costs = &self.rules.costs;
        self.charge(costs.goto);
        let wanted = self.line_number()?;
        self.scan.skip_line();
        let (first, cost) = if wanted > self.line {
            (self.scan.at.wrapping_add(1), costs.goto_forward)
        } else {
            (self.tables.word(self.rules.pointers.program), costs.goto_back)
        };
        self.charge(cost + costs.goto_near.when(self.line >> 8 == wanted >> 8));
        let search =
            self.tables.find_line(first, wanted, |line| self.compiled.sources.push((line, LINE_HEADER.into())));
        let Some(line) = search.found else {
            self.charge(search.cycles);
            return self.fail(Error::no_line(wanted));
        };
        self.charge_overhead(Overhead::FindingLines, search.cycles);
        Ok(line.wrapping_sub(1))
    }

    pub(super) fn goto(&mut self) -> Outcome {
        let destination = self.destination()?;
        self.emit(Op::Goto(destination));
        Ok(())
    }

    pub(super) fn gosub(&mut self) -> Outcome {
        let text = self.scan.at;
        self.check_stack(self.rules.depths.gosub_room);
        self.charge(self.rules.costs.gosub);
        let destination = self.destination()?;
        self.emit(Op::Gosub { text, line: self.line, separator: destination });
        Ok(())
    }

    pub(super) fn run(&mut self) -> Outcome {
        self.emit(SlowOp::Run { has_line: !self.scan.is_at_end() });
        if self.scan.is_at_end() {
            self.emit(Op::Goto(self.tables.word(self.rules.pointers.program).wrapping_sub(1)));
            return Ok(());
        }
        self.goto()
    }

    pub(super) fn on(&mut self, mut parts: Parts) -> Outcome {
        let costs = &self.rules.costs;
        let value = self.value(&mut parts)?;
        self.byte(value)?;
        let is_call = self.part(&mut parts)? == &PartKind::Word(Keyword::Gosub);
        if self.scan.is_at(Keyword::Go) {
            self.scan.expect();
        }
        self.charge(costs.on + costs.on_goto.when(!is_call));
        // The value is a byte that is counted down, so one of the first 256 lines is always chosen.
        for _ in 0..=u8::MAX {
            let (test, before) = (self.here(), self.scan.at);
            self.emit(SlowOp::UnlessChosen(0));
            self.charge(costs.on_chosen + costs.go_word);
            self.scan.next_without_detour();
            // A missing line is an error only if it is chosen.
            let _ = if is_call { self.gosub() } else { self.goto() };
            self.output.code[test].op = SlowOp::UnlessChosen(self.here() as u32).into();
            self.scan.at = before;
            self.charge(costs.on_passed);
            self.scan.next();
            self.line_number()?;
            if self.scan.current() != b',' {
                self.charge(costs.on_ends);
                self.emit(SlowOp::DropWord);
                return self.end(&[]);
            }
        }
        self.fail_here("fewer lines")
    }

    /// `IF` up to its `THEN`. Says whether a statement follows, and not a line number.
    pub(super) fn condition(&mut self, mut parts: Parts) -> Outcome<bool> {
        let costs = &self.rules.costs;
        let value = self.value(&mut parts)?;
        if self.rules.if_takes_text { self.expression(value).map(drop) } else { self.number(value) }?;
        self.charge(costs.if_test);
        self.check_rest(parts)?;
        if self.scan.is_at(Keyword::Then) {
            if self.instrumentation.offers_operands {
                let hand_over =
                    [SlowOp::NumberArgument, SlowOp::DeviceCommand(Keyword::Then, 1, self.scan.at), SlowOp::Resume];
                hand_over.into_iter().for_each(|op| self.emit(op));
                return Ok(false);
            }
            self.scan.expect();
        }
        self.emit_test();
        self.false_branches.push((self.here() - 1, self.scan.at));
        self.consequence()
    }

    /// What follows `THEN` or `ELSE`, if that is a line number. Says whether it is a statement instead.
    fn consequence(&mut self) -> Outcome<bool> {
        self.charge(self.rules.costs.if_true);
        if self.scan.current().is_ascii_digit() {
            return self.goto().map(|()| false);
        }
        self.charge(self.rules.costs.if_true_statement);
        Ok(true)
    }

    /// Compiles where each `IF` goes when it is false.
    pub(super) fn finish_branches(&mut self) {
        while let Some((test, text)) = self.false_branches.pop() {
            let here = self.here() as u32;
            if let Op::Unless(otherwise) | Op::UnlessRelated(_, otherwise, _) = &mut self.output.code[test].op {
                *otherwise = here;
            }
            self.scan.at = text;
            self.scan.cycles = Cycles::ZERO;
            // An error has left an instruction that raises it on arrival.
            let _ = self.false_branch();
        }
    }

    fn false_branch(&mut self) -> Outcome {
        self.charge(self.rules.costs.if_false);
        if self.rules.dialect.token(Keyword::Else).is_none() {
            self.scan.skip_line();
            return self.end(&[]);
        }
        if !self.find_else() {
            return self.end(&[]);
        }
        if !self.enter_else() {
            return Ok(());
        }
        self.scan.next();
        if self.consequence()? { self.statement() } else { Ok(()) }
    }

    /// Passes statements until the `ELSE` that no later `IF` has claimed, or the end of the line.
    fn find_else(&mut self) -> bool {
        let costs = &self.rules.costs;
        self.scan.ifs_passed = 0;
        loop {
            self.charge(costs.else_search);
            self.scan.skip_statement();
            if self.scan.current() != b':' {
                return false;
            }
            self.scan.next();
            self.charge(costs.else_test);
            if self.scan.is_at(Keyword::Else) {
                self.charge(costs.else_found);
                match self.scan.ifs_passed.checked_sub(1) {
                    Some(unclaimed) => self.scan.ifs_passed = unclaimed,
                    None => return true,
                }
                self.charge(costs.else_test);
            }
        }
    }

    pub(super) fn for_loop(&mut self, mut parts: Parts) -> Outcome {
        let (costs, depths, start) = (&self.rules.costs, &self.rules.depths, self.blame);
        let span = parts.first().map(|part| part.span).unwrap_or_default();
        let counter = parts.first().map(|part| &part.kind);
        if matches!(counter, Some(PartKind::Target(variable)) if variable.name.suffix == Some(b'%')) {
            self.blame(span);
            return self.fail(Error::because(Code::Syntax, "a loop cannot count with a variable that has %"));
        }
        let target = self.deeper(depths.call, |this| this.assignment(&mut parts))?;
        self.demand(Type::Number, target.kind().value_type(), span)?;
        if !matches!(target, Target::Simple(_, Kind::Real)) {
            self.blame(span);
            return self.fail(Error::because(Code::Syntax, "a loop must count with a simple variable"));
        }
        self.push_address(target)?;
        self.emit(Op::DropLoop);
        self.blame = start;
        self.check_stack(depths.for_room);
        let after_first_value = self.scan.at;
        self.scan.skip_statement();
        let body = std::mem::replace(&mut self.scan.at, after_first_value);
        self.expect(&mut parts)?;
        let limit = self.value(&mut parts)?;
        self.deeper(depths.call, |this| this.number(limit))?;
        self.charge(costs.for_loop);
        self.emit(Op::Push);
        if self.scan.is_at(Keyword::Step) {
            self.part(&mut parts)?;
            self.charge(costs.for_step);
            self.scan.next();
            let step = self.value(&mut parts)?;
            self.deeper(depths.call + self.rules.arithmetic.size(), |this| this.number(step))?;
        } else {
            self.emit(Op::Constant(self.rules.arithmetic.from_u8(1, &mut Cycles(0))));
        }
        self.emit(Op::For { body, line: self.line });
        self.end(parts)
    }

    pub(super) fn next(&mut self, mut parts: Parts) -> Outcome {
        let costs = &self.rules.costs;
        loop {
            self.charge(costs.next);
            if self.scan.is_at_end() {
                self.emit_next(None);
            } else {
                match self.target_part(&mut parts)? {
                    Target::Simple(Slot::At(address), _) => self.emit_next(Some(address)),
                    target => {
                        self.push_address(target)?;
                        self.emit(SlowOp::NextIndirect);
                    }
                }
            }
            self.charge(costs.next_ends);
            if !take_mark(&mut parts, b',') {
                return self.end(parts);
            }
            self.charge(costs.next_comma);
            self.scan.next();
            self.check_rest(parts)?;
        }
    }
}
