//! Addition and subtraction.

use super::calculator::{Calculator, Result, Rom, seldom};
use super::normalise::doubled;
use super::number::{Accumulator, FRACTION, MINUS};
use super::work::Work;

impl<R: Rom> Calculator<'_, R> {
    #[inline(always)]
    pub fn subtract(&mut self, left: Accumulator, right: Accumulator) -> Result {
        self.pay(Work::Subtract);
        self.add(left, right.with_opposite_sign())
    }

    #[inline(always)]
    pub fn add(&mut self, left: Accumulator, right: Accumulator) -> Result {
        if left.is_zero() || right.is_zero() {
            return Ok(self.add_zero(left, right));
        }
        let mut excess = left.wide_exponent() as i32 - right.wide_exponent() as i32;
        if self.rules().sums.exponent_difference_wraps {
            excess = (excess as i8).into();
        }
        let live_right = right.with_fraction(self.live_fraction(right));
        if excess > 0 {
            self.pay(Work::AddToLeft);
            self.add_smaller(left, live_right, excess as u8, true)
        } else if excess < 0 {
            self.pay(Work::AddToRight);
            self.add_smaller(live_right, left, -excess as u8, false)
        } else {
            self.pay(Work::AddLevel);
            // The ROM mistakes the accumulator's stale rounding byte for the left operand's.
            let aligned = left.fraction() | (right.fraction() - live_right.fraction());
            if left.signs_differ(right) {
                self.difference(live_right, aligned)
            } else {
                self.sum(live_right, aligned + self.rules().sums.level_carry)
            }
        }
    }

    /// Adds a number whose exponent is less by `places`.
    #[inline(always)]
    fn add_smaller(&mut self, larger: Accumulator, smaller: Accumulator, places: u8, is_left_larger: bool) -> Result {
        self.pay_cycles(self.prices().aligning[usize::from(places)]);
        if u32::from(places) >= self.rules().sums.negligible_from {
            return Ok(larger);
        }
        let aligned = if let Some(shifted) = smaller.fraction().checked_shr(places.into()) {
            shifted & self.rules().layout.working_bits()
        } else {
            seldom();
            0
        };
        if larger.signs_differ(smaller) {
            self.pay_if(Work::DifferenceFromLeft, is_left_larger);
            self.difference(larger, aligned)
        } else {
            self.sum(larger, aligned)
        }
    }

    /// Of two zeros, the one that is tested first is dropped.
    #[inline(always)]
    fn add_zero(&mut self, left: Accumulator, right: Accumulator) -> Accumulator {
        let keeps_left = if self.rules().sums.tests_left_zero_first { !left.is_zero() } else { right.is_zero() };
        self.pay_either(keeps_left, Work::AddZero, Work::AddToZero);
        if keeps_left { left } else { right }
    }

    #[inline(always)]
    pub fn sum(&mut self, larger: Accumulator, aligned: u64) -> Result {
        let total = larger.fraction() + aligned;
        if total & (FRACTION + 1) == 0 {
            self.pay(Work::Sum);
            return self.finish(larger.with_fraction(total));
        }
        self.pay(Work::SumWithCarry);
        let sum = self.finish(doubled(larger.with_fraction(total >> 1))?)?;
        Ok(if self.rules().sums.carry_keeps_rounding_byte { sum.with_rounding_byte(total as u8) } else { sum })
    }

    #[inline(always)]
    pub fn difference(&mut self, larger: Accumulator, aligned: u64) -> Result {
        self.pay(Work::Difference);
        let (rest, borrowed) = larger.fraction().overflowing_sub(aligned);
        let rest = larger.with_fraction(rest & FRACTION);
        let difference = if borrowed { self.complement(rest) } else { rest };
        self.normalise(difference, unpacked(larger))
    }
}

/// What is left in a packed accumulator once its top bit has been put back, over the sign.
#[inline(always)]
pub(super) fn unpacked(x: Accumulator) -> Accumulator {
    x.with_sign_byte(MINUS)
}
