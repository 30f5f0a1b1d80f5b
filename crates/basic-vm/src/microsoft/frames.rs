//! The frames of `FOR` and `GOSUB`, on the processor's stack.

use std::cmp::Ordering;

use basic_number::microsoft::{Accumulator, Loop};
use basic_time::Cycles;

use super::basic::{Basic, Flow};
use super::core::Core;
use super::costs::Conditional;
use super::error::{Code, Error};
use super::rules::Frames;
use super::scanner::Scanner;
use super::typed;

/// A colon or line end to go on from, and the number of its line.
type Destination = (u16, u16);

impl Basic {
    /// The address of each frame, innermost first.
    pub(super) fn open_frames(&self) -> impl Iterator<Item = u16> {
        let frames = &self.rules.frames;
        let size = move |frame: u16| match self.ram[frame] {
            marker if self.rules.is_typed => typed::frame_size(marker),
            marker if marker == frames.for_marker => Some(frames.for_size),
            marker if marker == frames.gosub_marker => Some(frames.gosub_size),
            _ => None,
        };
        std::iter::successors(Some(self.work.stack), move |&frame| frame.checked_add(size(frame)?))
            .take_while(move |&frame| size(frame).is_some())
    }

    /// `NEXT`, with the variable's address on the word stack.
    pub(super) fn step_named_loop(&mut self) -> Result<Flow, Error> {
        let variable = self.pop_word();
        Ok(self.core().step_loop(Some(variable))?.map_or(Flow::Next, |(separator, line)| {
            self.line = line;
            Flow::Statement(separator)
        }))
    }
}

