//! What the interpreter asks of this machine: the terminal, the printer, the ports and the disk.

use basic_number::microsoft::typed::Number;
use basic_syntax::Keyword;
use basic_time::Cycles;
use basic_vm::microsoft::{Argument, Basic, Carriage, Code, Devices, Direction, Error, Event};

use super::SPEC;
use super::arguments::bytes;
use super::disk::cost::CLOSE_ALL;
use super::reader::Reader;
use super::terminal::{Console, NULLS, PRINTER, TERMINAL, ZONE};
use crate::teletype::{Connected, DATA_PORT, Purpose};

/// The channel of `LPRINT` and `LLIST`.
const PRINTER_CHANNEL: u8 = 0xFF;
/// What `CLS` sends.
const FORM_FEED: u8 = 0x0C;

/// 8080 states, counted along the original's routines.
mod cost {
    basic_time::costs! {
        POLL = 73, NULL = 50, WIDTH = 134, WIDTH_ZONE = 17, PORT = 110, POSITION = 88,
        INKEY = 200, INKEY_KEY = 316, KEYS = 371,
        // FILGET, FILOUT, EOF. The disk itself takes no time.
        SELECT = 270, WRITE = 494, WRITE_RETURN = 74, FILE_FUNCTION = 227, EOF = 131,
    }
}

fn unavailable(cause: &str) -> Error {
    Error::because(Code::IllegalQuantity, cause)
}

impl Devices for Console<'_> {
    fn print(&mut self, basic: &mut Basic, code: u8) -> Result<(), Error> {
        match basic.channel() {
            0 => self.put(basic, code),
            PRINTER_CHANNEL => self.put_on_printer(basic, code),
            number => {
                basic.charge(cost::WRITE + cost::WRITE_RETURN.only_if(code == b'\r'));
                self.file(number)?.write(&mut basic.ram, code)?;
            }
        }
        Ok(())
    }

    fn carriage(&mut self, basic: &mut Basic) -> Carriage {
        match basic.channel() {
            0 => TERMINAL.carriage(basic),
            PRINTER_CHANNEL => PRINTER.carriage(basic),
            number => {
                Carriage { column: self.file(number).map_or(0, |file| file.column), zone: ZONE, ..Carriage::default() }
            }
        }
    }

    fn read_line(&mut self, basic: &mut Basic) -> Result<(), Error> {
        if basic.channel() == 0 {
            self.begin_reading(basic, Purpose::Answer);
            basic.suspend();
        } else {
            let line = self.read_file(basic, basic.channel(), |file| file.line())?;
            basic.supply_line(&line);
        }
        Ok(())
    }

    fn read_item(&mut self, basic: &mut Basic, is_text: bool) -> Result<(), Error> {
        self.read_file(basic, basic.channel(), |file| file.item(is_text)).map(|item| basic.supply_line(&item))
    }

    fn select(&mut self, basic: &mut Basic, direction: Direction) -> Result<(), Error> {
        if basic.channel() == PRINTER_CHANNEL {
            return Ok(());
        }
        basic.charge(cost::SELECT);
        self.check_direction(basic.channel(), direction)
    }

    fn peek(&mut self, basic: &mut Basic, address: u16) -> u8 {
        basic.ram[address]
    }

    fn poke(&mut self, basic: &mut Basic, address: u16, byte: u8) {
        if let Some(warning) = SPEC.rom.unfollowed(address) {
            self.host.note(&warning);
        }
        basic.ram.write(address, byte);
    }

    fn poll(&mut self, basic: &mut Basic) -> bool {
        basic.charge(cost::POLL);
        let has_break = std::mem::take(&mut self.typing.has_break);
        if has_break {
            self.put_line(basic, b"^C");
        }
        has_break
    }

    fn notice(&mut self, basic: &mut Basic, event: Event) {
        match event {
            Event::Clear | Event::End => {
                basic.charge(CLOSE_ALL);
                // The host has noted any file that it could not keep.
                _ = self.close_all();
            }
            Event::Error => self.end_printed_line(basic),
            Event::Run | Event::Break => {}
        }
    }

    fn command(&mut self, basic: &mut Basic, keyword: Keyword, arguments: &[Argument]) -> Result<(), Error> {
        use Keyword::*;
        match keyword {
            Cls => {
                self.put(basic, FORM_FEED);
                basic.ram[TERMINAL.column] = 0;
            }
            Null | Width | Out | Wait => self.set_device(basic, keyword, arguments)?,
            // An address for USR does no harm until it is called.
            Def => {}
            Call => return Err(unavailable("CALL has no machine code to call on the mbasic machine")),
            Auto | Edit => {
                return Err(unavailable("basic-run has no AUTO or EDIT: type the whole line with its number"));
            }
            ChainProgram | Del | Load | Merge | Renum | Run | Save | System => {
                self.program_command(basic, keyword, arguments)?
            }
            _ => self.disk_command(basic, keyword, arguments)?,
        }
        Ok(())
    }

    fn function(&mut self, basic: &mut Basic, keyword: Keyword, arguments: &[Argument]) -> Result<(), Error> {
        let value = match keyword {
            Keyword::InkeyS => return self.inkey(basic),
            Keyword::InputS => return self.characters(basic, arguments),
            Keyword::Usr => return Err(unavailable("USR has no machine code to call on the mbasic machine")),
            Keyword::Pos | Keyword::Lpos => {
                basic.charge(cost::POSITION);
                basic.ram[if keyword == Keyword::Pos { TERMINAL } else { PRINTER }.column].wrapping_add(1).into()
            }
            Keyword::Inp => bytes(basic, arguments).map(|_| 0)?,
            _ => {
                let number = bytes(basic, arguments)?.pop().unwrap_or(0);
                basic.charge(cost::FILE_FUNCTION + cost::EOF.only_if(keyword == Keyword::Eof));
                if keyword == Keyword::Varptr {
                    self.file_address(number)? as i16
                } else {
                    self.file_function(keyword, number)?
                }
            }
        };
        basic.set_typed(Number::Integer(value));
        Ok(())
    }
}

