//! What the machines without a screen share: a Microsoft BASIC, a queue of keys, and a clock that stands still while
//! they wait for one.

use std::collections::VecDeque;

use basic_syntax::{Model, Program};
use basic_time::Cycles;
use basic_vm::microsoft::{Basic, Devices, Exit, TooLarge};
use basic_vm::{Inspect, Step};
use rand_chacha::rand_core::RngCore;
use serde::{Deserialize, Serialize};

use crate::config::Config;
use crate::host::Host;
use crate::input::{Input, InputQueue, Key};
use crate::keyboard::Keyboard;
use crate::machine::{Awaiting, LoadError, Machine, Stop};
use crate::rom::Rom;
use crate::screen::{Picture, TextScreen};
use crate::spec::Spec;

/// A 2 MHz 8080 with 64K and a terminal. Each machine fills in its names, its keys and its ROM.
pub(crate) const HARDWARE: Spec = Spec {
    model: Model::Generic,
    title: "",
    summary: "",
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
    keyboard: &Keyboard::NONE,
    key_help: &[],
    rom: Rom::NONE,
};

pub(crate) const BELL: u8 = 7;
pub(crate) const BACKSPACE: u8 = 8;
pub(crate) const CONTROL_U: u8 = 0x15;
pub(crate) const RUB_OUT: u8 = 0x7F;

/// The port that the terminal prints from, as on the 88-2SIO board.
pub(crate) const DATA_PORT: u8 = 0x11;
/// What a POKE into the part of RAM that holds the original is told that it changes.
pub(crate) const ORIGINAL_CODE: &str = "in the original interpreter's own code";

/// What keys are read for. Saved states hold this, so its names and meanings are fixed.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Purpose {
    /// A command or a numbered line, at the prompt.
    Command,
    /// The answer to `INPUT`.
    Answer,
    /// So many for `INPUT$`, which are not echoed.
    Keys(u8),
}

/// The keys on their way to BASIC.
#[derive(Clone, Default)]
pub(crate) struct Typing {
    /// Those that wait to be read.
    pub keys: VecDeque<u8>,
    /// Those that have been read so far.
    pub line: Vec<u8>,
    /// What they are for; `None` while BASIC runs.
    pub reading: Option<Purpose>,
    /// Whether BREAK has been pressed and not seen.
    pub has_break: bool,
}

impl Typing {
    pub fn begin_reading(&mut self, purpose: Purpose) {
        self.line.clear();
        self.reading = Some(purpose);
    }

    /// Gives BASIC the line that has been read.
    pub fn finish_line(&mut self, basic: &mut Basic) {
        match self.reading.take() {
            Some(Purpose::Command) => basic.enter(&self.line),
            _ => basic.supply_line(&self.line),
        }
    }

    /// Abandons what is being read. That stops a program, and the prompt goes on to read another line.
    pub fn break_off(&mut self, basic: &mut Basic) {
        self.line.clear();
        if self.reading.take_if(|purpose| *purpose != Purpose::Command).is_some() {
            basic.interrupt();
        }
    }
}

/// All that such a machine has beside its interpreter and its [`Typing`].
pub(crate) trait Terminal: Clone + Send + 'static {
    const SPEC: &'static Spec;

    /// The code that a key sends, if the keyboard has that key.
    fn code(key: Key) -> Option<u8>;

    /// Joins the terminal to its keys and the host, as the devices that BASIC runs with.
    fn connect<'a>(&'a mut self, typing: &'a mut Typing, host: &'a mut dyn Host) -> impl Connected + 'a;

    fn save(machine: &TeletypeMachine<Self>) -> Vec<u8>;

    /// Puts a program in memory.
    fn load(basic: &mut Basic, program: &Program) -> Result<(), TooLarge> {
        basic.load(program)
    }

    /// Whether the program has just asked for a key without waiting, and got none.
    fn has_missed_key(&self) -> bool {
        false
    }

    /// Gives the host what has been written to the open files.
    fn flush_files(&self, _host: &mut dyn Host) {}
}

/// A [`Terminal`] with its keys and the host.
pub(crate) trait Connected: Devices {
    fn begin_reading(&mut self, basic: &mut Basic, purpose: Purpose);

    /// Takes the keys that are waited for, if any are, and says whether BASIC can go on.
    fn read_on(&mut self, basic: &mut Basic) -> bool;

    /// Ends the lines that a run has left open.
    fn close_lines(&mut self, basic: &mut Basic);

    fn print_prompt(&mut self, basic: &mut Basic);
}

