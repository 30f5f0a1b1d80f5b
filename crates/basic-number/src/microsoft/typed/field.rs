//! A number in a field of `PRINT USING`.

use basic_time::Cycles;

use super::calculator::Calculator;
use super::format::{exponent_text, significant_digits};
use super::number::{Double, Number, Single};

mod cost {
    basic_time::costs! {
        // FOUTFX, FOUFXV, FOUTCD
        INTEGER = 214, SINGLE_LIMIT = 127, DOUBLE_LIMIT = 484, BEYOND = 62, FIXED = 326, GROUP = 17,
        // FFXXVS, for a number with digits after its point
        FRACTION = 133, BELOW_DIGITS = 30, DIVISION = 21,
        // FFXFLV, FOFLDN
        FLOATING = 803, FROM_INTEGER = 58, NO_POINT = 52, NEGATIVE_EXPONENT = 19, EXPONENT_TEN = 22,
        // FOTZER, and FOTZEC, which minds the point and the commas
        FILL = 21, ZERO = 35, COUNTED_ZERO = 83, COMMA = 26,
        // FOUTTS, FOUTZS
        FIT = 389, LEADING_ZERO = 167, LEADING_COMMA = 184, ASTERISKS = 53, MARK = 15,
        // FOUBE1: the blanks that the field has no room for are passed, and then it may still be too narrow
        SURPLUS = 55, SURPLUS_ASTERISK = 17, FITS = 37, TOO_WIDE = 282, PREFIX = 180, LONE_ZERO = 114, DROP_ZERO = 50,
        PER_CENT = 50,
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
pub struct NumberField {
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

impl Parts {
    /// Puts the point among some digits, and adds the zeros that reach it and fill so many places on either side.
    fn new(digits: &str, before_point: i32, whole_places: u8, decimals: Option<u8>) -> Self {
        let leading = (i32::from(whole_places) - before_point).max(0);
        let (point, padded) = ((leading + before_point) as usize, "0".repeat(leading as usize) + digits);
        let mut whole = format!("{padded:0<width$}", width = point + usize::from(decimals.unwrap_or(0)));
        let fraction = whole.split_off(point);
        Self { padding: whole.len().min(leading as usize), whole, fraction, exponent: String::new() }
    }
}

/// What it costs to write so many zeros, unless the count is negative.
fn fill_cost(zeros: i32) -> Cycles {
    u64::try_from(zeros).map_or(Cycles::ZERO, |zeros| cost::FILL + cost::ZERO * zeros)
}

/// The commas among so many digits.
fn commas(digits: usize, field: NumberField) -> usize {
    if field.has_commas && !field.has_exponent { digits.saturating_sub(1) / 3 } else { 0 }
}

impl Calculator {
    /// A number as a field shows it. One that does not fit has a `%` before it.
    pub fn format_as(&mut self, number: Number, field: NumberField) -> Vec<u8> {
        let (is_negative, size) = self.split_sign(number);
        let parts = if field.has_exponent {
            self.with_exponent(size, field)
        } else if self.is_beyond_fields(size) {
            self.charge(cost::BEYOND);
            return [b"%", &self.format(size)[..]].concat();
        } else {
            self.fixed(size, field)
        };
        self.fit(&parts, is_negative, field).into_bytes()
    }

    fn is_beyond_fields(&mut self, size: Number) -> bool {
        match size {
            Number::Integer(_) => false,
            Number::Single(value) => {
                self.charge(cost::SINGLE_LIMIT);
                self.compare_singles(SINGLE_LIMIT, value).is_le()
            }
            Number::Double(value) => {
                self.charge(cost::DOUBLE_LIMIT);
                self.compare_doubles(value, DOUBLE_LIMIT).is_ge()
            }
        }
    }

    /// [`Self::scale`] for a single or a double that may be zero.
    fn scale_any(&mut self, size: Number) -> (Number, i32) {
        self.test_sign(size.signum());
        if size.signum() == 0 { (size, 0) } else { self.scale(size) }
    }

    fn fixed(&mut self, size: Number, field: NumberField) -> Parts {
        let (decimals, is_integer) = (i32::from(field.decimals.unwrap_or(0)), matches!(size, Number::Integer(_)));
        let (scaled, scale) = if is_integer { (size, 0) } else { self.scale_any(size) };
        let dropped = (-scale - decimals).max(0);
        let digits = self.digits_without(scaled, dropped);
        let before_point = digits.len() as i32 + scale + dropped;
        self.charge(match (u64::try_from(before_point), u64::try_from(scale)) {
            _ if is_integer => cost::INTEGER,
            (Ok(whole), Ok(zeros)) => cost::FIXED + cost::GROUP * whole.div_ceil(3) + cost::COUNTED_ZERO * zeros,
            (Ok(whole), _) => cost::FIXED + cost::GROUP * whole.div_ceil(3) + cost::FRACTION,
            _ => cost::FIXED + cost::FRACTION + cost::BELOW_DIGITS,
        });
        self.charge(fill_cost(i32::from(field.whole_places) - before_point));
        self.charge(fill_cost(decimals + (scale + dropped).min(0)));
        Parts::new(&digits, before_point, field.whole_places, field.decimals)
    }

    fn with_exponent(&mut self, mut size: Number, field: NumberField) -> Parts {
        self.charge(cost::FLOATING + cost::NO_POINT.only_if(field.decimals.is_none()));
        if let Number::Integer(value) = size {
            self.charge(cost::FROM_INTEGER);
            size = Number::Single(self.float_integer(value));
        }
        let (scaled, scale) = self.scale_any(size);
        let whole_digits = i32::from(field.whole_places) - i32::from(field.sign == SignPlace::Before);
        let spare = significant_digits(size) - whole_digits - i32::from(field.decimals.unwrap_or(0));
        let digits = self.digits_without(scaled, spare.max(0));
        let exponent = if size.signum() == 0 { 0 } else { scale + significant_digits(size) - whole_digits };
        self.charge(cost::COUNTED_ZERO * spare.min(0).unsigned_abs().into());
        self.charge(cost::NEGATIVE_EXPONENT.only_if(exponent < 0));
        self.charge(cost::EXPONENT_TEN * (exponent.unsigned_abs() / 10).into());
        let parts = Parts::new(&digits, spare.max(0) + whole_digits, 0, field.decimals);
        Parts { exponent: exponent_text(size, exponent), ..parts }
    }

    /// The digits of a scaled number, once its last few have been divided away.
    fn digits_without(&mut self, scaled: Number, dropped: i32) -> String {
        self.charge(cost::DIVISION * dropped.max(1) as u64);
        let shortened = (0..dropped).fold(scaled, |number, _| self.shift_point(number, false));
        self.digits(shortened)
    }

    fn fit(&mut self, parts: &Parts, is_negative: bool, field: NumberField) -> String {
        let (width, digits) = (usize::from(field.whole_places), parts.whole.trim_start_matches('0'));
        let sign = match (is_negative, field.shows_plus, field.sign) {
            (true, ..) => "-",
            (_, true, _) => "+",
            (.., SignPlace::After) => " ",
            (.., SignPlace::Before) => "",
        };
        let (before, after) = if field.sign == SignPlace::Before { (sign, "") } else { ("", sign) };
        let mut whole = format!("{before}{}", if field.has_dollar { "$" } else { "" });
        self.pay_for_fitting(parts, whole.len(), field);
        for (index, digit) in digits.chars().enumerate() {
            let left = digits.len() - index;
            whole.extend((index > 0 && commas(left + 1, field) > commas(left, field)).then_some(','));
            whole.push(digit);
        }
        // A lone zero gives way if it does not fit and decimals follow.
        if digits.is_empty() && (whole.len() < width || parts.fraction.is_empty()) {
            whole.push('0');
        }
        let fill = if field.has_asterisks { "*" } else { " " };
        let margin = width.checked_sub(whole.len()).map_or("%".into(), |spare| fill.repeat(spare));
        let point = if field.decimals.is_some() { "." } else { "" };
        format!("{margin}{whole}{point}{}{}{after}", parts.fraction, parts.exponent)
    }

    /// The original blanks the leading zeros, of which it has one more, and then drops blanks until the number fits.
    /// `prefix` counts the sign and the dollar that go before the digits.
    fn pay_for_fitting(&mut self, parts: &Parts, prefix: usize, field: NumberField) {
        let (width, digits) = (usize::from(field.whole_places), parts.whole.trim_start_matches('0').len());
        let (all_commas, shown_commas) = (commas(parts.whole.len() - parts.padding, field), commas(digits, field));
        self.charge(cost::FIT + cost::LEADING_ZERO * (1 + parts.whole.len() - digits) as u64);
        self.charge(cost::COMMA * all_commas as u64 + cost::LEADING_COMMA * (all_commas - shown_commas) as u64);
        self.charge(cost::MARK.only_if(field.has_dollar) + cost::MARK.only_if(digits == 0));
        self.charge(cost::ASTERISKS.only_if(field.has_asterisks));
        let (written, shown) = (2 + parts.whole.len() + all_commas, prefix + digits.max(1) + shown_commas);
        let surplus = written.saturating_sub(shown.max(width)) as u64;
        self.charge((cost::SURPLUS + cost::SURPLUS_ASTERISK.only_if(field.has_asterisks)) * surplus);
        if shown <= width {
            return self.charge(cost::FITS);
        }
        let attempt = cost::TOO_WIDE + cost::PREFIX * prefix as u64;
        self.charge(attempt + cost::LONE_ZERO.only_if(digits == 0));
        self.charge(match digits == 0 && !parts.fraction.is_empty() {
            true if prefix <= width => cost::DROP_ZERO + cost::FITS,
            true => cost::DROP_ZERO + attempt + cost::PER_CENT,
            false => cost::PER_CENT,
        });
    }
}
