//! `FOR` and `NEXT`. There is no stack of loops: each loop's variable holds its limit, its step and where it starts.

use basic_number::sinclair::Number;

use super::basic::Basic;
use super::code::Slot;
use super::error::{Code, Error, Result};
use super::rules::{Flow, SUBPPC};
use super::variables::{LETTER, TOP};
use super::work::Work;

// Offsets within a loop's variable.
pub(super) const VALUE: u16 = 1;
pub(super) const LIMIT: u16 = 6;
pub(super) const STEP: u16 = 11;
pub(super) const LINE: u16 = 16;
pub(super) const STATEMENT: u16 = 18;

impl Basic {
    /// Sets up the loop whose first value, limit and step are on the stack. Its statement ends at offset `end`.
    pub(super) fn begin_loop(&mut self, slot: Slot, end: u16) -> Result<()> {
        let (step, limit, value) = (self.pop(), self.pop(), self.pop());
        self.demand_room(0, self.tariff.rules.depths.begin_loop.saturating_sub(self.depth))?;
        self.stack.extend([limit, step, value]);
        let address = self.store_number(slot)?;
        let field = |offset| address.wrapping_add(offset);
        if self.ram[address] & TOP == 0 {
            self.pay(Work::ForNewLoop);
            self.make_room(field(LIMIT), self.loop_size() - LIMIT)?;
            self.ram[address] |= TOP;
            self.cache.forget_variables(address.wrapping_sub(self.variables_start()));
        }
        self.stack.truncate(self.stack.len().saturating_sub(2));
        let (line, statement) = self.return_place();
        self.set_number_at(field(LIMIT), limit);
        self.set_number_at(field(STEP), step);
        self.set_word(field(LINE), line);
        if self.tariff.rules.flow == Flow::ByStatement {
            self.ram[field(STATEMENT)] = statement;
        }
        if self.is_beyond(value, limit, step)? { self.skip_loop(slot, end) } else { Ok(()) }
    }

    fn skip_loop(&mut self, slot: Slot, end: u16) -> Result<()> {
        self.pay(Work::ForSkips);
        let (system, letter) = (self.system(), self.key(slot).first & LETTER);
        match self.tariff.rules.flow {
            Flow::ByLine if self.is_direct() => Ok(()),
            Flow::ByLine => {
                let address = self.find_line_after_loop(self.system_word(system.nxtlin), letter);
                self.set_system_word(system.nxtlin, address);
                Ok(())
            }
            Flow::ByStatement => {
                let here = (self.system_word(system.ppc), self.ram[SUBPPC]);
                match self.find_loop_end(self.position.text.wrapping_add(end), letter, here) {
                    Some((line, statement)) => self.jump(line, statement),
                    None => {
                        let name = self.codes().initial(letter);
                        let cause = format!("the loop has no trips to make, and no NEXT {name} follows it");
                        Err(Error::new(Code::ForWithoutNext, cause))
                    }
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn next(&mut self, slot: Slot) -> Result<()> {
        self.note_name(self.key(slot).first);
        let address = self.demand(slot)?;
        if self.ram[address] & TOP == 0 {
            let name = self.codes().initial(self.ram[address]);
            return Err(Error::new(Code::NextWithoutFor, format!("there has been no FOR {name}")));
        }
        self.set_system_word(self.system().dest, address);
        let field = |offset| address.wrapping_add(offset);
        let number = |offset| self.number_at(field(offset));
        let (value, limit, step) = (number(VALUE), number(LIMIT), number(STEP));
        let value = self.calculator().add(value, step)?;
        self.set_number_at(field(VALUE), value);
        if self.is_beyond(value, limit, step)? {
            return Ok(());
        }
        self.pay(Work::NextRepeats);
        self.jump(self.word(field(LINE)), self.ram[field(STATEMENT)])
    }

    #[inline(always)]
    fn is_beyond(&mut self, value: Number, limit: Number, step: Number) -> Result<bool> {
        let downward = self.calculator().tests_negative(step);
        self.pay_times(Work::TestUpward, !downward);
        let mut calculator = self.calculator();
        let excess = if downward { calculator.subtract(limit, value) } else { calculator.subtract(value, limit) }?;
        Ok(calculator.tests_positive(excess))
    }
}
