//! From one statement to the next: lines, jumps, `CONTINUE` and the end of the program.

use super::basic::{Basic, Phase, Position};
use super::code::{Successor, Unit};
use super::error::{Code, Error, Result};
use super::rules::{Flow, NEWPPC, NSPPC, OSPCC, SUBPPC};
use super::search::starts_line;
use super::work::Work;

/// The line number of a command.
const DIRECT: u16 = 0xFFFE;
const NO_JUMP: u8 = 0xFF;
pub(super) const NO_ERROR: u8 = 0xFF;
const BEYOND_MEMORY: u8 = 0xC0;
const FIRST_UNREACHABLE_LINE: u16 = 0xF000;

impl Basic {
    /// Sets the program going at a line, as `GO TO` does but at no cost. The next run begins with a line start.
    pub fn start(&mut self, line: u16) {
        let spent = self.spent;
        let address = self.find_line(line);
        self.spent = spent;
        self.start_at(address);
    }

    /// The same, for the line at this address.
    pub fn start_at(&mut self, line_address: u16) {
        self.begin_command();
        self.set_system_word(self.system().nxtlin, line_address);
        let spent = self.spent;
        if let Err(error) = self.next_line() {
            self.fail(error);
        }
        self.spent = spent;
    }

    /// Makes ready to run the command in the edit line.
    pub(super) fn begin_command(&mut self) {
        let system = self.system();
        self.abandon_statement();
        self.ram[system.err_nr] = NO_ERROR;
        self.set_system_word(system.ppc, DIRECT);
        self.set_system_word(system.nxtlin, self.program_end());
        if self.tariff.rules.flow == Flow::ByStatement {
            self.set_system_word(system.nxtlin, self.system_word(system.worksp).wrapping_sub(1));
            (self.ram[NSPPC], self.ram[SUBPPC]) = (NO_JUMP, 1);
        }
        self.arrive(self.system_word(system.e_line), false);
    }

    #[inline(always)]
    pub(super) fn arrive(&mut self, text: u16, starts_line: bool) {
        self.position = Position { starts_line, ..Position::new(Unit::Statement, text, 0) };
        self.phase = Phase::Before;
    }

    /// What the ROM does when a statement returns.
    #[inline(always)]
    pub(super) fn end_statement(&mut self, successor: Successor) -> Result<()> {
        match self.tariff.rules.flow {
            Flow::ByLine => {
                if let Some(x_ptr) = self.system().x_ptr {
                    self.ram[x_ptr + 1] = BEYOND_MEMORY;
                }
                self.check_poked_report()?;
                self.next_line()
            }
            Flow::ByStatement => {
                self.check_break()?;
                if self.ram[NSPPC] & 0x80 == 0 { self.take_jump() } else { self.go_on(successor) }
            }
        }
    }

    /// Gives up the running statement and goes on from CH_ADD, for machine code that jumps back into the interpreter.
    pub fn resume_after_statement(&mut self) -> Result<()> {
        let (system, codes) = (self.system(), self.codes());
        self.abandon_statement();
        self.stack_base = self.system_word(system.err_sp);
        let end = (self.system_word(system.ch_add)..u16::MAX).find(|&at| (codes.ignored)(self.ram[at]) == 0);
        self.arrive(end.unwrap_or_default(), false);
        self.end_statement(match self.ram[self.position.text] {
            b':' => Successor::Statement(1),
            code if code == codes.line_end => Successor::Line,
            _ => Successor::Nonsense,
        })
    }

    /// Goes on from a statement that does not return, and so on the Spectrum is not followed by a check for BREAK.
    #[inline]
    pub(super) fn skip(&mut self, successor: Successor) -> Result<()> {
        match self.tariff.rules.flow {
            Flow::ByLine => self.end_statement(successor),
            Flow::ByStatement => self.go_on(successor),
        }
    }

    #[inline]
    fn check_break(&self) -> Result<()> {
        if self.break_pressed && !self.ignores_errors() { Err(self.broken()) } else { Ok(()) }
    }

    /// By the time that a line is about to start, the machine has brought its keys up to date.
    #[inline]
    pub(super) fn breaks_before_line(&self) -> bool {
        self.break_pressed && self.position.starts_line && self.tariff.rules.breaks_before_line
    }

    /// The report for BREAK.
    #[cold]
    pub fn broken(&self) -> Error {
        Error::new(self.tariff.rules.break_report, "BREAK was pressed")
    }

    #[inline]
    fn check_poked_report(&self) -> Result<()> {
        match self.ram[self.system().err_nr] {
            0x80.. => Ok(()),
            poked => {
                let code = Code::from_number(poked + 1).unwrap_or(Code::Ok);
                Err(Error::new(code, "the program poked this report into ERR_NR"))
            }
        }
    }

    /// Goes on to what follows in the text.
    #[inline(always)]
    pub(super) fn go_on(&mut self, successor: Successor) -> Result<()> {
        match successor {
            Successor::Line => self.next_line(),
            Successor::Statement(offset) => {
                self.pay(Work::NextStatement);
                self.next_statement(self.position.text.wrapping_add(offset))
            }
            Successor::Nonsense => Err(Error::new(Code::Nonsense, "expected the end of the statement")),
        }
    }

