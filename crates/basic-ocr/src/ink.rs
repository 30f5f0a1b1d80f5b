//! Takes the paper away, whatever its colour and shade.

use crate::plane::Plane;

/// The paper is looked for in squares of this many pixels.
const SQUARE: usize = 4;
/// Whatever is dark over more than so many squares on each side is paper, or a picture, and not print.
const REACH: usize = 3;
/// Keeps the noise of black areas from counting as ink.
const GLARE: f32 = 0.08;
/// A stroke changes the ink by more than this, and the paper's grain by less.
const GRAIN: f32 = 0.04;

/// The share of the paper's light that each pixel has lost, for letters of up to about 20 pixels.
pub fn ink(light: &Plane) -> Plane {
    let lightest = light.blurred(1, 0).reduced(SQUARE, 0.0, f32::max);
    let paper = lightest.filtered(REACH, REACH, f32::max).filtered(REACH, REACH, f32::min);
    let place = |pixel: usize| (pixel as f32 + 0.5) / SQUARE as f32 - 0.5;
    Plane::new(light.width, light.height, |x, y| {
        let paper = paper.sample(place(x), place(y));
        (paper - light.at(x, y)).max(0.0) / (paper + GLARE)
    })
}

/// How much the ink changes from left to right. Every letter shows here, and a horizontal rule does not.
pub fn strokes(ink: &Plane) -> Plane {
    Plane::new(ink.width, ink.height, |x, y| ((ink.at(x, y) - ink.at(x.saturating_sub(1), y)).abs() - GRAIN).max(0.0))
}

/// Whether the print is lighter than the paper: print is what there is less of, wherever there is contrast.
pub fn is_negative(light: &Plane) -> bool {
    const SIDE: usize = 24;
    let sums = light.reduced(SIDE, 0.0, |sum, value| sum + value);
    let (least, most) = (light.reduced(SIDE, 1.0, f32::min), light.reduced(SIDE, 0.0, f32::max));
    let detail = strokes(light).reduced(SIDE, 0.0, |sum, value| sum + value);
    let lean =
        |at: usize| (sums.values[at] / (SIDE * SIDE) as f32 - (least.values[at] + most.values[at]) / 2.0).signum();
    (0..sums.values.len()).map(|at| lean(at) * detail.values[at]).sum::<f32>() < 0.0
}
