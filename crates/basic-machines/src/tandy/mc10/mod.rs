//! The TRS-80 MC-10, with Micro Color BASIC 1.0.

mod boot;
mod bus;
mod code;
mod costs;
mod entry_points;
mod hooks;
mod key_caps;
mod keys;
mod layout;
mod saved;
mod sound;
mod statements;

use basic_chips::cpu::{Bus, Mc6803};
use basic_chips::tandy::{Raster, Timer, VideoMode};
use basic_syntax::{Keyword, Model};
use basic_time::Cycles;
use basic_vm::microsoft::{Carriage, Code, Error, Hook, Hooks};

use self::sound::Tone;
use crate::input::Key;
use crate::machine::Entry;
use crate::rom::{Dump, Rom};
use crate::spec::Spec;
use crate::tandy::{self, Arguments, Board, CHIP, Chord, Computer, Costs, Layout, RomBytes};

pub(crate) const ENTRY: Entry =
    Entry { spec: &SPEC, build: boot::power_on, restore: |bytes| Computer::restore(bytes, saved::restore) };

const USUAL_RAM: u16 = 20;
const LOUDNESS: f32 = 0.6;

static SPEC: Spec = Spec {
    model: Model::Mc10,
    title: "TRS-80 MC-10",
    summary: "Micro Color BASIC, 6803 at 0.89 MHz, 32 by 16 text, 64 by 32 blocks, 1-bit sound",
    clock_hz: tandy::CLOCK_HZ,
    frame_cycles: Some(tandy::FIELD.0),
    pixel_aspect: tandy::PIXEL_ASPECT,
    ram_sizes: &[USUAL_RAM, 4],
    charset_size: tandy::CHARSET_SIZE,
    has_disk_option: false,
    disk_memory: None,
    has_ntsc_option: false,
    has_artifact_colour: false,
    queues_keys: false,
    joysticks: 0,
    keyboard: &key_caps::KEYBOARD,
    key_help: &[
        ("Esc", "BREAK"),
        ("Ctrl", "CONTROL, which types keywords"),
        ("arrows", "CONTROL with W, A, S and Z"),
        ("Backspace", "CONTROL A, which rubs out"),
        ("Delete", "CONTROL Q, which erases the line"),
        ("Insert", "SHIFT 0, for small letters"),
        ("End", "SHIFT @, which pauses"),
    ],
    rom: Rom {
        areas: &[layout::ROM_START..=0xffff],
        entry_points: &entry_points::ENTRY_POINTS,
        dumps: &[Dump { size: CHIP, marks: &[bus::ROM_MARK] }],
        unfollowed: hooks::UNFOLLOWED,
        gap: |address| bus::ROM.gap(address, &basic_syntax::MC10),
    },
};

/// The circuit board.
#[derive(Clone, Debug)]
pub(crate) struct Mc10 {
    ram_end: u16,
    /// The processor's first port, which selects columns of the keyboard.
    strobe: u8,
    /// The video mode and the speaker.
    latch: u8,
    timer: Timer,
    /// BASIC never unmasks interrupts, but machine code may leave them so.
    takes_interrupts: bool,
}

type Firmware<'a> = tandy::Firmware<'a, Mc10>;

impl Board for Mc10 {
    type Cpu = Mc6803;
    type Task = Tone;

    fn spec(&self) -> &'static Spec {
        &SPEC
    }

    fn layout(&self) -> &'static Layout {
        &layout::SHARED
    }

    fn costs(&self) -> &'static Costs {
        &costs::SHARED
    }

    fn rom(&self) -> &'static RomBytes {
        &bus::ROM
    }

    fn greeting(&self) -> &'static str {
        boot::GREETING
    }

    fn chord(key: Key) -> Option<Chord> {
        keys::chord(key)
    }

    fn video(&self) -> (VideoMode, Raster, u16) {
        let mode = self.video_mode();
        (mode, mode.raster(layout::SCREEN), layout::VIDEO_ADDRESS_LINES)
    }

    #[inline]
    fn is_ram(&self, address: u16) -> bool {
        (layout::SCREEN..self.ram_end).contains(&address) || layout::INNER_RAM.contains(&address)
    }

    fn speaker(&self) -> f32 {
        f32::from(self.latch >> 7) * LOUDNESS
    }

    #[inline]
    fn next_interrupt(&self) -> Cycles {
        if self.takes_interrupts { self.timer.next_interrupt() } else { Cycles::NEVER }
    }

    fn has_own_handler(firmware: &Firmware) -> bool {
        firmware.board.takes_interrupts
    }

    fn interrupt(firmware: &mut Firmware) {
        firmware.run_handler(Mc6803 { sp: firmware.basic.stack_pointer().wrapping_sub(1), ..Mc6803::default() });
    }

    fn peek(firmware: &mut Firmware, address: u16) -> u8 {
        Bus::read(firmware, address)
    }

    fn poke(firmware: &mut Firmware, address: u16, byte: u8) {
        Bus::write(firmware, address, byte);
    }

    fn scan(firmware: &mut Firmware) -> u8 {
        firmware.scan_through_hook()
    }

    fn scan_if_any(firmware: &mut Firmware) -> Option<u8> {
        firmware.scan_keys_if_any()
    }

    fn blink(firmware: &mut Firmware) {
        firmware.blink_cursor();
    }

    fn keyword_of_key(firmware: &Firmware, key: u8) -> Option<&'static str> {
        firmware.keyword_typed(key)
    }

    #[inline]
    fn print(firmware: &mut Firmware, code: u8) -> Result<(), Error> {
        firmware.print_through_hook(code)
    }

    fn carriage(firmware: &mut Firmware) -> Carriage {
        if firmware.basic.channel() == 0 { firmware.screen_carriage() } else { firmware.printer_carriage() }
    }

    fn hooks(firmware: &Firmware) -> Hooks {
        firmware.wanted_hooks()
    }

    fn input_is_hooked(firmware: &Firmware) -> bool {
        firmware.is_hooked(firmware.layout.input_hook)
    }

    fn hook(firmware: &mut Firmware, hook: Hook) {
        firmware.enter_hook(hook);
    }

    fn command(firmware: &mut Firmware, keyword: Keyword, arguments: Arguments) -> Result<(), Error> {
        firmware.statement(keyword, arguments)
    }

    fn function(firmware: &mut Firmware, keyword: Keyword, arguments: Arguments) -> Result<(), Error> {
        if keyword == Keyword::Usr { firmware.usr(arguments) } else { Err(Code::Syntax.into()) }
    }

    fn resume(firmware: &mut Firmware, tone: Tone) -> Result<(), Error> {
        firmware.hold_tone(tone);
        Ok(())
    }
}
