//! BASIC's pointers, and the room between them.
//!
//! ```text
//! program | variables | arrays | free ... stack | string space, filled from the top |
//! ```
//!
//! The C64 has its stack in a page of its own, and its strings grow down into the free memory.

use basic_number::microsoft::Stored;

use super::basic::Basic;
use super::error::{Code, Error};
use super::scanner::Scanner;
use super::tables::Tables;

impl Basic {
    #[inline]
    pub(super) fn tables(&self) -> Tables<'_> {
        Tables { ram: &self.ram, rules: self.rules }
    }

    pub(super) fn scanner(&self, at: u16) -> Scanner<'_> {
        Scanner::new(&self.ram, self.rules, at)
    }

    #[inline]
    pub(super) fn word(&self, address: u16) -> u16 {
        self.rules.word(&self.ram, address)
    }

    #[inline]
    pub(super) fn set_word(&mut self, address: u16, word: u16) {
        self.ram.set_array(address, self.rules.word_bytes(word));
    }

    #[inline]
    pub(super) fn stored(&self, address: u16) -> Stored {
        if self.rules.arithmetic.size() == 5 {
            return Stored(self.ram.array(address));
        }
        let [low, middle, high, exponent] = self.ram.array(address);
        Stored([low, middle, high, exponent, 0])
    }

    #[inline]
    pub(super) fn set_stored(&mut self, address: u16, Stored(bytes): Stored) {
        if self.rules.arithmetic.size() == 5 {
            self.ram.set_array(address, bytes);
        } else {
            self.ram.set_array(address, [bytes[0], bytes[1], bytes[2], bytes[3]]);
        }
    }

    /// The address of the first line.
    pub fn program_start(&self) -> u16 {
        self.word(self.rules.pointers.program)
    }

    /// The address after the program.
    pub fn variables_start(&self) -> u16 {
        self.word(self.rules.pointers.variables)
    }

    /// The address after the last array.
    #[inline]
    pub fn arrays_end(&self) -> u16 {
        self.word(self.rules.pointers.arrays_end)
    }

    /// The address of the last byte pushed on the processor's stack, between statements.
    pub fn stack_pointer(&self) -> u16 {
        self.stack
    }

    /// The same, in the middle of the operation that is running.
    pub(super) fn stack_in_use(&self) -> u16 {
        let depth = self.calls.last().map_or(0, |call| call.depth).saturating_add(self.site.depth);
        self.stack.saturating_sub(depth).saturating_sub(self.rules.depths.call)
    }

    /// The bytes that the stack can still grow by.
    #[inline]
    pub(super) fn stack_room(&self) -> u16 {
        let above_arrays = || self.arrays_end().saturating_add(self.rules.stack_margin);
        self.stack.saturating_sub(self.rules.stack_page.map_or_else(above_arrays, |(_, floor)| floor))
    }

    pub(super) fn guard(&self, need: u16) -> Result<(), Error> {
        if self.calls.last().map_or(0, |call| call.depth).saturating_add(need) <= self.stack_room() {
            return Ok(());
        }
        let cause = match self.open_frames().count() + self.calls.len() {
            0..8 if self.rules.stack_page.is_none() => "the program and its variables have filled the memory".into(),
            0..8 => "the expression is nested too deeply for the machine's stack".into(),
            open => format!("the stack is full, with {open} GOSUBs, loops and functions that have not ended"),
        };
        Err(Error::because(Code::OutOfMemory, cause))
    }

    /// The highest address that the program, variables and arrays may end at.
    pub(super) fn limit(&self) -> u16 {
        match self.rules.stack_page {
            Some(_) => self.word(self.rules.pointers.strings).saturating_sub(1),
            None => self.stack_in_use().saturating_sub(self.rules.stack_margin),
        }
    }

    /// Checks that the arrays can end `more` bytes further up, and gives that end.
    pub(super) fn make_room(&mut self, more: u32) -> Result<u16, Error> {
        let end = u32::from(self.arrays_end()) + more;
        if end > self.limit().into() && self.rules.pointers.string_space.is_none() {
            self.collect_garbage();
        }
        if end > self.limit().into() {
            let free = self.limit().saturating_sub(self.arrays_end());
            return Err(Error::because(Code::OutOfMemory, format!("this needs {more} bytes, and {free} are free")));
        }
        Ok(end as u16)
    }

    /// Moves bytes to a higher address, from the last to the first.
    pub(super) fn move_up(&mut self, from: u16, to: u16, length: u16) {
        let (costs, length) = (&self.rules.costs, length.min(u16::MAX - from.max(to)));
        self.ram.bytes_mut().copy_within(usize::from(from)..usize::from(from + length), to.into());
        let (length, low) = (u32::from(length), u32::from(from & 0xFF));
        let crossings = length / 256 * low + (low + length % 256).saturating_sub(256);
        self.charge(costs.move_block + costs.move_byte * length);
        self.charge(costs.move_same_page * length.min(256 - low) + costs.move_crossing * crossings);
    }

    /// Forgets all variables, loops and subroutines, as `CLEAR` does.
    pub fn clear(&mut self) {
        let pointers = &self.rules.pointers;
        self.set_word(pointers.strings, self.word(pointers.memory_top));
        self.set_word(pointers.arrays, self.variables_start());
        self.set_word(pointers.arrays_end, self.variables_start());
        self.ram.disturb();
        self.rewind_data();
        self.reset_stack();
        self.charge(self.rules.costs.clear);
    }

    pub(super) fn rewind_data(&mut self) {
        self.set_word(self.rules.pointers.data, self.program_start().wrapping_sub(1));
    }

    pub(super) fn reset_stack(&mut self) {
        let below_strings = self.rules.pointers.string_space.map(|at| self.word(at).wrapping_sub(self.rules.stack_gap));
        self.stack = below_strings.or(self.rules.stack_page.map(|(top, _)| top)).unwrap_or_default();
        // No frame starts with a zero.
        self.ram[self.stack] = 0;
        (self.temporaries, self.continuation) = (0, None);
    }
}
