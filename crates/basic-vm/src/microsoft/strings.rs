//! Strings: their descriptors, the temporary ones among those, and the heap.
//!
//! A descriptor holds a length and an address. The text lies in the program if it is a literal, and otherwise in the
//! heap, from which space is only given back if it was the last to be taken.

use std::cmp::Ordering;

use basic_number::microsoft::{Accumulator, Stored};
use basic_time::Cycles;

use super::core::Core;
use super::costs::Conditional;
use super::error::{Code, Error};
use super::tables::Tables;

/// Stands for the descriptor of a variable that was never set, which the ROM has among its own bytes.
pub(super) const UNSET: u16 = 0;

/// Where a string's text lies.
#[derive(Clone, Copy)]
pub(super) struct Text {
    pub address: u16,
    pub length: u8,
}

impl Text {
    /// How many of its characters lie beyond the page in which it starts.
    #[inline(always)]
    pub fn in_next_page(self) -> u64 {
        (u64::from(self.address & 0xFF) + u64::from(self.length)).saturating_sub(256)
    }

    /// At most `length` characters, after the first `skipped`.
    #[inline(always)]
    pub fn part(self, skipped: u8, length: u8) -> Self {
        let skipped = skipped.min(self.length);
        Self { address: self.address.wrapping_add(skipped.into()), length: length.min(self.length - skipped) }
    }
}

impl<'a> Tables<'a> {
    /// What a variable that was never set reads as.
    pub(super) fn unset(self) -> Stored {
        self.rules.unset.bytes.unwrap_or_else(|| self.stored(self.rules.unset.address))
    }

    #[inline(always)]
    pub(super) fn described(self, descriptor: u16) -> Text {
        let offset = self.rules.descriptors.address_offset;
        if descriptor == UNSET {
            let bytes = &self.unset().0[offset.into()..];
            return Text { address: u16::from_be_bytes([bytes[0], bytes[1]]), length: 0 };
        }
        Text { address: self.word(descriptor.wrapping_add(offset)), length: self.ram[descriptor] }
    }

    #[inline(always)]
    pub(super) fn characters(self, text: Text) -> &'a [u8] {
        self.ram.slice(text.address, text.length.into())
    }

    #[inline(always)]
    fn is_in_record_buffer(self, address: u16) -> bool {
        let Some(buffers) = &self.rules.record_buffers else { return false };
        (buffers.start..u16::from(self.ram[buffers.end_page]) << 8).contains(&address)
    }

    /// The lowest address that the pointer to the lowest string may hold.
    #[inline(always)]
    pub(super) fn heap_floor(self) -> u16 {
        self.word(self.rules.pointers.string_space.unwrap_or(self.rules.pointers.arrays_end))
    }

    #[inline(always)]
    pub(super) fn heap_room(self) -> u16 {
        self.word(self.rules.pointers.strings).saturating_sub(self.heap_floor())
    }
}

