//! The four operations on doubles. A fraction here is a mantissa followed by a rounding byte.

use std::cmp::Ordering;

use super::calculator::{Alert, Calculator};
use super::number::Double;

mod cost {
    basic_time::costs! {
        // DADD, DSUB
        ADD_NOTHING = 32, ADD_TO_NOTHING = 562, ADD = 88, SWAP = 546, NEGLIGIBLE = 18, ALIGN = 242,
        SUM = 436, CARRY = 440, DIFFERENCE = 421, COMPLEMENT = 372, SUBTRACT = 31,
        // DSHFTR
        SHIFT = 77, SHIFT_BYTE = 370, SHIFT_BIT = 356,
        // DNORML, DROUND, DROUNA
        NORMALISE = 65, BYTE_UP = 390, BIT_UP = 367, LOWER_EXPONENT = 39, ALL_ZERO = 3161, UNDERFLOW = 61,
        ROUND = 86, ROUND_UP = 44, ROUND_CARRY = 35,
        // DMULT
        MULTIPLY = 22, TIMES_ZERO = 6, BY_ZERO = 54, PREPARE = 85, BEGIN_PRODUCT = 425,
        ZERO_BYTE = 501, BYTE = 3805, ONE_BIT = 389,
        // DDIV
        OF_ZERO = 81, BEGIN_QUOTIENT = 557, TRIAL_HOLDS = 484, TRIAL_FAILS = 896, NEXT_BIT = 681, LEADING_ZERO = 30,
        // XDCOMP
        COMPARE = 31, COMPARE_SIGNS = 60, WITH_ZERO = 10, SIGNS_DIFFER = 37, COMPARE_BYTES = 44, BYTE_EQUAL = 49,
        BYTES_DIFFER = 46, BYTES_EQUAL = 20,
        // DMUL10, DDIV10
        TEN_TIMES_ZERO = 522, FOURFOLD = 533, TIMES_TEN = 66, TIMES_TENTH = 417, BY_TEN = 1058, NEGATIVE_BY_TEN = 82,
        TERM = 753,
    }
}

const TENTH: Double = Double(0x7D4C_CCCC_CCCC_CCCD);

impl Calculator {
    pub(super) fn add_doubles(&mut self, left: Double, right: Double) -> Double {
        if right.is_zero() {
            self.charge(cost::ADD_NOTHING);
            return left;
        } else if left.is_zero() {
            self.charge(cost::ADD_TO_NOTHING);
            return right;
        }
        let is_swapped = left.exponent() < right.exponent();
        let (large, small) = if is_swapped { (right, left) } else { (left, right) };
        let (exponent, places) = (large.exponent(), large.exponent() - small.exponent());
        self.charge(cost::ADD + cost::SWAP.only_if(is_swapped));
        if places > 56 {
            self.charge(cost::NEGLIGIBLE);
            return large;
        }
        self.charge(cost::ALIGN);
        let (whole, part) = (large.mantissa() << 8, self.shift_double_down(small.mantissa() << 8, places));
        if large.is_minus() != small.is_minus() {
            // A subtraction leaves the rounding byte out.
            let part = part & !0xFF;
            self.charge(cost::DIFFERENCE + cost::COMPLEMENT.only_if(part > whole));
            return self.normalise_double(large.is_minus() != (part > whole), exponent, whole.abs_diff(part));
        }
        let (sum, carries) = whole.overflowing_add(part);
        let raised = exponent.checked_add(carries.into());
        self.charge(cost::SUM + cost::CARRY.only_if(carries && raised.is_some()));
        match raised {
            Some(exponent) => self.round_double(large.is_minus(), exponent, sum >> u32::from(carries) | 1 << 63),
            None => self.double_overflow(large.is_minus()),
        }
    }

    pub(super) fn subtract_doubles(&mut self, left: Double, right: Double) -> Double {
        self.charge(cost::SUBTRACT);
        self.add_doubles(left, right.negated())
    }

    pub(super) fn shift_double_down(&mut self, fraction: u64, places: u8) -> u64 {
        self.charge(cost::SHIFT + cost::SHIFT_BYTE * (places / 8).into() + cost::SHIFT_BIT * (places % 8).into());
        fraction.checked_shr(places.into()).unwrap_or(0)
    }

    pub(super) fn normalise_double(&mut self, is_minus: bool, exponent: u8, fraction: u64) -> Double {
        if fraction == 0 {
            self.charge(cost::ALL_ZERO);
            return Double(0);
        }
        let places = fraction.leading_zeros();
        self.charge(cost::NORMALISE + cost::BYTE_UP * (places / 8).into() + cost::BIT_UP * (places % 8).into());
        if u32::from(exponent) <= places {
            self.charge(cost::UNDERFLOW);
            return Double(fraction << places >> 8);
        }
        self.charge(cost::LOWER_EXPONENT.only_if(places > 0));
        self.round_double(is_minus, exponent - places as u8, fraction << places)
    }

    fn round_double(&mut self, is_minus: bool, exponent: u8, fraction: u64) -> Double {
        self.charge(cost::ROUND);
        let mantissa = if fraction & 0x80 == 0 { fraction >> 8 } else { self.increment_double(fraction >> 8) };
        match exponent.checked_add((mantissa >> 56) as u8) {
            Some(exponent) => Double::new(is_minus, exponent, mantissa),
            None => self.double_overflow(is_minus),
        }
    }

