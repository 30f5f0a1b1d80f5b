//! `basic-run diff OLD NEW`.

mod changes;
mod divergences;
mod git;
mod read_both;

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use basic_analysis::{Change, Comparison, Errata};
use basic_doctor::Lockstep;
use basic_machines::{Config, KeyScript, Machine, Recorder};
use basic_syntax::{Dialect, Program};
use clap::Args;
use clap::builder::styling::{AnsiColor, Style};

pub use self::git::mark_git_arguments;
use self::read_both::ReadBoth;
use crate::error::{Error, Result};
use crate::explain;
use crate::listing::Listing;
use crate::output::{self, Colours, unless_closed};
use crate::run::{MachineOptions, Seed, seconds};

/// What git gives for the side on which a file does not exist.
const NO_FILE: &str = "/dev/null";
/// The sign and the colour of the old program, and of the new.
const SIDES: [(char, Style); 2] = [('-', AnsiColor::Red.on_default()), ('+', AnsiColor::Green.on_default())];

const AFTER_HELP: &str = "\
Give --machine, --program or --convention twice to say one thing of OLD and another of NEW.

With git:
  git difftool -y -x 'basic-run diff'
  git config diff.basic.command 'basic-run diff'    and in .gitattributes: *.bas diff=basic

Exit status: 0 if they are the same, 1 if they differ, 2 for a fault in a file or an option.";

/// The value of `--format`.
#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// For people
    #[default]
    Text,
    /// One JSON object on each row
    Json,
    /// Corrections that --errata applies to OLD to make NEW
    Errata,
}

#[derive(Args)]
#[command(after_help = AFTER_HELP, override_usage = "basic-run diff [OPTIONS] <OLD> <NEW>")]
pub struct Options {
    /// A listing, tape or disk
    old: PathBuf,
    /// Another to compare it with
    new: Option<PathBuf>,
    /// Git gives its diff command seven arguments, or nine for a renamed file.
    #[arg(hide = true)]
    from_git: Vec<PathBuf>,
    /// How to print the differences
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Run both, and show where they first part
    #[arg(long)]
    run: bool,
    /// Press these keys in both runs, such as 'Y{enter}{wait 2}{left}'
    #[arg(long, value_name = "SCRIPT", allow_hyphen_values = true, requires = "run")]
    keys: Option<KeyScript>,
    /// Stop the runs after this much emulated time
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value_t = 600.0, requires = "run")]
    max_seconds: f64,
    #[command(flatten)]
    read: ReadBoth,
    #[command(flatten)]
    machine: MachineOptions,
}

impl Options {
    pub fn run(self) -> Result<ExitCode> {
        if self.run && self.format == Format::Errata {
            return Err(Error::new("--run shows where two runs part, and writes no errata"));
        }
        let old = &self.old;
        let (paths, names) = match (&self.new, &self.from_git[..]) {
            (None, _) if git::is_driver() => return self.tell_git(old, "unmerged"),
            (None, _) => return Err(Error::new("diff compares two files, but one was given")),
            (Some(new), []) => ([old, new], [old, new]),
            (Some(before), [_, _, after, _, _]) => ([before, after], [old, old]),
            (Some(before), [_, _, after, _, _, renamed, _]) => ([before, after], [old, renamed]),
            (_, more) => {
                return Err(Error::new(format_args!("diff compares two files, but {} were given", more.len() + 2)));
            }
        };
        let differs = self.show(paths, &names.map(|name| output::escape(&name.to_string_lossy()).into_owned()));
        // Git takes any status but 0 to mean that its diff command has died, and shows no more files.
        match differs {
            _ if self.from_git.is_empty() => Ok(ExitCode::from(u8::from(differs?))),
            Ok(_) => Ok(ExitCode::SUCCESS),
            Err(error) => self.tell_git(old, format_args!("cannot be compared: {error}")),
        }
    }

    fn tell_git(&self, name: &Path, state: impl Display) -> Result<ExitCode> {
        let message = format!("{}: {state}", name.display());
        match self.format {
            Format::Text => output::print(format_args!("* {}\n", output::escape(&message)))?,
            _ => output::note(message),
        }
        Ok(ExitCode::SUCCESS)
    }

