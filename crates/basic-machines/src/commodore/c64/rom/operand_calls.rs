//! The two places within a statement at which a program's own code gets a turn: at each operand, by the vector at 778
//! or a wedge in CHRGET, and after `THEN`, by a wedge.

use basic_chips::cpu::Mos6502;
use basic_number::microsoft::Accumulator;
use basic_vm::microsoft::{Argument, Code, Error};

use super::basic_calls::{DESCRIPTOR, VALUE_TYPE};
use super::{Next, Outcome};
use crate::commodore::c64::address::*;
use crate::commodore::c64::board::{ALLOWANCE, Activity, Firmware};
use crate::commodore::c64::costs::{self, operand};

// The steps of EVAL: where its vector usually leads, where it calls CHRGET, and where it has the first character.
const EVALUATE: u16 = 0xAE86;
const READ_FIRST: u16 = 0xAE8A;
const FIRST_READ: u16 = 0xAE8D;
/// Later steps to which a hook may leave an operand: one that is no number, a variable and a function.
const SORTED: [u16; 3] = [0xAE92, 0xAF28, 0xAFA7];
/// Where EVAL returns to with a value.
const AFTER_OPERAND: u16 = 0xADB4;
/// What FRMEVL has on the stack when it calls EVAL, besides its own return address.
const PRECEDENCE: u8 = 1;
/// Each operand is tried in a copy of the machine first, so that the host's work doubles with each one that it is within.
const DEEPEST_OPERAND: u8 = 8;

// The steps of IF, and the statements that they lead to.
pub const AFTER_THEN: u16 = 0xA937;
pub const CHOOSE_CONSEQUENCE: u16 = 0xA943;
const REM: u16 = 0xA93B;
const GOTO: u16 = 0xA8A0;
const DISPATCH_STATEMENT: u16 = 0xA7ED;

impl Firmware<'_> {
    /// Runs the hook on the operand after the text pointer. `None` if it leaves that to BASIC.
    pub fn offer_operand(&mut self) -> Result<Option<Argument>, Error> {
        self.catch_up();
        if self.board.open_operands == DEEPEST_OPERAND {
            return Err(Error::because(Code::FormulaTooComplex, "the program's own functions are nested too deeply"));
        }
        let (cpu, activity) = (self.board.cpu.clone(), self.board.activity);
        if self.is_running_code() {
            self.board.cpu.sp = cpu.sp.wrapping_sub(PRECEDENCE);
            self.push_return(AFTER_OPERAND);
        } else {
            self.call_within_statement(AFTER_OPERAND);
        }
        self.spend(costs::JUMP_THROUGH_VECTOR);
        (self.board.cpu.pc, self.board.activity) = (self.word(OPERAND_VECTOR), Activity::RunningCode);
        self.board.open_operands += 1;
        let outcome = self.run_operand_hook();
        self.board.open_operands -= 1;
        (self.board.cpu, self.board.activity) = (cpu, activity);
        self.schedule();
        outcome
    }

    fn run_operand_hook(&mut self) -> Result<Option<Argument>, Error> {
        let limit = self.cycles() + ALLOWANCE;
        while self.run_to_trap(limit) {
            let before = self.cycles();
            let next = match self.board.cpu.pc {
                AFTER_OPERAND => return Ok(Some(self.take_result())),
                address if address == FIRST_READ || SORTED.contains(&address) => return Ok(None),
                EVALUATE => {
                    self.spend(operand::ASSUME_NUMBER);
                    self[VALUE_TYPE] = 0;
                    Next::Jump(READ_FIRST)
                }
                READ_FIRST => self.call(NEXT_CHARACTER, FIRST_READ)?,
                _ => self.call_routine()?,
            };
            if !self.go_on(next, before, limit) {
                break;
            }
        }
        let cause = "the program's machine code does not come back with this operand, and basic-run cannot follow it";
        Err(Error::device("MACHINE CODE", cause))
    }

    /// The value that machine code has left. A new string gives back its room, since BASIC will find that again.
    fn take_result(&mut self) -> Argument {
        if self[VALUE_TYPE] == 0 {
            return Argument::Number(self.accumulator());
        }
        let descriptor = self.word(DESCRIPTOR);
        let (length, address) = (self[descriptor], self.word(descriptor.wrapping_add(1)));
        if descriptor == self.free_descriptor() && address == self.word(STRINGS_START) {
            self.set_word(STRINGS_START, address.wrapping_add(length.into()));
        }
        Argument::Text(self.basic.ram.slice(address, length.into()).to_vec())
    }

    /// Has the processor read on from `THEN`, which a wedge sees whether or not the condition holds.
    pub fn pass_then(&mut self, condition: Accumulator) -> Result<(), Error> {
        self.spend(operand::PASS_THEN);
        self.set_accumulator(condition);
        self.hand_over(NEXT_CHARACTER, AFTER_THEN);
        Ok(())
    }

    pub(super) fn test_condition(&mut self) -> Outcome {
        if self.accumulator().is_zero() {
            return Ok(Next::Jump(REM));
        }
        self.call(THIS_CHARACTER, CHOOSE_CONSEQUENCE)
    }

    pub(super) fn choose_consequence(&mut self) -> Outcome {
        self.spend(operand::CHOOSE_CONSEQUENCE);
        Ok(Next::Jump(if self.board.cpu.flag(Mos6502::CARRY) { DISPATCH_STATEMENT } else { GOTO }))
    }
}
