//! A line whose number is out of order while those around it are in order: 830 between 320 and 340.

use basic_media::{Listing, Role};
use basic_syntax::{Line, Span};
use strsim::osa_distance;

use super::{Finding, Severity};

/// A number that is out of place.
pub(crate) struct Misplaced {
    pub index: usize,
    pub message: String,
    /// The number that is one slip away and would be in place.
    pub meant: Option<u16>,
}

pub(super) fn survey(listing: &Listing) -> Vec<Finding> {
    let number = |role| if let Role::Line(number) | Role::Unsorted(number) = role { Some(number) } else { None };
    let numbers: Vec<u16> = listing.rows.iter().filter_map(|row| number(row.role)).collect();
    let report = |Misplaced { index, message, meant }| {
        let (line, meant) = (listing.program.lines.iter().find(|line| line.number == numbers[index])?, meant?);
        let finding = Finding::new(Severity::Warning, "out-of-order", line, Span::default(), message);
        let finding =
            finding.with_repair(format!("perhaps it is line {meant}"), Line { number: meant, ..line.clone() });
        Some(finding.in_row(listing.row_of(line.number)? - 1))
    };
    misplaced(&numbers).into_iter().filter_map(report).collect()
}

pub(crate) fn misplaced(numbers: &[u16]) -> Vec<Misplaced> {
    let misplace = |(index, three): (usize, &[u16])| {
        let &[before, own, after] = three else { return None };
        // Of two neighbours that are in the wrong order, either could be blamed; a gap around one shows which.
        let between = before.checked_add(1)?..after;
        if between.is_empty() || (before..=after).contains(&own) {
            return None;
        }
        let written = own.to_string();
        let is_near = |number: &u16| {
            number % 5 == own % 5 && osa_distance(&written, &number.to_string()) == 1 && !numbers.contains(number)
        };
        let meant = between.take(200).filter(is_near).min_by_key(|number| (number - before).abs_diff(after - number));
        Some(Misplaced { index: index + 1, message: format!("it stands between lines {before} and {after}"), meant })
    };
    numbers.windows(3).enumerate().filter_map(misplace).collect()
}

#[cfg(test)]
mod tests {
    use basic_syntax::Model::*;

    use crate::check::examples::{finds, passes};

    #[test]
    fn the_number_that_would_fit_is_suggested() {
        finds(Coco, "320 CLS|830 PRINT|340 CLS", &["warning[out-of-order] 830 `830 PRINT` => 330 PRINT"]);
    }

    #[test]
    fn a_line_may_be_added_anywhere() {
        passes(Coco, "10 CLS|30 PRINT|20 PRINT|40 PRINT|50 END|45 PRINT");
    }
}
