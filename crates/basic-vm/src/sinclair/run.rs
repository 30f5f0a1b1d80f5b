//! The loop that runs compiled code.

use basic_time::Cycles;

use super::basic::{Basic, Phase, Position, Purpose};
use super::code::{Instruction, Op, Successor};
use super::devices::Devices;
use super::error::{Code, Error, Report, Result};
use super::operation::Operation;
use super::requests::Command;
use super::rules::{DEFADD, Flow, SUBPPC};
use super::work::Work;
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
    /// The position is before another statement.
    Statement,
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
                Phase::Before | Phase::Announced => self.begin_statement(),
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

    #[inline(always)]
    fn begin_statement(&mut self) {
        self.phase = Phase::Within;
        (self.last_poke, self.skip) = (None, None);
        let moved = self.tariff.rules.has_contention
            && self.tariff.follow(self.position.text, self.system_word(self.system().e_line), self.stack_base);
        if moved || self.is_stale() || self.cache.is_full() {
            self.clear_cache();
        }
    }

    /// Runs from the position, and from one statement straight to the next for as long as none has to be announced.
    #[inline(never)]
    pub(super) fn run_compiled(&mut self, devices: &mut dyn Devices, step: Step) -> Result<Yield> {
        let mut next = self.next_instruction()?;
        loop {
            let Instruction { cost, at, depth, .. } = self.cache.code[next];
            self.position.at = at;
            self.depth = self.position.depth.saturating_add(depth);
            self.spent += cost;
            next = match self.run_instruction(next, devices)? {
                Outcome::Next => next + 1,
                Outcome::Statement if step == Step::Never && self.may_go_on(devices) => {
                    self.begin_statement();
                    self.code_start(self.position)
                }
                Outcome::Statement => return Ok(Yield::StatementEnded),
                // Functions that call each other can keep one statement going for ever.
                Outcome::Elsewhere if self.is_due() => return Ok(Yield::Alarm),
                Outcome::Elsewhere => self.next_instruction()?,
                Outcome::Yield(pause) => return Ok(pause),
            };
        }
    }

    /// Whether the next statement can start without the run's returning.
    #[inline(always)]
    fn may_go_on(&mut self, devices: &mut dyn Devices) -> bool {
        if self.is_due() {
            let Some(alarm) = devices.next_alarm(self) else { return false };
            self.alarm = alarm;
        }
        !self.break_pressed
    }

    #[inline]
    fn is_due(&self) -> bool {
        self.spent.time() >= self.alarm
    }

    /// The index in the cache of the instruction at which the position's unit goes on.
    #[inline(always)]
    fn next_instruction(&mut self) -> Result<usize> {
        if self.position.done.is_none() { Ok(self.code_start(self.position)) } else { self.instruction_after_wait() }
    }

    #[inline(never)]
    fn instruction_after_wait(&mut self) -> Result<usize> {
        let start = match self.skip {
            Some(skip) if self.callers.is_empty() => self.compile_shortened(skip),
            _ => self.code_start(self.position),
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
    fn run_instruction(&mut self, index: usize, devices: &mut dyn Devices) -> Result<Outcome> {
        let ended = |()| Outcome::Statement;

        match self.cache.code[index].op {
            Op::Number(number) => self.push(number)?,
            Op::Text(start, length) => self.push_slice(self.position.text.wrapping_add(start), length)?,
            Op::QuotedText(start, length) => self.unquote(self.position.text.wrapping_add(start), length)?,
            Op::Calculate(operation) => self.operate(operation)?,
            Op::Str => self.apply(Operation::Str).map(|()| devices.resume_printing(self))?,
            Op::Random => self.random()?,
            Op::Pi => self.pi()?,
            Op::Peek => self.peek(devices)?,
            op @ Op::Val(kind) => return self.evaluate_elsewhere(op, |basic| basic.val(kind)),
            op @ Op::Function(function) => return self.call_device(op, |basic| devices.function(basic, function)),

            Op::LoadNumber(slot) => self.load_number(slot)?,
            Op::StoreNumber(slot) => _ = self.store_number(slot)?,
            Op::FindArray(slot) => self.find_array(slot)?,
            Op::FindText(slot) => self.find_text(slot)?,
            Op::FindTextTarget(slot) => self.find_text_target(slot),
            Op::OpenText => self.open_stacked_text(),
            Op::Subscript { last } => self.subscript(last)?,
            Op::TextSubscript { last } => self.text_subscript(last)?,
            Op::EndSubscripts => self.end_subscripts()?,
            Op::SliceFrom => self.slice_limit(|cursor| &mut cursor.from)?,
            Op::SliceTo => self.slice_limit(|cursor| &mut cursor.to)?,
            Op::EndSlice => self.end_slice()?,
            Op::LoadElement => self.load_element()?,
            Op::StoreElement => self.store_element(),
            Op::LoadText => self.load_text()?,
            Op::StoreText(first_byte) => self.store_text(first_byte)?,
            Op::BeginDim(slot) => self.begin_dim(slot),
            Op::Dimension => self.dimension()?,
            Op::Dim(first_byte, dimensions) => self.dim(first_byte, dimensions)?,

            Op::BeginCall { letter, result, has_arguments } => self.begin_call(letter, result, has_arguments)?,
            Op::Argument { kind, last } => self.argument(kind, last)?,
            op @ Op::Call { letter, result } => return self.evaluate_elsewhere(op, |basic| basic.call(letter, result)),
            op @ Op::Read => return self.evaluate_elsewhere(op, Self::read),
            Op::EndRead(kind) => self.end_read(kind)?,
            op @ Op::Ask(answer) => {
                self.prepare_for_answer(answer)?;
                return self.call_device(op, |basic| devices.command(basic, Command::Ask(answer)));
            }
            op @ Op::TakeAnswer(answer) => return self.evaluate_elsewhere(op, |basic| basic.take_answer(answer)),
            Op::Leave(kind, end) => {
                let answered = self.leave(kind, end) == Purpose::Outside;
                return Ok(if answered { Outcome::Yield(Yield::Answered) } else { Outcome::Elsewhere });
            }

            op @ Op::PrintNumber => return self.call_device(op, |basic| basic.print_number(devices)),
            op @ Op::PrintText => return self.call_device(op, |basic| basic.print_text(devices)),
            op @ Op::Command(command) => return self.call_device(op, |basic| devices.command(basic, command)),
            op @ Op::Poke => return self.call_device(op, |basic| basic.poke(devices)),
            Op::Randomize => self.randomize(devices)?,
            Op::Restore => self.pop_word().map(|line| self.restore(line))?,
            Op::Rewind => self.restore(0),
            Op::ClearVariables => self.reclaim_variables(),
            Op::MoveRamtop => self.move_ramtop()?,
            Op::For(slot, end) => self.begin_loop(slot, end)?,
            Op::Next(slot) => self.next(slot)?,
            Op::GoTo => self.go_to()?,
            Op::GoSub => self.go_sub()?,
            Op::Return => self.return_from_subroutine()?,
            Op::Continue => self.continue_program()?,
            Op::Stop => return Err(Error::new(Code::Stop, "the program came to STOP")),
            Op::Then(successor) => return self.then(successor).map(ended),
            Op::Skip(successor) => return self.skip(successor).map(ended),
            Op::End(successor) => return self.end_statement(successor).map(ended),
            Op::Nonsense(expected) => return Err(Error::new(Code::Nonsense, format!("expected {expected}"))),
        }
        Ok(Outcome::Next)
    }

    #[inline]
    fn evaluate_elsewhere(&mut self, op: Op, enter: impl FnOnce(&mut Self) -> Result<()>) -> Result<Outcome> {
        self.position.done = op.action();
        enter(self).map(|()| Outcome::Elsewhere)
    }

    /// A device may suspend BASIC, end the program, or start another.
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

    #[inline(always)]
    fn then(&mut self, statement: u16) -> Result<()> {
        let condition = self.pop();
        if self.tariff.arithmetic.is_zero(condition) {
            self.pay(Work::IfNot);
            self.skip(Successor::Line)
        } else {
            self.pay(Work::If);
            self.next_statement(self.position.text.wrapping_add(statement))
        }
    }

    /// Forgets a statement that will not be finished.
    pub(super) fn abandon_statement(&mut self) {
        self.callers.clear();
        self.cursors.clear();
        self.depth = 0;
        self.clear_workspace();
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
