//! The calls of CP/M's BDOS that BASIC-80 makes, on a disk that starts empty and takes no time.

use std::collections::BTreeMap;

use crate::memory::Memory;

const RECORD: usize = 128;
const VERSION: u8 = 0x22;
const FAILED: u8 = 0xff;
const END_OF_FILE: u8 = 1;

// Offsets in a file control block.
const NAME: u16 = 1;
const NAME_LENGTH: u16 = 11;
const RECORD_COUNT: u16 = 15;
const NEW_NAME: u16 = 17;
const RANDOM_RECORD: u16 = 33;

#[derive(Clone, Default)]
pub struct Disk {
    files: BTreeMap<Vec<u8>, Vec<u8>>,
    /// Where records are read to and written from.
    buffer: u16,
    /// The names that a search has yet to give.
    found: Vec<Vec<u8>>,
    pub is_used: bool,
}

impl Disk {
    /// Carries out a function with the address in DE, and gives what it leaves in A.
    pub fn call(&mut self, function: u8, block: u16, memory: &mut Memory) -> u8 {
        let name = memory.read(block.wrapping_add(NAME), NAME_LENGTH);
        let matches =
            |other: &Vec<u8>| name.iter().zip(other).all(|(wanted, found)| *wanted == b'?' || wanted == found);
        let start = usize::from(memory.word(block.wrapping_add(RANDOM_RECORD))) * RECORD;
        self.is_used |= function != 12;
        match (function, self.files.get_mut(&name)) {
            (12, _) => return VERSION,
            (15, Some(file)) => memory[block + RECORD_COUNT] = (file.len() / RECORD).min(RECORD) as u8,
            (17, _) => {
                self.found = self.files.keys().rev().filter(|other| matches(other)).cloned().collect();
                return self.call(18, block, memory);
            }
            (18, _) => match self.found.pop() {
                Some(name) => drop(memory.store(self.buffer + NAME, &name)),
                None => return FAILED,
            },
            (19, _) => self.files.retain(|other, _| !matches(other)),
            (22, _) => {
                memory[block + RECORD_COUNT] = 0;
                self.files.insert(name, Vec::new());
            }
            (23, Some(_)) => {
                let file = self.files.remove(&name).unwrap_or_default();
                self.files.insert(memory.read(block + NEW_NAME, NAME_LENGTH), file);
            }
            (26, _) => self.buffer = block,
            (33, Some(file)) => match file.get(start..start + RECORD) {
                Some(record) => drop(memory.store(self.buffer, record)),
                None => return END_OF_FILE,
            },
            (34, Some(file)) => {
                file.resize(file.len().max(start + RECORD), 0);
                file[start..start + RECORD].copy_from_slice(&memory.read(self.buffer, RECORD as u16));
                memory[block + RECORD_COUNT] = (file.len() / RECORD).min(RECORD) as u8;
            }
            (15 | 23 | 33 | 34, None) => return FAILED,
            _ => {}
        }
        0
    }
}
