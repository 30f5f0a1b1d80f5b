//! A line of a text that is too long to have been typed on the machine. Two lines may have run together. basic-run
//! takes it as it is.

use basic_media::{Format, Listing};
use basic_syntax::{Dialect, Keyword, Line, Piece, PieceKind, Span};

use super::{Finding, Severity};

/// The most long lines that get a warning each. With more, the listing was made with some tool, and one says so.
const MOST_APART: usize = 3;

pub(super) fn survey(listing: &Listing) -> Vec<Finding> {
    let Some(longest) = listing.dialect.behaviour.longest_line.filter(|_| listing.format == Format::Text) else {
        return Vec::new();
    };
    let measured = listing.program.lines.iter().map(|line| (line, fewest_keys(listing.dialect, line)));
    let long: Vec<(&Line, usize)> = measured.filter(|&(_, keys)| keys > longest).collect();
    let (shown, others) = match long.len() {
        ..=MOST_APART => (long.len(), String::new()),
        count => (1, format!("; {} more lines are too long", count - 1)),
    };
    let report = |&(line, keys): &(&Line, usize)| {
        let message = format!("this takes at least {keys} keys, but the machine's editor stops at {longest}{others}");
        let end = line.text.len();
        Finding::new(
            Severity::Warning,
            "long-line",
            line,
            Span { start: end - (keys - longest).min(end), end },
            message,
        )
    };
    long.iter().take(shown).map(report).collect()
}

/// With `?` for PRINT, and no space or remark that could be left out.
fn fewest_keys(dialect: &Dialect, line: &Line) -> usize {
    let keys = |piece: Piece| match piece.kind {
        PieceKind::Keyword(Keyword::Print, _) => 1,
        PieceKind::Keyword(_, spelling) if dialect.behaviour.abbreviates_keywords => spelling.chars().count().min(2),
        PieceKind::Keyword(_, spelling) => spelling.len(),
        PieceKind::Constant => dialect.list(&line.text[piece.span.range()]).len(),
        PieceKind::Remark => 0,
        PieceKind::Code if line.text[piece.span.start] == b' ' => 0,
        _ => 1,
    };
    line.number.to_string().len() + dialect.pieces(&line.text).into_iter().map(keys).sum::<usize>()
}

#[cfg(test)]
mod tests {
    use basic_syntax::Model::*;

    use crate::check::examples::{finds, passes};

    #[test]
    fn what_would_not_fit_is_marked() {
        finds(C64, &format!("10 PRINT \"{}YZ\"", "X".repeat(75)), &["warning[long-line] 10 `Z\"`"]);
    }

    #[test]
    fn abbreviations_are_allowed_for() {
        passes(C64, &format!("10 {}END", "RESTORE : ".repeat(20)));
    }
}
