//! Taking items from DATA, from an answer in the line buffer, or from a key.

use basic_time::Cycles;

use super::basic::{Basic, DIRECT, Flow, Phase, Source};
use super::costs::Conditional;
use super::devices::Devices;
use super::error::{Code, Error};
use super::rules::Buffer;
use super::scanner::Scanner;
use super::tables::Kind;
use super::typed::layout;

impl Basic {
    /// Gives `INPUT` the line that [`Devices::read_line`] was asked for. What the buffer cannot hold is left out.
    pub fn supply_line(&mut self, line: &[u8]) {
        let buffer = if self.rules.is_typed { &layout::ANSWERS } else { &self.rules.buffer };
        self.write_line(buffer, line);
    }

    pub(super) fn write_line(&mut self, buffer: &Buffer, line: &[u8]) {
        let line = &line[..line.len().min(buffer.length.into())];
        self.ram.write_all(buffer.address, line);
        self.ram.write(buffer.address + line.len() as u16, 0);
    }

    /// Moves through the items' text, and pays for that.
    pub(super) fn scan_items<T>(&mut self, work: impl FnOnce(&mut Scanner) -> T) -> T {
        let mut text = self.scanner(self.item);
        let result = work(&mut text);
        let (at, cycles) = (text.at, text.cycles);
        self.item = at;
        self.cycles += cycles;
        result
    }

    fn is_out_of_items(&self) -> bool {
        self.ram[self.item] == 0 || (self.ram[self.item] == b':' && self.rules.colon_ends_data)
    }

    pub(super) fn begin_read(&mut self) {
        (self.source, self.item) = (Source::Data, self.word(self.rules.pointers.data));
    }

    pub(super) fn begin_get(&mut self) {
        (self.source, self.item) = (Source::Key, self.rules.buffer.address + 1);
        self.ram.write(self.item, 0);
    }

    pub(super) fn ask(&mut self, devices: &mut dyn Devices, prompt: bool) -> Result<Flow, Error> {
        self.charge(self.rules.costs.ask);
        if prompt && self.channel() == 0 {
            devices.print(self, b'?')?;
            self.print_space(devices)?;
        }
        (self.source, self.item) = (Source::Answer, self.rules.before_buffer());
        self.ram.write(self.item, b',');
        if prompt && devices.gives_items(self) {
            self.source = Source::Items;
            return Ok(Flow::Next);
        }
        devices.read_line(self)?;
        Ok(self.after_wait())
    }

    pub(super) fn ask_more(&mut self, devices: &mut dyn Devices) -> Result<Flow, Error> {
        if !self.is_out_of_items() {
            return Ok(Flow::Skip);
        }
        if self.channel() == 0 {
            devices.print(self, b'?')?;
        }
        self.ask(devices, true)
    }

    pub(super) fn answered(&mut self, devices: &mut dyn Devices, empty_skips: bool) -> Result<Flow, Error> {
        self.charge(self.rules.costs.answered);
        let is_from_file = self.channel() != 0;
        if !empty_skips {
            return Ok(Flow::Next);
        } else if is_from_file && devices.has_timed_out(self) {
            self.deselect(devices);
        } else if self.ram[self.rules.buffer.address] != 0 {
            return Ok(Flow::Next);
        } else if is_from_file {
            self.phase = Phase::Within(self.site);
            return devices.read_line(self).map(|()| Flow::Leave);
        }
        self.item = self.site.address;
        self.scan_items(|text| text.skip_statement());
        Ok(Flow::Statement(self.item))
    }

    pub(super) fn take(&mut self, devices: &mut dyn Devices, kind: Kind) -> Result<(), Error> {
        let costs = &self.rules.costs;
        self.scan_items(|text| text.charge(costs.read_first_look));
        match self.source {
            Source::Data if self.is_out_of_items() => {
                self.find_data(|basic| basic.scan_items(|text| text.skip_statement()), |text| text.finds_data())?
            }
            Source::Key => {
                self.charge(costs.get_key);
                let key = devices.get(self)?;
                self.supply_line(&[key]);
                self.item = self.rules.before_buffer();
            }
            Source::Items => {
                devices.read_item(self, kind == Kind::Text)?;
                self.item = self.rules.before_buffer();
            }
            _ => {}
        }
        let before = self.item;
        let first = self.scan_items(|text| text.next());
        if kind != Kind::Text {
            self.charge(costs.read_integer.when(kind == Kind::Integer));
            return self.take_number();
        }
        self.charge(costs.read_text + costs.read_unquoted.when(first != b'"'));
        let (start, ends) = match first {
            _ if self.source == Source::Key => (before, [0; 2]),
            b'"' => (self.item, [b'"'; 2]),
            _ if self.rules.checks_for_records && devices.carriage(self).keeps_records => {
                (self.item.wrapping_sub(1), [0; 2])
            }
            _ => (self.item.wrapping_sub(1), *b":,"),
        };
        self.take_up_to(start, ends)
    }

