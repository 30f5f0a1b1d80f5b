//! What a debugger answers. A value is a string: a number's digits as PRINT shows them, or text in quotes.

use std::ops::Range;

use basic_machines::ScriptError;
use basic_vm::Place;
use serde::Serialize;

use super::command::Breakpoint;

/// The answer to a [`Command`](super::Command).
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// The caller is to run the machine with the debugger as its watcher, and then ask for
    /// [`Debugger::halt`](super::Debugger::halt).
    Run,
    /// The machine has been taken back in time, to here.
    WentBack(Halt),
    /// A breakpoint has been added.
    Added {
        /// The breakpoint.
        added: NumberedBreakpoint,
        /// Why its expression has no value as yet, if it has none.
        no_value: Option<String>,
    },
    /// All the breakpoints.
    Breakpoints(Vec<NumberedBreakpoint>),
    /// These breakpoints have been removed.
    Deleted(Vec<NumberedBreakpoint>),
    /// The latest statement that met the breakpoint that was asked about.
    Found {
        /// What it did.
        event: Event,
        /// The statement, unless it was a direct command.
        statement: Option<Statement>,
        /// The count for [`Command::Back`](super::Command::Back) that goes to it.
        steps_back: u64,
    },
    /// No statement has met this breakpoint.
    NotFound(Breakpoint),
    /// The expressions and whole arrays that were asked for.
    Values(Vec<NamedValue>),
    /// Every variable and array.
    Variables(Vec<NamedValue>),
    /// The open loops and subroutines, innermost first.
    Stack(Vec<StackFrame>),
    /// Lines of the program.
    Lines(Vec<ProgramLine>),
    /// Bytes of memory.
    Memory {
        /// The address of the first.
        start: u16,
        /// The bytes.
        bytes: Vec<u8>,
    },
    /// The screen as text.
    Screen(String),
    /// The input has been queued.
    Queued,
}

/// A breakpoint that has been set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NumberedBreakpoint {
    /// The number by which it is deleted.
    pub number: usize,
    /// What it looks for.
    pub breakpoint: Breakpoint,
}

/// Where the machine stands, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Halt {
    /// The breakpoint that stopped it, if one did.
    pub hit: Option<Hit>,
    /// Whether the command has run out of the time that [`give_up_after`](super::Debugger::give_up_after) allows.
    pub is_overdue: bool,
    /// The statement that is running or about to; none at the prompt.
    pub statement: Option<Statement>,
}

/// A breakpoint that has been met.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hit {
    /// The breakpoint's number.
    pub number: usize,
    /// What happened.
    pub event: Event,
    /// The statement that did it, unless that is the one about to run.
    pub cause: Option<Place>,
}

/// What met a breakpoint.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// This line is about to start, and this condition holds.
    Reached(u16, Option<String>),
    /// This condition came true.
    CameTrue(String),
    /// This address was given this byte.
    Poked(u16, u8),
    /// This variable was made, with this value.
    Created(String, String),
    /// This array was made.
    Dimensioned(String),
    /// This variable or array is gone.
    Cleared(String),
    /// An expression or element has another value.
    Changed {
        /// The expression, or the element with its subscripts.
        name: String,
        /// Its value before.
        old: String,
        /// Its value now.
        new: String,
    },
}

/// A statement in its line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Statement {
    /// The line's number.
    pub line: u16,
    /// The whole line as listed, unless the program no longer has it.
    pub text: Option<String>,
    /// The bytes of the tokenised line that are the statement.
    pub span: Range<usize>,
    /// The characters of `text` that are the statement.
    pub columns: Range<usize>,
}

/// A line of the program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProgramLine {
    /// Its number.
    pub number: u16,
    /// The line as listed, with its number.
    pub text: String,
    /// Whether the machine stands in it.
    pub is_present: bool,
}

/// An expression, variable or array, with what it holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct NamedValue {
    /// The expression as it was typed, or the name as the machine keeps it.
    pub name: String,
    /// An array's lowest and highest subscript in each dimension.
    pub bounds: Vec<(u16, u16)>,
    /// The value, or the elements with the last subscript changing fastest.
    pub values: Vec<String>,
    /// Whether the array has more elements than those.
    pub is_cut_short: bool,
}

/// An open loop or subroutine.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum StackFrame {
    /// A `GOSUB`, and where it was made.
    Gosub(Place),
    /// A `FOR` loop.
    For {
        /// The variable that counts.
        variable: String,
        /// Its value, if it still has one.
        value: Option<String>,
        /// Its last value.
        limit: String,
        /// What `NEXT` adds.
        step: String,
        /// Where the body begins.
        body: Place,
    },
}

/// Why a command could not be carried out. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DebugError {
    /// The program has no line of this number.
    #[error("there is no line {0}")]
    NoSuchLine(u16),
    /// There was nothing to delete.
    #[error("there is no such breakpoint")]
    NoSuchBreakpoint,
    /// There is no subroutine to finish.
    #[error("no GOSUB is open")]
    NoSubroutine,
    /// There is nothing to go back to.
    #[error("this is the start of the run")]
    AtStart,
    /// The machine has only paper.
    #[error("a teletype has no screen")]
    NoScreen,
    /// Changes are [forbidden](super::Debugger::forbid_changes). This is what was to be changed.
    #[error("a recording cannot hold a change of {0}")]
    Recorded(&'static str),
    /// An address or a byte is no whole number in its range.
    #[error("{expression} is not a whole number from 0 to {most}")]
    OutOfRange {
        /// What was given.
        expression: String,
        /// The largest that would do.
        most: u16,
    },
    /// The key script cannot be read.
    #[error(transparent)]
    Keys(#[from] ScriptError),
    /// The interpreter refused an expression or a change, for this reason.
    #[error("{0}")]
    Refused(String),
}
