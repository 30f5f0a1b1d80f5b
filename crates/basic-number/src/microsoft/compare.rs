//! Signs and comparisons.

use std::cmp::Ordering;

use super::calculator::Calculator;
use super::number::{Accumulator, PLUS};
use super::work::Work;

impl Calculator<'_> {
    #[inline]
    pub fn sign(&mut self, x: Accumulator) -> i8 {
        let sign = signum(x);
        self.pay_graded(Work::SignNegative, (sign + 1) as u32);
        sign
    }

    /// Pays for a call to find the sign, where a glance at an unpacked accumulator would do.
    #[inline]
    pub fn pay_for_packed_sign(&mut self, x: Accumulator) {
        if self.works_in_registers() {
            self.sign(x);
        }
    }

    #[inline]
    pub fn negate(&mut self, x: Accumulator) -> Accumulator {
        self.pay(if x.is_zero() { Work::NegateZero } else { Work::Negate });
        if x.is_zero() && !self.works_in_registers() { x } else { x.with_opposite_sign() }
    }

    #[inline]
    pub fn abs(&mut self, x: Accumulator) -> Accumulator {
        self.pay_for_packed_sign(x);
        self.pay(if x.is_negative() { Work::AbsNegative } else { Work::Abs });
        if x.is_zero() && self.works_in_registers() { x } else { x.with_sign_byte(PLUS) }
    }

    /// The accumulator `x` against `other`.
    #[inline]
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
    #[inline]
    pub fn compare_bytes(&mut self, x: Accumulator, other: Accumulator) -> Ordering {
        let (ours, theirs) = (x.magnitude(), other.magnitude());
        let equal_bytes = ((ours ^ theirs | 1).leading_zeros() - 24) / 8;
        // A live rounding byte counts only in the last byte, and its carry goes no further.
        let ours = ours + if equal_bytes == 4 { self.live_fraction(x) >> 7 & 1 } else { 0 };
        if equal_bytes == 4 && ours as u8 == theirs as u8 {
            self.pay(Work::CompareEqual);
            return Ordering::Equal;
        }
        self.pay_graded(Work::CompareExponents, equal_bytes);
        self.pay_if(Work::CompareSmaller, ours < theirs);
        self.verdict((ours < theirs) == x.has_minus_sign())
    }

    #[inline]
    fn verdict(&mut self, greater: bool) -> Ordering {
        self.pay_if(Work::CompareGreater, greater);
        if greater { Ordering::Greater } else { Ordering::Less }
    }
}

#[inline]
fn signum(x: Accumulator) -> i8 {
    if x.is_zero() { 0 } else { x.sign_byte() as i8 >> 7 | 1 }
}
