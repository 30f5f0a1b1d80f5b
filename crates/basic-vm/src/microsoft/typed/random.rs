//! `RND` and `RANDOMIZE`, whose generator keeps its state in memory.

use basic_number::microsoft::typed::{Generator, Number, Single};

use super::layout::{FIRST_RANDOM, LAST_RANDOM, RANDOM_COUNTERS};
use crate::microsoft::basic::Basic;
use crate::microsoft::error::Error;

mod cost {
    basic_time::costs! {
        // RNDMN2
        RND_ALONE = 250,
    }
}

impl Basic {
    pub(super) fn typed_random(&mut self, has_argument: bool) -> Result<Number, Error> {
        let mut generator = Generator { counters: self.ram.array(RANDOM_COUNTERS), last: self.ram.array(LAST_RANDOM) };
        let number = if has_argument {
            self.of_single(|it, argument| Ok(it.random(&mut generator, argument)))?
        } else {
            self.charge(cost::RND_ALONE);
            Number::Single(self.compute(|it| it.random(&mut generator, Single::ONE)))
        };
        self.ram.set_array(RANDOM_COUNTERS, generator.counters);
        self.ram.set_array(LAST_RANDOM, generator.last);
        Ok(number)
    }

    /// The seed replaces only the middle of the last number, so the same one twice gives different sequences.
    pub(super) fn randomize(&mut self) -> Result<(), Error> {
        let seed = self.rounded()?;
        self.ram.set_array(LAST_RANDOM + 1, seed.to_le_bytes());
        self.typed_random(false).map(|number| self.set_typed(number))
    }

    /// Sets the number that `RND` starts from after each `RUN`: the original's, or one chosen by `noise`.
    pub(in crate::microsoft) fn seed_typed(&mut self, noise: Option<u64>) {
        let ([low, middle, high, ..], start) = (noise.unwrap_or(0).to_le_bytes(), Generator::START.last);
        let seed = if noise.is_some() { [low, middle, high & 0x7F, start[3]] } else { start };
        self.ram.set_array(FIRST_RANDOM, seed);
        self.ram.set_array(LAST_RANDOM, seed);
    }

    /// Puts the generator back to the start of its sequence.
    pub(super) fn restart_random(&mut self) {
        self.ram.set_array(RANDOM_COUNTERS, Generator::START.counters);
        self.ram.set_array::<4>(LAST_RANDOM, self.ram.array(FIRST_RANDOM));
    }
}
