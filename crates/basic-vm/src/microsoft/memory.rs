//! BASIC's pointers, and the room between them.
//!
//! ```text
//! program | variables | arrays | free ... stack | string space, filled from the top |
//! ```
//!
//! The C64 has its stack in a page of its own, and its strings grow down into the free memory. So do BASIC-80's,
//! whose stack lies above them.

use basic_time::Cycles;

use super::basic::Basic;
use super::error::{Code, Error};
use super::scanner::Scanner;
use super::tables::Tables;
use super::typed::layout;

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
        self.core().set_word(address, word);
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
        self.work.stack
    }

    /// Moves it, as machine code does to drop or add frames.
    pub fn set_stack_pointer(&mut self, address: u16) {
        (self.work.stack, self.fast_until) = (address, Cycles::ZERO);
    }

    /// The stack pointer in the middle of the operation that is running.
    pub fn stack_in_use(&self) -> u16 {
        let depth = self.calls.last().map_or(0, |call| call.depth).saturating_add(self.site.depth);
        self.work.stack.saturating_sub(depth).saturating_sub(self.rules.depths.call)
    }

    /// The bytes that the stack can still grow by.
    #[inline]
    pub(super) fn stack_room(&self) -> u16 {
        self.tables().stack_room(self.work.stack)
    }

    /// Fails unless the stack has room for `need` bytes beyond those that running functions hold.
    pub(super) fn guard(&self, need: u16) -> Result<(), Error> {
        if self.calls.last().map_or(0, |call| call.depth).saturating_add(need) <= self.stack_room() {
            return Ok(());
        }
        let cause = match self.open_frames().count() + self.calls.len() {
            0..8 if self.rules.stack_page.is_none() && !self.rules.is_typed => {
                "the program and its variables have filled the memory".into()
            }
            0..8 => "the expression is nested too deeply for the machine's stack".into(),
            open => format!("the stack is full, with {open} GOSUBs, loops and functions that have not ended"),
        };
        Err(Error::because(Code::OutOfMemory, cause))
    }

    /// The highest address that the program, variables and arrays may end at, with that margin below the stack.
    fn limit(&self, margin: u16) -> u16 {
        match self.rules.stack_page {
            None if self.rules.is_typed => self.word(self.rules.pointers.strings),
            Some(_) => self.word(self.rules.pointers.strings).saturating_sub(1),
            None => self.stack_in_use().saturating_sub(margin),
        }
    }

    /// Checks that the arrays can end `more` bytes further up, and gives that end.
    pub(super) fn make_room(&mut self, more: u32, margin: u16) -> Result<u16, Error> {
        let end = u32::from(self.arrays_end()) + more;
        if end > self.limit(margin).into() && self.rules.pointers.string_space.is_none() {
            self.core().collect_garbage();
        }
        if end > self.limit(margin).into() {
            let free = self.limit(margin).saturating_sub(self.arrays_end());
            return Err(Error::because(Code::OutOfMemory, format!("this needs {more} bytes, and {free} are free")));
        }
        Ok(end as u16)
    }

    /// Forgets all variables, loops and subroutines, as `CLEAR` does.
    pub fn clear(&mut self) {
        let pointers = &self.rules.pointers;
        self.set_word(pointers.strings, self.word(pointers.memory_top));
        self.set_word(pointers.arrays, self.variables_start());
        self.set_word(pointers.arrays_end, self.variables_start());
        self.ram.disturb();
        self.notes_variables = self.tables().peeks_last_variable();
        self.rewind_data();
        self.reset_stack();
        if self.rules.is_typed {
            self.clear_typed();
        }
        self.charge(self.rules.costs.clear);
    }

    pub(super) fn rewind_data(&mut self) {
        self.set_word(self.rules.pointers.data, self.program_start().wrapping_sub(1));
    }

    /// Forgets all loops, subroutines and temporary strings, and where `CONT` would go on.
    pub fn reset_stack(&mut self) {
        let top = if self.rules.is_typed { Some(layout::STACK_TOP) } else { self.rules.pointers.string_space };
        let below_top = top.map(|at| self.word(at).wrapping_sub(self.rules.stack_gap));
        self.work.stack = below_top.or(self.rules.stack_page.map(|page| page.top)).unwrap_or_default();
        // The zero ends every search for a frame, since it is the marker of none.
        self.ram[self.work.stack] = 0;
        (self.work.temporaries, self.continuation) = (0, None);
        self.publish_continuation();
        if self.loses_temporaries() {
            self.publish_temporaries();
        }
    }
}
