//! RND.

use super::calculator::{Calculator, Result};
use super::number::Number;
use super::work::Work;

const MULTIPLIER: Number = Number::float(0x87, 0x1600_0000);
const MODULUS: Number = Number::float(0x91, 0x0000_8000);

impl Calculator<'_> {
    /// `RND`: steps the seed to `(seed + 1) * 75 mod 65537 - 1` and gives it over 65536.
    ///
    /// The price runs from fetching the seed to the finished result, entering the calculator included.
    pub fn random(&mut self, seed: &mut u16) -> Result<Number> {
        self.pay(Work::Random);
        let one = self.arithmetic.one();
        let old = self.integer(*seed);
        let raised = self.add(old, one)?;
        let product = self.multiply(raised, MULTIPLIER)?;
        let (remainder, _) = self.modulo(product, MODULUS)?;
        let new = self.subtract(remainder, one)?;
        *seed = self.round_to_word(new).unsigned()?;
        Ok(new.with_exponent(new.exponent().saturating_sub(16)))
    }
}