    pub(super) fn increment_double(&mut self, mantissa: u64) -> u64 {
        self.charge(cost::ROUND_UP + cost::ROUND_CARRY * (mantissa.trailing_ones() / 8).into());
        mantissa + 1
    }

    pub(super) fn multiply_doubles(&mut self, left: Double, right: Double) -> Double {
        self.charge(cost::MULTIPLY);
        self.test_sign(left.signum());
        if left.is_zero() || right.is_zero() {
            self.charge(if left.is_zero() { cost::TIMES_ZERO } else { cost::BY_ZERO });
            return left.with_exponent(0);
        }
        let is_minus = left.is_minus() != right.is_minus();
        self.charge(cost::PREPARE);
        let exponent = match self.product_exponent(u16::from(left.exponent()) + u16::from(right.exponent())) {
            None => return self.double_overflow(is_minus),
            Some(0) => return left.with_exponent(0),
            Some(exponent) => exponent,
        };
        let zero_bytes = left.mantissa().to_le_bytes()[..7].iter().filter(|&&byte| byte == 0).count() as u64;
        self.charge(cost::BEGIN_PRODUCT + cost::ZERO_BYTE * zero_bytes + cost::BYTE * (7 - zero_bytes));
        self.charge(cost::ONE_BIT * left.mantissa().count_ones().into());
        let product = u128::from(left.mantissa()) * u128::from(right.mantissa());
        self.normalise_double(is_minus, exponent, (product >> 48) as u64)
    }

    pub(super) fn divide_doubles(&mut self, left: Double, right: Double) -> Double {
        if right.is_zero() {
            return self.largest_double(Alert::DivisionByZero, right.is_minus());
        } else if left.is_zero() || right.exponent() == u8::MAX {
            self.charge(cost::OF_ZERO);
            return left.with_exponent(0);
        }
        let is_minus = left.is_minus() != right.is_minus();
        let exponent = match self.product_exponent(u16::from(left.exponent()) + u16::from(!right.exponent())) {
            None | Some(254) => return self.double_overflow(is_minus),
            Some(0) => return left.with_exponent(0),
            // The original misses the one overflow that wraps round to 1.
            Some(exponent) => exponent.wrapping_add(2),
        };
        let is_small = left.mantissa() < right.mantissa();
        let quotient = (u128::from(left.mantissa()) << (56 + u32::from(is_small))) / u128::from(right.mantissa());
        let ones = u64::from(quotient.count_ones());
        self.charge(cost::BEGIN_QUOTIENT + cost::TRIAL_HOLDS * ones + cost::TRIAL_FAILS * (57 - ones));
        self.charge(cost::NEXT_BIT * 56 + (cost::TRIAL_FAILS + cost::NEXT_BIT + cost::LEADING_ZERO).only_if(is_small));
        self.round_double(is_minus, exponent - u8::from(is_small), (quotient << 7) as u64)
    }

    /// How `left` compares with `right`.
    pub(super) fn compare_doubles(&mut self, left: Double, right: Double) -> Ordering {
        self.charge(cost::COMPARE);
        self.test_sign(left.signum());
        let by_sign = left.signum().cmp(&right.signum());
        if right.is_zero() {
            return by_sign;
        }
        self.charge(cost::COMPARE_SIGNS);
        let ordering = if by_sign.is_ne() {
            self.charge(if left.is_zero() { cost::WITH_ZERO } else { cost::SIGNS_DIFFER });
            by_sign
        } else {
            self.charge(cost::COMPARE_BYTES + cost::BYTE_EQUAL * ((left.0 ^ right.0).leading_zeros() / 8).into());
            self.charge(if left == right { cost::BYTES_EQUAL } else { cost::BYTES_DIFFER });
            if left.is_minus() { right.0.cmp(&left.0) } else { left.0.cmp(&right.0) }
        };
        if ordering.is_ne() {
            self.end_test(ordering.is_lt());
        }
        ordering
    }

    pub(super) fn double_times_ten(&mut self, value: Double) -> Double {
        if value.is_zero() {
            self.charge(cost::TEN_TIMES_ZERO);
            return value;
        }
        let fourfold = value.exponent().checked_add(2).map(|exponent| value.with_exponent(exponent));
        self.charge(cost::FOURFOLD + cost::TIMES_TEN.only_if(fourfold.is_some()));
        let fivefold = fourfold.map(|fourfold| self.add_doubles(fourfold, value));
        let tenfold = fivefold.and_then(|sum| Some(sum.with_exponent(sum.exponent().checked_add(1)?)));
        tenfold.unwrap_or_else(|| self.double_overflow(value.is_minus()))
    }

    /// A tenth is 3/32 × (1 + 1/16 + 1/256 + ...), which takes only shifts and sums.
    pub(super) fn double_by_ten(&mut self, value: Double) -> Double {
        if value.exponent() <= 64 {
            self.charge(cost::TIMES_TENTH);
            return self.multiply_doubles(value, TENTH);
        }
        self.charge(cost::BY_TEN + cost::NEGATIVE_BY_TEN.only_if(value.is_minus()) + cost::TERM * 15);
        let halved = |value: Double, times: u8| value.with_exponent(value.exponent() - times);
        let size = value.with_sign(false);
        let first = self.add_doubles(halved(size, 2), halved(size, 1));
        let sum = (1..=15).fold(first, |sum, term| self.add_doubles(sum, halved(first, 4 * term)));
        halved(sum, 3).with_sign(value.is_minus())
    }
}
