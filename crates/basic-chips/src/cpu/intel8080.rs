//! The Intel 8080, without interrupts. States are those of Intel's 8080 Microcomputer Systems User's Manual.
//!
//! An opcode is `xxyyyzzz`: `y` and `z` name registers, conditions or operations, and the top of `y` a register pair.

use super::bus::PortBus;
use serde::{Deserialize, Serialize};

/// The register number that stands for the byte at HL.
const MEMORY: u8 = 6;

/// The 8080's registers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Intel8080 {
    /// The accumulator.
    pub a: u8,
    /// The flags.
    pub f: u8,
    /// Registers B and C.
    pub bc: u16,
    /// Registers D and E.
    pub de: u16,
    /// Registers H and L.
    pub hl: u16,
    /// The stack pointer.
    pub sp: u16,
    /// The program counter.
    pub pc: u16,
    /// It has met HLT; `pc` is that opcode's address.
    pub halted: bool,
}

impl Intel8080 {
    /// The carry flag.
    pub const CARRY: u8 = 0x01;
    /// The even parity flag.
    pub const PARITY: u8 = 0x04;
    /// The zero flag.
    pub const ZERO: u8 = 0x40;
    /// The sign flag.
    pub const SIGN: u8 = 0x80;
    const HALF_CARRY: u8 = 0x10;

    /// Runs one instruction and returns its states.
    pub fn step(&mut self, bus: &mut impl PortBus) -> u32 {
        let opcode = self.next_byte(bus);
        let (y, z) = (opcode >> 3 & 7, opcode & 7);
        match opcode {
            0x00..=0x3f => self.first_quarter(bus, y, z),
            0x76 => {
                self.pc = self.pc.wrapping_sub(1);
                self.halted = true;
                7
            }
            0x40..=0x7f => {
                let value = self.register(bus, z);
                self.set_register(bus, y, value);
                if y == MEMORY || z == MEMORY { 7 } else { 5 }
            }
            0x80..=0xbf => {
                let value = self.register(bus, z);
                self.accumulate(y, value);
                if z == MEMORY { 7 } else { 4 }
            }
            _ => self.last_quarter(bus, y, z),
        }
    }

    /// Enters `routine` as CALL does, so that its RET continues at `return_to`.
    pub fn call(&mut self, bus: &mut impl PortBus, routine: u16, return_to: u16) {
        self.push(bus, return_to);
        self.pc = routine;
    }

    /// Does what RET does.
    pub fn return_from_subroutine(&mut self, bus: &mut impl PortBus) {
        self.pc = self.pop(bus);
    }

    fn first_quarter(&mut self, bus: &mut impl PortBus, y: u8, z: u8) -> u32 {
        let odd = y & 1 != 0;
        match z {
            0 => 4,
            1 if odd => {
                let (sum, carry) = self.hl.overflowing_add(*self.pair(y));
                self.hl = sum;
                self.set_carry(carry);
                10
            }
            1 => {
                *self.pair(y) = self.next_word(bus);
                10
            }
            2 => {
                let address = if y < 4 { *self.pair(y) } else { self.next_word(bus) };
                match y {
                    4 => write_word(bus, address, self.hl),
                    5 => self.hl = read_word(bus, address),
                    _ if odd => self.a = bus.read(address),
                    _ => bus.write(address, self.a),
                }
                [7, 7, 16, 13][usize::from(y >> 1)]
            }
            3 => {
                *self.pair(y) = self.pair(y).wrapping_add_signed(if odd { -1 } else { 1 });
                5
            }
            4 | 5 => {
                let (value, carry) = (self.register(bus, y), self.carry());
                let result = self.add(value, if z == 4 { 1 } else { 0xff }, false);
                self.set_carry(carry);
                self.set_register(bus, y, result);
                if y == MEMORY { 10 } else { 5 }
            }
            6 => {
                let value = self.next_byte(bus);
                self.set_register(bus, y, value);
                if y == MEMORY { 10 } else { 7 }
            }
            _ => {
                self.adjust_accumulator(y);
                4
            }
        }
    }

    fn last_quarter(&mut self, bus: &mut impl PortBus, y: u8, z: u8) -> u32 {
        match (z, y) {
            (0, _) if !self.condition(y) => 5,
            (0, _) | (1, 1 | 3) => {
                self.return_from_subroutine(bus);
                if z == 0 { 11 } else { 10 }
            }
            (1, 5 | 7) => {
                *if y == 5 { &mut self.pc } else { &mut self.sp } = self.hl;
                5
            }
            (1, 6) => {
                [self.a, self.f] = self.pop(bus).to_be_bytes();
                10
            }
            (1, _) => {
                *self.pair(y) = self.pop(bus);
                10
            }
            (2, _) | (3, 0 | 1) => {
                let target = self.next_word(bus);
                if z == 3 || self.condition(y) {
                    self.pc = target;
                }
                10
            }
            (3, 2 | 3) => {
                let port = self.next_byte(bus).into();
                if y == 2 {
                    bus.output(port, self.a)
                } else {
                    self.a = bus.input(port)
                }
                10
            }
            (3, 4) => {
                let top = read_word(bus, self.sp);
                write_word(bus, self.sp, std::mem::replace(&mut self.hl, top));
                18
            }
            (3, 5) => {
                std::mem::swap(&mut self.de, &mut self.hl);
                4
            }
            (3, _) => 4, // DI and EI
            (4, _) | (5, 1 | 3 | 5 | 7) => {
                let routine = self.next_word(bus);
                if z == 4 && !self.condition(y) {
                    return 11;
                }
                self.call(bus, routine, self.pc);
                17
            }
            (5, _) => {
                let value = if y == 6 { u16::from_be_bytes([self.a, self.f & 0xd5 | 0x02]) } else { *self.pair(y) };
                self.push(bus, value);
                11
            }
            (6, _) => {
                let value = self.next_byte(bus);
                self.accumulate(y, value);
                7
            }
            _ => {
                self.call(bus, u16::from(y) * 8, self.pc);
                11
            }
        }
    }

