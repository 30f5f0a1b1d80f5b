//! The files that a program can reach: those of the tape or disk that it came from, and those of one folder.
//!
//! The tape or disk is only ever read. What a program saves goes into the folder, where it hides any file of the same
//! name on the tape. A name becomes a path only by [`stem`], which leaves no way out of the folder.

use std::fs;
use std::io::ErrorKind;
use std::mem::discriminant;
use std::path::{Path, PathBuf};

use basic_machines::{FileError, FileKind};
use basic_media::{Contents, File};
use basic_syntax::Dialect;

use crate::error::{Error, Result, plain};
use crate::listing::Listing;
use crate::{output, whole_file};

/// No machine can load more than this, even as text or as a tape.
const LARGEST_FILE: usize = 1 << 20;
/// A disk's directory holds no more.
const MOST_LISTED: usize = 144;
/// The printer stops at about 10,000 pages.
const MOST_PRINTED: usize = 32 << 20;

/// Stands before the kind in `GAME~code.tap`, which is used when `GAME.tap` is taken by something else.
const KIND_MARK: char = '~';

type Outcome<T> = std::result::Result<T, FileError>;

/// A program's tape, folder and printer.
pub struct Storage {
    dialect: &'static Dialect,
    folder: PathBuf,
    /// What our own files about this program are named after.
    title: String,
    /// The file that the user gave.
    listing: Option<PathBuf>,
    tape: Vec<File>,
    /// How many files of the tape have gone by.
    pub tape_position: usize,
    /// What this run has saved, oldest first. A load with no name finds these as if they were on the tape.
    saved: Vec<PathBuf>,
    printed: String,
}

impl Storage {
    pub fn new(dialect: &'static Dialect, folder: PathBuf, listing: Option<&Listing>, tape_position: usize) -> Self {
        Self {
            dialect,
            folder,
            title: listing.map_or_else(|| dialect.model.to_string(), Listing::name),
            listing: listing.and_then(Listing::file).map(Path::to_owned),
            tape: listing.map_or_else(Vec::new, |listing| listing.media.files.clone()),
            tape_position,
            saved: Vec::new(),
            printed: String::new(),
        }
    }

    /// The folder.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// A file of ours in the folder, named after the program.
    pub fn own_file(&self, ending: &str) -> PathBuf {
        self.path(&format!("{}{ending}", self.title))
    }

    fn path(&self, file_name: &str) -> PathBuf {
        if self.folder == Path::new(".") { file_name.into() } else { self.folder.join(file_name) }
    }

    /// The file of that name and kind, or with no name the next of its kind.
    pub fn read(&mut self, name: &str, kind: FileKind) -> Outcome<File> {
        if name.is_empty() {
            let ahead = self.next_on_tape(self.tape_position, |file| kind.matches(&file.contents));
            let saved = self.saved.iter().rev().cloned().chain(self.named(name)).collect();
            return ahead.map_or_else(|| self.first_of_kind(saved, kind), Ok);
        }
        let is_wanted = |file: &File| file.name.eq_ignore_ascii_case(name) && kind.matches(&file.contents);
        let mut paths = self.named(name);
        if self.tape.iter().any(is_wanted) {
            // A tape is often named after its first file, which is not the only one to have that name.
            paths.retain(|path| !self.is_listing(path));
        }
        self.first_of_kind(paths, kind).or_else(|cause| {
            let found = self.next_on_tape(self.tape_position, is_wanted).or_else(|| self.next_on_tape(0, is_wanted));
            found.ok_or(cause)
        })
    }

    fn next_on_tape(&mut self, start: usize, is_wanted: impl Fn(&File) -> bool) -> Option<File> {
        let (index, file) = self.tape.iter().enumerate().skip(start).find(|(_, file)| is_wanted(file))?;
        self.tape_position = index + 1;
        Some(file.clone())
    }

