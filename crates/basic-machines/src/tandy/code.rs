//! Machine code. It runs on the machine's own bus and clock, and a jump into ROM reaches a routine of ours.

use basic_chips::cpu::condition_codes::IRQ_MASK;
use basic_number::microsoft::Accumulator;
use basic_vm::microsoft::{Argument, Code, Error};
use serde::{Deserialize, Serialize};

use super::FIELD_CYCLES;
use super::board::{Board, System};
use super::parts::{Activity, Purpose};
use crate::rom::EntryPoint;

/// Code that BASIC cannot wait for, such as an interrupt handler, has this long to return.
const PATIENCE: u64 = 60 * FIELD_CYCLES;

/// The registers that the ROM's routines use, which both processors have.
pub(crate) struct Registers<'a> {
    pub a: &'a mut u8,
    pub b: &'a mut u8,
    pub x: &'a mut u16,
    pub cc: &'a mut u8,
    pub pc: &'a mut u16,
}

/// What machine code needs of a board.
pub(crate) trait Processor: Board {
    type Cpu: 'static;

    /// The address in ROM at which code comes back to BASIC.
    const BACK_IN_BASIC: u16;
    const ROUTINES: &'static [Routine<Self>];

    fn registers(cpu: &mut Self::Cpu) -> Registers<'_>;

    /// Machine code as one of the board's tasks.
    fn task(call: Call<Self::Cpu>) -> Self::Task;

    /// The reverse, if the task is machine code.
    fn call_of(task: &mut Self::Task) -> Option<&mut Call<Self::Cpu>>;

    /// Whether the original has its own code at that address.
    fn is_firmware(address: u16) -> bool;

    /// Takes an interrupt if one is pending and not masked, and returns whether it did.
    fn offer_interrupt(system: &mut System<Self>, cpu: &mut Self::Cpu) -> bool;

    /// Runs an instruction and lets its time pass. Returns false if the byte is no instruction.
    fn step(system: &mut System<Self>, cpu: &mut Self::Cpu) -> bool;

    fn return_from_subroutine(system: &mut System<Self>, cpu: &mut Self::Cpu);

    /// Stops interrupts from running the program's own handler.
    fn unhook_handler(system: &mut System<Self>);

    /// Notes the state in which code leaves the processor to BASIC.
    fn hand_back(_system: &mut System<Self>, _cpu: &Self::Cpu) {}
}

/// What follows a routine of the ROM.
pub(crate) enum After<Task> {
    Return,
    /// The routine has set the program counter, or left it so as to be called again.
    GoOn,
    /// It returns once this task is over.
    Task(Task),
    /// It returns once a line has been typed.
    Line,
    /// The program is abandoned for the prompt.
    Prompt,
}

type StandIn<B> = fn(&mut System<B>, &mut <B as Processor>::Cpu) -> Result<After<<B as Board>::Task>, Error>;

/// A place in ROM that programs jump to.
pub(crate) struct Routine<B: Processor> {
    address: u16,
    name: &'static str,
    /// Its cycles, apart from those that the stand-in counts for itself.
    cycles: u64,
    stand_in: Option<StandIn<B>>,
}

impl<B: Processor> Routine<B> {
    pub const fn new(address: u16, name: &'static str, cycles: u64, stand_in: StandIn<B>) -> Self {
        Self { address, name, cycles, stand_in: Some(stand_in) }
    }

    /// One that we know only by name.
    pub const fn missing(address: u16, name: &'static str) -> Self {
        Self { address, name, cycles: 0, stand_in: None }
    }
}

/// The same table as hosts see it.
pub(crate) const fn entry_points<B: Processor, const N: usize>() -> [EntryPoint; N] {
    let mut points = [EntryPoint::missing(0, ""); N];
    let mut index = 0;
    while index < N {
        let routine = &B::ROUTINES[index];
        points[index] =
            EntryPoint { address: routine.address, name: routine.name, supported: routine.stand_in.is_some() };
        index += 1;
    }
    points
}

/// What called machine code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Caller {
    Statement,
    /// `USR`, which wants a value back.
    Function,
}

/// Machine code that has not returned.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Call<Cpu> {
    pub cpu: Cpu,
    pub caller: Caller,
}

/// Why machine code stopped running.
enum Halt<Task> {
    Returned,
    Time,
    Waits(After<Task>),
}

