//! The Z80's instructions behind the prefix $ED. Those that are not defined do nothing.

use super::Z80;
use super::arithmetic::{flag_if, logic_flags, parity_flag, result_flags};
use super::cycles::{Execution, MEMORY, Pointer};
use crate::cpu::bus::Z80Bus;

impl<B: Z80Bus> Execution<'_, B> {
    pub fn extended_instruction(&mut self) {
        self.pointer = Pointer::Hl;
        let opcode = self.next_opcode();
        let (y, z) = (opcode >> 3 & 7, opcode & 7);
        match opcode {
            0x40..=0x7f => self.register_instruction(y, z),
            0xa0..=0xbf if z < 4 => self.block_instruction(z, if y & 1 == 0 { 1 } else { -1 }, y >= 6),
            _ => {}
        }
    }

    fn register_instruction(&mut self, y: u8, z: u8) {
        let carry = self.cpu.f & Z80::CARRY;
        match (z, y) {
            // IN r,(C)
            (0, _) => {
                let value = self.input(self.cpu.bc);
                self.cpu.set_flags(logic_flags(value) | carry);
                if y != MEMORY {
                    self.set_register(y, value);
                }
            }
            // OUT (C),r
            (1, _) => {
                let value = if y == MEMORY { 0 } else { self.register(y) };
                self.output(self.cpu.bc, value);
            }
            // SBC HL,rr and ADC HL,rr
            (2, _) => {
                self.idle_after_fetch(7);
                let right = *self.pair(y >> 1);
                self.cpu.hl = self.cpu.add_words_with_carry(self.cpu.hl, right, carry != 0, y & 1 == 0);
            }
            // LD (nn),rr and LD rr,(nn)
            (3, _) => self.move_pair(y, y >> 1),
            // NEG
            (4, _) => self.cpu.a = self.cpu.subtract(0, self.cpu.a, false),
            // RETN and RETI
            (5, _) => {
                self.cpu.iff1 = self.cpu.iff2;
                self.return_to_caller();
            }
            // IM
            (6, _) => self.cpu.interrupt_mode = (y & 3).saturating_sub(1),
            // LD I,A; LD R,A; LD A,I; LD A,R
            (_, 0..=3) => {
                self.idle_after_fetch(1);
                let special = if y & 1 == 0 { &mut self.cpu.i } else { &mut self.cpu.r };
                if y < 2 {
                    *special = self.cpu.a;
                } else {
                    self.cpu.a = *special;
                    self.cpu.set_flags(result_flags(self.cpu.a) | flag_if(Z80::PARITY, self.cpu.iff2) | carry);
                }
            }
            // RRD and RLD
            (_, 4 | 5) => {
                let (address, a) = (self.cpu.hl, self.cpu.a);
                let value = self.read(address);
                self.idle(address, 4);
                let (stored, digit) =
                    if y == 4 { (a << 4 | value >> 4, value & 15) } else { (value << 4 | a & 15, value >> 4) };
                self.write(address, stored);
                self.cpu.memptr = address.wrapping_add(1);
                self.cpu.set_logic_result(a & 0xf0 | digit, carry);
            }
            _ => {}
        }
    }

    /// One round of LDI, CPI, INI or OUTI (`kind` 0 to 3), or of their forms that go down or repeat. The routine for
    /// each says whether rounds are left, and what address stays on the bus if it repeats.
    fn block_instruction(&mut self, kind: u8, step: i16, repeats: bool) {
        let address = self.cpu.hl;
        self.cpu.hl = address.wrapping_add_signed(step);
        let (unfinished, last_address) = match kind {
            0 => self.block_copy(address, step),
            1 => self.block_compare(address, step),
            _ => self.block_transfer(address, step, kind == 3),
        };
        if repeats && unfinished {
            self.idle(last_address, 5);
            self.cpu.pc = self.cpu.pc.wrapping_sub(2);
            self.cpu.memptr = self.cpu.pc.wrapping_add(1);
            self.cpu.set_flags(self.cpu.f & !Z80::SPARE | (self.cpu.pc >> 8) as u8 & Z80::SPARE);
            if kind >= 2 {
                self.disturb_transfer_flags();
            }
        }
    }

    fn block_copy(&mut self, source: u16, step: i16) -> (bool, u16) {
        let (value, target) = (self.read(source), self.cpu.de);
        self.write(target, value);
        self.idle(target, 2);
        self.cpu.de = target.wrapping_add_signed(step);
        let kept = self.cpu.f & (Z80::SIGN | Z80::ZERO | Z80::CARRY);
        (self.count_round(kept, value.wrapping_add(self.cpu.a)), target)
    }

    fn block_compare(&mut self, address: u16, step: i16) -> (bool, u16) {
        let (value, carry) = (self.read(address), self.cpu.f & Z80::CARRY);
        self.idle(address, 5);
        self.cpu.memptr = self.cpu.memptr.wrapping_add_signed(step);
        let difference = self.cpu.subtract(self.cpu.a, value, false);
        let flags = self.cpu.f & (Z80::SIGN | Z80::ZERO | Z80::HALF_CARRY | Z80::SUBTRACT) | carry;
        let more = self.count_round(flags, difference.wrapping_sub(self.cpu.flag(Z80::HALF_CARRY).into()));
        (more && difference != 0, address)
    }

    /// Counts BC down and says whether rounds are left. Bits 3 and 1 of `spare` become the spare flags.
    fn count_round(&mut self, flags: u8, spare: u8) -> bool {
        self.cpu.bc = self.cpu.bc.wrapping_sub(1);
        self.cpu.set_flags(flags | spare & 0x08 | spare << 4 & 0x20 | flag_if(Z80::PARITY, self.cpu.bc != 0));
        self.cpu.bc != 0
    }

    fn block_transfer(&mut self, address: u16, step: i16, outward: bool) -> (bool, u16) {
        self.idle_after_fetch(1);
        let counted = self.cpu.bc.wrapping_sub(0x100);
        let port = if outward { counted } else { self.cpu.bc };
        let value = if outward { self.read(address) } else { self.input(port) };
        if outward {
            self.output(port, value)
        } else {
            self.write(address, value)
        }
        self.cpu.bc = counted;
        self.cpu.memptr = port.wrapping_add_signed(step);
        let (sum, carry) = value.overflowing_add(if outward { self.cpu.hl } else { self.cpu.memptr } as u8);
        let left = (counted >> 8) as u8;
        let carries = flag_if(Z80::CARRY | Z80::HALF_CARRY, carry) | flag_if(Z80::SUBTRACT, value >= 0x80);
        self.cpu.set_flags(result_flags(left) | parity_flag(sum & 7 ^ left) | carries);
        (left != 0, if outward { port } else { address })
    }

    /// What going round again does to the flags of INIR and its kin (David Banks, "Undocumented Z80 Flags").
    fn disturb_transfer_flags(&mut self) {
        let left = (self.cpu.bc >> 8) as u8;
        let step = if self.cpu.flag(Z80::SUBTRACT) { -1 } else { 1 };
        let stepped = if self.cpu.flag(Z80::CARRY) { left.wrapping_add_signed(step) } else { left };
        self.cpu.set_flag(Z80::HALF_CARRY, (left ^ stepped) & 0x10 != 0);
        self.cpu.set_flags(self.cpu.f ^ parity_flag(stepped & 7) ^ Z80::PARITY);
    }
}
