//! `LIST`, a character at a time. Y is the place in the line, and each character goes through a vector.

use basic_syntax::{C64, Keyword};
use basic_vm::microsoft::{Code, Error};

use super::image::{self, KEYWORDS};
use super::{LIST_CHARACTER, Next, Outcome};
use crate::commodore::c64::address::*;
use crate::commodore::c64::board::Firmware;
use crate::commodore::c64::costs::list as cost;
use crate::commodore::petscii::PI;

/// The bit that marks a token, and the last letter of a keyword.
const MARK: u8 = 0x80;

impl Firmware<'_> {
    /// Lists the range of lines at the text pointer.
    pub(super) fn call_list(&mut self) -> Outcome {
        self.read_line_number()?;
        let first = self.word(LINE_NUMBER);
        if C64.token(Keyword::Minus) == Some(self.board.cpu.a.into()) {
            self.next_character()?;
            self.read_line_number()?;
        }
        if !self.is_at_end()? {
            return Err(Code::Syntax.into());
        }
        self.basic.begin_list(first, Some(self.word(LINE_NUMBER)).filter(|&last| last != 0).unwrap_or(u16::MAX));
        Ok(Next::Interpret)
    }

    pub(super) fn list_last_letter(&mut self) -> Outcome {
        (self.board.cpu.y, self.board.cpu.a) = (self[ASSIGNED_VARIABLE], self.board.cpu.a & !MARK);
        self.list_character()
    }

    pub(super) fn list_character(&mut self) -> Outcome {
        self.spend(cost::PRINT);
        self.print(self.board.cpu.a);
        if self.board.cpu.a == b'"' {
            self[LISTING_QUOTED] ^= 0xFF;
        }
        self.list_next_character()
    }

    /// At the end of the line the interpreter takes over again, for the next.
    pub(super) fn list_next_character(&mut self) -> Outcome {
        self.spend(cost::NEXT_CHARACTER);
        let Some(place) = self.board.cpu.y.checked_add(1) else { return self.finish() };
        let code = self[self.word(FOUND_LINE).wrapping_add(place.into())];
        (self.board.cpu.y, self.board.cpu.a) = (place, self.board.cpu.test(code));
        if code == 0 { Ok(Next::Interpret) } else { self.jump_through(LIST_VECTOR) }
    }

    pub(super) fn list_token_or_character(&mut self) -> Outcome {
        if self.board.cpu.a < MARK || self.board.cpu.a == PI || self[LISTING_QUOTED] >= MARK {
            self.spend(cost::PLAIN_CHARACTER);
            return Ok(Next::Jump(LIST_CHARACTER));
        }
        self.list_token()
    }

    /// The search wraps round the table's 256 bytes, and the zero at their end is not printed safely.
    pub(super) fn list_token(&mut self) -> Outcome {
        self.spend(cost::START_SEARCH);
        self[ASSIGNED_VARIABLE] = self.board.cpu.y;
        let (mut to_pass, table) = (self.board.cpu.a & !MARK, (KEYWORDS..KEYWORDS + 256).filter_map(image::byte));
        for letter in table.cycle() {
            match (to_pass, letter) {
                (1.., MARK..) => {
                    self.spend(cost::PASS_LETTER + cost::PASS_KEYWORD);
                    to_pass -= 1;
                }
                (1.., _) => self.spend(cost::PASS_LETTER),
                (0, 0) => break,
                (0, MARK..) => {
                    self.board.cpu.a = letter;
                    return self.list_last_letter();
                }
                (0, _) => {
                    self.spend(cost::PRINT_LETTER);
                    self.print(letter);
                }
            }
        }
        Err(Error::because(Code::Syntax, "LIST has met a shifted L outside quotes, which is the token of no keyword"))
    }
}
