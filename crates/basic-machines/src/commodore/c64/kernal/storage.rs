//! Loading and saving stretches of memory.

use super::channels::{FIRST_SERIAL, IoError, TAPE};
use crate::commodore::c64::address::*;
use crate::commodore::c64::board::Firmware;
use crate::commodore::c64::costs::files as cost;
use crate::commodore::peripherals::{self, DATA, END_OF_FILE, MISMATCH, TIMED_OUT};

const LOAD_CHANNEL: u8 = DATA;
const SAVE_CHANNEL: u8 = DATA + 1;

impl Firmware<'_> {
    /// Prints a message, if a command was typed rather than run.
    fn announce(&mut self, parts: &[&[u8]]) {
        if self[MESSAGES] >= 0x80 {
            parts.concat().into_iter().for_each(|code| self.output(code));
        }
    }

    pub(super) fn announce_search(&mut self) {
        let name = self.file_name();
        self.announce(&[b"\rSEARCHING ", if name.is_empty() { b"" } else { b"FOR " }, &name]);
    }

    /// Loads or verifies the file that the system variables describe, and returns the address after it.
    pub fn load(&mut self) -> Result<u16, IoError> {
        let (name, relocates) = (self.file_name(), self[SECONDARY_ADDRESS] == 0);
        self[STATUS] = 0;
        let file = match self[DEVICE] {
            TAPE => {
                self.announce_search();
                let (name, file) = peripherals::find_program(&name, self.host).ok_or(IoError::FileNotFound)?;
                self.announce(&[b"\rFOUND ", name.as_bytes()]);
                self.spend(cost::TRANSFER_BYTE * file.len() as u64);
                file
            }
            FIRST_SERIAL.. if name.is_empty() => return Err(IoError::MissingFileName),
            FIRST_SERIAL.. => {
                self.announce_search();
                self.fetch_from_bus(&name)?
            }
            _ => return Err(IoError::IllegalDevice),
        };
        let (own_address, bytes) = file.split_first_chunk().ok_or(IoError::FileNotFound)?;
        let verifying = self[VERIFYING] != 0;
        self.announce(&[if verifying { b"\rVERIFYING" } else { b"\rLOADING" }]);
        let mut address = if relocates { self.word(LOAD_START) } else { u16::from_le_bytes(*own_address) };
        for &byte in bytes {
            if !verifying {
                self.write(address, byte);
            } else if self.read(address) != byte {
                self[STATUS] |= MISMATCH;
            }
            address = address.wrapping_add(1);
        }
        self.set_word(TRANSFER_END, address);
        Ok(address)
    }

    fn fetch_from_bus(&mut self, name: &[u8]) -> Result<Vec<u8>, IoError> {
        self[SECONDARY_ADDRESS] = LOAD_CHANNEL;
        self.open_on_bus(name)?;
        self.call_device(LOAD_CHANNEL)?;
        let mut file = Vec::new();
        while self[STATUS] & (END_OF_FILE | TIMED_OUT) == 0 {
            file.push(self.receive_from_bus());
        }
        self.close_on_bus();
        if self[STATUS] & TIMED_OUT == 0 { Ok(file) } else { Err(IoError::FileNotFound) }
    }

    /// Saves the stretch of memory that the system variables describe.
    pub fn save(&mut self) -> Result<(), IoError> {
        let (name, start) = (self.file_name(), self.word(SAVE_START));
        let mut file = start.to_le_bytes().to_vec();
        file.extend((start..self.word(TRANSFER_END)).map(|address| self.read(address)));
        match self[DEVICE] {
            TAPE => {
                self.spend(cost::TRANSFER_BYTE * file.len() as u64);
                peripherals::keep_program(&name, &file, self.host);
            }
            FIRST_SERIAL.. if name.is_empty() => return Err(IoError::MissingFileName),
            FIRST_SERIAL.. => {
                self[SECONDARY_ADDRESS] = SAVE_CHANNEL;
                self.open_on_bus(&name)?;
                self.call_device(SAVE_CHANNEL)?;
                file.into_iter().for_each(|byte| self.send_on_bus(byte));
                self.close_on_bus();
            }
            _ => return Err(IoError::IllegalDevice),
        }
        self.announce(&[b"\rSAVING ", &name]);
        Ok(())
    }
}
