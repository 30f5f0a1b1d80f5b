//! Times each statement of random programs on the ROM, counts the work that we report for the same statements, and
//! solves for the price of each kind. It is compiled only in the copy of the workspace that `mod.rs` makes.

use std::collections::HashSet;

use basic_machines::Key;
use basic_machines::meter::{self, Meter};
use basic_media::ReadOptions;
use basic_number::sinclair::{Arithmetic, Contention, Cost};
use basic_syntax::{Model, Program, SPECTRUM};
use basic_vm::Place;

use super::rom;
use crate::generate::Grammar;
use crate::machines::spec_named;
use crate::roms;
use crate::tests::dumps;
use crate::tests::solve::Equations;

const PROGRAMS: u32 = 2000;
const STATEMENTS: usize = 120;
/// An error counts by its share of the statement. This only sets the scale of the weights.
const USUAL_CYCLES: f64 = 10_000.0;
const FONT: usize = 0x3D00;
/// Kinds that always occur together share their total as they do now, which is as they were counted in the ROM.
const WEIGHT_OF_PRESENT_PRICE: f64 = 1e-6;

/// One statement: how much of each kind of work it did, and the time that is left for them to explain.
struct Trial {
    text: String,
    counts: Vec<f64>,
    unexplained: [f64; 5],
    cycles: f64,
}

#[test]
fn prices_are_as_measured() {
    let Some(dumps) = dumps() else { return };
    let rom = dumps.find(&roms::SPECTRUM).unwrap();
    let programs = std::env::var("PROGRAMS").map_or(PROGRAMS, |count| count.parse().unwrap());
    let kinds = meter::kinds().concat();
    // The programs begin alike and have loops. What they repeat would outweigh the rest.
    let mut seen = HashSet::new();
    let all = (0..programs).flat_map(|seed| trials(rom, &generate(seed), kinds.len()));
    let trials: Vec<_> = all.filter(|trial| seen.insert(trial.unexplained.map(f64::to_bits))).collect();

    let mut equations = Equations::new(kinds.len());
    for trial in &trials {
        equations.add(&trial.counts, trial.unexplained, USUAL_CYCLES / trial.cycles.powi(2));
    }
    for (kind, (_, cycles)) in kinds.iter().enumerate() {
        let counts: Vec<f64> = (0..kinds.len()).map(|other| f64::from(other == kind)).collect();
        let usual_stalls = [1.0, 0.25, 0.3, 0.5, 1.7].map(|share| share * f64::from(*cycles));
        equations.add(&counts, usual_stalls, WEIGHT_OF_PRESENT_PRICE);
    }
    let [cycles, a, b, c, d] = equations.solve();
    for (n, (name, _)) in kinds.iter().enumerate() {
        let seen = trials.iter().filter(|trial| trial.counts[n] > 0.0).count();
        let stall = format!("Stall {{ system: {}, text: {}, data: {}, stack: {} }}", a[n], b[n], c[n], d[n]);
        println!("    ({name}, Cycles({}), {stall}), // in {seen}", cycles[n]);
    }
    let present: Vec<u32> = kinds.iter().map(|kind| kind.1).collect();
    report(&trials, &cycles);
    assert!(mean_error(&trials, &present) < 0.001, "the tables in use are out by {}", mean_error(&trials, &present));
}

fn error(trial: &Trial, prices: &[u32]) -> f64 {
    trial.counts.iter().zip(prices).map(|(count, &price)| count * f64::from(price)).sum::<f64>() - trial.unexplained[0]
}

fn mean_error(trials: &[Trial], prices: &[u32]) -> f64 {
    trials.iter().map(|trial| error(trial, prices).abs() / trial.cycles).sum::<f64>() / trials.len() as f64
}

fn report(trials: &[Trial], prices: &[u32]) {
    println!("{} statements, out by {:.3}% on average", trials.len(), 100.0 * mean_error(trials, prices));
    let mut errors: Vec<_> = trials.iter().map(|trial| (error(trial, prices), trial)).collect();
    errors.sort_by(|a, b| (b.0.abs() / b.1.cycles).total_cmp(&(a.0.abs() / a.1.cycles)));
    errors.dedup_by(|a, b| a.1.text == b.1.text);
    for (error, trial) in errors.iter().take(80) {
        println!("{error:+6} in {:6}  {}", trial.cycles, trial.text);
    }
}

fn generate(seed: u32) -> Program {
    let spectrum = spec_named("spectrum").unwrap();
    let text = Grammar::new(spectrum.grammars).program(seed.into()).text;
    basic_media::read(text.as_bytes(), &ReadOptions::for_machine(Model::Spectrum)).unwrap().program
}

fn trials(rom: &[u8], program: &Program, kinds: usize) -> Vec<Trial> {
    let meter = Meter::new(program, &rom[FONT..]).unwrap();
    let timings = rom::time_statements(rom, &meter.memory(), b"12\r", STATEMENTS);
    let keys = [Key::Symbol('1'), Key::Symbol('2'), Key::Enter];
    let arithmetic = |workspace, stack| Arithmetic::spectrum(Contention { workspace, stack });
    let [outside, workspace, stack] = [arithmetic(false, false), arithmetic(true, false), arithmetic(true, true)]
        .map(|arithmetic| meter.run(|_| Cost::ZERO, arithmetic, &keys, STATEMENTS));
    assert_eq!(workspace.len(), timings.len(), "{}", basic_media::list(&SPECTRUM, program));

    let mut trials: Vec<_> = (0..workspace.len())
        .map(|n| {
            let stalls = [&outside, &outside, &workspace, &stack].map(|run| run[n].1.stall_tenths());
            let unexplained = std::array::from_fn(|clock| match clock {
                0 => timings[n][0] - f64::from(workspace[n].1.cycles()),
                _ => 10.0 * timings[n][clock] - f64::from(stalls[clock - 1]),
            });
            let text = statement_text(program, workspace[n].0);
            Trial { text, counts: vec![0.0; kinds + 1], unexplained, cycles: timings[n][0] }
        })
        .collect();
    // A cost has two halves, so each run counts two kinds.
    for first in (0..kinds).step_by(2) {
        let price = |kind| Cost::new((kind == first).into(), (kind == first + 1).into());
        let run = meter.run(price, arithmetic(true, false), &keys, STATEMENTS);
        for ((trial, (_, cost)), (_, base)) in trials.iter_mut().zip(run).zip(&workspace) {
            trial.counts[first] = f64::from(cost.cycles()) - f64::from(base.cycles());
            trial.counts[first + 1] = f64::from(cost.stall_tenths()) - f64::from(base.stall_tenths());
        }
    }
    trials.iter_mut().for_each(|trial| trial.counts.truncate(kinds));
    // The ROM's statements are timed from their keywords, so there the spaces before one fall to the statement before.
    let is_indented = |n: usize| workspace.get(n).is_none_or(|&(place, _)| follows_space(program, place));
    (0..).zip(trials).filter(|&(n, _)| !is_indented(n) && !is_indented(n + 1)).map(|(_, trial)| trial).collect()
}

fn line_text(program: &Program, place: Place) -> &[u8] {
    program.lines.iter().find(|line| line.number == place.line).map_or(&[], |line| &line.text)
}

fn follows_space(program: &Program, place: Place) -> bool {
    line_text(program, place).get(..place.offset.into()).is_some_and(|before| before.ends_with(b" "))
}

/// The text from a statement to the end of its line.
fn statement_text(program: &Program, place: Place) -> String {
    let text = line_text(program, place).get(place.offset.into()..).unwrap_or_default();
    SPECTRUM.characters.decode(&SPECTRUM.list(text))
}
