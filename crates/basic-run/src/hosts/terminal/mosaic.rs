//! A picture scaled down to characters of four blocks and two colours.

use std::ops::Range;

use basic_machines::{Cell, Picture};
use basic_syntax::QUADRANTS;

use crate::picture::channels;

/// A terminal's cell is about twice as high as it is wide.
const CELL_HEIGHT: f32 = 2.0;

type Shade = [u8; 3];

/// The largest likeness of the picture that fits in that many columns and rows.
pub fn cells(picture: &Picture, pixel_aspect: f32, columns: usize, rows: usize) -> Vec<Vec<Cell>> {
    let columns_per_row = picture.width as f32 * pixel_aspect / picture.height as f32 * CELL_HEIGHT;
    let rows = rows.min((columns as f32 / columns_per_row) as usize).min(picture.height / 2);
    let columns = ((rows as f32 * columns_per_row) as usize).min(picture.width / 2);
    let share = |index: usize, parts: usize, whole: usize| index * whole / parts..(index + 1) * whole / parts;
    let block = |x, y| average(picture, share(x, 2 * columns, picture.width), share(y, 2 * rows, picture.height));
    let cell = |x: usize, y: usize| two_colours(std::array::from_fn(|part| block(2 * x + part % 2, 2 * y + part / 2)));
    (0..rows).map(|y| (0..columns).map(|x| cell(x, y)).collect()).collect()
}

/// How unlike two colours are.
pub fn distance(one: Shade, other: Shade) -> u32 {
    one.iter().zip(other).map(|(one, other)| u32::from(one.abs_diff(other)).pow(2)).sum()
}

fn average(picture: &Picture, columns: Range<usize>, rows: Range<usize>) -> Shade {
    mix(rows.flat_map(|y| &picture.pixels[y * picture.width..][columns.clone()]).map(|&pixel| channels(pixel)))
}

fn mix(shades: impl Iterator<Item = Shade>) -> Shade {
    let (mut sums, mut count) = ([0; 3], 0);
    for shade in shades {
        sums = std::array::from_fn(|channel| sums[channel] + u32::from(shade[channel]));
        count += 1;
    }
    sums.map(|sum| (sum / count.max(1)) as u8)
}

/// Splits four blocks into the two groups that are most alike within themselves.
fn two_colours(blocks: [Shade; 4]) -> Cell {
    let split = |inked: usize| {
        let group = |is_ink| mix((0..4).filter(|part| inked >> part & 1 == is_ink).map(|part| blocks[part]));
        let shades = [group(0), group(1)];
        let error: u32 = (0..4).map(|part| distance(blocks[part], shades[inked >> part & 1])).sum();
        (error, inked, shades)
    };
    let is_plain = blocks.iter().all(|block| *block == blocks[0]);
    let (_, inked, shades) = (0..if is_plain { 1 } else { 8 }).map(split).min().unwrap_or_default();
    let [paper, ink] = shades.map(|[red, green, blue]| u32::from_be_bytes([0, red, green, blue]));
    Cell { symbol: QUADRANTS[inked], ink, paper, is_text: false }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_corner_keeps_its_place_and_colour() {
        let mut picture = Picture::default();
        picture.reset(4, 2, 0x00_00_FF);
        picture.pixels[4] = 0xFF_00_00;
        let expected = [
            Cell { symbol: '▖', ink: 0xFF_00_00, paper: 0xFF, is_text: false },
            Cell { symbol: ' ', ink: 0, paper: 0xFF, is_text: false },
        ];
        assert_eq!(cells(&picture, 1.0, 80, 24), [expected]);
    }
}
