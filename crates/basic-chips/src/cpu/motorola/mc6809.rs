//! The MC6809. Cycles are those of Motorola's MC6809 data sheet.
//!
//! The bus is shown every cycle of an instruction in order, as a read, a write or [`Bus::idle`].

use super::arithmetic::{Flags, read_word, write_word};
use super::condition_codes::{CARRY, IRQ_MASK, NEGATIVE, ZERO};
use crate::cpu::bus::Bus;

/// Set in stacked condition codes when every register was stacked with them.
const ENTIRE: u8 = 0x80;
const FIRQ_MASK: u8 = 0x40;

// Lists of registers, as PSHS and PULS take them: PC, the other stack pointer, Y, X, DP, B, A, CC.
const ALL_REGISTERS: u8 = 0xff;
const PC_ONLY: u8 = 0x80;
const CC_ONLY: u8 = 0x01;

/// A register, by its number in TFR and EXG.
type Register = u8;
const D: Register = 0;
const X: Register = 1;
const Y: Register = 2;
const U: Register = 3;
const S: Register = 4;
const PC: Register = 5;
const A: Register = 8;
const B: Register = 9;
const CC: Register = 10;
const DP: Register = 11;

/// Cycles of internal work, during which the address lines are all high.
#[inline]
fn dead_cycles(bus: &mut impl Bus, cycles: u32) {
    (0..cycles).for_each(|_| bus.idle(0xffff));
}

/// The 6809's registers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mc6809 {
    /// Accumulator A, the high half of D.
    pub a: u8,
    /// Accumulator B, the low half of D.
    pub b: u8,
    /// Index register X.
    pub x: u16,
    /// Index register Y.
    pub y: u16,
    /// The user stack pointer.
    pub u: u16,
    /// The system stack pointer, which points at the last byte pushed.
    pub s: u16,
    /// The program counter.
    pub pc: u16,
    /// The direct page.
    pub dp: u8,
    /// The [condition codes](super::condition_codes).
    pub cc: u8,
    /// CWAI has stacked the registers, and each step is one idle cycle until an interrupt is taken.
    pub waiting: bool,
    /// After SYNC each step is one idle cycle until an interrupt is offered, masked or not.
    pub syncing: bool,
    /// It has met an undefined opcode or indexing mode; `pc` is that instruction's address.
    pub jammed: bool,
}

impl Mc6809 {
    const BOTH_MASKS: u8 = IRQ_MASK | FIRQ_MASK;
    const SWI3_VECTOR: u16 = 0xfff2;
    const SWI2_VECTOR: u16 = 0xfff4;
    const FIRQ_VECTOR: u16 = 0xfff6;
    const IRQ_VECTOR: u16 = 0xfff8;
    const SWI_VECTOR: u16 = 0xfffa;
    const NMI_VECTOR: u16 = 0xfffc;
    const RESET_VECTOR: u16 = 0xfffe;

    /// Starts from the reset vector, with interrupts masked.
    pub fn reset(&mut self, bus: &mut impl Bus) {
        *self = Self { cc: Self::BOTH_MASKS, pc: read_word(bus, Self::RESET_VECTOR), ..Self::default() };
    }

    /// Runs one instruction and returns its cycles.
    pub fn step(&mut self, bus: &mut impl Bus) -> u32 {
        if self.waiting || self.syncing {
            dead_cycles(bus, 1);
            return 1;
        }
        let start = self.pc;
        self.jammed = false;
        let cycles = match self.next_byte(bus) {
            prefix @ (0x10 | 0x11) => 1 + self.prefixed_instruction(bus, prefix),
            opcode => self.instruction(bus, opcode),
        };
        if self.jammed {
            self.pc = start;
        }
        cycles
    }

    /// Takes an interrupt unless it is masked, and returns the cycles spent.
    pub fn irq(&mut self, bus: &mut impl Bus) -> u32 {
        self.syncing = false;
        if self.cc & IRQ_MASK != 0 {
            0
        } else {
            self.hardware_interrupt(bus, Self::IRQ_VECTOR, ALL_REGISTERS, IRQ_MASK)
        }
    }

    /// Takes a fast interrupt unless it is masked, and returns the cycles spent.
    pub fn firq(&mut self, bus: &mut impl Bus) -> u32 {
        self.syncing = false;
        if self.cc & FIRQ_MASK != 0 {
            return 0;
        }
        self.hardware_interrupt(bus, Self::FIRQ_VECTOR, PC_ONLY | CC_ONLY, Self::BOTH_MASKS)
    }

