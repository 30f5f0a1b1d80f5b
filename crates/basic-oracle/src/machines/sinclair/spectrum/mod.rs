//! A 48K Spectrum with the 1982 ROM, a tape and a Kempston joystick.

mod tape;
mod text;
mod ula;

use basic_chips::cpu::Z80;

use self::tape::Tape;
use self::text::{FONT, spelling, text};
use self::ula::Ula;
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
    name: "spectrum",
    clock_hz: 3_500_000.0,
    keyboard: Some(&Keyboard {
        plain: plain_keys(" ~MNB"),
        shifted: ["~:`?/", "", "~~~<>", "!@#$%", "_)('&", "\";", "~=+-^", "~~.,*"],
        shift: Chord::of([(7, 1)]),
        arrows: ARROWS,
        break_key: Chord::of([SHIFT, (7, 0)]),
    }),
    neutral_font: Some("machines/spectrum-neutral.font"),
    has_disk_basic: false,
    image_extension: "tap",
    grammars: grammars!("common", "sinclair", "spectrum"),
    seeds: &[(r"RANDOMIZE *0? *(:|$)", "RANDOMIZE 4321$1"), (r"PEEK *2367[234]", "83")],
    power_on,
    spans,
    text,
    ignored: argument_slots,
};

// Places in the ROM.
/// The main loop's call of the editor.
const EDIT_COMMAND: u16 = 0x12b1;
const AUTO_LIST: u16 = 0x1795;
/// The jump that is taken if a line has too many statements. It comes just before [`STATEMENT`].
const TOO_MANY_STATEMENTS: u16 = 0x1b2f;
const STATEMENT: u16 = 0x1b32;

// System variables, by their names in the manual.
const LAST_K: u16 = 23560;
const FLAGS: u16 = 23611;
const PPC: u16 = 23621;
const SUBPPC: u16 = 23623;
const E_PPC: u16 = 23625;
const VARS: u16 = 23627;
const PROG: u16 = 23635;
const E_LINE: u16 = 23641;
const K_CUR: u16 = 23643;
const WORKSP: u16 = 23649;
const STKBOT: u16 = 23651;
const STKEND: u16 = 23653;
const OLDPPC: u16 = 23662;
const OSPCC: u16 = 23664;
const FRAMES: u16 = 23672;

// Codes in a line.
const NUMBER: u8 = 0x0e;
const END_MARKER: u8 = 0x80;
const DEF_FN: u8 = 0xce;
const CONTINUE: u8 = 0xe8;
const RUN: u8 = 0xf7;

fn spans(memory: &Memory) -> Vec<Span> {
    let [program, variables, end] = [PROG, VARS, E_LINE].map(|pointer| memory.word(pointer));
    vec![
        span("program", program, variables),
        span("screen", 0x4000, 0x5800),
        span("attributes", 0x5800, 0x5b00),
        span("variables", variables, end),
    ]
}

/// The five bytes after each DEF FN parameter are scratch: leftovers at first, then the latest argument.
fn argument_slots(memory: &Memory) -> Vec<u16> {
    let (mut slots, end) = (Vec::new(), memory.word(VARS));
    for heading in (memory.word(PROG)..end).filter(|&address| memory[address] == DEF_FN) {
        let (mut found, mut addresses) = (Vec::new(), heading + 1..end);
        while let Some(address) = addresses.next() {
            match memory[address] {
                NUMBER => found.extend(addresses.by_ref().take(5)),
                b' ' | b'$' | b'(' | b',' | b'A'..=b'Z' | b'a'..=b'z' => {}
                b')' => {
                    slots.append(&mut found);
                    break;
                }
                _ => break,
            }
        }
    }
    slots
}

#[derive(Clone)]
struct Spectrum {
    cpu: Z80,
    ula: Ula,
    tape: Tape,
    detours: Detours,
}

fn power_on(dumps: &Dumps, Fittings { glyphs, .. }: Fittings) -> Result<Box<dyn Original>> {
    let (mut memory, mut detours) = (Memory::zeroed(), Detours::default());
    memory.store(0, dumps.find(&roms::SPECTRUM)?);
    replace_font(&mut memory, FONT, 0x300, glyphs)?;
    detours.add(&mut memory, EDIT_COMMAND, &[0; 3]); // the edit line is filled in from outside
    detours.add(&mut memory, AUTO_LIST, &[0xc9]); // RET, since a listing after each line would only take time
    let mut spectrum = Spectrum { cpu: Z80::default(), ula: Ula::new(memory), tape: Tape::default(), detours };
    spectrum.run_until(Spectrum::wants_command)?;
    Ok(Box::new(spectrum))
}

