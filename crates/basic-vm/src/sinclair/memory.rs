//! The areas of memory, which lie end to end and move as those below them grow and shrink.

use super::basic::Basic;
use super::error::{Code, Error, Result};
use super::rules::{FIXED_PROGRAM_START, Rules};
use super::work::Work;

/// The bytes that the ROM puts on its machine stack on the way from a routine to the test for room.
const MAKE_ROOM_DEPTH: u16 = 6;
/// A move of this many bytes takes a twentieth of a frame. Shorter ones are averaged with the work around them.
const LONG_MOVE: u16 = 160;
/// How far before a poked address a variable may start, if the address is within its name.
const LONGEST_NAME: u16 = 255;

impl Basic {
    /// The address of the first line.
    pub fn program_start(&self) -> u16 {
        self.system().prog.map_or(FIXED_PROGRAM_START, |prog| self.word(prog))
    }

    /// The address after the last line.
    #[inline]
    pub fn program_end(&self) -> u16 {
        self.system_word(self.system().program_end)
    }

    /// The address of the first variable.
    #[inline]
    pub fn variables_start(&self) -> u16 {
        self.system_word(self.system().vars)
    }

    /// The address of the 128 that ends the variables.
    #[inline]
    pub fn variables_end(&self) -> u16 {
        self.system_word(self.system().e_line).wrapping_sub(1)
    }

    /// Moves the byte at `at` and all that follows it up by `length`, with the pointers that lie beyond `at`.
    pub fn make_room(&mut self, at: u16, length: u16) -> Result<()> {
        self.demand_room(length, MAKE_ROOM_DEPTH)?;
        self.pay(Work::MakeRoom);
        self.shift(at, at, length);
        Ok(())
    }

    /// Takes out `length` bytes from `at`.
    pub fn reclaim(&mut self, at: u16, length: u16) {
        self.pay(Work::Reclaim);
        self.shift(at, at.wrapping_add(length), length.wrapping_neg());
    }

    /// Adds `length` bytes to the workspace, and gives their address.
    pub fn reserve(&mut self, length: u16) -> Result<u16> {
        let system = self.system();
        let (start, workspace) = (self.system_word(system.stkbot), self.system_word(system.worksp));
        self.pay(Work::Reserve);
        self.demand_room(length, MAKE_ROOM_DEPTH + self.tariff.rules.depths.reserve)?;
        self.make_room(start.wrapping_sub(1), length)?;
        self.set_system_word(system.worksp, workspace);
        Ok(start)
    }

    /// Fails unless `length` more bytes would fit, with the machine stack `deeper` than it is.
    #[inline]
    pub(super) fn demand_room(&self, length: u16, deeper: u16) -> Result<()> {
        self.demand_gap(self.tariff.rules, u32::from(length) + u32::from(self.depth) + u32::from(deeper))
    }

    /// Fails unless so many bytes, and the ROM's margin, lie between the calculator's stack and the `GO SUB`s.
    #[inline(always)]
    pub(super) fn demand_gap(&self, rules: &Rules, bytes: u32) -> Result<()> {
        let end = u32::from(self.system_word(rules.system.stkbot)) + 5 * self.stack.len() as u32;
        if end + bytes + u32::from(rules.spare_room) < u32::from(self.stack_base) {
            Ok(())
        } else {
            Err(out_of_memory())
        }
    }

    /// Moves everything from `from` on by `distance`, and with it the pointers beyond `at`.
    fn shift(&mut self, at: u16, from: u16, distance: u16) {
        self.note_change(at);
        let end = self.publish_stack_end();
        let count = end.checked_sub(from).map_or(0, |count| count.saturating_add(1));
        // The ROM counts from `at`, so in closing a gap it moves more bytes than it needs to.
        self.pay_for_moving(from.wrapping_add(distance), count.saturating_add(from.wrapping_sub(at)), from != at);
        self.move_bytes(from, from.wrapping_add(distance), count);
        let moved = self.move_pointers(at, distance);
        self.pay_times(Work::MovePointer, moved);
    }

