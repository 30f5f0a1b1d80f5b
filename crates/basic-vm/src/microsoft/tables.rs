//! Searches of the three tables in memory: lines, variables and arrays.
//!
//! ```text
//! line      link | number | text | 0
//! variable  name | value
//! array     name | length | dimensions | a bound for each, last first | elements
//! ```

use basic_number::microsoft::Stored;
use basic_syntax::{Name, Type};
use basic_time::Cycles;

use super::argument::Array;
use super::costs::Conditional;
use super::rules::Rules;
use crate::Ram;

/// The link and number before a line's text.
pub(super) const LINE_HEADER: u16 = 4;
/// The bytes before a variable's value, or an array's length.
pub(super) const NAME_SIZE: u16 = 2;
/// The offsets of an array's count of dimensions, and of its first bound.
pub(super) const DIMENSIONS: u16 = 4;
pub(super) const BOUNDS: u16 = 5;

/// More entries than memory can hold. A search that passes this many is going round in circles.
const ENDLESS: usize = 0x4000;

/// A name as it is stored: two characters, whose top bits give the type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Key(pub [u8; 2]);

/// What a variable holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Real,
    Integer,
    Text,
    Function,
}

impl Kind {
    pub fn value_type(self) -> Type {
        if self == Self::Text { Type::Text } else { Type::Number }
    }
}

impl Key {
    pub fn of(name: &Name) -> Self {
        let mut letters = name.letters.bytes();
        let [first, second] = [letters.next(), letters.next()].map(Option::unwrap_or_default);
        Self(match name.suffix {
            Some(b'$') => [first, second | 0x80],
            Some(_) => [first | 0x80, second | 0x80],
            None => [first, second],
        })
    }

    pub fn of_function(name: &Name) -> Self {
        let [first, second] = Self::of(name).0;
        Self([first | 0x80, second])
    }

    #[inline(always)]
    pub fn kind(self) -> Kind {
        match self.0.map(|byte| byte >= 0x80) {
            [false, false] => Kind::Real,
            [true, true] => Kind::Integer,
            [false, true] => Kind::Text,
            [true, false] => Kind::Function,
        }
    }
}

impl std::fmt::Display for Key {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let letters: String =
            self.0.iter().map(|byte| char::from(byte & 0x7F)).filter(char::is_ascii_graphic).collect();
        match self.kind() {
            Kind::Real => write!(f, "{letters}"),
            Kind::Integer => write!(f, "{letters}%"),
            Kind::Text => write!(f, "{letters}$"),
            Kind::Function => write!(f, "FN{letters}"),
        }
    }
}

/// What a search found, and what it cost to pass the entries before that.
#[derive(Clone, Copy)]
pub(super) struct Search {
    pub found: Option<u16>,
    pub cycles: Cycles,
}

#[derive(Clone, Copy)]
pub(super) struct Tables<'a> {
    pub ram: &'a Ram,
    pub rules: &'static Rules,
}

