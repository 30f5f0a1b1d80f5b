//! The generic machine as it is saved. These types are a file format, so their names and meanings are fixed.

use basic_vm::microsoft::saved::Interpreter;
use basic_vm::microsoft::{Basic, Version};
use serde::{Deserialize, Serialize};

use super::teletype::{LONGEST_LINE, Teletype};
use crate::input::InputQueue;
use crate::state::StateError;
use crate::teletype::{Purpose, Typing};

#[derive(Serialize, Deserialize)]
pub(crate) struct Altair {
    pub interpreter: Interpreter,
    /// The ASCII codes of the keys that have been pressed and not read.
    pub keys: Vec<u8>,
    /// The line that is being typed.
    pub line: Vec<u8>,
    /// What that line is for; `None` while BASIC runs.
    pub reading: Option<Purpose>,
    /// Whether BREAK has been pressed and not seen.
    pub has_break: bool,
    /// Whether `OK` has yet to be printed.
    pub owes_prompt: bool,
    /// The inputs whose time has not come.
    pub inputs: InputQueue,
}

impl From<&super::Altair> for Altair {
    fn from(machine: &super::Altair) -> Self {
        let typing = &machine.typing;
        Self {
            interpreter: machine.basic.save(),
            keys: typing.keys.clone().into(),
            line: typing.line.clone(),
            reading: typing.reading,
            has_break: typing.has_break,
            owes_prompt: machine.owes_prompt,
            inputs: machine.inputs.clone(),
        }
    }
}

impl Altair {
    pub(super) fn restore(self) -> Result<super::Altair, StateError> {
        if self.line.len() > LONGEST_LINE {
            return Err(StateError("the line that is being typed is longer than the buffer".into()));
        } else if matches!(self.reading, Some(Purpose::Keys(_))) {
            return Err(StateError("this machine cannot wait for single keys".into()));
        }
        let basic =
            Basic::restore(Version::Altair, &self.interpreter).map_err(|cause| StateError(cause.to_string()))?;
        let typing =
            Typing { keys: self.keys.into(), line: self.line, reading: self.reading, has_break: self.has_break };
        Ok(super::Altair { basic, terminal: Teletype, typing, inputs: self.inputs, owes_prompt: self.owes_prompt })
    }
}
