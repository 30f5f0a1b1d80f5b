//! Our stand-ins for the ROM's routines that machine code calls.
//!
//! Each is entered with its return address already popped into PC, and leaves the registers that callers rely on.

use basic_chips::cpu::{Bus, Z80};
use basic_number::sinclair::Rounded;
use basic_syntax::Type;
use basic_vm::sinclair::{Code, Error, Result};

use super::addresses::{AFTER_SPACE, CH_ADD, DF_CC, FLAGS, MARGIN, NXTLIN, RAM, STKBOT, STKEND, T_ADDR, is_scratch};
use super::firmware::Firmware;
use super::memory::{KEY_TABLE, ROM_LAYOUT};
use super::output::ZERO;
use super::screen::{self, Position, ROWS, SPACE};
use super::statements::Statements;
use super::{board, costs, keyboard, statements};
use crate::rom::{EntryPoint, Rom};
use crate::sinclair::calculator;
use crate::sinclair::keys::KeySet;
use crate::sinclair::routines::{demand_type, evaluate, fetch, make_room, reserve};

/// What comes after a spell of machine code.
pub enum Next {
    /// More of it.
    Go,
    /// A pause of this many frames, and then more of it.
    Pause(u16),
    /// The interpreter.
    Basic,
    /// A fresh start.
    New,
}

/// How most routines end.
const GO: Result<Next> = Ok(Next::Go);

type Routine = fn(&mut Firmware, &mut Z80) -> Result<Next>;

