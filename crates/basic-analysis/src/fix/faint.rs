//! What a reader of pictures was unsure of, where the grammar cannot help it.

use basic_syntax::Terminal;

use super::{Doubt, FixedLine, Scan};
use crate::reading::{LineReading, Page};

/// A character of a string is doubted below this probability.
const CLEAR: f32 = 0.7;
/// Another is proposed in its place above this one.
const LEAST_RIVAL: f32 = 0.03;

/// What to say of the least clear character in a line's strings and data, if it is in doubt, and what else the
/// line, whose text this is, may then be.
pub(super) fn unclear_character(page: &Page, line: &LineReading, text: &str) -> Option<(String, Vec<String>)> {
    let remark = line.tokens.iter().find(|token| token.terminal() == Some(Terminal::Remark));
    let is_text = |at: &usize| !line.tokens.iter().any(|token| token.glyphs().contains(at));
    let places = (line.number_token.end..remark.map_or(line.end, |token| token.start)).filter(is_text);
    // A small letter and its capital may have one shape, and either will do in a message.
    let chance = |choices: &[(char, f32)]| -> f32 {
        choices.iter().filter(|choice| choice.0.eq_ignore_ascii_case(&choices[0].0)).map(|choice| choice.1).sum()
    };
    let read = places.filter_map(|at| Some((at, page.alternatives(at).filter(|choices| !choices.is_empty())?)));
    let (at, choices) = read.min_by(|one, other| chance(one.1).total_cmp(&chance(other.1)))?;
    if chance(choices) >= CLEAR {
        return None;
    }
    let (own, before, word) = (choices[0].0, page.word_before(at), page.word_around(at));
    let place = if word.len() > 1 { format!(" in `{word}`") } else { String::new() };
    // The character is found again in the line by its word, or by the letters before it.
    let after = word.get(before.len()..).and_then(|rest| rest.strip_prefix(own)).unwrap_or_default();
    let spelled = |character: char| format!("{before}{character}{after}");
    let rivals = || choices[1..].iter().filter(|rival| rival.1 > LEAST_RIVAL).map(|rival| rival.0);
    let is_found = text.matches(&spelled(own)).count() == 1;
    let readings = rivals().filter(|_| is_found).map(|rival| text.replace(&spelled(own), &spelled(rival))).collect();
    let other = rivals().next().map_or(String::new(), |rival| format!(", and may be `{rival}`"));
    Some((format!("the `{own}`{place} is not clear{other}"), readings))
}

/// The doubt about a line's graphics and inverse characters, which a reader of pictures sees but cannot name.
pub(super) fn graphics(page: &Page, line: &LineReading, fixed: &FixedLine) -> Option<Doubt> {
    let is_unread = |at: &usize| page.alternatives(*at).is_some_and(<[_]>::is_empty);
    let message = match (line.number_token.end..line.end).filter(is_unread).count() {
        0 => return None,
        1 => "a graphics or inverse character cannot be read, and stands as `?`".to_owned(),
        count => format!("{count} graphics or inverse characters cannot be read, and stand as `?`"),
    };
    Some(Doubt::warning(fixed, "graphics", message, Vec::new()))
}

/// The doubt about faint print that was left out beside one of a line's rows.
pub(super) fn lost_end(scan: &Scan, line: &FixedLine) -> Option<Doubt> {
    let (row, end) = line.rows.iter().find_map(|row| Some((row, scan.rows()[row - 1].faint_end.as_ref()?)))?;
    let reading = (line.rows.last() == Some(row)).then(|| format!("{} {end}", line.text));
    let message = format!("something faint after a gap was left out; it looks like `{end}`");
    Some(Doubt::warning(line, "faint", message, Vec::from_iter(reading)))
}