impl Sinclair for Spectrum {
    const LINE_CHECKED: u16 = 0x12cf;

    fn wants_command(&self) -> bool {
        self.cpu.pc == EDIT_COMMAND
    }

    fn fill_edit_line(&mut self, codes: &[u8]) {
        let memory = &mut self.ula.memory;
        let end = memory.store(memory.word(E_LINE), &[codes, &[b'\r', END_MARKER]].concat());
        [WORKSP, STKBOT, STKEND].into_iter().for_each(|pointer| memory.set_word(pointer, end));
    }
}

impl Spectrum {
    fn enter_text(&mut self, text: &[u8]) -> Result<()> {
        let spelling = spelling();
        numbered_lines(text).try_for_each(|line| self.enter_line(&spelling, line))
    }

    /// Puts a tape's first program in memory, and returns the command that starts it.
    fn enter_tape(&mut self, file: &[u8]) -> Result<u8> {
        self.tape = Tape::new(file);
        // A header holds a flag, a type, a name, three words and a checksum.
        let mut blocks = std::iter::from_fn(|| self.tape.blocks.pop_front());
        let header = blocks.find(|block| block.len() == 19 && block.starts_with(&[0, 0]));
        let (header, body) = header.zip(blocks.next()).ok_or(Error::NoProgram)?;
        let [size, first_line, program_size] = [12, 14, 16].map(|at| u16::from_le_bytes([header[at], header[at + 1]]));
        let image = body.get(1..=size.into()).ok_or(Error::NoProgram)?;
        let memory = &mut self.ula.memory;
        let program = memory.word(PROG);
        let end = memory.store(program, &[image, &[END_MARKER]].concat());
        memory.set_word(VARS, program.wrapping_add(program_size));
        // LOAD moves the cursor up with the edit line. Left behind, it would be one pointer fewer for the ROM to adjust.
        [E_LINE, K_CUR].into_iter().for_each(|pointer| memory.set_word(pointer, end));
        // A program that names its first line is started there, as CONTINUE would go on from it.
        if first_line >= 0x4000 {
            return Ok(RUN);
        }
        memory.set_word(OLDPPC, first_line);
        memory[OSPCC] = 0;
        Ok(CONTINUE)
    }
}

impl Emulator for Spectrum {
    fn load(&mut self, listing: &Listing) -> Result<()> {
        let command = match listing.extension.as_str() {
            "tap" => self.enter_tape(&listing.bytes)?,
            _ => self.enter_text(&listing.bytes).map(|()| RUN)?,
        };
        let memory = &mut self.ula.memory;
        memory.set_word(E_PPC, 0);
        memory[FLAGS] |= 0x0c; // as typing the command leaves them: L mode, ENTER
        memory[LAST_K] = b'\r';
        self.detours.add(memory, TOO_MANY_STATEMENTS, &[0x76, 0, 0]); // HALT, to start just after an interrupt
        self.fill_edit_line(&[command]);
        self.run_to_first_line()?;
        let memory = &mut self.ula.memory;
        self.detours.remove(memory);
        memory.store(FRAMES, &[0; 3]);
        memory.set_word(OLDPPC, 0);
        Ok(())
    }

    fn milestone(&self) -> Option<Milestone> {
        let memory = &self.ula.memory;
        match self.cpu.pc {
            // The ROM is running and not checking syntax, at the first statement of a line that is no command.
            STATEMENT if memory[FLAGS] >= 0x80 && memory[SUBPPC] == 1 && memory.word(PPC) < 0x8000 => {
                Some(Milestone::Line(memory.word(PPC)))
            }
            EDIT_COMMAND => Some(Milestone::Prompt),
            pc if self.tape.has_run_out(pc) => Some(Milestone::OutOfTape),
            _ => None,
        }
    }

    fn step(&mut self) -> u32 {
        self.tape.serve(&mut self.cpu, &mut self.ula.memory);
        self.cpu.step(&mut self.ula)
    }

    fn interrupt(&mut self) -> u32 {
        if self.ula.interrupts() { self.cpu.irq(&mut self.ula) } else { 0 }
    }

    fn clock(&self) -> u64 {
        self.ula.clock
    }

    fn hold(&mut self, controls: Controls) {
        self.ula.controls = controls;
    }

    fn take_drive_use(&mut self) -> bool {
        std::mem::take(&mut self.tape.is_used)
    }

    fn dump(&self) -> Memory {
        self.ula.memory.only(std::slice::from_ref(&(FONT.into()..0x1_0000)))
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
