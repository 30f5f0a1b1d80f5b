//! The loop that runs compiled code.

use super::basic::{Basic, Phase, Purpose};
use super::code::{Op, Sequel};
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
pub(super) enum Pause {
    StatementEnded,
    Exit(Exit),
    /// What a debugger asked for has been done.
    Answered,
}

/// What comes after an operation.
enum Onward {
    Next,
    /// The position has moved to another unit.
    Elsewhere,
    Pause(Pause),
}

impl Basic {
    /// Runs until [`Basic::spent`] holds `alarm` T-states or there is something else to report.
    pub fn run(&mut self, devices: &mut dyn Devices, alarm: u32, step: Step) -> Exit {
        self.alarm = alarm;
        self.suspended = false;
        loop {
            match &self.phase {
                Phase::Before if self.spent.cycles() >= self.alarm => return Exit::Alarm,
                Phase::Before if self.breaks_before_line() => return self.report(&self.broken()),
                Phase::Before if step != Step::Never && self.position.starts_line => {
                    self.phase = Phase::Announced;
                    return Exit::Line(self.word(self.system().ppc));
                }
                Phase::Before if step == Step::Statement => {
                    self.phase = Phase::Announced;
                    return Exit::Statement;
                }
                Phase::Before | Phase::Announced => self.begin_statement(),
                Phase::Within => {}
                Phase::Ended(error) => return self.report(&error.clone()),
            }
            match self.execute(devices) {
                Ok(Pause::Exit(exit)) => return exit,
                Ok(_) => {}
                Err(error) => return self.report(&error),
            }
        }
    }

    #[inline]
    fn begin_statement(&mut self) {
        self.phase = Phase::Within;
        self.last_poke = None;
        let moved = self.tariff.follow(self.position.text, self.word(self.system().e_line), self.stack_base);
        if moved | self.is_stale() | self.cache.is_full() {
            self.clear_cache();
        }
    }

    /// Runs from the position to the end of the statement.
    #[inline]
    pub(super) fn execute(&mut self, devices: &mut dyn Devices) -> Result<Pause> {
        loop {
            let start = self.code_start();
            loop {
                // Only a statement that has changed while it was suspended can run off the end.
                let Some(&instruction) = self.cache.code.get(start + self.position.step as usize) else {
                    return Err(Error::new(Code::Nonsense, "the statement changed while it was running"));
                };
                self.position.step += 1;
                self.position.at = instruction.at;
                self.depth = self.position.depth.saturating_add(instruction.depth);
                self.spent += instruction.cost;
                match self.operate(instruction.op, devices)? {
                    Onward::Next => {}
                    Onward::Elsewhere => break,
                    Onward::Pause(pause) => return Ok(pause),
                }
            }
            // Functions that call each other can keep one statement going for ever.
            if self.spent.cycles() >= self.alarm {
                return Ok(Pause::Exit(Exit::Alarm));
            }
        }
    }

    #[inline(always)]
    fn operate(&mut self, op: Op, devices: &mut dyn Devices) -> Result<Onward> {
        let ended = |()| Onward::Pause(Pause::StatementEnded);
        let elsewhere = |()| Onward::Elsewhere;
        match op {
            Op::Number(number) => self.push(number)?,
            Op::Text(start, length) => self.push_slice(self.position.text.wrapping_add(start), length)?,
            Op::QuotedText(start, length) => self.unquote(self.position.text.wrapping_add(start), length)?,
            Op::Calculate(operation) => self.apply(operation)?,
            Op::Str => self.apply(Operation::Str).map(|()| devices.resume_printing(self))?,
            Op::Random => self.random()?,
            Op::Pi => self.pi()?,
            Op::Peek => self.peek(devices)?,
            Op::Val(kind) => return self.val(kind).map(elsewhere),
            Op::Function(function) => return self.call_device(|basic| devices.function(basic, function)),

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
            Op::Call { letter, result } => return self.call(letter, result).map(elsewhere),
            Op::Read => return self.read().map(elsewhere),
            Op::EndRead(kind) => self.end_read(kind)?,
            Op::Ask(answer) => {
                self.prepare_for_answer(answer)?;
                return self.call_device(|basic| devices.command(basic, Command::Ask(answer)));
            }
            Op::TakeAnswer(answer) => return self.take_answer(answer).map(elsewhere),
            Op::Leave(kind, end) => {
                let answered = self.leave(kind, end) == Purpose::Debugger;
                return Ok(if answered { Onward::Pause(Pause::Answered) } else { Onward::Elsewhere });
            }

            Op::PrintNumber => return self.call_device(|basic| basic.print_number(devices)),
            Op::PrintText => return self.call_device(|basic| basic.print_text(devices)),
            Op::Command(command) => return self.call_device(|basic| devices.command(basic, command)),
            Op::Poke => return self.call_device(|basic| basic.poke(devices)),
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
            Op::Then(sequel) => return self.then(sequel).map(ended),
            Op::Skip(sequel) => return self.skip(sequel).map(ended),
            Op::End(sequel) => return self.end_statement(sequel).map(ended),
            Op::Nonsense(expected) => return Err(Error::new(Code::Nonsense, format!("expected {expected}"))),
        }
        Ok(Onward::Next)
    }

    /// A device may suspend BASIC, end the program, or start another.
    fn call_device(&mut self, call: impl FnOnce(&mut Self) -> Result<()>) -> Result<Onward> {
        self.set_word(self.system().ch_add, self.position.text.wrapping_add(self.position.at));
        call(self)?;
        Ok(match self.phase {
            _ if self.suspended => Onward::Pause(Pause::Exit(Exit::Suspended)),
            Phase::Within => Onward::Next,
            _ => Onward::Pause(Pause::StatementEnded),
        })
    }

    #[inline]
    fn then(&mut self, statement: u16) -> Result<()> {
        let condition = self.pop();
        if self.tariff.arithmetic.is_zero(condition) {
            self.pay(Work::IfNot);
            self.skip(Sequel::Line)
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

    fn report(&mut self, error: &Error) -> Exit {
        let (system, code) = (self.system(), error.code());
        let report = Report {
            code,
            line: if self.is_direct() { 0 } else { self.word(system.ppc) },
            statement: if self.tariff.rules.flow == Flow::ByStatement { self.ram[SUBPPC] } else { 1 },
            fault: code.is_fault().then(|| self.fault(error)),
        };
        self.ram[system.err_nr] = code.number().wrapping_sub(1);
        self.note_continuation(code);
        self.abandon_statement();
        self.set_edit_line(&[]);
        self.phase = Phase::Ended(Error::end());
        Exit::Report(Box::new(report))
    }
}
