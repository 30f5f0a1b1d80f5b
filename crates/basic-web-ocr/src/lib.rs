//! The reader of pictures for the workbench. It is a module of its own, so that a published page can go without it.

use std::io::Cursor;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use basic_ocr::{PageRange, Row, Sheet, Sheets};
use image::ImageFormat;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

/// An error is a message for the user.
type Result<T> = std::result::Result<T, String>;

fn message(cause: impl ToString) -> String {
    cause.to_string()
}

/// The files of one listing, as they are handed over.
#[wasm_bindgen]
#[derive(Default)]
pub struct Files(Vec<(String, Vec<u8>)>);

#[wasm_bindgen]
impl Files {
    /// None yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the next file.
    pub fn add(&mut self, name: String, bytes: Vec<u8>) {
        self.0.push((name, bytes));
    }
}

/// A listing that is being read page by page.
#[wasm_bindgen]
pub struct Reading {
    sheets: Sheets,
    done: Vec<Sheet>,
}

#[wasm_bindgen]
impl Reading {
    /// Opens the files. `pages` is as `fix --pages` takes it, or empty.
    #[wasm_bindgen(constructor)]
    pub fn new(files: Files, pages: &str) -> Result<Self> {
        let ranges =
            pages.split(',').filter(|range| !range.trim().is_empty()).map(|range| range.parse().map_err(message));
        let sheets = Sheets::new(files.0, &ranges.collect::<Result<Vec<PageRange>>>()?).map_err(message)?;
        Ok(Self { sheets, done: Vec::new() })
    }

    /// How many pages there are.
    pub fn count(&self) -> usize {
        self.sheets.count()
    }

    /// Reads one more of them.
    pub fn read_next(&mut self) -> Result<()> {
        self.sheets.read(self.done.len()).map(|sheet| self.done.push(sheet)).map_err(message)
    }

    /// The rows, each with its strip of the picture as a URL, and the notes on what was passed over.
    pub fn finish(self) -> Result<String> {
        let transcript = self.sheets.transcript(self.done).map_err(message)?;
        let rows: Vec<Value> = transcript.rows.iter().map(row).collect::<Result<_>>()?;
        Ok(json!({ "rows": rows, "notes": transcript.notes }).to_string())
    }
}

/// All but `strip` is the JSON of `basic_analysis::ScanRow`.
fn row(Row { place, text, is_cut, choices, faint_end, strip }: &Row) -> Result<Value> {
    let mut png = Cursor::new(Vec::new());
    strip.write_to(&mut png, ImageFormat::Png).map_err(message)?;
    let alternatives = Value::from_iter(choices.iter().map(|it| json!({ "at": it.at, "choices": it.characters })));
    let strip = format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png.into_inner()));
    Ok(json!({
        "text": text, "alternatives": alternatives, "is_cut": is_cut, "faint_end": faint_end, "place": place,
        "strip": strip,
    }))
}
