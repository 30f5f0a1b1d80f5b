//! `FOR` and `WHILE`. Each time one starts, the original scans the text for its end, counting the loops within it. The
//! end's first test is compiled after the `FOR`, and the condition of a `WHILE` again after its `WEND`.

use basic_number::microsoft::typed::Number;
use basic_syntax::{Expr, Keyword, Type};

use super::{Typed, depth};
use crate::microsoft::compile::{Blame, Compiler, Outcome, Parts};
use crate::microsoft::error::{Code, Error};
use crate::microsoft::op::Op;
use crate::microsoft::scanner::Scanner;
use crate::microsoft::tables::LINE_HEADER;
use crate::microsoft::typed::{Reach, TypedOp, VariableType, error_number, token};

mod cost {
    basic_time::costs! {
        // FOR
        FOR = 37, EQUALS = 93, FIRST_VALUE = 800, INTEGER_STEP = 130, SCAN = 447, FIRST_TEST = 37,
        // NEXT
        NEXT = 51, NAMED = 6, LOOP_ENDS = 61, NEXT_LOOP = 34,
        // NXTSCN, WNDSCN
        BEGIN_SCAN = 59, CHARACTER = 61, SEPARATOR = 27, BEFORE_ELSE = 44, BOUNDARY = 14, LINE = 87, STATEMENT = 46,
        OPENS = 22, OTHER = 34, CLOSES = 44, NAME_TEST = 27, INNER_NAME = 212, INNER_COMMA = 32, FOUND = 6,
        // WHILE, WEND
        WHILE = 185, FIND_WHILE = 41, WEND = 147, TEST = 65, TRUE = 41, FALSE = 72,
    }
}

/// More statements than memory can hold. A scan that passes this many is going round in circles.
const ENDLESS: usize = 0x1_0000;

/// What a scan for the end of a loop keeps from one statement to the next.
struct Search {
    /// The zero that ends the line. The scan takes a colon in a string for the end of a statement, so this must be
    /// found from a place that is known to be outside any.
    line_end: u16,
    /// The residue of the last single or double that was passed.
    residue: Option<u8>,
}

