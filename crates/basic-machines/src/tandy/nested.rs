//! Machine code that runs in the middle of other work: an interrupt's handler, or a hook in one of the ROM's routines.
//!
//! The host cannot be given control until such code is done, so all of it goes through [`Firmware::run_nested`], which
//! limits each call, how deep calls go, and their total in one statement. No program can then keep the host out.

use basic_time::Cycles;
use basic_vm::microsoft::Error;

use super::FIELD;
use super::board::Firmware;
use super::code::Halt;
use super::parts::{Activity, Caller, Nesting};
use super::processor::Processor;
use super::tables::RETURN;

/// One call has a second to return.
const LONGEST_CALL: Cycles = FIELD.times(60);
/// All the calls in one statement have a minute, which is enough for a hook that prints slowly on purpose.
const LONGEST_TOTAL: Cycles = LONGEST_CALL.times(60);
/// How deep calls may go. A handler may print through a hook, which may be interrupted in its turn.
const DEEPEST: u8 = 4;
/// If no interrupt is waiting when a handler returns, the processor runs at least one instruction, of about this long.
const INSTRUCTION: Cycles = Cycles(4);

/// A hook's stack starts this far below BASIC's, clear of any code that is calling the hooked routine.
const STACK_GAP: u16 = 48;

/// How a hook has ended, and what it has left in A.
pub(crate) enum Hooked {
    /// The ROM's routine goes on.
    Returned(u8),
    /// It has dropped its return address, and so takes the routine's place.
    Replaced(u8),
}

impl Nesting {
    /// Whether another call may be made.
    #[inline]
    pub fn has_room(&self) -> bool {
        self.depth < DEEPEST && self.time < LONGEST_TOTAL
    }
}

impl<B: Processor> Firmware<'_, B> {
    fn run_nested(&mut self, cpu: &mut B::Cpu) -> Result<Halt<B::Task>, Error> {
        let start = self.parts.clock.now();
        self.parts.nesting.depth += 1;
        let halt = self.execute(cpu, start + LONGEST_CALL);
        self.parts.nesting.depth -= 1;
        self.parts.nesting.time += self.parts.clock.now() - start;
        // The total starts again when the interpreter returns, which must not depend on how the host cuts up the run.
        self.wake();
        halt
    }

    /// Whether a program has replaced the `RTS` that a hook starts as. A hook that is running counts as empty, so that it
    /// is not called from within itself.
    #[inline]
    pub fn is_hooked(&self, hook: u16) -> bool {
        self.basic.ram[hook] != RETURN && !self.parts.nesting.hooks.contains(&hook)
    }

    /// Calls a hook at the start of one of the ROM's routines, with a byte in A.
    pub fn call_hook(&mut self, hook: u16, a: u8) -> Result<Hooked, Error> {
        let was_masked = self.parts.clock.is_masked();
        self.parts.nesting.hooks.push(hook);
        self.catch_up();
        let gap = STACK_GAP * self.parts.nesting.hooks.len() as u16;
        let mut cpu = self.board.processor(self.basic.stack_pointer().wrapping_sub(gap));
        *B::registers(&mut cpu).a = a;
        B::call(self, &mut cpu, 0, B::BACK_IN_BASIC);
        let in_routine = B::stack(&cpu);
        B::call(self, &mut cpu, hook, B::BACK_IN_BASIC);
        self.basic.publish_variables();
        let halt = if self.parts.nesting.has_room() { self.run_nested(&mut cpu) } else { Ok(Halt::Time) };
        self.parts.nesting.hooks.pop();
        self.parts.clock.set_masked(was_masked);
        // Games copy a routine of the ROM into RAM and patch it. Without a dump they have copied zeros, which are no
        // instructions on a 6803, and our own routine serves them instead.
        let pc = *B::registers(&mut cpu).pc;
        if halt.is_err() && !B::is_firmware(pc) && self.basic.ram[pc] == 0 && !self.has_dump() {
            self.host.note(&format!(
                "the hook at {hook} is passed over, as it runs into zeros; if those were copied from the ROM, --rom \
                 supplies your own dump of it"
            ));
            return Ok(Hooked::Returned(a));
        }
        let a = *B::registers(&mut cpu).a;
        match halt? {
            Halt::Returned if B::stack(&cpu) == in_routine => Ok(Hooked::Returned(a)),
            Halt::Returned => Ok(Hooked::Replaced(a)),
            _ => Err(Error::device("ROM", format!("the machine code that is hooked in at {hook} does not return"))),
        }
    }

    /// Takes an interrupt on the processor. The handler's work is kept apart from the work that it interrupts, and one
    /// that does not return becomes the main activity, with interrupts to itself. Returns whether it has returned.
    pub fn run_handler(&mut self, mut cpu: B::Cpu) -> bool {
        let (work, accounted) = (self.basic.now(), self.parts.clock.accounted());
        let credit = self.parts.clock.take_credit();
        self.basic.set_now(accounted);
        let has_returned = self.serve_interrupts(&mut cpu);
        self.parts.clock.account(self.basic.now());
        self.basic.set_now(work);
        self.parts.clock.rebase(accounted);
        self.parts.clock.refund(credit);
        if has_returned {
            B::hand_back(self, &cpu);
            self.parts.clock.mask_until(accounted + INSTRUCTION);
        } else {
            // An error leaves the program counter at the fault, so the activity will meet it again and report it.
            self.parts.activities.push(Activity::Code(cpu, Caller::Interrupt));
            self.parts.clock.set_masked(true);
        }
        has_returned
    }

    /// Runs the handler for as long as interrupts follow one another without a break, or else for about a field.
    fn serve_interrupts(&mut self, cpu: &mut B::Cpu) -> bool {
        let deadline = self.parts.clock.now() + FIELD;
        *B::registers(cpu).pc = B::BACK_IN_BASIC;
        while B::offer_interrupt(self, cpu) {
            if self.parts.clock.now() >= deadline || !matches!(self.run_nested(cpu), Ok(Halt::Returned)) {
                return false;
            }
        }
        true
    }
}
