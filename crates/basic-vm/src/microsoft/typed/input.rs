//! Taking items from `DATA`, from an answer and from a file. An answer is checked whole before any of it is assigned.

use basic_number::microsoft::typed::{Precision, is_blank};

use super::layout::{ANSWER, KEEPS_LINE_OPEN};
use super::names::VariableType;
use super::scanner::{Reach, token};
use crate::microsoft::basic::{Basic, Flow, Source};
use crate::microsoft::devices::Devices;
use crate::microsoft::error::Error;
use crate::microsoft::strings::Text;

mod cost {
    basic_time::costs! {
        // SCNVAL, NUMINS, STRLT2, STRDN2
        ITEM = 240, NUMBER = 69, DOUBLE = 10, TEXT = 49, UNQUOTED = 60, TRIM = 34, TRAILING_SPACE = 44,
        ENDS_AT_MARK = 21, ENDS_IN_QUOTE = 20, TAKE = 65, TAKEN = 32, COMMA = 17,
        // OKVLST
        CHECK = 275, CHECK_TEXT = 26, CHECK_END = 56, REDO = 90,
        // DATLOP, RESTOR
        NO_COMMA = 37, RESTORE = 65, RESTORE_LINE = 79,
        // FILIND, NUMIMK
        FROM_FILE = 650, NUMBER_FROM_FILE = 160,
        // RANDOM
        SEED = 78,
    }
}

impl Basic {
    /// Whether the line that [`Devices::read_line`] is asked for must not be ended on the paper, as after `INPUT;`.
    pub fn keeps_line_open(&self) -> bool {
        self.ram[KEEPS_LINE_OPEN] != 0
    }

    pub(super) fn typed_ask(&mut self, devices: &mut dyn Devices, keeps_line_open: bool) -> Result<Flow, Error> {
        self.ram[KEEPS_LINE_OPEN] = keeps_line_open.into();
        devices.read_line(self)?;
        Ok(self.after_wait())
    }

    pub(super) fn begin_answer(&mut self) {
        (self.source, self.item) = (Source::Answer, ANSWER - 1);
        self.ram[self.item] = b',';
    }

    pub(super) fn restore_to(&mut self, line: Option<u16>) -> Result<(), Error> {
        self.charge(cost::RESTORE + cost::RESTORE_LINE.only_if(line.is_some()));
        let first = line.map_or(Ok(self.program_start()), |number| self.line_address(number))?;
        self.set_word(self.rules.pointers.data, first.wrapping_sub(1));
        Ok(())
    }

    /// Moves on by so many characters of the items, and reads.
    fn read_item_text(&mut self, length: usize) -> u8 {
        self.item = self.item.wrapping_add(length as u16);
        self.scan_items(|text| text.arrive_in(true))
    }

    /// The characters from the next item up to a zero.
    fn item_text(&self) -> &[u8] {
        self.ram.slice(self.item, 255).split(|&byte| byte == 0).next().unwrap_or_default()
    }

    fn parse_item(&mut self, precision: Precision) -> Result<(), Error> {
        let (text, is_double) = (self.item_text().to_vec(), precision == Precision::Double);
        self.charge(cost::NUMBER + cost::DOUBLE.only_if(is_double));
        let (number, length) = self.compute(|it| it.parse(&text, is_double))?;
        self.set_typed(number);
        self.item = self.item.wrapping_add(length as u16);
        Ok(())
    }

    /// Passes `length` characters of the items, and makes a string of the first `kept`.
    fn measure_item(&mut self, length: usize, kept: usize) -> Result<(), Error> {
        let (costs, text) = (&self.rules.costs, Text { address: self.item, length: kept as u8 });
        self.charge(costs.measure_text + costs.measure_character * length as u64);
        self.item = self.item.wrapping_add(length as u16);
        self.core().push_temporary(text)
    }

