//! The ways back into the interpreter: to the next statement, to an error's message, and to the prompt.

use basic_chips::cpu::Mos6502;
use basic_syntax::Keyword;
use basic_time::Cycles;
use basic_vm::microsoft::{Code, Error, Resume};

use super::{Next, Outcome, RESUME_BASIC};
use crate::commodore::c64::address::*;
use crate::commodore::c64::board::{Activity, Firmware};
use crate::commodore::c64::costs::{self, basic};
use crate::commodore::c64::hooks::NO_ERROR;
use crate::commodore::c64::kernal::IoError;

// The steps of the ROM's loops that machine code is sent to, or returns to.
const NEXT_COMMAND: u16 = 0xA480;
const SORT_LINE: u16 = 0xA48D;
const RUN_LINE: u16 = 0xA499;
const NUMBER_LINE: u16 = 0xA49C;
const STORE_LINE: u16 = 0xA4A2;
const TOKENISE: u16 = 0xA579;
const NEXT_STATEMENT: u16 = 0xA7AE;
const RUN_STATEMENT: u16 = 0xA7E7;

pub const VERIFY_ERROR: u8 = 28;
/// The last in the ROM's table.
pub const LOAD_ERROR: u8 = 29;

/// BASIC's errors, from number 10 on.
const ERRORS: [Code; 18] = [
    Code::NextWithoutFor,
    Code::Syntax,
    Code::ReturnWithoutGosub,
    Code::OutOfData,
    Code::IllegalQuantity,
    Code::Overflow,
    Code::OutOfMemory,
    Code::UndefinedLine,
    Code::BadSubscript,
    Code::RedimensionedArray,
    Code::DivisionByZero,
    Code::IllegalDirect,
    Code::TypeMismatch,
    Code::StringTooLong,
    Code::BadFileData,
    Code::FormulaTooComplex,
    Code::CannotContinue,
    Code::UndefinedFunction,
];

/// The error that has this number in the ROM's table.
pub fn numbered_error(number: u8) -> Error {
    let index = usize::from(number.wrapping_sub(1));
    match (IoError::ALL.get(index), ERRORS.get(index.wrapping_sub(IoError::ALL.len())), number) {
        (Some(&error), ..) => error.into(),
        (_, Some(&code), _) => code.into(),
        (.., VERIFY_ERROR) => Error::device("VERIFY", "the file differs from what is in memory"),
        (.., LOAD_ERROR) => Error::device("LOAD", "the file could not be read to its end"),
        _ => Error::device("BREAK", "the machine code gave up"),
    }
}

