//! Reading a written number, as the ROM does when it makes the hidden copy in a line.

use super::arithmetic::Arithmetic;
use super::calculator::{Calculator, NumberError, Result};
use super::cost::Cost;
use super::number::Number;
use super::rules::{Scaling, Spelling};
use super::work::Work;

/// A number found at the start of some text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parsed {
    /// Its value.
    pub value: Number,
    /// The bytes read, with any spaces after them: the hidden copy goes here.
    pub length: usize,
    /// How many of those spaces the ROM leaves to its caller. They are not in the cost.
    pub gaps_after: u32,
}

impl Arithmetic {
    /// [`Calculator::parse`], when the cost does not matter.
    pub fn parse(&self, codes: &[u8]) -> Result<Parsed> {
        self.calculator(&mut Cost::default()).parse(codes)
    }
}

impl Calculator<'_> {
    /// Reads the number that `codes` starts with: a digit, a point or BIN, in the machine's own character codes.
    pub fn parse(&mut self, codes: &[u8]) -> Result<Parsed> {
        let spelling = &self.arithmetic.rules.spelling;
        let mut text = Text { codes, at: 0, gaps: 0, spelling };
        let value = if spelling.binary_prefix.is_some_and(|prefix| text.take(&[prefix])) {
            self.read_binary(&mut text)?
        } else {
            self.read_decimal(&mut text)?
        };
        self.pay_times(Work::ParseGap, std::mem::take(&mut text.gaps));
        text.skip_gaps();
        Ok(Parsed { value, length: text.at.min(codes.len()), gaps_after: text.gaps })
    }

    fn read_binary(&mut self, text: &mut Text) -> Result<Number> {
        self.pay(Work::ParseBinary);
        let mut value = 0u16;
        while let Some(bit @ 0..=1) = text.digit() {
            self.pay(Work::ParseBinaryDigit);
            value = value.checked_mul(2).ok_or(NumberError::TooBig)? + bit;
            text.advance(true);
        }
        Ok(self.integer(value))
    }

    fn read_decimal(&mut self, text: &mut Text) -> Result<Number> {
        let spelling = text.spelling;
        let starts_with_digit = text.digit().is_some();
        self.pay(if starts_with_digit { Work::Parse } else { Work::ParseFromPoint });
        let mut value = self.read_whole(text)?;
        if text.take(&[spelling.point]) {
            if !starts_with_digit {
                text.demand_digit()?;
            }
            self.pay_if(Work::ParseFraction, text.digit().is_some() || !spelling.demands_digits);
            value = self.read_fraction(text, value)?;
        }
        if text.take(&spelling.exponent_marks) { self.read_exponent(text, value) } else { Ok(value) }
    }

    fn read_whole(&mut self, text: &mut Text) -> Result<Number> {
        let mut value = Number::ZERO;
        while let Some(digit) = text.digit() {
            self.pay(Work::ParseWholeDigit);
            let units = self.integer(digit);
            let tens = self.multiply(value, self.arithmetic.ten())?;
            value = self.add(units, tens)?;
            text.advance(text.spelling.gaps_in_whole_numbers);
        }
        Ok(value)
    }

    /// Each place's weight comes from dividing the last by ten, so that even `.5` is not exact.
    fn read_fraction(&mut self, text: &mut Text, mut value: Number) -> Result<Number> {
        let mut weight = self.arithmetic.one();
        while let Some(digit) = text.digit() {
            self.pay(Work::ParseFractionDigit);
            let digit = self.integer(digit);
            weight = self.divide(weight, self.arithmetic.ten())?;
            let part = self.multiply(digit, weight)?;
            value = self.add(value, part)?;
            text.advance(true);
        }
        Ok(value)
    }

    fn read_exponent(&mut self, text: &mut Text, value: Number) -> Result<Number> {
        self.pay(Work::ParseExponent);
        let negative = text.take(&[text.spelling.minus]);
        if negative {
            self.pay(Work::ParseMinus);
        } else if text.take(&[text.spelling.plus]) {
            self.pay(Work::ParsePlus);
        }
        text.demand_digit()?;
        let size = self.read_whole(text)?;
        match self.arithmetic.rules.scaling {
            Scaling::Steps => {
                let power = if negative { self.negate(size) } else { size };
                self.scale_in_steps(value, power)
            }
            Scaling::Squares => {
                let size = i32::from(self.round_to_byte(size).magnitude.ok_or(NumberError::TooBig)?);
                self.scale_by_squares(value, if negative { -size } else { size })
            }
        }
    }
}

/// A place in the text, and how many gaps were passed to get there.
struct Text<'a> {
    codes: &'a [u8],
    at: usize,
    gaps: u32,
    spelling: &'a Spelling,
}

impl Text<'_> {
    fn current(&self) -> Option<u8> {
        self.codes.get(self.at).copied()
    }

    fn digit(&self) -> Option<u16> {
        self.current()?.checked_sub(self.spelling.zero).filter(|&digit| digit < 10).map(u16::from)
    }

    fn demand_digit(&self) -> Result<()> {
        if self.spelling.demands_digits && self.digit().is_none() { Err(NumberError::MissingDigit) } else { Ok(()) }
    }

    fn take(&mut self, wanted: &[u8]) -> bool {
        let found = self.current().is_some_and(|code| wanted.contains(&code));
        if found {
            self.advance(true);
        }
        found
    }

    fn advance(&mut self, over_gaps: bool) {
        self.at += 1;
        if over_gaps {
            self.skip_gaps();
        }
    }

    fn skip_gaps(&mut self) {
        while let Some(width @ 1..) = self.current().map(self.spelling.ignored) {
            self.at += width;
            self.gaps += 1;
        }
    }
}
