//! Runs one program on the ROM and on basic-run, and says how they differ.

mod behaviour;
mod product;
mod shrink;
mod timing;

pub use behaviour::Kind;
pub use product::Product;
pub use timing::{KeywordErrors, Timing};

use self::behaviour::Difference;
use crate::error::Result;
use crate::keys;
use crate::listing::Listing;
use crate::model::Model;
use crate::recorder::{Job, Outcome, Recorder};
use crate::recording::{Recording, settled_trace};

/// A program and the keys to press in it.
#[derive(Clone)]
pub struct Case {
    pub name: String,
    pub listing: Listing,
    pub keys: String,
}

pub struct Verdict {
    pub original: Outcome,
    pub difference: Option<Difference>,
    /// Known only if the behaviour is the same.
    pub timing: Option<Timing>,
}

pub struct Differ<'a> {
    pub model: &'a Model,
    pub rom: Box<dyn Recorder>,
    pub product: Product,
    /// The limits of each run.
    pub job: Job<'a>,
    /// The largest error in time that is no difference, per cent.
    pub tolerance: f64,
}

impl Differ<'_> {
    /// Fails if the ROM will not run the program.
    pub fn judge(&self, case: &Case) -> Result<Verdict> {
        let presses = keys::parse(&case.keys)?;
        let job = Job { presses: &presses, ..self.job };
        let original = self.rom.record(&case.listing, &job, None)?;
        let ours = match self.product.run(case, &job)? {
            Ok(ours) => ours,
            Err(detail) => {
                return Ok(Verdict {
                    original,
                    difference: Some(Difference { kind: Kind::Crash, detail }),
                    timing: None,
                });
            }
        };
        if let Some(difference) = behaviour::compare(self.model, &job, &original, &ours) {
            return Ok(Verdict { original, difference: Some(difference), timing: None });
        }
        let timing = Timing::new(self.model, &case.listing, settled_trace(&job, &original.trace), &ours.trace);
        let too_far = timing.worst().filter(|(error, _)| *error > self.tolerance);
        let difference = too_far.map(|(_, detail)| Difference { kind: Kind::Time, detail });
        Ok(Verdict { original, difference, timing: Some(timing) })
    }

    /// As little of a text listing as still differs in the same way.
    pub fn shrink(&self, case: &Case, kind: Kind) -> Case {
        let with_text = |bytes| Case { listing: Listing { bytes, extension: "bas".into() }, ..case.clone() };
        with_text(shrink::shrink(&case.listing.bytes, |text| {
            let verdict = self.judge(&with_text(text.to_vec()));
            verdict.is_ok_and(|verdict| verdict.difference.is_some_and(|difference| difference.kind == kind))
        }))
    }

    /// The JSON for `compare`, naming the listing as `file`.
    pub fn recording(&self, case: &Case, file: &str, original: &Outcome) -> Result<Vec<u8>> {
        let presses = keys::parse(&case.keys)?;
        Ok(Recording::new(self.model, file, &case.keys, &Job { presses: &presses, ..self.job }, original).to_json()?)
    }
}
