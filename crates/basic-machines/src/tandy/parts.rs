//! The state that is the same in both machines.

use serde::{Deserialize, Serialize};

use super::clock::Clock;
use super::journal::Journal;
use super::keyboard::Keyboard;

/// The parts that are the same in both machines.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Parts<Task> {
    pub clock: Clock,
    pub keyboard: Keyboard,
    pub journal: Journal,
    /// The last is the one that is going on. With none, the interpreter runs.
    pub activities: Vec<Activity<Task>>,
    pub speaker: f32,
}

impl<Task> Parts<Task> {
    pub fn new(work: u64) -> Self {
        let (keyboard, journal) = Default::default();
        Self { clock: Clock::new(work), keyboard, journal, activities: Vec::new(), speaker: 0.0 }
    }
}

/// Something that takes time and that the interpreter waits for.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Activity<Task> {
    Line(Editor),
    /// SHIFT and `@` hold the program until another key is pressed.
    Paused,
    Own(Task),
}

/// A line that is being typed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Editor {
    pub purpose: Purpose,
    pub text: Vec<u8>,
}

/// Who wants a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Purpose {
    Command,
    Answer,
    MachineCode,
}
