//! Programs that test the processor that runs them. Each function says whether the program passed.

use std::io::{self, Write};

use basic_chips::cpu::{FlatMemory, Intel8080, Mos6502, Z80};

/// Klaus Dormann's functional test of the 6502, as built in its repository. It ends in a jump to itself.
pub fn dormann(image: &[u8], out: &mut impl Write) -> io::Result<bool> {
    const START: u16 = 0x400;
    const SUCCESS: u16 = 0x3469;
    let (mut cpu, mut memory) = (Mos6502 { pc: START, ..Mos6502::default() }, FlatMemory::default());
    memory.load(0, image);
    let (mut previous, mut cycles) = (None, 0u64);
    while previous.replace(cpu.pc) != Some(cpu.pc) {
        cycles += u64::from(cpu.step(&mut memory));
    }
    let verdict = if cpu.pc == SUCCESS { "passed" } else { "failed" };
    writeln!(out, "{verdict} at {:04X} after {cycles} cycles", cpu.pc)?;
    Ok(cpu.pc == SUCCESS)
}

/// An instruction exerciser for CP/M, such as zexall.
pub fn cp_m_program(processor: &str, program: &[u8], out: &mut impl Write) -> io::Result<bool> {
    if processor == "8080" {
        let mut cpu = Intel8080 { pc: START, ..Intel8080::default() };
        run_under_cp_m(program, out, |memory| (cpu.step(memory), cpu.pc, cpu.bc, cpu.de))
    } else {
        let mut cpu = Z80 { pc: START, ..Z80::default() };
        run_under_cp_m(program, out, |memory| (cpu.step(memory), cpu.pc, cpu.bc, cpu.de))
    }
}

const WARM_START: u16 = 0;
const SYSTEM_CALL: u16 = 5;
const START: u16 = 0x100;
const PRINT_CHARACTER: u8 = 2;
const PRINT_STRING: u8 = 9;

/// `step` runs an instruction, and gives its cycles and then PC, BC and DE.
fn run_under_cp_m(
    program: &[u8],
    out: &mut impl Write,
    mut step: impl FnMut(&mut FlatMemory) -> (u32, u16, u16, u16),
) -> io::Result<bool> {
    let (mut memory, mut printed, mut total) = (FlatMemory::default(), Vec::new(), 0u64);
    memory.load(SYSTEM_CALL, &[0xc9, 0x00, 0xf0]); // RET, and the top of memory
    memory.load(START, program);
    loop {
        let (cycles, pc, bc, de) = step(&mut memory);
        total += u64::from(cycles);
        match (pc, bc as u8) {
            (WARM_START, _) => break,
            (SYSTEM_CALL, PRINT_CHARACTER) => printed.push(de as u8),
            (SYSTEM_CALL, PRINT_STRING) => {
                printed.extend(memory.0[de.into()..].iter().take_while(|&&byte| byte != b'$'))
            }
            _ => {}
        }
    }
    let text = String::from_utf8_lossy(&printed).replace('\r', "");
    writeln!(out, "{text}\n{total} cycles")?;
    Ok(text.contains("complete") && !text.contains("ERROR"))
}
