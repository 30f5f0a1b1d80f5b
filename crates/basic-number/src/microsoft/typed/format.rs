//! From a number to the digits that `PRINT` shows: six of a single, and sixteen of a double.

use basic_time::Cycles;

use super::calculator::Calculator;
use super::convert::WHOLE_DOUBLES;
use super::number::{BIAS, Double, Number, Precision, Single};

mod cost {
    basic_time::costs! {
        // FOUT, FOUTZS
        BEGIN = 176, NEGATIVE = 73, ZERO = 49, INTEGER = 375, LEADING_ZERO = 167, LINE_NUMBER = 335,
        // FOUTCI, FOUTCV: each digit is found by subtracting a power of ten until that fails
        WORD_DIGITS = 103, WORD_DIGIT = 301, WORD_UNIT = 43,
        SINGLE_DIGITS = 464, LONG_DIGIT = 507, LONG_UNIT = 86,
        DOUBLE_DIGITS = 1900, DOUBLE_DIGIT = 986, DOUBLE_UNIT = 426,
        // FOUTNV, FOUNVC
        SCALE = 87, TIMES_TEN_BILLION = 462, LARGE_ENOUGH = 30, UPPER_TEST = 47, SINGLE_TEST = 47, DOUBLE_TEST = 394,
        FIRST_UPPER_TEST = 22, LOWER_TEST = 37, SCALED_UP = 37, SCALED_DOWN = 49,
        // FOUFRV, FOUFRF
        FREE_FORMAT = 389, LAY_OUT = 450, TRAILING_ZERO = 29, EXPONENT = 215, SEARCH = 61, SEARCHED_CHARACTER = 78,
        TEST_EXPONENT = 330, AGAIN = 60,
        // FOUTH, FOUTO
        RADIX = 116, RADIX_ZERO = 39, HEX_DIGIT = 162, OCTAL_DIGIT = 135,
    }
}

// The numbers from which there are enough digits before the point, and too many.
const ENOUGH_DIGITS: (Single, Double) = (Single(0x9143_4FF9), Double(0xB263_5FA9_319F_FFE1));
const TOO_MANY_DIGITS: (Single, Double) = (Single(0x9474_23F8), Double(0xB60E_1BC9_BF03_FFFE));

const TEN_BILLION: Double = Double(0xA215_02F9_0000_0000);

/// How many digits of a single or a double are shown.
pub(super) fn significant_digits(number: Number) -> i32 {
    if number.precision() == Precision::Double { 16 } else { 6 }
}

/// `E+05` or `D-12`
pub(super) fn exponent_text(number: Number, exponent: i32) -> String {
    format!("{}{exponent:+03}", if number.precision() == Precision::Double { 'D' } else { 'E' })
}

impl Calculator {
    /// A number as `PRINT` and `STR$` show it, after a space or a minus sign.
    pub fn format(&mut self, number: Number) -> Vec<u8> {
        let (is_negative, size) = self.split_sign(number);
        let digits = match size {
            _ if number.signum() == 0 => {
                self.charge(cost::ZERO);
                "0".into()
            }
            Number::Integer(value) => {
                let digits = self.word_digits(value as u16);
                let shown = digits.trim_start_matches('0');
                self.charge(cost::INTEGER + cost::LEADING_ZERO * (digits.len() - shown.len()) as u64);
                shown.into()
            }
            _ => self.format_float(size),
        };
        format!("{}{digits}", if is_negative { '-' } else { ' ' }).into_bytes()
    }

    /// The digits of a line's number.
    pub fn format_line_number(&mut self, number: u16) -> Vec<u8> {
        let (padded, digits) = (self.word_digits(number), number.to_string());
        self.charge(cost::LINE_NUMBER + cost::INTEGER + cost::LEADING_ZERO * (padded.len() - digits.len()) as u64);
        digits.into_bytes()
    }

    /// `HEX$` or `OCT$`
    pub fn format_radix(&mut self, value: u16, is_hex: bool) -> Vec<u8> {
        self.charge(cost::RADIX + if is_hex { cost::HEX_DIGIT * 4 } else { cost::OCTAL_DIGIT * 6 });
        let digits = if is_hex { format!("{value:X}") } else { format!("{value:o}") }.into_bytes();
        let zeros = digits.iter().filter(|&&digit| digit == b'0').count();
        self.charge(cost::RADIX_ZERO * zeros as u64);
        digits
    }

    /// Whether a number is negative, and its size.
    pub(super) fn split_sign(&mut self, number: Number) -> (bool, Number) {
        let is_negative = self.sign(number) < 0;
        self.charge(cost::BEGIN + cost::NEGATIVE.only_if(is_negative));
        (is_negative, if is_negative { self.negate(number) } else { number })
    }

