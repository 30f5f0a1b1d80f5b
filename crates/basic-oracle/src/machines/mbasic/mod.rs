//! BASIC-80 5.21 on a 2 MHz 8080, under a stand-in for CP/M 2.2 with an infinitely fast terminal.

mod disk;

use basic_chips::cpu::Intel8080;

use super::teletype::{Board, CLOCK_HZ, Computer, DATA_PORT, STATUS_PORT, Software, Wiring};
use crate::emulator::{Emulator, Milestone};
use crate::error::Result;
use crate::generate::grammars;
use crate::listing::{Listing, numbered_lines};
use crate::memory::Memory;
use crate::roms::{self, Dumps};
use crate::spec::{Fittings, Original, Spec};
use disk::Disk;

pub const SPEC: Spec = Spec {
    name: "mbasic",
    clock_hz: CLOCK_HZ,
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

const JUMP: u8 = 0xc3;
const RETURN: u8 = 0xc9;
/// The BIOS's routines from its second on: warm start, console status, console in, console out and printer.
const BIOS_ROUTINES: [&[u8]; 5] =
    [&[0x76], &[0xdb, STATUS_PORT, RETURN], &[0xdb, DATA_PORT, RETURN], &[0x79, 0xd3, DATA_PORT, RETURN], &[RETURN]];

#[derive(Clone, Default)]
struct Cpm {
    disk: Disk,
    /// Whether the last `INKEY$` got no key.
    has_missed: bool,
}

fn jump(address: u16) -> [u8; 3] {
    let [low, high] = address.to_le_bytes();
    [JUMP, low, high]
}

fn power_on(dumps: &Dumps, _: Fittings) -> Result<Box<dyn Original>> {
    let mut memory = Memory::zeroed();
    memory.store(PROGRAMS, dumps.find(&roms::BASIC_80)?);
    memory.store(0, &jump(WARM_START));
    memory.store(5, &jump(BDOS));
    memory[BDOS] = RETURN;
    for (index, code) in (1..).zip(BIOS_ROUTINES) {
        memory.store(BIOS + 3 * index, &jump(STUBS + 4 * index));
        memory.store(STUBS + 4 * index, code);
    }
    let mut computer = Computer::new(Cpm::default(), memory, PROGRAMS);
    computer.run_until(|computer| computer.cpu.pc == READ_KEY)?;
    Ok(Box::new(computer))
}

impl Software for Cpm {
    const WIRING: Wiring = Wiring { ram_top: u16::MAX, status: [0, 0xff], gives_any_key: true };

    fn type_in(computer: &mut Computer<Self>, listing: &Listing) -> Result<()> {
        for line in numbered_lines(&listing.bytes) {
            computer.board.keys.extend(line.iter().chain(b"\r"));
            computer.run_until(|computer| computer.milestone() == Some(Milestone::OutOfKeys))?;
        }
        computer.board.keys.extend(b"RUN\r");
        Ok(())
    }

    fn milestone(pc: u16, board: &Board) -> Option<Milestone> {
        match pc {
            LINE_STARTED => Some(Milestone::Line(board.memory.word(CURLIN))),
            PROMPT | WARM_START => Some(Milestone::Prompt),
            READ_KEY if board.keys.is_empty() => Some(Milestone::OutOfKeys),
            _ => None,
        }
    }

    fn watch(&mut self, cpu: &mut Intel8080, board: &mut Board) {
        match cpu.pc {
            // Only every other INKEY$ gets a key, so that loops which wait for one and loops which drain them both end.
            INKEY_POLLS => {
                board.key_offered = self.has_missed && !board.keys.is_empty();
                self.has_missed = !board.key_offered;
            }
            BDOS => cpu.a = self.disk.call(cpu.bc as u8, cpu.de, &mut board.memory),
            _ => {}
        }
    }

    fn take_drive_use(&mut self) -> bool {
        std::mem::take(&mut self.disk.is_used)
    }
}
