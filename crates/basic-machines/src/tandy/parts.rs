//! The state that is the same in every machine of the family.

use basic_time::Cycles;
use basic_vm::Fault;

use super::clock::Clock;
use super::keyboard::Keyboard;
use super::undo::UndoLog;

/// The parts that every board has.
#[derive(Clone)]
pub(crate) struct Parts<Cpu, Task> {
    pub clock: Clock,
    pub keyboard: Keyboard,
    pub undo: UndoLog,
    /// The last is the one that is going on. With none, the interpreter runs.
    pub activities: Vec<Activity<Cpu, Task>>,
    /// A reason to stop, which is held back until the clock has caught up with it.
    pub report: Option<Report>,
    /// What the host is told, when the machine first runs, of how the program was loaded.
    pub notes: Vec<String>,
    /// The level that the host was last told of.
    pub speaker: f32,
    pub nesting: Nesting,
    /// The user's own glyphs.
    pub charset: Option<Vec<u8>>,
}

impl<Cpu, Task> Parts<Cpu, Task> {
    pub fn new(clock: Clock, charset: Option<Vec<u8>>) -> Self {
        let (keyboard, undo, notes, nesting) = Default::default();
        Self { clock, keyboard, undo, activities: Vec::new(), report: None, notes, speaker: 0.0, nesting, charset }
    }
}

/// Something that takes time and that the interpreter waits for.
#[derive(Clone)]
pub(crate) enum Activity<Cpu, Task> {
    Line(Editor),
    /// SHIFT and `@` hold the program until another key is pressed.
    Paused,
    /// Machine code that has not returned.
    Code(Cpu, Caller),
    /// Something that only one board does.
    Task(Task),
}

/// A line that is being typed.
#[derive(Clone, Debug)]
pub(crate) struct Editor {
    pub purpose: Purpose,
    pub text: Vec<u8>,
}

/// Who wants a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Command,
    Answer,
    MachineCode,
}

/// What called machine code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Caller {
    Statement,
    /// `USR`, which wants a value back.
    Function,
    Interrupt,
    /// A hook before a statement. If the code returns to BASIC, it has carried the statement out.
    StatementHook,
    /// The line editor, which wants a key from the hook for input.
    Editor,
}

/// What [`Machine::run`](crate::Machine::run) is about to return.
#[derive(Clone, Debug)]
pub(crate) enum Report {
    Line(u16),
    Statement,
    Ready(Option<Box<Fault>>),
}

/// The machine code that is being run in the middle of other work. There is none whenever the host has control.
#[derive(Clone, Debug, Default)]
pub(crate) struct Nesting {
    /// How many such calls are open, one inside another.
    pub depth: u8,
    /// The time that they have taken since the host could last have had control.
    pub time: Cycles,
    /// The addresses of the hooks among them.
    pub hooks: Vec<u16>,
}
