//! A 16K ZX81 with the third edition of its ROM, at 50 Hz.

mod smooth_clock;
mod text;
mod ula;

use basic_chips::cpu::Z80;

use self::smooth_clock::SmoothClock;
use self::text::{NEWLINE, spelling, text};
use self::ula::{RAM, Ula};
use super::{ARROWS, SHIFT, Sinclair, describe, plain_keys};
use crate::emulator::{Emulator, Milestone};
use crate::error::{Error, Result};
use crate::generate::grammars;
use crate::keys::{Chord, Controls, Keyboard};
use crate::listing::{Listing, numbered_lines};
use crate::machines::replace_font;
use crate::memory::{Detours, Memory};
use crate::roms::{self, Dumps};
use crate::spec::{Fittings, Original, Span, Spec, span};

pub const SPEC: Spec = Spec {
    name: "zx81",
    clock_hz: 3_250_000.0,
    keyboard: Some(&Keyboard {
        plain: plain_keys(" .MNB"),
        shifted: ["~:;?/", "", "", "", "", "\")($", "~=+-", "#,><*"],
        shift: Chord::of([SHIFT]),
        arrows: ARROWS,
        break_key: Chord::of([(7, 0)]),
    }),
    neutral_font: Some("machines/zx81-neutral.font"),
    has_disk_basic: false,
    image_extension: "p",
    grammars: grammars!("common", "sinclair", "zx81"),
    seeds: &[(r"RAND *0? *$", "RAND 4321"), (r"PEEK *1643[67]", "83")],
    power_on,
    spans,
    text: |memory| {
        let [start, end] = [D_FILE, VARS].map(|pointer| usize::from(memory.word(pointer)));
        text(memory.slice(start + 1..end.saturating_sub(1)))
    },
    ignored: |_| Vec::new(),
};

// Places in the ROM.
const NMI_JUMP: u16 = 0x0069;
/// Where LOAD and SAVE end, and SLOW comes back.
const TAPE_DONE: u16 = 0x0207;
const WRITE_TAPE: u16 = 0x02fc;
const READ_TAPE: u16 = 0x0343;
const TAPE_BIT: u16 = 0x0385;
const LIST_PROGRAM: u16 = 0x0419;
const WAIT_FOR_KEY: u16 = 0x04c1;
const NEXT_LINE: u16 = 0x066c;
const FONT: u16 = 0x1e00;

// System variables, by their names in the manual.
const PPC: u16 = 16391;
const VERSN: u16 = 16393;
const E_PPC: u16 = 16394;
const D_FILE: u16 = 16396;
const VARS: u16 = 16400;
const E_LINE: u16 = 16404;
const STKBOT: u16 = 16410;
const STKEND: u16 = 16412;
const FLAGX: u16 = 16429;
const FRAMES: u16 = 16436;
const CDFLAG: u16 = 16443;
const PROGRAM: u16 = 16509;

/// A bit of CDFLAG.
const WANTS_SLOW: u8 = 0x40;
/// A bit of FLAGX.
const IN_INPUT: u8 = 0x20;
const CURSOR: u8 = 0x7f;
const RUN: &[u8] = &[0xf7];
/// `LOAD ""`.
const LOAD_ANY: &[u8] = &[0xef, 0x0b, 0x0b];
const JUMP_TO_NEWLINE_KEY: &[u8] = &[0xc3, 0x0c, 0x06];
const JUMP_TO_END_OF_LOAD: &[u8] = &[0xc3, TAPE_DONE as u8, (TAPE_DONE >> 8) as u8];
/// Code that stands for the WAIT during each NMI, taking 11 and 16 cycles by turns. It is put over the routine that reads
/// a bit from the tape, which never runs here.
const NMI_WAIT: &[u8] = &[0x3f, 0x38, 0x00, 0x08, 0xc9]; // CCF, JR C to the next, EX AF,AF', RET

fn spans(memory: &Memory) -> Vec<Span> {
    let [screen, variables, end] = [D_FILE, VARS, E_LINE].map(|pointer| memory.word(pointer));
    vec![
        span("D_FILE", D_FILE, D_FILE + 2),
        span("VARS", VARS, VARS + 2),
        span("program", PROGRAM, screen),
        span("screen", screen, variables),
        span("variables", variables, end),
    ]
}

#[derive(Clone)]
struct Zx81 {
    cpu: Z80,
    ula: Ula,
    smooth: SmoothClock,
    detours: Detours,
    has_saved: bool,
}

