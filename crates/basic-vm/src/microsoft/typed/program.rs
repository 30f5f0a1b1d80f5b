//! The statements that change the program or the room for it: `CLEAR`, `DELETE`, `RENUM`, `MERGE` and `CHAIN`.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use basic_syntax::{Constant, Keyword, Line, PartKind, PieceKind, Program};
use basic_time::Cycles;

use super::layout::{BASE, CONSTANT_RESIDUE, DEFAULT_TYPES, EMPTY_TEXT, HAS_BASE, LETTERS, STACK_TOP};
use super::names::{Entry, LongName, VariableType};
use super::scanner::Reach;
use crate::Inspect;
use crate::microsoft::basic::{Basic, Phase};
use crate::microsoft::error::{Code, Error};
use crate::microsoft::program::TooLarge;
use crate::microsoft::tables::LINE_HEADER;

mod cost {
    basic_time::costs! {
        // DELETE, SCNLIN, DEPTR
        DELETE = 500, LINE = 84, CHARACTER = 95, ADDRESS = 274,
    }
}

/// The size of the stack until `CLEAR` sets another.
const FIRST_STACK: u16 = 512;
/// A stack must be larger than this, and so much must be free above the program.
const SMALLEST_STACK: u16 = 78;
const LEAST_ROOM: u16 = 20;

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

impl Basic {
    /// Gives the top of memory to the stack, when the machine is switched on.
    pub(in crate::microsoft) fn start_typed(&mut self, top: u16) {
        self.set_word(STACK_TOP, top);
        self.set_word(self.rules.pointers.memory_top, top.wrapping_sub(FIRST_STACK));
        self.ram.set_array(EMPTY_TEXT, *b"\0Ok");
        self.seed_typed(None);
    }

    /// The numbers in `CLEAR , [top of memory] , [size of stack]`.
    pub(super) fn reserve(&mut self, has_top: bool, has_stack: bool) -> Result<(), Error> {
        let (old_top, strings) = (self.word(STACK_TOP), self.rules.pointers.memory_top);
        let stack = if has_stack { self.pop_word() } else { old_top.wrapping_sub(self.word(strings)) };
        let top = if has_top { self.pop_word() } else { old_top };
        if top == 0 || stack == 0 {
            return Err(Code::IllegalQuantity.into());
        } else if stack <= SMALLEST_STACK
            || top.saturating_sub(stack) <= self.variables_start().saturating_add(LEAST_ROOM)
        {
            return Err(Error::because(Code::OutOfMemory, format!("a stack of {stack} bytes cannot end at {top}")));
        }
        self.set_word(STACK_TOP, top);
        self.set_word(strings, top - stack);
        Ok(())
    }

    /// Changes each line number in some text.
    fn map_lines(&self, text: &mut [u8], mut map: impl FnMut(Constant) -> Constant) {
        for piece in self.rules.dialect.pieces(text).into_iter().filter(|piece| piece.kind == PieceKind::Constant) {
            if let Some(line @ (Constant::Line(_) | Constant::Address(_))) = Constant::read(&text[piece.span.range()]) {
                text[piece.span.range()].copy_from_slice(&map(line).bytes());
            }
        }
    }

    /// The text of the line at an address, with numbers again where jumps have left addresses.
    pub(in crate::microsoft) fn line_text(&self, line: u16) -> Vec<u8> {
        let mut text = self.scanner(line.wrapping_add(LINE_HEADER)).rest_of_line().to_vec();
        if self.rules.dialect.has_binary_constants() {
            self.map_lines(&mut text, |line| match line {
                Constant::Address(before) => Constant::Line(self.tables().line_number(before.wrapping_add(1))),
                number => number,
            });
        }
        text
    }

    /// Puts those numbers back in memory, before lines move.
    pub(in crate::microsoft) fn forget_addresses(&mut self) {
        let texts: Vec<_> = self.tables().lines().map(|line| (line, self.line_text(line))).collect();
        texts.into_iter().for_each(|(line, text)| self.ram.write_all(line.wrapping_add(LINE_HEADER), &text));
    }

    /// Pays for the original's pass over the program, which it makes only if a jump has left an address.
    fn pay_for_forgetting_addresses(&mut self) {
        let (mut cycles, mut addresses) = (Cycles::ZERO, 0);
        for line in self.tables().lines() {
            let mut text = self.scanner(line.wrapping_add(LINE_HEADER));
            text.arrive();
            while text.current() != 0 {
                addresses += u64::from(matches!(text.constant(), Some(Constant::Address(_))));
                cycles += cost::CHARACTER;
                text.advance();
            }
            cycles += cost::LINE + text.cycles;
        }
        self.charge((cycles + cost::ADDRESS * addresses).only_if(addresses > 0));
    }

