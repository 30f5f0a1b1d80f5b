//! The repair of a scan, under a person's review.

use basic_analysis::{Decision, Doubt, Errata, FixedLine, Review, Scan, fix, marked_runs};
use basic_media::ReadOptions;
use basic_page::Project;
use basic_syntax::Model;
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::json::{Result, message, parse, project_json};

/// A [`Decision`], or the taking back of one.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Verdict {
    Accept,
    Skip,
    Undo,
    Pick(usize),
    Edit(String),
    Enter(String),
}

/// A scan, and what has been made of it so far.
#[wasm_bindgen]
pub struct Rescue {
    project: Project,
    scan: Scan,
    review: Review,
    decisions: usize,
}

/// A project for a text that may not be readable as yet, on the machine of that name or else the one that it suits.
#[wasm_bindgen]
pub fn scan_project(title: &str, text: &str, machine: &str) -> Result<String> {
    let options = Model::named(machine).map(ReadOptions::for_machine).unwrap_or_default();
    let dialect = Scan::read(text.as_bytes(), &options).map_err(message)?.dialect();
    let mut project = Project::new(title, text, dialect.model);
    project.disk = dialect.needs_disk;
    project_json(&project)
}

#[wasm_bindgen]
impl Rescue {
    /// Makes the repairs that need nobody's judgement, to a project's text or to the rows of the pictures that it was
    /// read from.
    #[wasm_bindgen(constructor)]
    pub fn new(project: &str, rows: Option<String>) -> Result<Self> {
        let project: Project = parse(project)?;
        let scan = match rows {
            Some(rows) => Scan::of_rows(parse(&rows)?, &project.read_options()),
            None => Scan::read(project.text.as_bytes(), &project.read_options()),
        };
        let scan = scan.map_err(message)?;
        Ok(Self { review: Review::new(fix(&scan)), project, scan, decisions: 0 })
    }

    /// Takes a person's decision.
    pub fn decide(&mut self, verdict: &str) -> Result<()> {
        let decision = match parse(verdict)? {
            Verdict::Accept => Decision::Accept,
            Verdict::Skip => Decision::Skip,
            Verdict::Pick(index) => Decision::Pick(index),
            Verdict::Edit(text) => Decision::Edit(text),
            Verdict::Enter(text) => Decision::Enter(text),
            Verdict::Undo => {
                self.decisions -= usize::from(self.review.undo());
                return Ok(());
            }
        };
        self.review.decide(&self.scan, decision).map_err(message).map(|()| self.decisions += 1)
    }

    /// The line that is in doubt, every line that has been repaired, and the project as it stands.
    pub fn state(&self) -> String {
        let (review, fixed) = (&self.review, self.review.fixed());
        let question = review.open().first().and_then(|first| fixed.line(first.line)).map(|line| {
            let marks: Vec<_> = review.current().map(|doubt| doubt.mark.clone()).collect();
            let doubt = |it: &Doubt| json!({ "severity": it.severity, "message": it.message, "help": it.help });
            json!({
                "line": self.line(line),
                "marked": marked_runs(&line.text, &marks),
                "doubts": Value::from_iter(review.current().map(doubt)),
                "readings": review.readings(),
            })
        });
        let is_changed =
            |line: &&FixedLine| !line.corrections.is_empty() || self.rows(line).concat().trim() != line.text.trim();
        let mut project = self.project.clone();
        (project.text, project.errata) = (fixed.text(), text_of(review.errata(&self.scan), &self.project));
        json!({
            "question": question,
            "doubtsLeft": review.open().len(),
            "lineCount": fixed.lines.len(),
            "repairs": Value::from_iter(fixed.lines.iter().filter(is_changed).map(|line| self.line(line))),
            "canUndo": self.decisions > 0,
            "project": project,
        })
        .to_string()
    }
}

impl Rescue {
    fn rows(&self, line: &FixedLine) -> Vec<&str> {
        line.rows.iter().filter_map(|&row| Some(self.scan.rows().get(row.checked_sub(1)?)?.text.as_str())).collect()
    }

    fn line(&self, line: &FixedLine) -> Value {
        let corrections = Value::from_iter(line.corrections.iter().map(ToString::to_string));
        json!({ "number": line.number, "rows": self.rows(line), "rowNumbers": line.rows, "text": line.text, "corrections": corrections })
    }
}

/// The errata that make a project's program of an earlier text.
#[wasm_bindgen]
pub fn errata(project: &str, original: &str) -> Result<String> {
    let project: Project = parse(project)?;
    let new = project.listing().map_err(message)?;
    let scan = Scan::read(original.as_bytes(), &project.read_options()).map_err(message)?;
    let old = scan.as_it_stands().map_or_else(|| fix(&scan).program(&scan), |listing| listing.program.clone());
    Ok(text_of(Errata::between(new.dialect, &old, &new.program), &project))
}

/// Some errata, in the words of the project's own where it has any for the same lines.
fn text_of(errata: Errata, project: &Project) -> String {
    if errata == Errata::default() {
        return project.errata.clone();
    }
    match project.errata.parse() {
        Ok(earlier) => errata.after(earlier).to_string(),
        // What an author has written in prose is kept, as notes.
        Err(_) => project
            .errata
            .lines()
            .map(|row| format!("# {row}\n"))
            .fold(errata.to_string() + "\n", |all, row| all + &row),
    }
}
