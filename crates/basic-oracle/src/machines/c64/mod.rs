//! A PAL Commodore 64 with BASIC V2 and KERNAL revision 3, a joystick in port 2, a tape deck, a disk drive and a printer.

mod board;
mod drive;
mod peripherals;
mod petscii;
mod screen;

use basic_chips::cpu::Mos6502;

use self::board::Board;
use self::drive::Drive;
use self::peripherals::Peripherals;
use super::replace_font;
use crate::emulator::{Emulator, Milestone};
use crate::error::{Error, Result};
use crate::generate::grammars;
use crate::keys::{Chord, Controls, Keyboard};
use crate::listing::{Listing, numbered_lines};
use crate::memory::{Detours, Memory};
use crate::roms::{self, Dumps};
use crate::spec::{Fittings, Original, Spec};

pub const SPEC: Spec = Spec {
    name: "c64",
    clock_hz: 985_248.0,
    keyboard: Some(&Keyboard {
        plain: ["~\r", "3WA4ZSE", "5RD6CFTX", "7YG8BHUV", "9IJ0MKON", "+PL-.:@,", "\\*;~~=^/", "1_~2 ~Q"],
        shifted: ["", "#~~$", "%~~&", "'~~(", ")", "~~~~>[~<", "~~]~~~~?", "!~~\""],
        shift: Chord::of([SHIFT]),
        arrows: [Chord::of([DOWN, SHIFT]), Chord::of([DOWN]), Chord::of([RIGHT, SHIFT]), Chord::of([RIGHT])],
        break_key: Chord::of([(7, 7)]),
    }),
    neutral_font: Some("machines/c64.font"),
    has_disk_basic: false,
    image_extension: "d64",
    grammars: grammars!("common", "microsoft", "functions", "c64"),
    seeds: &[
        (r"(RND *\( *-[^:\n]*?)TI(?:ME)?([^$\w])", "${1}4321$2"),
        (r"RND *\( *[0.] *\)", "RND(1)"),
        (r"PEEK *\( *(16[012]|53266|54299|5632[45]) *\)", "(83)"),
    ],
    power_on,
    spans: screen::spans,
    text: screen::text,
    ignored: screen::cursor,
};

const SHIFT: (u8, u8) = (1, 7);
const DOWN: (u8, u8) = (0, 7);
const RIGHT: (u8, u8) = (0, 2);

const NEXT_TEST_PAGE: u16 = 0xfd6c;
/// Where the vector at 770 usually leads, and where the command has been read.
const READ_COMMAND: u16 = 0xa483;
const COMMAND_READ: u16 = 0xa486;
const READ_LINE: u16 = 0xa560;
const WAIT_FOR_KEY: u16 = 0xe5cd;
const KERNAL_START: u16 = 0xe000;
/// The instruction with which `LOAD` stores a byte. Some loaders bring their keys in a file.
const STORE_LOADED: u16 = 0xf51c;
/// The instruction that stores the high byte of the line's number.
const LINE_STARTED: u16 = 0xa7d6;
/// Unused bytes of the BASIC ROM.
const SPARE: u16 = 0xbf53;

const TXTTAB: u16 = 0x2b;
const VARTAB: u16 = 0x2d;
const STREND: u16 = 0x31;
const CURLIN: u16 = 0x39;
const TIME: u16 = 0xa0;
const TEST_PAGE: u16 = 0xc2;
const NDX: u16 = 0xc6;
const BLNSW: u16 = 0xcc;
const BUFFER: u16 = 0x200;
const PROGRAM: u16 = 0x801;

/// The RAM test moves on a page before it tests one, and ends at the BASIC ROM.
const BEFORE_LAST_PAGE: u8 = 0x9e;

/// Ends the reading of a line at once, with what is in the buffer.
const LINE_IS_READY: &[u8] = &[0xa2, 0xff, 0xa0, 0x01, 0x60]; // LDX #$FF, LDY #1, RTS
#[rustfmt::skip]
const BEFORE_RUN: &[u8] = &[
    0x20, 0x33, 0xa5, 0x20, 0x44, 0xe5,                         // link the lines, clear the screen,
    0x2c, 0x11, 0xd0, 0x30, 0xfb, 0x2c, 0x11, 0xd0, 0x10, 0xfb, // wait for raster line 256,
    0xa9, 0x11, 0x8d, 0x0e, 0xdc,                               // put off the next interrupt,
    0x2c, 0x11, 0xd0, 0x30, 0xfb, 0x60,                         // wait for raster line 0
];

#[derive(Clone)]
struct C64 {
    cpu: Mos6502,
    board: Board,
    peripherals: Peripherals,
    /// Whether the keys in the buffer were put there by the program, to type commands for itself.
    has_own_keys: bool,
    is_reading_command: bool,
}

