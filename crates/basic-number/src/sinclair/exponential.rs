//! EXP, LN and the powers that are made from them.

use super::calculator::{Calculator, NumberError, Result};
use super::number::Number;
use super::work::Work;

const LOG2_E: Number = Number::float(0x81, 0x38AA_3B29);
const LN_2: Number = Number::float(0x80, 0x3172_17F8);
const FOUR_FIFTHS: Number = Number::float(0x80, 0x4CCC_CCCD);
const FIVE_HALVES: Number = Number::float(0x82, 0x2000_0000);
const EXPONENT_BIAS: Number = Number::float(0x88, 0);

/// `2^x` from 0 to 1, to the precision that the ROMs keep of each term.
const POWER_OF_TWO: [Number; 8] = [
    Number::float(0x63, 0x3600_0000),
    Number::float(0x68, 0x6566_0000),
    Number::float(0x6D, 0x7865_4000),
    Number::float(0x72, 0x6032_C900),
    Number::float(0x77, 0x21F7_AF24),
    Number::float(0x7B, 0x2FB0_B014),
    Number::float(0x7E, 0x7EBB_9458),
    Number::float(0x81, 0x3A7E_F8CF),
];

/// `ln(1 + x) / x` from -0.2 to 0.6.
const LOGARITHM: [Number; 12] = [
    Number::float(0x61, 0xAC00_0000),
    Number::float(0x64, 0x0900_0000),
    Number::float(0x66, 0xDAA5_0000),
    Number::float(0x69, 0x30C5_0000),
    Number::float(0x6C, 0x90AA_0000),
    Number::float(0x6E, 0x706F_6100),
    Number::float(0x71, 0xCBDA_9600),
    Number::float(0x74, 0x319F_B400),
    Number::float(0x77, 0xA0FE_5CFC),
    Number::float(0x7A, 0x1B43_CA36),
    Number::float(0x7D, 0xA79C_7E5E),
    Number::float(0x80, 0x6E23_8093),
];

impl Calculator<'_> {
    /// `EXP x`.
    pub fn exp(&mut self, x: Number) -> Result<Number> {
        self.pay(Work::Exp);
        let x = self.widen(x);
        let power = self.multiply(x, LOG2_E)?;
        let whole = self.int(power)?;
        let fraction = self.subtract(power, whole)?;
        let z = self.stretch(fraction)?;
        let result = self.series(z, &POWER_OF_TWO)?;

        let shift = self.round_to_byte(whole);
        if !shift.negative {
            let exponent = shift.magnitude.and_then(|places| result.exponent().checked_add(places));
            return exponent.map(|exponent| result.with_exponent(exponent)).ok_or(NumberError::TooBig);
        }
        let places = shift.magnitude.filter(|&places| places < result.exponent());
        self.pay(if places.is_some() { Work::ExpBelowOne } else { Work::ExpUnderflow });
        Ok(places.map_or(Number::ZERO, |places| result.with_exponent(result.exponent() - places)))
    }

    /// `LN x`.
    pub fn ln(&mut self, x: Number) -> Result<Number> {
        let x = self.widen(x);
        if !self.tests_positive(x) {
            return Err(NumberError::InvalidArgument);
        }
        self.pay(Work::Ln);
        let biased = self.integer(x.exponent().into());
        let mut twos = self.subtract(biased, EXPONENT_BIAS)?;
        let mut rest = x.with_exponent(0x80);
        let margin = self.subtract(rest, FOUR_FIFTHS)?;
        if !self.tests_positive(margin) {
            self.pay(Work::LnDoubling);
            twos = self.subtract(twos, self.arithmetic.one())?;
            rest = rest.with_exponent(0x81);
        }
        let of_twos = self.multiply(twos, LN_2)?;

        let excess = self.subtract(rest, Number::HALF)?;
        let excess = self.subtract(excess, Number::HALF)?;
        let z = self.multiply(excess, FIVE_HALVES)?;
        let z = self.subtract(z, Number::HALF)?;
        let ratio = self.series(z, &LOGARITHM)?;
        let of_rest = self.multiply(excess, ratio)?;
        self.add(of_twos, of_rest)
    }

    /// `base` to the power `exponent`, always by logarithms: a negative base is an invalid argument.
    pub fn power(&mut self, base: Number, exponent: Number) -> Result<Number> {
        if !self.tests_zero(base) {
            self.pay(Work::Power);
            let logarithm = self.ln(base)?;
            let product = self.multiply(exponent, logarithm)?;
            self.exp(product)
        } else if self.tests_zero(exponent) {
            self.pay(Work::ZeroToZero);
            Ok(self.arithmetic.one())
        } else if self.tests_positive(exponent) {
            self.pay(Work::ZeroToPower);
            Ok(Number::ZERO)
        } else {
            Err(NumberError::TooBig)
        }
    }

    /// `SQR x`.
    pub fn sqr(&mut self, x: Number) -> Result<Number> {
        if self.tests_zero(x) {
            self.pay(Work::SqrZero);
            return Ok(x);
        }
        self.pay(Work::Sqr);
        self.power(x, Number::HALF)
    }
}
