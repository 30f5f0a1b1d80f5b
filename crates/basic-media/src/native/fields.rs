//! The parts that many formats have: headers, names and Microsoft programs.

use basic_syntax::{Dialect, Program};
use nom::Parser;

use crate::Cause;

/// Runs a parser that can only fail for want of bytes, and names the part that was cut short.
pub(super) fn parse<'a, P>(mut parser: P, input: &'a [u8], part: &'static str) -> Result<(&'a [u8], P::Output), Cause>
where
    P: Parser<&'a [u8], Error = nom::error::Error<&'a [u8]>>,
{
    parser.parse(input).map_err(|_| Cause::Truncated(part))
}

/// A file's name as text, without its padding.
pub(super) fn name_of(dialect: &Dialect, codes: &[u8]) -> String {
    let end = codes.iter().rposition(|code| !matches!(code, 0 | b' ' | 0xA0)).map_or(0, |last| last + 1);
    dialect.characters.decode(&codes[..end])
}

/// A name in a field of `N` codes, without any character that the machine lacks.
pub(super) fn padded_name<const N: usize>(dialect: &Dialect, name: &str, padding: u8) -> [u8; N] {
    let mut codes =
        name.chars().filter_map(|character| dialect.characters.encode(&character.to_string()).ok()).flatten();
    std::array::from_fn(|_| codes.next().unwrap_or(padding))
}

fn from_image(dialect: &Dialect, image: &[u8]) -> Result<Program, Cause> {
    dialect.from_image(image).map_err(|broken| Cause::BrokenProgram(broken.to_string()))
}

/// A Microsoft program that was saved from `address`. Some tools leave the end marker off, or part of it, which is
/// forgiven if the last link shows that no more was meant to come.
pub(super) fn microsoft_program(dialect: &Dialect, image: &[u8], address: u16) -> Result<Program, Cause> {
    from_image(dialect, image).or_else(|cause| {
        let mended = from_image(dialect, &[image, &[0, 0]].concat()).map(|it| Program { tail: Vec::new(), ..it });
        mended.ok().filter(|program| dialect.to_image(program, address).starts_with(image)).ok_or(cause)
    })
}
