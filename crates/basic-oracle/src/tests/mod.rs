//! Holds the product's numbers and prices against the routines of the original ROMs, and solves for the price tables.
//!
//! These are modules of the oracle's own test build, and not a `tests` folder, so that Cargo compiles and links the
//! oracle once. Only they may use the product's crates.

mod microsoft_numbers;
mod random;
mod sinclair_numbers;
mod solve;
mod spectrum_prices;
mod timed_memory;

use std::path::Path;

use crate::roms::Dumps;

/// The user's dumps, or `None` if `BASIC_ROMS` is not set.
fn dumps() -> Option<Dumps> {
    let Some(folder) = std::env::var_os("BASIC_ROMS") else {
        eprintln!("skipped: BASIC_ROMS is not set");
        return None;
    };
    Some(Dumps::read(Path::new(&folder)).unwrap())
}
