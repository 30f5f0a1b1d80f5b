//! Runs one program on the ROM and on basic-run, and has the judge compare them.

mod line_times;
mod shrink;

use std::path::PathBuf;

use basic_judge::{Difference, Kind, Paper, Recording, Replay, Stop, Timing, Trace};
pub use line_times::{KeywordErrors, report_lines};

use crate::error::{Error, Result};
use crate::listing::Listing;
use crate::memory::Memory;
use crate::recording::{record, screen_text};
use crate::run::{Job, Original};

/// With no line start or key for so long before the time is up, a program is taken to be waiting.
const IDLE_SECONDS: f64 = 3.0;

/// A program, and how to run it.
#[derive(Clone)]
pub struct Case {
    pub name: String,
    pub listing: Listing,
    pub job: Job,
}

pub struct Verdict {
    pub recording: Recording,
    pub difference: Option<Difference>,
    /// Known only if the behaviour is the same.
    pub timing: Option<Timing>,
}

pub struct Differ {
    pub original: Box<dyn Original>,
    pub basic_run: PathBuf,
    /// The largest error in time that is no difference, per cent.
    pub tolerance: f64,
}

impl Case {
    pub fn file_name(&self) -> String {
        format!("{}.{}", self.name, self.listing.extension)
    }
}

impl Differ {
    /// Fails if the ROM will not run the program.
    pub fn judge(&self, case: &Case) -> Result<Verdict> {
        let outcome = self.original.run(&case.listing, &case.job, None)?;
        let mut recording = record(&case.file_name(), &case.job, &outcome)?;
        let replay = basic_judge::replay(&self.basic_run, &recording, &case.listing.bytes);
        let replay = match replay.map_err(Error::about(&self.basic_run))? {
            Ok(replay) => replay,
            Err(crash) => return Ok(Verdict { recording, difference: Some(crash), timing: None }),
        };
        drop_unsettled(&mut recording, &case.job, &outcome.trace, &replay)?;
        Ok(match judge(&case.job, &recording, &case.listing, &replay) {
            Ok(timing) => Verdict { recording, difference: timing.difference(self.tolerance), timing: Some(timing) },
            Err(difference) => Verdict { recording, difference: Some(difference), timing: None },
        })
    }

    /// As little of a text listing as still differs in the same way.
    pub fn shrink(&self, case: &Case, kind: &Kind) -> Case {
        let with_text = |bytes| Case {
            name: format!("{}-shrunk", case.name),
            listing: Listing { bytes, extension: "bas".into() },
            job: case.job.clone(),
        };
        with_text(shrink::shrink(&case.listing.bytes, |text| {
            let verdict = self.judge(&with_text(text.to_vec()));
            verdict.is_ok_and(|verdict| verdict.difference.is_some_and(|difference| difference.kind == *kind))
        }))
    }
}

/// Leaves the last state out of a recording unless both runs must have stopped in the same one. Runs that the clock cuts
/// off while they work need not have. `trace` is the ROM's whole trace.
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
        let shown = shown(job, recording, replay).filter(|_| difference.kind != Kind::Paper);
        difference.detail.extend(shown.map(|row| format!("\n    {row}")));
        difference
    })
}

/// The first row that differs on the paper or the screen.
fn shown(job: &Job, recording: &Recording, replay: &Replay) -> Option<String> {
    match &recording.paper {
        Some(Paper::Rows(expected)) => basic_judge::first_different_row(expected, &basic_judge::rows(&replay.paper)),
        _ => {
            let actual = screen_text(job.spec, &Memory(replay.memory.clone()));
            basic_judge::first_different_row(recording.text.as_ref()?, &actual)
        }
    }
}