impl Console<'_> {
    /// Reads from a file, and pays for that.
    fn read_file(
        &mut self,
        basic: &mut Basic,
        number: u8,
        read: impl FnOnce(&mut Reader) -> Result<Vec<u8>, Error>,
    ) -> Result<Vec<u8>, Error> {
        let mut reader = Reader { file: self.file(number)?, ram: &basic.ram, cycles: Cycles::ZERO };
        let text = read(&mut reader);
        basic.charge(reader.cycles);
        text
    }

    fn set_device(&mut self, basic: &mut Basic, keyword: Keyword, arguments: &[Argument]) -> Result<(), Error> {
        match (keyword, &bytes(basic, arguments)?[..]) {
            (Keyword::Null, &[count]) => {
                basic.charge(cost::NULL);
                basic.ram[NULLS] = count.wrapping_add(1);
            }
            (Keyword::Width, &[width]) => {
                basic.charge(cost::WIDTH + cost::WIDTH_ZONE * (width / ZONE).into());
                if arguments.len() > 1 { PRINTER } else { TERMINAL }.set_width(basic, width);
            }
            (Keyword::Out, &[port, byte]) => {
                basic.charge(cost::PORT);
                if port == DATA_PORT {
                    self.host.paper(basic.now().0, byte & 0x7F);
                }
            }
            (_, &[_, mask, flip]) if mask & flip != 0 => basic.charge(cost::PORT),
            _ => return Err(unavailable("this WAIT would never end, since every port reads as 0")),
        }
        Ok(())
    }

    /// A key is given only after a call that got none. Keys are typed ahead here, and a program that empties the
    /// keyboard before it asks would otherwise swallow them all.
    fn inkey(&mut self, basic: &mut Basic) -> Result<(), Error> {
        let key = self.cpm.has_missed.then(|| self.typing.keys.pop_front()).flatten();
        self.cpm.has_missed = key.is_none();
        basic.charge(cost::INKEY + cost::INKEY_KEY.only_if(key.is_some()));
        match key {
            Some(key) => basic.set_text(&[key]),
            None => basic.set_empty_text(),
        }
    }

    /// `INPUT$ ( count [, file] )`
    fn characters(&mut self, basic: &mut Basic, arguments: &[Argument]) -> Result<(), Error> {
        match bytes(basic, arguments)?[..] {
            [count @ 1..=255] => {
                basic.charge(cost::KEYS);
                self.begin_reading(basic, Purpose::Keys(count));
                basic.suspend();
                Ok(())
            }
            [count @ 1..=255, number] => {
                self.check_direction(number, Direction::Input)?;
                let characters = self.read_file(basic, number, |file| file.characters(count))?;
                basic.charge(cost::KEYS + cost::SELECT);
                basic.set_text(&characters)
            }
            _ => Err(unavailable("INPUT$ takes at least one character")),
        }
    }
}
