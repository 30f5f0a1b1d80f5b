//! The memory map, and the wiring of the two PIAs.
//!
//! ```text
//! 0000 RAM | 8000 Extended BASIC | A000 Color BASIC | C000 cartridge | FF00 PIA | FF20 PIA | FFC0 SAM | FFF2 vectors
//! ```

use basic_chips::cpu::Bus;
use basic_chips::tandy::VideoMode;
use basic_time::Cycles;

use super::layout::{HOOKS_END, ROM_START};
use super::{Coco, Firmware};
use crate::tandy::{Board, LINE};

/// What is read where nothing answers.
const NOTHING: u8 = 0xff;
/// The bit of the second PIA that can drive the speaker directly.
const SINGLE_BIT_SOUND: u8 = 0x02;
/// The input from the tape, which is high while it is silent.
const TAPE_INPUT: u8 = 0x01;
const PAST_PIAS: u16 = 0xff40;
const LOUDNESS: f32 = 0.5;

impl Coco {
    pub(super) fn video_mode(&self) -> VideoMode {
        let pins = self.video.pins(0);
        VideoMode {
            graphics: pins & 0x80 != 0,
            resolution: pins >> 4 & 7,
            external: pins & 0x10 != 0,
            second_colours: pins & 0x08 != 0,
        }
    }

    /// Lets the first PIA see the video chip's pulses up to the time given.
    #[inline]
    pub(super) fn see_pulses(&mut self, now: Cycles) {
        let field = self.edition.field;
        if now >= self.next_field {
            self.columns.see_edge();
            // Dividing is slow, and it is seldom that more than one field has passed.
            let late = now - self.next_field;
            self.next_field += if late < field { field } else { field * (late / field + 1) };
        }
        if now >= self.next_line {
            self.rows.see_edge();
            // A field is a whole number of lines.
            self.next_line = now + LINE - (now + LINE - self.next_field % LINE) % LINE;
        }
    }

    /// Which of four inputs goes to the speaker, and which joystick axis to the comparator.
    fn selected(&self) -> u8 {
        u8::from(self.rows.line()) | u8::from(self.columns.line()) << 1
    }

    pub(super) fn select(&mut self, input: u8) {
        self.rows.set_line(input & 1 != 0);
        self.columns.set_line(input & 2 != 0);
    }

    /// The output of the six-bit converter.
    fn voltage(&self) -> u8 {
        self.converter.pins(0) >> 2
    }

    /// What the PIAs send to the speaker.
    #[inline]
    pub(super) fn sound_level(&self) -> f32 {
        let hears_converter = self.video.line() && self.selected() == 0;
        let converted = if hears_converter { f32::from(self.voltage()) / 31.0 - 1.0 } else { 0.0 };
        let single_bit = f32::from(self.video.pins(0) & SINGLE_BIT_SOUND != 0);
        (converted * LOUDNESS + single_bit * LOUDNESS).min(1.0)
    }
}

impl Firmware<'_> {
    pub(super) fn follow_clock_rate(&mut self) {
        self.board.set_rate(&mut self.parts.clock, self.basic);
        self.wake();
    }

    /// The rows of the keyboard, with the fire buttons on the first two. A key that is down gives a 0.
    pub(super) fn key_rows(&mut self) -> u8 {
        let strobe = self.board.columns.pins(NOTHING);
        let wiring = self.board.edition.drivers.wiring;
        let keyboard = self.sense_keys();
        let [right, left] = keyboard.joysticks.map(|stick| u8::from(stick.fire));
        !(wiring(keyboard.rows(strobe)) | right | left << 1)
    }

    /// The byte that the ROM stores at [`LINE_LINK`](super::layout::LINE_LINK) as it starts a line.
    #[cold]
    pub(super) fn link_of_current_line(&self) -> u8 {
        let ram = &self.basic.ram;
        let next = |&line: &u16| Some(ram.word_be(line)).filter(|&link| link > line);
        let mut lines = std::iter::successors(Some(self.basic.program_start()), next);
        lines
            .find(|&line| ram.word_be(line.wrapping_add(2)) == ram.word_be(self.layout.current_line))
            .map_or(0, |line| ram[line])
    }

    #[cold]
    fn read_device(&mut self, address: u16) -> u8 {
        self.board.see_pulses(self.parts.clock.now());
        match (address & 0xffe0, address % 4) {
            (0xff00, 0) => {
                let is_above = self.joystick_axis(self.board.selected()) >= self.board.voltage();
                let inputs = self.key_rows() & 0x7f | u8::from(is_above) << 7;
                self.board.rows.read_data(inputs)
            }
            (0xff00, 1) => self.board.rows.control(),
            (0xff00, 2) => self.board.columns.read_data(NOTHING),
            (0xff00, _) => self.board.columns.control(),
            (0xff20, 0) => self.board.converter.read_data(TAPE_INPUT),
            (0xff20, 1) => self.board.converter.control(),
            (0xff20, 2) => self.board.video.read_data(0),
            (0xff20, _) => self.board.video.control(),
            (0xffe0, _) => self.read_rom(address - 0x4000),
            _ => 0,
        }
    }

    fn write_device(&mut self, address: u16, byte: u8) {
        if address >= PAST_PIAS {
            self.note_if_unfollowed(address);
        }
        self.board.see_pulses(self.parts.clock.now());
        match (address & 0xffe0, address % 4) {
            (0xff00, 0) => self.board.rows.write_data(byte),
            (0xff00, 1) => self.board.rows.write_control(byte),
            (0xff00, 2) => self.strobe(byte),
            (0xff00, _) => self.board.columns.write_control(byte),
            (0xff20, 0) => self.board.converter.write_data(byte),
            (0xff20, 1) => self.board.converter.write_control(byte),
            (0xff20, 2) => self.board.video.write_data(byte),
            (0xff20, _) => self.board.video.write_control(byte),
            (0xffc0, _) => {
                self.board.sam.write(address as u8 % 32);
                self.follow_clock_rate();
            }
            _ => {}
        }
        self.follow_sound();
        self.wake();
    }
}

impl Bus for Firmware<'_> {
    #[inline]
    fn read(&mut self, address: u16) -> u8 {
        self.board.fast_cycles.count(address);
        match address {
            _ if address < self.board.ram_end => self.basic.ram[address],
            ROM_START..0xc000 => self.read_rom(address),
            0xc000..0xe000 if self.board.edition.has_disk => self.read_rom(address),
            0xc000..0xff00 => 0,
            0xff00.. => self.read_device(address),
            _ => NOTHING,
        }
    }

    #[inline]
    fn write(&mut self, address: u16, byte: u8) {
        self.board.fast_cycles.count(address);
        if address < self.board.ram_end {
            let is_system_change = address < HOOKS_END && self.basic.ram[address] != byte;
            self.basic.ram.write(address, byte);
            if is_system_change {
                self.watch_hooks(address);
            }
        } else if address >= 0xff00 {
            self.write_device(address, byte);
        }
    }

    #[inline]
    fn idle(&mut self, address: u16) {
        self.board.fast_cycles.count(address);
    }
}
