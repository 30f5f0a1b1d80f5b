//! The 6502's instructions, one bus access a cycle (MOS MCS6500 Hardware Manual, appendix A).

use super::Mos6502;
use super::opcodes::{Mode, OPCODES, Operation};
use crate::cpu::bus::Bus;

/// The bits that ANE and LXA take as set whatever the accumulator holds. They vary between chips; this is the usual.
const FLOATING_BITS: u8 = 0xee;

/// One instruction in progress.
pub(super) struct Execution<'a, B> {
    cpu: &'a mut Mos6502,
    bus: &'a mut B,
    cycles: u32,
}

/// Indexing takes an extra cycle to carry into the high byte. Only a read can leave it out.
#[derive(Clone, Copy, PartialEq)]
enum Access {
    Read,
    Write,
}

impl<'a, B: Bus> Execution<'a, B> {
    pub(super) fn new(cpu: &'a mut Mos6502, bus: &'a mut B) -> Self {
        Self { cpu, bus, cycles: 0 }
    }

    pub(super) fn instruction(mut self) -> u32 {
        use Operation::*;
        let (operation, mode) = OPCODES[usize::from(self.next_byte())];
        if mode == Mode::Implied {
            self.dummy_read(self.cpu.pc);
        }
        match operation {
            Lda => self.load(mode, |cpu, value| cpu.a = cpu.test(value)),
            Ldx => self.load(mode, |cpu, value| cpu.x = cpu.test(value)),
            Ldy => self.load(mode, |cpu, value| cpu.y = cpu.test(value)),
            Ora => self.load(mode, |cpu, value| cpu.a = cpu.test(cpu.a | value)),
            And => self.load(mode, |cpu, value| cpu.a = cpu.test(cpu.a & value)),
            Eor => self.load(mode, |cpu, value| cpu.a = cpu.test(cpu.a ^ value)),
            Adc => self.load(mode, Mos6502::add),
            Sbc => self.load(mode, Mos6502::subtract),
            Bit => self.load(mode, Mos6502::test_bits),
            Cmp => self.load(mode, |cpu, value| _ = cpu.compare(cpu.a, value)),
            Cpx => self.load(mode, |cpu, value| _ = cpu.compare(cpu.x, value)),
            Cpy => self.load(mode, |cpu, value| _ = cpu.compare(cpu.y, value)),
            Nop if mode == Mode::Implied => {}
            Nop => self.load(mode, |_, _| {}),

            Sta => self.store(mode, self.cpu.a),
            Stx => self.store(mode, self.cpu.x),
            Sty => self.store(mode, self.cpu.y),

            Asl => _ = self.modify(mode, Mos6502::shift_left),
            Lsr => _ = self.modify(mode, Mos6502::shift_right),
            Rol => _ = self.modify(mode, Mos6502::rotate_left),
            Ror => _ = self.modify(mode, Mos6502::rotate_right),
            Inc => _ = self.modify(mode, Mos6502::increment),
            Dec => _ = self.modify(mode, Mos6502::decrement),

            Inx => self.cpu.x = self.cpu.increment(self.cpu.x),
            Iny => self.cpu.y = self.cpu.increment(self.cpu.y),
            Dex => self.cpu.x = self.cpu.decrement(self.cpu.x),
            Dey => self.cpu.y = self.cpu.decrement(self.cpu.y),
            Tax => self.cpu.x = self.cpu.test(self.cpu.a),
            Tay => self.cpu.y = self.cpu.test(self.cpu.a),
            Txa => self.cpu.a = self.cpu.test(self.cpu.x),
            Tya => self.cpu.a = self.cpu.test(self.cpu.y),
            Tsx => self.cpu.x = self.cpu.test(self.cpu.sp),
            Txs => self.cpu.sp = self.cpu.x,

            Clc | Sec => self.cpu.set_flag(Mos6502::CARRY, operation == Sec),
            Cli | Sei => self.cpu.set_flag(Mos6502::INTERRUPT_DISABLE, operation == Sei),
            Cld | Sed => self.cpu.set_flag(Mos6502::DECIMAL, operation == Sed),
            Clv => self.cpu.set_flag(Mos6502::OVERFLOW, false),

            Bpl | Bmi => self.branch(Mos6502::NEGATIVE, operation == Bmi),
            Bvc | Bvs => self.branch(Mos6502::OVERFLOW, operation == Bvs),
            Bcc | Bcs => self.branch(Mos6502::CARRY, operation == Bcs),
            Bne | Beq => self.branch(Mos6502::ZERO, operation == Beq),
            Jmp => self.cpu.pc = self.address(mode, Access::Read),

            Pha | Php | Pla | Plp | Jsr | Rts | Rti | Brk => self.stack_instruction(operation),
            _ => self.undocumented(operation, mode),
        }
        self.cycles
    }

