//! `basic-run completions SHELL`.

use std::process::ExitCode;

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::CommandLine;
use crate::error::Result;
use crate::output;

#[derive(Args)]
#[command(after_help = "Example:\n  source <(basic-run completions bash)")]
pub struct Options {
    /// The shell
    shell: Shell,
}

impl Options {
    pub fn run(self) -> Result<ExitCode> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut CommandLine::command(), "basic-run", &mut script);
        output::print_bytes(&script).map(|()| ExitCode::SUCCESS)
    }
}
