//! CHRGET in steps, for when a program has replaced some of it.
//!
//! The original lies in RAM, and a wedge is a jump written over any of its instructions. Each step here goes on to the
//! address of the next, so that the processor finds either our trap there or the program's code.

use basic_chips::cpu::Mos6502;

use super::{Next, Outcome};
use crate::commodore::c64::address::{NEXT_CHARACTER, THIS_CHARACTER};
use crate::commodore::c64::board::Firmware;
use crate::commodore::c64::costs::{RETURN, wedge as cost};

const TEST_FOR_COLON: u16 = 0x7C;
const LEAVE_IF_NO_DIGIT: u16 = 0x7E;
const TEST_FOR_SPACE: u16 = 0x80;
const TEST_FOR_DIGIT: u16 = 0x84;
const LEAVE: u16 = 0x8A;

impl Firmware<'_> {
    pub(super) fn call_next_character(&mut self) -> Outcome {
        if !self.has_wedge() {
            return self.next_character();
        }
        self.spend(cost::ADVANCE);
        self.basic.set_text_pointer(self.basic.text_pointer().wrapping_add(1));
        Ok(Next::Jump(THIS_CHARACTER))
    }

    /// The second half of advancing the pointer, for a wedge that has done the first.
    pub(super) fn carry_into_text_pointer(&mut self, carries: bool) -> Outcome {
        self.spend(cost::BRANCH);
        self.basic.set_text_pointer(self.basic.text_pointer().wrapping_add(u16::from(carries) << 8));
        Ok(Next::Jump(THIS_CHARACTER))
    }

    pub(super) fn call_this_character(&mut self) -> Outcome {
        if !self.has_wedge() {
            return self.this_character();
        }
        self.spend(cost::LOAD);
        let code = self[self.basic.text_pointer()];
        self.board.cpu.a = self.board.cpu.test(code);
        Ok(Next::Jump(TEST_FOR_COLON))
    }

    pub(super) fn test_for_colon(&mut self) -> Outcome {
        self.spend(cost::COMPARE);
        let cpu = &mut self.board.cpu;
        cpu.test(cpu.a.wrapping_sub(b':'));
        cpu.set_flag(Mos6502::CARRY, cpu.a >= b':');
        Ok(Next::Jump(LEAVE_IF_NO_DIGIT))
    }

    /// Goes one way or the other, as a branch does.
    fn branch(&mut self, is_taken: bool, taken: u16, otherwise: u16) -> Outcome {
        self.spend(if is_taken { cost::BRANCH } else { cost::NO_BRANCH });
        Ok(Next::Jump(if is_taken { taken } else { otherwise }))
    }

    pub(super) fn leave_if_no_digit(&mut self) -> Outcome {
        self.branch(self.board.cpu.flag(Mos6502::CARRY), LEAVE, TEST_FOR_SPACE)
    }

    pub(super) fn test_for_space(&mut self) -> Outcome {
        self.spend(cost::COMPARE);
        self.branch(self.board.cpu.a == b' ', NEXT_CHARACTER, TEST_FOR_DIGIT)
    }

    pub(super) fn test_for_digit(&mut self) -> Outcome {
        self.spend(cost::TEST_FOR_DIGIT);
        let cpu = &mut self.board.cpu;
        cpu.test(cpu.a);
        cpu.set_flag(Mos6502::CARRY, cpu.a < b'0');
        Ok(Next::Jump(LEAVE))
    }

    pub(super) fn just_return(&mut self) -> Outcome {
        self.just(|firmware| firmware.spend(RETURN))
    }
}
