//! Lines that nothing leads to, as when the jump to them was misprinted or its line was lost.

use std::collections::HashMap;

use basic_syntax::Keyword;

use super::{Finding, Severity};
use crate::outline::{Clause, Outline, jumps, spell};

/// Lines with only these lose nothing by never being reached.
const IDLE: [Keyword; 8] = {
    use Keyword::*;
    [Rem, Apostrophe, Data, DefFn, End, Stop, Next, Goto]
};
/// Lines with these are kept on purpose: a spare subroutine, or a chore that is run by hand.
const SPARE: [Keyword; 8] = {
    use Keyword::*;
    [Return, Save, Csave, Verify, Load, Cload, List, Llist]
};
/// With more unreachable runs of lines than this, none is reported: they are the author's habit, and no misprint.
const MOST_RUNS: usize = 3;

type Line<'a> = &'a [Clause<'a>];

pub(super) fn survey(outline: &Outline) -> Vec<Finding> {
    let lines: Vec<Line> = outline.lines().collect();
    let Some(reached) = reached(outline, &lines).filter(|_| outline.is_legible()) else { return Vec::new() };
    let (mut start, mut findings) = (0, Vec::new());
    for run in reached.chunk_by(|one, next| one == next) {
        let (above, rest) = lines.split_at(start);
        // CONT goes on after a STOP.
        let may_continue = above.last().is_some_and(|line| keywords(line).last() == Some(Keyword::Stop));
        if !run[0] && !may_continue && !is_spare(outline, &rest[..run.len()]) {
            findings.extend(report(&rest[..run.len()]));
        }
        start += run.len();
    }
    if findings.len() > MOST_RUNS { Vec::new() } else { findings }
}

fn keywords(line: Line<'_>) -> impl Iterator<Item = Keyword> {
    line.iter().flat_map(|clause| &clause.statements).filter_map(|statement| statement.keyword)
}

/// Whether the lines look kept on purpose, or a remark names one, as a jump that is switched off does.
fn is_spare(outline: &Outline, run: &[Line]) -> bool {
    let names_one = |clause: &Clause| {
        let remark = spell(outline.dialect, clause.text);
        let mut numbers = remark.split(|it: char| !it.is_ascii_digit()).filter_map(|digits| digits.parse::<u16>().ok());
        numbers.any(|number| run.iter().any(|line| line[0].line.number == number))
    };
    run.iter().flat_map(|line| keywords(line)).any(|keyword| SPARE.contains(&keyword))
        || outline.statements_of(&[Keyword::Rem, Keyword::Apostrophe]).any(|(clause, _)| names_one(clause))
}

fn report(run: &[Line]) -> Option<Finding> {
    let mut busy = run.iter().filter(|line| keywords(line).any(|keyword| !IDLE.contains(&keyword)));
    let first = &busy.next()?[0];
    let message = match busy.next_back() {
        Some(last) => format!("nothing leads to lines {} to {}", first.line.number, last[0].line.number),
        None => format!("nothing leads to line {}", first.line.number),
    };
    Some(Finding::new(Severity::Warning, "unreachable", first.line, first.span(), message))
}

/// Which lines can be reached; `None` if some jump is computed or goes astray, and so could be meant for any.
fn reached(outline: &Outline, lines: &[Line]) -> Option<Vec<bool>> {
    let indices: HashMap<u16, usize> =
        lines.iter().zip(0..).map(|(line, index)| (line[0].line.number, index)).collect();
    let index_of = |number| match outline.line_from(number) {
        found if outline.dialect.behaviour.jumps_to_next_line => {
            Some(found.map_or(lines.len(), |number| indices[&number]))
        }
        _ => indices.get(&number).copied().or((number == 0).then_some(0)),
    };
    let mut reached = vec![false; lines.len()];
    let mut waiting: Vec<usize> = [0].into_iter().chain(outline.program.start_line.and_then(index_of)).collect();
    while let Some(index) = waiting.pop() {
        if reached.get_mut(index).is_none_or(|seen| std::mem::replace(seen, true)) {
            continue;
        }
        for clause in lines[index] {
            for statement in clause.statements.iter().filter(|it| it.keyword != Some(Keyword::Restore)) {
                for jump in jumps(outline.dialect, clause.text, statement) {
                    waiting.push(index_of(jump.target?)?);
                }
            }
        }
        waiting.extend(falls_through(lines[index]).then_some(index + 1));
    }
    Some(reached)
}

/// Whether a line can go on to the next: nothing ends it, or an IF comes first.
fn falls_through(line: Line) -> bool {
    use Keyword::{End, Goto, If, New, Return, Run, Stop};
    keywords(line)
        .find(|keyword| matches!(keyword, If | Goto | Return | End | Stop | Run | New))
        .is_none_or(|first| first == If)
}

#[cfg(test)]
mod tests {
    use basic_syntax::Model::*;

    use crate::check::examples::{finds, passes};

    #[test]
    fn a_run_of_lines_is_reported_once() {
        finds(Generic, "10 GOTO 50|20 REM|30 PRINT 1|40 PRINT 2|50 END", &["warning[unreachable] 30 `PRINT 1`"]);
    }

    #[test]
    fn data_chores_and_computed_jumps_pass() {
        passes(C64, "10 READ A:GOTO 10|20 DATA 1|30 END");
        passes(C64, "10 REM GOTO 30|20 END|30 PRINT 1");
        passes(C64, "10 END|20 PRINT 1:RETURN");
        passes(C64, "10 END|9000 PRINT \"SAVING\":SAVE \"GAME\",8");
        passes(Spectrum, "10 GO TO 20+10*RND|20 STOP|30 PRINT 1");
    }
}
