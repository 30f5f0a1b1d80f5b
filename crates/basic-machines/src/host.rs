//! The world outside a machine.

use basic_media::{Contents, File};
use serde::{Deserialize, Serialize};

/// Which kind of file a program asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FileKind {
    /// [`Contents::Program`].
    Program,
    /// [`Contents::Memory`].
    Memory,
    /// [`Contents::Array`].
    Array,
    /// [`Contents::Data`].
    Data,
    /// [`Contents::Records`].
    Records,
    /// Whichever has that name.
    Any,
}

impl FileKind {
    /// The kind of these contents.
    pub fn of(contents: &Contents) -> Self {
        match contents {
            Contents::Program(_) => Self::Program,
            Contents::Memory { .. } => Self::Memory,
            Contents::Array { .. } => Self::Array,
            Contents::Data(_) => Self::Data,
            Contents::Records { .. } => Self::Records,
        }
    }

    /// Whether a file of that kind is one of this.
    pub fn includes(self, kind: Self) -> bool {
        self == Self::Any || self == kind
    }

    /// Whether `contents` are of this kind.
    pub fn matches(self, contents: &Contents) -> bool {
        self.includes(Self::of(contents))
    }
}

/// What a directory says of a file. A program learns no more until it opens the file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DirectoryEntry {
    /// The file's name.
    pub name: String,
    /// What it holds; never [`FileKind::Any`].
    pub kind: FileKind,
    /// Its [size](Contents::size).
    pub size: usize,
}

impl DirectoryEntry {
    /// The entry for a file.
    pub fn of(file: &File) -> Self {
        Self { name: file.name.clone(), kind: FileKind::of(&file.contents), size: file.contents.size() }
    }
}

/// Why a file could not be read or written. The machine reports it in its own way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum FileError {
    /// There is no such file.
    #[error("there is no such file")]
    NotFound,
    /// Anything else, in plain words.
    #[error("{0}")]
    Failed(String),
}

/// Takes what a machine puts out, and keeps its files. By default output is dropped and there are no files.
pub trait Host {
    /// The teletype prints a 7-bit code at time `at`. A line ends with CR LF.
    fn paper(&mut self, _at: u64, _code: u8) {}

    /// The printer prints this text. A line ends with LF.
    fn printer(&mut self, _text: &str) {}

    /// Whether anyone listens. If not, the machine need not work its sound out.
    fn listens(&self) -> bool {
        false
    }

    /// From time `at` on, the speaker is at `level`, between -1 and 1. Times never go back, and when
    /// [`Machine::run`](crate::Machine::run) returns, all changes up to the machine's time have been reported.
    fn sound(&mut self, _at: u64, _level: f32) {}

    /// Something that the user should know, in a line. The machine may repeat it.
    fn note(&mut self, _text: &str) {}

    /// The file of that name and kind. An empty name means the next of its kind, as on a tape.
    ///
    /// # Errors
    /// If there is none, or it is damaged.
    fn read_file(&mut self, _name: &str, _kind: FileKind) -> Result<File, FileError> {
        Err(FileError::NotFound)
    }

    /// Keeps a file, whole or not at all, in place of any of the same name.
    ///
    /// # Errors
    /// If it was not kept.
    fn write_file(&mut self, _file: File) -> Result<(), FileError> {
        Err(FileError::Failed("there is nowhere to keep files".into()))
    }

    /// Removes a file.
    ///
    /// # Errors
    /// If there is none, or it may not be removed.
    fn remove_file(&mut self, _name: &str) -> Result<(), FileError> {
        Err(FileError::NotFound)
    }

    /// The files that a directory listing or a wildcard can see.
    fn directory(&mut self) -> Vec<DirectoryEntry> {
        Vec::new()
    }

    /// The file behind an entry that [`Host::directory`] has just given.
    ///
    /// # Errors
    /// If it has gone, or is damaged.
    fn read_entry(&mut self, entry: &DirectoryEntry) -> Result<File, FileError> {
        self.read_file(&entry.name, entry.kind)
    }

    /// A sector of the disk image that the program came from, numbered as its drive numbers them.
    ///
    /// # Errors
    /// [`FileError::NotFound`] if the disk has no such sector, and [`FileError::Failed`] if there is no disk image.
    fn read_sector(&mut self, _track: u8, _sector: u8) -> Result<Vec<u8>, FileError> {
        Err(FileError::Failed("the program reads a disk's sectors, but it did not come from a disk image".into()))
    }
}

/// A host that shows nothing and has no files.
pub struct NullHost;

impl Host for NullHost {}

/// A host that keeps everything in memory.
#[derive(Clone, Debug, Default)]
pub struct Recorder {
    /// What the teletype printed, without CR or NUL.
    pub paper: String,
    /// What the printer printed.
    pub printed: String,
    /// The changes of the speaker's level. `None` unless it is [listening](Self::listening).
    pub sound: Option<Vec<(u64, f32)>>,
    /// The notes, each once.
    pub notes: Vec<String>,
    /// The files.
    pub files: Vec<File>,
}

impl Recorder {
    /// One that keeps the sound too.
    pub fn listening() -> Self {
        Self { sound: Some(Vec::new()), ..Self::default() }
    }

    /// One that has these files to begin with.
    pub fn with_files(files: Vec<File>) -> Self {
        Self { files, ..Self::default() }
    }
}

impl Host for Recorder {
    fn paper(&mut self, _at: u64, code: u8) {
        if !matches!(code, 0 | b'\r') {
            self.paper.push(char::from(code));
        }
    }

    fn printer(&mut self, text: &str) {
        self.printed.push_str(text);
    }

    fn listens(&self) -> bool {
        self.sound.is_some()
    }

    fn sound(&mut self, at: u64, level: f32) {
        if let Some(changes) = &mut self.sound {
            changes.push((at, level));
        }
    }

    fn note(&mut self, text: &str) {
        if !self.notes.iter().any(|note| note == text) {
            self.notes.push(text.to_owned());
        }
    }

    fn read_file(&mut self, name: &str, kind: FileKind) -> Result<File, FileError> {
        let wanted = |file: &&File| (name.is_empty() || file.name == name) && kind.matches(&file.contents);
        self.files.iter().find(wanted).cloned().ok_or(FileError::NotFound)
    }

    fn write_file(&mut self, file: File) -> Result<(), FileError> {
        self.files.retain(|old| old.name != file.name);
        self.files.push(file);
        Ok(())
    }

    fn remove_file(&mut self, name: &str) -> Result<(), FileError> {
        let index = self.files.iter().position(|file| file.name == name).ok_or(FileError::NotFound)?;
        self.files.remove(index);
        Ok(())
    }

    fn directory(&mut self) -> Vec<DirectoryEntry> {
        self.files.iter().map(DirectoryEntry::of).collect()
    }
}