    /// Takes a non-maskable interrupt and returns the cycles spent.
    pub fn nmi(&mut self, bus: &mut impl Bus) -> u32 {
        self.syncing = false;
        self.hardware_interrupt(bus, Self::NMI_VECTOR, ALL_REGISTERS, Self::BOTH_MASKS)
    }

    /// The double accumulator.
    #[inline]
    fn d(&self) -> u16 {
        u16::from_be_bytes([self.a, self.b])
    }

    #[inline]
    fn set_d(&mut self, value: u16) {
        [self.a, self.b] = value.to_be_bytes();
    }

    /// Enters `routine` as JSR does, so that its RTS continues at `return_to`.
    pub fn call(&mut self, bus: &mut impl Bus, routine: u16, return_to: u16) {
        self.pc = return_to;
        self.push(bus, S, PC_ONLY);
        self.pc = routine;
    }

    /// Does what RTS does.
    pub fn return_from_subroutine(&mut self, bus: &mut impl Bus) {
        self.pc = read_word(bus, self.s);
        self.s = self.s.wrapping_add(2);
    }

    /// Does what RTI does, and returns its cycles.
    pub fn return_from_interrupt(&mut self, bus: &mut impl Bus) -> u32 {
        bus.idle(self.pc);
        self.pull(bus, S, CC_ONLY);
        let pulled = self.pull(bus, S, if self.cc & ENTIRE != 0 { !CC_ONLY } else { PC_ONLY });
        bus.idle(self.s);
        4 + pulled
    }

    fn instruction(&mut self, bus: &mut impl Bus, opcode: u8) -> u32 {
        match opcode {
            0x00..=0x0f | 0x40..=0x7f => self.one_operand_instruction(bus, opcode),
            0x20..=0x2f | 0x8d => {
                let offset = self.next_byte(bus) as i8;
                let target = self.pc.wrapping_add_signed(offset.into());
                dead_cycles(bus, 1);
                if opcode == 0x8d {
                    dead_cycles(bus, 2);
                    self.call(bus, target, self.pc);
                    return 7;
                }
                if self.flags().branches(opcode) {
                    self.pc = target;
                }
                3
            }
            0x10..=0x1f => self.miscellaneous_instruction(bus, opcode),
            0x30..=0x3f => self.stack_instruction(bus, opcode),
            0x87 | 0x8f | 0xc7 | 0xcd | 0xcf => self.jam(),
            _ => match opcode & 0xcf {
                0x83 | 0xc3 => self.add_or_subtract_word(bus, opcode),
                0x8c => self.compare_word(bus, opcode, X),
                0x8d => {
                    let (routine, addressing) = self.operand_address(bus, opcode, 0);
                    bus.idle(routine);
                    dead_cycles(bus, 1);
                    self.call(bus, routine, self.pc);
                    5 + addressing
                }
                0x8e | 0x8f => self.move_word(bus, opcode, X),
                0xcc | 0xcd => self.move_word(bus, opcode, D),
                0xce | 0xcf => self.move_word(bus, opcode, U),
                _ => self.accumulator_instruction(bus, opcode),
            },
        }
    }

    /// A prefix that means nothing before this opcode is passed over.
    fn prefixed_instruction(&mut self, bus: &mut impl Bus, prefix: u8) -> u32 {
        let opcode = self.next_byte(bus);
        let without_mode = if opcode >= 0x80 && !matches!(opcode, 0x8f | 0xcf) { opcode & 0xcf } else { 0 };
        match (prefix, opcode, without_mode) {
            (0x10, 0x20..=0x2f, _) => {
                let target = self.long_relative_address(bus);
                let taken = self.flags().branches(opcode);
                if taken {
                    self.pc = target;
                }
                dead_cycles(bus, 1 + u32::from(taken));
                4 + u32::from(taken)
            }
            (0x10, 0x3f, _) => self.interrupt(bus, Self::SWI2_VECTOR, ALL_REGISTERS, 0),
            (0x11, 0x3f, _) => self.interrupt(bus, Self::SWI3_VECTOR, ALL_REGISTERS, 0),
            (0x10, _, 0x83) => self.compare_word(bus, opcode, D),
            (0x10, _, 0x8c) => self.compare_word(bus, opcode, Y),
            (0x11, _, 0x83) => self.compare_word(bus, opcode, U),
            (0x11, _, 0x8c) => self.compare_word(bus, opcode, S),
            (0x10, _, 0x8e | 0x8f) => self.move_word(bus, opcode, Y),
            (0x10, _, 0xce | 0xcf) => self.move_word(bus, opcode, S),
            (_, _, 0xc3) => self.jam(),
            _ => self.instruction(bus, opcode),
        }
    }

