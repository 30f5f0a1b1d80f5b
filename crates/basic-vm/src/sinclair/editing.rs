//! Getting a program into memory: switching on, loading, merging and typing.

use basic_syntax::{Line, Program};

use super::basic::Basic;
use super::cache::Key;
use super::error::{Code, Error};
use super::flow::NO_ERROR;
use super::variables::{KIND, LONG_NAME, TOP};
use crate::Inspect;

/// What became of a typed line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entered {
    /// It was empty.
    Nothing,
    /// It was put into the program under this number, or took that line out.
    Stored(u16),
    /// BASIC should now be run.
    Command,
}

/// A program that does not fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{needed} bytes are needed and {free} are free")]
pub struct TooLarge {
    /// Its size.
    pub needed: usize,
    /// The room for it.
    pub free: usize,
}

impl Basic {
    /// Lays out an empty program at `program_start`, followed by the display file if the machine keeps it there.
    pub fn cold_start(&mut self, program_start: u16, display: &[u8], ramtop: u16) {
        let system = self.system();
        let variables = program_start.wrapping_add(display.len() as u16);
        self.ram.write_all(program_start, display);
        self.ram[variables] = TOP;
        self.ram[system.err_nr] = NO_ERROR;
        self.set_word(system.program_end, program_start);
        self.set_word(system.vars, variables);
        self.set_word(system.e_line, variables.wrapping_add(1));
        self.set_word(system.mem, system.membot);
        self.set_program_start(program_start);
        self.set_edit_line(&[]);
        self.reset_stack(ramtop);
        self.abandon_statement();
        self.ram.disturb();
    }

    fn set_program_start(&mut self, start: u16) {
        if let Some(prog) = self.system().prog {
            self.set_word(prog, start);
        }
        if let Some(datadd) = self.system().datadd {
            self.set_word(datadd, start.wrapping_sub(1));
        }
    }

    /// Puts text in the edit line, and empties all that lies beyond it.
    pub(super) fn set_edit_line(&mut self, text: &[u8]) {
        let system = self.system();
        let (start, line) = (self.word(system.e_line), [text, self.tariff.rules.edit_line_end].concat());
        self.ram.write_all(start, &line);
        self.stack.clear();
        for pointer in [system.worksp, system.stkbot, system.stkend] {
            self.set_word(pointer, start.wrapping_add(line.len() as u16));
        }
        self.set_word(system.e_line, start);
        if let Some(k_cur) = system.k_cur {
            self.set_word(k_cur, start);
        }
    }

    /// Fails unless `needed` bytes fit in place of `replaced`.
    fn fit(&self, needed: usize, replaced: u16) -> Result<(), TooLarge> {
        let used =
            self.word(self.system().stkbot).saturating_sub(replaced).saturating_add(self.tariff.rules.spare_room);
        let free = self.stack_base.saturating_sub(used).into();
        if needed < free { Ok(()) } else { Err(TooLarge { needed, free }) }
    }

    /// Replaces the program and the variables, and the display file if the program has one.
    pub fn load(&mut self, program: &Program) -> Result<(), TooLarge> {
        let (system, start, end) = (self.system(), self.program_start(), self.variables_end());
        let lines = [&self.image(&program.lines)[..], &program.code].concat();
        let display = match &program.display[..] {
            [] => self.ram.slice(self.program_end(), self.variables_start().saturating_sub(self.program_end()).into()),
            saved => saved,
        };
        let bytes = [&lines, display, &program.tail].concat();
        let variables = start.wrapping_add((lines.len() + display.len()) as u16);
        self.fit(bytes.len(), end.saturating_sub(start))?;
        let display_moves = start.wrapping_add(lines.len() as u16).wrapping_sub(self.program_end());
        let within_display = self.pointers_within(self.program_end(), self.variables_start());
        self.splice(start, end, &bytes);
        for (pointer, old) in within_display {
            self.set_word(pointer, old.wrapping_add(display_moves));
        }
        self.set_word(system.program_end, start.wrapping_add(lines.len() as u16));
        self.set_word(system.vars, variables);
        self.set_program_start(start);
        Ok(())
    }

    /// What `SAVE` writes of the program and the variables. Whatever follows the last whole line is kept as code.
    pub fn program_to_save(&self) -> Program {
        let (mut program, end) = (self.program(), self.program_end());
        let is_whole = |&address: &u16| {
            let next = self.line_after(address).filter(|&next| next - address > 4 && next <= end);
            next.is_some_and(|next| self.ram[next - 1] == self.codes().line_end)
        };
        program.lines.truncate(self.line_addresses().take_while(is_whole).count());
        let rest = self.program_start().wrapping_add(self.image(&program.lines).len() as u16);
        Program { code: self.ram.slice(rest, end.saturating_sub(rest).into()).into(), ..program }
    }

    /// The pointers that point from `start` up to `end`, and their values.
    fn pointers_within(&self, start: u16, end: u16) -> Vec<(u16, u16)> {
        let (first, last) = self.system().pointers;
        let pointers = (first..=last).step_by(2).map(|pointer| (pointer, self.word(pointer)));
        pointers.filter(|(_, value)| (start..end).contains(value)).collect()
    }