impl Tables<'_> {
    #[inline(always)]
    pub fn word(self, address: u16) -> u16 {
        self.rules.word(self.ram, address)
    }

    #[inline(always)]
    pub fn stored(self, address: u16) -> Stored {
        let [a, b, c, d, e] = *self.ram.field(address);
        Stored([a, b, c, d, if self.rules.arithmetic.size() == 5 { e } else { 0 }])
    }

    /// The bytes that the stack can still grow by from this address.
    #[inline(always)]
    pub fn stack_room(self, stack: u16) -> u16 {
        stack.saturating_sub(match self.rules.stack_page {
            Some(page) => page.floor,
            None if self.rules.is_typed => {
                self.word(self.rules.pointers.memory_top).saturating_add(self.rules.stack_margin)
            }
            None => self.word(self.rules.pointers.arrays_end).saturating_add(self.rules.stack_margin),
        })
    }

    /// The address of the line after the one at `line`; `None` if that is the end of the program. Before BASIC-80 only
    /// the link's high byte is tested.
    pub fn link(self, line: u16) -> Option<u16> {
        Some(self.word(line)).filter(|&link| link > if self.rules.is_typed { 0 } else { 0xFF })
    }

    pub fn line_number(self, line: u16) -> u16 {
        self.word(line.wrapping_add(2))
    }

    /// The address of each line from the one at `first`.
    pub fn lines_from(self, first: u16) -> impl Iterator<Item = u16> {
        std::iter::successors(Some(first), move |&line| self.link(line))
            .take_while(move |&line| self.link(line).is_some())
            .take(ENDLESS)
    }

    pub fn lines(self) -> impl Iterator<Item = u16> {
        self.lines_from(self.word(self.rules.pointers.program))
    }

    pub fn key_at(self, address: u16) -> Key {
        Key(self.stored_name(Key(self.ram.array(address))))
    }

    pub fn stored_name(self, Key([first, second]): Key) -> [u8; 2] {
        if self.rules.names_reversed { [second, first] } else { [first, second] }
    }

    pub fn variable_size(self) -> u16 {
        NAME_SIZE + self.rules.arithmetic.size()
    }

    /// The address of each variable's name.
    pub fn variables(self) -> impl Iterator<Item = u16> {
        let pointers = &self.rules.pointers;
        (self.word(pointers.variables)..self.word(pointers.arrays)).step_by(self.variable_size().into())
    }

    /// The address of each array's name.
    pub fn arrays(self) -> impl Iterator<Item = u16> {
        let end = self.word(self.rules.pointers.arrays_end);
        let after = move |&array: &u16| Some(self.array_end(array)).filter(|&next| next > array);
        std::iter::successors(Some(self.word(self.rules.pointers.arrays)), after).take_while(move |&array| array < end)
    }

    /// Where the parts of the array at this address lie.
    pub fn array(self, header: u16) -> Array {
        let is_text = self.key_at(header).kind() == Kind::Text;
        Array { header, elements: self.first_element(header), end: self.array_end(header), is_text }
    }

    pub fn array_end(self, array: u16) -> u16 {
        array.wrapping_add(self.word(array.wrapping_add(NAME_SIZE))).wrapping_add(self.rules.array_length_omits)
    }

    #[inline(always)]
    pub fn dimensions(self, array: u16) -> u8 {
        self.ram[array.wrapping_add(DIMENSIONS)]
    }

    /// How many values a subscript can take, counting subscripts from the last.
    #[inline(always)]
    pub fn bound(self, array: u16, dimension: u8) -> u16 {
        let bound = u16::from_le_bytes(*self.ram.field(array.wrapping_add(BOUNDS + 2 * u16::from(dimension))));
        if self.rules.bounds_big_endian { bound.swap_bytes() } else { bound }
    }

    #[inline(always)]
    pub fn first_element(self, array: u16) -> u16 {
        array.wrapping_add(BOUNDS + 2 * u16::from(self.dimensions(array)))
    }

    #[inline(always)]
    pub fn element_size(self, kind: Kind) -> u16 {
        match kind {
            Kind::Integer => 2,
            Kind::Text => self.rules.descriptors.size,
            Kind::Real | Kind::Function => self.rules.arithmetic.size(),
        }
    }

    /// Finds a line, starting from the one at `first`. `visit` is shown each line whose number is read.
    pub fn find_line(self, first: u16, wanted: u16, mut visit: impl FnMut(u16)) -> Search {
        let (costs, mut cycles) = (&self.rules.costs, Cycles::ZERO);
        for line in self.lines_from(first) {
            visit(line);
            let number = self.line_number(line);
            if number >= wanted {
                return Search { found: (number == wanted).then_some(line), cycles };
            }
            cycles += costs.line_passed + costs.line_near.when(number >> 8 == wanted >> 8);
        }
        Search { found: None, cycles }
    }

    /// Finds the value of a variable.
    pub fn find_variable(self, key: Key) -> Search {
        let costs = &self.rules.costs;
        let end = self.word(self.rules.pointers.arrays);
        let mut search = self.find(self.variables(), key, end, costs.variable_passed);
        let reached = search.found.unwrap_or(end);
        let pages = (reached >> 8).saturating_sub(self.word(self.rules.pointers.variables) >> 8);
        search.cycles += costs.search_variables + costs.search_carry * u64::from(pages);
        search.cycles += costs.variable_found.when(search.found.is_some());
        Search { found: search.found.map(|name| name.wrapping_add(NAME_SIZE)), ..search }
    }

    /// Finds the header of an array.
    pub fn find_array(self, key: Key) -> Search {
        let costs = &self.rules.costs;
        let mut search = self.find(self.arrays(), key, self.word(self.rules.pointers.arrays_end), costs.array_passed);
        search.cycles += costs.array_found.when(search.found.is_some());
        search
    }

    fn find(self, entries: impl Iterator<Item = u16>, key: Key, end: u16, cost_to_pass: Cycles) -> Search {
        let (costs, wanted) = (&self.rules.costs, self.stored_name(key));
        let mut cycles = Cycles::ZERO;
        for entry in entries {
            let name: [u8; 2] = self.ram.array(entry);
            cycles += self.same_page(entry, end);
            if name == wanted {
                return Search { found: Some(entry), cycles };
            }
            cycles += cost_to_pass + costs.half_match.when(name[0] == wanted[0]);
        }
        Search { found: None, cycles }
    }

    /// The extra cost of comparing two addresses whose high bytes are equal.
    #[inline(always)]
    pub fn same_page(self, one: u16, other: u16) -> Cycles {
        self.rules.costs.same_page.when(one >> 8 == other >> 8)
    }
}

/// The index in memory, where the first subscript changes fastest, of a position in a view where the last does.
pub(super) fn stored_index(bounds: &[u16], mut position: u16) -> u16 {
    bounds.iter().rev().fold(0, |index: u16, &bound| {
        let subscript = position % bound.max(1);
        position /= bound.max(1);
        index.wrapping_mul(bound).wrapping_add(subscript)
    })
}
