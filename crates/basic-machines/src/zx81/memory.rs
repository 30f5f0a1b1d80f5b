//! Shorthand for the two things that every routine does: storing a word, and paying for its work.

use basic_number::sinclair::Cost;
use basic_vm::sinclair::Basic;

pub trait Memory {
    fn set_word(&mut self, address: u16, word: u16);
    fn pay(&mut self, cycles: u32);
}

impl Memory for Basic {
    #[inline]
    fn set_word(&mut self, address: u16, word: u16) {
        self.ram.set_array(address, word.to_le_bytes());
    }

    #[inline]
    fn pay(&mut self, cycles: u32) {
        self.spent += Cost::unstalled(cycles);
    }
}
