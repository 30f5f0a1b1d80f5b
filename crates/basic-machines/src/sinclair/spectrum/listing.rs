//! LIST, and the listing that the editor keeps on the screen.

use basic_syntax::{Line, SPECTRUM};
use basic_vm::Inspect;
use basic_vm::sinclair::Result;

use super::addresses::{DF_SZ, E_PPC, LISTING_SHOWN, S_POSN, S_TOP, SCR_CT};
use super::board::{Piece, Spool};
use super::channels::OWN_UPPER;
use super::firmware::Firmware;
use super::output::{ENTER, Flow};
use super::screen::ROWS;
use super::work::Work;
use crate::sinclair::line::END_OF_PROGRAM;

impl Firmware<'_> {
    /// Spools the program from a line on, which becomes the current one.
    pub fn list(&mut self, first: u16) {
        let first = first % END_OF_PROGRAM;
        self.set_word(E_PPC, first);
        let mut next = Some(self.basic.find_line(first));
        while let Some(address) = next {
            next = self.spool_line(address);
        }
    }

    /// Spools the line at `address`, if one starts there, and gives the address after its first ENTER. The ROM takes no
    /// notice of the stored length, so a remark with an ENTER in it can end the listing.
    fn spool_line(&mut self, address: u16) -> Option<u16> {
        let number = Some(self.basic.ram.word_be(address)).filter(|&number| number < END_OF_PROGRAM)?;
        // The ROM counts the thousands as one digit, so above 9999 that is one of the characters after `9`.
        let [thousands, rest] = [number / 1000, number % 1000];
        let mut digits = format!("{:4}", thousands.min(1) * 1000 + rest).into_bytes();
        digits[0] = if thousands == 0 { b' ' } else { b'0' + thousands as u8 };
        self.pay(Work::ListLine);
        self.pay_times(Work::ListBlank, digits.iter().filter(|&&digit| digit == b' ').count() as u32);
        self.pay_times(Work::ListSubtraction, thousands + rest / 100 + rest / 10 % 10);
        self.spool(&digits);
        let is_current = number == self.word(E_PPC);
        self.spool(&b">"[..is_current.into()]);
        self.board.spool.pieces.push_back(Piece::AfterSpace(is_current));
        let mut addresses = address.checked_add(4)?..u16::MAX;
        loop {
            let mut code = self.basic.ram[addresses.next()?];
            if Some(code) == SPECTRUM.number_marker() {
                self.pay(Work::ListHiddenNumber);
                code = self.basic.ram[addresses.nth(5)?];
            }
            self.pay(match code {
                ENTER => break,
                b'0'..=b'9' => Work::ListDigit,
                ..=b' ' => Work::ListGap,
                _ => Work::ListCode,
            });
            self.spool(&[code]);
        }
        self.spool(&[ENTER]);
        Some(addresses.start)
    }

    /// Fills the upper screen with a stretch of the program that has the current line in it.
    pub fn list_automatically(&mut self) -> Result<()> {
        self.basic.ram[DF_SZ] = 2;
        self.clear_screen()?;
        self.select(OWN_UPPER)?;
        self.set_flag(LISTING_SHOWN, true);
        let (lines, current) = (self.basic.program().lines, self.word(E_PPC));
        let rows = |line: &Line| (SPECTRUM.list(&line.text).len() + 5).div_ceil(32);
        let mut room = usize::from(ROWS - 2);
        let earlier = lines.iter().rev().skip_while(|line| line.number > current);
        let fitting = earlier.map_while(|line| {
            room = room.checked_sub(rows(line))?;
            Some(line.number)
        });
        let top = fitting.last().unwrap_or(current).max(self.word(S_TOP).min(current));
        self.set_word(S_TOP, top);
        let mut next = Some(self.basic.find_line(top));
        while let Some(address) = next {
            self.basic.ram[SCR_CT] = 1;
            next = self.spool_line(address);
            // A line with a bad colour in it is cut short, as is the one at which the screen fills.
            let flow = self.flush_all();
            self.board.spool = Spool::default();
            let is_full = self.basic.ram[S_POSN + 1] <= self.basic.ram[DF_SZ];
            if flow != Ok(Flow::Done) || is_full || self.has_printed_for_too_long() {
                break;
            }
        }
        self.clear_lower_screen()
    }
}
