//! Machine code. It runs on the machine's own bus and clock, and a jump into ROM reaches a routine of ours.

use basic_chips::cpu::condition_codes::IRQ_MASK;
use basic_number::microsoft::Accumulator;
use basic_time::Cycles;
use basic_vm::microsoft::{Argument, Code, Error, Resume};

use super::FIELD;
use super::board::Firmware;
use super::parts::{Activity, Caller, Purpose};
use super::processor::{After, Processor, Routine};

/// No routine takes less than its `RTS`.
const SHORTEST_ROUTINE: Cycles = Cycles(5);

/// Why machine code stopped running.
pub(super) enum Halt<Task> {
    Returned,
    Time,
    Waits(After<Task>),
}

impl<B: Processor> Firmware<'_, B> {
    /// The processor as it enters a subroutine from BASIC, with the routine's own address in X.
    pub fn processor_at(&mut self, routine: u16) -> B::Cpu {
        let mut cpu = self.board.processor(self.basic.stack_pointer());
        *B::registers(&mut cpu).x = routine;
        B::call(self, &mut cpu, routine, B::BACK_IN_BASIC);
        cpu
    }

    /// Suspends the interpreter until the code returns.
    pub fn call(&mut self, cpu: B::Cpu, caller: Caller) {
        self.basic.publish_variables();
        self.begin(Activity::Code(cpu, caller));
    }

    /// Goes on with machine code, until it returns or waits or the time comes.
    pub fn run_code(&mut self, mut cpu: B::Cpu, caller: Caller, until: Cycles) -> Result<(), Error> {
        // The code is paused once a field, to see whether it is ignoring BREAK. If so, its interrupt handler is removed
        // too, since that may be what hangs.
        let halt = self.execute(&mut cpu, until.min(self.parts.clock.now() + FIELD));
        let halt = match halt {
            Ok(Halt::Returned) if caller == Caller::Interrupt && B::offer_interrupt(self, &mut cpu) => Halt::Time,
            Ok(halt) => halt,
            // An error in the hook for errors would otherwise call it again, for ever.
            Err(error) if self.basic.trapped_error().is_some() => Halt::Waits(After::Error(error)),
            Err(error) if caller == Caller::Interrupt => {
                B::unhook_handler(self);
                return Err(error);
            }
            Err(error) => return Err(error),
        };
        self.parts.clock.set_masked(matches!(halt, Halt::Time));
        match halt {
            Halt::Time if self.break_is_ignored() => {
                B::unhook_handler(self);
                self.break_off();
            }
            Halt::Time => self.parts.activities.push(Activity::Code(cpu, caller)),
            Halt::Waits(After::Task(task)) => {
                self.parts.activities.extend([Activity::Code(cpu, caller), Activity::Task(task)]);
            }
            Halt::Waits(After::Line) => {
                self.parts.activities.push(Activity::Code(cpu, caller));
                self.begin_line(Purpose::MachineCode);
            }
            Halt::Waits(After::Pause) => self.parts.activities.extend([Activity::Code(cpu, caller), Activity::Paused]),
            Halt::Waits(after) => self.abandon_code(&cpu, after),
            Halt::Returned => {
                B::hand_back(self, &cpu);
                match caller {
                    Caller::Interrupt => return Ok(()),
                    Caller::Editor => return self.give_key_to_editor(*B::registers(&mut cpu).a),
                    Caller::Statement => {}
                    Caller::Function => self.take_result()?,
                    Caller::StatementHook => self.basic.resume(Resume::BeforeBreakCheck),
                }
                self.basic.adopt_variables();
            }
        }
        Ok(())
    }

    /// Follows code that has jumped into the interpreter.
    fn abandon_code(&mut self, cpu: &B::Cpu, after: After<B::Task>) {
        self.parts.activities.clear();
        B::hand_back(self, cpu);
        self.basic.adopt_variables();
        match after {
            After::Basic(resume) => {
                // The code may have dropped frames. What it has left on the stack, the interpreter has no use for.
                self.basic.set_stack_pointer(B::stack(cpu).max(self.basic.stack_pointer()));
                self.basic.resume(resume);
            }
            After::Error(error) => self.basic.report_error(error),
            After::Break => self.basic.interrupt(),
            _ => self.basic.finish(),
        }
    }

    /// Runs instructions and stand-ins. Every turn of the loop takes time, so it ends by `until`.
    pub(super) fn execute(&mut self, cpu: &mut B::Cpu, until: Cycles) -> Result<Halt<B::Task>, Error> {
        self.parts.clock.set_masked(true);
        loop {
            let pc = *B::registers(cpu).pc;
            if pc == B::BACK_IN_BASIC {
                return Ok(Halt::Returned);
            }
            let start = self.parts.clock.now();
            if start >= until {
                return Ok(Halt::Time);
            }
            if B::is_firmware(pc) {
                match self.stand_in(cpu, pc)? {
                    After::Return | After::GoOn if self.parts.clock.now() > start => {}
                    After::Return | After::GoOn => self.parts.clock.pass(SHORTEST_ROUTINE),
                    wait => return Ok(Halt::Waits(wait)),
                }
            } else if !B::offer_interrupt(self, cpu) && !B::step(self, cpu) {
                let cause = format!("the byte at {pc} (${pc:04X}) is not machine code");
                return Err(Error::because(Code::IllegalQuantity, cause));
            }
        }
    }

    fn stand_in(&mut self, cpu: &mut B::Cpu, address: u16) -> Result<After<B::Task>, Error> {
        let routine = self.board.routines().iter().find(|routine| routine.address == address);
        let Some(&Routine { cycles, stand_in: Some(stand_in), .. }) = routine else {
            let cause = self.board.spec().rom.missing(address);
            return Err(Error::device("ROM", cause.unwrap_or_else(|| format!("there is no code at ${address:04X}"))));
        };
        // A handler of the program's own must wait, since it would use the stack that this code is using.
        let takes_interrupts = *B::registers(cpu).cc & IRQ_MASK == 0 && !B::has_own_handler(self);
        self.parts.clock.set_masked(!takes_interrupts);
        self.charge(cycles);
        let after = stand_in(self, cpu)?;
        self.catch_up();
        self.parts.clock.set_masked(true);
        match after {
            After::GoOn if *B::registers(cpu).pc == address => drop(B::offer_interrupt(self, cpu)),
            After::Return | After::Task(_) | After::Line | After::Pause => B::return_from_subroutine(self, cpu),
            _ => {}
        }
        Ok(after)
    }

    /// Hands a typed line to the code that waits for it. X is left just before the line and B one more than its length.
    /// The carry says that BREAK ended it.
    pub(super) fn give_line_to_code(&mut self, line: &[u8], broken: bool) {
        self.basic.ram.write_all(self.layout.line_buffer, &[line, &[0]].concat());
        let Some(Activity::Code(cpu, _)) = self.parts.activities.last_mut() else { return };
        let mut registers = B::registers(cpu);
        (*registers.x, *registers.b) = (self.layout.line_buffer - 1, line.len() as u8 + 1);
        registers.set_carry(broken);
    }

    /// Puts `USR`'s argument where machine code looks for it.
    pub fn pass_argument(&mut self, argument: &Argument) {
        match *argument {
            Argument::Number(number) => self.set_accumulator(number),
            Argument::Variable(descriptor) => {
                self.basic.ram[self.layout.value_type] = 0xff;
                self.set_word(self.layout.accumulator + 3, descriptor);
            }
            _ => {}
        }
    }

    fn take_result(&mut self) -> Result<(), Error> {
        if self.basic.ram[self.layout.value_type] != 0 && !self.layout.usr_gives_text {
            return Err(Error::because(Code::TypeMismatch, "on this machine the code of USR must leave a number"));
        }
        self.basic.set_number(self.accumulator());
        self.basic.set_descriptor(self.basic.ram.word_be(self.layout.accumulator + 3));
        Ok(())
    }

    /// The floating-point accumulator as it lies in memory.
    pub fn accumulator(&self) -> Accumulator {
        let [exponent, mantissa @ .., sign] = self.basic.ram.array::<6>(self.layout.accumulator);
        Accumulator::from_parts(sign, exponent, u32::from_be_bytes(mantissa), self.basic.ram[self.layout.rounding])
    }

    pub fn set_accumulator(&mut self, number: Accumulator) {
        let (layout, ram) = (self.layout, &mut self.basic.ram);
        ram[layout.value_type] = 0;
        ram[layout.accumulator] = number.exponent();
        ram.set_array(layout.accumulator + 1, number.mantissa().to_be_bytes());
        ram[layout.accumulator + 5] = number.sign_byte();
        ram[layout.rounding] = number.rounding_byte();
    }
}
