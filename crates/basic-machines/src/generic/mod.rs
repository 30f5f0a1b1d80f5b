//! Altair 8K BASIC 4.0 on a 2 MHz 8080, with a teletype that takes no time.

mod devices;
mod memory;
pub(crate) mod saved;
mod teletype;

use basic_syntax::Model;
use basic_vm::microsoft::{Basic, Version};

use crate::config::Config;
use crate::host::Host;
use crate::input::Key;
use crate::machine::Entry;
use crate::spec::Spec;
use crate::state;
use crate::teletype::{Connected, HARDWARE, TeletypeMachine, Terminal, Typing};
use memory::{PROGRAM_START, RAM_END};
use teletype::{Console, Teletype};

/// The original reserves 50 bytes, which few listings of the books can do with.
const STRING_SPACE: u16 = 4000;

static SPEC: Spec = Spec {
    model: Model::Generic,
    title: "Generic Microsoft BASIC",
    summary: "Altair 8K BASIC 4.0 on a 2 MHz 8080, with a 72-column teletype",
    key_help: &[("Ctrl-C", "BREAK"), ("_", "rub out a character"), ("@", "rub out the line")],
    rom: memory::ROM,
    ..HARDWARE
};

pub(crate) const ENTRY: Entry = Entry {
    spec: &SPEC,
    build: |config| Box::new(power_on(config)),
    restore: |bytes| Ok(Box::new(state::decode::<saved::Altair>(bytes)?.restore()?)),
};

type Altair = TeletypeMachine<Teletype>;

fn power_on(config: &Config) -> Altair {
    let mut basic = Basic::new(Version::Altair);
    memory::fill(&mut basic.ram, config.rom.first().map(Vec::as_slice));
    basic.cold_start(PROGRAM_START, RAM_END - 1, STRING_SPACE);
    let teletype = Teletype::new(&mut basic);
    Altair::new(basic, teletype, config)
}

impl Terminal for Teletype {
    const SPEC: &'static Spec = &SPEC;

    /// The keyboard has only capitals, and nothing beyond ASCII.
    fn code(key: Key) -> Option<u8> {
        match key {
            Key::Symbol(symbol) => symbol.is_ascii().then_some(symbol.to_ascii_uppercase() as u8),
            Key::Enter => Some(b'\n'),
            Key::Backspace => Some(b'_'),
            _ => None,
        }
    }

    fn connect<'a>(&'a mut self, typing: &'a mut Typing, host: &'a mut dyn Host) -> impl Connected + 'a {
        Console { typing, host }
    }

    fn save(machine: &Altair) -> Vec<u8> {
        state::encode(&saved::Altair::from(machine))
    }
}
