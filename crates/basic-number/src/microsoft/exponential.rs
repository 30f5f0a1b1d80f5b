//! LOG, EXP, and the powers and roots that are made of them.

use super::calculator::{Calculator, Result, Rom};
use super::constants::{HALF, MINUS_HALF, ONE};
use super::error::NumberError;
use super::normalise::doubled;
use super::number::{Accumulator, BIAS, PLUS, TOP_BIT};
use super::rules::{Reduction, ZeroToAPower};
use super::work::Work;

impl<R: Rom> Calculator<'_, R> {
    #[inline(always)]
    pub fn work_out_log(&mut self, x: Accumulator) -> Result {
        if x.is_zero() || x.has_minus_sign() {
            self.sign(x);
            return Err(NumberError::IllegalQuantity);
        }
        self.pay(Work::SignPositive);
        self.pay(Work::Log);
        let constants = self.rules().constants;
        // With m the mantissa and r the root of a half, the series wants (m - r) / (m + r), which is 1 - 2r / (m + r).
        let sum = self.add(constants.root_half, x.with_exponent(BIAS))?;
        let quotient = self.divide(doubled(constants.root_half)?, sum)?;
        let ratio = self.subtract(ONE, quotient)?;
        let series = self.odd_series(ratio, constants.logarithm)?;
        let of_mantissa = self.add(MINUS_HALF, series)?;
        let binary = self.add_byte(of_mantissa, x.exponent().wrapping_sub(BIAS) as i8)?;
        self.multiply(constants.log_2, binary)
    }

    #[inline(always)]
    pub fn work_out_exp(&mut self, x: Accumulator) -> Result {
        let mut binary = self.multiply(self.rules().constants.inverse_log_2, x)?;
        if let Reduction::NudgedFraction(nudge) = self.rules().exponential {
            let (byte, carried) = binary.rounding_byte().overflowing_add(nudge);
            self.pay_if(Work::ExpNudgeCarry, carried);
            binary = if carried { self.round_up(binary)? } else { binary }.with_rounding_byte(byte);
        }
        if binary.exponent() >= BIAS + 8 {
            self.pay(Work::ExpOutOfRange);
            return if binary.is_negative() { Ok(self.zero_over(binary)) } else { Err(NumberError::Overflow) };
        }
        self.pay(Work::Exp);
        let (whole, power) = self.int_and_low_byte(binary.with_rounding_byte(0));
        // The exponent that a half has once it is multiplied by 2 to that power.
        let exponent = power.wrapping_add(BIAS);
        match self.rules().exponential {
            Reduction::Remainder => self.exp_of_remainder(x, whole, exponent),
            _ if exponent == u8::MAX => Err(NumberError::Overflow),
            Reduction::Fraction => {
                let stored = self.copy_out(&mut binary)?;
                let fraction = self.subtract(stored, whole)?;
                self.exp_of_fraction(fraction, exponent)
            }
            Reduction::NudgedFraction(_) => {
                let opposite = self.subtract(whole, binary)?;
                let fraction = self.negate(opposite);
                self.exp_of_fraction(fraction, exponent)
            }
        }
    }

    #[inline(always)]
    fn exp_of_remainder(&mut self, x: Accumulator, whole: Accumulator, exponent: u8) -> Result {
        let scale = Accumulator::new(PLUS, exponent.checked_add(2).ok_or(NumberError::Overflow)?, TOP_BIT);
        let next_whole = self.add(ONE, whole)?;
        let multiple = self.multiply(self.rules().constants.log_2, next_whole)?;
        let shortfall = self.subtract(x, multiple)?;
        let remainder = self.negate(shortfall);
        let series = self.series(remainder, self.rules().constants.exponential)?;
        self.multiply(scale, series)
    }

    #[inline(always)]
    fn exp_of_fraction(&mut self, fraction: Accumulator, exponent: u8) -> Result {
        let series = self.series(fraction, self.rules().constants.exponential)?;
        let Some(scaled) = self.add_exponents(Accumulator::new(PLUS, exponent, TOP_BIT), series.wide_exponent())?
        else {
            return Ok(self.zero_over(series));
        };
        self.pay(Work::ExpScale);
        Ok(scaled.with_fraction(series.fraction()))
    }
    /// `EXP(power * LOG(base))`.
    #[inline(always)]
    pub fn work_out_power(&mut self, base: Accumulator, mut power: Accumulator) -> Result {
        self.pay_for_packed_sign(power);
        if power.is_zero() {
            self.pay(Work::PowerZero);
            return self.exp(power);
        }
        self.pay_if(Work::PowerNegative, power.is_negative());
        if base.is_zero() {
            self.unusual()?;
            return self.power_of_zero(power);
        }
        self.pay(Work::Power);
        let factor = self.copy_out(&mut power)?;
        let (magnitude, odd) =
            if base.is_negative() { (base.with_opposite_sign(), self.is_odd(power)?) } else { (base, false) };
        let logarithm = self.log(magnitude)?;
        let product = self.multiply(factor, logarithm)?;
        let result = self.exp(product)?;
        self.pay(if odd { Work::PowerEndNegating } else { Work::PowerEnd });
        Ok(if odd { self.negate(result) } else { result })
    }

    fn power_of_zero(&mut self, power: Accumulator) -> Result {
        self.pay(Work::PowerOfZero);
        match self.rules().zero_to_a_power {
            ZeroToAPower::ZeroOrError | ZeroToAPower::SignByteOrError if power.is_negative() => {
                Err(NumberError::DivisionByZero)
            }
            ZeroToAPower::SignByteOrError => Ok(power.with_exponent(power.sign_byte())),
            ZeroToAPower::Zero | ZeroToAPower::ZeroOrError => Ok(self.zero_over(power)),
        }
    }

    /// For the power of a negative base, which must be whole.
    fn is_odd(&mut self, power: Accumulator) -> Result<bool> {
        self.pay(Work::PowerOfNegative);
        let (whole, low_byte) = self.int_and_low_byte(power);
        self.pay_for_packed_sign(whole);
        if whole.magnitude() == power.magnitude() { Ok(low_byte & 1 != 0) } else { Err(NumberError::IllegalQuantity) }
    }

    pub fn sqr(&mut self, x: Accumulator) -> Result {
        self.pay(Work::Sqr);
        let base = self.hold(x)?;
        self.power(base, HALF)
    }
}
