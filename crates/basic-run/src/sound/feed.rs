//! The sound card's end of the queue of samples.
//!
//! The machine follows the wall clock and the card its own crystal, so the queue would slowly fill or run dry. Playing
//! it very slightly faster or slower keeps it level. When it does run dry, the sound fades rather than clicks.

use rtrb::{Consumer, Producer, RingBuffer};

use super::SAMPLE_RATE;

/// The samples to keep in hand: three video frames.
const RESERVE: usize = SAMPLE_RATE as usize / 20;
/// The greatest change of pitch, 5 cents, which is about the least that can be heard.
const MOST_CORRECTION: f64 = 0.003;
/// What a fade adds to the volume, or takes from it, in each sample.
const FADE: f32 = 0.01;

/// An endless source of samples at the sound card's rate.
pub struct Feed {
    queue: Consumer<f32>,
    /// Samples of ours for each of the card's.
    ratio: f64,
    /// The length of the queue, smoothed over about a second.
    level: f64,
    /// The two samples that we are between, and how far from the first.
    pair: (f32, f32),
    phase: f64,
    playing: bool,
    volume: f32,
}

impl Feed {
    /// The two ends of a queue, for a card that plays `card_rate` samples a second.
    pub fn new(card_rate: u32) -> (Producer<f32>, Self) {
        let (producer, queue) = RingBuffer::new(6 * RESERVE);
        let ratio = f64::from(SAMPLE_RATE) / f64::from(card_rate);
        let level = RESERVE as f64;
        (producer, Self { queue, ratio, level, pair: (0.0, 0.0), phase: 0.0, playing: false, volume: 0.0 })
    }

    /// The next sample.
    pub fn sample(&mut self) -> f32 {
        let waiting = self.queue.slots();
        self.playing |= waiting >= RESERVE;
        if self.playing {
            self.level += (waiting as f64 - self.level) / f64::from(SAMPLE_RATE);
            self.phase += self.ratio * (1.0 + (self.level / RESERVE as f64 - 1.0).min(1.0) * MOST_CORRECTION);
        }
        while self.phase >= 1.0 {
            self.phase -= 1.0;
            let next = self.queue.pop();
            self.playing = next.is_ok();
            self.pair = (self.pair.1, next.unwrap_or(self.pair.1));
        }
        self.volume = (self.volume + if self.playing { FADE } else { -FADE }).clamp(0.0, 1.0);
        (self.pair.0 + (self.pair.1 - self.pair.0) * self.phase as f32) * self.volume
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn running_dry_fades_out() {
        let (mut producer, mut feed) = Feed::new(48_000);
        (0..RESERVE).for_each(|_| producer.push(0.5).unwrap());
        let played: Vec<f32> = (0..2 * RESERVE).map(|_| feed.sample()).collect();
        assert_eq!((played[RESERVE / 2], played[2 * RESERVE - 1]), (0.5, 0.0));
        assert!(played.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.02));
    }

    #[test]
    fn a_card_that_runs_fast_never_runs_dry() {
        // The machine makes 882 samples in a frame of 20 ms, and this card takes half a sample more.
        let (mut producer, mut feed) = Feed::new(SAMPLE_RATE);
        for frame in 0..6000 {
            (0..882).for_each(|_| producer.push(0.5).unwrap());
            let quietest = (0..882 + frame % 2).map(|_| feed.sample()).fold(1.0, f32::min);
            assert!(frame < 5 || quietest == 0.5, "frame {frame}");
        }
    }
}
