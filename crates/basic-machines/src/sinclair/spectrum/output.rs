//! Printing: characters, keywords and control codes, and the `scroll?` that can come between any two of them.

use basic_chips::sinclair::ula::{self, FRAME};
use basic_syntax::SPECTRUM;
use basic_time::Cycles;
use basic_vm::sinclair::{Code, Error, Result};

use super::addresses::*;
use super::board::{Piece, Spool};
use super::channels::{self, NO_DEVICE, OWN_LOWER, OWN_UPPER, PRINT_OUT, TAKE_FIRST_OPERAND, TAKE_LAST_OPERAND};
use super::colours::{INK, OVER_CONTROL};
use super::firmware::Firmware;
use super::glyphs::{self, Glyph};
use super::screen::{Position, ROWS, out_of_screen};
use super::work::Work;
use super::{keyboard, rom};

pub const COMMA: u8 = 6;
const LEFT: u8 = 8;
const RIGHT: u8 = 9;
pub const ENTER: u8 = 13;
pub const AT: u8 = 22;
pub const TAB: u8 = 23;
const FIRST_BLOCK: u8 = 128;
const FIRST_GRAPHIC: u8 = 144;
pub const FIRST_TOKEN: u8 = 165;
const STOP: u8 = 226;
/// Many times what it takes to fill the screen. Printing that cannot be suspended is given up after this much work,
/// which only a program that has wrecked its channels can cause.
const LONGEST_PRINTING: Cycles = FRAME.times(250);

/// How far the spool has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Done,
    /// There is more, once the screen has been seen.
    Busy,
    /// `scroll?` waits for a key.
    Asking,
    /// The next code is for a program's own routine at this address.
    Diverted(u16),
}

