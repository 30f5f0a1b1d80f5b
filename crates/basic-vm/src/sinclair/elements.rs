//! Subscripts and slices.

use basic_number::sinclair::Number;

use super::basic::{Basic, Cursor, Extent};
use super::code::Slot;
use super::error::{Code, Error, Result};
use super::rules::Rules;
use super::stack::Text;
use super::variables::TOP;
use super::work::Work;

/// How many bits are set in each byte. Not every x86-64 has an instruction that counts them.
const ONES: [u8; 256] = {
    let (mut ones, mut byte) = ([0; 256], 0);
    while byte < ones.len() {
        ones[byte] = byte.count_ones() as u8;
        byte += 1;
    }
    ones
};

impl Basic {
    /// The innermost cursor. Only a damaged state has none.
    #[inline(always)]
    fn cursor(&mut self) -> &mut Cursor {
        if self.cursors.is_empty() {
            self.cursors.push(Cursor::default());
        }
        self.cursors.last_mut().expect("there is one now")
    }

    #[inline]
    pub(super) fn pop_cursor(&mut self) -> Cursor {
        self.cursors.pop().unwrap_or_default()
    }

    #[inline(always)]
    pub(super) fn find_array(&mut self, rules: &Rules, slot: Slot) -> Result<()> {
        let address = self.demand(rules, slot)?;
        let dimensions = self.ram[address.wrapping_add(3)];
        self.cursors.push(Cursor { start: address.wrapping_add(4), dimensions, ..Cursor::default() });
        Ok(())
    }

    pub(super) fn find_text(&mut self, slot: Slot) -> Result<()> {
        match self.parameter(self.tariff.rules, slot) {
            Some(value) => self.open_text(value.into()),
            None => {
                let address = self.demand(self.tariff.rules, slot)?;
                self.open_text_variable(address);
            }
        }
        Ok(())
    }

    /// A program that points DEFADD at parameters of its own making can assign to any part of memory.
    pub(super) fn find_text_target(&mut self, slot: Slot) {
        if let Some(value) = self.parameter(self.tariff.rules, slot) {
            return self.open_text(value.into());
        }
        match self.find(self.tariff.rules, slot) {
            Some(address) => self.open_text_variable(address),
            None => self.cursors.push(Cursor { extent: Extent::New, ..Cursor::default() }),
        }
    }

    pub(super) fn open_stacked_text(&mut self) {
        let text = self.pop_slice();
        self.open_text(text);
    }

    #[inline(always)]
    pub(super) fn fetch_element(&mut self) -> Number {
        self.pay(Work::FetchNumber);
        let element = self.pop_cursor();
        self.number_at(element.start)
    }

    #[inline]
    pub(super) fn fetch_text(&mut self) -> Text {
        let Cursor { start, length, .. } = self.pop_cursor();
        Text { start, length }
    }

    fn open_text(&mut self, Text { start, length }: Text) {
        self.cursors.push(Cursor { start, length, ..Cursor::default() });
    }

    fn open_text_variable(&mut self, address: u16) {
        let field = |offset| address.wrapping_add(offset);
        self.pay(Work::FetchText);
        let cursor = if self.ram[address] & TOP == 0 {
            Cursor { start: field(3), length: self.word(field(1)), extent: Extent::Whole, ..Cursor::default() }
        } else {
            self.pay(Work::FetchFixedText);
            // The last dimension is the length of the strings.
            match self.ram[field(3)].wrapping_sub(1) {
                0 => Cursor { start: field(6), length: self.word(field(4)), ..Cursor::default() },
                dimensions => Cursor { start: field(4), dimensions, ..Cursor::default() },
            }
        };
        self.cursors.push(cursor);
    }

    #[inline(always)]
    pub(super) fn subscript(&mut self, last: bool) -> Result<()> {
        let mut cursor = self.take_subscript()?;
        if last != (cursor.dimensions == 0) {
            return Err(wrong_count());
        }
        if last {
            self.pay(Work::Element);
            cursor.start = cursor.start.wrapping_add(self.scale(cursor.index, 5));
        }
        *self.cursor() = cursor;
        Ok(())
    }

    pub(super) fn text_subscript(&mut self, last: bool) -> Result<()> {
        if self.cursor().dimensions == 0 {
            if !last {
                return Err(Error::new(Code::Nonsense, "the string has fewer dimensions than that"));
            }
            self.pay(Work::SliceAt);
            let (place, cursor) = (Some(self.pop_word()?), self.cursor());
            (cursor.from, cursor.to) = (place, place);
            return self.end_slice();
        }
        let mut cursor = self.take_subscript()?;
        if cursor.dimensions == 0 {
            self.pay(Work::TextElement);
            cursor.length = self.word(cursor.start);
            cursor.start = cursor.start.wrapping_add(2).wrapping_add(self.scale(cursor.index, cursor.length));
        } else if last {
            return Err(wrong_count());
        }
        *self.cursor() = cursor;
        Ok(())
    }

    /// Gives what the innermost cursor becomes with the subscript that is on the stack.
    #[inline(always)]
    fn take_subscript(&mut self) -> Result<Cursor> {
        self.pay(Work::Subscript);
        let subscript = self.pop_word()?;
        let Cursor { start, dimensions, index, .. } = *self.cursor();
        let size = self.word(start);
        if subscript == 0 || subscript > size {
            return Err(out_of_bounds("subscript", subscript, size));
        }
        let index = self.scale(size, index).wrapping_add(subscript - 1);
        Ok(Cursor { start: start.wrapping_add(2), dimensions: dimensions.wrapping_sub(1), index, ..Cursor::default() })
    }

    /// Multiplies two words. The ROM adds once for each bit that is set in the first.
    #[inline(always)]
    fn scale(&mut self, first: u16, second: u16) -> u16 {
        let [low, high] = first.to_le_bytes().map(|byte| ONES[usize::from(byte)]);
        self.pay_times(Work::MultiplyBit, low + high);
        first.wrapping_mul(second)
    }

    pub(super) fn end_subscripts(&self) -> Result<()> {
        if self.cursors.last().is_some_and(|cursor| cursor.dimensions != 0) { Err(wrong_count()) } else { Ok(()) }
    }

    pub(super) fn slice_limit(&mut self, limit: fn(&mut Cursor) -> &mut Option<u16>) -> Result<()> {
        self.pay(Work::SliceLimit);
        *limit(self.cursor()) = Some(self.pop_word()?);
        Ok(())
    }

    /// A slice that ends before it starts is empty, whatever its limits.
    pub(super) fn end_slice(&mut self) -> Result<()> {
        self.pay(Work::Slice);
        let Cursor { start, length, from, to, .. } = self.pop_cursor();
        let (from, to) = (from.unwrap_or(1), to.unwrap_or(length));
        if from <= to && (from == 0 || to > length) {
            return Err(out_of_bounds("character", if from == 0 { from } else { to }, length));
        }
        let length = if from <= to { to - from + 1 } else { 0 };
        self.open_text(Text { start: start.wrapping_add(from).wrapping_sub(1), length });
        Ok(())
    }
}

#[cold]
fn wrong_count() -> Error {
    Error::new(Code::SubscriptWrong, "the number of subscripts is not that of the array's dimensions")
}

#[cold]
fn out_of_bounds(what: &str, place: u16, size: u16) -> Error {
    Error::new(Code::SubscriptWrong, format!("{what} {place} is not from 1 to {size}"))
}
