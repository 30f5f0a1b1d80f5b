//! Long names, and the searches of the tables that hold them.
//!
//! ```text
//! name      size of a value | first letter | second | count of the rest | the rest, each with its top bit set
//! variable  name | value
//! array     name | length of what follows | dimensions | a bound for each, last first | elements
//! ```

use basic_number::microsoft::typed::Precision;
use basic_syntax::Type;
use basic_time::Cycles;

use super::layout::{BLOCK_HEADER, BLOCK_LENGTH, PARAMETERS};
use crate::microsoft::tables::{Search, Tables};

mod cost {
    basic_time::costs! {
        // LOPFND, FINPTR
        VARIABLE = 74, SAME_LOW_BYTE = 27, LETTER_MATCHES = 27, TYPE_MATCHES = 21, VARIABLE_MATCHES = 39,
        COUNT_MATCHES = 19, VARIABLE_FOUND = 25, VARIABLE_PASSED = 43, END_OF_VARIABLES = 85,
        // ERSFIN, CMPNAM
        ARRAY = 105, ARRAY_MATCHES = 30, ARRAY_FOUND = 39, ARRAY_PASSED = 82, END_OF_ARRAYS = 80,
        // MATSUB
        REST = 122, REST_LETTER = 49, REST_DIFFERS = 110,
    }
}

/// What a variable holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VariableType {
    Number(Precision),
    Text,
}

impl VariableType {
    pub const INTEGER: Self = Self::Number(Precision::Integer);
    pub const SINGLE: Self = Self::Number(Precision::Single);
    pub const DOUBLE: Self = Self::Number(Precision::Double);
    /// Each type's suffix, in the order in which the original tests for them.
    pub const SUFFIXES: [(u8, Self); 4] =
        [(b'%', Self::INTEGER), (b'$', Self::Text), (b'!', Self::SINGLE), (b'#', Self::DOUBLE)];

    /// The bytes of a value or a descriptor, which is how memory records the type.
    pub fn size(self) -> u8 {
        if let Self::Number(precision) = self { precision as u8 } else { 3 }
    }

    pub fn of_size(size: u8) -> Self {
        Self::SUFFIXES.into_iter().map(|(_, kind)| kind).find(|kind| kind.size() == size).unwrap_or(Self::SINGLE)
    }

    pub fn value_type(self) -> Type {
        if self == Self::Text { Type::Text } else { Type::Number }
    }
}

/// The bytes of a name that every name has.
const HEAD: usize = 4;
/// Set in the first letter of a function's name.
const FUNCTION: u8 = 0x80;

/// A name as it is stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LongName(Vec<u8>);

impl LongName {
    pub fn new(kind: VariableType, letters: &[u8]) -> Self {
        let (letter, rest) = (|index| letters.get(index).copied().unwrap_or(0), letters.get(2..).unwrap_or_default());
        let head = [kind.size(), letter(0), letter(1), rest.len() as u8];
        Self(head.into_iter().chain(rest.iter().map(|letter| letter | 0x80)).collect())
    }

    pub fn of_function(mut self) -> Self {
        self.0[1] |= FUNCTION;
        self
    }

    pub fn is_function(&self) -> bool {
        self.0[1] & FUNCTION != 0
    }

    pub fn kind(&self) -> VariableType {
        VariableType::of_size(self.0[0])
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// How many letters follow the second.
    pub fn rest(&self) -> u64 {
        self.0[3].into()
    }
}

/// With the suffix of its type, unless that is single.
impl std::fmt::Display for LongName {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let suffix = VariableType::SUFFIXES.iter().find(|row| row.1 == self.kind() && row.0 != b'!').map(|row| &row.0);
        let codes = self.0[1..3].iter().chain(&self.0[HEAD..]).chain(suffix);
        let letters: String = codes.map(|code| char::from(code & 0x7F)).filter(char::is_ascii_graphic).collect();
        write!(f, "{}{letters}", if self.is_function() { "FN" } else { "" })
    }
}

/// A name that compiled code looks up, and what the search found when it was compiled.
pub struct Lookup {
    pub name: LongName,
    pub search: Search,
}

/// A variable or an array.
#[derive(Clone, Copy)]
pub struct Entry {
    pub start: u16,
    /// The address after its name.
    pub value: u16,
    pub end: u16,
}

