//! From one type to another, and the functions that drop a sign or a fraction.

use super::calculator::Calculator;
use super::number::{BIAS, Double, Number, Precision, Single};
use crate::microsoft::NumberError;

mod cost {
    basic_time::costs! {
        // FLOATR, CONSIH, INEG2
        FLOAT = 69, COMPLEMENT = 104, FLOAT_INTEGER = 91, FLOAT_UNSIGNED = 82,
        // FRCSNG, CONSD, FRCDBL
        CONVERT = 22, AS_IT_IS = 6, INTEGER_TO_SINGLE = 26, DOUBLE_TO_SINGLE = 20, NARROW_ZERO = 162, NARROW = 304,
        WIDEN = 113, INTEGER_TO_DOUBLE = 22,
        // FRCINT
        TO_INTEGER = 38, ROUND_SINGLE = 132, ROUND_DOUBLE = 1060, END_ROUNDING = 202, ROUNDED_NEGATIVE = 28,
        // FRQINT
        TO_ADDRESS = 49, ADDRESS_OF_FLOAT = 25, HIGH_ADDRESS = 22, WRAP_ADDRESS = 41,
        // QINT
        WHOLE_OF_ZERO = 35, WHOLE = 355, NEGATIVE_WHOLE = 140,
        // VINT, CONIS, INT, DINT
        FLOOR_OF_SINGLE = 67, SMALL_FLOOR = 77, LARGE_FLOOR = 48, IS_WHOLE = 48, FLOOR = 149,
        FLOOR_OF_DOUBLE = 59, DOUBLE_FLOOR = 398, NEGATIVE_DOUBLE_FLOOR = 62, BORROW = 36,
        // VNEG, INEG, ABS, SGN, FIXER
        NEGATE = 27, NEGATE_FLOAT = 51, NEGATE_INTEGER = 148, ABS = 22, SGN = 91, FIX = 27, NEGATIVE_FIX = 85,
    }
}

/// The exponents from which a single and a double have no bits left for a fraction.
const WHOLE_SINGLES: u8 = BIAS + 24;
pub(super) const WHOLE_DOUBLES: u8 = BIAS + 56;
/// The exponent of the numbers from 32768 up to 65536.
const BEYOND_INTEGERS: u8 = BIAS + 16;
pub(super) const LOWEST_INTEGER: Single = Single(0x9080_0000);
const MINUS_65536: Single = Single(0x9180_0000);

impl Calculator {
    /// Makes a single of a whole number. The cost depends on how many bits the original holds it in.
    pub(super) fn float(&mut self, value: i32, bits: u8) -> Single {
        self.charge(cost::FLOAT + cost::COMPLEMENT.only_if(value < 0));
        let fraction = value.unsigned_abs() << (32 - bits);
        let result = self.normalise(value < 0, BIAS + bits, fraction, Single(0));
        if value == 0 {
            return self.single_zero();
        }
        self.residue = result.sign_byte();
        result
    }

    pub(super) fn float_integer(&mut self, value: i16) -> Single {
        self.charge(cost::FLOAT_INTEGER);
        self.float(value.into(), 16)
    }

    /// A line number or a count of bytes, as a single.
    pub fn unsigned(&mut self, value: u16) -> Number {
        self.charge(cost::FLOAT_UNSIGNED);
        Number::Single(self.float(value.into(), 24))
    }

    /// `CSNG`
    pub fn single(&mut self, number: Number) -> Single {
        self.charge(cost::CONVERT);
        self.test_type(number.precision());
        match number {
            Number::Integer(value) => {
                self.charge(cost::INTEGER_TO_SINGLE);
                self.float_integer(value)
            }
            Number::Single(value) => {
                self.charge(cost::AS_IT_IS);
                value
            }
            Number::Double(value) => {
                self.charge(cost::DOUBLE_TO_SINGLE);
                self.narrow(value)
            }
        }
    }

