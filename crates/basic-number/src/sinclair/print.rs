//! Writing a number, as PRINT and STR$ do.

use super::calculator::{Calculator, Result};
use super::digits::Decimal;
use super::number::Number;
use super::work::Work;

/// The lowest power of ten that is printed without an exponent.
const LOWEST_PLAIN_POWER: i32 = -5;

/// A number as text, in the machine's own character codes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Printed {
    codes: [u8; 16],
    length: usize,
    /// The ROM has left a zero on the calculator's stack, as the Spectrum's does for a number between -1 and 1 other
    /// than 0. It takes the place of a pending operand: `"a"+STR$ .5` is `"0.5"`.
    pub strands_zero: bool,
}

impl Printed {
    /// The characters.
    pub fn codes(&self) -> &[u8] {
        &self.codes[..self.length]
    }

    fn push(&mut self, code: u8) {
        self.codes[self.length] = code;
        self.length += 1;
    }
}

impl Calculator<'_> {
    /// The text of a number. The price leaves out sending the characters: add a whole `RST 10h` for each.
    pub fn print(&mut self, x: Number) -> Result<Printed> {
        let spelling = &self.arithmetic.rules.spelling;
        let mut text = Printed::default();
        let size = if self.tests_negative(x) {
            self.pay(Work::PrintNegative);
            text.push(spelling.minus);
            self.abs(x)
        } else if self.tests_positive(x) {
            self.pay(Work::PrintPositive);
            x
        } else {
            self.pay(Work::PrintZero);
            text.push(spelling.zero);
            return Ok(text);
        };

        let decimal = self.decimal(size)?;
        text.strands_zero = decimal.strands_zero;
        let leading_power = decimal.power + decimal.length() as i32 - 1;
        if (LOWEST_PLAIN_POWER..=self.arithmetic.rules.highest_plain_power).contains(&leading_power) {
            self.write_plain(&mut text, decimal);
        } else {
            self.write_plain(&mut text, Decimal { power: decimal.power - leading_power, ..decimal });
            self.pay(Work::PrintExponent);
            text.push(spelling.exponent_marks[0]);
            text.push(if leading_power < 0 { spelling.minus } else { spelling.plus });
            self.write_plain(&mut text, Decimal { digits: leading_power.unsigned_abs().into(), power: 0, ..decimal });
        }
        Ok(text)
    }

    /// Writes every place from the highest to the lowest. Only a number from 0.1 up has a zero before its point.
    fn write_plain(&mut self, text: &mut Printed, decimal: Decimal) {
        let spelling = &self.arithmetic.rules.spelling;
        let whole_places = decimal.power + decimal.length() as i32;
        let highest = if whole_places < 0 { -1 } else { (whole_places - 1).max(0) };
        for place in (decimal.power.min(0)..=highest).rev() {
            if place == -1 {
                self.pay(Work::PrintPoint);
                text.push(spelling.point);
            }
            let digit = u32::try_from(place - decimal.power).map_or(0, |shift| decimal.digits / 10u64.pow(shift) % 10);
            self.pay(if (decimal.power..whole_places).contains(&place) {
                Work::PrintDigit
            } else {
                Work::PrintPadding
            });
            text.push(spelling.zero + digit as u8);
        }
    }
}
