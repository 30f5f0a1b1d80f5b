//! Choosing the routine for a statement, and the statements that neither branch nor print nor read.

use basic_syntax::Keyword::{self, *};
use basic_syntax::{PartKind, Type};

use super::{Typed, depth};
use crate::microsoft::compile::{Compiler, Outcome, Parts, starts_with_value, take_mark};
use crate::microsoft::error::{self, Error};
use crate::microsoft::op::SlowOp;
use crate::microsoft::typed::{DeviceOp, Reach, TypedOp, VariableType, token};

mod cost {
    basic_time::costs! {
        // GONE4, GONE, GONE2, ISMID$
        LINE_STARTED = 31, STATEMENT = 43, EMPTY = 6, IMPLIED_LET = 17, DISPATCH = 108, DISPATCH_MID = 85,
        // LET, DIM, ERASE, SWAP
        LET = 17, EQUALS = 93, STORE = 28, MISMATCH = 250, SWAP_MISMATCH = 495, DIM_ENDS = 57, NEXT_NAME = 27,
        ERASE = 47,
        // DEFCON, OPTION
        DEFAULT_TYPE = 260, LETTER_RANGE = 108, OPTION = 68, SET_BASE = 109,
        // LHSMID, LSET, POKE, RANDOM
        ASSIGN_MID = 723, MID_LENGTH = 34, JUSTIFY = 127, POKE = 163, RANDOMIZE = 118,
        // CLEAR, TON
        CLEAR = 10, CLEAR_ARGUMENT = 66, RESERVE = 536, TRACE = 30,
    }
}

