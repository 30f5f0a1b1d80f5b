//! Times each statement of a program on the Spectrum's ROM, with no interrupts.

use basic_chips::cpu::{Bus, PortBus, Z80, Z80Bus, Z80Cycle};
use basic_chips::sinclair::ula;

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

const LINE_STATES: u64 = 224;
/// More than any of the programs puts on the machine stack.
const STACK_SIZE: u16 = 1000;

/// T-states, then the stall during the picture for each reach of contended memory.
pub type Timing = [u64; 5];

/// Keeps one clock for each reach, on a screen that has nothing but picture lines.
struct Memory {
    bytes: Vec<u8>,
    clocks: Timing,
}

/// Runs the program that is in `memory`, from `phase` T-states into a line. Whatever waits for keys gets `keys`, round and round.
pub fn time_statements(rom: &[u8], mut memory: Vec<u8>, keys: &[u8], most: usize, phase: u64) -> Vec<Timing> {
    memory[..rom.len()].copy_from_slice(rom);
    let mut memory = Memory { bytes: memory, clocks: [phase; 5] };
    let (hl, sp) = (memory.word(PROG), memory.word(ERR_SP));
    let mut cpu = Z80 { pc: LINE_USE, hl, sp, iy: ERR_NR, i: 0x3F, ..Z80::default() };
    let (mut starts, mut keys) = (Vec::new(), keys.iter().cycle());
    while starts.len() <= most && cpu.pc != REPORT {
        match cpu.pc {
            STATEMENT => starts.push(memory.clocks),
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
    let timing = |pair: &[Timing]| {
        let elapsed = |clock: usize| pair[1][clock] - pair[0][clock];
        std::array::from_fn(|clock| if clock == 0 { elapsed(0) } else { elapsed(clock) - elapsed(0) })
    };
    starts.windows(2).map(timing).collect()
}

impl Memory {
    fn word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.bytes[usize::from(address)], self.bytes[usize::from(address) + 1]])
    }

    /// The first of the clocks for which an address is contended.
    fn first_clock(&self, address: u16) -> usize {
        let ramtop = self.word(RAMTOP);
        let ends =
            [(ula::BITMAP, 5), (self.word(PROG), 1), (self.word(VARS), 2), (ramtop - STACK_SIZE, 3), (ramtop, 4)];
        ends.into_iter().find(|&(end, _)| address < end).map_or(5, |(_, clock)| clock)
    }

    fn spend(&mut self, first_contended: usize, states: u64) {
        for (index, clock) in self.clocks.iter_mut().enumerate() {
            *clock += states
                + if index >= first_contended { ula::wait(ula::PICTURE.start + *clock % LINE_STATES) } else { 0 };
        }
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
            return self.spend(self.first_clock(address), cycle.states().into());
        }
        let by_address = if ula::is_contended(address) { 1 } else { 5 };
        self.spend(by_address, 1);
        if address & 1 == 0 { self.spend(1, 3) } else { (0..3).for_each(|_| self.spend(by_address, 1)) }
    }
}
