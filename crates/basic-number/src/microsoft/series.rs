//! Polynomials. Which operand of each step is the accumulator decides the last bit and the time.

use super::calculator::{Calculator, Result, Rom, seldom};
use super::multiply::product_of;
use super::number::{Accumulator, BIAS, TOP_BIT};
use super::rules::Rounding;
use super::work::Work;

impl<R: Rom> Calculator<'_, R> {
    /// A polynomial, from the coefficient of the highest power. The general code calls it, and so stays small.
    #[inline(always)]
    pub fn series(&mut self, x: Accumulator, coefficients: &[Accumulator]) -> Result {
        if R::TABLES.is_some() { self.horner(x, coefficients) } else { self.call_horner(x, coefficients) }
    }

    #[inline(never)]
    fn call_horner(&mut self, x: Accumulator, coefficients: &[Accumulator]) -> Result {
        self.horner(x, coefficients)
    }

    #[inline(always)]
    fn horner(&mut self, mut x: Accumulator, coefficients: &[Accumulator]) -> Result {
        let argument = self.copy_out(&mut x)?;
        let (first, second) =
            if self.rules().series_loads_coefficient { (argument, coefficients[0]) } else { (coefficients[0], x) };
        let mut total = self.multiply_add(first, second, coefficients[1])?;
        for &coefficient in &coefficients[2..] {
            total = self.multiply_add(argument, total, coefficient)?;
        }
        Ok(total)
    }

    /// `term + left * right`, where the term is a coefficient and so far from either end of the range.
    ///
    /// If rounding is put off and the product is the smaller, the shift that normalises it is undone by the one that
    /// lines it up. One ROM's own copy then does neither, and only pays for them.
    #[inline(always)]
    fn multiply_add(&mut self, left: Accumulator, right: Accumulator, term: Accumulator) -> Result {
        if R::TABLES.is_none() || self.rules().rounding == Rounding::Immediate {
            return self.multiply_then_add(left, right, term);
        }
        let exponent = (left.wide_exponent() + right.wide_exponent()).wrapping_sub(BIAS.into());
        let gap = term.wide_exponent().wrapping_sub(exponent);
        if !(1..40).contains(&gap)
            || left.is_zero()
            || right.is_zero()
            || self.overshot_bytes(right.fraction(), exponent) != 0
        {
            seldom();
            return self.multiply_then_add(left, right, term);
        }
        let fraction = product_of(left.mantissa(), right.fraction());
        let places = u32::from(fraction < TOP_BIT);
        self.pay(Work::Multiply);
        self.pay_cycles(self.prices().adding_exponents[usize::from(exponent as u8)]);
        self.pay_for_high_byte(right.fraction());
        self.pay_for_low_bytes(right.fraction());
        self.pay_cycles(self.prices().normalising[places as usize]);
        self.pay(Work::AddToLeft);
        self.pay_cycles(self.prices().aligning[(gap + places) as usize]);
        if term.signs_differ(left.signed_by(right)) {
            self.pay(Work::DifferenceFromLeft);
            self.difference(term, fraction >> gap)
        } else {
            self.sum(term, fraction >> gap)
        }
    }

    #[inline(always)]
    fn multiply_then_add(&mut self, left: Accumulator, right: Accumulator, term: Accumulator) -> Result {
        let product = self.multiply(left, right)?;
        self.add(term, product)
    }

    /// A polynomial in the odd powers of `x`.
    #[inline(always)]
    pub fn odd_series(&mut self, mut x: Accumulator, coefficients: &[Accumulator]) -> Result {
        let argument = self.copy_out(&mut x)?;
        let square = self.multiply(argument, x)?;
        let total = self.series(square, coefficients)?;
        self.multiply(argument, total)
    }
}
