//! `basic-run demo [NAME]`.

use std::process::ExitCode;

use basic_listings::LISTINGS;
use clap::Args;
use clap::builder::PossibleValuesParser;

use crate::error::Result;
use crate::front_ends::DisplayOptions;
use crate::listing::Listing;
use crate::output;
use crate::run::{Run, RunOptions};

#[derive(Args)]
pub struct Options {
    /// Which to play. With none, they are listed
    #[arg(value_parser = PossibleValuesParser::new(LISTINGS.iter().map(|demo| demo.name)), hide_possible_values = true)]
    name: Option<String>,
    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    display: DisplayOptions,
}

impl Options {
    pub fn run(self) -> Result<ExitCode> {
        let Some(demo) = LISTINGS.iter().find(|demo| Some(demo.name) == self.name.as_deref()) else {
            let width = LISTINGS.iter().map(|demo| demo.name.len()).max().unwrap_or(0);
            let rows =
                LISTINGS.iter().map(|demo| format!("{:width$}  {:8}  {}\n", demo.name, demo.machine, demo.summary));
            output::print(rows.collect::<String>() + "\nTo play one: basic-run demo NAME\n")?;
            return Ok(ExitCode::SUCCESS);
        };
        super::run::play(Run::new(Some(Listing::bundled(demo, &self.run.read)?), &self.run)?, &self.display)
    }
}