    /// Puts `bytes` in place of those from `start` up to `end`, at no cost and with no test for room.
    ///
    /// Pointers to `end` move too, so the caller must put back any that meant the start of an empty area.
    pub(super) fn splice(&mut self, start: u16, end: u16, bytes: &[u8]) {
        let distance = start.wrapping_add(bytes.len() as u16).wrapping_sub(end);
        let count = self.publish_stack_end().saturating_sub(end);
        self.move_bytes(end, end.wrapping_add(distance), count);
        self.move_pointers(end.wrapping_sub(1), distance);
        self.ram.write_all(start, bytes);
        self.ram.disturb();
    }

    fn move_pointers(&mut self, beyond: u16, distance: u16) -> u8 {
        let follow = |pointer: u16| if pointer > beyond { pointer.wrapping_add(distance) } else { pointer };
        let (first, last) = self.system().pointers;
        let mut moved = 0;
        for address in (first..=last).step_by(2) {
            let pointer = self.word(address);
            moved += u8::from(pointer > beyond);
            self.set_word(address, follow(pointer));
        }
        self.position.text = follow(self.position.text);
        for caller in &mut self.callers {
            caller.position.text = follow(caller.position.text);
        }
        for cursor in &mut self.cursors {
            cursor.start = follow(cursor.start);
        }
        moved
    }

    /// Forgets whatever the cache knows that a change at `address` could make untrue.
    fn note_change(&mut self, address: u16) {
        if address < self.program_end() {
            self.ram.disturb();
        } else if (self.variables_start()..self.variables_end()).contains(&address) {
            self.cache.forget_variables(address - self.variables_start());
        }
    }

    /// Forgets whatever the cache knows that a `POKE` could make untrue: it may rename a variable, or move them all.
    pub(super) fn note_poke(&mut self, address: u16) {
        let (first, last) = self.system().pointers;
        if (first..=last + 1).contains(&address) {
            self.ram.disturb();
        }
        let start = self.variables_start();
        if (start..self.variables_end()).contains(&address) {
            // The address may be within a name.
            self.cache.forget_variables((address - start).saturating_sub(LONGEST_NAME));
        }
    }

    /// Copies as if through a buffer, and stops at the top of memory.
    pub(super) fn move_bytes(&mut self, from: u16, to: u16, count: u16) {
        let count = usize::from(count).min(0x1_0000 - usize::from(from.max(to)));
        self.ram.bytes_mut().copy_within(usize::from(from)..usize::from(from) + count, to.into());
    }

    /// A long move into contended memory stalls far more than other work does, so it is kept as a stretch of its own.
    #[inline]
    pub(super) fn pay_for_moving(&mut self, to: u16, count: u16, upwards: bool) {
        let [contended, free] = self.tariff.moving(to, count);
        if count < LONG_MOVE || contended.stall_tenths() == 0 {
            self.spent += contended + free;
            return;
        }
        self.marks.push(self.spent);
        for part in if upwards { [contended, free] } else { [free, contended] } {
            self.spent += part;
            self.marks.push(self.spent);
        }
    }

    /// Copies, and pays for it.
    pub(super) fn copy(&mut self, from: u16, to: u16, count: u16) {
        self.pay_for_moving(to, count, true);
        self.move_bytes(from, to, count);
    }

    /// Fills, and pays for it.
    pub(super) fn fill(&mut self, start: u16, count: u16, byte: u8) {
        self.pay_for_moving(start, count, false);
        let rest = &mut self.ram.bytes_mut()[usize::from(start)..];
        let count = rest.len().min(count.into());
        rest[..count].fill(byte);
    }

    /// Empties the workspace and the calculator's stack.
    #[inline(always)]
    pub(super) fn clear_workspace(&mut self, rules: &Rules) {
        let system = &rules.system;
        let start = self.system_word(system.worksp);
        self.set_system_word(system.stkbot, start);
        self.set_system_word(system.stkend, start);
        self.stack.clear();
    }
}

#[cold]
pub(super) fn out_of_memory() -> Error {
    Error::new(Code::OutOfMemory, "the program, its variables and its open GO SUBs have filled the memory")
}
