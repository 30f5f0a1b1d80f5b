//! Runs BASIC programs on a user's original ROMs, to measure basic-run against. See `docs/fidelity.md`.
//!
//! It shares the processors and a few chips with the product and nothing else, so that the two cannot share a mistake
//! about BASIC. Its manifest is `.tools/oracle/Cargo.toml`.

mod commands;
mod corpus;
mod differ;
mod emulator;
mod error;
mod generate;
mod judging;
mod keys;
mod listing;
mod machines;
mod memory;
mod recording;
mod repository;
mod roms;
mod run;
mod spec;
mod statistics;
mod suites;
#[cfg(test)]
mod tests;
mod watch;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::Parser;

use crate::error::Error;

fn main() -> ExitCode {
    match commands::CommandLine::parse().execute() {
        Ok(status) => status,
        Err(Error::Output(error)) if error.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("oracle: {error}");
            ExitCode::from(2)
        }
    }
}
