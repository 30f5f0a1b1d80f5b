//! Counts the public programs that behave on basic-run as on the ROM.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::Deserialize;

use super::compare::median;
use super::options::{Repositories, Roms, spec_by_name};
use crate::corpus::{Finding, Program, Trial, Verdict};
use crate::error::{Error, Result};
use crate::listing::Listing;
use crate::machines::SPECS;
use crate::roms::Dumps;
use crate::spec::Spec;
use crate::watch::Selection;

/// The bound on the error of a whole run that the table counts, per cent.
const CLOSE: f64 = 2.0;

/// Play public programs for 60 s with keys, on the ROM and on basic-run, and count those that behave the same
#[derive(clap::Args)]
pub struct Corpus {
    /// Tables of programs, with tabs between the columns machine, repo, commit and path
    #[arg(required = true)]
    tables: Vec<PathBuf>,
    /// The program to judge
    #[arg(long, value_name = "PATH", default_value = "target/release/basic-run")]
    basic_run: PathBuf,
    #[command(flatten)]
    roms: Roms,
    #[command(flatten)]
    repositories: Repositories,
    /// Only this machine's programs
    #[arg(long, short, value_parser = spec_by_name())]
    machine: Option<&'static Spec>,
    /// Only the programs whose text holds this
    #[arg(long, value_name = "TEXT")]
    containing: Option<String>,
    /// Only the programs with these numbers, as the report names them (such as 3 or 3,10-20)
    #[arg(long, value_name = "NUMBERS")]
    only: Option<Selection>,
    /// Only every Nth program
    #[arg(long, value_name = "N", default_value = "1")]
    every: std::num::NonZeroUsize,
    /// Keep the ROM's runs in this folder, and use them again. Empty it when the oracle changes
    #[arg(long, value_name = "DIR")]
    cache: Option<PathBuf>,
    /// Keep each program that differs in this folder, with its keys
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
}

#[derive(Deserialize)]
struct Row {
    machine: String,
    repo: String,
    commit: String,
    path: String,
}

