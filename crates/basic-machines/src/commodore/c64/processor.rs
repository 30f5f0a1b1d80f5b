//! Running machine code: from `SYS` and `USR`, from interrupts, and from vectors that a program has changed.
//!
//! Our ROMs are filled with an opcode that locks the processor up. Where it stops tells which routine to stand in for,
//! and that still works once a program has copied the ROMs into RAM.

use basic_chips::cpu::{Bus, Mos6502};
use basic_time::Cycles;
use basic_vm::microsoft::Error;

use super::address::*;
use super::board::{Activity, Firmware};
use super::costs::ACCESS;
use super::rom::{self, Next, Outcome};

/// The stack that the interpreter and the KERNAL would be using, below BASIC's frames.
const STACK_IN_USE: u8 = 4;

/// Memory, with a cycle counted for each access.
struct Clocked<'a, 'b> {
    firmware: &'a mut Firmware<'b>,
    instruction: u16,
}

impl Bus for Clocked<'_, '_> {
    #[inline]
    fn read(&mut self, address: u16) -> u8 {
        let byte =
            if address == self.instruction { self.firmware.fetch(address) } else { self.firmware.read_data(address) };
        self.firmware.spend(ACCESS);
        byte
    }

    #[inline]
    fn dummy_read(&mut self, address: u16) {
        self.firmware.read(address);
        self.firmware.spend(ACCESS);
    }

    #[inline]
    fn write(&mut self, address: u16, value: u8) {
        self.firmware.write(address, value);
        self.firmware.spend(ACCESS);
    }
}

