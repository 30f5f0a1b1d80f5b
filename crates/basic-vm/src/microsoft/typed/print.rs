//! The items of `PRINT` and `WRITE`.

use basic_syntax::{Keyword, Type};

use super::errors::error_number;
use crate::microsoft::basic::Basic;
use crate::microsoft::devices::{Devices, Direction};
use crate::microsoft::error::Error;

mod cost {
    basic_time::costs! {
        // STRDON
        NUMBER = 75, ITEM = 120, HAS_MARGIN = 76, COLUMN_TEST = 27, ROOM_TEST = 41, TAKEN = 6,
        // COMPRT
        COMMA = 126, LAST_ZONE_TEST = 100, ZONE = 17, FILL_ZONE = 31, SPACE = 32,
        // TABER
        TAB = 274, TO_COLUMN = 171, WRAP = 28, PAST_COLUMN = 15, NEW_LINE = 37, SPACES = 17,
        // WRITE
        WRITE_NUMBER = 115, DROP_SPACE = 39, WRITE_TEXT = 75,
    }
}

impl Basic {
    pub(super) fn select_file(&mut self, devices: &mut dyn Devices, input: bool) -> Result<(), Error> {
        let number = self.pop_byte();
        if number == 0 || Some(number) == self.rules.printer_channel {
            return Err(Error::numbered(
                error_number::BAD_FILE_NUMBER,
                format!("no file can have the number {number}"),
            ));
        }
        self.set_channel(number);
        devices.select(self, if input { Direction::Input } else { Direction::Output })
    }

    fn is_on_file(&self) -> bool {
        self.channel() != 0 && Some(self.channel()) != self.rules.printer_channel
    }

    /// Prints the string being worked on, and frees it.
    pub(super) fn print_string(&mut self, devices: &mut dyn Devices) -> Result<(), Error> {
        self.print_text(devices, false, false)
    }

    /// An item that would pass the right margin starts a new line.
    pub(super) fn print_item(&mut self, devices: &mut dyn Devices, of: Type) -> Result<(), Error> {
        let value = self.work.value;
        let digits = (of == Type::Number).then(|| [self.compute(|it| it.format(value)), vec![b' ']].concat());
        let length = digits.as_ref().map_or_else(|| self.tables().described(self.work.text).length.into(), Vec::len);
        let carriage = devices.carriage(self);
        self.charge(cost::ITEM + cost::HAS_MARGIN.only_if(!self.is_on_file()));
        if let Some(width) = carriage.number_margin {
            self.charge(cost::COLUMN_TEST + cost::ROOM_TEST.only_if(carriage.column > 0));
            if carriage.column > 0 && usize::from(carriage.column) + length > width.into() {
                self.charge(cost::TAKEN);
                self.new_line(devices)?;
            }
        }
        let Some(digits) = digits else { return self.print_string(devices) };
        // The space is added to the digits after they have been measured.
        self.cycles += cost::NUMBER;
        self.cycles -= self.rules.costs.measure_character;
        self.print_message(devices, &digits)
    }

    pub(super) fn write_item(&mut self, devices: &mut dyn Devices, of: Type) -> Result<(), Error> {
        if of == Type::Text {
            self.charge(cost::WRITE_TEXT);
            devices.print(self, b'"')?;
            self.print_string(devices)?;
            return devices.print(self, b'"');
        }
        let value = self.work.value;
        let digits = self.compute(|it| it.format(value));
        self.charge(cost::WRITE_NUMBER);
        self.charge((cost::DROP_SPACE + self.rules.costs.measure_character).only_if(digits[0] == b' '));
        self.print_message(devices, digits.trim_ascii_start())
    }

    fn print_spaces(&mut self, devices: &mut dyn Devices, count: u8) -> Result<(), Error> {
        (0..count).try_for_each(|_| {
            self.charge(cost::SPACE);
            devices.print(self, b' ')
        })
    }

    pub(super) fn next_zone(&mut self, devices: &mut dyn Devices) -> Result<(), Error> {
        let carriage = devices.carriage(self);
        self.charge(cost::COMMA + cost::LAST_ZONE_TEST.only_if(!self.is_on_file()));
        if carriage.last_zone.is_some_and(|last| carriage.column >= last) {
            self.charge(cost::TAKEN);
            return self.new_line(devices);
        }
        let zone = carriage.zone.max(1);
        self.charge(cost::FILL_ZONE + cost::ZONE * (u64::from(carriage.column / zone) + 1));
        self.print_spaces(devices, zone - carriage.column % zone)
    }

    /// `TAB`, which counts from 1 and starts a new line if it is past its column, or `SPC`. Both wrap at the width.
    pub(super) fn typed_tab(&mut self, devices: &mut dyn Devices, keyword: Keyword) -> Result<(), Error> {
        let (is_tab, carriage) = (keyword == Keyword::Tab, devices.carriage(self));
        let mut wanted = (self.pop_word() as i16).wrapping_sub(is_tab.into()).max(0);
        self.charge(cost::TAB + cost::TO_COLUMN.only_if(is_tab));
        if let Some(width) = carriage.number_margin {
            self.charge(cost::WRAP);
            wanted = self.compute(|it| it.remainder(wanted, width.into()))?;
        }
        let (wanted, column) = (wanted as u8, if is_tab { carriage.column } else { 0 });
        self.charge(cost::PAST_COLUMN.only_if(wanted <= column));
        let spaces = match wanted.checked_sub(column) {
            Some(spaces) => spaces,
            None => {
                self.charge(cost::NEW_LINE);
                self.new_line(devices)?;
                if wanted > 0x80 { 0 } else { wanted }
            }
        };
        self.charge(cost::SPACES.only_if(spaces > 0));
        self.print_spaces(devices, spaces)
    }
}
