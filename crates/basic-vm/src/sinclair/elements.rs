//! Subscripts and slices.

use super::basic::{Basic, Cursor, Extent};
use super::code::Slot;
use super::error::{Code, Error, Result};
use super::stack::Text;
use super::variables::TOP;
use super::work::Work;

impl Basic {
    #[inline]
    pub(super) fn pop_cursor(&mut self) -> Cursor {
        self.cursors.pop().unwrap_or_default()
    }

    #[inline(always)]
    pub(super) fn find_array(&mut self, slot: Slot) -> Result<()> {
        let address = self.demand(slot)?;
        let dimensions = self.ram[address.wrapping_add(3)];
        self.cursors.push(Cursor { start: address.wrapping_add(4), dimensions, ..Cursor::default() });
        Ok(())
    }

    pub(super) fn find_text(&mut self, slot: Slot) -> Result<()> {
        match self.parameter(slot) {
            Some(value) => self.open_text(value.into()),
            None => {
                let address = self.demand(slot)?;
                self.open_text_variable(address);
            }
        }
        Ok(())
    }

    /// A program that points DEFADD at parameters of its own making can assign to any part of memory.
    pub(super) fn find_text_target(&mut self, slot: Slot) {
        if let Some(value) = self.parameter(slot) {
            return self.open_text(value.into());
        }
        match self.find(slot) {
            Some(address) => self.open_text_variable(address),
            None => self.cursors.push(Cursor { extent: Extent::New, ..Cursor::default() }),
        }
    }

    pub(super) fn open_stacked_text(&mut self) {
        let text = self.pop_slice();
        self.open_text(text);
    }

    #[inline(always)]
    pub(super) fn load_element(&mut self) -> Result<()> {
        self.pay(Work::FetchNumber);
        let element = self.pop_cursor();
        self.push(self.number_at(element.start))
    }

    pub(super) fn load_text(&mut self) -> Result<()> {
        let Cursor { start, length, .. } = self.pop_cursor();
        self.push_slice(start, length)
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
        let mut cursor = self.pop_cursor();
        self.take_subscript(&mut cursor)?;
        if last != (cursor.dimensions == 0) {
            return Err(wrong_count());
        }
        if last {
            self.pay(Work::Element);
            cursor.start = cursor.start.wrapping_add(self.scale(cursor.index, 5));
        }
        self.cursors.push(cursor);
        Ok(())
    }

    pub(super) fn text_subscript(&mut self, last: bool) -> Result<()> {
        let mut cursor = self.pop_cursor();
        if cursor.dimensions == 0 {
            if !last {
                return Err(Error::new(Code::Nonsense, "the string has fewer dimensions than that"));
            }
            self.pay(Work::SliceAt);
            let place = Some(self.pop_word()?);
            self.cursors.push(Cursor { from: place, to: place, ..cursor });
            return self.end_slice();
        }
        self.take_subscript(&mut cursor)?;
        if cursor.dimensions == 0 {
            self.pay(Work::TextElement);
            cursor.length = self.word(cursor.start);
            cursor.start = cursor.start.wrapping_add(2).wrapping_add(self.scale(cursor.index, cursor.length));
        } else if last {
            return Err(wrong_count());
        }
        self.cursors.push(cursor);
        Ok(())
    }

    #[inline(always)]
    fn take_subscript(&mut self, cursor: &mut Cursor) -> Result<()> {
        self.pay(Work::Subscript);
        let (subscript, size) = (self.pop_word()?, self.word(cursor.start));
        if !(1..=size).contains(&subscript) {
            return Err(out_of_bounds("subscript", subscript, size));
        }
        cursor.index = self.scale(size, cursor.index).wrapping_add(subscript - 1);
        cursor.start = cursor.start.wrapping_add(2);
        cursor.dimensions = cursor.dimensions.wrapping_sub(1);
        Ok(())
    }

    /// The ROM goes through the bits of the first factor.
    #[inline]
    fn scale(&mut self, first: u16, second: u16) -> u16 {
        self.pay_times(Work::MultiplyBit, first.count_ones());
        first.wrapping_mul(second)
    }

    pub(super) fn end_subscripts(&self) -> Result<()> {
        if self.cursors.last().is_some_and(|cursor| cursor.dimensions != 0) { Err(wrong_count()) } else { Ok(()) }
    }

    pub(super) fn slice_limit(&mut self, limit: fn(&mut Cursor) -> &mut Option<u16>) -> Result<()> {
        self.pay(Work::SliceLimit);
        let place = self.pop_word()?;
        if let Some(cursor) = self.cursors.last_mut() {
            *limit(cursor) = Some(place);
        }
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