impl Firmware<'_> {
    /// Adds to what [`Firmware::flush`] will print.
    pub fn spool(&mut self, codes: &[u8]) {
        self.board.spool.pieces.extend(codes.iter().copied().map(Piece::Code));
    }

    pub fn spool_number(&mut self, number: u16) {
        self.spool(number.to_string().as_bytes());
    }

    /// Prints what is spooled, for up to a frame, and says how far it has got.
    pub fn flush(&mut self) -> Result<Flow> {
        if self.board.spool.asking.is_some() && !self.take_scroll_answer()? {
            return Ok(Flow::Asking);
        }
        let time = |firmware: &Self| firmware.board.clock.time + firmware.basic.spent.time();
        let deadline = time(self) + FRAME;
        while let Some(&piece) = self.board.spool.pieces.front() {
            let routine = self.output_routine();
            if time(self) > deadline {
                return Ok(Flow::Busy);
            } else if routine >= rom::SIZE && matches!(piece, Piece::Code(_)) {
                return Ok(Flow::Diverted(routine));
            }
            self.board.spool.pieces.pop_front();
            match piece {
                Piece::AfterSpace(after_space) => self.set_flag(AFTER_SPACE, after_space),
                Piece::Code(code) => self.send(routine, code)?,
            }
            if self.board.spool.asking.is_some() {
                self.board.spool.pieces.push_front(piece);
                return Ok(Flow::Asking);
            }
        }
        Ok(Flow::Done)
    }

    /// Prints at once, ahead of whatever is spooled, and without asking before it scrolls.
    pub fn show(&mut self, codes: &[u8]) -> Result<()> {
        let waiting = std::mem::replace(&mut self.board.spool, Spool { is_immediate: true, ..Spool::default() });
        self.spool(codes);
        let outcome = self.flush_all();
        self.board.spool = waiting;
        outcome.map(drop)
    }

    /// Flushes without giving the host a turn.
    pub fn flush_all(&mut self) -> Result<Flow> {
        loop {
            match self.flush()? {
                Flow::Busy if !self.has_printed_for_too_long() => {}
                flow => return Ok(flow),
            }
        }
    }

    pub fn has_printed_for_too_long(&self) -> bool {
        self.basic.spent.time() > LONGEST_PRINTING
    }

    /// Gives a code to one of the ROM's output routines. Programs silence a channel by pointing it at some RET.
    pub fn send(&mut self, routine: u16, code: u8) -> Result<()> {
        match routine {
            PRINT_OUT => self.print_code(code),
            TAKE_FIRST_OPERAND => {
                self.pay(Work::FirstOperand);
                self.basic.ram[TVDATA + 1] = code;
                self.set_output_routine(TAKE_LAST_OPERAND);
                Ok(())
            }
            TAKE_LAST_OPERAND => {
                self.set_output_routine(PRINT_OUT);
                match self.basic.ram.array(TVDATA) {
                    [..AT, _] => self.set_colour(self.basic.ram[TVDATA], code),
                    [AT, row] => self.print_at(row, code),
                    [_, column] => {
                        self.pay(Work::Tab);
                        self.fill_to(column);
                        Ok(())
                    }
                }
            }
            NO_DEVICE => Err(channels::invalid_device()),
            _ => {
                self.host.note("the program points a channel at another part of the ROM: basic-run drops its output");
                Ok(())
            }
        }
    }

    fn print_code(&mut self, code: u8) -> Result<()> {
        let to_lower = self.flag(TO_LOWER_SCREEN) && !self.flag(TO_PRINTER);
        match code {
            COMMA => {
                self.pay(Work::Comma);
                self.fill_to(self.position().0.column.wrapping_sub(2) & 16);
            }
            LEFT => self.step_left(),
            RIGHT => self.step_right()?,
            ENTER => self.new_line()?,
            INK..=TAB => {
                self.pay(Work::Control);
                self.pay_times(Work::LowerControl, to_lower);
                self.basic.ram[TVDATA] = code;
                self.set_output_routine(if code <= OVER_CONTROL { TAKE_LAST_OPERAND } else { TAKE_FIRST_OPERAND });
            }
            ..b' ' => {
                self.pay(Work::Unprintable);
                self.print_character(b'?')?;
            }
            b' '..FIRST_TOKEN => self.print_character(code)?,
            _ => self.spell(code),
        }
        Ok(())
    }

    fn print_character(&mut self, code: u8) -> Result<()> {
        if let Some((position, address)) = self.draw_character(code)? {
            self.store_position(
                Position { column: position.column.wrapping_sub(1), ..position },
                address.wrapping_add(1),
            );
        }
        Ok(())
    }

    /// Draws a character without moving on. Gives its position and address, or `None` if `scroll?` came first.
    fn draw_character(&mut self, code: u8) -> Result<Option<(Position, u16)>> {
        let (mut position, mut address) = self.position();
        let to_printer = self.flag(TO_PRINTER);
        if matches!(position.column, 1 | Position::LEFT) {
            let is_full = position.column == 1;
            self.pay_times(Work::Wrap, is_full);
            if to_printer && is_full {
                self.flush_printer();
            } else if !to_printer && !self.begin_row(position.row.wrapping_sub(is_full.into()))? {
                return Ok(None);
            }
            (position, address) = self.position();
        }
        self.pay(match (to_printer, self.flag(TO_LOWER_SCREEN)) {
            (true, _) => Work::PrinterCharacter,
            (false, true) => Work::LowerCharacter,
            (false, false) => Work::Character,
        });
        let glyph = self.glyph(code);
        self.stamp(glyph, address);
        Ok(Some((position, address)))
    }

    fn glyph(&mut self, code: u8) -> Glyph {
        let start = match code {
            FIRST_GRAPHIC.. => {
                self.pay(Work::Graphic);
                self.word(UDG).wrapping_add(8 * u16::from(code - FIRST_GRAPHIC))
            }
            FIRST_BLOCK.. => {
                self.pay(Work::Block);
                return glyphs::block(code);
            }
            _ => self.word(CHARS).wrapping_add(8 * u16::from(code)),
        };
        self.pay_times(Work::Space, code == b' ');
        self.set_flag(AFTER_SPACE, code == b' ');
        if ula::is_contended(start) {
            self.pay(Work::ContendedGlyph);
        }
        self.board
            .rom
            .glyph(start)
            .unwrap_or_else(|| std::array::from_fn(|row| self.read(start.wrapping_add(row as u16))))
    }

    /// Goes to the start of a row, scrolling if it is past the last. False if `scroll?` has to be answered first.
    fn begin_row(&mut self, row: u8) -> Result<bool> {
        let position = Position::start_of(row);
        if self.flag(TO_LOWER_SCREEN) {
            self.pay(Work::BeginLowerRow);
            return self.reach_in_lower_screen(position).map(|()| true);
        }
        self.pay(Work::BeginRow);
        match row.cmp(&self.basic.ram[DF_SZ]) {
            std::cmp::Ordering::Less => return Err(out_of_screen()),
            std::cmp::Ordering::Greater => self.locate(position),
            std::cmp::Ordering::Equal => {
                self.basic.ram[SCR_CT] = self.basic.ram[SCR_CT].wrapping_sub(1);
                if self.basic.ram[SCR_CT] == 0 && !self.board.spool.is_immediate {
                    return self.ask_to_scroll(row).map(|()| false);
                }
                self.scroll_upper_screen();
            }
        }
        Ok(true)
    }

    fn ask_to_scroll(&mut self, row: u8) -> Result<()> {
        let colours = self.basic.ram.array(ATTR_T);
        self.basic.ram[SCR_CT] = ROWS.wrapping_sub(row);
        self.select(OWN_LOWER)?;
        self.show_message(b"scroll?")?;
        self.board.spool.asking = Some(colours);
        Ok(())
    }

    /// Shows words in the lower screen until a key is pressed.
    pub fn show_message(&mut self, message: &[u8]) -> Result<()> {
        self.pay_times(Work::TokenLetter, message.len() as u32);
        self.show(message)?;
        self.set_flag(MESSAGE_SHOWN, true);
        self.forget_key();
        Ok(())
    }

    /// The code of a key that has been pressed or pasted. It takes any message away.
    pub fn take_key(&mut self) -> Result<Option<u8>> {
        let pressed = (self.flag(KEY_READY) || self.takes_key_for_granted()).then_some(self.basic.ram[LAST_K]);
        let Some(code) = pressed.or_else(|| self.board.pasted.pop_front().map(keyboard::code)) else { return Ok(None) };
        self.pay(Work::TakeKey);
        self.forget_key();
        if self.flag(MESSAGE_SHOWN) {
            self.clear_lower_screen()?;
        }
        Ok(Some(code))
    }

    fn take_scroll_answer(&mut self) -> Result<bool> {
        match self.take_key()? {
            None => return Ok(false),
            Some(b' ' | b'n' | b'N' | STOP) => return Err(Error::new(Code::BreakRepeats, "scrolling was refused")),
            Some(_) => self.select(OWN_UPPER)?,
        }
        if let Some(colours) = self.board.spool.asking.take() {
            self.basic.ram.set_array(ATTR_T, colours);
        }
        // The question may have pushed the upper screen up already. The ROM scrolls all the same.
        self.scroll_upper_screen();
        Ok(true)
    }

    fn new_line(&mut self) -> Result<()> {
        if self.flag(TO_PRINTER) {
            self.flush_printer();
        } else if self.begin_row(self.position().0.row)? {
            self.pay(if self.flag(TO_LOWER_SCREEN) { Work::LowerNewLine } else { Work::NewLine });
            self.locate(Position::start_of(self.position().0.row.wrapping_sub(1)));
        }
        Ok(())
    }

    /// The ROM will not step back from the second row to the first, but will from the first to above the screen.
    fn step_left(&mut self) {
        self.pay(Work::Left);
        let Position { column, row } = self.position().0;
        self.locate(match column {
            Position::LEFT if self.flag(TO_PRINTER) || row == ROWS - 1 => Position::start_of(row),
            Position::LEFT => Position { column: 2, row: row.wrapping_add(1) },
            _ => Position { column: column.wrapping_add(1), row },
        });
    }

    /// The ROM prints a space with OVER 1, and forgets to keep the new position.
    fn step_right(&mut self) -> Result<()> {
        self.pay(Work::Right);
        let flags = std::mem::replace(&mut self.basic.ram[P_FLAG], OVER.mask);
        self.draw_character(b' ')?;
        self.basic.ram[P_FLAG] = flags;
        if let Some(colours) = &mut self.board.spool.asking {
            colours[2] = flags;
        }
        Ok(())
    }

    fn print_at(&mut self, row: u8, column: u8) -> Result<()> {
        let to_printer = self.flag(TO_PRINTER);
        if column > 31 || row > 22 && !to_printer {
            return Err(Error::new(Code::IntegerOutOfRange, format!("AT {row},{column} is off the screen")));
        }
        let position = Position { column: Position::LEFT - column, row: ROWS.wrapping_sub(row) };
        if self.flag(TO_LOWER_SCREEN) && !to_printer {
            self.pay(Work::LowerAt);
            return self.reach_in_lower_screen(position);
        } else if position.row <= self.basic.ram[DF_SZ] && !to_printer {
            return Err(out_of_screen());
        }
        self.pay(if to_printer { Work::PrinterAt } else { Work::At });
        self.locate(position);
        Ok(())
    }

    /// Prints spaces up to a column, of the next row if need be.
    fn fill_to(&mut self, column: u8) {
        let count = column.wrapping_add(self.position().0.column).wrapping_sub(1) % 32;
        self.pay_times(Work::Fill, count > 0);
        self.pay_times(Work::FillSpace, count);
        (0..count).for_each(|_| self.board.spool.pieces.push_front(Piece::Code(b' ')));
    }

    /// Puts a keyword's letters, and the spaces that go with it, at the front of the spool.
    fn spell(&mut self, token: u8) {
        let earlier = SPECTRUM.keywords().filter(|keyword| keyword.2 < token.into());
        self.pay_times(Work::PassTokenLetter, earlier.map(|keyword| keyword.1.len() as u32).sum::<u32>());
        self.pay_times(Work::PassToken, token - FIRST_TOKEN);
        let Some((keyword, spelling, _)) = SPECTRUM.keywords().find(|keyword| keyword.2 == token.into()) else {
            return;
        };
        let (before, after) = SPECTRUM.spaces_around(keyword);
        let before = before && !self.flag(AFTER_SPACE);
        self.pay(Work::Token);
        self.pay_times(Work::TokenLetter, spelling.len() as u32);
        self.pay_times(Work::SpaceBeforeToken, before);
        self.pay_times(Work::SpaceAfterToken, after);
        let codes = before.then_some(b' ').into_iter().chain(spelling.bytes()).chain(after.then_some(b' '));
        codes.rev().for_each(|code| self.board.spool.pieces.push_front(Piece::Code(code)));
    }

    /// Prints a cursor or the marker of a mistake.
    pub fn show_flashing(&mut self, code: u8) -> Result<()> {
        self.pay(Work::Flashing);
        let colours @ [attribute, kept, _] = self.basic.ram.array(ATTR_T);
        self.basic.ram.set_array(ATTR_T, [attribute | 0x80, kept & 0x7F, 0]);
        let outcome = self.print_character(code);
        self.basic.ram.set_array(ATTR_T, colours);
        outcome
    }
}
