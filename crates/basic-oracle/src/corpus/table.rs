//! The table of how many programs behave the same, by machine.

use std::io::{self, Write};

use super::{Finding, Verdict};
use crate::machines::SPECS;
use crate::spec::Spec;
use crate::statistics::median;

/// The bound on the error of a whole run that the table counts, per cent.
pub const CLOSE: f64 = 2.0;

/// A program's machine, and what came of it if it was run.
pub type Entry = (&'static Spec, Option<Finding>);

#[derive(Default)]
struct Tally {
    not_run: usize,
    same: usize,
    with_fixed_seed: usize,
    with_rom: usize,
    up_to_missing_file: usize,
    differ_on_the_way: usize,
    key_timing: usize,
    differ: usize,
    drifts: Vec<f64>,
}

impl Tally {
    fn add(&mut self, finding: Option<&Finding>) {
        let Some(finding) = finding else { return self.not_run += 1 };
        match &finding.verdict {
            Verdict::Same { timing, on_the_way } => {
                self.same += 1;
                self.with_fixed_seed += usize::from(finding.has_fixed_seed);
                self.with_rom += usize::from(finding.needs_rom);
                self.up_to_missing_file += usize::from(finding.lacks_file);
                self.differ_on_the_way += usize::from(on_the_way.is_some());
                self.drifts.extend(timing.drift().map(f64::abs));
            }
            Verdict::KeyTiming(_) => self.key_timing += 1,
            Verdict::Differs(_) => self.differ += 1,
        }
    }

    fn row(self) -> String {
        let Self { not_run, same, with_fixed_seed, with_rom, up_to_missing_file, .. } = self;
        let Self { differ_on_the_way, key_timing, differ, drifts, .. } = self;
        let run = same + key_timing + differ;
        let share = 100.0 * same as f64 / run.max(1) as f64;
        let close = format!("{} of {}", drifts.iter().filter(|&&drift| drift <= CLOSE).count(), drifts.len());
        let drift = median(drifts).map_or("-".into(), |median| format!("{median:.3}%"));
        let same = format!(
            "{same} ({share:.1}%) | {with_fixed_seed} | {with_rom} | {up_to_missing_file} | {differ_on_the_way}"
        );
        format!("{not_run} | {run} | {same} | {key_timing} | {differ} | {close} | {drift}")
    }
}

pub fn print_table(entries: &[Entry], out: &mut impl Write) -> io::Result<()> {
    let same = "the same | with a fixed seed | with --rom | up to a missing file | differ on the way";
    writeln!(
        out,
        "\n| machine | not run | run | {same} | key timing | differ | time within {CLOSE}% | median drift |"
    )?;
    writeln!(out, "| --- |{}", " ---: |".repeat(11))?;
    let machines = SPECS.map(|spec| spec.name).into_iter().filter(|name| entries.iter().any(|it| it.0.name == *name));
    for machine in machines.map(Some).chain([None]) {
        let mut tally = Tally::default();
        let chosen = entries.iter().filter(|(spec, _)| machine.is_none_or(|name| name == spec.name));
        chosen.for_each(|(_, finding)| tally.add(finding.as_ref()));
        writeln!(out, "| {} | {} |", machine.unwrap_or("all"), tally.row())?;
    }
    Ok(())
}
