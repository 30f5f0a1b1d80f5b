//! Running a program: when to stop, the instructions that the fast path leaves, and the report at the end.

use basic_time::Cycles;

use super::basic::{Basic, Phase, Position, Purpose};
use super::code::Op;
use super::devices::Devices;
use super::error::{Code, Error, Report, Result};
use super::fast_path::FastExit;
use super::operation::Operation;
use super::requests::Command;
use super::rules::{DEFADD, Flow, SUBPPC};
use crate::Step;

/// Why [`Basic::run`] returned.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Exit {
    /// [`Basic::spent`] has reached the alarm.
    Alarm,
    /// The first statement of this numbered line is about to run.
    Line(u16),
    /// Some other statement is about to run.
    Statement,
    /// A device has suspended BASIC. Run it again when the device has finished.
    Suspended,
    /// The program or command is over. The machine shows the report.
    Report(Box<Report>),
}

/// Why code stopped running.
#[derive(Clone, Copy)]
pub(super) enum Yield {
    StatementEnded,
    Alarm,
    Suspended,
    /// What a debugger or machine code asked for has been done.
    Answered,
}

/// What comes after an instruction.
enum Outcome {
    Next,
    /// The position has moved to another unit.
    Elsewhere,
    Yield(Yield),
}

impl Basic {
    /// Runs until [`Basic::spent`] holds `alarm` T-states or there is something else to report.
    pub fn run(&mut self, devices: &mut dyn Devices, alarm: Cycles, step: Step) -> Exit {
        self.alarm = alarm;
        self.suspended = false;
        loop {
            match &self.phase {
                Phase::Before if self.is_due() => return Exit::Alarm,
                Phase::Before if self.breaks_before_line() => return self.report(&self.broken()),
                Phase::Before if step != Step::Never && self.position.starts_line => {
                    self.phase = Phase::Announced;
                    return Exit::Line(self.system_word(self.system().ppc));
                }
                Phase::Before if step == Step::Statement => {
                    self.phase = Phase::Announced;
                    return Exit::Statement;
                }
                Phase::Before | Phase::Announced => {
                    self.phase = Phase::Within;
                    self.begin_statement(self.tariff.rules);
                    self.clear_stale_cache();
                }
                Phase::Within => {}
                Phase::Ended(error) => match self.stop_with(error.clone()) {
                    Some(exit) => return exit,
                    None => continue,
                },
            }
            match self.run_compiled(devices, step) {
                Ok(Yield::Alarm) => return Exit::Alarm,
                Ok(Yield::Suspended) => return Exit::Suspended,
                Ok(Yield::StatementEnded | Yield::Answered) => {}
                Err(error) => {
                    if let Some(exit) = self.stop_with(error) {
                        return exit;
                    }
                }
            }
        }
    }

    /// Runs from the position, and from one statement straight to the next for as long as none has to be announced.
    #[inline(never)]
    pub(super) fn run_compiled(&mut self, devices: &mut dyn Devices, step: Step) -> Result<Yield> {
        let mut next = self.next_instruction()?;
        loop {
            let (exit, after) = self.fast_path(next, devices, step);
            let instruction = self.cache.code[after - 1];
            let outcome = match exit {
                Ok(FastExit::SlowOp) => self.locate(&instruction).slow_path(instruction.op, devices)?,
                Ok(FastExit::Boundary) => {
                    (self.phase, self.depth) = (Phase::Before, 0);
                    return Ok(Yield::StatementEnded);
                }
                Ok(FastExit::Uncompiled) => {
                    self.clear_stale_cache();
                    next = self.next_instruction()?;
                    continue;
                }
                Err(error) => {
                    self.locate(&instruction);
                    return Err(error);
                }
            };
            next = match outcome {
                Outcome::Next => after,
                // Functions that call each other can keep one statement going for ever.
                Outcome::Elsewhere if self.is_due() => return Ok(Yield::Alarm),
                Outcome::Elsewhere => self.next_instruction()?,
                Outcome::Yield(pause) => return Ok(pause),
            };
        }
    }

    #[inline]
    pub(super) fn is_due(&self) -> bool {
        self.spent.time() >= self.alarm
    }

    /// The index in the cache of the instruction at which the position's unit goes on.
    #[inline(always)]
    fn next_instruction(&mut self) -> Result<usize> {
        if self.position.done.is_none() {
            Ok(self.code_start(self.position.unit, self.position.text))
        } else {
            self.instruction_after_wait()
        }
    }

    #[inline(never)]
    fn instruction_after_wait(&mut self) -> Result<usize> {
        let start = match self.skip {
            Some(skip) if self.callers.is_empty() => self.compile_shortened(skip),
            _ => self.code_start(self.position.unit, self.position.text),
        };
        let index = self.find_action(start, self.position);
        index
            .map(|index| index + 1)
            .ok_or_else(|| Error::new(Code::Nonsense, "the statement changed while it was running"))
    }

    /// The index of the instruction for the action that a position has done, in the unit whose code is at `start`.
    #[inline]
    pub(super) fn find_action(&self, start: usize, Position { at, done, .. }: Position) -> Option<usize> {
        let mut unit = self.cache.code[start..].iter().take_while(|instruction| !instruction.op.ends_unit());
        Some(start + unit.position(|instruction| instruction.at == at && instruction.op.action() == done)?)
    }

