//! Sorts a page's line numbers into stacks: those that stand one below another, in one size of type.

use crate::glyph;
use crate::scale::CAPITAL;
use crate::statistics::median;
use crate::survey::Mark;

/// How many characters a number may stand aside from those above it.
const WANDER: f32 = 3.2;
/// So many numbers show the size of their type.
const SAMPLE: usize = 5;

/// The stacks of some marks, which are in order from the top of the page.
pub fn stacks(marks: &[Mark]) -> Vec<Vec<&Mark>> {
    let reach = WANDER * pitch(&Vec::from_iter(marks)).max(0.7 * CAPITAL);
    let mut stacks = Vec::<Vec<&Mark>>::new();
    for mark in marks {
        // Numbers may be aligned at either end.
        let offset = |other: &&Mark| {
            (other.digits.start - mark.digits.start).abs().min((other.digits.end - mark.digits.end).abs())
        };
        let is_above = |stack: &&mut Vec<&Mark>| median(stack.iter().rev().take(SAMPLE).map(offset)) < Some(reach);
        match stacks.iter_mut().filter(is_above).max_by_key(|stack| stack.len()) {
            Some(stack) => stack.push(mark),
            None => stacks.push(vec![mark]),
        }
    }
    // A number here and there, or out of all order, is part of a line or of the prose.
    let rises = |stack: &[&Mark]| stack.windows(2).filter(|pair| pair[0].number < pair[1].number).count();
    stacks.retain(|stack| {
        rises(stack) * 2 >= stack.len() && median(stack.iter().map(|mark| mark.clarity())) > Some(0.25)
    });
    stacks.iter().flat_map(|stack| by_type(stack)).collect()
}

/// Cuts a stack at each gap below which the type is another.
fn by_type<'a>(stack: &[&'a Mark]) -> Vec<Vec<&'a Mark>> {
    let mut parts = Vec::<Vec<&Mark>>::new();
    for (at, &mark) in stack.iter().enumerate() {
        let below = &stack[at..stack.len().min(at + SAMPLE)];
        let is_other = |part: &[&Mark]| {
            let above = &part[part.len().saturating_sub(SAMPLE)..];
            mark.y - above[above.len() - 1].y > 3.5 * CAPITAL
                && above.len().min(below.len()) > 2
                && [&below[..2], below].iter().all(|below| !is_alike(pitch(above), pitch(below)))
        };
        match parts.last_mut() {
            Some(part) if !is_other(part) => part.push(mark),
            _ => parts.push(vec![mark]),
        }
    }
    parts
}

/// Whether two pitches may be those of one type.
pub fn is_alike(pitch: f32, other: f32) -> bool {
    pitch.max(other) < 1.2 * pitch.min(other)
}

pub fn pitch(marks: &[&Mark]) -> f32 {
    glyph::pitch(marks.iter().map(|mark| &mark.glyphs[..]))
}
