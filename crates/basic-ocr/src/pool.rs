//! Lets the glyphs of a page that look alike settle one another's doubts.
//!
//! The network knows many typefaces, and in some a `5` is just like another's `S`. But a listing has only one, so the
//! glyphs that were read beyond doubt show what each character looks like here, and the rest are held against those.

use std::collections::BTreeMap;

use ndarray::{Array1, Array2, Axis};

use crate::glyph::{GRAPHIC, Glyph, character};
use crate::row::PrintedRow;
use crate::statistics::{argmax, median};
use crate::strip::Strip;

/// A glyph is an example of its character above this probability.
const SURE: f32 = 0.9;
const FEWEST_EXAMPLES: usize = 3;
/// The rows of a strip that a glyph is compared by: a capital's, and a descender's.
const ROWS: std::ops::Range<usize> = 6..28;
/// How far a glyph is moved to either side, and up and down, to find its best fit.
const SHIFTS: [[f32; 2]; 21] = {
    let (mut shifts, mut at) = ([[0.0; 2]; 21], 0);
    while at < shifts.len() {
        shifts[at] = [(at / 3) as f32 * 0.8 - 2.4, (at % 3) as f32 - 1.0];
        at += 1;
    }
    shifts
};
const UNSHIFTED: usize = 10;

/// How steeply a character's likelihood falls as a glyph gets less like its examples.
const STEEPNESS: f32 = 10.0;
/// The network's odds are raised by this, so that the examples can overrule it even where it is sure.
const BENEFIT_OF_DOUBT: f32 = 0.001;
/// The examples' share in a glyph's final probabilities. The rest stays the network's, so that a disagreement shows.
const SHARE: f32 = 0.9;

/// Weighs each glyph's odds by how like it is to each character's examples on the page.
pub fn pool(rows: &mut [&mut PrintedRow]) {
    let Some(first) = rows.first() else { return };
    let width = (first.pitch / first.strip.scale.across * if first.is_proportional { 0.7 } else { 0.95 })
        .clamp(6.0, 18.0) as usize;
    let patches: Vec<Array2<f32>> =
        rows.iter().flat_map(|row| row.glyphs.iter().map(|glyph| patches(&row.strip, glyph, width))).collect();
    let mut glyphs: Vec<&mut Glyph> = rows.iter_mut().flat_map(|row| &mut row.glyphs).collect();
    favour_capitals(&mut glyphs);

    let mut examples = BTreeMap::<usize, Vec<&Array2<f32>>>::new();
    for (glyph, own) in glyphs.iter().zip(&patches).filter(|(it, _)| it.chance() > SURE && it.character != GRAPHIC) {
        examples.entry(glyph.class()).or_default().push(own);
    }
    examples.retain(|_, own| own.len() >= FEWEST_EXAMPLES);
    let classes: Vec<usize> = examples.keys().copied().collect();
    let templates: Vec<Array1<f32>> = examples.values().map(|own| template(own)).collect();
    let Ok(templates) = ndarray::stack(Axis(1), &templates.iter().map(|it| it.view()).collect::<Vec<_>>()) else {
        return;
    };
    let distances: Vec<Array1<f32>> = patches
        .iter()
        .map(|own| own.dot(&templates).fold_axis(Axis(0), 2.0_f32, |least, fit| least.min(1.0 - fit)))
        .collect();
    let own_distance =
        |(glyph, distances): (&&mut Glyph, &Array1<f32>)| Some(distances[classes.binary_search(&glyph.class()).ok()?]);
    let usual = median(glyphs.iter().zip(&distances).filter_map(own_distance)).unwrap_or(1.0).max(0.01);
    for (glyph, distances) in glyphs.iter_mut().zip(&distances).filter(|(it, _)| !it.may_be_graphic()) {
        weigh(glyph, &classes, distances, usual);
    }
}

