//! The accumulator: arithmetic on it, and converting it from one type to another.
//!
//! An integer fills only two of its bytes. The third, which has the sign of a single or a double, keeps what the last
//! of those left there. That *residue* is followed in memory, since it becomes the sign of a zero made afterwards.

use basic_number::microsoft::typed::{Calculator, Number, Precision};

use super::layout::{CONSTANT_RESIDUE, RESIDUE};
use crate::microsoft::basic::Basic;
use crate::microsoft::error::{Code, Error};

impl Basic {
    /// Does some arithmetic, pays for it, and keeps any alert until it can be printed.
    #[inline(always)]
    pub(in crate::microsoft) fn compute<T>(&mut self, work: impl FnOnce(&mut Calculator) -> T) -> T {
        let (cycles, alert) = (self.cycles, self.work.alert);
        let mut calculator = Calculator { cycles, alert, cycles_at_alert: cycles, residue: self.ram[RESIDUE] };
        let result = work(&mut calculator);
        let has_failed = calculator.alert.is_some() && self.has_handler();
        self.cycles = if has_failed { calculator.cycles_at_alert } else { calculator.cycles };
        (self.work.alert, self.ram[RESIDUE]) = (calculator.alert, calculator.residue);
        result
    }

    /// The same, for arithmetic whose result goes in the accumulator.
    #[inline(always)]
    pub(super) fn compute_value(&mut self, work: impl FnOnce(&mut Calculator) -> Number) {
        let result = self.compute(work);
        self.set_typed(result);
    }

    /// Puts one of BASIC-80's numbers in the accumulator, which is how a function is given its value.
    #[inline]
    pub fn set_typed(&mut self, number: Number) {
        if let Some(byte) = number.sign_byte() {
            self.ram[RESIDUE] = byte;
        }
        self.work.value = number;
    }

    /// The original unpacks a constant into a buffer and copies that whole, so an integer brings along the residue of
    /// the last single or double that was unpacked.
    #[inline]
    pub(super) fn load_constant(&mut self, number: Number) {
        match number.bytes().nth(2) {
            Some(third) => self.ram[CONSTANT_RESIDUE] = third,
            None => self.ram[RESIDUE] = self.ram[CONSTANT_RESIDUE],
        }
        self.set_typed(number);
    }

    /// Takes back the last number that was put aside.
    pub(super) fn pop_value(&mut self) -> Number {
        self.work.values.pop().unwrap_or_default()
    }

    /// Gives the accumulator another type.
    pub(super) fn convert(&mut self, precision: Precision) -> Result<Number, Error> {
        let value = self.work.value;
        let converted = self.compute(|it| it.convert(value, precision)).map_err(|_| too_large(value))?;
        self.set_typed(converted);
        self.fail_on_alert().map(|()| converted)
    }

    /// The accumulator, rounded to an integer.
    #[inline]
    pub(super) fn rounded(&mut self) -> Result<i16, Error> {
        let value = self.work.value;
        self.compute(|it| it.integer(value)).map_err(|_| too_large(value))
    }

    /// Rounds one of BASIC-80's numbers to a byte, at the cost of the conversion.
    ///
    /// # Errors
    /// If it is not from 0 to 255.
    pub fn typed_byte(&mut self, number: Number) -> Result<u8, Error> {
        self.work.value = number;
        let value = self.rounded()?;
        let outside = || format!("the value must be from 0 to 255, and it is {value}");
        u8::try_from(value).map_err(|_| Error::because(Code::IllegalQuantity, outside()))
    }

    /// Rounds one of BASIC-80's numbers to an address, a line number or a record's number.
    ///
    /// # Errors
    /// If it is not from -32768 to 65535.
    pub fn typed_word(&mut self, number: Number) -> Result<u16, Error> {
        let outside = || format!("the value must be from -32768 to 65535, and it is {}", number.to_f64());
        self.compute(|it| it.address(number)).map_err(|_| Error::because(Code::Overflow, outside()))
    }
}

#[cold]
fn too_large(value: Number) -> Error {
    Error::because(Code::Overflow, format!("an integer must be from -32768 to 32767, and this is {}", value.to_f64()))
}
