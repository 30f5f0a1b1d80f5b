//! The files that a run leaves. All are opened before it starts, so that a bad path costs nobody a game.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use basic_machines::Picture;
use basic_session::{Recording, Session, Start};

use super::options::OutputOptions;
use crate::error::{Error, Result};
use crate::output;
use crate::output_file::{self, Existing};
use crate::picture::{self, Animation};
use crate::sound::WavFile;
use crate::whole_file::WholeFile;

const MEMORY_BYTES: usize = 1 << 16;

/// The files that were asked for.
#[derive(Default)]
pub struct OutputFiles {
    trace: Option<Trace>,
    gif: Option<Animation>,
    wav: Option<WavFile>,
    screenshot: Option<WholeFile>,
    state: Option<WholeFile>,
    recording: Option<WholeFile>,
    memory: Option<WholeFile>,
}

impl OutputFiles {
    /// Starts the files, and asks the session for what they need.
    pub fn create(options: &OutputOptions, session: &mut Session) -> Result<Self> {
        if options.screenshot.is_some() || options.gif.is_some() {
            session.show_paper();
        }
        let files = Self {
            trace: options.trace.as_deref().map(Trace::create).transpose()?,
            gif: options.gif.as_deref().map(|path| Animation::create(path, session.picture())).transpose()?,
            wav: options.wav.as_deref().map(WavFile::create).transpose()?,
            screenshot: options.screenshot.as_deref().map(picture::create_screenshot).transpose()?,
            state: options.save_state.as_deref().map(create_state).transpose()?,
            recording: options.record.as_deref().map(create_recording).transpose()?,
            memory: options.dump_memory.as_deref().map(create_dump).transpose()?,
        };
        files.trace.iter().for_each(|_| session.trace());
        files.gif.iter().for_each(|_| session.film(Animation::INTERVAL_SECONDS));
        files.wav.iter().for_each(|_| session.listen());
        files.recording.iter().for_each(|_| session.timeline().log_files());
        Ok(files)
    }

    /// Whether pictures are kept as the run goes.
    pub fn is_filmed(&self) -> bool {
        self.gif.is_some()
    }

    pub fn add_line(&mut self, line: u16, cycle: u64) -> Result<()> {
        add_to(&mut self.trace, |trace| trace.add(line, cycle))
    }

    pub fn add_frame(&mut self, picture: Picture) -> Result<()> {
        add_to(&mut self.gif, |gif| gif.add(picture))
    }

    pub fn add_samples(&mut self, samples: &[f32]) -> Result<()> {
        add_to(&mut self.wav, |wav| wav.write(samples))
    }

    /// Completes every file, whichever of them fail.
    pub fn finish(self, session: &Session) -> [Result<()>; 7] {
        let png = || picture::encode_png(&session.picture(), session.spec().pixel_aspect).map_err(Error::new);
        [
            self.state.map_or(Ok(()), |file| file.finish(&session.save_state())),
            self.recording.map_or(Ok(()), |file| finish_recording(file, &session.recording())),
            self.memory.map_or(Ok(()), |file| file.finish(&session.machine().memory())),
            self.screenshot.map_or(Ok(()), |file| file.finish(&png()?)),
            self.trace.map_or(Ok(()), Trace::finish),
            self.gif.map_or(Ok(()), Animation::finish),
            self.wav.map_or(Ok(()), WavFile::finish),
        ]
    }
}

/// Writes to a file that grows with the run, if it was asked for. One that fails is given up at once, so that it never
/// takes its name with a hole in it, and the room that it took is there for the others.
fn add_to<T>(file: &mut Option<T>, write: impl FnOnce(&mut T) -> Result<()>) -> Result<()> {
    file.as_mut().map_or(Ok(()), write).inspect_err(|_| *file = None)
}

pub fn create_state(path: &Path) -> Result<WholeFile> {
    output_file::create(path, "a saved state", |old| basic_session::is_state(&old.start))
}

fn create_recording(path: &Path) -> Result<WholeFile> {
    output_file::create(path, "a recording", |old| Recording::is_one(&old.start))
}

/// An earlier dump has no header to be known by, so it is known by its length and by a zero, which no text holds.
fn create_dump(path: &Path) -> Result<WholeFile> {
    output_file::create(path, "a dump of memory", |old| old.start.len() == MEMORY_BYTES && old.start.contains(&0))
}

/// A recording is made to be passed on, so its maker is told what is in it.
fn finish_recording(file: WholeFile, recording: &Recording) -> Result<()> {
    file.finish(&recording.encode())?;
    let names = recording.journal.file_names();
    if !names.is_empty() {
        output::note(format_args!("the recording holds the files that the program opened: {}", names.join(", ")));
    }
    if matches!(&recording.start, Start::PowerOn(config, _) if !config.rom.is_empty()) {
        output::note("the recording holds your dump of the ROM");
    }
    Ok(())
}

/// The file of line starts.
struct Trace {
    writer: BufWriter<File>,
    file: WholeFile,
}

impl Trace {
    fn create(path: &Path) -> Result<Self> {
        let file = output_file::create(path, "a trace", Self::is_earlier)?;
        Ok(Self { writer: file.writer()?, file })
    }

    fn is_earlier(old: &Existing) -> bool {
        old.start.contains(&b'@') && old.start.iter().all(|byte| b"0123456789@\n".contains(byte))
    }

    fn add(&mut self, line: u16, cycle: u64) -> Result<()> {
        writeln!(self.writer, "{line}@{cycle}").map_err(|cause| self.file.failure(&cause))
    }

    fn finish(mut self) -> Result<()> {
        self.writer.flush().map_err(|cause| self.file.failure(&cause))?;
        self.file.commit()
    }
}
