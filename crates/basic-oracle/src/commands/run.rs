//! Runs one program, as basic-run would without a window.

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use super::options::{Conditions, model_by_name};
use crate::error::{self, Result};
use crate::keys;
use crate::listing::Listing;
use crate::model::Model;
use crate::recorder::trace_text;
use crate::recording::screen_text;
use crate::watch::{Views, Watch};

#[derive(clap::Args)]
pub struct Run {
    /// A text listing, or a .prg, .cas, .c10, .p or .tap file
    #[arg(required = true)]
    file: Option<PathBuf>,
    /// The machine to run it on
    #[arg(long, short, required = true, value_parser = model_by_name())]
    machine: Option<&'static Model>,
    #[command(flatten)]
    conditions: Conditions,
    /// Write each line start as LINE@CYCLE
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Write all 64K at the stop
    #[arg(long, value_name = "FILE")]
    dump_memory: Option<PathBuf>,
    /// Glyphs to use in place of the ROM's
    #[arg(long, value_name = "FILE")]
    charset: Option<PathBuf>,
    #[arg(long, hide = true)]
    headless: bool,
    #[arg(long, hide = true, value_parser = ["power-on"])]
    seed: Option<String>,
    #[command(flatten)]
    views: Views,
}

impl Run {
    pub fn execute(self) -> Result<()> {
        let (Some(file), Some(model)) = (&self.file, self.machine) else { unreachable!("both are required") };
        let (listing, presses) = (Listing::read(file)?, keys::parse(&self.conditions.keys)?);
        let glyphs = self.charset.as_deref().map(error::read).transpose()?;
        let mut watch = self.views.any().then(|| Watch::new(self.views));
        let machine = self.conditions.power_on(model, glyphs.as_deref())?;
        let outcome = machine.record(&listing, &self.conditions.job(model, &presses), watch.as_mut())?;
        if let Some(path) = &self.trace {
            error::write(path, trace_text(&outcome.trace) + "\n")?;
        }
        if let Some(path) = &self.dump_memory {
            error::write(path, *outcome.memory.0)?;
        }
        let mut out = BufWriter::new(std::io::stdout().lock());
        match (watch, outcome.paper) {
            (Some(watch), _) => watch.report(&mut out)?,
            (None, Some(paper)) => out.write_all(&paper)?,
            (None, None) => writeln!(out, "{}", screen_text(model, &outcome.memory).join("\n").trim_end())?,
        }
        Ok(out.flush()?)
    }
}
