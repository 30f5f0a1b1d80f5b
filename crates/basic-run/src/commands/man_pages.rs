//! `basic-run man-pages FOLDER`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, Command, CommandFactory};
use clap_mangen::Man;

use super::CommandLine;
use crate::error::{Error, Result};
use crate::output_file::{self, Existing};

#[derive(Args)]
#[command(after_help = "Example:\n  basic-run man-pages ~/.local/share/man/man1")]
pub struct Options {
    /// Where to put basic-run.1, and a page for each command
    folder: PathBuf,
}

impl Options {
    pub fn run(self) -> Result<ExitCode> {
        std::fs::create_dir_all(&self.folder).map_err(|cause| Error::writing(&self.folder, &cause))?;
        let mut program = CommandLine::command().disable_help_subcommand(true);
        program.build();
        for command in [&program].into_iter().chain(program.get_subcommands()) {
            write_page(command, &self.folder)?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn write_page(command: &Command, folder: &Path) -> Result<()> {
    let page = Man::new(command.clone()).source(concat!("basic-run ", env!("CARGO_PKG_VERSION")));
    let is_earlier = |old: &Existing| String::from_utf8_lossy(&old.start).contains("\n.TH basic-run");
    let file = output_file::create(&folder.join(page.get_filename()), "a manual page", is_earlier)?;
    let mut text = Vec::new();
    page.render(&mut text).map_err(|cause| file.failure(&cause))?;
    file.finish(&text)
}
