//! A program as BASIC-80 saves it: a mark, the lines as they lay in memory, and whatever filled the last record.
//!
//! After `SAVE "NAME",P` the mark is another, and the lines are scrambled.

use basic_syntax::{MBASIC, Model, Program};

use super::Container;
use crate::{Cause, Contents, File, Format, ReadError, WriteError, detect, limits};

const PLAIN: u8 = 0xFF;
const PROTECTED: u8 = 0xFE;
/// Where a program lies in version 5.21.
const START: u16 = 0x61CA;

/// The two keys of a protected file are the first 13 bytes of the series for SIN and the first 11 of that for ATN.
const SINE: ([u32; 4], usize) = ([0x861E_D7FB, 0x8799_2665, 0x8723_3458, 0x86A5_5DE1], 13);
const ARCTANGENT: ([u32; 4], usize) = ([0x783B_D74A, 0x7B84_6E02, 0x7C2F_C1FE, 0x7D9A_3174], 11);

/// A key's bytes are used from the last to the first, each with its number.
fn key((coefficients, length): ([u32; 4], usize)) -> impl Iterator<Item = (u8, u8)> {
    let bytes = coefficients.map(u32::to_le_bytes);
    (1..=length).rev().map(move |number| (number as u8, bytes.as_flattened()[number - 1])).cycle()
}

fn unscramble(bytes: &[u8]) -> Vec<u8> {
    let keyed = bytes.iter().zip(key(SINE).zip(key(ARCTANGENT)));
    keyed
        .map(|(byte, (sine, tangent))| (byte.wrapping_sub(tangent.0) ^ sine.1 ^ tangent.1).wrapping_add(sine.0))
        .collect()
}

/// The file has no signature, so it counts only if each line is as long as its link says.
fn program(bytes: &[u8]) -> Option<Program> {
    let image = match bytes {
        [PLAIN, image @ ..] => image.to_vec(),
        [PROTECTED, image @ ..] => unscramble(image),
        _ => return None,
    };
    let program = Program { tail: Vec::new(), ..MBASIC.from_image(&image).ok()? };
    let first_link = u16::from_le_bytes(*image.first_chunk()?);
    let start = first_link.checked_sub(limits::line_size(program.lines.first()?).try_into().ok()?)?;
    image.starts_with(&MBASIC.to_image(&program, start)).then_some(program)
}

pub(super) fn is(bytes: &[u8]) -> bool {
    program(bytes).is_some()
}

/// GW-BASIC, MSX and the TRS-80's disks have files of the same shape with other tokens, which make nonsense here.
pub(super) fn read(bytes: &[u8], machine: Option<Model>) -> Result<Container, ReadError> {
    let program = program(bytes).ok_or(Cause::Truncated("the program"))?;
    if machine.is_none() && detect::faults(&MBASIC, &program.lines) * 3 > program.lines.len() {
        return Err(Cause::OtherTokens.into());
    }
    let file = File { name: String::new(), contents: Contents::Program(program) };
    Ok(Container::of(Format::TokenisedBas, &MBASIC, [Ok(file)]))
}

pub(crate) fn write(file: &File) -> Result<Vec<u8>, WriteError> {
    match &file.contents {
        Contents::Program(program) => Ok([vec![PLAIN], MBASIC.to_image(program, START)].concat()),
        other => Err(WriteError::Contents(Format::TokenisedBas, other.kind())),
    }
}
