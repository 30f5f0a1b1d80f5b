//! Reading and writing, through the crate's public API.

mod containers;
mod conventions;
mod inputs;
mod machines;
mod round_trip;
mod sound;
mod text;

use basic_media::{Contents, File, Listing, ReadOptions, list, read};
use basic_syntax::Model;

/// Reads a text for a machine that is given.
fn open(model: Model, text: &str) -> Listing {
    read(text.as_bytes(), &ReadOptions::for_machine(model)).unwrap()
}

fn listed(listing: &Listing) -> String {
    list(listing.dialect, &listing.program)
}

fn program_file(model: Model, name: &str, text: &str) -> File {
    File { name: name.into(), contents: Contents::Program(open(model, text).program) }
}

/// Reads a file with no option and no name.
fn find(bytes: &[u8]) -> Result<Listing, String> {
    read(bytes, &ReadOptions::default()).map_err(|error| error.to_string())
}

/// Reads the program of that name or number.
fn pick(bytes: &[u8], program: &str) -> Result<Listing, String> {
    read(bytes, &ReadOptions { program: Some(program.into()), ..ReadOptions::default() }).map_err(|it| it.to_string())
}
