//! Our stand-ins for the ROM's routines that machine code calls.
//!
//! Each is entered with its return address already popped into PC, and leaves the registers that callers rely on.

use basic_chips::cpu::Z80;
use basic_number::sinclair::Rounded;
use basic_vm::sinclair::{Code, Error, Result};

use super::addresses::{AFTER_SPACE, CH_ADD, DF_CC, FLAGS, MARGIN, NXTLIN, RAM, STKBOT, STKEND};
use super::memory::Memory;
use super::output::{Output, ZERO};
use super::screen::{self, Position, ROWS, SPACE};
use super::space::KEY_TABLE;
use super::{board, costs, keyboard, statements};
use crate::rom::{EntryPoint, Rom};
use crate::sinclair::calculator;
use crate::sinclair::keys::Switches;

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

type Routine = fn(&mut Output, &mut Z80) -> Result<Next>;

/// The names are those of Logan and O'Hara's disassembly.
const ROUTINES: &[(u16, &str, Routine)] = &[
    (0x0000, "START", |_, _| Ok(Next::New)),
    (0x0008, "ERROR-1", |o, cpu| Err(report(o.basic.ram[cpu.pc]))),
    (0x0010, "PRINT-A", |o, cpu| o.send(cpu.a).and(GO)),
    (0x0018, "GET-CHAR", |o, cpu| {
        read_program(o, cpu, 0);
        GO
    }),
    (0x0020, "NEXT-CHAR", |o, cpu| {
        read_program(o, cpu, 1);
        GO
    }),
    (0x0028, "FP-CALC", calculate),
    (0x0030, "BC-SPACES", |o, cpu| {
        cpu.de = o.basic.reserve(cpu.bc)?;
        cpu.hl = cpu.de.wrapping_add(cpu.bc).wrapping_sub(1);
        GO
    }),
    (0x0058, "ERROR-3", |_, cpu| Err(report(cpu.hl as u8))),
    (0x0207, "SLOW/FAST", |o, _| {
        o.board.restore_display(o.basic);
        GO
    }),
    (0x02BB, "KEYBOARD", |o, cpu| {
        o.basic.pay(costs::SCAN_KEYBOARD);
        (cpu.a, cpu.bc, cpu.de) = (o.basic.ram[MARGIN], 0xFEFE, cpu.de | 0xFF00);
        cpu.hl = o.board.scan();
        GO
    }),
    (0x02E7, "SET-FAST", |o, _| {
        o.board.stop_display(o.basic);
        GO
    }),
    (0x03C3, "NEW", |_, _| Ok(Next::New)),
    (0x0676, "NEXT-LINE", |o, _| {
        o.basic.start_at(o.basic.ram.word_le(NXTLIN));
        Ok(Next::Basic)
    }),
    (0x07BD, "DECODE", decode),
    (0x07EB, "OUT-CODE", |o, cpu| o.character(cpu.a.wrapping_add(ZERO)).and(GO)),
    (0x07EE, "OUT-CH", |o, cpu| o.character(cpu.a).and(GO)),
    (0x07F1, "PRINT-CH", |o, cpu| {
        o.basic.ram[FLAGS] &= !AFTER_SPACE;
        o.route(cpu.a).and(GO)
    }),
    (0x07F5, "PRINT-SP", |o, cpu| o.route(cpu.a).and(GO)),
    (0x0808, "ENTER-CH", |o, cpu| screen::put(o.basic, cpu.a).and_then(|()| at_position(o, cpu))),
    (0x0869, "COPY", |o, _| o.copy().and(GO)),
    (0x08F5, "PRINT-AT", |o, cpu| o.at((cpu.bc >> 8) as u8, cpu.bc as u8).and_then(|()| at_position(o, cpu))),
    (0x0918, "LOC-ADDR", |o, cpu| {
        screen::locate(o.basic, Position::from_word(cpu.bc)).and_then(|()| at_position(o, cpu))
    }),
    (0x094B, "TOKENS", |o, cpu| o.keyword(cpu.a).and(GO)),
    (0x099B, "ONE-SPACE", |o, cpu| make_room(o, cpu, 1)),
    (0x099E, "MAKE-ROOM", |o, cpu| make_room(o, cpu, cpu.bc)),
    (0x09D8, "LINE-ADDR", |o, cpu| {
        let wanted = cpu.hl;
        (cpu.bc, cpu.hl) = (wanted, o.basic.find_line(wanted));
        cpu.set_flag(Z80::ZERO, o.basic.ram.word_be(cpu.hl) == wanted);
        GO
    }),
    (0x0A1F, "LINE-ENDS", |o, cpu| screen::clear_lower(o.basic).and_then(|()| at_position(o, cpu))),
    (0x0A2A, "CLS", |o, cpu| clear(o, cpu, ROWS)),
    (0x0A2C, "B-LINES", |o, cpu| clear(o, cpu, (cpu.bc >> 8) as u8)),
    (0x0A5D, "RECLAIM-1", |o, cpu| {
        o.basic.reclaim(cpu.de, cpu.hl.wrapping_sub(cpu.de));
        cpu.hl = cpu.de;
        GO
    }),
    (0x0A60, "RECLAIM-2", |o, cpu| {
        o.basic.reclaim(cpu.hl, cpu.bc);
        GO
    }),
    (0x0A98, "OUT-NUM", |o, cpu| o.line_number(if cpu.bc < 0x8000 { cpu.bc } else { 0 }, false).and(GO)),
    (0x0AA5, "OUT-NO", |o, cpu| {
        o.line_number(o.basic.ram.word_be(cpu.hl), true)?;
        cpu.hl = cpu.hl.wrapping_add(1);
        GO
    }),
    (0x0B6B, "PR-STR-4", |o, cpu| {
        let text = o.basic.ram.slice(cpu.de, cpu.bc.into()).to_vec();
        o.basic.pay(costs::STRING_END + costs::STRING_CHARACTER * text.len() as u32);
        (cpu.a, cpu.bc, cpu.de) = (0, u16::MAX, cpu.de.wrapping_add(cpu.bc));
        o.text(&text).and(GO)
    }),
    (0x0BAF, "PLOT/UNPLOT", |o, cpu| {
        let (x, y) = statements::pop_pair(o.basic)?;
        cpu.bc = u16::from_le_bytes([x, y]);
        plot(o, cpu)
    }),
    (0x0BB2, "PLOT/UNPLOT at BC", plot),
    (0x0BF5, "STK-TO-BC", |o, cpu| {
        let (low, high) = statements::pop_pair(o.basic)?;
        cpu.bc = u16::from_le_bytes([low, high]);
        GO
    }),
    (0x0C0E, "SCROLL", |o, _| screen::scroll(o.basic).and(GO)),
    (0x0E86, "GOTO-2", |o, cpu| {
        cpu.hl = o.basic.find_line(cpu.hl);
        o.basic.set_word(NXTLIN, cpu.hl);
        GO
    }),
    (0x0EA7, "FIND-INT", |o, cpu| {
        cpu.bc = o.basic.pop_word()?;
        cpu.a = cpu.bc as u8;
        GO
    }),
    (0x0F23, "FAST", |o, _| {
        statements::fast(o.board, o.basic);
        GO
    }),
    (0x0F2B, "SLOW", |o, _| {
        statements::slow(o.board, o.basic);
        GO
    }),
    (0x0F32, "PAUSE", |o, _| Ok(Next::Pause(o.basic.pop_word()?))),
    (0x0F35, "PAUSE for BC", |_, cpu| Ok(Next::Pause(cpu.bc))),
    (0x0F46, "BREAK-1", |o, cpu| {
        o.basic.pay(costs::TEST_BREAK);
        board::forget_key(o.basic);
        cpu.a = 0xFF;
        cpu.set_flag(Z80::CARRY, !o.board.keys_down().contains(Switches::SPACE));
        GO
    }),
    (0x0F4B, "DEBOUNCE", |o, cpu| {
        o.basic.pay(costs::FORGET_KEY);
        board::forget_key(o.basic);
        cpu.a = 0xFF;
        GO
    }),
    (0x13F8, "STK-FETCH", |o, cpu| {
        let [a, e, d, c, b] = o.basic.pop().to_bytes();
        (cpu.a, cpu.de, cpu.bc) = (a, u16::from_le_bytes([e, d]), u16::from_le_bytes([c, b]));
        o.basic.pay(costs::FETCH_FROM_STACK);
        GO
    }),
    (0x149A, "CLEAR", |o, _| {
        o.basic.clear_variables();
        GO
    }),
    (0x14BC, "SET-MEM", |o, _| {
        o.basic.set_word(STKEND, o.basic.ram.word_le(STKBOT));
        o.basic.import_stack();
        GO
    }),
    (0x151D, "STACK-A", |o, cpu| stack_integer(o, cpu, cpu.a.into())),
    (0x1520, "STACK-BC", |o, cpu| stack_integer(o, cpu, cpu.bc)),
    (0x158A, "FP-TO-BC", |o, cpu| unstack_integer(o, cpu, u16::MAX)),
    (0x15CD, "FP-TO-A", |o, cpu| unstack_integer(o, cpu, u8::MAX.into())),
    (0x15DB, "PRINT-FP", |o, _| {
        let number = o.basic.pop();
        let printed = o.basic.calculator().print(number)?;
        o.text(printed.codes()).and(GO)
    }),
    (0x199D, "CALCULATE", calculate),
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
    (0x0F55, "SCANNING"),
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

pub const ROM: Rom = Rom { areas: &[0..=0x1FFF], entry_points: &ENTRY_POINTS };

pub fn at(address: u16) -> Option<Routine> {
    ROUTINES.iter().find(|entry| entry.0 == address).map(|entry| entry.2)
}

/// ERR_NR holds one less than the report.
fn report(error_number: u8) -> Error {
    let number = error_number.wrapping_add(1);
    Error::new(Code::from_number(number).unwrap_or(Code::Nonsense), format!("machine code gave report {number}"))
}

fn read_program(output: &mut Output, cpu: &mut Z80, step: u16) {
    let from = output.basic.ram.word_le(CH_ADD).wrapping_add(step);
    let spaces = output.basic.ram.slice(from, usize::MAX).iter().take_while(|&&code| code == SPACE).count() as u16;
    cpu.hl = from.wrapping_add(spaces);
    cpu.a = output.basic.ram[cpu.hl];
    output.basic.set_word(CH_ADD, cpu.hl);
    output.basic.pay(costs::GET_CHARACTER + costs::NEXT_CHARACTER * (u32::from(step) + u32::from(spaces)));
}

fn calculate(output: &mut Output, cpu: &mut Z80) -> Result<Next> {
    calculator::run(&calculator::ZX81, output.basic, cpu).and(GO)
}

fn decode(output: &mut Output, cpu: &mut Z80) -> Result<Next> {
    let number = keyboard::key_number(cpu.bc);
    output.basic.pay(number.map_or(costs::DECODE_KEY, statements::decoding_cost));
    cpu.set_flag(Z80::CARRY, number.is_some());
    if let Some(number) = number {
        (cpu.a, cpu.de, cpu.hl) = (number, number.into(), KEY_TABLE + u16::from(number));
    }
    Ok(Next::Go)
}

fn at_position(output: &mut Output, cpu: &mut Z80) -> Result<Next> {
    (cpu.bc, cpu.hl) = (0, output.basic.ram.word_le(DF_CC));
    Ok(Next::Go)
}

fn clear(output: &mut Output, cpu: &mut Z80, rows: u8) -> Result<Next> {
    output.select(false);
    screen::clear(output.basic, rows)?;
    at_position(output, cpu)
}

fn make_room(output: &mut Output, cpu: &mut Z80, length: u16) -> Result<Next> {
    output.basic.make_room(cpu.hl, length)?;
    cpu.hl = cpu.hl.wrapping_sub(1);
    (cpu.bc, cpu.de) = (0, cpu.hl.wrapping_add(length));
    Ok(Next::Go)
}

/// The ROM tells PLOT from UNPLOT by how far T_ADDR has come through its syntax table.
fn plot(output: &mut Output, cpu: &mut Z80) -> Result<Next> {
    const T_ADDR: u16 = 16432;
    const UNPLOT_ENTRY: u8 = 0x9E;
    let ink = (output.basic.ram[T_ADDR].wrapping_sub(UNPLOT_ENTRY) as i8) < 0;
    output.plot(cpu.bc as u8, (cpu.bc >> 8) as u8, ink).and(GO)
}

fn stack_integer(output: &mut Output, cpu: &mut Z80, value: u16) -> Result<Next> {
    cpu.iy = RAM;
    output.basic.push_integer(value).and(GO)
}

fn unstack_integer(output: &mut Output, cpu: &mut Z80, limit: u16) -> Result<Next> {
    let number = output.basic.pop();
    let Rounded { magnitude, negative } = output.basic.calculator().round_to_word(number);
    cpu.bc = magnitude.unwrap_or(0);
    cpu.a = cpu.bc as u8;
    cpu.set_flag(Z80::CARRY, magnitude.is_none_or(|value| value > limit));
    cpu.set_flag(Z80::ZERO, !negative);
    Ok(Next::Go)
}
