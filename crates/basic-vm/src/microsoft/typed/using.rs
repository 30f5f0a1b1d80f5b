//! `PRINT USING`. The word stack holds the format's descriptor, and above it the offset that has been reached.

use basic_number::microsoft::typed::{NumberField, SignPlace};
use basic_syntax::{Keyword, Type};
use basic_time::Cycles;

use super::layout::COLUMN;
use crate::microsoft::basic::Basic;
use crate::microsoft::devices::Devices;
use crate::microsoft::error::{Code, Error};

mod cost {
    basic_time::costs! {
        // INIUS, REUSST, FINUSI, FLDFIN
        BEGIN = 115, AGAIN = 81, END = 106,
        // PRCCHR, which tries each kind of item in turn
        LITERAL = 373, LAST_LITERAL = 264, DOUBLED_LITERAL = 34, ESCAPE = 385, RETURN_SAVING = 156,
        NUMBER_FIELD = 198, PLUS = 182, DOLLARS = 188, ASTERISKS = 247, POINT_FIRST = 77,
        // NUMNUM, AFTDOT, FINNUM, ENDNUS
        PLACE = 73, COMMA = 44, POINT = 49, DECIMAL = 49, LOOK_FOR_EXPONENT = 103, EXPONENT = 93, LOOK_FOR_SIGN = 41,
        SIGN = 28, PRINT_NUMBER = 158, MISMATCH = 345,
        // SMSTRF, VARSTR, BGSTRF, ISSTR1
        FIRST_CHARACTER = 247, WHOLE_TEXT = 284, TEXT_FIELD = 436, TEXT_PLACE = 66, PRINT_TEXT = 281, CUT = 379,
        SPACE = 42,
    }
}

/// A field has fewer places than this.
const MOST_PLACES: u8 = 25;

/// What a format has at some offset.
enum Item {
    Literal(u8),
    /// A field of so many characters, or of all that the string has.
    Text(Option<u8>),
    Number(NumberField),
}

/// The item that some text begins with, and its length.
fn item(text: &[u8]) -> Option<(Item, usize)> {
    Some(match *text {
        [] => return None,
        [b'!', ..] => (Item::Text(Some(1)), 1),
        [b'&', ..] => (Item::Text(None), 1),
        [b'_', literal, ..] => (Item::Literal(literal), 2),
        [b'\\', ref rest @ ..] if rest.iter().find(|&&code| code != b' ') == Some(&b'\\') => {
            let width = 2 + rest.iter().take_while(|&&code| code == b' ').count();
            (Item::Text(Some(width as u8)), width)
        }
        [first, ..] => number_field(text).map_or((Item::Literal(first), 1), |(it, length)| (Item::Number(it), length)),
    })
}

/// `[+] [** | $$ | **$] {# | ,} [. {#}] [^^^^] [+ | -]`
fn number_field(text: &[u8]) -> Option<(NumberField, usize)> {
    let shows_plus = text[0] == b'+';
    let mut at = usize::from(shows_plus);
    let (opening, has_asterisks, has_dollar) = match text[at..] {
        [b'*', b'*', b'$', ..] => (3, true, true),
        [b'*', b'*', ..] => (2, true, false),
        [b'$', b'$', ..] => (2, false, true),
        [b'#', ..] | [b'.', b'#', ..] => (0, false, false),
        _ => return None,
    };
    let run = |at: usize, marks: &[u8]| text[at..].iter().take_while(|code| marks.contains(code)).count();
    at += opening + run(at + opening, b"#,");
    let has_commas = text[..at].contains(&b',');
    let mut field = NumberField {
        whole_places: at as u8,
        shows_plus,
        has_commas,
        has_asterisks,
        has_dollar,
        ..NumberField::default()
    };
    if text.get(at) == Some(&b'.') {
        field.decimals = Some(run(at + 1, b"#") as u8);
        at += 1 + run(at + 1, b"#");
    }
    field.has_exponent = text[at..].starts_with(b"^^^^");
    at += if field.has_exponent { 4 } else { 0 };
    if let (false, Some(&sign @ (b'+' | b'-'))) = (shows_plus, text.get(at)) {
        (field.sign, field.shows_plus, at) = (SignPlace::After, sign == b'+', at + 1);
    }
    Some((field, at))
}

/// What it costs to read the item that takes the first `length` characters of some text.
fn reading_cost(item: &Item, text: &[u8], length: usize) -> Cycles {
    match (item, text) {
        (Item::Literal(_), [_]) => cost::LAST_LITERAL,
        (Item::Literal(_), [b'_', ..]) => cost::ESCAPE,
        (Item::Literal(_), _) => cost::LITERAL + cost::DOUBLED_LITERAL.only_if(text.first() == text.get(1)),
        (Item::Text(None), _) => cost::WHOLE_TEXT,
        (Item::Text(Some(1)), _) => cost::FIRST_CHARACTER,
        (Item::Text(_), _) => cost::TEXT_FIELD + cost::TEXT_PLACE * (length as u64 - 2),
        (Item::Number(field), _) => field_cost(field, &text[..length], length < text.len()),
    }
}

