//! The C64's address decoding, and the cycles that its video chip takes from the processor.
//!
//! The halts are counted here and not by the video chip's own model, which the product relies on and this must check.
//! As under the MAME recorder they fall together near the end of each raster line.

use basic_chips::commodore::{Cia, Sid, Standard, Vic, VideoMemory};
use basic_chips::cpu::Bus;
use basic_time::Cycles;

use crate::keys::Controls;
use crate::memory::Memory;

pub const STANDARD: Standard = Standard::Pal;
const LINE_CYCLES: u64 = STANDARD.line_cycles().0;
const LINES: u64 = STANDARD.frame_cycles().0 / LINE_CYCLES;
const HALT_CYCLE: u64 = 57;
const BAD_LINE_CYCLES: u64 = 43;
const DISPLAY_LINES: std::ops::RangeInclusive<u64> = 0x30..=0xf7;
const SPRITE_ROWS: u8 = 21;
/// From a timer's underflow to the end of the first instruction that can be interrupted.
const IRQ_DELAY: u64 = 3;

const SPRITE_Y: u16 = 0xd001;
const VERTICAL_CONTROL: u16 = 0xd011;
const SPRITES_ENABLED: u16 = 0xd015;
const SPRITES_TALL: u16 = 0xd017;
const TIMER_CONTROL: u16 = 0xdc0e;

// The processor's port.
const LORAM: u8 = 1;
const HIRAM: u8 = 2;
const CHAREN: u8 = 4;
const PULLED_UP: u8 = 0x17;

#[derive(Clone)]
pub struct Board {
    pub ram: Memory,
    pub rom: Memory,
    pub controls: Controls,
    pub clock: u64,
    /// The address of the latest write to RAM.
    pub written: Option<u16>,
    banks: u8,
    vic: Vic,
    sid: Sid,
    cias: [Cia; 2],
    next_halt: u64,
    /// No chip can interrupt before this.
    next_interrupt: u64,
    nmi_level: bool,
    display_enabled: bool,
    /// How many more raster lines each sprite will be fetched on.
    sprite_lines: [u8; 8],
}

impl Board {
    pub fn new(rom: Memory) -> Self {
        Self {
            ram: Memory::zeroed(),
            rom,
            controls: Controls::default(),
            clock: 0,
            written: None,
            banks: PULLED_UP,
            vic: Vic::new(STANDARD),
            sid: Sid::new(1),
            cias: [Cia::new(STANDARD), Cia::new(STANDARD)],
            next_halt: HALT_CYCLE,
            next_interrupt: 0,
            nmi_level: false,
            display_enabled: false,
            sprite_lines: [0; 8],
        }
    }

    /// Makes the next interrupt come a whole period from now.
    pub fn restart_timer(&mut self) {
        self.write_chip(TIMER_CONTROL, 0x11);
    }

    pub fn takes_nmi(&mut self) -> bool {
        if self.clock < self.next_interrupt {
            return false;
        }
        let level = self.cias[1].interrupts(Cycles(self.clock));
        !std::mem::replace(&mut self.nmi_level, level) && level
    }

    pub fn asks_for_irq(&mut self) -> bool {
        if self.clock < self.next_interrupt {
            return false;
        }
        self.sweep();
        let asks = self.cias[0].interrupts(Cycles(self.clock)) || self.vic.interrupts(Cycles(self.clock));
        if !asks {
            let due = self.cias.iter().map(Cia::next_interrupt).fold(self.vic.next_interrupt(), Cycles::min);
            self.next_interrupt = due.0.saturating_add(IRQ_DELAY);
        }
        asks
    }

    /// RAM, but for the video registers, the colour RAM and the video bank.
    pub fn dump(&self) -> Memory {
        let mut memory = self.ram.clone();
        (0xd000..=0xd02e).for_each(|address| memory[address] = self.vic.stored(address));
        memory.store(0xd800, &self.vic.colour_ram.map(|colour| colour & 15));
        memory[0xdd00] = self.cias[1].ports[0].levels();
        memory
    }

    #[inline]
    pub fn shows_kernal(&self) -> bool {
        self.banks & HIRAM != 0
    }

    /// The lines that strobe the keyboard. The joystick in port 2 pulls the same lines low.
    fn key_strobe(&self) -> u8 {
        self.cias[0].ports[0].levels() & !self.controls.stick.0
    }

    /// The RAM or ROM that the processor sees at an address.
    #[inline]
    pub fn peek(&self, address: u16) -> u8 {
        let is_rom = match address >> 12 {
            0xa | 0xb => self.banks & (LORAM | HIRAM) == LORAM | HIRAM,
            0xd => self.banks & (LORAM | HIRAM) != 0,
            0xe | 0xf => self.shows_kernal(),
            _ => false,
        };
        if is_rom { self.rom[address] } else { self.ram[address] }
    }

