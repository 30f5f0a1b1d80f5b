//! Simple variables: finding, creating, reading and assigning them.

use basic_number::microsoft::typed::{Calculator, Generator, Number, Precision};
use basic_time::Cycles;

use super::layout::*;
use super::names::{LongName, Lookup, VariableType};
use crate::microsoft::basic::Basic;
use crate::microsoft::core::Core;
use crate::microsoft::error::{Code, Error};
use crate::microsoft::tables::Search;

mod cost {
    basic_time::costs! {
        // PTRGET, SMKVAR, FINZER
        PARAMETERS_FIRST = 66, NO_PARAMETER = 17, VARIABLES = 58, PROBE = 27, NOT_THERE = 157, UNSET = 317,
        UNSET_TEXT = 26, CREATE = 781, NAME_LETTER = 39, CLEAR_BYTE = 75,
        // RETVAR, VMOVFM
        LOAD_TEXT = 134, LOAD_NUMBER = 296, LOAD_DOUBLE = 6, MOVE_BYTE = 39,
        // INPCOM, DOCNVF
        ASSIGN = 167, CONVERT = 156, ASSIGN_DOUBLE = 10, ASSIGN_TEXT = 242, IN_PROGRAM = 73, IN_HEAP = 57,
        TEMPORARY = 13, COPY = 365,
        // SWAP, DEFCON
        SWAP = 634, SWAP_BYTE = 117, LETTER = 27,
        // GARBA2, for each pass
        COLLECT_PARAMETERS = 252, COLLECT_TEXT = 21,
    }
}

/// Pays for moving a value into the accumulator or out of it.
pub(super) fn moving(kind: VariableType) -> Cycles {
    cost::MOVE_BYTE * kind.size().into()
}

impl Basic {
    /// Does some arithmetic, pays for it, and keeps any alert until it can be printed.
    #[inline(always)]
    pub(in crate::microsoft) fn reckon<T>(&mut self, work: impl FnOnce(&mut Calculator) -> T) -> T {
        let (cycles, alert) = (self.cycles, self.work.alert);
        let mut calculator = Calculator { cycles, alert, cycles_at_alert: cycles, residue: self.ram[RESIDUE] };
        let result = work(&mut calculator);
        let has_failed = calculator.alert.is_some() && self.has_handler();
        self.cycles = if has_failed { calculator.cycles_at_alert } else { calculator.cycles };
        (self.work.alert, self.ram[RESIDUE]) = (calculator.alert, calculator.residue);
        result
    }

    /// The same, for arithmetic whose result goes in the accumulator.
    #[inline(always)]
    pub(super) fn reckon_value(&mut self, work: impl FnOnce(&mut Calculator) -> Number) {
        let result = self.reckon(work);
        self.set_typed(result);
    }

    /// Puts one of BASIC-80's numbers in the accumulator, which is how a function is given its value.
    #[inline]
    pub fn set_typed(&mut self, number: Number) {
        if let Some(byte) = number.sign_byte() {
            self.ram[RESIDUE] = byte;
        }
        self.work.value = number;
    }

    #[inline]
    pub(super) fn typed_at(&self, address: u16, precision: Precision) -> Number {
        Number::read(precision, *self.ram.field(address))
    }

    #[inline]
    pub(super) fn store_typed(&mut self, address: u16, number: Number) {
        self.ram.field_mut::<8>(address).iter_mut().zip(number.bytes()).for_each(|(place, byte)| *place = byte);
    }

    /// An integer constant brings along two bytes of the last one that was longer.
    #[inline]
    pub(super) fn load_constant(&mut self, number: Number) {
        match number.bytes().nth(2) {
            Some(third) => self.ram[CONSTANT_RESIDUE] = third,
            None => self.ram[RESIDUE] = self.ram[CONSTANT_RESIDUE],
        }
        self.set_typed(number);
    }