    fn narrow(&mut self, value: Double) -> Single {
        if value.is_zero() {
            self.charge(cost::NARROW_ZERO);
            return Single((value.0 >> 32) as u32);
        }
        self.charge(cost::NARROW);
        self.round(value.is_minus(), value.exponent(), (value.mantissa() >> 24) as u32)
    }

    /// `CDBL`
    pub fn double(&mut self, number: Number) -> Double {
        self.charge(cost::CONVERT);
        self.test_type(number.precision());
        self.charge(if number.precision() == Precision::Double { cost::AS_IT_IS } else { cost::WIDEN });
        match number {
            Number::Integer(value) => {
                self.charge(cost::INTEGER_TO_DOUBLE);
                self.float_integer(value).widened()
            }
            Number::Single(value) => value.widened(),
            Number::Double(value) => value,
        }
    }

    /// `CINT`, which rounds halves away from zero.
    ///
    /// # Errors
    /// If the result is not from -32768 to 32767.
    pub fn integer(&mut self, number: Number) -> Result<i16, NumberError> {
        self.charge(cost::TO_INTEGER);
        self.test_type(number.precision());
        let raised = match number {
            Number::Integer(value) => {
                self.charge(cost::AS_IT_IS);
                return Ok(value);
            }
            Number::Single(value) => {
                self.charge(cost::ROUND_SINGLE);
                self.add_singles(Single::HALF, value)
            }
            Number::Double(value) => {
                self.charge(cost::ROUND_DOUBLE);
                let sum = self.add_doubles(Single::HALF.widened(), value);
                self.narrow(sum)
            }
        };
        self.residue = raised.with_sign(false).sign_byte();
        if raised.exponent() >= BEYOND_INTEGERS {
            return Err(NumberError::Overflow);
        }
        let (size, is_negative) = (self.whole(raised.with_sign(false)) as i16, raised.signum() <= 0);
        self.charge(cost::END_ROUNDING + cost::ROUNDED_NEGATIVE.only_if(is_negative));
        Ok(if is_negative { !size } else { size })
    }

    /// An address, which may be written from -32768 to 65535.
    ///
    /// # Errors
    /// If it is outside those.
    pub fn address(&mut self, mut number: Number) -> Result<u16, NumberError> {
        self.charge(cost::TO_ADDRESS + cost::ADDRESS_OF_FLOAT.only_if(number.precision() != Precision::Integer));
        self.test_type(number.precision());
        let exponent = match number {
            Number::Integer(_) => 0,
            Number::Single(value) => value.exponent(),
            Number::Double(value) => value.exponent(),
        };
        if exponent == BEYOND_INTEGERS {
            self.charge(cost::HIGH_ADDRESS);
            self.test_sign(number.signum());
            if number.signum() > 0 {
                self.charge(cost::WRAP_ADDRESS);
                let value = self.single(number);
                number = Number::Single(self.add_singles(MINUS_65536, value));
            }
        }
        Ok(self.integer(number)? as u16)
    }

    /// The same value in another type.
    ///
    /// # Errors
    /// If it is too large for an integer.
    pub fn convert(&mut self, number: Number, precision: Precision) -> Result<Number, NumberError> {
        Ok(match precision {
            Precision::Integer => Number::Integer(self.integer(number)?),
            Precision::Single => Number::Single(self.single(number)),
            Precision::Double => Number::Double(self.double(number)),
        })
    }

    /// Rounds a single down to a whole number, which must fit in 24 bits.
    pub(super) fn whole(&mut self, value: Single) -> i32 {
        if value.is_zero() {
            self.charge(cost::WHOLE_OF_ZERO);
            return 0;
        }
        self.charge(cost::WHOLE + cost::NEGATIVE_WHOLE.only_if(value.is_minus()));
        self.residue = value.with_sign(true).sign_byte();
        let mantissa = value.mantissa() - u32::from(value.is_minus());
        let size = self.shift_down(mantissa << 8, WHOLE_SINGLES.saturating_sub(value.exponent())) >> 8;
        if value.is_minus() { -(self.increment(size) as i32) } else { size as i32 }
    }

