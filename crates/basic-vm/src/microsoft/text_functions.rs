//! The functions that take or give a string, and assignment to `MID$`.

use basic_number::microsoft::Accumulator;
use basic_syntax::Keyword;
use basic_time::Cycles;

use super::core::Core;
use super::costs::Conditional;
use super::error::{Code, Error};
use super::strings::UNSET;

#[cold]
pub(super) fn out_of_range(cause: &str) -> Error {
    Error::because(Code::IllegalQuantity, cause)
}

impl Core<'_> {
    #[inline(always)]
    pub(super) fn length(&mut self) {
        let text = self.release_text();
        self.set_byte(text.length);
    }

    #[inline(always)]
    pub(super) fn first_character(&mut self) -> Result<u8, Error> {
        let text = self.release_text();
        if text.length == 0 {
            Err(out_of_range("an empty string has no first character"))
        } else {
            Ok(self.ram[text.address])
        }
    }

    #[inline(always)]
    pub(super) fn first_code(&mut self) -> Result<(), Error> {
        let code = self.first_character()?;
        self.set_byte(code);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn character(&mut self) -> Result<(), Error> {
        let text = self.allocate(1)?;
        self.ram[text.address] = self.pop_byte();
        self.push_temporary(text)
    }

    pub(super) fn value_of_text(&mut self) -> Result<Accumulator, Error> {
        let text = self.release_text();
        if text.length == 0 {
            return Ok(Accumulator::from_parts(0, 0, self.mantissa_under_text(), 0));
        }
        self.charge(self.rules.costs.val_text);
        let characters = self.ram.slice(text.address, text.length.into());
        let spaces =
            characters.iter().take_while(|&&character| character == b' ' && self.rules.val_skips_spaces).count();
        *self.cycles += self.rules.costs.pass_space * spaces as u64;
        let parsed = self.rules.arithmetic.parse(&characters[spaces..], *self.number, self.cycles);
        if parsed.is_err() {
            // The ROM ends the text with a zero while it reads, and an overflow keeps it from putting the byte back.
            self.ram.write(text.address.wrapping_add(text.length.into()), 0);
        }
        Ok(parsed?.0)
    }

    /// The mantissa that handling a string has left in the accumulator. `VAL("")` clears only the exponent.
    fn mantissa_under_text(&self) -> u32 {
        if !self.rules.points_at_text_from_accumulator {
            return self.number.mantissa();
        }
        let descriptor = if self.work.text == UNSET { self.rules.unset.address } else { self.work.text };
        self.number.mantissa() & 0xFFFF_0000 | u32::from(u16::from_be_bytes(self.rules.word_bytes(descriptor)))
    }

    /// `INSTR ( [start ,] text , wanted )`
    pub(super) fn position_in_text(&mut self, count: u8) -> Result<u8, Error> {
        let (costs, wanted, text) = (&self.rules.costs, self.pop_word(), self.pop_word());
        let start = if count > 2 { self.pop_byte() } else { 1 };
        let skipped = start.checked_sub(1).ok_or_else(|| out_of_range("INSTR counts from 1"))?;
        let (wanted, text) = (self.release(wanted), self.release(text));
        let (wanted, text) = (self.tables().characters(wanted), self.tables().characters(text));
        let is_searched = usize::from(skipped) < text.len() && !wanted.is_empty();
        let (mut found, mut cost) = (0, costs.instr_search.when(is_searched));
        for place in usize::from(skipped)..text.len().min((text.len() + 1).saturating_sub(wanted.len())) {
            let same = text[place..].iter().zip(wanted).take_while(|(one, other)| one == other).count();
            cost += costs.instr_character * same as u64;
            if same == wanted.len() {
                found = place as u8 + 1;
                break;
            }
            cost += costs.instr_place;
        }
        self.charge(cost);
        Ok(found)
    }

    /// `STR$`, `HEX$` and `STRING$`.
    pub(super) fn text_function(&mut self, keyword: Keyword, strings: u8) -> Result<(), Error> {
        let costs = &self.rules.costs;
        match keyword {
            Keyword::StrS => {
                let digits = self.rules.arithmetic.format(*self.number, self.cycles);
                self.measured_text(&digits)
            }
            Keyword::HexS => {
                let digits = format!("{:X}", self.address(*self.number)?);
                self.measured_text(digits.as_bytes())
            }
            _ => {
                let code = if strings > 0 { self.first_character()? } else { self.pop_byte() };
                let length = self.pop_byte();
                self.charge(costs.string_character * u64::from(length));
                self.new_text(&[code; 255][..length.into()])
            }
        }
    }

    /// Makes a string of what the ROM has written in a buffer.
    fn measured_text(&mut self, characters: &[u8]) -> Result<(), Error> {
        let costs = &self.rules.costs;
        self.charge(
            costs.measure_text
                + costs.copy
                + costs.copy_some
                + (costs.measure_character + costs.copy_byte) * characters.len() as u64,
        );
        self.new_text(characters)
    }

    /// `LEFT$`, `RIGHT$` and `MID$`.
    #[inline(always)]
    pub(super) fn slice(&mut self, keyword: Keyword, count: u8) -> Result<(), Error> {
        let most = if count > 2 { self.pop_byte() } else { u8::MAX };
        let (number, descriptor) = (self.pop_byte(), self.pop_word());
        let (skipped, length) = match (keyword, number) {
            (Keyword::MidS, 0) => return Err(out_of_range("MID$ counts from 1")),
            (_, 0) if self.rules.rejects_empty_slice => {
                return Err(out_of_range("this machine cannot take 0 characters"));
            }
            (Keyword::LeftS, _) => (0, number),
            (Keyword::RightS, _) => (self.tables().described(descriptor).length.saturating_sub(number), number),
            _ => (number - 1, most),
        };
        let (costs, rest) = (&self.rules.costs, self.tables().described(descriptor).length.saturating_sub(skipped));
        self.charge(match keyword {
            Keyword::MidS if rest > 0 => costs.mid_within + costs.mid_limited.when(length < rest),
            Keyword::LeftS | Keyword::RightS if length > rest => costs.slice_clipped,
            _ => Cycles::ZERO,
        });
        let slice = self.allocate(self.tables().described(descriptor).part(skipped, length).length)?;
        let whole = self.release(descriptor);
        self.copy_text(whole.part(skipped, length), slice.address);
        self.push_temporary(slice)
    }

    /// Moves the text of the variable on top of the word stack into the heap, where it may be changed.
    pub(super) fn own_text(&mut self) -> Result<(), Error> {
        let variable = self.work.words.last().copied().unwrap_or_default();
        let heap = self.tables().heap_floor().saturating_add(1)..=self.word(self.rules.pointers.memory_top);
        if !heap.contains(&self.tables().described(variable).address) {
            let copy = self.duplicate(variable)?;
            self.describe(variable, copy);
        }
        Ok(())
    }

    /// `MID$ ( variable , start [, length] ) = text`
    pub(super) fn assign_middle(&mut self, count: u8) -> Result<(), Error> {
        let most = if count > 1 { self.pop_byte() } else { u8::MAX };
        let (start, variable) = (self.pop_byte(), self.pop_word());
        let (new, old) = (self.release_text(), self.tables().described(variable));
        if !(1..=old.length).contains(&start) {
            return Err(out_of_range("MID$ must start within the string that it changes"));
        }
        let place = old.part(start - 1, most.min(new.length));
        // The copy goes forwards a byte at a time, so `MID$(A$,2)=A$` repeats the first character.
        for offset in 0..place.length.into() {
            self.ram[place.address.wrapping_add(offset)] = self.ram[new.address.wrapping_add(offset)];
        }
        self.charge(self.rules.costs.mid_assign_character * u64::from(place.length));
        Ok(())
    }
}