    #[inline]
    pub fn tick(&mut self) {
        self.clock += 1;
        if self.clock >= self.next_halt {
            self.halt();
        }
    }

    #[inline(never)]
    fn halt(&mut self) {
        let (line, control) = (self.next_halt / LINE_CYCLES % LINES, self.vic.stored(VERTICAL_CONTROL));
        self.next_halt += LINE_CYCLES;
        if line == *DISPLAY_LINES.start() {
            self.display_enabled = control & 0x10 != 0;
        }
        if self.display_enabled && DISPLAY_LINES.contains(&line) && line % 8 == u64::from(control % 8) {
            self.clock += BAD_LINE_CYCLES;
        }
        if self.vic.has_sprites() || self.sprite_lines != [0; 8] {
            self.clock += self.fetch_sprites(line as u8);
            self.sweep();
        }
    }

    /// Each sprite takes 2 cycles, and up to 3 before them.
    fn fetch_sprites(&mut self, line: u8) -> u64 {
        let (mut cycles, mut previous) = (0, None);
        for (sprite, lines_left) in (0..).zip(&mut self.sprite_lines) {
            let has = |register| self.vic.stored(register) >> sprite & 1;
            if *lines_left == 0 && has(SPRITES_ENABLED) == 1 && self.vic.stored(SPRITE_Y + 2 * sprite) == line {
                *lines_left = SPRITE_ROWS << has(SPRITES_TALL);
            }
            if *lines_left > 0 {
                *lines_left -= 1;
                cycles += previous.replace(sprite).map_or(5, |previous| (2 * (sprite - previous)).min(5));
            }
        }
        cycles.into()
    }

    fn sweep(&mut self) {
        if let Some(charset) = self.rom.0[0xd000..].first_chunk().filter(|_| self.vic.has_sprites()) {
            self.vic.sweep(Cycles(self.clock), VideoMemory { ram: &self.ram.0, charset });
        }
    }

    #[inline]
    fn is_chip(&self, address: u16) -> bool {
        address >> 12 == 0xd && self.banks & CHAREN != 0 && self.banks & (LORAM | HIRAM) != 0
    }

    #[inline(never)]
    fn read_chip(&mut self, address: u16) -> u8 {
        match address {
            ..0xd400 => self.vic.read(address, Cycles(self.clock)),
            0xd400..0xd800 => self.sid.read(address, Cycles(self.clock)),
            0xd800..0xdc00 => self.vic.colour_ram[usize::from(address % 1024)] & 15,
            0xdc00..0xdd00 if address.is_multiple_of(16) => self.key_strobe(),
            0xdc00..0xdd00 if address % 16 == 1 => {
                self.cias[0].ports[1].levels() & self.controls.keys.sense(self.key_strobe())
            }
            0xdc00..0xdd00 => self.cias[0].read(address, Cycles(self.clock)),
            0xdd00..0xde00 if address.is_multiple_of(16) => {
                // Nothing is on the serial bus, so its clock and data read back as they are driven, inverted.
                let levels = self.cias[1].ports[0].levels();
                levels & 0x3f | !levels << 2 & 0xc0
            }
            0xdd00..0xde00 => {
                self.next_interrupt = 0;
                self.cias[1].read(address, Cycles(self.clock))
            }
            _ => 0,
        }
    }

    #[inline(never)]
    fn write_chip(&mut self, address: u16, value: u8) {
        match address {
            ..0xd400 => self.vic.write(address, value, Cycles(self.clock)),
            0xd400..0xd800 => return self.sid.write(address, value, Cycles(self.clock)),
            0xd800..0xdc00 => return self.vic.colour_ram[usize::from(address % 1024)] = value & 15,
            0xdc00..0xdd00 => self.cias[0].write(address, value, Cycles(self.clock)),
            0xdd00..0xde00 => {
                self.cias[1].write(address, value, Cycles(self.clock));
                self.vic.set_bank(!self.cias[1].ports[0].levels() & 3, Cycles(self.clock));
            }
            _ => {}
        }
        self.next_interrupt = 0;
    }
}

impl Bus for Board {
    #[inline]
    fn read(&mut self, address: u16) -> u8 {
        let byte = match address {
            1 => self.banks,
            _ if self.is_chip(address) => self.read_chip(address),
            _ => self.peek(address),
        };
        self.tick();
        byte
    }

    #[inline]
    fn write(&mut self, address: u16, value: u8) {
        if self.is_chip(address) {
            self.write_chip(address, value);
        } else {
            (self.ram[address], self.written) = (value, Some(address));
            if address < 2 {
                self.banks = self.ram[1] & self.ram[0] | PULLED_UP & !self.ram[0];
            }
        }
        self.tick();
    }
}
