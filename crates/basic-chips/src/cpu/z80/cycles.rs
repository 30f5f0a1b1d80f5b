//! The machine cycles that the Z80's instructions are made of, and the operands that an opcode's fields name.
//!
//! Where internal states fall, and the address on the bus during them, follows the contention table of the
//! comp.sys.sinclair FAQ.

use super::Z80;
use crate::cpu::bus::{Z80Bus, Z80Cycle};

/// The register number that stands for the byte at HL, or at an index register plus an offset.
pub(super) const MEMORY: u8 = 6;

/// The register that a prefix puts in the place of HL.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pointer {
    Hl,
    Ix,
    Iy,
}

/// One instruction in progress.
pub(super) struct Execution<'a, B> {
    pub cpu: &'a mut Z80,
    pub bus: &'a mut B,
    pub pointer: Pointer,
    pub states: u32,
    /// `fresh_flags` as the instruction before left it.
    pub previous_flags: u8,
}

impl<'a, B: Z80Bus> Execution<'a, B> {
    pub fn new(cpu: &'a mut Z80, bus: &'a mut B) -> Self {
        let previous_flags = std::mem::take(&mut cpu.fresh_flags);
        cpu.interrupt_deferred = false;
        Self { cpu, bus, pointer: Pointer::Hl, states: 0, previous_flags }
    }

    #[inline]
    pub fn begin(&mut self, cycle: Z80Cycle, address: u16) {
        self.states += cycle.states();
        self.bus.begin_cycle(cycle, address);
    }

    pub fn idle(&mut self, address: u16, states: u32) {
        for _ in 0..states {
            self.begin(Z80Cycle::Internal, address);
        }
    }

    /// After a fetch the bus holds the refresh address.
    pub fn idle_after_fetch(&mut self, states: u32) {
        self.idle(u16::from_be_bytes([self.cpu.i, self.cpu.r]), states);
    }

    pub fn idle_after_operand(&mut self, states: u32) {
        self.idle(self.cpu.pc.wrapping_sub(1), states);
    }

    #[inline]
    pub fn fetch_at_pc(&mut self) -> u8 {
        self.begin(Z80Cycle::Fetch, self.cpu.pc);
        self.cpu.refresh();
        self.bus.fetch(self.cpu.pc)
    }

    #[inline]
    pub fn next_opcode(&mut self) -> u8 {
        let opcode = self.fetch_at_pc();
        self.cpu.pc = self.cpu.pc.wrapping_add(1);
        opcode
    }

    pub fn next_byte(&mut self) -> u8 {
        let byte = self.read(self.cpu.pc);
        self.cpu.pc = self.cpu.pc.wrapping_add(1);
        byte
    }

    pub fn next_word(&mut self) -> u16 {
        u16::from_le_bytes([self.next_byte(), self.next_byte()])
    }

    #[inline]
    pub fn read(&mut self, address: u16) -> u8 {
        self.begin(Z80Cycle::Memory, address);
        self.bus.read(address)
    }

    #[inline]
    pub fn write(&mut self, address: u16, value: u8) {
        self.begin(Z80Cycle::Memory, address);
        self.bus.write(address, value);
    }

    pub fn read_word(&mut self, address: u16) -> u16 {
        u16::from_le_bytes([self.read(address), self.read(address.wrapping_add(1))])
    }

    pub fn input(&mut self, port: u16) -> u8 {
        self.begin(Z80Cycle::Port, port);
        self.cpu.memptr = port.wrapping_add(1);
        self.bus.input(port)
    }

    pub fn output(&mut self, port: u16, value: u8) {
        self.begin(Z80Cycle::Port, port);
        self.cpu.memptr = port.wrapping_add(1);
        self.bus.output(port, value);
    }

    pub fn push(&mut self, value: u16) {
        for byte in value.to_be_bytes() {
            self.cpu.sp = self.cpu.sp.wrapping_sub(1);
            self.write(self.cpu.sp, byte);
        }
    }

    pub fn pop(&mut self) -> u16 {
        let value = self.read_word(self.cpu.sp);
        self.cpu.sp = self.cpu.sp.wrapping_add(2);
        value
    }

    pub fn jump(&mut self, target: u16) {
        self.cpu.pc = target;
        self.cpu.memptr = target;
    }

    /// `LD rr,(nn)` if `y` is odd, else `LD (nn),rr`.
    pub fn move_pair(&mut self, y: u8, pair: u8) {
        let address = self.next_word();
        self.cpu.memptr = address.wrapping_add(1);
        if y & 1 != 0 {
            *self.pair(pair) = self.read_word(address);
        } else {
            let [low, high] = self.pair(pair).to_le_bytes();
            self.write(address, low);
            self.write(address.wrapping_add(1), high);
        }
    }

    /// HL, or the index register in its place.
    #[inline]
    pub fn pointer(&mut self) -> &mut u16 {
        match self.pointer {
            Pointer::Hl => &mut self.cpu.hl,
            Pointer::Ix => &mut self.cpu.ix,
            Pointer::Iy => &mut self.cpu.iy,
        }
    }

    /// BC, DE, HL or SP.
    #[inline]
    pub fn pair(&mut self, number: u8) -> &mut u16 {
        match number {
            0 => &mut self.cpu.bc,
            1 => &mut self.cpu.de,
            2 => self.pointer(),
            _ => &mut self.cpu.sp,
        }
    }

    /// B, C, D, E, H, L or (7) A.
    #[inline]
    pub fn register(&mut self, number: u8) -> u8 {
        if number == 7 { self.cpu.a } else { self.pair(number >> 1).to_be_bytes()[usize::from(number & 1)] }
    }

    #[inline]
    pub fn set_register(&mut self, number: u8, value: u8) {
        if number == 7 {
            self.cpu.a = value;
        } else {
            let (pair, value) = (self.pair(number >> 1), u16::from(value));
            *pair = if number & 1 == 0 { *pair & 0xff | value << 8 } else { *pair & 0xff00 | value };
        }
    }

    /// Reads an index register's offset and adds it. From here on H and L mean themselves again.
    pub fn indexed_address(&mut self) -> u16 {
        let offset = self.next_byte() as i8;
        self.cpu.memptr = self.pointer().wrapping_add_signed(offset.into());
        self.pointer = Pointer::Hl;
        self.cpu.memptr
    }

    /// The address of the [`MEMORY`] operand.
    pub fn operand_address(&mut self) -> u16 {
        if self.pointer == Pointer::Hl {
            return self.cpu.hl;
        }
        let address = self.indexed_address();
        self.idle_after_operand(5);
        address
    }

    #[inline]
    pub fn operand(&mut self, number: u8) -> u8 {
        if number != MEMORY {
            return self.register(number);
        }
        let address = self.operand_address();
        self.read(address)
    }
}
