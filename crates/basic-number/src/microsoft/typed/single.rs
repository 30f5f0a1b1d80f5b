//! The four operations on singles. A fraction here is a mantissa followed by a rounding byte.

use std::cmp::Ordering;

use super::calculator::{Alert, Calculator};
use super::number::{BIAS, Single};

mod cost {
    basic_time::costs! {
        // FADD, FSUB
        ADD_TO_NOTHING = 20, ADD_NOTHING = 101, ADD = 55, SWAP = 239, NEGLIGIBLE = 18, ALIGN = 205,
        SUM = 95, CARRY = 140, DIFFERENCE = 82, COMPLEMENT = 104, SUBTRACT = 58,
        // SHIFTR, which has a quicker loop while all the bits are in one byte
        SHIFT = 79, SHIFT_BYTE = 49, SHIFT_BIT = 80, QUICK_SHIFT = 1, QUICK_BIT = 29, QUICK_SHIFT_SPILLS = 67,
        // NORMAL, likewise
        NORMALISE = 77, BYTE_UP = 73, BIT_UP = 76, QUICK_UP = 71, QUICK_BIT_UP = 19, LOWER_EXPONENT = 44,
        ALL_ZERO = 333, UNDERFLOW = 61,
        // ROUND, ROUNDA
        ROUND = 135, ROUND_UP = 22, ROUND_CARRY = 10,
        // FMULT, MULDIV
        MULTIPLY = 22, TIMES_ZERO = 6, PREPARE = 42, OF_ZERO = 90, EXPONENTS = 240, TOO_SMALL = 124, TOO_LARGE = 215,
        BEGIN_PRODUCT = 103, ZERO_BYTE = 56, BYTE = 968, ONE_BIT = 48, STICKY_BIT = 17,
        // FDIV
        DIVIDE = 27, BEGIN_QUOTIENT = 180, TRIAL_FAILS = 150, TRIAL_HOLDS = 177, NEXT_BIT = 123, LEADING_ZERO = 51,
        END_QUOTIENT = 81, REMAINDER = 7,
        // FCOMP
        COMPARE = 19, COMPARE_SIGNS = 48, WITH_ZERO = 10, SIGNS_DIFFER = 37, COMPARE_BYTES = 44, COMPARE_BYTE = 22,
        BYTES_DIFFER = 28, BYTES_EQUAL = 30,
        // MUL10, DIV10
        TEN_TIMES_ZERO = 105, FOURFOLD = 116, TIMES_TEN = 53, BY_TEN = 307,
    }
}

const TEN: Single = Single(0x8420_0000);
/// As a product is shifted down, a one that reaches this bit of the rounding byte also sets the bit above it.
const STICKY: u64 = 0x10;

impl Calculator {
    pub(super) fn add_singles(&mut self, left: Single, right: Single) -> Single {
        if left.is_zero() {
            self.charge(cost::ADD_TO_NOTHING);
            return right;
        } else if right.is_zero() {
            self.charge(cost::ADD_NOTHING);
            return left;
        }
        let is_swapped = right.exponent() < left.exponent();
        let (large, small) = if is_swapped { (left, right) } else { (right, left) };
        let (exponent, places) = (large.exponent(), large.exponent() - small.exponent());
        self.charge(cost::ADD + cost::SWAP.only_if(is_swapped));
        if places > 24 {
            self.charge(cost::NEGLIGIBLE);
            return large;
        }
        self.charge(cost::ALIGN);
        let (whole, part) = (large.mantissa() << 8, self.shift_down(small.mantissa() << 8, places));
        if large.is_minus() != small.is_minus() {
            self.charge(cost::DIFFERENCE + cost::COMPLEMENT.only_if(part > whole));
            return self.normalise(large.is_minus() != (part > whole), exponent, whole.abs_diff(part), large);
        }
        let (sum, carries) = whole.overflowing_add(part);
        let raised = exponent.checked_add(carries.into());
        self.charge(cost::SUM + cost::CARRY.only_if(carries && raised.is_some()));
        match raised {
            Some(exponent) => self.round(large.is_minus(), exponent, sum >> u32::from(carries) | 1 << 31),
            None => self.single_overflow(large.is_minus()),
        }
    }

