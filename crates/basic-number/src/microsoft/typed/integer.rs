//! Operations on integers. A result that does not fit becomes a single.

use std::cmp::Ordering;

use super::calculator::Calculator;
use super::number::Number;
use crate::microsoft::NumberError;

mod cost {
    basic_time::costs! {
        // IADD, ISUB
        ADD = 130, SUBTRACT = 259, SUM_OVERFLOWS = 199,
        // IMULT, IMULDV, INEGHL
        TIMES_ZERO = 65, MULTIPLY = 261, PRODUCT_BIT = 63, ONE_BIT = 20, END_PRODUCT = 124, NEGATE = 42,
        PRODUCT_OVERFLOWS = 190,
        // IDIV, IMOD
        DIVIDE = 2597, QUOTIENT_BIT = 11, REMAINDER = 186,
        // ICOMP
        COMPARE = 24, COMPARE_BYTE = 14, BYTES_DIFFER = 6, EQUAL = 6,
    }
}

impl Calculator {
    /// The sum, as a single if it does not fit.
    pub fn add_integers(&mut self, left: i16, right: i16) -> Number {
        self.charge(cost::ADD);
        self.sum(left, right.into())
    }

    pub(super) fn subtract_integers(&mut self, left: i16, right: i16) -> Number {
        self.charge(cost::SUBTRACT);
        self.sum(left, -i32::from(right))
    }

    fn sum(&mut self, left: i16, right: i32) -> Number {
        i16::try_from(i32::from(left) + right).map(Number::Integer).unwrap_or_else(|_| {
            self.charge(cost::SUM_OVERFLOWS);
            let (left, right) = (self.float_integer(left), self.float(right, 24));
            Number::Single(self.add_singles(left, right))
        })
    }

    pub(super) fn multiply_integers(&mut self, left: i16, right: i16) -> Number {
        if right == 0 {
            self.charge(cost::TIMES_ZERO);
            return Number::Integer(0);
        }
        self.charge(cost::MULTIPLY + cost::NEGATE.only_if(left < 0) + cost::NEGATE.only_if(right < 0));
        let (size, bits) = (u32::from(left.unsigned_abs()), u32::from(right.unsigned_abs()));
        // The original's loop takes the bits from the top, and stops once the product passes 16 bits.
        let untaken = (0..16).rev().find(|untaken| size * (bits >> untaken) > 0xFFFF).unwrap_or(0);
        self.charge(cost::PRODUCT_BIT * (16 - untaken) + cost::ONE_BIT * (bits >> untaken).count_ones().into());
        if size * bits <= 0x8000 {
            return self.signed(size * bits, (left < 0) != (right < 0));
        }
        self.charge(cost::PRODUCT_OVERFLOWS);
        let (left, right) = (self.float_integer(left), self.float_integer(right));
        Number::Single(self.multiply_singles(left, right))
    }

    fn signed(&mut self, size: u32, is_minus: bool) -> Number {
        self.charge(cost::END_PRODUCT + cost::NEGATE.only_if(is_minus));
        let value = if is_minus { -(size as i32) } else { size as i32 };
        i16::try_from(value).map_or_else(|_| Number::Single(self.float(value, 24)), Number::Integer)
    }

    /// `\`, which drops the fraction.
    ///
    /// # Errors
    /// If the divisor is zero.
    pub fn quotient(&mut self, left: i16, right: i16) -> Result<Number, NumberError> {
        let size = left.unsigned_abs().checked_div(right.unsigned_abs()).ok_or(NumberError::DivisionByZero)?;
        self.charge(cost::DIVIDE + cost::NEGATE.only_if(left < 0) + cost::NEGATE.only_if(right < 0));
        self.charge(cost::QUOTIENT_BIT * size.count_ones().into());
        Ok(self.signed(size.into(), (left < 0) != (right < 0)))
    }

    /// `MOD`, whose result has the sign of `left`.
    ///
    /// # Errors
    /// If the divisor is zero.
    pub fn remainder(&mut self, left: i16, right: i16) -> Result<i16, NumberError> {
        self.quotient(left, right)?;
        self.charge(cost::REMAINDER + cost::NEGATE.only_if(left < 0));
        Ok(left.wrapping_rem(right))
    }

    pub(super) fn compare_integers(&mut self, left: i16, right: i16) -> Ordering {
        let bytes = match (left ^ right) as u16 {
            0x8000.. => 0,
            0x100.. => 1,
            _ => 2,
        };
        self.charge(cost::COMPARE + cost::COMPARE_BYTE * bytes);
        if left == right {
            self.charge(cost::EQUAL);
            return Ordering::Equal;
        }
        self.charge(cost::BYTES_DIFFER.only_if(bytes > 0));
        self.end_comparison(left.cmp(&right))
    }
}
