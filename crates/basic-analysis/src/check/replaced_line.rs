//! A line whose number comes again further down the file, so that the machine forgets it. One of the two numbers is
//! usually a misprint.

use basic_media::{Listing, Role};
use basic_syntax::{Line, Span};

use super::{Finding, Severity};

/// The most replaced lines that get a warning each. More are no misprints, and one warning does for all.
const MOST_APART: usize = 4;

pub(super) fn survey(listing: &Listing) -> Vec<Finding> {
    let report = |(index, row): (usize, &basic_media::Row)| {
        let Role::Replaced(number) = row.role else { return None };
        let message = match listing.row_of(number) {
            _ if is_remark(&row.text) => return None,
            Some(later) if listing.rows[later - 1].text.trim() == row.text.trim() => return None,
            Some(later) => format!("row {later} has the number {number} too, and replaces this line"),
            None => format!("a later row is just the number {number}, and deletes this line"),
        };
        let line = Line { number, text: Vec::new() };
        Some(Finding::new(Severity::Warning, "replaced-line", &line, Span::default(), message).in_row(index))
    };
    let mut findings: Vec<Finding> = listing.rows.iter().enumerate().filter_map(report).collect();
    if findings.len() > MOST_APART {
        let help = format!("{} lines are lost so; perhaps the file holds more than one program", findings.len());
        findings = vec![findings.swap_remove(0).with_help(help)];
    }
    findings
}

fn is_remark(row: &str) -> bool {
    let body = row.trim_start_matches(|it: char| it.is_ascii_digit() || it == ' ').to_ascii_uppercase();
    body.starts_with("REM") || body.starts_with('\'')
}

#[cfg(test)]
mod tests {
    use basic_syntax::Model::*;

    use crate::check::examples::{finds, passes};

    #[test]
    fn the_lost_row_is_shown_unless_it_is_repeated() {
        finds(Coco, "10 CLS|20 PRINT 1|20 PRINT 2", &["warning[replaced-line] 20 `20 PRINT 1`"]);
        passes(Coco, "10 CLS|20 PRINT 1|20 PRINT 1");
    }
}
