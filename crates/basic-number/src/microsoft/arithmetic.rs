//! The operations that an interpreter calls.

use std::cmp::Ordering;

use basic_time::Cycles;

use super::calculator::{Calculator, Functions, Tables};
use super::costs::Table;
use super::count::Loop;
use super::error::NumberError;
use super::number::{Accumulator, Operand, Stored};
use super::prices::Prices;
use super::rules::Rules;
use super::work::Work;

/// One ROM's arithmetic.
///
/// Each operation adds to `cycles` what the ROM's routine takes from its entry through its return; the call is the
/// caller's to count. The tables of costs give the entries. Left out are the cycles
/// that depend on where an operand or a text crosses a page, and the last few before an error.
pub struct Arithmetic {
    pub(super) tables: Tables,
}

impl Arithmetic {
    /// Takes the ROM's table of costs, and then any of a variant, whose rows replace those.
    pub(super) const fn new(rules: Rules, costs: &[Table], functions: Functions) -> Self {
        Self { tables: Tables { prices: Prices::new(costs, &rules), rules, functions } }
    }

    #[inline(always)]
    fn calculator<'a>(&'a self, cycles: &'a mut Cycles) -> Calculator<'a> {
        Calculator::new(&self.tables, cycles)
    }

    #[inline(always)]
    fn paying<'a>(&'a self, work: Work, cycles: &'a mut Cycles) -> Calculator<'a> {
        let mut calculator = self.calculator(cycles);
        calculator.pay(work);
        calculator
    }

    /// The bytes that a number takes in memory: 4 or 5.
    #[inline(always)]
    pub const fn size(&self) -> u16 {
        self.tables.rules.layout.size()
    }

    /// The bytes of `x`, unrounded and free of cost.
    #[inline(always)]
    pub fn pack(&self, x: Accumulator) -> Stored {
        self.tables.rules.layout.pack(x)
    }

    /// The number in these bytes, free of cost.
    #[inline(always)]
    pub fn unpack(&self, stored: Stored) -> Accumulator {
        self.tables.rules.layout.unpack(stored)
    }

    /// The same, straight from memory, which is quicker for the host. A fifth byte that is no part of it is ignored.
    #[inline(always)]
    pub fn read(&self, bytes: &[u8; 5]) -> Accumulator {
        self.tables.rules.layout.read(bytes)
    }

    /// The value of the C64's pi key, free of cost.
    pub fn pi(&self) -> Accumulator {
        self.tables.rules.constants.pi
    }

    /// Loads the accumulator.
    #[inline(always)]
    pub fn load(&self, stored: Stored, cycles: &mut Cycles) -> Accumulator {
        self.paying(Work::Load, cycles);
        self.unpack(stored)
    }

    /// The same, straight from memory.
    #[inline(always)]
    pub fn load_from(&self, bytes: &[u8; 5], cycles: &mut Cycles) -> Accumulator {
        self.paying(Work::Load, cycles);
        self.read(bytes)
    }

    /// Stores the accumulator, which may round it.
    #[inline(always)]
    pub fn store(&self, x: &mut Accumulator, cycles: &mut Cycles) -> Result<Stored, NumberError> {
        Ok(self.pack(self.paying(Work::Store, cycles).copy_out(x)?))
    }

    /// Rounds, on a machine that puts that off. Elsewhere it is free and does nothing.
    #[inline(always)]
    pub fn round(&self, x: Accumulator, cycles: &mut Cycles) -> Result<Accumulator, NumberError> {
        self.calculator(cycles).round(x)
    }

    /// Makes a left operand, at the cost of [`round`](Self::round) alone.
    #[inline(always)]
    pub fn hold(&self, x: Accumulator, cycles: &mut Cycles) -> Result<Operand, NumberError> {
        self.calculator(cycles).hold(x).map(Operand)
    }

    /// `left + right`.
    #[inline(always)]
    pub fn add(&self, left: Operand, right: Accumulator, cycles: &mut Cycles) -> Result<Accumulator, NumberError> {
        self.calculator(cycles).add(left.0, right)
    }

    /// `left - right`.
    #[inline(always)]
    pub fn subtract(&self, left: Operand, right: Accumulator, cycles: &mut Cycles) -> Result<Accumulator, NumberError> {
        self.calculator(cycles).subtract(left.0, right)
    }

    /// `left * right`.
    #[inline(always)]
    pub fn multiply(&self, left: Operand, right: Accumulator, cycles: &mut Cycles) -> Result<Accumulator, NumberError> {
        self.calculator(cycles).multiply(left.0, right)
    }

    /// `left / right`.
    #[inline(always)]
    pub fn divide(&self, left: Operand, right: Accumulator, cycles: &mut Cycles) -> Result<Accumulator, NumberError> {
        self.calculator(cycles).divide(left.0, right)
    }

