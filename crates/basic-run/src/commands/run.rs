//! `basic-run [FILE]`.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use basic_session::Unwatched;
use clap::{Args, CommandFactory};

use super::CommandLine;
use crate::error::{Error, Result};
use crate::front_ends::{self, Console, DisplayOptions};
use crate::run::{Run, RunOptions, Watch};
use crate::suggest::nearest;
use crate::{output, whole_file};

/// For someone who has typed the command's name and no more.
const WELCOME: &str = "\
basic-run plays old BASIC listings as their machines did. Things to try:
  basic-run demo          list the games that come with it
  basic-run game.bas      run a listing, tape or disk
  basic-run -m c64        switch on another machine
  basic-run --help        see all that it does
This is Microsoft BASIC on a teletype. Type PRINT 2+2, or Ctrl-D to leave.";

#[derive(Args)]
pub struct Options {
    /// A listing, tape or disk, or - for standard input. With none, the machine shows its prompt
    file: Option<PathBuf>,
    /// Caught here so that a mistyped command can be named.
    #[arg(hide = true)]
    surplus: Vec<PathBuf>,
    /// Start again whenever the file is saved
    #[arg(long, requires = "file", conflicts_with_all = ["replay", "load_state"])]
    watch: bool,
    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    display: DisplayOptions,
}

impl Options {
    pub fn run(self) -> Result<ExitCode> {
        if let Some(error) = self.file.as_deref().and_then(|file| mistaken_word(file, &self.surplus)) {
            return Err(error);
        }
        if std::env::args_os().len() == 1 && std::io::stdin().is_terminal() {
            output::say(WELCOME);
        }
        let watch = self.file.as_deref().filter(|_| self.watch).map(|file| self.watch(file)).transpose()?;
        let run = Run::new(self.run.listing(self.file.as_deref())?, &self.run)?;
        play(run.reloading_on(watch), &self.display)
    }

    fn watch(&self, file: &Path) -> Result<Watch> {
        if whole_file::is_dash(file) || file.exists() && !file.is_file() && !file.is_dir() {
            return Err(Error::new("--watch needs a file that can be saved, and not a pipe"));
        }
        Ok(Watch::new([file.to_owned()].into_iter().chain(self.run.read.errata.clone()).collect()))
    }
}

/// Runs a listing to its end.
pub fn play(mut run: Run, display: &DisplayOptions) -> Result<ExitCode> {
    let mut front_end = front_ends::open(&mut run, display, Console::Free)?;
    let outcome = front_ends::play(&mut *front_end, &mut run, &mut Unwatched);
    drop(front_end);
    run.finish(outcome)
}

/// Explains a first argument that seems meant for a command, or a second that should not be there.
fn mistaken_word(first: &Path, surplus: &[PathBuf]) -> Option<Error> {
    let word = first.to_string_lossy();
    let name = word.strip_suffix(".bas").unwrap_or(&word);
    if !first.exists() && basic_listings::LISTINGS.iter().any(|demo| demo.name == name) {
        return Some(Error::new(format_args!("there is no file {word}; did you mean basic-run demo {name}?")));
    }
    if !first.exists() && first.extension().is_none() {
        match nearest(&word, CommandLine::command().get_subcommands().map(clap::Command::get_name)) {
            Some(name) if name == word => return Some(Error::new(format_args!("{name} must come before the options"))),
            Some(name) => {
                return Some(Error::new(format_args!("there is no command or file {word}; did you mean {name}?")));
            }
            None if surplus.is_empty() => {}
            None => return Some(Error::new(format_args!("there is no command {word}; basic-run --help lists them"))),
        }
    }
    let second = surplus.first()?.display();
    Some(Error::new(format_args!("only one file can run at a time, but both {word} and {second} were given")))
}
