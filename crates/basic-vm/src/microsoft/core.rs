//! The part of the interpreter that the fast path works on.

use basic_number::microsoft::typed::{Alert, Number};
use basic_number::microsoft::{Accumulator, Operand, Stored};
use basic_time::Cycles;

use super::costs::Conditional;
use super::error::{Code, Error};
use super::rules::Rules;
use super::tables::{Kind, Tables};
use crate::Ram;

/// Memory, the accumulators and the stacks, without any device.
///
/// The fields are borrowed and the methods inlined, so that the fast path can lend it local variables and constant
/// rules. Those then cost the host nothing to consult.
pub(super) struct Core<'a> {
    pub rules: &'static Rules,
    pub ram: &'a mut Ram,
    pub cycles: &'a mut Cycles,
    pub number: &'a mut Accumulator,
    pub work: &'a mut Registers,
}

/// What the ROM keeps in registers and on its stack while it works.
#[derive(Clone, Debug, Default)]
pub(super) struct Registers {
    /// The address of the descriptor of the string being worked on.
    pub text: u16,
    pub operands: Vec<Operand>,
    pub words: Vec<u16>,
    /// How many temporary descriptors are in use.
    pub temporaries: u8,
    /// The address of the innermost frame.
    pub stack: u16,
    /// BASIC-80's accumulator, the operands that wait for it, and a message that its arithmetic has yet to print.
    pub value: Number,
    pub values: Vec<Number>,
    pub alert: Option<Alert>,
    /// The cycles that garbage collection has taken.
    pub collecting: Cycles,
}

