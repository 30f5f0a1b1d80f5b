//! From one statement to the next: lines, jumps, `CONTINUE` and the end of the program.

use super::basic::{Basic, Phase, Position};
use super::code::{Successor, Unit};
use super::error::{Code, Error, Result};
use super::rules::{Flow, NEWPPC, NSPPC, OSPCC, Rules, SUBPPC};
use super::search::starts_line;
use super::work::Work;

/// The line number of a command.
const DIRECT: u16 = 0xFFFE;
/// Any line number from this one up is taken for a command's.
const FIRST_DIRECT: u16 = 0x8000;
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
        if let Err(error) = self.next_line(self.tariff.rules) {
            self.fail(error);
        }
        self.spent = spent;
    }

    /// Whether a command is running, and not a numbered line.
    pub fn is_direct(&self) -> bool {
        self.system_word(self.system().ppc) >= FIRST_DIRECT
    }

    /// Makes ready to run the command in the edit line.
    pub(super) fn begin_command(&mut self) {
        self.enter_edit_line();
        self.phase = Phase::Before;
    }

    #[cold]
    fn enter_edit_line(&mut self) {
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
    fn arrive(&mut self, text: u16, starts_line: bool) {
        self.position = Position { starts_line, ..Position::new(Unit::Statement, text, 0) };
    }

    /// What the ROM does when a statement returns. It leaves the position at the start of the next.
    #[inline(always)]
    pub(super) fn end_statement(&mut self, rules: &Rules, successor: Successor) -> Result<()> {
        match rules.flow {
            Flow::ByLine => {
                if let Some(x_ptr) = rules.system.x_ptr {
                    self.ram[x_ptr + 1] = BEYOND_MEMORY;
                }
                self.check_poked_report(rules)?;
                self.next_line(rules)
            }
            Flow::ByStatement => {
                self.check_break()?;
                if self.ram[NSPPC] & 0x80 == 0 { self.take_jump(rules) } else { self.go_on(rules, successor) }
            }
        }
    }

    /// Ends an `IF`, whose `THEN` is followed by the statement at this offset.
    #[inline(always)]
    pub(super) fn then(&mut self, rules: &Rules, statement: u16) -> Result<()> {
        let condition = self.pop();
        if self.tariff.arithmetic.is_zero(condition) {
            self.pay(Work::IfNot);
            self.skip(rules, Successor::Line)
        } else {
            self.pay(Work::If);
            self.next_statement(rules, self.position.text.wrapping_add(statement))
        }
    }

    /// Gives up the running statement and goes on from CH_ADD, for machine code that jumps back into the interpreter.
    pub fn resume_after_statement(&mut self) -> Result<()> {
        let (system, codes) = (self.system(), self.codes());
        self.abandon_statement();
        self.stack_base = self.system_word(system.err_sp);
        let end = (self.system_word(system.ch_add)..u16::MAX).find(|&at| (codes.ignored)(self.ram[at]) == 0);
        self.arrive(end.unwrap_or_default(), false);
        self.phase = Phase::Before;
        self.end_statement(
            self.tariff.rules,
            match self.ram[self.position.text] {
                b':' => Successor::Statement(1),
                code if code == codes.line_end => Successor::Line,
                _ => Successor::Nonsense,
            },
        )
    }

    /// Goes on from a statement that does not return, and so on the Spectrum is not followed by a check for BREAK.
    #[inline(always)]
    pub(super) fn skip(&mut self, rules: &Rules, successor: Successor) -> Result<()> {
        match rules.flow {
            Flow::ByLine => self.end_statement(rules, successor),
            Flow::ByStatement => self.go_on(rules, successor),
        }
    }

    #[inline]
    fn check_break(&self) -> Result<()> {
        if self.break_pressed && !self.ignores_errors() { Err(self.broken()) } else { Ok(()) }
    }

    /// Whether BREAK stops the line that is about to start. It is tested only then, when the keys are up to date.
    #[inline]
    pub(super) fn breaks_before_line(&self) -> bool {
        self.break_pressed && self.position.starts_line && self.tariff.rules.breaks_before_line
    }

    /// The report for BREAK.
    #[cold]
    pub fn broken(&self) -> Error {
        Error::new(self.tariff.rules.break_report, "BREAK was pressed")
    }

    #[inline(always)]
    fn check_poked_report(&self, rules: &Rules) -> Result<()> {
        match self.ram[rules.system.err_nr] {
            0x80.. => Ok(()),
            poked => {
                let code = Code::from_number(poked + 1).unwrap_or(Code::Ok);
                Err(Error::new(code, "the program poked this report into ERR_NR"))
            }
        }
    }

    /// Goes on to what follows in the text.
    #[inline(always)]
    pub(super) fn go_on(&mut self, rules: &Rules, successor: Successor) -> Result<()> {
        match successor {
            Successor::Line => self.next_line(rules),
            Successor::Statement(offset) => {
                self.pay(Work::NextStatement);
                self.next_statement(rules, self.position.text.wrapping_add(offset))
            }
            Successor::Nonsense => Err(Error::new(Code::Nonsense, "expected the end of the statement")),
        }
    }

    #[inline(always)]
    pub(super) fn next_statement(&mut self, rules: &Rules, text: u16) -> Result<()> {
        if rules.flow == Flow::ByStatement {
            self.clear_workspace(rules);
            self.ram[SUBPPC] = self.ram[SUBPPC].wrapping_add(1);
            if self.ram[SUBPPC] & 0x80 != 0 {
                return Err(Error::new(Code::Nonsense, "a line cannot have more than 127 statements"));
            }
        }
        self.arrive(text, false);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn next_line(&mut self, rules: &Rules) -> Result<()> {
        self.pay(Work::NextLine);
        let address = self.system_word(rules.system.nxtlin);
        if !starts_line(self.ram[address]) {
            self.check_poked_report(rules)?;
        }
        let text = self.enter_line(rules, address)?;
        self.enter_first_statement(rules, text, true);
        Ok(())
    }

    /// Makes the line at `address` the running one, and gives the address of its text.
    #[inline(always)]
    fn enter_line(&mut self, rules: &Rules, address: u16) -> Result<u16> {
        if !starts_line(self.ram[address]) {
            return Err(Error::end());
        }
        let text = address.wrapping_add(4);
        self.set_system_word(rules.system.ppc, self.ram.word_be(address));
        self.set_system_word(rules.system.nxtlin, text.wrapping_add(self.word(address.wrapping_add(2))));
        Ok(text)
    }

    #[inline(always)]
    fn enter_first_statement(&mut self, rules: &Rules, text: u16, is_numbered: bool) {
        self.clear_workspace(rules);
        if rules.flow == Flow::ByStatement {
            (self.ram[NSPPC], self.ram[SUBPPC]) = (NO_JUMP, 1);
        }
        self.arrive(text, is_numbered);
    }

    #[inline(always)]
    fn enter_later_statement(&mut self, rules: &Rules, text: u16, statement: u8) -> Result<()> {
        self.clear_workspace(rules);
        (self.ram[NSPPC], self.ram[SUBPPC]) = (NO_JUMP, statement - 1);
        self.pay(Work::JumpIntoLine);
        let separator = self.find_separator(text, statement).ok_or_else(statement_lost)?;
        match self.ram[separator] {
            b':' => self.next_statement(rules, separator.wrapping_add(1)),
            code if code == rules.codes.line_end => self.next_line(rules),
            _ => Err(Error::new(Code::Nonsense, "a jump cannot land just after THEN")),
        }
    }

    #[inline(always)]
    fn take_jump(&mut self, rules: &Rules) -> Result<()> {
        self.pay(Work::Jump);
        let (line, statement) = (self.system_word(NEWPPC), self.ram[NSPPC]);
        let text = if line >= FIRST_DIRECT {
            self.enter_edit_line();
            self.position.text
        } else {
            let address = self.find_line(line);
            if self.ram.word_be(address) != line {
                self.pay(Work::JumpToGap);
                if statement != 0 {
                    return Err(statement_lost());
                }
            }
            self.enter_line(rules, address)?
        };
        if statement > 1 {
            return self.enter_later_statement(rules, text, statement);
        }
        self.enter_first_statement(rules, text, line < FIRST_DIRECT);
        Ok(())
    }

    /// Arranges for the program to go on at a statement, or with 0 at the first line from that number on.
    #[inline(always)]
    pub(super) fn jump(&mut self, rules: &Rules, line: u16, statement: u8) -> Result<()> {
        match rules.flow {
            Flow::ByLine => {
                let address = self.find_line(reachable(line)?);
                self.set_system_word(rules.system.nxtlin, address);
            }
            Flow::ByStatement => {
                self.set_system_word(NEWPPC, line);
                self.ram[NSPPC] = statement;
            }
        }
        Ok(())
    }

    /// The line and statement that a `RETURN` or a `NEXT` comes back to.
    #[inline(always)]
    pub(super) fn return_place(&self, rules: &Rules) -> (u16, u8) {
        let line = self.system_word(rules.system.ppc);
        match rules.flow {
            Flow::ByLine => (line.wrapping_add(1), 0),
            Flow::ByStatement => (line, self.ram[SUBPPC].wrapping_add(1)),
        }
    }

    #[inline(always)]
    pub(super) fn go_to(&mut self, rules: &Rules) -> Result<()> {
        let line = reachable(self.pop_word()?)?;
        self.jump(rules, line, 0)
    }

    pub(super) fn continue_program(&mut self) -> Result<()> {
        self.jump(self.tariff.rules, self.system_word(self.system().oldppc), self.ram[OSPCC])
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
