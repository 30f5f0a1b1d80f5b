//! What the CoCo's and the MC-10's tapes and disks have in common.

use basic_syntax::{Dialect, Program};

use super::microsoft_program;
use crate::convention::Choices;
use crate::profile::Profile;
use crate::{Cause, Convention, limits, text};

/// The types of file.
pub(super) const PROGRAM: u8 = 0;
pub(super) const DATA: u8 = 1;
pub(super) const MACHINE_CODE: u8 = 2;
pub(super) const ARRAY: u8 = 4;

/// A program that was saved as tokens. The address that it was saved from follows from its first link.
pub(super) fn tokenised(dialect: &Dialect, image: &[u8]) -> Result<Program, Cause> {
    microsoft_program(dialect, image, saved_from(image).unwrap_or(0))
}

pub(super) fn saved_from(image: &[u8]) -> Option<u16> {
    let length = image.iter().skip(4).position(|&byte| byte == 0)? + 5;
    u16::from_be_bytes(*image.first_chunk()?).checked_sub(length.try_into().ok()?)
}

/// How many of the links in a program's image lie as far from the one before as the line is long, and how many there are.
pub(super) fn consistent_links(program: &Program, image: &[u8]) -> (usize, usize) {
    let mut at = 0;
    let starts = program.lines.iter().map(|line| {
        let link = u16::from_be_bytes([image[at], image[at + 1]]);
        at += limits::line_size(line);
        link.wrapping_sub(at as u16)
    });
    let starts: Vec<u16> = starts.collect();
    (starts.windows(2).filter(|pair| pair[0] == pair[1]).count(), starts.len().saturating_sub(1))
}

/// A program that was saved with `,A`.
pub(super) fn ascii(dialect: &'static Dialect, bytes: &[u8]) -> Result<Program, Cause> {
    Profile::of(dialect.model).check_typed_fit(bytes.len())?;
    let choices = Choices::new(&[Convention::Raw, Convention::Unwrapped, Convention::AsTyped, Convention::UpperCase]);
    text::read(bytes, dialect, choices).map(|text| text.program).map_err(|error| error.cause)
}
