//! Bringing numbers into the form of a float: the last step of the four operations, and the first for a small integer.

use super::calculator::{Calculator, NumberError, Result};
use super::number::{Number, TOP_BIT};
use super::work::Work;

impl Calculator<'_> {
    /// Shifts a result up to its leading one and rounds it. `bits` is the mantissa above 32 guard bits.
    #[inline(always)]
    pub(super) fn normalise(&mut self, exponent: i32, bits: u64, negative: bool) -> Result<Number> {
        let shifts = bits.leading_zeros();
        if shifts >= 32 || exponent <= shifts as i32 {
            return Ok(self.vanish(exponent, shifts, negative));
        }
        let bits = bits << shifts;
        let round_up = bits & u64::from(TOP_BIT) != 0;
        self.pay_times(Work::NormaliseBit, shifts);
        self.pay_if(Work::RoundUp, round_up);
        let (mantissa, carry) = ((bits >> 32) as u32).overflowing_add(round_up.into());
        if mantissa as u8 == 0 && round_up {
            self.pay_for_carries(mantissa, Work::RoundUpOverflow);
        }
        let exponent = u8::try_from(exponent - shifts as i32 + i32::from(carry)).map_err(|_| NumberError::TooBig)?;
        Ok(Number::signed_float(exponent, mantissa, negative))
    }

    /// Rounding up has cleared the low byte of `mantissa`, and perhaps more. `overflow` is the work if it cleared all.
    #[inline(always)]
    pub(super) fn pay_for_carries(&mut self, mantissa: u32, overflow: Work) {
        self.pay(match mantissa.trailing_zeros() {
            ..16 => Work::CarryByte,
            16..32 => Work::CarryWord,
            32.. => overflow,
        });
    }

    /// A result that is zero or too small. One that misses the range by a single bit becomes the smallest number.
    #[inline(always)]
    fn vanish(&mut self, exponent: i32, shifts: u32, negative: bool) -> Number {
        if shifts >= 32 && !(1..=32).contains(&exponent) {
            self.pay(Work::ZeroSum);
            return Number::ZERO;
        }
        self.pay(Work::Underflow);
        self.pay_times(Work::NormaliseBit, exponent.max(0) as u32);
        if shifts < 32 && exponent == shifts as i32 { Number::signed_float(1, 0, negative) } else { Number::ZERO }
    }

    /// A small integer as a float; any other number as it is.
    #[inline(always)]
    pub(super) fn widen(&mut self, x: Number) -> Number {
        if self.arithmetic.is_small_integer(x) { self.float_from_word(x.magnitude(), x.is_negative()) } else { x }
    }

    #[inline(always)]
    pub(super) fn float_from_word(&mut self, magnitude: u16, negative: bool) -> Number {
        if magnitude == 0 {
            self.pay(Work::WidenZero);
            return Number::ZERO;
        }
        let shifts = magnitude.leading_zeros();
        self.pay(if shifts >= 8 { Work::WidenByte } else { Work::WidenWord });
        self.pay_times(Work::WidenBit, shifts % 8);
        Number::signed_float(0x90 - shifts as u8, u32::from(magnitude) << (16 + shifts), negative)
    }

    /// The calculator's "re-stack": a small integer as a float, any other number as it is.
    pub fn to_float(&mut self, x: Number) -> Number {
        self.pay(Work::ToFloat);
        self.widen(x)
    }
}
