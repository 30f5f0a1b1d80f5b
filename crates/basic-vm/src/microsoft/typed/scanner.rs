//! How BASIC-80 reads its text. It unpacks each constant that it meets, whether or not it wants the value.

use basic_number::microsoft::typed::{is_blank, reading_cost};
use basic_syntax::Constant;

use super::layout::DEFAULT_TYPES;
use super::names::{LongName, VariableType};
use crate::microsoft::scanner::Scanner;

mod cost {
    basic_time::costs! {
        // CHRGTR, SYNCHR
        DIGIT = 272, BYTE = 301, CONSTANT = 321, CONSTANT_BYTE = 39, LEAVE_CONSTANT = 132, CONSTANT_AGAIN = 121,
        BACK_UP = 5, CHECK = 65, CHECK_LOW = 10,
        // DATA, REM
        PASS_STATEMENT = 36, PASS_LINE = 29, PASS_ENDS = 32, PASS_ENDS_AT_COLON = 41, PASS_CHARACTER = 94,
        PASS_QUOTE = 77, PASS_PREFIX = 72, PASS_IF = 23,
        // LINGET
        LINE_NUMBER = 68, LINE_ADDRESS = 7, NO_LINE_NUMBER = 103,
        // PTRGET
        NAME = 142, SECOND_DOT = 10, SECOND_DIGIT = 44, SECOND_OTHER = 54, LONGER = 85, DIGIT_IN_NAME = 70,
        OTHER_IN_NAME = 80, BELOW_COLON = 17, NOT_A_LETTER = 17, BELOW_LETTERS = 18, FROM_LETTERS = 33,
        SUFFIX_TEST = 17, PERCENT = 46, NEXT_SUFFIX = 17, LAST_SUFFIX = 2,
        NO_SUFFIX = 103, DEFAULT_TYPE = 77, END_NAME = 63,
    }
}

/// The tokens that are looked for among the bytes, as the original does, and not in the tree.
pub mod token {
    pub const FOR: u8 = 0x82;
    pub const NEXT: u8 = 0x83;
    pub const DATA: u8 = 0x84;
    pub const IF: u8 = 0x8B;
    pub const GOSUB: u8 = 0x8D;
    pub const REM: u8 = 0x8F;
    pub const ELSE: u8 = 0xA2;
    pub const WHILE: u8 = 0xB4;
    pub const WEND: u8 = 0xB5;
    pub const THEN: u8 = 0xCF;
    pub const GREATER: u8 = 0xEF;
    pub const EQUAL: u8 = 0xF0;
    pub const LESS: u8 = 0xF1;
    pub const PLUS: u8 = 0xF2;
    pub const MINUS: u8 = 0xF3;
    pub const LAST_OPERATOR: u8 = 0xFD;
    pub const FUNCTION: u8 = 0xFF;
    /// These have no keyword, and their place in the table of statements holds address 0, which restarts CP/M.
    pub const UNASSIGNED: [u8; 5] = [0xA0, 0xB2, 0xB3, 0xBC, 0xBE];
}

/// The letters of a name that can follow its second.
const LONGEST_REST: usize = 38;

/// How far text is passed over.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Statement,
    Line,
    /// To the end of the line, taking no byte for the start of a constant.
    Remark,
}