    /// `left ^ right`.
    pub fn power(&self, left: Operand, right: Accumulator, cycles: &mut Cycles) -> Result<Accumulator, NumberError> {
        self.calculator(cycles).power(left.0, right)
    }

    /// `x * 10`.
    pub fn multiply_by_ten(&self, x: Accumulator, cycles: &mut Cycles) -> Result<Accumulator, NumberError> {
        self.calculator(cycles).multiply_by_ten(x)
    }

    /// `ABS(x) / 10`.
    pub fn divide_by_ten(&self, x: Accumulator, cycles: &mut Cycles) -> Result<Accumulator, NumberError> {
        self.calculator(cycles).divide_by_ten(x)
    }

    /// `left` against `right`, from packing `left` until the comparison has returned.
    #[inline(always)]
    pub fn compare(&self, left: Operand, right: Accumulator, cycles: &mut Cycles) -> Ordering {
        self.paying(Work::CompareOperand, cycles).compare(right, left.0).reverse()
    }

    /// `stored + x`, as NEXT adds.
    #[inline(always)]
    pub fn add_stored(&self, stored: Stored, x: Accumulator, cycles: &mut Cycles) -> Result<Accumulator, NumberError> {
        self.paying(Work::AddStored, cycles).add(self.unpack(stored), x)
    }

    /// `x` against `stored`, as NEXT compares.
    #[inline(always)]
    pub fn compare_stored(&self, x: Accumulator, stored: Stored, cycles: &mut Cycles) -> Ordering {
        self.calculator(cycles).compare(x, self.unpack(stored))
    }

    /// All of NEXT's arithmetic: the sum of counter and step as it is stored, and how it stands against the limit.
    #[inline(always)]
    pub fn count(&self, numbers: Loop, cycles: &mut Cycles) -> Result<(Accumulator, Ordering), NumberError> {
        self.calculator(cycles).count(numbers)
    }

    /// The same for the usual round of a loop that counts up, which takes the host half the work. Any other is refused
    /// at no cost.
    #[inline(always)]
    pub fn count_up(&self, numbers: Loop, cycles: &mut Cycles) -> Option<(Accumulator, Ordering)> {
        self.calculator(cycles).count_up(numbers)
    }

    /// Passes over rounds of an empty loop that counts up, and gives the counter after them. Each costs `overhead`
    /// beside its arithmetic. If there are any, one more that does not end the loop is sure to fit within `time`.
    pub fn skip_rounds(&self, numbers: Loop, overhead: Cycles, time: Cycles, cycles: &mut Cycles) -> Accumulator {
        self.calculator(cycles).skip_rounds(numbers, overhead, time)
    }

    /// `-x`.
    #[inline(always)]
    pub fn negate(&self, x: Accumulator, cycles: &mut Cycles) -> Accumulator {
        self.calculator(cycles).negate(x)
    }

    /// ABS.
    #[inline(always)]
    pub fn abs(&self, x: Accumulator, cycles: &mut Cycles) -> Accumulator {
        self.calculator(cycles).abs(x)
    }

    /// -1, 0 or 1.
    #[inline(always)]
    pub fn sign(&self, x: Accumulator, cycles: &mut Cycles) -> i8 {
        self.calculator(cycles).sign(x)
    }

    /// SGN.
    #[inline(always)]
    pub fn sgn(&self, x: Accumulator, cycles: &mut Cycles) -> Accumulator {
        let sign = self.sign(x, cycles);
        self.paying(Work::Sgn, cycles).float_byte(sign, x)
    }

    /// INT.
    #[inline(always)]
    pub fn int(&self, x: Accumulator, cycles: &mut Cycles) -> Accumulator {
        self.calculator(cycles).int(x)
    }

    /// FIX.
    pub fn fix(&self, x: Accumulator, cycles: &mut Cycles) -> Accumulator {
        self.calculator(cycles).fix(x)
    }

    /// SQR.
    pub fn sqr(&self, x: Accumulator, cycles: &mut Cycles) -> Result<Accumulator, NumberError> {
        self.calculator(cycles).sqr(x)
    }

    /// LOG.
    pub fn log(&self, x: Accumulator, cycles: &mut Cycles) -> Result<Accumulator, NumberError> {
        self.calculator(cycles).log(x)
    }

    /// EXP.
    pub fn exp(&self, x: Accumulator, cycles: &mut Cycles) -> Result<Accumulator, NumberError> {
        self.calculator(cycles).exp(x)
    }

    /// SIN.
    pub fn sin(&self, x: Accumulator, cycles: &mut Cycles) -> Result<Accumulator, NumberError> {
        self.calculator(cycles).sin(x)
    }

