//! The 48K Spectrum's memory, ports and contention, by the table of the comp.sys.sinclair FAQ.

use basic_chips::cpu::{Bus, PortBus, Z80Bus, Z80Cycle};

use crate::keys::Controls;
use crate::memory::Memory;

const FRAME_CYCLES: u64 = 69_888;
const INTERRUPT_CYCLES: u64 = 32;
const FIRST_CONTENDED_CYCLE: u64 = 14_335;
const LINE_CYCLES: u64 = 224;
const PICTURE_LINES: u64 = 192;
const PICTURE_CYCLES: u64 = 128;
/// A Kempston interface answers when these address lines are low.
const KEMPSTON_LINES: u16 = 0xe0;
const RAM_START: u16 = 0x4000;

#[derive(Clone)]
pub struct Ula {
    pub memory: Memory,
    pub controls: Controls,
    pub clock: u64,
    frame_start: u64,
    /// The level of the speaker, which the tape input follows.
    speaker: bool,
}

impl Ula {
    pub fn new(memory: Memory) -> Self {
        Self { memory, controls: Controls::default(), clock: 0, frame_start: 0, speaker: false }
    }

    /// Whether the interrupt line is low, as it is at the start of each frame.
    #[inline]
    pub fn interrupts(&mut self) -> bool {
        if self.clock >= self.frame_start + FRAME_CYCLES {
            self.frame_start += FRAME_CYCLES;
        }
        self.clock < self.frame_start + INTERRUPT_CYCLES
    }

    /// Lets `states` pass, after waiting for the picture if `contended`.
    #[inline]
    fn spend(&mut self, contended: bool, states: u64) {
        if contended {
            let time = (self.clock - self.frame_start).wrapping_sub(FIRST_CONTENDED_CYCLE);
            if time < PICTURE_LINES * LINE_CYCLES && time % LINE_CYCLES < PICTURE_CYCLES {
                self.clock += 6u64.saturating_sub(time % 8);
            }
        }
        self.clock += states;
    }

    fn port_cycle(&mut self, port: u16) {
        self.spend(is_contended(port), 1);
        if port & 1 == 0 {
            self.spend(true, 3);
        } else {
            (0..3).for_each(|_| self.spend(is_contended(port), 1));
        }
    }
}

fn is_contended(address: u16) -> bool {
    address & 0xc000 == RAM_START
}

impl Bus for Ula {
    #[inline]
    fn read(&mut self, address: u16) -> u8 {
        self.memory[address]
    }

    #[inline]
    fn write(&mut self, address: u16, value: u8) {
        if address >= RAM_START {
            self.memory[address] = value;
        }
    }
}

impl PortBus for Ula {
    fn input(&mut self, port: u16) -> u8 {
        if port & 1 == 0 {
            self.controls.keys.sense((port >> 8) as u8) & 0xbf | u8::from(self.speaker) << 6
        } else if port & KEMPSTON_LINES == 0 {
            let [up, down, left, right, fire] = self.controls.stick.switches();
            [fire, up, down, left, right].into_iter().fold(0, |bits, is_closed| bits << 1 | u8::from(is_closed))
        } else {
            0xff
        }
    }

    fn output(&mut self, port: u16, value: u8) {
        if port & 1 == 0 {
            self.speaker = value & 0x10 != 0;
        }
    }
}

impl Z80Bus for Ula {
    #[inline]
    fn begin_cycle(&mut self, cycle: Z80Cycle, address: u16) {
        match cycle {
            Z80Cycle::Port => self.port_cycle(address),
            _ => self.spend(is_contended(address) && cycle != Z80Cycle::Acknowledge, cycle.states().into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_lower_ram_waits_for_the_picture() {
        let end_of_read = |clock, address| {
            let mut ula = Ula { clock, ..Ula::new(Memory::zeroed()) };
            ula.begin_cycle(Z80Cycle::Memory, address);
            ula.clock
        };
        assert_eq!([14_334, 14_335, 14_341].map(|clock| end_of_read(clock, 0x4000)), [14_337, 14_344, 14_344]);
        assert_eq!(end_of_read(14_335, 0x8000), 14_338);
    }
}
