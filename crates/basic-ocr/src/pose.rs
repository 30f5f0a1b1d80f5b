//! How a page lies in its picture: its turn, its skew, and the size of its letters.

use std::f32::consts::FRAC_PI_2;

use image::GrayImage;

use crate::ink::{ink, is_negative, strokes};
use crate::plane::Plane;
use crate::scale::CAPITAL;
use crate::statistics::argmax;

/// The longest side of the reduced picture in which skew and the paper's shade are looked for.
const OVERVIEW: u32 = 1200;
/// The longest side of the largest picture in which letters are measured, and of that in which they are read. These
/// bound the time that a page takes.
const LARGEST_MEASURED: u32 = 2600;
const LARGEST_READ: f32 = 5000.0;
/// How many degrees a page may be askew.
const MOST_SKEW: f32 = 20.0;
/// The heights that are measured in each of a series of halved pictures.
const HEIGHTS: std::ops::Range<usize> = 5..18;
/// Bins of the histogram of heights, from one height to its double.
const BINS_PER_OCTAVE: f32 = 8.0;

/// How to turn and scale a picture so that its rows are level and its capitals as high as the network likes them.
#[derive(Clone, Copy, Debug)]
pub struct Pose {
    pub is_negative: bool,
    /// The angle of the rows in the picture, clockwise, in radians.
    pub angle: f32,
    /// The height of a capital in the picture.
    pub capital: f32,
    /// How much wider the letters are to be made.
    pub stretch: f32,
}

impl Pose {
    /// The pose that levels the rows of a page that lies some quarter turns round. The size of its letters is left open.
    pub fn level(image: &GrayImage, is_negative: bool, quarters: u8) -> Self {
        let pose = Self { is_negative, angle: f32::from(quarters) * FRAC_PI_2, capital: CAPITAL, stretch: 1.0 };
        let ink = ink(&pose.positive(overview(image)));
        let skew = if quarters.is_multiple_of(2) { skew(&ink) } else { -skew(&ink.transposed()) };
        Self { angle: pose.angle + skew, ..pose }
    }

    /// This pose with each of the commonest sizes of letters in the picture, the commonest first.
    pub fn sizes(self, image: &GrayImage) -> Vec<Self> {
        let mut side = image.width().max(image.height()).div_ceil(LARGEST_MEASURED) as f32;
        let mut light = Self { capital: CAPITAL * side, ..self }.light(image);
        let (mut bins, mut least) = ([0.0_f32; 12 * BINS_PER_OCTAVE as usize], HEIGHTS.start as f32);
        while light.width.min(light.height) > HEIGHTS.start {
            for height in bands(&strokes(&ink(&light))).into_iter().filter(|&height| height >= least) {
                let bin = ((height * side).log2() * BINS_PER_OCTAVE).round() as usize;
                for (bin, weight) in bins.iter_mut().skip(bin - 1).zip([0.6, 1.0, 0.6]) {
                    *bin += weight / height;
                }
            }
            (light, side, least) = (light.halved(), side * 2.0, HEIGHTS.end as f32 / 2.0);
        }
        let (mut poses, commonest) = (Vec::new(), bins[argmax(bins)]);
        while poses.len() < 3 && bins[argmax(bins)] > commonest / 12.0 {
            let bin = argmax(bins);
            poses.push(Self { capital: (bin as f32 / BINS_PER_OCTAVE).exp2(), ..self });
            bins.iter_mut().skip(bin.saturating_sub(3)).take(7).for_each(|near| *near = 0.0);
        }
        poses
    }

    /// The picture so turned and scaled, with dark print.
    pub fn light(self, image: &GrayImage) -> Plane {
        let (width, height) = (image.width() as f32, image.height() as f32);
        let down = (self.capital / CAPITAL).max(width.max(height) / LARGEST_READ);
        let across = down / self.stretch;
        let side = (down.min(across) * 1.15).min(width.min(height)).max(1.0) as usize;
        let source = self.positive(Plane::of(image, side));
        let (sine, cosine) = self.angle.sin_cos();
        let wide = (width * cosine.abs() + height * sine.abs()) / across;
        let high = (width * sine.abs() + height * cosine.abs()) / down;
        Plane::new(wide.ceil() as usize, high.ceil() as usize, |x, y| {
            let (x, y) = ((x as f32 + 0.5 - wide / 2.0) * across, (y as f32 + 0.5 - high / 2.0) * down);
            let (x, y) = (width / 2.0 + x * cosine - y * sine, height / 2.0 + x * sine + y * cosine);
            source.sample(x / side as f32 - 0.5, y / side as f32 - 0.5)
        })
    }

    fn positive(self, light: Plane) -> Plane {
        if self.is_negative { light.map(|value| 1.0 - value) } else { light }
    }
}

/// Whether a picture's print seems lighter than its paper.
pub fn seems_negative(image: &GrayImage) -> bool {
    is_negative(&overview(image))
}

fn overview(image: &GrayImage) -> Plane {
    let (long, short) = (image.width().max(image.height()), image.width().min(image.height()));
    Plane::of(image, long.div_ceil(OVERVIEW).min(short) as usize)
}

/// The angle along which the strokes add up to the sharpest rows.
fn skew(ink: &Plane) -> f32 {
    const BAND: usize = 12;
    let bands = profiles(&strokes(ink), BAND);
    let sharpness = |degrees: f32| {
        let rise = |band: usize| (band as f32 - bands.len() as f32 / 2.0) * BAND as f32 * degrees.to_radians().tan();
        let margin = rise(0).abs() as usize + 2;
        let mut sums = vec![0.0; ink.height + 2 * margin];
        for (band, profile) in bands.iter().enumerate() {
            let shifted = &mut sums[(margin as f32 - rise(band)).round() as usize..];
            shifted.iter_mut().zip(profile).for_each(|(sum, value)| *sum += value);
        }
        sums.windows(3).map(|near| (near[2] - near[0]).powi(2)).sum::<f32>()
    };
    let angles: Vec<f32> = (-100..=100).map(|step| step as f32 * MOST_SKEW / 100.0).collect();
    angles[argmax(angles.iter().map(|&degrees| sharpness(degrees) - degrees.abs() * 1e-6))].to_radians()
}

/// For each upright band of a plane, the sum of each of its rows.
fn profiles(plane: &Plane, width: usize) -> Vec<Vec<f32>> {
    let profile = |left: usize| (0..plane.height).map(|y| plane.row(y)[left..].iter().take(width).sum()).collect();
    (0..plane.width).step_by(width).map(profile).collect()
}

/// The heights of the level bands of strokes, each about five letters wide, that have paper above and below.
fn bands(strokes: &Plane) -> Vec<f32> {
    let mut heights = Vec::new();
    for profile in profiles(strokes, 56) {
        let near = |y: usize, reach: usize| profile[y.saturating_sub(reach)..].iter().take(2 * reach + 1).copied();
        let is_inked = |y: usize| profile[y] > 0.4 && profile[y] > 0.3 * near(y, 6).fold(0.0, f32::max);
        let inked: Vec<bool> = (0..profile.len()).map(is_inked).collect();
        let runs = inked.chunk_by(|one, next| one == next).filter(|run| run[0] && HEIGHTS.contains(&run.len()));
        heights.extend(runs.map(|run| run.len() as f32));
    }
    heights
}
