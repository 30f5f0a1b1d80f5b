//! Checks the Microsoft numbers against the routines of the original ROMs: every bit, and every cycle.
//!
//! ```sh
//! BASIC_ROMS=DIR cargo test -p basic-oracle microsoft_numbers
//! ```

mod bench;
mod operands;
mod processors;
mod roms;
mod trials;

use bench::Bench;
use operands::Operands;
use roms::Rom;
use trials::{NONE, ROUTINES};

const TRIALS_OF_EACH_ROUTINE: usize = 3000;

#[test]
fn altair_agrees_with_its_rom() {
    check(&roms::ALTAIR);
}

#[test]
fn coco_agrees_with_its_rom() {
    check(&roms::COCO);
}

#[test]
fn dragon_agrees_with_its_rom() {
    check(&roms::DRAGON);
}

#[test]
fn mc10_agrees_with_its_rom() {
    check(&roms::MC10);
}

#[test]
fn c64_agrees_with_its_rom() {
    check(&roms::C64);
}

fn check(rom: &'static Rom) {
    let Some(mut bench) = Bench::new(rom) else { return };
    assert_eq!(rom.arithmetic.power_on_seed(), bench.bytes(rom.first_seed, rom.arithmetic.seed_size()));

    let mut operands = Operands::new(rom, 1);
    let mut failures = Vec::new();
    for &(name, entries, routine) in ROUTINES.iter().filter(|(_, entries, _)| entries[rom.column] != NONE) {
        let trials =
            (0..TRIALS_OF_EACH_ROUTINE).map(|_| routine.try_once(&mut bench, entries[rom.column], &mut operands));
        let wrong: Vec<_> = trials.filter(|trial| trial.ours != trial.theirs).collect();
        if let Some(first) = wrong.first() {
            failures.push(format!("{name} differs {} times, first in {first:?}", wrong.len()));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
