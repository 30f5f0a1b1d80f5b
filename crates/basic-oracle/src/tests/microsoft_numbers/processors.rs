//! How each ROM passes things in its processor's registers.

use basic_chips::cpu::{FlatMemory, Intel8080, Mc6803, Mc6809, Mos6502, condition_codes};
use basic_number::microsoft::Stored;

/// Where a stored operand is put. Its two bytes are equal, so that their order does not matter.
pub const OPERAND: u16 = 0x3030;
/// Where a routine returns to.
pub const RETURN: u16 = 0x3F00;
const STACK: u16 = 0x7F00;

/// What a routine is given in registers.
#[derive(Clone, Copy)]
pub enum Given {
    /// Whatever the last routine left there.
    AsLeft,
    /// The accumulator's exponent and the left operand, for an operator or a function.
    Operands {
        exponent: u8,
        left_exponent: u8,
        left: Stored,
    },
    /// The address of this number, which is [`OPERAND`].
    Pointer(Stored),
    SignedByte(i8),
    Byte(u8),
    Integer(i16),
    /// The exponent for an unsigned integer that is in the mantissa already, or else that integer.
    Unsigned(u16),
    /// The first character of a text, and its address.
    Text(u8, u16),
}

pub trait Processor {
    fn enter(&mut self, memory: &mut FlatMemory, routine: u16, given: Given);
    /// Runs an instruction, and returns its cycles and the next one's address.
    fn advance(&mut self, memory: &mut FlatMemory) -> (u32, u16);
    fn sign(&self) -> i8;
    fn error_code(&self) -> u8;

    /// An integer result, if it is left in registers.
    fn integer(&self) -> Option<i32> {
        None
    }

    /// The text pointer, if it is in a register.
    fn text_pointer(&self) -> Option<u16> {
        None
    }

    fn word(&self, bytes: [u8; 2]) -> u16 {
        u16::from_le_bytes(bytes)
    }
}

impl Processor for Intel8080 {
    fn enter(&mut self, memory: &mut FlatMemory, routine: u16, given: Given) {
        let pairs = |Stored([e, d, c, b, _])| (u16::from_be_bytes([b, c]), u16::from_be_bytes([d, e]));
        match given {
            Given::AsLeft => {}
            Given::Operands { exponent, left, .. } => (self.a, (self.bc, self.de)) = (exponent, pairs(left)),
            Given::Pointer(number) => (self.hl, (self.bc, self.de)) = (OPERAND, pairs(number)),
            Given::SignedByte(n) => self.a = n as u8,
            Given::Byte(n) => self.a = n,
            Given::Integer(n) => (self.a, self.bc) = ((n >> 8) as u8, (n as u16) << 8),
            Given::Unsigned(n) => (self.a, self.bc, self.de) = (0, 0x9800, n),
            Given::Text(first, address) => (self.a, self.hl) = (first, address),
        }
        self.sp = STACK;
        self.call(memory, routine, RETURN);
    }

    fn advance(&mut self, memory: &mut FlatMemory) -> (u32, u16) {
        (self.step(memory), self.pc)
    }

    fn sign(&self) -> i8 {
        self.a as i8
    }

    fn error_code(&self) -> u8 {
        self.de as u8
    }

    fn integer(&self) -> Option<i32> {
        Some(i32::from(self.bc as i8) << 16 | i32::from(self.de))
    }

    fn text_pointer(&self) -> Option<u16> {
        Some(self.hl)
    }
}

/// The two Motorola processors differ only in the name of the stack pointer.
macro_rules! motorola {
    ($processor:ty, $stack:ident) => {
        impl Processor for $processor {
            fn enter(&mut self, memory: &mut FlatMemory, routine: u16, given: Given) {
                match given {
                    Given::AsLeft | Given::Text(..) => {}
                    Given::Operands { exponent, left_exponent, .. } => {
                        (self.a, self.b, self.cc) =
                            (left_exponent, exponent, if exponent == 0 { condition_codes::ZERO } else { 0 });
                    }
                    Given::Pointer(_) => self.x = OPERAND,
                    Given::SignedByte(n) => self.b = n as u8,
                    Given::Byte(n) => self.b = n,
                    Given::Integer(n) => [self.a, self.b] = n.to_be_bytes(),
                    Given::Unsigned(_) => (self.b, self.cc) = (0x90, condition_codes::CARRY),
                }
                self.$stack = STACK;
                self.call(memory, routine, RETURN);
            }

            fn advance(&mut self, memory: &mut FlatMemory) -> (u32, u16) {
                (self.step(memory), self.pc)
            }

            fn sign(&self) -> i8 {
                self.b as i8
            }

            fn error_code(&self) -> u8 {
                self.b
            }

            fn word(&self, bytes: [u8; 2]) -> u16 {
                u16::from_be_bytes(bytes)
            }
        }
    };
}

motorola!(Mc6809, s);
motorola!(Mc6803, sp);

impl Processor for Mos6502 {
    fn enter(&mut self, memory: &mut FlatMemory, routine: u16, given: Given) {
        match given {
            Given::AsLeft | Given::Text(..) => {}
            Given::Operands { exponent, .. } => {
                self.a = self.test(exponent);
                self.set_flag(Self::CARRY, false);
            }
            Given::Pointer(_) => [self.a, self.y] = OPERAND.to_le_bytes(),
            Given::SignedByte(n) => self.a = n as u8,
            Given::Byte(n) => self.y = n,
            Given::Integer(n) => [self.a, self.y] = n.to_be_bytes(),
            Given::Unsigned(_) => (self.x, self.p) = (0x90, Self::CARRY),
        }
        self.sp = 0xFF;
        self.call(memory, routine, RETURN);
    }

    fn advance(&mut self, memory: &mut FlatMemory) -> (u32, u16) {
        (self.step(memory), self.pc)
    }

    fn sign(&self) -> i8 {
        self.a as i8
    }

    fn error_code(&self) -> u8 {
        self.x
    }
}
