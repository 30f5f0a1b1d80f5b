//! What machine code needs of a board: its processor, and the table of the ROM's routines that we stand in for.

use basic_chips::cpu::condition_codes::{CARRY, NEGATIVE, OVERFLOW, ZERO};
use basic_time::Cycles;
use basic_vm::microsoft::{Error, Resume};

use super::board::{Board, Firmware};
use crate::rom::EntryPoint;

/// The registers that the ROM's routines use, which both processors have.
pub(crate) struct Registers<'a> {
    pub a: &'a mut u8,
    pub b: &'a mut u8,
    pub x: &'a mut u16,
    pub cc: &'a mut u8,
    pub pc: &'a mut u16,
}

impl Registers<'_> {
    pub fn d(&self) -> u16 {
        u16::from_be_bytes([*self.a, *self.b])
    }

    pub fn set_flags(&mut self, is_zero: bool, is_negative: bool) {
        *self.cc =
            *self.cc & !(OVERFLOW | ZERO | NEGATIVE) | (u8::from(is_zero) * ZERO) | (u8::from(is_negative) * NEGATIVE);
    }

    pub fn load_a(&mut self, byte: u8) {
        *self.a = byte;
        self.set_flags(byte == 0, byte >= 0x80);
    }

    pub fn load_d(&mut self, word: u16) {
        [*self.a, *self.b] = word.to_be_bytes();
        self.set_flags(word == 0, word >= 0x8000);
    }

    pub fn set_carry(&mut self, carry: bool) {
        *self.cc = *self.cc & !CARRY | u8::from(carry);
    }
}

/// What machine code needs of a board.
pub(crate) trait Processor: Board {
    /// The address in ROM at which code comes back to BASIC.
    const BACK_IN_BASIC: u16;

    fn routines(&self) -> &'static [Routine<Self>];

    fn registers(cpu: &mut Self::Cpu) -> Registers<'_>;

    /// The processor as BASIC would leave it. `stack` is the address of the last byte that was pushed.
    fn processor(&self, stack: u16) -> Self::Cpu;

    /// The address of the last byte that was pushed. The 6809's stack pointer holds it, and the 6803's is one lower.
    fn stack(cpu: &Self::Cpu) -> u16;

    fn set_stack(cpu: &mut Self::Cpu, stack: u16);

    /// Enters a routine as `JSR` does.
    fn call(firmware: &mut Firmware<Self>, cpu: &mut Self::Cpu, routine: u16, return_to: u16);

    /// The errors' two letters, with spaces between, in the order of the ROM's numbers for them.
    fn errors(&self) -> &'static str;

    /// Whether the processor is in a routine that waits for a key.
    fn waits_for_key(&self, cpu: &Self::Cpu) -> bool;

    /// Whether the original has its own code at that address.
    fn is_firmware(address: u16) -> bool;

    /// Takes an interrupt if one is pending and not masked, and returns whether it did.
    fn offer_interrupt(firmware: &mut Firmware<Self>, cpu: &mut Self::Cpu) -> bool;

    /// Runs an instruction and lets its time pass. Returns false if the byte is no instruction.
    fn step(firmware: &mut Firmware<Self>, cpu: &mut Self::Cpu) -> bool;

    fn return_from_subroutine(firmware: &mut Firmware<Self>, cpu: &mut Self::Cpu);

    /// Stops interrupts from running the program's own handler.
    fn unhook_handler(firmware: &mut Firmware<Self>);

    /// Notes the state in which code leaves the processor to BASIC.
    fn hand_back(_firmware: &mut Firmware<Self>, _cpu: &Self::Cpu) {}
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
    /// It returns once a key has been pressed, after SHIFT and `@`.
    Pause,
    // Each of those below abandons the machine code.
    /// BASIC goes on from the text pointer.
    Basic(Resume),
    /// BASIC reports this error, whose hooks have had their turn.
    Error(Error),
    Break,
    Prompt,
}

pub(crate) type Outcome<B> = Result<After<<B as Board>::Task>, Error>;
type StandIn<B> = fn(&mut Firmware<B>, &mut <B as Board>::Cpu) -> Outcome<B>;

/// A place in ROM that programs jump to.
pub(crate) struct Routine<B: Processor> {
    pub address: u16,
    name: &'static str,
    /// Its cycles, apart from those that the stand-in counts for itself.
    pub cycles: Cycles,
    pub stand_in: Option<StandIn<B>>,
}

impl<B: Processor> Routine<B> {
    pub const fn new(address: u16, name: &'static str, cycles: Cycles, stand_in: StandIn<B>) -> Self {
        Self { address, name, cycles, stand_in: Some(stand_in) }
    }

    /// One that we know only by name.
    pub const fn missing(address: u16, name: &'static str) -> Self {
        Self { address, name, cycles: Cycles::ZERO, stand_in: None }
    }

    /// The routine that a table has at one address, for a ROM that has the same at another.
    pub const fn moved(table: &[Self], from: u16, to: u16) -> Self {
        let mut index = 0;
        while table[index].address != from {
            index += 1;
        }
        Self { address: to, ..table[index] }
    }
}

/// The same table as hosts see it.
pub(crate) const fn entry_points<B: Processor, const N: usize>(routines: &[Routine<B>]) -> [EntryPoint; N] {
    let mut points = [EntryPoint::missing(0, ""); N];
    let mut index = 0;
    while index < N {
        let routine = &routines[index];
        points[index] =
            EntryPoint { address: routine.address, name: routine.name, supported: routine.stand_in.is_some() };
        index += 1;
    }
    points
}
