//! BASIC-80 5.21 under CP/M on a 2 MHz 8080, with a terminal and a disk that take no time.

mod devices;
mod disk;
mod file;
mod programs;
mod reader;
mod saved;
mod terminal;
#[cfg(test)]
mod tests;

use basic_syntax::{Model, Program};
use basic_time::Cycles;
use basic_vm::Step;
use basic_vm::microsoft::{Basic, Exit, TooLarge, Version};
use rand_chacha::rand_core::RngCore;

use crate::config::Config;
use crate::host::Host;
use crate::input::Input;
use crate::machine::{Awaiting, Entry};
use crate::rom::Rom;
use crate::spec::Spec;
use crate::state;
use crate::teletype::{TeletypeMachine, Terminal};
use terminal::{Console, Cpm, Purpose};

const PROGRAM_START: u16 = 0x61CA;
/// Just below CP/M's BDOS in a machine of 64K.
const MEMORY_TOP: u16 = 0xEC04;

const CODE: &str = "in the original interpreter's own code";

static SPEC: Spec = Spec {
    model: Model::Mbasic,
    title: "Microsoft BASIC-80",
    summary: "BASIC-80 5.21 under CP/M on a 2 MHz 8080, with an 80-column terminal",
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
    key_help: &[("Ctrl-C", "BREAK"), ("Backspace", "rub out a character"), ("Ctrl-U", "rub out the line")],
    rom: Rom { unfollowed: &[(0x100..=0x773, CODE), (0xC4B..=0x37C7, CODE)], ..Rom::NONE },
};

pub(crate) static ENTRY: Entry = Entry {
    spec: &SPEC,
    build: |config| Box::new(power_on(config)),
    restore: |bytes| Ok(Box::new(state::decode::<saved::Mbasic>(bytes)?.restore()?)),
};

type Mbasic = TeletypeMachine<Cpm>;

fn power_on(config: &Config) -> Mbasic {
    let mut basic = Basic::new(Version::Basic80);
    basic.cold_start(PROGRAM_START, MEMORY_TOP, 0);
    if config.seed.is_some() {
        basic.scramble_seed(config.noise().next_u64());
    }
    let cpm = Cpm::new(&mut basic);
    Mbasic::new(basic, cpm)
}

impl Terminal for Cpm {
    fn spec() -> &'static Spec {
        &SPEC
    }

    fn load(basic: &mut Basic, program: &Program) -> Result<(), TooLarge> {
        basic.load_and_link(program)
    }

    fn take(&mut self, input: Input) {
        self.receive(input);
    }

    fn has_keys(&self) -> bool {
        !self.keys.is_empty()
    }

    fn reading(&self) -> Option<Awaiting> {
        self.reading.map(|purpose| match purpose {
            Purpose::Command => Awaiting::Command,
            Purpose::Answer => Awaiting::Answer,
            Purpose::Keys(_) => Awaiting::Key,
        })
    }

    fn polls_keys(&self) -> bool {
        self.has_missed && self.reading.is_none() && self.keys.is_empty()
    }

    fn read_on(&mut self, basic: &mut Basic, host: &mut dyn Host) -> bool {
        Console { cpm: self, host }.read_on(basic)
    }

    fn run(&mut self, basic: &mut Basic, host: &mut dyn Host, alarm: Cycles, step: Step) -> Exit {
        basic.set_polling(self.has_break);
        let mut console = Console { cpm: self, host };
        let exit = basic.run(&mut console, alarm, step);
        match exit {
            Exit::Stored => console.begin_reading(basic, Purpose::Command),
            Exit::Ready(_) => console.close_lines(basic),
            _ => {}
        }
        exit
    }

    fn prompt(&mut self, basic: &mut Basic, host: &mut dyn Host) {
        let mut console = Console { cpm: self, host };
        console.put_line(basic, b"Ok");
        console.begin_reading(basic, Purpose::Command);
    }

    fn flush_files(&self, host: &mut dyn Host) {
        // The host has noted any file that it could not keep.
        self.files.values().for_each(|file| _ = file.write_out(host));
    }

    fn save(machine: &Mbasic) -> Vec<u8> {
        state::encode(&saved::Mbasic::from(machine))
    }
}