    fn first_of_kind(&self, paths: Vec<PathBuf>, kind: FileKind) -> Outcome<File> {
        let mut failure = FileError::NotFound;
        for path in paths {
            match self.open(&path).map(|files| files.into_iter().find(|file| kind.matches(&file.contents))) {
                Ok(Some(file)) => return Ok(file),
                Ok(None) => {}
                Err(cause) => failure = cause,
            }
        }
        Err(failure)
    }

    fn open(&self, path: &Path) -> Outcome<Vec<File>> {
        refuse_unless_plain(path)?;
        let bytes = whole_file::read(path, LARGEST_FILE).map_err(failed)?;
        if bytes.len() > LARGEST_FILE {
            return Err(failed(Error::in_file(path, "it is too large for the machine")));
        }
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        basic_media::read_files(&bytes, self.dialect, &name).map_err(|cause| failed(Error::in_file(path, cause)))
    }

    /// The folder's entries that have this name, in either case and with or without an extension. Newest first.
    fn named(&self, name: &str) -> Vec<PathBuf> {
        let stem = self.stem(name);
        let mut paths = self.entries();
        paths.retain(|path| {
            name_of(path).eq_ignore_ascii_case(&stem)
                || path.file_name().is_some_and(|it| it.eq_ignore_ascii_case(&stem))
        });
        paths.sort_by_cached_key(|path| std::cmp::Reverse(path.symlink_metadata().and_then(|it| it.modified()).ok()));
        paths
    }

    /// Everything in the folder that a machine could have made, in order.
    fn entries(&self) -> Vec<PathBuf> {
        let names = self.folder.read_dir().into_iter().flatten().flatten().flat_map(|it| it.file_name().into_string());
        let is_ours = |name: &str| [".state", ".png", ".gif"].iter().any(|ending| name.ends_with(ending));
        let mut paths: Vec<PathBuf> =
            names.filter(|name| !name.starts_with('.') && !is_ours(name)).map(|name| self.path(&name)).collect();
        paths.retain(|path| !path.is_dir());
        paths.sort();
        paths
    }

    fn stem(&self, name: &str) -> String {
        if name.is_empty() { format!("{}-unnamed", self.title) } else { stem(name) }
    }

    /// Saves a file, and says where.
    pub fn write(&mut self, file: &File) -> Outcome<PathBuf> {
        let (extension, bytes) = basic_media::write_file(file, self.dialect).map_err(failed)?;
        let kind = match file.contents {
            Contents::Program(_) => "program",
            Contents::Memory { .. } => "code",
            Contents::Array { .. } => "array",
            Contents::Data(_) => "data",
        };
        let stem = self.stem(&file.name);
        let mut path = self.path(&format!("{stem}.{extension}"));
        if self.is_listing(&path) || self.holds_other_than(&path, &file.contents) {
            path = self.path(&format!("{stem}{KIND_MARK}{kind}.{extension}"));
        }
        self.refuse_changing(&path)?;
        whole_file::write(&path, &bytes).map_err(failed)?;
        self.saved.retain(|saved| *saved != path);
        self.saved.push(path.clone());
        Ok(path)
    }

    /// Whether replacing a file would lose more than an earlier copy.
    fn holds_other_than(&self, path: &Path, contents: &Contents) -> bool {
        let is_other = |old: &File| discriminant(&old.contents) != discriminant(contents);
        self.open(path).is_ok_and(|files| files.len() > 1 || files.iter().any(is_other))
    }

    /// Removes a file from the folder, if it is just as a machine would have saved it.
    pub fn remove(&mut self, name: &str) -> Outcome<()> {
        let mut outcome = Err(FileError::NotFound);
        for path in self.named(name) {
            let removal = self.refuse_changing(&path).and_then(|()| self.remove_saved(&path));
            outcome = outcome.or(removal);
        }
        outcome
    }

    fn remove_saved(&self, path: &Path) -> Outcome<()> {
        let is_as_saved = |file: &File| {
            let written = basic_media::write_file(file, self.dialect);
            written.is_ok_and(|(extension, _)| path.extension().is_some_and(|it| it == extension))
        };
        match &self.open(path)?[..] {
            [file] if is_as_saved(file) => fs::remove_file(path)
                .map_err(|cause| failed(format_args!("cannot remove {}: {}", path.display(), plain(&cause)))),
            _ => Err(failed(Error::in_file(path, "no program saved it, so none may remove it"))),
        }
    }

