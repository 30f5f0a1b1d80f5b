//! A board with all that goes around it, as a [`Machine`].

use basic_chips::tandy::Display;
use basic_syntax::Program;
use basic_time::Cycles;
use basic_vm::microsoft::{Basic, Exit};
use basic_vm::{Inspect, Step};
use rand_chacha::rand_core::RngCore;

use super::board::{Board, Firmware};
use super::clock::Clock;
use super::parts::{Activity, Caller, Parts, Purpose, Report};
use super::processor::Processor;
use super::saved::{self, SavedBoard};
use super::{FIELD, picture};
use crate::config::Config;
use crate::host::{Host, NullHost};
use crate::input::Input;
use crate::machine::{Awaiting, LoadError, Machine, Stop};
use crate::screen::{Picture, TextScreen};
use crate::spec::Spec;
use crate::state::{self, StateError};

/// The interpreter returns at least this often, so that the log of what it has drawn stays short.
const LONGEST_RUN: Cycles = FIELD.times(60);

#[derive(Clone)]
pub(crate) struct Computer<B: Board> {
    basic: Basic,
    board: B,
    parts: Parts<B::Cpu, B::Task>,
}

impl<B: Processor + SavedBoard> Computer<B> {
    /// Takes a board and an interpreter as a cold start leaves them, and shows the prompt.
    pub fn switch_on(board: B, mut basic: Basic, config: &Config) -> Box<dyn Machine> {
        if config.seed.is_some() {
            basic.scramble_seed(config.noise().next_u64());
        }
        board.rom().install(&config.rom, &mut basic.ram);
        let parts = Parts::new(Clock::new(basic.now()), config.charset.clone());
        let mut computer = Self { basic, board, parts };
        computer.before_clock_starts(|firmware| {
            firmware.clear_screen();
            firmware.board.greeting().bytes().for_each(|code| firmware.print_on_screen(code));
            firmware.prompt();
        });
        Box::new(computer)
    }

    /// Rebuilds a machine from the bytes of [`Machine::save`], given the way to rebuild its board at the saved time.
    pub fn restore(
        bytes: &[u8],
        board: impl FnOnce(B::Saved, Cycles) -> Result<B, StateError>,
    ) -> Result<Box<dyn Machine>, StateError> {
        let (basic, board, parts) = saved::restore(state::decode(bytes)?, board)?;
        Ok(Box::new(Self { basic, board, parts }))
    }

    fn firmware<'a>(&'a mut self, host: &'a mut dyn Host) -> Firmware<'a, B> {
        Firmware::new(&mut self.basic, &mut self.board, &mut self.parts, host)
    }

    /// Does something before the stopwatch starts.
    fn before_clock_starts(&mut self, work: impl FnOnce(&mut Firmware<B>)) {
        work(&mut self.firmware(&mut NullHost));
        self.parts.clock = Clock::new(self.basic.now());
    }

    fn draw_on(&self, picture: &mut Picture, artifact_colour: bool) {
        let (memory, (mode, raster, wrap)) = (self.memory(), self.board.video());
        let glyphs = self.parts.charset.as_deref().and_then(<[u8]>::first_chunk).unwrap_or(&basic_charsets::TANDY);
        let display = Display { mode, raster, glyphs, artifact_colour };
        picture::draw(&display, |address| memory[usize::from(address & wrap)], picture);
    }
}

