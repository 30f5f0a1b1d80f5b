//! A pointer that moves through tokenised text as the ROM's does, and adds up what that costs.
//!
//! A scanner sees a window of memory, and reads the end of a line beyond it. Every scan therefore ends, whatever a
//! program has done to memory.

use basic_syntax::{Keyword, Type};
use basic_time::Cycles;

use super::costs::{Conditional, Rereading};
use super::rules::Rules;
use super::saved::Extent;
use crate::Ram;

/// The size of the window. No line or answer is this long.
pub(super) const LONGEST_TEXT: usize = 0x4000;

pub(super) struct Scanner<'a> {
    pub ram: &'a Ram,
    pub rules: &'static Rules,
    /// The address of the current character.
    pub at: u16,
    /// The window's first address, and its length.
    start: u16,
    length: u16,
    pub cycles: Cycles,
    /// The `IF`s that [`Scanner::skip`] has passed, where `ELSE` needs them counted.
    pub ifs_passed: u32,
}

impl<'a> Scanner<'a> {
    #[inline(always)]
    pub fn new(ram: &'a Ram, rules: &'static Rules, at: u16) -> Self {
        let length = ram.slice(at, LONGEST_TEXT).len() as u16;
        Self { ram, rules, at, start: at, length, cycles: Cycles::ZERO, ifs_passed: 0 }
    }

    #[inline(always)]
    pub fn current(&self) -> u8 {
        if self.at.wrapping_sub(self.start) < self.length { self.ram[self.at] } else { 0 }
    }

    pub fn is_at_end(&self) -> bool {
        matches!(self.current(), 0 | b':')
    }

    pub fn is_at(&self, keyword: Keyword) -> bool {
        is_keyword(self.ram, self.rules, self.at, keyword)
    }

    /// Whether the search of `READ` takes the statement that starts here for `DATA`.
    pub fn finds_data(&mut self) -> bool {
        self.charge(self.rules.costs.data_statement);
        if self.rules.finds_data_after_spaces {
            self.skip_spaces();
        }
        self.is_at(Keyword::Data)
    }

    /// Charges a row of the cost table.
    #[inline(always)]
    pub fn charge(&mut self, cost: impl Into<Rereading>) {
        let Rereading { cycles, reads } = cost.into();
        self.cycles += cycles;
        for _ in 0..reads {
            self.read();
        }
    }

    /// Takes back part of what a row has charged.
    pub fn refund(&mut self, cost: Cycles) {
        self.cycles = self.cycles.saturating_sub(cost);
    }

    /// Moves to the next character that is not a space.
    pub fn next(&mut self) -> u8 {
        self.step();
        self.charge(self.rules.costs.advance);
        self.read()
    }

    /// The same for a caller that falls into the whole reading routine, and so saves the Altair's jump to it.
    pub fn next_without_detour(&mut self) -> u8 {
        let adjacent = self.at.wrapping_add(1);
        let character = self.next();
        if character < b':' || self.at != adjacent {
            self.refund(self.rules.costs.read_detour);
        }
        character
    }

    /// Reads the current character, or the first after it that is not a space.
    pub fn read(&mut self) -> u8 {
        let (costs, start) = (&self.rules.costs, self.at);
        self.skip_spaces();
        let detour = costs.read_detour.when(self.at != start);
        self.cycles += if self.current() < b':' { costs.read_low } else { costs.read_high + detour };
        self.current()
    }

    pub fn skip_spaces(&mut self) {
        while self.current() == b' ' {
            self.step();
            self.cycles += self.rules.costs.pass_space;
        }
    }

    /// The operand that lies between an address and the current character, with any spaces that follow it.
    pub fn extent_since(&self, before: u16, kind: Type) -> Extent {
        let spaces = self.ram.slice(self.at, LONGEST_TEXT).iter().take_while(|&&code| code == b' ').count();
        Extent { before, after: self.at.wrapping_add(spaces as u16), is_text: kind == Type::Text }
    }

    fn step(&mut self) {
        self.at = self.at.wrapping_add(1);
        if self.at & 0xFF == 0 {
            self.cycles += self.rules.costs.carry;
        }
    }

    /// Moves back a byte, so that [`Scanner::next`] reads the current character.
    pub fn back_up(&mut self) {
        self.at = self.at.wrapping_sub(1);
    }

