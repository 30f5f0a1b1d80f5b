//! The vectors in RAM, through which programs put machine code of their own into BASIC's work.
//!
//! While a vector is as the ROM set it, nothing goes through it. Once it is changed, the processor starts where it
//! points, with the registers and the stack as the ROM would have them, and comes back through one of our entry points.

use basic_chips::cpu::Mos6502;
use basic_vm::microsoft::{Error, Hook, Hooks};

use super::address::*;
use super::board::{Activity, Firmware};
use super::{costs, rom};

/// What X holds on the way through the error vector when nothing is wrong.
pub const NO_ERROR: u8 = 0x80;
/// The token after the last keyword's, at which `LIST` runs off the end of their table.
const FIRST_UNUSED_TOKEN: u8 = 0xCC;
/// Places in the ROM that programs point the RUN/STOP vector at, and that spoil the register which `LIST` counts in.
const SCRAMBLERS: [u16; 2] = [0xF6E1, 0xF6EA];
/// A line's link and number.
const LINE_HEADER: u8 = 4;

impl Firmware<'_> {
    #[inline]
    pub fn is_hooked(&self, vector: u16) -> bool {
        self.word(vector) != rom::usual_routine(vector)
    }

    /// Whether a program has put code of its own into CHRGET. A state of version 1 has zeros among our traps.
    pub fn has_wedge(&self) -> bool {
        CHRGET_CODE.into_iter().any(|mut part| part.any(|address| !matches!(self[address], 0 | rom::TRAP)))
    }

    pub fn remove_wedge(&mut self) {
        CHRGET_CODE.into_iter().flatten().for_each(|at| self[at] = rom::TRAP);
    }

    /// Tells the interpreter which hooks to call, and the user what it cannot follow.
    pub fn watch_vectors(&mut self) {
        let has_wedge = self.has_wedge();
        let (statement, error) = (has_wedge || self.is_hooked(STATEMENT_VECTOR), self.is_hooked(ERROR_VECTOR));
        let operand = has_wedge || self.is_hooked(OPERAND_VECTOR);
        self.basic.set_hooks(Hooks { statement, error, operand, ..Hooks::default() });
        if has_wedge {
            self.host
                .note("the program has a wedge in CHRGET, which sees only the start of each statement and operand");
        }
    }

    /// Gives the processor to whatever a vector points at.
    pub fn follow(&mut self, vector: u16) {
        self.catch_up();
        self.spend(costs::JUMP_THROUGH_VECTOR);
        self.leave_basic(self.word(vector));
    }

    pub fn enter_hook(&mut self, hook: Hook) {
        match hook {
            Hook::Statement => self.follow(STATEMENT_VECTOR),
            Hook::Error => {
                let number = self.basic.trapped_error().map_or(NO_ERROR, |error| self.error_number(error));
                self.follow_error_vector(number);
            }
            Hook::Between { .. } => {}
        }
    }

    pub fn follow_error_vector(&mut self, number: u8) {
        self.follow(ERROR_VECTOR);
        self.push_return(rom::AFTER_ERROR);
        self.board.cpu.x = self.board.cpu.test(number);
    }

    /// Obeys a line that has been typed at the prompt.
    pub fn obey_line(&mut self, line: &[u8]) {
        if !self.is_hooked(TOKENISE_VECTOR) && !self.has_wedge() {
            return self.basic.enter(line);
        }
        self.basic.supply_line(line);
        self.leave_basic(rom::OBEY_LINE);
        [self.board.cpu.x, self.board.cpu.y] = (INPUT_BUFFER - 1).to_le_bytes();
    }

    /// Lists a line's text on the processor if the interpreter would not do as the ROM does, and says whether it will.
    pub fn list_text(&mut self, line: u16) -> bool {
        if SCRAMBLERS.contains(&self.word(STOP_VECTOR)) {
            self.host.note("on the original, the program's POKE at 808 also garbles LIST");
        }
        let text = self.basic.ram.slice(line.wrapping_add(LINE_HEADER.into()), 256);
        let text = text.split(|&code| code == 0).next().unwrap_or_default();
        let overruns = text.split(|&code| code == b'"').step_by(2).any(|part| part.contains(&FIRST_UNUSED_TOKEN));
        if !overruns && !self.is_hooked(LIST_VECTOR) {
            return false;
        }
        self.set_word(FOUND_LINE, line);
        self[LISTING_QUOTED] = 1;
        self.leave_basic(rom::LIST_CHARACTER);
        (self.board.cpu.a, self.board.cpu.y) = (b' ', LINE_HEADER - 1);
        true
    }

    /// Starts the hook that is to give the next character of a line.
    pub fn call_input_hook(&mut self) {
        if self.is_running_code() {
            self.push_return(self.board.cpu.pc);
        } else {
            self.prepare_return(rom::RESUME_BASIC);
            self.board.interrupts.in_handler = true;
        }
        self.push_return(rom::AFTER_INPUT);
        self.board.cpu.pc = self.word(INPUT_VECTOR);
    }

    /// Runs a hook on one of the KERNAL's vectors to its end, with a value in X, and says whether there is one.
    #[inline]
    pub fn run_hook(&mut self, vector: u16, x: u8) -> bool {
        if !self.is_hooked(vector) || self.is_running_code() {
            return false;
        }
        self.catch_up();
        self.board.cpu.x = x;
        self.call_hook(self.word(vector), 0);
        true
    }

    /// What a hook has returned in A, or its error. One that has outlasted the statement's allowance gives 0.
    pub fn hook_result(&self) -> Result<u8, Error> {
        let is_done = !self.board.interrupts.in_handler && self.board.activity != Activity::RunningCode;
        if is_done { self.kernal_result() } else { Ok(0) }
    }

    /// A, unless the carry says that it is the number of an error.
    pub fn kernal_result(&self) -> Result<u8, Error> {
        let cpu = &self.board.cpu;
        if cpu.flag(Mos6502::CARRY) { Err(rom::numbered_error(cpu.a)) } else { Ok(cpu.a) }
    }
}
