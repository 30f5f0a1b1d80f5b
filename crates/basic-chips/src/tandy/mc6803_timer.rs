//! The timer inside the MC6803: a counter of 16 bits that never stops, and a value to compare it with.
//!
//! It does no work as time passes. Each method is told the time, in cycles, and catches up first. Source: Motorola's
//! MC6801 Reference Manual. Input capture is left out, since the MC-10 has nothing on that pin.
//!
//! ```text
//! status:  6 compared | 5 overflowed | 3, 2 whether those two interrupt
//! ```

use basic_time::Cycles;

const COMPARED: u8 = 0x40;
const OVERFLOWED: u8 = 0x20;
const CONTROL: u8 = 0x1f;
/// What any write to the counter sets it to.
const PRESET: u16 = 0xfff8;

/// What a program could find in the timer at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimerRegisters {
    /// The counter.
    pub count: u16,
    /// The value that it is compared with.
    pub compare: u16,
    /// The status and control register.
    pub status: u8,
    /// The status as it was last read. A flag can be cleared only after it has been read.
    pub status_read: u8,
}

/// Why the timer asks for an interrupt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimerEvent {
    /// The counter has reached the value that it is compared with.
    Compared,
    /// It has gone round.
    Overflowed,
}

/// The timer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timer {
    /// The count at time 0.
    offset: u16,
    compare: u16,
    status: u8,
    /// See [`TimerRegisters::status_read`].
    status_read: u8,
    updated: Cycles,
}

impl Timer {
    /// The address of the status register. The counter and the value to compare follow it, high byte first.
    pub const STATUS: u16 = 8;
    /// The address of the last register.
    pub const LAST: u16 = 12;

    /// A timer that has reached `count` at time 0.
    pub const fn new(count: u16) -> Self {
        Self { offset: count, compare: 0xffff, status: 0, status_read: 0, updated: Cycles::ZERO }
    }

    /// A timer that has these registers at the time given.
    pub fn with_registers(registers: TimerRegisters, now: Cycles) -> Self {
        let TimerRegisters { count, compare, status, status_read } = registers;
        Self { offset: count.wrapping_sub(now.0 as u16), compare, status, status_read, updated: now }
    }

    /// The registers at the time given, without the effects of reading them.
    pub fn registers(mut self, now: Cycles) -> TimerRegisters {
        self.update(now);
        TimerRegisters {
            count: self.count(now),
            compare: self.compare,
            status: self.status,
            status_read: self.status_read,
        }
    }

    fn count(&self, now: Cycles) -> u16 {
        self.offset.wrapping_add(now.0 as u16)
    }

    /// When each flag will next be set.
    fn events(&self) -> [(u8, Cycles); 2] {
        let first = self.updated + Cycles(1);
        let next = |count: u16| first + Cycles(count.wrapping_sub(self.count(first)).into());
        [(COMPARED, next(self.compare)), (OVERFLOWED, next(0xffff))]
    }

    fn update(&mut self, now: Cycles) {
        self.status |= self.events().into_iter().filter(|&(_, at)| at <= now).map(|(flag, _)| flag).sum::<u8>();
        self.updated = now.max(self.updated);
    }

    fn clear(&mut self, flag: u8) {
        self.status &= !(flag & self.status_read);
        self.status_read &= !flag;
    }

    /// Reads a register, whose address is from [`Self::STATUS`] to [`Self::LAST`].
    pub fn read(&mut self, address: u16, now: Cycles) -> u8 {
        self.update(now);
        match address - Self::STATUS {
            0 => {
                self.status_read = self.status;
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
    pub fn write(&mut self, address: u16, byte: u8, now: Cycles) {
        self.update(now);
        match address - Self::STATUS {
            0 => self.status = self.status & !CONTROL | byte & CONTROL,
            1 => self.offset = PRESET.wrapping_sub(now.0 as u16),
            2 => {}
            half => {
                let mut compare = self.compare.to_be_bytes();
                compare[usize::from(half != 3)] = byte;
                self.compare = u16::from_be_bytes(compare);
                self.clear(COMPARED);
            }
        }
    }

    /// When it next asks for an interrupt, if ever.
    #[inline]
    pub fn next_interrupt(&self) -> Cycles {
        if self.enabled() == 0 {
            return Cycles::NEVER;
        }
        self.due(COMPARED).min(self.due(OVERFLOWED))
    }

    /// The interrupt that it asks for at the time given. The comparison has priority.
    #[inline]
    pub fn interrupt(&self, now: Cycles) -> Option<TimerEvent> {
        let event = || if self.due(COMPARED) <= now { TimerEvent::Compared } else { TimerEvent::Overflowed };
        (self.next_interrupt() <= now).then(event)
    }

    /// The flags that are allowed to interrupt.
    fn enabled(&self) -> u8 {
        self.status << 3 & (COMPARED | OVERFLOWED)
    }

    /// From when a flag interrupts.
    fn due(&self, flag: u8) -> Cycles {
        match self.events().into_iter().find(|&(event, _)| event == flag & self.enabled()) {
            None => Cycles::NEVER,
            Some(_) if self.status & flag != 0 => Cycles::ZERO,
            Some((_, at)) => at,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_counter_follows_the_clock_until_it_is_written_to() {
        let mut timer = Timer::new(0x1200);
        assert_eq!([9, 10].map(|address| timer.read(address, Cycles(0x1_0134))), [0x13, 0x34]);
        timer.write(9, 0, Cycles(0x2_0000));
        assert_eq!([9, 10].map(|address| timer.read(address, Cycles(0x2_0009))), [0, 1]);
    }

    #[test]
    fn a_match_interrupts_until_the_flag_is_read_and_the_value_written() {
        let mut timer = Timer::new(0);
        [(11, 1), (12, 0), (8, 0x08)].into_iter().for_each(|(address, byte)| timer.write(address, byte, Cycles(10)));
        assert_eq!(timer.next_interrupt(), Cycles(256));
        timer.write(11, 2, Cycles(300));
        assert_eq!(timer.interrupt(Cycles(300)), Some(TimerEvent::Compared));
        assert_eq!(timer.read(8, Cycles(310)), 0x48);
        timer.write(11, 2, Cycles(320));
        assert_eq!(timer.next_interrupt(), Cycles(512));
    }
}