    /// Checks that the current character is the one that the grammar wants, and moves on.
    pub fn expect(&mut self) {
        let costs = &self.rules.costs;
        self.charge(match self.current() {
            b'(' => costs.expect_open,
            b')' => costs.expect_close,
            _ => costs.expect,
        });
        self.next();
    }

    /// Pays for asking whether the current character is a letter.
    pub fn test_letter(&mut self) {
        let costs = &self.rules.costs;
        self.charge(costs.letter_test + costs.letter_test_high.when(self.current() >= b'A'));
    }

    /// Reads a line number; `None` if it is too large.
    pub fn line_number(&mut self) -> Option<u16> {
        self.charge(self.rules.costs.line_number);
        let mut number = 0;
        while self.current().is_ascii_digit() {
            number = number * 10 + u32::from(self.current() - b'0');
            if number > self.rules.dialect.highest_line.into() {
                return None;
            }
            self.charge(self.rules.costs.line_number_digit);
            self.next();
        }
        u16::try_from(number).ok()
    }

    #[inline(always)]
    pub fn skip_statement(&mut self) {
        self.cycles += self.rules.costs.skip_statement;
        self.skip(true);
    }

    pub fn skip_line(&mut self) {
        self.skip(false);
    }

    #[inline(always)]
    fn skip(&mut self, stops_at_colon: bool) {
        let costs = &self.rules.costs;
        let (start, mut cycles) = (self.at, costs.skip);
        let mut quoted = false;
        loop {
            match self.current() {
                0 => break,
                b':' if stops_at_colon && !quoted => {
                    cycles += costs.skip_ends_at_colon;
                    break;
                }
                b'"' => {
                    quoted = !quoted;
                    cycles += costs.skip_quote;
                }
                byte if Some(byte) == self.rules.function_prefix => {
                    self.at = self.at.wrapping_add(1);
                    cycles += costs.skip_prefixed_token;
                }
                0x80.. if self.rules.counts_ifs && is_keyword(self.ram, self.rules, self.at, Keyword::If) => {
                    self.ifs_passed += 1;
                    cycles += costs.skip_counts_if;
                }
                _ => {}
            }
            self.at = self.at.wrapping_add(1);
            cycles += costs.skip_character;
        }
        self.cycles += cycles;
        self.charge_leap_from(start);
    }

    /// Pays for a scan by index register from `start` to here, which costs a 6502 more once it crosses a page.
    #[inline(always)]
    pub fn charge_leap_from(&mut self, start: u16) {
        if start >> 8 != self.at >> 8 {
            let costs = &self.rules.costs;
            self.cycles += costs.leap_carry + costs.move_crossing * (u64::from(self.at & 0xFF) + 1);
        }
    }

    /// Measures the text after the current character, up to the end of the line or one of `ends`. Stops past a closing
    /// quote, or on whatever else ended it, and gives the text's address and length.
    pub fn measure_text(&mut self, ends: [u8; 2]) -> (u16, u8) {
        let costs = &self.rules.costs;
        let start = self.at.wrapping_add(1);
        let length = self.ram.slice(start, 255).iter().take_while(|&byte| *byte != 0 && !ends.contains(byte)).count();
        self.at = start.wrapping_add(length as u16);
        self.charge_leap_from(start);
        self.charge(costs.measure_text + costs.measure_character * length as u64);
        if self.current() != 0 {
            self.charge(costs.measure_ends_at_mark + costs.measure_second_mark.when(self.current() != ends[0]));
        }
        if self.current() == b'"' && self.rules.reads_past_closing_quote {
            self.next_without_detour();
        } else if self.current() == b'"' {
            self.at = self.at.wrapping_add(1);
        }
        (start, length as u8)
    }

    /// The bytes from the current character to the end of its line.
    pub fn rest_of_line(&self) -> &'a [u8] {
        let text = self.ram.slice(self.at, self.length.saturating_sub(self.at.wrapping_sub(self.start)).into());
        &text[..self.rules.dialect.line_length(text)]
    }
}

fn is_keyword(ram: &Ram, rules: &Rules, address: u16, keyword: Keyword) -> bool {
    rules.dialect.keyword_at(ram.slice(address, 2), 0).is_some_and(|(found, _)| found == keyword)
}