fn power_on(dumps: &Dumps, Fittings { glyphs, .. }: Fittings) -> Result<Box<dyn Original>> {
    let (mut memory, mut detours) = (Memory::zeroed(), Detours::default());
    for address in [0, 0x2000] {
        memory.store(address, dumps.find(&roms::ZX81)?);
        replace_font(&mut memory, address + FONT, 0x200, glyphs)?;
    }
    memory.store(TAPE_BIT, NMI_WAIT);
    memory.set_word(NMI_JUMP, TAPE_BIT);
    // Wherever the ROM would wait for a command, the edit line is filled in and NEWLINE is taken as pressed.
    detours.add(&mut memory, LIST_PROGRAM, JUMP_TO_NEWLINE_KEY);
    detours.add(&mut memory, WAIT_FOR_KEY, JUMP_TO_NEWLINE_KEY);
    detours.add(&mut memory, READ_TAPE, JUMP_TO_END_OF_LOAD);
    let smooth = SmoothClock::default();
    let mut zx81 = Zx81 { cpu: Z80::default(), ula: Ula::new(memory), smooth, detours, has_saved: false };
    zx81.run_until(Zx81::wants_command)?;
    Ok(Box::new(zx81))
}

impl Sinclair for Zx81 {
    const LINE_CHECKED: u16 = 0x0634;

    fn wants_command(&self) -> bool {
        matches!(self.cpu.pc, LIST_PROGRAM | WAIT_FOR_KEY)
    }

    fn fill_edit_line(&mut self, codes: &[u8]) {
        let memory = &mut self.ula.memory;
        let end = memory.store(memory.word(E_LINE), &[codes, &[CURSOR, NEWLINE]].concat());
        memory.set_word(STKBOT, end);
        memory.set_word(STKEND, end);
    }
}

impl Zx81 {
    fn enter_text(&mut self, text: &[u8]) -> Result<()> {
        let spelling = spelling();
        let mut lines = numbered_lines(text).peekable();
        while let Some(line) = lines.next() {
            // To save time, every line but the last is entered in FAST mode.
            let flags = &mut self.ula.memory[CDFLAG];
            *flags = if lines.peek().is_some() { *flags & !WANTS_SLOW } else { *flags | WANTS_SLOW };
            self.enter_line(&spelling, line)?;
            self.ula.memory.set_word(E_PPC, 0);
        }
        Ok(())
    }

    fn enter_tape(&mut self, file: &[u8]) -> Result<()> {
        let at = usize::from(E_LINE - VERSN);
        let Some(&[low, high]) = file.get(at..at + 2) else { return Err(Error::NoProgram) };
        let size = u16::from_le_bytes([low, high]).clamp(VERSN, RAM.end) - VERSN;
        self.fill_edit_line(LOAD_ANY);
        self.run_until(|zx81| zx81.cpu.pc == READ_TAPE)?;
        self.ula.memory.store(VERSN, &file[..file.len().min(size.into())]);
        self.run_until(|zx81| zx81.wants_command() || zx81.at_line_start())
    }
}

impl Emulator for Zx81 {
    fn load(&mut self, listing: &Listing) -> Result<()> {
        match listing.extension.as_str() {
            "p" | "81" => self.enter_tape(&listing.bytes)?,
            _ => self.enter_text(&listing.bytes)?,
        }
        if !self.at_line_start() {
            self.fill_edit_line(RUN);
            self.run_to_first_line()?;
        }
        self.detours.remove(&mut self.ula.memory);
        self.ula.memory.set_word(FRAMES, 0xffff);
        Ok(())
    }

    fn milestone(&self) -> Option<Milestone> {
        let memory = &self.ula.memory;
        let in_input = || memory[FLAGX] & IN_INPUT != 0;
        match self.cpu.pc {
            NEXT_LINE if !in_input() && memory.word(PPC) < 0x8000 => Some(Milestone::Line(memory.word(PPC))),
            WAIT_FOR_KEY if !in_input() => Some(Milestone::Prompt),
            READ_TAPE => Some(Milestone::OutOfTape),
            _ => None,
        }
    }

    fn step(&mut self) -> u32 {
        // What is saved goes nowhere, and takes no time.
        if self.cpu.pc == WRITE_TAPE {
            (self.cpu.pc, self.has_saved) = (TAPE_DONE, true);
        }
        self.smooth.follow(self.cpu.pc, self.ula.clock);
        self.cpu.step(&mut self.ula)
    }

    fn interrupt(&mut self) -> u32 {
        if self.ula.takes_nmi() {
            self.cpu.nmi(&mut self.ula)
        } else if self.cpu.iff1 && self.cpu.r.wrapping_sub(1) & 0x40 == 0 {
            // The interrupt pin is wired to bit 6 of the refresh address.
            self.cpu.irq(&mut self.ula)
        } else {
            0
        }
    }

    fn clock(&self) -> u64 {
        self.ula.clock
    }

    fn trace_clock(&self) -> u64 {
        self.smooth.read(self.ula.clock)
    }

    fn hold(&mut self, controls: Controls) {
        self.ula.keys = controls.keys;
    }

    fn take_drive_use(&mut self) -> bool {
        std::mem::take(&mut self.has_saved)
    }

    fn dump(&self) -> Memory {
        self.ula.memory.only(std::slice::from_ref(&(RAM.start.into()..RAM.end.into())))
    }

    fn pc(&self) -> u16 {
        self.cpu.pc
    }

    fn stack_pointer(&self) -> u16 {
        self.cpu.sp
    }

    fn describe(&self) -> String {
        describe(&self.cpu, &self.ula.memory)
    }
}