impl<B: Processor> System<'_, B> {
    /// Suspends the interpreter until the code returns.
    pub fn call(&mut self, cpu: B::Cpu, caller: Caller) {
        self.begin(Activity::Own(B::task(Call { cpu, caller })));
    }

    /// Goes on with machine code, until it returns or waits or the time comes.
    pub fn run_call(&mut self, mut call: Call<B::Cpu>, until: u64) -> Result<(), Error> {
        // Code that ignores BREAK is looked in on every field. If it must be stopped, so must its handler, which may be
        // the code at fault.
        let halt = self.execute(&mut call.cpu, until.min(self.parts.clock.now() + FIELD_CYCLES));
        let halt = halt.inspect_err(|_| B::unhook_handler(self))?;
        if !matches!(halt, Halt::Time) {
            self.parts.clock.mask_until(0);
        }
        match halt {
            Halt::Time if self.break_is_ignored() => {
                B::unhook_handler(self);
                self.break_off();
            }
            Halt::Time => self.keep(B::task(call)),
            Halt::Waits(After::Task(task)) => [B::task(call), task].into_iter().for_each(|task| self.keep(task)),
            Halt::Waits(After::Line) => {
                self.keep(B::task(call));
                self.begin_line(Purpose::MachineCode);
            }
            Halt::Waits(_) => {
                self.parts.activities.clear();
                self.basic.finish();
            }
            Halt::Returned => {
                B::hand_back(self, &call.cpu);
                if call.caller == Caller::Function {
                    self.take_result();
                }
            }
        }
        Ok(())
    }

    /// Runs code that a routine of the ROM has been hooked to.
    pub fn run_hook(&mut self, cpu: &mut B::Cpu) -> Result<(), Error> {
        let start = self.catch_up();
        let halt = self.execute(cpu, start + PATIENCE);
        self.parts.clock.mask_until(0);
        match halt? {
            Halt::Returned => Ok(()),
            _ => Err(Error::device("ROM", "the machine code that is hooked into BASIC's output does not return")),
        }
    }

    /// Takes an interrupt whose handler is the program's own. One that does not return becomes the main activity.
    pub fn run_handler(&mut self, mut cpu: B::Cpu) {
        *B::registers(&mut cpu).pc = B::BACK_IN_BASIC;
        self.aside(|system| {
            B::offer_interrupt(system, &mut cpu);
            if let Ok(Halt::Returned) = system.execute(&mut cpu, system.parts.clock.now() + PATIENCE) {
                B::hand_back(system, &cpu);
                return true;
            }
            // An error leaves the program counter at the fault, so the activity will meet it again and report it.
            system.keep(B::task(Call { cpu, caller: Caller::Statement }));
            system.basic.wake_at(0);
            false
        });
    }

    fn execute(&mut self, cpu: &mut B::Cpu, until: u64) -> Result<Halt<B::Task>, Error> {
        self.parts.clock.mask_until(u64::MAX);
        loop {
            if *B::registers(cpu).pc == B::BACK_IN_BASIC {
                return Ok(Halt::Returned);
            }
            if self.parts.clock.now() >= until {
                return Ok(Halt::Time);
            }
            let pc = *B::registers(cpu).pc;
            if B::is_firmware(pc) {
                match self.stand_in(cpu, pc)? {
                    After::Return | After::GoOn => {}
                    wait => return Ok(Halt::Waits(wait)),
                }
            } else if !B::offer_interrupt(self, cpu) && !B::step(self, cpu) {
                let cause = format!("the byte at {pc} (${pc:04X}) is not machine code");
                return Err(Error::because(Code::IllegalQuantity, cause));
            }
        }
    }

    fn stand_in(&mut self, cpu: &mut B::Cpu, address: u16) -> Result<After<B::Task>, Error> {
        let routine = B::ROUTINES.iter().find(|routine| routine.address == address);
        let Some(&Routine { cycles, stand_in: Some(stand_in), .. }) = routine else {
            let cause = B::SPEC.rom.missing(address);
            return Err(Error::device("ROM", cause.unwrap_or_else(|| format!("there is no code at ${address:04X}"))));
        };
        // A handler of the program's own must wait, since it would use the stack that this code is using.
        let takes_interrupts = *B::registers(cpu).cc & IRQ_MASK == 0 && !B::has_own_handler(self);
        self.parts.clock.mask_until(if takes_interrupts { 0 } else { u64::MAX });
        self.charge(cycles);
        let after = stand_in(self, cpu)?;
        self.catch_up();
        self.parts.clock.mask_until(u64::MAX);
        match after {
            After::GoOn if *B::registers(cpu).pc == address => drop(B::offer_interrupt(self, cpu)),
            After::GoOn | After::Prompt => {}
            _ => B::return_from_subroutine(self, cpu),
        }
        Ok(after)
    }

    /// Hands a typed line to the code that waits for it. X is left just before the line and B one more than its length.
    /// The carry says that BREAK ended it.
    pub(super) fn give_line_to_code(&mut self, line: &[u8], broken: bool) {
        self.basic.ram.write_all(B::LAYOUT.line_buffer, &[line, &[0]].concat());
        let Some(Activity::Own(task)) = self.parts.activities.last_mut() else { return };
        let Some(mut registers) = B::call_of(task).map(|call| B::registers(&mut call.cpu)) else { return };
        (*registers.x, *registers.b) = (B::LAYOUT.line_buffer - 1, line.len() as u8 + 1);
        registers.set_carry(broken);
    }

    /// Puts `USR`'s argument where machine code looks for it.
    pub fn pass_argument(&mut self, argument: &Argument) {
        match *argument {
            Argument::Number(number) => self.set_accumulator(number),
            Argument::Variable(descriptor) => {
                self.basic.ram[B::LAYOUT.value_type] = 0xff;
                self.set_word(B::LAYOUT.accumulator + 3, descriptor);
            }
            _ => {}
        }
    }

    fn take_result(&mut self) {
        self.basic.set_number(self.accumulator());
        self.basic.set_descriptor(self.basic.ram.word_be(B::LAYOUT.accumulator + 3));
    }

    /// The floating-point accumulator as it lies in memory.
    pub fn accumulator(&self) -> Accumulator {
        let [exponent, mantissa @ .., sign] = self.basic.ram.array::<6>(B::LAYOUT.accumulator);
        Accumulator::from_parts(sign, exponent, u32::from_be_bytes(mantissa), self.basic.ram[B::LAYOUT.rounding])
    }

    pub fn set_accumulator(&mut self, number: Accumulator) {
        let (layout, ram) = (&B::LAYOUT, &mut self.basic.ram);
        ram[layout.value_type] = 0;
        ram[layout.accumulator] = number.exponent();
        ram.set_array(layout.accumulator + 1, number.mantissa().to_be_bytes());
        ram[layout.accumulator + 5] = number.sign_byte();
        ram[layout.rounding] = number.rounding_byte();
    }
}
