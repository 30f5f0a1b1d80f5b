//! Sums, shifts and branch conditions on the condition codes, and big-endian words on the bus.

use super::condition_codes::{CARRY, NEGATIVE, OVERFLOW, ZERO};
use crate::cpu::bus::Bus;

const HALF_CARRY: u8 = 0x20;

pub(super) fn read_word(bus: &mut impl Bus, address: u16) -> u16 {
    u16::from_be_bytes([bus.read(address), bus.read(address.wrapping_add(1))])
}

pub(super) fn write_word(bus: &mut impl Bus, address: u16, value: u16) {
    bus.write(address, (value >> 8) as u8);
    bus.write(address.wrapping_add(1), value as u8);
}

/// A condition code register, borrowed for one operation.
pub(super) struct Flags<'a>(pub &'a mut u8);

impl Flags<'_> {
    #[inline]
    pub fn get(&self, mask: u8) -> bool {
        *self.0 & mask != 0
    }

    #[inline]
    pub fn set(&mut self, mask: u8, on: bool) {
        *self.0 = if on { *self.0 | mask } else { *self.0 & !mask };
    }

    #[inline]
    fn sign_and_zero(&mut self, value: u8) -> u8 {
        self.set(NEGATIVE, value >= 0x80);
        self.set(ZERO, value == 0);
        value
    }

    /// Flags as for a load or a store.
    #[inline]
    pub fn test(&mut self, value: u8) -> u8 {
        self.set(OVERFLOW, false);
        self.sign_and_zero(value)
    }

    #[inline]
    pub fn test_word(&mut self, value: u16) -> u16 {
        self.test((value >> 8) as u8);
        self.set(ZERO, value == 0);
        value
    }

    #[inline]
    pub fn add(&mut self, left: u8, right: u8, carry: bool) -> u8 {
        let wide = u16::from(left) + u16::from(right) + u16::from(carry);
        let sum = wide as u8;
        self.set(HALF_CARRY, (left ^ right ^ sum) & 0x10 != 0);
        self.set(OVERFLOW, (left ^ sum) & (right ^ sum) >= 0x80);
        self.set(CARRY, wide > 0xff);
        self.sign_and_zero(sum)
    }

    #[inline]
    pub fn subtract(&mut self, left: u8, right: u8, borrow: bool) -> u8 {
        let wide = i16::from(left) - i16::from(right) - i16::from(borrow);
        self.set(OVERFLOW, (left ^ right) & (left ^ wide as u8) >= 0x80);
        self.set(CARRY, wide < 0);
        self.sign_and_zero(wide as u8)
    }

    pub fn add_words(&mut self, left: u16, right: u16) -> u16 {
        let sum = self.test_word(left.wrapping_add(right));
        self.set(OVERFLOW, (left ^ sum) & (right ^ sum) >= 0x8000);
        self.set(CARRY, sum < left);
        sum
    }

    pub fn subtract_words(&mut self, left: u16, right: u16) -> u16 {
        let difference = self.test_word(left.wrapping_sub(right));
        self.set(OVERFLOW, (left ^ right) & (left ^ difference) >= 0x8000);
        self.set(CARRY, left < right);
        difference
    }

    pub fn decimal_adjust(&mut self, value: u8) -> u8 {
        let low = if self.get(HALF_CARRY) || value & 15 > 9 { 0x06 } else { 0 };
        let carry = self.get(CARRY) || value > 0x99;
        self.set(CARRY, carry);
        self.test(value.wrapping_add(low + if carry { 0x60 } else { 0 }))
    }

    /// The accumulator's new value after the two-operand instruction in a column of opcodes $80 to $FF.
    pub fn combine(&mut self, opcode: u8, accumulator: u8, operand: u8) -> u8 {
        let carry = self.get(CARRY);
        let result = match opcode & 15 {
            0x0 | 0x1 => self.subtract(accumulator, operand, false),
            0x2 => self.subtract(accumulator, operand, carry),
            0x4 | 0x5 => self.test(accumulator & operand),
            0x6 => self.test(operand),
            0x8 => self.test(accumulator ^ operand),
            0x9 => self.add(accumulator, operand, carry),
            0xa => self.test(accumulator | operand),
            _ => self.add(accumulator, operand, false),
        };
        let only_compares = matches!(opcode & 15, 0x1 | 0x5);
        if only_compares { accumulator } else { result }
    }

    /// The one-operand instruction in a column of opcodes $40 to $7F, with the 6809's flags. The columns that the data
    /// sheets leave empty repeat a neighbour, or nearly.
    pub fn modify(&mut self, opcode: u8, value: u8) -> u8 {
        let carry = u8::from(self.get(CARRY));
        match opcode & 15 {
            0x0 | 0x1 => self.subtract(0, value, false),
            0x2 if carry == 0 => self.subtract(0, value, false),
            0x2 | 0x3 => {
                self.set(CARRY, true);
                self.test(!value)
            }
            0x4 | 0x5 => self.shift_right(value, 0),
            0x6 => self.shift_right(value, carry << 7),
            0x7 => self.shift_right(value, value & 0x80),
            0x8 => self.shift_left(value, 0),
            0x9 => self.shift_left(value, carry),
            0xa | 0xb => {
                if opcode & 15 == 0xb {
                    self.set(CARRY, value != 0);
                }
                self.set(OVERFLOW, value == 0x80);
                self.sign_and_zero(value.wrapping_sub(1))
            }
            0xc => {
                self.set(OVERFLOW, value == 0x7f);
                self.sign_and_zero(value.wrapping_add(1))
            }
            0xd => self.test(value),
            0xe => self.test(0),
            _ => {
                self.set(CARRY, false);
                self.test(0)
            }
        }
    }

    #[inline]
    fn shift_right(&mut self, value: u8, top: u8) -> u8 {
        self.set(CARRY, value & 1 != 0);
        self.sign_and_zero(value >> 1 | top)
    }

    #[inline]
    fn shift_left(&mut self, value: u8, bottom: u8) -> u8 {
        self.set(CARRY, value >= 0x80);
        self.set(OVERFLOW, value ^ value << 1 >= 0x80);
        self.sign_and_zero(value << 1 | bottom)
    }

    /// Whether the branch `opcode` is taken. Each odd opcode is the opposite of the one before it.
    pub fn branches(&self, opcode: u8) -> bool {
        let less = self.get(NEGATIVE) != self.get(OVERFLOW);
        let odd_one_taken = match opcode >> 1 & 7 {
            0 => false,
            1 => self.get(CARRY | ZERO),
            2 => self.get(CARRY),
            3 => self.get(ZERO),
            4 => self.get(OVERFLOW),
            5 => self.get(NEGATIVE),
            6 => less,
            _ => less || self.get(ZERO),
        };
        odd_one_taken == (opcode & 1 == 1)
    }
}
