//! Addition and subtraction.

use super::calculator::{Calculator, Result};
use super::normalise::doubled;
use super::number::{Accumulator, FRACTION, MINUS};
use super::rules::Rounding;
use super::work::Work;

impl Calculator<'_> {
    #[inline]
    pub fn subtract(&mut self, left: Accumulator, right: Accumulator) -> Result {
        self.pay(Work::Subtract);
        self.add(left, right.with_opposite_sign())
    }

    #[inline]
    pub fn add(&mut self, left: Accumulator, right: Accumulator) -> Result {
        if left.is_zero() || right.is_zero() {
            return Ok(self.add_zero(left, right));
        }
        let mut excess = i32::from(left.exponent()) - i32::from(right.exponent());
        if self.rules.sums.exponent_difference_wraps {
            excess = (excess as i8).into();
        }
        let live_right = right.with_fraction(self.live_fraction(right));
        if excess == 0 {
            // A rounding byte that should be dead is taken for the left operand's.
            let stale = right.fraction() - live_right.fraction();
            self.pay(Work::AddLevel);
            return if left.signs_differ(right) {
                self.difference(live_right, left.fraction() | stale)
            } else {
                self.sum(live_right, (left.fraction() | stale) + self.rules.sums.level_carry)
            };
        }
        let (larger, smaller) = if excess > 0 { (left, live_right) } else { (live_right, left) };
        self.pay(if excess > 0 { Work::AddToLeft } else { Work::AddToRight });
        let places = excess.unsigned_abs();
        if places >= self.rules.sums.negligible_from {
            self.pay(Work::AddNegligible);
            return Ok(larger);
        }
        self.pay(if self.shifts_bytes(places) { Work::AlignFar } else { Work::AlignNear });
        self.pay_for_shift(places);
        let aligned = smaller.fraction() >> places.min(63) & self.rules.layout.working_bits();
        if left.signs_differ(right) {
            self.pay_if(Work::DifferenceFromLeft, excess > 0);
            self.difference(larger, aligned)
        } else {
            self.sum(larger, aligned)
        }
    }

    /// Of two zeros, the one that is tested first is dropped.
    #[inline]
    fn add_zero(&mut self, left: Accumulator, right: Accumulator) -> Accumulator {
        let keeps_left = if self.works_in_registers() { !left.is_zero() } else { right.is_zero() };
        self.pay(if keeps_left { Work::AddZero } else { Work::AddToZero });
        if keeps_left { left } else { right }
    }

    #[inline]
    fn sum(&mut self, larger: Accumulator, aligned: u64) -> Result {
        let total = larger.fraction() + aligned;
        if total <= FRACTION {
            self.pay(Work::Sum);
            return self.finish(larger.with_fraction(total));
        }
        self.pay(Work::SumWithCarry);
        let sum = self.finish(doubled(larger.with_fraction(total >> 1))?)?;
        // Here alone, immediate rounding forgets to clear the rounding byte.
        Ok(if self.rules.rounding == Rounding::Immediate { sum.with_rounding_byte(total as u8) } else { sum })
    }

    #[inline]
    fn difference(&mut self, larger: Accumulator, aligned: u64) -> Result {
        self.pay(Work::Difference);
        let (rest, borrowed) = larger.fraction().overflowing_sub(aligned);
        let rest = larger.with_fraction(rest & FRACTION);
        let difference = if borrowed { self.complement(rest) } else { rest };
        self.normalise(difference, unpacked(larger))
    }
}

/// What is left in a packed accumulator once its top bit has been put back, over the sign.
#[inline]
pub(super) fn unpacked(x: Accumulator) -> Accumulator {
    x.with_sign_byte(MINUS)
}
