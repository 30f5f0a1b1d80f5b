//! The program in memory: loading, editing and listing it.

use basic_syntax::Program;

use super::basic::{Basic, DIRECT, Phase};
use super::devices::Devices;
use super::error::{Code, Error};
use super::op::{Site, Unit};
use super::tables::LINE_HEADER;

/// A program that does not fit in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the program needs {needed} bytes, and {free} are free")]
pub struct TooLarge {
    /// Its size.
    pub needed: usize,
    /// The room for it.
    pub free: usize,
}

impl Basic {
    /// Lays memory out as the ROM does when it is switched on, with `string_space` bytes reserved where any are.
    pub fn cold_start(&mut self, program_start: u16, memory_top: u16, string_space: u16) {
        let (pointers, arithmetic) = (&self.rules.pointers, self.rules.arithmetic);
        self.set_word(pointers.program, program_start);
        self.set_word(pointers.memory_top, memory_top);
        if let Some(pointer) = pointers.string_space {
            self.set_word(pointer, memory_top.wrapping_sub(string_space));
        }
        if self.rules.is_typed {
            self.start_typed(memory_top);
        } else {
            self.ram.write_all(arithmetic.seed_address(), &arithmetic.power_on_seed());
        }
        self.ram[program_start.wrapping_sub(1)] = 0;
        (self.ram_top, self.line, self.phase) = (memory_top, DIRECT, Phase::Idle);
        self.erase_program();
        self.clear();
    }

    /// Moves `RND` to a starting state chosen by `noise`.
    pub fn scramble_seed(&mut self, noise: u64) {
        if self.rules.is_typed {
            return self.seed_typed(Some(noise));
        }
        let arithmetic = self.rules.arithmetic;
        arithmetic.scramble_seed(
            &mut self.ram.bytes_mut()[arithmetic.seed_address().into()..][..arithmetic.seed_size()],
            noise,
        );
    }

    /// Forgets the program, as `NEW` does before it clears the variables.
    pub fn erase_program(&mut self) {
        self.set_word(self.program_start(), 0);
        self.set_word(self.rules.pointers.variables, self.program_start().wrapping_add(2));
        self.is_tracing = false;
    }

    /// The bytes that a program may take when there are no variables.
    fn room_from(&self, start: u16) -> usize {
        let pointers = &self.rules.pointers;
        let top = self.word(pointers.string_space.unwrap_or(pointers.memory_top));
        top.saturating_sub(self.rules.stack_margin).saturating_sub(start).into()
    }

    /// Puts a program in place of the one in memory, and clears the variables.
    ///
    /// # Errors
    /// If it does not fit. Memory is then as it was.
    pub fn load(&mut self, program: &Program) -> Result<(), TooLarge> {
        let start = self.program_start();
        let image = self.rules.dialect.to_image(program, start);
        if image.len() > self.room_from(start) {
            return Err(TooLarge { needed: image.len(), free: self.room_from(start) });
        }
        self.ram.write_all(start, &image);
        self.set_word(self.rules.pointers.variables, start + image.len() as u16);
        self.clear();
        Ok(())
    }

    /// Clears the variables and stands before the first line, so that a run begins with that line's start.
    pub fn start(&mut self) {
        self.clear();
        if let Err(error) = self.pass(self.program_start().wrapping_sub(1)) {
            self.fail(error);
        }
        self.publish_line();
    }

    /// Goes to the first line and keeps the variables, as a program that has loaded another does.
    pub fn restart(&mut self) {
        self.notes_variables = self.tables().peeks_last_variable();
        self.rewind_data();
        self.reset_stack();
        self.phase = Phase::Between(self.program_start().wrapping_sub(1));
    }

    /// Moves the program, even while it runs, and clears the variables.
    ///
    /// # Errors
    /// If it does not fit there.
    pub fn move_program(&mut self, start: u16) -> Result<(), Error> {
        let (pointers, old) = (&self.rules.pointers, self.program_start());
        let image = self.ram.slice(old, self.variables_start().saturating_sub(old).into()).to_vec();
        if image.len() > self.room_from(start) {
            return Err(Error::because(Code::OutOfMemory, "the program does not fit in the memory that would be left"));
        }
        self.ram.write(start.wrapping_sub(1), 0);
        self.ram.write_all(start, &image);
        self.set_word(pointers.program, start);
        self.set_word(pointers.variables, start + image.len() as u16);
        if !self.is_direct() {
            self.set_text_pointer(self.text_pointer().wrapping_add(start).wrapping_sub(old));
        }
        self.relink();
        self.clear();
        Ok(())
    }

    /// Points each line at the next, going by where their texts end.
    pub fn relink(&mut self) {
        let mut line = self.program_start();
        while self.tables().link(line).is_some() {
            let length = self.scanner(line.wrapping_add(LINE_HEADER)).rest_of_line().len() as u16;
            let Some(next) = line.checked_add(LINE_HEADER + length + 1) else { break };
            self.ram.write_all(line, &self.rules.word_bytes(next));
            line = next;
        }
    }

    /// Takes a line that was typed at the prompt, which the next run stores or carries out.
    pub fn enter(&mut self, line: &[u8]) {
        self.phase = Phase::Entered(line.to_vec());
    }

