//! Division.

use super::calculator::{Calculator, Result, Rom};
use super::constants::TEN;
use super::error::NumberError;
use super::normalise::doubled;
use super::number::{Accumulator, PLUS};
use super::quotient::LongDivision;
use super::rules::Division;
use super::work::Work;

impl<R: Rom> Calculator<'_, R> {
    #[inline(always)]
    pub fn divide(&mut self, left: Accumulator, right: Accumulator) -> Result {
        self.pay_for_packed_sign(right);
        if right.is_zero() {
            return Err(NumberError::DivisionByZero);
        }
        self.pay(Work::Divide);
        let right = self.round(right)?;
        let reciprocal_exponent = match self.rules().division {
            Division::UntilNormal => !right.exponent(),
            Division::FixedSteps => right.exponent().wrapping_neg(),
        };
        let Some(quotient) = self.add_exponents(left.signed_by(right), reciprocal_exponent.into())? else {
            return Ok(self.zero_over(right));
        };
        self.pay(Work::DivideMantissas);
        match self.rules().division {
            Division::UntilNormal => self.divide_until_normal(quotient, left.mantissa(), right.mantissa()),
            Division::FixedSteps => self.divide_in_fixed_steps(doubled(quotient)?, left.mantissa(), right.mantissa()),
        }
    }

    /// The exponent is corrected without care for either end of its range.
    #[inline(always)]
    fn divide_until_normal(&mut self, quotient: Accumulator, dividend: u32, divisor: u32) -> Result {
        let leading_zero = dividend < divisor;
        let exponent = quotient.exponent().wrapping_add(2 - u8::from(leading_zero));
        if leading_zero && exponent == 0 {
            return Err(NumberError::Overflow);
        }
        let places = self.rules().layout.mantissa_bits();
        let bits = (u64::from(dividend) << (places + u32::from(leading_zero))) / u64::from(divisor);
        self.pay_if(Work::DivideLeadingZero, leading_zero);
        self.pay_times(Work::DivideSetBit, bits.count_ones());
        self.finish(quotient.with_exponent(exponent).with_fraction(bits << (39 - places)))
    }

    #[inline(always)]
    fn divide_in_fixed_steps(&mut self, quotient: Accumulator, dividend: u32, divisor: u32) -> Result {
        let division = LongDivision::new(dividend, divisor);
        self.pay_cycles(division.cycles(self.prices()));
        self.normalise_once(quotient.with_fraction(division.fraction()), quotient)
    }

    /// Divides by a positive constant, whose sign byte stays out of the result.
    #[inline(always)]
    pub fn divide_by_constant(&mut self, x: Accumulator, divisor: Accumulator) -> Result {
        let x = self.hold(x)?;
        self.divide(x, divisor.with_sign_byte(PLUS))
    }

    pub fn divide_by_ten(&mut self, x: Accumulator) -> Result {
        self.pay(Work::Tenth);
        self.divide_by_constant(x.with_sign_byte(PLUS), TEN)
    }
}
