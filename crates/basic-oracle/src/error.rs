//! Why the tool could not do what it was asked.

use std::path::{Path, PathBuf};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{}: {source}", path.display())]
    File { path: PathBuf, source: std::io::Error },
    #[error("cannot write the output: {0}")]
    Output(#[from] std::io::Error),
    #[error("name a folder of ROM dumps with --roms or BASIC_ROMS")]
    NoRomFolder,
    #[error("{} has no {name} ({size} bytes, CRC-32 {crc:08x})", folder.display())]
    MissingRom { folder: PathBuf, name: &'static str, size: usize, crc: u32 },
    #[error("basic-run does not load it: {0}")]
    NotLoaded(String),
    #[error("the {0} machine has no Disk BASIC")]
    NoDiskBasic(&'static str),
    #[error("a .d64 needs the 1541's ROM among the dumps")]
    NoDrive,
    #[error("found no recordings")]
    NoRecordings,
    #[error("the character set has {found} bytes, not {wanted}")]
    CharsetSize { found: usize, wanted: usize },
    #[error("the machine has no key {0}")]
    NoSuchKey(String),
    #[error("the machine has no character {0}")]
    NoSuchCharacter(String),
    #[error("too long for the input buffer: {0}")]
    LineTooLong(String),
    #[error("the ROM refused the line {0}")]
    LineRefused(String),
    #[error("the file holds no BASIC program")]
    NoProgram,
    #[error("the program never started")]
    NeverStarted,
}

impl Error {
    /// Names the file in a failure to read or write it.
    pub fn about(path: &Path) -> impl FnOnce(std::io::Error) -> Self {
        move |source| Self::File { path: path.to_owned(), source }
    }
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).map_err(Error::about(path))
}

pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    std::fs::write(path, bytes).map_err(Error::about(path))
}
