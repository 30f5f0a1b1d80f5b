//! What a reader finds on a tape or disk.

use std::collections::BTreeSet;

use basic_syntax::{Dialect, Model};

use super::disk::DiskImage;
use crate::{Cause, Contents, File, Format, ReadError, twin_of};

/// The files of a tape or disk.
pub(crate) struct Container {
    pub format: Format,
    pub dialect: &'static Dialect,
    pub files: Vec<File>,
    /// Why each file that is missing from `files` could not be read.
    pub damage: Vec<ReadError>,
    /// What else the tape or disk holds that `files` does not.
    pub left_out: BTreeSet<String>,
    pub disk: Option<DiskImage>,
    /// The indexes of the programs that have the tokens of the dialect's twin, on a tape that was sold for both.
    pub(super) twins: BTreeSet<usize>,
}

impl Container {
    pub(super) fn new(format: Format, dialect: &'static Dialect) -> Self {
        Self {
            format,
            dialect,
            files: Vec::new(),
            damage: Vec::new(),
            left_out: BTreeSet::new(),
            disk: None,
            twins: BTreeSet::new(),
        }
    }

    pub(super) fn of(
        format: Format,
        dialect: &'static Dialect,
        files: impl IntoIterator<Item = Result<File, ReadError>>,
    ) -> Self {
        let mut container = Self::new(format, dialect);
        files.into_iter().for_each(|file| container.add(file));
        container
    }

    pub(super) fn add(&mut self, file: Result<File, ReadError>) {
        match file {
            Ok(file) => self.files.push(file),
            Err(error) => self.damage.push(error),
        }
    }

    /// The dialect that a file's tokens are in.
    pub fn dialect_of(&self, index: usize) -> &'static Dialect {
        twin_of(self.dialect.model).filter(|_| self.twins.contains(&index)).map_or(self.dialect, Dialect::of)
    }

    /// Gives all its programs the tokens of a machine, which is its own or that one's twin.
    pub fn translate_for(&mut self, model: Model) {
        let to = if model == self.dialect.model { self.dialect } else { Dialect::of(model) };
        for index in 0..self.files.len() {
            let from = self.dialect_of(index);
            if from != to {
                self.files[index].translate(from, to);
            }
        }
        (self.dialect, self.twins) = (to, BTreeSet::new());
    }

    pub fn has_program(&self) -> bool {
        self.files.iter().any(|file| matches!(file.contents, Contents::Program(_)))
    }

    /// Why there is no program.
    pub fn lack_of_program(&self) -> ReadError {
        self.damage.first().cloned().unwrap_or_else(|| Cause::NoProgram(self.other_contents()).into())
    }

    fn other_contents(&self) -> String {
        match self.files.first().map(|file| &file.contents) {
            None => format!("an empty {}", self.format),
            Some(Contents::Memory { address, .. }) => format!("machine code or memory that loads at {address}"),
            Some(Contents::Array { .. }) => "a saved array".into(),
            Some(_) => "data".into(),
        }
    }
}
