//! Keeps the lines whose numbers rise. That drops prose, and the replacement lines that books give for other machines.

use crate::column::NARROWEST_COLUMN;
use crate::row::PrintedRow;
use crate::stack;
use crate::statistics::argmax;

/// So many rows above a column's first number may be the end of a line from the column before.
const LONGEST_TAIL: usize = 5;

/// Rows of one column, whose numbers rise but for a misread one here and there.
pub struct Run {
    pub rows: Vec<PrintedRow>,
    /// The numbers that rise. There is at least one.
    pub numbers: Vec<u32>,
}

impl Run {
    /// Whether a reader could go on from the end of this run to the start of another.
    fn leads_to(&self, next: &Self) -> bool {
        let (last, first) = (&self.rows[self.rows.len() - 1], &next.rows[0]);
        let is_further = first.y > last.y || first.edge > last.edge + NARROWEST_COLUMN * last.pitch;
        is_further && stack::is_alike(last.pitch, first.pitch) && goes_on(&self.numbers, &next.numbers)
    }
}

/// The runs of a page that make the longest listing, in order, and then the others.
pub fn longest(columns: Vec<Vec<PrintedRow>>) -> (Vec<Run>, Vec<Run>) {
    let mut all: Vec<Run> = columns.into_iter().flat_map(runs).collect();
    all.sort_by_key(|run| run.numbers[run.numbers.len() / 2]);
    let kept = heaviest_chain(&all, Run::leads_to, |run| run.numbers.len() as f32 - 0.9);
    let (kept, others): (Vec<_>, Vec<_>) = all.into_iter().enumerate().partition(|(index, _)| kept.contains(index));
    (kept.into_iter().map(|it| it.1).collect(), others.into_iter().map(|it| it.1).collect())
}

/// The indices of the items that weigh most together, of those that lead from one to the next.
fn heaviest_chain<T>(items: &[T], leads_to: impl Fn(&T, &T) -> bool, weight: impl Fn(&T) -> f32) -> Vec<usize> {
    let mut best = Vec::<(f32, Option<usize>)>::new();
    for item in items {
        let before =
            (0..best.len()).filter(|&at| leads_to(&items[at], item)).max_by(|&a, &b| best[a].0.total_cmp(&best[b].0));
        best.push((weight(item) + before.map_or(0.0, |at| best[at].0), before));
    }
    let last = (!items.is_empty()).then(|| argmax(best.iter().map(|it| it.0)));
    let mut chain: Vec<usize> = std::iter::successors(last, |&at| best[at].1).collect();
    chain.reverse();
    chain
}

/// Cuts a column wherever its numbers start over.
fn runs(mut rows: Vec<PrintedRow>) -> Vec<Run> {
    drop_false_digits(&mut rows);
    let mut runs = Vec::<Run>::new();
    for block in blocks(rows) {
        let numbers: Vec<u32> = block.iter().filter_map(|row| row.number).collect();
        let seeming =
            if numbers.is_empty() { Vec::from_iter(block.first().and_then(seeming_number)) } else { numbers.clone() };
        match runs.last_mut() {
            Some(run) if goes_on(&run.numbers, &seeming) => {
                run.rows.extend(block);
                run.numbers.extend(numbers);
            }
            _ if numbers.is_empty() => {}
            _ => runs.push(Run { rows: block, numbers }),
        }
    }
    for run in &mut runs {
        let rising = heaviest_chain(&run.numbers, |one, next| one < next, |_| 1.0);
        run.numbers = rising.into_iter().map(|at| run.numbers[at]).collect();
    }
    runs
}

/// Takes the first digit from a number that sticks out into the margin and is in order without it. That was a bracket
/// or a symbol.
fn drop_false_digits(rows: &mut [PrintedRow]) {
    let mut numbered: Vec<&mut PrintedRow> = rows.iter_mut().filter(|row| row.number.is_some()).collect();
    for at in 2..numbered.len() {
        let [above, row, below] = &mut numbered[at - 2..=at] else { continue };
        let rest = row.number.and_then(|number| Some(number % 10_u32.pow(number.checked_ilog10()?)));
        let sticks_out = row.glyphs[0].x < above.glyphs[0].x - 0.3 * row.pitch;
        if sticks_out && row.number > below.number && above.number < rest && rest < below.number {
            row.glyphs.remove(0);
            row.number = rest;
        }
    }
}

/// Whether the numbers below a seam carry on from those above it, allowing for one that is misread on either side.
fn goes_on(above: &[u32], below: &[u32]) -> bool {
    let (mut last, mut first) = (above[above.len().saturating_sub(3)..].to_vec(), below[..below.len().min(3)].to_vec());
    last.sort_unstable();
    first.sort_unstable();
    below.is_empty() || last[last.len() / 2] < first[(first.len() - 1) / 2]
}

/// The rows of a column in blocks that stand apart or are numbered apart, without those that are no part of any line.
fn blocks(rows: Vec<PrintedRow>) -> Vec<Vec<PrintedRow>> {
    let mut blocks = Vec::<Vec<PrintedRow>>::new();
    let numbers: Vec<u32> = rows.iter().filter_map(|row| row.number).collect();
    let mut at = 0;
    for row in rows {
        let starts_over = row.number.is_some()
            && at > 2
            && at + 2 < numbers.len()
            && numbers[at] <= numbers[at - 1]
            && !goes_on(&numbers[..at], &numbers[at..]);
        at += usize::from(row.number.is_some());
        match blocks.last_mut() {
            Some(block) if row.is_close && !starts_over => block.push(row),
            _ => blocks.push(vec![row]),
        }
    }
    for block in &mut blocks {
        let lead = block.iter().take_while(|row| row.number.or_else(|| seeming_number(row)).is_none()).count();
        if lead == block.len() || lead > LONGEST_TAIL {
            block.drain(..lead);
        }
    }
    blocks
}

/// The number of a row that begins as a line would whose statement was misread, and not as a page's footer does.
fn seeming_number(row: &PrintedRow) -> Option<u32> {
    let digits: Vec<u32> = row.glyphs.iter().map_while(|glyph| glyph.digit()).take(5).collect();
    let rest = &row.glyphs[digits.len()..];
    let is_code = rest.len() > 2 && rest.iter().filter(|glyph| glyph.character.is_lowercase()).count() * 2 < rest.len();
    (digits.len() > 1 && is_code).then(|| digits.iter().fold(0, |number, digit| number * 10 + digit))
}
