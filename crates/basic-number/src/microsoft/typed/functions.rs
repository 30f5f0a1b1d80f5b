//! Powers, logarithms and trigonometry, which are single whatever their arguments.

use super::calculator::{Alert, Calculator};
use super::number::{BIAS, Single};
use crate::microsoft::NumberError;

mod cost {
    basic_time::costs! {
        // POLY, POLYX, NEG, PSHNEG
        SERIES = 332, TERM = 234, ODD_SERIES = 299, NEGATE = 41, NEGATE_AFTERWARDS = 80, TAKEN = 6,
        // LOG
        LOG = 839,
        // EXP
        EXP = 67, EXP_VANISHES = 209, EXP_OF_TINY = 107, EXP_IN_RANGE = 286,
        // FPWRT, SQR
        POWER = 141, OF_ZERO = 47, OF_ANY = 266, AFTER_LOG = 37, OF_NEGATIVE = 157, SQR = 297,
        // SIN, COS, TAN
        SIN = 25, REDUCE = 370, FOLD = 197, NEGATIVE_ANGLE = 82, NEGATIVE_QUADRANT = 57, COS = 112, TAN = 415,
        // ATN
        ATN = 116, INVERT = 133,
    }
}

const LN_2: Single = Single(0x8031_7218);
const LOG2_E: Single = Single(0x8138_AA3B);
const HALF_PI: Single = Single(0x8149_0FDB);
const TURNS_PER_RADIAN: Single = Single(0x7E22_F983);
const QUARTER: Single = Single(0x7F00_0000);

// The coefficients of each polynomial, from the highest power down.
const LOG_NUMERATOR: [u32; 4] = [0x8319_F79A, 0x8343_6324, 0x848D_CD75, 0x8283_7FA9];
const LOG_DENOMINATOR: [u32; 4] = [0x8100_0000, 0x834D_B0E2, 0x8311_720A, 0x7F35_04F4];
const POWER_OF_TWO: [u32; 7] =
    [0x7459_887C, 0x7726_97E0, 0x7A1E_1DC4, 0x7C63_505E, 0x7E75_FE1A, 0x8031_7218, 0x8100_0000];
const SINE: [u32; 5] = [0x861E_D7FB, 0x8799_2665, 0x8723_3458, 0x86A5_5DE1, 0x8349_0FDB];
#[rustfmt::skip]
const ARC_TANGENT: [u32; 9] = [
    0x783B_D74A, 0x7B84_6E02, 0x7C2F_C1FE, 0x7D9A_3174, 0x7D5A_3D84, 0x7E91_7FC8, 0x7E4C_BBE4, 0x7FAA_AA6C, 0x8100_0000,
];

impl Calculator {
    fn series(&mut self, x: Single, coefficients: &[u32]) -> Single {
        self.charge(cost::SERIES);
        coefficients[1..].iter().fold(Single(coefficients[0]), |sum, &coefficient| {
            self.charge(cost::TERM);
            let product = self.multiply_singles(x, sum);
            self.add_singles(Single(coefficient), product)
        })
    }

    fn odd_series(&mut self, x: Single, coefficients: &[u32]) -> Single {
        self.charge(cost::ODD_SERIES);
        let square = self.multiply_singles(x, x);
        let sum = self.series(square, coefficients);
        self.multiply_singles(x, sum)
    }

    /// `LOG`
    ///
    /// # Errors
    /// Unless the argument is positive.
    pub fn log(&mut self, x: Single) -> Result<Single, NumberError> {
        self.test_sign(x.signum());
        if x.signum() <= 0 {
            return Err(NumberError::IllegalQuantity);
        }
        self.charge(cost::LOG);
        let fraction = x.with_exponent(BIAS);
        let (above, below) = (self.series(fraction, &LOG_NUMERATOR), self.series(fraction, &LOG_DENOMINATOR));
        let (part, whole) = (self.divide_singles(above, below), self.float(i32::from(x.exponent()) - 128, 8));
        let binary = self.add_singles(part, whole);
        Ok(self.multiply_singles(LN_2, binary))
    }

    /// `EXP`
    pub fn exp(&mut self, x: Single) -> Single {
        self.charge(cost::EXP);
        let binary = self.multiply_singles(LOG2_E, x);
        if binary.exponent() >= BIAS + 8 {
            self.charge(cost::EXP_VANISHES);
            return if binary.is_minus() { binary.with_exponent(0) } else { self.single_overflow(false) };
        } else if binary.exponent() < BIAS - 24 {
            self.charge(cost::EXP_OF_TINY);
            return Single::ONE;
        }
        self.charge(cost::EXP_IN_RANGE);
        let (whole, power) = self.floor_single(binary);
        let scale = Single::ONE.with_exponent(power.wrapping_add(BIAS + 1));
        if scale.is_zero() {
            return self.single_overflow(false);
        }
        let fraction = self.subtract_singles(binary, whole);
        let sum = self.series(fraction, &POWER_OF_TWO);
        self.multiply_singles(scale, sum)
    }

