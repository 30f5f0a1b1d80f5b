//! A board with all that goes around it, as a [`Machine`].

use basic_chips::tandy::Display;
use basic_syntax::Program;
use basic_vm::microsoft::{Basic, Exit};
use basic_vm::{Fault, Inspect, Step};
use rand_chacha::rand_core::RngCore;
use serde::{Deserialize, Serialize};

use super::board::{Board, System};
use super::clock::Clock;
use super::code::Processor;
use super::parts::{Activity, Parts, Purpose};
use super::picture;
use crate::config::Config;
use crate::host::{Host, Recorder};
use crate::input::Input;
use crate::machine::{Awaiting, Entry, LoadError, Machine, Sealed, Stop};
use crate::screen::{Picture, TextScreen};
use crate::spec::Spec;
use crate::state;

/// A [`Stop`] that is held back until the clock has caught up with it.
#[derive(Clone, Debug, Serialize, Deserialize)]
enum Report {
    Line(u16),
    Statement,
    Ready(Option<Box<Fault>>),
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(bound = "")]
pub(crate) struct Computer<B: Board> {
    basic: Basic,
    board: B,
    parts: Parts<B::Task>,
    report: Option<Report>,
    #[serde(with = "serde_bytes")]
    charset: Option<Vec<u8>>,
    artifact_colour: bool,
}

impl<B: Processor> Computer<B> {
    pub const ENTRY: Entry = Entry {
        spec: B::SPEC,
        build: |config| Box::new(Self::new(config)),
        restore: |bytes| Ok(Box::new(state::decode::<Self>(bytes)?)),
    };

    fn new(config: &Config) -> Self {
        let (board, mut basic) = B::power_on(config);
        if config.seed.is_some() {
            basic.scramble_seed(config.noise().next_u64());
        }
        let (parts, charset) = (Parts::new(basic.cycles), config.charset.clone());
        let mut computer = Self { basic, board, parts, report: None, charset, artifact_colour: config.artifact_colour };
        computer.before_time(|system| {
            system.clear_screen();
            system.board.greeting().bytes().for_each(|code| system.print_on_screen(code));
            system.prompt();
        });
        computer
    }

    fn system<'a>(&'a mut self, host: &'a mut dyn Host) -> System<'a, B> {
        System { basic: &mut self.basic, board: &mut self.board, parts: &mut self.parts, host }
    }

    /// Does something before the stopwatch starts.
    fn before_time(&mut self, work: impl FnOnce(&mut System<B>)) {
        work(&mut self.system(&mut Recorder::default()));
        self.parts.clock = Clock::new(self.basic.cycles);
    }

    /// Memory as it is by the clock, which a long statement may have left behind.
    fn memory_now(&self) -> Vec<u8> {
        let mut memory = self.basic.ram.bytes().to_vec();
        self.parts.journal.rewind(&mut memory, self.parts.clock.accounted());
        memory
    }
}

impl<B: Processor> System<'_, B> {
    /// Goes on with an activity that has been taken off the stack.
    fn pursue(&mut self, activity: Activity<B::Task>, until: u64) {
        let outcome = match activity {
            Activity::Line(editor) => self.edit_line(editor),
            Activity::Own(task) => B::resume(self, task, until),
            Activity::Paused => {
                match self.next_key() {
                    0 => self.parts.activities.push(Activity::Paused),
                    key if self.heed_key(key) => self.break_off(),
                    _ => {}
                }
                Ok(())
            }
        };
        outcome.unwrap_or_else(|error| self.fail(error));
    }

    /// Lets the interpreter run until about the time given.
    fn run_basic(&mut self, until: u64, step: Step) -> Option<Report> {
        // Interrupts take less than a hundredth of the time, so aiming that much short never overshoots.
        let clock = &self.parts.clock;
        let mut alarm = clock.work_at(until - (until - clock.now()) / 100);
        if B::has_own_handler(self) {
            alarm = alarm.min(clock.work_at_interrupt(self.board.next_interrupt()));
        }
        match self.interpret(|basic, devices| basic.run(devices, alarm, step)) {
            Exit::Alarm | Exit::Suspended => {}
            Exit::Line(number) => return Some(Report::Line(number)),
            Exit::Statement => return Some(Report::Statement),
            Exit::Stored => self.begin_line(Purpose::Command),
            Exit::Ready(fault) => {
                self.parts.activities.clear();
                self.prompt();
                return Some(Report::Ready(fault));
            }
        }
        None
    }
}

impl<B: Processor> Sealed for Computer<B> {}

impl<B: Processor> Machine for Computer<B> {
    fn spec(&self) -> &'static Spec {
        B::SPEC
    }

    fn load(&mut self, program: &Program) -> Result<(), LoadError> {
        self.basic.load(program).map_err(|size| LoadError::TooLarge { needed: size.needed, free: size.free })?;
        self.parts.activities.clear();
        self.before_time(|system| {
            system.clear_screen();
            system.basic.start();
        });
        Ok(())
    }

    fn run(&mut self, until: u64, step: Step, host: &mut dyn Host) -> Stop {
        while self.system(host).advance(until) {
            self.parts.journal.clear();
            match self.report.take() {
                Some(Report::Line(number)) => return Stop::Line(number),
                Some(Report::Statement) => return Stop::Statement,
                Some(Report::Ready(fault)) => return Stop::Ready(fault),
                None if self.now() >= until => break,
                None => {}
            }
            match self.parts.activities.pop() {
                Some(activity) => self.system(host).pursue(activity, until),
                None => self.report = self.system(host).run_basic(until, step),
            }
        }
        Stop::Time
    }

    fn now(&self) -> u64 {
        self.parts.clock.now()
    }

    fn input(&mut self, at: u64, input: Input) {
        self.parts.keyboard.queue.push(at.max(self.now()), input);
        self.basic.set_polling(true);
    }

    fn awaiting(&self) -> Awaiting {
        match self.parts.activities.last() {
            Some(Activity::Line(editor)) if editor.purpose == Purpose::Command => Awaiting::Command,
            Some(Activity::Line(_)) => Awaiting::Answer,
            Some(Activity::Paused) => Awaiting::Key,
            Some(Activity::Own(task)) if B::awaits_key(task) => Awaiting::Key,
            Some(Activity::Own(_)) | None => Awaiting::Nothing,
        }
    }

    fn draw(&self, picture: &mut Picture) {
        let (memory, (mode, raster, wrap)) = (self.memory_now(), self.board.video());
        let glyphs = self.charset.as_deref().and_then(<[u8]>::first_chunk).unwrap_or(&basic_charsets::TANDY);
        let display = Display { mode, raster, glyphs, artifact_colour: self.artifact_colour };
        picture::draw(&display, |address| memory[usize::from(address & wrap)], picture);
    }

    fn text(&self) -> TextScreen {
        let (mode, raster, wrap) = self.board.video();
        picture::text(mode, raster, B::LAYOUT.screen, |address| self.basic.ram[address & wrap])
    }

    fn memory(&self) -> Vec<u8> {
        self.memory_now()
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
        state::encode(self)
    }
}
