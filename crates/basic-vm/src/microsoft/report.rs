//! The end of a run: the machine's message, and our explanation.

use super::basic::{Basic, DIRECT, Ending, Phase};
use super::devices::{Devices, Event};
use super::error::Error;
use super::rules::Frames;
use super::tables::LINE_HEADER;
use crate::{Call, Fault, Place};

/// How many calls a fault lists. Endless recursion would otherwise give thousands.
const MOST_CALLS: usize = 200;

impl Basic {
    /// Prints why the run has ended, and leaves the interpreter idle.
    pub(super) fn report(&mut self, devices: &mut dyn Devices) -> Option<Box<Fault>> {
        let mut fault = None;
        // The screen takes these messages, and cannot fail.
        let _ = match std::mem::replace(&mut self.phase, Phase::Idle) {
            Phase::Ending(Ending::Break) => self.print_break(devices),
            Phase::Ending(Ending::Failed(error)) | Phase::Trapped(error) => {
                let message = fault.insert(Box::new(self.fault(&error))).message.clone();
                devices.notice(self, Event::Error);
                self.set_channel(0);
                self.reset_stack();
                self.print_error(devices, &message)
            }
            _ => Ok(()),
        };
        self.abandon_statement();
        (self.line, self.work.temporaries) = (DIRECT, 0);
        fault
    }

    fn print_break(&mut self, devices: &mut dyn Devices) -> Result<(), Error> {
        devices.notice(self, Event::Break);
        if self.rules.messages.closes_line_first {
            self.close_line(devices)?;
        }
        self.print_with_line(devices, self.rules.messages.interrupted)
    }

    fn print_error(&mut self, devices: &mut dyn Devices, message: &str) -> Result<(), Error> {
        if self.rules.messages.always_on_new_line { self.new_line(devices) } else { self.close_line(devices) }?;
        self.print_with_line(devices, message)
    }

    fn print_with_line(&mut self, devices: &mut dyn Devices, message: &str) -> Result<(), Error> {
        self.print_message(devices, message.as_bytes())?;
        if self.is_direct() {
            return Ok(());
        }
        self.print_message(devices, self.rules.messages.in_line.as_bytes())?;
        self.print_line_number(devices, self.line)
    }

    pub(super) fn print_line_number(&mut self, devices: &mut dyn Devices, number: u16) -> Result<(), Error> {
        if self.rules.is_typed {
            let digits = self.compute(|it| it.format_line_number(number));
            return self.print_message(devices, &digits);
        }
        let number = self.rules.arithmetic.from_u16(number, &mut self.cycles);
        let digits = self.rules.arithmetic.format(number, &mut self.cycles);
        self.print_message(devices, digits.trim_ascii_start())
    }

    /// Shows the line that is starting, after `TRON`.
    pub(super) fn print_trace(&mut self, devices: &mut dyn Devices) -> Result<(), Error> {
        if !self.rules.is_typed {
            return self.print_bytes(devices, format!("[{}]", self.line).as_bytes());
        }
        devices.print(self, b'[')?;
        self.print_line_number(devices, self.line)?;
        devices.print(self, b']')
    }

    fn fault(&self, error: &Error) -> Fault {
        let functions = self.calls.iter().rev().filter_map(|call| {
            let name = self.name_of(call.function);
            Some(Call { name, place: self.place_of(call.caller.address)? })
        });
        let subroutines = self.subroutine_calls().map(|place| Call { name: "GOSUB".into(), place });
        // A program that has moved or overwritten itself may be running text that lies in no line.
        let start_of_line = (!self.is_direct()).then_some(Place { line: self.line, offset: 0 });
        Fault {
            message: error.message(self.rules),
            cause: error.0.cause.clone(),
            place: self.place_of(error.0.address.unwrap_or(self.site.address)).or(start_of_line),
            calls: functions.chain(subroutines).take(MOST_CALLS).collect(),
        }
    }

    fn subroutine_calls(&self) -> impl Iterator<Item = Place> {
        let calls = self.open_frames().filter(|&frame| self.ram[frame] == self.rules.frames.gosub_marker);
        calls.filter_map(|frame| self.place_of(self.word(frame.wrapping_add(Frames::GOSUB_TEXT))))
    }

    /// The place of an address in the program. The zero that ends a line belongs to it.
    pub(super) fn place_of(&self, address: u16) -> Option<Place> {
        let tables = self.tables();
        let line =
            tables.lines().find(|&line| tables.link(line).is_some_and(|next| (line..next).contains(&address)))?;
        Some(Place { line: tables.line_number(line), offset: (address - line).saturating_sub(LINE_HEADER) })
    }
}
