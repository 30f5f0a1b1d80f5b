//! From digits to a number. It starts as an integer, and widens as digits, a point or a suffix demand.

use basic_time::Cycles;

use super::calculator::Calculator;
use super::convert::LOWEST_INTEGER;
use super::number::{Double, Number, Precision, Single};
use crate::microsoft::NumberError;

mod cost {
    basic_time::costs! {
        // CHRGTR
        READ_HIGH = 30, READ_LOW = 82, READ_END = 66, READ_SPACE = 41, READ_TAB = 94, READ_CONTROL = 125,
        // FIN, FINDBL
        BEGIN = 181, RETURN = 95, BEGIN_DOUBLE = 62, SIGN = 28, NO_MINUS = 17, NO_PLUS = 5, CHARACTER = 27, POINT = 70,
        NOT_A_DIGIT = 51, SUFFIX = 85, FORCE = 122, EXPONENT = 254, EXPONENT_DIGIT = 111, BEGIN_SCALING = 36,
        END = 95, END_SINGLE = 59, SCALE_UP = 113, SCALE_DOWN = 150, SCALE = 32, TAKEN = 6,
        // FINDIG
        DIGIT = 139, INTEGER_DIGIT = 73, SMALL_INTEGER = 110, OUTGROWN = 37, FLOAT_DIGIT = 10, SINGLE_TEST = 47,
        SINGLE_DIGIT = 243, WIDEN = 92, DOUBLE_DIGIT = 688,
        // OCTCNS
        RADIX = 260, RADIX_DIGIT = 225,
    }
}

/// From this on, another digit makes a single a double.
const MILLION: Single = Single(0x9474_2400);
/// The tokens of `+` and `-`, which may stand in an exponent.
const PLUS_TOKEN: u8 = 0xF2;
const MINUS_TOKEN: u8 = 0xF3;

/// Whether BASIC-80 passes over a character as it reads.
pub fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n')
}

/// What BASIC-80 spends to step to a character and read it.
#[inline]
pub fn reading_cost(byte: u8) -> Cycles {
    match byte {
        b':'.. => cost::READ_HIGH,
        b'!'.. => cost::READ_LOW,
        b' ' => cost::READ_SPACE,
        b'\t' | b'\n' => cost::READ_TAB,
        0 => cost::READ_END,
        _ => cost::READ_CONTROL,
    }
}

struct Reader<'a> {
    calculator: &'a mut Calculator,
    text: &'a [u8],
    at: usize,
}

impl Calculator {
    /// The number at the start of some text, and the offset of the first character that is no part of it.
    /// `is_double` reads every digit in double precision, as `VAL` does.
    ///
    /// # Errors
    /// If it must be an integer and is too large, or an octal number has an 8 or a 9.
    pub fn parse(&mut self, text: &[u8], is_double: bool) -> Result<(Number, usize), NumberError> {
        self.charge(cost::BEGIN + cost::BEGIN_DOUBLE.only_if(is_double));
        let zero = self.zero(if is_double { Precision::Double } else { Precision::Integer });
        let mut reader = Reader { calculator: self, text, at: 0 };
        let number = match reader.current() {
            b'&' => Number::Integer(reader.radix()? as i16),
            _ => reader.decimal(zero)?,
        };
        reader.calculator.charge(cost::RETURN);
        Ok((number, reader.at.min(text.len())))
    }

    fn append_digit(&mut self, number: Number, digit: u8) -> Number {
        self.charge(cost::DIGIT);
        self.test_type(number.precision());
        let single = match number {
            Number::Integer(value) => {
                self.charge(cost::INTEGER_DIGIT + cost::SMALL_INTEGER.only_if(value < 3277));
                match i16::try_from(i32::from(value) * 10 + i32::from(digit)) {
                    Ok(longer) => return Number::Integer(longer),
                    Err(_) => self.charge(cost::OUTGROWN),
                }
                self.float_integer(value)
            }
            Number::Single(value) => value,
            Number::Double(value) => return self.append_double_digit(value, digit),
        };
        self.charge(cost::SINGLE_TEST);
        if self.compare_singles(MILLION, single).is_le() {
            self.charge(cost::WIDEN);
            return self.append_double_digit(single.widened(), digit);
        }
        self.charge(cost::FLOAT_DIGIT + cost::SINGLE_DIGIT);
        let (tens, units) = (self.single_times_ten(single), self.float(digit.into(), 8));
        Number::Single(self.add_singles(tens, units))
    }

    fn append_double_digit(&mut self, value: Double, digit: u8) -> Number {
        self.charge(cost::FLOAT_DIGIT + cost::DOUBLE_DIGIT);
        let (tens, units) = (self.double_times_ten(value), self.float(digit.into(), 8));
        Number::Double(self.add_doubles(units.widened(), tens))
    }

    /// Multiplies a single or a double by ten, or divides it.
    pub(super) fn shift_point(&mut self, number: Number, is_up: bool) -> Number {
        self.charge(if is_up { cost::SCALE_UP } else { cost::SCALE_DOWN });
        self.test_type(number.precision());
        match number {
            Number::Integer(_) => number,
            Number::Single(value) if is_up => Number::Single(self.single_times_ten(value)),
            Number::Single(value) => Number::Single(self.single_by_ten(value)),
            Number::Double(value) if is_up => Number::Double(self.double_times_ten(value)),
            Number::Double(value) => Number::Double(self.double_by_ten(value)),
        }
    }
}

