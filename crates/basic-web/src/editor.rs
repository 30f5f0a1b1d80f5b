//! All that the editor shows about a text.

use std::ops::Range;

use basic_analysis::{Crunching, Diagnostic, Document, Numbering, RewriteError, TextEdit};
use basic_media::Listing;
use basic_page::Project;
use basic_syntax::Keyword;
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::json::{Result, message, parse};
use crate::palette::palette;

/// A project's text, as its machine reads it.
#[wasm_bindgen]
pub struct Analysis {
    project: Project,
    document: Document,
}

/// What is asked of [`Analysis::rewrite`].
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Rewrite {
    Renumber { start: Option<u16>, step: Option<u16> },
    Crunch { line_length: Option<usize>, abbreviate: bool, keep_lines: bool },
}

/// A range of a document's bytes as an editor counts it.
fn place(document: &Document, range: &Range<usize>) -> Value {
    json!({ "from": document.to_utf16(range.start), "to": document.to_utf16(range.end) })
}

#[wasm_bindgen]
impl Analysis {
    /// Reads a project's text.
    #[wasm_bindgen(constructor)]
    pub fn new(project: &str) -> Result<Self> {
        let project: Project = parse(project)?;
        Ok(Self { document: Document::new(&project.text, &project.read_options()), project })
    }

    /// Its tokens, the places of its lines, and the memory that it leaves.
    pub fn outline(&self) -> String {
        let (document, listing) = (&self.document, self.document.listing().ok());
        let token = |it: basic_analysis::Highlight| {
            json!([it.kind, document.to_utf16(it.range.start), document.to_utf16(it.range.end)])
        };
        let line = |number| Some(json!([number, document.to_utf16(document.range_of_line(number)?.start)]));
        let numbers = listing.iter().flat_map(|listing| &listing.program.lines).map(|line| line.number);
        json!({
            "isReadable": listing.is_some() || document.text().trim().is_empty(),
            "tokens": Value::from_iter(document.highlights().into_iter().map(token)),
            "lines": Value::from_iter(numbers.filter_map(line)),
            "bytesFree": listing.and_then(|listing| self.bytes_free(listing)),
            "looksLike": listing.and_then(|listing| listing.looks_like),
        })
        .to_string()
    }

    /// What `check` finds in it.
    pub fn findings(&self) -> String {
        let finding = |it: Diagnostic| {
            let repair = it
                .repair
                .map(|repair| json!({ "line": repair.line, "edits": Value::from_iter(repair.edits.iter().map(|edit| self.edit(edit))) }));
            json!({
                "severity": it.severity, "code": it.code, "line": it.line, "place": place(&self.document, &it.range),
                "message": it.message, "help": it.help, "repair": repair,
            })
        };
        let is_blank = self.document.text().trim().is_empty();
        Value::from_iter(self.document.diagnostics().into_iter().filter(|_| !is_blank).map(finding)).to_string()
    }

    /// What could be typed at an offset.
    pub fn completions(&self, offset: usize) -> String {
        let found = self.document.completions(self.document.from_utf16(offset));
        json!({ "place": place(&self.document, &found.range), "items": found.items }).to_string()
    }

    /// The control codes and graphics that can be put into its strings.
    pub fn palette(&self) -> String {
        let sample = Document::new("1 REM", &self.project.read_options());
        let document = if self.document.listing().is_ok() { &self.document } else { &sample };
        document.listing().map_or(json!([]), |listing| palette(document, listing.dialect)).to_string()
    }

    /// What the keyword, address, jump or name at an offset means.
    pub fn hover(&self, offset: usize) -> String {
        let hover = self.document.hover(self.document.from_utf16(offset));
        json!(hover.map(|it| json!({ "place": place(&self.document, &it.range), "code": it.code, "text": it.text })))
            .to_string()
    }

    /// How many keys each line takes to type.
    pub fn line_lengths(&self) -> String {
        json!(self.document.line_lengths()).to_string()
    }

    /// Renumbers or crunches it. If that is unsafe and not forced, there are hazards and no text.
    pub fn rewrite(&self, job: &str, force: bool) -> Result<String> {
        let outcome = match parse(job)? {
            Rewrite::Renumber { start, step } => {
                self.document.renumber(Numbering { force, ..Numbering::new(start, step, None, None) })
            }
            Rewrite::Crunch { line_length, abbreviate, keep_lines } => {
                self.document.crunch(Crunching { line_length, abbreviate, keep_lines, force })
            }
        };
        let (done, hazards) = match &outcome {
            Ok(done) => (Some(done), &done.hazards),
            Err(RewriteError::Unsafe(hazards)) => (None, hazards),
            Err(error) => return Err(message(error)),
        };
        Ok(json!({
            "text": done.map(|done| done.document.text()),
            "edits": Value::from_iter(done.iter().flat_map(|done| &done.edits).map(|edit| self.edit(edit))),
            "notes": Value::from_iter(done.iter().flat_map(|done| done.notes.clone())),
            "hazards": Value::from_iter(hazards.iter().map(message)),
        })
        .to_string())
    }
}

impl Analysis {
    fn edit(&self, edit: &TextEdit) -> Value {
        json!({ "place": place(&self.document, &edit.range), "text": edit.text })
    }

    /// What MEM would say, where there is one, and otherwise the room that the program leaves.
    fn bytes_free(&self, listing: &Listing) -> Option<isize> {
        let config = self.project.config(0).ok()?;
        if listing.dialect.token(Keyword::Mem).is_some()
            && let Ok(mut machine) = basic_machines::build(&config)
            && machine.load(&listing.program).is_ok()
            && let Ok(basic_vm::Value::Number(free, _)) = machine.basic().evaluate("MEM")
        {
            return Some(free as isize);
        }
        basic_analysis::bytes_free(&config, &listing.program)
    }
}
