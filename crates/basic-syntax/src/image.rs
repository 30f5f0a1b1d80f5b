//! A program as it lies in memory.
//!
//! ```text
//! Microsoft   link:2  number:2  text  0   ...   0 0
//! Sinclair    number:2 (high byte first)  length:2  text  newline   ...
//! ```

use nom::bytes::complete::{take, take_till};
use nom::combinator::verify;
use nom::multi::length_data;
use nom::number::Endianness;
use nom::number::complete::{be_u16, le_u16, u16 as word};
use nom::{IResult, Parser};

use crate::dialect::{Family, Microsoft, Sinclair};
use crate::{Dialect, Line, Program};

/// A Sinclair line number is under this, which is how the ROM tells a line from what follows the program.
const SINCLAIR_LINE_LIMIT: u8 = 0x40;

/// An image that stops making sense part of the way through.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the program breaks off at byte {offset}{}", .lines.last().map(|line| format!(", after line {}", line.number)).unwrap_or_default())]
pub struct BrokenImage {
    /// Where the line that is not whole begins.
    pub offset: usize,
    /// The lines before it.
    pub lines: Vec<Line>,
}

impl Dialect {
    /// The bytes of a program that starts at `address`. A Microsoft image ends with the end marker and the program's
    /// tail; a Sinclair one holds only the lines.
    pub fn to_image(&self, program: &Program, address: u16) -> Vec<u8> {
        let mut image = Vec::new();
        match &self.family {
            Family::Microsoft(rom) => {
                let bytes = if rom.big_endian { u16::to_be_bytes } else { u16::to_le_bytes };
                for line in &program.lines {
                    let next = address.wrapping_add((image.len() + line.text.len() + 5) as u16);
                    image.extend([&bytes(next), &bytes(line.number), &line.text[..], &[0]].concat());
                }
                image.extend([0, 0].iter().chain(&program.tail));
            }
            Family::Sinclair(rom) => {
                for line in &program.lines {
                    let length = (line.text.len() + 1) as u16;
                    let header = [line.number.to_be_bytes(), length.to_le_bytes()];
                    image.extend([header.as_flattened(), &line.text, &[rom.newline]].concat());
                }
            }
        }
        image
    }

    /// The program in an image; whatever follows its last line is its tail. Microsoft's links are not trusted, since
    /// loading rebuilds them.
    pub fn from_image(&self, image: &[u8]) -> Result<Program, BrokenImage> {
        let mut lines = Vec::new();
        let mut rest = image;
        loop {
            let next = match &self.family {
                Family::Microsoft(rom) => microsoft_line(rom, rest),
                Family::Sinclair(rom) => sinclair_line(rom, rest),
            };
            match next {
                Ok((after, Some(line))) => {
                    lines.push(line);
                    rest = after;
                }
                Ok((tail, None)) => return Ok(Program { lines, tail: tail.to_vec(), ..Program::default() }),
                Err(_) => return Err(BrokenImage { offset: image.len() - rest.len(), lines }),
            }
        }
    }
}

fn microsoft_line<'a>(rom: &Microsoft, input: &'a [u8]) -> IResult<&'a [u8], Option<Line>> {
    let order = if rom.big_endian { Endianness::Big } else { Endianness::Little };
    let (input, link) = word(order)(input)?;
    if link == 0 || (rom.ends_on_high_byte && link < 256) {
        return Ok((input, None));
    }
    let (input, (number, text, _)) = (word(order), take_till(|byte| byte == 0), take(1usize)).parse(input)?;
    Ok((input, Some(Line { number, text: text.to_vec() })))
}

fn sinclair_line<'a>(rom: &Sinclair, input: &'a [u8]) -> IResult<&'a [u8], Option<Line>> {
    if input.first().is_none_or(|&high| high >= SINCLAIR_LINE_LIMIT) {
        return Ok((input, None));
    }
    let body = verify(length_data(le_u16), |body: &[u8]| body.last() == Some(&rom.newline));
    let (input, (number, body)) = (be_u16, body).parse(input)?;
    Ok((input, Some(Line { number, text: body[..body.len() - 1].to_vec() })))
}