    fn is_listing(&self, path: &Path) -> bool {
        self.listing.as_ref().is_some_and(|listing| whole_file::is_same_file(listing, path))
    }

    fn refuse_changing(&self, path: &Path) -> Outcome<()> {
        if self.is_listing(path) {
            let cause = "this is the listing that was given, so the program may not change it; try --files";
            return Err(failed(Error::in_file(path, cause)));
        }
        refuse_unless_plain(path)
    }

    /// The files of the folder, and those of the tape that they do not hide.
    pub fn files(&self) -> Vec<File> {
        let only_file = |path: &PathBuf| {
            let name = name_of(path).to_uppercase();
            let [file] = <[File; 1]>::try_from(self.open(path).ok()?).ok()?;
            Some(if stem(&file.name).eq_ignore_ascii_case(&name) { file } else { File { name, ..file } })
        };
        let mut files: Vec<File> = self.entries().iter().take(MOST_LISTED).filter_map(only_file).collect();
        let is_hidden = |old: &&File| files.iter().any(|file| file.name == old.name);
        files.splice(0..0, self.tape.iter().filter(|old| !is_hidden(old)).cloned().collect::<Vec<_>>());
        files
    }

    /// Keeps the printer's text until [`Storage::finish_printing`].
    pub fn print(&mut self, text: &str) {
        if self.printed.is_empty() && !text.is_empty() {
            output::note(format_args!("what is printed goes into {} as the run ends", self.printer_file().display()));
        }
        if self.printed.len() < MOST_PRINTED {
            self.printed.push_str(text);
            if self.printed.len() >= MOST_PRINTED {
                output::note("the printer has run out of paper");
            }
        }
    }

    /// Adds what was printed to the printer's file.
    pub fn finish_printing(&self) -> Result<()> {
        if self.printed.is_empty() {
            return Ok(());
        }
        let path = self.printer_file();
        self.refuse_changing(&path).map_err(Error::new)?;
        let earlier = match fs::read(&path) {
            Err(cause) if cause.kind() != ErrorKind::NotFound => return Err(Error::reading(&path, &cause)),
            earlier => earlier.unwrap_or_default(),
        };
        whole_file::write(&path, &[&earlier, self.printed.as_bytes()].concat())
    }

    fn printer_file(&self) -> PathBuf {
        self.own_file("-printer.txt")
    }
}

/// A machine's name for a file as a harmless name of ours. Two names that differ never meet.
fn stem(name: &str) -> String {
    let spell = |(index, symbol): (usize, char)| match symbol {
        '.' | ' ' | '-' if index > 0 => symbol.to_string(),
        '_' | '+' | '#' | '!' | '(' | ')' => symbol.to_string(),
        _ if symbol.is_ascii_alphanumeric() => symbol.to_string(),
        _ => symbol.to_string().bytes().map(|byte| format!("%{byte:02X}")).collect(),
    };
    name.chars().enumerate().map(spell).collect()
}

/// The [`stem`] that a path in the folder stands for.
fn name_of(path: &Path) -> &str {
    let stem = path.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default();
    stem.split_once(KIND_MARK).map_or(stem, |(name, _)| name)
}

/// A link could lead out of the folder, and a pipe or device could hang.
fn refuse_unless_plain(path: &Path) -> Outcome<()> {
    match path.symlink_metadata() {
        Ok(entry) if !entry.is_file() => Err(failed(Error::in_file(path, "it is not a plain file"))),
        _ => Ok(()),
    }
}

fn failed(cause: impl std::fmt::Display) -> FileError {
    FileError::Failed(cause.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_has_no_separator_and_is_never_hidden() {
        assert_eq!(["HI SCORE", "../A", "C:\\B", "50%"].map(stem), ["HI SCORE", "%2E.%2FA", "C%3A%5CB", "50%25"]);
    }
}
