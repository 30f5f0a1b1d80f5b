//! Where the collection of garbage finds BASIC-80's strings.

use basic_time::Cycles;

use super::layout::{NEW_BLOCK, PARAMETERS};
use super::names::VariableType;
use crate::microsoft::core::Core;

mod cost {
    basic_time::costs! {
        // GARBA2, for each pass
        COLLECT_PARAMETERS = 252, COLLECT_TEXT = 21,
    }
}

impl Core<'_> {
    /// The descriptors in variables, parameters and arrays, and what each pass of a collection spends on finding them.
    pub(in crate::microsoft) fn typed_descriptors(&self) -> (Vec<u16>, Cycles) {
        let (costs, tables, pointers) = (&self.rules.costs, self.tables(), &self.rules.pointers);
        let is_text = |start: u16| self.ram[start] == VariableType::Text.size();
        let outer = |&block: &u16| Some(self.word(block)).filter(|&outer| outer > block);
        let blocks =
            std::iter::successors(Some(PARAMETERS), outer).chain([NEW_BLOCK]).map(|block| tables.parameters(block));
        let (mut descriptors, mut cycles) = (Vec::new(), Cycles::ZERO);
        for (first, end) in [(self.word(pointers.variables), self.word(pointers.arrays))].into_iter().chain(blocks) {
            cycles += cost::COLLECT_PARAMETERS;
            for variable in tables.variables_between(first, end) {
                cycles += costs.collect_variable + tables.same_page(variable.start, end);
                cycles += cost::COLLECT_TEXT.only_if(is_text(variable.start));
                descriptors.extend(is_text(variable.start).then_some(variable.value));
            }
        }
        for array in tables.typed_arrays() {
            cycles += tables.same_page(array.start, self.word(pointers.arrays_end));
            cycles += if is_text(array.start) { costs.collect_text_array } else { costs.collect_array };
            for element in (tables.typed_elements(array.value)..array.end).step_by(3).filter(|_| is_text(array.start)) {
                cycles += costs.collect_element + tables.same_page(element, array.end);
                descriptors.push(element);
            }
        }
        (descriptors, cycles)
    }
}
