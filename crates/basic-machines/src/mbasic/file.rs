//! An open file. Its bytes are held whole, and go to the host when it is closed.

use basic_media::{Contents, File};
use basic_vm::Ram;
use basic_vm::microsoft::Error;

use super::errors::{self, disk_error};
use crate::host::Host;

/// CP/M reads and writes in units of this size.
pub(super) const SECTOR: usize = 128;
/// Control-Z, which ends the text in a file.
const END_OF_TEXT: u8 = 0x1A;
/// The largest file that a session can read back.
pub(super) const LARGEST_FILE: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Input,
    Output,
    Random(Record),
}

/// The buffer of a random file, which `FIELD` points variables at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Record {
    pub address: u16,
    pub length: u16,
    /// The number of the record that was last read or written.
    pub number: u16,
    /// What `EOF` says: that the last sector to be read lay beyond the end of the file, or that none has been since a
    /// `PUT`.
    pub is_past_end: bool,
}

#[derive(Clone)]
pub(super) struct OpenFile {
    pub name: String,
    pub mode: Mode,
    pub bytes: Vec<u8>,
    /// Where the next character is read or written: in the file, or in the record of a random one.
    pub position: usize,
    pub column: u8,
    /// Whether it holds anything that the host lacks.
    pub is_changed: bool,
}

fn field_overflow() -> Error {
    Error::numbered(errors::FIELD_OVERFLOW, "this goes beyond the end of the file's record")
}

impl OpenFile {
    pub fn new(name: String, mode: Mode, bytes: Vec<u8>) -> Self {
        Self { name, mode, bytes, position: 0, column: 0, is_changed: false }
    }

    pub fn write_out(&self, host: &mut dyn Host) -> Result<(), Error> {
        if !self.is_changed {
            return Ok(());
        }
        let file = File { name: self.name.clone(), contents: Contents::Data(self.bytes.clone()) };
        host.write_file(file).map_err(|error| disk_error(&self.name, error))
    }

    fn grow_to(&mut self, length: usize) -> Result<(), Error> {
        if length > LARGEST_FILE {
            return Err(Error::numbered(errors::DISK_FULL, "a file can hold at most 1,048,576 bytes"));
        }
        self.bytes.resize(length.max(self.bytes.len()), 0);
        self.is_changed = true;
        Ok(())
    }

    pub fn write(&mut self, ram: &mut Ram, code: u8) -> Result<(), Error> {
        match self.mode {
            Mode::Random(record) if self.position >= record.length.into() => return Err(field_overflow()),
            Mode::Random(record) => ram[record.address.wrapping_add(self.position as u16)] = code,
            _ => {
                self.grow_to(self.position + 1)?;
                self.bytes[self.position] = code;
            }
        }
        self.position += 1;
        self.column = if code == b'\r' { 0 } else { self.column.wrapping_add((code >= b' ').into()) };
        Ok(())
    }

    /// `GET` or `PUT`, of the next record unless one is named.
    pub fn transfer(&mut self, ram: &mut Ram, number: Option<u16>, is_put: bool) -> Result<(), Error> {
        let Mode::Random(mut record) = self.mode else {
            return Err(Error::numbered(errors::BAD_FILE_MODE, "the file is not a random one"));
        };
        // The sector in which the last record ended.
        let held = (usize::from(record.number) * usize::from(record.length)).checked_sub(1).map(|last| last / SECTOR);
        record.number = number.unwrap_or(record.number.wrapping_add(1));
        let index = record
            .number
            .checked_sub(1)
            .ok_or_else(|| Error::numbered(errors::BAD_RECORD_NUMBER, "records are numbered from 1"))?;
        let (start, length) = (usize::from(index) * usize::from(record.length), usize::from(record.length));
        if is_put {
            self.grow_to((start + length).next_multiple_of(SECTOR))?;
            let buffer = ram.slice(record.address, length);
            self.bytes[start..][..buffer.len()].copy_from_slice(buffer);
        } else {
            let found: Vec<u8> = (start..start + length).map(|at| self.bytes.get(at).copied().unwrap_or(0)).collect();
            ram.write_all(record.address, &found);
        }
        // The original keeps that sector, and does not go to the disk for a record within it, so `EOF` stays as it was.
        if is_put || [start, (start + length).saturating_sub(1)].map(|at| Some(at / SECTOR)) != [held; 2] {
            record.is_past_end = is_put || start + length > self.bytes.len().next_multiple_of(SECTOR);
        }
        (self.mode, self.position) = (Mode::Random(record), 0);
        Ok(())
    }

    /// The next character, unless the text has ended.
    pub fn peek(&self, ram: &Ram) -> Result<Option<u8>, Error> {
        let code = match self.mode {
            Mode::Random(record) if self.position >= record.length.into() => return Err(field_overflow()),
            Mode::Random(record) => Some(ram[record.address.wrapping_add(self.position as u16)]),
            _ => self.bytes.get(self.position).copied(),
        };
        Ok(code.filter(|&code| code != END_OF_TEXT))
    }

    pub fn is_at_end(&self) -> bool {
        match self.mode {
            Mode::Random(record) => record.is_past_end,
            _ => self.bytes.get(self.position).is_none_or(|&code| code == END_OF_TEXT),
        }
    }
}
