//! The arithmetic of each family, without the ROMs.

mod loops;
mod microsoft;
mod sinclair;
mod typed;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