impl Tables<'_> {
    pub fn name_at(self, entry: Entry) -> LongName {
        LongName((0..entry.value.wrapping_sub(entry.start)).map(|at| self.ram[entry.start.wrapping_add(at)]).collect())
    }

    /// The entries of a table. `size` gives the bytes after a name, from where the name starts and ends.
    fn entries(self, first: u16, end: u16, size: fn(Self, u16, u16) -> u16) -> impl Iterator<Item = Entry> {
        let entry = move |start: u16| {
            let value = start.checked_add(HEAD as u16 + u16::from(self.ram[start.wrapping_add(3)]))?;
            Some(Entry { start, value, end: value.checked_add(size(self, start, value))? }).filter(|_| start < end)
        };
        std::iter::successors(entry(first), move |last| entry(last.end))
    }

    pub fn variables_between(self, first: u16, end: u16) -> impl Iterator<Item = Entry> {
        self.entries(first, end, |tables, start, _| tables.ram[start].into())
    }

    pub fn typed_variables(self) -> impl Iterator<Item = Entry> {
        self.variables_between(self.word(self.rules.pointers.variables), self.word(self.rules.pointers.arrays))
    }

    pub fn typed_arrays(self) -> impl Iterator<Item = Entry> {
        let (first, end) = (self.word(self.rules.pointers.arrays), self.word(self.rules.pointers.arrays_end));
        self.entries(first, end, |tables, _, value| tables.word(value).saturating_add(2))
    }

    /// The bytes of variables in a block of parameters. The original reads only the low byte.
    pub fn block_length(self, block: u16) -> u16 {
        self.ram[block.wrapping_add(BLOCK_LENGTH)].into()
    }

    /// Where the variables of a block of parameters begin and end.
    pub fn parameters(self, block: u16) -> (u16, u16) {
        let first = block.wrapping_add(BLOCK_HEADER);
        (first, first.saturating_add(self.block_length(block)))
    }

    /// Whether the name at an address is this one, and what finding out costs beyond a different first letter.
    fn compare_name(self, at: u16, name: &LongName, head_matches: Cycles) -> (bool, Cycles) {
        let (found, wanted) = (self.ram.array::<HEAD>(at), name.bytes());
        let steps = [(1, cost::LETTER_MATCHES), (0, cost::TYPE_MATCHES), (2, head_matches), (3, cost::COUNT_MATCHES)];
        let mut cycles = Cycles::ZERO;
        for (index, cost) in steps {
            if found[index] != wanted[index] {
                return (false, cycles);
            }
            cycles += cost;
        }
        let (found, wanted) = (self.ram.slice(at.wrapping_add(HEAD as u16), found[3].into()), &wanted[HEAD..]);
        let same = found.iter().zip(wanted).take_while(|(one, other)| one == other).count();
        cycles += (cost::REST + cost::REST_LETTER * same as u64).only_if(!wanted.is_empty());
        (same == wanted.len(), cycles + cost::REST_DIFFERS.only_if(same < wanted.len()))
    }

    fn find_between(self, (first, end): (u16, u16), name: &LongName) -> Search {
        let mut cycles = Cycles::ZERO;
        for entry in self.variables_between(first, end) {
            let (is_found, comparing) = self.compare_name(entry.start, name, cost::VARIABLE_MATCHES);
            cycles += cost::VARIABLE + comparing + cost::SAME_LOW_BYTE.only_if(entry.start as u8 == end as u8);
            if is_found {
                return Search { found: Some(entry.value), cycles: cycles + cost::VARIABLE_FOUND };
            }
            cycles += cost::VARIABLE_PASSED;
        }
        Search { found: None, cycles: cycles + cost::END_OF_VARIABLES }
    }

    /// Finds the value of a variable.
    pub fn find_typed_variable(self, name: &LongName) -> Search {
        self.find_between((self.word(self.rules.pointers.variables), self.word(self.rules.pointers.arrays)), name)
    }

    pub fn find_parameter(self, name: &LongName) -> Search {
        self.find_between(self.parameters(PARAMETERS), name)
    }

    /// Finds the length of an array, which follows its name.
    pub fn find_typed_array(self, name: &LongName) -> Search {
        let (end, mut cycles) = (self.word(self.rules.pointers.arrays_end), Cycles::ZERO);
        for entry in self.typed_arrays() {
            let (is_found, comparing) = self.compare_name(entry.start, name, cost::ARRAY_MATCHES);
            cycles += cost::ARRAY + comparing + self.same_page(entry.start, end);
            if is_found {
                return Search { found: Some(entry.value), cycles: cycles + cost::ARRAY_FOUND };
            }
            cycles += cost::ARRAY_PASSED;
        }
        Search { found: None, cycles: cycles + cost::END_OF_ARRAYS }
    }
}
