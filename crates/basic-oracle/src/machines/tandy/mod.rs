//! What the Color Computer, the Dragon and the MC-10 share: tape format, video chip, keyboard and line editor.

mod cassette;
mod coco;
mod disk;
mod dragon;
mod mc10;
mod sam_clock;

use std::collections::VecDeque;

pub use coco::SPEC as COCO;
pub use dragon::SPEC as DRAGON;
pub use mc10::SPEC as MC10;

use self::cassette::{Block, Cassette, END_OF_FILE};
use super::six_bit_character;
use crate::emulator::{Emulator, Milestone};
use crate::error::{Error, Result};
use crate::listing::{Listing, numbered_lines};
use crate::memory::Memory;
use crate::spec::{Span, span};

const CLOCK_HZ: f64 = 894_886.0;
const SCREEN_SIZE: u16 = 512;
const COLUMNS: usize = 32;
const SHIFTED_KEYS: [&str; 8] = ["~~~~~(", "~~~~!)", "~~~~\"*", "~~~~#+", "~~~~$<", "~~~~%=", "~~~~&>", "~~~~'?"];
const PLAIN_KEYS: [&str; 8] = ["@HPX08\r", "AIQY19", "BJRZ2:", "CKS~3;", "DLT~4,", "EMU~5-", "FNV~6.", "GOW 7/"];

/// The routines and variables of a ROM that entering and watching a program need.
struct Places {
    console_in: u16,
    wait_for_command: u16,
    /// The end of CLOAD.
    link_lines: u16,
    line_started: u16,
    /// Where it begins to listen for a leader, to listen for a block, and to write one.
    read_leader: u16,
    read_block: u16,
    write_block: u16,
    /// A block's kind, which its length follows, and its address.
    blktyp: u16,
    cbufad: u16,
    txttab: u16,
    vartab: u16,
    aryend: u16,
    curlin: u16,
    curpos: u16,
    key_table: u16,
    screen: u16,
}

impl Places {
    fn milestone(&self, pc: u16, memory: &Memory, cassette: &Cassette) -> Option<Milestone> {
        if pc == self.line_started {
            return Some(Milestone::Line(memory.big_word(self.curlin)));
        }
        if pc == self.read_block && cassette.blocks.is_empty() {
            return Some(Milestone::OutOfTape);
        }
        (pc == self.wait_for_command).then_some(Milestone::Prompt)
    }

    /// Keeps the cassette in step with the ROM, which is about to run the instruction at `pc`.
    #[inline]
    fn follow(&self, pc: u16, now: u64, memory: &Memory, cassette: &mut Cassette) {
        if pc == self.read_leader {
            cassette.play_leader(now);
        } else if pc == self.read_block {
            cassette.play_block();
        } else if pc == self.write_block {
            let bytes = memory.read(memory.big_word(self.cbufad), memory[self.blktyp + 1].into());
            cassette.record(Block { kind: memory[self.blktyp], bytes });
        }
    }

    /// The program, the screen and the variables.
    fn spans(&self, memory: &Memory) -> [Span; 3] {
        let [program, variables, end] = [self.txttab, self.vartab, self.aryend].map(|at| memory.big_word(at));
        [span("program", program, variables), self.screen(), span("variables", variables, end)]
    }

    fn screen(&self) -> Span {
        span("screen", self.screen, self.screen + SCREEN_SIZE)
    }

    /// Inverse letters read as lower case, block graphics as a shade.
    fn text(&self, memory: &Memory) -> Vec<String> {
        let glyph = |&code: &u8| match code {
            0x80.. => '▒',
            0x40.. => six_bit_character(code),
            _ => six_bit_character(code).to_ascii_lowercase(),
        };
        memory.slice(self.screen().1).chunks(COLUMNS).map(|row| row.iter().map(glyph).collect()).collect()
    }

    fn cursor(&self, memory: &Memory) -> Vec<u16> {
        vec![memory.big_word(self.curpos)]
    }
}

trait Tandy: Emulator {
    const RAM_END: u16;

    fn places(&self) -> &'static Places;

    fn memory(&mut self) -> &mut Memory;

    fn cassette(&mut self) -> &mut Cassette;

    fn jump(&mut self, address: u16);

    /// Returns from console input with this character.
    fn answer(&mut self, character: u8);

    /// From the wait for a command, has the ROM take the program in and types `CLS:RUN`.
    fn enter(&mut self, listing: &Listing) -> Result<()> {
        let places = self.places();
        let text = match Program::read(listing, &mut self.cassette().blocks)? {
            Program::Text(text) => text,
            Program::Tokens(image) => {
                let memory = self.memory();
                let start = memory.big_word(places.txttab);
                if usize::from(start) + image.len() > Self::RAM_END.into() {
                    return Err(Error::NoProgram);
                }
                let end = memory.store(start, &image);
                memory.set_big_word(places.vartab, end);
                self.jump(places.link_lines);
                Vec::new()
            }
        };
        for line in numbered_lines(&text).chain([&b"CLS:RUN"[..]]) {
            for &character in line.iter().chain(b"\r") {
                self.run_until(|tandy| tandy.pc() == places.console_in)?;
                self.answer(character);
            }
            // All keys are up, as a scan would find.
            self.memory().store(places.key_table, &[0xff; 8]);
        }
        Ok(())
    }
}

#[derive(Debug, PartialEq)]
enum Program {
    Text(Vec<u8>),
    Tokens(Vec<u8>),
}

impl Program {
    /// If the listing is a tape, the rest of it is left in `tape`.
    fn read(listing: &Listing, tape: &mut VecDeque<Block>) -> Result<Self> {
        match (listing.extension.as_str(), &listing.bytes[..]) {
            ("cas" | "c10", file) => {
                *tape = cassette::blocks(file);
                Self::first_on_tape(tape).ok_or(Error::NoProgram)
            }
            // As Disk BASIC saves it.
            (_, &[0xff, high, low, ref rest @ ..]) => {
                Ok(Self::Tokens(rest[..rest.len().min(u16::from_be_bytes([high, low]).into())].to_vec()))
            }
            (_, text) => Ok(Self::Text(text.to_vec())),
        }
    }

    /// Takes the first file off a tape. Its first block holds its name, its type, and whether it is in ASCII.
    fn first_on_tape(tape: &mut VecDeque<Block>) -> Option<Self> {
        let name = tape.pop_front()?;
        let data = std::iter::from_fn(|| tape.pop_front()).take_while(|block| block.kind != END_OF_FILE);
        let data = data.flat_map(|block| block.bytes).collect();
        match name.bytes.get(8..10)? {
            [0, 0xff] => Some(Self::Text(data)),
            [0, _] => Some(Self::Tokens(data)),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tape_gives_its_first_file_and_keeps_the_rest() {
        let tape = b"UU\x3c\x00\x0aNAME    \0\0?U\x3c\x01\x02ab?U\x3c\x01\x01c?U\x3c\xff\0?U\x3c\x01\x01d?";
        let mut blocks = cassette::blocks(tape);
        assert_eq!(Program::first_on_tape(&mut blocks), Some(Program::Tokens(b"abc".to_vec())));
        assert_eq!(blocks, [Block { kind: 1, bytes: b"d".to_vec() }]);
        assert_eq!(Program::first_on_tape(&mut cassette::blocks(&tape[..9])), None);
    }
}
