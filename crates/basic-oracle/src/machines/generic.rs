//! Altair 8K BASIC 4.0 in the RAM of a 2 MHz 8080, with an infinitely fast teletype on an 88-2SIO board.

use std::collections::VecDeque;

use basic_chips::cpu::{Bus, Intel8080, PortBus};

use crate::emulator::{Emulator, Milestone, code_at};
use crate::error::{Error, Result};
use crate::generate::grammars;
use crate::keys::{Key, Press};
use crate::listing::{Listing, numbered_lines};
use crate::memory::{Detours, Memory};
use crate::roms::{Dumps, Rom};
use crate::run::Original;
use crate::spec::{Fittings, Spec};

pub const SPEC: Spec = Spec {
    name: "generic",
    clock_hz: 2_000_000.0,
    keyboard: None,
    neutral_font: None,
    has_disk_basic: false,
    image_extension: "bas",
    grammars: grammars!("common", "microsoft", "functions", "generic"),
    seeds: &[],
    power_on,
    spans: |_| Vec::new(),
    text: |_| Vec::new(),
    ignored: |_| Vec::new(),
};

const BASIC: Rom = Rom { name: "Altair 8K BASIC 4.0", size: 0x2000, crc: 0xe279_131c };

const PROMPT: u16 = 0x2fe;
const READ_COMMAND: u16 = 0x304;
const CALL_LINE_EDITOR: u16 = 0x30a;
const USES_OF_BUFFER: [u16; 2] = [0x36b, 0x3ff];
/// The test for a bare line number reads on from the byte before the buffer.
const EMPTY_LINE_TEST: u16 = 0x4a6;
const WAIT_FOR_KEY: u16 = 0x556;
const LINE_STARTED: u16 = 0x62f;
const CURLIN: u16 = 0x1d4;
/// Where program lines are tokenised, as the interpreter's own buffer holds only 72 characters.
const LONG_BUFFER: u16 = 0xc000;
const RAM_END: u16 = 0xfd00;

const STATUS_PORT: u16 = 0x10;
const DATA_PORT: u16 = 0x11;
const KEY_READY: u8 = 1;
const PRINTER_READY: u8 = 2;

#[derive(Clone)]
struct Altair {
    cpu: Intel8080,
    board: Board,
    clock: u64,
}

#[derive(Clone)]
struct Board {
    memory: Memory,
    keys: VecDeque<u8>,
    /// A key is offered only while BASIC waits for one, or its check for a break would swallow them.
    key_offered: bool,
    paper: Vec<u8>,
}

fn power_on(dumps: &Dumps, _: Fittings) -> Result<Box<dyn Original>> {
    let mut memory = Memory::zeroed();
    memory.store(0, dumps.find(&BASIC)?);
    // MEMORY SIZE, TERMINAL WIDTH, WANT SIN-COS-TAN-ATN.
    let board = Board { memory, keys: b"\r72\rY\r".to_owned().into(), key_offered: false, paper: Vec::new() };
    let mut altair = Altair { cpu: Intel8080::default(), board, clock: 0 };
    altair.run_until(|altair| altair.cpu.pc == READ_COMMAND)?;
    Ok(Box::new(altair))
}

impl Altair {
    fn enter_line(&mut self, line: &[u8]) -> Result<()> {
        let (memory, mut detours) = (&mut self.board.memory, Detours::default());
        memory.store(LONG_BUFFER, &[line, &[0]].concat());
        let [low, high] = (LONG_BUFFER - 1).to_le_bytes();
        detours.add(memory, CALL_LINE_EDITOR, &[0x21, low, high, 0, 0, 0]); // LXI H
        detours.add(memory, EMPTY_LINE_TEST, &[low, high]);
        for address in USES_OF_BUFFER {
            detours.add(memory, address, &LONG_BUFFER.to_le_bytes());
        }
        self.run_until(|altair| altair.cpu.pc == READ_COMMAND)?;
        detours.remove(&mut self.board.memory);
        Ok(())
    }
}

impl Emulator for Altair {
    fn load(&mut self, listing: &Listing) -> Result<()> {
        numbered_lines(&listing.bytes).try_for_each(|line| self.enter_line(line))?;
        self.board.keys.extend(b"CLEAR 4000\rRUN\r");
        self.run_until(|altair| altair.board.keys.is_empty())?;
        self.run_to_first_line()?;
        self.board.paper.clear();
        Ok(())
    }

    fn milestone(&self) -> Option<Milestone> {
        match self.cpu.pc {
            LINE_STARTED => Some(Milestone::Line(self.board.memory.word(CURLIN))),
            PROMPT => Some(Milestone::Prompt),
            WAIT_FOR_KEY if self.board.keys.is_empty() => Some(Milestone::OutOfKeys),
            _ => None,
        }
    }

    fn step(&mut self) -> u32 {
        if self.cpu.pc == WAIT_FOR_KEY {
            self.board.key_offered = !self.board.keys.is_empty();
        }
        let states = self.cpu.step(&mut self.board);
        self.clock += u64::from(states);
        states
    }

    fn clock(&self) -> u64 {
        self.clock
    }

    fn type_ahead(&mut self, presses: &[Press]) -> Result<()> {
        for press in presses {
            let Key::Character(character) = press.key else { return Err(Error::NoSuchKey(format!("{:?}", press.key))) };
            self.board.keys.push_back(character);
        }
        Ok(())
    }

    fn paper(&self) -> Option<Vec<u8>> {
        Some(self.board.paper.clone())
    }

    fn dump(&self) -> Memory {
        self.board.memory.clone()
    }

    fn pc(&self) -> u16 {
        self.cpu.pc
    }

    fn stack_pointer(&self) -> u16 {
        self.cpu.sp
    }

    fn describe(&self) -> String {
        describe_8080(&self.cpu, &self.board.memory)
    }
}

/// The next instruction and the registers, for people to read.
pub fn describe_8080(cpu: &Intel8080, memory: &Memory) -> String {
    let Intel8080 { a, f, bc, de, hl, sp, pc, .. } = *cpu;
    let code = code_at(memory, pc);
    format!("{code}  A={a:02X} F={f:02X} BC={bc:04X} DE={de:04X} HL={hl:04X} SP={sp:04X}")
}

impl Bus for Board {
    fn read(&mut self, address: u16) -> u8 {
        self.memory[address]
    }

    fn write(&mut self, address: u16, value: u8) {
        if address < RAM_END {
            self.memory[address] = value;
        }
    }
}

impl PortBus for Board {
    fn input(&mut self, port: u16) -> u8 {
        match port {
            STATUS_PORT if self.key_offered => PRINTER_READY | KEY_READY,
            STATUS_PORT => PRINTER_READY,
            DATA_PORT if std::mem::take(&mut self.key_offered) => self.keys.pop_front().unwrap_or(0),
            _ => 0,
        }
    }

    fn output(&mut self, port: u16, value: u8) {
        if port == DATA_PORT && !matches!(value & 0x7f, 0 | b'\r') {
            self.paper.push(value & 0x7f);
        }
    }
}
