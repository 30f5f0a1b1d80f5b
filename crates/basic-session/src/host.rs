//! What a session's machine sees of the world, and what it has put out.

use std::collections::{BTreeMap, BTreeSet};

use basic_machines::{DirectoryEntry, FileError, FileKind, Host, NullHost, Picture};
use basic_media::{Contents, File};
use basic_syntax::Program;

use crate::files::Files;
use crate::picture::Sheet;
use crate::synth::Synth;

/// The most different notes from the machine that are passed on, since a program can cause any number.
const MOST_MACHINE_NOTES: usize = 20;
/// The most notes of any kind. It is more than a run can save, so every file that changes is named.
const MOST_NOTES: usize = 4000;
/// The bytes that the printer holds before they are added to its file.
const PRINTER_BUFFER: usize = 1 << 20;

/// Something that has happened in a run.
#[derive(Debug, PartialEq, Eq)]
pub enum Event {
    /// Something that the user should know, in a line. None comes twice.
    Note(String),
    /// This line has started at this cycle; see [`Session::trace`](crate::Session::trace).
    Line(u16, u64),
    /// The next picture of a film; see [`Session::film`](crate::Session::film).
    Frame(Picture),
}

/// The [`Host`] of a session.
pub struct SessionHost {
    pub files: Files,
    pub events: Vec<Event>,
    /// What the teletype has printed and no front end has taken yet, with the times.
    pub paper: Vec<(u64, u8)>,
    /// The same as a picture, if one is wanted.
    pub sheet: Option<Sheet>,
    /// Present if anyone listens.
    pub synth: Option<Synth>,
    /// The latest note, until it has been shown on the screen.
    pub news: Option<String>,
    /// The program that was last loaded or saved, which needs no rescue when the run ends.
    pub safe_program: Option<Program>,
    /// Why each file that the program tried to save is not there, by its name.
    pub lost: BTreeMap<String, String>,
    printed: String,
    notes: BTreeSet<String>,
    machine_notes: usize,
}

impl SessionHost {
    pub fn new(files: Files) -> Self {
        Self {
            files,
            events: Vec::new(),
            paper: Vec::new(),
            sheet: None,
            synth: None,
            news: None,
            safe_program: None,
            lost: BTreeMap::new(),
            printed: String::new(),
            notes: BTreeSet::new(),
            machine_notes: 0,
        }
    }

    /// Tells the user something, and says whether it was new.
    pub fn tell(&mut self, text: String) -> bool {
        let is_new = self.notes.len() < MOST_NOTES && self.notes.insert(text.clone());
        if is_new {
            self.news = Some(text.clone());
            self.events.push(Event::Note(text));
        }
        is_new
    }

    /// Adds what has been printed to the printer's file.
    pub fn flush_printer(&mut self) {
        let text = std::mem::take(&mut self.printed);
        if !text.is_empty()
            && let Err(cause) = self.files.print(&text)
        {
            self.lost.insert(self.files.printer_path(), cause);
        }
    }

    /// Passes on what the files have to tell. A machine has only a few words for a file that failed, and some have
    /// none at all, so the cause is news however often it happens.
    fn explained<T>(&mut self, outcome: Result<T, FileError>) -> Result<T, FileError> {
        std::mem::take(&mut self.files.notes).into_iter().for_each(|note| _ = self.tell(note));
        if let Err(FileError::Failed(cause)) = &outcome {
            self.tell(cause.clone());
            self.news = Some(cause.clone());
        }
        outcome
    }

    fn note_program(&mut self, file: &File) {
        if let Contents::Program(program) = &file.contents {
            self.safe_program = Some(program.clone());
        }
    }

    fn was_read(&mut self, outcome: Result<File, FileError>) -> Result<File, FileError> {
        self.explained(outcome).inspect(|file| self.note_program(file))
    }
}

impl Host for SessionHost {
    fn paper(&mut self, at: u64, code: u8) {
        self.paper.push((at, code));
        if let Some(sheet) = &mut self.sheet {
            sheet.print(code);
        }
    }

    fn printer(&mut self, text: &str) {
        if self.printed.is_empty() && !text.is_empty() {
            self.tell(format!("what is printed goes into {} as the run ends", self.files.printer_path()));
        }
        self.printed.push_str(text);
        if self.printed.len() >= PRINTER_BUFFER {
            self.flush_printer();
        }
    }

    fn listens(&self) -> bool {
        self.synth.is_some()
    }

    fn sound(&mut self, at: u64, level: f32) {
        if let Some(synth) = &mut self.synth {
            synth.step(at, level);
        }
    }

    fn note(&mut self, text: &str) {
        if self.machine_notes < MOST_MACHINE_NOTES {
            self.machine_notes += usize::from(self.tell(text.to_owned()));
        }
    }

    fn read_file(&mut self, name: &str, kind: FileKind) -> Result<File, FileError> {
        let outcome = self.files.read(name, kind);
        self.was_read(outcome)
    }

    fn write_file(&mut self, file: File) -> Result<(), FileError> {
        let outcome = self.files.write(&file);
        match &outcome {
            Ok(()) => {
                self.lost.remove(&file.name);
                self.note_program(&file);
            }
            Err(cause) if self.lost.len() < MOST_NOTES => _ = self.lost.insert(file.name, cause.clone()),
            Err(_) => {}
        }
        self.explained(outcome.map_err(FileError::Failed))
    }

    fn remove_file(&mut self, name: &str) -> Result<(), FileError> {
        let outcome = self.files.remove(name);
        self.explained(outcome)
    }

    fn directory(&mut self) -> Vec<DirectoryEntry> {
        self.files.directory()
    }

    fn read_entry(&mut self, entry: &DirectoryEntry) -> Result<File, FileError> {
        let outcome = self.files.read_entry(entry);
        self.was_read(outcome)
    }

    fn read_sector(&mut self, track: u8, sector: u8) -> Result<Vec<u8>, FileError> {
        let outcome = match &self.files.disk {
            Some(disk) => disk.sector(track, sector).map(<[u8]>::to_vec).ok_or(FileError::NotFound),
            None => NullHost.read_sector(track, sector),
        };
        self.explained(outcome)
    }
}
