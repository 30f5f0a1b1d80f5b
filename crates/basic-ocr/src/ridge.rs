//! Follows each row of print along its ridge of ink.

use crate::ink::strokes;
use crate::plane::Plane;
use crate::scale::CAPITAL;
use crate::statistics::median;

/// Ridges are looked for at half the size, in every so many columns.
const STEP: usize = 2;
/// How far a ridge may move up or down from one point to the next, in those half-size pixels.
const DRIFT: f32 = 1.6;
/// So many points together may be missing: the space between two words, but not a gutter.
const LONGEST_GAP: usize = 4;
/// The least density of strokes on a ridge.
const FAINTEST: f32 = 0.008;
/// A row's course is smoothed over about this distance, since quotes, commas and small letters pull its ridge aside.
const SMOOTHING: f32 = 7.0 * CAPITAL;

/// The middle of a stretch of print.
#[derive(Clone, Debug)]
pub struct Ridge {
    /// From left to right, and never empty.
    points: Vec<(f32, f32)>,
    /// That of the rows around it, by which it goes on past its ends.
    slope: f32,
}

impl Ridge {
    pub fn left(&self) -> f32 {
        self.points[0].0
    }

    pub fn right(&self) -> f32 {
        self.points[self.points.len() - 1].0
    }

    /// How far down the page the row is at `x`.
    pub fn y(&self, x: f32) -> f32 {
        let near = x.clamp(self.left(), self.right());
        let first_guess = self.fit(near, |_| 1.0);
        let closeness =
            |(own, y): (f32, f32)| 1.0 / (1.0 + ((y - first_guess - (own - near) * self.slope) / 1.2).powi(2));
        self.fit(near, closeness) + (x - near) * self.slope
    }

    /// The weighted mean of the points near `x`, each carried there along the slope.
    fn fit(&self, x: f32, trust: impl Fn((f32, f32)) -> f32) -> f32 {
        let (mut sum, mut weights) = (0.0, 0.0);
        for &(own, y) in &self.points {
            let weight = trust((own, y)) / (1.0 + ((own - x) / SMOOTHING).powi(4));
            (sum, weights) = (sum + weight * (y + (x - own) * self.slope), weights + weight);
        }
        sum / weights
    }

    /// Whether another ridge carries this one on to the right.
    pub fn leads_to(&self, next: &Self) -> bool {
        let is_near = (next.points[0].1 - self.points[self.points.len() - 1].1).abs() < 3.0 * CAPITAL;
        is_near && next.right() > self.right() && (self.y(next.left()) - next.y(next.left())).abs() < 0.45 * CAPITAL
    }

    /// Adds a ridge that carries this one on.
    pub fn extend(&mut self, next: &Self) {
        let right = self.right();
        self.points.extend(next.points.iter().filter(|point| point.0 > right));
    }

    /// What there is of it to the right of `x`.
    pub fn beyond(&self, x: f32) -> Self {
        let start = self.points.partition_point(|point| point.0 < x).min(self.points.len() - 1);
        Self { points: self.points[start..].to_vec(), slope: self.slope }
    }

    pub fn lowered(&self, distance: f32) -> Self {
        Self { points: self.points.iter().map(|&(x, y)| (x, y + distance)).collect(), slope: self.slope }
    }

    /// The slope of a ridge that is long enough to have one of its own.
    fn own_slope(&self) -> Option<f32> {
        let pairs = self.points.iter().zip(&self.points[self.points.len() / 2..]);
        (self.right() - self.left() > 10.0 * CAPITAL).then(|| median(pairs.map(|(a, b)| (b.1 - a.1) / (b.0 - a.0))))?
    }
}

/// The ridges of a page whose capitals are about [`CAPITAL`] high, from top to bottom.
pub fn ridges(ink: &Plane) -> Vec<Ridge> {
    // A box as high as a capital has its peak in the middle of a row, whatever the shapes of the letters.
    let density = without_uprights(&strokes(ink).halved()).blurred(3, 3).blurred(4, 1);
    let (mut done, mut open) = (Vec::<Vec<(usize, f32)>>::new(), Vec::<Vec<(usize, f32)>>::new());
    for x in (0..density.width).step_by(STEP) {
        done.extend(open.extract_if(.., |points| x - points[points.len() - 1].0 > STEP * (LONGEST_GAP + 1)));
        for y in peaks(&density, x) {
            let distance = |points: &Vec<(usize, f32)>| {
                let recent = &points[points.len().saturating_sub(8)..];
                (recent.iter().map(|point| point.1).sum::<f32>() / recent.len() as f32 - y).abs()
            };
            let free =
                open.iter_mut().filter(|points| points[points.len() - 1].0 < x && distance(points) < 1.5 * DRIFT);
            match free.min_by(|one, other| distance(one).total_cmp(&distance(other))) {
                Some(points) => points.push((x, y)),
                None => open.push(vec![(x, y)]),
            }
        }
    }
    let whole_size = |&(x, y): &(usize, f32)| (x as f32 * 2.0 + 0.5, y * 2.0 + 0.5);
    let long = done.iter().chain(&open).filter(|points| points.len() > 3);
    let mut ridges: Vec<Ridge> =
        long.map(|it| Ridge { points: it.iter().map(whole_size).collect(), slope: 0.0 }).collect();
    ridges.sort_by(|one, other| one.points[0].1.total_cmp(&other.points[0].1));
    let slopes: Vec<(f32, f32)> = ridges.iter().filter_map(|it| Some((it.points[0].1, it.own_slope()?))).collect();
    for ridge in &mut ridges {
        let at = slopes.partition_point(|slope| slope.0 < ridge.points[0].1);
        ridge.slope = median(slopes[at.saturating_sub(6)..].iter().take(13).map(|slope| slope.1)).unwrap_or(0.0);
    }
    ridges
}

/// Takes out the rules between columns, which would carry a ridge across the gutter.
fn without_uprights(strokes: &Plane) -> Plane {
    let uprights = strokes.filtered(1, 0, f32::max).filtered(0, 14, f32::min).filtered(0, 14, f32::max);
    Plane::new(strokes.width, strokes.height, |x, y| (strokes.at(x, y) - uprights.at(x, y)).max(0.0))
}

/// Where a column of the density has a clear maximum, to a fraction of a pixel.
fn peaks(density: &Plane, x: usize) -> impl Iterator<Item = f32> {
    (1..density.height.saturating_sub(1)).filter_map(move |y| {
        let [above, own, below] = [y - 1, y, y + 1].map(|y| density.at(x, y));
        let near = (y.saturating_sub(3)..density.height.min(y + 4)).map(|y| density.at(x, y));
        let is_peak = own > FAINTEST && own > above && near.clone().all(|other| other <= own);
        is_peak.then(|| y as f32 + (above - below) / (2.0 * (above + below - 2.0 * own)))
    })
}
