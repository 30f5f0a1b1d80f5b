//! Makes glyphs of the network's frames, by greedy CTC decoding.

use crate::glyph::{BLANK, Glyph, SPACE, character};
use crate::network::{self, Frame, STRIDE};
use crate::statistics::argmax;
use crate::strip::Strip;

/// Reads a strip, which may be known to be in type of a fixed pitch.
pub fn glyphs(strip: &Strip, pitch: Option<f32>) -> Vec<Glyph> {
    let frames = network::frames(strip);
    let mut glyphs = best_path(strip, &frames);
    if let Some(pitch) = pitch {
        one_to_a_cell(&mut glyphs, pitch);
        let missed: Vec<Glyph> = glyphs.windows(2).filter_map(|pair| missed(strip, &frames, pair, pitch)).collect();
        glyphs.extend(missed);
        glyphs.sort_by(|one, other| one.x.total_cmp(&other.x));
    }
    glyphs
}

/// A glyph for each run of frames that agree.
fn best_path(strip: &Strip, frames: &[Frame]) -> Vec<Glyph> {
    let classes: Vec<usize> = frames.iter().map(likeliest).collect();
    let (mut glyphs, mut start, mut follows_space) = (Vec::<Glyph>::new(), 0, false);
    for run in classes.chunk_by(|one, next| one == next) {
        let (class, own) = (run[0], &frames[start..start + run.len()]);
        if class > SPACE {
            let weights = || own.iter().map(|frame| frame.chances[class]);
            let offset =
                weights().zip(0_u16..).map(|(weight, at)| weight * f32::from(at)).sum::<f32>() / weights().sum::<f32>();
            let Frame { chances, proportional } = own[argmax(weights())];
            let x = strip.x((start as f32 + offset + 0.5) * STRIDE as f32);
            let glyph = Glyph { character: character(class), x, chances, proportional, follows_space };
            match glyphs.last_mut() {
                // A glyph that is in doubt may be read as one thing in one frame and as another in the next.
                Some(last) if classes[start - 1] > SPACE && last.is_rival(&glyph) => last.merge(&glyph),
                _ => glyphs.push(glyph),
            }
        }
        follows_space = class == SPACE || class == BLANK && follows_space;
        start += run.len();
    }
    glyphs
}

/// Makes one glyph of any that share a cell of fixed-pitch type, where a wide letter has been read twice.
fn one_to_a_cell(glyphs: &mut Vec<Glyph>, pitch: f32) {
    glyphs.dedup_by(|next, kept| {
        let is_same_cell = next.x - kept.x < 0.56 * pitch;
        if is_same_cell && next.chance() > kept.chance() {
            *kept = Glyph { follows_space: kept.follows_space, ..next.clone() };
        }
        is_same_cell
    });
}

/// The class of a frame. Where several characters share the odds, they count together against the blank.
fn likeliest(frame: &Frame) -> usize {
    let inked = &frame.chances[SPACE + 1..];
    if inked.iter().sum::<f32>() > 0.4 {
        SPACE + 1 + argmax(inked.iter().copied())
    } else {
        argmax(frame.chances[..=SPACE].iter().copied())
    }
}

/// The best guess for a cell between two glyphs that has ink and was read as none. It is doubted, where a space would not be.
fn missed(strip: &Strip, frames: &[Frame], pair: &[Glyph], pitch: f32) -> Option<Glyph> {
    let (cells, x) = ((pair[1].x - pair[0].x) / pitch, (pair[0].x + pair[1].x) / 2.0);
    let ink = |x: f32| strip.ink(x - 0.25 * pitch..x + 0.25 * pitch);
    if !(1.7..2.4).contains(&cells) || ink(x) < 0.3 * ink(pair[0].x).max(ink(pair[1].x)).max(0.3) {
        return None;
    }
    let Frame { chances, proportional } = *frames.get(strip.column(x) as usize / STRIDE)?;
    let glyph = Glyph { character: ' ', x, chances, proportional, follows_space: false };
    Some(Glyph { character: character(glyph.class()), ..glyph })
}

/// Adds a graphics character for each cell of a string that has ink and was read as none. The network passes over
/// rules, and a Commodore's lines and corners look just like them.
pub fn with_lines_in_strings(glyphs: Vec<Glyph>, strip: &Strip, pitch: f32) -> Vec<Glyph> {
    let (mut all, mut is_quoted) = (Vec::<Glyph>::new(), false);
    for glyph in glyphs {
        if let Some(left) = all.last().map(|last| last.x).filter(|_| is_quoted) {
            let cells = ((glyph.x - left) / pitch).round();
            let middles = (1..cells as u16).map(|cell| left + (glyph.x - left) * f32::from(cell) / cells);
            all.extend(middles.filter(|x| strip.has_line(x - 0.2 * pitch..x + 0.2 * pitch)).map(Glyph::graphic));
        }
        is_quoted ^= glyph.character == '"';
        all.push(glyph);
    }
    all
}
