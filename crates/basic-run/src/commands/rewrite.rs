//! `basic-run renumber` and `basic-run crunch`.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::process::ExitCode;

use annotate_snippets::Level;
use basic_analysis::{Crunching, Document, Hazard, Numbering, RewriteError, Rewritten};
use clap::Args;

use crate::diagnostic::{Diagnostic, Excerpt};
use crate::error::{Error, Result};
use crate::listing::{Listing, ListingOptions, read_bytes};
use crate::output::{self, Colours, counted};

/// The most hazards that are shown. A program with one computed jump usually has many.
const MOST_HAZARDS: usize = 5;

const RENUMBER_EXAMPLES: &str = "\
Examples:
  basic-run renumber game.bas > new.bas
  basic-run renumber game.bas --from 500 --to 599 --start 2000 --step 5

The file is never changed. Exit status: 0, or 2 if nothing was printed.";

const CRUNCH_EXAMPLES: &str = "\
Examples:
  basic-run crunch game.bas > small.bas
  basic-run renumber game.bas --start 0 --step 1 | basic-run crunch - --line-length 80 --abbreviate

The file is never changed. Exit status: 0, 1 if a line is still over --line-length, or 2 if nothing was printed.";

#[derive(Args)]
#[command(after_help = RENUMBER_EXAMPLES)]
pub struct Renumber {
    /// The first new number [default: that of --from, or else 10]
    #[arg(long, value_name = "LINE")]
    start: Option<u16>,
    /// The step from each number to the next [default: 10]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    step: Option<u16>,
    /// Leave the lines below this as they are
    #[arg(long, value_name = "LINE")]
    from: Option<u16>,
    /// Leave the lines above this as they are
    #[arg(long, value_name = "LINE")]
    to: Option<u16>,
    #[command(flatten)]
    source: Source,
}

#[derive(Args)]
#[command(after_help = CRUNCH_EXAMPLES)]
pub struct Crunch {
    /// Join lines up to this many keys, and print a table of their lengths [default: what the machine's editor takes]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    line_length: Option<u16>,
    /// Write each keyword in the shortest way that it can be typed, such as ? and pO
    #[arg(long)]
    abbreviate: bool,
    /// Join no lines, so that computed jumps stay right
    #[arg(long)]
    keep_lines: bool,
    #[command(flatten)]
    source: Source,
}

#[derive(Args)]
struct Source {
    /// A listing, tape or disk, or - for standard input
    file: PathBuf,
    /// Go ahead even where the program may then do something else
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    read: ListingOptions,
}

impl Renumber {
    pub fn run(self) -> Result<ExitCode> {
        let numbering =
            Numbering { force: self.source.force, ..Numbering::new(self.start, self.step, self.from, self.to) };
        self.source.rewrite("renumbered", |document| document.renumber(numbering))?;
        Ok(ExitCode::SUCCESS)
    }
}

impl Crunch {
    pub fn run(self) -> Result<ExitCode> {
        let Self { abbreviate, keep_lines, source, .. } = self;
        let line_length = self.line_length.map(usize::from);
        let crunching = Crunching { line_length, abbreviate, keep_lines, force: source.force };
        let crunched = source.rewrite("crunched", |document| document.crunch(crunching))?;
        Ok(line_length.map_or(ExitCode::SUCCESS, |limit| tell_lengths(&crunched, limit)))
    }
}

/// Writes the table of lengths to standard error, and fails if a line cannot be typed within the limit.
fn tell_lengths(document: &Document, limit: usize) -> ExitCode {
    let lengths = document.line_lengths();
    let mut table = String::from(" line  keys  abbreviated\n");
    for length in &lengths {
        let over =
            length.abbreviated.checked_sub(limit + 1).map_or(String::new(), |over| format!("  {} over", over + 1));
        table += &format!("{:5}  {:4}  {:11}{over}\n", length.line, length.written, length.abbreviated);
    }
    output::say(&table);
    let over = lengths.iter().filter(|length| length.abbreviated > limit).count();
    let verdict = if over == 0 { "none".into() } else { over.to_string() };
    output::note(format_args!("{}, {verdict} of them over {limit} keys", counted(lengths.len(), "line")));
    ExitCode::from(u8::from(over > 0))
}

impl Source {
    /// Prints the new listing, and gives it.
    fn rewrite(
        &self,
        done: &str,
        rewrite: impl FnOnce(&Document) -> std::result::Result<Rewritten, RewriteError>,
    ) -> Result<Document> {
        let bytes = read_bytes(&self.file)?;
        let listing = Listing::of_bytes(&bytes, &self.file, &self.read)?;
        listing.tell_notes();
        let old = Document::of_file(&bytes, listing.media.clone(), &self.read.for_file(listing.path()));
        let Rewritten { document, hazards, notes, .. } = rewrite(&old).map_err(|error| match error {
            RewriteError::Impossible(cause) => Error::in_file(listing.path(), cause),
            RewriteError::Unsafe(hazards) => {
                tell_hazards(&listing, &hazards, &Level::ERROR);
                Error::new(format_args!(
                    "nothing was {done}, as the program might then do something else; --force goes ahead"
                ))
            }
        })?;
        tell_hazards(&listing, &hazards, &Level::WARNING);
        output::notes_on(listing.path(), notes);
        if std::io::stdout().is_terminal() {
            output::print(document.text().lines().map(|row| output::escape(row) + "\n").collect::<String>())?;
        } else {
            output::print_bytes(&document.bytes())?;
        }
        Ok(document)
    }
}

fn tell_hazards(listing: &Listing, hazards: &[Hazard], level: &Level<'static>) {
    for hazard @ Hazard { line, span, .. } in hazards.iter().take(MOST_HAZARDS) {
        let own = listing.media.program.lines.iter().find(|own| own.number == *line);
        let excerpts = Vec::from_iter(own.map(|own| Excerpt::of(listing.path(), listing.media.excerpt(own, *span))));
        let diagnostic = Diagnostic { level: level.clone(), excerpts, ..Diagnostic::error(hazard.to_string()) };
        output::say(&diagnostic.render(Colours::stderr()));
    }
    if hazards.len() > MOST_HAZARDS {
        output::note(format_args!("and so on, in {}", counted(hazards.len() - MOST_HAZARDS, "more line")));
    }
}
