//! Replays recordings on basic-run, and reports the judge's verdicts.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use basic_judge::{Difference, Recording, Source, Timing};
use rayon::prelude::*;
use walkdir::WalkDir;

use super::options::{Product, Repositories};
use crate::error::{self, Error, Result};
use crate::statistics::median;

/// The tighter bound on the error in time that the table also counts, per cent.
const CLOSE: f64 = 0.3;

/// Replay recordings on basic-run, and say where it differs from the original machine. Needs no ROM
#[derive(clap::Args)]
pub struct Compare {
    /// Recordings, or folders of them
    #[arg(required = true)]
    recordings: Vec<PathBuf>,
    #[command(flatten)]
    product: Product,
    #[command(flatten)]
    repositories: Repositories,
    /// The largest error in time with which a case holds, per cent
    #[arg(long, value_name = "PER_CENT", default_value_t = basic_judge::TOLERANCE)]
    timing: f64,
    /// The share of the cases that must hold, per cent
    #[arg(long, value_name = "PER_CENT", default_value_t = 100.0)]
    share: f64,
    /// Print a Markdown table by machine, and not the cases
    #[arg(long)]
    table: bool,
}

struct Case {
    path: PathBuf,
    machine: String,
    /// `None` if the program's repository is not to hand.
    verdict: Option<std::result::Result<Timing, Difference>>,
}

impl Case {
    fn timing(&self) -> Option<&Timing> {
        self.verdict.as_ref()?.as_ref().ok()
    }

    fn error(&self) -> Option<f64> {
        Some(self.timing()?.worst()?.per_cent)
    }
}

fn count_held(cases: &[&Case], tolerance: f64) -> usize {
    cases.iter().filter_map(|case| case.timing()).filter(|timing| timing.difference(tolerance).is_none()).count()
}

impl Compare {
    /// Says whether enough of the cases hold.
    pub fn execute(self) -> Result<bool> {
        let cases: Vec<Case> = self.paths()?.par_iter().map(|path| self.replay(path)).collect::<Result<_>>()?;
        let (all, mut by_machine) = (Vec::from_iter(&cases), BTreeMap::<_, Vec<_>>::new());
        cases.iter().for_each(|case| by_machine.entry(case.machine.as_str()).or_default().push(case));
        let mut out = io::stdout().lock();
        if self.table {
            self.print_table(by_machine.into_iter().chain([("all", all.clone())]), &mut out)?;
        } else {
            cases.iter().try_for_each(|case| self.print_fault(case, &mut out))?;
            by_machine.iter().try_for_each(|(machine, cases)| print_summary(machine, cases, &mut out))?;
        }
        let absent = cases.iter().filter(|case| case.verdict.is_none()).count();
        if absent > 0 {
            writeln!(out, "{absent} were not run, for want of their repositories")?;
        }
        let held = count_held(&all, self.timing);
        writeln!(out, "{held} of {} hold, with time within {}%", cases.len(), self.timing)?;
        Ok(100.0 * held as f64 >= self.share * cases.len() as f64)
    }

    fn paths(&self) -> Result<Vec<PathBuf>> {
        let mut paths = Vec::new();
        for root in &self.recordings {
            for entry in WalkDir::new(root).sort_by_file_name() {
                let path = entry.map_err(io::Error::from).map_err(Error::about(root))?.into_path();
                paths.extend(Some(path).filter(|path| path.extension() == Some("json".as_ref())));
            }
        }
        if paths.is_empty() { Err(Error::NoRecordings) } else { Ok(paths) }
    }

    fn replay(&self, path: &Path) -> Result<Case> {
        let recording =
            Recording::from_json(&error::read(path)?).map_err(io::Error::from).map_err(Error::about(path))?;
        let listing = match &recording.listing {
            Source::File(name) => Some(error::read(&path.with_file_name(name))?),
            Source::Public { repo, commit, path } => self.repositories.read(repo, commit, path),
        };
        let judge = |listing: Vec<u8>| {
            let replay = basic_judge::replay(&self.product.basic_run, &recording, &listing)?;
            Ok(replay.and_then(|replay| basic_judge::judge(&recording, &listing, &replay)))
        };
        let verdict = listing.map(judge).transpose().map_err(Error::about(&self.product.basic_run))?;
        Ok(Case { path: path.to_owned(), machine: recording.machine, verdict })
    }

    fn print_fault(&self, case: &Case, out: &mut impl Write) -> io::Result<()> {
        let fault = match &case.verdict {
            None => Some("its repository is not under --repos".into()),
            Some(Err(difference)) => Some(difference.to_string()),
            Some(Ok(timing)) => timing.difference(self.timing).map(|difference| difference.to_string()),
        };
        fault.map_or(Ok(()), |fault| writeln!(out, "{}: {fault}", case.path.display()))
    }

    fn print_table<'a>(
        &self,
        rows: impl Iterator<Item = (&'a str, Vec<&'a Case>)>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let held = format!("held ({}%) | within {CLOSE}%", self.timing);
        writeln!(out, "| machine | cases | behave the same | {held} | median error | median drift |")?;
        writeln!(out, "| --- |{}", " ---: |".repeat(6))?;
        for (machine, cases) in rows {
            let [same, held, close] = [f64::INFINITY, self.timing, CLOSE].map(|bound| count_held(&cases, bound));
            let errors = median(cases.iter().filter_map(|case| case.error()).collect());
            let drifts = median(cases.iter().filter_map(|case| case.timing()?.drift()).map(f64::abs).collect());
            let [error, drift] = [errors, drifts].map(|median| median.map_or("-".into(), |it| format!("{it:.3}%")));
            let close = 100.0 * close as f64 / cases.len() as f64;
            writeln!(out, "| {machine} | {} | {same} | {held} | {close:.1}% | {error} | {drift} |", cases.len())?;
        }
        writeln!(out)
    }
}

fn print_summary(machine: &str, cases: &[&Case], out: &mut impl Write) -> io::Result<()> {
    write!(out, "{machine}: {} of {} behave the same", count_held(cases, f64::INFINITY), cases.len())?;
    let errors: Vec<f64> = cases.iter().filter_map(|case| case.error()).collect();
    let worst = errors.iter().copied().fold(0.0, f64::max);
    match median(errors) {
        Some(median) => writeln!(out, "; time off by {median:.2}% median, {worst:.2}% worst"),
        None => writeln!(out),
    }
}
