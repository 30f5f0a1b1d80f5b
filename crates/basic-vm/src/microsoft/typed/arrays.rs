//! Arrays: making, indexing and erasing them. An array is known by the address after its name.

use basic_time::Cycles;

use super::layout::{BASE, HAS_BASE};
use super::names::{LongName, Lookup, VariableType};
use crate::microsoft::basic::Basic;
use crate::microsoft::error::{Code, Error};
use crate::microsoft::tables::Tables;

mod cost {
    basic_time::costs! {
        // ISARY, GETDEF, UMULT
        BASE_ONE = 24, FOUND = 74, INDEX = 119, DIMENSION = 140, WITHIN = 96, MULTIPLY = 1015, MULTIPLY_BIT = 20,
        SCALE = 14, SCALE_TEXT = 10, SCALE_SINGLE = 6, SCALE_DOUBLE = 30,
        // NOTFDD
        CREATE = 494, FIND_ROOM = 143, CREATED = 141, NAME_LETTER = 39, BOUND = 166, DEFAULT_BOUND = 48,
        CLEAR_BYTE = 62,
        // ERASE
        FIND = 140, ERASE = 251, LETTER_PASSED = 26, MOVE_BYTE = 71,
        // OPTION
        BASE_TEST = 27, ARRAYS_TEST = 94,
    }
}

/// The highest subscript of an array that is used without `DIM`.
const DEFAULT_SUBSCRIPT: u16 = 10;

/// The cost of a product. The original takes the first factor bit by bit, unless the other is zero.
fn product_cost(bits: u16, other: u16) -> Cycles {
    (cost::MULTIPLY + cost::MULTIPLY_BIT * bits.count_ones().into()).only_if(other != 0)
}

impl Tables<'_> {
    /// How many values each subscript can take, from the last.
    pub fn typed_bounds(self, array: u16) -> impl DoubleEndedIterator<Item = u16> + ExactSizeIterator {
        (0..self.ram[array.wrapping_add(2)]).map(move |index| self.word(array.wrapping_add(3 + 2 * u16::from(index))))
    }

    pub fn typed_elements(self, array: u16) -> u16 {
        array.wrapping_add(3 + 2 * self.typed_bounds(array).len() as u16)
    }
}

impl Basic {
    /// 0, or 1 after `OPTION BASE 1`.
    #[inline]
    pub(super) fn lowest_subscript(&self) -> u16 {
        self.ram[BASE].min(1).into()
    }

    /// Pushes the accumulator on the word stack, counted from the lowest subscript.
    #[inline]
    pub(super) fn push_subscript(&mut self) -> Result<(), Error> {
        let (subscript, base) = (self.rounded()?, self.lowest_subscript());
        self.charge(cost::BASE_ONE.only_if(base != 0));
        if subscript < base as i16 {
            let code = if subscript < 0 { Code::IllegalQuantity } else { Code::BadSubscript };
            return Err(Error::because(code, format!("subscripts start at {base}, and this one is {subscript}")));
        }
        self.work.words.push(subscript as u16 - base);
        Ok(())
    }

    fn find_array(&mut self, lookup: &Lookup) -> Option<u16> {
        self.cached_search(lookup, |basic| basic.tables().find_typed_array(&lookup.name))
    }

    /// Takes subscripts from the word stack, and gives the address of their element.
    pub(super) fn typed_element(&mut self, lookup: &Lookup, count: u8) -> Result<u16, Error> {
        let (name, base) = (&lookup.name, self.lowest_subscript());
        let array = match self.find_array(lookup) {
            Some(array) => {
                self.charge(cost::FOUND);
                array
            }
            None => {
                self.charge(cost::DEFAULT_BOUND * count.into());
                self.create_typed_array(name, &vec![DEFAULT_SUBSCRIPT + 1 - base; count.into()])?
            }
        };
        let tables = Tables { ram: &self.ram, rules: self.rules };
        let dimensions = tables.typed_bounds(array).len();
        if dimensions != count.into() {
            let cause = format!("{name} takes {dimensions} subscripts, and has {count} here");
            return Err(Error::because(Code::BadSubscript, cause));
        }
        let mut index = 0u16;
        for bound in tables.typed_bounds(array) {
            let subscript = self.work.words.pop().unwrap_or_default();
            self.cycles += cost::DIMENSION + tables.same_page(subscript, bound);
            if subscript >= bound {
                let (subscript, highest) = (subscript.saturating_add(base), (bound + base).saturating_sub(1));
                let cause = format!("a subscript of {name} is {subscript}, and can be at most {highest}");
                return Err(Error::because(Code::BadSubscript, cause));
            }
            self.cycles += cost::WITHIN + product_cost(bound, index);
            index = index.wrapping_mul(bound).wrapping_add(subscript);
        }
        self.cycles += cost::INDEX + cost::SCALE;
        self.cycles += match name.kind() {
            VariableType::Text => cost::SCALE_TEXT,
            VariableType::SINGLE => cost::SCALE_SINGLE,
            other => cost::SCALE_DOUBLE.only_if(other == VariableType::DOUBLE),
        };
        Ok(tables.typed_elements(array).wrapping_add(index.wrapping_mul(name.kind().size().into())))
    }

