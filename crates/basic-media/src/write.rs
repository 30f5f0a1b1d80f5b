//! From a program to a file.

use basic_syntax::{Dialect, Program};

use crate::convention::Choices;
use crate::native;
use crate::profile::Profile;
use crate::{Contents, File, Format, WriteError, detect, list, text};

/// Writes files, in their order, in one of [`Format::written_for`] their machine. A format that holds only one file
/// takes the first.
///
/// # Errors
/// If the format is not the machine's, or cannot hold a file.
pub fn write(files: &[File], dialect: &'static Dialect, format: Format) -> Result<Vec<u8>, WriteError> {
    let model = dialect.model;
    if !Format::written_for(model).contains(&format) {
        return Err(WriteError::Format { format, model });
    }
    let first = || files.first().ok_or(WriteError::Contents(format, "nothing"));
    match (format, Profile::of(model).own_format()) {
        (Format::Text, _) => match &first()?.contents {
            Contents::Program(program) => Ok(text_file(dialect, program).into_bytes()),
            other => Err(WriteError::Contents(format, other.kind())),
        },
        (Format::TokenisedBas, _) => native::basic80::write(first()?),
        (Format::Prg, _) => native::prg::write(first()?),
        (Format::D64, _) => native::d64::write(files),
        (Format::PulseTap, _) => native::sound::pulse_tap::write(files),
        (Format::Dsk, _) => native::dsk::write(files),
        (Format::P, _) => native::p::write(first()?),
        (Format::Cas | Format::C10, _) => native::cas::write(files, dialect),
        (Format::Tap, _) => native::tap::write(files),
        (Format::Tzx, Format::P) => native::tzx::write_zx81(files),
        (Format::Tzx, _) => native::tzx::write_spectrum(files),
        _ => native::sound::write(files, dialect),
    }
}

/// One file that a running program has saved, as an extension and bytes that [`read_files`](crate::read_files) reads.
///
/// # Errors
/// If the machine has no such kind of file.
pub fn write_file(file: &File, dialect: &'static Dialect) -> Result<(&'static str, Vec<u8>), WriteError> {
    match (&file.contents, Profile::of(dialect.model).own_format()) {
        (Contents::Data(bytes), Format::Prg) => Ok(("seq", bytes.clone())),
        (Contents::Records { length, bytes }, Format::Prg) => {
            Ok(("r00", native::prg::write_records(&file.name, *length, bytes)))
        }
        (Contents::Data(bytes) | Contents::Array { bytes, .. }, Format::Text) => Ok(("dat", bytes.clone())),
        (_, format) => Ok((format.extension(), write(std::slice::from_ref(file), dialect, format)?)),
    }
}

/// The canonical listing, under a row that names its machine if nothing else would give that away.
fn text_file(dialect: &'static Dialect, program: &Program) -> String {
    let listed = list(dialect, program);
    let sample = detect::Sample::of(listed.as_bytes(), Choices::default(), "");
    if sample.is_ok_and(|sample| sample.verdict().dialect == dialect) {
        listed
    } else {
        text::machine_row(dialect) + &listed
    }
}
