//! The two machines that print on paper.

mod generic;
mod mbasic;

use basic_machines::{Machine, NullHost, Step, Stop};

use crate::dice::Dice;

/// Three random POKEs into some areas, each given as its start and its length.
fn pokes(areas: &[(usize, usize)], dice: &mut Dice) -> String {
    [(); 3].map(|()| format!("POKE {},{}", dice.address(areas), dice.below(256))).join(":")
}

/// Runs for a slice of time, or until there is something else to report.
fn run_slice(machine: &mut dyn Machine, cycles: u64) {
    let until = machine.now() + cycles;
    if machine.run(until, Step::Never, &mut NullHost) == Stop::Time {
        assert!(machine.now() >= until);
    }
}
