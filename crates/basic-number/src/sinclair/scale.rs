//! Multiplying by powers of ten, for reading and printing numbers.

use super::calculator::{Calculator, Result};
use super::number::Number;
use super::work::Work;

const SIX: Number = Number::float(0x83, 0x4000_0000);
const TEN_MILLION: Number = Number::float(0x98, 0x1896_8000);

/// By now any number has overflowed or become zero. The original counts on, for ever if the power is large enough.
const MOST_STEPS: u32 = 1000;

impl Calculator<'_> {
    /// `x * 10^power`, the ZX81's way.
    pub(super) fn scale_in_steps(&mut self, mut x: Number, power: Number) -> Result<Number> {
        self.pay(Work::Scale);
        let down = self.tests_negative(power);
        let mut left = self.abs(power);
        for _ in 0..MOST_STEPS {
            left = self.subtract(left, self.arithmetic.one())?;
            if self.tests_negative(left) {
                break;
            }
            let after_long_step = self.subtract(left, SIX)?;
            x = if self.tests_negative(after_long_step) {
                self.pay(Work::ScaleStep);
                self.scale_once(x, self.arithmetic.ten(), down)?
            } else {
                self.pay(Work::ScaleLongStep);
                left = after_long_step;
                self.scale_once(x, TEN_MILLION, down)?
            };
        }
        Ok(x)
    }

    /// `x * 10^power`, the Spectrum's way, which overflows from a power of 64 up or down whatever `x` is.
    pub(super) fn scale_by_squares(&mut self, mut x: Number, power: i32) -> Result<Number> {
        self.pay(Work::Scale);
        let mut factor = self.arithmetic.ten();
        let mut bits = power.unsigned_abs();
        loop {
            if bits & 1 != 0 {
                self.pay(Work::ScaleStep);
                x = self.scale_once(x, factor, power < 0)?;
            }
            bits >>= 1;
            if bits == 0 {
                return Ok(x);
            }
            self.pay(Work::ScaleSquare);
            factor = self.multiply(factor, factor)?;
        }
    }

    fn scale_once(&mut self, x: Number, factor: Number, down: bool) -> Result<Number> {
        self.pay_if(Work::ScaleUp, !down);
        if down { self.divide(x, factor) } else { self.multiply(x, factor) }
    }
}
