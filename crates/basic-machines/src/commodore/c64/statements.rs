//! The statements, functions and variables of BASIC that are this machine's own.

use basic_number::microsoft::Accumulator;
use basic_time::Cycles;
use basic_vm::microsoft::{Argument, Code, Error};

use super::address::*;
use super::board::Firmware;
use super::costs::basic as cost;
use super::kernal::{SCREEN, TAPE};
use super::rom;
use crate::commodore::peripherals::{END_OF_FILE, MISMATCH};

/// How many of each digit of `TI$` make one of the digit before it.
const TIME_BASES: [u32; 6] = [10, 10, 6, 10, 6, 10];
const JIFFIES_IN_A_SECOND: u32 = 60;
const NO_SECONDARY_ADDRESS: u8 = 0xFF;

impl Firmware<'_> {
    pub fn sys(&mut self, address: Accumulator) -> Result<(), Error> {
        let address = self.basic.address(address)?;
        self.spend(cost::ENTER_SYS);
        self.set_word(LINE_NUMBER, address);
        self.catch_up();
        self.hand_over(address, rom::AFTER_SYS);
        let cpu = &mut self.board.cpu;
        [cpu.a, cpu.x, cpu.y, cpu.p] = self.basic.ram.array(SYS_REGISTERS);
        Ok(())
    }

    pub fn usr(&mut self, argument: &Argument) -> Result<(), Error> {
        if self.is_running_code() {
            return Err(Error::because(Code::FormulaTooComplex, "USR cannot be used in an argument of machine code"));
        }
        self.set_result(argument);
        self.hand_over(USR_JUMP, rom::AFTER_USR);
        self.call_within_statement(rom::AFTER_USR);
        Ok(())
    }

    /// Sorts a statement's arguments into its numbers, as bytes, and its file's name, which it tells the KERNAL.
    fn file_arguments(&mut self, arguments: &[Argument]) -> Result<Vec<u8>, Error> {
        self.spend(cost::FILE_STATEMENT);
        self[NAME_LENGTH] = 0;
        let mut numbers = Vec::new();
        for argument in arguments {
            match argument {
                Argument::Number(number) => numbers.push(self.basic.byte(*number)?),
                Argument::Text(name) => self.name_file(name),
                _ => self.spend(cost::PER_FILE_ARGUMENT),
            }
        }
        Ok(numbers)
    }

    pub fn name_file(&mut self, name: &[u8]) {
        let address = self.park_text(name);
        self[NAME_LENGTH] = name.len() as u8;
        self.set_word(NAME, address);
    }

    /// Takes a file's number, and perhaps its device, secondary address and name.
    fn describe_channel(&mut self, arguments: &[Argument]) -> Result<(), Error> {
        let mut numbers = self.file_arguments(arguments)?.into_iter();
        (self[FILE_NUMBER], self[DEVICE]) = (numbers.next().unwrap_or(0), numbers.next().unwrap_or(TAPE));
        let usual = if self[DEVICE] >= SCREEN { NO_SECONDARY_ADDRESS } else { 0 };
        self[SECONDARY_ADDRESS] = numbers.next().unwrap_or(usual);
        Ok(())
    }

    /// Takes a program's name, device and secondary address, as far as they are given.
    pub fn describe_program(&mut self, arguments: &[Argument]) -> Result<(), Error> {
        let mut numbers = self.file_arguments(arguments)?.into_iter();
        (self[DEVICE], self[SECONDARY_ADDRESS]) = (numbers.next().unwrap_or(TAPE), numbers.next().unwrap_or(0));
        Ok(())
    }

    /// Leaves the rest of a statement to the hook on a vector, with a value in A, and says whether there is one.
    fn hand_to_hook(&mut self, vector: u16, a: u8, then: u16) -> bool {
        let is_hooked = self.is_hooked(vector);
        if is_hooked {
            self.hand_over(self.word(vector), then);
            self.board.cpu.a = a;
        }
        is_hooked
    }

    pub fn open_statement(&mut self, arguments: &[Argument]) -> Result<(), Error> {
        self.describe_channel(arguments)?;
        if self.hand_to_hook(OPEN_VECTOR, 0, rom::AFTER_FILE_CALL) { Ok(()) } else { Ok(self.open()?) }
    }

    pub fn close_statement(&mut self, arguments: &[Argument]) -> Result<(), Error> {
        self.describe_channel(arguments)?;
        if !self.hand_to_hook(CLOSE_VECTOR, self[FILE_NUMBER], rom::AFTER_FILE_CALL) {
            self.close(self[FILE_NUMBER]);
        }
        Ok(())
    }

    pub fn save_statement(&mut self, arguments: &[Argument]) -> Result<(), Error> {
        self.describe_program(arguments)?;
        self.set_word(SAVE_START, self.word(PROGRAM_START));
        self.set_word(TRANSFER_END, self.word(VARIABLES_START));
        if self.hand_to_hook(SAVE_VECTOR, 0, rom::AFTER_FILE_CALL) { Ok(()) } else { Ok(self.save()?) }
    }

    /// `LOAD`, or `VERIFY`.
    pub fn load_statement(&mut self, arguments: &[Argument], verifying: bool) -> Result<(), Error> {
        self.describe_program(arguments)?;
        (self[BASIC_VERIFYING], self[VERIFYING]) = (verifying.into(), verifying.into());
        self.set_word(LOAD_START, self.word(PROGRAM_START));
        if self.hand_to_hook(LOAD_VECTOR, verifying.into(), rom::AFTER_LOAD) {
            return Ok(());
        }
        let end = self.load().map_err(|error| error.about(&crate::commodore::petscii::file_name(&self.file_name())))?;
        self.finish_load(end)
    }

    /// As a command it replaces the program. Within one it keeps the variables and starts again from the first line.
    pub fn finish_load(&mut self, end: u16) -> Result<(), Error> {
        if self[BASIC_VERIFYING] != 0 {
            return self.finish_verify();
        }
        if self[STATUS] & !END_OF_FILE != 0 {
            return Err(rom::numbered_error(rom::LOAD_ERROR));
        }
        if self.basic.is_direct() {
            self.set_word(VARIABLES_START, end);
            self.basic.relink();
            self.forget_files();
            self.basic.clear();
            self.basic.finish();
        } else {
            self.basic.relink();
            self.basic.restart();
        }
        Ok(())
    }

    fn finish_verify(&mut self) -> Result<(), Error> {
        if self[STATUS] & MISMATCH != 0 {
            return Err(rom::numbered_error(rom::VERIFY_ERROR));
        }
        self.print_text(b"\rOK\r");
        Ok(())
    }

    pub fn give_status(&mut self) {
        self.spend(super::costs::CALL + super::costs::JUMP);
        let status = self.status();
        let number = self.basic.calculate(|arithmetic, cycles| arithmetic.from_i8(status as i8, cycles));
        self.basic.set_number(number);
    }

    pub fn give_jiffies(&mut self) {
        self.unmask();
        let jiffies = self.jiffies();
        let zero_bytes = jiffies.leading_zeros() / 8 % 4;
        self.spend(cost::READ_CLOCK + cost::SKIP_ZERO_BYTE * u64::from(zero_bytes));
        // After the leading zero bytes, normalising costs as much as it does for a 16-bit number.
        self.basic
            .calculate(|arithmetic, cycles| arithmetic.from_u16((jiffies << (8 * zero_bytes) >> 16) as u16, cycles));
        let number = match jiffies.checked_ilog2() {
            Some(top_bit) => Accumulator::from_parts(0, 129 + top_bit as u8, jiffies << (31 - top_bit), 0),
            None => Accumulator::from_parts(0, 0, 0, 0),
        };
        self.basic.set_number(number);
    }

    pub fn give_time_of_day(&mut self) -> Result<(), Error> {
        self.unmask();
        self.spend(cost::READ_CLOCK + cost::MAKE_TIME_TEXT);
        let (mut rest, mut text) = (self.jiffies() / JIFFIES_IN_A_SECOND, [0; 6]);
        for (place, base) in TIME_BASES.into_iter().enumerate().rev() {
            let digit = rest % base;
            let steps = if place % 2 == 0 { digit + 1 } else { base - digit };
            self.spend(cost::TIME_DIGIT + cost::TIME_DIGIT_PER_STEP * u64::from(steps));
            (text[place], rest) = (b'0' + digit as u8, rest / base);
        }
        self.basic.set_text(&text)
    }

    pub fn set_time_of_day(&mut self, text: &[u8]) -> Result<(), Error> {
        if text.len() != TIME_BASES.len() || !text.iter().all(u8::is_ascii_digit) {
            return Err(Error::because(Code::IllegalQuantity, "TI$ takes six digits: hours, minutes and seconds"));
        }
        let (mut seconds, mut sum) = (0, Accumulator::default());
        for (digit, base) in text.iter().map(|digit| digit - b'0').zip(TIME_BASES) {
            seconds = seconds * base + u32::from(digit);
            // The original works in floating point, where multiplying by six is the same work as by ten.
            self.spend(cost::READ_TIME_DIGIT);
            sum = self.basic.calculate(|arithmetic, cycles| {
                let digit = arithmetic.from_i8(digit as i8, cycles);
                let sum = arithmetic.add(arithmetic.hold(sum, &mut Cycles::default())?, digit, cycles)?;
                arithmetic.multiply_by_ten(sum, cycles)
            })?;
        }
        self.basic.calculate(|arithmetic, cycles| arithmetic.to_i32(sum, cycles))?;
        self.catch_up();
        self.unmask();
        self.set_jiffies(seconds * JIFFIES_IN_A_SECOND);
        Ok(())
    }
}
