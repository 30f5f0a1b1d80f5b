//! The frames of `GOSUB`, `FOR` and `WHILE`. A loop is known by where it ends, so it has only one `NEXT` or `WEND`.
//!
//! ```text
//! GOSUB  token | line | text
//! FOR    token | variable | NEXT's text | sign | type | step, limit (integers at the far end) | line | body
//! WHILE  token | WEND's text | condition | line
//! ```

use basic_number::microsoft::typed::{Number, Precision};

use super::errors::error_number;
use super::execute::Then;
use super::layout::FIRST_VALUE;
use super::names::VariableType;
use super::scanner::{Reach, token};
use crate::microsoft::basic::Basic;
use crate::microsoft::error::{Code, Error};

mod cost {
    basic_time::costs! {
        // FNDFOR
        SEARCH = 20, WHILE_PASSED = 59, NO_LOOP = 47, ANY_LOOP = 140, LOOP_PASSED = 195, LOOP_FOUND = 194,
        // RETURN
        RETURN = 74, RETURNED = 61,
        // FOR
        EARLIER_LOOP = 176, DROP_LOOP = 41, INTEGER_LIMIT = 60, SINGLE_LIMIT = 185, INTEGER_STEP = 101,
        SINGLE_STEP = 135, SIGN_TEST = 92,
        // NEXT
        FIND_LOOP = 70, NEXT = 218, SINGLE_NEXT = 551, SINGLE_FIRST = 177, SINGLE_ADD = 102, INTEGER_NEXT = 242,
        INTEGER_FIRST = 26, INTEGER_ADD = 47, END_NEXT = 109, REPEAT = 63,
        // FNDWND, WHILE, WEND
        FOR_PASSED = 66, NO_WHILE = 61, OTHER_WHILE = 172, WHILE_FOUND = 171, DROP_WHILE = 31,
    }
}

// Offsets within the frames.
const GOSUB_LINE: u16 = 1;
pub(super) const GOSUB_TEXT: u16 = 3;
pub(super) const VARIABLE: u16 = 1;
const NEXT_TEXT: u16 = 3;
const SIGN: u16 = 5;
const TYPE: u16 = 6;
const LINE: u16 = 15;
pub(super) const BODY: u16 = 17;
const WEND_TEXT: u16 = 1;
const CONDITION: u16 = 3;
const WHILE_LINE: u16 = 5;

const GOSUB_SIZE: u16 = 5;
const FOR_SIZE: u16 = 19;
const WHILE_SIZE: u16 = 7;

// What a `FOR` frame holds as its type.
const INTEGER_LOOP: u8 = 0xFF;
const SINGLE_LOOP: u8 = 1;

/// The size of the frame that begins with a token.
pub fn frame_size(marker: u8) -> Option<u16> {
    match marker {
        token::GOSUB => Some(GOSUB_SIZE),
        token::FOR => Some(FOR_SIZE),
        token::WHILE => Some(WHILE_SIZE),
        _ => None,
    }
}

impl Basic {
    fn push_frame(&mut self, marker: u8, size: u16, words: &[(u16, u16)]) -> u16 {
        let frame = self.work.stack.wrapping_sub(size);
        (self.work.stack, self.ram[frame]) = (frame, marker);
        words.iter().for_each(|&(offset, word)| self.set_word(frame.wrapping_add(offset), word));
        frame
    }

    pub(super) fn push_gosub(&mut self, text: u16, line: u16) {
        self.push_frame(token::GOSUB, GOSUB_SIZE, &[(GOSUB_LINE, line), (GOSUB_TEXT, text)]);
    }

