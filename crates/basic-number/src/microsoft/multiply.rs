//! Multiplication, and the sum of exponents that division and EXP share with it.

use super::add::unpacked;
use super::calculator::{Calculator, Result};
use super::error::NumberError;
use super::normalise::doubled;
use super::number::{Accumulator, BIAS, PLUS};
use super::work::Work;

impl Calculator<'_> {
    #[inline(always)]
    pub fn multiply(&mut self, left: Accumulator, right: Accumulator) -> Result {
        self.pay_for_packed_sign(right);
        if right.is_zero() {
            self.pay(Work::MultiplyByZero);
            return Ok(right);
        }
        self.pay(Work::Multiply);
        let sign = left.sign_byte() ^ right.sign_byte();
        let Some(product) = self.add_exponents(left.exponent(), right.exponent(), sign)? else {
            return Ok(self.zero_over(right));
        };
        let multiplier = self.live_fraction(right);
        self.pay_for_multiplier(multiplier);
        let mut fraction = ((u128::from(u64::from(left.mantissa()) << 32) * u128::from(multiplier)) >> 64) as u64;
        if self.rules.zero_bytes_overshoot {
            // The flag that a zero byte leaves wrong is also left so by a sum of exponents that carried.
            let carried = u32::from(product.exponent() >= BIAS);
            if multiplier as u32 == 0 {
                self.pay_times(Work::MultiplyOvershoot, 3 + carried);
            } else {
                let zero_bytes = zero_bytes(multiplier as u32);
                let overshot = zero_bytes & (zero_bytes << 8 | carried << 7);
                self.pay_times(Work::MultiplyOvershoot, count_bytes(overshot));
                if overshot >> (multiplier as u32).trailing_zeros() != 0 {
                    fraction = overshooting_product(left.mantissa(), multiplier, overshot);
                }
            }
        }
        self.normalise(product.with_fraction(fraction & self.rules.layout.working_bits()), unpacked(right))
    }

    /// Pays for the shifts and additions that a multiplier calls for.
    #[inline(always)]
    pub fn pay_for_multiplier(&mut self, multiplier: u64) {
        let [low_bytes @ .., high_byte, _, _, _] = multiplier.to_le_bytes();
        self.pay_cycles(self.prices.high_multiplier_byte[usize::from(high_byte)]);
        if multiplier as u32 != 0 {
            for byte in low_bytes {
                self.pay_cycles(self.prices.low_multiplier_byte[usize::from(byte)]);
            }
        }
    }

    /// The sign and exponent of a product, or nothing if it is plainly zero.
    #[inline(always)]
    pub fn add_exponents(&mut self, left: u8, right: u8, sign: u8) -> Result<Option<Accumulator>> {
        if left == 0 {
            self.pay(Work::ExponentsOfZero);
            return Ok(None);
        }
        match i32::from(left) + i32::from(right) - i32::from(BIAS) {
            exponent @ 1..=255 => {
                self.pay_either(exponent < BIAS.into(), Work::ExponentsLow, Work::ExponentsHigh);
                Ok(Some(Accumulator::new(sign, exponent as u8, 0)))
            }
            // The work goes on without the sign, though a quotient will have an exponent of 1.
            0 => {
                self.pay(Work::ExponentsJustUnderflow);
                Ok(self.rules.goes_on_at_zero_exponent.then_some(Accumulator::new(PLUS, 0, 0)))
            }
            ..0 => {
                self.pay(Work::ExponentsUnderflow);
                Ok(None)
            }
            _ => Err(NumberError::Overflow),
        }
    }

    /// `(4x + x) * 2`.
    pub fn multiply_by_ten(&mut self, x: Accumulator) -> Result {
        let x = self.hold(x)?;
        if x.is_zero() {
            self.pay(Work::TenTimesZero);
            return Ok(x);
        }
        self.pay(Work::TenTimes);
        doubled(self.add(doubled(doubled(x)?)?, x)?)
    }
}

/// Marks the bytes that are zero with their top bit.
#[inline(always)]
fn zero_bytes(bytes: u32) -> u32 {
    const LOW_BITS: u32 = 0x7F7F_7F7F;
    !(((bytes & LOW_BITS) + LOW_BITS) | bytes | LOW_BITS)
}

/// How many bytes have their top bit set, when no other bits are.
#[inline(always)]
fn count_bytes(marks: u32) -> u32 {
    (marks >> 7).wrapping_mul(0x0101_0101) >> 24
}

/// The product, when what the lower bytes have added up is halved once too often at each marked byte.
#[cold]
fn overshooting_product(multiplicand: u32, multiplier: u64, overshot: u32) -> u64 {
    (0..5).fold(0, |product, index| {
        let extra_place = u64::from(overshot) >> (8 * index + 7) & 1;
        ((product >> 8) + u64::from(multiplicand) * (multiplier >> (8 * index) & 0xFF)) >> extra_place
    })
}
