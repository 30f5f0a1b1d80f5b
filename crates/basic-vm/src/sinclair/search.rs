//! The ROM's searches of the program, which go by its bytes and know no grammar. Each is done once and remembered.
//!
//! ```text
//! a line | number, high byte first | length | text | line end |
//! ```

use basic_number::sinclair::Cost;

use super::basic::Basic;
use super::cache::{Cache, Found, Memo};
use super::costs::Tariff;
use super::work::Work;
use crate::Ram;

const THEN: u8 = 203;
const DEF_FN: u8 = 206;
const DATA: u8 = 228;

/// Whether a line starts with this byte. The variables and the display file start with larger ones.
#[inline]
pub(super) fn starts_line(byte: u8) -> bool {
    byte < 0x40
}

impl Basic {
    /// The address of the first line numbered `number` or more, or else of what follows the program. Pays for it.
    #[inline(always)]
    pub fn find_line(&mut self, number: u16) -> u16 {
        self.recall(|cache| &mut cache.lines, number, |basic| basic.search_lines(number))
    }

    /// Pays for a search, and does it unless it is remembered.
    #[inline(always)]
    fn recall<T: Copy>(
        &mut self,
        memo: impl Fn(&mut Cache) -> &mut Memo<Found<T>>,
        key: u16,
        search: impl FnOnce(&mut Self) -> Found<T>,
    ) -> T {
        let found = match memo(&mut self.cache).get(key) {
            Some(found) if !self.ram.is_disturbed() => found,
            _ => {
                let found = search(self);
                memo(&mut self.cache).insert(key, found)
            }
        };
        self.pay_for_scan(found.cost);
        found.at
    }

    #[inline]
    fn pay_for_scan(&mut self, cost: Cost) {
        self.spent += cost;
        self.time_spent.finding_lines += u64::from(cost.cycles());
    }

    /// The first line's address, which what is remembered then depends on.
    fn watch_program_start(&mut self) -> u16 {
        if let Some(prog) = self.system().prog {
            self.ram.watch(prog, 2);
        }
        self.program_start()
    }

    #[cold]
    fn search_lines(&mut self, number: u16) -> Found {
        let mut at = self.watch_program_start();
        let mut cost = self.tariff.for_text(at)[Work::FindLine as usize];
        loop {
            let prices = self.tariff.for_text(at);
            let here = self.ram.word_be(at);
            let is_line = starts_line(self.ram[at]);
            if !is_line && at >= self.program_end() {
                return Found { at, cost };
            }
            self.ram.watch(at, 4);
            cost += prices[Work::CompareLowByte as usize] * (here >> 8 == number >> 8).into();
            match self.line_after(at) {
                Some(next) if is_line && here < number => at = next,
                _ => return Found { at, cost },
            }
            cost += prices[Work::PassLine as usize];
        }
    }

    /// What follows the line at `address`, unless that would be beyond the top of memory.
    #[inline]
    pub(super) fn line_after(&self, address: u16) -> Option<u16> {
        address.checked_add(4)?.checked_add(self.word(address + 2))
    }

    /// The address of each line in turn.
    pub(super) fn line_addresses(&self) -> impl Iterator<Item = u16> {
        std::iter::successors(Some(self.program_start()), |&address| self.line_after(address))
            .take_while(|&address| address < self.program_end() && starts_line(self.ram[address]))
    }

    /// The separator before a statement (not the first) of the line whose text is at `text`.
    #[inline(always)]
    pub(super) fn find_separator(&mut self, text: u16, statement: u8) -> Option<u16> {
        let key = text.wrapping_add(statement.into());
        let found = match self.cache.separators.get(key) {
            Some((known, found)) if known == statement && !self.ram.is_disturbed() => found,
            _ => self.search_separators(key, text, statement),
        };
        self.pay_for_scan(found.cost);
        found.at
    }

    #[cold]
    fn search_separators(&mut self, key: u16, text: u16, statement: u8) -> Found<Option<u16>> {
        let found = self.pass_statements(text, statement - 1);
        // The edit line moves.
        if text < self.program_end() {
            self.cache.separators.insert(key, (statement, found));
        }
        found
    }

    /// The separator or line end that follows `count` statements from `text`.
    pub(super) fn pass_statements(&mut self, text: u16, count: u8) -> Found<Option<u16>> {
        let mut scan = self.scan(text.wrapping_sub(1));
        let at = (1..=count).all(|passed| {
            scan.enter_statement();
            scan.pass_statement() || passed == count
        });
        scan.found(|scan| at.then_some(scan.at))
    }

    /// The next `DATA` after the statement or line that ends at `from`.
    pub(super) fn find_data(&mut self, from: u16) -> Option<u16> {
        self.recall(
            |cache| &mut cache.data,
            from,
            |basic| basic.scan(from).found(|scan| scan.look_for(DATA).then_some(scan.at)),
        )
    }

