//! A row of print, cut out and straightened for the network.

use std::ops::Range;

use crate::plane::Plane;
use crate::ridge::Ridge;
use crate::scale::{HEIGHT, Scale};
use crate::statistics::quantile;

/// A row's course is worked out once in so many columns.
const COURSE_STEP: usize = 8;

/// Ink from 0 to about 1, column by column.
pub struct Strip {
    pub values: Vec<f32>,
    /// Where on the page its first column is.
    left: f32,
    pub scale: Scale,
}

impl Strip {
    /// Cuts a stretch of a row.
    pub fn cut(ink: &Plane, ridge: &Ridge, span: Range<f32>, scale: Scale) -> Self {
        let mut strip = Self { values: Vec::new(), left: span.start, scale };
        for start in (0..((span.end - span.start) / scale.across).max(1.0) as usize).step_by(COURSE_STEP) {
            let middle = ridge.y(strip.x((start + COURSE_STEP / 2) as f32));
            for column in start..start + COURSE_STEP {
                let x = strip.x(column as f32);
                let is_on_page = (0.0..ink.width as f32).contains(&x);
                let value = |row: usize| ink.sample(x, middle + (row as f32 + 0.5 - HEIGHT as f32 / 2.0) * scale.down);
                strip.values.extend((0..HEIGHT).map(|row| if is_on_page { value(row) } else { 0.0 }));
            }
        }
        strip.even_out();
        strip
    }

    /// Where on the page a column is.
    pub fn x(&self, column: f32) -> f32 {
        self.left + column * self.scale.across
    }

    /// Which column is at a place on the page.
    pub fn column(&self, x: f32) -> f32 {
        (x - self.left) / self.scale.across
    }

    pub fn columns(&self) -> &[[f32; HEIGHT]] {
        self.values.as_chunks().0
    }

    /// Makes the paper 0 and the strokes 1, however faded the row is.
    fn even_out(&mut self) {
        let paper = quantile(self.values.iter().copied().step_by(7), 0.3).unwrap_or(0.0);
        let middle =
            || self.columns().iter().flat_map(|column| &column[HEIGHT / 4..HEIGHT * 3 / 4]).map(|it| it - paper);
        let darkest = middle().fold(0.0, f32::max);
        let stroke = quantile(middle().filter(|&value| value > darkest / 4.0), 0.85).unwrap_or(1.0).max(0.12);
        self.values.iter_mut().for_each(|value| *value = ((*value - paper) / stroke).clamp(0.0, 1.2));
    }

    /// The columns between two places on the page.
    pub fn between(&self, span: Range<f32>) -> &[[f32; HEIGHT]] {
        let column = |x: f32| (self.column(x) as usize).min(self.columns().len());
        &self.columns()[column(span.start)..column(span.end.max(span.start))]
    }

    /// The mean ink within a capital's height, between two places on the page.
    pub fn ink(&self, span: Range<f32>) -> f32 {
        let columns = self.between(span);
        let sum: f32 = columns.iter().flat_map(|column| &column[HEIGHT / 4..HEIGHT * 3 / 4]).sum();
        sum / (columns.len().max(1) * HEIGHT / 2) as f32
    }

    /// Whether a line goes all the way across or down a capital's height, between two places on the page.
    pub fn has_line(&self, span: Range<f32>) -> bool {
        let (columns, rows) = (self.between(span), HEIGHT / 4..HEIGHT * 3 / 4 + 1);
        let is_dark = |ink: &mut dyn ExactSizeIterator<Item = f32>| ink.len() as f32 * 0.45 < ink.sum();
        rows.clone().any(|row| is_dark(&mut columns.iter().map(|column| column[row])))
            || columns.iter().any(|column| is_dark(&mut column[rows.clone()].iter().copied()))
    }

    /// The height on the page of the print in the middle of the strip, between two places on the page.
    pub fn letter_height(&self, span: Range<f32>) -> f32 {
        let columns = self.between(span);
        let ink = |row: usize| columns.iter().map(|column| (column[row] - 0.1).max(0.0)).sum();
        let profile: [f32; HEIGHT] = std::array::from_fn(ink);
        let edge = quantile(profile[HEIGHT / 2 - 5..HEIGHT / 2 + 5].iter().copied(), 0.5).unwrap_or(0.0) * 0.42;
        let reach = |rows: &mut dyn Iterator<Item = usize>| {
            let rows: Vec<f32> = rows.map(|row| profile[row]).collect();
            let end = (3..rows.len()).find(|&at| rows[at] < edge).unwrap_or(rows.len() - 1);
            end as f32 - 0.5 + ((rows[end - 1] - edge) / (rows[end - 1] - rows[end]).max(1e-6)).clamp(0.0, 1.0)
        };
        (reach(&mut (HEIGHT / 2..HEIGHT)) + reach(&mut (0..HEIGHT / 2).rev())) * self.scale.down
    }
}
