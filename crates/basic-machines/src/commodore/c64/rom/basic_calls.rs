//! The interpreter's routines as machine code sees them: reading the program's text, changing it, and printing.

use basic_chips::cpu::Mos6502;
use basic_syntax::{C64, Keyword};
use basic_time::Cycles;
use basic_vm::microsoft::{Argument, Code, Error};

use super::{CONTINUE_LINE, Next, Outcome};
use crate::commodore::c64::address::*;
use crate::commodore::c64::board::Firmware;
use crate::commodore::c64::costs::basic as cost;

/// $FF for a string and 0 for a number [VALTYP].
pub(super) const VALUE_TYPE: u16 = 0x0D;
/// Where `NEXT_TEMPORARY` points with no temporary descriptor in use, and with all three.
const TEMPORARIES: (u8, u8) = (0x19, 0x22);
const DATA_POINTER: u16 = 0x41;
const VARIABLE: u16 = 0x47;
/// The part of the accumulator that points at a string's descriptor.
pub(super) const DESCRIPTOR: u16 = 0x64;
const INPUT_BUFFER_SIZE: usize = 89;

impl Firmware<'_> {
    pub(super) fn cold_start(&mut self) -> Outcome {
        self.start_basic();
        self.clear_screen();
        self.greet();
        self.warm_start()
    }

    /// It leaves the address of the program's end marker, by which a program is recovered after `NEW`.
    pub(super) fn call_relink(&mut self) -> Outcome {
        self.basic.relink();
        let next = |&line: &u16| Some(self.word(line)).filter(|&next| next > line && next >= 0x100);
        let end = std::iter::successors(Some(self.word(PROGRAM_START)), next).last().unwrap_or_default();
        self.set_word(STRING_POINTER, end);
        (self.board.cpu.x, self.board.cpu.y) = (end as u8, 1);
        self.give(0)
    }

    pub(super) fn call_clear(&mut self) -> Outcome {
        self.forget_files();
        self.just(|firmware| firmware.basic.clear())
    }

    pub(super) fn call_new(&mut self) -> Outcome {
        let start = self.word(PROGRAM_START);
        self.basic.ram.write_all(start, &[0, 0]);
        self.set_word(VARIABLES_START, start.wrapping_add(2));
        self.rewind()?;
        self.call_clear()
    }

    pub(super) fn rewind(&mut self) -> Outcome {
        self.basic.set_text_pointer(self.word(PROGRAM_START).wrapping_sub(1));
        Ok(Next::Return)
    }

    pub(super) fn rewind_data(&mut self) -> Outcome {
        self.spend(cost::RESTORE);
        self.just(|firmware| firmware.set_word(DATA_POINTER, firmware.word(PROGRAM_START).wrapping_sub(1)))
    }

    pub(super) fn call_run(&mut self) -> Outcome {
        self[MESSAGES] = 0;
        self.call_clear()?;
        self.rewind()
    }

    /// The address of the first line with at least the number last read, and whether it has that number.
    fn find_numbered_line(&mut self) -> (u16, bool) {
        let (wanted, mut line) = (self.word(LINE_NUMBER), self.word(PROGRAM_START));
        while self.word(line) > line && self.word(line.wrapping_add(2)) < wanted {
            self.spend(cost::PASS_LINE);
            line = self.word(line);
        }
        (line, self.word(line) > line && self.word(line.wrapping_add(2)) == wanted)
    }

    pub(super) fn call_find_line(&mut self) -> Outcome {
        let (line, found) = self.find_numbered_line();
        self.set_word(FOUND_LINE, line);
        self.board.cpu.set_flag(Mos6502::CARRY, found);
        Ok(Next::Return)
    }

    pub(super) fn go_to_line(&mut self) -> Outcome {
        let (line, true) = self.find_numbered_line() else { return Err(Code::UndefinedLine.into()) };
        self.basic.set_text_pointer(line.wrapping_sub(1));
        Ok(Next::Return)
    }

    pub(super) fn next_character(&mut self) -> Outcome {
        self.spend(cost::NEXT_CHARACTER);
        self.basic.set_text_pointer(self.basic.text_pointer().wrapping_add(1));
        self.this_character()
    }

    /// Passes any spaces. Zero is set at the end of a statement, and carry is clear at a digit.
    pub(super) fn this_character(&mut self) -> Outcome {
        let mut pointer = self.basic.text_pointer();
        while self[pointer] == b' ' && pointer != u16::MAX {
            self.spend(cost::SKIP_SPACE);
            pointer += 1;
        }
        self.basic.set_text_pointer(pointer);
        let code = self[pointer];
        self.spend(cost::THIS_CHARACTER + if code < b':' { cost::TEST_FOR_DIGIT } else { Cycles::ZERO });
        self.board.cpu.a = code;
        self.board.cpu.test(if code < b':' { code } else { code - b':' });
        self.board.cpu.set_flag(Mos6502::CARRY, !code.is_ascii_digit());
        Ok(Next::Return)
    }

    pub(super) fn is_at_end(&mut self) -> Result<bool, Error> {
        self.this_character().map(|_| self.board.cpu.flag(Mos6502::ZERO))
    }

    pub(super) fn leave_if_ended(&mut self) -> Outcome {
        if self.is_at_end()? {
            self.pull_word();
        }
        Ok(Next::Return)
    }

    pub(super) fn expect(&mut self, code: u8) -> Outcome {
        self.spend(cost::CHECK_CHARACTER);
        if self[self.basic.text_pointer()] != code {
            return Err(Error::because(Code::Syntax, "the machine code expects other arguments"));
        }
        self.board.cpu.y = 0;
        self.next_character()
    }

    pub(super) fn read_line_number(&mut self) -> Outcome {
        let mut number = 0_u16;
        self.this_character()?;
        while self.board.cpu.a.is_ascii_digit() {
            self.spend(cost::LINE_NUMBER_DIGIT);
            if number > C64.highest_line / 10 {
                return Err(Code::Syntax.into());
            }
            number = number * 10 + u16::from(self.board.cpu.a - b'0');
            self.next_character()?;
        }
        self.just(|firmware| firmware.set_word(LINE_NUMBER, number))
    }

    /// Puts text where the string that was last freed would lie, and returns its address.
    pub fn park_text(&mut self, text: &[u8]) -> u16 {
        let address = self.word(STRINGS_START).wrapping_sub(text.len() as u16);
        let address = if address >= self.basic.arrays_end() { address } else { self.word(TAPE_BUFFER) };
        self.basic.ram.write_all(address, text);
        address
    }

    /// Leaves a value where the original's expressions do.
    pub fn set_result(&mut self, value: &Argument) {
        match value {
            Argument::Number(number) => {
                self[VALUE_TYPE] = 0;
                self.set_accumulator(*number);
            }
            Argument::Text(text) => {
                let [low, high] = self.park_text(text).to_le_bytes();
                self.set_temporary_result([text.len() as u8, low, high]);
            }
            Argument::Variable(descriptor) => {
                self[VALUE_TYPE] = 0xFF;
                self.set_word(DESCRIPTOR, *descriptor);
            }
            _ => {}
        }
    }

    /// A descriptor that the rest of the expression is not using.
    pub(super) fn free_descriptor(&self) -> u16 {
        self[NEXT_TEMPORARY].clamp(TEMPORARIES.0, TEMPORARIES.1).into()
    }

    /// Leaves a string that no variable holds, given its length and address.
    pub(super) fn set_temporary_result(&mut self, descriptor: [u8; 3]) {
        let place = self.free_descriptor();
        self.basic.ram.set_array(place, descriptor);
        self.set_result(&Argument::Variable(place));
    }

    fn expression(&mut self) -> Result<Argument, Error> {
        let (basic, mut wiring) = self.split();
        basic.evaluate_here(&mut wiring)
    }

    /// Lets a statement's routine have the rest of the text.
    pub(super) fn carry_out(&mut self, keyword: Keyword) -> Outcome {
        let token = C64.token(keyword).ok_or(Code::Syntax)? as u8;
        let (basic, mut wiring) = self.split();
        basic.statement_here(&mut wiring, token).map(|()| Next::Return)
    }

    pub(super) fn evaluate(&mut self) -> Outcome {
        let value = self.expression()?;
        self.just(|firmware| firmware.set_result(&value))
    }

    pub(super) fn check_type(&mut self, wants_text: bool) -> Outcome {
        self.spend(cost::CHECK_TYPE);
        if (self[VALUE_TYPE] != 0) == wants_text { Ok(Next::Return) } else { Err(Code::TypeMismatch.into()) }
    }

    pub(super) fn evaluate_number(&mut self) -> Outcome {
        self.evaluate()?;
        self.check_type(false)
    }

    pub(super) fn evaluate_in_brackets(&mut self) -> Outcome {
        self.expect(b'(')?;
        self.evaluate()?;
        self.expect(b')')
    }

    pub(super) fn evaluate_byte(&mut self) -> Outcome {
        self.evaluate_number()?;
        self.give_byte()
    }

    pub(super) fn evaluate_next_byte(&mut self) -> Outcome {
        self.expect(b',')?;
        self.evaluate_byte()
    }

    pub(super) fn evaluate_address_and_byte(&mut self) -> Outcome {
        self.evaluate_number()?;
        self.give_address()?;
        self.evaluate_next_byte()
    }

    pub(super) fn find_variable(&mut self) -> Outcome {
        let start = self.basic.text_pointer();
        let name = self.basic.ram.slice(start, INPUT_BUFFER_SIZE);
        let suffix = name.iter().copied().find(|&code| !code.is_ascii_alphanumeric() && code != b' ');
        let (basic, mut wiring) = self.split();
        let address = basic.variable_here(&mut wiring)?;
        self[VALUE_TYPE] = if suffix == Some(b'$') { 0xFF } else { 0 };
        self[VALUE_TYPE + 1] = if suffix == Some(b'%') { 0x80 } else { 0 };
        self.set_word(VARIABLE, address);
        [self.board.cpu.a, self.board.cpu.y] = address.to_le_bytes();
        Ok(Next::Return)
    }

    /// The length of the last string in A, and its address in X and Y.
    pub(super) fn give_string(&mut self) -> Outcome {
        self.spend(cost::FREE_STRING);
        let [length, low, high] = self.basic.ram.array(self.word(DESCRIPTOR));
        self.basic.ram.set_array(STRING_POINTER, [low, high]);
        (self.board.cpu.x, self.board.cpu.y) = (low, high);
        self.give(length)
    }

    /// The same with the length in Y too, and the string done with.
    pub(super) fn give_length(&mut self) -> Outcome {
        self.check_type(true)?;
        self.give_string()?;
        (self[VALUE_TYPE], self.board.cpu.x, self.board.cpu.y) = (0, 0, self.board.cpu.a);
        Ok(Next::Return)
    }

    pub(super) fn read_file_name(&mut self) -> Outcome {
        let Argument::Text(name) = self.expression()? else { return Err(Code::TypeMismatch.into()) };
        self.just(|firmware| firmware.name_file(&name))
    }

    pub(super) fn read_file_arguments(&mut self) -> Outcome {
        let mut arguments = Vec::new();
        while arguments.len() < 3 && !self.is_at_end()? {
            if !arguments.is_empty() {
                self.expect(b',')?;
            }
            arguments.push(self.expression()?);
        }
        self.describe_program(&arguments).map(|()| Next::Return)
    }

    pub(super) fn call_print(&mut self, code: u8) -> Outcome {
        self.print_text(&[code]);
        self.give(code)
    }

    /// Prints the text at A and Y, which a zero or a quote ends.
    pub(super) fn print_terminated(&mut self) -> Outcome {
        let start = self.a_and_y();
        let codes = (0..255).map(|offset| self.read(start.wrapping_add(offset)));
        let text: Vec<u8> = codes.take_while(|&code| code != 0 && code != b'"').collect();
        self.just(|firmware| firmware.print_text(&text))
    }

    pub(super) fn print_string(&mut self) -> Outcome {
        self.give_string()?;
        let text = self.basic.ram.slice(self.x_and_y(), self.board.cpu.a.into()).to_vec();
        self.just(|firmware| firmware.print_text(&text))
    }

    pub(super) fn call_read_line(&mut self) -> Outcome {
        if !self.board.editing {
            self.start_line();
        }
        self.board.cpu.pc = CONTINUE_LINE;
        self.call_continue_line()
    }

    pub(super) fn call_continue_line(&mut self) -> Outcome {
        self.take_inputs(self.now());
        let Some(line) = self.continue_line()? else {
            return Ok(if self.is_hooked(INPUT_VECTOR) { Next::Jump(self.board.cpu.pc) } else { Next::Wait });
        };
        self.basic.ram.write_all(INPUT_BUFFER, &[&line[..], &[0]].concat());
        self.give_word(INPUT_BUFFER - 1)
    }

    /// Tokenises the input buffer from the text pointer on. Y is left 5 more than the length.
    pub(super) fn tokenise_buffer(&mut self) -> Outcome {
        let typed = self.basic.ram.slice(INPUT_BUFFER | self.basic.text_pointer() & 0xFF, INPUT_BUFFER_SIZE);
        let typed = typed.split(|&code| code == 0).next().unwrap_or_default().to_vec();
        self.spend(cost::TOKENISE_PER_CHARACTER * typed.len() as u64);
        let tokens = C64.tokenise(&typed);
        self.basic.ram.write_all(INPUT_BUFFER, &[&tokens[..], &[0]].concat());
        self.basic.set_text_pointer(INPUT_BUFFER - 1);
        self.board.cpu.y = tokens.len() as u8 + 5;
        Ok(Next::Return)
    }
}
