//! Checks the Sinclair numbers, bits and T-states, against the routines of the original ROMs, and measures the cost
//! tables. Needs `BASIC_ROMS`:
//!
//! ```sh
//! cargo test -p basic-oracle sinclair_numbers -- --ignored --nocapture
//! ```

mod bench;
mod operands;
mod roms;
mod trials;

use std::collections::BTreeMap;

use basic_number::sinclair::{Arithmetic, Cost, Work};
use bench::Bench;
use roms::{Rom, SPECTRUM, ZX81};

use super::solve::Equations;

#[test]
#[ignore = "needs BASIC_ROMS"]
fn zx81_agrees_with_its_rom() {
    check(&ZX81);
}

#[test]
#[ignore = "needs BASIC_ROMS"]
fn spectrum_agrees_with_its_rom() {
    check(&SPECTRUM);
}

#[test]
#[ignore = "needs BASIC_ROMS"]
fn zx81_prices_are_as_measured() {
    measure(&ZX81);
}

#[test]
#[ignore = "needs BASIC_ROMS"]
fn spectrum_prices_are_as_measured() {
    measure(&SPECTRUM);
}

/// Sums over the trials of one routine, for each of the ROM's memory layouts.
#[derive(Default)]
struct Totals {
    ours: [f64; 3],
    theirs: [f64; 3],
    cycles: f64,
    cycle_error: f64,
    worst: f64,
    worst_trial: String,
}

/// Uses other operands than [`measure`], so that the tables are not judged on the trials that made them.
fn check(rom: &'static Rom) {
    let Some(mut bench) = Bench::new(rom) else { return };
    let mut totals = BTreeMap::<_, Totals>::new();
    for trial in trials::all(rom, 1) {
        let theirs = bench.run(&trial);
        let total = totals.entry(trial.name).or_default();
        for (layout, arithmetic) in (rom.arithmetics)().into_iter().enumerate() {
            let mut cost = Cost::ZERO;
            assert_eq!((trial.ours)(&mut arithmetic.calculator(&mut cost)), theirs.outcome, "{trial:?}");
            if theirs.outcome.is_ok() {
                total.ours[layout] += f64::from(cost.cycles()) + f64::from(cost.stall_tenths()) / 10.0;
                total.theirs[layout] += f64::from(theirs.cycles) + theirs.stalls[layout];
            }
            if theirs.outcome.is_ok() && layout == 0 {
                let error = f64::from(cost.cycles()) - f64::from(theirs.cycles);
                total.cycles += f64::from(theirs.cycles);
                total.cycle_error += error;
                if error.abs() / f64::from(theirs.cycles) > total.worst {
                    total.worst = error.abs() / f64::from(theirs.cycles);
                    total.worst_trial = format!("{error:+} for {trial:?}");
                }
            }
        }
    }
    let mut slow_or_fast = Vec::new();
    for (name, total) in totals {
        let mean = 100.0 * total.cycle_error / total.cycles;
        let stalled: Vec<_> =
            (0..(rom.arithmetics)().len()).map(|n| 100.0 * (total.ours[n] / total.theirs[n] - 1.0)).collect();
        println!("{name:16} mean {mean:+.3}%  worst {:.2}%  with stalls {stalled:+.2?}%", 100.0 * total.worst);
        if mean.abs() > 0.05 || total.worst > 0.03 || stalled.iter().any(|error| error.abs() > 1.5) {
            slow_or_fast.push(format!("{name}: {}", total.worst_trial));
        }
    }
    assert_eq!(slow_or_fast, [""; 0]);
}

/// Solves for the price of each kind of work, prints the table's rows, and compares them with those in use.
fn measure(rom: &'static Rom) {
    let arithmetics = (rom.arithmetics)();
    let counters = Work::ALL.iter().map(|&kind| arithmetics[0].repriced(|work| Cost::unstalled((work == kind).into())));
    let counters: Vec<_> = counters.collect();
    let count = |trial: &trials::Trial, counter: &Arithmetic| {
        let mut cost = Cost::ZERO;
        (trial.ours)(&mut counter.calculator(&mut cost)).map(|_| f64::from(cost.cycles()))
    };
    let Some(mut bench) = Bench::new(rom) else { return };
    let mut equations = Equations::new(Work::ALL.len());
    for trial in trials::all(rom, 2) {
        if let Ok(counts) = counters.iter().map(|counter| count(&trial, counter)).collect::<Result<Vec<_>, _>>() {
            let timing = bench.run(&trial);
            let [a, b, c] = timing.stalls.map(|stall| 10.0 * stall);
            equations.add(&counts, [timing.cycles.into(), a, b, c], 1.0 / f64::from(timing.cycles));
        }
    }

    let [cycles, a, b, c] = equations.solve();
    let mut stale = Vec::new();
    for (n, work) in Work::ALL.iter().copied().enumerate() {
        let stalls = [a[n], b[n], c[n]];
        match (cycles[n], arithmetics.len()) {
            (0, _) if stalls == [0; 3] => {}
            (cycles, 1) => println!("    ({work:?}, Cycles({cycles})),"),
            (cycles, _) => {
                let [system, workspace, stack] = stalls;
                println!(
                    "    ({work:?}, Cycles({cycles}), Stall {{ system: {system}, workspace: {workspace}, stack: {stack} }}),"
                );
            }
        }
        if arithmetics.iter().zip(stalls).any(|(ours, stall)| ours.cost(work) != Cost::new(cycles[n], stall)) {
            stale.push(work);
        }
    }
    assert_eq!(stale, []);
}
