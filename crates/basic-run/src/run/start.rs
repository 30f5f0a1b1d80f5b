//! From the command line to a machine that is ready to run.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use basic_machines::Model;
use basic_session::{MOST_STATE_BYTES, Recording, Session, SessionError, Start};
use clap::Args;

use super::folders;
use super::options::{CourseOptions, MachineOptions, OutputOptions};
use crate::error::{Error, Result};
use crate::listing::{Listing, ListingOptions};
use crate::{explain, output, whole_file};

/// The bytes that tell a saved state from a listing.
const SIGNATURE_BYTES: usize = 64;

// Everything that describes a run, apart from its listing and how it is shown.
#[derive(Args, Clone, Debug)]
pub struct RunOptions {
    #[command(flatten)]
    pub read: ListingOptions,
    #[command(flatten)]
    pub machine: MachineOptions,
    #[command(flatten)]
    pub course: CourseOptions,
    #[command(flatten)]
    pub outputs: OutputOptions,
}

impl RunOptions {
    /// Reads the listing in `file`, if there is one.
    pub fn listing(&self, file: Option<&Path>) -> Result<Option<Listing>> {
        // A pipe is not looked at, since it can be read only once.
        let start = |path: &Path| whole_file::read(path, SIGNATURE_BYTES).unwrap_or_default();
        if let Some(path) = file.filter(|path| path.is_file() && basic_session::is_state(&start(path))) {
            return Err(Error::in_file(path, "this is a saved state, not a listing; give it to --load-state"));
        }
        file.map(|path| Listing::read(path, &self.read)).transpose()
    }

    /// The folder that `--files` names, or else the listing's.
    pub(super) fn home(&self, listing: Option<&Listing>) -> Result<PathBuf> {
        if let Some(folder) = &self.course.files {
            let missing = || Error::in_file(folder, "there is no such folder; --files wants one that exists");
            return if folder.is_dir() { Ok(folder.clone()) } else { Err(missing()) };
        }
        let beside = listing.and_then(Listing::file).or(self.course.load_state.as_deref()).and_then(Path::parent);
        Ok(beside.filter(|folder| folder.is_dir()).unwrap_or(Path::new(".")).to_owned())
    }

    /// The session, with its keys and limits, and what its files are named after.
    pub(super) fn session(&self, listing: Option<&Listing>, home: &Path) -> Result<(Session, String)> {
        self.refuse_overwriting(listing)?;
        let course = &self.course;
        let origin = course.replay.as_deref().or(course.load_state.as_deref()).or(listing.map(Listing::path));
        let blame = |cause: &dyn Display| origin.map_or_else(|| Error::new(cause), |path| Error::in_file(path, cause));
        let recording = course.replay.as_deref().map(|path| self.recording(path, listing)).transpose()?;
        let start = recording.as_ref().map_or_else(|| self.start(listing), |recording| Ok(recording.start.clone()))?;
        let model = start.model().map_err(|cause| blame(&cause))?;
        if let Some(wanted) = self.read.machine.filter(|&wanted| wanted != model) {
            return Err(blame(&format_args!("it was made on the {model} machine, not on {wanted}")));
        }
        let title = listing.map_or_else(|| model.to_string(), Listing::name);
        let storage = folders::storage(home, course.files.is_some(), &title, listing);
        let session = match recording {
            Some(recording) => Session::replay(recording, storage),
            None => Session::new(start, storage),
        };
        let mut session = session.map_err(|cause| match cause {
            SessionError::Config(_) => Error::new(cause),
            _ => blame(&cause),
        })?;
        if self.machine.artifact_colour && !session.spec().has_artifact_colour {
            return Err(Error::new(format_args!("the {model} machine has no artifact colour option")));
        }
        session.show_artifacts(!self.machine.no_artifact_colour);
        self.press_keys(&mut session)?;
        course.max_seconds.into_iter().for_each(|seconds| session.limit_time(seconds));
        course.max_lines.into_iter().for_each(|count| session.limit_lines(count));
        Ok((session, title))
    }

    pub(super) fn press_keys(&self, session: &mut Session) -> Result<()> {
        let pressed = self.course.keys.iter().try_for_each(|keys| session.press_keys(keys));
        pressed.map_err(|cause| Error::new(format_args!("{cause}; take it out of --keys")))
    }

    /// How a run that is no replay begins.
    pub(super) fn start(&self, listing: Option<&Listing>) -> Result<Start> {
        match &self.course.load_state {
            Some(path) => whole_file::read(path, MOST_STATE_BYTES).map(Start::State),
            None => self.power_on(listing),
        }
    }

    pub(super) fn power_on(&self, listing: Option<&Listing>) -> Result<Start> {
        let model = listing.map(Listing::model).or(self.read.machine).unwrap_or(Model::Generic);
        let has_disk = self.read.disk || listing.is_some_and(Listing::needs_disk);
        let program = listing.map(explain::runnable).transpose()?.cloned();
        Ok(Start::PowerOn(self.machine.config(model, has_disk)?, program))
    }

    /// A listing that is given with a recording takes the place of the recorded one, so that a repair can be tried.
    fn recording(&self, path: &Path, listing: Option<&Listing>) -> Result<Recording> {
        let bytes = whole_file::read(path, Recording::MOST_BYTES)?;
        let mut recording = Recording::decode(&bytes).map_err(|cause| Error::in_file(path, cause))?;
        if self.read.disk || self.machine.changes_the_machine() {
            output::note("a replay takes its seed and its machine's options from the recording");
        }
        if let (Start::PowerOn(config, program), Some(listing)) = (&mut recording.start, listing)
            && config.model == listing.model()
            && program.replace(listing.media.program.clone()).as_ref() != Some(&listing.media.program)
        {
            output::note(format_args!(
                "{} is not the recorded program, so the run may differ",
                listing.path().display()
            ));
        }
        Ok(recording)
    }

    /// No file may be written over one that the run needs, or over another of its own.
    fn refuse_overwriting(&self, listing: Option<&Listing>) -> Result<()> {
        // A state or a recording may be brought up to date.
        fn unless_renewed<'a>(read: Option<&'a Path>, written: Option<&Path>) -> Option<&'a Path> {
            read.filter(|read| !written.is_some_and(|written| whole_file::is_same_file(read, written)))
        }
        let (course, outputs) = (&self.course, &self.outputs);
        let mut taken = vec![
            ("the listing itself", listing.and_then(Listing::file)),
            ("the character set", self.machine.charset.as_deref()),
            ("the saved state", unless_renewed(course.load_state.as_deref(), outputs.save_state.as_deref())),
            ("the recording", unless_renewed(course.replay.as_deref(), outputs.record.as_deref())),
        ];
        for path in outputs.paths() {
            if whole_file::is_dash(path) {
                return Err(Error::new("a run's files need names, and - is none; for standard output try /dev/stdout"));
            }
            let is_same = |other: &Path| whole_file::would_replace(path, other);
            if let Some((what, _)) = taken.iter().find(|(_, other)| other.is_some_and(is_same)) {
                return Err(Error::in_file(path, format_args!("this is {what}; give the output another name")));
            }
            taken.push(("named by two options", Some(path)));
        }
        Ok(())
    }
}
