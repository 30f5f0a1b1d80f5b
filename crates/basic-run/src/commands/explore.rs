//! `basic-run explore FILE`.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use annotate_snippets::Level;
use basic_doctor::{Explorer, FoundError, Target};
use basic_machines::Config;
use clap::Args;
use indicatif::ProgressBar;
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::listing::{Listing, ListingOptions};
use crate::output::{self, Colours, Format, counted};
use crate::run::{MachineOptions, Seed, seconds};
use crate::{explain, signals};

/// How long to play if no limit is given.
const USUAL_SECONDS: f64 = 5.0;
/// The time that may then go into shortening the key scripts, as a share of that.
const SHORTENING: f64 = 0.2;
/// How often the tally on a terminal is brought up to date.
const TALLY_INTERVAL: Duration = Duration::from_millis(200);

const AFTER_HELP: &str = "\
Ctrl-C ends the search early, with its report. What the program saves is not written to any file.

Exit status: 0 if no error was found, 1 if any was, 2 for a fault in a file or an option.";

#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub struct Options {
    /// A listing, tape or disk
    file: PathBuf,
    /// Play for this long by the clock on the wall [default: 5]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    seconds: Option<f64>,
    /// Play this many games, which gives the same report on any computer
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// How to print the findings
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    read: ListingOptions,
    #[command(flatten)]
    machine: MachineOptions,
}

impl Options {
    pub fn run(mut self) -> Result<ExitCode> {
        let listing = Listing::read(&self.file, &self.read)?;
        self.machine.seed.get_or_insert(Seed::REPEATABLE);
        let (config, files) = (self.machine.config(listing.model(), listing.needs_disk())?, listing.files_ahead());
        let target = Target {
            dialect: listing.media.dialect,
            program: explain::runnable(&listing)?,
            config: &config,
            files: &files,
        };
        let mut explorer = Explorer::new(target).map_err(|cause| Error::in_file(listing.path(), cause))?;
        signals::catch();
        let limit = self.seconds.unwrap_or(if self.games.is_some() { f64::INFINITY } else { USUAL_SECONDS });
        self.search(&mut explorer, deadline(limit));
        let must_stop = deadline(limit * SHORTENING);
        let mut errors: Vec<FoundError> =
            explorer.errors().par_iter().map(|it| it.shortened(target, &must_stop)).collect();
        errors.sort_by_key(|found| found.fault.place);
        let replay = |found| self.replay(&config, found);
        match self.format {
            Format::Text => {
                let text: String = errors.iter().map(|it| error_text(&listing, it, &replay(it))).collect();
                output::print(text + &summary_text(&explorer))?;
            }
            Format::Json => {
                let rows = errors.iter().map(|it| error_json(it, &replay(it)));
                output::print_json(rows.chain([summary_json(&explorer)]))?;
            }
        }
        Ok(ExitCode::from(u8::from(!errors.is_empty())))
    }

    fn search(&self, explorer: &mut Explorer, must_stop: impl Fn() -> bool) {
        let spinner = ProgressBar::new_spinner();
        let mut next_tally = Instant::now();
        while self.games != Some(explorer.games()) && !explorer.is_exhausted() && !must_stop() {
            explorer.play(&must_stop);
            if Instant::now() >= next_tally {
                spinner.set_message(tally(explorer));
                next_tally = Instant::now() + TALLY_INTERVAL;
            }
        }
        spinner.finish_and_clear();
    }

