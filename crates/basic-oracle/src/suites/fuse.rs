//! The Z80 tests of the Fuse emulator, which also say what is on the address bus whenever a Spectrum could contend it.

use basic_chips::cpu::{Bus, FlatMemory, PortBus, Z80, Z80Bus, Z80Cycle};

use super::processors::Processor;
use super::score::{Score, first_difference};

/// The numbers on a test's two lines of registers, which end with the states to run for.
const REGISTERS: [&str; 17] =
    ["af", "bc", "de", "hl", "af_", "bc_", "de_", "hl_", "ix", "iy", "sp", "pc", "i", "r", "iff1", "iff2", "im"];

/// The machine before or after a test.
#[derive(Default)]
struct State {
    registers: Vec<u16>,
    halted: bool,
    states: u32,
    ram: Vec<(u16, u8)>,
    /// When each cycle on memory began, and its address.
    cycles: Vec<(u32, u16)>,
}

impl State {
    fn registers(&self) -> impl Iterator<Item = (&str, u16)> {
        REGISTERS.into_iter().zip(self.registers.iter().copied())
    }
}

/// Runs the tests of `tests.in` against `tests.expected`. None if they cannot be read.
pub fn fuse(tests: &str, expected: &str) -> Option<Score> {
    let mut score = Score::default();
    for ((name, before), (expected_name, after)) in read(tests)?.into_iter().zip(read(expected)?) {
        if name != expected_name {
            return None;
        }
        score.count(name, fault(&before, &after));
    }
    Some(score)
}

fn read(file: &str) -> Option<Vec<(&str, State)>> {
    file.split("\n\n")
        .filter_map(|test| test.trim().split_once('\n'))
        .map(|(name, rest)| Some((name, state(rest)?)))
        .collect()
}

fn state(text: &str) -> Option<State> {
    let hex = |word: &&str| u16::from_str_radix(word, 16).ok();
    let mut state = State::default();
    for line in text.lines() {
        match line.split_whitespace().collect::<Vec<_>>().as_slice() {
            [time, "MC", address] => state.cycles.push((time.parse().ok()?, hex(address)?)),
            [_, "MR" | "MW" | "PR" | "PW" | "PC", ..] | ["-1"] => {}
            [address, bytes @ .., "-1"] => {
                for (offset, byte) in (0..).zip(bytes) {
                    state.ram.push((hex(address)?.wrapping_add(offset), hex(byte)? as u8));
                }
            }
            pairs if state.registers.is_empty() => state.registers = pairs.iter().map(hex).collect::<Option<_>>()?,
            [others @ .., halted, states] => {
                state.registers.extend(others.iter().map_while(hex));
                (state.halted, state.states) = (*halted == "1", states.parse().ok()?);
            }
            _ => return None,
        }
    }
    (state.registers.len() == REGISTERS.len()).then_some(state)
}

fn fault(before: &State, after: &State) -> Option<String> {
    let (mut cpu, mut bus) = (Z80::default(), Witness::default());
    cpu.set(before.registers());
    before.ram.iter().for_each(|&(address, byte)| bus.write(address, byte));
    while bus.states < before.states {
        cpu.step(&mut bus);
    }
    cpu.pc = cpu.pc.wrapping_sub(cpu.halted.into()); // Fuse stays on the HALT
    let checks = [
        (bus.states == after.states && cpu.halted == after.halted, "the count of cycles"),
        (bus.cycles == after.cycles, "the use of the bus"),
        (after.ram.iter().all(|&(address, byte)| bus.read(address) == byte), "memory"),
    ];
    first_difference(&checks).or_else(|| cpu.mismatch(after.registers()))
}

#[derive(Default)]
struct Witness {
    memory: FlatMemory,
    states: u32,
    cycles: Vec<(u32, u16)>,
}

impl Bus for Witness {
    fn read(&mut self, address: u16) -> u8 {
        self.memory.read(address)
    }

    fn write(&mut self, address: u16, value: u8) {
        self.memory.write(address, value);
    }
}

impl PortBus for Witness {
    fn input(&mut self, port: u16) -> u8 {
        (port >> 8) as u8
    }

    fn output(&mut self, _port: u16, _value: u8) {}
}

impl Z80Bus for Witness {
    fn begin_cycle(&mut self, cycle: Z80Cycle, address: u16) {
        if cycle != Z80Cycle::Port {
            self.cycles.push((self.states, address));
        }
        self.states += cycle.states();
    }
}
