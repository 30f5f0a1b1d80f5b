//! Altair 8K BASIC 4.0 on a 2 MHz 8080, with a teletype that takes no time.

mod devices;
mod memory;
pub(crate) mod saved;
mod teletype;
#[cfg(test)]
mod tests;

use basic_syntax::Model;
use basic_time::Cycles;
use basic_vm::Step;
use basic_vm::microsoft::{Basic, Exit, Version};
use rand_chacha::rand_core::RngCore;

use crate::config::Config;
use crate::host::Host;
use crate::input::Input;
use crate::machine::{Awaiting, Entry};
use crate::spec::Spec;
use crate::state;
use crate::teletype::{TeletypeMachine, Terminal};
use memory::{PROGRAM_START, RAM_END};
use teletype::{Console, Purpose, Teletype};

/// The original reserves 50 bytes, which few listings of the books can do with.
const STRING_SPACE: u16 = 4000;

static SPEC: Spec = Spec {
    model: Model::Generic,
    title: "Generic Microsoft BASIC",
    summary: "Altair 8K BASIC 4.0 on a 2 MHz 8080, with a 72-column teletype",
    clock_hz: 2_000_000.0,
    frame_cycles: None,
    pixel_aspect: 1.0,
    ram_sizes: &[64],
    charset_size: 0,
    has_disk_option: false,
    disk_memory: None,
    has_ntsc_option: false,
    has_artifact_colour: false,
    queues_keys: true,
    joysticks: 0,
    keyboard: &crate::keyboard::Keyboard::NONE,
    key_help: &[("Ctrl-C", "BREAK"), ("_", "rub out a character"), ("@", "rub out the line")],
    rom: memory::ROM,
};

pub(crate) static ENTRY: Entry = Entry {
    spec: &SPEC,
    build: |config| Box::new(power_on(config)),
    restore: |bytes| Ok(Box::new(state::decode::<saved::Altair>(bytes)?.restore()?)),
};

type Altair = TeletypeMachine<Teletype>;

fn power_on(config: &Config) -> Altair {
    let mut basic = Basic::new(Version::Altair);
    memory::fill(&mut basic.ram, config.rom.first().map(Vec::as_slice));
    basic.cold_start(PROGRAM_START, RAM_END - 1, STRING_SPACE);
    if config.seed.is_some() {
        basic.scramble_seed(config.noise().next_u64());
    }
    let teletype = Teletype::new(&mut basic);
    Altair::new(basic, teletype)
}

impl Terminal for Teletype {
    fn spec() -> &'static Spec {
        &SPEC
    }

    fn take(&mut self, input: Input) {
        self.receive(input);
    }

    fn has_keys(&self) -> bool {
        !self.keys.is_empty()
    }

    fn reading(&self) -> Option<Awaiting> {
        self.reading.map(|purpose| if purpose == Purpose::Answer { Awaiting::Answer } else { Awaiting::Command })
    }

    fn read_on(&mut self, basic: &mut Basic, host: &mut dyn Host) -> bool {
        Console { teletype: self, host }.read_on(basic)
    }

    fn run(&mut self, basic: &mut Basic, host: &mut dyn Host, alarm: Cycles, step: Step) -> Exit {
        basic.set_polling(self.has_break);
        let mut console = Console { teletype: self, host };
        let exit = basic.run(&mut console, alarm, step);
        match exit {
            Exit::Stored => console.begin_line(basic, Purpose::Command),
            Exit::Ready(_) => console.close_line(basic),
            _ => {}
        }
        exit
    }

    fn prompt(&mut self, basic: &mut Basic, host: &mut dyn Host) {
        Console { teletype: self, host }.prompt(basic);
    }

    fn save(machine: &Altair) -> Vec<u8> {
        state::encode(&saved::Altair::from(machine))
    }
}