    fn stack_instruction(&mut self, operation: Operation) {
        use Operation::*;
        if matches!(operation, Pla | Plp | Rts | Rti) {
            self.dummy_read(self.cpu.stack_address());
        }
        match operation {
            Pha => self.push(self.cpu.a),
            Php => self.push(self.cpu.p | Mos6502::BREAK | Mos6502::ALWAYS_SET),
            Pla => {
                let value = self.pull();
                self.cpu.a = self.cpu.test(value);
            }
            Plp => self.pull_flags(),
            Jsr => {
                let low = self.next_byte();
                self.dummy_read(self.cpu.stack_address());
                self.push_pc();
                self.cpu.pc = u16::from_le_bytes([low, self.next_byte()]);
            }
            Rts => {
                let last_byte_of_call = u16::from_le_bytes([self.pull(), self.pull()]);
                self.dummy_read(last_byte_of_call);
                self.cpu.pc = last_byte_of_call.wrapping_add(1);
            }
            Rti => {
                self.pull_flags();
                self.cpu.pc = u16::from_le_bytes([self.pull(), self.pull()]);
            }
            _ => {
                self.cpu.pc = self.cpu.pc.wrapping_add(1);
                self.push_pc();
                self.push(self.cpu.p | Mos6502::BREAK | Mos6502::ALWAYS_SET);
                self.enter_handler(Mos6502::IRQ_VECTOR);
            }
        }
    }

    /// Effects as in "No More Secrets: NMOS 6510 Unintended Opcodes".
    #[cold]
    fn undocumented(&mut self, operation: Operation, mode: Mode) {
        use Operation::*;
        match operation {
            Slo => self.modify_then(mode, Mos6502::shift_left, |cpu, value| cpu.a = cpu.test(cpu.a | value)),
            Rla => self.modify_then(mode, Mos6502::rotate_left, |cpu, value| cpu.a = cpu.test(cpu.a & value)),
            Sre => self.modify_then(mode, Mos6502::shift_right, |cpu, value| cpu.a = cpu.test(cpu.a ^ value)),
            Rra => self.modify_then(mode, Mos6502::rotate_right, Mos6502::add),
            Dcp => self.modify_then(mode, Mos6502::decrement, |cpu, value| _ = cpu.compare(cpu.a, value)),
            Isc => self.modify_then(mode, Mos6502::increment, Mos6502::subtract),
            Sax => self.store(mode, self.cpu.a & self.cpu.x),
            Lax => self.load(mode, |cpu, value| [cpu.a, cpu.x] = [cpu.test(value); 2]),
            Lxa => self.load(mode, |cpu, value| [cpu.a, cpu.x] = [cpu.test((cpu.a | FLOATING_BITS) & value); 2]),
            Las => self.load(mode, |cpu, value| [cpu.a, cpu.x, cpu.sp] = [cpu.test(cpu.sp & value); 3]),
            Ane => self.load(mode, |cpu, value| cpu.a = cpu.test((cpu.a | FLOATING_BITS) & cpu.x & value)),
            Alr => self.load(mode, |cpu, value| cpu.a = cpu.shift_right(cpu.a & value)),
            Arr => self.load(mode, Mos6502::and_then_rotate),
            Sbx => self.load(mode, |cpu, value| cpu.x = cpu.compare(cpu.a & cpu.x, value)),
            Anc => self.load(mode, |cpu, value| {
                cpu.a = cpu.test(cpu.a & value);
                cpu.set_flag(Mos6502::CARRY, cpu.a >= 0x80);
            }),
            Sha => self.store_masked_by_page(mode, self.cpu.a & self.cpu.x),
            Shx => self.store_masked_by_page(mode, self.cpu.x),
            Shy => self.store_masked_by_page(mode, self.cpu.y),
            Tas => {
                self.cpu.sp = self.cpu.a & self.cpu.x;
                self.store_masked_by_page(mode, self.cpu.sp);
            }
            _ => {
                self.cpu.pc = self.cpu.pc.wrapping_sub(1);
                self.cpu.jammed = true;
            }
        }
    }

    pub(super) fn interrupt(mut self, vector: u16) -> u32 {
        if !self.cpu.jammed {
            self.dummy_read(self.cpu.pc);
            self.dummy_read(self.cpu.pc);
            self.push_pc();
            self.push(self.cpu.p & !Mos6502::BREAK | Mos6502::ALWAYS_SET);
            self.enter_handler(vector);
        }
        self.cycles
    }

    pub(super) fn enter_handler(&mut self, vector: u16) {
        self.cpu.p |= Mos6502::INTERRUPT_DISABLE;
        self.cpu.pc = self.read_pointer(vector);
    }

    fn branch(&mut self, flag: u8, wanted: bool) {
        let offset = self.next_byte() as i8;
        if self.cpu.flag(flag) == wanted {
            let (from, to) = (self.cpu.pc, self.cpu.pc.wrapping_add_signed(offset.into()));
            self.dummy_read(from);
            self.carry_into_page(from, to, Access::Read);
            self.cpu.pc = to;
        }
    }

