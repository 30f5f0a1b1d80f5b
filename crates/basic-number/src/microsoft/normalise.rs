//! The steps that operations share: shifting, negating, normalising and rounding.

use super::calculator::{Calculator, Result, Rom, seldom};
use super::error::NumberError;
use super::number::{Accumulator, FRACTION, PLUS, ROUNDING_BYTE, TOP_BIT};
use super::rules::Rounding;
use super::work::Work;

/// How many bytes at the bottom of a fraction are zero, up to four. A carry runs through as many.
#[inline(always)]
pub(super) fn low_zero_bytes(fraction: u64) -> u32 {
    (fraction | TOP_BIT).trailing_zeros() / 8
}

impl<R: Rom> Calculator<'_, R> {
    /// Turns a fraction that has gone below zero into its magnitude, and changes the sign.
    #[inline(always)]
    pub fn complement(&mut self, x: Accumulator) -> Accumulator {
        let live = self.live_fraction(x);
        self.pay_graded(Work::Complement, low_zero_bytes(live));
        x.with_fraction(live.wrapping_neg() & FRACTION | (x.fraction() - live)).with_opposite_sign()
    }

    /// Shifts the fraction up until its top bit is set. `old` is what a packed accumulator still holds.
    #[inline(always)]
    pub fn normalise(&mut self, x: Accumulator, old: Accumulator) -> Result {
        if x.fraction() < self.rules().sums.least_fraction.max(1) {
            self.pay(Work::NormaliseZero);
            return Ok(self.vanish(x.with_fraction(x.fraction() << 32 & FRACTION), old));
        }
        let places = 39 - x.fraction().ilog2();
        if x.wide_exponent() <= places {
            self.unusual()?;
            self.pay_times(Work::NormaliseByte, places / 8);
            self.pay_times(Work::NormaliseBit, places % 8);
            self.pay_either(x.wide_exponent() == places, Work::UnderflowJust, Work::Underflow);
            return Ok(self.vanish(x.with_fraction(x.fraction() << places), old));
        }
        self.pay_cycles(self.prices().normalising[places as usize]);
        self.finish(x.shifted_up(places))
    }

    /// The same for a product or quotient, which needs one shift at most.
    #[inline(always)]
    pub fn normalise_once(&mut self, x: Accumulator, old: Accumulator) -> Result {
        if x.wide_exponent() < 2 {
            self.unusual()?;
            return self.normalise(x, old);
        }
        let places = u32::from(x.fraction() < TOP_BIT);
        self.pay_cycles(self.prices().normalising[places as usize]);
        self.finish(x.shifted_up(places))
    }

    #[inline(always)]
    fn vanish(&self, x: Accumulator, old: Accumulator) -> Accumulator {
        if self.works_in_registers() { old.with_exponent(0) } else { x.with_exponent(0).with_sign_byte(PLUS) }
    }

    /// Rounds a result, if results are rounded at once.
    #[inline(always)]
    pub fn finish(&mut self, x: Accumulator) -> Result {
        if self.rules().rounding == Rounding::Deferred {
            return Ok(x);
        }
        let last_place = self.rules().layout.last_place();
        let cut = x.with_fraction(x.fraction() & !(last_place - 1));
        if x.fraction() & last_place >> 1 == 0 { Ok(cut) } else { self.round_up(cut) }
    }

    /// Rounds a number that is leaving the accumulator, if that has been put off. The test shifts the rounding byte.
    #[inline(always)]
    pub fn round(&mut self, x: Accumulator) -> Result {
        if self.rules().rounding == Rounding::Immediate {
            return Ok(x);
        }
        if x.is_zero() {
            self.pay(Work::RoundZero);
            return Ok(x);
        }
        self.pay(Work::Round);
        let tested = x.with_rounding_byte(x.rounding_byte() << 1);
        if x.rounding_byte() < 0x80 { Ok(tested) } else { self.round_up(tested) }
    }

    /// Adds one to the mantissa.
    #[inline(always)]
    pub fn round_up(&mut self, x: Accumulator) -> Result {
        let fraction = x.fraction() + self.rules().layout.last_place();
        self.pay_graded(Work::RoundUp, low_zero_bytes(fraction & !ROUNDING_BYTE) - 1);
        if fraction <= FRACTION {
            return Ok(x.with_fraction(fraction));
        }
        self.pay(Work::RoundUpToPowerOfTwo);
        doubled(x.with_fraction(fraction >> 1))
    }

    /// The number as a left operand: rounded, and without a rounding byte.
    #[inline(always)]
    pub fn hold(&mut self, x: Accumulator) -> Result {
        if self.rules().rounding == Rounding::Deferred && x.rounding_byte() < 0x80 {
            self.pay_either(x.is_zero(), Work::RoundZero, Work::Round);
            return Ok(x.with_rounding_byte(0));
        }
        Ok(self.round(x)?.with_rounding_byte(0))
    }

    /// Stores the accumulator, and returns the number as it will be loaded.
    #[inline(always)]
    pub fn copy_out(&mut self, x: &mut Accumulator) -> Result {
        if self.rules().rounding == Rounding::Deferred {
            *x = self.hold(*x)?;
        }
        Ok(x.as_stored())
    }
}

/// Adds one to the exponent.
#[inline(always)]
pub(super) fn doubled(x: Accumulator) -> Result {
    if x.wide_exponent() == u8::MAX.into() {
        seldom();
        return Err(NumberError::Overflow);
    }
    Ok(x.with_wide_exponent(x.wide_exponent() + 1))
}
