//! Makes a recording, as `tests/recorder/record` does with MAME.

use std::io::Write;
use std::path::PathBuf;

use super::options::{Conditions, model_by_name};
use crate::error::{self, Result};
use crate::keys;
use crate::listing::Listing;
use crate::model::Model;
use crate::recording::Recording;

/// Write the recording of a program as JSON, for `compare` to replay
#[derive(clap::Args)]
pub struct Record {
    /// The machine to run it on
    #[arg(value_parser = model_by_name())]
    machine: &'static Model,
    /// A text listing, or a .prg, .cas, .c10, .p or .tap file
    file: PathBuf,
    #[command(flatten)]
    conditions: Conditions,
    /// Also write all 64K at the stop
    #[arg(long, value_name = "FILE")]
    dump_memory: Option<PathBuf>,
    /// Where the recording goes [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Record {
    pub fn execute(self) -> Result<()> {
        let (listing, presses) = (Listing::read(&self.file)?, keys::parse(&self.conditions.keys)?);
        let job = self.conditions.job(self.machine, &presses);
        let outcome = self.conditions.power_on_with_neutral_font(self.machine)?.record(&listing, &job, None)?;
        if let Some(path) = &self.dump_memory {
            error::write(path, *outcome.memory.0)?;
        }
        let name = self.file.file_name().unwrap_or_default().to_string_lossy();
        let json = Recording::new(self.machine, &name, &self.conditions.keys, &job, &outcome).to_json()?;
        match &self.output {
            Some(path) => error::write(path, json),
            None => Ok(std::io::stdout().write_all(&json)?),
        }
    }
}