    /// `^`
    ///
    /// # Errors
    /// If the base is negative and the power is not whole.
    pub fn power(&mut self, mut base: Single, power: Single) -> Result<Single, NumberError> {
        self.charge(cost::POWER);
        self.test_sign(power.signum());
        if power.is_zero() {
            return Ok(self.exp(power));
        } else if base.is_zero() && power.is_minus() {
            return Ok(self.largest_single(Alert::DivisionByZero, false));
        } else if base.is_zero() {
            self.charge(cost::OF_ZERO);
            return Ok(power.with_exponent(0));
        }
        self.charge(cost::OF_ANY);
        let mut is_odd = false;
        if base.is_minus() && power.exponent() <= BIAS + 24 {
            let (whole, low_byte) = self.floor_single(power);
            is_odd = low_byte & 1 == 1;
            base = base.with_sign(self.compare_singles(power, whole).is_ne());
            self.charge(cost::OF_NEGATIVE + cost::NEGATE_AFTERWARDS.only_if(is_odd));
            self.charge((cost::TAKEN + cost::NEGATE).only_if(!base.is_minus()));
        }
        let log = self.log(base)?;
        self.charge(cost::AFTER_LOG);
        let product = self.multiply_singles(power, log);
        let size = self.exp(product);
        Ok(if is_odd { size.negated() } else { size })
    }

    /// `SQR`
    ///
    /// # Errors
    /// If the argument is negative.
    pub fn sqr(&mut self, x: Single) -> Result<Single, NumberError> {
        self.charge(cost::SQR);
        self.power(x, Single::HALF)
    }

    /// `SIN`
    pub fn sin(&mut self, x: Single) -> Single {
        self.charge(cost::SIN + cost::TAKEN);
        if x.exponent() < BIAS - 9 {
            return x;
        }
        self.charge(cost::REDUCE + cost::NEGATIVE_ANGLE.only_if(x.is_minus()));
        let turns = self.multiply_singles(TURNS_PER_RADIAN, x.with_sign(false));
        let (whole, _) = self.floor_single(turns);
        let mut turn = self.subtract_singles(turns, whole);
        if self.compare_singles(QUARTER, turn).is_le() {
            turn = self.fold_into_quadrant(turn);
        }
        self.charge(cost::NEGATIVE_QUADRANT.only_if(turn.is_minus()));
        let size = self.odd_series(turn.with_sign(false), &SINE);
        if turn.is_minus() == x.is_minus() { size } else { size.negated() }
    }

    /// The angle within a quarter of a turn of zero that has the same sine as one of a quarter or more.
    fn fold_into_quadrant(&mut self, turn: Single) -> Single {
        self.charge(cost::FOLD);
        let past_quarter = self.add_singles(QUARTER.negated(), turn);
        let mut from_trough = self.add_singles(Single::HALF.negated(), past_quarter);
        self.test_sign(from_trough.signum());
        if from_trough.signum() >= 0 {
            self.charge(cost::TAKEN + cost::NEGATE);
            from_trough = from_trough.negated();
        }
        self.add_singles(QUARTER, from_trough).negated()
    }

    /// `COS`
    pub fn cos(&mut self, x: Single) -> Single {
        self.charge(cost::COS);
        let shifted = self.add_singles(HALF_PI, x);
        self.sin(shifted)
    }

    /// `TAN`
    pub fn tan(&mut self, x: Single) -> Single {
        self.charge(cost::TAN);
        let (sine, cosine) = (self.sin(x), self.cos(x));
        self.divide_singles(sine, cosine)
    }

    /// `ATN`
    pub fn atn(&mut self, x: Single) -> Single {
        let (is_negative, is_large) = (x.signum() < 0, x.exponent() > BIAS);
        self.test_sign(x.signum());
        self.charge(cost::ATN + (cost::NEGATE_AFTERWARDS + cost::TAKEN + cost::NEGATE).only_if(is_negative));
        let size = if is_negative { x.negated() } else { x };
        let angle = if is_large {
            self.charge(cost::INVERT);
            let inverse = self.divide_singles(Single::ONE, size);
            let complement = self.odd_series(inverse, &ARC_TANGENT);
            self.subtract_singles(HALF_PI, complement)
        } else {
            self.odd_series(size, &ARC_TANGENT)
        };
        if is_negative { angle.negated() } else { angle }
    }
}
