//! Runs a program from its first line start to its stop, pressing keys and noting line starts.

use std::collections::BTreeSet;

use basic_judge::{LineStart, Stop, Trace};

use crate::emulator::{Emulator, Milestone};
use crate::error::Result;
use crate::keys::{Controls, KEY_HELD_SECONDS, Press};
use crate::listing::Listing;
use crate::spec::{Job, Original, Outcome, Snapshot};
use crate::watch::Watch;

/// The time between a run's snapshots, unless it is told when to take them.
const SNAPSHOT_SECONDS: f64 = 5.0;

impl Job {
    /// When each key goes down and comes up, and lastly the end of the run.
    fn changes(&self) -> Result<Vec<(f64, Controls)>> {
        let mut changes = Vec::new();
        if let Some(keyboard) = self.spec.keyboard {
            for Press { key, seconds } in self.presses()? {
                changes.extend([(seconds, keyboard.controls(key)?), (seconds + KEY_HELD_SECONDS, Controls::default())]);
            }
        }
        changes.push((self.max_seconds, Controls::default()));
        Ok(changes)
    }
}

impl<E: Emulator> Original for E {
    fn run(&self, listing: &Listing, job: &Job, watch: Option<&mut Watch>) -> Result<Outcome> {
        let mut emulator = self.clone();
        emulator.load(listing)?;
        emulator.type_ahead(&job.presses()?)?;
        let (trace, untimed, earlier) = Default::default();
        let mut run = Run { trace_start: emulator.trace_clock(), emulator, job, watch, trace, untimed, earlier };
        let stop = run.finish()?;
        let last = run.snapshot();
        Ok(Outcome { stop, trace: Trace(run.trace), untimed: run.untimed, earlier: run.earlier, last })
    }
}

struct Run<'a, E> {
    emulator: E,
    job: &'a Job,
    watch: Option<&'a mut Watch>,
    trace_start: u64,
    trace: Vec<LineStart>,
    untimed: BTreeSet<u16>,
    earlier: Vec<Snapshot>,
}

impl<E: Emulator> Run<'_, E> {
    fn finish(&mut self) -> Result<Stop> {
        let start = self.emulator.clock();
        for (seconds, controls) in self.job.changes()? {
            let due = start.saturating_add((seconds.min(self.job.max_seconds) * self.job.spec.clock_hz) as u64);
            while self.emulator.clock() < due {
                match self.emulator.milestone() {
                    None => {}
                    Some(Milestone::Prompt) => return Ok(Stop::End),
                    Some(Milestone::OutOfKeys) => return Ok(Stop::Input),
                    Some(Milestone::OutOfTape) => return Ok(Stop::Tape),
                    Some(Milestone::Line(line)) => {
                        self.note_line_start(line);
                        if self.trace.len() >= self.job.max_lines {
                            return Ok(Stop::Lines);
                        }
                    }
                }
                if let Some(watch) = &mut self.watch {
                    watch.advance(&mut self.emulator);
                } else {
                    self.emulator.step();
                    self.emulator.interrupt();
                }
            }
            self.emulator.hold(controls);
        }
        Ok(Stop::Seconds)
    }

    fn note_line_start(&mut self, line: u16) {
        if self.emulator.take_drive_use() {
            self.untimed.extend(self.trace.last().map(|start| start.line));
        }
        let start = LineStart { line, cycle: self.emulator.trace_clock().saturating_sub(self.trace_start) };
        let period = |start: &LineStart| (start.cycle as f64 / self.job.spec.clock_hz / SNAPSHOT_SECONDS) as u64;
        let is_snapshot_due = match &self.job.snapshots[..] {
            [] => self.trace.last().is_some_and(|last| period(last) < period(&start)),
            wanted => wanted.binary_search(&(self.trace.len() + 1)).is_ok(),
        };
        self.trace.push(start);
        if is_snapshot_due {
            self.earlier.push(self.snapshot());
        }
        if let Some(watch) = &mut self.watch {
            watch.line_start(start);
        }
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot { lines: self.trace.len(), memory: self.emulator.dump(), paper: self.emulator.paper() }
    }
}