impl Scanner<'_> {
    /// Reads the character that the pointer has just come to, or the first after it that is not blank.
    pub fn arrive(&mut self) -> u8 {
        self.arrive_in(false)
    }

    /// [`Self::arrive`], where `is_plain` takes a control code for a character, as it is in a string or an answer.
    pub fn arrive_in(&mut self, is_plain: bool) -> u8 {
        loop {
            let byte = self.current();
            self.cycles += match Constant::length(byte).filter(|_| !is_plain) {
                None => reading_cost(byte),
                Some(1) => cost::DIGIT,
                Some(2) => cost::BYTE,
                Some(_) if byte < 0x10 => cost::CONSTANT,
                Some(length) => cost::CONSTANT + cost::CONSTANT_BYTE * (length as u64 - 1),
            };
            if !is_blank(byte) {
                return byte;
            }
            self.at = self.at.wrapping_add(1);
        }
    }

    /// Moves on by so many bytes, and reads.
    pub fn advance_by(&mut self, length: usize) -> u8 {
        self.at = self.at.wrapping_add(length as u16);
        self.arrive()
    }

    /// Moves past the current character or constant, and reads.
    pub fn advance(&mut self) -> u8 {
        let length = Constant::length(self.current());
        self.cycles += cost::LEAVE_CONSTANT.only_if(length.is_some());
        self.advance_by(length.unwrap_or(1))
    }

    /// Reads the current character again.
    pub fn reread(&mut self) -> u8 {
        self.cycles += cost::BACK_UP;
        if Constant::length(self.current()).is_none() {
            return self.arrive();
        }
        self.cycles += cost::CONSTANT_AGAIN;
        self.current()
    }

    /// Checks that the current character is the one that the grammar wants, and moves on.
    pub fn check(&mut self) -> u8 {
        self.cycles += cost::CHECK + cost::CHECK_LOW.only_if(self.ram[self.at.wrapping_add(1)] < b':');
        self.advance_by(1)
    }

    pub fn constant(&self) -> Option<Constant> {
        Constant::read(self.ram.slice(self.at, 9))
    }

    /// Takes the line number that has just been read, if that is what it was.
    pub fn take_line(&mut self) -> Option<Constant> {
        let line = self.constant().filter(|it| matches!(it, Constant::Line(_) | Constant::Address(_)));
        self.cycles += cost::LINE_NUMBER + cost::LINE_ADDRESS.only_if(!matches!(line, Some(Constant::Line(_))));
        if line.is_some() {
            self.advance();
        } else {
            self.cycles += cost::NO_LINE_NUMBER;
        }
        line
    }

    /// The third byte of the current constant, if it has one. Unpacking a shorter constant leaves that byte as it was.
    pub fn residue(&self) -> Option<u8> {
        Constant::length(self.current()).filter(|&length| length > 3).map(|_| self.ram[self.at.wrapping_add(3)])
    }

    /// Passes text up to the zero or colon that ends it, and counts the `IF`s on the way. Gives the last
    /// [residue](Self::residue).
    pub fn pass_over(&mut self, reach: Reach) -> Option<u8> {
        self.cycles += if reach == Reach::Statement { cost::PASS_STATEMENT } else { cost::PASS_LINE };
        let (mut is_quoted, mut is_remark, mut residue) = (false, reach == Reach::Remark, None);
        self.reread();
        loop {
            let (byte, stops_at_colon) = (self.current(), reach == Reach::Statement && !is_quoted);
            if byte == 0 || (byte == b':' && stops_at_colon) {
                self.cycles += if byte == 0 { cost::PASS_ENDS } else { cost::PASS_ENDS_AT_COLON };
                return residue;
            }
            self.cycles += match byte {
                b'"' => cost::PASS_QUOTE,
                token::FUNCTION => cost::PASS_PREFIX,
                _ => cost::PASS_CHARACTER + cost::PASS_IF.only_if(byte == token::IF),
            };
            self.ifs_passed += u32::from(byte == token::IF && stops_at_colon);
            is_quoted ^= byte == b'"';
            is_remark |= byte == token::REM && !is_quoted;
            if is_quoted || is_remark {
                self.at = self.at.wrapping_add(1);
                self.arrive_in(true);
            } else if byte == token::FUNCTION {
                self.advance_by(2);
            } else {
                residue = self.residue().or(residue);
                self.advance();
            }
        }
    }

    fn pay_for_letter_test(&mut self) {
        self.cycles += if self.current() < b'A' { cost::BELOW_LETTERS } else { cost::FROM_LETTERS };
    }

    /// Reads a name with its suffix, and the character after it. `None` if there is none here, or it is too long.
    pub fn name(&mut self) -> Option<LongName> {
        let first = Some(self.current()).filter(u8::is_ascii_uppercase)?;
        let is_in_name = |byte: u8| matches!(byte, b'A'..=b'Z' | b'0'..=b'9' | b'.');
        self.at = self.at.wrapping_add(1);
        self.cycles += cost::NAME;
        match self.current() {
            ..b'.' => {}
            b'.' => self.cycles += cost::SECOND_DOT,
            b'0'..=b'9' => self.cycles += cost::SECOND_DIGIT,
            other => {
                self.cycles += cost::SECOND_OTHER + cost::BELOW_COLON.only_if(other < b':');
                self.pay_for_letter_test();
            }
        }
        let mut letters = vec![first];
        self.cycles += cost::LONGER.only_if(is_in_name(self.current()));
        while is_in_name(self.current()) {
            letters.push(self.current());
            self.at = self.at.wrapping_add(1);
            if self.current().is_ascii_digit() {
                self.cycles += cost::DIGIT_IN_NAME;
            } else {
                self.cycles += cost::OTHER_IN_NAME + cost::BELOW_COLON.only_if(self.current() < b':');
                self.cycles += cost::NOT_A_LETTER.only_if(!self.current().is_ascii_uppercase());
                self.pay_for_letter_test();
            }
        }
        let kind = self.suffix(first);
        (letters.len() <= 2 + LONGEST_REST).then(|| LongName::new(kind, &letters))
    }

    fn suffix(&mut self, letter: u8) -> VariableType {
        let found = VariableType::SUFFIXES.iter().position(|&(suffix, _)| suffix == self.current());
        self.cycles += cost::SUFFIX_TEST + cost::END_NAME;
        self.cycles += match found {
            Some(index) => {
                cost::PERCENT + cost::NEXT_SUFFIX * index as u64 + cost::LAST_SUFFIX.only_if(self.current() == b'#')
            }
            None => cost::DEFAULT_TYPE + cost::NO_SUFFIX.only_if(self.current() < b'&'),
        };
        self.advance_by(found.is_some().into());
        let default = VariableType::of_size(self.ram[DEFAULT_TYPES + u16::from(letter - b'A')]);
        found.map_or(default, |index| VariableType::SUFFIXES[index].1)
    }
}
