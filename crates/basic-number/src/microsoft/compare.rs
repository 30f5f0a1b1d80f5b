//! Signs and comparisons.

use std::cmp::Ordering;

use super::calculator::{Calculator, Rom};
use super::number::{Accumulator, PLUS};
use super::work::Work;

impl<R: Rom> Calculator<'_, R> {
    #[inline(always)]
    pub fn sign(&mut self, x: Accumulator) -> i8 {
        let sign = signum(x);
        self.pay_graded(Work::SignNegative, (sign + 1) as u32);
        sign
    }

    /// Pays for calling the sign routine, on a ROM whose packed accumulator has no sign byte to test.
    #[inline(always)]
    pub fn pay_for_packed_sign(&mut self, x: Accumulator) {
        if self.works_in_registers() {
            self.sign(x);
        }
    }

    #[inline(always)]
    pub fn negate(&mut self, x: Accumulator) -> Accumulator {
        self.pay_either(x.is_zero(), Work::NegateZero, Work::Negate);
        if x.is_zero() && !self.rules().negates_zero { x } else { x.with_opposite_sign() }
    }

    #[inline(always)]
    pub fn abs(&mut self, x: Accumulator) -> Accumulator {
        self.pay_for_packed_sign(x);
        self.pay_either(x.is_negative(), Work::AbsNegative, Work::Abs);
        // The call that finds a packed number's sign also finds that it is zero, here and in a comparison.
        if x.is_zero() && self.works_in_registers() { x } else { x.with_sign_byte(PLUS) }
    }

    /// The accumulator `x` against `other`.
    #[inline(always)]
    pub fn compare(&mut self, x: Accumulator, other: Accumulator) -> Ordering {
        if other.is_zero() {
            self.pay(Work::CompareWithZero);
            return self.sign(x).cmp(&0);
        }
        self.pay_for_packed_sign(x);
        if x.is_zero() && self.works_in_registers() {
            self.pay(Work::CompareZero);
            return self.verdict(other.has_minus_sign());
        }
        if x.signs_differ(other) {
            self.pay(Work::CompareSigns);
            return self.verdict(other.has_minus_sign());
        }
        self.pay(Work::Compare);
        self.compare_bytes(x, other)
    }

    /// Compares numbers of one sign, from the exponent down to the first byte that differs.
    #[inline(always)]
    pub fn compare_bytes(&mut self, x: Accumulator, other: Accumulator) -> Ordering {
        let (ours, theirs) = (x.mantissa(), other.mantissa());
        let smaller = if x.exponent() != other.exponent() {
            self.pay(Work::CompareExponents);
            x.exponent() < other.exponent()
        } else if (ours ^ theirs) >> 8 != 0 {
            self.pay_graded(Work::CompareByte1, (ours ^ theirs).leading_zeros() / 8);
            ours < theirs
        } else {
            // A live rounding byte counts only in the last byte, and its carry goes no further.
            let (ours, theirs) = (u64::from(ours) + (self.live_fraction(x) >> 7 & 1), u64::from(theirs));
            if ours as u8 == theirs as u8 {
                self.pay(Work::CompareEqual);
                return Ordering::Equal;
            }
            self.pay(Work::CompareByte4);
            ours < theirs
        };
        self.pay_if(Work::CompareSmaller, smaller);
        self.verdict(smaller == x.has_minus_sign())
    }

    #[inline(always)]
    fn verdict(&mut self, greater: bool) -> Ordering {
        self.pay_if(Work::CompareGreater, greater);
        if greater { Ordering::Greater } else { Ordering::Less }
    }
}

#[inline(always)]
fn signum(x: Accumulator) -> i8 {
    if x.is_zero() { 0 } else { x.sign_byte() as i8 >> 7 | 1 }
}
