//! A ROM on a bare processor, with only as much of its RAM set up as arithmetic needs.

use basic_chips::cpu::FlatMemory;
use basic_number::microsoft::{Accumulator, NumberError, Stored};

use super::processors::{Given, OPERAND, Processor, RETURN};
use super::roms::Rom;
use crate::tests::dumps;

const TEXT: u16 = 0x3101;
/// A routine that takes more cycles than this will never return.
const MOST_CYCLES: u64 = 5_000_000;

pub struct Bench {
    pub rom: &'static Rom,
    pub processor: Box<dyn Processor>,
    pub memory: FlatMemory,
}

impl Bench {
    /// Nothing, if `BASIC_ROMS` is not set.
    pub fn new(rom: &'static Rom) -> Option<Self> {
        let dumps = dumps()?;
        let mut bench = Self { rom, processor: (rom.processor)(), memory: FlatMemory::default() };
        for &(chip, address) in rom.chips {
            bench.memory.load(address, dumps.find(chip).unwrap());
        }
        for &(from, to, length) in rom.copies {
            bench.memory.0.copy_within(usize::from(from)..usize::from(from + length), to.into());
        }
        for &(address, code) in rom.hooks {
            bench.memory.load(address, code);
        }
        Some(bench)
    }

    pub fn bytes(&self, address: u16, length: usize) -> &[u8] {
        &self.memory.0[address.into()..][..length]
    }

    fn array<const N: usize>(&self, address: u16) -> [u8; N] {
        self.bytes(address, N).try_into().unwrap()
    }

    /// Runs a routine, and returns its cycles.
    pub fn call(&mut self, routine: u16, given: Given) -> Result<u64, NumberError> {
        self.processor.enter(&mut self.memory, routine, given);
        let mut total = 0;
        while total < MOST_CYCLES {
            let (cycles, next) = self.processor.advance(&mut self.memory);
            total += u64::from(cycles);
            if next == RETURN || Some(next) == self.rom.compared {
                return Ok(total);
            }
            if next == self.rom.error_handler {
                let known = self.rom.error_codes.iter().find(|(code, _)| *code == self.processor.error_code());
                return Err(known.expect("an arithmetic error").1);
            }
        }
        panic!("the routine at {routine:04X} does not return");
    }

    fn write_unpacked(&mut self, address: u16, x: Accumulator) {
        let [a, b, c, d] = x.mantissa().to_be_bytes();
        self.memory.load(address, &[x.exponent(), a, b, c, d, x.sign_byte()]);
    }

    pub fn set_operands(&mut self, left: Accumulator, right: Accumulator) -> Given {
        let arithmetic = self.rom.arithmetic;
        if let Some(unpacked) = &self.rom.unpacked {
            self.write_unpacked(self.rom.accumulator, right);
            self.write_unpacked(unpacked.operand, left);
            self.memory.load(unpacked.signs_compared, &[left.sign_byte() ^ right.sign_byte()]);
            self.memory.load(unpacked.rounding_byte, &[right.rounding_byte()]);
        } else {
            self.memory.load(self.rom.accumulator, &arithmetic.pack(right).0[..4]);
        }
        Given::Operands { exponent: right.exponent(), left_exponent: left.exponent(), left: arithmetic.pack(left) }
    }

    pub fn set_accumulator(&mut self, x: Accumulator) -> Given {
        self.set_operands(Accumulator::default(), x)
    }

    pub fn set_stored(&mut self, number: Stored) -> Given {
        self.memory.load(OPERAND, &number.0);
        for &pointer in self.rom.operand_pointers {
            self.memory.load(pointer, &OPERAND.to_be_bytes());
        }
        Given::Pointer(number)
    }

    /// Fetches the first character, as the caller of the routine that reads a number does.
    pub fn set_text(&mut self, text: &[u8]) -> Given {
        self.memory.load(TEXT, &[text, &[0]].concat());
        if let Some((fetch, pointer)) = self.rom.fetch {
            self.memory.load(pointer, &self.processor.word((TEXT - 1).to_le_bytes()).to_le_bytes());
            self.call(fetch, Given::AsLeft).unwrap();
        }
        Given::Text(text[0], TEXT)
    }

    pub fn text_offset(&self) -> usize {
        let in_memory = self.rom.fetch.map(|(_, pointer)| self.processor.word(self.array(pointer)));
        (in_memory.or(self.processor.text_pointer()).unwrap() - TEXT).into()
    }

    pub fn accumulator(&self) -> Accumulator {
        let Some(unpacked) = &self.rom.unpacked else {
            return self.rom.arithmetic.unpack(Stored(self.array(self.rom.accumulator)));
        };
        let [exponent, a, b, c, d, sign] = self.array(self.rom.accumulator);
        let [rounding] = self.array(unpacked.rounding_byte);
        Accumulator::from_parts(sign, exponent, u32::from_be_bytes([a, b, c, d]), rounding)
    }

    pub fn stored(&self) -> Stored {
        Stored(self.array(OPERAND))
    }

    pub fn integer(&self) -> i32 {
        self.processor.integer().unwrap_or_else(|| i32::from_be_bytes(self.array(self.rom.accumulator + 1)))
    }

    pub fn written_text(&self) -> Vec<u8> {
        self.bytes(self.rom.text_buffer, 20).iter().copied().take_while(|&byte| byte != 0).collect()
    }
}