    /// Tells whether the two differ.
    fn show(&self, paths: [&PathBuf; 2], names: &[String; 2]) -> Result<bool> {
        let is_empty =
            |path: &Path| path == Path::new(NO_FILE) || path.metadata().is_ok_and(|it| it.is_file() && it.len() == 0);
        match paths.map(|path| (!is_empty(path)).then_some(path.as_path())) {
            [Some(old), Some(new)] => self.compare(&self.read.read([old, new])?, names),
            [Some(old), None] => self.show_one_sided(old, 0, names),
            [None, Some(new)] => self.show_one_sided(new, 1, names),
            [None, None] => Ok(false),
        }
    }

    fn compare(&self, listings: &[Listing; 2], names: &[String; 2]) -> Result<bool> {
        let [old, new] = listings.each_ref().map(|listing| Ok::<_, Error>((listing.media.dialect, listing.program()?)));
        let (old, new) = (old?, new?);
        if self.run {
            return self.run_both(&Comparison::new(old, new), listings, names);
        }
        self.show_changes([old, new], names)
    }

    /// A file that has been created, deleted or emptied.
    fn show_one_sided(&self, path: &Path, side: usize, names: &[String; 2]) -> Result<bool> {
        let (listing, nothing) = (Listing::read(path, &self.read.options()?[side])?, Program::default());
        let mut programs = [(listing.media.dialect, &nothing); 2];
        programs[side].1 = listing.program()?;
        self.show_changes(programs, names)
    }

    fn show_changes(&self, [old, new]: [(&'static Dialect, &Program); 2], names: &[String; 2]) -> Result<bool> {
        let (changes, dialects) = (Comparison::new(old, new).changes(), [old.0, new.0]);
        unless_closed(match self.format {
            Format::Json => output::print_json(changes.iter().map(|change| changes::json(change, dialects))),
            Format::Errata if old.0.model != new.0.model => {
                Err(Error::new("errata are between programs for one machine"))
            }
            Format::Errata if changes.contains(&Change::Saved) => {
                Err(Error::new("errata correct only lines, and these differ in what was saved with their lines"))
            }
            Format::Errata => output::print(Errata::between(old.0, old.1, new.1)),
            Format::Text if changes.is_empty() => Ok(()),
            Format::Text => output::print(heading(names, dialects) + &changes::text(&changes, dialects)),
        })?;
        Ok(!changes.is_empty())
    }

    fn run_both(&self, comparison: &Comparison, listings: &[Listing; 2], names: &[String; 2]) -> Result<bool> {
        let mut machine = self.machine.clone();
        machine.seed.get_or_insert(Seed::REPEATABLE);
        let enter =
            |listing: &Listing| loaded_machine(listing, &machine.config(listing.model(), listing.needs_disk())?);
        let keys = self.keys.clone().unwrap_or_default();
        let verdict =
            Lockstep::new(comparison, &keys, self.max_seconds).run([enter(&listings[0])?, enter(&listings[1])?]);
        unless_closed(match self.format {
            Format::Json => output::print_json(verdict.divergences.iter().map(divergences::json)),
            Format::Text | Format::Errata => {
                let dialects = listings.each_ref().map(|listing| listing.media.dialect);
                output::print(heading(names, dialects) + &divergences::text(&verdict, &comparison.changes(), listings))
            }
        })?;
        Ok(!verdict.divergences.is_empty())
    }
}

fn loaded_machine(listing: &Listing, config: &Config) -> Result<(Box<dyn Machine>, Recorder)> {
    let mut machine = basic_machines::build(config).map_err(Error::new)?;
    machine.load(explain::runnable(listing)?).map_err(|cause| Error::in_file(listing.path(), cause))?;
    Ok((machine, Recorder::with_files(listing.files_ahead())))
}

fn heading(names: &[String; 2], dialects: [&Dialect; 2]) -> String {
    let row = |side: usize| {
        let signs = SIDES[side].0.to_string().repeat(3);
        Colours::stdout().paint(Style::new().bold(), format_args!("{signs} {} ({})", names[side], dialects[side].model))
            + "\n"
    };
    row(0) + &row(1)
}
