//! Counts the public programs that behave on basic-run as on the ROM.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::Deserialize;

use super::options::{Product, Repositories, Roms, spec_by_name};
use crate::corpus::{CLOSE, Entry, Finding, Program, Trial, Verdict, print_table};
use crate::error::{Error, Result};
use crate::listing::Listing;
use crate::machines::spec_named;
use crate::roms::Dumps;
use crate::spec::Spec;
use crate::watch::Selection;

/// Play public programs for 60 s with keys, on the ROM and on basic-run, and count those that behave the same
#[derive(clap::Args)]
pub struct Corpus {
    /// Tables of programs, with tabs between the columns machine, repo, commit and path
    #[arg(required = true)]
    tables: Vec<PathBuf>,
    #[command(flatten)]
    product: Product,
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
        let is_wanted = |spec: &&Spec| self.machine.is_none_or(|only| only.name == spec.name);
        let Some(spec) = spec_named(&row.machine).filter(is_wanted) else { return Ok(None) };
        let name = format!("{}-{number}", spec.name);
        let say = |what: String| writeln!(io::stdout(), "{name} ({} {}): {what}", row.repo, row.path);
        let Some(bytes) = self.repositories.read(&row.repo, &row.commit, &row.path) else {
            say("not run: its repository is not under --repos".into())?;
            return Ok(Some((spec, None)));
        };
        let program = Program::new(&self.product.basic_run, spec, Listing::new(Path::new(&row.path), bytes));
        let holds =
            |wanted: &String| program.as_ref().is_ok_and(|it| it.text().is_ok_and(|text| text.contains(wanted)));
        if !self.containing.as_ref().is_none_or(holds) {
            return Ok(None);
        }
        let keep = self.keep.as_ref().map(|folder| folder.join(&name));
        let trial = Trial { dumps, basic_run: &self.product.basic_run, cache: self.cache.as_deref(), keep, spec };
        let finding = match program.and_then(|program| trial.examine(&program)) {
            Ok(finding) => finding,
            Err(error @ (Error::File { .. } | Error::MissingRom { .. })) => return Err(error),
            Err(refusal) => {
                say(format!("not run: {:.160}", refusal.to_string()))?;
                return Ok(Some((spec, None)));
            }
        };
        remark(&finding).map(say).transpose()?;
        Ok(Some((spec, Some(finding))))
    }
}

/// What there is to say of a program, unless it is simply the same.
fn remark(finding: &Finding) -> Option<String> {
    let origin = finding.origin.as_ref().map(|origin| format!("\n    {origin}")).unwrap_or_default();
    Some(match &finding.verdict {
        Verdict::Same { on_the_way: Some(difference), .. } => format!("differs on the way: {difference}{origin}"),
        Verdict::Same { .. } if finding.needs_rom => "the same with --rom".into(),
        Verdict::Same { .. } if finding.lacks_file => "the same up to a missing file".into(),
        Verdict::Same { timing, .. } => {
            let (drift, worst) = timing.drift().filter(|drift| drift.abs() > CLOSE).zip(timing.worst())?;
            format!("the same, but {drift:+.2}% in time; {worst}")
        }
        Verdict::KeyTiming(difference) => format!("the same only with later keys: {difference}{origin}"),
        Verdict::Differs(difference) => format!("differs: {difference}{origin}"),
    })
}

fn read_table(path: &Path) -> Result<Vec<Row>> {
    let reader = csv::ReaderBuilder::new().delimiter(b'\t').quoting(false).from_path(path);
    reader.and_then(|reader| reader.into_deserialize().collect()).map_err(io::Error::from).map_err(Error::about(path))
}