    /// Searches outwards from a frame for the `FOR` of a variable, or for any `FOR`. The search stops at the first
    /// frame that is not a loop's, whose address is then the error.
    #[inline]
    fn find_for(&mut self, mut frame: u16, variable: Option<u16>) -> Result<u16, u16> {
        loop {
            let counter = self.word(frame.wrapping_add(VARIABLE));
            let (cost, size) = match (self.ram[frame], variable) {
                (token::WHILE, _) => (cost::WHILE_PASSED, WHILE_SIZE),
                (token::FOR, Some(variable)) if variable != counter => {
                    (cost::LOOP_PASSED + self.tables().same_page(variable, counter), FOR_SIZE)
                }
                (token::FOR, _) => {
                    self.charge(if variable.is_some() { cost::LOOP_FOUND } else { cost::ANY_LOOP });
                    return Ok(frame);
                }
                _ => {
                    self.charge(cost::NO_LOOP);
                    return Err(frame);
                }
            };
            self.charge(cost);
            frame = frame.checked_add(size).ok_or(frame)?;
        }
    }

    /// `RETURN`, which ends the loops that the subroutine has left open and passes the rest of the `GOSUB`.
    pub(super) fn typed_return(&mut self) -> Result<Then, Error> {
        // No variable lies at the last address, so this passes every loop.
        let (Ok(frame) | Err(frame)) = self.find_for(self.work.stack, Some(u16::MAX));
        self.work.stack = frame;
        self.charge(cost::SEARCH + cost::RETURN);
        if self.ram[frame] != token::GOSUB {
            return Err(Code::ReturnWithoutGosub.into());
        }
        self.work.stack = frame.wrapping_add(GOSUB_SIZE);
        self.charge(cost::RETURNED);
        let end = self.pass_over(self.word(frame.wrapping_add(GOSUB_TEXT)), Reach::Statement);
        Ok(Then::Statement(end, Some(self.word(frame.wrapping_add(GOSUB_LINE)))))
    }

    /// The counter, whose address is on the word stack, gets its first value only once the limit and step are known.
    pub(super) fn begin_loop(&mut self, kind: VariableType, body: u16) -> Result<(), Error> {
        if let VariableType::Number(precision) = kind {
            let first = self.convert(precision)?;
            self.store_typed(FIRST_VALUE, if precision == Precision::Double { Number::ONE } else { first });
        }
        let (variable, mut from) = (self.work.words.last().copied(), self.work.stack);
        while let Ok(frame) = self.find_for(from, variable) {
            let Some(after) = frame.checked_add(FOR_SIZE) else { break };
            self.charge(cost::EARLIER_LOOP);
            if self.word(frame + BODY) == body {
                self.charge(cost::DROP_LOOP);
                self.work.stack = after;
                break;
            }
            from = after;
        }
        Ok(())
    }

    pub(super) fn hold_bound(&mut self, kind: VariableType, is_step: bool) -> Result<(), Error> {
        let is_integer = kind == VariableType::INTEGER;
        let bound = self.convert(if is_integer { Precision::Integer } else { Precision::Single })?;
        self.work.values.push(bound);
        self.charge(match (is_integer, is_step) {
            (true, false) => cost::INTEGER_LIMIT,
            (false, false) => cost::SINGLE_LIMIT,
            (true, true) => cost::INTEGER_STEP,
            (false, true) => cost::SINGLE_STEP + cost::SIGN_TEST,
        });
        Ok(())
    }

    /// Where a loop's step lies, and its type. The limit follows it.
    pub(super) fn step_of(&self, frame: u16) -> (u16, Precision) {
        let is_integer = self.ram[frame.wrapping_add(TYPE)] >= 0x80;
        let precision = if is_integer { Precision::Integer } else { Precision::Single };
        (frame.wrapping_add(LINE - 2 * precision as u16), precision)
    }

    /// Pushes the frame of a `FOR`. The counter is on the word stack, and the limit and the step have been put aside.
    pub(super) fn push_for(&mut self, body: u16, next: u16, line: u16) {
        let (variable, step, limit) = (self.pop_word(), self.pop_value(), self.pop_value());
        let words = [(VARIABLE, variable), (NEXT_TEXT, next), (LINE, line), (BODY, body)];
        let frame = self.push_frame(token::FOR, FOR_SIZE, &words);
        self.ram[frame.wrapping_add(SIGN)] = step.signum() as u8;
        self.ram[frame.wrapping_add(TYPE)] =
            if step.precision() == Precision::Integer { INTEGER_LOOP } else { SINGLE_LOOP };
        let (place, precision) = self.step_of(frame);
        self.store_typed(place, step);
        self.store_typed(place.wrapping_add(precision as u16), limit);
    }

