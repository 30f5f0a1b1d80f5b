//! `CHAIN`, which goes on to another program and keeps some of the variables.

use std::ops::RangeInclusive;

use basic_syntax::{Keyword, PartKind, Program};

use super::layout::{BASE, DEFAULT_TYPES, HAS_BASE, LETTERS};
use super::names::{Entry, LongName, VariableType};
use super::program::merged;
use crate::microsoft::basic::{Basic, Phase};
use crate::microsoft::error::Error;
use crate::microsoft::tables::LINE_HEADER;

/// How `CHAIN` goes on to another program.
#[derive(Clone, Debug, Default)]
pub struct Chain {
    /// `MERGE`: its lines are added to those in memory.
    pub merges: bool,
    /// The line to start at, if not the first.
    pub line: Option<u16>,
    /// `ALL`: every variable is kept, and not only those in `COMMON` statements.
    pub keeps_all: bool,
    /// The lines that go before a merge.
    pub deleted: Option<RangeInclusive<u16>>,
}

/// Variables or arrays that are carried over.
struct Kept {
    /// The entries, as they lay in their table.
    bytes: Vec<u8>,
    /// The characters of each string among them, after the offset of its descriptor.
    strings: Vec<(u16, Vec<u8>)>,
}

impl Basic {
    /// The names in the program's `COMMON` statements, each with whether it is an array's.
    fn common_names(&self) -> Vec<(LongName, bool)> {
        let mut names = Vec::new();
        for text in self.tables().lines().map(|line| line.wrapping_add(LINE_HEADER)) {
            let statements = self.rules.dialect.parse_line(self.scanner(text).rest_of_line());
            let parts = statements.iter().filter(|it| it.keyword == Some(Keyword::Common)).flat_map(|it| &it.parts);
            for part in parts.filter(|part| matches!(part.kind, PartKind::Target(_))) {
                let mut scanner = self.scanner(text.wrapping_add(part.span.start as u16));
                names.extend(scanner.name().map(|name| (name, scanner.current() == b'(')));
            }
        }
        names
    }

    /// Copies the variables or the arrays that are named in `kept`, or all of them.
    fn kept_entries(&self, is_array: bool, kept: Option<&[(LongName, bool)]>) -> Kept {
        let (tables, mut bytes, mut strings) = (self.tables(), Vec::new(), Vec::new());
        let entries: Vec<Entry> =
            if is_array { tables.typed_arrays().collect() } else { tables.typed_variables().collect() };
        for entry in entries {
            let name = tables.name_at(entry);
            // A function's variable points into the text that is about to go.
            if name.is_function() || kept.is_some_and(|kept| !kept.contains(&(name.clone(), is_array))) {
                continue;
            }
            if name.kind() == VariableType::Text {
                let first = if is_array { tables.typed_elements(entry.value) } else { entry.value };
                let offset = |descriptor: u16| (bytes.len() as u16).wrapping_add(descriptor.wrapping_sub(entry.start));
                strings.extend((first..entry.end).step_by(3).map(|at| (offset(at), self.text_at(at).to_vec())));
            }
            bytes.extend(self.ram.slice(entry.start, (entry.end - entry.start).into()));
        }
        Kept { bytes, strings }
    }

    /// `CHAIN`: goes on to another program with some of the variables. Files stay open.
    ///
    /// # Errors
    /// If they do not fit, or a line that is named does not exist.
    pub fn chain(&mut self, program: &Program, how: &Chain) -> Result<(), Error> {
        let common = (!how.keeps_all).then(|| self.common_names());
        let kept = [false, true].map(|is_array| self.kept_entries(is_array, common.as_deref()));
        let settings = [(DEFAULT_TYPES, LETTERS), (BASE, 1), (HAS_BASE, 1)]
            .map(|(at, size)| (at, self.ram.slice(at, size).to_vec()));
        let old_lines = if how.merges { self.lines_without(how.deleted.as_ref())? } else { Vec::new() };
        self.load_lines(merged(old_lines, program))?;
        if how.merges {
            settings.iter().for_each(|(at, bytes)| self.ram.write_all(*at, bytes));
        }
        let pointers = &self.rules.pointers;
        for (Kept { bytes, strings }, pointer) in kept.into_iter().zip([pointers.arrays, pointers.arrays_end]) {
            let start = self.arrays_end();
            let end = self.make_room(bytes.len() as u32, self.rules.stack_margin)?;
            self.ram.write_all(start, &bytes);
            // Each string is empty until it has been copied, so that a collection follows no stale address.
            strings.iter().for_each(|&(offset, _)| self.ram[start.wrapping_add(offset)] = 0);
            [pointer, pointers.arrays_end].into_iter().for_each(|pointer| self.set_word(pointer, end));
            for (offset, characters) in strings {
                let text = self.core().allocate(characters.len() as u8)?;
                self.ram.write_all(text.address, &characters);
                self.core().describe(start.wrapping_add(offset), text);
            }
        }
        let first =
            how.line.filter(|&line| line != 0).map_or(Ok(self.program_start()), |line| self.line_address(line))?;
        self.phase = Phase::Between(first.wrapping_sub(1));
        Ok(())
    }
}
