//! Turns work into time: the ULA's stalls during the picture, and an interrupt at the start of each frame.

use basic_chips::sinclair::ula::{self, FRAME, PICTURE};
use basic_number::sinclair::Cost;
use basic_time::Cycles;

/// Times count from the start of the first frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    pub time: Cycles,
    pub frame_start: Cycles,
}

impl Clock {
    pub fn in_frame(&self) -> Cycles {
        self.time - self.frame_start
    }

    pub fn frame_end(&self) -> Cycles {
        self.frame_start + FRAME
    }

    /// T-states until the picture begins or ends, or the frame does.
    #[inline]
    pub fn to_edge(self) -> Cycles {
        let along = self.in_frame();
        [PICTURE.start, PICTURE.end].into_iter().find(|&edge| edge > along).unwrap_or(FRAME).saturating_sub(along)
    }

    /// Spends `work` as far as the end of the frame, and leaves the rest in it. True if a new frame has begun.
    #[inline(always)]
    pub fn work(&mut self, work: &mut Cost) -> bool {
        let has_ended = self.work_up_to(PICTURE.start, false, work)
            || self.work_up_to(PICTURE.end, true, work)
            || self.work_up_to(FRAME, false, work);
        !has_ended && self.turn_frame()
    }

    /// Spends `work` as far as an edge that is still to come in this frame. True if it has all been spent before that.
    #[inline(always)]
    fn work_up_to(&mut self, edge: Cycles, is_stalled: bool, work: &mut Cost) -> bool {
        if self.in_frame() >= edge {
            return false;
        }
        let (cycles, stall, room) = (work.cycles(), work.stall_tenths(), edge - self.in_frame());
        let needed = work.time() + Cycles((u64::from(stall) + 5) / 10).only_if(is_stalled);
        if needed < room {
            (self.time, *work) = (self.time + needed, Cost::ZERO);
            return true;
        }
        let rest = |whole: u32| whole - ((room * whole.into() + needed / 2) / needed) as u32;
        let cycles = if is_stalled { rest(cycles) } else { cycles - room.0 as u32 };
        (self.time, *work) = (self.time + room, Cost::new(cycles, rest(stall)));
        false
    }

    /// Lets T-states pass that nothing can hold up.
    #[inline]
    pub fn pass(&mut self, cycles: Cycles) {
        self.time += cycles;
    }

    /// One of the processor's own cycles, which waits for the ULA if it is `contended`.
    #[inline]
    pub fn access(&mut self, contended: bool, cycles: Cycles) {
        self.time += cycles + if contended { ula::wait(self.in_frame()) } else { Cycles::ZERO };
    }

    pub fn access_port(&mut self, port: u16) {
        self.access(ula::is_contended(port), Cycles(1));
        match port & 1 {
            0 => self.access(true, Cycles(3)),
            _ => (0..3).for_each(|_| self.access(ula::is_contended(port), Cycles(1))),
        }
    }

    /// Begins the next frame if its time has come.
    #[inline]
    pub fn turn_frame(&mut self) -> bool {
        let due = self.in_frame() >= FRAME;
        self.frame_start += if due { FRAME } else { Cycles::ZERO };
        due
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_stalls_only_during_the_picture() {
        let (mut clock, mut work) = (Clock::default(), Cost::new(100_000, 1_000_000));
        assert!(clock.work(&mut work));
        assert_eq!(work.time(), Cycles(100_000) - FRAME + (PICTURE.end - PICTURE.start) / 2);
        assert!(!clock.work(&mut Cost::new(1000, 5000)));
        assert_eq!(clock.time, FRAME + Cycles(1000));
    }
}
