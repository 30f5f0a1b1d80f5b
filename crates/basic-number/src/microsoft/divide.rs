//! Division.

use super::calculator::{Calculator, NumberError, Result};
use super::constants::TEN;
use super::normalise::doubled;
use super::number::{Accumulator, PLUS, TOP_BIT};
use super::work::Work;

/// The bits of quotient that division in memory works out: the first may be 0, and the last is for rounding.
const QUOTIENT_BITS: u32 = 34;

impl Calculator<'_> {
    #[inline]
    pub fn divide(&mut self, left: Accumulator, right: Accumulator) -> Result {
        self.pay_for_packed_sign(right);
        if right.is_zero() {
            return Err(NumberError::DivisionByZero);
        }
        self.pay(Work::Divide);
        let right = self.round(right)?;
        let reciprocal_exponent =
            if self.works_in_registers() { !right.exponent() } else { right.exponent().wrapping_neg() };
        let sign = left.sign_byte() ^ right.sign_byte();
        let Some(quotient) = self.add_exponents(left.exponent(), reciprocal_exponent, sign)? else {
            return Ok(self.zero_over(right));
        };
        self.pay(Work::DivideMantissas);
        if self.works_in_registers() {
            self.divide_in_registers(quotient, left.mantissa(), right.mantissa())
        } else {
            self.divide_in_memory(doubled(quotient)?, left.mantissa(), right.mantissa())
        }
    }

    /// Goes on until the quotient is normal. The exponent is corrected without care for either end of its range.
    #[inline]
    fn divide_in_registers(&mut self, quotient: Accumulator, dividend: u32, divisor: u32) -> Result {
        let leading_zero = dividend < divisor;
        let exponent = quotient.exponent().wrapping_add(2 - u8::from(leading_zero));
        if leading_zero && exponent == 0 {
            return Err(NumberError::Overflow);
        }
        let places = self.rules.layout.mantissa_bits();
        let bits = (u64::from(dividend) << (places + u32::from(leading_zero))) / u64::from(divisor);
        self.pay_if(Work::DivideLeadingZero, leading_zero);
        self.pay_times(Work::DivideSetBit, bits.count_ones());
        self.finish(quotient.with_exponent(exponent).with_fraction(bits << (39 - places)))
    }

    #[inline]
    fn divide_in_memory(&mut self, quotient: Accumulator, dividend: u32, divisor: u32) -> Result {
        let (dividend, divisor) = (u64::from(dividend), u64::from(divisor));
        let (upper, remainder) = ((dividend << 32) / divisor, (dividend << 32) % divisor);
        let bits = upper << 1 | u64::from(2 * remainder >= divisor);
        self.pay_times(Work::DivideSetBit, upper.count_ones());
        self.pay_for_trials(dividend, divisor);
        self.normalise(quotient.with_fraction(bits << (40 - QUOTIENT_BITS)), quotient)
    }

    /// A bit of the quotient takes a comparison, byte by byte, unless the remainder is longer or shorter than the divisor.
    fn pay_for_trials(&mut self, mut remainder: u64, divisor: u64) {
        for _ in 0..QUOTIENT_BITS {
            if remainder < TOP_BIT >> 8 {
                self.pay(Work::DivideShortRemainder);
            } else if remainder >> 32 == 0 {
                self.pay(Work::DivideTrial);
                self.pay_graded(Work::DivideMatchNone, ((remainder ^ divisor) as u32).leading_zeros() / 8);
            }
            remainder = 2 * remainder.checked_sub(divisor).unwrap_or(remainder);
        }
    }

    /// Divides by a positive constant, whose sign byte stays out of the result.
    pub fn divide_by_constant(&mut self, x: Accumulator, divisor: Accumulator) -> Result {
        let x = self.hold(x)?;
        self.divide(x, divisor.with_sign_byte(PLUS))
    }

    pub fn divide_by_ten(&mut self, x: Accumulator) -> Result {
        self.pay(Work::Tenth);
        self.divide_by_constant(x.with_sign_byte(PLUS), TEN)
    }
}