    /// ADD, ADC, SUB, SBB, ANA, XRA, ORA or CMP.
    fn accumulate(&mut self, operation: u8, value: u8) {
        let (a, carry) = (self.a, self.carry() && matches!(operation, 1 | 3));
        let result = match operation {
            0 | 1 => self.add(a, value, carry),
            4 => self.set_flags(a & value, (a | value) & 8 != 0),
            5 => self.set_flags(a ^ value, false),
            6 => self.set_flags(a | value, false),
            _ => {
                let difference = self.add(a, !value, !carry);
                self.f ^= Self::CARRY;
                difference
            }
        };
        if operation != 7 {
            self.a = result;
        }
    }

    /// RLC, RRC, RAL, RAR, DAA, CMA, STC or CMC.
    fn adjust_accumulator(&mut self, operation: u8) {
        let (a, carry) = (self.a, self.carry());
        let (result, carry) = match operation {
            0 => (a.rotate_left(1), a >= 0x80),
            1 => (a.rotate_right(1), a & 1 != 0),
            2 => (a << 1 | u8::from(carry), a >= 0x80),
            3 => (a >> 1 | u8::from(carry) << 7, a & 1 != 0),
            4 => {
                let (low, high) = (a & 15 > 9 || self.f & Self::HALF_CARRY != 0, a > 0x99 || carry);
                (self.add(a, u8::from(low) * 0x06 + u8::from(high) * 0x60, false), high)
            }
            5 => (!a, carry),
            6 => (a, true),
            _ => (a, !carry),
        };
        self.a = result;
        self.set_carry(carry);
    }

    fn add(&mut self, left: u8, right: u8, carry: bool) -> u8 {
        let sum = u16::from(left) + u16::from(right) + u16::from(carry);
        self.set_flags(sum as u8, (left ^ right ^ sum as u8) & 0x10 != 0);
        self.set_carry(sum > 0xff);
        sum as u8
    }

    #[inline]
    fn set_flags(&mut self, result: u8, half_carry: bool) -> u8 {
        self.f = result & Self::SIGN
            | if result == 0 { Self::ZERO } else { 0 }
            | if half_carry { Self::HALF_CARRY } else { 0 }
            | if result.count_ones() & 1 == 0 { Self::PARITY } else { 0 };
        result
    }

    #[inline]
    fn carry(&self) -> bool {
        self.f & Self::CARRY != 0
    }

    #[inline]
    fn set_carry(&mut self, carry: bool) {
        self.f = self.f & !Self::CARRY | u8::from(carry);
    }

    #[inline]
    fn condition(&self, y: u8) -> bool {
        let flag = [Self::ZERO, Self::CARRY, Self::PARITY, Self::SIGN][usize::from(y >> 1 & 3)];
        (self.f & flag != 0) == (y & 1 != 0)
    }

    #[inline]
    fn pair(&mut self, y: u8) -> &mut u16 {
        match y >> 1 {
            0 => &mut self.bc,
            1 => &mut self.de,
            2 => &mut self.hl,
            _ => &mut self.sp,
        }
    }

    fn register(&mut self, bus: &mut impl PortBus, number: u8) -> u8 {
        match number {
            MEMORY => bus.read(self.hl),
            7 => self.a,
            _ => self.pair(number).to_be_bytes()[usize::from(number & 1)],
        }
    }

    fn set_register(&mut self, bus: &mut impl PortBus, number: u8, value: u8) {
        match number {
            MEMORY => bus.write(self.hl, value),
            7 => self.a = value,
            _ => {
                let mut halves = self.pair(number).to_be_bytes();
                halves[usize::from(number & 1)] = value;
                *self.pair(number) = u16::from_be_bytes(halves);
            }
        }
    }

    fn next_byte(&mut self, bus: &mut impl PortBus) -> u8 {
        let byte = bus.read(self.pc);
        self.pc = self.pc.wrapping_add(1);
        byte
    }

    fn next_word(&mut self, bus: &mut impl PortBus) -> u16 {
        u16::from_le_bytes([self.next_byte(bus), self.next_byte(bus)])
    }

    fn push(&mut self, bus: &mut impl PortBus, value: u16) {
        self.sp = self.sp.wrapping_sub(2);
        write_word(bus, self.sp, value);
    }

    fn pop(&mut self, bus: &mut impl PortBus) -> u16 {
        let value = read_word(bus, self.sp);
        self.sp = self.sp.wrapping_add(2);
        value
    }
}

fn read_word(bus: &mut impl PortBus, address: u16) -> u16 {
    u16::from_le_bytes([bus.read(address), bus.read(address.wrapping_add(1))])
}

fn write_word(bus: &mut impl PortBus, address: u16, value: u16) {
    bus.write(address, value as u8);
    bus.write(address.wrapping_add(1), (value >> 8) as u8);
}
