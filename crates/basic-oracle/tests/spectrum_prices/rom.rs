//! Times each statement of a program on the Spectrum's ROM, with no interrupts.

use basic_chips::cpu::{Bus, PortBus, Z80, Z80Bus, Z80Cycle};
use basic_chips::sinclair::ula;

use crate::stall::Accesses;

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

/// More than any of the programs puts on the machine stack.
const STACK_SIZE: u16 = 1000;

/// The screen and the system variables are contended in every layout.
const ALWAYS: Option<usize> = Some(0);

/// T-states, then the stall during the picture for each reach of contended memory.
pub type Timing = [f64; 5];

struct Memory {
    bytes: Vec<u8>,
    accesses: Accesses,
}

/// Runs the program that is in `memory`. Whatever waits for keys gets `keys`, round and round.
pub fn time_statements(rom: &[u8], mut memory: Vec<u8>, keys: &[u8], most: usize) -> Vec<Timing> {
    memory[..rom.len()].copy_from_slice(rom);
    let mut memory = Memory { bytes: memory, accesses: Accesses::default() };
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

impl Memory {
    fn word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.bytes[usize::from(address)], self.bytes[usize::from(address) + 1]])
    }

    /// The first reach of contended memory that takes in an address.
    fn first_reach(&self, address: u16) -> Option<usize> {
        let ramtop = self.word(RAMTOP);
        let ends = [self.word(PROG), self.word(VARS), ramtop - STACK_SIZE, ramtop];
        ends.into_iter().position(|end| address < end).filter(|_| address >= ula::BITMAP)
    }
}

impl Bus for Memory {
    fn read(&mut self, address: u16) -> u8 {
        self.bytes[usize::from(address)]
    }

    fn write(&mut self, address: u16, value: u8) {
        if address >= ula::BITMAP {
            self.bytes[usize::from(address)] = value;
        }
    }
}

impl PortBus for Memory {
    fn input(&mut self, port: u16) -> u8 {
        if port & 1 == 0 { 0xBF } else { 0xFF }
    }

    fn output(&mut self, _port: u16, _value: u8) {}
}

impl Z80Bus for Memory {
    fn begin_cycle(&mut self, cycle: Z80Cycle, address: u16) {
        if cycle != Z80Cycle::Port {
            return self.accesses.add(self.first_reach(address), cycle.states().into());
        }
        let by_address = ALWAYS.filter(|_| ula::is_contended(address));
        self.accesses.add(by_address, 1);
        match address & 1 {
            0 => self.accesses.add(ALWAYS, 3),
            _ => (0..3).for_each(|_| self.accesses.add(by_address, 1)),
        }
    }
}