    pub(super) fn subtract_singles(&mut self, left: Single, right: Single) -> Single {
        self.charge(cost::SUBTRACT);
        self.add_singles(left, right.negated())
    }

    pub(super) fn shift_down(&mut self, fraction: u32, places: u8) -> u32 {
        let (bytes, bits) = (u32::from(places / 8), u64::from(places % 8));
        let fraction = fraction.checked_shr(8 * bytes).unwrap_or(0);
        self.charge(cost::SHIFT + cost::SHIFT_BYTE * bytes.into());
        let room = u64::from((fraction >> 24).trailing_zeros());
        self.charge(match fraction << 8 {
            0 if bits <= room => cost::QUICK_SHIFT + cost::QUICK_BIT * bits,
            0 => cost::QUICK_SHIFT_SPILLS + cost::QUICK_BIT * (room + 1) + cost::SHIFT_BIT * (bits - room - 1),
            _ => cost::SHIFT_BIT * bits,
        });
        fraction >> bits
    }

    /// Shifts a fraction up and rounds it. A zero keeps the mantissa of `before`, which was in the accumulator.
    pub(super) fn normalise(&mut self, is_minus: bool, exponent: u8, fraction: u32, before: Single) -> Single {
        if fraction == 0 {
            self.charge(cost::ALL_ZERO);
            return before.zeroed();
        }
        let places = fraction.leading_zeros();
        let (bytes, bits) = (places / 8, places % 8);
        let slow = bits.min(24u32.saturating_sub((fraction << (8 * bytes)).trailing_zeros()));
        self.charge(cost::NORMALISE + cost::BYTE_UP * bytes.into() + cost::BIT_UP * slow.into());
        self.charge((cost::QUICK_UP + cost::QUICK_BIT_UP * (bits - slow).into()).only_if(slow < bits));
        if u32::from(exponent) <= places {
            self.charge(cost::UNDERFLOW);
            return before.zeroed();
        }
        self.charge(cost::LOWER_EXPONENT.only_if(places > 0));
        self.round(is_minus, exponent - places as u8, fraction << places)
    }

    pub(super) fn round(&mut self, is_minus: bool, exponent: u8, fraction: u32) -> Single {
        self.charge(cost::ROUND);
        let mantissa = if fraction & 0x80 == 0 { fraction >> 8 } else { self.increment(fraction >> 8) };
        match exponent.checked_add((mantissa >> 24) as u8) {
            Some(exponent) => Single::new(is_minus, exponent, mantissa),
            None => self.single_overflow(is_minus),
        }
    }

    pub(super) fn increment(&mut self, mantissa: u32) -> u32 {
        self.charge(cost::ROUND_UP + cost::ROUND_CARRY * (mantissa.trailing_ones() / 8).into());
        mantissa + 1
    }

    /// The exponent of a product whose factors' exponents have this sum: 0 if it is too small, `None` if too large.
    pub(super) fn product_exponent(&mut self, sum: u16) -> Option<u8> {
        let exponent = u8::try_from(sum.saturating_sub(BIAS.into())).ok();
        self.charge(match exponent {
            Some(1..) => cost::EXPONENTS,
            Some(0) => cost::TOO_SMALL,
            None => cost::TOO_LARGE,
        });
        exponent
    }

    pub(super) fn multiply_singles(&mut self, left: Single, right: Single) -> Single {
        self.charge(cost::MULTIPLY);
        self.test_sign(right.signum());
        if right.is_zero() {
            self.charge(cost::TIMES_ZERO);
            return right;
        } else if left.is_zero() {
            self.charge(cost::OF_ZERO);
            return right.with_exponent(0);
        }
        let is_minus = left.is_minus() != right.is_minus();
        self.charge(cost::PREPARE);
        let exponent = match self.product_exponent(u16::from(left.exponent()) + u16::from(right.exponent())) {
            None => return self.single_overflow(is_minus),
            Some(0) => return right.with_exponent(0),
            Some(exponent) => exponent,
        };
        let (addend, mut product, mut sticky_bits) = (u64::from(left.mantissa()) << 8, 0, 0);
        for &byte in &right.mantissa().to_le_bytes()[..3] {
            if byte == 0 {
                self.charge(cost::ZERO_BYTE);
                product >>= 8;
                continue;
            }
            self.charge(cost::BYTE);
            for bit in 0..8 {
                product = (product + addend * u64::from(byte >> bit & 1)) >> 1;
                sticky_bits += (product & STICKY) / STICKY;
                product |= (product & STICKY) << 1;
            }
        }
        self.charge(cost::BEGIN_PRODUCT + cost::ONE_BIT * right.mantissa().count_ones().into());
        self.charge(cost::STICKY_BIT * sticky_bits);
        self.normalise(is_minus, exponent, product as u32, right)
    }

