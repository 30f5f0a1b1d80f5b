//! Memory for a bare Z80 that counts its T-states, and how long the Spectrum's ULA would hold them up on a screen that
//! has nothing but picture lines.

use basic_chips::cpu::{Bus, PortBus, Z80Bus, Z80Cycle};
use basic_chips::sinclair::ula;
use basic_time::Cycles;

const LINE_STATES: u64 = 224;
/// The stall of long work hardly depends on where in a line it began, so fewer starting places are tried as it grows:
/// only enough to make this many T-states.
const ENOUGH_STATES: u64 = 2_000_000;

/// The screen and the system variables are contended in every layout.
const ALWAYS: Option<usize> = Some(0);

/// 16K of ROM, RAM above it, and a keyboard with no key down.
pub struct TimedMemory {
    pub bytes: Vec<u8>,
    pub accesses: Accesses,
    /// The first layout of memory in which an address is contended.
    first_layout: fn(&Self, u16) -> Option<usize>,
}

impl TimedMemory {
    pub fn new(first_layout: fn(&Self, u16) -> Option<usize>) -> Self {
        Self { bytes: vec![0; 0x10000], accesses: Accesses::default(), first_layout }
    }

    pub fn load(&mut self, address: u16, bytes: &[u8]) {
        self.bytes[address.into()..][..bytes.len()].copy_from_slice(bytes);
    }

    pub fn word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.bytes[usize::from(address)], self.bytes[usize::from(address) + 1]])
    }
}

impl Bus for TimedMemory {
    fn read(&mut self, address: u16) -> u8 {
        self.bytes[usize::from(address)]
    }

    fn write(&mut self, address: u16, value: u8) {
        if address >= ula::BITMAP {
            self.bytes[usize::from(address)] = value;
        }
    }
}

impl PortBus for TimedMemory {
    fn input(&mut self, port: u16) -> u8 {
        if port & 1 == 0 { 0xBF } else { 0xFF }
    }

    fn output(&mut self, _port: u16, _value: u8) {}
}

impl Z80Bus for TimedMemory {
    fn begin_cycle(&mut self, cycle: Z80Cycle, address: u16) {
        if cycle != Z80Cycle::Port {
            return self.accesses.add((self.first_layout)(self, address), cycle.states().into());
        }
        let by_address = ALWAYS.filter(|_| ula::is_contended(address));
        self.accesses.add(by_address, 1);
        match address & 1 {
            0 => self.accesses.add(ALWAYS, 3),
            _ => (0..3).for_each(|_| self.accesses.add(by_address, 1)),
        }
    }
}

/// The processor's cycles, as far as contention goes.
#[derive(Default)]
pub struct Accesses {
    states: u64,
    /// When each cycle would begin if nothing waited, and the first layout of memory in which it is contended.
    contended: Vec<(u64, usize)>,
}

impl Accesses {
    /// Notes a cycle. Each layout has more of the RAM in contended memory than the one before.
    fn add(&mut self, first_layout: Option<usize>, states: u64) {
        self.contended.extend(first_layout.map(|layout| (self.states, layout)));
        self.states += states;
    }

    /// T-states, when nothing waits.
    pub fn states(&self) -> u64 {
        self.states
    }

    /// The T-states of waiting, averaged over the places in a line at which the work could begin.
    pub fn mean_stall(&self, layout: usize) -> f64 {
        let waits: Vec<u64> = (0..LINE_STATES).map(|along| ula::wait(ula::PICTURE.start + Cycles(along)).0).collect();
        let times: Vec<u64> = self.contended.iter().filter(|cycle| cycle.1 <= layout).map(|cycle| cycle.0).collect();
        let stall =
            |start| times.iter().fold(0, |stall, time| stall + waits[((start + time + stall) % LINE_STATES) as usize]);
        let places = (ENOUGH_STATES / self.states.max(1)).clamp(1, LINE_STATES);
        (0..places).map(|place| stall(place * LINE_STATES / places)).sum::<u64>() as f64 / places as f64
    }
}
