//! Lets a long statement be seen drawing.
//!
//! The statement is worked out at once, and notes what each byte held before. While the clock catches up with it,
//! whoever looks at memory is shown it with the writes that are still to come undone.

use basic_vm::Ram;
use serde::{Deserialize, Serialize};

/// A write: the processor cycle at which it happens, its address, and the byte that it replaces.
type Entry = (u64, u16, u8);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Journal(Vec<Entry>);

impl Journal {
    /// Writes a byte at processor cycle `at`.
    #[inline]
    pub fn write(&mut self, ram: &mut Ram, at: u64, address: u16, byte: u8) {
        if ram[address] != byte {
            self.0.push((at, address, ram[address]));
            ram.write(address, byte);
        }
    }

    /// Forgets the writes, once the clock has passed them all.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Takes a copy of memory back to processor cycle `at`.
    pub fn rewind(&self, memory: &mut [u8], at: u64) {
        for &(_, address, byte) in self.0.iter().rev().take_while(|entry| entry.0 > at) {
            memory[usize::from(address)] = byte;
        }
    }
}