    pub(super) fn typed_dim(&mut self, lookup: &Lookup, count: u8) -> Result<(), Error> {
        if self.find_array(lookup).is_some() {
            let cause = format!("{} exists already, from an earlier DIM or from being used", lookup.name);
            return Err(Error::because(Code::RedimensionedArray, cause));
        }
        let bounds: Vec<u16> = (0..count).map(|_| self.pop_word().saturating_add(1)).collect();
        self.create_typed_array(&lookup.name, &bounds).map(drop)
    }

    #[cold]
    fn create_typed_array(&mut self, name: &LongName, bounds: &[u16]) -> Result<u16, Error> {
        let mut size = u16::from(name.kind().size());
        self.charge(cost::CREATE + cost::NAME_LETTER * name.rest());
        for &bound in bounds {
            self.charge(cost::BOUND + product_cost(size, bound));
            let too_large = || Error::because(Code::BadSubscript, format!("{name} would take more than 64K"));
            size = size.checked_mul(bound).ok_or_else(too_large)?;
        }
        let length = 1 + 2 * bounds.len() as u32 + u32::from(size);
        let (start, needed) = (self.arrays_end(), name.bytes().len() as u32 + 2 + length);
        if u32::from(start) + needed > u16::MAX.into() {
            return Err(self.overflow_stack(Error::because(Code::OutOfMemory, format!("{name} needs {needed} bytes"))));
        }
        self.charge(cost::FIND_ROOM);
        let end = self.make_room(needed, self.rules.stack_margin)?;
        let bounds_bytes: Vec<u8> = bounds.iter().flat_map(|bound| bound.to_le_bytes()).collect();
        let header = [name.bytes(), &(length as u16).to_le_bytes(), &[bounds.len() as u8], &bounds_bytes].concat();
        self.ram.write_all(start, &header);
        let first = end - size;
        self.ram.bytes_mut()[first.into()..end.into()].fill(0);
        self.charge(cost::CREATED);
        self.charge(cost::CLEAR_BYTE * size.into() + self.rules.costs.same_page * size.min(256 - first % 256).into());
        self.set_word(self.rules.pointers.arrays_end, end);
        self.ram.disturb();
        Ok(start + name.bytes().len() as u16)
    }

    pub(super) fn erase(&mut self, lookup: &Lookup) -> Result<(), Error> {
        self.charge(cost::FIND);
        let missing = || Error::because(Code::IllegalQuantity, format!("there is no array {}", lookup.name));
        let (array, end) = (self.find_array(lookup).ok_or_else(missing)?, self.arrays_end());
        let start = array.saturating_sub(lookup.name.bytes().len() as u16);
        let next = array.saturating_add(2).saturating_add(self.word(array)).min(end);
        self.charge(cost::ERASE + cost::LETTER_PASSED * lookup.name.rest());
        self.charge(cost::MOVE_BYTE * (end - next).into());
        self.charge(self.rules.costs.same_page * (end - next).min(end % 256).into());
        self.ram.bytes_mut().copy_within(usize::from(next)..end.into(), start.min(next).into());
        self.set_word(self.rules.pointers.arrays_end, start.min(next) + (end - next));
        self.ram.disturb();
        Ok(())
    }

    pub(super) fn check_base_unset(&mut self) -> Result<(), Error> {
        let (has_base, first, end) =
            (self.ram[HAS_BASE] != 0, self.word(self.rules.pointers.arrays), self.arrays_end());
        self.charge(cost::BASE_TEST + (cost::ARRAYS_TEST + self.tables().same_page(first, end)).only_if(!has_base));
        if has_base || first != end {
            return Err(Error::because(Code::RedimensionedArray, "OPTION BASE must come once, and before any array"));
        }
        Ok(())
    }

    pub(super) fn set_base(&mut self, base: u8) {
        (self.ram[BASE], self.ram[HAS_BASE]) = (base, base + 1);
    }
}