    pub(super) fn divide_singles(&mut self, left: Single, right: Single) -> Single {
        self.charge(cost::DIVIDE);
        self.test_sign(right.signum());
        if right.is_zero() {
            return self.largest_single(Alert::DivisionByZero, left.is_minus());
        } else if left.is_zero() {
            self.charge(cost::OF_ZERO);
            return right.with_exponent(0);
        }
        let is_minus = left.is_minus() != right.is_minus();
        let exponent = match self.product_exponent(u16::from(left.exponent()) + u16::from(!right.exponent())) {
            None | Some(254..) => return self.single_overflow(is_minus),
            Some(0) => return right.with_exponent(0),
            Some(exponent) => exponent + 2,
        };
        // The quotient has the mantissa's bits and one to round by.
        let is_small = left.mantissa() < right.mantissa();
        let dividend = u64::from(left.mantissa()) << (24 + u32::from(is_small));
        let (quotient, remainder) = (dividend / u64::from(right.mantissa()), dividend % u64::from(right.mantissa()));
        let ones = u64::from(quotient.count_ones());
        self.charge(cost::BEGIN_QUOTIENT + cost::TRIAL_HOLDS * ones + cost::TRIAL_FAILS * (25 - ones));
        self.charge(cost::NEXT_BIT * 24 + cost::END_QUOTIENT + cost::REMAINDER.only_if(remainder != 0));
        self.charge((cost::TRIAL_FAILS + cost::NEXT_BIT + cost::LEADING_ZERO).only_if(is_small));
        self.round(is_minus, exponent - u8::from(is_small), (quotient << 7) as u32)
    }

    /// How `left` compares with `right`.
    pub(super) fn compare_singles(&mut self, left: Single, right: Single) -> Ordering {
        self.charge(cost::COMPARE);
        self.test_sign(right.signum());
        let by_sign = left.signum().cmp(&right.signum());
        if left.is_zero() {
            return by_sign;
        }
        self.charge(cost::COMPARE_SIGNS);
        if by_sign.is_ne() {
            self.charge(if right.is_zero() { cost::WITH_ZERO } else { cost::SIGNS_DIFFER });
            return self.end_comparison(by_sign);
        }
        let bytes = ((left.0 ^ right.0).leading_zeros() / 8 + 1).min(4);
        self.charge(cost::COMPARE_BYTES + cost::COMPARE_BYTE * bytes.into());
        if left == right {
            self.charge(cost::BYTES_EQUAL);
            return Ordering::Equal;
        }
        self.charge(cost::BYTES_DIFFER);
        self.end_comparison(if left.is_minus() { right.0.cmp(&left.0) } else { left.0.cmp(&right.0) })
    }

    pub(super) fn single_times_ten(&mut self, value: Single) -> Single {
        if value.is_zero() {
            self.charge(cost::TEN_TIMES_ZERO);
            return value;
        }
        let fourfold = value.exponent().checked_add(2).map(|exponent| value.with_exponent(exponent));
        self.charge(cost::FOURFOLD + cost::TIMES_TEN.only_if(fourfold.is_some()));
        let fivefold = fourfold.map(|fourfold| self.add_singles(fourfold, value));
        let tenfold = fivefold.and_then(|sum| Some(sum.with_exponent(sum.exponent().checked_add(1)?)));
        tenfold.unwrap_or_else(|| self.single_overflow(value.is_minus()))
    }

    pub(super) fn single_by_ten(&mut self, value: Single) -> Single {
        self.charge(cost::BY_TEN);
        self.divide_singles(value, TEN)
    }
}
