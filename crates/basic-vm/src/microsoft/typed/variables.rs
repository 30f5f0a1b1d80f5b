//! Simple variables: finding, creating, reading and assigning them.

use basic_number::microsoft::typed::{Number, Precision};
use basic_time::Cycles;

use super::layout::{ACTIVE_FUNCTIONS, DEFAULT_TYPES, EMPTY_TEXT, END_OF_TEMPORARIES};
use super::names::{LongName, Lookup, VariableType};
use crate::microsoft::basic::Basic;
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
    }
}

/// The cost of moving a value into the accumulator or out of it.
pub(super) fn move_cost(kind: VariableType) -> Cycles {
    cost::MOVE_BYTE * kind.size().into()
}

impl Basic {
    #[inline]
    pub(super) fn typed_at(&self, address: u16, precision: Precision) -> Number {
        Number::read(precision, *self.ram.field(address))
    }

    #[inline]
    pub(super) fn store_typed(&mut self, address: u16, number: Number) {
        self.ram.field_mut::<8>(address).iter_mut().zip(number.bytes()).for_each(|(place, byte)| *place = byte);
    }

    /// Pays for a search and gives its result. The one made when the code was compiled serves until the tables change.
    #[inline]
    pub(super) fn cached_search(&mut self, lookup: &Lookup, search: impl FnOnce(&Self) -> Search) -> Option<u16> {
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
        self.cached_search(lookup, |basic| basic.tables().find_typed_variable(&lookup.name))
    }

    /// Finds a variable as `VARPTR` and `INPUT`'s check do, which costs more and creates nothing.
    pub(super) fn probe(&mut self, lookup: &Lookup) -> Option<u16> {
        let found = self.find_typed(lookup);
        self.charge(cost::PROBE + cost::NOT_THERE.only_if(found.is_none()));
        found
    }

    /// The address of a variable's value. The variable is created if need be.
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
            VariableType::Number(precision) => self.compute_value(|it| it.zero(precision)),
            VariableType::Text => self.work.text = EMPTY_TEXT,
        }
    }

    #[inline]
    pub(super) fn load_typed(&mut self, address: u16, kind: VariableType) {
        if let VariableType::Number(precision) = kind {
            self.charge(
                cost::LOAD_NUMBER + move_cost(kind) + cost::LOAD_DOUBLE.only_if(precision == Precision::Double),
            );
            self.set_typed(self.typed_at(address, precision));
        } else {
            self.charge(cost::LOAD_TEXT);
            self.work.text = address;
        }
    }

    #[inline]
    pub(in crate::microsoft) fn assign_typed(&mut self, address: u16, kind: VariableType) -> Result<(), Error> {
        self.charge(cost::ASSIGN + cost::ASSIGN_DOUBLE.only_if(kind == VariableType::DOUBLE));
        let VariableType::Number(precision) = kind else { return self.assign_string(address) };
        if self.work.value.precision() != precision {
            self.charge(cost::CONVERT);
            self.convert(precision)?;
        }
        self.charge(move_cost(kind));
        self.store_typed(address, self.work.value);
        Ok(())
    }

    /// Text in the program is shared, a temporary string is taken over, and any other is copied.
    fn assign_string(&mut self, variable: u16) -> Result<(), Error> {
        let (source, start, end) = (self.work.text, self.program_start(), self.arrays_end());
        let mut text = self.tables().described(source);
        let (is_in_buffer, is_in_heap) = (text.address <= start, text.address > end);
        let is_temporary = source <= END_OF_TEMPORARIES;
        self.charge(cost::ASSIGN_TEXT + move_cost(VariableType::Text));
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
}
