//! Garbage collection. Each pass looks at every descriptor to move one string, so its time grows as the square.

use super::basic::Basic;
use super::strings::Text;
use super::tables::Kind;

impl Basic {
    /// Packs the strings that are in use against the top of memory.
    #[cold]
    pub(super) fn collect_garbage(&mut self) {
        let (costs, pointers, bias) = (&self.rules.costs, &self.rules.pointers, self.rules.string_bias);
        let started = self.cycles;
        let (mut strings, cost_of_pass) = self.strings_in_use();
        let mut packed = self.word(pointers.memory_top);
        loop {
            let (mut highest, mut address) = (None, self.heap_floor());
            self.cycles += cost_of_pass;
            for (index, (_, text)) in strings.iter().enumerate() {
                let below = text.address.wrapping_sub(bias);
                self.charge(self.tables().same_page(text.address, packed));
                if below >= packed {
                    self.charge(costs.collect_moved);
                    continue;
                }
                self.charge(self.tables().same_page(text.address, address));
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
        self.chores.collecting_garbage += self.cycles - started;
    }

    /// The descriptors of the strings that are not empty, and what each pass spends on finding them.
    fn strings_in_use(&self) -> (Vec<(u16, Text)>, u64) {
        let (costs, tables) = (&self.rules.costs, self.tables());
        let is_text = |name: u16| tables.key_at(name).kind() == Kind::Text;
        let mut descriptors: Vec<u16> = (0..self.temporaries).map(|index| self.temporary(index)).collect();
        let mut cost = costs.collect_pass + costs.collect_temporary * descriptors.len() as u32;
        for name in tables.variables() {
            cost += costs.collect_variable + tables.same_page(name, self.word(self.rules.pointers.arrays));
            descriptors.extend(is_text(name).then_some(name.wrapping_add(2)));
        }
        for array in tables.arrays() {
            let end = tables.array_end(array);
            cost += tables.same_page(array, self.arrays_end());
            if is_text(array) {
                let elements = (tables.first_element(array)..end).step_by(self.rules.descriptor.0.into());
                cost += costs.collect_text_array + costs.collect_element * elements.len() as u32;
                cost += elements.clone().map(|element| tables.same_page(element, end)).sum::<u32>();
                descriptors.extend(elements);
            } else {
                cost += costs.collect_array;
            }
        }
        let described = descriptors.iter().map(|&descriptor| (descriptor, self.described(descriptor)));
        let strings: Vec<_> = described.filter(|(_, text)| text.length > 0).collect();
        cost += costs.collect_empty * (descriptors.len() - strings.len()) as u32;
        (strings, cost.into())
    }
}
