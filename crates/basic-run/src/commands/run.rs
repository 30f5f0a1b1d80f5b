//! `basic-run [FILE]`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, CommandFactory};

use super::CommandLine;
use crate::error::{Error, Result};
use crate::hosts::{self, HostOptions};
use crate::listing::Listing;
use crate::session::{Session, SessionOptions};
use crate::suggest::nearest;

#[derive(Args)]
pub struct Options {
    /// A listing, tape or disk, or - for standard input. With none, the machine shows its prompt
    file: Option<PathBuf>,
    /// Caught here so that a mistyped command can be named.
    #[arg(hide = true)]
    surplus: Vec<PathBuf>,
    #[command(flatten)]
    session: SessionOptions,
    #[command(flatten)]
    host: HostOptions,
}

impl Options {
    pub fn run(self) -> Result<ExitCode> {
        if let Some(error) = self.file.as_deref().and_then(|file| mistaken_word(file, &self.surplus)) {
            return Err(error);
        }
        play(self.session.listing(self.file.as_deref())?, &self.session, &self.host)
    }
}

/// Runs a listing to its end.
pub fn play(listing: Option<Listing>, session: &SessionOptions, host: &HostOptions) -> Result<ExitCode> {
    let mut session = Session::new(listing, session)?;
    let mut host = hosts::open(&mut session, host, hosts::Console::Free)?;
    let outcome = hosts::play(&mut *host, &mut session, &mut hosts::Unwatched);
    drop(host);
    session.finish(outcome)
}

/// Explains a first argument that seems meant for a command, or a second that should not be there.
fn mistaken_word(first: &Path, surplus: &[PathBuf]) -> Option<Error> {
    let (word, line) = (first.to_string_lossy(), CommandLine::command());
    let name = word.strip_suffix(".bas").unwrap_or(&word);
    if !first.exists() && basic_listings::LISTINGS.iter().any(|demo| demo.name == name) {
        return Some(Error::new(format_args!("there is no file {word}; did you mean basic-run demo {name}?")));
    }
    if !first.exists() && first.extension().is_none() {
        match nearest(&word, line.get_subcommands().map(clap::Command::get_name)) {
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