    /// A single rounded down, and the low byte of that.
    pub(super) fn floor_single(&mut self, value: Single) -> (Single, u8) {
        if value.exponent() >= WHOLE_SINGLES {
            self.charge(cost::IS_WHOLE);
            return (value, value.0 as u8);
        }
        let whole = self.whole(value);
        self.charge(cost::FLOOR + cost::COMPLEMENT.only_if(whole < 0));
        (self.normalise(whole < 0, WHOLE_SINGLES, whole.unsigned_abs() << 8, value), whole as u8)
    }

    fn floor_double(&mut self, value: Double) -> Double {
        self.charge(cost::FLOOR_OF_DOUBLE);
        if value.is_zero() || value.exponent() >= WHOLE_DOUBLES {
            return value;
        }
        self.charge(cost::DOUBLE_FLOOR);
        let mantissa = value.mantissa() - u64::from(value.is_minus());
        let mut size = self.shift_double_down(mantissa << 8, WHOLE_DOUBLES - value.exponent()) >> 8;
        if value.is_minus() {
            self.charge(cost::NEGATIVE_DOUBLE_FLOOR + cost::BORROW * (mantissa.trailing_ones() / 8).into());
            size = self.increment_double(size);
        }
        self.normalise_double(value.is_minus(), WHOLE_DOUBLES, size << 8)
    }

    /// `INT`. A single that is small enough becomes an integer.
    pub fn floor(&mut self, number: Number) -> Number {
        self.charge(cost::CONVERT);
        self.test_type(number.precision());
        match number {
            Number::Integer(_) => {
                self.charge(cost::AS_IT_IS);
                number
            }
            Number::Single(value) if value.exponent() < BEYOND_INTEGERS => {
                self.charge(cost::FLOOR_OF_SINGLE + cost::SMALL_FLOOR);
                Number::Integer(self.whole(value) as i16)
            }
            Number::Single(value) => {
                self.charge(cost::FLOOR_OF_SINGLE + cost::LARGE_FLOOR);
                if self.compare_singles(LOWEST_INTEGER, value).is_eq() {
                    return Number::Integer(i16::MIN);
                }
                Number::Single(self.floor_single(value).0)
            }
            Number::Double(value) => Number::Double(self.floor_double(value)),
        }
    }

    /// `FIX`
    pub fn truncate(&mut self, number: Number) -> Number {
        self.charge(cost::CONVERT);
        self.test_type(number.precision());
        let size = match number {
            Number::Integer(_) => {
                self.charge(cost::AS_IT_IS);
                return number;
            }
            Number::Single(value) => Number::Single(value.negated()),
            Number::Double(value) => Number::Double(value.negated()),
        };
        self.charge(cost::FIX);
        self.test_sign(number.signum());
        if number.signum() >= 0 {
            return self.floor(number);
        }
        self.charge(cost::NEGATIVE_FIX);
        let size = self.floor(size);
        self.negate(size)
    }

    /// `-`
    pub fn negate(&mut self, number: Number) -> Number {
        let is_integer = number.precision() == Precision::Integer;
        self.charge(cost::NEGATE + if is_integer { cost::NEGATE_INTEGER } else { cost::NEGATE_FLOAT });
        self.test_type(number.precision());
        match number {
            Number::Integer(value) => value.checked_neg().map_or_else(|| self.unsigned(0x8000), Number::Integer),
            Number::Single(value) => Number::Single(value.negated()),
            Number::Double(value) => Number::Double(value.negated()),
        }
    }

    /// `ABS`
    pub fn abs(&mut self, number: Number) -> Number {
        self.charge(cost::ABS);
        if self.sign(number) < 0 {
            return self.negate(number);
        }
        self.charge(cost::AS_IT_IS);
        number
    }

    /// `SGN`
    pub fn signum(&mut self, number: Number) -> Number {
        self.charge(cost::SGN);
        Number::Integer(self.sign(number).into())
    }
}
