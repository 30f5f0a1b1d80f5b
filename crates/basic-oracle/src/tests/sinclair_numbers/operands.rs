//! Seeded numbers to try: everyday ones, any bits at all, and those at the edges.

use basic_number::sinclair::Number;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;

use crate::tests::random::Random;

pub struct Operands {
    generator: ChaCha8Rng,
    small_integers: bool,
}

impl Random for Operands {
    fn generator(&mut self) -> &mut ChaCha8Rng {
        &mut self.generator
    }
}

impl Operands {
    pub fn new(seed: u64, small_integers: bool) -> Self {
        Self { generator: ChaCha8Rng::seed_from_u64(seed), small_integers }
    }

    pub fn word(&mut self) -> u16 {
        match self.below(12) {
            0 => self.pick(&[0, 0, 1, 255, 256, 32768, 65535]),
            _ => self.below(0x10000) as u16 >> self.below(16),
        }
    }

    pub fn number(&mut self) -> Number {
        let sign = u32::from(self.below(3) == 0) << 31;
        let tail = self.bits() >> 1;
        let everyday = 0x78 + self.below(0x1C) as u8;
        match self.below(16) {
            0..=4 => {
                let magnitude = self.word();
                self.whole(magnitude, sign != 0)
            }
            5..=7 => Number::float(everyday, sign | tail),
            8 | 9 => Number::float(0x7D + self.below(7) as u8, sign | tail),
            10 | 11 => Number::float(everyday, sign | tail & !0 << self.below(32)),
            12 => Number::float(1 + self.below(255) as u8, sign | tail),
            13 | 14 => Number::float(
                self.pick(&[1, 2, 0x40, 0x60, 0x7F, 0x80, 0x81, 0x88, 0x90, 0x91, 0x9B, 0x9C, 0xA0, 0xC0, 0xFE, 0xFF]),
                sign | self.pick(&[0, 0, 1, 0x4000, 0x8000, 0x7FFF_8000, 0x7FFF_FFFF, tail]),
            ),
            _ if self.small_integers && self.below(4) == 0 => Number::small_integer(0, true),
            _ => Number::ZERO,
        }
    }

    /// A second operand, which now and then is the first, its opposite or a near neighbour.
    pub fn partner(&mut self, first: Number) -> Number {
        let [exponent, a, b, c, d] = first.to_bytes();
        match self.below(12) {
            0 => first,
            1 if exponent != 0 => Number::from_bytes([exponent, a ^ 0x80, b, c, d]),
            2 if exponent != 0 => {
                Number::from_bytes([exponent, a ^ self.pick(&[0, 0x80]), b, c, self.below(256) as u8])
            }
            _ => self.number(),
        }
    }

    /// A written number in ASCII, not always a good one.
    pub fn literal(&mut self) -> Vec<u8> {
        let mut text = Vec::new();
        let whole_digits = self.pick(&[0, 1, 1, 1, 2, 3, 5, 6, 12, 40]);
        self.digits(&mut text, whole_digits, 10);
        if whole_digits == 0 || self.below(2) == 0 {
            text.push(b'.');
            let count = self.below(10);
            self.digits(&mut text, count, 10);
        }
        if self.below(3) == 0 {
            text.extend(self.pick(&["E", "E+", "E-", "E -", "e"]).bytes());
            let count = self.pick(&[0, 1, 1, 1, 1, 2, 2, 2, 3]);
            self.digits(&mut text, count, 10);
        }
        text
    }

    pub fn digits(&mut self, text: &mut Vec<u8>, count: u32, base: u32) {
        for _ in 0..count {
            text.push(b'0' + self.below(base) as u8);
            if self.below(30) == 0 {
                text.push(b' ');
            }
        }
    }

    fn whole(&self, magnitude: u16, negative: bool) -> Number {
        if magnitude == 0 {
            Number::ZERO
        } else if self.small_integers {
            Number::small_integer(magnitude, negative)
        } else {
            let shifts = magnitude.leading_zeros();
            let tail = u32::from(magnitude) << (16 + shifts) & 0x7FFF_FFFF;
            Number::float(0x90 - shifts as u8, u32::from(negative) << 31 | tail)
        }
    }
}