    /// `NEXT`, whose variable is at `at` in the text. `FOR` goes through it too, to give the counter its first value.
    #[inline]
    pub(super) fn typed_next(&mut self, at: u16, is_named: bool, is_first: bool) -> Result<Then, Error> {
        let variable = is_named.then(|| self.pop_word());
        self.charge(cost::SEARCH + cost::FIND_LOOP);
        let frame = self.find_for(self.work.stack, variable).map_err(|_| Code::NextWithoutFor)?;
        let field = |offset| frame.wrapping_add(offset);
        if self.word(field(NEXT_TEXT)) != at {
            return Err(Error::because(
                Code::NextWithoutFor,
                "the open loop ends at another NEXT, and can have only one",
            ));
        }
        let ((place, precision), counter) = (self.step_of(frame), self.word(field(VARIABLE)));
        self.charge(cost::NEXT + cost::END_NEXT);
        self.charge(match (precision, is_first) {
            (Precision::Integer, true) => cost::INTEGER_NEXT + cost::INTEGER_FIRST,
            (Precision::Integer, false) => cost::INTEGER_NEXT + cost::INTEGER_ADD,
            (_, true) => cost::SINGLE_NEXT + cost::SINGLE_FIRST,
            (_, false) => cost::SINGLE_NEXT + cost::SINGLE_ADD,
        });
        let value = self.typed_at(if is_first { FIRST_VALUE } else { counter }, precision);
        let step = (!is_first).then(|| self.typed_at(place, precision));
        let limit = self.typed_at(place.wrapping_add(precision as u16), precision);
        let overflow = || Error::because(Code::Overflow, "the loop's counter is an integer, and has passed its range");
        let (sum, side) = self.compute(|it| it.step_counter(value, step, limit)).ok_or_else(overflow)?;
        self.fail_on_alert()?;
        self.set_typed(sum);
        self.store_typed(counter, sum);
        // The loop ends once the counter is on the side of the limit that the step leads to.
        if side.reverse() as u8 == self.ram[field(SIGN)] {
            self.work.stack = field(FOR_SIZE);
            return Ok(Then::Next);
        }
        self.work.stack = frame;
        self.charge(cost::REPEAT);
        Ok(Then::Statement(self.word(field(BODY)), Some(self.word(field(LINE)))))
    }

    fn find_while(&mut self, end: u16) -> Option<u16> {
        let mut frame = self.work.stack;
        self.charge(cost::SEARCH);
        loop {
            let (cost, size) = match self.ram[frame] {
                token::FOR => (cost::FOR_PASSED, FOR_SIZE),
                token::WHILE if self.word(frame.wrapping_add(WEND_TEXT)) != end => (cost::OTHER_WHILE, WHILE_SIZE),
                marker => {
                    self.charge(if marker == token::WHILE { cost::WHILE_FOUND } else { cost::NO_WHILE });
                    return (marker == token::WHILE).then_some(frame);
                }
            };
            self.charge(cost);
            frame = frame.checked_add(size)?;
        }
    }

    /// Makes the frame of the loop that ends at `end` the innermost. `WHILE`, which gives its condition, pushes one if
    /// there is none.
    pub(super) fn enter_while(&mut self, end: u16, condition: Option<u16>, line: u16) -> Result<(), Error> {
        match (self.find_while(end), condition) {
            (Some(frame), _) => {
                self.charge(cost::DROP_WHILE.only_if(condition.is_some()));
                self.work.stack = frame;
            }
            (None, Some(text)) => {
                _ = self.push_frame(
                    token::WHILE,
                    WHILE_SIZE,
                    &[(WEND_TEXT, end), (CONDITION, text), (WHILE_LINE, line)],
                )
            }
            (None, None) => {
                return Err(Error::numbered(error_number::WEND_WITHOUT_WHILE, "no WHILE loop is open for this WEND"));
            }
        }
        Ok(())
    }

    pub(super) fn leave_while(&mut self) {
        self.work.stack = self.work.stack.wrapping_add(WHILE_SIZE);
    }
}