impl Core<'_> {
    #[inline(always)]
    pub(super) fn describe(&mut self, descriptor: u16, text: Text) {
        self.ram[descriptor] = text.length;
        self.set_word(descriptor.wrapping_add(self.rules.descriptors.address_offset), text.address);
    }

    #[inline(always)]
    pub(super) fn note_text(&mut self, address: u16) {
        if let Some(pointer) = self.rules.last_text {
            self.set_word(pointer, address);
        }
    }

    #[inline(always)]
    pub(super) fn temporary(&self, index: u8) -> u16 {
        self.rules.descriptors.first_temporary + u16::from(index) * self.rules.descriptors.size
    }

    /// The address of the first temporary descriptor that is not in use.
    pub(super) fn next_temporary(&self) -> u16 {
        self.temporary(self.work.temporaries)
    }

    /// Takes room from the heap. This can move every string, so descriptors must be read again after it.
    #[inline(always)]
    pub(super) fn allocate(&mut self, length: u8) -> Result<Text, Error> {
        if self.tables().heap_room() < length.into() {
            self.out_of_line(|core| core.collect_for(length))?;
        }
        self.charge(self.rules.costs.allocate);
        let lowest = self.word(self.rules.pointers.strings).wrapping_sub(length.into());
        self.set_word(self.rules.pointers.strings, lowest);
        Ok(Text { address: lowest.wrapping_add(self.rules.string_bias), length })
    }

    #[cold]
    fn collect_for(&mut self, length: u8) -> Result<(), Error> {
        self.charge(self.rules.costs.allocate);
        self.collect_garbage();
        if self.tables().heap_room() >= length.into() {
            return Ok(());
        }
        let size = self.word(self.rules.pointers.memory_top).saturating_sub(self.tables().heap_floor());
        let remedy = if self.rules.pointers.string_space.is_some() { "; CLEAR can reserve more" } else { "" };
        Err(Error::because(self.rules.out_of_strings, format!("the strings have filled their {size} bytes{remedy}")))
    }

    #[inline(always)]
    pub(super) fn copy_text(&mut self, from: Text, to: u16) {
        let costs = &self.rules.costs;
        let count = u64::from(from.length);
        self.charge(costs.copy + costs.copy_some * count.min(1));
        self.charge(costs.copy_byte * count + costs.move_crossing * from.in_next_page());
        if from.length == 1 {
            self.ram[to] = self.ram[from.address];
            return;
        }
        let (start, length) =
            (usize::from(from.address), usize::from(u16::from(from.length).min(!from.address.max(to))));
        self.ram.bytes_mut().copy_within(start..start + length, to.into());
    }

    /// Makes `text` the string being worked on, under a temporary descriptor.
    #[inline(always)]
    pub(super) fn push_temporary(&mut self, text: Text) -> Result<(), Error> {
        if self.work.temporaries >= self.rules.descriptors.most_temporaries {
            return Err(Code::FormulaTooComplex.into());
        }
        self.charge(self.rules.costs.push_temporary);
        self.work.text = self.temporary(self.work.temporaries);
        self.work.temporaries += 1;
        self.describe(self.work.text, text);
        self.note_text(text.address);
        self.leave_in_accumulator(text);
        Ok(())
    }

    /// Copies a descriptor into the accumulator, on a ROM that builds it there. That is why `IF A$` tests a length.
    #[inline(always)]
    pub(super) fn leave_in_accumulator(&mut self, text: Text) {
        if self.rules.describes_text_in_accumulator {
            *self.number = Accumulator::from_parts(0, text.length, u32::from(text.address).swap_bytes(), 0);
        }
    }

    /// Drops a descriptor if it is the last temporary one, and says whether it was.
    #[inline(always)]
    pub(super) fn pop_temporary(&mut self, descriptor: u16) -> bool {
        let is_last = self.work.temporaries > 0 && descriptor == self.temporary(self.work.temporaries - 1);
        if is_last {
            self.work.temporaries -= 1;
            self.charge(self.rules.costs.temporary_popped);
        }
        is_last
    }

    /// Frees a string if it is a temporary one. Its text stays as it is until room is next taken.
    #[inline(always)]
    pub(super) fn release(&mut self, descriptor: u16) -> Text {
        let (costs, text) = (&self.rules.costs, self.tables().described(descriptor));
        self.charge(costs.release);
        if self.pop_temporary(descriptor) {
            self.charge(costs.temporary_released);
            let lowest = self.word(self.rules.pointers.strings);
            if text.address == lowest.wrapping_add(self.rules.string_bias) {
                self.charge(costs.reclaimed);
                self.set_word(self.rules.pointers.strings, lowest.wrapping_add(text.length.into()));
            }
        }
        text
    }

    #[inline(always)]
    pub(super) fn release_text(&mut self) -> Text {
        self.release(self.work.text)
    }

    /// Releases the string being worked on, and gives its characters.
    pub(super) fn take_text(&mut self) -> Vec<u8> {
        let text = self.release_text();
        self.tables().characters(text).to_vec()
    }

    /// Makes a string of these characters in the heap.
    pub(super) fn new_text(&mut self, characters: &[u8]) -> Result<(), Error> {
        let text = self.allocate(u8::try_from(characters.len()).map_err(|_| Code::StringTooLong)?)?;
        for (offset, &character) in (0..).zip(characters) {
            self.ram[text.address.wrapping_add(offset)] = character;
        }
        self.push_temporary(text)
    }

    /// Makes a string of text that is in the program, or in a buffer that will not keep it.
    #[inline(always)]
    pub(super) fn literal(&mut self, address: u16, length: u8) -> Result<(), Error> {
        let mut text = Text { address, length };
        if self.rules.transient_below.is_some_and(|limit| address < limit) {
            let copy = self.allocate(length)?;
            self.charge(self.rules.costs.copy_transient);
            self.copy_text(text, copy.address);
            text = copy;
        }
        self.push_temporary(text)
    }

    /// Gives the string being worked on to a variable. No two variables share text in the heap.
    #[inline(always)]
    pub(super) fn assign_text(&mut self, variable: u16) -> Result<(), Error> {
        let (costs, pointers, source) = (&self.rules.costs, &self.rules.pointers, self.work.text);
        let mut text = self.tables().described(source);
        let heap = self.word(pointers.string_space.unwrap_or(pointers.strings)).saturating_add(self.rules.string_bias);
        let is_in_heap = text.address >= heap;
        let is_in_buffer = (self.rules.copies_text_below_program && text.address < self.word(pointers.program))
            || self.tables().is_in_record_buffer(text.address);
        let near = |one: u16, other: u16| costs.assign_near.when(one >> 8 == other >> 8);
        self.charge(costs.assign_text + near(text.address, self.word(pointers.program)) + near(text.address, heap));
        if is_in_heap {
            self.charge(costs.assign_from_heap + near(source, self.word(pointers.variables)));
        }
        if is_in_buffer || (is_in_heap && source >= self.word(pointers.variables)) {
            self.charge(costs.assign_copy - costs.assign_buffer_saving.when(is_in_buffer));
            text = self.duplicate(source)?;
        }
        self.pop_temporary(source);
        self.describe(variable, text);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn duplicate(&mut self, descriptor: u16) -> Result<Text, Error> {
        let copy = self.allocate(self.tables().described(descriptor).length)?;
        self.copy_text(self.tables().described(descriptor), copy.address);
        self.note_text(copy.address);
        self.leave_in_accumulator(copy);
        Ok(copy)
    }

    #[inline(always)]
    pub(super) fn join(&mut self) -> Result<(), Error> {
        let (left, right) = (self.pop_word(), self.work.text);
        let left_length = self.tables().described(left).length;
        let joined =
            self.allocate(left_length.checked_add(self.tables().described(right).length).ok_or(Code::StringTooLong)?)?;
        self.copy_text(self.tables().described(left), joined.address);
        let second = self.release(right);
        self.copy_text(second, joined.address.wrapping_add(left_length.into()));
        self.release(left);
        self.push_temporary(joined)
    }

    #[inline(always)]
    pub(super) fn compare_texts(&mut self) -> Ordering {
        let (costs, left) = (&self.rules.costs, self.pop_word());
        let (right, left) = (self.release(self.work.text), self.release(left));
        self.note_text(right.address);
        self.charge(match left.length.cmp(&right.length) {
            Ordering::Greater => costs.compare_left_longer,
            Ordering::Less => costs.compare_right_longer,
            Ordering::Equal => Cycles::ZERO,
        });
        let (left, right) = (self.tables().characters(left), self.tables().characters(right));
        let same = left.iter().zip(right).take_while(|(left, right)| left == right).count();
        let ending = match (left.get(same), right.get(same)) {
            (Some(_), Some(_)) => costs.compare_differs,
            (None, Some(_)) => costs.compare_left_ends,
            (Some(_), None) => costs.compare_right_ends,
            (None, None) => Cycles::ZERO,
        };
        let ordering = left.get(same).cmp(&right.get(same));
        self.charge(costs.compare_character * same as u64 + ending);
        ordering
    }
}
