//! The routines for machine code that have the same effect on memory and the registers in both ROMs.

use basic_chips::cpu::Z80;
use basic_syntax::Type;
use basic_vm::sinclair::{Basic, Code, Devices, Error, Result};

use crate::host::Host;

/// In FLAGS: the last value was a number.
pub const IS_NUMBER: u8 = 0x40;
/// For a `PEEK` of the system variables that only the ROM's own code has a use for.
pub const NOT_KEPT_NOTE: &str = "the program reads one of BASIC's scratch variables, which basic-run does not keep";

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

/// Goes on from CH_ADD after the program may have moved it, or tells the user that we cannot.
pub fn follow_text_pointer(basic: &mut Basic, host: &mut dyn Host) {
    if !basic.follow_text_pointer() {
        host.note("the program moves CH_ADD into the middle of a statement, where basic-run does not follow it");
    }
}

/// SCANNING: stacks the value of the expression at CH_ADD, and says in bit 6 of FLAGS whether it is a number.
pub fn evaluate(basic: &mut Basic, devices: &mut dyn Devices, flags: u16) -> Result<Type> {
    let kind = basic.evaluate_for_machine_code(devices)?;
    basic.ram[flags] = basic.ram[flags] & !IS_NUMBER | if kind == Type::Number { IS_NUMBER } else { 0 };
    Ok(kind)
}

pub fn demand_type(found: Type, wanted: Type) -> Result<()> {
    if found == wanted {
        return Ok(());
    }
    Err(Error::new(Code::Nonsense, "machine code was given a string for a number, or a number for a string"))
}
