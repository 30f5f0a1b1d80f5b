//! `basic-run publish`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use basic_page::{Attachment, MOST_PAGE_BYTES, PageError, Project, View};
use basic_session::MemoryFolder;
use clap::Args;

use crate::error::{Error, Result};
use crate::listing::{Listing, ListingOptions};
use crate::run::{MachineOptions, Seed};
use crate::{explain, output, output_file, whole_file};

const EXAMPLES: &str = "\
Examples:
  basic-run publish game.bas -o game.html
  basic-run publish game.bas -o game.html --title 'Fox and Geese' --notes about.txt --include scores.dat

The page plays from disk or from any static host. It holds the listing, the rest of its tape or disk, and the files that
are named here, and nothing else. Errata correct the listing, and are shown beside it.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// A listing, tape or disk, or - for standard input
    file: PathBuf,
    /// The page to write, or - for standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    project: ProjectOptions,
}

// What goes into a page with a listing.
#[derive(Args)]
pub(super) struct ProjectOptions {
    /// What to call it [default: the file's name]
    #[arg(long, value_name = "TEXT", requires = "file")]
    title: Option<String>,
    /// A plain text to show beside it, such as how to play
    #[arg(long, value_name = "FILE", requires = "file")]
    notes: Option<PathBuf>,
    /// A file that the program loads; give it once for each
    #[arg(long, value_name = "FILE", requires = "file")]
    include: Vec<PathBuf>,
    #[command(flatten)]
    pub read: ListingOptions,
    #[command(flatten)]
    machine: MachineOptions,
}

impl Options {
    pub fn run(self) -> Result<ExitCode> {
        let listing = Listing::read(&self.file, &self.project.read)?;
        explain::runnable(&listing)?;
        let mut project = self.project.complete(project_of(&listing, &self.project.read)?)?;
        // A program that cannot start is refused here, and not in front of those whom the page was made for.
        let started = project.listing().and_then(|read| project.start(Some(&read), 0, MemoryFolder::default()));
        started.map_err(|cause| Error::in_file(listing.path(), cause))?;
        if whole_file::would_replace(&self.output, &self.file) {
            return Err(Error::in_file(&self.output, "this is the listing itself; give the output another name"));
        }
        make_room(&mut project).map_err(Error::new)?;
        write_page(&self.output, View::Player(&project)).map(|()| ExitCode::SUCCESS)
    }
}

impl ProjectOptions {
    /// Adds all that the options say to a project.
    pub fn complete(&self, mut project: Project) -> Result<Project> {
        let config = self.machine.config(project.machine, project.disk)?;
        basic_machines::build(&config).map_err(Error::new)?;
        if !config.rom.is_empty() {
            return Err(Error::new("a page is for handing out, so it takes no ROM; leave out --rom"));
        }
        (project.ram, project.ntsc, project.monochrome) = (config.ram, config.ntsc, self.machine.no_artifact_colour);
        project.seed = self.machine.seed.map(|seed| match seed {
            Seed::PowerOn => "power-on".to_owned(),
            Seed::Number(number) => number.to_string(),
        });
        project.title = self.title.clone().unwrap_or(project.title);
        project.notes = self.notes.as_deref().map(read_text).transpose()?.unwrap_or(project.notes);
        project.errata = self.read.errata.as_deref().map(read_text).transpose()?.unwrap_or(project.errata);
        let mut media = project.media().map_err(Error::new)?;
        media.charset = config.charset;
        for path in &self.include {
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            if media.attachments.iter().any(|earlier| earlier.name.eq_ignore_ascii_case(&name)) {
                return Err(Error::in_file(path, "another of the included files has this name"));
            }
            media.attachments.push(Attachment { name, bytes: read(path)? });
        }
        project.set_media(&media).map_err(Error::new).map(|()| project)
    }
}

/// Few programs read a disk's sectors themselves, so a page that cannot hold them as well as the files does without.
fn make_room(project: &mut Project) -> std::result::Result<(), PageError> {
    let mut media = project.media()?;
    let view = View::Player(project);
    if media.disk.take().is_some() && basic_page::page(&basic_page::template(view), view).is_err() {
        output::note("the page has room for the disk's files but not its sectors, which a program may read directly");
        project.set_media(&media)?;
    }
    Ok(())
}

pub(super) fn project_of(listing: &Listing, read: &ListingOptions) -> Result<Project> {
    let project = Project::of_listing(&listing.name(), &listing.media, &read.conventions);
    project.map_err(|cause| Error::in_file(listing.path(), cause))
}

fn read(path: &Path) -> Result<Vec<u8>> {
    let bytes = Some(whole_file::read(path, MOST_PAGE_BYTES)?).filter(|bytes| bytes.len() <= MOST_PAGE_BYTES);
    bytes.ok_or_else(|| {
        Error::in_file(path, format_args!("it is larger than a whole page may be, {MOST_PAGE_BYTES} bytes"))
    })
}

fn read_text(path: &Path) -> Result<String> {
    String::from_utf8(read(path)?).map_err(|_| Error::in_file(path, "this is not text in UTF-8"))
}

/// Writes a page, in place of nothing but an earlier one.
pub(super) fn write_page(path: &Path, view: View) -> Result<()> {
    let html = basic_page::page(&basic_page::template(view), view).map_err(Error::new)?;
    if whole_file::is_dash(path) {
        return output::print(html);
    }
    output_file::create(path, "a page", |existing| basic_page::is_page(&existing.start))?.finish(html.as_bytes())
}
