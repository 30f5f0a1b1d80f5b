//! A picture as numbers, and the filters that the reader needs.

use image::GrayImage;

/// A value for each pixel, row by row. A pixel's middle has whole coordinates.
#[derive(Clone)]
pub struct Plane {
    pub width: usize,
    pub height: usize,
    pub values: Vec<f32>,
}

impl Plane {
    pub fn new(width: usize, height: usize, mut value: impl FnMut(usize, usize) -> f32) -> Self {
        let mut values = Vec::with_capacity(width * height);
        for y in 0..height {
            values.extend((0..width).map(|x| value(x, y)));
        }
        Self { width, height, values }
    }

    /// A picture's light from 0 to 1, with each square of `side` pixels as one.
    pub fn of(image: &GrayImage, side: usize) -> Self {
        let stride = image.width() as usize;
        let (pixels, full) = (image.as_raw(), (255 * side * side) as f32);
        Self::new(stride / side, image.height() as usize / side, |x, y| {
            let row =
                |row: usize| pixels[row * stride + x * side..][..side].iter().map(|&it| u32::from(it)).sum::<u32>();
            (y * side..(y + 1) * side).map(row).sum::<u32>() as f32 / full
        })
    }

    pub fn at(&self, x: usize, y: usize) -> f32 {
        self.values[y * self.width + x]
    }

    pub fn row(&self, y: usize) -> &[f32] {
        &self.values[y * self.width..][..self.width]
    }

    /// The value between pixels, or that of the nearest edge.
    pub fn sample(&self, x: f32, y: f32) -> f32 {
        let (x, y) = (x.clamp(0.0, (self.width - 1) as f32), y.clamp(0.0, (self.height - 1) as f32));
        let (left, top) = (x as usize, y as usize);
        let (right, bottom) = ((left + 1).min(self.width - 1), (top + 1).min(self.height - 1));
        let along = |row: usize| self.at(left, row) + (self.at(right, row) - self.at(left, row)) * (x - left as f32);
        along(top) + (along(bottom) - along(top)) * (y - top as f32)
    }

    /// Each square of `side` pixels as one, by a fold over them.
    pub fn reduced(&self, side: usize, start: f32, fold: impl Fn(f32, f32) -> f32) -> Self {
        Self::new(self.width.div_ceil(side), self.height.div_ceil(side), |x, y| {
            let columns = x * side..self.width.min((x + 1) * side);
            let rows = y * side..self.height.min((y + 1) * side);
            rows.fold(start, |so_far, row| {
                self.row(row)[columns.clone()].iter().fold(so_far, |so_far, &it| fold(so_far, it))
            })
        })
    }

    pub fn halved(&self) -> Self {
        self.reduced(2, 0.0, |sum, value| sum + value / 4.0)
    }

    /// Each pixel as a fold over those within `across` of it in its row and `down` in its column.
    pub fn filtered(&self, across: usize, down: usize, fold: impl Fn(f32, f32) -> f32) -> Self {
        let mut rows = self.clone();
        for (y, row) in rows.values.chunks_mut(self.width).enumerate() {
            for step in 1..=across.min(self.width - 1) {
                let given = self.row(y);
                row.iter_mut().zip(&given[step..]).for_each(|(own, &right)| *own = fold(*own, right));
                row[step..].iter_mut().zip(given).for_each(|(own, &left)| *own = fold(*own, left));
            }
        }
        let mut both = rows.clone();
        for (y, row) in both.values.chunks_mut(self.width).enumerate() {
            for other in (y.saturating_sub(down)..self.height.min(y + down + 1)).filter(|&other| other != y) {
                row.iter_mut().zip(rows.row(other)).for_each(|(own, &near)| *own = fold(*own, near));
            }
        }
        both
    }

    /// The mean over a box around each pixel, beyond the edges of which is nothing.
    pub fn blurred(&self, across: usize, down: usize) -> Self {
        let area = ((2 * across + 1) * (2 * down + 1)) as f32;
        self.filtered(across, down, |sum, value| sum + value).map(|sum| sum / area)
    }

    pub fn map(mut self, change: impl Fn(f32) -> f32) -> Self {
        self.values.iter_mut().for_each(|value| *value = change(*value));
        self
    }

    pub fn transposed(&self) -> Self {
        Self::new(self.height, self.width, |x, y| self.at(y, x))
    }
}