    fn take_number(&mut self) -> Result<(), Error> {
        let mut cycles = Cycles::ZERO;
        let parsed = self.rules.arithmetic.parse(self.scanner(self.item).rest_of_line(), self.number, &mut cycles);
        self.cycles += cycles;
        let (number, length) = parsed?;
        (self.number, self.item) = (number, self.item.wrapping_add(length as u16));
        Ok(())
    }

    fn take_up_to(&mut self, before: u16, ends: [u8; 2]) -> Result<(), Error> {
        self.item = before;
        let (address, length) = self.scan_items(|text| text.measure_text(ends));
        self.core().literal(address, length)
    }

    pub(super) fn take_line(&mut self) -> Result<(), Error> {
        self.take_up_to(self.rules.before_buffer(), [0; 2])
    }

    /// Passes statements until the next `DATA`, which each version passes and recognises in its own way.
    pub(super) fn find_data(
        &mut self,
        pass_statement: impl Fn(&mut Self),
        is_data: impl Fn(&mut Scanner) -> bool,
    ) -> Result<(), Error> {
        let costs = &self.rules.costs;
        // The ROM would go round for ever in a memory that holds no end of a program.
        let mut passed = 0;
        while passed <= usize::from(u16::MAX) {
            let start = self.item;
            pass_statement(self);
            self.charge(costs.data_search);
            if self.ram[self.item] == 0 {
                let header = self.item.wrapping_add(1);
                if self.tables().link(header).is_none() {
                    break;
                }
                self.set_word(self.rules.pointers.data_line, self.tables().line_number(header));
                self.charge(costs.data_line);
                self.item = header.wrapping_add(3);
            }
            self.item = self.item.wrapping_add(1);
            if self.scan_items(&is_data) {
                self.charge(costs.data_found);
                return Ok(());
            }
            passed += usize::from(self.item.wrapping_sub(start)).max(1);
        }
        Err(Code::OutOfData.into())
    }

    /// Checks that an item has ended where it should.
    pub(super) fn taken(&mut self, devices: &mut dyn Devices) -> Result<Flow, Error> {
        let costs = &self.rules.costs;
        self.scan_items(|text| text.charge(costs.read_item));
        if self.ram[self.item] == b',' {
            self.charge(costs.read_comma);
        }
        if matches!(self.ram[self.item], 0 | b':' | b',') {
            return Ok(Flow::Next);
        }
        match self.source {
            Source::Data => {
                let error = self.bad_data();
                self.line = self.word(self.rules.pointers.data_line);
                Err(error)
            }
            Source::Key => {
                self.line = DIRECT;
                Err(Error::because(Code::Syntax, "GET wanted a number, and the key is not a digit"))
            }
            _ if self.channel() != 0 => Err(Code::BadFileData.into()),
            _ => {
                self.print_notice(devices, self.rules.messages.redo)?;
                Ok(Flow::Statement(self.site.unit.address()))
            }
        }
    }

    /// The error for an item of `DATA` that does not end where it should.
    pub(super) fn bad_data(&self) -> Error {
        let fault = "cannot take this item, which is no number or has text after its quote";
        Error::because(Code::Syntax, format!("the READ in line {} {fault}", self.line)).at(self.item)
    }

    pub(super) fn end_read(&mut self, devices: &mut dyn Devices) -> Result<(), Error> {
        self.charge(self.rules.costs.read_done);
        if self.source == Source::Data {
            self.set_word(self.rules.pointers.data, self.item);
        } else if self.ram[self.item] != 0 && self.channel() == 0 {
            self.print_notice(devices, "?EXTRA IGNORED")?;
        }
        Ok(())
    }

    pub(super) fn print_notice(&mut self, devices: &mut dyn Devices, words: &str) -> Result<(), Error> {
        self.print_message(devices, &[words.as_bytes(), self.rules.new_line].concat())
    }
}
