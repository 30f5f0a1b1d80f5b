//! Arrays. The first subscript changes fastest in memory.

use basic_time::Cycles;

use super::argument::Array;
use super::basic::Basic;
use super::core::Core;
use super::costs::Conditional;
use super::error::{Code, Error};
use super::op::Subscripted;
use super::tables::{BOUNDS, DIMENSIONS, Key, NAME_SIZE};

/// The values that each subscript can take in an array that is used without `DIM`.
const USUAL_BOUND: u16 = 11;

/// The number of set bits, from a table, since `count_ones` is slow unless the build may assume an instruction for it.
#[inline(always)]
fn set_bits(word: u16) -> u64 {
    const IN_BYTE: [u8; 256] = {
        let (mut counts, mut byte) = ([0; 256], 0);
        while byte < 256 {
            counts[byte] = byte.count_ones() as u8;
            byte += 1;
        }
        counts
    };
    u64::from(IN_BYTE[usize::from(word & 0xFF)] + IN_BYTE[usize::from(word >> 8)])
}

impl Core<'_> {
    /// The address of an element of an array that was `offset` bytes after the first when the code was compiled.
    #[inline(always)]
    pub(super) fn known_element(&mut self, array: &Subscripted, offset: u16) -> Result<u16, Error> {
        if let Some(variable) = array.last {
            *self.number = self.number_at(variable);
        }
        let last = self.subscript()?;
        self.element(array, self.word(self.rules.pointers.arrays).wrapping_add(offset), last)
    }

    /// The subscripts before the last are on the word stack.
    #[inline(always)]
    fn element(&mut self, array: &Subscripted, header: u16, last: u16) -> Result<u16, Error> {
        let costs = &self.rules.costs;
        if self.tables().dimensions(header) != array.subscripts {
            return Err(wrong_dimensions(array.key, array.subscripts, self.tables().dimensions(header)));
        }
        let (mut index, mut cost) = (last, costs.element + costs.multiply_by_zero);
        self.check_subscript(array, last, self.tables().bound(header, 0))?;
        for dimension in 1..array.subscripts {
            let (subscript, bound) = (self.pop_word(), self.tables().bound(header, dimension));
            self.check_subscript(array, subscript, bound)?;
            cost += if index == 0 { costs.multiply_by_zero } else { costs.multiply + self.multiplying(index, bound) };
            index = index.wrapping_mul(bound).wrapping_add(subscript);
        }
        if self.rules.multiplies_by_element_size {
            cost += costs.element_multiply + costs.multiply_bit * set_bits(index);
        }
        self.charge(cost);
        let size = self.tables().element_size(array.kind);
        Ok(header.wrapping_add(BOUNDS + 2 * u16::from(array.subscripts)).wrapping_add(index.wrapping_mul(size)))
    }

    #[inline(always)]
    fn check_subscript(&mut self, array: &Subscripted, subscript: u16, bound: u16) -> Result<(), Error> {
        if subscript >= bound {
            return Err(outside(array.key, subscript, bound));
        }
        let costs = &self.rules.costs;
        self.charge(costs.dimension - costs.dimension_saving.when(subscript >> 8 != bound >> 8));
        Ok(())
    }

    /// What the set bits of a subscript's multiplication cost.
    #[inline(always)]
    fn multiplying(&self, so_far: u16, bound: u16) -> Cycles {
        self.rules.costs.multiply_bit * set_bits(if self.rules.multiplies_by_bound { bound } else { so_far })
    }
}

impl Basic {
    /// The address of an element of any other array, which is created if need be.
    pub(super) fn unknown_element(&mut self, array: Subscripted) -> Result<u16, Error> {
        let last = self.core().subscript()?;
        let header = match self.searched(self.tables().find_array(array.key)) {
            Some(header) => header,
            None => {
                let margin = self.rules.array_margin + self.rules.subscript_margin * u16::from(array.subscripts);
                self.create_array(array.key, &vec![USUAL_BOUND; array.subscripts.into()], margin)?
            }
        };
        self.core().element(&array, header, last)
    }

    pub(super) fn dim(&mut self, array: Subscripted) -> Result<(), Error> {
        let mut bounds = vec![self.core().subscript()? + 1];
        bounds.extend((1..array.subscripts).map(|_| self.pop_word().wrapping_add(1)));
        if array.offset.is_some() || self.searched(self.tables().find_array(array.key)).is_some() {
            let cause = format!("the array {} exists already, from an earlier DIM or from being used", array.key);
            return Err(Error::because(Code::RedimensionedArray, cause));
        }
        self.charge(self.rules.costs.bound_given * u64::from(array.subscripts));
        self.create_array(array.key, &bounds, self.rules.array_margin).map(drop)
    }

    /// Takes the bound of the last subscript first, and gives the address of the header.
    fn create_array(&mut self, key: Key, bounds: &[u16], margin: u16) -> Result<u16, Error> {
        let (costs, header) = (&self.rules.costs, self.arrays_end());
        let mut size = self.tables().element_size(key.kind());
        for &bound in bounds {
            self.charge(costs.dimension_created + costs.multiply_bit * set_bits(size));
            let oversized = || Error::because(self.rules.oversized_array, "the array would be larger than 64K");
            size = size.checked_mul(bound).ok_or_else(oversized)?;
        }
        let length = u32::from(BOUNDS) + 2 * bounds.len() as u32 + u32::from(size);
        if u32::from(header) + length > u16::MAX.into() {
            let cause = format!("the array needs {length} bytes, and would end beyond the top of memory");
            return Err(Error::because(self.rules.overhanging_array, cause));
        }
        let end = self.make_room(length, margin)?;
        self.ram.bytes_mut()[header.into()..end.into()].fill(0);
        self.ram.set_array(header, self.tables().stored_name(key));
        self.set_word(header + NAME_SIZE, end - header - self.rules.array_length_omits);
        self.ram[header + DIMENSIONS] = bounds.len() as u8;
        for (address, bound) in (header + BOUNDS..end).step_by(2).zip(bounds) {
            self.ram.set_array(
                address,
                if self.rules.bounds_big_endian { bound.to_be_bytes() } else { bound.to_le_bytes() },
            );
        }
        self.set_word(self.rules.pointers.arrays_end, end);
        let in_last_page = size.min(256 - (end - size) % 256);
        self.charge(costs.move_page * u64::from(size / 256));
        self.charge(
            costs.array_created + costs.byte_cleared * u64::from(size) + costs.move_same_page * u64::from(in_last_page),
        );
        self.ram.disturb();
        Ok(header)
    }

    pub(super) fn whole_array(&mut self, key: Key) -> Result<Array, Error> {
        let missing =
            || Error::because(Code::IllegalQuantity, format!("there is no array {key}: it needs a DIM first"));
        let header = self.searched(self.tables().find_array(key)).ok_or_else(missing)?;
        Ok(self.tables().array(header))
    }
}

#[cold]
fn wrong_dimensions(key: Key, subscripts: u8, dimensions: u8) -> Error {
    Error::because(Code::BadSubscript, format!("the array {key} takes {dimensions} subscripts, not {subscripts}"))
}

#[cold]
fn outside(key: Key, subscript: u16, bound: u16) -> Error {
    let highest = bound.wrapping_sub(1);
    Error::because(
        Code::BadSubscript,
        format!("the subscript is {subscript}, and the array {key} goes up to {highest}"),
    )
}
