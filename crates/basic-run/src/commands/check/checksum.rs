//! `check --checksum`.

use std::path::Path;

use basic_analysis::{Codes, Proof, Scheme};
use clap::builder::styling::AnsiColor;
use serde_json::json;

use super::Report;
use crate::error::{Error, Result};
use crate::listing::{Listing, ListingOptions, read_bytes};
use crate::output::{Colours, Format, counted_or_no, escape, json_row};
use crate::whole_file;

/// The codes of `--codes`, if it is given.
pub(super) fn codes(scheme: Scheme, table: Option<&Path>) -> Result<Codes> {
    let mut codes = Codes::new(scheme);
    if let Some(path) = table {
        let bytes = whole_file::read(path, basic_media::MOST_BYTES)?;
        codes.add_table(&String::from_utf8_lossy(&bytes)).map_err(|cause| Error::in_file(path, cause))?;
    }
    Ok(codes)
}

pub(super) fn report(
    path: &Path,
    read: &ListingOptions,
    mut codes: Codes,
    format: Format,
) -> Result<(Listing, Report)> {
    let bytes = codes.take_from(&read_bytes(path)?);
    let read = ListingOptions { machine: read.machine.or(Some(codes.scheme().model())), ..read.clone() };
    let listing = Listing::of_bytes(&bytes, path, &read)?;
    let (proofs, file) = (codes.proofread(&listing.media), listing.path().to_string_lossy());
    let as_json = |proof: &Proof| {
        let Proof { line, code, printed, proposals } = proof;
        let matches = printed.as_ref().map(|_| !proof.differs());
        let row = json!({ "file": file, "line": line, "checksum": code, "printed": printed, "matches": matches, "fixes": proposals });
        json_row(row)
    };
    let (compared, errors) =
        (proofs.iter().filter(|it| it.printed.is_some()).count(), proofs.iter().filter(|it| it.differs()).count());
    let text = match format {
        Format::Json => proofs.iter().map(as_json).collect(),
        Format::Text if compared == 0 => {
            proofs.iter().map(|it| format!("{} {}\n", it.line, it.code.as_deref().unwrap_or(""))).collect()
        }
        Format::Text => {
            let differences: String = proofs.iter().filter(|proof| proof.differs()).map(difference).collect();
            format!(
                "{differences}{}: {} in {}\n",
                escape(&file),
                counted_or_no(errors, "difference"),
                counted_or_no(compared, "code")
            )
        }
    };
    Ok((listing, Report { text, errors, warnings: 0 }))
}

fn difference(proof: &Proof) -> String {
    let line = Colours::stdout().paint(AnsiColor::Red.on_default().bold(), format_args!("line {}", proof.line));
    let found = proof.code.as_ref().map_or("is missing".to_owned(), |code| format!("gives {code}"));
    let proposals: String = proof.proposals.iter().map(|text| format!("  this would match: {text}\n")).collect();
    format!("{line} {found}, but the magazine has {}\n{proposals}", proof.printed.as_deref().unwrap_or_default())
}
