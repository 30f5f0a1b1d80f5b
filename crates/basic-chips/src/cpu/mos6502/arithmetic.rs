//! The 6502's sums and shifts, with their flags.

use super::Mos6502;

impl Mos6502 {
    #[inline]
    fn carry(&self) -> u8 {
        self.p & Self::CARRY
    }

    #[inline]
    fn add_binary(&mut self, value: u8) {
        let sum = u16::from(self.a) + u16::from(value) + u16::from(self.carry());
        self.set_flag(Self::CARRY, sum > 0xff);
        self.set_flag(Self::OVERFLOW, (self.a ^ sum as u8) & (value ^ sum as u8) >= 0x80);
        self.a = self.test(sum as u8);
    }

    /// In decimal mode zero follows the binary sum, and sign and overflow see only the low digit corrected.
    pub(super) fn add(&mut self, value: u8) {
        let (before, carry) = (self.a, self.carry());
        self.add_binary(value);
        if self.flag(Self::DECIMAL) {
            let low = (before & 15) + (value & 15) + carry;
            let low = if low > 9 { ((low + 6) & 15) + 16 } else { low };
            let sum = u16::from(before & 0xf0) + u16::from(value & 0xf0) + u16::from(low);
            self.set_flag(Self::NEGATIVE, sum & 0x80 != 0);
            self.set_flag(Self::OVERFLOW, (before ^ sum as u8) & (value ^ sum as u8) >= 0x80);
            self.set_flag(Self::CARRY, sum >= 0xa0);
            self.a = if sum >= 0xa0 { sum + 0x60 } else { sum } as u8;
        }
    }

    /// All flags follow the binary difference, even in decimal mode.
    pub(super) fn subtract(&mut self, value: u8) {
        let (before, carry) = (self.a, self.carry());
        self.add_binary(!value);
        if self.flag(Self::DECIMAL) {
            let low = i16::from(before & 15) - i16::from(value & 15) + i16::from(carry) - 1;
            let low = if low < 0 { ((low - 6) & 15) - 16 } else { low };
            let difference = i16::from(before & 0xf0) - i16::from(value & 0xf0) + low;
            self.a = if difference < 0 { difference - 0x60 } else { difference } as u8;
        }
    }

    #[inline]
    pub(super) fn compare(&mut self, register: u8, value: u8) -> u8 {
        self.set_flag(Self::CARRY, register >= value);
        self.test(register.wrapping_sub(value))
    }

    #[inline]
    pub(super) fn test_bits(&mut self, value: u8) {
        self.set_flag(Self::ZERO, self.a & value == 0);
        self.p = self.p & 0x3f | value & 0xc0;
    }

    #[inline]
    pub(super) fn shift_left(&mut self, value: u8) -> u8 {
        self.set_flag(Self::CARRY, value >= 0x80);
        self.test(value << 1)
    }

    #[inline]
    pub(super) fn shift_right(&mut self, value: u8) -> u8 {
        self.set_flag(Self::CARRY, value & 1 != 0);
        self.test(value >> 1)
    }

    #[inline]
    pub(super) fn rotate_left(&mut self, value: u8) -> u8 {
        let result = value << 1 | self.carry();
        self.set_flag(Self::CARRY, value >= 0x80);
        self.test(result)
    }

    #[inline]
    pub(super) fn rotate_right(&mut self, value: u8) -> u8 {
        let result = value >> 1 | self.carry() << 7;
        self.set_flag(Self::CARRY, value & 1 != 0);
        self.test(result)
    }

    #[inline]
    pub(super) fn increment(&mut self, value: u8) -> u8 {
        self.test(value.wrapping_add(1))
    }

    #[inline]
    pub(super) fn decrement(&mut self, value: u8) -> u8 {
        self.test(value.wrapping_sub(1))
    }

    /// ARR: an AND and a rotation, with the adder's flags and decimal correction mixed in.
    pub(super) fn and_then_rotate(&mut self, value: u8) {
        let masked = self.a & value;
        self.a = self.rotate_right(masked);
        self.set_flag(Self::OVERFLOW, (self.a ^ masked) & 0x40 != 0);
        self.set_flag(Self::CARRY, masked >= 0x80);
        if self.flag(Self::DECIMAL) {
            if masked & 15 >= 5 {
                self.a = self.a & 0xf0 | self.a.wrapping_add(6) & 15;
            }
            self.set_flag(Self::CARRY, masked >= 0x50);
            if masked >= 0x50 {
                self.a = self.a.wrapping_add(0x60);
            }
        }
    }
}
