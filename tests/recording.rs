//! What an original machine did with a probe, as `recorder/record` wrote it down.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use basic_machines::Model;
use serde::Deserialize;

use crate::support::repository;

#[derive(Deserialize)]
pub struct Recording {
    #[serde(skip)]
    pub name: String,
    pub machine: Model,
    pub listing: PathBuf,
    pub keys: String,
    pub max_lines: u64,
    pub max_seconds: f64,
    pub charset: Option<String>,
    pub stop: String,
    pub paper: Option<Vec<String>>,
    pub ignore: Vec<usize>,
    pub memory: BTreeMap<String, Span>,
    pub trace: String,
    #[serde(default)]
    pub visited: String,
}

#[derive(Deserialize)]
pub struct Span {
    pub at: usize,
    /// In hexadecimal.
    pub bytes: String,
}

impl Recording {
    /// Every recording in `probes/MACHINE`.
    pub fn all(model: Model) -> Vec<Self> {
        let folder = repository("tests/probes").join(model.name());
        let paths = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
        let read = |path: PathBuf| {
            let recording: Self = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
            let name = path.file_stem().unwrap().to_string_lossy().into_owned();
            Self { name, listing: folder.join(&recording.listing), ..recording }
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
                generic Generic, coco Coco, mc10 Mc10, c64 C64, zx81 Zx81, spectrum Spectrum);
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
