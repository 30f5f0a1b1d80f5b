//! Programs that test the processor that runs them, each with as much of its operating system as it calls.

use basic_chips::cpu::{Bus, FlatMemory, Intel8080, Mc6809, Mos6502, PortBus, Z80, Z80Bus};

use crate::listing::latin1;

/// Twice the length of zexall, the longest: a program that goes on beyond this is lost.
const MOST_CYCLES: u64 = 100_000_000_000;

/// How a program ended.
pub struct Ending {
    pub passed: bool,
    pub printed: String,
    pub cycles: u64,
}

enum Progress {
    Cycles(u32),
    Finished,
    Stuck,
}

/// Calls `step` until the program ends. If it finishes, what it has printed says whether it `passed`.
fn run(mut step: impl FnMut(&mut Vec<u8>) -> Progress, passed: impl Fn(&str) -> bool) -> Ending {
    let (mut printed, mut cycles) = (Vec::new(), 0);
    let finished = loop {
        match step(&mut printed) {
            Progress::Cycles(spent) if cycles < MOST_CYCLES => cycles += u64::from(spent),
            progress => break matches!(progress, Progress::Finished),
        }
    };
    let lines = latin1(&printed).replace('\r', "\n");
    let printed = lines.replace(|character: char| character != '\n' && !(' '..='~').contains(&character), "");
    Ending { passed: finished && passed(&printed), printed, cycles }
}

fn loaded(address: u16, program: &[u8]) -> FlatMemory {
    let mut memory = FlatMemory::default();
    memory.load(address, program);
    memory
}

fn text_at(memory: &FlatMemory, address: u16, end: u8) -> impl Iterator<Item = u8> {
    memory.0[address.into()..].iter().copied().take_while(move |&byte| byte != end)
}

/// Klaus Dormann's functional test of the 6502, as built in its repository. It ends in a jump to itself.
pub fn dormann(image: &[u8]) -> Ending {
    const START: u16 = 0x400;
    const SUCCESS: u16 = 0x3469;
    let (mut cpu, mut memory, mut previous) = (Mos6502 { pc: START, ..Mos6502::default() }, loaded(0, image), None);
    let step = |printed: &mut Vec<u8>| match cpu.pc {
        SUCCESS => Progress::Finished,
        pc if previous.replace(pc) == Some(pc) => {
            printed.extend(format!("trapped at {pc:04X}").bytes());
            Progress::Stuck
        }
        _ => Progress::Cycles(cpu.step(&mut memory)),
    };
    run(step, |_| true)
}

/// One of Wolfgang Lorenz's tests of a C64's instructions. It loads the next if it passes, or else waits for a key.
pub fn lorenz(file: &[u8]) -> Ending {
    const START: u16 = 0x801;
    const PRINT: u16 = 0xffd2;
    const LOAD: u16 = 0xe16f;
    const READ_KEY: u16 = 0xffe4;
    const INTERRUPT: u16 = 0xff48;
    const BREAK_VECTOR: u16 = 0x316;
    let mut memory = loaded(START, file.get(2..).unwrap_or_default());
    memory.load(0xfffe, &INTERRUPT.to_le_bytes());
    let mut cpu = Mos6502 { pc: START, sp: 0xfd, ..Mos6502::default() };
    let step = |printed: &mut Vec<u8>| match cpu.pc {
        LOAD => Progress::Finished,
        PRINT => {
            printed.push(cpu.a);
            cpu.return_from_subroutine(&mut memory);
            Progress::Cycles(0)
        }
        INTERRUPT => {
            [cpu.a, cpu.x, cpu.y].into_iter().for_each(|register| cpu.push(&mut memory, register));
            cpu.pc = u16::from_le_bytes([memory.read(BREAK_VECTOR), memory.read(BREAK_VECTOR + 1)]);
            Progress::Cycles(0)
        }
        pc if cpu.jammed || pc == READ_KEY || pc == 0 => Progress::Stuck,
        _ => Progress::Cycles(cpu.step(&mut memory)),
    };
    run(step, |printed| printed.contains("OK"))
}

/// The processors that run CP/M.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum CpMProcessor {
    #[value(name = "8080")]
    Intel8080,
    Z80,
}

/// An instruction exerciser for CP/M, such as zexall.
pub fn cp_m_program(processor: CpMProcessor, program: &[u8]) -> Ending {
    match processor {
        CpMProcessor::Intel8080 => {
            let mut cpu = Intel8080 { pc: CP_M_START, ..Intel8080::default() };
            run_under_cp_m(program, |memory| (cpu.step(memory), cpu.pc, cpu.bc, cpu.de))
        }
        CpMProcessor::Z80 => {
            let mut cpu = Z80 { pc: CP_M_START, ..Z80::default() };
            run_under_cp_m(program, |memory| (cpu.step(memory), cpu.pc, cpu.bc, cpu.de))
        }
    }
}

