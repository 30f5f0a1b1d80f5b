//! BASIC's greeting, its prompt, and the lines that it reads.

use basic_chips::cpu::Mos6502;
use basic_vm::microsoft::{Code, Error};

use super::address::*;
use super::board::{Activity, Firmware};
use super::costs::basic as cost;
use super::rom;
use crate::commodore::petscii::RETURN;

pub const LONGEST_LINE: usize = 88;
/// `POKE 22,35` puts the next temporary descriptor where the ROM overwrites it before printing its string. That hides
/// the prompt.
const LOST_TEMPORARY: u8 = 35;
/// Where programs find the routines that convert to and from integers, and their addresses.
const CONVERSION_VECTORS: [(u16, u16); 2] = [(3, 0xB1AA), (5, 0xB391)];

impl Firmware<'_> {
    /// Starts BASIC with no program, in the memory that the KERNAL has found.
    pub fn start_basic(&mut self) {
        let (start, top) = (self.word(MEMORY_BOTTOM).wrapping_add(1), self.word(MEMORY_TOP));
        self.basic.cold_start(start, top, 0);
        self.reset_basic_vectors();
        CONVERSION_VECTORS.into_iter().for_each(|(vector, routine)| self.set_word(vector, routine));
        self.remove_wedge();
        self[USR_JUMP] = Mos6502::JUMP;
        self.set_word(USR_JUMP + 1, rom::ILLEGAL_QUANTITY);
    }

    pub fn reset_basic_vectors(&mut self) {
        for (vector, routine) in (ERROR_VECTOR..).step_by(2).zip(rom::BASIC_VECTORS) {
            self.set_word(vector, routine);
        }
    }

    pub fn greet(&mut self) {
        let free = self.word(MEMORY_TOP).wrapping_sub(self.word(PROGRAM_START));
        let greeting = format!("\r     **** BASIC-RUN 64 BASIC V2 ****\r\r 64K RAM SYSTEM  {free} BASIC BYTES FREE\r");
        self.print_text(greeting.as_bytes());
    }

    pub fn print_text(&mut self, text: &[u8]) {
        for &code in text {
            self.spend(cost::PER_CHARACTER_PRINTED);
            self.print(code);
        }
    }

    pub fn show_prompt(&mut self) {
        if self[NEXT_TEMPORARY] != LOST_TEMPORARY {
            self.print_text(b"\r\nREADY.\r\n");
        }
        self[MESSAGES] = 0x80;
        self.board.flush_files(self.host);
        self.await_command();
    }

    pub fn await_command(&mut self) {
        if self.is_hooked(COMMAND_VECTOR) { self.follow(COMMAND_VECTOR) } else { self.read_command() }
    }

    pub fn read_command(&mut self) {
        self.start_line();
        self.board.activity = Activity::ReadingCommand;
    }

    pub fn start_line(&mut self) {
        self.spend(cost::START_LINE);
        self.board.line.clear();
    }

    /// Reads on from the selected device, and gives the line once it is whole. Until then it waits for a key, or has
    /// pointed the processor at the hook on the input vector.
    pub fn continue_line(&mut self) -> Result<Option<Vec<u8>>, Error> {
        while self.board.line.pop_if(|code| *code == RETURN).is_none() {
            if self.board.line.len() > LONGEST_LINE {
                return Err(Error::because(Code::StringTooLong, "a line of input cannot be longer than 88 characters"));
            }
            if self.is_hooked(INPUT_VECTOR) {
                self.call_input_hook();
                return Ok(None);
            }
            let Some(code) = self.input() else { return Ok(None) };
            self.add_to_line(code);
        }
        self.spend(cost::END_LINE);
        if self.basic.channel() == 0 {
            self.spend(cost::NEW_LINE);
            self.print(RETURN);
        }
        Ok(Some(std::mem::take(&mut self.board.line)))
    }

    pub fn add_to_line(&mut self, code: u8) {
        self.spend(cost::CALL_KERNAL + cost::PER_CHARACTER_READ);
        self.board.line.truncate(LONGEST_LINE);
        self.board.line.push(code);
    }
}
