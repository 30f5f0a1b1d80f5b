//! `EXEC` and `USR`, and the processor as machine code has it.

use basic_chips::cpu::Mc6809;
use basic_chips::tandy::{ClockRate, FastCycles};
use basic_vm::microsoft::{Argument, Error};

use super::entry_points::{NEXT_CHARACTER, THIS_CHARACTER};
use super::layout::{ACCUMULATOR, IRQ_HOOK, ROM_START, USR_TABLE, VALUE_TYPE, jump_to};
use super::{Coco, Firmware, costs};
use crate::tandy::{Arguments, Caller, Clock, Processor, Registers, Routine};

impl Processor for Coco {
    const BACK_IN_BASIC: u16 = 0x8302;

    fn routines(&self) -> &'static [Routine<Self>] {
        self.edition.routines
    }

    #[inline]
    fn registers(cpu: &mut Mc6809) -> Registers<'_> {
        Registers { a: &mut cpu.a, b: &mut cpu.b, x: &mut cpu.x, cc: &mut cpu.cc, pc: &mut cpu.pc }
    }

    fn processor(&self, stack: u16) -> Mc6809 {
        Mc6809 { s: stack, ..Mc6809::default() }
    }

    fn stack(cpu: &Mc6809) -> u16 {
        cpu.s
    }

    fn set_stack(cpu: &mut Mc6809, stack: u16) {
        cpu.s = stack;
    }

    fn call(firmware: &mut Firmware, cpu: &mut Mc6809, routine: u16, return_to: u16) {
        cpu.call(firmware, routine, return_to);
    }

    fn errors(&self) -> &'static str {
        self.edition.errors
    }

    fn waits_for_key(&self, cpu: &Mc6809) -> bool {
        self.edition.key_waits.contains(&cpu.pc)
    }

    #[inline]
    fn is_firmware(address: u16) -> bool {
        matches!(address, NEXT_CHARACTER | THIS_CHARACTER | ROM_START..)
    }

    #[inline]
    fn offer_interrupt(firmware: &mut Firmware, cpu: &mut Mc6809) -> bool {
        firmware.board.see_pulses(firmware.parts.clock.now());
        (firmware.board.columns.interrupts() || firmware.board.rows.interrupts())
            && firmware.timed(|bus| cpu.irq(bus)) != 0
    }

    #[inline]
    fn step(firmware: &mut Firmware, cpu: &mut Mc6809) -> bool {
        firmware.timed(|bus| cpu.step(bus));
        !std::mem::take(&mut cpu.jammed)
    }

    fn return_from_subroutine(firmware: &mut Firmware, cpu: &mut Mc6809) {
        cpu.return_from_subroutine(firmware);
    }

    fn unhook_handler(firmware: &mut Firmware) {
        firmware.basic.ram.write_all(IRQ_HOOK, &jump_to(firmware.board.edition.irq_handler));
        firmware.board.restore_interrupts();
    }
}

impl Firmware<'_> {
    /// Lets the time of an instruction pass, at the SAM's rate, and returns its cycles.
    #[inline]
    pub(super) fn timed(&mut self, instruction: impl FnOnce(&mut Self) -> u32) -> u64 {
        self.board.fast_cycles = FastCycles::default();
        let cycles = u64::from(instruction(self));
        let half_cycles = match self.board.sam.rate() {
            ClockRate::Slow => 2 * cycles,
            ClockRate::FastOutsideRam => 2 * (cycles - u64::from(self.board.fast_cycles.saved())),
            ClockRate::Fast => cycles,
        };
        self.parts.clock.pass_ticks(half_cycles * (Clock::TICKS_PER_CYCLE / 2));
        cycles
    }

    /// The code is given its own address in X, and zero in D.
    pub(super) fn exec(&mut self, arguments: Arguments) -> Result<(), Error> {
        let address = self.exec_address(arguments)?;
        let cpu = self.processor_at(address);
        self.call(cpu, Caller::Statement);
        Ok(())
    }

    /// Where the address of the routine is kept whose number comes next, if a value follows it.
    fn usr_slot(&mut self, arguments: &mut Arguments) -> Result<u16, Error> {
        let values = arguments.0.iter().filter(|part| matches!(part, Argument::Number(_) | Argument::Variable(_)));
        let number = if values.count() == 2 { arguments.number()?.to_f64() as u16 } else { 0 };
        Ok(self.basic.ram.word_be(USR_TABLE).wrapping_add(2 * number))
    }

    /// `DEF USR [digit] = address`
    pub(super) fn define_usr(&mut self, mut arguments: Arguments) -> Result<(), Error> {
        let slot = self.usr_slot(&mut arguments)?;
        let address = self.basic.address(arguments.number()?)?;
        self.charge(costs::DEF_USR);
        self.basic.ram.write_all(slot, &address.to_be_bytes());
        Ok(())
    }

    /// The code is given the accumulator or a string's descriptor in X, and in A which of them it is.
    pub(super) fn usr(&mut self, mut arguments: Arguments) -> Result<(), Error> {
        let slot = self.usr_slot(&mut arguments)?;
        let argument = arguments.value()?;
        self.pass_argument(argument);
        self.charge(self.board.edition.own_costs.usr);
        let mut cpu = self.processor_at(self.basic.ram.word_be(slot));
        Coco::registers(&mut cpu).load_a(self.basic.ram[VALUE_TYPE]);
        (cpu.x, cpu.b) = match *argument {
            Argument::Variable(descriptor) => (descriptor, self.basic.ram[descriptor]),
            _ => (ACCUMULATOR, 0),
        };
        self.call(cpu, Caller::Function);
        Ok(())
    }
}
