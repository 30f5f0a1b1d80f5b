//! Addition and subtraction.

use super::calculator::{Calculator, NumberError, Result};
use super::number::{Number, TOP_BIT};
use super::work::Work;

impl Calculator<'_> {
    /// `a + b`.
    #[inline(always)]
    pub fn add(&mut self, a: Number, b: Number) -> Result<Number> {
        if self.arithmetic.is_small_integer(a) && b.exponent() == 0 {
            let signed = |x: Number| i32::from(x.word()) - (i32::from(x.is_negative()) << 16);
            let sum = signed(a) + signed(b);
            // The range takes in -65536, which the rest of the ROM misreads.
            if (-65536..65536).contains(&sum) {
                self.pay(Work::AddIntegers);
                return Ok(Number::from_word(sum as u16, sum < 0));
            }
            self.pay(Work::AddIntegersOverflow);
        }
        self.lend().add_as_floats(a, b)
    }

    /// `a - b`.
    #[inline(always)]
    pub fn subtract(&mut self, a: Number, b: Number) -> Result<Number> {
        if self.arithmetic.is_zero(b) {
            self.pay(Work::SubtractZero);
            return if self.arithmetic.rules.skips_subtracting_zero { Ok(a) } else { self.add(a, b) };
        }
        self.pay(if b.exponent() == 0 { Work::SubtractInteger } else { Work::SubtractFloat });
        self.add(a, opposite(b))
    }

    #[inline(never)]
    fn add_as_floats(mut self, a: Number, b: Number) -> Result<Number> {
        if let Some(x) = whole_value(a)
            && let Some(y) = whole_value(b)
        {
            return Ok(self.add_wholes(a, b, x + y));
        }
        self.apart(move |calculator| calculator.add_floats(a, b))
    }

    /// What [`Self::add_floats`] gives and costs for two whole numbers with this sum, where nothing is rounded.
    #[inline(always)]
    fn add_wholes(&mut self, a: Number, b: Number, sum: i32) -> Number {
        let (first, second) = (u32::from(a.exponent()), u32::from(b.exponent()));
        let (larger, places) = (first.max(second), first.abs_diff(second));
        self.pay(if first > second { Work::AddToLarger } else { Work::AddToSmaller });
        self.pay_for_sign(a);
        self.pay_for_sign(b);
        if places != 0 {
            self.pay(Work::Align);
            self.pay_times(Work::AlignBit, places);
        }
        if sum == 0 {
            self.pay(Work::ZeroSum);
            return Number::ZERO;
        }
        self.pay_if(Work::AddNegativeSum, sum < 0);
        let shifts = sum.unsigned_abs().leading_zeros();
        let (exponent, mantissa) = (0xA0 - shifts, sum.unsigned_abs() << shifts);
        match larger.checked_sub(exponent) {
            Some(lost) => self.pay_times(Work::NormaliseBit, lost),
            None if sum < 0 && mantissa == TOP_BIT => self.pay(Work::AddNegativeCarry),
            None => self.pay(Work::AddCarry),
        }
        Number::signed_float(exponent as u8, mantissa, sum < 0)
    }

    /// There are no guard bits: the smaller operand is rounded before it is added, which is why `1/2-.5` is not 0.
    #[inline(always)]
    fn add_floats(&mut self, a: Number, b: Number) -> Result<Number> {
        let (a, b) = (self.widen(a), self.widen(b));
        let first_is_larger = a.exponent() > b.exponent();
        let (larger, smaller) = if first_is_larger { (a, b) } else { (b, a) };
        self.pay(if first_is_larger { Work::AddToLarger } else { Work::AddToSmaller });

        let addend = self.signed_mantissa(smaller);
        let mut exponent = i32::from(larger.exponent());
        let mut sum = self.signed_mantissa(larger) + self.align(addend, larger.exponent() - smaller.exponent());
        if !(-1 << 32..1 << 32).contains(&sum) {
            self.pay(Work::AddCarry);
            sum = self.shift_rounding(sum, 1);
            exponent += 1;
        }
        self.pay_if(Work::AddNegativeSum, sum < 0);
        let mut mantissa = sum.unsigned_abs();
        if mantissa == 1 << 32 {
            self.pay(Work::AddNegativeCarry);
            mantissa >>= 1;
            exponent += 1;
        }
        if exponent > 255 {
            return Err(NumberError::TooBig);
        }
        self.normalise(exponent, mantissa << 32, sum < 0)
    }

    #[inline(always)]
    fn signed_mantissa(&mut self, x: Number) -> i64 {
        if x.exponent() == 0 {
            return 0;
        }
        self.pay_for_sign(x);
        if x.is_negative() { -i64::from(x.mantissa()) } else { x.mantissa().into() }
    }

    #[inline(always)]
    fn pay_for_sign(&mut self, operand: Number) {
        self.pay(if operand.is_negative() { Work::AddNegativeOperand } else { Work::AddPositiveOperand });
    }

    #[inline(always)]
    fn align(&mut self, addend: i64, places: u8) -> i64 {
        match places {
            0 => addend,
            1..=32 => {
                self.pay(Work::Align);
                self.pay_times(Work::AlignBit, places.into());
                self.shift_rounding(addend, places)
            }
            _ => {
                self.pay(Work::AlignToNothing);
                0
            }
        }
    }

    #[inline(always)]
    fn shift_rounding(&mut self, value: i64, places: u8) -> i64 {
        let lost = value >> (places - 1) & 1;
        self.pay_times(Work::AlignRoundUp, lost as u32);
        let shifted = (value >> places) + lost;
        if shifted as u8 == 0 && lost != 0 {
            self.pay_for_carries(shifted as u32, Work::AlignRoundUpOverflow);
        }
        shifted
    }
}

/// The value of a float that is a whole number of from 1 to 30 bits, so that the sum of two fits.
#[inline(always)]
fn whole_value(x: Number) -> Option<i32> {
    let bits = u32::from(x.exponent()).wrapping_sub(0x80);
    if !(1..=30).contains(&bits) || x.tail() << bits != 0 {
        return None;
    }
    // With no fraction, rotating brings the bits down to the units.
    let size = x.mantissa().rotate_left(bits) as i32;
    Some(if x.is_negative() { -size } else { size })
}

/// A number other than zero with its sign changed.
#[inline]
pub(super) fn opposite(x: Number) -> Number {
    match x.exponent() {
        0 => Number::small_integer(x.magnitude(), !x.is_negative()),
        exponent => Number::float(exponent, x.tail() ^ TOP_BIT),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sinclair::{Arithmetic, Contention, Cost};

    #[test]
    fn whole_numbers_add_as_any_floats_do() {
        let sizes = (0..32).flat_map(|bit| [1u32 << bit, u32::MAX >> bit, (1 << bit) + 1, 0xB6D3_59A7 >> bit]);
        let float = |size: u32, negative| {
            Number::signed_float(0xA0 - size.leading_zeros() as u8, size << size.leading_zeros(), negative)
        };
        let numbers: Vec<_> = sizes.flat_map(|size| [float(size, false), float(size, true)]).collect();
        for arithmetic in [Arithmetic::zx81(), Arithmetic::spectrum(Contention::USUAL)] {
            for (&a, &b) in numbers.iter().flat_map(|a| numbers.iter().map(move |b| (a, b))) {
                let (mut short, mut long) = (Cost::ZERO, Cost::ZERO);
                let sum = arithmetic.calculator(&mut short).add(a, b);
                let expected = arithmetic.calculator(&mut long).add_floats(a, b);
                assert_eq!((sum, short), (expected, long), "{a:?} + {b:?}");
            }
        }
    }
}
