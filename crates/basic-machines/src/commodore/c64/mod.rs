//! The Commodore 64.
//!
//! The interpreter holds the RAM, and the [`Board`] holds the rest of the hardware. A [`Firmware`] joins them with
//! the host for the length of a run, and each module here adds one subject's methods to it.

mod address;
mod board;
mod clock;
mod costs;
mod devices;
mod display;
mod dumps;
mod hooks;
mod kernal;
mod key_caps;
mod keyboard;
mod memory;
mod processor;
mod prompt;
mod rom;
mod run;
pub(crate) mod saved;
mod statements;

use basic_chips::commodore::Standard;
use basic_syntax::{Model, Program};
use basic_time::Cycles;
use basic_vm::microsoft::{Basic, Version};
use basic_vm::{Inspect, Step};
use rand_chacha::rand_core::RngCore;

use self::board::{Activity, Board, Firmware};
use crate::config::Config;
use crate::host::{Host, Recorder};
use crate::input::Input;
use crate::machine::{Awaiting, Entry, LoadError, Machine, Stop};
use crate::screen::{Picture, TextScreen};
use crate::spec::Spec;
use crate::state;

const fn spec(standard: Standard, pixel_aspect: f32) -> Spec {
    Spec {
        model: Model::C64,
        title: "Commodore 64",
        summary: "Commodore BASIC V2; 6510; 40 by 25 characters, bitmaps and sprites in 16 colours; three voices",
        clock_hz: standard.clock_hz() as f64,
        frame_cycles: Some(standard.frame_cycles().0),
        pixel_aspect,
        ram_sizes: &[64],
        charset_size: 0x1000,
        has_disk_option: false,
        disk_memory: None,
        has_ntsc_option: true,
        has_artifact_colour: false,
        queues_keys: false,
        joysticks: 2,
        keyboard: &key_caps::KEYBOARD,
        key_help: &[
            ("Esc", "RUN/STOP"),
            ("Page Up", "RESTORE"),
            ("Ctrl", "CTRL"),
            ("Alt", "the Commodore key"),
            ("Home", "CLR/HOME"),
            ("End", "the pound sign"),
        ],
        rom: rom::ROM,
    }
}

static PAL: Spec = spec(Standard::Pal, 0.937);
static NTSC: Spec = spec(Standard::Ntsc, 0.75);

pub(crate) const ENTRY: Entry = Entry {
    spec: &PAL,
    build: |config| Box::new(C64::new(config)),
    restore: |bytes| Ok(Box::new(state::decode::<saved::C64>(bytes)?.restore()?)),
};

#[derive(Clone)]
struct C64 {
    basic: Basic,
    board: Board,
}

impl C64 {
    fn new(config: &Config) -> Self {
        let mut machine = Self { basic: Basic::new(Version::C64), board: Board::new(config) };
        machine.prepare(|firmware| {
            firmware.start_kernal();
            firmware.start_basic();
            firmware.greet();
            firmware.show_prompt();
        });
        if config.seed.is_some() {
            machine.basic.scramble_seed(config.noise().next_u64());
        }
        machine
    }

    /// Does the work of switching on or loading, and then sets the clock to 0.
    fn prepare(&mut self, work: impl FnOnce(&mut Firmware)) {
        let mut firmware = Firmware { basic: &mut self.basic, board: &mut self.board, host: &mut Recorder::default() };
        work(&mut firmware);
        firmware.start_clock();
    }

    fn start_time(&self) -> Cycles {
        clock::start_time(self.board.standard)
    }

    fn chip_time(&self) -> Cycles {
        self.board.vic.time_after(self.basic.now())
    }
}

impl Machine for C64 {
    fn spec(&self) -> &'static Spec {
        match self.board.standard {
            Standard::Pal => &PAL,
            Standard::Ntsc => &NTSC,
        }
    }

    fn load(&mut self, program: &Program) -> Result<(), LoadError> {
        self.basic.load(program)?;
        self.prepare(|firmware| {
            firmware.clear_screen();
            firmware.basic.start();
            (firmware[address::MESSAGES], firmware[address::CURSOR_OFF]) = (0, 1);
            firmware.board.activity = Activity::Interpreting;
        });
        Ok(())
    }

    fn run(&mut self, until: u64, step: Step, host: &mut dyn Host) -> Stop {
        self.board.until = Cycles(until).saturating_add(self.start_time());
        let mut firmware = Firmware { basic: &mut self.basic, board: &mut self.board, host };
        firmware.play_sound(firmware.now());
        let stop = firmware.run(step);
        firmware.play_sound(firmware.now());
        stop
    }

    fn flush_files(&self, host: &mut dyn Host) {
        self.board.flush_files(host);
    }

    fn now(&self) -> u64 {
        self.chip_time().saturating_sub(self.start_time()).0
    }

    fn input(&mut self, at: u64, input: Input) {
        self.board.inputs.push(Cycles(at).saturating_add(self.start_time()).max(self.chip_time()).0, input);
    }

    fn is_typing(&self) -> bool {
        !self.board.keyboard.typed.is_empty()
    }

    fn awaiting(&self) -> Awaiting {
        match self.board.activity {
            // A program can leave keys in the buffer, to type commands for itself.
            Activity::ReadingCommand if self.board.has_own_keys && self.basic.ram[address::KEYS_WAITING] != 0 => {
                Awaiting::Nothing
            }
            Activity::ReadingCommand => Awaiting::Command,
            Activity::ReadingAnswer => Awaiting::Answer,
            Activity::RunningCode if self.board.editing => Awaiting::Answer,
            Activity::Interpreting | Activity::RunningCode => Awaiting::Nothing,
        }
    }

    fn draw(&self, picture: &mut Picture) {
        self.board.draw(&self.basic.ram, self.chip_time(), picture);
    }

    fn text(&self) -> TextScreen {
        self.board.text(&self.basic.ram)
    }

    fn memory(&self) -> Vec<u8> {
        self.board.memory(&self.basic.ram)
    }

    fn basic(&self) -> &dyn Inspect {
        &self.basic
    }

    fn basic_mut(&mut self) -> &mut dyn Inspect {
        &mut self.basic
    }

    fn fork(&self) -> Box<dyn Machine> {
        Box::new(self.clone())
    }

    fn save(&self) -> Vec<u8> {
        state::encode(&saved::C64::from(self))
    }
}
