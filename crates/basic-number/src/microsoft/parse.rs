//! Reading a number from text. Spaces are skipped anywhere, and the first character that does not fit ends it.

use super::calculator::{Calculator, Result};
use super::error::NumberError;
use super::number::Accumulator;
use super::rules::LongExponent;
use super::work::Work;

struct Reader<'a, 'b> {
    calculator: &'a mut Calculator<'b>,
    text: &'a [u8],
    offset: usize,
}

impl Calculator<'_> {
    /// The number, and the offset of the character that ended it.
    pub fn parse(&mut self, text: &[u8], previous: Accumulator) -> Result<(Accumulator, usize)> {
        let zero = if self.works_in_registers() {
            previous.with_exponent(0)
        } else {
            Accumulator::default().with_rounding_byte(previous.rounding_byte())
        };
        let mut reader = Reader { calculator: self, text, offset: 0 };
        let number = reader.number(zero)?;
        Ok((number, reader.offset))
    }
}

impl Reader<'_, '_> {
    fn pay(&mut self, work: Work) {
        self.calculator.pay(work);
    }

    /// The text ends as a line does, in a zero.
    fn current(&self) -> u8 {
        self.text.get(self.offset).copied().unwrap_or(0)
    }

    fn digit(&self) -> Option<u8> {
        self.current().is_ascii_digit().then(|| self.current() - b'0')
    }

    fn skip_spaces(&mut self) {
        while self.current() == b' ' {
            self.pay(Work::FetchSpace);
            self.offset += 1;
        }
    }

    fn fetch_again(&mut self) {
        let spaced = self.current() == b' ';
        self.skip_spaces();
        self.pay(match self.current() {
            ..=b'9' => Work::Fetch,
            _ if spaced => Work::FetchAboveDigitsAfterSpace,
            _ => Work::FetchAboveDigits,
        });
    }

    fn fetch_next(&mut self) {
        self.offset += 1;
        self.fetch_again();
    }

    /// Moves past a sign, or starts over where there was none.
    fn leave_sign(&mut self, present: bool) {
        if present {
            self.fetch_next();
        } else if self.calculator.rules().reading.steps_back {
            self.fetch_again();
        }
    }

    /// `[sign] digits [. digits] [E [sign] digits]`, where every part may be empty.
    fn number(&mut self, zero: Accumulator) -> Result {
        let rules = &self.calculator.rules().reading;
        if !rules.steps_back {
            self.skip_spaces();
        }
        let first = self.current();
        if first == b'&' && rules.radix_prefixes {
            return self.prefixed_number();
        }
        self.pay(match first {
            b'-' => Work::ParseFromMinus,
            b'+' => Work::ParseFromPlus,
            b'0'..=b'9' => Work::ParseFromDigit,
            _ => Work::ParseFromOther,
        });
        self.leave_sign(matches!(first, b'-' | b'+'));

        let (mut value, _) = self.digits(zero, Work::ParseDigit)?;
        let mut decimals = 0;
        if self.current() == b'.' {
            self.pay(Work::ParsePoint);
            self.fetch_next();
            (value, decimals) = self.digits(value, Work::ParseDecimal)?;
        }
        let exponent = if self.current() == b'E' {
            self.exponent()?
        } else {
            self.pay(if self.current() == b'.' { Work::ParseEndAtPoint } else { Work::ParseEnd });
            0
        };
        let magnitude = self.calculator.scale(value, exponent.wrapping_sub(decimals) as i8)?;
        Ok(if first == b'-' { self.calculator.negate(magnitude) } else { magnitude })
    }

    /// Appends digits to `value`, and counts them in a byte.
    fn digits(&mut self, mut value: Accumulator, each: Work) -> Result<(Accumulator, u8)> {
        let mut count = 0u8;
        while let Some(digit) = self.digit() {
            self.pay(each);
            let tens = self.calculator.multiply_by_ten(value)?;
            value = self.calculator.add_byte(tens, digit as i8)?;
            count = count.wrapping_add(1);
            self.fetch_next();
        }
        Ok((value, count))
    }

