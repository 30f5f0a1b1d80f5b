//! LIST, and the listing that the editor keeps on the screen.

use basic_vm::sinclair::{Basic, Result};

use super::addresses::{AFTER_SPACE, E_PPC, FLAGS, PROGRAM, S_TOP};
use super::costs;
use super::firmware::Firmware;
use super::output::NOT_A_GLYPH;
use super::screen::{self, INVERSE, NEWLINE, ROWS, SPACE};
use crate::sinclair::line::END_OF_PROGRAM;

const NUMBER_MARKER: u8 = 126;
/// Stands for the cursor in the line being typed. Within a program it is listed as an inverse K.
const CURSOR: u8 = 127;
const K_CURSOR: u8 = INVERSE | 48;
const HIDDEN_NUMBER: u16 = 6;
/// The inverse `>` beside the current line.
const LINE_CURSOR: u8 = INVERSE | 18;

impl Firmware<'_> {
    /// `LIST from`, which ends with report 5 if the screen fills first.
    pub fn list(&mut self, from: u16) -> Result<()> {
        let from = from % END_OF_PROGRAM;
        self.basic.spend(costs::LIST);
        self.basic.set_word(E_PPC, from);
        let mut line = self.basic.find_line(from);
        while let Some(next) = self.list_line(line)? {
            line = next;
        }
        Ok(())
    }

    /// Lists from near the top of the last such listing, so that the current line is on the screen.
    pub fn list_automatically(&mut self) {
        let current = self.basic.ram.word_le(E_PPC);
        let top = self.basic.ram.word_le(S_TOP).min(current);
        let candidates: Vec<u16> = line_numbers(self.basic).filter(|number| (top..current).contains(number)).collect();
        let nearest = &candidates[candidates.len().saturating_sub(ROWS.into())..];
        for &top in nearest.iter().chain([&current]) {
            self.basic.set_word(S_TOP, top);
            if screen::clear(self.basic, ROWS).is_err() || self.list_reaches(top, current) {
                return;
            }
        }
    }

    fn list_reaches(&mut self, top: u16, current: u16) -> bool {
        let mut line = self.basic.find_line(top);
        loop {
            match self.list_line(line) {
                Ok(Some(next)) => line = next,
                Ok(None) => return true,
                Err(_) => return self.basic.ram.word_be(line) > current,
            }
        }
    }

    /// Prints the line at `address`, and gives the address after its first newline. The stored length is not used.
    fn list_line(&mut self, address: u16) -> Result<Option<u16>> {
        let number = self.basic.ram.word_be(address);
        if number >= END_OF_PROGRAM || address >= self.basic.program_end() {
            return Ok(None);
        }
        self.basic.spend(costs::LIST_LINE);
        self.line_number(number, true)?;
        self.character(if number == self.basic.ram.word_le(E_PPC) { LINE_CURSOR } else { SPACE })?;
        self.basic.ram[FLAGS] |= AFTER_SPACE;
        let mut at = address.saturating_add(4);
        while at < self.basic.program_end() && self.basic.ram[at] != NEWLINE {
            let code = self.basic.ram[at];
            if code == NUMBER_MARKER {
                self.basic.spend(costs::LIST_HIDDEN_NUMBER);
                at = at.saturating_add(HIDDEN_NUMBER);
            } else if code == CURSOR {
                self.basic.spend(costs::LIST_CODE);
                self.route(K_CURSOR)?;
                at += 1;
            } else {
                self.listed_code(code)?;
                at += 1;
            }
        }
        self.basic.spend(costs::LIST_NEWLINE);
        self.route(NEWLINE)?;
        Ok(at.checked_add(1))
    }

    pub fn listed_code(&mut self, code: u8) -> Result<()> {
        if code & NOT_A_GLYPH == 0 {
            self.basic.spend(costs::LIST_CODE);
            self.character(code)
        } else {
            self.basic.spend(costs::LIST_KEYWORD);
            self.keyword(code)
        }
    }
}

/// The address of each line.
fn lines(basic: &Basic) -> impl Iterator<Item = u16> {
    let next = |&line: &u16| line.checked_add(4)?.checked_add(basic.ram.word_le(line.wrapping_add(2)));
    std::iter::successors(Some(PROGRAM), next).take_while(|&line| basic.ram.word_be(line) < END_OF_PROGRAM)
}

pub fn line_numbers(basic: &Basic) -> impl Iterator<Item = u16> {
    lines(basic).map(|line| basic.ram.word_be(line))
}

/// The number and text of the first line from `number` on.
pub fn line_from(basic: &Basic, number: u16) -> Option<(u16, &[u8])> {
    let line = lines(basic).find(|&line| basic.ram.word_be(line) >= number)?;
    let length = basic.ram.word_le(line.wrapping_add(2)).saturating_sub(1);
    Some((basic.ram.word_be(line), basic.ram.slice(line.wrapping_add(4), length.into())))
}
