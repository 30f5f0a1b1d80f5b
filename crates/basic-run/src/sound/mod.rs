//! From a speaker's changes of level to samples, and from there to the sound card and to `.wav` files.

#[cfg(all(target_os = "linux", not(feature = "cpal")))]
mod alsa;
#[cfg(any(not(target_os = "linux"), feature = "cpal"))]
mod cpal;
mod feed;
mod speaker;
mod synth;
mod wav;

pub use speaker::Speaker;
pub use synth::Synth;
pub use wav::WavFile;

/// Samples in a second.
const SAMPLE_RATE: u32 = 44_100;

fn to_16_bits(sample: f32) -> i16 {
    (sample * f32::from(i16::MAX)).round() as i16
}
