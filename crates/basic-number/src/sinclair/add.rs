//! Addition and subtraction.

use super::calculator::{Calculator, NumberError, Result};
use super::number::{Number, TOP_BIT};
use super::work::Work;

impl Calculator<'_> {
    /// `a + b`.
    #[inline]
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
        self.apart(move |calculator| calculator.add_floats(a, b))
    }

    /// `a - b`.
    #[inline]
    pub fn subtract(&mut self, a: Number, b: Number) -> Result<Number> {
        if self.arithmetic.is_zero(b) {
            self.pay(Work::SubtractZero);
            return if self.arithmetic.rules.skips_subtracting_zero { Ok(a) } else { self.add(a, b) };
        }
        self.pay(if b.exponent() == 0 { Work::SubtractInteger } else { Work::SubtractFloat });
        self.add(a, opposite(b))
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
            0
        } else if x.is_negative() {
            self.pay(Work::AddNegativeOperand);
            -i64::from(x.mantissa())
        } else {
            self.pay(Work::AddPositiveOperand);
            x.mantissa().into()
        }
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

/// A number other than zero with its sign changed.
#[inline]
pub(super) fn opposite(x: Number) -> Number {
    match x.exponent() {
        0 => Number::small_integer(x.magnitude(), !x.is_negative()),
        exponent => Number::float(exponent, x.tail() ^ TOP_BIT),
    }
}
