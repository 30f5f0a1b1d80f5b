//! Writing a number as PRINT and STR$ do.

use std::cmp::Ordering;

use super::calculator::{Calculator, Result};
use super::constants::HALF;
use super::number::{Accumulator, BIAS, PLUS};
use super::work::Work;

impl Calculator<'_> {
    pub fn format(&mut self, x: Accumulator) -> Vec<u8> {
        if x.is_zero() {
            self.pay(Work::FormatZero);
            return b" 0".to_vec();
        }
        self.pay(if x.is_negative() { Work::FormatNegative } else { Work::Format });
        let magnitude = x.with_sign_byte(PLUS);
        // Only a rounding byte on top of the very largest number can overflow, and then that number is written.
        let (whole, tens) = self
            .significant_digits(magnitude)
            .or_else(|_| self.significant_digits(magnitude.with_rounding_byte(0)))
            .unwrap_or_default();
        let digits = self.count_out(whole);
        let mut text = Vec::with_capacity(16);
        text.push(if x.is_negative() { b'-' } else { b' ' });
        self.lay_out(&mut text, &digits, tens + digits.len() as i32);
        text
    }

    /// A whole number with as many digits as are written, and the power of ten that it is to be multiplied by.
    fn significant_digits(&mut self, mut x: Accumulator) -> Result<(u32, i32)> {
        let rules = &self.rules().writing;
        let (lower_end, upper_end) = rules.range;
        let mut tens = 0;
        if let Some(factor) = rules.head_start.filter(|_| x.exponent() <= BIAS) {
            self.pay(if x.exponent() == BIAS { Work::FormatBelowOne } else { Work::FormatBelowHalf });
            x = self.multiply(factor, x)?;
            tens -= i32::from(rules.digits);
        }
        loop {
            match self.compare_bytes(x, upper_end) {
                Ordering::Greater => self.pay(Work::FormatScaleDown),
                Ordering::Equal if rules.stops_at_upper_end => {
                    self.pay(Work::FormatAtUpperEnd);
                    return Ok((self.floor(x) as u32, tens));
                }
                Ordering::Equal | Ordering::Less => break,
            }
            x = self.divide_by_ten(x)?;
            tens += 1;
        }
        if rules.always_tests_lower_end || tens == 0 {
            while let order @ (Ordering::Less | Ordering::Equal) = self.compare_bytes(x, lower_end) {
                self.pay(if order.is_eq() { Work::FormatAtLowerEnd } else { Work::FormatScaleUp });
                x = self.multiply_by_ten(x)?;
                tens -= 1;
            }
        }
        self.pay(Work::FormatAddHalf);
        let rounded = self.add(HALF, x)?;
        Ok((self.floor(rounded) as u32, tens))
    }

    /// Unlike `significant_digits`, this repeats the head start, always tests both ends and does not round.
    pub fn scale_for_field(&mut self, mut x: Accumulator) -> Result<(Accumulator, i32)> {
        let rules = &self.rules().writing;
        let (lower_end, upper_end) = rules.range;
        let mut tens = 0;
        while let Some(factor) = rules.head_start.filter(|_| x.exponent() <= BIAS) {
            self.pay(Work::FormatBelowHalf);
            x = self.multiply(factor, x)?;
            tens -= i32::from(rules.digits);
        }
        while self.compare_bytes(x, upper_end).is_gt() {
            self.pay(Work::FormatScaleDown);
            x = self.divide_by_ten(x)?;
            tens += 1;
        }
        while self.compare_bytes(x, lower_end).is_le() {
            self.pay(Work::FormatScaleUp);
            x = self.multiply_by_ten(x)?;
            tens -= 1;
        }
        Ok((x, tens))
    }

    pub fn digits_for_field(&mut self, x: Accumulator) -> Result<Vec<u8>> {
        let rounded = self.add(HALF, x)?;
        let whole = self.floor(rounded) as u32;
        Ok(self.count_out(whole))
    }

    /// The ROM finds each digit by counting how often a power of ten can be taken away.
    fn count_out(&mut self, whole: u32) -> Vec<u8> {
        let rules = &self.rules().writing;
        let places = (0..u32::from(rules.digits)).rev();
        let digits = places.map(|place| whole / 10u32.pow(place) % 10).enumerate().map(|(index, digit)| {
            if rules.alternates && index % 2 == 1 {
                self.pay_times(Work::DigitAddition, 10 - digit);
            } else {
                self.pay_times(Work::DigitSubtraction, digit + 1);
            }
            b'0' + digit as u8
        });
        digits.collect()
    }

    /// Writes the digits, of which `whole_digits` belong before the point.
    fn lay_out(&mut self, text: &mut Vec<u8>, digits: &[u8], whole_digits: i32) {
        let count = digits.len() as i32;
        let (layout, before_point, exponent) = match whole_digits {
            ..-1 => (Work::LayoutTiny, 1, whole_digits - 1),
            -1 => (Work::LayoutHundredths, 0, 0),
            0 => (Work::LayoutTenths, 0, 0),
            _ if whole_digits < count => (Work::LayoutMixed, whole_digits, 0),
            _ if whole_digits == count => (Work::LayoutWhole, whole_digits, 0),
            _ => (Work::LayoutHuge, 1, whole_digits - 1),
        };
        self.pay(layout);
        let (whole, decimals) = digits.split_at(before_point as usize);
        let kept = decimals.iter().rposition(|&digit| digit != b'0').map_or(0, |last| last + 1);
        self.pay_times(Work::TrimZero, (decimals.len() - kept) as u32);
        self.pay(if kept == 0 { Work::TrimPoint } else { Work::KeepPoint });
        text.extend(whole);
        if kept > 0 {
            text.extend(if whole_digits == -1 { &b".0"[..] } else { b"." });
            text.extend(&decimals[..kept]);
        }
        if exponent != 0 {
            let size = exponent.unsigned_abs() as u8;
            self.pay_times(Work::ExponentTen, (size / 10).into());
            text.extend([b'E', if exponent < 0 { b'-' } else { b'+' }, b'0' + size / 10, b'0' + size % 10]);
        }
    }
}
