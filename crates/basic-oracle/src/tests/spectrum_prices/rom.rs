//! Times each statement of a program on the Spectrum's ROM, with no interrupts.

use basic_chips::cpu::{Bus, Z80};
use basic_chips::sinclair::ula;

use crate::tests::timed_memory::{Accesses, TimedMemory};

const LINE_USE: u16 = 0x1BBF;
const STATEMENT: u16 = 0x1B32;
const REPORT: u16 = 0x1303;
const BEEPER: u16 = 0x03B5;
const PAUSE_LOOP: u16 = 0x1F3D;
const KEY_INPUT: u16 = 0x10A8;

const LAST_K: u16 = 23560;
const ERR_NR: u16 = 23610;
const FLAGS: u16 = 23611;
const ERR_SP: u16 = 23613;
const VARS: u16 = 23627;
const PROG: u16 = 23635;
const RAMTOP: u16 = 23730;

/// What counts as the machine stack, below RAMTOP. No random program fills it.
const STACK_SIZE: u16 = 1000;

/// T-states, then the stall during the picture for each reach of contended memory.
pub type Timing = [f64; 5];

/// Runs the program that is in `image`, a copy of all memory. Whatever waits for keys gets `keys`, round and round.
pub fn time_statements(rom: &[u8], image: &[u8], keys: &[u8], most: usize) -> Vec<Timing> {
    let mut memory = TimedMemory::new(first_reach);
    memory.load(0, image);
    memory.load(0, rom);
    let (hl, sp) = (memory.word(PROG), memory.word(ERR_SP));
    let mut cpu = Z80 { pc: LINE_USE, hl, sp, iy: ERR_NR, i: 0x3F, ..Z80::default() };
    let (mut stretches, mut keys) = (Vec::new(), keys.iter().cycle());
    while stretches.len() <= most && cpu.pc != REPORT {
        match cpu.pc {
            STATEMENT => stretches.push(std::mem::take(&mut memory.accesses)),
            BEEPER => cpu.return_from_subroutine(&mut memory),
            PAUSE_LOOP => cpu.bc = 1,
            KEY_INPUT => {
                memory.write(LAST_K, *keys.next().unwrap());
                memory.bytes[usize::from(FLAGS)] |= 0x20;
            }
            _ => {}
        }
        cpu.step(&mut memory);
        cpu.halted = false;
    }
    let timing = |work: &Accesses| {
        let [system, text, data, stack] = [0, 1, 2, 3].map(|reach| work.mean_stall(reach));
        [work.states() as f64, system, text, data, stack]
    };
    // The first is what led up to the first statement.
    stretches.iter().skip(1).map(timing).collect()
}

/// The first reach of contended memory that takes in an address.
fn first_reach(memory: &TimedMemory, address: u16) -> Option<usize> {
    let ramtop = memory.word(RAMTOP);
    let ends = [memory.word(PROG), memory.word(VARS), ramtop - STACK_SIZE, ramtop];
    ends.into_iter().position(|end| address < end).filter(|_| address >= ula::BITMAP)
}
