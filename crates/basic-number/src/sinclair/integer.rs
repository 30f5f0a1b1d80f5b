//! Whole numbers: INT, and conversion to and from the processor's registers.

use super::calculator::{Calculator, NumberError, Result};
use super::number::Number;
use super::work::Work;

/// The exponent of the numbers from 1 up to 2.
const ONE_BIT: u8 = 0x81;
/// The exponent of the numbers that fill 16 bits.
const SIXTEEN_BITS: u8 = 0x90;
const SEVENTEEN_BITS: u8 = 0x91;
/// The exponent from which on the mantissa has no room for a fraction.
const THIRTY_TWO_BITS: u8 = 0xA0;

/// A number rounded to fit a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rounded<T> {
    /// Its size, or `None` if that does not fit.
    pub magnitude: Option<T>,
    /// Its sign. On the ZX81 this is the sign before rounding, so -0.2 is a negative 0.
    pub negative: bool,
}

impl<T> Rounded<T> {
    /// The value, if it is neither negative nor too big.
    #[inline]
    pub fn unsigned(self) -> Result<T> {
        self.magnitude.filter(|_| !self.negative).ok_or(NumberError::OutOfRange)
    }
}

impl Calculator<'_> {
    /// A whole number, as PEEK, LEN and USR put it on the stack.
    #[inline]
    pub fn integer(&mut self, value: u16) -> Number {
        if self.arithmetic.rules.small_integers {
            self.pay(Work::StackInteger);
            Number::small_integer(value, false)
        } else {
            self.float_from_word(value, false)
        }
    }

    /// `INT x`.
    #[inline]
    pub fn int(&mut self, x: Number) -> Result<Number> {
        let whole = self.truncate(x);
        if !x.is_negative() {
            self.pay(Work::Int);
            return Ok(whole);
        }
        let fraction = self.subtract(x, whole)?;
        if self.arithmetic.is_zero(fraction) {
            self.pay(Work::IntNegativeWhole);
            return Ok(whole);
        }
        self.pay(Work::IntNegative);
        self.subtract(whole, self.arithmetic.one())
    }

    /// The whole part, towards zero.
    pub fn truncate(&mut self, x: Number) -> Number {
        let small_integers = self.arithmetic.rules.small_integers;
        match x.exponent() {
            0 if small_integers => {
                self.pay(Work::TruncateInteger);
                x
            }
            ..ONE_BIT => {
                self.pay(Work::TruncateToZero);
                Number::ZERO
            }
            ONE_BIT..=SIXTEEN_BITS if small_integers => {
                self.pay(Work::TruncateToInteger);
                let places = self.pay_for_word_shift(x);
                Number::small_integer((x.mantissa() >> places) as u16, x.is_negative())
            }
            // The ROM goes out of its way to make the small integer -65536, which is why `INT -65536` is -1.
            SEVENTEEN_BITS if small_integers && x.tail() >> 15 == 1 << 16 => {
                self.pay(Work::TruncateToMinus65536);
                Number::from_word(0, true)
            }
            exponent @ ..THIRTY_TWO_BITS => {
                let places = u32::from(THIRTY_TWO_BITS - exponent);
                self.pay(Work::Truncate);
                self.pay_if(Work::TruncateSeventeenBits, small_integers && exponent == SEVENTEEN_BITS);
                self.pay_times(Work::TruncateByte, places / 8);
                self.pay_if(Work::TruncateMask, places % 8 != 0);
                self.pay_times(Work::TruncateMaskBit, places % 8);
                Number::float(exponent, x.tail() >> places << places)
            }
            _ => {
                self.pay(Work::TruncateNothing);
                x
            }
        }
    }

    /// Pays for moving the top half of a mantissa down to the units, and gives the distance for the whole mantissa.
    #[inline(always)]
    fn pay_for_word_shift(&mut self, x: Number) -> u32 {
        let places = u32::from(SIXTEEN_BITS - x.exponent());
        let mut bits = places;
        if places >= 8 {
            self.pay(Work::WordShiftByte);
            bits -= 8;
        }
        if bits == 0 {
            self.pay(Work::WordShiftNoBit);
        } else {
            self.pay(Work::WordShiftFirstBit);
            self.pay_times(Work::WordShiftBit, bits - 1);
        }
        places + 16
    }

    /// The nearest whole number, for a 16-bit register.
    #[inline(always)]
    pub fn round_to_word(&mut self, x: Number) -> Rounded<u16> {
        if x.exponent() == 0 {
            self.pay(Work::RoundInteger);
            let x = if self.arithmetic.rules.small_integers { x } else { Number::ZERO };
            Rounded { magnitude: Some(x.magnitude()), negative: x.is_negative() }
        } else if self.arithmetic.rules.small_integers {
            self.round_by_adding_half(x)
        } else {
            self.round_by_shifting(x)
        }
    }

    fn round_by_adding_half(&mut self, x: Number) -> Rounded<u16> {
        self.pay(Work::RoundFloat);
        // A half is lost beside any number that is near to overflowing, so neither step can fail.
        let whole = self.add(x, Number::HALF).and_then(|sum| self.int(sum)).unwrap_or(x);
        Rounded { magnitude: (whole.exponent() == 0).then(|| whole.magnitude()), negative: whole.is_negative() }
    }

    #[inline(always)]
    fn round_by_shifting(&mut self, x: Number) -> Rounded<u16> {
        let negative = x.is_negative();
        if x.exponent() > SIXTEEN_BITS {
            self.pay(Work::RoundTooBig);
            return Rounded { magnitude: None, negative };
        }
        self.pay(Work::RoundFloat);
        let halves = x.mantissa().checked_shr(self.pay_for_word_shift(x) - 1).unwrap_or(0);
        self.pay_times(Work::RoundWordUp, halves & 1);
        Rounded { magnitude: halves.div_ceil(2).try_into().ok(), negative }
    }

    /// The nearest whole number, for an 8-bit register.
    #[inline]
    pub fn round_to_byte(&mut self, x: Number) -> Rounded<u8> {
        let Rounded { magnitude, negative } = self.round_to_word(x);
        self.pay(if magnitude.is_some() { Work::NarrowToByte } else { Work::NarrowTooBig });
        Rounded { magnitude: magnitude.and_then(|word| word.try_into().ok()), negative }
    }

    /// An address, a line number or a subscript: the nearest whole number, which must be from 0 to 65535.
    #[inline(always)]
    pub fn to_u16(&mut self, x: Number) -> Result<u16> {
        self.pay(Work::DemandWord);
        self.round_to_word(x).unsigned()
    }

    /// The nearest whole number, which must be from 0 to 255.
    #[inline]
    pub fn to_u8(&mut self, x: Number) -> Result<u8> {
        self.pay(Work::DemandByte);
        self.round_to_byte(x).unsigned()
    }
}
