//! Parts a row of a listing from the notes and pictures beside it.

use crate::glyph::{self, GRAPHIC, Glyph};
use crate::statistics::argmax;

/// Glyphs that are so many pitches apart have more than one space between them.
const WIDE_GAP: f32 = 2.55;
/// A phrase that is more legible than this, but not enough to be kept, may be faint print and not a drawing.
const FAINTEST_PRINT: f32 = 0.5;

/// How many of a row's glyphs belong to the listing, whose type is proportional or not. With that goes the text of the
/// next phrase, if only its faintness keeps it out.
pub fn own_length(glyphs: &[Glyph], pitch: f32, is_proportional: bool, is_numbered: bool) -> (usize, Option<String>) {
    if !is_numbered && glyphs.iter().map(Glyph::chance).sum::<f32>() < 0.55 * glyphs.len() as f32 {
        return (0, None);
    }
    let glyphs = if is_proportional { glyphs } else { &glyphs[..fixed_pitch_length(glyphs, pitch)] };
    let mut length = 0;
    for phrase in glyphs.chunk_by(|one, next| next.x - one.x < WIDE_GAP * pitch) {
        let (before, rest) = glyphs.split_at(length);
        let is_quoted = quotes(before) % 2 == 1 && quotes(rest) > 0 || !is_numbered && quotes(rest) % 2 == 1;
        let is_other_type = (glyph::proportional(phrase) - f32::from(is_proportional)).abs() > 0.8 && phrase.len() > 2;
        let may_be_code = !is_other_type && !is_prose(before, phrase);
        let is_own = if before.is_empty() {
            is_numbered || !is_other_type && (is_quoted || legibility(phrase) > 0.6)
        } else {
            let is_number = is_numbered && before.len() <= 5;
            // The further off a phrase is, the likelier it is to be something else.
            let least = if phrase[0].x - before[length - 1].x > 5.0 * pitch { 0.85 } else { 0.6 };
            is_number
                || is_quoted && (!is_other_type || quotes(phrase) > 0)
                || may_be_code && legibility(phrase) > least
        };
        if !is_own {
            let is_faint = may_be_code && phrase.len() > 2 && legibility(phrase) > FAINTEST_PRINT;
            return (length, is_faint.then(|| text(phrase)));
        }
        length += phrase.len();
    }
    (length, None)
}

/// How many glyphs come before a note in proportional type, however close that stands.
fn fixed_pitch_length(glyphs: &[Glyph], pitch: f32) -> usize {
    let evidence = |start: usize| glyphs[start..].iter().map(|glyph| glyph.proportional - 0.5).sum::<f32>();
    let start = argmax((0..glyphs.len()).map(evidence));
    // The network sees a change of type only to within a word, so the note begins at the widest gap near there.
    let near = start.saturating_sub(3).max(1)..glyphs.len().min(start + 3);
    let start = near.start + argmax(near.clone().map(|at| glyphs[at].x - glyphs[at - 1].x));
    let is_apart = || glyphs[start].x - glyphs[start - 1].x > 1.5 * pitch;
    let is_note = near.contains(&start)
        && (evidence(start) > 1.5 && is_worded(&glyphs[start..]) || evidence(start) > 4.0 && is_apart());
    if is_note { start } else { glyphs.len() }
}

/// Near 1 for print, and low for what the network has made of a drawing.
fn legibility(glyphs: &[Glyph]) -> f32 {
    let chance = |glyph: &Glyph| if glyph.character == GRAPHIC { 0.0 } else { glyph.chance() };
    glyphs.iter().map(chance).sum::<f32>() / glyphs.len() as f32
}

/// Whether some glyphs are words, beside or below a line that has no open string, remark or data to hold them.
pub fn is_prose(line: &[Glyph], glyphs: &[Glyph]) -> bool {
    let text = text(line).to_uppercase();
    is_worded(glyphs) && quotes(line).is_multiple_of(2) && !["'", "REM", "DATA"].iter().any(|word| text.contains(word))
}

/// Whether some glyphs are mostly small letters, with none of the signs of a program.
pub fn is_worded(glyphs: &[Glyph]) -> bool {
    glyphs.iter().filter(|glyph| glyph.character.is_lowercase()).count() * 5 > glyphs.len() * 2
        && !text(glyphs).contains(['=', '"', '$'])
}

pub fn quotes(glyphs: &[Glyph]) -> usize {
    glyphs.iter().filter(|glyph| glyph.character == '"').count()
}

fn text(glyphs: &[Glyph]) -> String {
    glyphs.iter().map(|glyph| glyph.character).collect()
}
