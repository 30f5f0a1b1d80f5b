//! A jump to a line that is not there. A Sinclair goes on at the next one, which its programs rely on.

use std::iter::successors;

use strsim::osa_distance;

use super::{Finding, Severity};
use crate::outline::{Clause, Jump, Outline, jumps};

pub(super) fn survey(outline: &Outline) -> Vec<Finding> {
    let statements = outline.statements().filter(|_| !outline.dialect.behaviour.jumps_to_next_line);
    let jumps = statements
        .flat_map(|(clause, it)| jumps(outline.dialect, clause.text, it).into_iter().map(move |it| (clause, it)));
    jumps.filter_map(|(clause, jump)| astray(outline, clause, jump)).collect()
}

fn astray(outline: &Outline, clause: &Clause, jump: Jump) -> Option<Finding> {
    // A gap in the list of an ON, or a 0 there, stands for a case that never comes.
    let is_gap = |target| target == 0 && clause.text.contains(&b',');
    let target = jump.target.filter(|&target| !outline.has_line(target) && !is_gap(target))?;
    let is_bare = jump.span.range().is_empty();
    let message = format!("{}there is no line {target}", if is_bare { "no number means 0, and " } else { "" });
    let finding = Finding::new(Severity::Error, "missing-line", clause.line, clause.in_line(jump.span), message);
    Some(match meant(outline, target) {
        _ if is_bare => finding,
        Some(number) => {
            let repaired = clause.line_with(jump.span, number.to_string().as_bytes());
            finding.with_repair(format!("perhaps line {number} is meant"), repaired)
        }
        None => finding.with_help("the line may have been left out of the listing"),
    })
}

/// The next line, if it is near, as it is when a remark has been deleted; or else the nearest that is one slip away:
/// a digit changed, left out or added, or two swapped.
fn meant(outline: &Outline, target: u16) -> Option<u16> {
    const NEAR: u16 = 10;
    let (digits, numbers) = (target.to_string(), outline.program.lines.iter().map(|line| line.number));
    // Spelling every number out is slow, and one slip changes no more than two of the digits that are used.
    let used = |number: u16| {
        successors(Some(number), |it| (*it > 9).then_some(it / 10)).fold(0_u16, |set, it| set | 1 << (it % 10))
    };
    let is_alike = |&number: &u16| {
        (used(number) ^ used(target)).count_ones() <= 2 && osa_distance(&digits, &number.to_string()) == 1
    };
    let alike = numbers.filter(is_alike);
    let next = outline.line_from(target).filter(|next| next - target <= NEAR);
    next.or_else(|| alike.min_by_key(|number| number.abs_diff(target)))
}

#[cfg(test)]
mod tests {
    use basic_syntax::Model::*;

    use crate::check::examples::{finds, passes};

    #[test]
    fn a_likely_line_is_suggested() {
        finds(C64, "120 ON RND(1)*3 GOTO 120,210", &["error[missing-line] 120 `210` => 120 ON RND(1)*3 GOTO 120,120"]);
        finds(Coco, "10 GOSUB 5000", &["error[missing-line] 10 `5000`"]);
    }

    #[test]
    fn basic_80_resumes_at_a_line_and_takes_zero_for_none() {
        passes(Mbasic, "10 ON ERROR GOTO 30:END|20 PRINT:ON ERROR GOTO 0:END|30 IF ERR THEN RESUME 20 ELSE RESUME 0");
        finds(Mbasic, "10 RESTORE 777", &["error[missing-line] 10 `777`"]);
    }

    #[test]
    fn a_sinclair_goes_on_and_a_gap_is_no_jump() {
        passes(Spectrum, "10 GO TO 5");
        passes(Mc10, "10 ON RND(2)*2 GOTO,10,,10");
    }
}