    fn miscellaneous_instruction(&mut self, bus: &mut impl Bus, opcode: u8) -> u32 {
        const CYCLES: [u32; 16] = [0, 0, 2, 4, 0, 0, 5, 9, 0, 2, 3, 2, 3, 2, 8, 6];
        const DEAD_CYCLES: [u32; 16] = [0, 0, 0, 2, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 6, 4];
        match opcode {
            0x12 | 0x1b => {} // NOP
            0x13 => self.syncing = true,
            0x16 => self.pc = self.long_relative_address(bus),
            0x17 => {
                let routine = self.long_relative_address(bus);
                dead_cycles(bus, 4);
                self.call(bus, routine, self.pc);
            }
            0x19 => self.a = Flags(&mut self.cc).decimal_adjust(self.a),
            0x1a => self.cc |= self.next_byte(bus),
            0x1c => self.cc &= self.next_byte(bus),
            0x1d => {
                let extended = self.b as i8 as u16;
                self.set_d(extended);
                self.flags().set(NEGATIVE, extended >= 0x8000);
                self.flags().set(ZERO, extended == 0);
            }
            0x1e | 0x1f => {
                let pair = self.next_byte(bus);
                let (from, to) = (self.register(pair >> 4), self.register(pair & 15));
                self.set_register(pair & 15, from);
                if opcode == 0x1e {
                    self.set_register(pair >> 4, to);
                }
            }
            _ => return self.jam(),
        }
        if matches!(opcode, 0x12 | 0x13 | 0x19..=0x1d) {
            bus.idle(self.pc);
        }
        dead_cycles(bus, DEAD_CYCLES[usize::from(opcode & 15)]);
        CYCLES[usize::from(opcode & 15)]
    }

    fn stack_instruction(&mut self, bus: &mut impl Bus, opcode: u8) -> u32 {
        match opcode {
            0x30..=0x33 => {
                let (address, indexing) = self.indexed_address(bus);
                self.set_register([X, Y, S, U][usize::from(opcode & 3)], address);
                if opcode < 0x32 {
                    self.flags().set(ZERO, address == 0);
                }
                dead_cycles(bus, 1);
                4 + indexing
            }
            0x34..=0x37 => {
                let (list, stack) = (self.next_byte(bus), if opcode < 0x36 { S } else { U });
                dead_cycles(bus, 2);
                let pulled = if opcode & 1 == 0 { 0 } else { self.pull(bus, stack, list) };
                bus.idle(self.register(stack));
                5 + if opcode & 1 == 0 { self.push(bus, stack, list) } else { pulled }
            }
            0x39 => {
                bus.idle(self.pc);
                self.return_from_subroutine(bus);
                dead_cycles(bus, 1);
                5
            }
            0x3a => {
                self.x = self.x.wrapping_add(self.b.into());
                bus.idle(self.pc);
                dead_cycles(bus, 1);
                3
            }
            0x3b => self.return_from_interrupt(bus),
            0x3c => {
                self.cc = self.cc & self.next_byte(bus) | ENTIRE;
                self.waiting = true;
                bus.idle(self.pc);
                dead_cycles(bus, 1);
                4 + self.push(bus, S, ALL_REGISTERS)
            }
            0x3d => {
                let product = u16::from(self.a) * u16::from(self.b);
                self.set_d(product);
                self.flags().set(ZERO, product == 0);
                self.flags().set(CARRY, product & 0x80 != 0);
                bus.idle(self.pc);
                dead_cycles(bus, 9);
                11
            }
            0x3f => self.interrupt(bus, Self::SWI_VECTOR, ALL_REGISTERS, Self::BOTH_MASKS),
            _ => self.jam(),
        }
    }

    fn one_operand_instruction(&mut self, bus: &mut impl Bus, opcode: u8) -> u32 {
        let mut flags = Flags(&mut self.cc);
        match opcode >> 4 {
            4 => self.a = flags.modify(opcode, self.a),
            5 => self.b = flags.modify(opcode, self.b),
            _ => return self.modify_memory(bus, opcode),
        }
        bus.idle(self.pc);
        2
    }

    fn modify_memory(&mut self, bus: &mut impl Bus, opcode: u8) -> u32 {
        const DIRECT: u8 = 0x10;
        let (address, addressing) = self.operand_address(bus, if opcode < 0x10 { DIRECT } else { opcode }, 0);
        if opcode & 15 == 0xe {
            self.pc = address;
            return 1 + addressing;
        }
        let result = self.flags().modify(opcode, bus.read(address));
        let only_tests = opcode & 15 == 0xd;
        dead_cycles(bus, 1 + u32::from(only_tests));
        if !only_tests {
            bus.write(address, result);
        }
        4 + addressing
    }

