//! The routines for machine code that have the same effect on memory and the registers in both ROMs.

use basic_chips::cpu::Z80;
use basic_vm::sinclair::{Basic, Result};

/// BC-SPACES: adds BC bytes to the workspace, with DE at the first and HL at the last.
pub fn reserve(basic: &mut Basic, cpu: &mut Z80) -> Result<()> {
    cpu.de = basic.reserve(cpu.bc)?;
    cpu.hl = cpu.de.wrapping_add(cpu.bc).wrapping_sub(1);
    Ok(())
}

/// MAKE-ROOM: opens a gap at HL, and leaves HL just before it and DE at its last byte.
pub fn make_room(basic: &mut Basic, cpu: &mut Z80, length: u16) -> Result<()> {
    basic.make_room(cpu.hl, length)?;
    cpu.hl = cpu.hl.wrapping_sub(1);
    (cpu.de, cpu.bc) = (cpu.hl.wrapping_add(length), 0);
    Ok(())
}

/// STK-FETCH: takes the five bytes on top of the calculator's stack into A, E, D, C and B.
pub fn fetch(basic: &mut Basic, cpu: &mut Z80) {
    let [a, e, d, c, b] = basic.pop().to_bytes();
    (cpu.a, cpu.de, cpu.bc) = (a, u16::from_le_bytes([e, d]), u16::from_le_bytes([c, b]));
}
