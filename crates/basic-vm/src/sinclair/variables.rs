//! Finding variables. The top three bits of a variable's first byte say what it is, and the rest are its letter.
//!
//! ```text
//! number            | 011 | value |
//! with a long name  | 101 | more characters, the last with bit 7 set | value |
//! loop              | 111 | value | limit | step | line | statement (Spectrum) |
//! string            | 010 | length | characters |
//! array             | 100 | length | dimensions | each size | values |
//! of characters     | 110 | length | dimensions | each size | characters |
//! ```

use basic_number::sinclair::{Cost, Number};

use super::basic::Basic;
use super::cache::{Found, Key};
use super::code::Slot;
use super::error::{Code, Error, Result};
use super::rules::{DEFADD, Rules};
use super::work::Work;

pub(super) const KIND: u8 = 0xE0;
pub(super) const LETTER: u8 = 0x1F;
pub(super) const NUMBER: u8 = 0x60;
pub(super) const LONG_NAME: u8 = 0xA0;
pub(super) const LOOP: u8 = 0xE0;
pub(super) const STRING: u8 = 0x40;
pub(super) const ARRAY: u8 = 0x80;
pub(super) const CHARACTER_ARRAY: u8 = 0xC0;
/// The bit that tells a loop from a number, and an array of characters from a string. A search for a name ignores it.
/// A first byte with only this bit set ends the variables.
pub(super) const TOP: u8 = 0x80;

// Offsets within a loop's variable.
pub(super) const VALUE: u16 = 1;
pub(super) const LIMIT: u16 = 6;
pub(super) const STEP: u16 = 11;
pub(super) const LINE: u16 = 16;
pub(super) const STATEMENT: u16 = 18;

impl Basic {
    /// The address of a variable, paying for the search.
    #[inline(always)]
    pub(super) fn find(&mut self, rules: &Rules, slot: Slot) -> Option<u16> {
        let found = match self.cache.names[slot as usize].found {
            Some(found) => found,
            None => self.find_anew(slot)?,
        };
        self.pay_for_search(found.cost);
        Some(self.system_word(rules.system.vars).wrapping_add(found.at))
    }

    #[inline(always)]
    pub(super) fn demand(&mut self, rules: &Rules, slot: Slot) -> Result<u16> {
        self.find(rules, slot).ok_or_else(|| self.not_found(slot))
    }

    /// How far the five bytes of a number lie from the start of its variable.
    #[inline]
    pub(super) fn value_offset(&self, slot: Slot) -> u16 {
        1 + self.key(slot).rest.len() as u16
    }

    #[inline]
    pub(super) fn key(&self, slot: Slot) -> &Key {
        &self.cache.names[slot as usize].key
    }

    #[inline]
    fn pay_for_search(&mut self, cost: Cost) {
        self.spent += cost;
        self.time_spent.finding_variables += u64::from(cost.cycles());
    }

    /// Searches for a variable and remembers it. A search that fails is paid for here.
    #[cold]
    fn find_anew(&mut self, slot: Slot) -> Option<Found> {
        let Found { at, cost } = self.search_variables(self.key(slot));
        let found = at.map(|at| Found { at: at - self.variables_start(), cost });
        self.cache.names[slot as usize].found = found;
        if found.is_none() {
            self.pay_for_search(cost);
        }
        found
    }

    pub(super) fn search_variables(&self, key: &Key) -> Found<Option<u16>> {
        let mut cost = Cost::ZERO;
        for address in self.variable_addresses() {
            let prices = self.tariff.for_data(address);
            let first = self.ram[address];
            if first & !TOP == key.first {
                if key.rest.is_empty() {
                    return Found { at: Some(address), cost };
                }
                let stored = self.ram.slice(address.wrapping_add(1), key.rest.len());
                let same = stored.iter().zip(&key.rest).take_while(|(a, b)| a == b).count();
                if key.rest.get(same).is_some_and(|code| stored.get(same) == Some(&(code | TOP))) {
                    cost += prices[Work::MatchName as usize];
                    if same + 1 == key.rest.len() {
                        return Found { at: Some(address), cost };
                    }
                }
                cost += prices[Work::CompareName as usize] + prices[Work::CompareNameCharacter as usize] * same as u32;
            }
            cost += match first & KIND {
                NUMBER => prices[Work::PassNumber as usize],
                LOOP => prices[Work::PassLoop as usize],
                LONG_NAME => {
                    let characters = self.more_characters(address).len() as u32;
                    prices[Work::PassLongName as usize] + prices[Work::PassNameCharacter as usize] * characters
                }
                _ => prices[Work::PassSized as usize],
            };
        }
        Found { at: None, cost: cost + self.tariff.prices[Work::MissVariable as usize] }
    }

