//! Gives a program's lines new numbers, and makes every reference follow its line.

use std::collections::BTreeMap;

use super::{Change, NewLine, Part, Plan, by_line, hazards};
use crate::outline::{Outline, Purpose, Reach, line_references};

/// Which lines get which numbers. Start from the default, which numbers them all in tens.
#[derive(Clone, Copy, Debug)]
pub struct Numbering {
    /// The first new number.
    pub start: u16,
    /// The step from each to the next.
    pub step: u16,
    /// The lines below this keep their numbers.
    pub from: u16,
    /// So do the lines above this.
    pub to: u16,
    /// Goes ahead in spite of any [`Hazard`](super::Hazard).
    pub force: bool,
}

impl Numbering {
    /// What a user has asked for. A range starts where it did, unless they say otherwise.
    pub fn new(start: Option<u16>, step: Option<u16>, from: Option<u16>, to: Option<u16>) -> Self {
        let (start, step) = (start.or(from).unwrap_or(10), step.unwrap_or(10));
        Self { start, step, from: from.unwrap_or(0), to: to.unwrap_or(u16::MAX), force: false }
    }
}

impl Default for Numbering {
    fn default() -> Self {
        Self::new(None, None, None, None)
    }
}

/// Fails, with the cause in plain words, if the new numbers do not fit.
pub(crate) fn renumber(outline: &Outline, numbering: Numbering) -> Result<Plan, String> {
    let (dialect, program) = (outline.dialect, outline.program);
    let numbers = new_numbers(outline, numbering)?;
    let map = NumberMap::new(outline, &numbers);
    let references = line_references(outline);
    let (mut lines, mut notes) = (Vec::new(), Vec::new());
    for (index, (own, &number)) in by_line(program, &references).into_iter().zip(&numbers).enumerate() {
        let mut changes = Vec::new();
        for reference in own {
            let Some(old) = reference.target else { continue };
            let new = map.follow(old, reference.reach);
            if new == 0 && matches!(reference.purpose, Purpose::Handling | Purpose::Comparison) {
                return Err(format!(
                    "line {old} cannot become 0, which line {} would take for none",
                    reference.line.number
                ));
            }
            changes.extend((new != old).then(|| Change::retarget(dialect, reference, new)));
            if reference.reach == Reach::Exact && !outline.has_line(old) && !reference.span.range().is_empty() {
                let now = if new == old { String::new() } else { format!("; it now names {new}, which is not either") };
                notes.push(format!("new line {number} names line {old}, which was not there{now}"));
            }
        }
        lines.push(NewLine { number, parts: vec![Part::new(index, changes)] });
    }
    let start_line = program.start_line.map(|line| map.follow(line, Reach::OrNext));
    let mut plan = Plan { lines, start_line, hazards: Vec::new(), notes };
    plan.hazards = hazards::of_renumbering(outline, &references, &plan.program(dialect, program));
    Ok(plan)
}

/// The number that each line is to have.
fn new_numbers(outline: &Outline, Numbering { start, step, from, to, .. }: Numbering) -> Result<Vec<u16>, String> {
    let is_moved = |number: &u16| (from..=to).contains(number);
    let old = || outline.program.lines.iter().map(|line| line.number);
    let count = old().filter(is_moved).count() as u64;
    if step == 0 {
        return Err("the step must be 1 or more".into());
    }
    let Some(steps) = count.checked_sub(1) else { return Err("there is no line in that range".into()) };
    let (last, highest) = (u64::from(start) + steps * u64::from(step), outline.dialect.highest_line);
    if last > highest.into() {
        return Err(format!("the last line would be {last}, but the machine's highest is {highest}"));
    }
    let below = from.checked_sub(1).and_then(|number| outline.line_up_to(number)).filter(|&below| below >= start);
    let above = to.checked_add(1).and_then(|number| outline.line_from(number)).filter(|&above| last >= above.into());
    if let Some(neighbour) = below.or(above) {
        let new = if steps == 0 { format!("number {start}") } else { format!("numbers {start} to {last}") };
        return Err(format!("the new {new} would reach or pass line {neighbour}, which keeps its own"));
    }
    let mut fresh = (start..=u16::MAX).step_by(step.into());
    Ok(old().map(|number| if is_moved(&number) { fresh.next().unwrap_or(number) } else { number }).collect())
}

/// From old numbers to new ones, whether or not a line has them.
struct NumberMap<'a> {
    outline: &'a Outline<'a>,
    new_of: BTreeMap<u16, u16>,
    old_of: BTreeMap<u16, u16>,
}

impl<'a> NumberMap<'a> {
    fn new(outline: &'a Outline, numbers: &[u16]) -> Self {
        let pairs = || outline.program.lines.iter().map(|line| line.number).zip(numbers.iter().copied());
        Self { outline, new_of: pairs().collect(), old_of: pairs().map(|(old, new)| (new, old)).collect() }
    }

    /// A number that will lead where this one did: to the same line, or to none. One that names no line stays if it can.
    fn follow(&self, number: u16, reach: Reach) -> u16 {
        let before = reach.line(self.outline, number);
        let after = match reach {
            Reach::Exact => self.old_of.get(&number),
            Reach::OrNext => self.old_of.range(number..).next().map(|(_, old)| old),
            Reach::OrPrevious => self.old_of.range(..=number).next_back().map(|(_, old)| old),
        };
        match before {
            _ if before == after.copied() && !self.outline.has_line(number) => number,
            Some(line) => self.new_of[&line],
            None if reach == Reach::OrPrevious => 0,
            None => self.unused_near(number),
        }
    }

    /// The first free number after that of the line which stood before this number.
    fn unused_near(&self, number: u16) -> u16 {
        let previous = self.new_of.range(..number).next_back().map_or(0, |(_, &new)| new);
        (previous..=u16::MAX).chain(0..previous).find(|free| !self.old_of.contains_key(free)).unwrap_or(number)
    }
}
