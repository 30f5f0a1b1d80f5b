//! The 16K ZX81's memory and ports, and the line timer that makes its non-maskable interrupts, timed as MAME has them.

use basic_chips::cpu::{Bus, PortBus, Z80Bus, Z80Cycle};

use crate::keys::Chord;
use crate::memory::Memory;

pub const RAM: std::ops::Range<u16> = 0x4000..0x8000;
const NMI_HANDLER: u16 = 0x66;
const LINE_CYCLES: u64 = 207;
const SYNC_CYCLES: u64 = 15;
/// A sync pulse longer than this starts a frame, unless the last began too recently.
const SHORTEST_FRAME_SYNC: u64 = 1000;
const SHORTEST_FRAME: u64 = 52_000;

#[derive(Clone)]
pub struct Ula {
    pub memory: Memory,
    pub keys: Chord,
    pub clock: u64,
    frame_start: u64,
    frame_sync_began: Option<u64>,
    next_line_sync: u64,
    line_sync_end: u64,
    generates_nmi: bool,
    nmi_pending: bool,
}

impl Ula {
    pub fn new(memory: Memory) -> Self {
        Self {
            memory,
            keys: Chord::default(),
            clock: 0,
            frame_start: 0,
            frame_sync_began: None,
            next_line_sync: LINE_CYCLES - SYNC_CYCLES,
            line_sync_end: 0,
            generates_nmi: false,
            nmi_pending: false,
        }
    }

    #[inline]
    pub fn takes_nmi(&mut self) -> bool {
        if self.clock >= self.next_line_sync {
            self.line_sync_end = self.next_line_sync + SYNC_CYCLES;
            self.next_line_sync += LINE_CYCLES;
            self.nmi_pending = self.generates_nmi;
        }
        std::mem::take(&mut self.nmi_pending)
    }
}

impl Bus for Ula {
    #[inline]
    fn read(&mut self, address: u16) -> u8 {
        self.memory[address & 0x7fff]
    }

    #[inline]
    fn write(&mut self, address: u16, value: u8) {
        let address = address & 0x7fff;
        if RAM.contains(&address) {
            self.memory[address] = value;
        }
    }
}

impl PortBus for Ula {
    fn input(&mut self, port: u16) -> u8 {
        if port & 1 != 0 {
            return 0xff;
        }
        if !self.generates_nmi {
            self.frame_sync_began.get_or_insert(self.clock);
        }
        self.keys.sense((port >> 8) as u8) & 0x7f
    }

    fn output(&mut self, port: u16, _value: u8) {
        if port & 1 == 0 && !self.generates_nmi {
            (self.generates_nmi, self.nmi_pending) = (true, self.clock < self.line_sync_end);
        }
        if port & 2 == 0 {
            (self.generates_nmi, self.nmi_pending) = (false, false);
        }
        let is_long = self.frame_sync_began.take().is_some_and(|began| self.clock - began > SHORTEST_FRAME_SYNC);
        if is_long && self.clock - self.frame_start > SHORTEST_FRAME {
            self.frame_start = self.clock;
            (self.next_line_sync, self.line_sync_end) = (self.clock + LINE_CYCLES - SYNC_CYCLES, 0);
        }
    }
}

impl Z80Bus for Ula {
    #[inline]
    fn begin_cycle(&mut self, cycle: Z80Cycle, address: u16) {
        // The hardware's WAIT line, as MAME has it: an NMI handler that is reached during the line's sync pulse is held
        // until the pulse's last cycle.
        if cycle == Z80Cycle::Fetch && address == NMI_HANDLER && self.generates_nmi {
            self.clock = self.clock.max(self.line_sync_end.saturating_sub(1));
        }
        self.clock += u64::from(cycle.states());
    }

    /// In the upper half of memory the ULA takes a character for itself, and gives the processor a NOP.
    #[inline]
    fn fetch(&mut self, address: u16) -> u8 {
        let byte = self.read(address);
        if address >= 0x8000 && byte & 0x40 == 0 { 0 } else { byte }
    }
}
