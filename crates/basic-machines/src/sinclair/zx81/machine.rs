//! The ZX81 as a whole: which of the interpreter, the editor, a pause and machine code has the processor.

use basic_chips::cpu::Z80;
use basic_syntax::{Model, Program};
use basic_time::Cycles;
use basic_vm::sinclair::{Basic, Entered, Exit, Report, Version};
use basic_vm::{Inspect, Step};
use rand_chacha::rand_core::RngCore;

use super::addresses::{CDFLAG, DF_SZ, E_PPC, FLAGS, FRAMES, KEY_READY, RAMTOP, RUNNING, SEED, WANTS_SLOW};
use super::board::{self, Board};
use super::clock::{self, Clock, Mode};
use super::editor::{Editor, Effect};
use super::firmware::Firmware;
use super::memory::{MemoryMap, ROM_LAYOUT};
use super::output::{self, ZERO};
use super::routines::{self, Next};
use super::screen::{self, Position, ROWS};
use super::statements::{Request, Statements};
use super::{costs, key_caps, keyboard, picture, processor, tape};
use crate::config::Config;
use crate::host::{Host, NullHost};
use crate::input::Input;
use crate::machine::{Awaiting, LoadError, Machine, Stop};
use crate::screen::{Picture, TextScreen};
use crate::sinclair::rom_image::RomImage;
use crate::sinclair::turns::{self, Turns};
use crate::spec::Spec;

pub static SPEC: Spec = Spec {
    model: Model::Zx81,
    title: "Sinclair ZX81",
    summary: "ZX81 BASIC; Z80 at 3.25 MHz; 32x24 characters or 64x44 points in black and white; no sound",
    clock_hz: 3_250_000.0,
    frame_cycles: Some(clock::FRAME.0),
    pixel_aspect: 1.0,
    ram_sizes: &[16, 1],
    charset_size: basic_charsets::ZX81.len(),
    has_disk_option: false,
    disk_memory: None,
    has_ntsc_option: false,
    has_artifact_colour: false,
    queues_keys: false,
    joysticks: 0,
    keyboard: &key_caps::KEYBOARD,
    key_help: &[("Esc", "BREAK"), ("Tab", "EDIT"), ("Alt", "GRAPHICS"), ("Backspace", "RUBOUT")],
    rom: routines::ROM,
};

/// From this many frames up, PAUSE lasts until a key is pressed.
const FOR_EVER: u16 = 0x8000;

#[derive(Clone)]
pub struct Zx81 {
    pub(super) basic: Basic,
    pub(super) board: Board,
    // The processor goes to the editor if it is open, else to a pause, else to machine code, else to the interpreter.
    pub(super) editor: Option<Editor>,
    pub(super) paused: bool,
    pub(super) cpu: Option<Z80>,
    /// Replaces the SEED of whatever is loaded first.
    pub(super) seed: Option<u16>,
}

impl Zx81 {
    pub fn new(config: &Config) -> Self {
        let memory =
            MemoryMap { kilobytes: config.ram.unwrap_or(SPEC.ram_sizes[0]), rom: RomImage::new(&ROM_LAYOUT, config) };
        let mut machine = Self {
            basic: Basic::new(Version::Zx81),
            board: Board::new(memory),
            editor: None,
            paused: false,
            cpu: None,
            seed: config.seed.map(|_| config.noise().next_u32() as u16),
        };
        machine.board.memory.rom.copy_to(&mut machine.basic.ram);
        machine.restart(machine.board.memory.ram().end, &mut NullHost);
        machine.start_clock();
        machine
    }

    /// Makes it time 0. The work so far only decides how far the first frame has got.
    fn start_clock(&mut self) {
        let is_slow = self.basic.ram[CDFLAG] & WANTS_SLOW != 0;
        let worked = std::mem::take(&mut self.basic.spent).time();
        self.board.switch(&mut self.basic, if is_slow { Mode::Slow } else { Mode::Fast });
        self.board.clock = Clock::new(self.board.clock.mode, worked);
        self.basic.set_word(FRAMES, u16::MAX);
        if let Some(seed) = self.seed {
            self.basic.set_word(SEED, seed);
        }
    }