const CP_M_START: u16 = 0x100;

/// `instruction` runs one, and gives its cycles and then PC, BC and DE.
fn run_under_cp_m(program: &[u8], mut instruction: impl FnMut(&mut FlatMemory) -> (u32, u16, u16, u16)) -> Ending {
    const WARM_START: u16 = 0;
    const SYSTEM_CALL: u16 = 5;
    const PRINT_CHARACTER: u8 = 2;
    const PRINT_STRING: u8 = 9;
    let mut memory = loaded(CP_M_START, program);
    memory.load(SYSTEM_CALL, &[0xc9, 0x00, 0xf0]); // RET, and the top of memory
    let step = |printed: &mut Vec<u8>| {
        let (cycles, pc, bc, de) = instruction(&mut memory);
        match (pc, bc as u8) {
            (WARM_START, _) => return Progress::Finished,
            (SYSTEM_CALL, PRINT_CHARACTER) => printed.push(de as u8),
            (SYSTEM_CALL, PRINT_STRING) => printed.extend(text_at(&memory, de, b'$')),
            _ => {}
        }
        Progress::Cycles(cycles)
    };
    run(step, |printed| printed.contains("complete") && !printed.contains("ERROR"))
}

/// A tape of Patrik Rak's z80test, whose last block is the code.
pub fn z80test(mut tape: &[u8]) -> Ending {
    const START: u16 = 0x8000;
    const EXIT: u16 = 0;
    const PRINT: u16 = 0x10;
    const OPEN_CHANNEL: u16 = 0x1601;
    let mut block = tape;
    while let Some(parts) =
        tape.split_first_chunk().and_then(|(size, rest)| rest.split_at_checked(u16::from_le_bytes(*size).into()))
    {
        (block, tape) = parts;
    }
    let mut bus = NoKeyDown(loaded(START, block.get(1..).unwrap_or_default()));
    let mut cpu = Z80 { sp: START, ..Z80::default() };
    cpu.call(&mut bus, START, EXIT);
    let step = |printed: &mut Vec<u8>| match cpu.pc {
        EXIT => Progress::Finished,
        PRINT | OPEN_CHANNEL => {
            printed.push(cpu.a);
            cpu.return_from_subroutine(&mut bus);
            Progress::Cycles(0)
        }
        _ => Progress::Cycles(cpu.step(&mut bus)),
    };
    run(step, |printed| printed.contains("all tests passed"))
}

/// RAM, with the ports of a Spectrum at rest.
struct NoKeyDown(FlatMemory);

impl Bus for NoKeyDown {
    fn read(&mut self, address: u16) -> u8 {
        self.0.read(address)
    }

    fn write(&mut self, address: u16, value: u8) {
        self.0.write(address, value);
    }
}

impl PortBus for NoKeyDown {
    fn input(&mut self, port: u16) -> u8 {
        if port & 1 == 0 { 0xbf } else { 0xff }
    }

    fn output(&mut self, _port: u16, _value: u8) {}
}

impl Z80Bus for NoKeyDown {}

/// Wolfgang Schwotzer's test of the 6809, a FLEX command: records of a 2, an address, a length and the bytes.
pub fn flex_program(mut file: &[u8]) -> Ending {
    const START: u16 = 0x8100;
    const WARM_START: u16 = 0xcd03;
    const PRINT_STRING: u16 = 0xcd1e;
    const END_OF_TEXT: u8 = 4;
    let (mut cpu, mut memory) = (Mc6809 { pc: START, s: 0xc700, ..Mc6809::default() }, FlatMemory::default());
    while let [2, high, low, size, rest @ ..] = file {
        let bytes;
        (bytes, file) = rest.split_at(rest.len().min((*size).into()));
        memory.load(u16::from_be_bytes([*high, *low]), bytes);
    }
    let step = |printed: &mut Vec<u8>| match cpu.pc {
        WARM_START => Progress::Finished,
        PRINT_STRING => {
            printed.extend(text_at(&memory, cpu.x, END_OF_TEXT).chain([b'\n']));
            cpu.return_from_subroutine(&mut memory);
            Progress::Cycles(0)
        }
        pc if cpu.jammed || pc < START => Progress::Stuck,
        _ => Progress::Cycles(cpu.step(&mut memory)),
    };
    run(step, |printed| printed.starts_with("All Tests"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cp_m_program_is_judged_by_what_it_prints() {
        let printing = |text: &str| {
            let code = [0x0e, 9, 0x11, 0x0b, 0x01, 0xcd, 5, 0, 0xc3, 0, 0]; // prints what follows, and exits
            cp_m_program(CpMProcessor::Z80, &[&code, text.as_bytes()].concat())
        };
        assert!(printing("Tests complete$").passed);
        assert!(!printing("ERROR Tests complete$").passed);
    }
}
