//! The `basic-run` command: the only part of the project that touches files, the wall clock, a window or a speaker.
//!
//! `commands` has a file for each subcommand. A `run` ties a session to its listing and its files, and one of the
//! `front_ends` drives it for a person or a pipe. `lsp` serves an editor.

mod commands;
mod diagnostic;
mod error;
mod explain;
mod front_ends;
mod listing;
mod lsp;
mod output;
mod output_file;
mod picture;
mod prompt;
mod run;
mod signals;
mod sound;
mod suggest;
mod whole_file;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    signals::survive_size_limit();
    let arguments = commands::mark_git_arguments(std::env::args_os().collect());
    commands::CommandLine::parse_from(arguments).run().unwrap_or_else(|error| output::report(&error))
}
