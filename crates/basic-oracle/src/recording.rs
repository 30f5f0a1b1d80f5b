//! Writes a run down as a recording.

use basic_judge::{Bytes, Paper, Recording, Source, Span, Stop, Trace};

use crate::error::Result;
use crate::memory::Memory;
use crate::spec::{Job, Outcome, Snapshot, Spec};

/// Line starts count until this share of the time before the first key.
const SAFELY_BEFORE: f64 = 0.98;

/// The recording of a whole run, less what is a matter of chance. `file` is the name of the listing.
pub fn record(file: &str, job: &Job, outcome: &Outcome) -> Result<Recording> {
    let mut recording = Recording {
        max_lines: job.max_lines,
        stop: outcome.stop,
        untimed: outcome.untimed.iter().copied().collect(),
        trace: outcome.trace.clone(),
        ..record_snapshot(file, job, &outcome.last)
    };
    // The variables of a run that is cut off depend on the very moment of the stop.
    if outcome.stop == Stop::Seconds || (!job.keys.is_empty() && outcome.stop == Stop::Lines) {
        recording.memory.shift_remove("variables");
    }
    // Where the ROM would wait for ever, basic-run puts an error on the screen.
    if outcome.stop == Stop::Tape {
        recording.memory.retain(|name, _| name == "program" || name == "variables");
    }
    // After the first key, the rounds of a polling loop are a matter of chance.
    if let Some(first_key) = job.spec.keyboard.and(job.presses()?.first()) {
        let end = first_key.seconds * job.spec.clock_hz * SAFELY_BEFORE;
        recording.trace.0.retain(|start| (start.cycle as f64) < end);
        recording.visited = Some(outcome.trace.first_visits().iter().map(u16::to_string).collect::<Vec<_>>().join(" "));
    }
    Ok(recording)
}

/// The recording of a run that stops at a snapshot, with no trace.
pub fn record_snapshot(file: &str, job: &Job, snapshot: &Snapshot) -> Recording {
    let spec = job.spec;
    let ignore = (spec.ignored)(&snapshot.memory);
    let mut memory = snapshot.memory.clone();
    ignore.iter().for_each(|&address| memory[address] = 0);
    let spans = (spec.spans)(&snapshot.memory).into_iter().map(|(name, range)| {
        let bytes = memory.slice(range.clone()).to_vec();
        (name.to_owned(), Span { at: range.start, size: bytes.len(), bytes: Bytes::Whole(bytes) })
    });
    Recording {
        machine: spec.name.into(),
        disk: job.disk,
        listing: Source::File(file.into()),
        keys: job.keys.clone(),
        max_lines: snapshot.lines,
        max_seconds: job.max_seconds,
        charset: spec.neutral_font.map(str::to_owned),
        stop: Stop::Lines,
        paper: snapshot.paper.as_deref().map(basic_judge::rows).map(Paper::Rows),
        text: snapshot.paper.is_none().then(|| screen_text(spec, &snapshot.memory)),
        memory: spans.collect(),
        ignore,
        untimed: Vec::new(),
        visited: None,
        trace: Trace::default(),
    }
}

pub fn screen_text(spec: &Spec, memory: &Memory) -> Vec<String> {
    (spec.text)(memory).iter().map(|row| row.trim_end().to_owned()).collect()
}