#[derive(Clone)]
pub(crate) struct TeletypeMachine<T> {
    pub basic: Basic,
    pub terminal: T,
    pub typing: Typing,
    pub inputs: InputQueue,
    /// The prompt has yet to be printed.
    pub owes_prompt: bool,
}

impl<T: Terminal> TeletypeMachine<T> {
    /// A machine that has just started up.
    pub fn new(mut basic: Basic, terminal: T, config: &Config) -> Self {
        if config.seed.is_some() {
            basic.scramble_seed(config.noise().next_u64());
        }
        basic.set_now(Cycles::ZERO);
        Self { basic, terminal, typing: Typing::default(), inputs: InputQueue::default(), owes_prompt: true }
    }

    fn take(&mut self, input: Input) {
        match input {
            Input::Type(text) => self.typing.keys.extend(text.chars().map(Key::Symbol).filter_map(T::code)),
            Input::Press(Key::Break) => self.typing.has_break = true,
            Input::Press(key) => self.typing.keys.extend(T::code(key)),
            _ => {}
        }
    }

    /// Runs BASIC, unless it waits for keys that have not come.
    fn run_basic(&mut self, host: &mut dyn Host, alarm: Cycles, step: Step) -> Option<Exit> {
        let basic = &mut self.basic;
        if !self.terminal.connect(&mut self.typing, host).read_on(basic) {
            return None;
        }
        basic.set_polling(self.typing.has_break);
        let mut console = self.terminal.connect(&mut self.typing, host);
        let exit = basic.run(&mut console, alarm, step);
        match exit {
            Exit::Stored => console.begin_reading(basic, Purpose::Command),
            Exit::Ready(_) => console.close_lines(basic),
            _ => {}
        }
        Some(exit)
    }
}

impl<T: Terminal> Machine for TeletypeMachine<T> {
    fn spec(&self) -> &'static Spec {
        T::SPEC
    }

    fn load(&mut self, program: &Program) -> Result<(), LoadError> {
        T::load(&mut self.basic, program)?;
        self.basic.start();
        self.basic.set_now(Cycles::ZERO);
        self.owes_prompt = false;
        Ok(())
    }

    fn run(&mut self, until: u64, step: Step, host: &mut dyn Host) -> Stop {
        if std::mem::take(&mut self.owes_prompt) {
            let mut console = self.terminal.connect(&mut self.typing, host);
            console.print_prompt(&mut self.basic);
            console.begin_reading(&mut self.basic, Purpose::Command);
        }
        loop {
            while let Some(input) = self.inputs.pop_due(self.now()) {
                self.take(input);
            }
            if self.now() >= until {
                return Stop::Time;
            }
            let Some(exit) = self.run_basic(host, Cycles(until.min(self.inputs.next_time())), step) else {
                // The clock stands still, so whatever is queued comes now.
                match self.inputs.pop_due(u64::MAX - 1) {
                    Some(input) => self.take(input),
                    None => return Stop::Starved,
                }
                continue;
            };
            match exit {
                Exit::Alarm | Exit::Suspended | Exit::Stored => {}
                Exit::Line(number) => return Stop::Line(number),
                Exit::Statement => return Stop::Statement,
                Exit::Ready(fault) => {
                    self.owes_prompt = true;
                    return Stop::Ready(fault);
                }
            }
        }
    }

    fn flush_files(&self, host: &mut dyn Host) {
        self.terminal.flush_files(host);
    }

    fn now(&self) -> u64 {
        self.basic.now().0
    }

    fn input(&mut self, at: u64, input: Input) {
        self.inputs.push(at.min(u64::MAX - 1), input);
    }

    fn is_typing(&self) -> bool {
        !self.typing.keys.is_empty()
    }

    fn awaiting(&self) -> Awaiting {
        match self.typing.reading {
            Some(Purpose::Command) => Awaiting::Command,
            Some(Purpose::Answer) => Awaiting::Answer,
            Some(Purpose::Keys(_)) => Awaiting::Key,
            None if self.owes_prompt => Awaiting::Command,
            None => Awaiting::Nothing,
        }
    }

    fn polls_keys(&self) -> bool {
        self.terminal.has_missed_key() && self.typing.reading.is_none() && self.typing.keys.is_empty()
    }

    fn draw(&self, picture: &mut Picture) {
        picture.reset(0, 0, 0);
    }

    fn text(&self) -> TextScreen {
        TextScreen::default()
    }

    fn memory(&self) -> Vec<u8> {
        self.basic.ram.bytes().to_vec()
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
        T::save(self)
    }
}