    fn restart(&mut self, ramtop: u16, host: &mut dyn Host) {
        self.board.switch(&mut self.basic, Mode::Slow);
        tape::cold_start(&mut self.basic, ramtop);
        self.open_editor(Editor::default(), true, host);
    }

    /// NEW keeps RAMTOP, and whatever lies above it.
    fn forget_program(&mut self, host: &mut dyn Host) -> Stop {
        let ram = self.board.memory.ram();
        self.restart(self.basic.ram.word_le(RAMTOP).clamp(ram.start + 256, ram.end), host);
        Stop::Ready(None)
    }

    fn firmware<'a>(&'a mut self, host: &'a mut dyn Host) -> Firmware<'a> {
        Firmware { basic: &mut self.basic, board: &mut self.board, host }
    }

    /// The work that may be done before something outside needs attention.
    fn budget(&self, until: Cycles) -> Cycles {
        self.board.clock.work_until(until.min(Cycles(self.board.inputs.next_time()))).max(Cycles(1))
    }

    fn run_basic(&mut self, until: Cycles, step: Step, host: &mut dyn Host) -> Option<Stop> {
        let alarm = self.budget(until);
        let mut statements = Statements { board: &mut self.board, host, request: None };
        let exit = self.basic.run(&mut statements, alarm, step);
        match (exit, statements.request) {
            (Exit::Line(number), _) => return Some(Stop::Line(number)),
            (Exit::Statement, _) => return Some(Stop::Statement),
            (Exit::Report(report), _) => return Some(self.report(*report, host)),
            (Exit::Suspended, Some(Request::New)) => return Some(self.forget_program(host)),
            (Exit::Suspended, Some(Request::Pause(frames))) => self.pause(frames),
            (Exit::Suspended, Some(Request::MachineCode(address))) => {
                self.cpu = Some(processor::call(&mut self.firmware(host), address));
            }
            (Exit::Suspended, Some(Request::Answer(answer))) => {
                self.basic.spend(costs::BEGIN_INPUT);
                self.open_editor(Editor::for_answer(answer, Position::current(&self.basic)), true, host);
            }
            (Exit::Suspended | Exit::Alarm, _) => {}
        }
        None
    }

    fn report(&mut self, report: Report, host: &mut dyn Host) -> Stop {
        let mut firmware = self.firmware(host);
        firmware.board.restore_display(firmware.basic);
        firmware.basic.spend(costs::REPORT);
        firmware.basic.ram[DF_SZ] = 2;
        // When memory is full, the original too shows only as much of the report as fits.
        print_report(&mut firmware, &report).ok();
        self.open_editor(Editor::default(), false, host);
        Stop::Ready(report.fault.map(Box::new))
    }

    fn run_machine_code(&mut self, mut cpu: Z80, until: Cycles, host: &mut dyn Host) -> Option<Stop> {
        let budget = self.budget(until).min(self.board.clock.work_left_in_frame());
        let mut firmware = self.firmware(host);
        let next = if firmware.board.holds_break() {
            Err(firmware.basic.broken())
        } else {
            processor::run(&mut cpu, &mut firmware, budget)
        };
        match next {
            Ok(Next::Go) => self.cpu = Some(cpu),
            Ok(Next::Pause(frames)) => {
                self.cpu = Some(cpu);
                self.pause(frames);
            }
            Ok(Next::Basic) => {}
            Ok(Next::New) => return Some(self.forget_program(host)),
            Err(error) => {
                self.basic.import_stack();
                self.basic.fail(error);
            }
        }
        None
    }

    fn pause(&mut self, frames: u16) {
        self.board.stop_display(&mut self.basic);
        self.board.switch(&mut self.basic, Mode::Waiting);
        board::forget_key(&mut self.basic);
        self.paused = true;
        self.pause_frame(frames);
    }

