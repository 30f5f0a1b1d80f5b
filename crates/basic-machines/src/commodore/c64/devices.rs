//! What the interpreter asks of this machine.

use basic_chips::cpu::Mos6502;
use basic_syntax::Keyword;
use basic_time::Cycles;
use basic_vm::microsoft::{Argument, Basic, Carriage, Code, Devices, Direction, Error, Event, Hook};

use super::address::*;
use super::board::{Activity, Firmware, FirmwareDevices};
use super::kernal::SCREEN;
use super::{costs, rom};
use crate::commodore::peripherals::TIMED_OUT;
use crate::host::NullHost;

const ZONE_WIDTH: u8 = 10;
/// From the end of the system variables to here, memory is always RAM, and the KERNAL's idle interrupt does not use it.
const PLAIN_RAM_END: u16 = 0xA000;

impl Devices for FirmwareDevices<'_> {
    fn print(&mut self, basic: &mut Basic, code: u8) -> Result<(), Error> {
        self.with(basic).print(code);
        Ok(())
    }

    fn carriage(&mut self, basic: &mut Basic) -> Carriage {
        basic.charge(costs::basic::READ_COLUMN);
        Carriage { column: basic.ram[COLUMN], zone: ZONE_WIDTH, ..Carriage::default() }
    }

    fn read_line(&mut self, basic: &mut Basic) -> Result<(), Error> {
        let mut firmware = self.with(basic);
        firmware.catch_up();
        firmware.start_line();
        let can_start = firmware.board.unprinted.is_empty() && !firmware.is_hooked(INPUT_VECTOR);
        if can_start && let Some(line) = firmware.continue_line()? {
            firmware.basic.supply_line(&line);
        } else {
            firmware.board.activity = Activity::ReadingAnswer;
            firmware.basic.suspend();
        }
        Ok(())
    }

    fn peek(&mut self, basic: &mut Basic, address: u16) -> u8 {
        let mut firmware = self.with(basic);
        if firmware.is_undisturbed(address) {
            return firmware[address];
        }
        firmware.catch_up();
        if address == KEYS_WAITING {
            firmware.has_key();
        }
        if is_scratch(address) {
            firmware.host.note("the program reads one of BASIC's scratch variables, which basic-run does not keep");
        }
        // The ROM's PEEK keeps the address that it is reading in LINE_NUMBER.
        if let Some(offset @ 0..2) = address.checked_sub(LINE_NUMBER) {
            return address.to_le_bytes()[usize::from(offset)];
        }
        firmware.read_data(address)
    }

    fn poke(&mut self, basic: &mut Basic, address: u16, byte: u8) {
        let mut firmware = self.with(basic);
        if firmware.is_undisturbed(address) && !firmware.board.vic.has_sprites() {
            return firmware.basic.ram.write(address, byte);
        }
        firmware.catch_up();
        firmware.find_collisions();
        firmware.write(address, byte);
        match address {
            PORT_DIRECTION | PORT => firmware.check_copy_of_basic(BASIC_ROM),
            _ if BASIC_ROM.contains(&address) => return firmware.check_copy_of_basic(address..address + 1),
            STOP_COLUMN | CURSOR_OFF | NEXT_CHARACTER..NEXT_CHARACTER_END => {}
            DECODE_VECTOR..CASE_LOCK | ERROR_VECTOR..SYS_REGISTERS | IRQ_VECTOR..SYSTEM_END => {}
            _ => return,
        }
        // The main loop must look again at how interrupts are taken, and at the hooks.
        firmware.basic.wake_at(Cycles::ZERO);
    }

    fn hook(&mut self, basic: &mut Basic, hook: Hook) {
        self.with(basic).enter_hook(hook);
    }

    fn operand(&mut self, basic: &mut Basic) -> Result<Option<Argument>, Error> {
        self.with(basic).offer_operand()
    }

    fn try_operand(&mut self, copy: &mut Basic) -> Option<Argument> {
        let mut board = self.with(copy).board.clone();
        Firmware { basic: copy, board: &mut board, host: &mut NullHost }.offer_operand().ok().flatten()
    }

    fn list_text(&mut self, basic: &mut Basic, line: u16) -> Result<bool, Error> {
        Ok(self.with(basic).list_text(line))
    }

    fn poll(&mut self, basic: &mut Basic) -> bool {
        let mut firmware = self.with(basic);
        firmware.catch_up();
        firmware.spend(costs::basic::CHECK_STOP);
        match firmware.word(STOP_VECTOR) {
            rom::TEST_STOP => firmware.test_stop(),
            // Programs disable RUN/STOP by pointing the vector a little way off.
            routine if firmware.is_rom(routine) || firmware.is_running_code() => {
                firmware.spend(costs::keys::TEST_STOP);
                false
            }
            routine => {
                firmware.call_hook(routine, 0);
                firmware.board.cpu.flag(Mos6502::ZERO)
            }
        }
    }

    fn command(&mut self, basic: &mut Basic, keyword: Keyword, arguments: &[Argument]) -> Result<(), Error> {
        let mut firmware = self.with(basic);
        firmware.catch_up();
        match (keyword, arguments) {
            (Keyword::Sys, [Argument::Number(address), ..]) => firmware.sys(*address),
            (Keyword::Then, [Argument::Number(condition)]) => firmware.pass_then(*condition),
            (Keyword::Open, _) => firmware.open_statement(arguments),
            (Keyword::Close, _) => firmware.close_statement(arguments),
            (Keyword::Load | Keyword::Verify, _) => firmware.load_statement(arguments, keyword == Keyword::Verify),
            (Keyword::Save, _) => firmware.save_statement(arguments),
            _ => Err(Code::Syntax.into()),
        }
    }

    fn function(&mut self, basic: &mut Basic, keyword: Keyword, arguments: &[Argument]) -> Result<(), Error> {
        let mut firmware = self.with(basic);
        firmware.catch_up();
        match (keyword, arguments) {
            (Keyword::Usr, [argument]) => firmware.usr(argument),
            _ => Err(Code::Syntax.into()),
        }
    }

    fn reserved_variable(&mut self, basic: &mut Basic, name: &str) -> Result<(), Error> {
        let mut firmware = self.with(basic);
        firmware.catch_up();
        match name {
            "TI$" => return firmware.give_time_of_day(),
            "TI" => firmware.give_jiffies(),
            _ => firmware.give_status(),
        }
        Ok(())
    }

    fn set_reserved_variable(&mut self, basic: &mut Basic, _name: &str, text: &[u8]) -> Result<(), Error> {
        self.with(basic).set_time_of_day(text)
    }

    fn select(&mut self, basic: &mut Basic, direction: Direction) -> Result<(), Error> {
        let (number, mut firmware) = (basic.channel(), self.with(basic));
        firmware.spend(costs::JUMP_THROUGH_VECTOR);
        let vector = if direction == Direction::Input { SELECT_INPUT_VECTOR } else { SELECT_OUTPUT_VECTOR };
        if firmware.run_hook(vector, number) {
            return firmware.hook_result().map(drop);
        }
        Ok(match direction {
            Direction::Input => firmware.select_input(number),
            Direction::Output => firmware.select_output(number),
        }?)
    }

    fn deselect(&mut self, basic: &mut Basic) {
        basic.charge(costs::basic::DESELECT + costs::JUMP_THROUGH_VECTOR);
        self.with(basic).deselect_through_vector();
    }

    fn get(&mut self, basic: &mut Basic) -> Result<u8, Error> {
        let mut firmware = self.with(basic);
        firmware.catch_up();
        firmware.spend(costs::basic::CALL_KERNAL);
        if firmware.run_hook(GET_VECTOR, 0) { firmware.hook_result() } else { Ok(firmware.get()) }
    }

    fn has_timed_out(&mut self, basic: &mut Basic) -> bool {
        basic.charge(costs::JUMP);
        self.with(basic).status() & TIMED_OUT != 0
    }

    fn noise(&mut self, basic: &mut Basic) -> [u8; 4] {
        let mut firmware = self.with(basic);
        firmware.catch_up();
        firmware.timer_noise()
    }

    fn notice(&mut self, basic: &mut Basic, event: Event) {
        let mut firmware = self.with(basic);
        match event {
            Event::Run => firmware[MESSAGES] = 0,
            Event::Clear => {
                firmware.spend(costs::JUMP_THROUGH_VECTOR);
                if !firmware.run_hook(FORGET_FILES_VECTOR, 0) {
                    firmware.forget_files();
                }
            }
            Event::Error => firmware.deselect_through_vector(),
            Event::Break => firmware.board.is_past_error_vector = true,
            _ => {}
        }
    }
}

