//! Replays every recording in `probes/` before `basic-judge`. To add a test, add a probe and its recording.

use std::fs;
use std::path::{Path, PathBuf};

use basic_judge::{Difference, Recording, Source, TOLERANCE};
use basic_machines::Model;

use crate::support::{BASIC_RUN, for_each_machine, repository};

/// Recordings that we fail, each with its fault. The test fails too if that changes, so this list cannot go stale.
const KNOWN_FAULTS: [(Model, &str, &str); 1] = [
    // The original's loop locks to the frame, which mean waits cannot follow. See docs/spectrum.md.
    (Model::Spectrum, "time-bm3", "time: line 500"),
];

/// A small program, with a recording of what an original machine did with it.
pub struct Probe {
    pub name: String,
    pub listing: PathBuf,
    pub recording: Recording,
}

impl Probe {
    /// Every probe in `probes/MACHINE`.
    pub fn all(model: Model) -> Vec<Self> {
        let folder = repository("tests/probes").join(model.name());
        let paths = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
        let read = |path: PathBuf| {
            let recording = Recording::from_json(&fs::read(&path).unwrap()).unwrap();
            let name = path.file_stem().unwrap().to_string_lossy().into_owned();
            let Source::File(listing) = &recording.listing else { panic!("{name} has no listing of its own") };
            Self { listing: folder.join(listing), name, recording }
        };
        let mut all: Vec<Self> =
            paths.filter(|path| path.extension().is_some_and(|it| it == "json")).map(read).collect();
        all.sort_by(|one, other| one.name.cmp(&other.name));
        assert!(!all.is_empty());
        all
    }
}

for_each_machine!(every_recording_holds);

fn every_recording_holds(model: Model) {
    let fault = |probe: &Probe| {
        let known = KNOWN_FAULTS.iter().find(|known| (known.0, known.1) == (model, &probe.name));
        match (difference(probe), known) {
            (None, None) => None,
            (Some(difference), Some(known)) if difference.to_string().starts_with(known.2) => None,
            (Some(difference), _) => Some(format!("{}: {difference}", probe.name)),
            (None, Some(_)) => Some(format!("{} holds now: take it out of KNOWN_FAULTS", probe.name)),
        }
    };
    let faults: Vec<String> = Probe::all(model).iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{} probes differ:\n{}", faults.len(), faults.join("\n"));
}

fn difference(Probe { recording, listing, .. }: &Probe) -> Option<Difference> {
    let listing = fs::read(listing).unwrap();
    let replay = basic_judge::replay(Path::new(BASIC_RUN), recording, &listing).unwrap();
    let timing = replay.and_then(|replay| basic_judge::judge(recording, &listing, &replay));
    timing.map_or_else(Some, |timing| timing.difference(TOLERANCE))
}
