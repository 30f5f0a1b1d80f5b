//! Machine code: the Z80 on the Spectrum's bus, with every wait that the ULA gives it.

use basic_chips::cpu::{Bus, PortBus, Z80, Z80Bus, Z80Cycle};
use basic_chips::sinclair::ula;
use basic_time::Cycles;
use basic_vm::sinclair::Result;

use super::addresses::{ERR_NR, ERR_SP, FLAGS, STKEND};
use super::firmware::Firmware;
use super::rom;
use super::task::{Call, Task};
use crate::sinclair::routines::{IS_NUMBER, follow_text_pointer};

/// Where USR's routine returns to: the ROM's routine that makes a number of BC.
const USR_RETURN: u16 = 0x2D2B;
/// Where a channel's routine returns to.
const CHANNEL_RETURN: u16 = 0x15FE;
/// The address in the ROM that a program's interrupt handler returns to.
const INTERRUPTED: u16 = 0x1B76;
/// HL' points into the calculator's code, and BASIC needs it kept.
const CALCULATOR_CODE: u16 = 0x2758;
/// The bytes that the ROM is taken to have on its stack when it calls a program's own routine (an estimate).
const STACK_IN_USE: u16 = 32;

/// Hands the processor over as USR does.
pub fn call_from_basic(firmware: &mut Firmware, address: u16) -> Task {
    firmware.catch_up();
    firmware.basic.work_out_variables();
    firmware.basic.ram[FLAGS] |= IS_NUMBER;
    firmware.basic.export_stack();
    let stack = firmware.basic.stack_pointer();
    let mut cpu = Z80 {
        a: address as u8,
        f: Z80::ZERO,
        bc: address,
        de: firmware.word(STKEND),
        hl: USR_RETURN,
        hl_alt: CALCULATOR_CODE,
        iy: ERR_NR,
        sp: stack,
        ..firmware.board.cpu.clone()
    };
    cpu.call(firmware, address, USR_RETURN);
    firmware.board.cpu = cpu;
    Task::Code(Call { back: USR_RETURN, stack, interrupted: None })
}

/// Returns from an error to the program's own handler, if it has put one where ERR_SP points.
pub fn call_error_handler(firmware: &mut Firmware) -> Option<Task> {
    let handler = firmware.basic.error_handler().filter(|_| !firmware.board.holds_escape())?;
    let stack = firmware.word(ERR_SP);
    firmware.catch_up();
    firmware.board.cpu = Z80 { pc: handler, sp: stack.wrapping_add(2), iy: ERR_NR, ..firmware.board.cpu.clone() };
    Some(Task::Code(Call { back: USR_RETURN, stack: u16::MAX, interrupted: None }))
}

/// The registers with which the ROM enters a program's own routine, while the tasks `under` wait for it.
fn within_rom(firmware: &mut Firmware, under: &[Task]) -> Z80 {
    firmware.basic.export_stack();
    let in_code = under.iter().any(|task| matches!(task, Task::Code(_)));
    let stack = if in_code { firmware.board.cpu.sp } else { firmware.basic.stack_pointer() };
    Z80 { sp: stack.wrapping_sub(STACK_IN_USE), iy: ERR_NR, halted: false, ..firmware.board.cpu.clone() }
}

/// Gives the processor to `cpu` until it returns to `back`, and keeps the registers and printing that it interrupts.
fn nest(firmware: &mut Firmware, cpu: Z80, back: u16) -> Task {
    let stack = cpu.sp.wrapping_add(2);
    let interrupted = (std::mem::replace(&mut firmware.board.cpu, cpu), std::mem::take(&mut firmware.board.spool));
    Task::Code(Call { back, stack, interrupted: Some(Box::new(interrupted)) })
}

/// Gives a character to a program's own output routine.
pub fn call_channel(firmware: &mut Firmware, under: &[Task], routine: u16, code: u8) -> Task {
    let mut cpu = Z80 { a: code, hl: routine, ..within_rom(firmware, under) };
    cpu.call(firmware, routine, CHANNEL_RETURN);
    nest(firmware, cpu, CHANNEL_RETURN)
}

/// Enters a program's own handler, for an interrupt that came while the ROM had the processor.
pub fn call_handler(firmware: &mut Firmware, under: &[Task]) -> Task {
    let mut cpu = Z80 { pc: INTERRUPTED, iff1: true, interrupt_deferred: false, ..within_rom(firmware, under) };
    cpu.irq(firmware);
    nest(firmware, cpu, INTERRUPTED)
}

/// Hands the processor back. What the code did to the interrupts stays.
pub fn finish(firmware: &mut Firmware, call: &mut Call) -> Result<()> {
    firmware.basic.import_stack();
    let Z80 { bc, i, interrupt_mode, iff1, iff2, .. } = firmware.board.cpu;
    let Some(interrupted) = call.interrupted.take() else {
        follow_text_pointer(firmware.basic, firmware.host);
        return firmware.basic.push_integer(bc);
    };
    let (cpu, spool) = *interrupted;
    (firmware.board.cpu, firmware.board.spool) = (Z80 { i, interrupt_mode, iff1, iff2, ..cpu }, spool);
    Ok(())
}

/// Runs until that time, the next frame, or the next jump into the ROM.
pub fn run(firmware: &mut Firmware, until: Cycles) {
    let mut cpu = std::mem::take(&mut firmware.board.cpu);
    let until = until.min(Cycles(firmware.board.inputs.next_time()));
    loop {
        cpu.step(firmware);
        let is_new_frame = firmware.board.clock.turn_frame();
        if firmware.board.clock.in_frame() < ula::INTERRUPT && cpu.irq(firmware) > 0 {
            firmware.board.interrupts += 1;
        }
        if is_new_frame || cpu.pc < rom::SIZE && !cpu.halted || firmware.board.now() >= until {
            break;
        }
    }
    firmware.board.cpu = cpu;
}

impl Bus for Firmware<'_> {
    #[inline]
    fn read(&mut self, address: u16) -> u8 {
        if address < rom::SIZE { self.board.rom.peek(address, self.host) } else { self.basic.ram[address] }
    }

    #[inline]
    fn write(&mut self, address: u16, value: u8) {
        Firmware::write(self, address, value);
    }
}

impl PortBus for Firmware<'_> {
    fn input(&mut self, port: u16) -> u8 {
        self.board.read_port(port, self.host)
    }

    fn output(&mut self, port: u16, value: u8) {
        self.board.write_port(port, value, self.host);
    }
}

impl Z80Bus for Firmware<'_> {
    #[inline]
    fn begin_cycle(&mut self, cycle: Z80Cycle, address: u16) {
        match cycle {
            Z80Cycle::Port => self.board.clock.access_port(address),
            Z80Cycle::Acknowledge => self.board.clock.pass(Cycles(cycle.states().into())),
            _ => self.board.clock.access(ula::is_contended(address), Cycles(cycle.states().into())),
        }
    }
}
