//! The count of cycles, and the small routines that every operation calls.

use std::cmp::Ordering;

use basic_time::Cycles;

use super::number::{Double, Number, Precision, Single};

mod cost {
    basic_time::costs! {
        // GETYPR
        TYPE_TEST = 55, DOUBLE_TYPE_TEST = 51,
        // SIGN, and its end, which comparisons share
        SIGN_OF_ZERO = 28, SIGN = 42, ENDS_NEGATIVE = 19, ENDS_POSITIVE = 28,
        // VSIGN, ISIGN
        ANY_SIGN = 37, INTEGER_SIGN = 30, INTEGER_ZERO = 6, INTEGER_NOT_ZERO = 15,
        // OVFINT, without printing
        ALERT = 621, DOUBLE_ALERT = 216, NEGATIVE_ALERT = 10,
    }
}

/// A fault after which BASIC-80 prints a message and goes on with the largest number, unless it traps errors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alert {
    /// The result is too large.
    Overflow,
    /// The divisor is zero.
    DivisionByZero,
}

/// Does arithmetic, and keeps what it costs and what went wrong.
#[derive(Clone, Copy, Debug, Default)]
pub struct Calculator {
    /// The cost so far.
    pub cycles: Cycles,
    /// The first alert so far.
    pub alert: Option<Alert>,
    /// The cost up to that alert, which is all that is spent if it is an error.
    pub cycles_at_alert: Cycles,
    /// The byte of the accumulator that holds the sign of a single or a double, and that an integer leaves as it was.
    /// A zero that is made afterwards keeps it, and so `0/0` can have either sign. The caller sets it from each single
    /// or double that an operation gives; the operations that give something else set it themselves.
    pub residue: u8,
}

impl Calculator {
    #[inline(always)]
    pub(super) fn charge(&mut self, cost: Cycles) {
        self.cycles += cost;
    }

    /// Raises an alert, and gives the largest single in place of a result.
    #[cold]
    pub(super) fn largest_single(&mut self, alert: Alert, is_minus: bool) -> Single {
        self.charge(cost::ALERT + cost::NEGATIVE_ALERT.only_if(is_minus));
        if self.alert.is_none() {
            (self.alert, self.cycles_at_alert) = (Some(alert), self.cycles);
        }
        Single::largest(is_minus)
    }

    /// The same for a double.
    #[cold]
    pub(super) fn largest_double(&mut self, alert: Alert, is_minus: bool) -> Double {
        self.charge(cost::DOUBLE_ALERT);
        self.largest_single(alert, is_minus);
        Double::largest(is_minus)
    }

    pub(super) fn single_overflow(&mut self, is_minus: bool) -> Single {
        self.largest_single(Alert::Overflow, is_minus)
    }

    pub(super) fn double_overflow(&mut self, is_minus: bool) -> Double {
        self.largest_double(Alert::Overflow, is_minus)
    }

    /// The zero that the original makes by clearing the exponent, which leaves the sign as it was.
    #[inline]
    pub fn zero(&self, precision: Precision) -> Number {
        match precision {
            Precision::Integer => Number::Integer(0),
            Precision::Single => Number::Single(self.single_zero()),
            Precision::Double => Number::Double(self.single_zero().widened()),
        }
    }

    pub(super) fn single_zero(&self) -> Single {
        Single(u32::from(self.residue) << 16)
    }

    /// Pays for asking what type a number has.
    #[inline]
    pub fn test_type(&mut self, precision: Precision) {
        self.charge(if precision == Precision::Double { cost::DOUBLE_TYPE_TEST } else { cost::TYPE_TEST });
    }

    /// Pays for finding the sign of a single or a double.
    #[inline]
    pub(super) fn test_sign(&mut self, signum: i8) {
        if signum == 0 {
            self.charge(cost::SIGN_OF_ZERO);
        } else {
            self.charge(cost::SIGN);
            self.end_test(signum < 0);
        }
    }

    /// Pays for turning a flag into -1 or 1.
    #[inline]
    pub(super) fn end_test(&mut self, is_negative: bool) {
        self.charge(if is_negative { cost::ENDS_NEGATIVE } else { cost::ENDS_POSITIVE });
    }

    /// Pays for the end of a comparison that has found a difference.
    #[inline]
    pub(super) fn end_comparison(&mut self, ordering: Ordering) -> Ordering {
        self.end_test(ordering.is_gt());
        ordering
    }

    /// -1, 0 or 1.
    pub fn sign(&mut self, number: Number) -> i8 {
        self.charge(cost::ANY_SIGN);
        self.test_type(number.precision());
        match number {
            Number::Integer(0) => self.charge(cost::INTEGER_SIGN + cost::INTEGER_ZERO),
            Number::Integer(value) => {
                self.charge(cost::INTEGER_SIGN + cost::INTEGER_NOT_ZERO);
                self.end_test(value < 0);
            }
            _ => self.test_sign(number.signum()),
        }
        number.signum()
    }
}