impl Compiler<'_, Typed> {
    /// The statement after a colon or line end.
    pub(super) fn whole_statement(&mut self, separator: u16) -> Outcome {
        self.charge(cost::STATEMENT + cost::LINE_STARTED.only_if(self.rules.is_line_end(self.tables.ram, separator)));
        self.scan.advance_by(1);
        // A statement that fails leaves an instruction that says so, and the branches before it are still needed.
        let line = self.line;
        let _ = self.statement();
        self.finish_branches(line);
        Ok(())
    }

    /// The statement at the current character.
    pub(super) fn statement(&mut self) -> Outcome {
        // Each IF leaves the scanner at the statement that it guards.
        loop {
            self.depth = depth::STATEMENT;
            let statement = self.rules.dialect.parse_statement(&self.text_to_parse(), 0);
            // Damaged text can hold tokens that no line is typed with, and that the parser does not know.
            let (keyword, parts) = match self.scan.current() {
                token::WHILE => (Some(While), &[][..]),
                first if token::UNASSIGNED.contains(&first) => (Some(System), &[][..]),
                _ => (statement.keyword, &statement.parts[..]),
            };
            let Some(keyword) = keyword else {
                self.charge(cost::EMPTY);
                return self.end(parts);
            };
            self.dispatch();
            match keyword {
                If if self.condition(parts)? => {}
                If => return Ok(()),
                _ => return self.routine(keyword, parts),
            }
        }
    }

    fn dispatch(&mut self) {
        match self.scan.current() {
            ..0x80 => self.charge(cost::IMPLIED_LET),
            token::FUNCTION => {
                self.charge(cost::DISPATCH_MID);
                self.scan.at = self.scan.at.wrapping_add(2);
            }
            first => {
                self.charge(cost::DISPATCH);
                self.scan.at = self.scan.at.wrapping_add(1);
                self.scan.arrive_in(first == token::REM || first == token::DATA);
            }
        }
    }

    fn routine(&mut self, keyword: Keyword, parts: Parts) -> Outcome {
        let first = parts.first().map(|part| &part.kind);
        match keyword {
            Let => self.assignment(parts),
            Goto | Gosub | Return | On | Resume | Raise => self.transfer(keyword, parts),
            Run if !starts_with_value(parts) => self.transfer(keyword, parts),
            For => self.for_loop(parts),
            Next => self.next(false),
            While => self.while_loop(),
            Wend => self.wend(parts),
            Rem | Apostrophe => self.skip(Reach::Remark),
            Else => self.skip(Reach::Line),
            Data | Common => self.skip(Reach::Statement),
            Print | Lprint => self.print(keyword, parts),
            Write => self.write(parts),
            Input => self.input(parts),
            Line => self.line_input(parts),
            Read => self.read(parts),
            Restore => self.restore(parts),
            Randomize => self.randomize(parts),
            Dim => self.dim(parts),
            Erase => self.erase(parts),
            Swap => self.swap(parts),
            Def if first != Some(&PartKind::Word(Usr)) => self.define(),
            Defint => self.default_type(VariableType::INTEGER, parts),
            Defsng => self.default_type(VariableType::SINGLE, parts),
            Defdbl => self.default_type(VariableType::DOUBLE, parts),
            Defstr => self.default_type(VariableType::Text, parts),
            OptionBase => self.option_base(parts),
            MidS => self.assign_middle(parts),
            Lset | Rset => self.justify(keyword, parts),
            Poke => self.poke(parts),
            Clear => self.clear(parts),
            End | Stop => self.alone(parts, SlowOp::Halt(keyword, self.scan.at)),
            New => self.alone(parts, SlowOp::Statement(keyword, 0)),
            // The original does not look at what follows.
            Cont => self.alone(&[], SlowOp::Statement(keyword, 0)),
            Tron | Troff => {
                self.charge(cost::TRACE);
                self.emit(SlowOp::Statement(keyword, 0));
                self.end(parts)
            }
            List | Llist => self.list(keyword, parts),
            Cls => {
                // To the original this is the start of an assignment.
                let (name, _) = self.simple_variable()?;
                self.emit(DeviceOp::RefuseIfTrapping(name));
                self.device_statement(keyword, parts)
            }
            _ => self.device_statement(keyword, parts),
        }
    }

    fn skip(&mut self, reach: Reach) -> Outcome {
        self.pass_over(reach);
        self.end(&[])
    }

    fn assignment(&mut self, mut parts: Parts) -> Outcome {
        self.charge(cost::LET);
        let kind = self.target(&mut parts)?;
        self.expect(&mut parts)?;
        self.charge(cost::EQUALS);
        let value = self.value(&mut parts)?;
        let found = self.deeper(depth::ASSIGNMENT, |this| this.expression(value))?;
        self.blame(value.span);
        self.charge(cost::STORE + cost::MISMATCH.only_if(found != kind.value_type()));
        self.demand(kind.value_type(), found, value.span)?;
        self.emit(TypedOp::Assign(kind));
        self.end(parts)
    }

    fn dim(&mut self, mut parts: Parts) -> Outcome {
        loop {
            let variable = self.variable(&mut parts)?;
            let op = match &variable.subscripts {
                Some(sizes) => TypedOp::Dim(self.subscripted(variable, sizes)?.0, sizes.len() as u8),
                None => TypedOp::Declare(self.simple_variable()?.0),
            };
            self.emit(op);
            self.charge(cost::DIM_ENDS);
            self.scan.reread();
            if !take_mark(&mut parts, b',') {
                return self.end(parts);
            }
            self.scan.check();
        }
    }

    fn erase(&mut self, mut parts: Parts) -> Outcome {
        loop {
            self.part(&mut parts)?;
            self.charge(cost::ERASE);
            let name = self.name()?;
            let array = self.lookup(name, true);
            self.emit(TypedOp::Erase(array));
            if !take_mark(&mut parts, b',') {
                return self.end(parts);
            }
            self.charge(cost::NEXT_NAME);
            self.scan.advance();
        }
    }

    fn swap(&mut self, mut parts: Parts) -> Outcome {
        let kind = self.target(&mut parts)?;
        self.emit(TypedOp::PushArrays);
        self.expect(&mut parts)?;
        if self.target(&mut parts)? != kind {
            self.charge(cost::SWAP_MISMATCH);
            return self.fail(Error::because(error::Code::TypeMismatch, "SWAP takes two variables of the same type"));
        }
        self.emit(TypedOp::Swap(kind));
        self.end(parts)
    }

    fn letter(&mut self, parts: &mut Parts) -> Outcome<u8> {
        let &PartKind::Mark(letter @ b'A'..=b'Z') = self.part(parts)? else { return self.fail_here("a letter") };
        self.scan.advance();
        Ok(letter)
    }

    /// `letter [- letter] {, letter [- letter]}`
    fn default_type(&mut self, kind: VariableType, mut parts: Parts) -> Outcome {
        loop {
            self.charge(cost::DEFAULT_TYPE);
            let first = self.letter(&mut parts)?;
            let mut last = first;
            if take_mark(&mut parts, b'-') {
                self.charge(cost::LETTER_RANGE);
                self.scan.advance();
                last = self.letter(&mut parts)?;
            }
            if last < first {
                return self.fail_here("letters in the order of the alphabet");
            }
            self.emit(TypedOp::DefaultType(kind, first, last));
            if !take_mark(&mut parts, b',') {
                return self.end(parts);
            }
            self.charge(cost::NEXT_NAME);
            self.scan.advance();
        }
    }

    fn option_base(&mut self, mut parts: Parts) -> Outcome {
        self.charge(cost::OPTION);
        (0.."BASE".len()).try_for_each(|_| self.expect(&mut parts))?;
        self.emit(TypedOp::CheckBaseUnset);
        self.part(&mut parts)?;
        self.charge(cost::SET_BASE);
        self.emit(TypedOp::OptionBase(self.scan.current() & 1));
        self.scan.advance();
        self.end(parts)
    }

    /// `= text`
    fn assigned_text(&mut self, parts: &mut Parts) -> Outcome {
        self.expect(parts)?;
        let value = self.value(parts)?;
        self.expression_of(value, Type::Text)
    }

    /// `, byte`
    fn next_byte(&mut self, parts: &mut Parts) -> Outcome {
        self.expect(parts)?;
        let value = self.value(parts)?;
        self.byte(value)
    }

    /// `MID$ ( target , start [, length] ) = text`
    fn assign_middle(&mut self, mut parts: Parts) -> Outcome {
        let start = self.blame;
        if self.scan.current() != b'(' {
            return self.fail_here("an opening bracket, with no space before it");
        }
        self.charge(cost::ASSIGN_MID);
        self.expect(&mut parts)?;
        self.text_target(&mut parts)?;
        self.emit(TypedOp::OwnText);
        self.next_byte(&mut parts)?;
        self.emit(TypedOp::FromOne);
        let has_length = self.scan.current() == b',';
        if has_length {
            self.charge(cost::MID_LENGTH);
            self.next_byte(&mut parts)?;
        }
        self.expect(&mut parts)?;
        self.assigned_text(&mut parts)?;
        self.blame = start;
        self.emit(TypedOp::AssignMiddle(1 + u8::from(has_length)));
        self.end(parts)
    }

    fn justify(&mut self, keyword: Keyword, mut parts: Parts) -> Outcome {
        self.charge(cost::JUSTIFY);
        self.text_target(&mut parts)?;
        self.assigned_text(&mut parts)?;
        self.emit(TypedOp::Justify(keyword));
        self.end(parts)
    }

    fn poke(&mut self, mut parts: Parts) -> Outcome {
        self.charge(cost::POKE);
        let address = self.value(&mut parts)?;
        self.word(address)?;
        self.next_byte(&mut parts)?;
        self.emit(DeviceOp::Poke);
        self.end(parts)
    }

    fn randomize(&mut self, mut parts: Parts) -> Outcome {
        self.charge(cost::RANDOMIZE);
        if starts_with_value(parts) {
            let seed = self.value(&mut parts)?;
            self.expression_of(seed, Type::Number)?;
            self.emit(TypedOp::Randomize);
        } else {
            let again = self.here() as u32;
            self.emit(DeviceOp::AskForSeed);
            self.emit(DeviceOp::Ask { keeps_line_open: false });
            self.emit(DeviceOp::TakeSeed(again));
        }
        self.end(parts)
    }

    /// `CLEAR [number] [, [top of memory] [, [size of stack]]]`. The first number was the string space of earlier
    /// versions, and is only checked.
    fn clear(&mut self, mut parts: Parts) -> Outcome {
        self.charge(cost::CLEAR);
        let mut is_given = [false; 3];
        for (index, is_given) in is_given.iter_mut().enumerate() {
            if index > 0 && !take_mark(&mut parts, b',') {
                break;
            } else if index > 0 {
                self.scan.check();
            }
            *is_given = starts_with_value(parts);
            if *is_given {
                let value = self.value(&mut parts)?;
                self.charge(cost::CLEAR_ARGUMENT);
                if index == 0 {
                    self.expression_of(value, Type::Number)?;
                    self.emit(TypedOp::Size);
                } else {
                    self.word(value)?;
                }
                self.scan.reread();
            }
        }
        self.check_rest(parts)?;
        if let [_, top, stack @ true] | [_, top @ true, stack] = is_given {
            self.charge(cost::RESERVE);
            self.emit(TypedOp::Reserve { top, stack });
        }
        self.emit(SlowOp::Statement(Clear, 0));
        self.end(parts)
    }
}