impl Firmware<'_> {
    /// Whether an address can be read or written without catching up first, since no pending interrupt uses it.
    #[inline]
    fn is_undisturbed(&self, address: u16) -> bool {
        (SYSTEM_END..PLAIN_RAM_END).contains(&address) && self.board.interrupts.are_idle
    }

    /// Sends a character to the selected device, now or as soon as the handlers that hold it up have ended.
    #[inline]
    pub fn print(&mut self, code: u8) {
        self.catch_up();
        let is_held_up =
            self.board.allowance == Cycles::ZERO || !self.board.unprinted.is_empty() && !self.is_running_code();
        if is_held_up && self.board.activity != Activity::RunningCode && self[OUTPUT_DEVICE] == SCREEN {
            self.board.unprinted.push_back(code);
        } else {
            self.send_through_vector(code);
        }
    }

    #[inline]
    pub fn send_through_vector(&mut self, code: u8) {
        self.spend(costs::JUMP_THROUGH_VECTOR);
        match self.word(OUTPUT_VECTOR) {
            routine if routine == rom::OUTPUT || self.is_running_code() => self.output(code),
            routine => self.call_hook(routine, code),
        }
    }

    fn deselect_through_vector(&mut self) {
        if !self.run_hook(DESELECT_VECTOR, 0) {
            self.deselect();
        }
    }

    /// What `RND(0)` is made from: CIA 1's timer A, and the tenths and seconds of its clock.
    pub fn timer_noise(&mut self) -> [u8; 4] {
        [CIA_TIMER_A, CIA_TIMER_A + 1, CIA_TENTHS, CIA_SECONDS].map(|register| self.read_chip(CIA_1 + register))
    }
}
