//! A number in a field of `PRINT USING`.

use super::calculator::Calculator;
use super::format::{exponent_text, significant_digits};
use super::number::{Double, Number, Single};

mod cost {
    basic_time::costs! {
        // FOUTFX, FOUFXV, FFXFLV
        INTEGER = 415, FIXED = 770, NOT_ZERO = 160, DOUBLE_LIMIT = 360, FLOATING = 1160, DIVISION = 15, ZERO = 35,
        // FOUTTS, FOUTZS
        FIT = 400, LEADING_ZERO = 167, SURPLUS = 55, COMMA = 60, DROP_ZERO = 530, TOO_WIDE = 185, LEADING_COMMA = 205,
    }
}

/// From 10^16 on, no number is written without an exponent.
const SINGLE_LIMIT: Single = Single(0xB60E_1BCA);
const DOUBLE_LIMIT: Double = Double(0xB60E_1BC9_BF04_0000);

/// Where a field shows the sign.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SignPlace {
    /// Before the digits, in one of their places.
    #[default]
    Before,
    /// After them, in a place of its own.
    After,
}

/// A numeric field, such as `**$#,###.##-`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Picture {
    /// The places before the point.
    pub whole_places: u8,
    /// The places after the point; `None` if there is no point.
    pub decimals: Option<u8>,
    /// Where the sign goes.
    pub sign: SignPlace,
    /// `+`: a positive number shows its sign too.
    pub shows_plus: bool,
    /// `,`: commas part the thousands.
    pub has_commas: bool,
    /// `**`: asterisks fill the unused places.
    pub has_asterisks: bool,
    /// `$$`: a dollar sign stands before the first digit.
    pub has_dollar: bool,
    /// `^^^^`: an exponent follows.
    pub has_exponent: bool,
}

/// A number's digits on either side of the point, and its exponent.
struct Parts {
    whole: String,
    /// How many of its zeros were put before the digits to fill the field.
    padding: usize,
    fraction: String,
    exponent: String,
}

impl Calculator {
    /// A number as a field shows it. One that does not fit has a `%` before it.
    pub fn format_as(&mut self, number: Number, picture: Picture) -> Vec<u8> {
        let (is_negative, size) = self.split_sign(number);
        self.charge(cost::NOT_ZERO.only_if(size.signum() != 0 && !matches!(size, Number::Integer(_))));
        let parts = if picture.has_exponent {
            self.with_exponent(size, picture)
        } else if self.is_beyond_fields(size) {
            return [b"%", &self.format(size)[..]].concat();
        } else {
            self.fixed(size, picture)
        };
        self.fit(&parts, is_negative, picture).into_bytes()
    }

    fn is_beyond_fields(&mut self, size: Number) -> bool {
        match size {
            Number::Integer(_) => false,
            Number::Single(value) => self.compare_singles(SINGLE_LIMIT, value).is_le(),
            Number::Double(value) => {
                self.charge(cost::DOUBLE_LIMIT);
                self.compare_doubles(value, DOUBLE_LIMIT).is_ge()
            }
        }
    }

    fn fixed(&mut self, size: Number, picture: Picture) -> Parts {
        let decimals = i32::from(picture.decimals.unwrap_or(0));
        let is_integer = matches!(size, Number::Integer(_));
        self.charge(if is_integer { cost::INTEGER } else { cost::FIXED });
        let (scaled, scale) = if is_integer || size.signum() == 0 { (size, 0) } else { self.scale(size) };
        let dropped = (-scale - decimals).max(0);
        let digits = self.digits_without(scaled, dropped);
        let before_point = digits.len() as i32 + scale + dropped;
        self.split(&digits, before_point, picture)
    }

    fn with_exponent(&mut self, size: Number, picture: Picture) -> Parts {
        self.charge(cost::FLOATING);
        let size = if let Number::Integer(value) = size { Number::Single(self.float_integer(value)) } else { size };
        let (scaled, scale) = if size.signum() == 0 { (size, 0) } else { self.scale(size) };
        let whole_digits = i32::from(picture.whole_places) - i32::from(picture.sign == SignPlace::Before);
        let dropped = (significant_digits(size) - whole_digits - i32::from(picture.decimals.unwrap_or(0))).max(0);
        let digits = self.digits_without(scaled, dropped);
        let exponent = if size.signum() == 0 { 0 } else { scale + significant_digits(size) - whole_digits };
        Parts { exponent: exponent_text(size, exponent), ..self.split(&digits, dropped + whole_digits, picture) }
    }

    /// The digits of a scaled number, once its last few have been divided away.
    fn digits_without(&mut self, scaled: Number, dropped: i32) -> String {
        self.charge(cost::DIVISION * dropped as u64);
        let shortened = (0..dropped).fold(scaled, |number, _| self.shift_point(number, false));
        self.digits(shortened)
    }

    /// Puts the point among the digits, and adds the zeros that reach it and fill the field.
    fn split(&mut self, digits: &str, before_point: i32, picture: Picture) -> Parts {
        let decimals = usize::from(picture.decimals.unwrap_or(0));
        let leading = (i32::from(picture.whole_places) - before_point).max(0);
        let (point, padded) = ((leading + before_point) as usize, "0".repeat(leading as usize) + digits);
        let mut whole = format!("{padded:0<width$}", width = point + decimals);
        self.charge(cost::ZERO * (whole.len() - digits.len()) as u64);
        let fraction = whole.split_off(point);
        Parts { padding: whole.len().min(leading as usize), whole, fraction, exponent: String::new() }
    }

    fn fit(&mut self, parts: &Parts, is_negative: bool, picture: Picture) -> String {
        let (width, digits) = (usize::from(picture.whole_places), parts.whole.trim_start_matches('0'));
        self.charge(cost::FIT + cost::LEADING_ZERO * (parts.whole.len() - digits.len()) as u64);
        self.charge(cost::SURPLUS * parts.whole.len().saturating_sub(width) as u64);
        if picture.has_commas && !picture.has_exponent {
            let [all, shown] =
                [parts.whole.len() - parts.padding, digits.len()].map(|it| it.saturating_sub(1) as u64 / 3);
            self.charge(cost::COMMA * all + cost::LEADING_COMMA * all.saturating_sub(shown));
        }
        let sign = match (is_negative, picture.shows_plus, picture.sign) {
            (true, ..) => "-",
            (_, true, _) => "+",
            (.., SignPlace::After) => " ",
            (.., SignPlace::Before) => "",
        };
        let (before, after) = if picture.sign == SignPlace::Before { (sign, "") } else { ("", sign) };
        let mut whole = format!("{before}{}", if picture.has_dollar { "$" } else { "" });
        for (index, digit) in digits.chars().enumerate() {
            let begins_group = index > 0 && (digits.len() - index) % 3 == 0;
            whole.extend((begins_group && picture.has_commas && !picture.has_exponent).then_some(','));
            whole.push(digit);
        }
        // A lone zero gives way if it does not fit and decimals follow.
        if digits.is_empty() && (whole.len() < width || parts.fraction.is_empty()) {
            whole.push('0');
        } else if digits.is_empty() {
            self.charge(cost::DROP_ZERO);
        }
        self.charge(cost::TOO_WIDE.only_if(whole.len() > width));
        let fill = if picture.has_asterisks { "*" } else { " " };
        let margin = width.checked_sub(whole.len()).map_or("%".into(), |spare| fill.repeat(spare));
        let point = if picture.decimals.is_some() { "." } else { "" };
        format!("{margin}{whole}{point}{}{}{after}", parts.fraction, parts.exponent)
    }
}
