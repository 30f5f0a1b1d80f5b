//! The folders on disk that a run's program can reach.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use basic_session::{Folder, FolderEntry, Storage};

use crate::error::{Error, Result, plain};
use crate::listing::Listing;
use crate::whole_file;

/// The folder beside a listing that takes all that programs save, so that none can touch the user's own files.
const SAVES: &str = "basic-run-saves";

/// A folder on disk.
struct DiskFolder {
    path: PathBuf,
    /// Whether it is ours to make at the first write. Then it must not be a link, which could lead anywhere.
    is_ours: bool,
}

/// Where a program's files are: all in `home` if the user has handed that over, or else as [`SAVES`] describes.
pub fn storage(home: &Path, is_handed_over: bool, title: &str, listing: Option<&Listing>) -> Storage {
    let is_saves = fs::canonicalize(home).is_ok_and(|home| home.ends_with(SAVES));
    let own_name = listing.and_then(Listing::file).and_then(|file| name_in(home, file));
    let home_folder = DiskFolder { path: home.to_owned(), is_ours: false };
    let storage = if is_handed_over || is_saves {
        Storage { listing_in_saves: own_name, ..Storage::new(title, home_folder) }
    } else {
        let saves = DiskFolder { path: in_folder(home, SAVES), is_ours: true };
        Storage {
            neighbours: Some(Box::new(home_folder)),
            listing_in_neighbours: own_name,
            ..Storage::new(title, saves)
        }
    };
    listing.iter().fold(storage, |storage, listing| storage.with_media(&listing.media))
}

/// The name under which a folder holds a file, if it does.
fn name_in(folder: &Path, file: &Path) -> Option<String> {
    let file = fs::canonicalize(file).ok()?;
    (file.parent()? == fs::canonicalize(folder).ok()?).then(|| file.file_name()?.to_str().map(str::to_owned))?
}

/// The path of a file in a folder, without a leading `./`.
pub fn in_folder(folder: &Path, name: &str) -> PathBuf {
    if folder == Path::new(".") { name.into() } else { folder.join(name) }
}

impl DiskFolder {
    fn is_link(&self) -> bool {
        self.is_ours && self.path.is_symlink()
    }

    /// A file's path, unless it is a link, which could lead out of the folder, or a pipe or device, which could hang.
    fn plain_file(&self, name: &str) -> Result<PathBuf> {
        if self.is_link() {
            return Err(Error::in_file(&self.path, "it is a link, which is followed only if --files names it"));
        }
        let path = in_folder(&self.path, name);
        match path.symlink_metadata() {
            Ok(entry) if !entry.is_file() => Err(Error::in_file(&path, "it is not a plain file")),
            _ => Ok(path),
        }
    }

    fn make_and_write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.plain_file(name)?;
        if self.is_ours {
            fs::create_dir_all(&self.path).map_err(|cause| Error::writing(&self.path, &cause))?;
        }
        whole_file::write(&path, bytes)
    }
}

impl Folder for DiskFolder {
    fn entries(&self) -> Vec<FolderEntry> {
        let describe = |entry: fs::DirEntry| {
            let metadata = entry.metadata().ok().filter(|metadata| !metadata.is_dir())?;
            let modified = metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
            Some(FolderEntry {
                name: entry.file_name().into_string().ok()?,
                modified: modified.unwrap_or_default().as_nanos(),
            })
        };
        self.path.read_dir().into_iter().filter(|_| !self.is_link()).flatten().flatten().filter_map(describe).collect()
    }

    fn read(&self, name: &str, limit: usize) -> std::result::Result<Vec<u8>, String> {
        // Joined to a folder, a file that is called `-` is not taken for standard input.
        let read = self.plain_file(name).and_then(|_| whole_file::read(&self.path.join(name), limit));
        read.map_err(|cause| cause.to_string())
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> std::result::Result<(), String> {
        self.make_and_write(name, bytes).map_err(|cause| cause.to_string())
    }

    fn remove(&mut self, name: &str) -> std::result::Result<(), String> {
        let path = self.plain_file(name).map_err(|cause| cause.to_string())?;
        fs::remove_file(&path).map_err(|cause| format!("cannot remove {}: {}", path.display(), plain(&cause)))
    }

    fn path(&self, name: &str) -> String {
        let whole_folder = || std::path::absolute(&self.path).unwrap_or_default();
        if name.is_empty() { whole_folder() } else { in_folder(&self.path, name) }.display().to_string()
    }
}
