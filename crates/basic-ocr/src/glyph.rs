//! A printed character, with its place and its odds.

use crate::network::{CLASSES, MORE_CHARACTERS};
use crate::scale::CAPITAL;
use crate::statistics::{argmax, median};

/// Stands for any graphics or inverse character, and for a symbol in the margin.
pub const GRAPHIC: char = '▒';
pub const BLANK: usize = 0;
pub const SPACE: usize = 1;

/// One printed character.
#[derive(Clone, Debug)]
pub struct Glyph {
    /// Its likeliest class's.
    pub character: char,
    /// Where on the page its middle is.
    pub x: f32,
    /// The probability of each class. The blank's is that nothing was printed there.
    pub chances: [f32; CLASSES],
    pub proportional: f32,
    /// The network saw a single space before it.
    pub follows_space: bool,
}

impl Glyph {
    pub fn graphic(x: f32) -> Self {
        let chances = std::array::from_fn(|class| f32::from(class == CLASSES - 1));
        Self { character: GRAPHIC, x, chances, proportional: 0.0, follows_space: false }
    }

    pub fn chance(&self) -> f32 {
        self.chances[self.class()]
    }

    /// The probability that it is a printable ASCII character.
    pub fn chance_of(&self, ascii: char) -> f32 {
        self.chances[class(ascii)]
    }

    pub fn may_be_graphic(&self) -> bool {
        self.chances[CLASSES - 1] > 0.1
    }

    /// The likeliest class that leaves ink.
    pub fn class(&self) -> usize {
        argmax(self.chances[SPACE + 1..].iter().copied()) + SPACE + 1
    }

    /// The characters that it may be, the likeliest first.
    pub fn choices(&self) -> Vec<(char, f32)> {
        let mut choices: Vec<(char, f32)> = (SPACE + 1..CLASSES).map(|it| (character(it), self.chances[it])).collect();
        choices.sort_by(|one, other| other.1.total_cmp(&one.1));
        choices
    }

    /// The digit that it is or may well be.
    pub fn digit(&self) -> Option<u32> {
        let digits = &self.chances[class('0')..][..10];
        let digit = argmax(digits.iter().copied());
        // Many typewriters have no key for 1.
        (digits[digit] > self.chance() * 0.1).then_some(digit as u32).or((self.character == 'l').then_some(1))
    }

    /// Moves each inked class a share of the way to a new weight. The chance that there is any ink stays as it is.
    pub fn reweigh(&mut self, share: f32, weight: impl Fn(usize, f32) -> f32) {
        let inked = &mut self.chances[SPACE + 1..];
        let weights: Vec<f32> = inked.iter().zip(SPACE + 1..).map(|(&chance, class)| weight(class, chance)).collect();
        let scale = inked.iter().sum::<f32>() / weights.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        inked.iter_mut().zip(weights).for_each(|(chance, weight)| *chance += (weight * scale - *chance) * share);
        self.character = character(self.class());
    }

    /// Takes it that what looks like one ASCII character is another.
    pub fn identify(&mut self, seen: char, meant: char) {
        self.chances[class(meant)] += std::mem::take(&mut self.chances[class(seen)]);
        self.character = character(self.class());
    }

    /// Whether each may well be what the other was read as.
    pub fn is_rival(&self, next: &Self) -> bool {
        self.chances[next.class()] > 0.05 && next.chances[self.class()] > 0.05
    }

    pub fn merge(&mut self, rival: &Self) {
        self.chances.iter_mut().zip(rival.chances).for_each(|(own, other)| *own = (*own + other) / 2.0);
        (self.character, self.x) = (character(self.class()), (self.x + rival.x) / 2.0);
    }
}

fn class(ascii: char) -> usize {
    SPACE + ascii as usize - usize::from(b' ')
}

pub fn character(class: usize) -> char {
    class.checked_sub(SPACE + 95).map_or(char::from(b' ' + (class - SPACE) as u8), |more| MORE_CHARACTERS[more])
}

/// The distance from one character to the next in some rows, or a usual one if they are too short to tell.
pub fn pitch<'a>(rows: impl Iterator<Item = &'a [Glyph]> + Clone) -> f32 {
    let steps =
        rows.flat_map(|row| row.windows(2)).filter(|pair| !pair[1].follows_space).map(|pair| pair[1].x - pair[0].x);
    let Some(usual) = median(steps.clone()) else { return 0.85 * CAPITAL };
    // Places are known only to a frame, so the mean is finer than the median.
    let near: Vec<f32> = steps.filter(|step| (step - usual).abs() <= usual * 0.45).collect();
    near.iter().sum::<f32>() / near.len() as f32
}

/// The probability that some glyphs are in proportional type.
pub fn proportional<'a>(glyphs: impl IntoIterator<Item = &'a Glyph>) -> f32 {
    median(glyphs.into_iter().map(|glyph| glyph.proportional)).unwrap_or(0.0)
}