impl Compiler<'_, Typed> {
    /// Goes on with text elsewhere in the program.
    pub(super) fn move_to(&mut self, at: u16, line: u16) {
        let cycles = self.scan.cycles;
        self.scan = Scanner::new(self.tables.ram, self.rules, at);
        (self.scan.cycles, self.line, self.blame) = (cycles, line, Blame::at(at));
        self.compiled.sources.push((at, self.scan.rest_of_line().len() + 1));
    }

    fn line_end(&self) -> u16 {
        self.scan.at.wrapping_add(self.scan.rest_of_line().len() as u16)
    }

    /// Reads on to the first character of the next statement, in this line or another. `None` at the program's end.
    fn scan_to_statement(&mut self, search: &mut Search) -> Option<u8> {
        while !matches!(self.scan.current(), 0 | b':' | token::ELSE | token::THEN) {
            self.charge(cost::CHARACTER);
            search.residue = self.scan.residue().or(search.residue);
            self.scan.advance();
            // A control code in a remark looks like a constant, and must not carry the scan past the end of its line.
            self.scan.at = self.scan.at.min(search.line_end);
        }
        self.charge(match self.scan.current() {
            token::ELSE => cost::BEFORE_ELSE,
            token::THEN => cost::CHARACTER,
            _ => cost::SEPARATOR,
        });
        self.enter_statement(search)
    }

    /// Passes the separator that the scan has come to.
    fn enter_statement(&mut self, search: &mut Search) -> Option<u8> {
        self.charge(cost::BOUNDARY + cost::STATEMENT);
        if self.scan.current() != 0 {
            return Some(self.scan.advance_by(1));
        }
        let header = self.scan.at.wrapping_add(1);
        self.compiled.sources.push((header, LINE_HEADER.into()));
        self.tables.link(header)?;
        self.charge(cost::LINE);
        self.move_to(header.wrapping_add(LINE_HEADER), self.tables.line_number(header));
        search.line_end = self.line_end();
        Some(self.scan.arrive())
    }

    /// Scans to just before the variable of the `NEXT` that ends a loop, or to the `WEND`. Says whether there is one.
    fn scan_to_end(&mut self, opening: u8, closing: u8) -> Outcome<bool> {
        self.charge(cost::BEGIN_SCAN);
        self.scan.reread();
        let (mut open, mut search) = (1usize, Search { line_end: self.line_end(), residue: None });
        let mut first = self.scan_to_statement(&mut search);
        for _ in 0..ENDLESS {
            match first {
                None => break,
                Some(token) if token == opening => {
                    open += 1;
                    self.charge(cost::OPENS);
                }
                Some(token) if token == closing => {
                    self.charge(cost::CLOSES);
                    open = if closing == token::NEXT { self.close_inner_loops(open)? } else { open - 1 };
                    if open == 0 {
                        self.charge(cost::FOUND);
                        break;
                    } else if closing == token::NEXT {
                        first = self.enter_statement(&mut search);
                        continue;
                    }
                }
                Some(_) => self.charge(cost::OTHER),
            }
            self.scan.reread();
            first = self.scan_to_statement(&mut search);
        }
        self.keep_residue(search.residue);
        Ok(open == 0)
    }

    /// Takes the names of a `NEXT`, which creates their variables, and says how many loops are still open.
    fn close_inner_loops(&mut self, mut open: usize) -> Outcome<usize> {
        while open > 1 {
            open -= 1;
            self.charge(cost::NAME_TEST);
            self.scan.advance();
            if self.scan.is_at_end() {
                return Ok(open);
            }
            self.charge(cost::INNER_NAME);
            self.simple_variable().map(|(name, _)| self.emit(TypedOp::Declare(name)))?;
            self.scan.reread();
            if self.scan.is_at_end() {
                return Ok(open);
            } else if self.scan.current() != b',' {
                return self.fail_here("a comma");
            }
            let comma = self.scan.at;
            self.charge(cost::INNER_COMMA);
            self.scan.check();
            self.scan.at = self.scan.at.wrapping_sub(1).max(comma);
        }
        Ok(0)
    }

    /// Fails in the statement that began a loop.
    fn fail_unended<T>(&mut self, (start, line): (Blame, u16), error: Error) -> Outcome<T> {
        (self.blame, self.line) = (start, line);
        self.fail(error)
    }

    fn bound(&mut self, value: &Expr, kind: VariableType, is_step: bool) -> Outcome {
        self.deeper(depth::BOUND, |this| {
            let found = if is_step && kind == VariableType::SINGLE {
                this.expression_without_reread(value)
            } else {
                this.expression(value)
            }?;
            this.demand(Type::Number, found, value.span)
        })?;
        self.emit(TypedOp::HoldBound(kind, is_step));
        Ok(())
    }

    pub(super) fn for_loop(&mut self, mut parts: Parts) -> Outcome {
        let start = (self.blame, self.line);
        self.charge(cost::FOR);
        self.part(&mut parts)?;
        let (name, kind) = self.bare_name(false)?;
        self.emit(TypedOp::Address(name));
        self.expect(&mut parts)?;
        self.charge(cost::EQUALS);
        let first = self.value(&mut parts)?;
        self.deeper(depth::ASSIGNMENT, |this| this.expression_of(first, kind.value_type()))?;
        self.charge(cost::FIRST_VALUE);
        let after_first = self.scan.at;
        self.pass_over(Reach::Statement);
        let body = std::mem::replace(&mut self.scan.at, after_first);
        self.emit(TypedOp::BeginLoop(kind, body));
        self.need_stack(depth::FOR_ROOM);
        self.expect(&mut parts)?;
        if !matches!(kind, VariableType::INTEGER | VariableType::SINGLE) {
            return self
                .fail_unended(start, Error::because(Code::TypeMismatch, "a loop counts with an integer or a single"));
        }
        let limit = self.value(&mut parts)?;
        self.bound(limit, kind, false)?;
        if self.scan.is_at(Keyword::Step) {
            self.part(&mut parts)?;
            self.scan.advance();
            let step = self.value(&mut parts)?;
            self.bound(step, kind, true)?;
        } else {
            let one = if kind == VariableType::INTEGER { Number::Integer(1) } else { Number::ONE };
            self.emit(TypedOp::HoldUnitStep(one));
        }
        self.charge(cost::INTEGER_STEP.only_if(kind == VariableType::INTEGER) + cost::SCAN);
        self.scan.reread();
        self.check_rest(parts)?;
        if !self.scan_to_end(token::FOR, token::NEXT)? {
            return self.fail_unended(
                start,
                Error::numbered(error_number::FOR_WITHOUT_NEXT, "no NEXT in the rest of the program ends this loop"),
            );
        }
        self.scan.advance();
        let line = std::mem::replace(&mut self.line, start.1);
        self.emit(TypedOp::For { body, next: self.scan.at });
        self.line = line;
        self.next(true)
    }

    /// `[name {, name}]` after `NEXT`. With `is_first` this is the test that `FOR` makes, which gives the counter its
    /// first value. If that loop is skipped, the original gives the same value to the loops that are named after it.
    pub(super) fn next(&mut self, is_first: bool) -> Outcome {
        self.charge(if is_first { cost::FIRST_TEST } else { cost::NEXT });
        loop {
            let (at, is_named) = (self.scan.at, !self.scan.is_at_end());
            self.blame = Blame::at(at);
            if is_named {
                self.charge(cost::NAMED);
                self.simple_variable().map(|(name, _)| self.emit(TypedOp::Address(name)))?;
            }
            self.emit(TypedOp::Next { at, is_named, is_first });
            self.charge(cost::LOOP_ENDS);
            if self.scan.current() != b',' {
                return self.end(&[]);
            }
            self.charge(cost::NEXT_LOOP);
            self.scan.advance();
        }
    }

    pub(super) fn while_loop(&mut self) -> Outcome {
        let (start, condition) = ((self.blame, self.line), self.scan.at);
        self.charge(cost::WHILE);
        if !self.scan_to_end(token::WHILE, token::WEND)? {
            return self.fail_unended(
                start,
                Error::numbered(error_number::WHILE_WITHOUT_WEND, "no WEND in the rest of the program ends this loop"),
            );
        }
        self.scan.advance();
        let end = (self.scan.at, self.line);
        self.move_to(condition, start.1);
        self.emit(TypedOp::Loop { end: end.0, condition: Some(condition) });
        self.test_loop(end)
    }

    pub(super) fn wend(&mut self, parts: Parts) -> Outcome {
        self.check_rest(parts)?;
        let end = (self.scan.at, self.line);
        self.charge(cost::FIND_WHILE);
        self.emit(TypedOp::Loop { end: end.0, condition: None });
        let Some((condition, line)) = self.while_of(end.0) else {
            return self.fail(Error::numbered(error_number::WEND_WITHOUT_WHILE, "no WHILE before this WEND is open"));
        };
        self.move_to(condition, line);
        self.scan.cycles = cost::WEND;
        self.test_loop(end)
    }

    /// The condition and line of the only `WHILE` whose scan ends here. The original finds them in the frame.
    fn while_of(&mut self, end: u16) -> Option<(u16, u16)> {
        let (program, mut open) = (self.tables.word(self.rules.pointers.program), Vec::new());
        let start = if end < program { self.rules.before_buffer() } else { program.wrapping_sub(1) };
        self.move_to(start, self.line);
        let mut search = Search { line_end: u16::MAX, residue: None };
        let mut first = if end < program { Some(self.scan.advance_by(1)) } else { self.enter_statement(&mut search) };
        for _ in 0..ENDLESS {
            match first? {
                token::WHILE => open.push((self.scan.at.wrapping_add(1), self.line)),
                token::WEND => {
                    let opening = open.pop();
                    self.scan.advance();
                    if self.scan.at == end {
                        return opening;
                    }
                }
                _ => {}
            }
            first = self.scan_to_statement(&mut search);
        }
        None
    }

    /// Evaluates the condition at the current character, and goes on after it or else after the `WEND`.
    fn test_loop(&mut self, (end, end_line): (u16, u16)) -> Outcome {
        let value = self.rules.dialect.parse_expression(&self.text_to_parse(), 0);
        self.charge(cost::TEST);
        self.expression_of(&value, Type::Number)?;
        let test = self.here();
        self.emit(TypedOp::Unless(0));
        self.charge(cost::TRUE);
        // Text after the condition is an error only if the loop goes on.
        let _ = self.end(&[]);
        self.output.code[test].op = TypedOp::Unless(self.here() as u32).into();
        self.charge(cost::FALSE);
        self.emit(TypedOp::EndLoop);
        self.line = end_line;
        self.emit(Op::Goto(end));
        Ok(())
    }
}
