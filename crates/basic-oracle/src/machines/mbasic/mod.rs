//! BASIC-80 5.21 on a 2 MHz 8080, under a stand-in for CP/M 2.2 with an infinitely fast terminal.

mod disk;

use std::collections::VecDeque;

use basic_chips::cpu::{Bus, Intel8080, PortBus};

use super::generic::describe_8080;
use crate::emulator::{Emulator, Milestone};
use crate::error::{Error, Result};
use crate::generate::grammars;
use crate::keys::{Key, Press};
use crate::listing::{Listing, numbered_lines};
use crate::memory::Memory;
use crate::roms::{Dumps, Rom};
use crate::run::Original;
use crate::spec::{Fittings, Spec};
use disk::Disk;

pub const SPEC: Spec = Spec {
    name: "mbasic",
    clock_hz: 2_000_000.0,
    keyboard: None,
    neutral_font: None,
    has_disk_basic: false,
    image_extension: "bas",
    grammars: grammars!("common", "microsoft", "functions", "mbasic"),
    seeds: &[],
    power_on,
    spans: |_| Vec::new(),
    text: |_| Vec::new(),
    ignored: |_| Vec::new(),
};

const BASIC: Rom = Rom { name: "BASIC-80 5.21 (mbasic.com)", size: 24320, crc: 0x8494_9158 };

const PROMPT: u16 = 0xd94;
const LINE_STARTED: u16 = 0x12ce;
const INKEY_POLLS: u16 = 0x4279;
const CURLIN: u16 = 0x798;

const PROGRAMS: u16 = 0x100;
const BDOS: u16 = 0xec06;
const BIOS: u16 = 0xfa00;
const WARM_START: u16 = BIOS + 3;
const STUBS: u16 = 0xfa40;
const READ_KEY: u16 = STUBS + 12;

const STATUS_PORT: u8 = 0x10;
const DATA_PORT: u8 = 0x11;
const JUMP: u8 = 0xc3;
const RETURN: u8 = 0xc9;
/// The BIOS's routines from its second on: warm start, console status, console in, console out and printer.
const BIOS_ROUTINES: [&[u8]; 5] =
    [&[0x76], &[0xdb, STATUS_PORT, RETURN], &[0xdb, DATA_PORT, RETURN], &[0x79, 0xd3, DATA_PORT, RETURN], &[RETURN]];

#[derive(Clone)]
struct Computer {
    cpu: Intel8080,
    board: Board,
    disk: Disk,
    clock: u64,
    /// Whether the last `INKEY$` got no key.
    has_missed: bool,
}

#[derive(Clone)]
struct Board {
    memory: Memory,
    keys: VecDeque<u8>,
    /// The check between statements is never offered a key, or it would swallow them.
    key_offered: bool,
    paper: Vec<u8>,
}

fn jump(address: u16) -> [u8; 3] {
    let [low, high] = address.to_le_bytes();
    [JUMP, low, high]
}

fn power_on(dumps: &Dumps, _: Fittings) -> Result<Box<dyn Original>> {
    let mut memory = Memory::zeroed();
    memory.store(PROGRAMS, dumps.find(&BASIC)?);
    memory.store(0, &jump(WARM_START));
    memory.store(5, &jump(BDOS));
    memory[BDOS] = RETURN;
    for (index, code) in (1..).zip(BIOS_ROUTINES) {
        memory.store(BIOS + 3 * index, &jump(STUBS + 4 * index));
        memory.store(STUBS + 4 * index, code);
    }
    let board = Board { memory, keys: VecDeque::new(), key_offered: false, paper: Vec::new() };
    let cpu = Intel8080 { pc: PROGRAMS, ..Intel8080::default() };
    let mut computer = Computer { cpu, board, disk: Disk::default(), clock: 0, has_missed: false };
    computer.run_until(|computer| computer.cpu.pc == READ_KEY)?;
    Ok(Box::new(computer))
}

impl Emulator for Computer {
    fn load(&mut self, listing: &Listing) -> Result<()> {
        for line in numbered_lines(&listing.bytes) {
            self.board.keys.extend(line.iter().chain(b"\r"));
            self.run_until(|computer| computer.milestone() == Some(Milestone::OutOfKeys))?;
        }
        self.board.keys.extend(b"RUN\r");
        self.run_to_first_line()?;
        self.board.paper.clear();
        Ok(())
    }

    fn milestone(&self) -> Option<Milestone> {
        match self.cpu.pc {
            LINE_STARTED => Some(Milestone::Line(self.board.memory.word(CURLIN))),
            PROMPT | WARM_START => Some(Milestone::Prompt),
            READ_KEY if self.board.keys.is_empty() => Some(Milestone::OutOfKeys),
            _ => None,
        }
    }

    fn step(&mut self) -> u32 {
        match self.cpu.pc {
            // Only every other INKEY$ gets a key, so that loops which wait for one and loops which drain them both end.
            INKEY_POLLS => {
                self.board.key_offered = self.has_missed && !self.board.keys.is_empty();
                self.has_missed = !self.board.key_offered;
            }
            BDOS => self.cpu.a = self.disk.call(self.cpu.bc as u8, self.cpu.de, &mut self.board.memory),
            _ => {}
        }
        let states = self.cpu.step(&mut self.board);
        self.clock += u64::from(states);
        states
    }

    fn clock(&self) -> u64 {
        self.clock
    }

    fn take_drive_use(&mut self) -> bool {
        std::mem::take(&mut self.disk.is_used)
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

impl Bus for Board {
    fn read(&mut self, address: u16) -> u8 {
        self.memory[address]
    }

    fn write(&mut self, address: u16, value: u8) {
        self.memory[address] = value;
    }
}

impl PortBus for Board {
    fn input(&mut self, port: u16) -> u8 {
        match port as u8 {
            STATUS_PORT if self.key_offered => 0xff,
            DATA_PORT => {
                self.key_offered = false;
                self.keys.pop_front().unwrap_or(0)
            }
            _ => 0,
        }
    }

    fn output(&mut self, port: u16, value: u8) {
        if port as u8 == DATA_PORT && !matches!(value & 0x7f, 0 | b'\r') {
            self.paper.push(value & 0x7f);
        }
    }
}