/// Weighs one glyph by its distances from the examples of some classes, where a glyph's usual distance from its own is known.
fn weigh(glyph: &mut Glyph, classes: &[usize], distances: &Array1<f32>, usual: f32) {
    // A character that has no examples is taken to fit a little worse than most do, unless none fits that well.
    let nearest = distances.fold(2.0_f32, |least, &it| least.min(it));
    let unknown = nearest.max(3.0 * usual);
    let likelihood = |distance: f32| ((distance + usual) / (nearest + usual)).powf(-STEEPNESS);
    glyph.reweigh(SHARE, |class, chance| match classes.binary_search(&class) {
        Ok(at) => (chance + BENEFIT_OF_DOUBT) * likelihood(distances[at]),
        Err(_) => chance * likelihood(unknown),
    });
    // A glyph that is unlike its character's examples has been damaged, and one of the rarest may well be a graphic.
    let is_odd = match classes.binary_search(&glyph.class()) {
        Ok(at) => distances[at] > 2.2 * usual + 0.04,
        Err(_) => "[]{}|\\_~`".contains(glyph.character),
    };
    if is_odd {
        glyph.chances.iter_mut().for_each(|chance| *chance *= 0.65);
    }
}

/// Most listings have no small letters, and in those a `u` is a U, and an `l` is a typewriter's 1.
fn favour_capitals(glyphs: &mut [&mut Glyph]) {
    let count = |letters: &str| glyphs.iter().filter(|glyph| letters.contains(glyph.character)).count();
    if count("adeghnr") * 30 < count("ADEGHNR") {
        for glyph in glyphs {
            glyph.identify('l', '1');
            "cosuvwxz".chars().for_each(|small| glyph.identify(small, small.to_ascii_uppercase()));
            glyph.reweigh(
                1.0,
                |class, chance| if character(class).is_ascii_lowercase() { chance / 20.0 } else { chance },
            );
        }
    }
}

/// A glyph's pixels at each shift, less their mean and of length 1, so that a product of two is their correlation.
fn patches(strip: &Strip, glyph: &Glyph, width: usize) -> Array2<f32> {
    let (left, columns) = (strip.column(glyph.x) - width as f32 / 2.0, strip.columns());
    let mut values = Vec::with_capacity(SHIFTS.len() * width * ROWS.len());
    for [across, down] in SHIFTS {
        let rows = (ROWS.start as f32 + down) as usize..(ROWS.end as f32 + down) as usize;
        for x in (0..width).map(|x| (left + across + x as f32).max(0.0)) {
            let column = |x: usize| &columns[x.min(columns.len() - 1)][rows.clone()];
            let between = column(x as usize).iter().zip(column(x as usize + 1));
            values.extend(between.map(|(own, next)| own + (next - own) * x.fract()));
        }
    }
    values.chunks_mut(width * ROWS.len()).for_each(normalise);
    Array2::from_shape_vec((SHIFTS.len(), width * ROWS.len()), values).expect("sized so")
}

fn normalise(values: &mut [f32]) {
    let mean = values.iter().sum::<f32>() / values.len() as f32;
    let length = values.iter().map(|value| (value - mean).powi(2)).sum::<f32>().sqrt().max(1e-3);
    values.iter_mut().for_each(|value| *value = (*value - mean) / length);
}

/// The mean of some examples, each shifted to where it fits the others best.
fn template(examples: &[&Array2<f32>]) -> Array1<f32> {
    let mean = |shift: &dyn Fn(&Array2<f32>) -> usize| {
        let mut sum = vec![0.0; examples[0].ncols()];
        for example in examples.iter().take(60) {
            sum.iter_mut().zip(example.row(shift(example))).for_each(|(sum, value)| *sum += value);
        }
        normalise(&mut sum);
        Array1::from(sum)
    };
    (0..2).fold(mean(&|_| UNSHIFTED), |so_far, _| mean(&|example| argmax(example.dot(&so_far))))
}
