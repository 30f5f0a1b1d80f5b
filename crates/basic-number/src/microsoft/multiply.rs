//! Multiplication, and the sum of exponents that division and EXP share with it.

use super::add::unpacked;
use super::calculator::{Calculator, Result, Rom};
use super::error::NumberError;
use super::normalise::doubled;
use super::number::{Accumulator, BIAS, PLUS};
use super::work::Work;

impl<R: Rom> Calculator<'_, R> {
    #[inline(always)]
    pub fn multiply(&mut self, left: Accumulator, right: Accumulator) -> Result {
        self.pay_for_packed_sign(right);
        if right.is_zero() {
            self.unusual()?;
            self.pay(Work::MultiplyByZero);
            return Ok(right);
        }
        self.pay(Work::Multiply);
        let Some(result) = self.add_exponents(left.signed_by(right), right.wide_exponent())? else {
            return Ok(self.zero_over(right));
        };
        let (multiplier, working_bits) = (self.live_fraction(right), self.rules().layout.working_bits());
        self.pay_for_multiplier(multiplier);
        if let overshot @ 1.. = self.overshot_bytes(multiplier, result.wide_exponent()) {
            self.pay_times(Work::MultiplyOvershoot, count_bytes(overshot));
            // Bytes below the lowest set bit have nothing to shift.
            if u64::from(overshot) >> multiplier.trailing_zeros() != 0 {
                self.unusual()?;
                let fraction = overshooting_product(left.mantissa(), multiplier, overshot);
                return self.normalise(result.with_fraction(fraction & working_bits), unpacked(right));
            }
        }
        let fraction = product_of(left.mantissa(), multiplier);
        self.normalise_once(result.with_fraction(fraction & working_bits), unpacked(right))
    }

    /// Marks with their top bit the multiplier's lower bytes at which the product is shifted too far.
    #[inline(always)]
    pub fn overshot_bytes(&self, multiplier: u64, exponent: u32) -> u32 {
        let zero_bytes = zero_bytes(multiplier as u32);
        if !self.rules().zero_bytes_overshoot || zero_bytes == 0 {
            return 0;
        }
        // The flag that a zero byte leaves wrong is also left so by a sum of exponents that carried.
        zero_bytes & (zero_bytes << 8 | exponent & u32::from(BIAS))
    }

    /// Pays for the shifts and additions that a multiplier calls for.
    #[inline(always)]
    pub fn pay_for_multiplier(&mut self, multiplier: u64) {
        self.pay_for_high_byte(multiplier);
        if multiplier as u32 != 0 {
            self.pay_for_low_bytes(multiplier);
        }
    }

    #[inline(always)]
    pub fn pay_for_high_byte(&mut self, multiplier: u64) {
        self.pay_cycles(self.prices().high_multiplier_byte[usize::from((multiplier >> 32) as u8)]);
    }

    #[inline(always)]
    pub fn pay_for_low_bytes(&mut self, multiplier: u64) {
        for byte in (multiplier as u32).to_le_bytes() {
            self.pay_cycles(self.prices().low_multiplier_byte[usize::from(byte)]);
        }
    }

    /// `x` with the exponent of its product by a number that has `exponent`, or nothing if that is plainly zero.
    #[inline(always)]
    pub fn add_exponents(&mut self, x: Accumulator, exponent: u32) -> Result<Option<Accumulator>> {
        let sum = (x.wide_exponent() + exponent).wrapping_sub(BIAS.into());
        if x.is_zero() || !(2..=255).contains(&sum) {
            self.unusual()?;
        }
        match sum as i32 {
            _ if x.is_zero() => self.pay(Work::ExponentsOfZero),
            1..=255 => {
                self.pay_cycles(self.prices().adding_exponents[sum as usize]);
                return Ok(Some(x.with_wide_exponent(sum)));
            }
            256.. => return Err(NumberError::Overflow),
            // The work goes on without the sign, though a quotient will have an exponent of 1.
            0 => {
                self.pay(Work::ExponentsJustUnderflow);
                return Ok(self.rules().goes_on_at_zero_exponent.then_some(Accumulator::new(PLUS, 0, 0)));
            }
            ..0 => self.pay(Work::ExponentsUnderflow),
        }
        Ok(None)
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

/// The fraction of a product, before it is normalised.
#[inline(always)]
pub(super) fn product_of(multiplicand: u32, multiplier: u64) -> u64 {
    ((u128::from(u64::from(multiplicand) << 32) * u128::from(multiplier)) >> 64) as u64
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
