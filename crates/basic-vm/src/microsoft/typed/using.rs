//! `PRINT USING`. The word stack holds the format's descriptor, and above it the offset that has been reached.

use basic_number::microsoft::typed::{Picture, SignPlace};
use basic_syntax::{Keyword, Type};

use crate::microsoft::basic::Basic;
use crate::microsoft::devices::Devices;
use crate::microsoft::error::{Code, Error};

mod cost {
    basic_time::costs! {
        // PRINUS
        BEGIN = 115, LITERAL = 373, LAST_LITERAL = 264, NUMBER_FIELD = 290, PLACE = 80, DECIMAL = 49, PRINT_NUMBER = 160,
        LOOK_FOR_MORE = 160, PLUS = 70, DOLLAR = 126, ASTERISKS = 258, ESCAPE = 138, TEXT_FIELD = 260, TEXT_PLACE = 104, PRINT_TEXT = 265, CUT = 340, SPACE = 42, END = 95,
    }
}

/// A field has fewer places than this.
const MOST_PLACES: u8 = 25;

/// What a format has at some offset.
enum Item {
    Literal(u8),
    /// A field of so many characters, or of all that the string has.
    Text(Option<u8>),
    Number(Picture),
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
        [first, ..] => picture(text).map_or((Item::Literal(first), 1), |(it, length)| (Item::Number(it), length)),
    })
}

/// `[+] [** | $$ | **$] {# | ,} [. {#}] [^^^^] [+ | -]`
fn picture(text: &[u8]) -> Option<(Picture, usize)> {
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
    let mut picture =
        Picture { whole_places: at as u8, shows_plus, has_commas, has_asterisks, has_dollar, ..Picture::default() };
    if text.get(at) == Some(&b'.') {
        picture.decimals = Some(run(at + 1, b"#") as u8);
        at += 1 + run(at + 1, b"#");
    }
    picture.has_exponent = text[at..].starts_with(b"^^^^");
    at += if picture.has_exponent { 4 } else { 0 };
    if let (false, Some(&sign @ (b'+' | b'-'))) = (shows_plus, text.get(at)) {
        (picture.sign, picture.shows_plus, at) = (SignPlace::After, sign == b'+', at + 1);
    }
    Some((picture, at))
}

impl Basic {
    /// The format's characters, and the offset.
    fn format(&mut self) -> (Vec<u8>, usize) {
        let offset = self.pop_word().into();
        let text = self.tables().described(self.work.words.last().copied().unwrap_or_default());
        // The original's test for an empty format is faulty, and it counts down from 256.
        (self.ram.slice(text.address, usize::from(text.length.wrapping_sub(1)) + 1).to_vec(), offset)
    }

    /// Prints up to the next field. If a value is to come, the format starts again when it ends.
    pub(super) fn print_literals(&mut self, devices: &mut dyn Devices, is_last: bool) -> Result<(), Error> {
        let (format, mut at) = self.format();
        let mut is_from_start = at == 0;
        self.charge(cost::BEGIN.only_if(is_from_start));
        loop {
            match item(format.get(at..).unwrap_or_default()) {
                Some((Item::Literal(code), length)) => {
                    at += length;
                    self.charge(cost::ESCAPE.only_if(length > 1));
                    self.charge(if at < format.len() { cost::LITERAL } else { cost::LAST_LITERAL });
                    devices.print(self, code)?;
                }
                Some((Item::Number(picture), length)) => {
                    self.charge(
                        cost::LOOK_FOR_MORE.only_if(at + length < format.len() || picture.sign == SignPlace::After),
                    );
                    self.charge(
                        cost::PLUS.only_if(picture.shows_plus)
                            + cost::DOLLAR.only_if(picture.has_dollar && !picture.has_asterisks),
                    );
                    self.charge(cost::ASTERISKS.only_if(picture.has_asterisks));
                    self.charge(cost::NUMBER_FIELD + cost::PLACE * picture.whole_places.into());
                    self.charge(cost::DECIMAL * picture.decimals.unwrap_or(0).into());
                    break;
                }
                Some((Item::Text(_), length)) => {
                    break self.charge(cost::TEXT_FIELD + cost::TEXT_PLACE * (length as u64 - 1));
                }
                None if is_last => break,
                None if is_from_start => return Err(Error::because(Code::IllegalQuantity, "the format has no field")),
                None => {
                    self.charge(cost::BEGIN + cost::END);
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

    pub(super) fn print_field(&mut self, devices: &mut dyn Devices, of: Type) -> Result<(), Error> {
        let (format, at) = self.format();
        let (field, length) = item(format.get(at..).unwrap_or_default()).ok_or(Code::IllegalQuantity)?;
        self.work.words.push((at + length) as u16);
        match (field, of) {
            (Item::Number(picture), Type::Number) => {
                let (value, decimals) =
                    (self.work.value, picture.decimals.map_or(0, |places| places.saturating_add(1)));
                if picture.whole_places.saturating_add(decimals) >= MOST_PLACES {
                    return Err(Error::because(Code::IllegalQuantity, "a field can have at most 24 places"));
                }
                self.charge(cost::PRINT_NUMBER);
                let digits = self.reckon(|it| it.format_as(value, picture));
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
            _ => Err(Error::because(Code::TypeMismatch, "the value is not of the type that its field shows")),
        }
    }
}
