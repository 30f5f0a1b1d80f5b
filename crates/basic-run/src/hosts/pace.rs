//! Keeps the machine's clock in step with the wall clock.

use std::str::FromStr;
use std::time::{Duration, Instant};

/// Time that was lost beyond this, as when the computer slept, is not made up.
const MOST_LAG: Duration = Duration::from_secs(1);

/// A multiple of the original's speed.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Speed(pub f64);

impl Speed {
    /// As the original ran.
    pub const PERIOD: Self = Self(1.0);
    /// As fast as we can.
    pub const MAX: Self = Self(f64::INFINITY);
}

impl FromStr for Speed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let factor = if text == "max" { Some(Self::MAX) } else { text.trim_end_matches('x').parse().ok().map(Self) };
        factor
            .filter(|speed| speed.0 >= 0.001)
            .ok_or("give 1 for the original's speed, a factor such as 0.5 or 10, or max")
    }
}

/// Says when each cycle is due. All are reckoned from one origin, so errors of sleeping do not add up.
pub struct Pace {
    clock_hz: f64,
    speed: Speed,
    origin: (Instant, u64),
}

impl Pace {
    /// A pace at which cycle `now` is due now.
    pub fn new(clock_hz: f64, speed: Speed, now: u64) -> Self {
        Self { clock_hz, speed, origin: (Instant::now(), now) }
    }

    /// The speed.
    pub fn speed(&self) -> Speed {
        self.speed
    }

    /// Goes on from cycle `now` after a pause.
    pub fn restart(&mut self, now: u64) {
        self.origin = (Instant::now(), now);
    }

    /// The cycles to run at a go: that many seconds' worth, or fewer at a low speed.
    pub fn slice(&self, seconds: f64) -> u64 {
        (seconds * self.clock_hz * self.speed.0.min(1.0)).round().max(1.0) as u64
    }

    /// When that cycle is due.
    pub fn due(&self, cycle: u64) -> Instant {
        let seconds = cycle.saturating_sub(self.origin.1) as f64 / (self.clock_hz * self.speed.0);
        self.origin.0 + Duration::from_secs_f64(seconds)
    }

    /// Sleeps until that cycle is due.
    pub fn wait_for(&mut self, cycle: u64) {
        if self.speed == Speed::MAX {
            return;
        }
        let due = self.due(cycle);
        match due.checked_duration_since(Instant::now()) {
            Some(time) => std::thread::sleep(time),
            None if due.elapsed() > MOST_LAG => self.restart(cycle),
            None => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_minute_of_cycles_is_due_after_a_minute() {
        let due_after = |speed: &str| {
            let pace = Pace::new(894_886.0, speed.parse().unwrap(), 1000);
            (pace.due(1000 + 60 * 894_886) - pace.due(1000)).as_secs_f64()
        };
        assert_eq!(["1", "4", "0.5", "max"].map(due_after), [60.0, 15.0, 120.0, 0.0]);
    }

    #[test]
    fn a_speed_is_above_zero() {
        assert!(["0", "-1", "NaN", "fast"].iter().all(|text| text.parse::<Speed>().is_err()));
    }
}