fn field_cost(field: &NumberField, marks: &[u8], has_more: bool) -> Cycles {
    let count = |mark| marks.iter().filter(|&&code| code == mark).count() as u64;
    let (decimals, is_signed_after) = (u64::from(field.decimals.unwrap_or(0)), field.sign == SignPlace::After);
    let opening = match marks.strip_prefix(b"+").unwrap_or(marks) {
        [b'$', ..] => cost::DOLLARS + cost::PLACE,
        [b'*', ..] => cost::ASTERISKS + cost::PLACE,
        [b'.', ..] => cost::POINT_FIRST,
        _ => Cycles::ZERO,
    };
    let places = cost::PLACE * (count(b'#') - decimals) + (cost::PLACE + cost::COMMA) * count(b',');
    let point = cost::POINT.only_if(field.decimals.is_some()) + cost::DECIMAL * decimals;
    let ending = cost::LOOK_FOR_EXPONENT.only_if(has_more || is_signed_after || field.has_exponent)
        + cost::EXPONENT.only_if(field.has_exponent)
        + cost::LOOK_FOR_SIGN.only_if(has_more || is_signed_after)
        + cost::SIGN.only_if(is_signed_after);
    cost::NUMBER_FIELD + cost::PLUS.only_if(marks[0] == b'+') + opening + places + point + ending
}

impl Basic {
    /// The format's characters, and the offset that has been reached, which is taken off the word stack.
    fn format(&mut self) -> (Vec<u8>, usize) {
        let offset = self.pop_word().into();
        let text = self.tables().described(self.work.words.last().copied().unwrap_or_default());
        // The original's test for an empty format is faulty, so that one has 256 characters.
        (self.ram.slice(text.address, usize::from(text.length.wrapping_sub(1)) + 1).to_vec(), offset)
    }

    /// Prints up to the next field. If a value is to come, the format starts again when it ends.
    pub(super) fn print_literals(&mut self, devices: &mut dyn Devices, is_last: bool) -> Result<(), Error> {
        let (format, mut at) = self.format();
        let mut is_from_start = at == 0;
        self.charge(cost::BEGIN.only_if(is_from_start));
        loop {
            match item(format.get(at..).unwrap_or_default()) {
                Some((item, length)) => {
                    self.charge(reading_cost(&item, &format[at..], length));
                    let Item::Literal(code) = item else { break };
                    at += length;
                    self.print_literal(devices, code)?;
                }
                None if is_last => break,
                None if is_from_start => return Err(Error::because(Code::IllegalQuantity, "the format has no field")),
                None => {
                    self.charge(cost::AGAIN + cost::BEGIN);
                    (at, is_from_start) = (0, true);
                }
            }
        }
        if is_last {
            self.charge(cost::END);
            self.work.text = self.pop_word();
            self.core().release_text();
        } else {
            self.work.words.push(at as u16);
        }
        Ok(())
    }

    /// Only a string's carriage return ends the terminal's line. After one in a format, the columns are counted on.
    fn print_literal(&mut self, devices: &mut dyn Devices, code: u8) -> Result<(), Error> {
        let column = self.ram[COLUMN];
        devices.print(self, code)?;
        if code == b'\r' && self.channel() == 0 {
            (self.ram[COLUMN], self.cycles) = (column, self.cycles.saturating_sub(cost::RETURN_SAVING));
        }
        Ok(())
    }

    pub(super) fn print_field(&mut self, devices: &mut dyn Devices, of: Type) -> Result<(), Error> {
        let (format, at) = self.format();
        let (item, length) = item(format.get(at..).unwrap_or_default()).ok_or(Code::IllegalQuantity)?;
        self.work.words.push((at + length) as u16);
        match (item, of) {
            (Item::Number(field), Type::Number) => {
                let (value, decimals) = (self.work.value, field.decimals.map_or(0, |places| places.saturating_add(1)));
                if field.whole_places.saturating_add(decimals) >= MOST_PLACES {
                    return Err(Error::because(Code::IllegalQuantity, "a field can have at most 24 places"));
                }
                self.charge(cost::PRINT_NUMBER);
                let digits = self.compute(|it| it.format_as(value, field));
                self.print_message(devices, &digits)
            }
            (Item::Text(None), Type::Text) => {
                self.charge(cost::PRINT_TEXT);
                self.print_string(devices)
            }
            (Item::Text(Some(width)), Type::Text) => {
                self.charge(cost::PRINT_TEXT + cost::CUT);
                self.work.words.extend([self.work.text, width.into()]);
                self.core().slice(Keyword::LeftS, 2)?;
                let length = self.tables().described(self.work.text).length;
                self.print_string(devices)?;
                (length..width).try_for_each(|_| {
                    self.charge(cost::SPACE);
                    devices.print(self, b' ')
                })
            }
            _ => {
                self.charge(cost::MISMATCH);
                Err(Error::because(Code::TypeMismatch, "the value is not of the type that its field shows"))
            }
        }
    }
}