fn power_on(dumps: &Dumps, Fittings { glyphs, .. }: Fittings) -> Result<Box<dyn Original>> {
    let mut rom = Memory::zeroed();
    for (address, part) in [(0xa000, &roms::C64_BASIC), (0xd000, &roms::C64_CHARACTERS), (0xe000, &roms::C64_KERNAL)] {
        rom.store(address, dumps.find(part)?);
    }
    replace_font(&mut rom, 0xd000, roms::C64_CHARACTERS.size, glyphs)?;
    let (cpu, peripherals) = (Mos6502::default(), Peripherals::with(Drive::new(dumps)));
    let mut c64 = C64 { cpu, board: Board::new(rom), peripherals, has_own_keys: false, is_reading_command: false };
    c64.cpu.reset(&mut c64.board);
    // The RAM test changes nothing, so it is spared all but its last page.
    c64.run_until(|c64| c64.cpu.pc == NEXT_TEST_PAGE)?;
    c64.board.ram[TEST_PAGE] = BEFORE_LAST_PAGE;
    c64.run_until(|c64| c64.cpu.pc == READ_COMMAND)?;
    Ok(Box::new(c64))
}

impl C64 {
    fn store_program(&mut self, file: &[u8]) {
        let end = self.board.ram.store(PROGRAM, file.get(2..).unwrap_or_default());
        self.board.ram.set_word(VARTAB, end);
    }

    fn fill_buffer(&mut self, line: &[u8]) {
        self.board.ram.store(BUFFER, &[0; petscii::LONGEST_LINE + 1]);
        self.board.ram.store(BUFFER, line);
    }
}

impl Emulator for C64 {
    fn load(&mut self, listing: &Listing) -> Result<()> {
        let mut detours = Detours::default();
        detours.add(&mut self.board.rom, READ_LINE, LINE_IS_READY);
        if listing.extension == "prg" {
            self.store_program(&listing.bytes);
        } else if listing.extension == "d64" {
            let drive = self.peripherals.drive.as_mut().ok_or(Error::NoDrive)?;
            drive.insert(listing.bytes.clone());
            let file = drive.first_program();
            self.store_program(&file);
        } else {
            for line in numbered_lines(&listing.bytes) {
                self.fill_buffer(&petscii::encode(line)?);
                self.run_until(|c64| c64.cpu.pc == READ_COMMAND)?;
            }
        }
        self.fill_buffer(b"RUN");
        detours.add(&mut self.board.rom, SPARE, BEFORE_RUN);
        detours.add(&mut self.board.rom, READ_LINE, &[&[0x20], &SPARE.to_le_bytes()[..], LINE_IS_READY].concat());
        self.run_to_first_line()?;
        detours.remove(&mut self.board.rom);
        self.board.ram.store(TIME, &[0; 3]);
        self.board.ram[BLNSW] = 1; // as typing RUN leaves it
        self.board.restart_timer();
        Ok(())
    }

    fn milestone(&self) -> Option<Milestone> {
        match self.cpu.pc {
            LINE_STARTED => Some(Milestone::Line(u16::from_le_bytes([self.board.ram[CURLIN], self.cpu.a]))),
            READ_COMMAND | WAIT_FOR_KEY if self.is_reading_command && !self.has_own_keys => Some(Milestone::Prompt),
            pc if self.peripherals.is_out_of_tape(pc) => Some(Milestone::OutOfTape),
            _ => None,
        }
    }

    fn step(&mut self) -> u32 {
        if self.cpu.jammed {
            self.board.tick();
            return 1;
        }
        if self.board.shows_kernal() && self.peripherals.serve(&mut self.cpu, &mut self.board.ram) {
            self.cpu.return_from_subroutine(&mut self.board);
            return 0;
        }
        let pc = self.cpu.pc;
        let cycles = self.cpu.step(&mut self.board);
        if self.board.written.take() == Some(NDX) {
            self.has_own_keys =
                self.board.ram[NDX] != 0 && (self.has_own_keys || pc < KERNAL_START || pc == STORE_LOADED);
        }
        if let READ_COMMAND | COMMAND_READ = self.cpu.pc {
            self.is_reading_command = self.cpu.pc == READ_COMMAND;
        }
        cycles
    }

    fn interrupt(&mut self) -> u32 {
        if self.board.takes_nmi() {
            self.cpu.nmi(&mut self.board)
        } else if self.board.asks_for_irq() {
            self.cpu.irq(&mut self.board)
        } else {
            0
        }
    }

    fn clock(&self) -> u64 {
        self.board.clock
    }

    fn hold(&mut self, controls: Controls) {
        self.board.controls = controls;
    }

    fn take_drive_use(&mut self) -> bool {
        std::mem::take(&mut self.peripherals.is_used)
    }

    fn dump(&self) -> Memory {
        self.board.dump()
    }

    fn pc(&self) -> u16 {
        self.cpu.pc
    }

    fn stack_pointer(&self) -> u16 {
        self.cpu.sp.into()
    }

    fn describe(&self) -> String {
        let Mos6502 { a, x, y, sp, p, pc, .. } = self.cpu;
        let (code, _) = Mos6502::disassemble(pc, [0, 1, 2].map(|offset| self.board.peek(pc.wrapping_add(offset))));
        format!("{code:12} A={a:02X} X={x:02X} Y={y:02X} SP={sp:02X} P={p:02X}")
    }
}