    /// Reads the item after the comma or `DATA` that the pointer is on.
    fn scan_item(&mut self, kind: VariableType) -> Result<(), Error> {
        self.charge(cost::ITEM);
        let first = self.read_item_text(1);
        if let VariableType::Number(precision) = kind {
            return self.parse_item(precision);
        }
        let ends: &[u8] = match first {
            b'"' => b"\"",
            _ if self.source == Source::Data => b",:",
            _ => b",",
        };
        self.item = self.item.wrapping_add((first == b'"').into());
        let item = self.item_text().split(|byte| ends.contains(byte)).next().unwrap_or_default();
        let spaces = item.iter().rev().take_while(|&&byte| byte == b' ' && first != b'"').count();
        let length = item.len();
        self.charge(cost::TEXT + (cost::UNQUOTED + cost::TRIM).only_if(first != b'"'));
        self.charge(cost::TRAILING_SPACE * spaces as u64);
        self.measure_item(length, length - spaces)?;
        match self.ram[self.item] {
            0 => {}
            b'"' => {
                self.charge(cost::ENDS_IN_QUOTE);
                self.read_item_text(1);
            }
            _ => self.charge(cost::ENDS_AT_MARK),
        }
        Ok(())
    }

    pub(super) fn check_item(&mut self, devices: &mut dyn Devices, kind: VariableType) -> Result<Flow, Error> {
        if self.ram[self.item] != b',' {
            return self.redo(devices);
        }
        self.charge(cost::CHECK + cost::CHECK_TEXT.only_if(kind == VariableType::Text));
        self.scan_item(kind)?;
        if self.work.alert.is_some() {
            self.report_alert(devices)?;
            return self.redo(devices);
        } else if kind == VariableType::Text {
            self.core().release_text();
        }
        self.read_item_text(0);
        Ok(Flow::Next)
    }

    pub(super) fn check_end(&mut self, devices: &mut dyn Devices) -> Result<Flow, Error> {
        self.charge(cost::CHECK_END);
        if self.read_item_text(0) == 0 { Ok(Flow::Next) } else { self.redo(devices) }
    }

    fn redo(&mut self, devices: &mut dyn Devices) -> Result<Flow, Error> {
        self.charge(cost::REDO);
        self.print_notice(devices, self.rules.messages.redo)?;
        Ok(Flow::Statement(self.site.unit.address()))
    }

    pub(super) fn take_item(&mut self, kind: VariableType) -> Result<(), Error> {
        if self.ram[self.item] != b',' {
            self.charge(cost::NO_COMMA);
            let pass_statement = |basic: &mut Self| basic.item = basic.pass_over(basic.item, Reach::Statement);
            self.find_data(pass_statement, |text| text.arrive() == token::DATA)?;
        }
        self.charge(cost::TAKE);
        self.scan_item(kind)
    }

    /// Checks that an item has ended where it should.
    pub(super) fn end_item_taken(&mut self) -> Result<(), Error> {
        let next = self.read_item_text(0);
        self.charge(cost::TAKEN + cost::COMMA.only_if(next == b','));
        if matches!(next, 0 | b':' | b',') {
            return Ok(());
        }
        Err(self.bad_data().in_line(self.word(self.rules.pointers.data_line)))
    }

    /// Makes a string of the whole answer.
    pub(super) fn take_answer(&mut self) -> Result<(), Error> {
        self.item = ANSWER;
        let length = self.item_text().len();
        self.measure_item(length, length)
    }

    pub(super) fn take_from_file(&mut self, devices: &mut dyn Devices, kind: VariableType) -> Result<(), Error> {
        self.charge(cost::FROM_FILE + cost::NUMBER_FROM_FILE.only_if(kind != VariableType::Text));
        devices.read_item(self, kind == VariableType::Text)?;
        let VariableType::Number(precision) = kind else { return self.take_answer() };
        self.item = ANSWER;
        self.item += self.item_text().iter().take_while(|&&code| is_blank(code)).count() as u16;
        self.parse_item(precision)
    }

    /// Seeds `RND` with the answer, and says whether that was a number and no more.
    pub(super) fn take_seed(&mut self) -> Result<bool, Error> {
        self.item = ANSWER;
        self.charge(cost::SEED);
        self.parse_item(Precision::Single)?;
        if self.ram[self.item] != 0 {
            return Ok(false);
        }
        self.randomize().map(|()| true)
    }
}
