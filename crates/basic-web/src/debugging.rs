//! The debugger and the profiler, which watch every run in the workbench.

use basic_doctor::debug::{Breakpoint, Command, Debugger, Reply};
use basic_doctor::{LineProfile, Profiler};
use basic_machines::{Machine, Step, Stop};
use basic_session::{Session, Watcher};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::json::{Result, message};

/// How far a halted program is to go.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Motion {
    /// To the next breakpoint.
    Onward,
    Step,
    /// A statement, and all of a GOSUB.
    Over,
    /// To the end of this subroutine.
    Out,
    Back,
    /// Back to the last breakpoint.
    Reverse,
}

impl Motion {
    pub fn is_backwards(self) -> bool {
        matches!(self, Self::Back | Self::Reverse)
    }
}

pub struct Debugging {
    debugger: Debugger,
    profiler: Profiler,
}

impl Debugging {
    /// One that lets the program run.
    pub fn new(session: &mut Session) -> Self {
        let dialect = session.dialect();
        let mut debugging = Self { debugger: Debugger::new(dialect), profiler: Profiler::new(dialect) };
        debugging.set_breakpoints(&[], session);
        debugging
    }

    fn execute(&mut self, command: Command, session: &mut Session) -> Result<Reply> {
        self.debugger.execute(command, session.timeline()).map_err(message)
    }

    /// Halts before these lines from now on. One that the running program lacks waits for the next run.
    pub fn set_breakpoints(&mut self, lines: &[u16], session: &mut Session) {
        let added = lines.iter().map(|&line| Command::Break(Breakpoint::Line(line, None)));
        for command in [Command::Delete(None)].into_iter().chain(added).chain([Command::Continue(None)]) {
            _ = self.execute(command, session);
        }
    }

    pub fn go(&mut self, motion: Motion, session: &mut Session) -> Result<()> {
        let command = match motion {
            Motion::Onward => Command::Continue(None),
            Motion::Step => Command::Step(1),
            Motion::Over => Command::Next,
            Motion::Out => Command::Finish,
            Motion::Back => Command::Back(1),
            Motion::Reverse => Command::Reverse,
        };
        // The end of a program counts as a step, but the user wants the statement that led to it.
        if matches!(self.execute(command, session)?, Reply::WentBack(halt) if halt.statement.is_none()) {
            self.execute(Command::Back(1), session)?;
        }
        Ok(())
    }

    /// The value of an expression, or all of `A()`.
    pub fn evaluate(&mut self, expression: &str, session: &mut Session) -> Result<Value> {
        self.execute(Command::Print(vec![expression.to_owned()]), session)
            .map(|reply| items(reply).get(0).cloned().unwrap_or_default())
    }

    pub fn inspect(&mut self, session: &mut Session) -> Value {
        let clock_hz = session.spec().clock_hz;
        let line =
            |it: LineProfile| json!({ "line": it.line, "count": it.count, "seconds": it.cycles as f64 / clock_hz });
        json!({
            "statement": self.debugger.halt(session.machine()).statement,
            "variables": self.execute(Command::Variables, session).ok().map(items),
            "stack": self.execute(Command::Stack, session).ok().map(items),
            "profile": Value::from_iter(self.profiler.lines(session.machine()).into_iter().map(line)),
        })
    }
}

/// The values or the frames that a reply lists.
fn items(reply: Reply) -> Value {
    match reply {
        Reply::Values(values) | Reply::Variables(values) => json!(values),
        Reply::Stack(frames) => json!(frames),
        _ => Value::Null,
    }
}

impl Watcher for Debugging {
    fn step(&self) -> Step {
        Step::Statement
    }

    fn halts(&mut self, machine: &dyn Machine, stop: &Stop) -> bool {
        self.profiler.observe(machine, stop);
        self.debugger.halts(machine, stop)
    }
}