    fn load(&mut self, mode: Mode, apply: impl FnOnce(&mut Mos6502, u8)) {
        let address = self.address(mode, Access::Read);
        let value = self.read(address);
        apply(self.cpu, value);
    }

    fn store(&mut self, mode: Mode, value: u8) {
        let address = self.address(mode, Access::Write);
        self.write(address, value);
    }

    fn store_masked_by_page(&mut self, mode: Mode, value: u8) {
        let index = if mode == Mode::AbsoluteX { self.cpu.x } else { self.cpu.y };
        let [low, page] = self.address(mode, Access::Write).to_le_bytes();
        let crossed = low < index;
        let value = value & if crossed { page } else { page.wrapping_add(1) };
        self.write(u16::from_le_bytes([low, if crossed { value } else { page }]), value);
    }

    fn modify(&mut self, mode: Mode, change: fn(&mut Mos6502, u8) -> u8) -> u8 {
        if mode == Mode::Implied {
            self.cpu.a = change(self.cpu, self.cpu.a);
            return self.cpu.a;
        }
        let address = self.address(mode, Access::Write);
        let old = self.read(address);
        self.write(address, old);
        let new = change(self.cpu, old);
        self.write(address, new);
        new
    }

    fn modify_then(&mut self, mode: Mode, change: fn(&mut Mos6502, u8) -> u8, apply: fn(&mut Mos6502, u8)) {
        let value = self.modify(mode, change);
        apply(self.cpu, value);
    }

    fn address(&mut self, mode: Mode, access: Access) -> u16 {
        match mode {
            Mode::Implied | Mode::Immediate | Mode::Relative => self.advance(),
            Mode::ZeroPage => self.next_byte().into(),
            Mode::ZeroPageX => self.zero_page_indexed(self.cpu.x),
            Mode::ZeroPageY => self.zero_page_indexed(self.cpu.y),
            Mode::Absolute => self.next_word(),
            Mode::AbsoluteX | Mode::AbsoluteY => {
                let base = self.next_word();
                let index = if mode == Mode::AbsoluteX { self.cpu.x } else { self.cpu.y };
                self.carry_into_page(base, base.wrapping_add(index.into()), access)
            }
            Mode::Indirect => {
                let pointer = self.next_word();
                self.read_pointer(pointer)
            }
            Mode::IndirectX => {
                let pointer = self.zero_page_indexed(self.cpu.x);
                self.read_pointer(pointer)
            }
            Mode::IndirectY => {
                let pointer = self.next_byte();
                let base = self.read_pointer(pointer.into());
                self.carry_into_page(base, base.wrapping_add(self.cpu.y.into()), access)
            }
        }
    }

    fn zero_page_indexed(&mut self, index: u8) -> u16 {
        let base = self.next_byte();
        self.dummy_read(base.into());
        base.wrapping_add(index).into()
    }

    fn carry_into_page(&mut self, base: u16, target: u16, access: Access) -> u16 {
        let uncarried = base & 0xff00 | target & 0xff;
        if uncarried != target || access == Access::Write {
            self.dummy_read(uncarried);
        }
        target
    }

    /// A pointer's second byte comes from the same page as its first.
    fn read_pointer(&mut self, address: u16) -> u16 {
        u16::from_le_bytes([self.read(address), self.read(address & 0xff00 | address.wrapping_add(1) & 0xff)])
    }

    fn advance(&mut self) -> u16 {
        let address = self.cpu.pc;
        self.cpu.pc = address.wrapping_add(1);
        address
    }

    fn next_byte(&mut self) -> u8 {
        let address = self.advance();
        self.read(address)
    }

    fn next_word(&mut self) -> u16 {
        u16::from_le_bytes([self.next_byte(), self.next_byte()])
    }

    fn push_pc(&mut self) {
        for byte in self.cpu.pc.to_be_bytes() {
            self.push(byte);
        }
    }

    fn pull_flags(&mut self) {
        self.cpu.p = self.pull() & !Mos6502::BREAK | Mos6502::ALWAYS_SET;
    }

    fn push(&mut self, value: u8) {
        self.cycles += 1;
        self.cpu.push(self.bus, value);
    }

    fn pull(&mut self) -> u8 {
        self.cycles += 1;
        self.cpu.pull(self.bus)
    }

    fn read(&mut self, address: u16) -> u8 {
        self.cycles += 1;
        self.bus.read(address)
    }

    fn dummy_read(&mut self, address: u16) {
        self.cycles += 1;
        self.bus.dummy_read(address);
    }

    fn write(&mut self, address: u16, value: u8) {
        self.cycles += 1;
        self.bus.write(address, value);
    }
}
