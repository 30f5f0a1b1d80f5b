//! Runs one program, as basic-run would without a window.

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use super::options::{Conditions, spec_by_name};
use crate::error::{self, Result};
use crate::listing::Listing;
use crate::recording::screen_text;
use crate::spec::Spec;
use crate::watch::{Views, Watch};

#[derive(clap::Args)]
pub struct Run {
    /// A text listing, or a .prg, .d64, .cas, .c10, .p or .tap file
    #[arg(required = true)]
    file: Option<PathBuf>,
    /// The machine to run it on
    #[arg(long, short, required = true, value_parser = spec_by_name())]
    machine: Option<&'static Spec>,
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
        let (Some(file), Some(spec)) = (&self.file, self.machine) else { unreachable!("both are required") };
        let listing = Listing::read(file)?;
        let glyphs = self.charset.as_deref().map(error::read).transpose()?;
        let mut watch = self.views.any().then(|| Watch::new(self.views));
        let machine = self.conditions.power_on(spec, glyphs.as_deref())?;
        let outcome = machine.run(&listing, &self.conditions.job(spec), watch.as_mut())?;
        if let Some(path) = &self.trace {
            error::write(path, format!("{}\n", outcome.trace))?;
        }
        if let Some(path) = &self.dump_memory {
            error::write(path, *outcome.last.memory.0)?;
        }
        let mut out = BufWriter::new(std::io::stdout().lock());
        match (watch, outcome.last.paper) {
            (Some(watch), _) => watch.report(&mut out)?,
            (None, Some(paper)) => out.write_all(&paper)?,
            (None, None) => writeln!(out, "{}", screen_text(spec, &outcome.last.memory).join("\n").trim_end())?,
        }
        Ok(out.flush()?)
    }
}
