//! The TRS-80 Color Computer 2, with Color BASIC 1.2 and Extended BASIC 1.1, and perhaps Disk BASIC 1.1.
//!
//! What depends on the ROMs that are fitted is an [`Edition`], and the [`dragon`] is one more of those.

mod boot;
mod bus;
mod channels;
mod code;
mod costs;
mod disk;
pub(crate) mod dragon;
mod drives;
mod edit;
mod edition;
mod entry_points;
mod graphics;
mod hooks;
mod interrupt;
mod joystick;
mod key_caps;
mod keys;
mod layout;
mod open_file;
mod play;
mod records;
mod renumber;
mod saved;
mod script;
mod sectors;
mod sound;
mod statements;
mod using;

use basic_chips::cpu::{Bus, Mc6809};
use basic_chips::tandy::{ClockRate, FastCycles, Port, Raster, Sam, VideoMode};
use basic_syntax::{Keyword, Model, Program};
use basic_time::Cycles;
use basic_vm::microsoft::{Basic, Carriage, Direction, Error, Event, Hook, Hooks};

use self::channels::Files;
use self::edit::LineEdit;
use self::edition::Edition;
use self::graphics::Drawing;
use self::hooks::MainLoop;
use self::script::Script;
use self::sound::Tone;
use self::using::Format;
use crate::host::Host;
use crate::input::Key;
use crate::machine::Entry;
use crate::rom::Rom;
use crate::spec::{DiskMemory, Spec};
use crate::tandy::{self, Arguments, Board, Chord, Clock, Computer, Costs, Layout, RomBytes};

pub(crate) const ENTRY: Entry = Entry {
    spec: &SPEC,
    build: |config| boot::power_on(edition::fitted(config.disk), config),
    restore: |bytes| Computer::restore(bytes, |board, now| saved::restore(edition::fitted, board, now)),
};

static SPEC: Spec = Spec {
    model: Model::Coco,
    title: "TRS-80 Color Computer",
    summary: "Extended Color BASIC, 6809 at 0.89 MHz, 32 by 16 text, 256 by 192 graphics, 6-bit sound",
    clock_hz: tandy::CLOCK_HZ,
    frame_cycles: Some(tandy::FIELD.0),
    pixel_aspect: tandy::PIXEL_ASPECT,
    ram_sizes: &[32, 16],
    charset_size: tandy::CHARSET_SIZE,
    has_disk_option: true,
    // What `PRINT MEM` shows on a 32K machine as it starts, and the `PCLEAR 4:CLEAR 200,32767` that this implies.
    disk_memory: Some(DiskMemory {
        taken: 2048,
        free: 24871,
        top: 32767,
        string_space: 200,
        pages: 4,
        page_size: 1536,
    }),
    has_ntsc_option: false,
    has_artifact_colour: true,
    queues_keys: false,
    joysticks: 2,
    keyboard: &key_caps::KEYBOARD,
    key_help: &[
        ("Esc", "BREAK"),
        ("Home", "CLEAR"),
        ("Backspace", "left arrow, which rubs out"),
        ("Delete", "SHIFT left arrow, which erases the line"),
        ("Insert", "SHIFT 0, for small letters"),
        ("End", "SHIFT @, which pauses"),
        ("_", "SHIFT up arrow, which ends an insertion in EDIT"),
    ],
    rom: Rom {
        areas: &[layout::ROM_START..=0xdfff],
        entry_points: &entry_points::ENTRY_POINTS,
        dumps: edition::DUMPS,
        unfollowed: hooks::UNFOLLOWED,
        gap: |address| edition::ROM.gap(address, &basic_syntax::COCO_DISK),
    },
};

/// The circuit board. The four ports are those of the two PIAs, named for their main use.
#[derive(Clone)]
pub(crate) struct Coco {
    edition: &'static Edition,
    ram_end: u16,
    rows: Port,
    columns: Port,
    converter: Port,
    video: Port,
    sam: Sam,
    /// When the video chip next ends a field, and a line.
    next_field: Cycles,
    next_line: Cycles,
    /// The cycles of the instruction that is running, as the SAM sees them.
    fast_cycles: FastCycles,
    main_loop: MainLoop,
    files: Files,
    format: Format,
}

/// Something that the CoCo is in the middle of.
#[derive(Clone, Debug)]
pub(crate) enum Task {
    Play(Script),
    Tone(Tone),
    Edit(LineEdit),
    Draw(Drawing),
}

type Firmware<'a> = tandy::Firmware<'a, Coco>;

impl Board for Coco {
    type Cpu = Mc6809;
    type Task = Task;

