//! Polynomials. Which operand of each step is the accumulator decides the last bit and the time.

use super::calculator::{Calculator, Result, Rom};
use super::number::Accumulator;

impl<R: Rom> Calculator<'_, R> {
    /// Horner's rule, from the coefficient of the highest power.
    #[inline(always)]
    pub fn series(&mut self, mut x: Accumulator, coefficients: &[Accumulator]) -> Result {
        let argument = self.copy_out(&mut x)?;
        let (first, second) =
            if self.rules().series_loads_coefficient { (argument, coefficients[0]) } else { (coefficients[0], x) };
        let product = self.multiply(first, second)?;
        let mut total = self.add(coefficients[1], product)?;
        for &coefficient in &coefficients[2..] {
            let product = self.multiply(argument, total)?;
            total = self.add(coefficient, product)?;
        }
        Ok(total)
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
