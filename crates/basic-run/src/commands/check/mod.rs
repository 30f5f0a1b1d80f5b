//! `basic-run check`.

mod checksum;
mod findings;
mod xref;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use basic_analysis::{Codes, Scheme};
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use crate::error::Result;
use crate::listing::{Listing, ListingOptions, one_of};
use crate::output::{self, Format, counted_or_no, unless_closed};

const EXAMPLES: &str = "\
Examples:
  basic-run check game.bas
  basic-run check games/*.bas --format json
  basic-run check game.bas --xref
  basic-run check game.bas --checksum ahoy2 --codes table.txt

Exit status: 0 without errors, 1 with an error or a checksum that differs, 2 if a file cannot be read.";

/// How many files are worked on before their reports are printed, in order.
const BATCH: usize = 64;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// Listings, tapes or disks; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print where each variable, function and line is used, instead
    #[arg(long, conflicts_with = "checksum")]
    xref: bool,
    /// Print a magazine's proofreader codes instead, or verify those that stand beside the lines
    #[arg(long, value_name = "SCHEME", ignore_case = true, value_parser = one_of(Scheme::ALL, Scheme::name))]
    checksum: Option<Scheme>,
    /// The printed codes to verify: a line's number and its code on each row
    #[arg(long, value_name = "FILE", requires = "checksum")]
    codes: Option<PathBuf>,
    /// How to print the results
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    read: ListingOptions,
}

/// What there is to print of one file.
#[derive(Default)]
struct Report {
    text: String,
    errors: usize,
    warnings: usize,
}

impl Options {
    pub fn run(self) -> Result<ExitCode> {
        let codes = self.checksum.map(|scheme| checksum::codes(scheme, self.codes.as_deref())).transpose()?;
        let progress = progress_bar(self.files.len());
        let (mut total, mut unreadable) = (Report::default(), 0);
        for batch in self.files.chunks(BATCH) {
            let examine = |path: &PathBuf| self.examine(path, codes.as_ref());
            let results: Vec<_> = batch.par_iter().map(examine).inspect(|_| progress.inc(1)).collect();
            for result in results {
                let Ok((listing, report)) = result.map_err(|error| progress.suspend(|| output::report(&error))) else {
                    unreadable += 1;
                    continue;
                };
                progress.suspend(|| {
                    listing.tell_notes();
                    unless_closed(output::print(&report.text))
                })?;
                total.errors += report.errors;
                total.warnings += report.warnings;
            }
        }
        progress.finish_and_clear();
        let read = self.files.len() - unreadable;
        if self.format == Format::Text && !self.xref && codes.is_none() && read > 0 {
            let files =
                if self.files.len() > 1 { format!(" in {}", counted_or_no(read, "file")) } else { String::new() };
            unless_closed(output::print(format_args!(
                "{}, {}{files}\n",
                counted_or_no(total.errors, "error"),
                counted_or_no(total.warnings, "warning")
            )))?;
        }
        Ok(ExitCode::from(if unreadable > 0 { 2 } else { u8::from(total.errors > 0) }))
    }

    fn examine(&self, path: &Path, codes: Option<&Codes>) -> Result<(Listing, Report)> {
        if let Some(codes) = codes {
            return checksum::report(path, &self.read, codes.clone(), self.format);
        }
        let listing = Listing::read_quietly(path, &self.read)?;
        let report =
            if self.xref { xref::report(&listing, self.format) } else { findings::report(&listing, self.format) };
        Ok((listing, report))
    }
}

/// A bar for several files, which is drawn only on a terminal.
fn progress_bar(files: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("checking {wide_bar} {pos}/{len}");
    style
        .ok()
        .filter(|_| files > 1)
        .map_or(ProgressBar::hidden(), |style| ProgressBar::new(files as u64).with_style(style))
}
