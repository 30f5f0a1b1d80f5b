//! The statements and functions that the interpreter leaves to the machine.

use basic_syntax::Keyword;
use basic_time::Cycles;
use basic_vm::sinclair::{Answer, Basic, Code, Command, Devices, Error, Function, Result};

use super::addresses::*;
use super::board::Board;
use super::channels::{self, ANSWERS, PRINTER, UPPER};
use super::colours::INK;
use super::editor::Editor;
use super::firmware::Firmware;
use super::keyboard::{self, Scan};
use super::output::{AT, COMMA, ENTER, Flow, TAB};
use super::screen::{Position, ROWS};
use super::task::Task;
use super::work::Work;
use super::{processor, rom};
use crate::host::Host;
use crate::sinclair::routines::{NOT_KEPT_NOTE, follow_text_pointer};

/// Lends the board and the host to a [`Firmware`] whenever the interpreter calls.
pub struct Statements<'a> {
    pub board: &'a mut Board,
    pub tasks: &'a mut Vec<Task>,
    pub host: &'a mut dyn Host,
    /// When the host wants the machine back.
    pub until: Cycles,
}

impl Statements<'_> {
    /// Does something, and suspends BASIC if that leaves a task or more to print.
    #[inline]
    fn act(&mut self, basic: &mut Basic, action: impl FnOnce(&mut Firmware) -> Result<Option<Task>>) -> Result<()> {
        let mut firmware = Firmware { basic, board: self.board, host: self.host };
        let task = action(&mut firmware)?;
        let is_printing = !firmware.board.spool.pieces.is_empty() && firmware.flush()? != Flow::Done;
        self.tasks.extend(task);
        self.tasks.extend(is_printing.then_some(Task::Print));
        if !self.tasks.is_empty() {
            basic.suspend();
        }
        Ok(())
    }
}

/// The system variables that the frame interrupt changes.
fn follows_clock(address: u16) -> bool {
    matches!(address, KSTATE..=LAST_K | FLAGS) || (FRAMES..FRAMES + 3).contains(&address)
}

impl Devices for Statements<'_> {
    fn command(&mut self, basic: &mut Basic, command: Command) -> Result<()> {
        self.act(basic, |firmware| firmware.command(command))
    }

    fn function(&mut self, basic: &mut Basic, function: Function) -> Result<()> {
        self.act(basic, |firmware| firmware.function(function))
    }

    fn print(&mut self, basic: &mut Basic, text: &[u8]) -> Result<()> {
        self.act(basic, |firmware| {
            firmware.spool(text);
            Ok(None)
        })
    }

    /// The ROM selects the channel anew, which loses the temporary colours.
    fn resume_printing(&mut self, basic: &mut Basic) {
        let channel = basic.ram.word_le(CURCHL);
        Firmware { basic, board: self.board, host: self.host }.select_channel(channel);
    }

    fn next_alarm(&mut self, basic: &mut Basic) -> Option<Cycles> {
        self.board.next_alarm(basic, self.until)
    }

    fn peek(&mut self, basic: &mut Basic, address: u16) -> u8 {
        if address < rom::SIZE {
            return self.board.rom.peek(address, self.host);
        }
        if follows_clock(address) {
            self.board.catch_up(basic);
        } else if is_scratch(address) {
            self.host.note(NOT_KEPT_NOTE);
        }
        basic.ram[address]
    }

    fn poke(&mut self, basic: &mut Basic, address: u16, byte: u8) {
        if follows_clock(address) {
            self.board.catch_up(basic);
        }
        if address >= rom::SIZE {
            basic.store(address, byte);
        }
        if basic.is_text_pointer(address) {
            follow_text_pointer(basic, self.host);
        }
    }
}

