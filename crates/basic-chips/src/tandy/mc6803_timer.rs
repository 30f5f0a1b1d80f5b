//! The timer inside the MC6803: a counter of 16 bits that never stops, and a value to compare it with.
//!
//! It does no work as time passes. Each method is told the time, in cycles, and catches up first. Source: Motorola's
//! MC6801 Reference Manual. Input capture is left out, since the MC-10 has nothing on that pin.
//!
//! ```text
//! status:  6 compared | 5 overflowed | 3, 2 whether those two interrupt
//! ```

use serde::{Deserialize, Serialize};

const COMPARED: u8 = 0x40;
const OVERFLOWED: u8 = 0x20;
const CONTROL: u8 = 0x1f;
/// What any write to the counter sets it to.
const PRESET: u16 = 0xfff8;

/// The timer's registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timer {
    /// The count at time 0.
    offset: u16,
    compare: u16,
    status: u8,
    /// A flag can be cleared only after it has been read.
    flags_seen: u8,
    updated: u64,
}

impl Timer {
    /// The address of the status register. The counter and the value to compare follow it, high byte first.
    pub const STATUS: u16 = 8;
    /// The address of the last register.
    pub const LAST: u16 = 12;

    /// A timer that has reached `count` at time 0.
    pub const fn new(count: u16) -> Self {
        Self { offset: count, compare: 0xffff, status: 0, flags_seen: 0, updated: 0 }
    }

    fn count(&self, now: u64) -> u16 {
        self.offset.wrapping_add(now as u16)
    }

    /// When each flag will next be set.
    fn events(&self) -> [(u8, u64); 2] {
        let next = |count: u16| self.updated + 1 + u64::from(count.wrapping_sub(self.count(self.updated + 1)));
        [(COMPARED, next(self.compare)), (OVERFLOWED, next(0xffff))]
    }

    fn update(&mut self, now: u64) {
        self.status |= self.events().into_iter().filter(|&(_, at)| at <= now).map(|(flag, _)| flag).sum::<u8>();
        self.updated = now.max(self.updated);
    }

    fn clear(&mut self, flag: u8) {
        self.status &= !(flag & self.flags_seen);
        self.flags_seen &= !flag;
    }

    /// Reads a register, whose address is from [`Self::STATUS`] to [`Self::LAST`].
    pub fn read(&mut self, address: u16, now: u64) -> u8 {
        self.update(now);
        match address - Self::STATUS {
            0 => {
                self.flags_seen = self.status;
                self.status
            }
            1 => {
                self.clear(OVERFLOWED);
                self.count(now).to_be_bytes()[0]
            }
            2 => self.count(now) as u8,
            3 => self.compare.to_be_bytes()[0],
            _ => self.compare as u8,
        }
    }

    /// Writes to such a register.
    pub fn write(&mut self, address: u16, byte: u8, now: u64) {
        self.update(now);
        match address - Self::STATUS {
            0 => self.status = self.status & !CONTROL | byte & CONTROL,
            1 => self.offset = PRESET.wrapping_sub(now as u16),
            2 => {}
            half => {
                let mut compare = self.compare.to_be_bytes();
                compare[usize::from(half != 3)] = byte;
                self.compare = u16::from_be_bytes(compare);
                self.clear(COMPARED);
            }
        }
    }

    /// When it next asks for an interrupt, and whether the comparison is the cause rather than an overflow.
    #[inline]
    pub fn next_interrupt(&self) -> Option<(u64, bool)> {
        let enabled = self.status << 3 & (COMPARED | OVERFLOWED);
        if enabled == 0 {
            return None;
        }
        let due = |(flag, at): (u8, u64)| (if self.status & flag == 0 { at } else { 0 }, flag == COMPARED);
        self.events().into_iter().filter(|(flag, _)| enabled & flag != 0).map(due).min_by_key(|&(at, _)| at)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_counter_follows_the_clock_until_it_is_written_to() {
        let mut timer = Timer::new(0x1200);
        assert_eq!([9, 10].map(|address| timer.read(address, 0x1_0134)), [0x13, 0x34]);
        timer.write(9, 0, 0x2_0000);
        assert_eq!([9, 10].map(|address| timer.read(address, 0x2_0009)), [0, 1]);
    }

    #[test]
    fn a_match_interrupts_until_the_flag_is_read_and_the_value_written() {
        let mut timer = Timer::new(0);
        [(11, 1), (12, 0), (8, 0x08)].into_iter().for_each(|(address, byte)| timer.write(address, byte, 10));
        assert_eq!(timer.next_interrupt(), Some((256, true)));
        timer.write(11, 2, 300);
        assert_eq!(timer.next_interrupt(), Some((0, true)));
        assert_eq!(timer.read(8, 310), 0x48);
        timer.write(11, 2, 320);
        assert_eq!(timer.next_interrupt(), Some((512, true)));
    }
}