/// The names are those of Logan and O'Hara's disassembly.
#[rustfmt::skip]
const ROUTINES: &[(u16, &str, Routine)] = &[
    (0x0000, "START", |_, _| Ok(Next::New)),
    (0x0008, "ERROR-1", |firmware, cpu| Err(report(firmware.basic.ram[cpu.pc]))),
    (0x0010, "PRINT-A", |firmware, cpu| firmware.send(cpu.a).and(GO)),
    (0x0018, "GET-CHAR", |firmware, cpu| {
        read_program(firmware, cpu, 0);
        GO
    }),
    (0x0020, "NEXT-CHAR", |firmware, cpu| {
        read_program(firmware, cpu, 1);
        GO
    }),
    (0x0028, "FP-CALC", calculate),
    (0x0030, "BC-SPACES", |firmware, cpu| reserve(firmware.basic, cpu).and(GO)),
    (0x0058, "ERROR-3", |_, cpu| Err(report(cpu.hl as u8))),
    (0x0207, "SLOW/FAST", |firmware, _| {
        firmware.board.restore_display(firmware.basic);
        GO
    }),
    (0x02BB, "KEYBOARD", |firmware, cpu| {
        firmware.basic.spend(costs::SCAN_KEYBOARD);
        (cpu.a, cpu.bc, cpu.de) = (firmware.basic.ram[MARGIN], 0xFEFE, cpu.de | 0xFF00);
        cpu.hl = firmware.board.scan();
        GO
    }),
    (0x02E7, "SET-FAST", |firmware, _| {
        firmware.board.stop_display(firmware.basic);
        GO
    }),
    (0x03C3, "NEW", |_, _| Ok(Next::New)),
    (0x0676, "NEXT-LINE", |firmware, _| {
        firmware.basic.start_at(firmware.basic.ram.word_le(NXTLIN));
        Ok(Next::Basic)
    }),
    (0x07BD, "DECODE", decode),
    (0x07EB, "OUT-CODE", |firmware, cpu| firmware.character(cpu.a.wrapping_add(ZERO)).and(GO)),
    (0x07EE, "OUT-CH", |firmware, cpu| firmware.character(cpu.a).and(GO)),
    (0x07F1, "PRINT-CH", |firmware, cpu| {
        firmware.basic.ram[FLAGS] &= !AFTER_SPACE;
        firmware.route(cpu.a).and(GO)
    }),
    (0x07F5, "PRINT-SP", |firmware, cpu| firmware.route(cpu.a).and(GO)),
    (0x0808, "ENTER-CH", |firmware, cpu| {
        screen::put(firmware.basic, cpu.a).and_then(|()| at_position(firmware, cpu))
    }),
    (0x0869, "COPY", |firmware, _| firmware.copy().and(GO)),
    (0x08F5, "PRINT-AT", |firmware, cpu| {
        firmware.at((cpu.bc >> 8) as u8, cpu.bc as u8).and_then(|()| at_position(firmware, cpu))
    }),
    (0x0918, "LOC-ADDR", |firmware, cpu| {
        screen::locate(firmware.basic, Position::from_word(cpu.bc)).and_then(|()| at_position(firmware, cpu))
    }),
    (0x094B, "TOKENS", |firmware, cpu| firmware.keyword(cpu.a).and(GO)),
    (0x099B, "ONE-SPACE", |firmware, cpu| make_room(firmware.basic, cpu, 1).and(GO)),
    (0x099E, "MAKE-ROOM", |firmware, cpu| make_room(firmware.basic, cpu, cpu.bc).and(GO)),
    (0x09D8, "LINE-ADDR", |firmware, cpu| {
        let wanted = cpu.hl;
        (cpu.bc, cpu.hl) = (wanted, firmware.basic.find_line(wanted));
        cpu.set_flag(Z80::ZERO, firmware.basic.ram.word_be(cpu.hl) == wanted);
        GO
    }),
    (0x0A1F, "LINE-ENDS", |firmware, cpu| {
        screen::clear_lower(firmware.basic).and_then(|()| at_position(firmware, cpu))
    }),
    (0x0A2A, "CLS", |firmware, cpu| clear(firmware, cpu, ROWS)),
    (0x0A2C, "B-LINES", |firmware, cpu| clear(firmware, cpu, (cpu.bc >> 8) as u8)),
    (0x0A5D, "RECLAIM-1", |firmware, cpu| {
        firmware.basic.reclaim(cpu.de, cpu.hl.wrapping_sub(cpu.de));
        cpu.hl = cpu.de;
        GO
    }),
    (0x0A60, "RECLAIM-2", |firmware, cpu| {
        firmware.basic.reclaim(cpu.hl, cpu.bc);
        GO
    }),
    (0x0A98, "OUT-NUM", |firmware, cpu| {
        firmware.line_number(if cpu.bc < 0x8000 { cpu.bc } else { 0 }, false).and(GO)
    }),
    (0x0AA5, "OUT-NO", |firmware, cpu| {
        firmware.line_number(firmware.basic.ram.word_be(cpu.hl), true)?;
        cpu.hl = cpu.hl.wrapping_add(1);
        GO
    }),
    (0x0B6B, "PR-STR-4", |firmware, cpu| {
        let text = firmware.basic.ram.slice(cpu.de, cpu.bc.into()).to_vec();
        firmware.basic.spend(costs::STRING_END + costs::STRING_CHARACTER * text.len() as u64);
        (cpu.a, cpu.bc, cpu.de) = (0, u16::MAX, cpu.de.wrapping_add(cpu.bc));
        firmware.text(&text).and(GO)
    }),
    (0x0BAF, "PLOT/UNPLOT", |firmware, cpu| {
        let (x, y) = statements::pop_pair(firmware.basic)?;
        cpu.bc = u16::from_le_bytes([x, y]);
        plot(firmware, cpu)
    }),
    (0x0BB2, "PLOT/UNPLOT at BC", plot),
    (0x0BF5, "STK-TO-BC", |firmware, cpu| {
        let (low, high) = statements::pop_pair(firmware.basic)?;
        cpu.bc = u16::from_le_bytes([low, high]);
        GO
    }),
    (0x0C0E, "SCROLL", |firmware, _| screen::scroll(firmware.basic).and(GO)),
    (0x0D92, "CLASS-6", |firmware, cpu| demand_type(scan(firmware, cpu)?, Type::Number).and(GO)),
    (0x0E86, "GOTO-2", |firmware, cpu| {
        cpu.hl = firmware.basic.find_line(cpu.hl);
        firmware.basic.set_word(NXTLIN, cpu.hl);
        GO
    }),
    (0x0EA7, "FIND-INT", |firmware, cpu| {
        cpu.bc = firmware.basic.pop_word()?;
        cpu.a = cpu.bc as u8;
        GO
    }),
    (0x0EC5, "TEST-ROOM", |firmware, cpu| {
        cpu.hl = firmware.basic.ram.word_le(STKEND);
        firmware.basic.spend(costs::FETCH_STACK_END);
        test_room(firmware, cpu)
    }),
    (0x0EC8, "TEST-ROOM above HL", test_room),
    (0x0F23, "FAST", |firmware, _| {
        statements::fast(firmware.board, firmware.basic);
        GO
    }),
    (0x0F2B, "SLOW", |firmware, _| {
        statements::slow(firmware.board, firmware.basic);
        GO
    }),
    (0x0F32, "PAUSE", |firmware, _| Ok(Next::Pause(firmware.basic.pop_word()?))),
    (0x0F35, "PAUSE for BC", |_, cpu| Ok(Next::Pause(cpu.bc))),
    (0x0F46, "BREAK-1", |firmware, cpu| {
        firmware.basic.spend(costs::TEST_BREAK);
        board::forget_key(firmware.basic);
        cpu.a = 0xFF;
        cpu.set_flag(Z80::CARRY, !firmware.board.keys_down().contains(KeySet::SPACE));
        GO
    }),
    (0x0F4B, "DEBOUNCE", |firmware, cpu| {
        firmware.basic.spend(costs::FORGET_KEY);
        board::forget_key(firmware.basic);
        cpu.a = 0xFF;
        GO
    }),
    (0x0F55, "SCANNING", |firmware, cpu| scan(firmware, cpu).and(GO)),
    (0x13F8, "STK-FETCH", |firmware, cpu| {
        fetch(firmware.basic, cpu);
        firmware.basic.spend(costs::FETCH_FROM_STACK);
        GO
    }),
    (0x149A, "CLEAR", |firmware, _| {
        firmware.basic.clear_variables();
        GO
    }),
    (0x14BC, "SET-MEM", |firmware, _| {
        firmware.basic.set_word(STKEND, firmware.basic.ram.word_le(STKBOT));
        firmware.basic.import_stack();
        GO
    }),
    (0x151D, "STACK-A", |firmware, cpu| stack_integer(firmware, cpu, cpu.a.into())),
    (0x1520, "STACK-BC", |firmware, cpu| stack_integer(firmware, cpu, cpu.bc)),
    (0x158A, "FP-TO-BC", |firmware, cpu| unstack_integer(firmware, cpu, u16::MAX)),
    (0x15CD, "FP-TO-A", |firmware, cpu| unstack_integer(firmware, cpu, u8::MAX.into())),
    (0x15DB, "PRINT-FP", |firmware, _| {
        let printed = firmware.basic.pop_digits()?;
        firmware.text(printed.codes()).and(GO)
    }),
    (0x199D, "CALCULATE", calculate),
    (0x19F6, "MOVE-FP", |firmware, cpu| {
        firmware.basic.spend(costs::MOVE_NUMBER);
        for _ in 0..5 {
            let byte = firmware.read(cpu.hl);
            firmware.write(cpu.de, byte);
            (cpu.hl, cpu.de) = (cpu.hl.wrapping_add(1), cpu.de.wrapping_add(1));
        }
        cpu.bc = 0;
        GO
    }),
];

