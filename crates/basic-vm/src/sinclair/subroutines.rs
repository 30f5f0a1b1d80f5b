//! The `GO SUB` stack, which hangs from RAMTOP.
//!
//! ```text
//! from ERR_SP up | error return | line | statement (Spectrum) | ... | unused | 62 |
//! ```

use super::basic::Basic;
use super::error::{Code, Error, Result};
use super::rules::{P_RAMT, Rules};

/// Ends the `GO SUB` stack. It stands where a frame has the high byte of its line, and no line number is that high.
pub(super) const STACK_MARKER: u8 = 0x3E;
/// How far above the calculator's stack `CLEAR` can put RAMTOP at the lowest.
const LEAST_HEADROOM: u16 = 51;

impl Basic {
    #[inline(always)]
    pub(super) fn go_sub(&mut self, rules: &Rules) -> Result<()> {
        let (line, statement) = self.return_place(rules);
        // Where a frame has no statement, the line's high byte takes its place.
        let above = self.stack_base.wrapping_add(1);
        self.move_stack(rules, self.stack_base.wrapping_sub(rules.flow.place_size()));
        self.ram[above] = statement;
        self.set_word(self.stack_base.wrapping_add(2), line);
        self.go_to(rules)?;
        self.demand_room(rules.gosub_room, 0)
    }

    #[inline(always)]
    pub(super) fn return_from_subroutine(&mut self, rules: &Rules) -> Result<()> {
        let [low, high, statement] = self.ram.array(self.stack_base.wrapping_add(2));
        if high == STACK_MARKER {
            return Err(Error::new(Code::ReturnWithoutGosub, "no GO SUB is waiting for this RETURN"));
        }
        self.move_stack(rules, self.stack_base.wrapping_add(rules.flow.place_size()));
        self.jump(rules, u16::from_le_bytes([low, high]), statement)
    }

    /// Moves the stack's base, and with it the address that errors return to, which may be a program's own handler.
    #[inline(always)]
    fn move_stack(&mut self, rules: &Rules, base: u16) {
        self.set_word(base, self.word(self.stack_base));
        self.stack_base = base;
        self.set_system_word(rules.system.err_sp, base);
    }

    /// Makes an empty `GO SUB` stack under a new RAMTOP.
    pub(super) fn reset_stack(&mut self, ramtop: u16) {
        let marker = ramtop.wrapping_sub(self.tariff.rules.stack_marker_offset);
        self.set_system_word(self.system().ramtop, ramtop);
        self.ram[marker] = STACK_MARKER;
        self.move_stack(self.tariff.rules, marker.wrapping_sub(3));
        self.set_word(self.stack_base, self.tariff.rules.error_return);
    }

    pub(super) fn move_ramtop(&mut self) -> Result<()> {
        let ramtop = match self.pop_word()? {
            0 => self.system_word(self.system().ramtop),
            asked => asked,
        };
        let (lowest, highest) = (self.publish_stack_end().saturating_add(LEAST_HEADROOM), self.word(P_RAMT));
        if !(lowest..=highest).contains(&ramtop) {
            return Err(Error::new(Code::RamtopNoGood, format!("CLEAR takes an address from {lowest} to {highest}")));
        }
        self.reset_stack(ramtop);
        Ok(())
    }
}
