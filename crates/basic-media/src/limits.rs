//! How large things may be.

use basic_syntax::{Dialect, Line, Program};

use crate::Cause;

/// The size of the largest file that can be read, unless it is a recording or an archive.
pub const MOST_BYTES: usize = 16 << 20;
/// About an hour and a half of 16-bit stereo at 44.1 kHz.
pub(crate) const MOST_SOUND_BYTES: usize = 1 << 30;
/// The size of an archive, and of all that is unpacked from it.
pub(crate) const MOST_UNPACKED_BYTES: usize = 256 << 20;
pub(crate) const TOO_MUCH_UNPACKED: Cause =
    Cause::FileTooLarge { what: "what an archive unpacks to", mebibytes: MOST_UNPACKED_BYTES >> 20 };
pub(crate) const MOST_TEXT_BYTES: usize = 4 << 20;
/// Far more than any cassette holds, and few enough to keep in memory.
pub(crate) const MOST_TAPE_FILES: usize = 10_000;
/// More programs than a book of listings holds.
pub(crate) const MOST_TEXT_PROGRAMS: usize = 250;
pub(crate) const MOST_REPEATS: usize = 255;
/// Every machine spends this much on a line's number, its link or length, and its end.
const LINE_OVERHEAD: usize = 5;

/// The bytes that a program takes in its machine, with whatever was saved after its lines.
pub fn size_in_memory(dialect: &Dialect, program: &Program) -> usize {
    dialect.to_image(&Program { lines: program.lines.clone(), ..Program::default() }, 0).len()
        + program.code.len()
        + program.tail.len()
}

pub(crate) fn line_size(line: &Line) -> usize {
    line.text.len() + LINE_OVERHEAD
}
