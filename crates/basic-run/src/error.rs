//! What stops a command from doing its job.

use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::path::Path;

use crate::suggest;

/// The result of anything that can stop a command.
pub type Result<T> = std::result::Result<T, Error>;

/// A fault in a file, an option or the surroundings. A BASIC error is not one: it is a result.
#[derive(Debug, PartialEq, Eq)]
pub enum Error {
    /// What happened and what to do, in plain words.
    Message(String),
    /// A diagnostic that is ready to print.
    Rendered(String),
    /// Whoever read our output has gone, which is their right.
    ClosedPipe,
}

impl Error {
    /// An error in plain words.
    pub fn new(message: impl Display) -> Self {
        Self::Message(message.to_string())
    }

    /// Something is wrong with what a file holds.
    pub fn in_file(path: &Path, cause: impl Display) -> Self {
        Self::new(format_args!("{}: {cause}", path.display()))
    }

    /// A file could not be read.
    pub fn reading(path: &Path, cause: &io::Error) -> Self {
        let similar = (cause.kind() == ErrorKind::NotFound).then(|| suggest::similar_file(path)).flatten();
        let hint = similar.map_or(String::new(), |similar| format!("; did you mean {}?", similar.display()));
        Self::new(format_args!("cannot read {}: {}{hint}", path.display(), plain(cause)))
    }

    /// A file could not be written.
    pub fn writing(path: &Path, cause: &io::Error) -> Self {
        let advice = match cause.kind() {
            ErrorKind::BrokenPipe => return Self::ClosedPipe,
            ErrorKind::NotFound => {
                return Self::new(format_args!("cannot write {}: its folder does not exist", path.display()));
            }
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "; make room or choose another disk",
            ErrorKind::FileTooLarge => "; raise the limit (ulimit -f) or choose another disk",
            ErrorKind::IsADirectory => "; name a file in it",
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => "; choose another place",
            _ => "",
        };
        Self::new(format_args!("cannot write {}: {}{advice}", path.display(), plain(cause)))
    }

    /// Standard output could not be written.
    pub fn printing(cause: io::Error) -> Self {
        Self::writing(Path::new("to standard output"), &cause)
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Message(text) | Self::Rendered(text) => f.write_str(text),
            Self::ClosedPipe => f.write_str("the pipe is closed"),
        }
    }
}

/// The system's words for an error, without its number.
pub fn plain(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or_default().to_lowercase()
}
