//! `basic-run fix`.

mod pictures;
mod report;
mod review;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use basic_analysis::{Errata, Review, Scan};
use basic_ocr::{PageRange, is_picture};
use clap::Args;

use crate::error::{Error, Result};
use crate::listing::{ListingOptions, read_errata};
use crate::output::{self, Format, counted_or_no};
use crate::whole_file::WholeFile;
use crate::{output_file, whole_file};

const EXAMPLES: &str = "\
Examples:
  basic-run fix scan.txt --machine coco > game.bas
  basic-run fix page1.jpg page2.jpg --machine c64 --review > game.bas
  basic-run fix magazine.pdf --pages 41-43,97 > game.bas

The listing goes to standard output. Every change, and then all that is in doubt, goes to standard error.
A review starts from the errata in --errata FILE [default: the scan's name with .errata], and writes them back.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// The listing as text, or its pages in order as PNG, JPEG or PDF. None is changed; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Which pages of a PDF, as 3 or 3-5,9 [default: all]
    #[arg(long, value_name = "PAGES", value_delimiter = ',')]
    pages: Vec<PageRange>,
    /// Go through the doubts one by one, the worst first, and keep the result as errata
    #[arg(long)]
    review: bool,
    /// How to print the result; json has each line with its changes and what is left to do
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    read: ListingOptions,
}

impl Options {
    pub fn run(self) -> Result<ExitCode> {
        if self.review && self.files.iter().any(|file| whole_file::is_dash(file)) {
            return Err(Error::new("a review reads its answers from standard input, so the scan must be a file"));
        }
        let name = whole_file::input_name(&self.files[0]);
        let scan = self.scan(name)?;
        output::notes_on(name, scan.notes());
        let mut review = Review::new(basic_analysis::fix(&scan));
        if review.fixed().lines.is_empty() {
            return Err(Error::in_file(name, "there is no BASIC program here: no numbered lines were found"));
        }
        if self.review {
            self.review(&scan, &mut review, name)?;
        } else if let Some(path) = &self.read.errata {
            review.apply(&scan, &read_errata(path)?).map_err(|cause| Error::in_file(path, cause))?;
        }
        let fixed = review.fixed();
        if self.format == Format::Json {
            output::print_json(report::json(&scan, fixed, name))?;
            return Ok(ExitCode::SUCCESS);
        }
        let corrections: Vec<_> = fixed.lines.iter().flat_map(|line| &line.corrections).collect();
        // The doubts come last, where a terminal leaves them in sight.
        let printed = output::print(report::listing(fixed));
        if !self.review {
            corrections.iter().for_each(|correction| output::say(&report::correction(&scan, correction)));
            fixed.doubts.iter().for_each(|doubt| output::say(&report::doubt(&scan, fixed, doubt, name)));
        }
        let advice = if fixed.doubts.is_empty() || self.review { "" } else { "; --review goes through them" };
        let (changes, doubts) =
            (counted_or_no(corrections.len(), "change"), counted_or_no(fixed.doubts.len(), "doubt"));
        output::note(format_args!("made {changes}, and left {doubts}{advice}"));
        printed.map(|()| ExitCode::SUCCESS)
    }

    fn scan(&self, name: &Path) -> Result<Scan> {
        let named = |path: &PathBuf| Ok((path.display().to_string(), whole_file::read_by_kind(path, most_bytes)?));
        let (files, options) = (self.files.iter().map(named).collect::<Result<Vec<_>>>()?, self.read.for_file(name));
        let scan = match &files[..] {
            [(_, bytes)] if !is_picture(bytes) && self.pages.is_empty() => Scan::read(bytes, &options),
            _ => Scan::of_rows(pictures::rows(files, &self.pages)?, &options),
        };
        scan.map_err(|cause| Error::in_file(name, cause))
    }

    fn review(&self, scan: &Scan, review: &mut Review, name: &Path) -> Result<()> {
        let path = self.read.errata.clone().unwrap_or_else(|| self.files[0].with_extension("errata"));
        // The file is claimed first, so that nobody is refused after an hour's work.
        let file: WholeFile = output_file::create(&path, "errata", |existing| Errata::is_heading(&existing.start))?;
        let earlier = if path.is_file() { read_errata(&path)? } else { Errata::default() };
        review.apply(scan, &earlier).map_err(|cause| Error::in_file(&path, cause))?;
        review::conduct(scan, review, name);
        let errata = review.errata(scan).after(earlier);
        file.finish(errata.to_string().as_bytes())?;
        let listing = if scan.as_it_stands().is_some() { name.display().to_string() } else { "what fix prints".into() };
        let entries = counted_or_no(errata.entries.len(), "correction");
        output::note(format_args!("wrote {entries} to {}; --errata applies them to {listing}", path.display()));
        Ok(())
    }
}

fn most_bytes(start: &[u8]) -> usize {
    if is_picture(start) { basic_ocr::MOST_BYTES } else { basic_media::most_bytes(start) }
}
