//! Seeded choices, of which each family's operands are made.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::RngCore;

pub trait Random {
    fn generator(&mut self) -> &mut ChaCha8Rng;

    fn bits(&mut self) -> u32 {
        self.generator().next_u32()
    }

    fn below(&mut self, limit: u32) -> u32 {
        self.bits() % limit
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize]
    }
}
