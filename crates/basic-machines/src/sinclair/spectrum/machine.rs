//! The Spectrum as a whole: gives the processor to the latest task, or else to the interpreter.

use basic_chips::sinclair::ula::FRAME;
use basic_syntax::{Keyword, Model, Program, SPECTRUM};
use basic_time::Cycles;
use basic_vm::sinclair::{Basic, Exit, Report, Version};
use basic_vm::{Inspect, Step};
use rand_chacha::rand_core::RngCore;

use super::addresses::{LAST_K, SEED};
use super::board::{Board, Spool};
use super::editor::Editor;
use super::firmware::Firmware;
use super::output::ENTER;
use super::statements::Statements;
use super::task::Task;
use super::{key_caps, picture, processor, progress, rom, routines};
use crate::config::Config;
use crate::host::{Host, NullHost};
use crate::input::Input;
use crate::machine::{Awaiting, LoadError, Machine, Stop};
use crate::screen::{Picture, TextScreen};
use crate::sinclair::rom_image::RomImage;
use crate::sinclair::turns::{self, Turns};
use crate::spec::Spec;

pub static SPEC: Spec = Spec {
    model: Model::Spectrum,
    title: "Sinclair ZX Spectrum 48K",
    summary: "Sinclair BASIC; Z80 at 3.5 MHz; 256x192 pixels in 15 colours; a beeper",
    clock_hz: 3_500_000.0,
    frame_cycles: Some(FRAME.0),
    pixel_aspect: 1.0,
    ram_sizes: &[48],
    charset_size: basic_charsets::SPECTRUM.len(),
    has_disk_option: false,
    disk_memory: None,
    has_ntsc_option: false,
    has_artifact_colour: false,
    queues_keys: false,
    joysticks: 1,
    keyboard: &key_caps::KEYBOARD,
    key_help: &[
        ("Esc", "BREAK"),
        ("Shift", "CAPS SHIFT"),
        ("Ctrl", "SYMBOL SHIFT"),
        ("Tab", "EDIT"),
        ("Alt", "GRAPHICS"),
        ("Backspace", "DELETE"),
    ],
    rom: routines::ROM,
};

/// Machine code that calls itself through the ROM this deeply has filled all of memory with its stack.
const MOST_TASKS: usize = 4096;

#[derive(Clone)]
pub struct Spectrum {
    pub(super) basic: Basic,
    pub(super) board: Board,
    /// What the interpreter waits for. The last of them has the processor.
    pub(super) tasks: Vec<Task>,
}

impl Spectrum {
    pub fn new(config: &Config) -> Self {
        let tasks = vec![Task::Edit(Editor::default())];
        let mut machine = Self {
            basic: Basic::new(Version::Spectrum),
            board: Board::new(RomImage::new(&rom::LAYOUT, config)),
            tasks,
        };
        machine.board.rom.copy_to(&mut machine.basic.ram);
        let mut host = NullHost;
        let mut firmware = machine.firmware(&mut host);
        firmware.switch_on();
        firmware.start_clock();
        firmware.set_word(SEED, config.seed.map_or(0, |_| config.noise().next_u32() as u16));
        firmware.board.listening = true;
        machine
    }

    fn firmware<'a>(&'a mut self, host: &'a mut dyn Host) -> Firmware<'a> {
        Firmware { basic: &mut self.basic, board: &mut self.board, host }
    }

    fn run_basic(&mut self, until: Cycles, step: Step, host: &mut dyn Host) -> Option<Stop> {
        let alarm = self.board.alarm(&self.basic, until);
        let mut statements = Statements { board: &mut self.board, tasks: &mut self.tasks, host, until };
        match self.basic.run(&mut statements, alarm, step) {
            Exit::Line(number) => return Some(Stop::Line(number)),
            Exit::Statement => return Some(Stop::Statement),
            Exit::Report(report) => match processor::call_error_handler(&mut self.firmware(host)) {
                Some(handler) => self.tasks.push(handler),
                None => return Some(self.report(*report, host)),
            },
            Exit::Alarm => _ = self.board.pass_edge(&mut self.basic),
            Exit::Suspended => self.board.catch_up(&mut self.basic),
        }
        None
    }

    fn report(&mut self, report: Report, host: &mut dyn Host) -> Stop {
        // A program that has wrecked the streams gets no report.
        self.firmware(host).show_report(&report).ok();
        self.open_prompt();
        Stop::Ready(report.fault.map(Box::new))
    }

    fn open_prompt(&mut self) {
        self.board.catch_up(&mut self.basic);
        self.tasks = vec![Task::Edit(Editor::default())];
    }

