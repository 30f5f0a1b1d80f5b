//! Files that are read within a limit, and written whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::error::{Error, Result};

/// A file being written. It takes its name only in [`WholeFile::commit`]; dropped, it leaves no trace.
pub struct WholeFile {
    path: PathBuf,
    file: File,
    /// The temporary name and the true one. `None` for a device or pipe, which cannot be replaced.
    rename: Option<(TempPath, PathBuf)>,
}

impl WholeFile {
    /// Starts a file, so that a bad path is found before the work is done.
    pub fn create(path: &Path) -> Result<Self> {
        Self::open(path).map_err(|cause| Error::writing(path, &cause))
    }

    fn open(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        if is_stream(path) {
            return Ok(Self { path: path.into(), file: File::options().append(true).open(path)?, rename: None });
        }
        if existing.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        if path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::ErrorKind::NotFound.into());
        }
        let target = target(path)?;
        let create = |name: &Path| File::create_new(name);
        let folder = target.parent().unwrap_or(&target);
        let (file, temporary) = tempfile::Builder::new().prefix(".basic-run-").make_in(folder, create)?.into_parts();
        if let Some(old) = existing {
            file.set_permissions(old.permissions())?;
        }
        Ok(Self { path: path.into(), file, rename: Some((temporary, target)) })
    }

    /// A handle for writing bit by bit, to be flushed before [`WholeFile::commit`].
    pub fn writer(&self) -> Result<BufWriter<File>> {
        self.file.try_clone().map(BufWriter::new).map_err(|cause| self.failure(&cause))
    }

    /// The error for a write to this file that failed.
    pub fn failure(&self, cause: &io::Error) -> Error {
        Error::writing(&self.path, cause)
    }

    /// Writes `bytes` and commits.
    pub fn finish(mut self, bytes: &[u8]) -> Result<()> {
        self.file.write_all(bytes).map_err(|cause| self.failure(&cause))?;
        self.commit()
    }

    /// Gives the file its name, in place of any that had it.
    pub fn commit(self) -> Result<()> {
        let Some((temporary, target)) = self.rename else { return Ok(()) };
        let rename = |()| temporary.persist(target).map_err(|failure| failure.error);
        self.file.sync_data().and_then(rename).map_err(|cause| Error::writing(&self.path, &cause))
    }
}

/// Writes a file whole or not at all.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    WholeFile::create(path)?.finish(bytes)
}

/// Reads a file, or standard input for `-`, but no more than one byte past `limit`: enough to tell that it is too long.
pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let outcome = open(path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes));
    outcome.map(|_| bytes).map_err(|cause| Error::reading(path, &cause))
}

/// The same for a file whose limit depends on its kind, which its first bytes show. One that is known to be past a
/// limit larger than a text's is refused unread.
pub fn read_by_kind(path: &Path, limit_of: impl Fn(&[u8]) -> usize) -> Result<Vec<u8>> {
    const START: u64 = 16;
    let read = || {
        let (mut file, mut bytes) = (open(path)?, Vec::new());
        file.by_ref().take(START).read_to_end(&mut bytes)?;
        let (most, size) = (limit_of(&bytes) as u64, path.metadata().map_or(0, |metadata| metadata.len()));
        if size > most && most > basic_media::MOST_BYTES as u64 {
            let mebibytes = most >> 20;
            return Err(io::Error::other(format!("the file is too large: its kind may have at most {mebibytes} MiB")));
        }
        bytes.try_reserve_exact(size.min(most) as usize)?;
        file.take(most + 1 - bytes.len() as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    read().map_err(|cause| Error::reading(path, &cause))
}

fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if is_dash(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// Whether a path is `-`, which stands for standard input or output.
pub fn is_dash(path: &Path) -> bool {
    path == Path::new("-")
}

/// What to call an input in messages.
pub fn input_name(path: &Path) -> &Path {
    if is_dash(path) { Path::new("standard input") } else { path }
}

/// Whether two paths lead to one file that exists.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    matches!((fs::canonicalize(one), fs::canonicalize(other)), (Ok(one), Ok(other)) if one == other)
}

/// Whether writing one file would replace another, though neither need exist yet.
pub fn would_replace(written: &Path, other: &Path) -> bool {
    !is_stream(written) && matches!((target(written), target(other)), (Ok(one), Ok(other)) if one == other)
}

/// Whether a path can only be written to where it is. Standard output may be a file, but it is not ours to replace.
pub fn is_stream(path: &Path) -> bool {
    const OWN_STREAMS: [&str; 4] = ["/dev/stdout", "/dev/stderr", "/dev/fd/1", "/dev/fd/2"];
    fs::metadata(path).is_ok_and(|entry| !entry.is_file()) || OWN_STREAMS.iter().any(|stream| path == Path::new(stream))
}

/// Where a path leads, through any links, whether or not there is a file there.
fn target(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path).or_else(|_| {
        let path = std::path::absolute(path)?;
        let (folder, name) = path.parent().zip(path.file_name()).ok_or(io::ErrorKind::NotFound)?;
        Ok(fs::canonicalize(folder)?.join(name))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unfinished_file_leaves_the_old_one_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept");
        write(&path, b"old").unwrap();
        let unfinished = WholeFile::create(&path).unwrap();
        unfinished.writer().unwrap().write_all(b"new").unwrap();
        drop(unfinished);
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
