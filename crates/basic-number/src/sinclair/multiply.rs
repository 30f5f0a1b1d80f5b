//! Multiplication and division.

use super::calculator::{Calculator, NumberError, Result};
use super::number::{Number, TOP_BIT};
use super::work::Work;

impl Calculator<'_> {
    /// `a * b`.
    #[inline]
    pub fn multiply(&mut self, a: Number, b: Number) -> Result<Number> {
        if self.arithmetic.is_small_integer(a) && b.exponent() == 0 {
            if let Some(product) = a.magnitude().checked_mul(b.magnitude()) {
                self.pay(if product == 0 { Work::MultiplyIntegersToZero } else { Work::MultiplyIntegers });
                self.pay_times(Work::MultiplyIntegersSetBit, a.magnitude().count_ones());
                return Ok(Number::small_integer(product, product != 0 && a.is_negative() != b.is_negative()));
            }
            self.pay_for_overflow(a.magnitude().into(), b.magnitude().into());
        }
        self.apart(move |calculator| calculator.multiply_floats(a, b))
    }

    /// The ROM takes the multiplier's bits from the top, and gives up as soon as the product passes 16 bits.
    fn pay_for_overflow(&mut self, multiplier: u32, multiplicand: u32) {
        let mut bits_left = 16 - (multiplier * multiplicand).leading_zeros();
        while (multiplier >> bits_left) * multiplicand <= 0xFFFF {
            bits_left -= 1;
        }
        let done = multiplier >> (bits_left + 1);
        let on_doubling = 2 * done * multiplicand > 0xFFFF;
        self.pay(if on_doubling {
            Work::MultiplyIntegersDoublingOverflow
        } else {
            Work::MultiplyIntegersAddingOverflow
        });
        self.pay_times(Work::MultiplyIntegersBit, 15 - bits_left);
        self.pay_times(Work::MultiplyIntegersSetBit, done.count_ones());
    }

    #[inline(always)]
    fn multiply_floats(&mut self, a: Number, b: Number) -> Result<Number> {
        let (a, b) = (self.widen(a), self.widen(b));
        if a.exponent() == 0 {
            self.pay(Work::MultiplyZero);
            return Ok(a);
        }
        if b.exponent() == 0 {
            self.pay(Work::MultiplyByZero);
            return Ok(Number::ZERO);
        }
        self.pay(Work::Multiply);
        self.pay_times(Work::MultiplySetBit, a.mantissa().count_ones());
        let exponent = i32::from(a.exponent()) + i32::from(b.exponent()) - 128;
        self.pay_if(Work::LowExponent, exponent <= 128);
        self.normalise(exponent, u64::from(a.mantissa()) * u64::from(b.mantissa()), a.is_negative() != b.is_negative())
    }

    /// `a / b`. The ROM loses the 34th bit of the quotient, so about half of all results are cut off, not rounded.
    #[inline]
    pub fn divide(&mut self, a: Number, b: Number) -> Result<Number> {
        self.apart(move |calculator| calculator.divide_floats(a, b))
    }

    #[inline(always)]
    fn divide_floats(&mut self, a: Number, b: Number) -> Result<Number> {
        let (a, b) = (self.widen(a), self.widen(b));
        if b.exponent() == 0 {
            return Err(NumberError::TooBig);
        }
        if a.exponent() == 0 {
            self.pay(Work::DivideZero);
            return Ok(a);
        }
        let quotient = (u64::from(a.mantissa()) << 32) / u64::from(b.mantissa());
        self.pay(Work::Divide);
        self.pay_times(Work::DivideClearBit, 33 - quotient.count_ones());
        self.pay_times(Work::DivideTrial, trial_subtractions(a.mantissa(), b.mantissa(), quotient));
        let exponent = i32::from(a.exponent()) - i32::from(b.exponent()) + 129;
        self.pay_if(Work::LowExponent, exponent <= 128);
        self.normalise(exponent, quotient << 31, a.is_negative() != b.is_negative())
    }

    /// The remainder and the quotient of `a / b`, for positive numbers.
    pub fn modulo(&mut self, a: Number, b: Number) -> Result<(Number, Number)> {
        self.pay(Work::Modulo);
        let ratio = self.divide(a, b)?;
        let quotient = self.int(ratio)?;
        let multiple = self.multiply(b, quotient)?;
        Ok((self.subtract(a, multiple)?, quotient))
    }
}

/// How many of the quotient's ones took a trial, the others being certain because the remainder had outgrown 32 bits.
#[inline]
fn trial_subtractions(dividend: u32, divisor: u32, quotient: u64) -> u32 {
    let mut trials = quotient.count_ones();
    // A remainder is less than the divisor, so with a power of two it never outgrows 32 bits.
    let mut ones = if divisor == TOP_BIT { 0 } else { quotient as u32 };
    while ones != 0 {
        let place = ones.trailing_zeros();
        let taken = ((quotient >> 1 >> place) as u32).wrapping_mul(divisor);
        trials -= (dividend << (31 - place)).wrapping_sub(taken) >> 31;
        ones &= ones - 1;
    }
    trials
}