    #[inline(always)]
    pub(super) fn next_statement(&mut self, text: u16) -> Result<()> {
        if self.tariff.rules.flow == Flow::ByStatement {
            self.clear_workspace();
            self.ram[SUBPPC] = self.ram[SUBPPC].wrapping_add(1);
            if self.ram[SUBPPC] & 0x80 != 0 {
                return Err(Error::new(Code::Nonsense, "a line cannot have more than 127 statements"));
            }
        }
        self.arrive(text, false);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn next_line(&mut self) -> Result<()> {
        self.pay(Work::NextLine);
        let address = self.system_word(self.system().nxtlin);
        if !starts_line(self.ram[address]) {
            self.check_poked_report()?;
        }
        self.enter_line(address, 1)
    }

    #[inline(always)]
    fn enter_line(&mut self, address: u16, statement: u8) -> Result<()> {
        if !starts_line(self.ram[address]) {
            return Err(Error::end());
        }
        let text = address.wrapping_add(4);
        self.set_system_word(self.system().ppc, self.ram.word_be(address));
        self.set_system_word(self.system().nxtlin, text.wrapping_add(self.word(address.wrapping_add(2))));
        self.enter_text(text, statement)
    }

    #[inline(always)]
    fn enter_text(&mut self, text: u16, statement: u8) -> Result<()> {
        self.clear_workspace();
        if self.tariff.rules.flow == Flow::ByStatement {
            self.ram[NSPPC] = NO_JUMP;
            self.ram[SUBPPC] = statement.saturating_sub(1).max(1);
        }
        if statement <= 1 {
            self.arrive(text, !self.is_direct());
            return Ok(());
        }
        self.enter_later_statement(text, statement)
    }

    #[inline(never)]
    fn enter_later_statement(&mut self, text: u16, statement: u8) -> Result<()> {
        self.pay(Work::JumpIntoLine);
        let separator = self.find_separator(text, statement).ok_or_else(statement_lost)?;
        match self.ram[separator] {
            b':' => self.next_statement(separator.wrapping_add(1)),
            code if code == self.codes().line_end => self.next_line(),
            _ => Err(Error::new(Code::Nonsense, "a jump cannot land just after THEN")),
        }
    }

    fn take_jump(&mut self) -> Result<()> {
        self.pay(Work::Jump);
        let (line, statement) = (self.system_word(NEWPPC), self.ram[NSPPC]);
        if line >= 0x8000 {
            self.begin_command();
            return self.enter_text(self.position.text, statement);
        }
        let address = self.find_line(line);
        if self.ram.word_be(address) != line {
            self.pay(Work::JumpToGap);
            if statement != 0 {
                return Err(statement_lost());
            }
        }
        self.enter_line(address, statement)
    }

    /// Arranges for the program to go on at a statement, or with 0 at the first line from that number on.
    #[inline(always)]
    pub(super) fn jump(&mut self, line: u16, statement: u8) -> Result<()> {
        match self.tariff.rules.flow {
            Flow::ByLine => {
                let address = self.find_line(reachable(line)?);
                self.set_system_word(self.system().nxtlin, address);
            }
            Flow::ByStatement => {
                self.set_system_word(NEWPPC, line);
                self.ram[NSPPC] = statement;
            }
        }
        Ok(())
    }

    /// The line and statement that a `RETURN` or a `NEXT` comes back to.
    #[inline]
    pub(super) fn return_place(&self) -> (u16, u8) {
        let line = self.system_word(self.system().ppc);
        match self.tariff.rules.flow {
            Flow::ByLine => (line.wrapping_add(1), 0),
            Flow::ByStatement => (line, self.ram[SUBPPC].wrapping_add(1)),
        }
    }

    #[inline(always)]
    pub(super) fn go_to(&mut self) -> Result<()> {
        let line = reachable(self.pop_word()?)?;
        self.jump(line, 0)
    }

    pub(super) fn continue_program(&mut self) -> Result<()> {
        self.jump(self.system_word(self.system().oldppc), self.ram[OSPCC])
    }

    /// Notes where `CONTINUE` would go on after this report.
    pub(super) fn note_continuation(&mut self, code: Code) {
        let system = self.system();
        let line = self.system_word(system.ppc);
        match self.tariff.rules.flow {
            Flow::ByLine if code != Code::Ok => {
                self.set_system_word(system.oldppc, line.wrapping_add((code == Code::Stop).into()));
            }
            Flow::ByLine => {}
            Flow::ByStatement => {
                if matches!(code, Code::Stop | Code::Break) {
                    self.ram[SUBPPC] = self.ram[SUBPPC].wrapping_add(1);
                }
                let jumping = self.ram[NSPPC] & 0x80 == 0;
                let place: [u8; 3] = self.ram.array(if jumping { NEWPPC } else { system.ppc });
                if code != Code::Ok {
                    self.ram.set_array(system.oldppc, place);
                }
                self.ram[NSPPC] = NO_JUMP;
            }
        }
    }
}

#[inline]
fn reachable(line: u16) -> Result<u16> {
    if line < FIRST_UNREACHABLE_LINE {
        return Ok(line);
    }
    Err(Error::new(Code::IntegerOutOfRange, format!("{line} is too large for a line number")))
}

#[cold]
fn statement_lost() -> Error {
    Error::new(Code::StatementLost, "the statement to come back to is no longer there")
}
