//! What each keyword does and what each well-known address holds, for hovers and for the manual.
//!
//! The tables are the two text files beside this one. Each has sections that are headed by the machines that they are
//! for, as in `[zx81 spectrum]`, and rows whose columns are parted by ` | `. A machine takes a keyword from the first
//! of its sections that has it, so a new dialect joins the headings that suit it and adds rows only where it differs.

mod pages;

use std::ops::RangeInclusive;

use basic_syntax::Dialect;
pub use pages::{addresses_page, keywords_page};

const KEYWORDS: &str = include_str!("keywords.txt");
const ADDRESSES: &str = include_str!("addresses.txt");

/// A row of the table of keywords: the words that it explains, with commas between them, their form and their meaning.
pub(crate) struct KeywordRow {
    words: &'static str,
    pub form: &'static str,
    pub meaning: &'static str,
}

/// A row of the table of addresses: the first and perhaps the last, a role or `-`, and their meaning.
pub(crate) struct AddressRow {
    pub range: RangeInclusive<u16>,
    pub role: Option<Role>,
    pub meaning: &'static str,
}

/// How an address ties a program to its own text.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    /// The program starts here. The row's range is what an empty program has there, all of which moves as it grows.
    Program,
    /// It points to the program's start or end.
    Bounds,
    /// It holds a line's number or a place in the text, or is a routine that takes one.
    Place,
    /// It holds keys that the prompt will take for typed.
    Keys,
}

/// Each row of a table, with the heading of its section.
fn rows(table: &'static str) -> impl Iterator<Item = (&'static str, [&'static str; 3])> {
    let mut machines = "";
    table.lines().filter_map(move |row| {
        machines = row.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(machines);
        let mut columns = row.splitn(3, " | ");
        Some((machines, [columns.next()?, columns.next()?, columns.next()?]))
    })
}

fn rows_for(table: &'static str, dialect: &Dialect) -> impl Iterator<Item = [&'static str; 3]> + use<> {
    let model = dialect.model.name();
    rows(table).filter(move |(machines, _)| machines.split(' ').any(|name| name == model)).map(|(_, row)| row)
}

impl KeywordRow {
    fn new([words, form, meaning]: [&'static str; 3]) -> Self {
        Self { words, form, meaning }
    }

    fn words(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.words.split(", ")
    }
}

impl AddressRow {
    fn new([range, role, meaning]: [&'static str; 3]) -> Option<Self> {
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        let role = match role {
            "program" => Some(Role::Program),
            "bounds" => Some(Role::Bounds),
            "place" => Some(Role::Place),
            "keys" => Some(Role::Keys),
            "-" => None,
            _ => return None,
        };
        Some(Self { range: first.parse().ok()?..=last.parse().ok()?, role, meaning })
    }

    /// Its addresses, as in "53280" or "1024 to 2023".
    pub fn heading(&self) -> String {
        let (first, last) = (self.range.start(), self.range.end());
        if first == last { first.to_string() } else { format!("{first} to {last}") }
    }
}

/// The row for a keyword, as the dialect spells it.
pub(crate) fn keyword(dialect: &Dialect, spelling: &str) -> Option<KeywordRow> {
    rows_for(KEYWORDS, dialect).map(KeywordRow::new).find(|row| row.words().any(|word| word == spelling))
}

/// The rows for a machine's addresses. A row may lie within a wider one.
pub(crate) fn addresses(dialect: &Dialect) -> Vec<AddressRow> {
    rows_for(ADDRESSES, dialect).filter_map(AddressRow::new).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_word_of_every_dialect_is_explained() {
        let mut missing = Vec::new();
        for dialect in Dialect::all() {
            let words = dialect.keywords().map(|it| it.1).filter(|word| word.starts_with(char::is_alphabetic));
            missing.extend(words.filter(|word| keyword(dialect, word).is_none()).map(|word| (dialect.model, word)));
        }
        assert_eq!(missing, []);
    }

    #[test]
    fn every_row_is_whole() {
        for table in [KEYWORDS, ADDRESSES] {
            assert_eq!(
                rows(table).count(),
                table.lines().filter(|row| !row.is_empty() && !row.starts_with('[')).count()
            );
        }
        for (_, row) in rows(ADDRESSES) {
            assert!(AddressRow::new(row).is_some_and(|row| !row.range.is_empty()), "{row:?}");
        }
    }

    #[test]
    fn each_program_starts_where_the_table_says() {
        for dialect in Dialect::all().filter(|dialect| !dialect.needs_disk) {
            let text = dialect.tokenise(&dialect.characters.encode("REM HERE").unwrap());
            let lines = vec![basic_syntax::Line { number: 1, text: text.clone() }];
            let mut machine = basic_machines::build(&basic_machines::Config::new(dialect.model)).unwrap();
            machine.load(&basic_syntax::Program { lines, ..Default::default() }).unwrap();
            let row = addresses(dialect).into_iter().find(|row| row.role == Some(Role::Program));
            let found = machine.memory().windows(text.len()).position(|bytes| bytes == text);
            assert_eq!(row.map(|row| usize::from(*row.range.start()) + 4), found, "{}", dialect.model);
        }
    }
}
