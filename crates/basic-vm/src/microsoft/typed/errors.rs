//! `ON ERROR` and `RESUME`, and the two faults that only print a message.

use basic_number::microsoft::typed::Alert;
use basic_time::Cycles;

use super::execute::Then;
use super::layout::{ERROR_LINE, ERROR_NUMBER, ERROR_TEXT, HANDLER, IS_HANDLING};
use super::scanner::Reach;
use crate::microsoft::basic::{Basic, Flow, Phase};
use crate::microsoft::devices::{Devices, Event};
use crate::microsoft::error::{Code, Error, Message};
use crate::microsoft::messages::{number_of_error, numbered_name};
use crate::microsoft::tables::LINE_HEADER;

mod cost {
    basic_time::costs! {
        // ERROR, STKERR, less the start of a line that the handler does not pay
        TRAP = 676,
        // SNERR, DERDFL and the entries after each, which all fall through to ERROR
        ENTRY = 7, NEXT_ENTRY = 10,
        // ONGOTO, RESUME
        HANDLER = 111, RETRY = 101, RESUME_NEXT = 97, AT_LINE_START = 20,
        // STRPRN, which saves on each character and on the new line by going straight to the terminal
        ALERT_SAVING = 73, NEW_LINE_SAVING = 151,
        // OVFINT, which does not return if there is a handler
        FAILURE_SAVING = 50,
    }
}

/// The numbers of those errors that only BASIC-80 has, and that the interpreter raises.
pub mod error_number {
    pub const NO_RESUME: u8 = 19;
    pub const RESUME_WITHOUT_ERROR: u8 = 20;
    pub const FOR_WITHOUT_NEXT: u8 = 26;
    pub const WHILE_WITHOUT_WEND: u8 = 29;
    pub const WEND_WITHOUT_WHILE: u8 = 30;
    pub const BAD_FILE_NUMBER: u8 = 52;
}

/// What it costs to reach the original's routine for errors. The commoner errors each have an entry that loads the
/// number and falls through those after it. There are two such chains, listed here from the end.
fn entry_cost(number: u8) -> Cycles {
    const CHAINS: [&[u8]; 2] =
        [&[13, 22, 6, 20, 18, 10, 1, 11, 2], &[0, 58, 67, 50, 63, 64, 55, 62, 51, 52, 53, 54, 57, 61]];
    let links = CHAINS.iter().find_map(|chain| chain.iter().position(|&entry| entry == number));
    cost::ENTRY + cost::NEXT_ENTRY * links.unwrap_or(1) as u64
}

fn code_of(alert: Alert) -> Code {
    match alert {
        Alert::Overflow => Code::Overflow,
        Alert::DivisionByZero => Code::DivisionByZero,
    }
}

impl Basic {
    fn number_of(&self, error: &Error) -> u8 {
        match error.0.message {
            Message::Numbered(number) => number,
            _ => number_of_error(error.name(self.rules)),
        }
    }

    pub(super) fn has_handler(&self) -> bool {
        self.word(HANDLER) != 0
    }

    /// Whether an error would go to the program's handler.
    pub(super) fn is_trapping(&self) -> bool {
        self.has_handler() && self.ram[IS_HANDLING] == 0
    }

    /// Notes an error, and goes to the handler or else on to the report.
    pub(in crate::microsoft) fn trap(&mut self, devices: &mut dyn Devices, error: Error) {
        self.line = error.0.line.unwrap_or(self.line);
        self.ram[ERROR_NUMBER] = self.number_of(&error);
        self.set_word(ERROR_LINE, self.line);
        self.set_word(ERROR_TEXT, self.statement_site().unit.address());
        if !self.is_direct() {
            self.continuation = Some((self.word(ERROR_TEXT), self.line));
        }
        // An operation may overflow with only a message before it fails. With a handler that prints nothing.
        _ = self.report_alert(devices);
        self.forget_parameters();
        if !self.is_trapping() {
            self.ram[IS_HANDLING] = 0;
            self.phase = Phase::Trapped(error);
            return;
        }
        devices.notice(self, Event::Error);
        self.set_channel(0);
        (self.ram[IS_HANDLING], self.work.temporaries) = (u8::MAX, 0);
        self.charge(cost::TRAP + entry_cost(self.ram[ERROR_NUMBER]));
        self.phase = Phase::Polled(self.word(HANDLER).wrapping_sub(1));
    }

