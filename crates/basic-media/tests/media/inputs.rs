//! The files in `tests/inputs`: variants of a program that must read alike, and files that must be refused.

use std::fs;
use std::path::{Path, PathBuf};

use basic_media::{Listing, ReadError, ReadOptions, list, read};
use basic_syntax::Model;

fn inputs() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/inputs")
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn open(path: &Path, name: &str, machine: Option<Model>) -> Result<Listing, ReadError> {
    read(&fs::read(path).unwrap(), &machine.map(ReadOptions::for_machine).unwrap_or_default().named(name))
}

#[test]
fn every_variant_lists_as_its_clean_file_does() {
    let mut failures = Vec::new();
    for &model in Model::ALL {
        for group in entries(&inputs().join("same").join(model.name())) {
            // With no name, a format can only be known by its contents.
            let listed = |path: &Path| open(path, "", Some(model)).map(|it| list(it.dialect, &it.program));
            let clean = listed(&group.join("clean.bas")).unwrap();
            for variant in entries(&group) {
                let text = listed(&variant).unwrap_or_else(|error| error.to_string());
                failures.extend((text != clean).then(|| format!("{}:\n{text}", variant.display())));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn every_bad_file_is_refused_with_its_place_and_cause() {
    let folder = inputs().join("refuse");
    let table = fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let (mut actual, mut expected) = (Vec::new(), Vec::new());
    for row in table.lines().skip(1) {
        let [name, machine, message] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let machine = Model::named(machine);
        actual.push((name, open(&folder.join(name), name, machine).err().map(|error| error.to_string())));
        expected.push((name, Some(message.to_owned())));
    }
    assert_eq!(actual, expected);
    assert_eq!(actual.len() + 1, entries(&folder).len(), "each file needs a row in expected.tsv");
}