    fn image(&self, lines: &[Line]) -> Vec<u8> {
        let mut image = Vec::new();
        for Line { number, text } in lines {
            image.extend(number.to_be_bytes());
            image.extend((text.len() as u16).wrapping_add(1).to_le_bytes());
            image.extend(text);
            image.push(self.codes().line_end);
        }
        image
    }

    /// Adds a program's lines and variables, in place of any that have the same numbers and names.
    pub fn merge(&mut self, program: &Program) -> Result<(), TooLarge> {
        program.lines.iter().try_for_each(|line| self.store_line(line))?;
        if !self.is_direct() {
            let following = self.find_line(self.word(self.system().ppc).wrapping_add(1));
            self.set_word(self.system().nxtlin, following);
        }
        let mut saved = Self::new(self.tariff.version);
        saved.cold_start(0x100, &[], u16::MAX);
        saved.load(&Program { tail: program.tail.clone(), ..Program::default() })?;
        for address in saved.variable_addresses().take_while(|&address| address < saved.variables_end()) {
            self.store_variable(saved.ram.slice(address, saved.variable_size(address).into()))?;
        }
        Ok(())
    }

    /// An empty line takes out the one of its number.
    fn store_line(&mut self, line: &Line) -> Result<(), TooLarge> {
        let start = self.program_start();
        let at = self.line_addresses().find(|&address| self.ram.word_be(address) >= line.number);
        let same = at.filter(|&address| self.ram.word_be(address) == line.number);
        let at = at.unwrap_or(self.program_end());
        let end = same.and_then(|address| self.line_after(address)).unwrap_or(at);
        let image = if line.text.is_empty() { Vec::new() } else { self.image(std::slice::from_ref(line)) };
        self.fit(image.len(), end.saturating_sub(at))?;
        self.splice(at, end, &image);
        if let Some(prog) = self.system().prog {
            self.set_word(prog, start);
        }
        Ok(())
    }

    /// The bytes of the string or array that has this first byte, if there is one.
    pub fn variable(&self, first_byte: u8) -> Option<&[u8]> {
        let address = self.search_variables(&Key { first: first_byte & !TOP, rest: Box::default() }).at?;
        Some(self.ram.slice(address, self.variable_size(address).into()))
    }

    /// Adds a variable, given whole as it lies in memory, in place of any of the same name.
    pub fn store_variable(&mut self, bytes: &[u8]) -> Result<(), TooLarge> {
        let Some((&first, rest)) = bytes.split_first() else { return Ok(()) };
        let more = if first & KIND == LONG_NAME { rest.len().saturating_sub(5) } else { 0 };
        let key = Key { first: first & !TOP, rest: rest[..more].iter().map(|code| code & !TOP).collect() };
        let (start, end) = match self.search_variables(&key).at {
            Some(address) => (address, address.wrapping_add(self.variable_size(address))),
            None => (self.variables_end(), self.variables_end()),
        };
        self.fit(bytes.len(), end.wrapping_sub(start))?;
        // With no variables yet, the pointers to their start are the same as those to their end.
        let at_start = self.pointers_within(start, start.wrapping_add(1));
        self.splice(start, end, bytes);
        at_start.into_iter().for_each(|(pointer, old)| self.set_word(pointer, old));
        Ok(())
    }

    /// Takes a typed line, as tokens without hidden numbers.
    ///
    /// # Errors
    /// The offset at which its syntax goes wrong.
    pub fn enter(&mut self, tokens: &[u8]) -> Result<Entered, usize> {
        let (codes, dialect) = (self.codes(), self.dialect());
        let is_digit = |code: u8| code.wrapping_sub(codes.zero) < 10;
        let heading = tokens.iter().take_while(|&&code| is_digit(code) || code == codes.space).count();
        let digits = tokens[..heading].iter().filter(|&&code| is_digit(code));
        let number =
            digits.fold(0u16, |number, code| number.saturating_mul(10).saturating_add((code - codes.zero).into()));
        if number > dialect.highest_line {
            return Err(heading);
        }
        let text = &tokens[heading..];
        if let Some(problem) = dialect.parse_line(text).iter().find_map(|statement| statement.problem()) {
            return Err(heading + problem.span.start);
        }
        let text = dialect.hide_numbers(text);
        let outcome = match number {
            0 if text.is_empty() => return Ok(Entered::Nothing),
            0 => self.fit(text.len(), 0).map(|()| self.set_edit_line(&text)),
            _ => match self.store_line(&Line { number, text }) {
                Ok(()) => return Ok(Entered::Stored(number)),
                error => error,
            },
        };
        // Where the workspace takes the edit line's place, the command has to keep it.
        let (stkbot, edit_line_end) = (self.system().stkbot, self.word(self.system().stkbot));
        self.begin_command();
        if self.system().worksp == self.system().e_line {
            self.set_word(stkbot, edit_line_end);
        }
        if let Err(error) = outcome {
            self.fail(Error::new(self.tariff.rules.no_room_report, format!("the line does not fit: {error}")));
        }
        Ok(Entered::Command)
    }
}

impl From<TooLarge> for Error {
    fn from(error: TooLarge) -> Self {
        Self::new(Code::OutOfMemory, format!("the file does not fit: {error}"))
    }
}
