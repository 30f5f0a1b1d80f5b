//! The Z80's main instructions and its bit instructions, with or without an index prefix.
//!
//! An opcode is `xxyyyzzz`: `y` and `z` name registers, conditions or operations, and the top of `y` a register pair.

use std::mem::{replace, swap};

use super::Z80;
use super::cycles::{Execution, MEMORY, Pointer};
use crate::cpu::bus::Z80Bus;

const IX_PREFIX: u8 = 0xdd;
const IY_PREFIX: u8 = 0xfd;

impl<B: Z80Bus> Execution<'_, B> {
    pub fn instruction(mut self) -> u32 {
        if self.cpu.halted {
            self.fetch_at_pc();
            return self.states;
        }
        let mut opcode = self.next_opcode();
        if matches!(opcode, IX_PREFIX | IY_PREFIX) {
            // Of a run of prefixes only the last counts. Each is a step of its own, so that a step always ends.
            if matches!(self.bus.read(self.cpu.pc), IX_PREFIX | IY_PREFIX) {
                self.cpu.interrupt_deferred = true;
                return self.states;
            }
            self.pointer = if opcode == IX_PREFIX { Pointer::Ix } else { Pointer::Iy };
            opcode = self.next_opcode();
        }
        let (y, z) = (opcode >> 3 & 7, opcode & 7);
        match opcode {
            0x00..=0x3f => self.first_quarter(y, z),
            // HALT
            0x76 => self.cpu.halted = true,
            // LD (HL),r
            0x70..=0x77 => {
                let address = self.operand_address();
                let value = self.register(z);
                self.write(address, value);
            }
            // LD r,r
            0x40..=0x7f => {
                let value = self.operand(z);
                self.set_register(y, value);
            }
            // ADD A,r to CP r
            0x80..=0xbf => {
                let value = self.operand(z);
                self.cpu.accumulate(y, value);
            }
            _ => self.last_quarter(y, z),
        }
        self.states
    }

    fn first_quarter(&mut self, y: u8, z: u8) {
        let (pair, odd) = (y >> 1, y & 1 != 0);
        match (z, y) {
            // NOP
            (0, 0) => {}
            // EX AF,AF'
            (0, 1) => {
                let cpu = &mut *self.cpu;
                [cpu.a, cpu.f] = replace(&mut cpu.af_alt, u16::from_be_bytes([cpu.a, cpu.f])).to_be_bytes();
            }
            // DJNZ
            (0, 2) => {
                self.idle_after_fetch(1);
                self.cpu.bc = self.cpu.bc.wrapping_sub(0x100);
                self.jump_relative(self.cpu.bc > 0xff);
            }
            // JR and JR cc
            (0, _) => self.jump_relative(y == 3 || self.condition(y - 4)),
            // ADD HL,rr
            (1, _) if odd => {
                self.idle_after_fetch(7);
                let (left, right) = (*self.pointer(), *self.pair(pair));
                *self.pointer() = self.cpu.add_words(left, right);
            }
            // LD rr,nn
            (1, _) => *self.pair(pair) = self.next_word(),
            // LD (nn),HL and LD HL,(nn)
            (2, 4 | 5) => self.move_pair(y, pair),
            // LD between A and (BC), (DE) or (nn)
            (2, _) => {
                let address = if y < 4 { *self.pair(pair) } else { self.next_word() };
                self.cpu.memptr = address.wrapping_add(1);
                if odd {
                    self.cpu.a = self.read(address);
                } else {
                    self.write(address, self.cpu.a);
                    self.latch_accumulator();
                }
            }
            // INC rr and DEC rr
            (3, _) => {
                self.idle_after_fetch(2);
                *self.pair(pair) = self.pair(pair).wrapping_add_signed(if odd { -1 } else { 1 });
            }
            // INC (HL) and DEC (HL)
            (4 | 5, MEMORY) => {
                let address = self.operand_address();
                let value = self.read(address);
                self.idle(address, 1);
                let result = self.cpu.increment_or_decrement(value, z == 5);
                self.write(address, result);
            }
            // INC r and DEC r
            (4 | 5, _) => {
                let value = self.register(y);
                let result = self.cpu.increment_or_decrement(value, z == 5);
                self.set_register(y, result);
            }
            // LD (HL),n
            (6, MEMORY) => {
                let (address, value) = self.address_and_byte(Self::next_byte);
                self.write(address, value);
            }
            // LD r,n
            (6, _) => {
                let value = self.next_byte();
                self.set_register(y, value);
            }
            // RLCA to CCF
            _ => self.cpu.adjust_accumulator(y, self.previous_flags),
        }
    }

    fn last_quarter(&mut self, y: u8, z: u8) {
        match (z, y) {
            // RET cc
            (0, _) => {
                self.idle_after_fetch(1);
                if self.condition(y) {
                    self.return_to_caller();
                }
            }
            // RET
            (1, 1) => self.return_to_caller(),
            // EXX
            (1, 3) => {
                swap(&mut self.cpu.bc, &mut self.cpu.bc_alt);
                swap(&mut self.cpu.de, &mut self.cpu.de_alt);
                swap(&mut self.cpu.hl, &mut self.cpu.hl_alt);
            }
            // JP (HL)
            (1, 5) => self.cpu.pc = *self.pointer(),
            // POP AF
            (1, 6) => [self.cpu.a, self.cpu.f] = self.pop().to_be_bytes(),
            // LD SP,HL
            (1, 7) => {
                self.idle_after_fetch(2);
                self.cpu.sp = *self.pointer();
            }
            // POP rr
            (1, _) => *self.pair(y >> 1) = self.pop(),
            // JP cc and JP
            (2, _) | (3, 0) => {
                self.cpu.memptr = self.next_word();
                if z == 3 || self.condition(y) {
                    self.cpu.pc = self.cpu.memptr;
                }
            }
            // The prefix $CB
            (3, 1) => self.bit_instruction(),
            // OUT (n),A and IN A,(n)
            (3, 2 | 3) => {
                let port = u16::from_be_bytes([self.cpu.a, self.next_byte()]);
                if y == 3 {
                    self.cpu.a = self.input(port);
                } else {
                    self.output(port, self.cpu.a);
                    self.latch_accumulator();
                }
            }
            // EX (SP),HL
            (3, 4) => self.exchange_with_stack(),
            // EX DE,HL
            (3, 5) => swap(&mut self.cpu.de, &mut self.cpu.hl),
            // DI and EI
            (3, _) => [self.cpu.iff1, self.cpu.iff2, self.cpu.interrupt_deferred] = [y == 7; 3],
            // CALL cc and CALL
            (4, _) | (5, 1) => {
                self.cpu.memptr = self.next_word();
                if z == 5 || self.condition(y) {
                    self.idle_after_operand(1);
                    self.push(self.cpu.pc);
                    self.cpu.pc = self.cpu.memptr;
                }
            }
            // The prefix $ED
            (5, 5) => self.extended_instruction(),
            // PUSH
            (5, _) => {
                self.idle_after_fetch(1);
                let value = if y == 6 { u16::from_be_bytes([self.cpu.a, self.cpu.f]) } else { *self.pair(y >> 1) };
                self.push(value);
            }
            // ADD A,n to CP n
            (6, _) => {
                let value = self.next_byte();
                self.cpu.accumulate(y, value);
            }
            // RST
            _ => {
                self.idle_after_fetch(1);
                self.push(self.cpu.pc);
                self.jump(u16::from(y) * 8);
            }
        }
    }

    /// Shifts, BIT, RES and SET. With an index prefix the operand is always in memory, and is copied to the register.
    fn bit_instruction(&mut self) {
        let indexed = self.pointer != Pointer::Hl;
        let (address, opcode) = self.address_and_byte(if indexed { Self::next_byte } else { Self::next_opcode });
        let (y, z) = (opcode >> 3 & 7, opcode & 7);
        let in_memory = indexed || z == MEMORY;
        let value = if in_memory { self.read(address) } else { self.register(z) };
        self.idle(address, in_memory.into());
        let result = match opcode >> 6 {
            0 => self.cpu.shift(y, value),
            1 => return self.cpu.test_bit(y, value, if in_memory { (self.cpu.memptr >> 8) as u8 } else { value }),
            2 => value & !(1 << y),
            _ => value | 1 << y,
        };
        if in_memory {
            self.write(address, result);
        }
        if z != MEMORY {
            self.set_register(z, result);
        }
    }

    /// The memory operand's address and the instruction's last byte, which is read while the offset is being added.
    fn address_and_byte(&mut self, next: fn(&mut Self) -> u8) -> (u16, u8) {
        if self.pointer == Pointer::Hl {
            return (self.cpu.hl, next(self));
        }
        let found = (self.indexed_address(), next(self));
        self.idle_after_operand(2);
        found
    }

    fn exchange_with_stack(&mut self) {
        let (first, second) = (self.cpu.sp, self.cpu.sp.wrapping_add(1));
        self.cpu.memptr = self.read_word(first);
        let top = self.cpu.memptr;
        let [low, high] = replace(self.pointer(), top).to_le_bytes();
        self.idle(second, 1);
        self.write(second, high);
        self.write(first, low);
        self.idle(first, 2);
    }

    fn jump_relative(&mut self, taken: bool) {
        let offset = self.next_byte() as i8;
        if taken {
            self.idle_after_operand(5);
            self.jump(self.cpu.pc.wrapping_add_signed(offset.into()));
        }
    }

    pub fn return_to_caller(&mut self) {
        let caller = self.pop();
        self.jump(caller);
    }

    /// Storing the accumulator leaves it in the high byte of the address latch.
    fn latch_accumulator(&mut self) {
        self.cpu.memptr = u16::from_be_bytes([self.cpu.a, self.cpu.memptr as u8]);
    }

    #[inline]
    fn condition(&self, y: u8) -> bool {
        self.cpu.flag([Z80::ZERO, Z80::CARRY, Z80::PARITY, Z80::SIGN][usize::from(y >> 1 & 3)]) == (y & 1 != 0)
    }
}
