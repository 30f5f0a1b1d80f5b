//! Which sprites touch each other, and which touch the graphics.

use super::graphics::Graphics;
use super::sprite::Sprite;

/// The raster lines that the beam has passed, which may run on into the next frame.
#[derive(Clone, Copy)]
pub struct Sweep {
    pub first: usize,
    pub count: usize,
    pub lines_in_frame: usize,
}

impl Sweep {
    fn contains(self, line: usize) -> bool {
        let distance = if line >= self.first { line - self.first } else { line + self.lines_in_frame - self.first };
        distance < self.count
    }

    /// The lines of a sprite that were swept, each with its raster line.
    fn over(self, sprite: Sprite) -> impl Iterator<Item = (usize, usize)> {
        let top = sprite.y() + 1;
        (0..sprite.height()).map(move |row| (row, top + row)).filter(move |&(_, line)| self.contains(line))
    }
}

/// Adds to `known` the sprites that met another.
pub fn between_sprites(graphics: Graphics, sweep: Sweep, mut known: u8) -> u8 {
    for one in Sprite::enabled(graphics.registers) {
        for other in Sprite::enabled(graphics.registers).take_while(|other| other.number() < one.number()) {
            let both = one.bit() | other.bit();
            let (left, right) = if one.x() <= other.x() { (one, other) } else { (other, one) };
            let gap = right.x() - left.x();
            if known & both == both
                || gap >= left.width()
                || left.y().abs_diff(right.y()) >= left.height().max(right.height())
            {
                continue;
            }
            let meet = |(row, line): (usize, usize)| {
                let right_row = line.wrapping_sub(right.y() + 1);
                right_row < right.height()
                    && left.outline(row, graphics.memory) << gap & right.outline(right_row, graphics.memory) != 0
            };
            if sweep.over(left).any(meet) {
                known |= both;
            }
        }
    }
    known
}

/// Adds to `known` the sprites that met foreground pixels. The upper and lower borders have none.
pub fn with_background(graphics: Graphics, sweep: Sweep, known: u8) -> u8 {
    let shown = super::picture::open_lines(graphics.registers);
    let touches = |sprite: &Sprite| {
        sweep.over(*sprite).filter(|(_, line)| shown.contains(line)).any(|(row, line)| {
            let outline = sprite.outline(row, graphics.memory);
            outline != 0 && outline & graphics.foreground(line, sprite.x(), sprite.width()) != 0
        })
    };
    let unknown = Sprite::enabled(graphics.registers).filter(|sprite| known & sprite.bit() == 0);
    unknown.filter(touches).fold(known, |known, sprite| known | sprite.bit())
}