/// Routines that we know only by name.
const MISSING: &[(u16, &str)] = &[
    (0x0229, "DISPLAY-1"),
    (0x0292, "DISPLAY-3"),
    (0x02B5, "DISPLAY-5"),
    (0x02F6, "SAVE"),
    (0x031E, "OUT-BYTE"),
    (0x0340, "LOAD"),
    (0x034C, "IN-BYTE"),
    (0x111C, "LOOK-VARS"),
    (0x1321, "LET"),
];

static ENTRY_POINTS: [EntryPoint; ROUTINES.len() + MISSING.len()] = {
    let mut entries = [EntryPoint::missing(0, ""); ROUTINES.len() + MISSING.len()];
    let mut n = 0;
    while n < entries.len() {
        entries[n] = match n.checked_sub(ROUTINES.len()) {
            None => EntryPoint::supported(ROUTINES[n].0, ROUTINES[n].1),
            Some(other) => EntryPoint::missing(MISSING[other].0, MISSING[other].1),
        };
        n += 1;
    }
    entries
};

pub const ROM: Rom = Rom {
    areas: &[0..=0x1FFF],
    entry_points: &ENTRY_POINTS,
    dumps: &[crate::rom::Dump::sized(0x2000)],
    gap: |address| ROM_LAYOUT.gap(address, is_scratch),
    ..Rom::NONE
};

pub fn at(address: u16) -> Option<Routine> {
    ROUTINES.iter().find(|entry| entry.0 == address).map(|entry| entry.2)
}

/// ERR_NR holds one less than the report.
fn report(error_number: u8) -> Error {
    let number = error_number.wrapping_add(1);
    Error::new(Code::from_number(number).unwrap_or(Code::Nonsense), format!("machine code gave report {number}"))
}

