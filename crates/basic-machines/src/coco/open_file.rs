//! A file that is open on the tape or the disk.

use basic_vm::Ram;
use basic_vm::microsoft::Error;
use serde::{Deserialize, Serialize};

/// What a disk holds. A tape is given the same limit, so that an endless loop cannot fill the host's memory.
pub(super) const LARGEST_FILE: usize = 68 * 2304;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Access {
    Read,
    Write,
    Direct(Records),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct OpenFile {
    pub name: String,
    pub access: Access,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
    /// How much has been read: of the file, or of the record of a direct one.
    pub position: usize,
    pub column: u8,
    /// Whether it holds anything that the host has not been given.
    pub is_unsaved: bool,
}

impl OpenFile {
    pub fn new(name: String, access: Access, bytes: Vec<u8>) -> Self {
        let is_unsaved = matches!(access, Access::Write);
        Self { name, access, bytes, position: 0, column: 0, is_unsaved }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Records {
    pub length: u16,
    pub buffer: u16,
    /// The number of the record that was last moved, from 1.
    pub current: u16,
    /// How much of the buffer `PRINT#` has filled.
    pub printed: u16,
}

impl Records {
    pub fn in_memory<'a>(&self, ram: &'a Ram) -> &'a [u8] {
        ram.slice(self.buffer, self.length.into())
    }

    pub fn print(&mut self, ram: &mut Ram, code: u8) -> Result<(), Error> {
        if self.printed == self.length {
            return Err(Error::device("ER", "this is more than the record holds"));
        }
        ram[self.buffer + self.printed] = code;
        self.printed += 1;
        Ok(())
    }
}

pub(super) fn wrong_mode(cause: &str) -> Error {
    Error::device("FM", cause)
}
