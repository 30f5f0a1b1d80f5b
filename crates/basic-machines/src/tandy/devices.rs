//! What the interpreter is connected to.

use basic_syntax::Keyword;
use basic_vm::microsoft::{Argument, Basic, Carriage, Devices, Direction, Error, Event};

use super::arguments::Arguments;
use super::board::{Board, System};
use super::parts::{Parts, Purpose};
use crate::host::Host;

/// A [`System`] without its interpreter, which is handed over with each call.
pub(super) struct Wiring<'a, B: Board> {
    pub board: &'a mut B,
    pub parts: &'a mut Parts<B::Task>,
    pub host: &'a mut dyn Host,
}

impl<B: Board> Wiring<'_, B> {
    #[inline]
    fn with<'a>(&'a mut self, basic: &'a mut Basic) -> System<'a, B> {
        System { basic, board: self.board, parts: self.parts, host: self.host }
    }
}

impl<B: Board> System<'_, B> {
    /// Calls the interpreter for something that may need the devices.
    pub fn interpret<T>(&mut self, call: impl FnOnce(&mut Basic, &mut dyn Devices) -> T) -> T {
        call(self.basic, &mut Wiring { board: &mut *self.board, parts: &mut *self.parts, host: &mut *self.host })
    }
}

impl<B: Board> Devices for Wiring<'_, B> {
    fn print(&mut self, basic: &mut Basic, code: u8) -> Result<(), Error> {
        B::print(&mut self.with(basic), code)
    }

    fn carriage(&mut self, basic: &mut Basic) -> Carriage {
        B::carriage(&mut self.with(basic))
    }

    fn read_line(&mut self, basic: &mut Basic) -> Result<(), Error> {
        let mut system = self.with(basic);
        match B::line_from_file(&mut system)? {
            Some(line) => system.basic.supply_line(&line),
            None => system.begin_line(Purpose::Answer),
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
        let mut system = self.with(basic);
        system.catch_up();
        B::peek(&mut system, address)
    }

    fn poke(&mut self, basic: &mut Basic, address: u16, byte: u8) {
        let mut system = self.with(basic);
        system.catch_up();
        B::poke(&mut system, address, byte);
    }

    fn poll(&mut self, basic: &mut Basic) -> bool {
        self.with(basic).check_break()
    }

    fn command(&mut self, basic: &mut Basic, keyword: Keyword, arguments: &[Argument]) -> Result<(), Error> {
        let (mut system, arguments) = (self.with(basic), Arguments(arguments));
        match keyword {
            Keyword::At => system.print_at(arguments),
            Keyword::Cls => system.cls(arguments),
            Keyword::Set => system.set(arguments),
            Keyword::Reset => system.reset(arguments),
            _ => B::command(&mut system, keyword, arguments),
        }
    }

    fn function(&mut self, basic: &mut Basic, keyword: Keyword, arguments: &[Argument]) -> Result<(), Error> {
        let (mut system, arguments) = (self.with(basic), Arguments(arguments));
        match keyword {
            Keyword::InkeyS => system.inkey(),
            Keyword::Point => system.point(arguments),
            _ => B::function(&mut system, keyword, arguments),
        }
    }

    fn select(&mut self, basic: &mut Basic, direction: Direction) -> Result<(), Error> {
        B::select(&mut self.with(basic), direction)
    }

    fn notice(&mut self, basic: &mut Basic, event: Event) {
        B::notice(&mut self.with(basic), event);
    }
}
