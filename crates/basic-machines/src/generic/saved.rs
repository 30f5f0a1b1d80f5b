//! The generic machine as it is saved. These types are a file format, so their names and meanings are fixed.

use basic_vm::microsoft::saved::Interpreter;
use basic_vm::microsoft::{Basic, Version};
use serde::{Deserialize, Serialize};

use super::teletype::{LONGEST_LINE, Purpose, Teletype};
use crate::input::InputQueue;
use crate::state::StateError;

#[derive(Serialize, Deserialize)]
pub(crate) struct Altair {
    pub interpreter: Interpreter,
    /// The ASCII codes of the keys that have been pressed and not read.
    pub keys: Vec<u8>,
    /// The line that is being typed.
    pub line: Vec<u8>,
    /// What that line is for; `None` while BASIC runs.
    pub reading: Option<Reading>,
    /// Whether BREAK has been pressed and not seen.
    pub has_break: bool,
    /// Whether `OK` has yet to be printed.
    pub owes_prompt: bool,
    /// The inputs whose time has not come.
    pub inputs: InputQueue,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Reading {
    /// A command or a numbered line, at the prompt.
    Command,
    /// The answer to `INPUT`.
    Answer,
}

impl From<&super::Altair> for Altair {
    fn from(machine: &super::Altair) -> Self {
        let teletype = &machine.terminal;
        Self {
            interpreter: machine.basic.save(),
            keys: teletype.keys.clone().into(),
            line: teletype.line.clone(),
            reading: teletype.reading.map(|purpose| match purpose {
                Purpose::Command => Reading::Command,
                Purpose::Answer => Reading::Answer,
            }),
            has_break: teletype.has_break,
            owes_prompt: machine.owes_prompt,
            inputs: machine.inputs.clone(),
        }
    }
}

impl Altair {
    pub(super) fn restore(self) -> Result<super::Altair, StateError> {
        if self.line.len() > LONGEST_LINE {
            return Err(StateError("the line that is being typed is longer than the buffer".into()));
        }
        let basic =
            Basic::restore(Version::Altair, &self.interpreter).map_err(|cause| StateError(cause.to_string()))?;
        let reading = self.reading.map(|reading| match reading {
            Reading::Command => Purpose::Command,
            Reading::Answer => Purpose::Answer,
        });
        let teletype = Teletype { keys: self.keys.into(), line: self.line, reading, has_break: self.has_break };
        Ok(super::Altair { basic, terminal: teletype, inputs: self.inputs, owes_prompt: self.owes_prompt })
    }
}
