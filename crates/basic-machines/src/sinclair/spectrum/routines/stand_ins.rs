//! What stands in for the ROM's longer routines, each with its effect on the registers.

use basic_chips::cpu::Z80;
use basic_chips::sinclair::ula;
use basic_media::Contents;
use basic_number::sinclair::Number;
use basic_syntax::Type;
use basic_time::Cycles;
use basic_vm::sinclair::{Code, Error, Result};

use crate::host::FileKind;
use crate::sinclair::calculator;
use crate::sinclair::routines::{demand_type, evaluate};
use crate::sinclair::spectrum::addresses::*;
use crate::sinclair::spectrum::firmware::Firmware;
use crate::sinclair::spectrum::graphics::pixel_address;
use crate::sinclair::spectrum::keyboard::{self, Scan};
use crate::sinclair::spectrum::output::Flow;
use crate::sinclair::spectrum::screen::{self, Position, ROWS};
use crate::sinclair::spectrum::statements::Statements;
use crate::sinclair::spectrum::task::Task;
use crate::sinclair::spectrum::work::Work;
use crate::sinclair::spectrum::{costs, rom};

/// What has the processor after a routine.
pub enum Next {
    /// The code that called it.
    Go,
    /// A task, and then that code.
    Task(Task),
    /// The interpreter, for good.
    Basic,
}

/// How most routines end.
pub const GO: Result<Next> = Ok(Next::Go);

impl From<Option<Task>> for Next {
    fn from(task: Option<Task>) -> Self {
        task.map_or(Self::Go, Self::Task)
    }
}

pub fn high(pair: u16) -> u8 {
    (pair >> 8) as u8
}

pub fn nothing(_: &mut Firmware, _: &mut Z80) -> Result<Next> {
    GO
}

pub fn calculate(firmware: &mut Firmware, cpu: &mut Z80) -> Result<Next> {
    if !calculator::run(&calculator::SPECTRUM, firmware.basic, cpu)? {
        cpu.call(firmware, calculator::RESTART, cpu.pc);
    }
    GO
}

pub fn jump_to_hl(firmware: &mut Firmware, cpu: &mut Z80) -> Result<Next> {
    cpu.call(firmware, cpu.hl, cpu.pc);
    GO
}

pub fn raise(err_nr: u8) -> Result<Next> {
    Err(match Code::from_number(err_nr.wrapping_add(1)) {
        Some(code) => Error::new(code, "machine code gave this report"),
        None => Error::new(Code::Nonsense, format!("machine code gave report {err_nr}, which needs extra hardware")),
    })
}

pub fn resume_basic(firmware: &mut Firmware, _: &mut Z80) -> Result<Next> {
    firmware.basic.resume_after_statement().map(|()| Next::Basic)
}

pub fn interrupt(firmware: &mut Firmware, cpu: &mut Z80) -> Result<Next> {
    firmware.board.serve_interrupt(firmware.basic);
    (cpu.iff1, cpu.iff2) = (true, true);
    GO
}

pub fn print(firmware: &mut Firmware) -> Result<Next> {
    Ok((firmware.flush()? != Flow::Done).then_some(Task::Print).into())
}

pub fn print_a(firmware: &mut Firmware, cpu: &mut Z80) -> Result<Next> {
    firmware.spool(&[cpu.a]);
    print(firmware)
}

/// Message A of the table at DE. Each ends with bit 7 set, and so does the byte before the first.
pub fn print_message(firmware: &mut Firmware, cpu: &mut Z80) -> Result<Next> {
    if cpu.de < rom::SIZE && firmware.board.rom.known(cpu.de).is_none() {
        return Err(Error::new(Code::Nonsense, "basic-run does not have that table of the ROM's messages"));
    }
    let mut messages = firmware.basic.ram.slice(cpu.de, usize::MAX).split_inclusive(|code| code & 0x80 != 0);
    let passed: usize = messages.by_ref().take(usize::from(cpu.a) + 1).map(<[u8]>::len).sum();
    let message: Vec<u8> = messages.next().unwrap_or_default().iter().map(|code| code & 0x7F).collect();
    firmware.pay_times(Work::PassTokenLetter, passed as u32);
    firmware.pay_times(Work::TokenLetter, message.len() as u32);
    firmware.spool(&message);
    print(firmware)
}

/// The first character of BASIC's text that is not a space, from `step` after CH_ADD.
pub fn read_text(firmware: &mut Firmware, cpu: &mut Z80, step: u16) {
    let from = firmware.word(CH_ADD).wrapping_add(step);
    cpu.hl = (from..u16::MAX).find(|&at| matches!(firmware.basic.ram[at], 13 | 33..)).unwrap_or(from);
    cpu.a = firmware.basic.ram[cpu.hl];
    cpu.f = if cpu.a == 13 { Z80::ZERO } else { 0 };
    firmware.set_word(CH_ADD, cpu.hl);
}

/// Evaluates the expression at CH_ADD, and leaves the character after it in A.
pub fn scan(firmware: &mut Firmware, cpu: &mut Z80) -> Result<Type> {
    let mut statements =
        Statements { board: firmware.board, tasks: &mut Vec::new(), host: firmware.host, until: Cycles::ZERO };
    let kind = evaluate(firmware.basic, &mut statements, FLAGS)?;
    read_text(firmware, cpu, 0);
    Ok(kind)
}

pub fn scan_two_numbers(firmware: &mut Firmware, cpu: &mut Z80) -> Result<Next> {
    demand_type(scan(firmware, cpu)?, Type::Number)?;
    if cpu.a != b',' {
        return Err(Error::new(Code::Nonsense, "machine code expected a comma and a second number"));
    }
    firmware.basic.spend(costs::SECOND_NUMBER);
    read_text(firmware, cpu, 1);
    demand_type(scan(firmware, cpu)?, Type::Number).and(GO)
}