    fn format_float(&mut self, size: Number) -> String {
        let start = self.cycles;
        let (scaled, scale) = self.scale(size);
        let all_digits = self.digits(scaled);
        let digits = all_digits.trim_end_matches('0');
        let (most, count) = (significant_digits(size), digits.len() as i32);
        let before_point = scale + most;
        let is_plain = (-1..=most).contains(&before_point);
        let zeros_dropped = most - if is_plain { count.max(before_point) } else { count };
        self.charge(cost::LAY_OUT + cost::TRAILING_ZERO * zeros_dropped as u64);
        let conversion = self.cycles - start;
        self.charge(cost::FREE_FORMAT);
        if is_plain {
            let text = place_point(digits, before_point);
            self.charge(search_cost(text.len() + 1) * 2);
            return text;
        }
        // A small number is written in full after all, if that takes no more places than it has digits.
        let (mantissa, exponent) = (place_point(digits, 1), before_point - 1);
        self.charge(cost::EXPONENT + search_cost(mantissa.len() + 1) + cost::TEST_EXPONENT.only_if(exponent < 0));
        self.charge(search_cost(mantissa.len() + 5).only_if(size.precision() == Precision::Double));
        let limit = if size.precision() == Precision::Double { 18 } else { 9 };
        if (-15..0).contains(&exponent) && count - exponent < limit {
            self.charge(cost::AGAIN + conversion + cost::TRAILING_ZERO * u64::from(before_point.unsigned_abs()));
            return place_point(digits, before_point);
        }
        mantissa + &exponent_text(size, exponent)
    }

    /// Brings all the significant digits of a positive single or double before the point, and gives the power of ten
    /// that the result must be multiplied by.
    pub(super) fn scale(&mut self, mut size: Number) -> (Number, i32) {
        let mut scale = 0;
        self.charge(cost::SCALE + cost::FIRST_UPPER_TEST);
        self.test_type(size.precision());
        if let Number::Double(value) = &mut size {
            self.charge(cost::LARGE_ENOUGH);
            while value.exponent() <= BIAS + 16 {
                self.charge(cost::TIMES_TEN_BILLION);
                (*value, scale) = (self.multiply_doubles(*value, TEN_BILLION), scale - 10);
            }
        }
        let least_scale = scale;
        while self.is_at_least(size, TOO_MANY_DIGITS, cost::UPPER_TEST) {
            self.charge(cost::SCALED_DOWN);
            (size, scale) = (self.shift_point(size, false), scale + 1);
        }
        while scale <= least_scale && !self.is_at_least(size, ENOUGH_DIGITS, cost::LOWER_TEST) {
            self.charge(cost::SCALED_UP);
            (size, scale) = (self.shift_point(size, true), scale - 1);
        }
        (size, scale)
    }

    /// Compares a number with one end of the range that it is scaled to. An integer counts as within the range.
    fn is_at_least(&mut self, size: Number, bound: (Single, Double), cost: Cycles) -> bool {
        self.charge(cost);
        self.test_type(size.precision());
        match size {
            Number::Integer(_) => bound == ENOUGH_DIGITS,
            Number::Single(value) => {
                self.charge(cost::SINGLE_TEST);
                self.compare_singles(bound.0, value).is_le()
            }
            Number::Double(value) => {
                self.charge(cost::DOUBLE_TEST);
                self.compare_doubles(value, bound.1).is_ge()
            }
        }
    }

    /// All the digits of a number that has been scaled, rounded to a whole one.
    pub(super) fn digits(&mut self, scaled: Number) -> String {
        let digits = match scaled {
            Number::Integer(value) => return self.word_digits(value as u16),
            Number::Single(value) => {
                self.charge(cost::SINGLE_DIGITS);
                let raised = self.add_singles(Single::HALF, value);
                format!("{:06}", self.whole(raised))
            }
            Number::Double(value) => {
                self.charge(cost::DOUBLE_DIGITS);
                let raised = self.add_doubles(Single::HALF.widened(), value);
                let places = WHOLE_DOUBLES.saturating_sub(raised.exponent());
                format!("{:016}", self.shift_double_down(raised.mantissa(), places))
            }
        };
        // The digits are subtracted from the accumulator, until nothing is left.
        self.residue = 0;
        for (place, digit) in digits.bytes().rev().enumerate() {
            let (each, unit) = match place {
                0..4 => (cost::WORD_DIGIT, cost::WORD_UNIT),
                4..6 => (cost::LONG_DIGIT, cost::LONG_UNIT),
                _ => (cost::DOUBLE_DIGIT, cost::DOUBLE_UNIT),
            };
            self.charge(each + unit * (digit - b'0').into());
        }
        digits
    }

    fn word_digits(&mut self, value: u16) -> String {
        let digits = format!("{value:05}");
        let units: u64 = digits.bytes().map(|digit| u64::from(digit - b'0')).sum();
        self.charge(cost::WORD_DIGITS + cost::WORD_DIGIT * 5 + cost::WORD_UNIT * units);
        digits
    }
}

/// What it costs to look through the text for the letter of an exponent.
fn search_cost(length: usize) -> Cycles {
    cost::SEARCH + cost::SEARCHED_CHARACTER * length as u64
}

/// Digits with so many before the point, and the zeros that this takes. A point that would come last is left out.
fn place_point(digits: &str, before_point: i32) -> String {
    match usize::try_from(before_point) {
        Ok(whole) if whole >= digits.len() => format!("{digits:0<whole$}"),
        Ok(whole) => format!("{}.{}", &digits[..whole], &digits[whole..]),
        Err(_) => format!(".{}{digits}", "0".repeat(before_point.unsigned_abs() as usize)),
    }
}
