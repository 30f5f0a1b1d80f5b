//! The statements and functions that the interpreter leaves to the machine.

use basic_number::sinclair::{NumberError, Work};
use basic_syntax::Keyword;
use basic_time::Cycles;
use basic_vm::sinclair::{Answer, Basic, Code, Command, Devices, Error, Function, Result};

use super::addresses::{AFTER_SPACE, CDFLAG, FLAGS, RUNNING, TO_PRINTER, WANTS_SLOW, is_scratch};
use super::board::{Board, ItemList};
use super::firmware::Firmware;
use super::memory::KEY_TABLE;
use super::screen::{self, INVERSE, NEWLINE, ROWS};
use super::{costs, keyboard, tape};
use crate::host::Host;
use crate::sinclair::routines::{IS_NUMBER, NOT_KEPT_NOTE};

/// What the interpreter is suspended for.
#[derive(Clone, Copy, Debug)]
pub enum Request {
    Answer(Answer),
    Pause(u16),
    MachineCode(u16),
    New,
}

/// Lends the board and the host to a [`Firmware`] whenever the interpreter calls.
pub struct Statements<'a> {
    pub board: &'a mut Board,
    pub host: &'a mut dyn Host,
    pub request: Option<Request>,
}

impl Statements<'_> {
    /// Does something, and suspends BASIC if that leaves a request.
    #[inline]
    fn act(&mut self, basic: &mut Basic, action: impl FnOnce(&mut Firmware) -> Result<Option<Request>>) -> Result<()> {
        self.request = action(&mut Firmware { basic, board: self.board, host: self.host })?;
        if self.request.is_some() {
            basic.suspend();
        }
        Ok(())
    }
}

impl Devices for Statements<'_> {
    fn command(&mut self, basic: &mut Basic, command: Command) -> Result<()> {
        self.act(basic, |firmware| firmware.command(command))
    }

    fn function(&mut self, basic: &mut Basic, function: Function) -> Result<()> {
        self.act(basic, |firmware| firmware.function(function))
    }

    fn print(&mut self, basic: &mut Basic, text: &[u8]) -> Result<()> {
        self.act(basic, |firmware| firmware.begin_item().text(text).map(|()| None))
    }

    /// The digits went through the ROM's printing, so a keyword that follows gets its space.
    fn resume_printing(&mut self, basic: &mut Basic) {
        basic.ram[FLAGS] &= !AFTER_SPACE;
    }

    fn peek(&mut self, basic: &mut Basic, address: u16) -> u8 {
        self.board.catch_up(basic);
        match self.board.memory.in_ram(address) {
            Some(FLAGS) => work_out_flags(basic),
            Some(address) if is_scratch(address) => self.host.note(NOT_KEPT_NOTE),
            _ => {}
        }
        self.board.memory.read(&basic.ram, address, self.host)
    }

    fn poke(&mut self, basic: &mut Basic, address: u16, byte: u8) {
        self.board.catch_up(basic);
        if let Some(address) = self.board.memory.in_ram(address) {
            basic.store(address, byte);
        }
    }
}