impl<B: Processor> Firmware<'_, B> {
    /// Goes on with an activity that has been taken off the stack.
    fn resume(&mut self, activity: Activity<B::Cpu, B::Task>, until: Cycles) {
        let outcome = match activity {
            Activity::Line(editor) => self.edit_line(editor),
            Activity::Code(cpu, caller) => self.run_code(cpu, caller, until),
            Activity::Task(task) => B::resume(self, task),
            Activity::Paused => {
                match self.next_key() {
                    0 => self.parts.activities.push(Activity::Paused),
                    key if self.act_on_key(key) => self.break_off(),
                    _ => {}
                }
                Ok(())
            }
        };
        outcome.unwrap_or_else(|error| self.fail(error));
    }

    /// Lets the interpreter run until about the time given.
    fn run_basic(&mut self, until: Cycles, step: Step) {
        // The ROM's interrupts take less than a hundredth of the time, so aiming that much short never overshoots.
        let clock = &self.parts.clock;
        let time_left = (until - clock.now()).min(LONGEST_RUN);
        let mut alarm = clock.work_at(clock.now() + time_left - time_left / 100);
        if B::has_own_handler(self) {
            alarm = alarm.min(clock.work_at_interrupt(self.board.next_interrupt()));
        }
        self.basic.set_hooks(B::hooks(self));
        match self.interpret(|basic, devices| basic.run(devices, alarm, step)) {
            Exit::Alarm | Exit::Suspended => {}
            Exit::Line(number) => self.parts.report = Some(Report::Line(number)),
            Exit::Statement => self.parts.report = Some(Report::Statement),
            Exit::Stored => self.begin_line(Purpose::Command),
            Exit::Ready(fault) => {
                self.parts.activities.clear();
                if self.parts.clock.is_masked() {
                    self.parts.clock.set_masked(false);
                }
                self.prompt();
                self.parts.report = Some(Report::Ready(fault));
            }
        }
    }
}

impl<B: Processor + SavedBoard> Machine for Computer<B> {
    fn spec(&self) -> &'static Spec {
        self.board.spec()
    }

    fn load(&mut self, program: &Program) -> Result<(), LoadError> {
        if self.basic.load(program).is_err() {
            let note = B::make_room(&mut self.firmware(&mut NullHost), program);
            self.parts.notes.extend(note);
            self.basic.load(program)?;
        }
        self.parts.activities.clear();
        self.before_clock_starts(|firmware| {
            firmware.clear_screen();
            firmware.basic.start();
        });
        Ok(())
    }

    fn run(&mut self, until: u64, step: Step, host: &mut dyn Host) -> Stop {
        self.parts.notes.drain(..).for_each(|note| host.note(&note));
        let (until, mut firmware) = (Cycles(until), self.firmware(host));
        while firmware.advance(until) {
            firmware.parts.undo.clear();
            match firmware.parts.report.take() {
                Some(Report::Line(number)) => return Stop::Line(number),
                Some(Report::Statement) => return Stop::Statement,
                Some(Report::Ready(fault)) => return Stop::Ready(fault),
                None if firmware.parts.clock.now() >= until => break,
                None => {}
            }
            match firmware.parts.activities.pop() {
                Some(activity) => firmware.resume(activity, until),
                None => firmware.run_basic(until, step),
            }
        }
        Stop::Time
    }

    fn flush_files(&self, host: &mut dyn Host) {
        self.board.flush_files(host);
    }

    fn now(&self) -> u64 {
        self.parts.clock.now().0
    }

    fn input(&mut self, at: u64, input: Input) {
        self.parts.keyboard.queue.push(at.max(self.now()), input);
        self.basic.set_polling(true);
    }

    fn is_typing(&self) -> bool {
        self.parts.keyboard.is_typing()
    }

    fn awaiting(&self) -> Awaiting {
        let mut activities = self.parts.activities.iter();
        match activities.rfind(|activity| !matches!(activity, Activity::Code(_, Caller::Editor))) {
            Some(Activity::Line(editor)) if editor.purpose == Purpose::Command => Awaiting::Command,
            Some(Activity::Line(_)) => Awaiting::Answer,
            Some(Activity::Paused) => Awaiting::Key,
            Some(Activity::Code(cpu, _)) if self.board.waits_for_key(cpu) => Awaiting::Key,
            Some(Activity::Task(task)) if B::awaits_key(task) => Awaiting::Key,
            _ => Awaiting::Nothing,
        }
    }

    fn draw(&self, picture: &mut Picture) {
        self.draw_on(picture, false);
    }

    fn draw_with_artifacts(&self, picture: &mut Picture) {
        self.draw_on(picture, self.spec().has_artifact_colour);
    }

    fn text(&self) -> TextScreen {
        let (mode, raster, wrap) = self.board.video();
        picture::text(mode, raster, self.board.layout().screen, |address| self.basic.ram[address & wrap])
    }

    /// Memory as it is by the clock, which a long statement may have left behind.
    fn memory(&self) -> Vec<u8> {
        let mut memory = self.basic.ram.bytes().to_vec();
        self.parts.undo.rewind(&mut memory, self.parts.clock.accounted());
        memory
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
        state::encode(&saved::save(&self.basic, &self.board, &self.parts))
    }
}
