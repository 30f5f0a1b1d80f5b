//! The statements that change the program as a whole: loading it, `DELETE`, `RENUM` and `MERGE`.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use basic_syntax::{Constant, Line, PieceKind, Program};
use basic_time::Cycles;

use super::layout::CONSTANT_RESIDUE;
use super::scanner::Reach;
use crate::Inspect;
use crate::microsoft::basic::Basic;
use crate::microsoft::error::{Code, Error};
use crate::microsoft::program::TooLarge;
use crate::microsoft::tables::LINE_HEADER;

mod cost {
    basic_time::costs! {
        // DELETE, SCNLIN, DEPTR
        DELETE = 500, LINE = 84, CHARACTER = 95, ADDRESS = 274,
    }
}

impl Basic {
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

    /// Turns the addresses that jumps have left back into line numbers, before lines move.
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

    pub(super) fn load_lines(&mut self, lines: Vec<Line>) -> Result<(), Error> {
        let program = Program { lines, ..Program::default() };
        self.load_and_link(&program).map_err(|size| Error::because(Code::OutOfMemory, size.to_string()))
    }

    pub(super) fn lines_without(&self, deleted: Option<&RangeInclusive<u16>>) -> Result<Vec<Line>, Error> {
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
}

/// These lines and a program's in order. Of two with the same number, the program's stays.
pub(super) fn merged(lines: Vec<Line>, program: &Program) -> Vec<Line> {
    let by_number: BTreeMap<_, _> =
        lines.into_iter().chain(program.lines.clone()).map(|line| (line.number, line)).collect();
    by_number.into_values().collect()
}
