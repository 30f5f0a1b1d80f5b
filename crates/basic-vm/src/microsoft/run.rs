//! The outer loop, which takes one step of a [`Phase`] at a time and checks the alarm before any work.

use basic_time::Cycles;

use super::basic::{Basic, Ending, Phase};
use super::cache::Entry;
use super::compile::Instrumentation;
use super::devices::Devices;
use super::error::{Code, Error};
use super::op::{Site, Unit};
use crate::{Fault, Step};

/// Why [`Basic::run`] returned.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Exit {
    /// The cycles have reached the alarm.
    Alarm,
    /// The first statement of this line is about to run.
    Line(u16),
    /// Some other statement is about to run.
    Statement,
    /// A device has called [`Basic::suspend`]. The next run goes on from there.
    Suspended,
    /// The program or command has ended, and any error has been printed. The machine's prompt is due.
    Ready(Option<Box<Fault>>),
    /// The line that was entered needs no answer, and another may be.
    Stored,
}

type Advance = Result<Option<Exit>, Error>;

impl Basic {
    /// Runs until [`Basic::now`] reaches `alarm`, or there is something to report.
    pub fn run(&mut self, devices: &mut dyn Devices, alarm: Cycles, step: Step) -> Exit {
        (self.alarm, self.is_suspended) = (alarm, false);
        loop {
            match self.advance(devices, step) {
                Ok(None) => {}
                Ok(Some(exit)) => {
                    self.publish_line();
                    return exit;
                }
                Err(error) => {
                    if self.hooks.error {
                        self.set_text_pointer(self.site.pointer);
                    }
                    self.fail(error);
                }
            }
        }
    }

    /// Takes one step. Those that come before the test of the alarm cannot follow one another for ever.
    fn advance(&mut self, devices: &mut dyn Devices, step: Step) -> Advance {
        let is_due = self.cycles >= self.alarm;
        match self.phase {
            Phase::Ending(Ending::Failed(ref error)) if self.hooks.error => {
                self.hook_error(devices, error.clone());
                // A hook that fails would be called again at once, so the machine gets a turn first.
                return Ok(self.has_failed().then_some(Exit::Suspended));
            }
            Phase::Ending(Ending::Failed(ref error)) if self.rules.is_typed => self.trap(devices, error.clone()),
            Phase::Ending(_) => return Ok(Some(Exit::Ready(self.report(devices)))),
            _ if self.is_suspended => return Ok(Some(Exit::Suspended)),
            Phase::Trapped(_) => return Ok(Some(Exit::Ready(self.report(devices)))),
            Phase::Idle | Phase::Running => return Ok(Some(Exit::Stored)),
            Phase::Entered(ref mut line) => {
                let line = std::mem::take(line);
                self.store_or_start(devices, &line)?;
            }
            Phase::Between(separator) if !self.is_polling && !self.hooks.between => {
                self.charge(self.rules.costs.poll);
                self.pass(separator)?;
            }
            Phase::Polled(separator) => self.pass(separator)?,
            Phase::Resuming => {
                let mut text = self.scanner(self.text_pointer());
                text.skip_spaces();
                self.phase = Phase::Between(text.at);
            }
            _ if is_due => return Ok(Some(Exit::Alarm)),
            Phase::Between(separator) if self.hooks.between => self.hook_between(devices, separator),
            Phase::Between(separator) => {
                self.phase = Phase::Polled(separator);
                if devices.poll(self) {
                    self.interrupt();
                }
            }
            Phase::Before { separator, is_reported: false } if step != Step::Never => {
                self.phase = Phase::Before { separator, is_reported: true };
                let is_line = self.rules.is_line_end(&self.ram, separator);
                let statement = (step == Step::Statement && !self.is_direct()).then_some(Exit::Statement);
                return Ok(if is_line { Some(Exit::Line(self.line)) } else { statement });
            }
            Phase::Before { separator, .. } => {
                self.last_poke = None;
                if self.is_tracing && self.rules.is_line_end(&self.ram, separator) {
                    self.print_trace(devices)?;
                }
                let site = Site::start_of(Unit::Statement(separator), self.line);
                if self.hooks.statement {
                    self.hook_statement(devices, site);
                } else {
                    self.compile_and_run(devices, site, step)?;
                }
            }
            Phase::Within(site) => self.compile_and_run(devices, Site { line: self.line, ..site }, step)?,
            Phase::Listing { line, last } => self.list_line(devices, line, last)?,
        }
        Ok(None)
    }

    /// Passes a colon, or the end of a line and the header of the next.
    pub(super) fn pass(&mut self, separator: u16) -> Result<(), Error> {
        let starts_line = self.rules.is_line_end(&self.ram, separator);
        let header = separator.wrapping_add(1);
        self.charge(self.rules.lead(starts_line));
        self.abandon_statement();
        self.site = Site::start_of(Unit::Statement(separator), self.line);
        if starts_line && self.tables().link(header).is_none() {
            if self.rules.is_typed {
                self.check_resumed()?;
            }
            self.halt(separator, Ending::Finished);
            return Ok(());
        } else if starts_line {
            self.line = self.tables().line_number(header);
            if std::mem::take(&mut self.is_line_poked) {
                self.ram.disturb();
            }
        } else if self.ram[separator] != b':' && separator != self.rules.before_buffer() {
            return Err(Error::because(Code::Syntax, "expected the end of the statement"));
        }
        self.phase = Phase::Before { separator, is_reported: false };
        Ok(())
    }

    /// Compiles the text of a site if need be, and runs from there for as long as the fast path may.
    fn compile_and_run(&mut self, devices: &mut dyn Devices, site: Site, step: Step) -> Result<(), Error> {
        let profiles = self.cache.instrumentation.profiles || step == Step::Statement;
        let wanted = Instrumentation {
            guards: false,
            profiles,
            notes_variables: self.notes_variables,
            offers_operands: self.hooks.operand,
        };
        let are_operands_new = self.hooks.operand && site.waits == 0 && self.survey_operands(devices, site.unit);
        let is_stale = are_operands_new || self.ram.is_disturbed() || self.is_line_poked;
        if is_stale || wanted != (Instrumentation { guards: false, ..self.cache.instrumentation }) {
            self.empty_cache(wanted);
        }
        let mut instruction = self.reach(site, None);
        if self.cache.stack > self.stack_room() {
            self.empty_cache(Instrumentation { guards: true, ..wanted });
            instruction = self.reach(site, None);
        }
        let changed = || Error::because(Code::Syntax, "the statement was changed while it ran");
        let instruction = instruction.ok_or_else(changed)?;
        let is_watched = step != Step::Never
            || self.is_polling
            || self.is_tracing
            || self.is_line_poked
            || self.hooks.stop_at_statements();
        self.fast_until = if is_watched { Cycles::ZERO } else { self.alarm.min(self.cycles + Entry::FURTHEST_ALARM) };
        let cache = std::mem::take(&mut self.cache);
        let outcome = self.run_compiled(&cache, devices, instruction);
        self.cache = cache;
        outcome
    }

    fn empty_cache(&mut self, instrumentation: Instrumentation) {
        self.cache.empty(instrumentation);
        self.ram.unwatch_all();
    }
}