impl Core<'_> {
    /// Passes loops until that of a variable, or the first if none is given. Fails with the frame that is no loop.
    #[inline(always)]
    fn find_loop(&mut self, variable: Option<u16>) -> Result<u16, u16> {
        let (frames, costs) = (&self.rules.frames, &self.rules.costs);
        let mut frame = self.work.stack;
        while self.ram[frame] == frames.for_marker {
            let Some(variable) = variable else {
                *self.cycles += costs.frame_taken;
                return Ok(frame);
            };
            let counter = self.frame_word(frame, Frames::VARIABLE);
            if counter == variable {
                *self.cycles += costs.frame_matched;
                return Ok(frame);
            }
            *self.cycles += costs.frame_passed + costs.frame_near.when(counter >> 8 == variable >> 8);
            frame = frame.checked_add(frames.for_size).ok_or(frame)?;
        }
        Err(frame)
    }

    /// Ends the loop of the variable on top of the word stack, if it has one, and those within it.
    #[inline(always)]
    pub(super) fn drop_loop(&mut self) {
        if let Ok(frame) = self.find_loop(self.work.words.last().copied()) {
            self.work.stack = frame.wrapping_add(self.rules.frames.for_size);
            self.charge(self.rules.costs.loop_dropped);
        }
    }

    #[inline(always)]
    pub(super) fn push_loop(&mut self, line: u16, body: u16) -> Result<(), Error> {
        let (frames, arithmetic) = (&self.rules.frames, self.rules.arithmetic);
        let (variable, limit) = (self.pop_word(), self.pop_operand());
        let sign = arithmetic.sign(*self.number, self.cycles);
        *self.number = arithmetic.round(*self.number, self.cycles)?;
        self.work.stack = self.work.stack.wrapping_sub(frames.for_size);
        let frame = self.work.stack;
        self.ram[frame] = frames.for_marker;
        self.ram[frame.wrapping_add(frames.sign)] = sign as u8;
        self.set_word(frame.wrapping_add(Frames::VARIABLE), variable);
        self.set_stored(frame.wrapping_add(frames.step), arithmetic.pack(*self.number));
        self.set_stored(frame.wrapping_add(frames.limit), arithmetic.pack(limit.to_accumulator()));
        self.set_word(frame.wrapping_add(frames.line), line);
        self.set_word(frame.wrapping_add(frames.text), body);
        Ok(())
    }

    /// `NEXT`. Says where the body begins, unless the loop has ended.
    #[inline(always)]
    pub(super) fn step_loop(&mut self, variable: Option<u16>) -> Result<Option<Destination>, Error> {
        let (frames, arithmetic) = (&self.rules.frames, self.rules.arithmetic);
        let frame = self.find_loop(variable).map_err(|_| Code::NextWithoutFor)?;
        let (counter, numbers) = self.loop_numbers(frame);
        // The two branches end apart, since the usual one has less to pack.
        let side = if let Some((sum, side)) = arithmetic.count_up(numbers, self.cycles) {
            self.set_counter(counter, sum);
            side
        } else {
            let (sum, side) = arithmetic.count(self.loop_numbers(frame).1, self.cycles)?;
            self.set_counter(counter, sum);
            side
        };
        if [side as u8] == *self.frame_field(frame, frames.sign) {
            self.work.stack = frame.wrapping_add(frames.for_size);
            return Ok(None);
        }
        self.work.stack = frame;
        self.charge(self.rules.costs.next_repeats);
        Ok(Some((self.frame_word(frame, frames.text), self.frame_word(frame, frames.line))))
    }

    /// Passes over many rounds at once of the innermost loop, whose body is nothing but its `NEXT`: a delay.
    ///
    /// `reaching` is the cost from the end of one round to the start of that instruction's work.
    #[cold]
    pub(super) fn skip_delay(&mut self, is_named: bool, reaching: Cycles, until: Cycles) {
        let (costs, arithmetic, frame) = (&self.rules.costs, self.rules.arithmetic, self.work.stack);
        if *self.frame_field(frame, self.rules.frames.sign) == [Ordering::Greater as u8] {
            let finding = if is_named { costs.frame_matched } else { costs.frame_taken };
            let ((counter, numbers), time) = (self.loop_numbers(frame), until.saturating_sub(*self.cycles));
            let value = arithmetic.skip_rounds(numbers, reaching + finding + costs.next_repeats, time, self.cycles);
            self.set_stored(counter, arithmetic.pack(value));
        }
    }

    /// The address of a loop's variable, and its numbers.
    #[inline(always)]
    fn loop_numbers(&self, frame: u16) -> (u16, Loop) {
        let (frames, arithmetic) = (&self.rules.frames, self.rules.arithmetic);
        let address = self.frame_word(frame, Frames::VARIABLE);
        let (step, limit) = (self.frame_field(frame, frames.step), self.frame_field(frame, frames.limit));
        (
            address,
            Loop {
                counter: arithmetic.read(self.ram.field(address)),
                step: arithmetic.read(step),
                limit: arithmetic.read(limit),
            },
        )
    }

    #[inline(always)]
    fn set_counter(&mut self, address: u16, sum: Accumulator) {
        *self.number = sum;
        self.set_stored(address, self.rules.arithmetic.pack(sum));
    }

    #[inline(always)]
    fn frame_field<const N: usize>(&self, frame: u16, offset: u16) -> &[u8; N] {
        let bytes: &[u8; Frames::LONGEST] = self.ram.field(frame);
        bytes[offset.into()..].first_chunk().expect("a field lies within its frame")
    }

    #[inline(always)]
    fn frame_word(&self, frame: u16, offset: u16) -> u16 {
        self.rules.word_from(self.frame_field(frame, offset))
    }

    #[inline(always)]
    pub(super) fn push_subroutine(&mut self, line: u16, text: u16) {
        self.work.stack = self.work.stack.wrapping_sub(self.rules.frames.gosub_size);
        self.ram[self.work.stack] = self.rules.frames.gosub_marker;
        self.set_word(self.work.stack.wrapping_add(Frames::GOSUB_LINE), line);
        self.set_word(self.work.stack.wrapping_add(Frames::GOSUB_TEXT), text);
    }

    /// `RETURN`, which ends the loops that the subroutine has left open and passes the rest of the `GOSUB`.
    #[inline(always)]
    pub(super) fn pop_subroutine(&mut self) -> Result<Destination, Error> {
        let (Ok(frame) | Err(frame)) = self.find_loop(Some(u16::MAX));
        if self.ram[frame] != self.rules.frames.gosub_marker {
            return Err(Code::ReturnWithoutGosub.into());
        }
        self.work.stack = frame.wrapping_add(self.rules.frames.gosub_size);
        let mut text = Scanner::new(self.ram, self.rules, self.word(frame.wrapping_add(Frames::GOSUB_TEXT)));
        text.skip_statement();
        *self.cycles += text.cycles + self.rules.costs.subroutine_return;
        Ok((text.at, self.word(frame.wrapping_add(Frames::GOSUB_LINE))))
    }
}
