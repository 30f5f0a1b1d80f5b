//! Looks for differences between the ROM and basic-run over many programs.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use basic_judge::Kind;

use super::options::{Conditions, Product, spec_by_name};
use crate::differ::{Case, Differ, KeywordErrors, Verdict, report_lines};
use crate::error::{self, Error, Result};
use crate::generate::Grammar;
use crate::listing::Listing;
use crate::spec::{Job, Spec};

/// How many lines of a shrunk program are printed.
const MOST_LINES_SHOWN: usize = 30;

/// Run random programs, or files, on the ROM and on basic-run, and report the differences
#[derive(clap::Args)]
pub struct Search {
    /// Programs, or folders of them, to run in place of random ones
    files: Vec<PathBuf>,
    /// The machine to run them on
    #[arg(long, short, value_parser = spec_by_name())]
    machine: &'static Spec,
    #[command(flatten)]
    product: Product,
    /// How many random programs to run
    #[arg(long, value_name = "N", default_value_t = 100, conflicts_with = "files")]
    count: u64,
    /// The seed of the first; the others count on from it
    #[arg(long, value_name = "N", default_value_t = 1, conflicts_with = "files")]
    seed: u64,
    #[command(flatten)]
    conditions: Conditions,
    /// The largest error in time that is no difference, per cent
    #[arg(long, value_name = "PER_CENT", default_value_t = 0.3)]
    timing: f64,
    /// Show the time of every line of each program that behaves the same
    #[arg(long)]
    lines: bool,
    /// Stop once so many programs have differed
    #[arg(long, value_name = "N")]
    stop_after: Option<usize>,
    /// Shrink and show the first so many programs with each kind of difference
    #[arg(long, value_name = "N", default_value_t = 2)]
    shrink: usize,
    /// Keep each program that differs in this folder, with its recording
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
}

#[derive(Default)]
struct Summary {
    same: usize,
    refused: usize,
    differences: BTreeMap<Kind, usize>,
    whole_run_errors: Vec<f64>,
    keywords: KeywordErrors,
}

impl Search {
    /// Says whether every program that the ROM would run was the same.
    pub fn execute(self) -> Result<bool> {
        let differ = Differ {
            original: self.conditions.power_on_with_neutral_font(self.machine)?,
            basic_run: self.product.basic_run.clone(),
            tolerance: self.timing,
        };
        let (mut summary, mut out) = (Summary::default(), io::stdout().lock());
        for case in self.cases()? {
            let case = case?;
            match differ.judge(&case) {
                Ok(verdict) => self.report(&differ, &case, &verdict, &mut summary, &mut out)?,
                Err(error @ Error::File { .. }) => return Err(error),
                Err(refusal) => {
                    summary.refused += 1;
                    writeln!(out, "{}: not run: {:.120}", case.name, refusal.to_string())?;
                }
            }
            if self.stop_after.is_some_and(|most| summary.different() >= most) {
                break;
            }
        }
        summary.report(self.machine, &mut out)?;
        Ok(summary.same > 0 && summary.different() == 0)
    }

    fn cases(&self) -> Result<Box<dyn Iterator<Item = Result<Case>> + '_>> {
        if self.files.is_empty() {
            let grammar = Grammar::new(self.machine.grammars);
            return Ok(Box::new((self.seed..self.seed.saturating_add(self.count)).map(move |seed| {
                let program = grammar.program(seed);
                let listing = Listing::text(program.text);
                let job = Job { keys: program.keys, ..self.conditions.job(self.machine) };
                Ok(Case { name: format!("{}-{seed}", self.machine.name), listing, job })
            })));
        }
        let files = self.files.iter().map(|path| programs_at(path)).collect::<Result<Vec<_>>>()?.concat();
        Ok(Box::new(files.into_iter().map(|path| {
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            Ok(Case { name, listing: Listing::read(&path)?, job: self.conditions.job(self.machine) })
        })))
    }

    fn report(
        &self,
        differ: &Differ,
        case: &Case,
        verdict: &Verdict,
        summary: &mut Summary,
        out: &mut impl Write,
    ) -> Result<()> {
        if let Some(timing) = &verdict.timing {
            summary.whole_run_errors.extend(timing.drift());
            summary.keywords.add(timing, &case.listing);
            if self.lines {
                report_lines(timing, &case.listing, out)?;
            }
        }
        let Some(difference) = &verdict.difference else {
            summary.same += 1;
            return Ok(());
        };
        writeln!(out, "{}: {difference}", case.name)?;
        self.keep(case, verdict)?;
        let count = summary.differences.entry(difference.kind.clone()).or_default();
        *count += 1;
        if *count <= self.shrink && case.listing.is_text() {
            let small = differ.shrink(case, &difference.kind);
            let verdict = differ.judge(&small)?;
            let Some(difference) = &verdict.difference else { return Ok(()) };
            let keys =
                if case.job.keys.is_empty() { String::new() } else { format!(", with keys {:?}", case.job.keys) };
            writeln!(out, "  shrunk{keys}: {}", difference.detail)?;
            String::from_utf8_lossy(&small.listing.bytes)
                .lines()
                .take(MOST_LINES_SHOWN)
                .try_for_each(|line| writeln!(out, "  | {line}"))?;
            self.keep(&small, &verdict)?;
        }
        Ok(())
    }

    fn keep(&self, case: &Case, verdict: &Verdict) -> Result<()> {
        let Some(folder) = &self.keep else { return Ok(()) };
        std::fs::create_dir_all(folder).map_err(Error::about(folder))?;
        error::write(&folder.join(case.file_name()), &case.listing.bytes)?;
        error::write(&folder.join(format!("{}.json", case.name)), verdict.recording.to_json())
    }
}

/// A file, or the files of a folder but for its recordings.
fn programs_at(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let entries = path.read_dir().map_err(Error::about(path))?.filter_map(|entry| Some(entry.ok()?.path()));
    let mut files: Vec<_> =
        entries.filter(|file| file.is_file() && file.extension() != Some("json".as_ref())).collect();
    files.sort();
    Ok(files)
}

impl Summary {
    fn different(&self) -> usize {
        self.differences.values().sum()
    }

    fn report(&self, spec: &Spec, out: &mut impl Write) -> io::Result<()> {
        self.keywords.report(out)?;
        let mut sizes: Vec<_> = self.whole_run_errors.iter().map(|error| error.abs()).collect();
        sizes.sort_by(f64::total_cmp);
        if let Some(worst) = sizes.last() {
            let (median, bias) =
                (sizes[sizes.len() / 2], self.whole_run_errors.iter().sum::<f64>() / sizes.len() as f64);
            writeln!(out, "whole runs are off by {median:.3}% median, {worst:.3}% worst, {bias:+.3}% on average")?;
        }
        write!(out, "{}: {} of {} are the same", spec.name, self.same, self.same + self.different())?;
        self.differences.iter().try_for_each(|(kind, count)| write!(out, "; {kind}: {count}"))?;
        if self.refused > 0 {
            write!(out, "; {} more did not run on the ROM", self.refused)?;
        }
        writeln!(out)
    }
}
