//! Decides whether a run did what the original ROM did, in the same time. The rules are in `docs/fidelity.md`.
//!
//! A [`Recording`] says what the ROM did with a program, and a [`Replay`] what basic-run did with it. [`judge`] names
//! their first [`Difference`] in behaviour, or else gives their [`Timing`].

mod behaviour;
mod font;
#[cfg(feature = "process")]
mod process;
mod recording;
mod timing;
mod trace;

pub use behaviour::{Difference, Kind, first_different_row, rows};
pub use font::neutral_font;
#[cfg(feature = "process")]
pub use process::{replay, replay_with_roms};
pub use recording::{Bytes, Paper, Recording, Source, Span, Stop};
pub use timing::{Timing, TimingError, Total, line_texts};
pub use trace::{LineStart, Trace};

/// The largest error in time, per cent, with which a recording holds.
pub const TOLERANCE: f64 = 1.0;

/// What basic-run left behind when it was given a recording's program, keys and limits.
#[derive(Clone, Debug)]
pub struct Replay {
    /// The lines that it started.
    pub trace: Trace,
    /// All its memory at the stop.
    pub memory: Box<[u8; 0x1_0000]>,
    /// What a teletype printed.
    pub paper: Vec<u8>,
    /// Its notes and errors.
    pub notes: String,
}

/// Compares a replay with its recording. `listing` is the program's file, which tells what lines may wait for a frame.
///
/// # Errors
/// If they do not behave the same.
pub fn judge(recording: &Recording, listing: &[u8], replay: &Replay) -> Result<Timing, Difference> {
    behaviour::compare(recording, replay)?;
    Ok(Timing::new(recording, listing, &replay.trace))
}

#[cfg(test)]
mod tests;
