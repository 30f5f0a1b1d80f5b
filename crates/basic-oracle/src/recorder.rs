//! Runs a program from its first line start to its stop, pressing keys and noting line starts.

use serde::Serialize;

use crate::computer::{Computer, LineStart, Milestone};
use crate::error::Result;
use crate::keys::{Chord, KEY_HELD_SECONDS, Keyboard, Press};
use crate::listing::Listing;
use crate::memory::Memory;
use crate::watch::Watch;

/// How to run a program.
#[derive(Clone)]
pub struct Job<'a> {
    pub presses: &'a [Press],
    pub keyboard: Option<&'a Keyboard>,
    pub clock_hz: f64,
    pub max_lines: usize,
    pub max_seconds: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Stop {
    End,
    Input,
    Lines,
    Seconds,
}

/// What a run left behind.
pub struct Outcome {
    pub stop: Stop,
    pub trace: Vec<LineStart>,
    pub memory: Memory,
    pub paper: Option<Vec<u8>>,
}

/// Line starts as `LINE@CYCLE`, with spaces between.
pub fn trace_text(trace: &[LineStart]) -> String {
    trace.iter().map(|start| format!("{}@{}", start.line, start.cycle)).collect::<Vec<_>>().join(" ")
}

/// A machine that has started up and waits for a program. Each run is on a fresh copy of it.
pub trait Recorder {
    fn record(&self, listing: &Listing, job: &Job, watch: Option<&mut Watch>) -> Result<Outcome>;
}

impl<C: Computer> Recorder for C {
    fn record(&self, listing: &Listing, job: &Job, watch: Option<&mut Watch>) -> Result<Outcome> {
        let mut computer = self.clone();
        computer.load(listing)?;
        computer.type_ahead(job.presses)?;
        let mut trace = Vec::new();
        let stop = run(&mut computer, job, &mut trace, watch)?;
        Ok(Outcome { stop, trace, memory: computer.dump(), paper: computer.paper() })
    }
}

fn run(
    computer: &mut impl Computer,
    job: &Job,
    trace: &mut Vec<LineStart>,
    mut watch: Option<&mut Watch>,
) -> Result<Stop> {
    let (start, trace_start) = (computer.clock(), computer.trace_clock());
    for (seconds, chord) in key_changes(job)? {
        let due = start.saturating_add((seconds.min(job.max_seconds) * job.clock_hz) as u64);
        while computer.clock() < due {
            match computer.milestone() {
                None => {}
                Some(Milestone::Prompt) => return Ok(Stop::End),
                Some(Milestone::OutOfKeys) => return Ok(Stop::Input),
                Some(Milestone::Line(line)) => {
                    let start = LineStart { line, cycle: computer.trace_clock().saturating_sub(trace_start) };
                    trace.push(start);
                    if let Some(watch) = &mut watch {
                        watch.line_start(start);
                    }
                    if trace.len() >= job.max_lines {
                        return Ok(Stop::Lines);
                    }
                }
            }
            if let Some(watch) = &mut watch {
                watch.advance(computer);
            } else {
                computer.step();
                computer.interrupt();
            }
        }
        computer.hold(chord);
    }
    Ok(Stop::Seconds)
}

/// When each key goes down and comes up, and lastly the end of the run.
fn key_changes(job: &Job) -> Result<Vec<(f64, Chord)>> {
    let mut changes = Vec::new();
    if let Some(keyboard) = job.keyboard {
        for &Press { key, seconds } in job.presses {
            changes.extend([(seconds, keyboard.chord(key)?), (seconds + KEY_HELD_SECONDS, Chord::default())]);
        }
    }
    changes.push((job.max_seconds, Chord::default()));
    Ok(changes)
}
