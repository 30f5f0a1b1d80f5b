//! The NMOS 6502, which is also the core of the C64's 6510.

mod arithmetic;
mod execute;
mod opcodes;

use super::bus::Bus;
use execute::Execution;
use opcodes::{Mode, OPCODES};

/// The 6502's registers.
///
/// The chip uses the bus on every cycle, and so does this model: a bus that counts its calls (`read`, `dummy_read` and
/// `write`) knows the very cycle of each access. A read-modify-write instruction writes twice, the old value first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mos6502 {
    /// The accumulator.
    pub a: u8,
    /// Index register X.
    pub x: u8,
    /// Index register Y.
    pub y: u8,
    /// The stack pointer, within page 1.
    pub sp: u8,
    /// The status flags. Bits 4 and 5 have no effect.
    pub p: u8,
    /// The program counter.
    pub pc: u16,
    /// It has met an opcode that locks the chip up; `pc` is that opcode's address.
    pub jammed: bool,
}

impl Default for Mos6502 {
    fn default() -> Self {
        Self { a: 0, x: 0, y: 0, sp: 0xff, p: Self::ALWAYS_SET, pc: 0, jammed: false }
    }
}

impl Mos6502 {
    /// The opcode of a jump to an address.
    pub const JUMP: u8 = 0x4C;

    /// The carry flag.
    pub const CARRY: u8 = 0x01;
    /// The zero flag.
    pub const ZERO: u8 = 0x02;
    /// The flag that masks `irq`.
    pub const INTERRUPT_DISABLE: u8 = 0x04;
    /// The decimal mode flag.
    pub const DECIMAL: u8 = 0x08;
    /// Set in the flags that BRK and PHP push.
    pub const BREAK: u8 = 0x10;
    /// The overflow flag.
    pub const OVERFLOW: u8 = 0x40;
    /// The sign flag.
    pub const NEGATIVE: u8 = 0x80;
    const ALWAYS_SET: u8 = 0x20;
    const NMI_VECTOR: u16 = 0xfffa;
    const RESET_VECTOR: u16 = 0xfffc;
    const IRQ_VECTOR: u16 = 0xfffe;

    /// Starts from the reset vector, with interrupts masked.
    pub fn reset(&mut self, bus: &mut impl Bus) {
        *self = Self::default();
        Execution::new(self, bus).enter_handler(Self::RESET_VECTOR);
    }

    /// Runs one instruction and returns its cycles.
    #[inline]
    pub fn step(&mut self, bus: &mut impl Bus) -> u32 {
        Execution::new(self, bus).instruction()
    }

    /// Takes an interrupt unless it is masked, and returns the cycles spent.
    pub fn irq(&mut self, bus: &mut impl Bus) -> u32 {
        if self.flag(Self::INTERRUPT_DISABLE) { 0 } else { Execution::new(self, bus).interrupt(Self::IRQ_VECTOR) }
    }

    /// Takes a non-maskable interrupt and returns the cycles spent.
    pub fn nmi(&mut self, bus: &mut impl Bus) -> u32 {
        Execution::new(self, bus).interrupt(Self::NMI_VECTOR)
    }

    /// Whether the flag `mask` is set.
    #[inline]
    pub fn flag(&self, mask: u8) -> bool {
        self.p & mask != 0
    }

    /// Sets or clears the flag `mask`.
    #[inline]
    pub fn set_flag(&mut self, mask: u8, on: bool) {
        self.p = if on { self.p | mask } else { self.p & !mask };
    }

    /// Sets the sign and zero flags as loading `value` does, and returns it.
    #[inline]
    pub fn test(&mut self, value: u8) -> u8 {
        self.set_flag(Self::ZERO, value == 0);
        self.set_flag(Self::NEGATIVE, value >= 0x80);
        value
    }

    /// Pushes a byte.
    #[inline]
    pub fn push(&mut self, bus: &mut impl Bus, value: u8) {
        bus.write(self.stack_address(), value);
        self.sp = self.sp.wrapping_sub(1);
    }

    /// Pulls a byte.
    #[inline]
    pub fn pull(&mut self, bus: &mut impl Bus) -> u8 {
        self.sp = self.sp.wrapping_add(1);
        bus.read(self.stack_address())
    }

    /// Enters `routine` as JSR does, so that its RTS continues at `return_to`.
    pub fn call(&mut self, bus: &mut impl Bus, routine: u16, return_to: u16) {
        for byte in return_to.wrapping_sub(1).to_be_bytes() {
            self.push(bus, byte);
        }
        self.pc = routine;
    }

    /// Does what RTS does.
    pub fn return_from_subroutine(&mut self, bus: &mut impl Bus) {
        self.pc = u16::from_le_bytes([self.pull(bus), self.pull(bus)]).wrapping_add(1);
    }

    /// The instruction that begins with `bytes` at `address`, as assembly text, and its length.
    pub fn disassemble(address: u16, bytes: [u8; 3]) -> (String, usize) {
        let (operation, mode) = OPCODES[usize::from(bytes[0])];
        let (byte, word) = (bytes[1], u16::from_le_bytes([bytes[1], bytes[2]]));
        let (operand, length) = match mode {
            Mode::Implied => (String::new(), 1),
            Mode::Immediate => (format!(" #${byte:02X}"), 2),
            Mode::Relative => (format!(" ${:04X}", address.wrapping_add_signed(2 + i16::from(byte as i8))), 2),
            Mode::ZeroPage => (format!(" ${byte:02X}"), 2),
            Mode::ZeroPageX => (format!(" ${byte:02X},X"), 2),
            Mode::ZeroPageY => (format!(" ${byte:02X},Y"), 2),
            Mode::IndirectX => (format!(" (${byte:02X},X)"), 2),
            Mode::IndirectY => (format!(" (${byte:02X}),Y"), 2),
            Mode::Absolute => (format!(" ${word:04X}"), 3),
            Mode::AbsoluteX => (format!(" ${word:04X},X"), 3),
            Mode::AbsoluteY => (format!(" ${word:04X},Y"), 3),
            Mode::Indirect => (format!(" (${word:04X})"), 3),
        };
        (format!("{operation:?}{operand}").to_uppercase(), length)
    }

    #[inline]
    fn stack_address(&self) -> u16 {
        0x100 | u16::from(self.sp)
    }
}
