//! Altair 8K BASIC 4.0 in the RAM of a 2 MHz 8080, with an infinitely fast teletype on an 88-2SIO board.

use basic_chips::cpu::Intel8080;

use super::teletype::{Board, CLOCK_HZ, Computer, Software, Wiring};
use crate::emulator::{Emulator, Milestone};
use crate::error::Result;
use crate::generate::grammars;
use crate::listing::{Listing, numbered_lines};
use crate::memory::{Detours, Memory};
use crate::roms::{self, Dumps};
use crate::spec::{Fittings, Original, Spec};

pub const SPEC: Spec = Spec {
    name: "generic",
    clock_hz: CLOCK_HZ,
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

const KEY_READY: u8 = 1;
const PRINTER_READY: u8 = 2;

#[derive(Clone)]
struct Altair;

fn power_on(dumps: &Dumps, _: Fittings) -> Result<Box<dyn Original>> {
    let mut memory = Memory::zeroed();
    memory.store(0, dumps.find(&roms::ALTAIR_BASIC)?);
    let mut altair = Computer::new(Altair, memory, 0);
    // MEMORY SIZE, TERMINAL WIDTH, WANT SIN-COS-TAN-ATN.
    altair.board.keys.extend(b"\r72\rY\r");
    altair.run_until(|altair| altair.cpu.pc == READ_COMMAND)?;
    Ok(Box::new(altair))
}

impl Computer<Altair> {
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

impl Software for Altair {
    const WIRING: Wiring =
        Wiring { ram_top: RAM_END - 1, status: [PRINTER_READY, PRINTER_READY | KEY_READY], gives_any_key: false };

    fn type_in(altair: &mut Computer<Self>, listing: &Listing) -> Result<()> {
        numbered_lines(&listing.bytes).try_for_each(|line| altair.enter_line(line))?;
        altair.board.keys.extend(b"CLEAR 4000\rRUN\r");
        altair.run_until(|altair| altair.board.keys.is_empty())
    }

    fn milestone(pc: u16, board: &Board) -> Option<Milestone> {
        match pc {
            LINE_STARTED => Some(Milestone::Line(board.memory.word(CURLIN))),
            PROMPT => Some(Milestone::Prompt),
            WAIT_FOR_KEY if board.keys.is_empty() => Some(Milestone::OutOfKeys),
            _ => None,
        }
    }

    fn watch(&mut self, cpu: &mut Intel8080, board: &mut Board) {
        if cpu.pc == WAIT_FOR_KEY {
            board.key_offered = !board.keys.is_empty();
        }
    }
}
