//! Whether a program needs its machine's disk drive, though it has none of the drive's keywords.

use basic_syntax::{Dialect, Keyword, Line, PieceKind, Program};

/// The dialect with its disk drive, if a program opens a numbered file: without one, only the tape's `#-1` can be
/// opened.
pub(crate) fn with_drive(dialect: &'static Dialect, program: &Program) -> &'static Dialect {
    let with_disk = dialect.with_disk();
    let needs_disk = with_disk != dialect && program.lines.iter().any(|line| opens_numbered_file(dialect, line));
    if needs_disk { with_disk } else { dialect }
}

fn opens_numbered_file(dialect: &Dialect, line: &Line) -> bool {
    let pieces = dialect.pieces(&line.text).into_iter();
    pieces.filter(|piece| matches!(piece.kind, PieceKind::Keyword(Keyword::Open, _))).any(|open| {
        let operands = line.text[open.span.end..].iter().take_while(|&&code| code != b':');
        let mut after_mode = operands.skip_while(|&&code| code != b',').skip(1);
        matches!(after_mode.find(|code| !b" #".contains(code)), Some(b'1'..=b'9'))
    })
}