pub fn scan_keys(firmware: &mut Firmware, cpu: &mut Z80) -> Result<Next> {
    let down = firmware.board.keys_down();
    firmware.board.clock.pass(keyboard::scanning_cycles(down));
    let scan = Scan::of(down);
    cpu.de = scan.map_or(0, |scan| u16::from_le_bytes([scan.key, scan.shift]));
    (cpu.a, cpu.f, cpu.bc) = (0, if scan.is_some() { Z80::ZERO } else { 0 }, 0xFEFE);
    GO
}

pub fn test_key(_: &mut Firmware, cpu: &mut Z80) -> Result<Next> {
    let [key, shift] = cpu.de.to_le_bytes();
    let main = Scan { key, shift }.main_code();
    (cpu.bc, cpu.de) = (u16::from_le_bytes([cpu.bc as u8, shift]), key.into());
    (cpu.a, cpu.f) = (main.unwrap_or(key), if main.is_some() { Z80::CARRY } else { 0 });
    GO
}

pub fn take_key(firmware: &mut Firmware, cpu: &mut Z80) -> Result<Next> {
    let key = firmware.take_key()?;
    (cpu.a, cpu.f) = key.map_or((cpu.a, Z80::ZERO), |code| (code, Z80::CARRY));
    GO
}

pub fn fetch_position(firmware: &Firmware, cpu: &mut Z80) {
    let (position, address) = firmware.position();
    (cpu.bc, cpu.hl) = (position.word(), address);
}

pub fn scroll(firmware: &mut Firmware, cpu: &mut Z80, rows: u8) -> Result<Next> {
    firmware.scroll_rows(rows);
    cpu.bc = Position::start_of(1).word();
    GO
}

/// Scrolls the upper screen as printing does, but leaves the print position where it was.
pub fn scroll_upper(firmware: &mut Firmware, cpu: &mut Z80) -> Result<Next> {
    let (position, address) = firmware.position();
    firmware.scroll_upper_screen();
    firmware.store_position(position, address);
    cpu.bc = Position::start_of(firmware.basic.ram[DF_SZ].wrapping_add(1)).word();
    GO
}

pub fn row_address(cpu: &mut Z80, from_top: u8) -> Result<Next> {
    cpu.hl = screen::row_address(ROWS.wrapping_sub(from_top));
    (cpu.a, cpu.de) = (high(cpu.hl), u16::from_le_bytes([cpu.de as u8, from_top]));
    GO
}

pub fn locate_pixel(cpu: &mut Z80, line: u8) -> Result<Next> {
    let x = cpu.bc as u8;
    cpu.hl = ula::line_address(line) + u16::from(x / 8);
    (cpu.a, cpu.f, cpu.bc) = (x % 8, if x.is_multiple_of(8) { Z80::ZERO } else { 0 }, u16::from_le_bytes([x, line]));
    GO
}

pub fn plot(firmware: &mut Firmware, cpu: &mut Z80) -> Result<Next> {
    let [x, y] = cpu.bc.to_le_bytes();
    firmware.plot(x, y)?;
    let (address, place) = pixel_address(x, y)?;
    (cpu.hl, cpu.de) = (ula::attribute_address(address), firmware.word(ATTR_T));
    cpu.bc = u16::from_le_bytes([firmware.basic.ram[P_FLAG], !(0x80 >> place)]);
    GO
}

pub fn plot_and_reset(firmware: &mut Firmware, cpu: &mut Z80) -> Result<Next> {
    plot(firmware, cpu)?;
    firmware.reset_colours();
    GO
}

pub fn store_registers(firmware: &mut Firmware, cpu: &mut Z80) -> Result<Next> {
    let ([e, d], [c, b]) = (cpu.de.to_le_bytes(), cpu.bc.to_le_bytes());
    firmware.basic.push(Number::from_bytes([cpu.a, e, d, c, b])).and(GO)
}

pub fn stack_word(firmware: &mut Firmware, cpu: &mut Z80, word: u16) -> Result<Next> {
    cpu.iy = ERR_NR;
    firmware.basic.push_integer(word).and(GO)
}

/// A rounded number in BC and A. Carry says that it did not fit, and zero that it is not negative.
pub fn whole(cpu: &mut Z80, size: Option<u16>, negative: bool) -> Next {
    cpu.bc = size.unwrap_or(0);
    cpu.a = cpu.bc as u8;
    cpu.f = if size.is_none() { Z80::CARRY } else { 0 } | if negative { 0 } else { Z80::ZERO };
    Next::Go
}

/// Loads DE bytes at IX from the tape's next block of data, or without carry verifies them. Sets carry on success.
pub fn load_block(firmware: &mut Firmware, cpu: &mut Z80) -> Result<Next> {
    if cpu.a == 0 {
        return Err(Error::new(Code::TapeError, "basic-run cannot give machine code a tape's headers"));
    }
    let file = firmware.host.read_file("", FileKind::Any);
    let bytes = match file.map(|file| file.contents) {
        Ok(Contents::Data(bytes) | Contents::Memory { bytes, .. } | Contents::Array { bytes, .. }) => bytes,
        _ => return Err(Error::new(Code::TapeError, "the tape has no more blocks of data")),
    };
    let length = bytes.len().min(cpu.de.into());
    let length = if cpu.flag(Z80::CARRY) {
        firmware.load_bytes(cpu.ix, &bytes[..length]);
        length
    } else {
        firmware.matching_bytes(cpu.ix, &bytes[..length])
    };
    (cpu.ix, cpu.de) = (cpu.ix.wrapping_add(length as u16), cpu.de - length as u16);
    cpu.f = if cpu.de == 0 { Z80::CARRY } else { 0 };
    GO
}
