//! The rows of a listing, from pictures of its pages.

use basic_analysis::{Alternatives, ScanRow};
use basic_ocr::{Choices, PageRange, Row, Sheets};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use crate::error::{Error, Result};
use crate::output;

/// Reads the pages of some named files, several at once.
pub fn rows(files: Vec<(String, Vec<u8>)>, pages: &[PageRange]) -> Result<Vec<ScanRow>> {
    let sheets = Sheets::new(files, pages).map_err(Error::new)?;
    let style = ProgressStyle::with_template("reading pages {wide_bar} {pos}/{len}").map_err(Error::new)?;
    let progress = ProgressBar::new(sheets.count() as u64).with_style(style);
    progress.tick();
    let read = |index| sheets.read(index).inspect(|_| progress.inc(1));
    let all: std::result::Result<Vec<_>, _> = (0..sheets.count()).into_par_iter().map(read).collect();
    progress.finish_and_clear();
    let transcript = all.and_then(|all| sheets.transcript(all)).map_err(Error::new)?;
    transcript.notes.iter().for_each(output::note);
    Ok(transcript.rows.into_iter().map(scan_row).collect())
}

fn scan_row(Row { place, text, is_cut, choices, faint_end, .. }: Row) -> ScanRow {
    let alternatives = |Choices { at, characters }| Alternatives { at, choices: characters };
    let alternatives = choices.into_iter().map(alternatives).collect();
    ScanRow { text, is_cut, faint_end, alternatives, place: Some(place) }
}
