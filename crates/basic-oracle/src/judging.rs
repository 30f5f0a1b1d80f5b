//! Has `basic-judge` compare a run on the ROM with basic-run's, for `differ` and `corpus`.

use basic_judge::{Difference, Kind, Paper, Recording, Replay, Stop, Timing, Trace};

use crate::error::Result;
use crate::listing::Listing;
use crate::memory::Memory;
use crate::recording::screen_text;
use crate::spec::Job;

/// With no line start or key for so long before the time is up, a program is taken to be waiting.
const IDLE_SECONDS: f64 = 3.0;

/// Leaves the last state out of a recording unless both runs must have stopped in the same one, which is not so if the
/// time ran out while they were at work. `trace` is the ROM's whole trace.
pub fn drop_unsettled(recording: &mut Recording, job: &Job, trace: &Trace, replay: &Replay) -> Result<()> {
    let last_line = trace.0.last().map_or(0.0, |start| start.cycle as f64 / job.spec.clock_hz);
    let last_key = job.presses()?.last().map_or(0.0, |press| press.seconds);
    let is_settled = match recording.stop {
        Stop::End | Stop::Input | Stop::Tape => true,
        Stop::Lines => trace.lines() == replay.trace.lines(),
        Stop::Seconds => last_line.max(last_key) + IDLE_SECONDS < job.max_seconds,
    };
    if !is_settled {
        recording.memory.clear();
        recording.paper.take_if(|_| recording.stop == Stop::Seconds);
    }
    Ok(())
}

/// The judge's verdict. A difference also shows what the player would see of it.
pub fn judge(
    job: &Job,
    recording: &Recording,
    listing: &Listing,
    replay: &Replay,
) -> std::result::Result<Timing, Difference> {
    basic_judge::judge(recording, &listing.bytes, replay).map_err(|mut difference| {
        let row = first_different_row(job, recording, replay).filter(|_| difference.kind != Kind::Paper);
        difference.detail.extend(row.map(|row| format!("\n    {row}")));
        difference
    })
}

/// The first row that differs on the paper or the screen.
fn first_different_row(job: &Job, recording: &Recording, replay: &Replay) -> Option<String> {
    match &recording.paper {
        Some(Paper::Rows(expected)) => basic_judge::first_different_row(expected, &basic_judge::rows(&replay.paper)),
        _ => {
            let actual = screen_text(job.spec, &Memory(replay.memory.clone()));
            basic_judge::first_different_row(recording.text.as_ref()?, &actual)
        }
    }
}
