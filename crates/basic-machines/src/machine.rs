//! What every machine offers to the program that drives it.

use basic_syntax::Program;
use basic_vm::{Fault, Inspect, Step, microsoft, sinclair};

use crate::config::Config;
use crate::host::Host;
use crate::input::Input;
use crate::screen::{Picture, TextScreen};
use crate::spec::Spec;
use crate::state::StateError;

/// Why [`Machine::run`] returned.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The time asked for has come.
    Time,
    /// The first statement of this numbered line is about to run.
    Line(u16),
    /// Some other statement is about to run.
    Statement,
    /// A program or command has ended, well or with this error, and the prompt has been shown. Running on waits there.
    Ready(Option<Box<Fault>>),
    /// A teletype waits for a character and none is queued. Its clock stands still until one is.
    Starved,
}

/// What the machine would do with a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Awaiting {
    /// The program is busy, though it may look at the keyboard as it goes.
    Nothing,
    /// It waits for any one key, as in `PAUSE 0` or at `scroll?`.
    Key,
    /// `INPUT` waits for a line.
    Answer,
    /// The prompt waits for a command.
    Command,
}

/// A program that the machine cannot take.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LoadError {
    /// It does not fit.
    #[error("the program is too large: it needs {needed} bytes of memory and the machine has {free} free")]
    TooLarge {
        /// The size of the program.
        needed: usize,
        /// The room for it.
        free: usize,
    },
}

impl From<microsoft::TooLarge> for LoadError {
    fn from(size: microsoft::TooLarge) -> Self {
        Self::TooLarge { needed: size.needed, free: size.free }
    }
}

impl From<sinclair::TooLarge> for LoadError {
    fn from(size: sinclair::TooLarge) -> Self {
        Self::TooLarge { needed: size.needed, free: size.free }
    }
}

/// A computer, switched on.
///
/// Time is in cycles of its clock as a stopwatch sees it, from the start of the loaded program's first line (or from
/// power-on). A run is a function of the configuration, the program and the timed inputs alone: how it is cut into
/// calls of [`Machine::run`], the [`Step`], and whether anyone looks or listens, change no byte and no cycle.
pub trait Machine: Send {
    /// Describes the machine as it was configured.
    fn spec(&self) -> &'static Spec;

    /// Puts a program into a machine that has not run yet, so that [`Machine::run`] starts it on a clear screen.
    ///
    /// # Errors
    /// If the program does not fit.
    fn load(&mut self, program: &Program) -> Result<(), LoadError>;

    /// Runs until the clock reaches `until` or there is something else to report. `step` says which lines and
    /// statements are worth a report.
    ///
    /// The clock may pass `until` by the length of one statement. Statements that wait, draw or sound for long are
    /// interrupted instead, so that they are seen and heard as they go.
    fn run(&mut self, until: u64, step: Step, host: &mut dyn Host) -> Stop;

    /// Gives the host what has been written so far to each file that is still open, so that ending the run here loses
    /// none of it. The files stay open.
    fn flush_files(&self, _host: &mut dyn Host) {}

    /// The time. [`Spec::clock_hz`] of these make a second.
    fn now(&self) -> u64;

    /// Queues an input for time `at`, or for now if that has passed. Inputs for the same time keep their order.
    fn input(&mut self, at: u64, input: Input);

    /// Whether any text of an [`Input::Type`] has still to be typed, so that a key pressed now would overtake it.
    fn is_typing(&self) -> bool;

    /// What it waits for.
    fn awaiting(&self) -> Awaiting;

    /// Whether the program, on a machine that [queues keys](Spec::queues_keys), found none when it last looked without
    /// waiting. It then never stops for one, and must be given each as it is pressed.
    fn polls_keys(&self) -> bool {
        false
    }

    /// Draws the screen as it is now, with its border. The size never changes; a teletype's is zero.
    fn draw(&self, picture: &mut Picture);

    /// The same with the false colours that an NTSC television makes of fine patterns, where it made any.
    fn draw_with_artifacts(&self, picture: &mut Picture) {
        self.draw(picture);
    }

    /// The screen as characters. A teletype has no rows.
    fn text(&self) -> TextScreen;

    /// All 65,536 bytes of memory, as they are now. Reading them disturbs no device.
    fn memory(&self) -> Vec<u8>;

    /// The program's lines and variables.
    fn basic(&self) -> &dyn Inspect;

    /// The same, to change a variable.
    fn basic_mut(&mut self) -> &mut dyn Inspect;

    /// A copy that goes its own way.
    fn fork(&self) -> Box<dyn Machine>;

    /// The whole machine as bytes, for [`restore`](crate::restore).
    fn save(&self) -> Vec<u8>;
}

/// What a machine's folder gives to the catalogue.
pub(crate) struct Entry {
    pub spec: &'static Spec,
    /// Takes a configuration that has been checked against `spec`.
    pub build: fn(&Config) -> Box<dyn Machine>,
    pub restore: Restore,
}

type Restore = fn(&[u8]) -> Result<Box<dyn Machine>, StateError>;
