//! Choosing the routine for a statement, and the statements that neither branch nor print nor read.

use basic_syntax::{ExprKind, Keyword, PartKind, Type};

use super::variable::Target;
use super::{Compiler, Outcome, Parts, starts_with_value, take_mark};
use crate::microsoft::costs::Conditional;
use crate::microsoft::op::{Op, SlowOp};
use crate::microsoft::tables::Kind;

impl Compiler<'_> {
    /// The statement after the current character, to which the text pointer has come from an address.
    pub(super) fn whole_statement(&mut self, from: u16) -> Outcome {
        self.scan.charge_leap_from(from);
        self.charge(self.rules.costs.statement);
        self.scan.next();
        self.statement()
    }

    /// The statement at the current character.
    pub(super) fn statement(&mut self) -> Outcome {
        // Each IF leaves the scanner at the statement that it guards.
        loop {
            self.depth = self.rules.depths.statement;
            let statement = self.rules.dialect.parse_statement(&self.text_to_parse(), 0);
            let parts = &statement.parts[..];
            let Some(keyword) = statement.keyword else {
                self.charge(self.rules.costs.empty_statement);
                return self.end(parts);
            };
            self.dispatch();
            match keyword {
                Keyword::If if self.condition(parts)? => {}
                Keyword::If => return Ok(()),
                _ => return self.routine(keyword, parts),
            }
        }
    }

    /// The text from the current character, as if it came after a token.
    pub(super) fn rest_of_statement(&mut self, token: u8) -> Outcome {
        self.scan.skip_spaces();
        let text = [vec![token], self.text_to_parse()].concat();
        self.base = self.base.wrapping_sub(1);
        let statement = self.rules.dialect.parse_statement(&text, 0);
        match statement.keyword {
            Some(keyword) => self.routine(keyword, &statement.parts),
            None => self.fail_here("a statement"),
        }
    }

    /// Reads a statement's keyword.
    pub(super) fn dispatch(&mut self) {
        let (costs, token) = (&self.rules.costs, self.scan.current());
        if token < 0x80 {
            return self.charge(costs.implied_let);
        }
        let is_extended = self.rules.first_extended_statement.is_some_and(|first| token >= first);
        self.charge(costs.dispatch + costs.dispatch_extended.when(is_extended));
        let is_two_words = self.scan.is_at(Keyword::Go);
        self.scan.next_without_detour();
        if is_two_words || Some(token) == self.rules.function_prefix {
            self.charge(costs.go_word);
            self.scan.next();
        }
    }

    fn routine(&mut self, keyword: Keyword, mut parts: Parts) -> Outcome {
        use Keyword::*;
        let (costs, first) = (&self.rules.costs, parts.first().map(|part| &part.kind));
        match keyword {
            Let => self.assignment(&mut parts).and_then(|_| self.end(parts)).map(|()| self.fuse_ending()),
            Goto => self.goto(),
            Gosub => self.gosub(),
            Return => self.alone(parts, Op::Return),
            On => self.on(parts),
            For => self.for_loop(parts),
            Next => self.next(parts),
            Rem | Apostrophe | Else => {
                self.charge(costs.rem);
                self.scan.skip_line();
                self.end(&[])
            }
            Data => {
                self.charge(costs.data);
                self.scan.skip_statement();
                self.end(&[])
            }
            Print | PrintHash | Lprint | Cmd => self.print(keyword, parts),
            Input | InputHash => self.input(keyword, parts),
            Line if first == Some(&PartKind::Word(Input)) => self.line_input(parts),
            Get if self.rules.get_reads_characters => self.get(parts),
            Read => self.read(parts),
            Dim => self.dim(parts),
            Def if first != Some(&PartKind::Word(Usr)) => self.define(parts),
            MidS => self.assign_middle(parts),
            Poke => self.poke(parts),
            Wait if self.rules.wait_watches_memory => self.wait(parts),
            End | Stop => self.alone(parts, SlowOp::Halt(keyword, self.scan.at)),
            New | Cont => self.alone(parts, SlowOp::Statement(keyword, 0)),
            Restore | Tron | Troff => {
                self.emit(SlowOp::Statement(keyword, 0));
                self.end(parts)
            }
            Clear => self.clear(parts),
            Run if !starts_with_value(parts) => self.run(),
            List | Llist => self.list(keyword, parts),
            _ => self.device_statement(keyword, parts),
        }
    }

    pub(super) fn assignment(&mut self, parts: &mut Parts) -> Outcome<Target> {
        let costs = &self.rules.costs;
        let target = self.target_part(parts)?;
        self.expect(parts)?;
        let value = self.value(parts)?;
        let found = self.deeper(self.rules.depths.assignment, |this| this.expression(value))?;
        // USR gives back the string that it was given, unless its code makes a number, so the target decides.
        let is_usr_of_text = matches!(&value.kind, ExprKind::Call(Keyword::Usr, arguments)
            if arguments.last().is_some_and(|last| last.value_type() == Type::Text));
        if !is_usr_of_text {
            self.demand(target.kind().value_type(), found, value.span)?;
        }
        self.charge(match target.kind() {
            Kind::Text => costs.let_text,
            Kind::Integer => costs.let_integer,
            Kind::Real | Kind::Function => costs.let_number,
        });
        self.blame(value.span);
        self.assign(target);
        Ok(target)
    }

    /// `MID$ ( target , start [, length] ) = text`
    fn assign_middle(&mut self, mut parts: Parts) -> Outcome {
        let start = self.blame;
        self.expect(&mut parts)?;
        let variable = self.variable_part(&mut parts)?;
        let target = self.target(variable)?;
        self.demand(Type::Text, target.kind().value_type(), variable.name.span)?;
        self.push_address(target)?;
        self.emit(SlowOp::OwnText);
        let count = self.bytes_after_commas(&mut parts)?;
        self.expect(&mut parts)?;
        self.expect(&mut parts)?;
        let value = self.value(&mut parts)?;
        let found = self.expression(value)?;
        self.demand(Type::Text, found, value.span)?;
        self.charge(self.rules.costs.mid_assign);
        self.blame = start;
        self.emit(SlowOp::AssignMiddle(count));
        self.end(parts)
    }

    fn bytes_after_commas(&mut self, parts: &mut Parts) -> Outcome<u8> {
        let mut count = 0;
        while take_mark(parts, b',') {
            self.scan.expect();
            let value = self.value(parts)?;
            self.byte(value)?;
            count += 1;
        }
        if count == 0 { self.check_rest(parts).map(|()| 0) } else { Ok(count) }
    }

    fn dim(&mut self, mut parts: Parts) -> Outcome {
        loop {
            let variable = self.variable_part(&mut parts)?;
            if let Some(sizes) = &variable.subscripts {
                self.read_name(&variable.name);
                let array = self.subscripted(&variable.name, sizes)?;
                self.emit(SlowOp::Dim(array));
            } else {
                self.target(variable)?;
            }
            self.charge(self.rules.costs.dim);
            if !take_mark(&mut parts, b',') {
                return self.end(parts);
            }
            self.scan.expect();
            self.scan.refund(self.rules.costs.dim_saving);
        }
    }

    fn address(&mut self, parts: &mut Parts) -> Outcome {
        let value = self.value(parts)?;
        self.number(value)?;
        self.blame(value.span);
        self.emit(Op::Word);
        Ok(())
    }

    fn poke(&mut self, mut parts: Parts) -> Outcome {
        self.deeper(self.rules.depths.call, |this| this.address(&mut parts))?;
        self.deeper(self.rules.depths.poked_address, |this| this.bytes_after_commas(&mut parts))?;
        self.charge(self.rules.costs.poke);
        self.emit(SlowOp::Statement(Keyword::Poke, 2));
        self.end(parts)
    }

    fn wait(&mut self, mut parts: Parts) -> Outcome {
        self.address(&mut parts)?;
        let count = self.bytes_after_commas(&mut parts)?;
        self.charge(self.rules.costs.wait);
        self.emit(SlowOp::Pause);
        self.emit(SlowOp::Statement(Keyword::Wait, 1 + count));
        self.end(parts)
    }

    fn clear(&mut self, mut parts: Parts) -> Outcome {
        let mut count = 0;
        while starts_with_value(parts) {
            self.address(&mut parts)?;
            count += 1;
            if take_mark(&mut parts, b',') {
                self.scan.expect();
            }
        }
        self.check_rest(parts)?;
        self.emit(SlowOp::Statement(Keyword::Clear, count));
        self.end(parts)
    }
}

impl<Routines> Compiler<'_, Routines> {
    pub(super) fn list(&mut self, keyword: Keyword, parts: Parts) -> Outcome {
        let mut range = [None, None];
        let mut has_dash = false;
        for (index, part) in parts.iter().enumerate() {
            match part.kind {
                PartKind::LineNumber(number) => range[usize::from(has_dash)] = Some(number),
                PartKind::Mark(_) => has_dash = true,
                _ => self.check_rest(&parts[index..])?,
            }
        }
        let last = if has_dash || !self.rules.list_takes_range { range[1] } else { range[0] };
        if keyword == Keyword::Llist {
            self.emit(SlowOp::SelectPrinter);
        }
        self.emit(SlowOp::List(range[0].unwrap_or(0), last.unwrap_or(u16::MAX)));
        Ok(())
    }
}
