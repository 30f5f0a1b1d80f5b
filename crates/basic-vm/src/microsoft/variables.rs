//! Simple variables.

use super::basic::Basic;
use super::costs::Conditional;
use super::error::Error;
use super::op::Overhead;
use super::strings::UNSET;
use super::tables::{Key, Kind, NAME_SIZE, Search};

impl Basic {
    /// Pays for a search that was not made when the code was compiled.
    pub(super) fn searched(&mut self, search: Search) -> Option<u16> {
        self.cycles += search.cycles;
        self.add_to_profile(Overhead::FindingVariables, search.cycles);
        search.found
    }

    /// Reading a variable that was never set does not create it.
    pub(super) fn load_named(&mut self, key: Key) {
        if let Some(address) = self.searched(self.tables().find_variable(key)) {
            return self.core().load(address, key.kind());
        }
        let costs = &self.rules.costs;
        self.charge(costs.variable_unset + costs.text_unset.when(key.kind() == Kind::Text));
        match key.kind() {
            Kind::Text => self.work.text = UNSET,
            Kind::Integer => self.set_integer(0),
            Kind::Real | Kind::Function => {
                self.number = self.rules.arithmetic.load(self.tables().unset(), &mut self.cycles)
            }
        }
    }

    pub(super) fn declare(&mut self, key: Key) -> Result<(), Error> {
        match self.searched(self.tables().find_variable(key)) {
            Some(_) => Ok(()),
            None => self.create_variable(key).map(drop),
        }
    }

    pub(super) fn push_address(&mut self, key: Key) -> Result<(), Error> {
        let address = self.tables().find_variable(key).found.map_or_else(|| self.create_variable(key), Ok)?;
        self.work.words.push(address);
        Ok(())
    }

    /// Moves the arrays up to make room, and gives the address of the value.
    fn create_variable(&mut self, key: Key) -> Result<u16, Error> {
        let (pointers, size) = (&self.rules.pointers, self.tables().variable_size());
        let end = self.make_room(size.into(), self.rules.variable_margin)?;
        let name = self.word(pointers.arrays);
        let length = self.arrays_end().saturating_sub(name);
        self.core().move_up(name, name.wrapping_add(size), length);
        self.set_word(pointers.arrays, name.wrapping_add(size));
        self.set_word(pointers.arrays_end, end);
        self.ram.set_array(name, self.tables().stored_name(key));
        self.core().set_stored(name.wrapping_add(NAME_SIZE), Default::default());
        self.charge(self.rules.costs.variable_created);
        self.ram.disturb();
        Ok(name.wrapping_add(NAME_SIZE))
    }
}
