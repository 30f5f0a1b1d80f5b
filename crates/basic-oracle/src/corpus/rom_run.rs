//! A program's run on the ROM, which takes far longer than basic-run's and is therefore cached.

use std::hash::{DefaultHasher, Hash, Hasher};

use basic_judge::{Recording, Trace};
use serde::{Deserialize, Serialize};

use super::{Program, Trial};
use crate::error::{self, Result};
use crate::recording::{record, record_snapshot};
use crate::spec::{Fittings, Job};

#[derive(Serialize, Deserialize)]
pub struct RomRun {
    pub recording: Recording,
    /// Every line start. The recording has only those before the first key.
    pub trace: Trace,
    pub snapshots: Vec<Recording>,
}

/// Runs the program, unless the trial's cache has that run.
pub fn run_on_rom(trial: &Trial, program: &Program, job: &Job) -> Result<RomRun> {
    let mut hasher = DefaultHasher::new();
    (job.spec.name, job.disk, &job.keys, &program.image.bytes).hash(&mut hasher);
    job.snapshots.iter().for_each(|lines| lines.hash(&mut hasher));
    let name = format!("{}-{:016x}-{}s.json", job.spec.name, hasher.finish(), job.max_seconds);
    let path = trial.cache.map(|folder| folder.join(name));
    if let Some(run) = path.as_ref().and_then(|path| serde_json::from_slice(&std::fs::read(path).ok()?).ok()) {
        return Ok(run);
    }
    let glyphs = job.spec.neutral_font.and_then(basic_judge::neutral_font);
    let original = (job.spec.power_on)(trial.dumps, Fittings { glyphs, disk: job.disk.then_some(&[]) })?;
    let (outcome, file) = (original.run(&program.image, job, None)?, format!("program.{}", program.image.extension));
    let snapshots = outcome.earlier.iter().map(|snapshot| record_snapshot(&file, job, snapshot)).collect();
    let run = RomRun { recording: record(&file, job, &outcome)?, trace: outcome.trace, snapshots };
    if let Some(path) = path {
        error::write(&path, serde_json::to_vec(&run).map_err(std::io::Error::from)?)?;
    }
    Ok(run)
}