    pub(super) fn store_or_start(&mut self, devices: &mut dyn Devices, line: &[u8]) -> Result<(), Error> {
        self.leave_program();
        let line = line.trim_ascii_start();
        let (digits, text) = line.split_at(line.iter().take_while(|byte| matches!(byte, b'0'..=b'9' | b' ')).count());
        let indentation = digits.len() - digits.trim_ascii_end().len();
        let kept = if self.rules.dialect.behaviour.keeps_indentation && !text.is_empty() {
            indentation.saturating_sub(1)
        } else {
            0
        };
        let text = self.rules.dialect.tokenise(&line[digits.len() - kept..]);
        if !digits.is_empty() {
            self.write_line(&self.rules.buffer, digits);
            let too_large = || Error::because(Code::Syntax, "the line number is too large");
            let number = self.scanner(self.rules.buffer.address).line_number().ok_or_else(too_large)?;
            self.clear_with(devices);
            return self.store_line(number, &text);
        }
        if !text.is_empty() {
            self.fill_buffer(&text)?;
            self.run_buffer();
        }
        Ok(())
    }

    fn leave_program(&mut self) {
        (self.line, self.phase) = (DIRECT, Phase::Idle);
        self.site = Site::start_of(Unit::Statement(self.rules.before_buffer()), DIRECT);
        self.abandon_statement();
        self.publish_line();
    }

    /// Makes the tokens in the line buffer the next to run, as a direct command.
    pub fn run_buffer(&mut self) {
        self.leave_program();
        self.phase = Phase::Before { separator: self.rules.before_buffer(), is_reported: true };
    }

    /// The address of a line, at the cost of searching for it from the first.
    ///
    /// # Errors
    /// If there is no such line.
    pub fn find_line(&mut self, number: u16) -> Result<u16, Error> {
        let search = self.tables().find_line(self.program_start(), number, drop);
        self.charge(search.cycles);
        search.found.ok_or_else(|| Error::no_line(number))
    }

    /// Puts tokens in the line buffer, followed by the end of a program.
    pub(super) fn fill_buffer(&mut self, text: &[u8]) -> Result<(), Error> {
        if text.len() > self.rules.buffer.length.into() {
            return Err(Error::because(Code::StringTooLong, "the line is too long for the machine's buffer"));
        }
        self.ram.write_all(self.rules.buffer.address, &[text, &[0; 3]].concat());
        Ok(())
    }

    /// The address of the first line that has this number or a higher one, or of the program's end.
    fn line_from(&self, number: u16) -> u16 {
        let tables = self.tables();
        let earlier = tables.lines().take_while(|&line| tables.line_number(line) < number).last();
        earlier.and_then(|line| tables.link(line)).unwrap_or(self.program_start())
    }

    /// Adds or replaces a line, or removes it if there is no text, and clears the variables.
    ///
    /// # Errors
    /// If memory has no room for it.
    pub fn store_line(&mut self, number: u16, text: &[u8]) -> Result<(), Error> {
        if self.rules.is_typed {
            self.forget_addresses();
        }
        let line = self.line_from(number);
        let rest = self.tables().link(line).filter(|_| self.tables().line_number(line) == number).unwrap_or(line);
        let header = [[0xFF; 2], self.rules.word_bytes(number)];
        let mut bytes = if text.is_empty() { Vec::new() } else { [header.as_flattened(), text, &[0]].concat() };
        bytes.extend(self.ram.slice(rest, self.variables_start().saturating_sub(rest).into()));
        if bytes.len() > self.room_from(line) {
            return Err(Error::because(Code::OutOfMemory, "memory has no room for the line"));
        }
        self.ram.write_all(line, &bytes);
        self.set_word(self.rules.pointers.variables, line + bytes.len() as u16);
        self.relink();
        self.clear();
        Ok(())
    }

    /// Lists the lines with numbers from `first` to `last`, and then goes to the prompt.
    pub fn begin_list(&mut self, first: u16, last: u16) {
        self.phase = Phase::Listing { line: self.line_from(first), last };
    }

    pub(super) fn list_line(&mut self, devices: &mut dyn Devices, line: u16, last: u16) -> Result<(), Error> {
        let (costs, number) = (&self.rules.costs, self.tables().line_number(line));
        if self.rules.lists_after_new_line && self.tables().link(line).is_some() {
            self.new_line(devices)?;
        }
        let Some(next) = self.tables().link(line).filter(|_| number <= last) else {
            if Some(self.channel()) == self.rules.printer_channel {
                self.deselect(devices);
            }
            self.finish();
            return Ok(());
        };
        self.phase = Phase::Listing { line: next, last };
        if self.is_polling && devices.poll(self) {
            self.interrupt();
            return Ok(());
        }
        self.print_line_number(devices, number)?;
        self.charge(costs.list_line);
        if !devices.list_text(self, line)? {
            self.list_text(devices, line)?;
        }
        if self.rules.lists_after_new_line { Ok(()) } else { self.new_line(devices) }
    }

    fn list_text(&mut self, devices: &mut dyn Devices, line: u16) -> Result<(), Error> {
        let costs = &self.rules.costs;
        let tokens = self.line_text(line);
        let unquoted = tokens.split(|&byte| byte == b'"').step_by(2).flatten();
        let keywords_passed: u64 = unquoted.map(|token| u64::from(token.saturating_sub(0x80))).sum();
        let text = self.rules.dialect.list_as_printed(&tokens);
        self.charge(costs.list_keyword_passed * keywords_passed);
        for &code in b" ".iter().chain(&text) {
            self.charge(costs.list_character);
            devices.print(self, code)?;
        }
        Ok(())
    }
}
