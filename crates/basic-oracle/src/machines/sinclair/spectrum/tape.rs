//! A Spectrum's tape, which stands in for the ROM's routines LD-BYTES and SA-BYTES and takes no time.
//!
//! A block is a flag, its bytes and a checksum. Both routines take the flag in A, the address in IX and the length in DE.

use std::collections::VecDeque;

use basic_chips::cpu::Z80;

use crate::memory::Memory;

const SAVE_BYTES: u16 = 0x04c2;
const LOAD_BYTES: u16 = 0x0556;
/// Both routines end here, to put back the border and enable interrupts.
const TAPE_DONE: u16 = 0x053f;
const RAM_START: u16 = 0x4000;

#[derive(Clone, Default)]
pub struct Tape {
    /// The blocks that are still to be read.
    pub blocks: VecDeque<Vec<u8>>,
    pub is_used: bool,
}

impl Tape {
    /// In a `.tap` file each block follows its length.
    pub fn new(mut file: &[u8]) -> Self {
        let mut tape = Self::default();
        while let &[low, high, ref rest @ ..] = file {
            let block;
            (block, file) = rest.split_at(rest.len().min(u16::from_le_bytes([low, high]).into()));
            tape.blocks.push_back(block.to_vec());
        }
        tape
    }

    /// Whether the ROM is about to listen, and there is no more to hear.
    pub fn has_run_out(&self, pc: u16) -> bool {
        pc == LOAD_BYTES && self.blocks.is_empty()
    }

    /// Does the work of either routine, if the processor is about to.
    #[inline]
    pub fn serve(&mut self, cpu: &mut Z80, memory: &mut Memory) {
        match cpu.pc {
            SAVE_BYTES => self.save(cpu, memory),
            LOAD_BYTES => self.load(cpu, memory),
            _ => return,
        }
        (cpu.pc, self.is_used) = (TAPE_DONE, true);
    }

    fn save(&mut self, cpu: &Z80, memory: &Memory) {
        let mut block = [vec![cpu.a], memory.read(cpu.ix, cpu.de)].concat();
        block.push(parity(&block));
        self.blocks.push_back(block);
    }

    /// With the carry flag clear it only verifies. It sets that flag if all is well.
    fn load(&mut self, cpu: &mut Z80, memory: &mut Memory) {
        let block = self.blocks.pop_front().unwrap_or_default();
        let mut is_intact = block.first() == Some(&cpu.a);
        if is_intact {
            is_intact = block.get(..usize::from(cpu.de) + 2).is_some_and(|read| parity(read) == 0);
            for &byte in block[1..].iter().take(cpu.de.into()) {
                if !cpu.flag(Z80::CARRY) {
                    is_intact &= memory[cpu.ix] == byte;
                } else if cpu.ix >= RAM_START {
                    memory[cpu.ix] = byte;
                }
                (cpu.ix, cpu.de) = (cpu.ix.wrapping_add(1), cpu.de - 1);
            }
        }
        cpu.set_flag(Z80::CARRY, is_intact);
    }
}

fn parity(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |parity, byte| parity ^ byte)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_with_another_flag_is_passed_over() {
        let (mut tape, mut memory) = (Tape::new(&[3, 0, 0, 9, 9, 3, 0, 0xff, 7, 0xf8]), Memory::zeroed());
        let outcomes = [(); 2].map(|()| {
            let mut cpu = Z80 { pc: LOAD_BYTES, a: 0xff, f: Z80::CARRY, ix: 0x8000, de: 1, ..Z80::default() };
            tape.serve(&mut cpu, &mut memory);
            (cpu.flag(Z80::CARRY), memory[0x8000])
        });
        assert_eq!(outcomes, [(false, 0), (true, 7)]);
    }
}
