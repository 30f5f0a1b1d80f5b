//! Chebyshev series, from which all the functions are made.

use super::calculator::{Calculator, Result};
use super::number::Number;

impl Calculator<'_> {
    /// The sum of a series at `z`, by Clenshaw's recurrence. The coefficients run from the highest order down.
    ///
    /// Only the arithmetic is charged. Stacking the coefficients and the like is the same on every call, and is part
    /// of the price of each function.
    pub(super) fn series(&mut self, z: Number, coefficients: &[Number]) -> Result<Number> {
        let twice_z = self.double(z)?;
        let [mut newest, mut older, mut oldest] = [Number::ZERO; 3];
        for &coefficient in coefficients {
            let product = self.multiply(newest, twice_z)?;
            let difference = self.subtract(product, older)?;
            [newest, older, oldest] = [self.add(difference, coefficient)?, newest, older];
        }
        self.subtract(newest, oldest)
    }

    /// `2x - 1`, which takes the range from 0 to 1 to that of a series.
    pub(super) fn stretch(&mut self, x: Number) -> Result<Number> {
        let twice = self.double(x)?;
        self.subtract(twice, self.arithmetic.one())
    }

    pub(super) fn double(&mut self, x: Number) -> Result<Number> {
        self.add(x, x)
    }
}