    /// [`Basic::load`] for BASIC-80, which unpacks every constant as it links the lines.
    ///
    /// # Errors
    /// If the program does not fit.
    pub fn load_and_link(&mut self, program: &Program) -> Result<(), TooLarge> {
        self.load(program)?;
        let residue = |line: u16| self.scanner(line.wrapping_add(LINE_HEADER)).pass_over(Reach::Line);
        let last = self.tables().lines().filter_map(residue).last();
        self.ram[CONSTANT_RESIDUE] = last.unwrap_or(self.ram[CONSTANT_RESIDUE]);
        Ok(())
    }

    fn load_lines(&mut self, lines: Vec<Line>) -> Result<(), Error> {
        let program = Program { lines, ..Program::default() };
        self.load_and_link(&program).map_err(|size| Error::because(Code::OutOfMemory, size.to_string()))
    }

    fn lines_without(&self, deleted: Option<&RangeInclusive<u16>>) -> Result<Vec<Line>, Error> {
        let mut lines = self.program().lines;
        if let Some(range) = deleted {
            if range.is_empty() || lines.iter().all(|line| line.number != *range.end()) {
                return Err(Error::because(Code::IllegalQuantity, "the lines to delete must end at one that exists"));
            }
            lines.retain(|line| !range.contains(&line.number));
        }
        Ok(lines)
    }

    /// `DELETE`, which clears the variables.
    ///
    /// # Errors
    /// Unless the range ends at a line of the program.
    pub fn delete_lines(&mut self, range: RangeInclusive<u16>) -> Result<(), Error> {
        self.pay_for_forgetting_addresses();
        self.forget_addresses();
        let search = |number: &u16| self.tables().find_line(self.program_start(), *number, drop).cycles;
        self.charge(cost::DELETE + search(range.start()) + search(range.end()));
        self.load_lines(self.lines_without(Some(&range))?)
    }

    /// `MERGE`: adds a program's lines in place of any with the same numbers, and clears the variables.
    ///
    /// # Errors
    /// If the result does not fit.
    pub fn merge(&mut self, program: &Program) -> Result<(), Error> {
        self.load_lines(merged(self.program().lines, program))
    }

    /// `RENUM`: numbers the lines from `old` on as `new`, `new + step` and so on. Gives each line number that is
    /// used and does not exist, with the line that uses it.
    ///
    /// # Errors
    /// If that would change the order of the lines, or pass the highest number.
    pub fn renumber(&mut self, new: u16, old: u16, step: u16) -> Result<Vec<(u16, u16)>, Error> {
        let mut lines = self.program().lines;
        let kept = lines.iter().take_while(|line| line.number < old).count();
        let highest = usize::from(new) + usize::from(step) * (lines.len() - kept).saturating_sub(1);
        let overlaps = lines[..kept].last().is_some_and(|line| line.number >= new);
        if step == 0 || overlaps || highest > self.rules.dialect.highest_line.into() {
            return Err(Error::because(Code::IllegalQuantity, "the new numbers would be out of order, or too high"));
        }
        let renumbered =
            |index: usize, line: &Line| index.checked_sub(kept).map_or(line.number, |it| new + step * it as u16);
        let numbers: BTreeMap<_, _> =
            lines.iter().enumerate().map(|(at, line)| (line.number, renumbered(at, line))).collect();
        let mut missing = Vec::new();
        for Line { number, text } in &mut lines {
            self.map_lines(text, |line| match line {
                Constant::Line(used @ 1..) if !numbers.contains_key(&used) => {
                    missing.push((used, *number));
                    line
                }
                Constant::Line(used @ 1..) => Constant::Line(numbers[&used]),
                _ => line,
            });
            *number = numbers[number];
        }
        self.load_lines(lines).map(|()| missing)
    }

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

    /// The bytes of the variables or arrays that are kept, and each string among them with its descriptor's offset.
    fn kept_entries(&self, is_array: bool, kept: Option<&[(LongName, bool)]>) -> (Vec<u8>, Vec<(u16, Vec<u8>)>) {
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
        (bytes, strings)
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
        for ((bytes, strings), pointer) in kept.into_iter().zip([pointers.arrays, pointers.arrays_end]) {
            let start = self.arrays_end();
            let end = self.make_room(bytes.len() as u32, self.rules.stack_margin)?;
            self.ram.write_all(start, &bytes);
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

fn merged(lines: Vec<Line>, program: &Program) -> Vec<Line> {
    let by_number: BTreeMap<_, _> =
        lines.into_iter().chain(program.lines.clone()).map(|line| (line.number, line)).collect();
    by_number.into_values().collect()
}