    /// `E [sign] digits`, as a byte. The sign may have been tokenised.
    fn exponent(&mut self) -> Result<u8> {
        let rules = &self.calculator.rules().reading;
        self.fetch_next();
        let start = match self.current() {
            b'0'..=b'9' => Work::ExponentUnsigned,
            b'-' => Work::ExponentMinus,
            b'+' => Work::ExponentPlus,
            token if token == rules.minus_token => Work::ExponentMinusToken,
            token if token == rules.plus_token => Work::ExponentPlusToken,
            _ => Work::ExponentEmpty,
        };
        self.pay(start);
        self.leave_sign(!matches!(start, Work::ExponentUnsigned | Work::ExponentEmpty));
        let negative = matches!(start, Work::ExponentMinus | Work::ExponentMinusToken);

        let mut exponent = 0u8;
        while let Some(digit) = self.digit() {
            let excess = rules.long_exponent == LongExponent::Checked && exponent >= 10;
            self.pay(if excess { Work::ExponentExcessDigit } else { Work::ExponentDigit });
            exponent = match rules.long_exponent {
                _ if excess && negative => 100,
                _ if excess => return Err(NumberError::Overflow),
                LongExponent::Rotates => {
                    exponent.rotate_left(2).wrapping_add(exponent).rotate_left(1).wrapping_add(digit)
                }
                LongExponent::Wraps | LongExponent::Checked => exponent.wrapping_mul(10).wrapping_add(digit),
            };
            self.fetch_next();
        }
        Ok(if negative { exponent.wrapping_neg() } else { exponent })
    }

    /// `&H hexadecimal`, `&O octal` or `& octal`, up to 65535.
    fn prefixed_number(&mut self) -> Result {
        self.fetch_next();
        let value = match self.current() {
            b'H' => self.hexadecimal()?,
            b'O' => {
                self.pay(Work::Octal);
                self.fetch_next();
                self.octal()?
            }
            _ => {
                self.pay(Work::OctalWithoutLetter);
                self.fetch_again();
                self.octal()?
            }
        };
        Ok(self.calculator.float(value.into(), 32, Accumulator::default()))
    }

    fn hexadecimal(&mut self) -> Result<u16> {
        let mut value = 0;
        loop {
            self.fetch_next();
            let (work, digit) = match self.current() {
                digit @ b'0'..=b'9' => (Work::HexDigit, Some(digit - b'0')),
                letter @ b'A'..=b'F' => (Work::HexLetter, Some(letter - b'A' + 10)),
                b'G'..=b'Z' => (Work::HexEndAtLetter, None),
                ..b'A' => (Work::HexEndBelowLetters, None),
                _ => (Work::HexEndAboveLetters, None),
            };
            self.pay(work);
            let Some(digit) = digit else { return Ok(value) };
            value = append_digit(value, 16, digit)?;
        }
    }

    /// An 8 passes for an octal digit.
    fn octal(&mut self) -> Result<u16> {
        let mut value = 0;
        while let Some(digit) = self.digit() {
            if digit == 9 {
                return Err(NumberError::Syntax);
            }
            self.pay(Work::OctalDigit);
            value = append_digit(value, 8, digit)?;
            self.fetch_next();
        }
        Ok(value)
    }
}

/// The digit is added to the low byte, with no carry.
fn append_digit(value: u16, radix: u16, digit: u8) -> Result<u16> {
    let [high, low] = value.checked_mul(radix).ok_or(NumberError::Overflow)?.to_be_bytes();
    Ok(u16::from_be_bytes([high, low.wrapping_add(digit)]))
}

impl Calculator<'_> {
    /// Multiplies by a power of ten, one ten at a time.
    fn scale(&mut self, mut x: Accumulator, tens: i8) -> Result {
        self.pay_graded(Work::ScaleDown, (tens.signum() + 1) as u32);
        for _ in 0..tens {
            self.pay(Work::ScaleUpStep);
            x = self.multiply_by_ten(x)?;
        }
        for _ in tens..0 {
            self.pay(Work::ScaleDownStep);
            x = self.divide_by_ten(x)?;
        }
        Ok(x)
    }
}