    /// Fails if the program has run off its end within its handler.
    pub(in crate::microsoft) fn check_resumed(&self) -> Result<(), Error> {
        if self.ram[IS_HANDLING] == 0 || self.is_direct() {
            return Ok(());
        }
        Err(Error::numbered(error_number::NO_RESUME, "the program has ended within its ON ERROR handler"))
    }

    /// Fails unless the stack has room for `need` bytes below the parameters that it holds.
    pub(super) fn typed_guard(&mut self, need: u16) -> Result<(), Error> {
        self.guard(need.saturating_add(self.kept_parameters())).map_err(|error| self.overflow_stack(error))
    }

    /// A stack that overflows loses all its frames, so that a handler has room to run.
    pub(super) fn overflow_stack(&mut self, error: Error) -> Error {
        if self.is_trapping() {
            self.reset_stack();
        }
        error
    }

    /// `ON ERROR GOTO`. Within the handler, line 0 gives up and reports the error.
    pub(super) fn set_handler(&mut self, line: u16) -> Result<(), Error> {
        self.charge(cost::HANDLER);
        let handler = if line == 0 { 0 } else { self.line_address(line)? };
        self.set_word(HANDLER, handler);
        if line == 0 && self.ram[IS_HANDLING] != 0 {
            let error = Error::numbered(self.ram[ERROR_NUMBER], "the ON ERROR handler has given this error up");
            return Err(error.in_line(self.word(ERROR_LINE)).at(self.word(ERROR_TEXT).wrapping_add(1)));
        }
        Ok(())
    }

    /// `ERROR`, whose number is on the word stack.
    pub(super) fn raised(&mut self) -> Error {
        match self.pop_byte() {
            0 => Error::because(Code::IllegalQuantity, "errors are numbered from 1"),
            number => Error::numbered(number, format!("the program has raised error {number} itself")),
        }
    }

    pub(super) fn end_handler(&mut self) -> Result<(), Error> {
        if self.ram[IS_HANDLING] == 0 {
            return Err(Error::numbered(
                error_number::RESUME_WITHOUT_ERROR,
                "this RESUME was reached without an error",
            ));
        }
        (self.ram[IS_HANDLING], self.ram[ERROR_NUMBER]) = (0, 0);
        Ok(())
    }

    /// `RESUME` or `RESUME NEXT`
    pub(super) fn resume_after_error(&mut self, next: bool) -> Then {
        let (mut separator, line) = (self.word(ERROR_TEXT), self.word(ERROR_LINE));
        self.charge(if next { cost::RESUME_NEXT } else { cost::RETRY });
        if next {
            let starts_line = self.rules.is_line_end(&self.ram, separator);
            self.charge(cost::AT_LINE_START.only_if(starts_line));
            let start = separator.wrapping_add(if starts_line { 1 + LINE_HEADER } else { 1 });
            separator = self.pass_over(start, Reach::Statement);
        }
        Then::Statement(separator, Some(line))
    }

    /// An overflow or a division by zero is an error only once there is a handler.
    #[inline]
    pub(super) fn fail_on_alert(&mut self) -> Result<(), Error> {
        match self.work.alert {
            Some(alert) if self.has_handler() => {
                (self.work.alert, self.cycles) = (None, self.cycles.saturating_sub(cost::FAILURE_SAVING));
                Err(code_of(alert).into())
            }
            _ => Ok(()),
        }
    }

    /// Prints the message of an overflow or a division by zero, or fails with it.
    pub(in crate::microsoft) fn report_alert(&mut self, devices: &mut dyn Devices) -> Result<Flow, Error> {
        self.fail_on_alert()?;
        let Some(code) = self.work.alert.take().map(code_of) else { return Ok(Flow::Next) };
        let channel = self.channel();
        self.set_channel(0);
        for &character in numbered_name(code).as_bytes().iter().chain(self.rules.new_line) {
            devices.print(self, character)?;
            self.cycles = self.cycles.saturating_sub(cost::ALERT_SAVING);
        }
        self.cycles = self.cycles.saturating_sub(cost::NEW_LINE_SAVING);
        self.set_channel(channel);
        Ok(Flow::Next)
    }
}
