//! The Z80's sums and shifts, with their flags (Sean Young, "The Undocumented Z80 Documented").

use super::Z80;

/// `mask` if `on`, else nothing.
#[inline]
pub(super) fn flag_if(mask: u8, on: bool) -> u8 {
    if on { mask } else { 0 }
}

/// The sign, zero and spare flags for a result.
#[inline]
pub(super) fn result_flags(value: u8) -> u8 {
    value & (Z80::SIGN | Z80::SPARE) | flag_if(Z80::ZERO, value == 0)
}

#[inline]
pub(super) fn parity_flag(value: u8) -> u8 {
    flag_if(Z80::PARITY, value.count_ones() & 1 == 0)
}

/// The flags for the result of a logical operation.
#[inline]
pub(super) fn logic_flags(value: u8) -> u8 {
    result_flags(value) | parity_flag(value)
}

impl Z80 {
    /// The flags that rotations of A and 16-bit additions leave alone.
    const KEPT: u8 = Self::SIGN | Self::ZERO | Self::PARITY;

    #[inline]
    fn add(&mut self, left: u8, right: u8, carry: bool) -> u8 {
        let wide = u16::from(left) + u16::from(right) + u16::from(carry);
        let sum = wide as u8;
        let overflow = flag_if(Self::PARITY, (left ^ sum) & (right ^ sum) >= 0x80);
        self.set_flags(result_flags(sum) | (left ^ right ^ sum) & Self::HALF_CARRY | overflow | (wide >> 8) as u8);
        sum
    }

    #[inline]
    pub(super) fn subtract(&mut self, left: u8, right: u8, borrow: bool) -> u8 {
        let difference = self.add(left, !right, !borrow);
        self.set_flags(self.f ^ (Self::CARRY | Self::HALF_CARRY | Self::SUBTRACT));
        difference
    }

    /// ADD, ADC, SUB, SBC, AND, XOR, OR or CP.
    pub(super) fn accumulate(&mut self, operation: u8, value: u8) {
        let carry = operation & 1 != 0 && self.flag(Self::CARRY);
        match operation {
            0 | 1 => self.a = self.add(self.a, value, carry),
            2 | 3 => self.a = self.subtract(self.a, value, carry),
            4 => self.set_logic_result(self.a & value, Self::HALF_CARRY),
            5 => self.set_logic_result(self.a ^ value, 0),
            6 => self.set_logic_result(self.a | value, 0),
            _ => {
                self.subtract(self.a, value, false);
                self.set_flags(self.f & !Self::SPARE | value & Self::SPARE);
            }
        }
    }

    #[inline]
    pub(super) fn set_logic_result(&mut self, result: u8, other_flags: u8) {
        self.a = result;
        self.set_flags(logic_flags(result) | other_flags);
    }

    pub(super) fn increment_or_decrement(&mut self, value: u8, down: bool) -> u8 {
        let carry = self.flag(Self::CARRY);
        let result = if down { self.subtract(value, 1, false) } else { self.add(value, 1, false) };
        self.set_flag(Self::CARRY, carry);
        result
    }

    /// `ADC HL,rr` or `SBC HL,rr`.
    pub(super) fn add_words_with_carry(&mut self, left: u16, right: u16, carry: bool, subtract: bool) -> u16 {
        let operation = if subtract { Self::subtract } else { Self::add };
        let low = operation(self, left as u8, right as u8, carry);
        let high = operation(self, (left >> 8) as u8, (right >> 8) as u8, self.flag(Self::CARRY));
        self.set_flag(Self::ZERO, low | high == 0);
        self.memptr = left.wrapping_add(1);
        u16::from_le_bytes([low, high])
    }

    pub(super) fn add_words(&mut self, left: u16, right: u16) -> u16 {
        let kept = self.f & Self::KEPT;
        let sum = self.add_words_with_carry(left, right, false, false);
        self.set_flags(self.f & !Self::KEPT | kept);
        sum
    }

    /// RLC, RRC, RL, RR, SLA, SRA, SLL or SRL.
    pub(super) fn shift(&mut self, operation: u8, value: u8) -> u8 {
        let carry = self.f & Self::CARRY;
        let result = match operation {
            0 => value.rotate_left(1),
            1 => value.rotate_right(1),
            2 => value << 1 | carry,
            3 => value >> 1 | carry << 7,
            4 => value << 1,
            5 => value >> 1 | value & 0x80,
            6 => value << 1 | 1,
            _ => value >> 1,
        };
        self.set_flags(logic_flags(result) | if operation & 1 == 0 { value >> 7 } else { value & 1 });
        result
    }

    /// BIT. The spare flags come from `spare`.
    pub(super) fn test_bit(&mut self, bit: u8, value: u8, spare: u8) {
        let tested = logic_flags(value & 1 << bit) & !Self::SPARE;
        self.set_flags(tested | spare & Self::SPARE | Self::HALF_CARRY | self.f & Self::CARRY);
    }

    /// RLCA, RRCA, RLA, RRA, DAA, CPL, SCF or CCF.
    pub(super) fn adjust_accumulator(&mut self, operation: u8, previous_flags: u8) {
        let (kept, carry) = (self.f & Self::KEPT, self.flag(Self::CARRY));
        match operation {
            0..=3 => {
                self.a = self.shift(operation, self.a);
                self.set_flags(self.f & !Self::KEPT | kept);
            }
            4 => self.decimal_adjust(),
            5 => {
                self.a = !self.a;
                self.set_flags(self.f & !Self::SPARE | self.a & Self::SPARE | Self::HALF_CARRY | Self::SUBTRACT);
            }
            _ => {
                let spare = (previous_flags ^ self.f | self.a) & Self::SPARE;
                self.set_flags(kept | spare | if operation == 7 && carry { Self::HALF_CARRY } else { Self::CARRY });
            }
        }
    }

    fn decimal_adjust(&mut self) {
        let carry = self.flag(Self::CARRY) || self.a > 0x99;
        let correction = flag_if(0x06, self.flag(Self::HALF_CARRY) || self.a & 15 > 9) | flag_if(0x60, carry);
        let result =
            if self.flag(Self::SUBTRACT) { self.a.wrapping_sub(correction) } else { self.a.wrapping_add(correction) };
        self.set_logic_result(result, self.f & Self::SUBTRACT | (self.a ^ result) & Self::HALF_CARRY | u8::from(carry));
    }
}
