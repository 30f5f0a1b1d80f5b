//! A first look at a page in one pose: its rows, and those of them that begin with a line's number.

use std::ops::Range;

use image::GrayImage;
use rayon::prelude::*;

use crate::decode::glyphs;
use crate::glyph::{self, Glyph};
use crate::head::Head;
use crate::ink::ink;
use crate::plane::Plane;
use crate::pose::Pose;
use crate::ridge::{Ridge, ridges};
use crate::scale::{CAPITAL, Scale};
use crate::statistics::median;
use crate::strip::Strip;

/// How much of each row is read: symbols in the margin, a number and a keyword.
const START: f32 = 13.0 * CAPITAL;
/// The most ridges that are read, the longest first. That bounds the time for a picture that is all texture.
const MOST_ROWS: usize = 700;

pub struct Survey {
    pub pose: Pose,
    pub ink: Plane,
    pub ridges: Vec<Ridge>,
    /// From top to bottom.
    pub marks: Vec<Mark>,
    /// How many characters were read beyond doubt, numbered or not.
    pub legible: usize,
}

/// A line's number on the page.
#[derive(Clone)]
pub struct Mark {
    /// The index of its ridge.
    pub ridge: usize,
    pub number: u32,
    /// The middles of its first and last digits.
    pub digits: Range<f32>,
    pub y: f32,
    /// Its height, in capitals of a strip.
    pub scale: f32,
    /// The row's glyphs, from its number on.
    pub glyphs: Vec<Glyph>,
}

impl Mark {
    /// From 0 to 1, and near 1 only if all of it was read with ease.
    pub fn clarity(&self) -> f32 {
        (self.glyphs.iter().map(Glyph::chance).sum::<f32>() / self.glyphs.len() as f32).powi(4)
    }
}

impl Survey {
    pub fn new(image: &GrayImage, pose: Pose) -> Self {
        let ink = ink(&pose.light(image));
        let ridges = ridges(&ink);
        // A short ridge may be a number that stands well apart from its line.
        let is_row = |ridge: &Ridge| {
            let is_near = |next: &Ridge| (next.left() - ridge.right()).abs() < START / 2.0 && ridge.leads_to(next);
            ridge.right() - ridge.left() > 3.5 * CAPITAL || ridges.iter().any(is_near)
        };
        let mut longest: Vec<usize> = (0..ridges.len()).collect();
        longest.sort_by_key(|&index| (ridges[index].left() - ridges[index].right()) as i32);
        let rows: Vec<usize> = longest.into_iter().take(MOST_ROWS).filter(|&index| is_row(&ridges[index])).collect();
        let (counts, found): (Vec<usize>, Vec<Option<Mark>>) =
            rows.par_iter().map(|&index| look(&ink, &ridges[index], index)).unzip();
        let mut marks = Vec::<Mark>::new();
        for mark in found.into_iter().flatten() {
            let is_same = |other: &Mark| {
                (other.y - mark.y).abs() < 0.7 * CAPITAL && (other.digits.end - mark.digits.end).abs() < 3.0 * CAPITAL
            };
            if !marks.iter().any(is_same) {
                marks.push(mark);
            }
        }
        marks.sort_by(|one, other| one.y.total_cmp(&other.y));
        Self { pose, ink, ridges, marks, legible: counts.iter().sum() }
    }

    /// About how many lines it shows, counting only numbers that have another near below, and those by their clarity.
    pub fn score(&self) -> f32 {
        let is_above = |mark: &Mark, other: &Mark| {
            (1.0..12.0 * CAPITAL).contains(&(other.y - mark.y))
                && (other.digits.end - mark.digits.end).abs() < 1.5 * CAPITAL
        };
        self.marks.iter().filter(|mark| self.marks.iter().any(|other| is_above(mark, other))).map(Mark::clarity).sum()
    }

    /// A better pose, if the numbers show that the listing's letters are not of the size that was taken.
    pub fn better_pose(&self) -> Option<Pose> {
        let scale = median(self.marks.iter().map(|mark| mark.scale)).filter(|_| self.score() > 0.2)?;
        let pitch = glyph::pitch(self.marks.iter().map(|mark| &mark.glyphs[..]));
        let is_proportional = glyph::proportional(self.marks.iter().flat_map(|mark| &mark.glyphs)) > 0.5;
        let stretch =
            if is_proportional { 1.0 } else { (scale / Scale::for_pitch(pitch, scale).across).clamp(0.6, 1.6) };
        let pose = Pose { capital: self.pose.capital * scale, stretch: self.pose.stretch * stretch, ..self.pose };
        ((scale - 1.0).abs() > 0.2 || (stretch - 1.0).abs() > 0.2).then_some(pose)
    }
}

/// Reads the start of a row. Gives how many letters there are beyond doubt, and its number if it has one.
fn look(ink: &Plane, ridge: &Ridge, index: usize) -> (usize, Option<Mark>) {
    let span = ridge.left() - CAPITAL..ridge.left() + START;
    let height = Strip::cut(ink, ridge, span.clone(), Scale::even(1.0)).letter_height(ridge.left()..ridge.right());
    let strip = Strip::cut(ink, ridge, span, Scale::even((height / CAPITAL).clamp(0.75, 1.45)));
    let mut glyphs = glyphs(&strip, None);
    let legible = glyphs.iter().filter(|glyph| glyph.chance() > 0.97 && glyph.character.is_alphabetic()).count();
    let mark = Head::of(&glyphs).map(|head| {
        let digits = glyphs[head.digits.start].x..glyphs[head.digits.end - 1].x;
        let scale = strip.letter_height(digits.start - CAPITAL / 2.0..digits.end + CAPITAL / 2.0) / CAPITAL;
        Mark {
            ridge: index,
            number: head.number,
            y: ridge.y(digits.start),
            digits,
            scale,
            glyphs: glyphs.split_off(head.digits.start),
        }
    });
    (legible, mark)
}