/// `None` if the program was not run.
type Entry = (&'static Spec, Option<Finding>);

impl Corpus {
    pub fn execute(self) -> Result<()> {
        for folder in self.cache.iter().chain(&self.keep) {
            std::fs::create_dir_all(folder).map_err(Error::about(folder))?;
        }
        let dumps = self.roms.dumps()?;
        let rows = self.tables.iter().map(|path| read_table(path)).collect::<Result<Vec<_>>>()?;
        let is_wanted = |&(number, _): &(usize, &Row)| self.only.as_ref().is_none_or(|only| only.contains(number));
        let rows: Vec<_> = (1..).zip(rows.iter().flatten()).filter(is_wanted).step_by(self.every.get()).collect();
        let entries = rows.par_iter().filter_map(|&(number, row)| self.examine(number, row, &dumps).transpose());
        Ok(print_table(&entries.collect::<Result<Vec<_>>>()?, &mut io::stdout().lock())?)
    }

    /// Prints what is wrong with a program, if anything. `None` if it is not among those asked for.
    fn examine(&self, number: usize, row: &Row, dumps: &Dumps) -> Result<Option<Entry>> {
        let is_wanted =
            |spec: &&Spec| spec.name == row.machine && self.machine.is_none_or(|only| only.name == spec.name);
        let Some(spec) = SPECS.into_iter().find(is_wanted) else { return Ok(None) };
        let name = format!("{}-{number}", spec.name);
        let say = |what: String| writeln!(io::stdout(), "{name} ({} {}): {what}", row.repo, row.path);
        let Some(bytes) = self.repositories.read(&row.repo, &row.commit, &row.path) else {
            say("not run: its repository is not under --repos".into())?;
            return Ok(Some((spec, None)));
        };
        let program = Program::new(&self.basic_run, spec, Listing::new(Path::new(&row.path), bytes));
        let holds =
            |wanted: &String| program.as_ref().is_ok_and(|it| it.text().is_ok_and(|text| text.contains(wanted)));
        if !self.containing.as_ref().is_none_or(holds) {
            return Ok(None);
        }
        let keep = self.keep.as_ref().map(|folder| folder.join(&name));
        let trial = Trial { dumps, basic_run: &self.basic_run, cache: self.cache.as_deref(), keep, spec };
        let finding = match program.and_then(|program| trial.examine(&program)) {
            Ok(finding) => finding,
            Err(error @ (Error::File { .. } | Error::MissingRom { .. })) => return Err(error),
            Err(refusal) => {
                return Ok(say(format!("not run: {:.160}", refusal.to_string())).map(|()| Some((spec, None)))?);
            }
        };
        let origin = finding.origin.as_ref().map(|origin| format!("\n    {origin}")).unwrap_or_default();
        match &finding.verdict {
            Verdict::Same { on_the_way: Some(difference), .. } => {
                say(format!("differs on the way: {difference}{origin}"))?
            }
            Verdict::Same { .. } if finding.needs_rom => say("the same with --rom".into())?,
            Verdict::Same { .. } if finding.lacks_file => say("the same up to a missing file".into())?,
            Verdict::Same { timing, .. } => {
                if let Some((drift, worst)) = timing.drift().filter(|drift| drift.abs() > CLOSE).zip(timing.worst()) {
                    say(format!("the same, but {drift:+.2}% in time; {worst}"))?;
                }
            }
            Verdict::KeyTiming(difference) => say(format!("the same only with later keys: {difference}{origin}"))?,
            Verdict::Differs(difference) => say(format!("differs: {difference}{origin}"))?,
        }
        Ok(Some((spec, Some(finding))))
    }
}

fn read_table(path: &Path) -> Result<Vec<Row>> {
    let reader = csv::ReaderBuilder::new().delimiter(b'\t').quoting(false).from_path(path);
    reader.and_then(|reader| reader.into_deserialize().collect()).map_err(io::Error::from).map_err(Error::about(path))
}

#[derive(Default)]
struct Tally {
    not_run: usize,
    same: usize,
    with_fixed_seed: usize,
    with_rom: usize,
    up_to_missing_file: usize,
    differ_on_the_way: usize,
    key_timing: usize,
    differ: usize,
    drifts: Vec<f64>,
}

impl Tally {
    fn add(&mut self, finding: Option<&Finding>) {
        let Some(finding) = finding else { return self.not_run += 1 };
        match &finding.verdict {
            Verdict::Same { timing, on_the_way } => {
                self.same += 1;
                self.with_fixed_seed += usize::from(finding.has_fixed_seed);
                self.with_rom += usize::from(finding.needs_rom);
                self.up_to_missing_file += usize::from(finding.lacks_file);
                self.differ_on_the_way += usize::from(on_the_way.is_some());
                self.drifts.extend(timing.drift().map(f64::abs));
            }
            Verdict::KeyTiming(_) => self.key_timing += 1,
            Verdict::Differs(_) => self.differ += 1,
        }
    }

    fn row(self) -> String {
        let Self { not_run, same, with_fixed_seed, with_rom, up_to_missing_file, .. } = self;
        let Self { differ_on_the_way, key_timing, differ, drifts, .. } = self;
        let run = same + key_timing + differ;
        let share = 100.0 * same as f64 / run.max(1) as f64;
        let close = format!("{} of {}", drifts.iter().filter(|&&drift| drift <= CLOSE).count(), drifts.len());
        let drift = median(drifts).map_or("-".into(), |median| format!("{median:.3}%"));
        let same = format!(
            "{same} ({share:.1}%) | {with_fixed_seed} | {with_rom} | {up_to_missing_file} | {differ_on_the_way}"
        );
        format!("{not_run} | {run} | {same} | {key_timing} | {differ} | {close} | {drift}")
    }
}

fn print_table(entries: &[Entry], out: &mut impl Write) -> io::Result<()> {
    let same = "the same | with a fixed seed | with --rom | up to a missing file | differ on the way";
    writeln!(
        out,
        "\n| machine | not run | run | {same} | key timing | differ | time within {CLOSE}% | median drift |"
    )?;
    writeln!(out, "| --- |{}", " ---: |".repeat(11))?;
    let machines = SPECS.map(|spec| spec.name).into_iter().filter(|name| entries.iter().any(|it| it.0.name == *name));
    for machine in machines.map(Some).chain([None]) {
        let mut tally = Tally::default();
        let chosen = entries.iter().filter(|(spec, _)| machine.is_none_or(|name| name == spec.name));
        chosen.for_each(|(_, finding)| tally.add(finding.as_ref()));
        writeln!(out, "| {} | {} |", machine.unwrap_or("all"), tally.row())?;
    }
    Ok(())
}
