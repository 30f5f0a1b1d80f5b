//! What the public suites in docs/fidelity.md leave out (interrupts, whose expected values are the data sheets'), and
//! the corners that only those suites reach.

use super::condition_codes::{CARRY, IRQ_MASK};
use super::{Bus, FlatMemory, Intel8080, Mc6803, Mc6809, Mos6502, Z80};

const HANDLER: u16 = 0x4040;

/// `code` at address 0, and every vector at the top of memory pointing to `HANDLER`.
fn memory(code: &[u8]) -> FlatMemory {
    let mut memory = FlatMemory::default();
    memory.load(0, code);
    memory.load(0xfff0, &[0x40; 16]);
    memory
}

#[test]
fn the_6502_takes_an_interrupt_in_seven_cycles_and_masks_the_next() {
    let (mut cpu, bus) = (Mos6502 { pc: 0x1234, ..Mos6502::default() }, &mut memory(&[]));
    assert_eq!((cpu.irq(bus), cpu.pc), (7, HANDLER));
    assert_eq!(bus.0[0x1fd..0x200], [0x20, 0x34, 0x12], "the break flag is clear");
    assert_eq!((cpu.irq(bus), cpu.nmi(bus)), (0, 7));
}

#[test]
fn the_6502_spends_a_cycle_to_index_across_a_page() {
    let load_indexed = |x| Mos6502 { x, ..Mos6502::default() }.step(&mut memory(&[0xbd, 0xff, 0x10]));
    assert_eq!([0, 1].map(load_indexed), [4, 5]);
}

#[test]
fn the_z80_takes_no_interrupt_straight_after_ei_and_returns_past_a_halt() {
    let (mut cpu, bus) = (Z80 { sp: 0x8000, interrupt_mode: 1, ..Z80::default() }, &mut memory(&[0xfb, 0x76]));
    cpu.step(bus);
    assert_eq!(cpu.irq(bus), 0);
    assert_eq!([cpu.step(bus), cpu.step(bus), cpu.irq(bus)], [4, 4, 13]);
    assert_eq!((cpu.pc, cpu.pop(bus), cpu.halted, cpu.iff1), (0x38, 2, false, false));
}

#[test]
fn the_z80_finds_its_mode_2_vector_at_the_end_of_the_page() {
    let mut cpu = Z80 { sp: 0x8000, i: 0x90, interrupt_mode: 2, iff1: true, ..Z80::default() };
    let bus = &mut memory(&[]);
    bus.load(0x90ff, &[0x34, 0x12]);
    assert_eq!((cpu.irq(bus), cpu.pc), (19, 0x1234));
}

#[test]
fn the_z80_remembers_across_an_nmi_that_interrupts_were_enabled() {
    let (mut cpu, bus) = (Z80 { sp: 0x8000, iff1: true, iff2: true, ..Z80::default() }, &mut memory(&[]));
    bus.load(0x66, &[0xed, 0x45]); // RETN
    assert_eq!((cpu.nmi(bus), cpu.iff1), (11, false));
    assert_eq!((cpu.step(bus), cpu.pc, cpu.iff1), (14, 0, true));
}

#[test]
fn an_index_prefix_does_not_change_what_scf_does() {
    let flags_after = |code: &[u8]| {
        let mut cpu = Z80 { f: 0x28, fresh_flags: 0x28, ..Z80::default() };
        cpu.step(&mut memory(code));
        cpu.f
    };
    assert_eq!([flags_after(&[0x37]), flags_after(&[0xdd, 0x37])], [Z80::CARRY; 2]);
}

#[test]
fn the_8080_exchanges_in_four_states() {
    let mut cpu = Intel8080 { de: 1, hl: 2, ..Intel8080::default() };
    assert_eq!((cpu.step(&mut memory(&[0xeb])), cpu.de, cpu.hl), (4, 2, 1));
}

#[test]
fn the_6809_stacks_everything_for_irq_and_three_bytes_for_firq() {
    let (start, bus) = (Mc6809 { s: 0x8000, pc: 0x1234, ..Mc6809::default() }, &mut memory(&[]));
    let (mut slow, mut fast) = (start.clone(), start.clone());
    assert_eq!((slow.irq(bus), slow.pc, start.s - slow.s), (19, HANDLER, 12));
    assert_eq!((slow.return_from_interrupt(bus), slow.pc), (15, start.pc));
    assert_eq!((fast.firq(bus), fast.irq(bus), start.s - fast.s), (10, 0, 3));
    assert_eq!((fast.return_from_interrupt(bus), fast.pc), (6, start.pc));
}

#[test]
fn a_masked_interrupt_ends_the_6809s_sync() {
    let (mut cpu, bus) = (Mc6809 { cc: IRQ_MASK, ..Mc6809::default() }, &mut memory(&[0x13]));
    cpu.step(bus);
    assert_eq!((cpu.step(bus), cpu.syncing), (1, true));
    assert_eq!((cpu.irq(bus), cpu.syncing, cpu.pc), (0, false, 1));
}

#[test]
fn the_6809_has_near_copies_of_dec_and_clr_and_widens_with_ones() {
    let after = |code: &[u8], cc| {
        let mut cpu = Mc6809 { a: 5, dp: 0x28, cc, ..Mc6809::default() };
        cpu.step(&mut memory(code));
        (cpu.a, cpu.cc & CARRY, cpu.x)
    };
    assert_eq!(after(&[0x4b], 0), (4, CARRY, 0));
    assert_eq!(after(&[0x4e], CARRY), (0, CARRY, 0));
    assert_eq!(after(&[0x1f, 0xb1], 0), (5, 0, 0xff28));
    assert_eq!(after(&[0x1e, 0x08], 0), (0xff, 0, 0), "EXG D,A writes D last");
}

#[test]
fn the_6803_stacks_its_registers_once_for_wai() {
    let (mut cpu, bus) = (Mc6803 { sp: 0x8000, ..Mc6803::default() }, &mut memory(&[0x3e]));
    assert_eq!([cpu.step(bus), cpu.step(bus), cpu.irq(bus, 0xfff8)], [9, 1, 4]);
    assert_eq!((cpu.pc, cpu.sp, bus.read(0x8000)), (HANDLER, 0x8000 - 7, 1));
}

#[test]
fn motorolas_processors_take_an_nmi_whatever_the_mask() {
    let mut mc6809 = Mc6809 { s: 0x8000, cc: 0xff, ..Mc6809::default() };
    assert_eq!((mc6809.nmi(&mut memory(&[])), mc6809.pc), (19, HANDLER));
    let mut mc6803 = Mc6803 { sp: 0x8000, cc: 0xff, ..Mc6803::default() };
    assert_eq!((mc6803.nmi(&mut memory(&[])), mc6803.pc), (12, HANDLER));
}

#[test]
fn motorolas_processors_stop_at_an_undefined_instruction() {
    for code in [&[0x87][..], &[0xa6, 0x87], &[0x10, 0xc3]] {
        let mut cpu = Mc6809::default();
        cpu.step(&mut memory(code));
        assert_eq!((cpu.jammed, cpu.pc), (true, 0), "{code:x?}");
    }
    for opcode in [0x00, 0x41, 0x7b] {
        let mut cpu = Mc6803::default();
        cpu.step(&mut memory(&[opcode]));
        assert_eq!((cpu.jammed, cpu.pc), (true, 0), "{opcode:x}");
    }
}