impl Firmware<'_> {
    #[inline]
    pub fn is_running_code(&self) -> bool {
        self.board.activity == Activity::RunningCode || self.board.interrupts.in_handler
    }

    pub fn push(&mut self, byte: u8) {
        let place = STACK | u16::from(self.board.cpu.sp);
        self[place] = byte;
        self.board.cpu.sp = self.board.cpu.sp.wrapping_sub(1);
    }

    /// Pushes what a call would, for a return to `address`.
    pub fn push_return(&mut self, address: u16) {
        address.wrapping_sub(1).to_be_bytes().into_iter().for_each(|byte| self.push(byte));
    }

    pub fn pull(&mut self) -> u8 {
        self.board.cpu.sp = self.board.cpu.sp.wrapping_add(1);
        self[STACK | u16::from(self.board.cpu.sp)]
    }

    pub fn pull_word(&mut self) -> u16 {
        u16::from_le_bytes([self.pull(), self.pull()])
    }

    fn take_over_stack(&mut self) {
        self.board.cpu.sp = (self.basic.stack_pointer() as u8).wrapping_sub(STACK_IN_USE);
    }

    /// Readies the stack for a subroutine that returns to one of our routines.
    pub fn prepare_return(&mut self, then: u16) {
        self.take_over_stack();
        self.push_return(then);
    }

    /// Writes the return address that ends each `GOSUB`'s frame. The interpreter has no use for it, but machine code
    /// that pulls a frame returns by it.
    fn complete_frames(&mut self) {
        let mut frame = self.basic.stack_pointer();
        while (STACK..INPUT_BUFFER - GOSUB_FRAME).contains(&frame) {
            frame += match self[frame] {
                FOR_MARKER => FOR_FRAME.into(),
                GOSUB_MARKER => {
                    self.set_word(frame + GOSUB_FIELDS, rom::RESUME_BASIC - 1);
                    GOSUB_FRAME
                }
                _ => return,
            };
        }
    }

    /// Suspends BASIC for code that may run for ever. The stack is as it is between statements.
    pub fn leave_basic(&mut self, routine: u16) {
        self.abandon_handler();
        self.complete_frames();
        (self.board.cpu.sp, self.board.cpu.pc) = ((self.basic.stack_pointer() as u8).wrapping_sub(1), routine);
        self.board.activity = Activity::RunningCode;
        self.basic.suspend();
    }

    /// Suspends BASIC for a subroutine that a statement calls, and that returns to one of our routines.
    pub fn hand_over(&mut self, routine: u16, then: u16) {
        self.basic.publish_variables();
        self.leave_basic(routine);
        self.push_return(rom::RESUME_BASIC);
        self.push_return(then);
    }

    /// Readies the stack for a subroutine that is called in the middle of an expression, below all that the ROM would
    /// be holding there.
    pub fn call_within_statement(&mut self, then: u16) {
        self.board.cpu.sp = (self.basic.stack_in_use() as u8).wrapping_add(1);
        self.push_return(then);
    }

    /// Runs a routine that a program has hooked into one of the KERNAL's vectors, with a value in A.
    pub fn call_hook(&mut self, routine: u16, a: u8) {
        self.prepare_return(rom::RESUME_BASIC);
        (self.board.cpu.pc, self.board.cpu.a) = (routine, a);
        self.board.interrupts.in_handler = true;
        self.with_allowance(Self::catch_up_before);
    }

    /// Lets an interrupt break into BASIC, if a chip is indeed asking for one.
    pub fn interrupt_basic(&mut self) {
        self.take_over_stack();
        self.board.cpu.pc = rom::RESUME_BASIC;
        self.board.interrupts.in_handler = self.offer_interrupt();
    }

    fn offer_interrupt(&mut self) -> bool {
        let now = self.now();
        self.take_inputs(now);
        self.find_collisions();
        let board = &mut *self.board;
        let timer_nmi = board.cia_2.interrupts(now) && !std::mem::replace(&mut board.interrupts.nmi_taken, true);
        let nmi = std::mem::take(&mut board.keyboard.restore_pressed) || timer_nmi;
        let irq = board.cia_1.interrupts(now) || board.vic.interrupts(now);
        let mut cpu = board.cpu.clone();
        let mut bus = Clocked { instruction: cpu.pc, firmware: self };
        let taken = nmi && cpu.nmi(&mut bus) > 0 || irq && cpu.irq(&mut bus) > 0;
        self.board.cpu = cpu;
        self.schedule();
        if !taken {
            // The loops that offer interrupts rely on time passing between one false alarm and the next.
            let (soonest, interrupts) = (self.cycles() + ACCESS, &mut self.board.interrupts);
            interrupts.nmi_due = interrupts.nmi_due.max(soonest);
            if !irq {
                interrupts.irq_due = interrupts.irq_due.max(soonest);
            }
        }
        taken
    }

    /// Runs until the machine code goes back to BASIC, or the processor's count reaches `limit`.
    pub fn run_code(&mut self, limit: Cycles) {
        while self.is_running_code() && self.run_to_trap(limit) {
            self.stand_in(limit);
        }
    }

    /// Runs instructions and takes interrupts. Returns whether it came to one of our routines before `limit`.
    pub fn run_to_trap(&mut self, limit: Cycles) -> bool {
        while self.cycles() < limit {
            if self.cycles() >= self.next_due() {
                self.offer_interrupt();
            } else if self.execute(limit) {
                return true;
            }
        }
        false
    }

    /// Runs instructions until an interrupt is due, and returns whether a trap came first.
    fn execute(&mut self, limit: Cycles) -> bool {
        let mut cpu = self.board.cpu.clone();
        loop {
            let (before, interrupts) = (self.cycles(), &self.board.interrupts);
            let irq_due = if cpu.flag(Mos6502::INTERRUPT_DISABLE) { Cycles::NEVER } else { interrupts.irq_due };
            if before >= limit.min(irq_due).min(interrupts.nmi_due) {
                break;
            }
            cpu.step(&mut Clocked { instruction: cpu.pc, firmware: self });
            if cpu.jammed {
                self.set_cycles(before);
                break;
            }
        }
        self.board.cpu = cpu;
        std::mem::take(&mut self.board.cpu.jammed)
    }

    /// Does the work of the ROM's routine at the program counter, and goes where that leads.
    fn stand_in(&mut self, limit: Cycles) {
        let before = self.cycles();
        match self.call_routine() {
            Ok(Next::Resume) => {
                self.board.interrupts.in_handler = false;
                self.schedule();
            }
            Ok(Next::Interpret) => self.return_to_basic(),
            Ok(Next::ReadCommand) => {
                self.return_to_basic();
                self.read_command();
            }
            Ok(next) => _ = self.go_on(next, before, limit),
            Err(error) => {
                self.basic.fail(error);
                self.return_to_basic();
            }
        }
    }

    pub fn call_routine(&mut self) -> Outcome {
        let address = self.board.cpu.pc;
        rom::routine(address).ok_or_else(|| self.dead_end(address))?(self)
    }

    /// Goes on in machine code after a routine that began at the count `before`. False if it leads elsewhere.
    pub fn go_on(&mut self, next: Next, before: Cycles, limit: Cycles) -> bool {
        match next {
            Next::Return => self.board.cpu.pc = self.pull_word().wrapping_add(1),
            Next::Jump(address) => self.board.cpu.pc = address,
            Next::Wait => self.wait(limit),
            Next::Resume | Next::Interpret | Next::ReadCommand => return false,
        }
        // Code that only jumps from one of our routines to another must still use up its time.
        self.set_cycles(self.cycles().max(before + ACCESS));
        if !matches!(next, Next::Wait) {
            self.catch_up();
        }
        true
    }

    /// Explains why the processor cannot go on, and keeps interrupts and hooks from leading it here again.
    fn dead_end(&mut self, address: u16) -> Error {
        self.reset_vectors();
        self.reset_basic_vectors();
        self.remove_wedge();
        self.reset_chips();
        self.write_chip(VIC_INTERRUPT_MASK, 0);
        self.unmask();
        match rom::ROM.missing(address) {
            Some(cause) => Error::device("ROM CALL", cause),
            None => {
                let cause = format!("the machine code at {address} (${address:04X}) locks the processor up");
                Error::device("MACHINE CODE", cause)
            }
        }
    }

    fn abandon_handler(&mut self) {
        (self.board.interrupts.in_handler, self.board.interrupts.backlog) = (false, Cycles::ZERO);
    }

    fn return_to_basic(&mut self) {
        self.abandon_handler();
        (self.board.activity, self.board.editing) = (Activity::Interpreting, false);
        self.basic.wake_at(Cycles::ZERO);
        self.schedule();
    }
}
