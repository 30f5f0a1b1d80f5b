//! Operands that a program's own machine code works out, such as `$FF` or a new function, by a hook in the ROM's
//! evaluator.
//!
//! The hook is offered every operand as it is reached. Only the hook knows where one of its own ends, so before a unit
//! runs, the machine tries it on each operand in a copy of itself. The unit is then compiled with a literal written over
//! each that the hook took, and the hook's value takes that literal's place.

use basic_syntax::Type;

use super::argument::Argument;
use super::basic::{Basic, Flow};
use super::cache::Cache;
use super::compile::operands_in;
use super::devices::Devices;
use super::error::{Code, Error};
use super::op::{Op, Site, SlowOp, Unit};
use super::saved::Extent;
use super::tables::Tables;
use crate::Ram;

impl Basic {
    /// Finds out which operands of a unit the hook takes, and says whether that has changed.
    pub(super) fn survey_operands(&mut self, devices: &mut dyn Devices, unit: Unit) -> bool {
        let (rules, mut taken) = (self.rules, Vec::new());
        for index in 0.. {
            let operands = with_literals(&mut self.ram, &taken, |ram| operands_in(Tables { ram, rules }, unit));
            let Some(&before) = operands.get(index) else { break };
            let mut copy = self.clone();
            copy.set_text_pointer(before);
            copy.publish_variables();
            taken.extend(devices.try_operand(&mut copy).map(|value| copy.extent_of(before, &value)));
        }
        let has_changed = taken != self.hooked_operands_of(unit);
        self.hooked_operands.insert(unit, taken);
        has_changed
    }

    pub(super) fn hooked_operands_of(&self, unit: Unit) -> &[Extent] {
        self.hooked_operands.get(&unit).map_or(&[], Vec::as_slice)
    }

    /// [`Cache::reach`] with the hook's operands in place, in the interpreter's cache unless another is given.
    #[inline]
    pub(super) fn reach(&mut self, site: Site, cache: Option<&mut Cache>) -> Option<usize> {
        let cache = cache.unwrap_or(&mut self.cache);
        let taken = self.hooked_operands.get(&site.unit).map_or(&[][..], Vec::as_slice);
        with_literals(&mut self.ram, taken, |ram| cache.reach(site, ram, self.rules))
    }

    /// A copy of memory in which a unit's text is as the compiler sees it.
    pub(super) fn as_compiled(&self, unit: Unit) -> Ram {
        with_literals(&mut self.ram.clone(), self.hooked_operands_of(unit), |ram| ram.clone())
    }

    /// Offers the hook the operand after an address, whose own code starts at the instruction `next`.
    pub(super) fn offer_operand(
        &mut self,
        cache: &Cache,
        devices: &mut dyn Devices,
        before: u16,
        next: usize,
    ) -> Result<Flow, Error> {
        let lost = || {
            Error::because(
                Code::Syntax,
                "the program's machine code moves on here in a way that basic-run cannot follow",
            )
        };
        self.set_text_pointer(before);
        self.publish_variables();
        let Some(value) = devices.operand(self)? else {
            // The first character has been read and paid for, and the operand's own code will pay for it again.
            let mut text = self.scanner(before);
            text.next();
            let (first, paid) = (text.at, text.cycles + self.rules.costs.factor);
            self.cycles = self.cycles.saturating_sub(paid);
            return if self.text_pointer() == first { Ok(Flow::Next) } else { Err(lost()) };
        };
        let (taken, code) = (self.extent_of(before, &value), &cache.output.code[next..]);
        let length =
            code.iter().position(|it| matches!(it.op, Op::Slow(SlowOp::EndOperand(extent)) if extent == taken));
        let (length, now) = (length.ok_or_else(lost)?, self.cycles);
        match value {
            Argument::Text(text) => self.set_text(&text)?,
            Argument::Number(number) => self.set_number(number),
            _ => return Err(lost()),
        }
        self.cycles = now;
        Ok(Flow::Instruction(next + length + 1))
    }

    /// The operand that has given a value, and that ends at the text pointer.
    fn extent_of(&self, before: u16, value: &Argument) -> Extent {
        let kind = if matches!(value, Argument::Text(_)) { Type::Text } else { Type::Number };
        self.scanner(self.text_pointer()).extent_since(before, kind)
    }
}

/// Does some work on memory with a literal of the same type and length in place of each of these operands.
fn with_literals<T>(ram: &mut Ram, operands: &[Extent], work: impl FnOnce(&mut Ram) -> T) -> T {
    let mut hidden = Vec::new();
    for &Extent { before, after, is_text } in operands {
        let text = before.saturating_add(1)..after;
        for address in text.clone() {
            let code = match (address == text.start, address + 1 == text.end, is_text) {
                (true, _, true) | (_, true, true) => b'"',
                (true, _, false) => b'0',
                _ => b' ',
            };
            hidden.push((address, std::mem::replace(&mut ram[address], code)));
        }
    }
    let outcome = work(ram);
    hidden.into_iter().rev().for_each(|(address, code)| ram[address] = code);
    outcome
}