impl Core<'_> {
    #[inline(always)]
    pub fn tables(&self) -> Tables<'_> {
        Tables { ram: self.ram, rules: self.rules }
    }

    #[inline(always)]
    pub fn word(&self, address: u16) -> u16 {
        self.tables().word(address)
    }

    #[inline(always)]
    pub fn set_word(&mut self, address: u16, word: u16) {
        *self.ram.field_mut(address) = self.rules.word_bytes(word);
    }

    #[inline(always)]
    pub fn set_stored(&mut self, address: u16, Stored(bytes): Stored) {
        if self.rules.arithmetic.size() == 5 {
            let [first, rest @ ..] = self.ram.field_mut::<5>(address);
            (*first, *rest) = (bytes[0], [bytes[1], bytes[2], bytes[3], bytes[4]]);
        } else {
            *self.ram.field_mut(address) = [bytes[0], bytes[1], bytes[2], bytes[3]];
        }
    }

    #[inline(always)]
    pub fn charge(&mut self, cost: Cycles) {
        *self.cycles += cost;
    }

    #[inline(always)]
    pub fn pop_word(&mut self) -> u16 {
        self.work.words.pop().unwrap_or_default()
    }

    #[inline(always)]
    pub fn pop_byte(&mut self) -> u8 {
        self.pop_word() as u8
    }

    #[inline(always)]
    pub fn pop_operand(&mut self) -> Operand {
        self.work.operands.pop().unwrap_or_default()
    }

    /// Does something out of line, without forcing the caller's cycles and accumulator into memory.
    #[inline(always)]
    pub fn out_of_line<T>(&mut self, operation: impl FnOnce(&mut Core) -> T) -> T {
        let (mut cycles, mut number) = (*self.cycles, *self.number);
        let Self { rules, ram, work, .. } = self;
        let result = operation(&mut Core { rules, ram, work, cycles: &mut cycles, number: &mut number });
        (*self.cycles, *self.number) = (cycles, number);
        result
    }

    #[inline(always)]
    pub fn number_at(&mut self, address: u16) -> Accumulator {
        self.rules.arithmetic.load_from(self.ram.field(address), self.cycles)
    }

    /// Puts a variable's value in the accumulator for its kind.
    #[inline(always)]
    pub fn load(&mut self, address: u16, kind: Kind) {
        match kind {
            Kind::Real | Kind::Function => *self.number = self.number_at(address),
            Kind::Text => self.work.text = address,
            Kind::Integer => self.set_integer(self.ram.word_be(address) as i16),
        }
    }

    #[inline(always)]
    pub fn store_real(&mut self, address: u16) -> Result<(), Error> {
        let value = self.rules.arithmetic.store(self.number, self.cycles)?;
        self.set_stored(address, value);
        Ok(())
    }

    #[inline(always)]
    pub fn store_integer(&mut self, address: u16) -> Result<(), Error> {
        *self.number = self.rules.arithmetic.round(*self.number, self.cycles)?;
        let value = self.integer(*self.number)?;
        self.ram.set_array(address, value.to_be_bytes());
        Ok(())
    }

    #[inline(always)]
    pub fn set_integer(&mut self, value: i16) {
        *self.number = self.rules.arithmetic.from_i16(value, self.cycles);
    }

    #[inline(always)]
    pub fn set_byte(&mut self, value: u8) {
        *self.number = self.rules.arithmetic.from_u8(value, self.cycles);
    }

    #[inline(always)]
    pub fn set_truth(&mut self, is_true: bool) {
        // Each branch converts a constant, so that the optimiser can work both results out in advance.
        let arithmetic = self.rules.arithmetic;
        self.charge(self.rules.costs.comparison_holds.when(is_true));
        *self.number = if is_true { arithmetic.from_i8(-1, self.cycles) } else { arithmetic.from_i8(0, self.cycles) };
    }

    /// Pays what the ROM's test of a sign costs beyond that of a zero.
    #[inline(always)]
    pub fn test_sign(&mut self, number: Accumulator) {
        let costs = &self.rules.costs;
        if !number.is_zero() {
            self.charge(costs.nonzero_sign + costs.positive_sign.when(!number.is_negative()));
        }
    }

    /// Clears the accumulator's mantissa on a ROM whose conversion to an integer shifts it out.
    #[inline(always)]
    pub fn shift_out_mantissa(&mut self) {
        if self.rules.integers_clear_mantissa {
            *self.number = Accumulator::from_parts(0, self.number.exponent(), 0, 0);
        }
    }

    #[inline(always)]
    pub fn integer(&mut self, number: Accumulator) -> Result<i16, Error> {
        self.shift_out_mantissa();
        self.rules
            .arithmetic
            .to_i16(number, self.cycles)
            .map_err(|_| outside(number, "the value", "from -32768 to 32767"))
    }

    #[inline(always)]
    pub fn address(&mut self, number: Accumulator) -> Result<u16, Error> {
        self.shift_out_mantissa();
        self.rules.arithmetic.to_u16(number, self.cycles).map_err(|_| outside(number, "the value", "an address"))
    }

    #[inline(always)]
    pub fn byte(&mut self, number: Accumulator) -> Result<u8, Error> {
        self.shift_out_mantissa();
        self.test_sign(number);
        match self.rules.arithmetic.to_i16(number, self.cycles) {
            Ok(byte @ 0..=255) => Ok(byte as u8),
            _ => Err(outside(number, "the value", "from 0 to 255")),
        }
    }

    /// The accumulator as a subscript.
    #[inline(always)]
    pub fn subscript(&mut self) -> Result<u16, Error> {
        let number = *self.number;
        self.shift_out_mantissa();
        self.test_sign(number);
        match self.rules.arithmetic.to_i16(number, self.cycles) {
            Ok(subscript @ 0..) => Ok(subscript as u16),
            _ => Err(outside(number, "a subscript", "from 0 to 32767")),
        }
    }

    /// The left operand and the accumulator, as `AND` and `OR` take them.
    #[inline(always)]
    pub fn two_integers(&mut self) -> Result<(i16, i16), Error> {
        let (left, right) = (self.pop_operand().to_accumulator(), self.integer(*self.number)?);
        Ok((self.integer(left)?, right))
    }
}

#[cold]
fn outside(number: Accumulator, what: &str, range: &str) -> Error {
    Error::because(Code::IllegalQuantity, format!("{what} must be {range}, and it is {}", number.to_f64()))
}