    /// Begins a frame of PAUSE with `frames` to go, unless there are none or a key ends it.
    fn pause_frame(&mut self, frames: u16) {
        self.basic.set_word(FRAMES, if frames == FOR_EVER { 0 } else { frames });
        if frames != 0 {
            self.board.scan_keys(&mut self.basic);
            if self.basic.ram[CDFLAG] & KEY_READY == 0 && (frames < FOR_EVER || self.board.take_pasted().is_none()) {
                return;
            }
            self.basic.spend(costs::FRAME_UP_TO_KEY);
        }
        self.paused = false;
        self.basic.spend(costs::END_PAUSE);
        self.board.switch(&mut self.basic, Mode::Fast);
        self.basic.ram[FRAMES + 1] = 0xFF;
        self.board.restore_display(&mut self.basic);
        board::forget_key(&mut self.basic);
    }

    /// Gives the processor to an editor. After a report it shows nothing until a key is pressed.
    fn open_editor(&mut self, editor: Editor, drawn: bool, host: &mut dyn Host) {
        self.board.catch_up(&mut self.basic);
        self.board.listen(true);
        if drawn {
            editor.draw(&mut self.firmware(host));
        }
        self.wait_in(editor);
    }

    /// Gives the processor back to the interpreter. The ROM starts FLAGS afresh as it does so.
    fn close_editor(&mut self) {
        self.editor = None;
        self.board.listen(false);
        self.basic.ram[FLAGS] = RUNNING;
    }

    /// Lets an editor wait for keys. In FAST the display comes on meanwhile, since that is what scans the keyboard.
    fn wait_in(&mut self, editor: Editor) {
        self.editor = Some(editor);
        if self.board.clock.mode == Mode::Fast {
            self.board.switch(&mut self.basic, Mode::Waiting);
            self.board.begin_frame(&mut self.basic);
        }
    }

    /// Takes the keys of one frame: one that was pressed, or pasted text up to the end of its line.
    fn edit(&mut self, host: &mut dyn Host) {
        let Some(editor) = &mut self.editor else { return };
        let mut effect = Effect::None;
        if let Some(key) = self.board.take_typed() {
            effect = editor.press(key, &mut self.basic);
        } else {
            while let Some(key) = self.board.take_pasted() {
                effect = editor.press(key, &mut self.basic).max(effect);
                if effect == Effect::Enter {
                    break;
                }
            }
        }
        let Some(mut editor) = self.editor.take_if(|_| effect != Effect::None) else { return };
        if self.board.clock.mode == Mode::Waiting {
            self.basic.spend(costs::FRAME_UP_TO_KEY);
            self.board.switch(&mut self.basic, Mode::Fast);
        }
        self.basic.spend(costs::TAKE_KEY);
        self.firmware(host).select(false);
        match effect {
            Effect::Enter | Effect::Break => match self.accept(&editor, effect == Effect::Break, host) {
                Ok(Entered::Command) => return self.close_editor(),
                Ok(_) => editor = Editor::default(),
                Err(offset) => editor.refuse(offset),
            },
            Effect::Relist => self.firmware(host).list_automatically(),
            Effect::None | Effect::Redraw => {}
        }
        editor.draw(&mut self.firmware(host));
        self.wait_in(editor);
    }

    /// Acts on a finished line, or gives the offset of its mistake. `Entered::Command` means that the interpreter has
    /// something to do.
    fn accept(&mut self, editor: &Editor, broken: bool, host: &mut dyn Host) -> Result<Entered, usize> {
        // A screen that cannot be cleared for lack of memory is reported by the next statement that prints.
        screen::clear_lower(&mut self.basic).ok();
        let tokens = editor.tokens();
        if let Some(position) = editor.resume_at {
            if broken {
                self.basic.fail(self.basic.broken());
            } else {
                self.basic.supply_answer(&tokens)?;
            }
            screen::locate(&mut self.basic, position).ok();
            self.basic.ram[DF_SZ] = 2;
            return Ok(Entered::Command);
        }
        let entered = self.basic.enter(&tokens)?;
        self.basic.ram[DF_SZ] = 2;
        if let Entered::Stored(number) = entered {
            self.basic.set_word(E_PPC, number);
        }
        if !matches!(entered, Entered::Command) {
            self.firmware(host).list_automatically();
        } else if tokens.first() != Some(&COPY) {
            output::clear_printer_buffer(&mut self.basic);
            screen::clear(&mut self.basic, ROWS).ok();
        }
        Ok(entered)
    }

