//! Jumps. The first jump to a line searches for it, and leaves its address in place of its number.

use basic_syntax::Constant;

use super::execute::Then;
use super::layout::CONSTANT_RESIDUE;
use super::op::Jump;
use super::scanner::Reach;
use crate::microsoft::basic::Basic;
use crate::microsoft::error::{Code, Error};
use crate::microsoft::scanner::Scanner;

mod cost {
    basic_time::costs! {
        // DOCOND, GOTO, GOSUB
        BRANCH = 43, GOTO = 17, GOSUB = 278, KNOWN = 35, SEARCH = 194, KEEP_ADDRESS = 139,
        // FNDLIN
        FIND_LINE = 16, LINE_FOUND = 172,
        // LOOPON
        CHOICE = 20, CHOSEN = 108, PASSED = 39,
    }
}

impl Basic {
    /// Moves through text, and pays for that.
    #[inline]
    pub(super) fn scan<T>(&mut self, at: u16, work: impl FnOnce(&mut Scanner) -> T) -> (T, u16) {
        let mut text = self.scanner(at);
        let result = work(&mut text);
        let (at, cycles) = (text.at, text.cycles);
        self.charge(cycles);
        (result, at)
    }

    /// Passes over text from an address, and gives the address of the zero or colon that ends it.
    pub(super) fn pass_over(&mut self, at: u16, reach: Reach) -> u16 {
        let (residue, end) = self.scan(at, |text| text.pass_over(reach));
        self.ram[CONSTANT_RESIDUE] = residue.unwrap_or(self.ram[CONSTANT_RESIDUE]);
        end
    }

    /// The address of a line, searched for from the one at `first`.
    fn search_line(&mut self, first: u16, number: u16) -> Option<u16> {
        let search = self.tables().find_line(first, number, drop);
        self.charge(search.cycles + cost::LINE_FOUND);
        self.profile.finding_lines += search.cycles.0;
        search.found
    }

    pub(super) fn line_address(&mut self, number: u16) -> Result<u16, Error> {
        self.charge(cost::FIND_LINE);
        self.search_line(self.program_start(), number).ok_or_else(|| Error::no_line(number))
    }

    /// Goes to the line whose number or address has just been read at `at`, in the line numbered `line`.
    pub(super) fn jump(&mut self, jump: Jump, at: u16, line: u16) -> Result<Then, Error> {
        if let (Jump::Branch, Some(Constant::Address(separator))) = (jump, self.scanner(at).constant()) {
            self.charge(cost::BRANCH);
            return Ok(Then::Statement(separator, None));
        }
        self.charge(if jump == Jump::Gosub { cost::GOSUB } else { cost::GOTO });
        let (target, after) = self.scan(at, |text| {
            text.reread();
            text.take_line()
        });
        if jump == Jump::Gosub {
            self.push_gosub(after, line);
        }
        let separator = match target {
            Some(Constant::Address(separator)) => separator,
            Some(Constant::Line(number)) => {
                let separator = self.search_from(after, line, number)?.wrapping_sub(1);
                self.charge(cost::KEEP_ADDRESS);
                // No compiled code depends on which of the two forms a line's number has.
                (at..).zip(Constant::Address(separator).bytes()).for_each(|(at, byte)| self.ram[at] = byte);
                separator
            }
            _ => return Err(Error::because(Code::Syntax, "expected a line number")),
        };
        self.charge(cost::KNOWN);
        Ok(Then::Statement(separator, None))
    }

    /// A later line is looked for from the next, and any other from the first.
    #[cold]
    fn search_from(&mut self, at: u16, line: u16, number: u16) -> Result<u16, Error> {
        let end = self.pass_over(at, Reach::Line);
        self.charge(cost::SEARCH + self.tables().same_page(line, number));
        match (line < number).then(|| self.search_line(end.wrapping_add(1), number)).flatten() {
            Some(found) => Ok(found),
            None => self.line_address(number),
        }
    }

    /// `ON`, with its first line number at `at`.
    pub(super) fn choose(&mut self, jump: Jump, mut at: u16, line: u16) -> Result<Then, Error> {
        let mut choice = self.pop_byte();
        loop {
            choice = choice.wrapping_sub(1);
            self.charge(cost::CHOICE + if choice == 0 { cost::CHOSEN } else { cost::PASSED });
            if choice == 0 {
                return self.jump(jump, at, line);
            }
            let goes_on;
            (goes_on, at) = self.scan(at, |text| text.take_line().is_some() && text.current() == b',');
            if !goes_on {
                return Ok(Then::Next);
            }
            (_, at) = self.scan(at, |text| text.advance());
        }
    }
}
