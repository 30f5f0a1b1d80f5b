//! The cycles that the video chip takes from the processor.
//!
//! A frame's halts are tabulated once, so converting between clock time and the processor's own count of cycles
//! is arithmetic, however long the stretch. A line's halts are taken in one block.

use std::cell::{Cell, OnceCell};

use basic_time::Cycles;

use super::registers::Registers;
use super::sprite::Sprite;
use crate::commodore::Standard;

// From Bauer, sections 3.5 and 3.6.3.
const BAD_LINES: std::ops::Range<usize> = 0x30..0xF8;
const BAD_LINE_CYCLES: u16 = 43;
const FIRST_HALTED_CYCLE: u64 = 12;
const SPRITE_FETCH_CYCLES: u16 = 2;
const BUS_WARNING_CYCLES: u16 = 3;

const MOST_LINES: usize = Standard::Pal.lines() as usize;

/// The cycles that a line loses, by the set of sprites fetched on it.
const SPRITE_CYCLES: [u16; 256] = {
    let mut table = [0; 256];
    let mut sprites = 1_usize;
    while sprites < 256 {
        let others = sprites & (sprites - 1);
        let alone = SPRITE_FETCH_CYCLES + BUS_WARNING_CYCLES;
        let until_next = (others.trailing_zeros() - sprites.trailing_zeros()) as u16 * SPRITE_FETCH_CYCLES;
        table[sprites] = table[others] + if until_next < alone { until_next } else { alone };
        sprites += 1;
    }
    table
};

/// Ties the processor's count of cycles to the clock.
#[derive(Clone, Debug, Default)]
pub struct Bus {
    /// The time, and the processor's count, when the pattern of halts last changed.
    pub anchor: (Cycles, Cycles),
    schedule: OnceCell<Schedule>,
}

impl Bus {
    pub fn anchored(anchor: (Cycles, Cycles)) -> Self {
        Self { anchor, schedule: OnceCell::new() }
    }

    #[inline]
    pub fn schedule(&self, standard: Standard, registers: &Registers) -> &Schedule {
        self.schedule.get_or_init(|| Schedule::new(standard, registers, self.anchor))
    }

    /// Call before a register that affects the halts changes.
    pub fn reschedule(&mut self, now: Cycles, standard: Standard, registers: &Registers) {
        if self.anchor.0 != now {
            self.anchor = (now, self.schedule(standard, registers).cycles_at(now));
        }
        self.schedule.take();
    }
}

#[derive(Clone, Debug)]
pub struct Schedule {
    line_cycles: u64,
    lines: usize,
    frame_cycles: u64,
    /// The processor's cycles in a frame before each line.
    free_before: [u16; MOST_LINES + 1],
    /// The processor's count, less what it would be had the halts always been as they are now. Wraps.
    offset: u64,
    /// The line that was last searched for, since the time is asked several times in each.
    last_line: Cell<usize>,
}

impl Schedule {
    #[cold]
    fn new(standard: Standard, registers: &Registers, (time, cycles): (Cycles, Cycles)) -> Self {
        let lines = standard.lines() as usize;
        let mut fetched = [0_u8; MOST_LINES];
        for sprite in Sprite::enabled(registers) {
            for top in sprite.trigger_lines(lines) {
                let bottom = top + sprite.height();
                fetched[top..bottom.min(lines)].iter_mut().for_each(|set| *set |= sprite.bit());
                fetched[..bottom.saturating_sub(lines)].iter_mut().for_each(|set| *set |= sprite.bit());
            }
        }
        let mut lost = fetched.map(|sprites| SPRITE_CYCLES[usize::from(sprites)]);
        if registers.display_enabled() {
            lost[BAD_LINES].iter_mut().skip(registers.scroll_y()).step_by(8).for_each(|lost| *lost += BAD_LINE_CYCLES);
        }
        let (mut free_before, mut free) = ([0; MOST_LINES + 1], 0);
        for (total, lost) in free_before[1..].iter_mut().zip(lost) {
            free += standard.line_cycles().0 as u16 - lost;
            *total = free;
        }
        let (line_cycles, frame_cycles) = (standard.line_cycles().0, standard.frame_cycles().0);
        let mut schedule = Self { line_cycles, lines, frame_cycles, free_before, offset: 0, last_line: Cell::new(0) };
        schedule.offset = cycles.0.wrapping_sub(schedule.cycles_at(time).0);
        schedule
    }

    /// The processor's count at a time.
    #[inline]
    pub fn cycles_at(&self, Cycles(time): Cycles) -> Cycles {
        let (frame, within) = (time / self.frame_cycles, time % self.frame_cycles);
        let (line, cycle) = ((within / self.line_cycles) as usize, within % self.line_cycles);
        let (start, length) = self.halt(line);
        let in_line = cycle - cycle.saturating_sub(start).min(length);
        Cycles((frame * self.free_in_frame() + u64::from(self.free_before[line]) + in_line).wrapping_add(self.offset))
    }

    /// The last time at which the processor's count is `cycles`.
    pub fn time_at(&self, cycles: Cycles) -> Cycles {
        let cycles = cycles.0.wrapping_sub(self.offset);
        let (frame, within) = (cycles / self.free_in_frame(), cycles % self.free_in_frame());
        let line = self.line_at(within as u16);
        let in_line = within - u64::from(self.free_before[line]);
        let (start, length) = self.halt(line);
        let halted = if in_line >= start { length } else { 0 };
        Cycles(frame.wrapping_mul(self.frame_cycles).wrapping_add(line as u64 * self.line_cycles + in_line + halted))
    }

    /// The line in which the processor's count for a frame reaches `within`.
    #[inline]
    fn line_at(&self, within: u16) -> usize {
        let last = self.last_line.get();
        if !(self.free_before[last]..self.free_before[last + 1]).contains(&within) {
            self.last_line.set(self.free_before[..self.lines].partition_point(|&free| free <= within) - 1);
        }
        self.last_line.get()
    }

    #[inline]
    fn free_in_frame(&self) -> u64 {
        u64::from(self.free_before[self.lines])
    }

    /// The cycle at which a line's halt starts, and its length.
    #[inline]
    fn halt(&self, line: usize) -> (u64, u64) {
        let free = u64::from(self.free_before[line + 1] - self.free_before[line]);
        (FIRST_HALTED_CYCLE.min(free - 1), self.line_cycles - free)
    }
}