    /// COS.
    pub fn cos(&self, x: Accumulator, cycles: &mut Cycles) -> Result<Accumulator, NumberError> {
        self.calculator(cycles).cos(x)
    }

    /// TAN.
    pub fn tan(&self, x: Accumulator, cycles: &mut Cycles) -> Result<Accumulator, NumberError> {
        self.calculator(cycles).tan(x)
    }

    /// ATN.
    pub fn atn(&self, x: Accumulator, cycles: &mut Cycles) -> Result<Accumulator, NumberError> {
        self.calculator(cycles).atn(x)
    }

    /// Rounds down to an integer. Tandy's routines include the check of the type.
    #[inline(always)]
    pub fn to_i16(&self, x: Accumulator, cycles: &mut Cycles) -> Result<i16, NumberError> {
        self.calculator(cycles).signed_word(x)
    }

    /// Rounds down to an address.
    #[inline(always)]
    pub fn to_u16(&self, x: Accumulator, cycles: &mut Cycles) -> Result<u16, NumberError> {
        self.calculator(cycles).address(x)
    }

    /// Rounds down to an integer as long as the mantissa.
    pub fn to_i32(&self, x: Accumulator, cycles: &mut Cycles) -> Result<i32, NumberError> {
        self.calculator(cycles).long_integer(x)
    }

    /// Converts an integer.
    #[inline(always)]
    pub fn from_i16(&self, n: i16, cycles: &mut Cycles) -> Accumulator {
        self.paying(Work::FromInteger, cycles).float(n.into(), 16, Accumulator::default())
    }

    /// Converts a line number or an address.
    #[inline(always)]
    pub fn from_u16(&self, n: u16, cycles: &mut Cycles) -> Accumulator {
        self.paying(Work::FromUnsigned, cycles).float(n.into(), self.tables.rules.unsigned_bits, Accumulator::default())
    }

    /// Converts a sign or a truth value.
    #[inline(always)]
    pub fn from_i8(&self, n: i8, cycles: &mut Cycles) -> Accumulator {
        self.calculator(cycles).float_byte(n, Accumulator::default())
    }

    /// Converts a byte.
    #[inline(always)]
    pub fn from_u8(&self, n: u8, cycles: &mut Cycles) -> Accumulator {
        self.paying(Work::FromByte, cycles).float(n.into(), 16, Accumulator::default())
    }

    /// Reads a number, and gives the offset of the character that ended it.
    ///
    /// The caller has fetched the first character; the other fetches are paid for here. The text may be tokenised.
    /// A result of zero may keep bytes of `previous`, the accumulator as it was.
    pub fn parse(
        &self,
        text: &[u8],
        previous: Accumulator,
        cycles: &mut Cycles,
    ) -> Result<(Accumulator, usize), NumberError> {
        self.calculator(cycles).parse(text, previous)
    }

    /// The text of STR$, which begins with a space or a minus.
    pub fn format(&self, x: Accumulator, cycles: &mut Cycles) -> Vec<u8> {
        self.calculator(cycles).format(x)
    }

    /// For PRINT USING: scales a positive number to as many whole digits as are written, and gives the power of ten
    /// that undoes it.
    pub fn scale_for_field(&self, x: Accumulator, cycles: &mut Cycles) -> Result<(Accumulator, i32), NumberError> {
        self.calculator(cycles).scale_for_field(x)
    }

    /// Rounds a number that is no larger than that, and writes all its digits, leading zeros too.
    pub fn digits_for_field(&self, x: Accumulator, cycles: &mut Cycles) -> Result<Vec<u8>, NumberError> {
        self.calculator(cycles).digits_for_field(x)
    }

    /// RND. `seed` is the RAM at [`seed_address`](Self::seed_address).
    ///
    /// Only the C64's RND(0) uses `noise`: the bytes at DC04, DC05, DC08 and DC09.
    pub fn rnd(
        &self,
        argument: Accumulator,
        seed: &mut [u8],
        noise: [u8; 4],
        cycles: &mut Cycles,
    ) -> Result<Accumulator, NumberError> {
        self.calculator(cycles).rnd(argument, seed, noise)
    }

    /// Where RND keeps its state.
    pub const fn seed_address(&self) -> u16 {
        self.tables.rules.generator.address
    }

    /// The bytes that RND's state takes.
    pub const fn seed_size(&self) -> usize {
        self.tables.rules.generator.formula.seed_size()
    }

    /// RND's state after a cold start.
    pub fn power_on_seed(&self) -> Vec<u8> {
        self.tables.rules.generator.formula.power_on_seed()
    }

    /// Moves RND from its state after a cold start to another, chosen by `noise`.
    pub fn scramble_seed(&self, seed: &mut [u8], noise: u64) {
        self.tables.rules.generator.formula.scramble(seed, noise);
    }
}
