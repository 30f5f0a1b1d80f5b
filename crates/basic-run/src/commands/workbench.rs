//! `basic-run workbench`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use basic_page::{Project, View};
use clap::Args;
use etcetera::BaseStrategy;

use super::publish::{ProjectOptions, project_of, write_page};
use crate::error::{Error, Result};
use crate::listing::{Listing, read_bytes};
use crate::output;

const EXAMPLES: &str = "\
Examples:
  basic-run workbench                   open it in your browser
  basic-run workbench scan.txt          the same, with a listing in the editor
  basic-run workbench -o index.html     write it for hosting

The workbench keeps your work in the browser, and never changes the file that it was given.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// A listing, tape or disk to begin with, or - for standard input
    file: Option<PathBuf>,
    /// Write the page here, or to standard output for -, and open no browser
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    project: ProjectOptions,
}

impl Options {
    pub fn run(self) -> Result<ExitCode> {
        let project = self.file.as_deref().map(|path| self.open(path)).transpose()?;
        let view = View::Workbench(project.as_ref());
        if let Some(path) = &self.output {
            return write_page(path, view).map(|()| ExitCode::SUCCESS);
        }
        let path = own_page()?;
        write_page(&path, view)?;
        output::note(format_args!("the workbench is {}", path.display()));
        let browser = std::env::var("BROWSER").ok().filter(|browser| !browser.is_empty());
        browser
            .map_or_else(|| open::that_detached(&path), |browser| open::with_detached(&path, browser))
            .map_err(|cause| Error::new(format_args!("cannot start a browser ({cause}); open that file in one")))?;
        Ok(ExitCode::SUCCESS)
    }

    fn open(&self, path: &Path) -> Result<Project> {
        let read = &self.project.read;
        if read.errata.is_some() {
            return self.project.complete(project_of(&Listing::read(path, read)?, read)?);
        }
        let (bytes, options) = (read_bytes(path)?, read.for_file(path));
        let (project, notes) = Project::open(&bytes, &options).map_err(|cause| Error::in_file(path, cause))?;
        output::notes_on(path, notes);
        self.project.complete(project)
    }
}

/// Some browsers keep a page's storage by its path, so the workbench is always written to the same one.
fn own_page() -> Result<PathBuf> {
    let folders = etcetera::choose_base_strategy()
        .map_err(|_| Error::new("there is no home folder to keep the workbench in; -o names a file for it"))?;
    let folder = folders.data_dir().join("basic-run");
    fs::create_dir_all(&folder).map_err(|cause| Error::writing(&folder, &cause))?;
    Ok(folder.join("workbench.html"))
}
