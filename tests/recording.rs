//! The probes: small programs, each with a recording of what an original machine did with it.

use std::fs;
use std::path::PathBuf;

use basic_judge::{Recording, Source};
use basic_machines::Model;

use crate::support::repository;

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

/// Makes a test of each of these functions for each machine.
macro_rules! for_each_machine {
    ($($test:ident),*) => {
        $(mod $test {
            $crate::recording::for_each_machine!(@tests $test:
                generic Generic, mbasic Mbasic, coco Coco, mc10 Mc10, c64 C64, zx81 Zx81, spectrum Spectrum);
        })*
    };
    (@tests $test:ident: $($name:ident $model:ident),*) => {
        $(#[test]
        fn $name() {
            super::$test(basic_machines::Model::$model);
        })*
    };
}

pub(crate) use for_each_machine;
