//! The clock that a ZX81's line starts are stamped with.
//!
//! In SLOW, BASIC runs only in the two margins of each frame. This clock runs fast there and stands still in between, so
//! that a line's time does not depend on where the picture happened to fall. Over a frame it keeps time.

// Places in the ROM.
const MARGIN_ENDS: u16 = 0x006f;
const MARGIN_BEGINS: u16 = 0x02a8;
/// FAST mode begins, in which there is no picture.
const NMI_OFF: u16 = 0x02ef;

const FRAME_CYCLES: u64 = 64_155;
/// The part of a frame that its margins take.
const MARGIN_CYCLES: u64 = 22_080;

#[derive(Clone, Copy)]
pub struct SmoothClock {
    /// What it read at the cycle `since`, times `MARGIN_CYCLES` so that nothing is rounded.
    reading: u64,
    /// What `reading` gains in a cycle.
    rate: u64,
    since: u64,
}

impl Default for SmoothClock {
    fn default() -> Self {
        Self { reading: 0, rate: MARGIN_CYCLES, since: 0 }
    }
}

impl SmoothClock {
    /// Changes pace if the instruction at `pc` begins or ends a margin, or begins FAST mode.
    #[inline]
    pub fn follow(&mut self, pc: u16, now: u64) {
        let rate = match pc {
            MARGIN_BEGINS => FRAME_CYCLES,
            MARGIN_ENDS => 0,
            NMI_OFF => MARGIN_CYCLES,
            _ => return,
        };
        *self = Self { reading: self.reading_at(now), rate, since: now };
    }

    pub fn read(&self, now: u64) -> u64 {
        self.reading_at(now) / MARGIN_CYCLES
    }

    fn reading_at(&self, now: u64) -> u64 {
        self.reading + (now - self.since) * self.rate
    }
}
