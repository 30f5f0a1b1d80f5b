//! BASIC-80 5.21 under CP/M on a 2 MHz 8080, with a terminal and a disk that take no time.

mod arguments;
mod devices;
mod directory;
mod disk;
mod errors;
mod file;
mod programs;
mod reader;
mod saved;
mod terminal;

use basic_syntax::{Model, Program};
use basic_vm::microsoft::{Basic, TooLarge, Version};

use crate::config::Config;
use crate::host::Host;
use crate::input::Key;
use crate::machine::Entry;
use crate::rom::Rom;
use crate::spec::Spec;
use crate::state;
use crate::teletype::{BACKSPACE, Connected, HARDWARE, ORIGINAL_CODE, TeletypeMachine, Terminal, Typing};
use terminal::{Console, Cpm};

const PROGRAM_START: u16 = 0x61CA;
/// Just below CP/M's BDOS in a machine of 64K.
const MEMORY_TOP: u16 = 0xEC04;

/// CP/M's jumps to its BIOS and its BDOS, with which memory begins.
const PAGE_ZERO: [u8; 8] = [0xC3, 0x03, 0xFA, 0, 0, 0xC3, 0x06, 0xEC];

static SPEC: Spec = Spec {
    model: Model::Mbasic,
    title: "Microsoft BASIC-80",
    summary: "BASIC-80 5.21 under CP/M on a 2 MHz 8080, with an 80-column terminal",
    key_help: &[("Ctrl-C", "BREAK"), ("Backspace", "rub out a character"), ("Ctrl-U", "rub out the line")],
    rom: Rom { unfollowed: &[(0x100..=0x773, ORIGINAL_CODE), (0xC4B..=0x37C7, ORIGINAL_CODE)], ..Rom::NONE },
    ..HARDWARE
};

pub(crate) const ENTRY: Entry = Entry {
    spec: &SPEC,
    build: |config| Box::new(power_on(config)),
    restore: |bytes| Ok(Box::new(state::decode::<saved::Mbasic>(bytes)?.restore()?)),
};

type Mbasic = TeletypeMachine<Cpm>;

fn power_on(config: &Config) -> Mbasic {
    let mut basic = Basic::new(Version::Basic80);
    basic.ram.set_array(0, PAGE_ZERO);
    basic.cold_start(PROGRAM_START, MEMORY_TOP, 0);
    let cpm = Cpm::new(&mut basic);
    Mbasic::new(basic, cpm, config)
}

impl Terminal for Cpm {
    const SPEC: &'static Spec = &SPEC;

    /// The keyboard has nothing beyond ASCII, and its ENTER sends a carriage return.
    fn code(key: Key) -> Option<u8> {
        match key {
            Key::Enter | Key::Symbol('\n') => Some(b'\r'),
            Key::Symbol(symbol) => symbol.is_ascii().then_some(symbol as u8),
            Key::Tab => Some(b'\t'),
            Key::Backspace => Some(BACKSPACE),
            _ => None,
        }
    }

    fn connect<'a>(&'a mut self, typing: &'a mut Typing, host: &'a mut dyn Host) -> impl Connected + 'a {
        Console { cpm: self, typing, host }
    }

    fn load(basic: &mut Basic, program: &Program) -> Result<(), TooLarge> {
        basic.load_and_link(program)
    }

    fn has_missed_key(&self) -> bool {
        self.has_missed
    }

    fn flush_files(&self, host: &mut dyn Host) {
        // The host has noted any file that it could not keep.
        self.files.values().for_each(|file| _ = file.write_out(host));
    }

    fn save(machine: &Mbasic) -> Vec<u8> {
        state::encode(&saved::Mbasic::from(machine))
    }
}
