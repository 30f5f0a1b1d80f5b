//! Garbage collection. Each pass looks at every descriptor to move one string, so its time grows as the square.

use basic_time::Cycles;

use super::core::Core;
use super::costs::Conditional;
use super::strings::Text;
use super::tables::{Kind, NAME_SIZE};

impl Core<'_> {
    /// Packs the strings that are in use against the top of memory.
    #[cold]
    pub(super) fn collect_garbage(&mut self) {
        let (costs, pointers, bias) = (&self.rules.costs, &self.rules.pointers, self.rules.string_bias);
        let started = *self.cycles;
        let (mut strings, cost_of_pass) = self.strings_in_use();
        let mut packed = self.word(pointers.memory_top);
        let near = |one: u16, other: u16| (costs.same_page + costs.collect_near).when(one >> 8 == other >> 8);
        loop {
            let (mut highest, mut address) = (None, self.tables().heap_floor());
            *self.cycles += cost_of_pass;
            for (index, (_, text)) in strings.iter().enumerate() {
                let below = text.address.wrapping_sub(bias);
                self.charge(near(text.address, packed));
                if below >= packed {
                    self.charge(costs.collect_moved);
                    continue;
                }
                self.charge(near(text.address, address));
                if below < address {
                    self.charge(costs.collect_lower);
                } else {
                    self.charge(costs.collect_highest);
                    (highest, address) = (Some(index), text.address);
                }
            }
            let Some((descriptor, text)) = highest.map(|index| &mut strings[index]) else { break };
            packed = packed.saturating_sub(text.length.into());
            self.charge(costs.collect_move);
            self.move_up(text.address, packed.wrapping_add(bias), text.length.into());
            text.address = packed.wrapping_add(bias);
            self.describe(*descriptor, *text);
        }
        self.set_word(pointers.strings, packed);
        self.work.collecting += *self.cycles - started;
    }

    /// Moves bytes to a higher address, from the last to the first.
    pub(super) fn move_up(&mut self, from: u16, to: u16, length: u16) {
        let (costs, length) = (&self.rules.costs, length.min(u16::MAX - from.max(to)));
        self.ram.bytes_mut().copy_within(usize::from(from)..usize::from(from + length), to.into());
        let (length, low) = (u64::from(length), u64::from(from & 0xFF));
        let crossings = length / 256 * low + (low + length % 256).saturating_sub(256);
        self.charge(costs.move_block + costs.move_byte * length);
        let (pages, rest) = (length / 256, length % 256);
        let borrows = [from, to].into_iter().filter(|start| u64::from(start & 0xFF) + rest > 0xFF).count() as u64;
        self.charge(costs.move_page * pages + costs.move_part_page * rest.min(1) + costs.move_borrow * borrows);
        self.charge(costs.move_same_page * length.min(256 - low) + costs.move_crossing * crossings);
    }

    /// The descriptors of the strings that are not empty, and what each pass spends on finding them.
    fn strings_in_use(&self) -> (Vec<(u16, Text)>, Cycles) {
        let (costs, tables) = (&self.rules.costs, self.tables());
        let mut descriptors: Vec<u16> = (0..self.work.temporaries).map(|index| self.temporary(index)).collect();
        let mut cost = costs.collect_pass + costs.collect_temporary * descriptors.len() as u64;
        let (named, finding) = if self.rules.is_typed { self.typed_descriptors() } else { self.named_descriptors() };
        descriptors.extend(named);
        cost += finding;
        let described = descriptors.iter().map(|&descriptor| (descriptor, tables.described(descriptor)));
        let strings: Vec<_> = described.filter(|(_, text)| text.length > 0).collect();
        cost += costs.collect_empty * (descriptors.len() - strings.len()) as u64;
        (strings, cost)
    }

    /// The descriptors in variables and arrays, and what each pass spends on finding them.
    fn named_descriptors(&self) -> (Vec<u16>, Cycles) {
        let (costs, tables) = (&self.rules.costs, self.tables());
        let is_text = |name: u16| tables.key_at(name).kind() == Kind::Text;
        let (mut descriptors, mut cost) = (Vec::new(), Cycles::ZERO);
        for name in tables.variables() {
            cost += costs.collect_variable + tables.same_page(name, self.word(self.rules.pointers.arrays));
            descriptors.extend(is_text(name).then_some(name.wrapping_add(NAME_SIZE)));
        }
        for array in tables.arrays() {
            let end = tables.array_end(array);
            cost += tables.same_page(array, self.word(self.rules.pointers.arrays_end));
            if is_text(array) {
                let elements = (tables.first_element(array)..end).step_by(self.rules.descriptors.size.into());
                cost += costs.collect_text_array + costs.collect_element * elements.len() as u64;
                cost += elements.clone().map(|element| tables.same_page(element, end)).sum();
                descriptors.extend(elements);
            } else {
                cost += costs.collect_array;
            }
        }
        (descriptors, cost)
    }
}