    fn spec(&self) -> &'static Spec {
        self.edition.spec
    }

    #[inline]
    fn layout(&self) -> &'static Layout {
        self.edition.layout
    }

    #[inline]
    fn costs(&self) -> &'static Costs {
        self.edition.costs
    }

    fn rom(&self) -> &'static RomBytes {
        self.edition.rom
    }

    fn greeting(&self) -> &'static str {
        self.edition.greeting
    }

    fn chord(key: Key) -> Option<Chord> {
        keys::chord(key)
    }

    fn video(&self) -> (VideoMode, Raster, u16) {
        (self.video_mode(), self.sam.raster(), self.ram_end - 1)
    }

    #[inline]
    fn is_ram(&self, address: u16) -> bool {
        address < self.ram_end
    }

    #[inline]
    fn speaker(&self) -> f32 {
        self.sound_level()
    }

    fn set_rate(&self, clock: &mut Clock, basic: &mut Basic) {
        basic.set_fast_rom(self.sam.rate() == ClockRate::FastOutsideRam);
        clock.set_ticks_per_cycle(match self.sam.rate() {
            ClockRate::Slow => Clock::TICKS_PER_CYCLE,
            ClockRate::FastOutsideRam => costs::TICKS_WITH_FAST_ROM,
            ClockRate::Fast => Clock::TICKS_PER_CYCLE / 2,
        });
    }

    #[inline]
    fn pace(keyword: Keyword) -> Option<u64> {
        costs::pace(keyword)
    }

    #[inline]
    fn next_interrupt(&self) -> Cycles {
        let due = |port: &Port, pulse| match (port.interrupt_enabled(), port.interrupts()) {
            (false, _) => Cycles::NEVER,
            (true, false) => pulse,
            (true, true) => Cycles::ZERO,
        };
        due(&self.columns, self.next_field).min(due(&self.rows, self.next_line))
    }

    fn has_own_handler(firmware: &Firmware) -> bool {
        firmware.irq_is_hooked() || firmware.board.has_unanswered_interrupt()
    }

    fn interrupt(firmware: &mut Firmware) {
        firmware.take_interrupt();
    }

    fn peek(firmware: &mut Firmware, address: u16) -> u8 {
        if address == layout::LINE_LINK { firmware.link_of_current_line() } else { Bus::read(firmware, address) }
    }

    fn poke(firmware: &mut Firmware, address: u16, byte: u8) {
        Bus::write(firmware, address, byte);
    }

    fn scan(firmware: &mut Firmware) -> u8 {
        (firmware.board.edition.drivers.scan)(firmware)
    }

    fn scan_if_any(firmware: &mut Firmware) -> Option<u8> {
        (firmware.board.edition.drivers.scan_if_any)(firmware)
    }

    fn poll(firmware: &mut Firmware) -> bool {
        firmware.check_between_statements()
    }

    fn blink(firmware: &mut Firmware) {
        (firmware.board.edition.drivers.blink)(firmware);
    }

    fn print(firmware: &mut Firmware, code: u8) -> Result<(), Error> {
        firmware.print_on_channel(code)
    }

    fn carriage(firmware: &mut Firmware) -> Carriage {
        firmware.channel_carriage()
    }

    fn line_from_file(firmware: &mut Firmware) -> Result<Option<Vec<u8>>, Error> {
        firmware.read_from_channel()
    }

    fn gives_items(firmware: &Firmware) -> bool {
        firmware.basic.channel() as i8 > 0
    }

    fn item_from_file(firmware: &mut Firmware, is_text: bool) -> Result<Vec<u8>, Error> {
        firmware.take_from_file(|bytes| open_file::first_item(bytes, is_text))
    }

    fn select(firmware: &mut Firmware, direction: Direction) -> Result<(), Error> {
        firmware.check_channel(firmware.basic.channel(), direction)
    }

    fn notice(firmware: &mut Firmware, event: Event) {
        firmware.on_event(event);
    }

    fn at_prompt(firmware: &mut Firmware) {
        firmware.board.main_loop = MainLoop::Extended;
        firmware.keep_open_files();
    }

    fn make_room(firmware: &mut Firmware, program: &Program) -> Option<String> {
        firmware.give_up_pages(program)
    }

    fn flush_files(&self, host: &mut dyn Host) {
        self.files.flush(host);
    }

    fn hooks(firmware: &Firmware) -> Hooks {
        firmware.wanted_hooks()
    }

    fn input_is_hooked(firmware: &Firmware) -> bool {
        firmware.is_taken(firmware.layout.input_hook)
    }

    fn hook(firmware: &mut Firmware, hook: Hook) {
        firmware.enter_hook(hook);
    }

    fn command(firmware: &mut Firmware, keyword: Keyword, arguments: Arguments) -> Result<(), Error> {
        firmware.statement(keyword, arguments)
    }

    fn function(firmware: &mut Firmware, keyword: Keyword, arguments: Arguments) -> Result<(), Error> {
        firmware.value_of(keyword, arguments)
    }

    fn resume(firmware: &mut Firmware, task: Task) -> Result<(), Error> {
        match task {
            Task::Play(script) => firmware.resume_play(script),
            Task::Edit(edit) => firmware.resume_edit(edit),
            Task::Draw(drawing) => firmware.resume_draw(drawing),
            Task::Tone(tone) => {
                firmware.hold_tone(tone);
                Ok(())
            }
        }
    }

    fn awaits_key(task: &Task) -> bool {
        matches!(task, Task::Edit(_))
    }
}
