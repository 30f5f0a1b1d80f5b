//! LOAD, SAVE, VERIFY and MERGE. The host keeps the files, and they take no time.

use basic_chips::sinclair::ula;
use basic_media::{Contents, File};
use basic_syntax::{Keyword, Program, SPECTRUM};
use basic_vm::sinclair::{Code, Error, Result, Tape};

use super::addresses::SCR_CT;
use super::channels::{OWN_LOWER, OWN_UPPER};
use super::firmware::Firmware;
use super::output::ENTER;
use crate::host::{FileError, FileKind};

const NAME_LENGTH: usize = 10;
const SCREEN_SIZE: u16 = 6912;
/// Set in the first byte of an array of characters.
const OF_CHARACTERS: u8 = 0x40;

/// What a statement asks for, with its numbers taken off the stack.
#[derive(Clone, Copy)]
enum Wanted {
    Program(Option<u16>),
    /// An address and a length, either of which is 0 if not given.
    Memory(u16, u16),
    Array(u8),
}

fn tape_error(cause: impl Into<String>) -> Error {
    Error::new(Code::TapeError, cause)
}

impl Firmware<'_> {
    fn pop_request(&mut self, tape: Tape) -> Result<(Vec<u8>, Wanted)> {
        let wanted = match tape {
            Tape::Program => Wanted::Program(None),
            Tape::Line => Wanted::Program(Some(self.basic.pop_word()?)),
            Tape::Screen => Wanted::Memory(ula::BITMAP, SCREEN_SIZE),
            Tape::Data(first_byte) => Wanted::Array(first_byte),
            Tape::Code(numbers) => {
                let length = if numbers > 1 { self.basic.pop_word()? } else { 0 };
                Wanted::Memory(if numbers > 0 { self.basic.pop_word()? } else { 0 }, length)
            }
        };
        Ok((self.basic.pop_text(), wanted))
    }

    /// Makes the file, and asks for a key before it is written.
    pub fn prepare_to_save(&mut self, tape: Tape) -> Result<File> {
        let (name, wanted) = self.pop_request(tape)?;
        if !(1..=NAME_LENGTH).contains(&name.len()) {
            return Err(Error::new(Code::InvalidFileName, "a name has from one to ten characters"));
        }
        let contents = self.contents(wanted)?;
        self.select(OWN_LOWER)?;
        self.show_message(b"Start tape, then press any key.")?;
        Ok(File { name: file_name(&name), contents })
    }

    pub fn save(&mut self, file: File) -> Result<()> {
        let name = file.name.clone();
        self.host.write_file(file).map_err(|error| tape_error(format!("\"{name}\" cannot be saved: {error}")))
    }

    fn contents(&self, wanted: Wanted) -> Result<Contents> {
        Ok(match wanted {
            Wanted::Program(start_line) => Contents::Program(Program { start_line, ..self.basic.program_to_save() }),
            Wanted::Memory(address, length) => {
                let bytes = (0..length).map(|offset| self.read(address.wrapping_add(offset))).collect();
                Contents::Memory { address, entry: None, bytes }
            }
            Wanted::Array(name) => {
                let missing = || Error::new(Code::VariableNotFound, "there has been no DIM for the array");
                let variable = self.basic.variable(name).ok_or_else(missing)?;
                Contents::Array { name, bytes: variable.get(3..).unwrap_or_default().into() }
            }
        })
    }

    /// `LOAD`, `VERIFY` or `MERGE`. The file's name is announced as it is found.
    pub fn read_tape(&mut self, keyword: Keyword, tape: Tape) -> Result<()> {
        let (name, wanted) = self.pop_request(tape)?;
        let (kind, noun) = match wanted {
            Wanted::Program(_) => (FileKind::Program, "Program"),
            Wanted::Memory(..) => (FileKind::Memory, "Bytes"),
            Wanted::Array(name) if name & OF_CHARACTERS == 0 => (FileKind::Array, "Number array"),
            Wanted::Array(_) => (FileKind::Array, "Character array"),
        };
        let name = file_name(&name[..name.len().min(NAME_LENGTH)]);
        let file = self.host.read_file(&name, kind).map_err(|error| match error {
            FileError::NotFound if name.is_empty() => tape_error("the tape has no more files of that kind"),
            error => tape_error(format!("\"{name}\" cannot be read: {error}")),
        })?;
        self.announce(noun, &file.name)?;
        match (keyword, wanted, file.contents) {
            (Keyword::Verify, wanted, contents) => self.verify(wanted, &contents),
            (Keyword::Merge, _, Contents::Program(program)) => Ok(self.basic.merge(&program)?),
            (_, _, Contents::Program(program)) => {
                self.basic.load(&program)?;
                self.basic.start(program.start_line.unwrap_or(u16::MAX));
                Ok(())
            }
            (_, Wanted::Memory(start, most), Contents::Memory { address, bytes, .. }) => {
                if most != 0 && bytes.len() > most.into() {
                    return Err(tape_error(format!(
                        "the file has {} bytes, and only {most} were asked for",
                        bytes.len()
                    )));
                }
                self.load_bytes(if start == 0 { address } else { start }, &bytes);
                Ok(())
            }
            (_, Wanted::Array(first), Contents::Array { name, bytes }) if (first ^ name) & OF_CHARACTERS == 0 => {
                let [low, high] = (bytes.len() as u16).to_le_bytes();
                Ok(self.basic.store_variable(&[&[first, low, high], &bytes[..]].concat())?)
            }
            _ => Err(tape_error("the file is of another kind")),
        }
    }

    fn announce(&mut self, noun: &str, name: &str) -> Result<()> {
        let name: Vec<u8> =
            format!("{name:NAME_LENGTH$}").chars().map(|c| SPECTRUM.characters.code(c).unwrap_or(b'?')).collect();
        self.select(OWN_UPPER)?;
        self.basic.ram[SCR_CT] = 3;
        self.show(&[&[ENTER], noun.as_bytes(), b": ", &name[..NAME_LENGTH], &[ENTER]].concat())
    }

    pub fn load_bytes(&mut self, address: u16, bytes: &[u8]) {
        self.basic.export_stack();
        for (offset, &byte) in (0..=u16::MAX).zip(bytes) {
            self.write(address.wrapping_add(offset), byte);
        }
        self.basic.import_stack();
    }

    /// How many of these bytes are in memory from `address` on, before one differs.
    pub fn matching_bytes(&self, address: u16, bytes: &[u8]) -> usize {
        (0..=u16::MAX).zip(bytes).take_while(|&(offset, &byte)| self.read(address.wrapping_add(offset)) == byte).count()
    }

    fn verify(&self, wanted: Wanted, saved: &Contents) -> Result<()> {
        let same = match (wanted, saved) {
            (Wanted::Memory(start, _), Contents::Memory { address, bytes, .. }) => {
                self.matching_bytes(if start == 0 { *address } else { start }, bytes) == bytes.len()
            }
            _ => match (self.contents(wanted)?, saved) {
                (Contents::Program(ours), Contents::Program(saved)) => {
                    ours.lines == saved.lines && ours.code == saved.code
                }
                (Contents::Array { bytes: ours, .. }, Contents::Array { bytes, .. }) => ours == *bytes,
                _ => false,
            },
        };
        if same { Ok(()) } else { Err(tape_error("the file differs from what is in memory")) }
    }
}

fn file_name(codes: &[u8]) -> String {
    SPECTRUM.characters.decode(codes).trim_end().into()
}