    #[inline(always)]
    fn slow_path(&mut self, op: Op, devices: &mut dyn Devices) -> Result<Outcome> {
        match op {
            Op::QuotedText(start, length) => self.unquote(self.position.text.wrapping_add(start), length)?,
            Op::Str => self.apply(Operation::Str).map(|()| devices.resume_printing(self))?,
            Op::Random => self.random()?,
            Op::Pi => self.pi()?,
            Op::Peek => self.peek(devices)?,
            Op::Val(kind) => return self.evaluate_elsewhere(op, |basic| basic.val(kind)),
            Op::Function(function) => return self.call_device(op, |basic| devices.function(basic, function)),

            Op::OpenText => self.open_stacked_text(),
            Op::SliceFrom => self.slice_limit(|cursor| &mut cursor.from)?,
            Op::SliceTo => self.slice_limit(|cursor| &mut cursor.to)?,
            Op::EndSlice => self.end_slice()?,
            Op::BeginDim(slot) => self.begin_dim(slot),
            Op::Dimension => self.dimension()?,
            Op::Dim(first_byte, dimensions) => self.dim(first_byte, dimensions)?,

            Op::BeginCall { letter, result, has_arguments } => self.begin_call(letter, result, has_arguments)?,
            Op::Argument { kind, last } => self.argument(kind, last)?,
            Op::Call { letter, result } => return self.evaluate_elsewhere(op, |basic| basic.call(letter, result)),
            Op::Read => return self.evaluate_elsewhere(op, Self::read),
            Op::EndRead(kind) => self.end_read(kind)?,
            Op::Ask(answer) => {
                self.prepare_for_answer(answer)?;
                return self.call_device(op, |basic| devices.command(basic, Command::Ask(answer)));
            }
            Op::TakeAnswer(answer) => return self.evaluate_elsewhere(op, |basic| basic.take_answer(answer)),
            Op::Leave(kind, end) => {
                let answered = self.leave(kind, end) == Purpose::Outside;
                return Ok(if answered { Outcome::Yield(Yield::Answered) } else { Outcome::Elsewhere });
            }

            Op::PrintNumber => return self.call_device(op, |basic| basic.print_number(devices)),
            Op::PrintText => return self.call_device(op, |basic| basic.print_text(devices)),
            Op::Command(command) => return self.call_device(op, |basic| devices.command(basic, command)),
            Op::Poke => return self.call_device(op, |basic| basic.poke(devices)),
            Op::Randomize => self.randomize(devices)?,
            Op::Restore => self.pop_word().map(|line| self.restore(line))?,
            Op::Rewind => self.restore(0),
            Op::ClearVariables => self.reclaim_variables(),
            Op::MoveRamtop => self.move_ramtop()?,
            Op::Continue => self.continue_program()?,
            Op::Stop => return Err(Error::new(Code::Stop, "the program came to STOP")),
            Op::Nonsense(expected) => return Err(Error::new(Code::Nonsense, format!("expected {expected}"))),
            _ => unreachable!("the fast path carries out the others"),
        }
        Ok(Outcome::Next)
    }

    #[inline]
    fn evaluate_elsewhere(&mut self, op: Op, enter: impl FnOnce(&mut Self) -> Result<()>) -> Result<Outcome> {
        self.position.done = op.action();
        enter(self).map(|()| Outcome::Elsewhere)
    }

    /// Calls a device and sees what that has led to: it may suspend BASIC, end the program, or start another.
    #[inline]
    fn call_device(&mut self, op: Op, call: impl FnOnce(&mut Self) -> Result<()>) -> Result<Outcome> {
        self.position.done = op.action();
        self.set_system_word(self.system().ch_add, self.position.text.wrapping_add(self.position.at));
        call(self)?;
        Ok(match self.phase {
            _ if self.suspended => Outcome::Yield(Yield::Suspended),
            Phase::Within if self.skip.is_some() => Outcome::Elsewhere,
            Phase::Within => Outcome::Next,
            _ => Outcome::Yield(Yield::StatementEnded),
        })
    }

    /// Forgets a statement that will not be finished.
    pub(super) fn abandon_statement(&mut self) {
        self.callers.clear();
        self.cursors.clear();
        self.depth = 0;
        self.clear_workspace(self.tariff.rules);
        if self.tariff.rules.has_functions {
            self.set_word(DEFADD, 0);
        }
    }

    /// Gives the report, unless the program has arranged to ignore it.
    #[cold]
    fn stop_with(&mut self, error: Error) -> Option<Exit> {
        self.ignore_error(error).err().map(|error| self.report(&error))
    }

    fn report(&mut self, error: &Error) -> Exit {
        let (system, code) = (self.system(), error.code());
        // A handler may take thousands of errors a second, and nobody sees them unless BREAK overrules it.
        let is_seen = self.break_pressed || self.error_handler().is_none();
        let report = Report {
            code,
            line: if self.is_direct() { 0 } else { self.system_word(system.ppc) },
            statement: if self.tariff.rules.flow == Flow::ByStatement { self.ram[SUBPPC] } else { 1 },
            fault: (is_seen && code.is_fault()).then(|| self.fault(error)),
        };
        self.ram[system.err_nr] = code.number().wrapping_sub(1);
        self.note_continuation(code);
        self.abandon_statement();
        self.set_edit_line(&[]);
        self.phase = Phase::Ended(Error::end());
        Exit::Report(Box::new(report))
    }
}