    /// The command line that runs into an error.
    fn replay(&self, config: &Config, found: &FoundError) -> String {
        let conventions: Vec<&str> = self.read.conventions.iter().map(|convention| convention.name()).collect();
        let valued = [
            ("--machine", Some(config.model.to_string())),
            ("--program", self.read.program.clone()),
            ("--convention", Some(conventions.join(","))),
            ("--errata", self.read.errata.as_deref().map(argument)),
            ("--charset", self.machine.charset.as_deref().map(argument)),
            ("--ram", config.ram.map(|kilobytes| format!("{kilobytes}K"))),
            ("--seed", Some(seed(found))),
            ("--keys", Some(found.keys())),
        ];
        let mut command = format!("basic-run {} --headless", quoted(&argument(&self.file)));
        for (flag, _) in [("--disk", config.disk), ("--ntsc", config.ntsc)].into_iter().filter(|(_, is_set)| *is_set) {
            command += &format!(" {flag}");
        }
        let roms = self.machine.rom.iter().map(|path| ("--rom", Some(argument(path))));
        for (option, value) in valued.into_iter().chain(roms) {
            command
                .extend(value.filter(|value| !value.is_empty()).map(|value| format!(" {option} {}", quoted(&value))));
        }
        command
    }
}

/// Says whether that many seconds have passed, or the user has had enough.
fn deadline(seconds: f64) -> impl Fn() -> bool {
    let start = Instant::now();
    move || {
        if signals::take_interrupt() {
            signals::terminate();
        }
        signals::terminated() || start.elapsed().as_secs_f64() >= seconds
    }
}

/// A path that will not be taken for an option.
fn argument(path: &Path) -> String {
    let text = path.to_string_lossy();
    if text.starts_with('-') && path.exists() { format!("./{text}") } else { text.into() }
}

/// One word for a POSIX shell.
fn quoted(word: &str) -> Cow<'_, str> {
    let is_plain = word.chars().all(|symbol| symbol.is_ascii_alphanumeric() || "-_./,".contains(symbol));
    if is_plain { word.into() } else { format!("'{}'", word.replace('\'', r"'\''")).into() }
}

fn seed(found: &FoundError) -> String {
    found.seed.map_or("power-on".into(), |seed| seed.to_string())
}

fn error_text(listing: &Listing, found: &FoundError, replay: &str) -> String {
    let mut diagnostic = explain::fault(&found.fault, listing.media.dialect, &listing.media.program, Some(listing));
    diagnostic.remarks.push((Level::NOTE.with_name("replay"), replay.to_owned()));
    diagnostic.render(Colours::stdout()) + "\n"
}

fn error_json(found: &FoundError, replay: &str) -> Value {
    let fault = &found.fault;
    json!({
        "kind": "error", "line": fault.place.map(|place| place.line), "message": fault.message, "cause": fault.cause,
        "seed": seed(found), "keys": found.keys(), "replay": replay,
    })
}

/// The lines that were reached, and all that could be.
fn reach(explorer: &Explorer) -> (usize, usize) {
    (explorer.lines().filter(|(_, is_reached)| *is_reached).count(), explorer.lines().count())
}

fn tally(explorer: &Explorer) -> String {
    let (reached, lines) = reach(explorer);
    let (games, errors) = (counted(explorer.games() as usize, "game"), counted(explorer.errors().len(), "error"));
    let percent = (100 * reached).checked_div(lines).unwrap_or(100);
    format!("{games}, {errors}, {reached} of {} reached ({percent}%)", counted(lines, "line"))
}

fn summary_text(explorer: &Explorer) -> String {
    let lines: Vec<(u16, bool)> = explorer.lines().collect();
    let stretch = |run: &[(u16, bool)]| match *run {
        [(only, false)] => Some(only.to_string()),
        [(first, false), .., (last, _)] => Some(format!("{first}-{last}")),
        _ => None,
    };
    let missed: Vec<String> = lines.chunk_by(|one, next| one.1 == next.1).filter_map(stretch).collect();
    let missed = if missed.is_empty() { String::new() } else { format!("never reached: {}\n", missed.join(", ")) };
    format!("{}\n{missed}", tally(explorer))
}

fn summary_json(explorer: &Explorer) -> Value {
    let (reached, lines) = reach(explorer);
    let unreached: Vec<u16> = explorer.lines().filter(|(_, is_reached)| !is_reached).map(|(line, _)| line).collect();
    json!({
        "kind": "summary", "games": explorer.games(), "errors": explorer.errors().len(),
        "lines": lines, "reached": reached, "unreached": unreached,
    })
}