    /// What the search made when the code was compiled, unless the tables have changed since.
    #[inline]
    pub(super) fn recall(&mut self, lookup: &Lookup, search: impl FnOnce(&Self) -> Search) -> Option<u16> {
        let Search { found, cycles } = if self.ram.is_disturbed() { search(self) } else { lookup.search };
        self.charge(cycles);
        self.profile.finding_variables += cycles.0;
        found
    }

    /// The address of a variable's value. The parameters of the running function hide other variables.
    #[inline]
    pub(super) fn find_typed(&mut self, lookup: &Lookup) -> Option<u16> {
        if self.word(ACTIVE_FUNCTIONS) != 0 {
            let Search { found, cycles } = self.tables().find_parameter(&lookup.name);
            self.charge(cost::PARAMETERS_FIRST + cycles + cost::NO_PARAMETER.only_if(found.is_none()));
            if found.is_some() {
                return found;
            }
        }
        self.charge(cost::VARIABLES);
        self.recall(lookup, |basic| basic.tables().find_typed_variable(&lookup.name))
    }

    /// The same through the routine that only asks whether there is one.
    pub(super) fn probe(&mut self, lookup: &Lookup) -> Option<u16> {
        let found = self.find_typed(lookup);
        self.charge(cost::PROBE + cost::NOT_THERE.only_if(found.is_none()));
        found
    }

    /// The same for a variable that is created if need be.
    #[inline]
    pub(super) fn typed_address(&mut self, lookup: &Lookup) -> Result<u16, Error> {
        self.find_typed(lookup).map_or_else(|| self.create_typed(&lookup.name), Ok)
    }

    #[cold]
    fn create_typed(&mut self, name: &LongName) -> Result<u16, Error> {
        let (pointers, length) = (&self.rules.pointers, name.bytes().len() as u16);
        let (start, size) = (self.word(pointers.arrays), length + u16::from(name.kind().size()));
        let (old_end, end) = (self.arrays_end(), self.make_room(size.into(), self.rules.stack_margin)?);
        self.core().move_up(start, start.wrapping_add(size), old_end.saturating_sub(start));
        self.charge(cost::CREATE + cost::NAME_LETTER * name.rest() + cost::CLEAR_BYTE * size.into());
        self.ram.write_all(start, &[name.bytes(), &[0; 8][..name.kind().size().into()]].concat());
        self.set_word(pointers.arrays, start.wrapping_add(size));
        self.set_word(pointers.arrays_end, end);
        self.ram.disturb();
        Ok(start.wrapping_add(length))
    }

    /// Puts a variable's value in the accumulator. Reading one that was never set does not create it.
    #[inline]
    pub(super) fn load_variable(&mut self, lookup: &Lookup) {
        let kind = lookup.name.kind();
        if let Some(address) = self.find_typed(lookup) {
            return self.load_typed(address, kind);
        }
        self.charge(cost::UNSET + cost::UNSET_TEXT.only_if(kind == VariableType::Text));
        match kind {
            VariableType::Number(precision) => self.reckon_value(|it| it.zero(precision)),
            VariableType::Text => self.work.text = EMPTY_TEXT,
        }
    }

    #[inline]
    pub(super) fn load_typed(&mut self, address: u16, kind: VariableType) {
        if let VariableType::Number(precision) = kind {
            self.charge(cost::LOAD_NUMBER + moving(kind) + cost::LOAD_DOUBLE.only_if(precision == Precision::Double));
            self.set_typed(self.typed_at(address, precision));
        } else {
            self.charge(cost::LOAD_TEXT);
            self.work.text = address;
        }
    }

    /// Gives the accumulator another type.
    pub(super) fn convert(&mut self, precision: Precision) -> Result<Number, Error> {
        let value = self.work.value;
        let converted = self.reckon(|it| it.convert(value, precision)).map_err(|_| too_large(value))?;
        self.set_typed(converted);
        self.fail_on_alert().map(|()| converted)
    }

    /// The accumulator, rounded to an integer.
    #[inline]
    pub(super) fn rounded(&mut self) -> Result<i16, Error> {
        let value = self.work.value;
        self.reckon(|it| it.integer(value)).map_err(|_| too_large(value))
    }

