//! The interpreter's arithmetic as machine code sees it, with the accumulator and the second operand in the zero page.

use basic_chips::cpu::Mos6502;
use basic_number::microsoft::{Accumulator, C64, NumberError, Stored};
use basic_syntax::{Keyword, Operator};
use basic_time::Cycles;
use basic_vm::microsoft::{Argument, Code};

use super::{Next, Outcome};
use crate::commodore::c64::address::{ASSIGNED_VARIABLE, LINE_NUMBER};
use crate::commodore::c64::board::Firmware;
use crate::commodore::c64::costs::basic as cost;

/// Each is an exponent, four bytes of mantissa and a sign.
const ACCUMULATOR: u16 = 0x61;
const OPERAND: u16 = 0x69;
const MANTISSA: u16 = ACCUMULATOR + 1;
const ROUNDING_BYTE: u16 = 0x70;
const NUMBER_TEXT: u16 = 0x100;
const HALF: Stored = Stored([0x80, 0, 0, 0, 0]);

impl Firmware<'_> {
    fn unpacked(&self, address: u16, rounding_byte: u8) -> Accumulator {
        let [exponent, mantissa @ .., sign] = self.basic.ram.array::<6>(address);
        Accumulator::from_parts(sign, exponent, u32::from_be_bytes(mantissa), rounding_byte)
    }

    fn set_unpacked(&mut self, address: u16, number: Accumulator) {
        let [a, b, c, d] = number.mantissa().to_be_bytes();
        self.basic.ram.set_array(address, [number.exponent(), a, b, c, d, number.sign_byte()]);
    }

    pub(super) fn accumulator(&self) -> Accumulator {
        self.unpacked(ACCUMULATOR, self[ROUNDING_BYTE])
    }

    pub(super) fn set_accumulator(&mut self, number: Accumulator) {
        self.set_unpacked(ACCUMULATOR, number);
        self[ROUNDING_BYTE] = number.rounding_byte();
    }

    /// Works something out from the accumulator, and pays for it.
    fn with_accumulator<T>(&mut self, work: impl FnOnce(Accumulator, &mut Cycles) -> T) -> T {
        let number = self.accumulator();
        self.basic.calculate(|_, cycles| work(number, cycles))
    }

    /// Replaces the accumulator with a function of it.
    pub(super) fn calculate(
        &mut self,
        work: impl FnOnce(Accumulator, &mut Cycles) -> Result<Accumulator, NumberError>,
    ) -> Outcome {
        let result = self.with_accumulator(work)?;
        self.set_accumulator(result);
        self.give(result.exponent())
    }

    pub(super) fn a_and_y(&self) -> u16 {
        u16::from_le_bytes([self.board.cpu.a, self.board.cpu.y])
    }

    /// The number in memory at A and Y.
    fn stored(&mut self) -> Stored {
        Stored([0, 1, 2, 3, 4].map(|offset| self.read_data(self.a_and_y().wrapping_add(offset))))
    }

    pub(super) fn load_number(&mut self) -> Outcome {
        let stored = self.stored();
        self.calculate(|_, cycles| Ok(C64.load(stored, cycles)))
    }

    pub(super) fn store_number(&mut self) -> Outcome {
        let mut number = self.accumulator();
        let Stored(bytes) = self.basic.calculate(|_, cycles| C64.store(&mut number, cycles))?;
        self.set_accumulator(number);
        self.basic.ram.write_all(self.x_and_y(), &bytes);
        self.give(bytes[0])
    }

    pub(super) fn load_operand(&mut self) -> Outcome {
        self.spend(cost::MOVE_NUMBER);
        let number = C64.unpack(self.stored());
        self.set_unpacked(OPERAND, number);
        self.give(self[ACCUMULATOR])
    }

    pub(super) fn keep_operand(&mut self) -> Outcome {
        self.spend(cost::MOVE_NUMBER);
        self.set_unpacked(OPERAND, self.accumulator());
        self[ROUNDING_BYTE] = 0;
        self.give(self[ACCUMULATOR])
    }

    pub(super) fn recall_operand(&mut self) -> Outcome {
        self.spend(cost::MOVE_NUMBER);
        let operand = self.unpacked(OPERAND, 0);
        self.calculate(|_, _| Ok(operand))
    }

    pub(super) fn operate_on_memory(&mut self, operator: Operator) -> Outcome {
        self.load_operand()?;
        self.operate(operator)
    }

    /// The second operand stands on the left.
    pub(super) fn operate(&mut self, operator: Operator) -> Outcome {
        let left = C64.hold(self.unpacked(OPERAND, 0), &mut Cycles::default())?;
        self.calculate(|right, cycles| match operator {
            Operator::Add => C64.add(left, right, cycles),
            Operator::Subtract => C64.subtract(left, right, cycles),
            Operator::Multiply => C64.multiply(left, right, cycles),
            Operator::Divide => C64.divide(left, right, cycles),
            _ => C64.power(left, right, cycles),
        })
    }

    pub(super) fn apply(&mut self, function: Keyword) -> Outcome {
        self.calculate(|x, cycles| match function {
            Keyword::Sgn => Ok(C64.sgn(x, cycles)),
            Keyword::Abs => Ok(C64.abs(x, cycles)),
            Keyword::Int => Ok(C64.int(x, cycles)),
            Keyword::Sqr => C64.sqr(x, cycles),
            Keyword::Log => C64.log(x, cycles),
            Keyword::Exp => C64.exp(x, cycles),
            Keyword::Sin => C64.sin(x, cycles),
            Keyword::Cos => C64.cos(x, cycles),
            Keyword::Tan => C64.tan(x, cycles),
            Keyword::Atn => C64.atn(x, cycles),
            _ => Ok(C64.negate(x, cycles)),
        })
    }

    pub(super) fn round(&mut self) -> Outcome {
        self.calculate(|x, cycles| C64.round(x, cycles))
    }

    pub(super) fn random(&mut self) -> Outcome {
        let (noise, mut seed) = (self.timer_noise(), self.basic.ram.array::<5>(C64.seed_address()));
        self.calculate(|x, cycles| C64.rnd(x, &mut seed, noise, cycles))?;
        self.just(|firmware| firmware.basic.ram.set_array(C64.seed_address(), seed))
    }

    pub(super) fn random_by_sign(&mut self, sign: i8) -> Outcome {
        if sign >= 0 {
            self.set_accumulator(C64.from_i8(sign, &mut Cycles::default()));
        }
        self.random()
    }

    pub(super) fn add_half(&mut self) -> Outcome {
        self.calculate(|x, cycles| C64.add_stored(HALF, x, cycles))
    }

    pub(super) fn store_in_variable(&mut self) -> Outcome {
        [self.board.cpu.x, self.board.cpu.y] = self.basic.ram.array(ASSIGNED_VARIABLE);
        self.store_number()
    }

    /// Reads the number at the text pointer, which machine code may have pointed anywhere.
    pub(super) fn read_number(&mut self) -> Outcome {
        let (start, old) = (self.basic.text_pointer(), self.accumulator());
        let text = self.basic.ram.slice(start, 255).to_vec();
        let (number, length) = self.basic.calculate(|_, cycles| C64.parse(&text, old, cycles))?;
        self.basic.set_text_pointer(start.wrapping_add(length as u16));
        self.calculate(|_, _| Ok(number))
    }

    pub(super) fn float(&mut self, integer: i16) -> Outcome {
        let number = self.basic.calculate(|_, cycles| C64.from_i16(integer, cycles));
        self.just(|firmware| firmware.set_result(&Argument::Number(number)))
    }

    /// Converts the word at the top of the mantissa, which is negative if the carry is clear.
    pub(super) fn float_word(&mut self) -> Outcome {
        let (word, is_unsigned) = (self.basic.ram.word_be(MANTISSA), self.board.cpu.flag(Mos6502::CARRY));
        self.calculate(|_, cycles| {
            Ok(if is_unsigned { C64.from_u16(word, cycles) } else { C64.from_i16(word as i16, cycles) })
        })
    }

    pub(super) fn give_sign(&mut self) -> Outcome {
        let sign = self.with_accumulator(|number, cycles| C64.sign(number, cycles));
        self.give(sign as u8)
    }

    pub(super) fn compare(&mut self) -> Outcome {
        let stored = self.stored();
        let ordering = self.with_accumulator(|number, cycles| C64.compare_stored(number, stored, cycles));
        self.give(ordering as u8)
    }

    fn set_integer(&mut self, integer: i32) {
        self.basic.ram.set_array(MANTISSA, integer.to_be_bytes());
    }

    pub(super) fn truncate(&mut self) -> Outcome {
        let integer = self.with_accumulator(|number, cycles| C64.to_i32(number, cycles))?;
        self.just(|firmware| firmware.set_integer(integer))
    }

    /// The high byte in A and the low in Y.
    pub(super) fn give_integer(&mut self) -> Outcome {
        let integer = self.with_accumulator(|number, cycles| C64.to_i16(number, cycles))?;
        self.set_integer(integer.into());
        [self.board.cpu.a, self.board.cpu.y] = integer.to_be_bytes();
        Ok(Next::Return)
    }

    pub(super) fn give_address(&mut self) -> Outcome {
        let address = self.with_accumulator(|number, cycles| C64.to_u16(number, cycles))?;
        self.set_integer(address.into());
        self.set_word(LINE_NUMBER, address);
        [self.board.cpu.a, self.board.cpu.y] = address.to_be_bytes();
        Ok(Next::Return)
    }

    /// The byte in X, and the character after it in A.
    pub(super) fn give_byte(&mut self) -> Outcome {
        let integer = self.with_accumulator(|number, cycles| C64.to_i16(number, cycles))?;
        self.board.cpu.x = integer.try_into().map_err(|_| Code::IllegalQuantity)?;
        self.set_integer(integer.into());
        self.this_character()
    }

    /// Leaves the digits at the bottom of the stack's page, with A and Y pointing at them.
    pub(super) fn format_number(&mut self) -> Outcome {
        let text = self.with_accumulator(|number, cycles| C64.format(number, cycles));
        self.basic.ram.write_all(NUMBER_TEXT, &[&text[..], &[0]].concat());
        [self.board.cpu.a, self.board.cpu.y] = NUMBER_TEXT.to_le_bytes();
        Ok(Next::Return)
    }

    /// Prints the word whose high byte is in A and low byte in X.
    pub(super) fn print_word(&mut self) -> Outcome {
        let word = u16::from_be_bytes([self.board.cpu.a, self.board.cpu.x]);
        let number = self.basic.calculate(|_, cycles| C64.from_u16(word, cycles));
        let text = self.basic.calculate(|_, cycles| C64.format(number, cycles));
        self.just(|firmware| firmware.print_text(text.trim_ascii_start()))
    }
}
