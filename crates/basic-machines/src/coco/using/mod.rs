//! `PRINT USING`.

mod costs;
mod field;
mod number;

use basic_vm::microsoft::{Code, Error};

use self::field::Piece;
use super::Machinery;
use crate::tandy::Arguments;

/// The most places, the point included, that a field for a number may have.
const WIDEST_NUMBER: u8 = 17;

impl Machinery<'_> {
    /// `format ; value {, value}`. The format is gone through again for as long as there are values.
    pub(super) fn print_using(&mut self, mut arguments: Arguments) -> Result<(), Error> {
        let format = arguments.text()?;
        arguments.mark(b';');
        self.charge(costs::USING);
        let (mut rest, mut has_separator) = (format, false);
        loop {
            let Some((piece, length, cycles)) = field::first_piece(rest) else {
                if !format.is_empty() && !self.goes_on(&arguments) {
                    break;
                }
                if !std::mem::take(&mut has_separator) {
                    return Err(Error::because(Code::IllegalQuantity, "the format has no field for this value"));
                }
                self.charge(costs::START_AGAIN);
                rest = format;
                continue;
            };
            self.charge(cycles);
            rest = &rest[length..];
            if let Piece::Literal(code) = piece {
                self.print_text(&[code])?;
            } else if self.goes_on(&arguments) {
                self.print_field(&piece, &mut arguments)?;
                has_separator = self.goes_on(&arguments) && (arguments.mark(b';') || arguments.mark(b','));
                self.charge(costs::NEXT_VALUE + costs::SEPARATOR * u64::from(has_separator));
            } else {
                break;
            }
        }
        self.charge(costs::END + costs::END_LINE * u64::from(!has_separator));
        if has_separator { Ok(()) } else { self.print_text(b"\r") }
    }

    fn print_field(&mut self, piece: &Piece, arguments: &mut Arguments) -> Result<(), Error> {
        match piece {
            Piece::Number(field) => {
                let number = arguments.number()?;
                if field.whole.saturating_add(field.point_and_decimals) > WIDEST_NUMBER {
                    return Err(Error::because(Code::IllegalQuantity, "a field cannot have more than 16 digits"));
                }
                let text = number::format(field, number, self.basic.arithmetic(), &mut self.basic.cycles)?;
                self.print_message(&text)
            }
            &Piece::Text(width) => {
                let mut text = arguments.text()?.to_vec();
                let kept = text.len().min(width);
                text.resize(width, b' ');
                self.charge(costs::TEXT + costs::TEXT_CHARACTER * kept as u64 + costs::PADDING * (width - kept) as u64);
                self.print_text(&text)
            }
            Piece::Literal(_) => Ok(()),
        }
    }
}