impl Firmware<'_> {
    pub(super) fn finish_sys(&mut self) -> Outcome {
        self.spend(basic::LEAVE_SYS);
        let Mos6502 { a, x, y, p, .. } = self.board.cpu;
        self.basic.ram.set_array(SYS_REGISTERS, [a, x, y, p | 0x30]);
        self.basic.adopt_variables();
        Ok(Next::Interpret)
    }

    pub(super) fn finish_usr(&mut self) -> Outcome {
        self.basic.set_number(self.accumulator());
        Ok(Next::Interpret)
    }

    pub(super) fn finish_hooked_load(&mut self) -> Outcome {
        self.kernal_result()?;
        self.finish_load(self.x_and_y()).map(|()| Next::Interpret)
    }

    /// Where an interrupt or a hook returns to BASIC, and where a statement's own routine does.
    pub(super) fn end_statement(&mut self) -> Outcome {
        if self.board.interrupts.in_handler { Ok(Next::Resume) } else { self.resume(Resume::BeforeBreakCheck) }
    }

    /// Goes on from the text pointer, with the stack and the variables as machine code has left them.
    pub(super) fn resume(&mut self, from: Resume) -> Outcome {
        if self.board.activity == Activity::RunningCode {
            self.adopt_stack();
            self.basic.adopt_variables();
        }
        self.basic.resume(from);
        Ok(Next::Interpret)
    }

    /// Drops the frames that machine code has pulled, or takes over the `GOSUB` that it has pushed.
    fn adopt_stack(&mut self) {
        let (top, frames) = (STACK + u16::from(self.board.cpu.sp) + 1, self.basic.stack_pointer());
        if top > frames {
            self.basic.set_stack_pointer(top);
        } else if top < frames && self[top] == GOSUB_MARKER {
            let (fields, frame) = (self.basic.ram.array::<{ GOSUB_FIELDS as usize }>(top), frames - GOSUB_FRAME);
            self.basic.ram.set_array(frame, fields);
            self.basic.set_stack_pointer(frame);
        }
    }

    /// Runs the statement after the text pointer. The interpreter charges from the jump through the vector on, so
    /// `done` is given back.
    fn run_statement(&mut self, done: Cycles) -> Outcome {
        self.set_cycles(self.cycles().saturating_sub(done));
        self.resume(Resume::Statement)
    }

    pub(super) fn fetch_and_run_statement(&mut self) -> Outcome {
        if self.has_wedge() {
            self.call(NEXT_CHARACTER, RUN_STATEMENT)
        } else {
            self.run_statement(costs::JUMP_THROUGH_VECTOR)
        }
    }

    /// Runs the statement whose first character has been fetched.
    pub(super) fn run_fetched_statement(&mut self, done: Cycles) -> Outcome {
        self.basic.set_text_pointer(self.basic.text_pointer().wrapping_sub(1));
        self.run_statement(
            done + costs::JUMP_THROUGH_VECTOR + costs::CALL + basic::NEXT_CHARACTER + basic::THIS_CHARACTER,
        )
    }

    /// The same as a subroutine, which is possible only if its caller has nothing more to do.
    pub(super) fn call_statement(&mut self) -> Outcome {
        let (caller, [low, high]) = (self.pull_word().wrapping_add(1), NEXT_STATEMENT.to_le_bytes());
        if caller != RESUME_BASIC && self.basic.ram.array(caller) != [Mos6502::JUMP, low, high] {
            self.host.note("the program's machine code runs a statement as a subroutine, and is not returned to");
        }
        self.run_fetched_statement(costs::CALL)
    }

    pub(super) fn go_to_subroutine(&mut self) -> Outcome {
        self.carry_out(Keyword::Gosub)?;
        self.basic.resume(Resume::BeforeBreakCheck);
        Ok(Next::Interpret)
    }

    /// Jumps to a subroutine that returns to one of our routines.
    pub(super) fn call(&mut self, routine: u16, then: u16) -> Outcome {
        self.spend(costs::CALL);
        self.push_return(then);
        Ok(Next::Jump(routine))
    }

    /// The place of an error in the ROM's table.
    pub fn error_number(&self, error: &Error) -> u8 {
        let is_same = |&number: &u8| self.basic.error_name(&numbered_error(number)) == self.basic.error_name(error);
        (1..=LOAD_ERROR).find(is_same).unwrap_or(LOAD_ERROR + 1)
    }

    pub(super) fn report_error_or_ready(&mut self) -> Outcome {
        if self.board.cpu.x < NO_ERROR { self.report_numbered_error() } else { self.ready() }
    }

    /// Reports the error whose number is in X, with its own cause if it is the one that a hook was given.
    pub(super) fn report_numbered_error(&mut self) -> Outcome {
        let number = self.board.cpu.x;
        let trapped = self.basic.trapped_error().filter(|error| self.error_number(error) == number).cloned();
        self.basic.report_error(trapped.unwrap_or_else(|| numbered_error(number)));
        Ok(Next::Interpret)
    }

    /// Reports an error whose words lie in memory, with bit 7 set in the last letter.
    pub(super) fn report_own_error(&mut self) -> Outcome {
        let text = self.basic.ram.slice(self.word(STRING_POINTER), 256);
        let text = text.split_inclusive(|&code| code >= 0x80).next().unwrap_or_default();
        let words: String = text.iter().map(|code| char::from(code & 0x7F)).filter(|it| !it.is_control()).collect();
        self.basic.report_error(Error::device(&words, "the program's machine code has reported this"));
        Ok(Next::Interpret)
    }

    /// A hook that just returns makes BASIC ignore the error. The ROM goes on within the statement, with whatever its
    /// routine had worked out so far, which we do not have.
    pub(super) fn ignore_error(&mut self) -> Outcome {
        if self.basic.trapped_error().is_none() {
            return self.ready();
        }
        self.host
            .note("the program ignores its errors, and basic-run leaves out the rest of each statement that fails");
        self.carry_out(Keyword::Data)?;
        self.resume(Resume::BeforeBreakCheck)
    }

    pub(super) fn ready(&mut self) -> Outcome {
        self.board.is_past_error_vector = true;
        self.finish()
    }

    /// Goes to the prompt by way of the error vector.
    pub(super) fn finish(&mut self) -> Outcome {
        self.basic.finish();
        Ok(Next::Interpret)
    }

    pub(super) fn warm_start(&mut self) -> Outcome {
        self.deselect();
        self.basic.set_channel(0);
        self.unmask();
        self.finish()
    }

    /// A running program that comes here has ended, which only the prompt makes known to the host.
    pub(super) fn call_read_command(&mut self) -> Outcome {
        if self.basic.is_direct() { Ok(Next::ReadCommand) } else { self.ready() }
    }

    pub(super) fn fetch_from_line(&mut self) -> Outcome {
        self.basic.set_text_pointer(self.x_and_y());
        self.call(NEXT_CHARACTER, SORT_LINE)
    }

    /// Tells an empty line, a numbered one and a command apart, by the first character.
    pub(super) fn sort_line(&mut self) -> Outcome {
        match (self.board.cpu.a, self.board.cpu.flag(Mos6502::CARRY)) {
            (0, _) => self.jump(NEXT_COMMAND),
            (_, false) => self.jump(NUMBER_LINE),
            (_, true) => self.tokenise_command(),
        }
    }

    pub(super) fn tokenise_command(&mut self) -> Outcome {
        self.call(TOKENISE, RUN_LINE)
    }

    pub(super) fn run_line(&mut self) -> Outcome {
        self.basic.run_buffer();
        Ok(Next::Interpret)
    }

    pub(super) fn tokenise_numbered_line(&mut self) -> Outcome {
        self.read_line_number()?;
        self.call(TOKENISE, STORE_LINE)
    }

    /// Y is 5 more than the length of the tokens in the buffer.
    pub(super) fn store_line(&mut self) -> Outcome {
        let tokens = self.basic.ram.slice(INPUT_BUFFER, self.board.cpu.y.saturating_sub(5).into()).to_vec();
        self.forget_files();
        self.basic.store_line(self.word(LINE_NUMBER), &tokens)?;
        self.jump(NEXT_COMMAND)
    }
}
