//! How large things may be.

use basic_syntax::{Dialect, Line, Model, Program};

use crate::Cause;

/// The size of the largest file that can be read.
pub const MOST_BYTES: usize = 16 << 20;
pub(crate) const MOST_TEXT_BYTES: usize = 4 << 20;
/// Far more than any cassette holds, and few enough to keep in memory.
pub(crate) const MOST_TAPE_FILES: usize = 10_000;
pub(crate) const MOST_REPEATS: usize = 255;
/// Every machine spends this much on a line's number, its link or length, and its end.
const LINE_OVERHEAD: usize = 5;

/// The bytes that a program takes in its machine, with whatever was saved after its lines.
pub fn size_in_memory(dialect: &Dialect, program: &Program) -> usize {
    dialect.to_image(&Program { lines: program.lines.clone(), ..Program::default() }, 0).len() + program.tail.len()
}

pub(crate) fn line_size(line: &Line) -> usize {
    line.text.len() + LINE_OVERHEAD
}

/// From the lowest address at which a program can start to the top of BASIC's memory.
pub(crate) fn room(model: Model) -> usize {
    match model {
        Model::Generic => 0xFD00 - 0x1900,
        Model::Coco => 0x8000 - 0x0601,
        Model::Mc10 => 0x9000 - 0x4346,
        Model::C64 => 0xA000 - 0x0801,
        Model::Zx81 => 0x8000 - 16509,
        Model::Spectrum => 0x10000 - 23755,
    }
}

pub(crate) fn check_fit(model: Model, size: usize) -> Result<(), Cause> {
    let free = room(model);
    if size > free { Err(Cause::ProgramTooLarge { model, free }) } else { Ok(()) }
}