fn read_program(firmware: &mut Firmware, cpu: &mut Z80, step: u16) {
    let from = firmware.basic.ram.word_le(CH_ADD).wrapping_add(step);
    let spaces = firmware.basic.ram.slice(from, usize::MAX).iter().take_while(|&&code| code == SPACE).count() as u16;
    cpu.hl = from.wrapping_add(spaces);
    cpu.a = firmware.basic.ram[cpu.hl];
    firmware.basic.set_word(CH_ADD, cpu.hl);
    firmware.basic.spend(costs::GET_CHARACTER + costs::NEXT_CHARACTER * (u64::from(step) + u64::from(spaces)));
}

fn calculate(firmware: &mut Firmware, cpu: &mut Z80) -> Result<Next> {
    if !calculator::run(&calculator::ZX81, firmware.basic, cpu)? {
        cpu.call(firmware, calculator::RESTART, cpu.pc);
    }
    GO
}

/// Evaluates the expression at CH_ADD, and leaves the character after it in A.
fn scan(firmware: &mut Firmware, cpu: &mut Z80) -> Result<Type> {
    let mut statements = Statements { board: firmware.board, host: firmware.host, request: None };
    let kind = evaluate(firmware.basic, &mut statements, FLAGS)?;
    cpu.hl = firmware.basic.ram.word_le(CH_ADD);
    cpu.a = firmware.basic.ram[cpu.hl];
    Ok(kind)
}

/// Gives report 4 unless BC bytes from HL on, and a margin, fit below the stack. DE is left at their end.
fn test_room(firmware: &mut Firmware, cpu: &mut Z80) -> Result<Next> {
    const MARGIN: u16 = 36;
    firmware.basic.spend(costs::TEST_ROOM);
    let (end, stack) = (cpu.hl.checked_add(cpu.bc), cpu.sp.wrapping_sub(2));
    let end = end.filter(|end| end.saturating_add(MARGIN) < stack);
    cpu.de = end.ok_or_else(|| Error::new(Code::OutOfMemory, "machine code has asked for more room than there is"))?;
    cpu.hl = (cpu.de + MARGIN).wrapping_sub(stack);
    cpu.set_flag(Z80::CARRY, true);
    GO
}

fn decode(firmware: &mut Firmware, cpu: &mut Z80) -> Result<Next> {
    let number = keyboard::key_number(cpu.bc);
    firmware.basic.spend(number.map_or(costs::DECODE_KEY, statements::decoding_cost));
    cpu.set_flag(Z80::CARRY, number.is_some());
    if let Some(number) = number {
        (cpu.a, cpu.de, cpu.hl) = (number, number.into(), KEY_TABLE + u16::from(number));
    }
    GO
}

fn at_position(firmware: &mut Firmware, cpu: &mut Z80) -> Result<Next> {
    (cpu.bc, cpu.hl) = (0, firmware.basic.ram.word_le(DF_CC));
    GO
}

fn clear(firmware: &mut Firmware, cpu: &mut Z80, rows: u8) -> Result<Next> {
    firmware.select(false);
    screen::clear(firmware.basic, rows)?;
    at_position(firmware, cpu)
}

/// The ROM tells PLOT from UNPLOT by how far T_ADDR has come through its syntax table.
fn plot(firmware: &mut Firmware, cpu: &mut Z80) -> Result<Next> {
    const UNPLOT_ENTRY: u8 = 0x9E;
    let ink = (firmware.basic.ram[T_ADDR].wrapping_sub(UNPLOT_ENTRY) as i8) < 0;
    firmware.plot(cpu.bc as u8, (cpu.bc >> 8) as u8, ink).and(GO)
}

fn stack_integer(firmware: &mut Firmware, cpu: &mut Z80, value: u16) -> Result<Next> {
    cpu.iy = RAM;
    firmware.basic.push_integer(value).and(GO)
}

fn unstack_integer(firmware: &mut Firmware, cpu: &mut Z80, limit: u16) -> Result<Next> {
    let number = firmware.basic.pop();
    let Rounded { magnitude, negative } = firmware.basic.calculator().round_to_word(number);
    cpu.bc = magnitude.unwrap_or(0);
    cpu.a = cpu.bc as u8;
    cpu.set_flag(Z80::CARRY, magnitude.is_none_or(|value| value > limit));
    cpu.set_flag(Z80::ZERO, !negative);
    GO
}
