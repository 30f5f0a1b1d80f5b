//! PI, the circular functions and their inverses.

use super::calculator::{Calculator, Result};
use super::number::Number;
use super::work::Work;

const TURNS_PER_RADIAN: Number = Number::float(0x7E, 0x22F9_836E);

/// `sin(x * pi/2) / x` as a function of `x * x`, to the precision that the ROMs keep of each term.
const SINE: [Number; 6] = [
    Number::float(0x64, 0xE600_0000),
    Number::float(0x6C, 0x1F0B_0000),
    Number::float(0x73, 0x8F38_EE00),
    Number::float(0x79, 0x1563_BB23),
    Number::float(0x7E, 0x920D_CDED),
    Number::float(0x81, 0x235D_1BEA),
];

/// `atan(x) / x` as a function of `x * x`.
const ARCTANGENT: [Number; 12] = [
    Number::float(0x60, 0xB200_0000),
    Number::float(0x63, 0x0E00_0000),
    Number::float(0x65, 0xE48D_0000),
    Number::float(0x68, 0x39BC_0000),
    Number::float(0x6B, 0x98FD_0000),
    Number::float(0x6E, 0x0036_7500),
    Number::float(0x70, 0xDBE8_B400),
    Number::float(0x73, 0x42C4_0000),
    Number::float(0x76, 0xB509_36BE),
    Number::float(0x79, 0x3673_1B5D),
    Number::float(0x7C, 0xD8DE_63BE),
    Number::float(0x80, 0x61A1_B30C),
];

impl Calculator<'_> {
    /// `PI`, entering the calculator included.
    pub fn pi(&mut self) -> Number {
        self.charge(&[Work::Enter, Work::StackHalfPi]);
        Number::HALF_PI.with_exponent(Number::HALF_PI.exponent() + 1)
    }

    /// `SIN x`.
    pub fn sin(&mut self, x: Number) -> Result<Number> {
        self.pay(Work::Sin);
        let (angle, _) = self.reduce_angle(x)?;
        self.odd_series(angle, &SINE)
    }

    /// `COS x`.
    pub fn cos(&mut self, x: Number) -> Result<Number> {
        let (angle, mirrored) = self.reduce_angle(x)?;
        self.pay(if mirrored { Work::CosNegative } else { Work::CosPositive });
        let size = self.abs(angle);
        let beyond = self.subtract(size, self.arithmetic.one())?;
        let complement = if mirrored { beyond } else { self.negate(beyond) };
        self.odd_series(complement, &SINE)
    }

    /// `TAN x`.
    pub fn tan(&mut self, x: Number) -> Result<Number> {
        self.pay(Work::Tan);
        let (sine, cosine) = (self.sin(x)?, self.cos(x)?);
        self.divide(sine, cosine)
    }

    /// `ATN x`.
    pub fn atn(&mut self, x: Number) -> Result<Number> {
        let x = self.widen(x);
        let (tangent, offset) = if x.exponent() <= 0x80 {
            self.pay(Work::AtnBelowOne);
            (x, Number::ZERO)
        } else {
            self.pay(if x.is_negative() { Work::AtnFarNegative } else { Work::AtnFarPositive });
            let minus_one = self.negate(self.arithmetic.one());
            let tangent = self.divide(minus_one, x)?;
            (tangent, if self.tests_negative(tangent) { Number::HALF_PI } else { self.negate(Number::HALF_PI) })
        };
        let angle = self.odd_series(tangent, &ARCTANGENT)?;
        self.add(offset, angle)
    }

    /// `ASN x`, from the tangent of half the angle.
    pub fn asn(&mut self, x: Number) -> Result<Number> {
        self.pay(Work::Asn);
        let one = self.arithmetic.one();
        let square = self.multiply(x, x)?;
        let shortfall = self.subtract(square, one)?;
        let cosine_squared = self.negate(shortfall);
        let cosine = self.sqr(cosine_squared)?;
        let divisor = self.add(cosine, one)?;
        let tangent = self.divide(x, divisor)?;
        let half = self.atn(tangent)?;
        self.double(half)
    }

    /// `ACS x`.
    pub fn acs(&mut self, x: Number) -> Result<Number> {
        self.pay(Work::Acs);
        let arcsine = self.asn(x)?;
        let difference = self.subtract(arcsine, Number::HALF_PI)?;
        Ok(self.negate(difference))
    }

    /// The angle of the same sine from -1 to 1 right angles, and whether it was mirrored to get there.
    pub fn reduce_angle(&mut self, radians: Number) -> Result<(Number, bool)> {
        let one = self.arithmetic.one();
        let radians = self.widen(radians);
        let turns = self.multiply(radians, TURNS_PER_RADIAN)?;
        let raised = self.add(turns, Number::HALF)?;
        let whole_turns = self.int(raised)?;
        let part_turn = self.subtract(turns, whole_turns)?;
        let half_turns = self.double(part_turn)?;
        let angle = self.double(half_turns)?;

        let size = self.abs(angle);
        let excess = self.subtract(size, one)?;
        if !self.tests_positive(excess) {
            self.pay(Work::ReduceAngle);
            return Ok((angle, false));
        }
        let mirrored = self.subtract(excess, one)?;
        if self.tests_negative(angle) {
            self.pay(Work::ReduceObtuseNegative);
            Ok((mirrored, true))
        } else {
            self.pay(Work::ReduceObtusePositive);
            Ok((self.negate(mirrored), true))
        }
    }

    /// `x` times a series in `x * x`.
    fn odd_series(&mut self, x: Number, coefficients: &[Number]) -> Result<Number> {
        let square = self.multiply(x, x)?;
        let z = self.stretch(square)?;
        let ratio = self.series(z, coefficients)?;
        self.multiply(x, ratio)
    }
}
