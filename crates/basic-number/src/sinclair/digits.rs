//! Finding the eight significant digits of a number. The two ROMs go about it differently, and can differ in the last.

use super::calculator::{Calculator, Result};
use super::number::Number;
use super::rules::DigitSource;
use super::work::Work;

const SIGNIFICANT: u32 = 8;
const LOG10_2: Number = Number::float(0x7F, 0x1A20_9A85);
const EXPONENT_BIAS_AND_A_HALF: Number = Number::float(0x88, 0x0080_0000);
const EIGHT: Number = Number::float(0x84, 0);
/// The Spectrum converts a whole part of up to this many bits without scaling it down first.
const WIDEST_WHOLE_PART: u8 = 27;

/// `digits * 10^power`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Decimal {
    pub digits: u64,
    pub power: i32,
    /// See [`Printed::strands_zero`](super::print::Printed::strands_zero).
    pub strands_zero: bool,
}

impl Decimal {
    pub fn length(self) -> u32 {
        self.digits.checked_ilog10().map_or(0, |log| log + 1)
    }

    /// Rounds on the ninth digit, if there is one.
    fn shortened(self) -> Self {
        match self.length().saturating_sub(SIGNIFICANT) {
            0 => self,
            excess => Self {
                digits: (self.digits / 10u64.pow(excess - 1) + 5) / 10,
                power: self.power + excess as i32,
                ..self
            },
        }
    }
}

impl Calculator<'_> {
    /// The digits of a positive number, with no zeros at their end.
    pub(super) fn decimal(&mut self, x: Number) -> Result<Decimal> {
        let mut decimal = match self.arithmetic.rules.digit_source {
            DigitSource::Remainders => self.decimal_from_remainders(x)?,
            DigitSource::Bits => self.decimal_from_bits(x)?,
        };
        while decimal.digits != 0 && decimal.digits % 10 == 0 {
            self.pay(Work::PrintDropZero);
            decimal.digits /= 10;
            decimal.power += 1;
        }
        Ok(decimal)
    }

    fn decimal_from_remainders(&mut self, x: Number) -> Result<Decimal> {
        let biased = self.integer(x.exponent().into());
        let twos = self.subtract(biased, EXPONENT_BIAS_AND_A_HALF)?;
        let tens = self.multiply(twos, LOG10_2)?;
        let tens = self.int(tens)?;
        let excess = self.subtract(tens, EIGHT)?;
        let lift = self.negate(excess);
        let scaled = self.scale_in_steps(x, lift)?;
        let raised = self.add(scaled, Number::HALF)?;

        let mut rest = self.int(raised)?;
        let mut digits = 0;
        for place in 0..10 {
            let digit;
            (digit, rest) = self.modulo(rest, self.arithmetic.ten())?;
            digits += u64::from(self.round_to_byte(digit).magnitude.unwrap_or(0)) * 10u64.pow(place);
        }
        let decimal = Decimal { digits, power: self.signed_byte(tens) - SIGNIFICANT as i32, strands_zero: false };
        self.pay_times(Work::PrintSkipZero, 10u32.saturating_sub(decimal.length()));
        Ok(decimal.shortened())
    }

    fn decimal_from_bits(&mut self, mut x: Number) -> Result<Decimal> {
        let mut power = 0;
        loop {
            let (whole, fraction) = self.split(x)?;
            let (digits, bits) = match whole.exponent().saturating_sub(0x80) {
                0 if whole.magnitude() == 0 => return self.decimal_below_one(fraction),
                0 => (u32::from(whole.magnitude()), if whole.magnitude() < 256 { 8 } else { 16 }),
                bits @ ..=WIDEST_WHOLE_PART => {
                    self.pay(Work::PrintWideWhole);
                    (whole.mantissa() >> (32 - bits), bits)
                }
                bits => {
                    self.pay(Work::PrintScaleDown);
                    let excess = self.tens_in_twos(bits.into())? - 7;
                    x = self.scale_by_squares(whole, -excess)?;
                    power += excess;
                    continue;
                }
            };
            let decimal = Decimal { digits: digits.into(), power, strands_zero: false };
            self.pay_times(Work::PrintWholeBit, bits.into());
            self.pay_times(Work::PrintWholeDigit, decimal.length());
            if decimal.length() > SIGNIFICANT {
                return Ok(decimal.shortened());
            }
            self.pay(Work::PrintFetchFraction);
            return Ok(self.append_fraction(decimal, fraction));
        }
    }

    fn decimal_below_one(&mut self, x: Number) -> Result<Decimal> {
        self.pay(Work::PrintScaleUp);
        let lift = self.tens_in_twos(i32::from(x.exponent()) - 0x7E)?.abs();
        let scaled = self.scale_by_squares(x, lift)?;
        let (whole, fraction) = self.split(scaled)?;
        let first = self.round_to_byte(whole).magnitude.unwrap_or(0);
        let decimal =
            self.append_fraction(Decimal { digits: first.into(), power: -lift, strands_zero: true }, fraction);
        // Only -65536 has no digits at all. The ROM takes that for a carry out of the first, and prints -1E-38.
        Ok(if decimal.digits == 0 { Decimal { digits: 1, power: -lift, ..decimal } } else { decimal })
    }

    /// Makes up eight digits from a fraction, and rounds on what is left of it.
    fn append_fraction(&mut self, mut decimal: Decimal, fraction: Number) -> Decimal {
        let mut bits = u64::from(fraction.mantissa());
        match 0x80u8.wrapping_sub(fraction.exponent()) {
            0 => {}
            places @ 1..=32 => {
                self.pay(Work::Align);
                self.pay_times(Work::AlignBit, places.into());
                self.pay_if(Work::AlignRoundUp, bits >> (places - 1) & 1 != 0);
                bits = (bits >> (places - 1)).div_ceil(2);
            }
            _ => {
                self.pay(Work::AlignToNothing);
                bits = 0;
            }
        }
        for _ in decimal.length()..SIGNIFICANT {
            self.pay(Work::PrintFractionDigit);
            bits *= 10;
            decimal.digits = decimal.digits * 10 + (bits >> 32);
            decimal.power -= 1;
            bits &= 0xFFFF_FFFF;
        }
        decimal.digits += bits >> 31;
        decimal
    }

    fn split(&mut self, x: Number) -> Result<(Number, Number)> {
        let whole = self.int(x)?;
        Ok((whole, self.subtract(x, whole)?))
    }

    /// The power of ten at or below a power of two.
    fn tens_in_twos(&mut self, twos: i32) -> Result<i32> {
        let tens = self.multiply(Number::small_integer(twos.unsigned_abs() as u16, twos < 0), LOG10_2)?;
        let tens = self.int(tens)?;
        Ok(self.signed_byte(tens))
    }

    fn signed_byte(&mut self, x: Number) -> i32 {
        let rounded = self.round_to_byte(x);
        let size = i32::from(rounded.magnitude.unwrap_or(0));
        if rounded.negative { -size } else { size }
    }
}