    fn accumulator_instruction(&mut self, bus: &mut impl Bus, opcode: u8) -> u32 {
        let (address, addressing) = self.operand_address(bus, opcode, 1);
        let accumulator = if opcode < 0xc0 { &mut self.a } else { &mut self.b };
        let mut flags = Flags(&mut self.cc);
        if opcode & 15 == 0x7 {
            bus.write(address, flags.test(*accumulator));
        } else {
            *accumulator = flags.combine(opcode, *accumulator, bus.read(address));
        }
        2 + addressing
    }

    fn add_or_subtract_word(&mut self, bus: &mut impl Bus, opcode: u8) -> u32 {
        let (address, addressing) = self.operand_address(bus, opcode, 2);
        let (left, right) = (self.d(), read_word(bus, address));
        let mut flags = self.flags();
        let result = if opcode < 0xc0 { flags.subtract_words(left, right) } else { flags.add_words(left, right) };
        self.set_d(result);
        dead_cycles(bus, 1);
        4 + addressing
    }

    fn compare_word(&mut self, bus: &mut impl Bus, opcode: u8, register: Register) -> u32 {
        let (address, addressing) = self.operand_address(bus, opcode, 2);
        let value = self.register(register);
        self.flags().subtract_words(value, read_word(bus, address));
        dead_cycles(bus, 1);
        4 + addressing
    }

    /// Even opcodes load, odd ones store.
    fn move_word(&mut self, bus: &mut impl Bus, opcode: u8, register: Register) -> u32 {
        let (address, addressing) = self.operand_address(bus, opcode, 2);
        if opcode & 1 == 0 {
            self.set_register(register, read_word(bus, address));
        } else {
            write_word(bus, address, self.register(register));
        }
        let value = self.register(register);
        self.flags().test_word(value);
        3 + addressing
    }

    /// The operand's address, and what finding it costs over an immediate operand of `size` bytes.
    fn operand_address(&mut self, bus: &mut impl Bus, opcode: u8, size: u16) -> (u16, u32) {
        let found = match opcode >> 4 & 3 {
            0 => return (self.advance(size), 0),
            1 => (u16::from_be_bytes([self.dp, self.next_byte(bus)]), 2),
            2 => {
                let (address, indexing) = self.indexed_address(bus);
                return (address, 2 + indexing);
            }
            _ => (self.next_word(bus), 3),
        };
        dead_cycles(bus, 1);
        found
    }

    /// Reads a postbyte: `0RRnnnnn` is a register plus a small offset, `1RRImmmm` is mode `m`, indirect if `I`.
    fn indexed_address(&mut self, bus: &mut impl Bus) -> (u16, u32) {
        let postbyte = self.next_byte(bus);
        let register = X + (postbyte >> 5 & 3);
        let base = self.register(register);
        let plus_byte = |base: u16, offset: u8| base.wrapping_add_signed((offset as i8).into());
        if postbyte < 0x80 {
            bus.idle(self.pc);
            dead_cycles(bus, 1);
            return (plus_byte(base, ((postbyte << 3) as i8 >> 3) as u8), 1);
        }
        let (step, after_postbyte) = (u16::from(postbyte & 1) + 1, self.pc);
        let (address, cycles) = match postbyte & 15 {
            0x0 | 0x1 => {
                self.set_register(register, base.wrapping_add(step));
                (base, u32::from(step) + 1)
            }
            0x2 | 0x3 => {
                self.set_register(register, base.wrapping_sub(step));
                (base.wrapping_sub(step), u32::from(step) + 1)
            }
            0x4 => (base, 0),
            0x5 => (plus_byte(base, self.b), 1),
            0x6 => (plus_byte(base, self.a), 1),
            0x8 => (plus_byte(base, self.next_byte(bus)), 1),
            0x9 => (base.wrapping_add(self.next_word(bus)), 4),
            0xb => (base.wrapping_add(self.d()), 4),
            0xc => (plus_byte(self.pc.wrapping_add(1), self.next_byte(bus)), 1),
            0xd => (self.long_relative_address(bus), 5),
            0xf => (self.next_word(bus), 2),
            _ => (base, self.jam()),
        };
        // With no offset to fetch, the bytes that follow are addressed all the same.
        let fetched = self.pc.wrapping_sub(after_postbyte);
        let unused = match postbyte & 15 {
            0xb => 2,
            0xd => 1,
            _ => u16::from(fetched == 0),
        };
        (0..unused).for_each(|ahead| bus.idle(self.pc.wrapping_add(ahead)));
        dead_cycles(bus, cycles + 1 - u32::from(fetched + unused));
        if postbyte & 0x10 == 0 {
            return (address, cycles);
        }
        let indirect = read_word(bus, address);
        dead_cycles(bus, 1);
        (indirect, cycles + 3)
    }

