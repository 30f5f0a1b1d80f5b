//! The firmware as the interpreter's [`Devices`].

use basic_syntax::Keyword;
use basic_vm::microsoft::{Argument, Basic, Carriage, Devices, Direction, Error, Event, Hook};

use super::arguments::Arguments;
use super::board::{Board, Firmware};
use super::parts::{Parts, Purpose};
use crate::host::Host;

/// The [`Firmware`] as the interpreter holds it: without the interpreter, which passes itself to each call.
struct FirmwareDevices<'a, B: Board> {
    board: &'a mut B,
    parts: &'a mut Parts<B::Cpu, B::Task>,
    host: &'a mut dyn Host,
}

impl<B: Board> FirmwareDevices<'_, B> {
    #[inline]
    fn with<'a>(&'a mut self, basic: &'a mut Basic) -> Firmware<'a, B> {
        Firmware::new(basic, self.board, self.parts, self.host)
    }
}

impl<B: Board> Firmware<'_, B> {
    /// Calls the interpreter for something that may need the devices.
    pub fn interpret<T>(&mut self, call: impl FnOnce(&mut Basic, &mut dyn Devices) -> T) -> T {
        call(
            self.basic,
            &mut FirmwareDevices { board: &mut *self.board, parts: &mut *self.parts, host: &mut *self.host },
        )
    }
}

impl<B: Board> Devices for FirmwareDevices<'_, B> {
    fn print(&mut self, basic: &mut Basic, code: u8) -> Result<(), Error> {
        B::print(&mut self.with(basic), code)
    }

    fn carriage(&mut self, basic: &mut Basic) -> Carriage {
        B::carriage(&mut self.with(basic))
    }

    fn read_line(&mut self, basic: &mut Basic) -> Result<(), Error> {
        let mut firmware = self.with(basic);
        match B::line_from_file(&mut firmware)? {
            Some(line) => firmware.basic.supply_line(&line),
            None => firmware.begin_line(Purpose::Answer),
        }
        Ok(())
    }

    fn gives_items(&mut self, basic: &mut Basic) -> bool {
        B::gives_items(&self.with(basic))
    }

    fn read_item(&mut self, basic: &mut Basic, is_text: bool) -> Result<(), Error> {
        B::item_from_file(&mut self.with(basic), is_text).map(|item| basic.supply_line(&item))
    }

    fn peek(&mut self, basic: &mut Basic, address: u16) -> u8 {
        let mut firmware = self.with(basic);
        firmware.catch_up();
        B::peek(&mut firmware, address)
    }

    fn poke(&mut self, basic: &mut Basic, address: u16, byte: u8) {
        let mut firmware = self.with(basic);
        firmware.catch_up();
        B::poke(&mut firmware, address, byte);
    }

    fn poll(&mut self, basic: &mut Basic) -> bool {
        B::poll(&mut self.with(basic))
    }

    fn command(&mut self, basic: &mut Basic, keyword: Keyword, arguments: &[Argument]) -> Result<(), Error> {
        let (mut firmware, arguments) = (self.with(basic), Arguments(arguments));
        firmware.paced(B::pace(keyword), |firmware| match keyword {
            Keyword::At => firmware.print_at(arguments),
            Keyword::Cls => firmware.cls(arguments),
            Keyword::Set => firmware.set(arguments),
            Keyword::Reset => firmware.reset(arguments),
            _ => B::command(firmware, keyword, arguments),
        })
    }

    fn function(&mut self, basic: &mut Basic, keyword: Keyword, arguments: &[Argument]) -> Result<(), Error> {
        let (mut firmware, arguments) = (self.with(basic), Arguments(arguments));
        firmware.paced(B::pace(keyword), |firmware| match keyword {
            Keyword::InkeyS => firmware.inkey(),
            Keyword::Point => firmware.point(arguments),
            _ => B::function(firmware, keyword, arguments),
        })
    }

    fn select(&mut self, basic: &mut Basic, direction: Direction) -> Result<(), Error> {
        B::select(&mut self.with(basic), direction)
    }

    fn hook(&mut self, basic: &mut Basic, hook: Hook) {
        B::hook(&mut self.with(basic), hook);
    }

    fn notice(&mut self, basic: &mut Basic, event: Event) {
        B::notice(&mut self.with(basic), event);
    }
}