impl Reader<'_> {
    fn current(&self) -> u8 {
        self.text.get(self.at).copied().unwrap_or(0)
    }

    /// Reads the current character, or the first after it that is not blank.
    fn read(&mut self) -> u8 {
        loop {
            self.calculator.charge(reading_cost(self.current()));
            if !is_blank(self.current()) {
                return self.current().to_ascii_uppercase();
            }
            self.at += 1;
        }
    }

    fn next(&mut self) -> u8 {
        self.at += 1;
        self.read()
    }

    /// `[sign] digits [. digits] [E|D [sign] digits | % | ! | #]`
    fn decimal(&mut self, mut number: Number) -> Result<Number, NumberError> {
        let (is_minus, is_plus) = (self.current() == b'-', self.current() == b'+');
        self.calculator.charge(cost::SIGN + (cost::NO_MINUS + cost::NO_PLUS.only_if(!is_plus)).only_if(!is_minus));
        self.at += usize::from(is_minus || is_plus);
        let (mut places, mut has_point) = (0u8, false);
        let ending = loop {
            self.calculator.charge(cost::CHARACTER);
            match self.read() {
                digit @ b'0'..=b'9' => {
                    places = places.wrapping_add(has_point.into());
                    number = self.calculator.append_digit(number, digit - b'0');
                }
                b'.' if !has_point => {
                    has_point = true;
                    self.calculator.charge(cost::POINT);
                    self.calculator.test_type(number.precision());
                    if number.precision() != Precision::Double {
                        number = self.force(number, Precision::Single)?;
                    }
                }
                other => break other,
            }
            self.at += 1;
        };
        self.calculator.charge(cost::NOT_A_DIGIT + cost::SUFFIX);
        let mut exponent = 0;
        match ending {
            b'E' if self.begins_keyword() => {}
            b'E' | b'D' => {
                let least = if ending == b'D' { Precision::Double } else { Precision::Single };
                number = self.force(number, number.precision().max(least))?;
                exponent = self.exponent();
            }
            b'!' | b'#' => {
                number = self.force(number, if ending == b'#' { Precision::Double } else { Precision::Single })?;
                self.next();
            }
            b'%' => drop(self.next()),
            _ => {}
        }
        let number = self.finish(number, exponent.wrapping_sub(places) as i8, is_minus);
        if ending == b'%' { self.calculator.convert(number, Precision::Integer) } else { Ok(number) }
    }

    /// Whether an `E` is the start of `ELSE` or `EQV`.
    fn begins_keyword(&self) -> bool {
        let next = self.text[self.at + 1..].iter().find(|&&byte| !is_blank(byte));
        matches!(next, Some(b'L' | b'l' | b'Q' | b'q'))
    }

    fn force(&mut self, number: Number, precision: Precision) -> Result<Number, NumberError> {
        self.calculator.charge(cost::FORCE);
        self.calculator.convert(number, precision)
    }

    /// The exponent as a byte with a sign. An exponent of three digits counts as 127.
    fn exponent(&mut self) -> u8 {
        self.calculator.charge(cost::EXPONENT);
        let sign = self.next();
        self.at += usize::from(matches!(sign, b'+' | b'-' | PLUS_TOKEN | MINUS_TOKEN));
        let mut size = 0u8;
        while let digit @ b'0'..=b'9' = self.read() {
            self.calculator.charge(cost::EXPONENT_DIGIT);
            size = if size < 10 { size * 10 + (digit - b'0') } else { 127 };
            self.at += 1;
        }
        if matches!(sign, b'-' | MINUS_TOKEN) { size.wrapping_neg() } else { size }
    }

    fn finish(&mut self, mut number: Number, exponent: i8, is_minus: bool) -> Number {
        let calculator = &mut *self.calculator;
        calculator.charge(cost::BEGIN_SCALING);
        for done in 0..exponent.unsigned_abs() {
            calculator.charge(cost::SCALE.only_if(done > 0));
            number = calculator.shift_point(number, exponent > 0);
        }
        calculator.charge(cost::END);
        if is_minus {
            calculator.charge(cost::TAKEN);
            number = calculator.negate(number);
        }
        calculator.test_type(number.precision());
        calculator.charge(cost::TAKEN + cost::END_SINGLE.only_if(number.precision() == Precision::Single));
        match number {
            Number::Single(value) if calculator.compare_singles(LOWEST_INTEGER, value).is_eq() => {
                Number::Integer(i16::MIN)
            }
            _ => number,
        }
    }

    /// `&H hex-digits` or `& [O] digits`
    fn radix(&mut self) -> Result<u16, NumberError> {
        self.calculator.charge(cost::RADIX);
        let letter = self.next();
        self.at += usize::from(matches!(letter, b'H' | b'O'));
        let (mut value, mut count) = (0u16, 0);
        loop {
            let digit = match letter {
                b'H' => char::from(self.current()).to_digit(16),
                _ => char::from(self.read()).to_digit(10),
            };
            let Some(digit) = digit else { return Ok(value) };
            self.calculator.charge(cost::RADIX_DIGIT);
            (self.at, count) = (self.at + 1, count + 1);
            value = match letter {
                b'H' if count > 4 => return Err(NumberError::Overflow),
                b'H' => value << 4,
                _ if digit > 7 => return Err(NumberError::Syntax),
                _ => value.checked_mul(8).ok_or(NumberError::Overflow)?,
            } | digit as u16;
        }
    }
}