impl Firmware<'_> {
    fn command(&mut self, command: Command) -> Result<Option<Task>> {
        match command {
            Command::Begin(keyword) => self.begin(keyword)?,
            Command::At => {
                self.pay(Work::AtItem);
                let (row, column) = self.pop_place()?;
                self.spool(&[AT, row, column]);
            }
            Command::Tab => {
                self.pay(Work::TabItem);
                let [low, high] = self.basic.pop_word()?.to_le_bytes();
                self.spool(&[TAB, low, high]);
            }
            Command::Comma => self.spool(&[COMMA]),
            Command::NewLine => self.spool(&[ENTER]),
            Command::Stream => {
                self.pay(Work::StreamItem);
                self.pop_stream().and_then(|stream| self.select(stream))?;
            }
            Command::Colour(keyword) => {
                self.pay(Work::ColourItem);
                self.spool_colour(keyword)?;
            }
            Command::Ask(answer) => return self.ask(answer).map(Some),
            Command::EndInput => self.end_input()?,
            Command::Do(keyword, count) => return self.carry_out(keyword, count),
            Command::Tape(Keyword::Save, tape) => return self.prepare_to_save(tape).map(Task::Save).map(Some),
            Command::Tape(keyword, tape) => self.read_tape(keyword, tape)?,
        }
        Ok(None)
    }

    fn begin(&mut self, keyword: Keyword) -> Result<()> {
        match keyword {
            Keyword::Print | Keyword::Lprint => {
                self.pay(Work::BeginPrint);
                self.select(if keyword == Keyword::Print { UPPER } else { PRINTER })?;
                self.reset_colours();
            }
            Keyword::List | Keyword::Llist => {
                self.basic.ram[TV_FLAG] = 0;
                self.select(if keyword == Keyword::List { UPPER } else { PRINTER })?;
            }
            Keyword::Input => {
                self.pay(Work::Input);
                self.select(ANSWERS)?;
                self.clear_lower_screen()?;
                self.basic.ram[TV_FLAG] = TO_LOWER_SCREEN.mask;
            }
            _ => self.begin_plotting(),
        }
        Ok(())
    }

    fn spool_colour(&mut self, keyword: Keyword) -> Result<()> {
        use Keyword::{Bright, Flash, Ink, Inverse, Over, Paper};
        let controls = [Ink, Paper, Flash, Bright, Inverse, Over];
        let offset = controls.iter().position(|&known| known == keyword).unwrap_or_default();
        let value = self.basic.pop_byte()?;
        self.spool(&[INK + offset as u8, value]);
        Ok(())
    }

    fn ask(&mut self, answer: Answer) -> Result<Task> {
        if !self.reads_keyboard() {
            return Err(channels::invalid_device());
        }
        self.pay(Work::Ask);
        let editor = Editor::for_answer(answer);
        editor.draw(self);
        Ok(Task::Edit(editor))
    }

    /// The upper screen gets back the rows that the lower took, and may fill its blank rows before it asks to scroll.
    fn end_input(&mut self) -> Result<()> {
        let (position, lower_rows) = (Position::from_word(self.word(S_POSN)), self.basic.ram[DF_SZ]);
        let position = if lower_rows < position.row { position } else { Position::start_of(lower_rows) };
        self.basic.ram[SCR_CT] = (ROWS + 1).wrapping_sub(position.row);
        self.set_word(S_POSN, position.word());
        self.set_flag(TO_LOWER_SCREEN, false);
        self.locate(position);
        self.clear_lower_screen()
    }

    fn carry_out(&mut self, keyword: Keyword, count: u8) -> Result<Option<Task>> {
        use Keyword::{
            Beep, Border, Bright, Circle, Close, Cls, Copy, Draw, Flash, Ink, Inverse, List, Llist, New, Open, Out,
            Over, Paper, Pause, Plot,
        };
        match keyword {
            Cls => self.clear_screen()?,
            Ink | Paper | Flash | Bright | Inverse | Over => {
                self.pay(Work::ColourStatement);
                self.set_flag(TO_LOWER_SCREEN, false);
                self.reset_colours();
                self.spool_colour(keyword)?;
                self.flush()?;
                self.keep_colours();
            }
            Border => {
                self.pay(Work::Border);
                self.basic.pop_byte().and_then(|colour| self.set_border(colour))?;
            }
            Plot => {
                self.pay(Work::Plot);
                self.pop_place().and_then(|(x, y)| self.plot(x, y))?;
                self.reset_colours();
            }
            Draw if count == 2 => {
                self.pay(Work::Draw);
                self.pop_offsets().and_then(|offsets| self.draw_line(offsets))?;
                self.reset_colours();
            }
            Draw => return Ok(self.begin_arc()?.map(Task::Arc)),
            Circle => return Ok(self.begin_circle()?.map(Task::Arc)),
            Beep => return Ok(self.tone_for_beep()?.map(Task::Beep)),
            Pause => {
                self.pay(Work::Pause);
                return self.basic.pop_word().map(|frames| Some(self.pause(frames)));
            }
            Out => self.out()?,
            List | Llist => {
                self.pay(if count == 0 { Work::ListAll } else { Work::ListFrom });
                let first = if count == 0 { 0 } else { self.basic.pop_word()? };
                self.list(first);
            }
            Copy => self.copy_screen(),
            Open => {
                self.pay(Work::Open);
                let name = self.basic.pop_text();
                self.pop_stream().and_then(|stream| self.open_stream(stream, &name))?;
            }
            Close => {
                self.pay(Work::Close);
                self.pop_stream().map(|stream| self.close_stream(stream))?;
            }
            New => return Ok(Some(Task::Restart { cold: false })),
            _ => return Err(Error::new(Code::InvalidStream, "the statement needs a Microdrive")),
        }
        Ok(None)
    }

    fn out(&mut self) -> Result<()> {
        self.pay(Work::Out);
        let number = self.basic.pop();
        let value = self.coordinate(number)?;
        let port = self.basic.pop_word()?;
        self.catch_up();
        self.board.write_port(port, value as u8, self.host);
        Ok(())
    }

    fn function(&mut self, function: Function) -> Result<Option<Task>> {
        match function {
            Function::Inkey => self.inkey()?,
            Function::InkeyFromStream => {
                let (channel, stream) = (self.word(CURCHL), self.pop_stream()?);
                self.select(stream)?;
                if !self.reads_keyboard() {
                    return Err(channels::invalid_device());
                }
                // Selecting the keyboard forgets its last key, so there never is one.
                self.select_channel(channel);
                self.basic.push_text(&[])?;
            }
            Function::Usr => {
                self.pay(Work::Usr);
                let address = self.basic.pop_word()?;
                return Ok(Some(processor::call_from_basic(self, address)));
            }
            Function::In => {
                self.pay(Work::In);
                let port = self.basic.pop_word()?;
                self.catch_up();
                let byte = self.board.read_port(port, self.host);
                self.basic.push_integer(byte.into())?;
            }
            Function::Point => {
                self.pay(Work::Point);
                self.pop_place().and_then(|(x, y)| self.point(x, y))?;
            }
            Function::Attr => {
                self.pay(Work::Attr);
                self.pop_place().and_then(|(row, column)| self.attribute(row, column))?;
            }
            Function::Screen => {
                self.pay(Work::Screen);
                self.pop_place().and_then(|(row, column)| self.recognise(row, column))?;
                // The ROM stacks the result twice.
                let result = self.basic.pop();
                self.basic.push(result).and_then(|()| self.basic.push(result))?;
            }
        }
        Ok(None)
    }

    fn inkey(&mut self) -> Result<()> {
        self.pay(Work::Inkey);
        self.catch_up();
        let down = self.board.keys_down();
        self.board.clock.pass(keyboard::scanning_cycles(down));
        let caps_lock = self.flag(CAPS_LOCK);
        let code = Scan::of(down).and_then(|scan| Some(keyboard::decode(scan.main_code()?, scan.shift, caps_lock)));
        self.pay_times(Work::DecodeKey, code.is_some());
        self.basic.push_text(code.as_slice())
    }
}
