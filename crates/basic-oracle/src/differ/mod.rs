//! Runs one program on the ROM and on basic-run, and has the judge compare them.

mod line_times;
mod shrink;

use std::path::PathBuf;

use basic_judge::{Difference, Kind, Recording, Timing};
pub use line_times::{KeywordErrors, report_lines};

use crate::error::{Error, Result};
use crate::judging::{drop_unsettled, judge};
use crate::listing::Listing;
use crate::recording::record;
use crate::spec::{Job, Original};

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
            listing: Listing::text(bytes),
            job: case.job.clone(),
        };
        with_text(shrink::shrink(&case.listing.bytes, |text| {
            let verdict = self.judge(&with_text(text.to_vec()));
            verdict.is_ok_and(|verdict| verdict.difference.is_some_and(|difference| difference.kind == *kind))
        }))
    }
}