    fn shows_picture(&self) -> bool {
        self.board.clock.mode != Mode::Fast
    }
}

/// The token of `COPY`, the one command before which the screen is not cleared.
const COPY: u8 = 255;

/// `code/line` in the bottom row.
fn print_report(firmware: &mut Firmware, report: &Report) -> basic_vm::sinclair::Result<()> {
    firmware.select(false);
    firmware.flush_printer()?;
    screen::locate(firmware.basic, Position::start_of(1))?;
    firmware.character(ZERO + report.code.number())?;
    firmware.text(keyboard::code_of('/').as_slice())?;
    firmware.line_number(report.line, false)
}

impl Turns for Zx81 {
    fn time(&self) -> Cycles {
        self.board.clock.now()
    }

    fn take_turn(&mut self, until: Cycles, step: Step, host: &mut dyn Host) -> Option<Stop> {
        let mut stop = None;
        if self.editor.is_some() {
            if self.board.wait(&mut self.basic, until) {
                self.board.begin_frame(&mut self.basic);
                self.edit(host);
            }
        } else if self.paused {
            if self.board.wait(&mut self.basic, until) {
                self.pause_frame(self.basic.ram.word_le(FRAMES).wrapping_sub(1));
            }
        } else if let Some(cpu) = self.cpu.take() {
            stop = self.run_machine_code(cpu, until, host);
        } else {
            stop = self.run_basic(until, step, host);
        }
        self.board.catch_up(&mut self.basic);
        stop
    }

    fn waste(&mut self, work: Cycles) {
        self.basic.spend(work);
        self.board.catch_up(&mut self.basic);
    }
}

impl Machine for Zx81 {
    fn spec(&self) -> &'static Spec {
        &SPEC
    }

    fn load(&mut self, program: &Program) -> Result<(), LoadError> {
        // The screen goes first, so that a program that fills 1K is not refused for the sake of the prompt.
        screen::clear(&mut self.basic, ROWS).ok();
        tape::install(&mut self.basic, program)?;
        // SLOW began anew as the tape ended or the last line was stored, and RAND takes its seed from the frames since.
        self.basic.spent = Default::default();
        if let Some(line) = tape::resumes_at(&self.basic) {
            self.basic.spend(costs::START_AFTER_LOAD);
            self.basic.start_at(line);
        } else {
            let typed = program.lines.last().filter(|_| program.system.is_empty());
            self.basic.spend(typed.map_or(costs::RUN_AFTER_LOAD, |line| {
                costs::RUN_AFTER_TYPING + costs::MOVE_BYTE * line.text.len() as u64
            }));
            screen::clear_lower(&mut self.basic).ok();
            output::clear_printer_buffer(&mut self.basic);
            self.basic.clear_variables();
            self.basic.ram[DF_SZ] = 2;
            screen::clear(&mut self.basic, ROWS).ok();
            self.basic.start(0);
        }
        self.close_editor();
        self.start_clock();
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
        !self.board.pasted.is_empty()
    }

    fn awaiting(&self) -> Awaiting {
        match &self.editor {
            Some(editor) if editor.resume_at.is_some() => Awaiting::Answer,
            Some(_) => Awaiting::Command,
            None if self.paused && self.basic.ram.word_le(FRAMES).wrapping_sub(1) >= FOR_EVER => Awaiting::Key,
            None => Awaiting::Nothing,
        }
    }

    fn draw(&self, picture: &mut Picture) {
        picture::draw(&self.basic.ram, &self.board.memory.rom.font, self.shows_picture(), picture);
    }

    fn text(&self) -> TextScreen {
        picture::text(&self.basic.ram, self.shows_picture())
    }

    fn memory(&self) -> Vec<u8> {
        let ram = self.board.memory.ram();
        (0..=u16::MAX).map(|address| if ram.contains(&address) { self.basic.ram[address] } else { 0 }).collect()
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
