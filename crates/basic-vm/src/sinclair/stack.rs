//! The calculator's stack.
//!
//! ```text
//! a string | unused | address | length |
//! ```

use basic_number::sinclair::Number;

use super::basic::Basic;
use super::error::Result;
use super::rules::Rules;
use super::work::Work;

/// Where a string's characters lie.
#[derive(Clone, Copy, Debug)]
pub(super) struct Text {
    pub start: u16,
    pub length: u16,
}

impl From<Number> for Text {
    #[inline]
    fn from(entry: Number) -> Self {
        let [_, a, b, c, d] = entry.to_bytes();
        Self { start: u16::from_le_bytes([a, b]), length: u16::from_le_bytes([c, d]) }
    }
}

impl From<Text> for Number {
    #[inline]
    fn from(text: Text) -> Self {
        let ([a, b], [c, d]) = (text.start.to_le_bytes(), text.length.to_le_bytes());
        Self::from_bytes([0, a, b, c, d])
    }
}

impl Basic {
    /// Stacks a value.
    #[inline]
    pub fn push(&mut self, value: Number) -> Result<()> {
        self.push_at_depth(self.tariff.rules, self.depth.into(), value)
    }

    /// Stacks a value while the ROM has `depth` bytes on its machine stack.
    #[inline(always)]
    pub(super) fn push_at_depth(&mut self, rules: &Rules, depth: u32, value: Number) -> Result<()> {
        self.demand_gap(rules, 5 + depth + u32::from(rules.depths.push))?;
        self.stack.push(value);
        Ok(())
    }

    /// Takes the top value, or zero if there is none.
    #[inline(always)]
    pub fn pop(&mut self) -> Number {
        self.stack.pop().unwrap_or_default()
    }

    /// Stacks a whole number, and pays for converting it.
    pub fn push_integer(&mut self, value: u16) -> Result<()> {
        let number = self.calculator().integer(value);
        self.push(number)
    }

    /// Takes a number from 0 to 65535, and pays for converting it.
    #[inline(always)]
    pub fn pop_word(&mut self) -> Result<u16> {
        let number = self.pop();
        Ok(self.calculator().to_u16(number)?)
    }

    /// Takes a number from 0 to 255, and pays for converting it.
    pub fn pop_byte(&mut self) -> Result<u8> {
        let number = self.pop();
        Ok(self.calculator().to_u8(number)?)
    }

    /// Stacks a string that is in memory already.
    #[inline]
    pub fn push_slice(&mut self, start: u16, length: u16) -> Result<()> {
        self.push(Text { start, length }.into())
    }

    /// Puts a string in the workspace and stacks it.
    pub fn push_text(&mut self, text: &[u8]) -> Result<()> {
        let length = text.len() as u16;
        let start = if length == 0 { 0 } else { self.reserve(length)? };
        self.ram.write_all(start, text);
        self.push_slice(start, length)
    }

    /// Copies a literal to the workspace with its quotes made single. The closing quote is copied too.
    pub(super) fn unquote(&mut self, start: u16, length: u16) -> Result<()> {
        let quote = self.codes().quote;
        let (mut text, mut doubled) = (Vec::new(), false);
        for &code in self.characters(Text { start, length: length.saturating_add(1) }) {
            if !doubled {
                text.push(code);
            }
            doubled = !doubled && code == quote;
        }
        self.pay(Work::QuotedText);
        self.pay_times(Work::QuotedCharacter, text.len() as u32);
        let copy = self.reserve(text.len() as u16)?;
        self.ram.write_all(copy, &text);
        self.push_slice(copy, (text.len() as u16).saturating_sub(1))
    }

    /// Takes a string.
    pub fn pop_text(&mut self) -> Vec<u8> {
        let text = self.pop_slice();
        self.characters(text).to_vec()
    }

    /// Takes a string, and gives its address and length.
    pub fn pop_text_in_place(&mut self) -> (u16, u16) {
        let Text { start, length } = self.pop_slice();
        (start, length)
    }

    /// Writes the stack to its place in RAM, with the pointers that machine code expects.
    pub fn export_stack(&mut self) {
        let mut address = self.system_word(self.system().stkbot);
        for value in &self.stack {
            self.ram.set_array(address, value.to_bytes());
            address = address.wrapping_add(5);
        }
        self.publish_stack_end();
    }

    /// Reads the stack back from RAM, after machine code that may have changed it or the variables.
    pub fn import_stack(&mut self) {
        let (bottom, end) = (self.system_word(self.system().stkbot), self.system_word(self.system().stkend));
        self.stack.clear();
        for index in 0..end.saturating_sub(bottom) / 5 {
            self.stack.push(self.number_at(bottom + 5 * index));
        }
        self.cache.forget_variables(0);
    }

    #[inline]
    pub(super) fn pop_slice(&mut self) -> Text {
        self.pop().into()
    }

    pub(super) fn characters(&self, text: Text) -> &[u8] {
        self.ram.slice(text.start, text.length.into())
    }

    /// Brings STKEND up to date, and gives it.
    #[inline]
    pub(super) fn publish_stack_end(&mut self) -> u16 {
        let end = self.system_word(self.system().stkbot).wrapping_add((5 * self.stack.len()) as u16);
        self.set_system_word(self.system().stkend, end);
        end
    }
}
