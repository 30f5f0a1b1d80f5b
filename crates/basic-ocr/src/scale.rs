//! The size at which the network sees print. `trainer/alphabet.py` holds the same figures.

use std::ops::Range;

/// Pixels in a column of a strip.
pub const HEIGHT: usize = 32;
/// The height of a capital in a strip, in the middle of which it stands.
pub const CAPITAL: f32 = 16.0;
/// The pitches, in pixels, at which the network reads best.
const PITCHES: Range<f32> = 12.0..17.0;

/// How many pixels of the page make one of a strip.
#[derive(Clone, Copy)]
pub struct Scale {
    pub across: f32,
    pub down: f32,
}

impl Scale {
    pub fn even(scale: f32) -> Self {
        Self { across: scale, down: scale }
    }

    /// The scale for type of a fixed pitch, which is stretched or squeezed if it is very narrow or wide.
    pub fn for_pitch(pitch: f32, down: f32) -> Self {
        Self { across: pitch / (pitch / down).clamp(PITCHES.start, PITCHES.end), down }
    }
}
