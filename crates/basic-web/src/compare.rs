//! Two listings side by side, as `diff` sees them.

use basic_analysis::{Change, Comparison, marked_line};
use basic_page::Project;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::json::{Result, parse};

/// Each way in which the new project's program differs from the old one's.
#[wasm_bindgen]
pub fn compare(old: &str, new: &str) -> Result<String> {
    let read = |json| {
        let project: Project = parse(json)?;
        let listing = basic_media::read(project.text.as_bytes(), &project.read_options());
        listing.map_err(|cause| format!("{}: {cause}", project.title))
    };
    let (old, new) = (read(old)?, read(new)?);
    let row = |change: &Change| {
        let (before, after) = match change {
            Change::Renumbered(_) | Change::Renamed { .. } | Change::Saved => (None, None),
            Change::Removed(line) => (Some(marked_line(old.dialect, line, &[])), None),
            Change::Added(line) => (None, Some(marked_line(new.dialect, line, &[]))),
            Change::Moved(from, to) => {
                (Some(marked_line(old.dialect, from, &[])), Some(marked_line(new.dialect, to, &[])))
            }
            Change::Edited { old: from, new: to, marks, .. } => {
                let (old_marks, new_marks): (Vec<_>, Vec<_>) = marks.iter().copied().unzip();
                (Some(marked_line(old.dialect, from, &old_marks)), Some(marked_line(new.dialect, to, &new_marks)))
            }
        };
        json!({ "meaning": change.meaning(), "old": before, "new": after })
    };
    let comparison = Comparison::new((old.dialect, &old.program), (new.dialect, &new.program));
    Ok(Value::from_iter(comparison.changes().iter().map(row)).to_string())
}
