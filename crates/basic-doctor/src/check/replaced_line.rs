//! A line whose number comes again further down the file, so that the machine forgets it. One of the two numbers is
//! usually a misprint.

use basic_media::{Listing, Role};
use basic_syntax::{Line, Span};

use super::{Finding, Severity};

pub(super) fn survey(listing: &Listing) -> Vec<Finding> {
    let report = |(index, row): (usize, &basic_media::Row)| {
        let Role::Replaced(number) = row.role else { return None };
        let message = match listing.row_of(number) {
            Some(later) if listing.rows[later - 1].text.trim() == row.text.trim() => return None,
            Some(later) => format!("row {later} has the number {number} too, and replaces this line"),
            None => format!("a later row is just the number {number}, and deletes this line"),
        };
        let line = Line { number, text: Vec::new() };
        Some(Finding::new(Severity::Warning, "replaced-line", &line, Span::default(), message).in_row(index))
    };
    listing.rows.iter().enumerate().filter_map(report).collect()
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