impl Firmware<'_> {
    fn command(&mut self, command: Command) -> Result<Option<Request>> {
        match command {
            Command::Begin(keyword @ (Keyword::Print | Keyword::Lprint)) => {
                let to_printer = keyword == Keyword::Lprint;
                self.board.items = ItemList { to_printer, after_item: false };
                self.basic.spend(if to_printer { costs::BEGIN_LPRINT } else { costs::BEGIN_PRINT });
            }
            Command::At => {
                self.basic.calculator().charge(&[Work::Enter, Work::Exchange]);
                self.basic.spend(costs::AT);
                let (row, column) = pop_pair(self.basic)?;
                self.begin_item().at(row, column)?;
            }
            Command::Tab => match pop_size(self.basic)? {
                (column, false) => self.begin_item().tab(column)?,
                (_, true) => return Err(Error::new(Code::IntegerOutOfRange, "TAB takes a column from 0 to 255")),
            },
            Command::Comma => {
                let after_item = std::mem::take(&mut self.board.items.after_item);
                self.basic.spend(costs::COMMA_WITHOUT_ITEM * u64::from(!after_item));
                self.select(self.board.items.to_printer);
                self.comma()?;
            }
            Command::NewLine => {
                self.basic.spend(costs::END_LINE + costs::END_LINE_AFTER_ITEM * u64::from(self.board.items.after_item));
                self.begin_item().character(NEWLINE)?;
            }
            Command::Ask(answer) => return Ok(Some(Request::Answer(answer))),
            Command::Do(keyword @ (Keyword::List | Keyword::Llist), values) => {
                self.list_statement(keyword == Keyword::Llist, values != 0)?;
            }
            Command::Do(keyword, values) => return self.statement(keyword, values),
            Command::Begin(_) | Command::EndInput => {}
            Command::Stream | Command::Colour(_) | Command::Tape(..) => return Err(unknown()),
        }
        Ok(None)
    }

    fn function(&mut self, function: Function) -> Result<Option<Request>> {
        match function {
            Function::Inkey => {
                self.board.catch_up(self.basic);
                self.basic.spend(costs::INKEY + costs::SCAN_KEYBOARD);
                let number = keyboard::key_number(self.board.scan());
                self.basic.spend(number.map_or(Cycles::ZERO, decoding_cost));
                // The string lies in the ROM's table of keys.
                self.basic.push_slice(KEY_TABLE + u16::from(number.unwrap_or(0)), number.is_some().into())?;
                Ok(None)
            }
            Function::Usr => {
                let address = self.basic.pop_word()?;
                self.basic.spend(costs::USR);
                self.basic.work_out_variables();
                work_out_flags(self.basic);
                Ok(Some(Request::MachineCode(address)))
            }
            _ => Err(unknown()),
        }
    }

    fn begin_item(&mut self) -> &mut Self {
        self.board.items.after_item = true;
        self.select(self.board.items.to_printer);
        self
    }

    fn statement(&mut self, keyword: Keyword, values: u8) -> Result<Option<Request>> {
        self.basic.spend(costs::STATEMENT_WITH_VALUES.get(usize::from(values)).copied().unwrap_or_default());
        match keyword {
            Keyword::Cls => screen::clear(self.basic, ROWS)?,
            Keyword::Scroll => screen::scroll(self.basic)?,
            Keyword::Plot | Keyword::Unplot => {
                let (x, y) = pop_pair(self.basic)?;
                self.select(false);
                self.plot(x, y, keyword == Keyword::Plot)?;
            }
            Keyword::Pause => {
                let frames = self.basic.pop_word()?;
                self.basic.spend(costs::PAUSE);
                return Ok(Some(Request::Pause(frames)));
            }
            Keyword::Fast => fast(self.board, self.basic),
            Keyword::Slow => slow(self.board, self.basic),
            Keyword::Copy => {
                self.select(false);
                self.copy()?;
            }
            Keyword::New => return Ok(Some(Request::New)),
            Keyword::Load | Keyword::Save => {
                let name = self.pop_file_name();
                let transfer = if keyword == Keyword::Load { tape::load } else { tape::save };
                self.board.stop_display(self.basic);
                let done = transfer(self.basic, self.host, &name);
                self.board.restore_display(self.basic);
                done?;
            }
            _ => return Err(unknown()),
        }
        Ok(None)
    }

    /// The ROM marks the end of a name by making its last character inverse, wherever that lies: mostly in the program.
    fn pop_file_name(&mut self) -> Vec<u8> {
        let (start, length) = self.basic.pop_text_in_place();
        if let Some(last) = length.checked_sub(1).and_then(|last| self.board.memory.in_ram(start.wrapping_add(last))) {
            self.basic.store(last, self.basic.ram[last] | INVERSE);
        }
        self.basic.ram.slice(start, length.into()).to_vec()
    }

    fn list_statement(&mut self, printer: bool, has_number: bool) -> Result<()> {
        if has_number {
            self.basic.spend(costs::OPTIONAL_VALUE_GIVEN);
        } else {
            self.basic.spend(costs::OPTIONAL_VALUE_LEFT_OUT);
            self.basic.calculator().charge(&[Work::Enter, Work::StackZero]);
            self.basic.push(Default::default())?;
        }
        let from = self.basic.pop_word()?;
        self.select(printer);
        self.list(from)
    }
}

/// Makes FLAGS what the ROM's is as a function gives a number. The ROM selects the printer only within `LPRINT`.
pub fn work_out_flags(basic: &mut Basic) {
    let to_printer = if basic.keyword() == Some(Keyword::Lprint) { TO_PRINTER } else { 0 };
    basic.ram[FLAGS] = basic.ram[FLAGS] & !TO_PRINTER | RUNNING | IS_NUMBER | to_printer;
}

pub fn fast(board: &mut Board, basic: &mut Basic) {
    basic.spend(costs::FAST);
    board.stop_display(basic);
    basic.ram[CDFLAG] &= !WANTS_SLOW;
}

pub fn slow(board: &mut Board, basic: &mut Basic) {
    basic.spend(costs::SLOW);
    basic.ram[CDFLAG] |= WANTS_SLOW;
    board.restore_display(basic);
}

pub fn decoding_cost(key_number: u8) -> Cycles {
    let place = u64::from(key_number - 1) % 39 + 1;
    costs::DECODE_KEY + costs::DECODE_STEP * (place / 5 + place % 5 + 2)
}

/// The size of the number on top of the stack, and whether it is negative.
fn pop_size(basic: &mut Basic) -> Result<(u8, bool)> {
    let number = basic.pop();
    let rounded = basic.calculator().round_to_byte(number);
    basic.spend(costs::TAKE_BYTE + costs::TAKE_NEGATIVE_BYTE * u64::from(rounded.negative));
    Ok((rounded.magnitude.ok_or(NumberError::OutOfRange)?, rounded.negative))
}

/// The top two numbers, in the order in which they were pushed. Their signs are ignored.
pub fn pop_pair(basic: &mut Basic) -> Result<(u8, u8)> {
    basic.spend(costs::TAKE_COORDINATES);
    let (second, _) = pop_size(basic)?;
    Ok((pop_size(basic)?.0, second))
}

fn unknown() -> Error {
    Error::new(Code::Nonsense, "the ZX81 has no such keyword")
}