    /// Does some of a task. It goes back on the stack unless it is over, under any that it has begun.
    fn run_task(&mut self, mut task: Task, until: Cycles, host: &mut dyn Host) -> Option<Stop> {
        if let Task::Restart { cold } = task {
            let mut firmware = self.firmware(host);
            if cold {
                firmware.switch_on()
            } else {
                firmware.forget_program()
            }
            self.open_prompt();
            return Some(Stop::Ready(None));
        }
        let depth = self.tasks.len();
        let mut firmware = Firmware { basic: &mut self.basic, board: &mut self.board, host };
        match progress::advance(&mut firmware, &mut task, &mut self.tasks, until) {
            Ok(true) => self.tasks.insert(depth.min(self.tasks.len()), task),
            Ok(false) => {}
            Err(error) => {
                self.tasks.clear();
                (self.board.spool, self.board.listening) = (Spool::default(), false);
                self.basic.fail(error);
            }
        }
        // A tone keeps its own time, with interrupts off.
        if !matches!(self.tasks.last(), Some(Task::Beep(_))) {
            self.board.catch_up(&mut self.basic);
        }
        None
    }
}

impl Turns for Spectrum {
    fn time(&self) -> Cycles {
        self.board.time_after(&self.basic)
    }

    fn take_turn(&mut self, until: Cycles, step: Step, host: &mut dyn Host) -> Option<Stop> {
        if self.tasks.len() > MOST_TASKS {
            // Nothing can return to a call from the middle, whose part of the stack has been written over.
            self.tasks.remove(MOST_TASKS / 2);
        }
        if self.board.unserved > 0 && self.board.cpu.iff1 && self.basic.spent.cycles() == 0 {
            self.board.unserved -= 1;
            let mut firmware = Firmware { basic: &mut self.basic, board: &mut self.board, host };
            self.tasks.push(processor::call_handler(&mut firmware, &self.tasks));
        }
        match self.tasks.pop() {
            Some(task) => self.run_task(task, until, host),
            None => self.run_basic(until, step, host),
        }
    }

    fn waste(&mut self, work: Cycles) {
        self.basic.spend(work);
        self.board.catch_up(&mut self.basic);
    }
}

impl Machine for Spectrum {
    fn spec(&self) -> &'static Spec {
        &SPEC
    }

    fn load(&mut self, program: &Program) -> Result<(), LoadError> {
        self.basic.load(program)?;
        if program.start_line.is_none() {
            self.basic.clear_variables();
        }
        // The command stays in the edit line, and so counts against free memory.
        self.basic.enter(&[SPECTRUM.token(Keyword::Run).unwrap_or_default() as u8]).ok();
        self.basic.start(program.start_line.unwrap_or(0));
        self.basic.ram[LAST_K] = ENTER;
        self.tasks.clear();
        self.board.listening = false;
        let mut host = NullHost;
        let mut firmware = self.firmware(&mut host);
        firmware.clear_screen().ok();
        firmware.start_clock();
        Ok(())
    }

    fn run(&mut self, until: u64, step: Step, host: &mut dyn Host) -> Stop {
        turns::run(self, Cycles(until), step, host)
    }

    fn now(&self) -> u64 {
        self.time().0
    }

    fn input(&mut self, at: u64, input: Input) {
        self.board.inputs.push(at.max(self.now()), input);
    }

    fn is_typing(&self) -> bool {
        !(self.board.pasted.is_empty() && self.board.newly_pasted.is_empty())
    }

    fn awaiting(&self) -> Awaiting {
        let awaited = |task: &Task| match task {
            Task::Edit(editor) => Some(if editor.is_for_answer() { Awaiting::Answer } else { Awaiting::Command }),
            Task::Pause { frames: 0, .. } | Task::Save(_) | Task::Key => Some(Awaiting::Key),
            Task::Print if self.board.spool.asking.is_some() => Some(Awaiting::Key),
            _ => None,
        };
        self.tasks.iter().rev().find_map(awaited).unwrap_or(Awaiting::Nothing)
    }

    fn draw(&self, picture: &mut Picture) {
        picture::draw(&self.basic.ram, &self.board, picture);
    }

    fn text(&self) -> TextScreen {
        picture::text(&self.basic.ram, &self.board)
    }

    fn memory(&self) -> Vec<u8> {
        let mut memory = self.basic.ram.bytes().to_vec();
        memory[..rom::FONT.into()].fill(0);
        (rom::FONT..rom::SIZE).for_each(|address| memory[usize::from(address)] = self.board.rom.read(address));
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
        crate::state::encode(&self.saved())
    }
}