    /// The address after the opening bracket in the first `DEF FN` for this function.
    pub(super) fn find_definition(&mut self, letter: u8, is_text: bool) -> Option<u16> {
        let search = |scan: &mut Scan| {
            while scan.look_for(DEF_FN) {
                let keyword = scan.at;
                let named = scan.next_visible().eq_ignore_ascii_case(&letter);
                if named && (scan.next_visible() == b'$') == is_text {
                    if is_text {
                        scan.next_visible();
                    }
                    scan.next_visible();
                    return Some(scan.at);
                }
                scan.pay(Work::PassDefinition);
                scan.at = keyword;
                scan.pay(Work::PassStatement);
                scan.pass_statement();
            }
            None
        };
        self.recall(
            |cache| &mut cache.definitions,
            u16::from_le_bytes([letter, is_text.into()]),
            |basic| {
                let start = basic.watch_program_start();
                basic.scan(start.wrapping_sub(1)).found(search)
            },
        )
    }

    /// The line and statement after the `NEXT` for `letter`, looking on from a `FOR` that ends at `from`.
    pub(super) fn find_loop_end(&mut self, from: u16, letter: u8, place: (u16, u8)) -> Option<(u16, u8)> {
        let next = self.codes().next;
        let search = |scan: &mut Scan| {
            (scan.line, scan.statement) = place;
            while scan.look_for(next) {
                if scan.next_visible() & 0x1F == letter {
                    return Some((scan.line, scan.statement.wrapping_add(1)));
                }
                scan.pay(Work::PassNext);
                scan.next_visible();
            }
            None
        };
        if self.is_direct() {
            let found = self.scan(from).found(search);
            self.pay_for_scan(found.cost);
            return found.at;
        }
        self.recall(|cache| &mut cache.loop_ends, from, |basic| basic.scan(from).found(search))
    }

    /// The address after the first line from `from` on that starts with the `NEXT` for `letter`, or after them all.
    pub(super) fn find_line_after_loop(&mut self, from: u16, letter: u8) -> u16 {
        let mut at = from;
        while starts_line(self.ram[at]) {
            let Some(following) = self.line_after(at) else { break };
            self.pay(Work::LookAtLine);
            let mut text = self.ram.slice(at + 4, usize::from(following - at) - 4).iter().filter(|&&code| code != 0);
            at = following;
            if text.next() == Some(&self.codes().next) {
                let matches = text.next().is_some_and(|code| code & 0x1F == letter);
                self.pay(Work::PassNext);
                if matches {
                    break;
                }
            }
        }
        at
    }

    fn scan(&mut self, at: u16) -> Scan<'_> {
        let watched_end = self.program_end();
        Scan { ram: &mut self.ram, tariff: &self.tariff, watched_end, at, line: 0, statement: 0, cost: Cost::ZERO }
    }
}

/// A walk through lines that have several statements.
struct Scan<'a> {
    ram: &'a mut Ram,
    tariff: &'a Tariff,
    watched_end: u16,
    at: u16,
    line: u16,
    statement: u8,
    cost: Cost,
}

impl Scan<'_> {
    fn found<T>(mut self, search: impl FnOnce(&mut Self) -> T) -> Found<T> {
        Found { at: search(&mut self), cost: self.cost }
    }

    fn pay(&mut self, work: Work) {
        self.cost += self.tariff.for_text(self.at)[work as usize];
    }

    /// The top of memory reads as a line end, so that every walk stops.
    fn byte(&mut self) -> u8 {
        if self.at < self.watched_end {
            self.ram.watch(self.at, 1);
        }
        if self.at == u16::MAX { self.tariff.rules.codes.line_end } else { self.ram[self.at] }
    }

    fn advance(&mut self, distance: u16) -> u8 {
        self.at = self.at.saturating_add(distance);
        self.byte()
    }

    fn next_visible(&mut self) -> u8 {
        let mut code = self.advance(1);
        while let width @ 1.. = (self.tariff.rules.codes.ignored)(code) {
            self.pay(Work::Gap);
            code = self.advance(width);
        }
        code
    }

    /// Steps from a separator to the keyword that follows it.
    fn enter_statement(&mut self) -> u8 {
        self.pay(Work::PassStatement);
        self.statement = self.statement.wrapping_add(1);
        self.next_visible()
    }

    /// Steps to the end of the statement. Returns whether the line goes on.
    fn pass_statement(&mut self) -> bool {
        let codes = &self.tariff.rules.codes;
        let (mut code, mut quoted) = (self.byte(), false);
        loop {
            if code == codes.number {
                self.pay(Work::PassHiddenNumber);
                code = self.advance(6);
            }
            quoted ^= code == codes.quote;
            if code == codes.line_end || !quoted && matches!(code, b':' | THEN) {
                return code != codes.line_end;
            }
            self.pay(Work::PassCharacter);
            code = self.advance(1);
        }
    }

    /// Steps from the end of a statement to the next that starts with `keyword`. Returns whether there is one.
    fn look_for(&mut self, keyword: u8) -> bool {
        let mut line_goes_on = self.byte() == b':';
        loop {
            if !line_goes_on {
                if !starts_line(self.advance(1)) || self.at == u16::MAX {
                    return false;
                }
                self.pay(Work::LookAtLine);
                self.line = u16::from_be_bytes([self.byte(), self.advance(1)]);
                self.statement = 0;
                self.advance(2);
            }
            if self.enter_statement() == keyword {
                return true;
            }
            line_goes_on = self.pass_statement();
        }
    }
}
