//! How a run begins.

use basic_machines::{Config, Model};
use basic_syntax::Program;
use serde::{Deserialize, Serialize};

use crate::error::SessionError;
use crate::state_file::{self, State};

/// The first moment of a run.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Start {
    /// A machine is switched on, with or without a program.
    PowerOn(Config, Option<Program>),
    /// The bytes of a saved state.
    State(Vec<u8>),
}

impl Start {
    /// The machine that it is of.
    ///
    /// # Errors
    /// If the state's file is damaged.
    pub fn model(&self) -> Result<Model, SessionError> {
        match self {
            Self::PowerOn(config, _) => Ok(config.model),
            Self::State(bytes) => state_file::model(bytes),
        }
    }

    /// The machine at that moment. A program that is loaded leaves its tape at `tape_position`.
    pub(crate) fn state(&self, tape_position: usize) -> Result<State, SessionError> {
        match self {
            Self::State(bytes) => state_file::decode(bytes),
            Self::PowerOn(config, program) => {
                let mut machine = basic_machines::build(config)?;
                program.iter().try_for_each(|program| machine.load(program))?;
                Ok(State { machine, has_disk: config.disk, tape_position })
            }
        }
    }
}