    fn long_relative_address(&mut self, bus: &mut impl Bus) -> u16 {
        self.next_word(bus).wrapping_add(self.pc)
    }

    /// The cycle in which SWI would be fetched is spent all the same.
    fn hardware_interrupt(&mut self, bus: &mut impl Bus, vector: u16, list: u8, masks: u8) -> u32 {
        if !self.waiting {
            bus.idle(self.pc);
        }
        self.interrupt(bus, vector, list, masks)
    }

    fn interrupt(&mut self, bus: &mut impl Bus, vector: u16, list: u8, masks: u8) -> u32 {
        let mut cycles = 4;
        if !std::mem::take(&mut self.waiting) {
            self.flags().set(ENTIRE, list == ALL_REGISTERS);
            bus.idle(self.pc);
            dead_cycles(bus, 1);
            cycles += 3 + self.push(bus, S, list);
        }
        self.cc |= masks;
        dead_cycles(bus, 1);
        self.pc = read_word(bus, vector);
        dead_cycles(bus, 1);
        cycles
    }

    /// The registers in `list`, in the order in which they are pulled, each with its size.
    fn listed(stack: Register, list: u8) -> impl DoubleEndedIterator<Item = (Register, usize)> {
        let order = [CC, A, B, DP, X, Y, if stack == S { U } else { S }, PC];
        (0..8).filter(move |bit| list >> bit & 1 != 0).map(move |bit| (order[bit], 1 + bit / 4))
    }

    /// Returns the number of bytes pushed.
    fn push(&mut self, bus: &mut impl Bus, stack: Register, list: u8) -> u32 {
        let (before, mut top) = (self.register(stack), self.register(stack));
        for (register, size) in Self::listed(stack, list).rev() {
            for &byte in &self.register(register).to_le_bytes()[..size] {
                top = top.wrapping_sub(1);
                bus.write(top, byte);
            }
        }
        self.set_register(stack, top);
        before.wrapping_sub(top).into()
    }

    /// Returns the number of bytes pulled.
    fn pull(&mut self, bus: &mut impl Bus, stack: Register, list: u8) -> u32 {
        let (before, mut top) = (self.register(stack), self.register(stack));
        for (register, size) in Self::listed(stack, list) {
            self.set_register(register, if size == 1 { bus.read(top).into() } else { read_word(bus, top) });
            top = top.wrapping_add(size as u16);
        }
        self.set_register(stack, top);
        top.wrapping_sub(before).into()
    }

    /// Moved to a wide register, a narrow one gains a high byte of ones.
    #[inline]
    fn register(&self, register: Register) -> u16 {
        match register {
            D => self.d(),
            X => self.x,
            Y => self.y,
            U => self.u,
            S => self.s,
            PC => self.pc,
            A => u16::from_be_bytes([0xff, self.a]),
            B => u16::from_be_bytes([0xff, self.b]),
            CC => u16::from_be_bytes([0xff, self.cc]),
            DP => u16::from_be_bytes([0xff, self.dp]),
            _ => 0xffff,
        }
    }

    #[inline]
    fn set_register(&mut self, register: Register, value: u16) {
        match register {
            D => self.set_d(value),
            X => self.x = value,
            Y => self.y = value,
            U => self.u = value,
            S => self.s = value,
            PC => self.pc = value,
            A => self.a = value as u8,
            B => self.b = value as u8,
            CC => self.cc = value as u8,
            DP => self.dp = value as u8,
            _ => {}
        }
    }

    fn jam(&mut self) -> u32 {
        self.jammed = true;
        2
    }

    #[inline]
    fn advance(&mut self, size: u16) -> u16 {
        let address = self.pc;
        self.pc = address.wrapping_add(size);
        address
    }

    fn next_byte(&mut self, bus: &mut impl Bus) -> u8 {
        bus.read(self.advance(1))
    }

    fn next_word(&mut self, bus: &mut impl Bus) -> u16 {
        read_word(bus, self.advance(2))
    }

    #[inline]
    fn flags(&mut self) -> Flags<'_> {
        Flags(&mut self.cc)
    }
}
