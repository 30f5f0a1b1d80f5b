//! `FOR` and `NEXT`. There is no stack of loops: each loop's variable holds its limit, its step and where it starts.

use basic_number::sinclair::Number;

use super::basic::Basic;
use super::code::Slot;
use super::error::{Code, Error, Result};
use super::rules::{Flow, Rules, SUBPPC};
use super::variables::{LETTER, LIMIT, LINE, STATEMENT, STEP, TOP, VALUE};
use super::work::Work;

impl Basic {
    /// Sets up the loop whose first value, limit and step are on the stack. Its statement ends at offset `end`.
    #[inline(always)]
    pub(super) fn begin_loop(&mut self, rules: &Rules, slot: Slot, end: u16) -> Result<()> {
        let (step, limit, value) = (self.pop(), self.pop(), self.pop());
        self.demand_room(0, rules.depths.begin_loop.saturating_sub(self.depth))?;
        self.stack.extend([limit, step, value]);
        let address = self.store_number(rules, slot)?;
        let field = |offset| address.wrapping_add(offset);
        if self.ram[address] & TOP == 0 {
            self.pay(Work::ForNewLoop);
            self.make_room(field(LIMIT), self.loop_size() - LIMIT)?;
            self.ram[address] |= TOP;
            self.cache.forget_variables(address.wrapping_sub(self.variables_start()));
        }
        self.stack.truncate(self.stack.len().saturating_sub(2));
        let (line, statement) = self.return_place(rules);
        self.set_number_at(field(LIMIT), limit);
        self.set_number_at(field(STEP), step);
        self.set_word(field(LINE), line);
        if rules.flow == Flow::ByStatement {
            self.ram[field(STATEMENT)] = statement;
        }
        if self.is_beyond(value, limit, step)? { self.skip_loop(slot, end) } else { Ok(()) }
    }

    #[inline(never)]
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
                    Some((line, statement)) => self.jump(self.tariff.rules, line, statement),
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
    pub(super) fn next(&mut self, rules: &Rules, slot: Slot) -> Result<()> {
        let (first_byte, found) = (self.key(slot).first, self.demand(rules, slot));
        self.note_name(rules, first_byte);
        let address = found?;
        if self.ram[address] & TOP == 0 {
            let name = rules.codes.initial(self.ram[address]);
            return Err(Error::new(Code::NextWithoutFor, format!("there has been no FOR {name}")));
        }
        self.set_system_word(rules.system.dest, address);
        let field = |offset| address.wrapping_add(offset);
        let number = |offset| self.number_at(field(offset));
        let (value, limit, step) = (number(VALUE), number(LIMIT), number(STEP));
        let value = self.calculator().add(value, step)?;
        self.set_number_at(field(VALUE), value);
        if self.is_beyond(value, limit, step)? {
            return Ok(());
        }
        self.pay(Work::NextRepeats);
        self.jump(rules, self.word(field(LINE)), self.ram[field(STATEMENT)])
    }

    #[inline(always)]
    fn is_beyond(&mut self, value: Number, limit: Number, step: Number) -> Result<bool> {
        let downward = self.calculator().tests_negative(step);
        self.pay_times(Work::TestUpward, !downward);
        let (ahead, behind) = if downward { (limit, value) } else { (value, limit) };
        let mut calculator = self.calculator();
        let excess = calculator.subtract(ahead, behind)?;
        Ok(calculator.tests_positive(excess))
    }
}