    #[inline]
    pub(in crate::microsoft) fn assign_typed(&mut self, address: u16, kind: VariableType) -> Result<(), Error> {
        self.charge(cost::ASSIGN + cost::ASSIGN_DOUBLE.only_if(kind == VariableType::DOUBLE));
        let VariableType::Number(precision) = kind else { return self.assign_string(address) };
        if self.work.value.precision() != precision {
            self.charge(cost::CONVERT);
            self.convert(precision)?;
        }
        self.charge(moving(kind));
        self.store_typed(address, self.work.value);
        Ok(())
    }

    /// Text in the program is shared, a temporary string is taken over, and any other is copied.
    fn assign_string(&mut self, variable: u16) -> Result<(), Error> {
        let (source, start, end) = (self.work.text, self.program_start(), self.arrays_end());
        let mut text = self.tables().described(source);
        let (is_in_buffer, is_in_heap) = (text.address <= start, text.address > end);
        let is_temporary = source <= END_OF_TEMPORARIES;
        self.charge(cost::ASSIGN_TEXT + moving(VariableType::Text));
        self.charge(cost::IN_PROGRAM.only_if(!is_in_buffer) + cost::IN_HEAP.only_if(is_in_heap));
        self.charge(self.tables().same_page(text.address, start) + self.tables().same_page(text.address, end));
        self.charge(cost::TEMPORARY.only_if(is_temporary && is_in_heap));
        if is_in_buffer || (is_in_heap && !is_temporary) {
            self.charge(cost::COPY);
            text = self.core().duplicate(source)?;
        }
        self.core().pop_temporary(source);
        self.core().describe(variable, text);
        Ok(())
    }

    /// The word stack holds the first variable, where the arrays then began, and the second.
    pub(super) fn swap(&mut self, kind: VariableType) -> Result<(), Error> {
        let (second, arrays, first) = (self.pop_word(), self.pop_word(), self.pop_word());
        if arrays != self.word(self.rules.pointers.arrays) {
            return Err(Error::because(Code::IllegalQuantity, "the second variable of SWAP must have been set"));
        }
        self.charge(cost::SWAP + cost::SWAP_BYTE * kind.size().into());
        for offset in 0..kind.size().into() {
            self.ram.bytes_mut().swap(first.wrapping_add(offset).into(), second.wrapping_add(offset).into());
        }
        Ok(())
    }

    pub(super) fn set_default_type(&mut self, kind: VariableType, first: u8, last: u8) {
        for letter in first..=last {
            self.charge(cost::LETTER);
            self.ram.write(DEFAULT_TYPES + u16::from(letter - b'A'), kind.size());
        }
    }

    /// What `CLEAR` and `RUN` forget beside the variables.
    pub(in crate::microsoft) fn clear_typed(&mut self) {
        self.ram.write_all(DEFAULT_TYPES, &[VariableType::SINGLE.size(); LETTERS]);
        self.ram.set_array(RANDOM_COUNTERS, Generator::START.counters);
        self.ram.set_array::<4>(LAST_RANDOM, self.ram.array(FIRST_RANDOM));
        self.set_word(HANDLER, 0);
        [IS_HANDLING, BASE, HAS_BASE].into_iter().for_each(|flag| self.ram[flag] = 0);
        self.forget_parameters();
    }

    /// Sets the number that `RND` starts from after each `RUN`: the original's, or one chosen by `noise`.
    pub(in crate::microsoft) fn seed_typed(&mut self, noise: Option<u64>) {
        let ([low, middle, high, ..], start) = (noise.unwrap_or(0).to_le_bytes(), Generator::START.last);
        let seed = if noise.is_some() { [low, middle, high & 0x7F, start[3]] } else { start };
        self.ram.set_array(FIRST_RANDOM, seed);
        self.ram.set_array(LAST_RANDOM, seed);
    }
}

#[cold]
fn too_large(value: Number) -> Error {
    Error::because(Code::Overflow, format!("an integer must be from -32768 to 32767, and this is {}", value.to_f64()))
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
