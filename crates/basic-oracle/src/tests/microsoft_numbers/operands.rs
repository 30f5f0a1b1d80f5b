//! Random operands that lean towards the edges: few bits, full bytes, near neighbours and the ends of the range.

use basic_number::microsoft::{Accumulator, Operand};
use basic_time::Cycles;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;

use super::roms::Rom;
use crate::tests::random::Random;

/// 32768, and the ends of the ranges that numbers are scaled into for printing.
const LIMITS: &[(u8, u32)] =
    &[(0x90, 0), (0x91, 0x434F_F800), (0x94, 0x7423_F700), (0x9B, 0x3EBC_1FFD), (0x9E, 0x6E6B_27FD)];

pub struct Operands {
    rom: &'static Rom,
    generator: ChaCha8Rng,
}

impl Random for Operands {
    fn generator(&mut self) -> &mut ChaCha8Rng {
        &mut self.generator
    }
}

impl Operands {
    pub fn new(rom: &'static Rom, seed: u64) -> Self {
        Self { rom, generator: ChaCha8Rng::seed_from_u64(seed) }
    }

    pub fn byte(&mut self) -> u8 {
        let any = self.bits() as u8;
        self.pick(&[0, 0, 0xFF, 0xFF, 1, 0x80, any, any])
    }

    pub fn mantissa(&mut self) -> u32 {
        match self.below(4) {
            0 => self.bits() << (31 - self.below(12)),
            1 => u32::from_be_bytes([self.byte(), self.byte(), self.byte(), self.byte()]),
            _ => self.bits(),
        }
    }

    fn exponent(&mut self) -> u8 {
        match self.below(16) {
            0 => self.pick(&[0, 0, 0, 1, 2, 254, 255]),
            1 | 2 => self.bits() as u8,
            3..=6 => 0x70 + self.below(0x34) as u8,
            _ => 0x7E + self.below(12) as u8,
        }
    }

    /// Only states that the ROM can reach: an unpacked zero is positive, and a packed number has no rounding byte.
    fn number_with(&mut self, exponent: u8, mantissa: u32) -> Accumulator {
        let (sign, rounding) = (self.byte(), self.byte());
        if self.rom.unpacked.is_none() {
            return Accumulator::from_parts(sign, exponent, mantissa & !0xFF, 0);
        }
        Accumulator::from_parts(if exponent == 0 { 0 } else { sign }, exponent, mantissa, rounding)
    }

    pub fn number(&mut self) -> Accumulator {
        let (exponent, mantissa) = (self.exponent(), self.mantissa());
        match self.below(64) {
            0 => {
                let (exponent, mantissa) = self.pick(LIMITS);
                self.number_with(exponent, mantissa)
            }
            1 | 2 => {
                let (exponent, last_bits) = (0x7E + self.below(5) as u8, self.below(4));
                self.number_with(exponent, !last_bits)
            }
            3..=10 => {
                let text = self.text();
                let parsed = self.rom.arithmetic.parse(&text, Accumulator::default(), &mut Cycles(0));
                parsed.map(|(number, _)| number).unwrap_or_default()
            }
            _ => self.number_with(exponent, mantissa),
        }
    }

    /// A left operand for `right`.
    pub fn partner(&mut self, right: Accumulator) -> Operand {
        let (exponent, mantissa) = (right.exponent(), self.mantissa());
        let near = right.mantissa() ^ (u64::from(self.bits()) >> self.below(40)) as u32;
        let jitter = self.pick(&[0, 0, 0, 1, 2, 255]);
        let left = match self.below(16) {
            0..=3 => self.number_with(exponent.wrapping_add(jitter), near),
            4 => self.number_with(0x80u8.wrapping_sub(exponent).wrapping_add(jitter), mantissa),
            5 => self.number_with(exponent.wrapping_add(0x7E).wrapping_add(jitter), mantissa),
            _ => self.number(),
        };
        let whole = Accumulator::from_parts(left.sign_byte(), left.exponent(), left.mantissa(), 0);
        self.rom.arithmetic.hold(whole, &mut Cycles(0)).unwrap()
    }

    fn push_digits(&mut self, text: &mut Vec<u8>, alphabet: &[u8], most: u32) {
        for _ in 0..self.below(most + 1) {
            text.push(self.pick(alphabet));
        }
    }

    /// Something like a number, and a character after it.
    pub fn text(&mut self) -> Vec<u8> {
        const DIGITS: &[u8] = b"000112345678999 ";
        let (plus, minus) = ([self.rom.plus_token], [self.rom.plus_token + 1]);
        let start = self.pick(&["", "", "", "", "", "", "-", "+", "&", "&O", "&H"]);
        let mut text = start.as_bytes().to_vec();
        let most = self.pick(&[2, 2, 4, 6, 12, 45]);
        self.push_digits(&mut text, if start == "&H" { b"0189ACF " } else { DIGITS }, most);
        if self.below(2) == 0 {
            text.push(b'.');
            self.push_digits(&mut text, DIGITS, most);
        }
        if self.below(3) == 0 {
            text.push(b'E');
            text.extend(self.pick(&[&b""[..], b"", b"-", b"+", &plus, &minus]));
            self.push_digits(&mut text, DIGITS, 3);
        }
        text.push(self.pick(b"\0:,.EGZ[\xB0"));
        text.trim_ascii_start().to_vec()
    }
}