    /// The address of each variable in turn.
    pub(super) fn variable_addresses(&self) -> impl Iterator<Item = u16> {
        std::iter::successors(Some(self.variables_start()), |&address| {
            address.checked_add(self.variable_size(address).max(1))
        })
        .take_while(|&address| self.ram[address] & !TOP != 0)
    }

    pub(super) fn variable_size(&self, address: u16) -> u16 {
        match self.ram[address] & KIND {
            NUMBER => 6,
            LOOP => self.loop_size(),
            LONG_NAME => (self.more_characters(address).len() as u16).wrapping_add(6),
            STRING | ARRAY | CHARACTER_ARRAY => self.word(address.wrapping_add(1)).wrapping_add(3),
            // The ROM takes anything else for a line of the program.
            _ => self.word(address.wrapping_add(2)).wrapping_add(4),
        }
    }

    pub(super) fn loop_size(&self) -> u16 {
        LINE + self.tariff.rules.flow.place_size()
    }

    /// The characters of a long name after the first.
    pub(super) fn more_characters(&self, address: u16) -> &[u8] {
        let rest = self.ram.slice(address.wrapping_add(1), usize::MAX);
        &rest[..rest.iter().position(|code| code & TOP != 0).map_or(rest.len(), |last| last + 1)]
    }

    #[inline(always)]
    pub(super) fn fetch_number(&mut self, rules: &Rules, slot: Slot) -> Result<Number> {
        if let Some(value) = self.parameter(rules, slot) {
            return Ok(value);
        }
        let address = self.value_offset(slot).wrapping_add(self.demand(rules, slot)?);
        self.pay(Work::FetchNumber);
        Ok(self.number_at(address))
    }

    /// The value of the running function's parameter of that name, if there is one.
    #[inline(always)]
    pub(super) fn parameter(&mut self, rules: &Rules, slot: Slot) -> Option<Number> {
        if self.has_parameters(rules) { self.search_parameters(slot) } else { None }
    }

    #[inline(always)]
    pub(super) fn has_parameters(&self, rules: &Rules) -> bool {
        rules.has_functions && self.ram[DEFADD + 1] != 0
    }

    #[inline(never)]
    fn search_parameters(&mut self, slot: Slot) -> Option<Number> {
        let wanted = self.key(slot).first;
        if !matches!(wanted & KIND, NUMBER | STRING) {
            return None;
        }
        self.pay(Work::FindParameter);
        let mut next = self.parameter_at(self.word(DEFADD));
        while let Some(parameter) = next {
            if parameter.key == wanted {
                self.pay(Work::FetchParameter);
                return Some(self.number_at(parameter.value));
            }
            self.pay(Work::PassParameter);
            next = parameter.next.and_then(|address| self.parameter_at(address));
        }
        None
    }

    /// A variable's name as a listing shows it.
    pub(super) fn spell(&self, first: u8, rest: &[u8]) -> String {
        let codes = self.codes();
        let suffix = (first & KIND & !TOP == STRING).then_some('$');
        let more = rest.iter().map(|code| codes.name_character(code & !TOP));
        std::iter::once(codes.initial(first)).chain(more).chain(suffix).collect()
    }

    #[cold]
    pub(super) fn not_found(&self, slot: Slot) -> Error {
        let Key { first, rest } = self.key(slot);
        let name = self.spell(*first, rest);
        let cause = match first & KIND {
            0 => format!("there has been no DIM for the array {name}"),
            _ => format!("{name} has not been given a value"),
        };
        Error::new(Code::VariableNotFound, cause)
    }
}
