//! Guesses at what was meant by a mistyped name.

use std::path::{Path, PathBuf};

/// How alike two names must be, from 0 to 1, for one to be offered for the other.
const LEAST_LIKENESS: f64 = 0.65;
/// A name is also offered for its own first letters, if there are this many.
const SHORTEST_START: usize = 3;
/// A folder with more entries than this is not searched to its end.
const MOST_ENTRIES: usize = 10_000;

/// The name that is most like `typed`, if any is like it at all.
pub fn nearest<T: AsRef<str>>(typed: &str, names: impl IntoIterator<Item = T>) -> Option<T> {
    let typed = typed.to_lowercase();
    let likeness = |name: &T| {
        let name = name.as_ref().to_lowercase();
        let is_its_start = typed.len() >= SHORTEST_START && name.starts_with(&typed);
        strsim::normalized_damerau_levenshtein(&typed, &name).max(if is_its_start { LEAST_LIKENESS } else { 0.0 })
    };
    let scored = names.into_iter().map(|name| (likeness(&name), name)).filter(|(score, _)| *score >= LEAST_LIKENESS);
    scored.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, name)| name)
}

/// A file beside one that does not exist, with nearly its name.
pub fn similar_file(missing: &Path) -> Option<PathBuf> {
    let folder = missing.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let names = folder.read_dir().ok()?.take(MOST_ENTRIES).flatten().flat_map(|entry| entry.file_name().into_string());
    nearest(missing.file_name()?.to_str()?, names).map(|name| missing.with_file_name(name)).filter(|path| path.exists())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_near_name_is_offered() {
        let offers = ["chekc", "PROF", "zebra"].map(|typed| nearest(typed, ["check", "profile", "demo"]));
        assert_eq!(offers, [Some("check"), Some("profile"), None]);
    }
}
