//! Our KERNAL as machine code sees it: arguments and results in registers, and the carry flag set by an error.

use basic_chips::cpu::Mos6502;

use super::{ACKNOWLEDGE, BLINK_CURSOR, LEAVE_INTERRUPT, Next, Outcome, SCAN_KEYS, TEND_MOTOR};
use crate::commodore::c64::address::*;
use crate::commodore::c64::board::Firmware;
use crate::commodore::c64::costs::{self, files, interrupt};
use crate::commodore::c64::kernal::{IoError, KEYBOARD, STOP_LINE};

/// How far above the stack pointer the saved flags are, once the interrupt has pushed A, X and Y.
const SAVED_FLAGS_DEPTH: u8 = 4;

impl Firmware<'_> {
    pub(super) fn jump(&mut self, address: u16) -> Outcome {
        self.spend(costs::JUMP);
        Ok(Next::Jump(address))
    }

    pub(super) fn jump_through(&mut self, vector: u16) -> Outcome {
        self.spend(costs::JUMP_THROUGH_VECTOR);
        Ok(Next::Jump(self.word(vector)))
    }

    /// Returns from a routine that leaves nothing in the registers.
    pub(super) fn just<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Outcome {
        work(self);
        Ok(Next::Return)
    }

    /// Returns with a value in A, the flags as loading it sets them, and no error.
    pub(super) fn give(&mut self, a: u8) -> Outcome {
        self.board.cpu.a = self.board.cpu.test(a);
        self.board.cpu.set_flag(Mos6502::CARRY, false);
        Ok(Next::Return)
    }

    pub(super) fn give_word(&mut self, word: u16) -> Outcome {
        self.spend(files::DESCRIBE);
        [self.board.cpu.x, self.board.cpu.y] = word.to_le_bytes();
        Ok(Next::Return)
    }

    pub(super) fn x_and_y(&self) -> u16 {
        u16::from_le_bytes([self.board.cpu.x, self.board.cpu.y])
    }

    fn carry(&self) -> bool {
        self.board.cpu.flag(Mos6502::CARRY)
    }

    pub(super) fn report(&mut self, work: impl FnOnce(&mut Self) -> Result<(), IoError>) -> Outcome {
        let result = work(self);
        self.board.cpu.set_flag(Mos6502::CARRY, result.is_err());
        if let Err(error) = result {
            self.deselect();
            self.board.cpu.a = error as u8;
        }
        Ok(Next::Return)
    }

    pub(super) fn call_output(&mut self) -> Outcome {
        self.output(self.board.cpu.a);
        self.give(self.board.cpu.a)
    }

    pub(super) fn call_show(&mut self) -> Outcome {
        self.show(self.board.cpu.a);
        self.give(self.board.cpu.a)
    }

    pub(super) fn call_input(&mut self) -> Outcome {
        self.take_inputs(self.now());
        self.input().map_or(Ok(Next::Wait), |code| self.give(code))
    }

    pub(super) fn call_get(&mut self) -> Outcome {
        self.take_inputs(self.now());
        let waiting = self[KEYS_WAITING].max(1);
        let code = self.get();
        if code != 0 && self[INPUT_DEVICE] == KEYBOARD {
            (self.board.cpu.x, self.board.cpu.y) = (waiting, code);
        }
        self.give(code)
    }

    pub(super) fn call_take_key(&mut self) -> Outcome {
        self.board.cpu.y = self.take_key();
        self.give(self.board.cpu.y)
    }

    pub(super) fn call_test_stop(&mut self) -> Outcome {
        let stopped = self.test_stop();
        let column = self[STOP_COLUMN];
        let cpu = &mut self.board.cpu;
        cpu.a = if stopped { 0 } else { column };
        cpu.test(column.wrapping_sub(STOP_LINE));
        cpu.set_flag(Mos6502::CARRY, column >= STOP_LINE);
        Ok(Next::Return)
    }

    pub(super) fn call_deselect(&mut self, work: fn(&mut Self)) -> Outcome {
        work(self);
        self.board.cpu.x = self[OUTPUT_DEVICE];
        self.give(self[INPUT_DEVICE])
    }

    pub(super) fn call_status(&mut self) -> Outcome {
        let status = self.status();
        self.give(status)
    }

    pub(super) fn call_receive(&mut self) -> Outcome {
        let byte = self.receive_from_bus();
        self.give(byte)
    }

    pub(super) fn call_order(&mut self) -> Outcome {
        self.spend(files::TRANSFER_BYTE);
        self.board.serial_bus.order(self.board.cpu.a, self.host);
        Ok(Next::Return)
    }

    /// Stores A, X and Y in three variables.
    pub(super) fn store_registers(&mut self, variables: [u16; 3]) -> Outcome {
        self.spend(files::DESCRIBE);
        let Mos6502 { a, x, y, .. } = self.board.cpu;
        variables.into_iter().zip([a, x, y]).for_each(|(variable, value)| self[variable] = value);
        Ok(Next::Return)
    }

    pub(super) fn store_a(&mut self, variable: u16) -> Outcome {
        self.spend(files::DESCRIBE);
        self[variable] = self.board.cpu.a;
        Ok(Next::Return)
    }

    /// Reads a pointer into X and Y if the carry is set, and otherwise sets it from them.
    pub(super) fn read_or_set(&mut self, pointer: u16) -> Outcome {
        if !self.carry() {
            self.set_word(pointer, self.x_and_y());
        }
        self.give_word(self.word(pointer))
    }

    pub(super) fn start_load(&mut self) -> Outcome {
        self.set_word(LOAD_START, self.x_and_y());
        self.jump_through(LOAD_VECTOR)
    }

    pub(super) fn call_load(&mut self) -> Outcome {
        self[VERIFYING] = self.board.cpu.a;
        self.report(|firmware| {
            [firmware.board.cpu.x, firmware.board.cpu.y] = firmware.load()?.to_le_bytes();
            Ok(())
        })
    }

    pub(super) fn start_save(&mut self) -> Outcome {
        self.set_word(TRANSFER_END, self.x_and_y());
        self.set_word(SAVE_START, self.word(self.board.cpu.a.into()));
        self.jump_through(SAVE_VECTOR)
    }

    pub(super) fn read_clock(&mut self) -> Outcome {
        self.spend(costs::basic::SET_CLOCK);
        let [low, middle, high, _] = self.jiffies().to_le_bytes();
        (self.board.cpu.a, self.board.cpu.x, self.board.cpu.y) = (low, middle, high);
        self.just(Self::unmask)
    }

    pub(super) fn set_clock(&mut self) -> Outcome {
        self.unmask();
        self.store_registers([JIFFIES + 2, JIFFIES + 1, JIFFIES])
    }

    pub(super) fn plot(&mut self) -> Outcome {
        if self.carry() { self.read_cursor() } else { self.set_cursor() }
    }

    pub(super) fn set_cursor(&mut self) -> Outcome {
        (self[ROW], self[COLUMN]) = (self.board.cpu.x, self.board.cpu.y);
        self.spend(costs::rows::SET_POSITION);
        self.apply_cursor()
    }

    pub(super) fn apply_cursor(&mut self) -> Outcome {
        self.spend(costs::CALL);
        self.find_line();
        self.board.cpu.a = self[LINE_COLOURS + 1];
        self.read_cursor()
    }

    pub(super) fn read_cursor(&mut self) -> Outcome {
        self.spend(costs::rows::READ_POSITION);
        (self.board.cpu.x, self.board.cpu.y) = (self[ROW], self.board.cpu.test(self[COLUMN]));
        Ok(Next::Return)
    }

    /// Returns from a routine that ends by finding the cursor's line, with the registers as that leaves them.
    pub(super) fn place_cursor(&mut self, work: fn(&mut Self)) -> Outcome {
        work(self);
        let next_row = self[ROW].wrapping_add(1);
        let next_link = self[u16::from(ROW_LINKS.wrapping_add(next_row))];
        (self.board.cpu.x, self.board.cpu.y) = (next_row, next_link);
        self.give(self[LINE_COLOURS + 1])
    }

    pub(super) fn call_put_at_cursor(&mut self) -> Outcome {
        self.spend(costs::editor::PUT_AT_CURSOR);
        self.put_at_cursor(self.board.cpu.a, self.board.cpu.x);
        self.board.cpu.y = self[COLUMN];
        self.give(self.board.cpu.x)
    }

    pub(super) fn call_point_at_colours(&mut self) -> Outcome {
        self.spend(costs::rows::POINT_AT_COLOURS);
        self.point_at_colours();
        self.give(self[LINE_COLOURS + 1])
    }

    pub(super) fn call_clear_row(&mut self) -> Outcome {
        self.clear_row(self.board.cpu.x);
        (self.board.cpu.a, self.board.cpu.y) = (b' ', 0xFF);
        Ok(Next::Return)
    }

    pub(super) fn call_copy_row(&mut self) -> Outcome {
        self.copy_to_line(self.board.cpu.a);
        self.board.cpu.y = 0xFF;
        Ok(Next::Return)
    }

    pub(super) fn call_scroll(&mut self) -> Outcome {
        self.scroll();
        self.board.cpu.x = self[ROW];
        Ok(Next::Return)
    }

    /// Reads the sixteen vectors into a table if the carry is set, and otherwise sets them from it.
    pub(super) fn copy_vectors(&mut self) -> Outcome {
        self.spend(costs::start::COPY_VECTORS);
        let (from, to) = if self.carry() { (IRQ_VECTOR, self.x_and_y()) } else { (self.x_and_y(), IRQ_VECTOR) };
        for offset in 0..SYSTEM_END - IRQ_VECTOR {
            let byte = self.read(from.wrapping_add(offset));
            self.write(to.wrapping_add(offset), byte);
        }
        Ok(Next::Return)
    }

    fn save_registers(&mut self) {
        let Mos6502 { a, x, y, .. } = self.board.cpu;
        [a, x, y].into_iter().for_each(|value| self.push(value));
    }

    /// What a BRK instruction does, for the places in the ROM whose data programs jump to because it is one.
    pub(super) fn break_in(&mut self) -> Outcome {
        self.spend(interrupt::RESPOND);
        self.push_return(self.board.cpu.pc.wrapping_add(3));
        self.push(self.board.cpu.p | Mos6502::BREAK);
        self.board.cpu.set_flag(Mos6502::INTERRUPT_DISABLE, true);
        self.enter_interrupt()
    }

    pub(super) fn enter_interrupt(&mut self) -> Outcome {
        self.spend(interrupt::ENTER);
        self.save_registers();
        let stack = self.board.cpu.sp;
        let by_instruction = self[STACK | u16::from(stack.wrapping_add(SAVED_FLAGS_DEPTH))] & Mos6502::BREAK;
        (self.board.cpu.a, self.board.cpu.x) = (self.board.cpu.test(by_instruction), stack);
        Ok(Next::Jump(self.word(if by_instruction == 0 { IRQ_VECTOR } else { BRK_VECTOR })))
    }

    pub(super) fn service_clock(&mut self) -> Outcome {
        self.spend(interrupt::CALL_CLOCK);
        self.take_inputs(self.now());
        self.tick();
        Ok(Next::Jump(BLINK_CURSOR))
    }

    pub(super) fn service_cursor(&mut self) -> Outcome {
        self.blink();
        Ok(Next::Jump(TEND_MOTOR))
    }

    pub(super) fn service_motor(&mut self) -> Outcome {
        self.tend_tape_motor();
        Ok(Next::Jump(SCAN_KEYS))
    }

    pub(super) fn service_keyboard(&mut self) -> Outcome {
        self.spend(costs::CALL);
        self.push_return(ACKNOWLEDGE);
        self.call_scan_keyboard()
    }

    pub(super) fn call_scan_keyboard(&mut self) -> Outcome {
        self.take_inputs(self.now());
        Ok(if self.find_keys() { Next::Jump(self.word(DECODE_VECTOR)) } else { Next::Return })
    }

    pub(super) fn service_timer(&mut self) -> Outcome {
        self.acknowledge_timer();
        Ok(Next::Jump(LEAVE_INTERRUPT))
    }

    pub(super) fn leave_interrupt(&mut self) -> Outcome {
        self.spend(interrupt::LEAVE - costs::RETURN);
        (self.board.cpu.y, self.board.cpu.x, self.board.cpu.a) = (self.pull(), self.pull(), self.pull());
        self.return_from_interrupt()
    }

    pub(super) fn return_from_interrupt(&mut self) -> Outcome {
        self.spend(costs::RETURN);
        self.board.cpu.p = self.pull();
        let address = self.pull_word();
        // An interrupt that fell due while they were masked must be taken now, and not at that earlier time.
        self.schedule();
        Ok(Next::Jump(address))
    }

    /// RESTORE does nothing unless RUN/STOP is down too.
    pub(super) fn service_nmi(&mut self) -> Outcome {
        self.spend(interrupt::ENTER_NMI);
        self.save_registers();
        self.write_chip(CIA_2 + CIA_INTERRUPTS, 0x7F);
        self.read_chip(CIA_2 + CIA_INTERRUPTS);
        self.look_at_stop_key();
        if self.test_stop() { self.restore() } else { self.leave_interrupt() }
    }

    /// What RUN/STOP with RESTORE does, and a BRK instruction too.
    pub(super) fn restore(&mut self) -> Outcome {
        self.reset_vectors();
        self.reset_chips();
        self.reset_editor();
        self.warm_start()
    }

    pub(super) fn reset(&mut self) -> Outcome {
        self.spend(costs::start::TEST_MEMORY);
        self.start_kernal();
        self.cold_start()
    }

    pub(super) fn restart(&mut self) -> Outcome {
        self.reset_vectors();
        self.reset_editor();
        self.cold_start()
    }
}
