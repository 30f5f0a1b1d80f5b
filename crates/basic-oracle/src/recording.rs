//! A run as the JSON that `tests/recorder/compare` replays.

use std::collections::HashSet;

use serde::{Serialize, Serializer};

use crate::computer::LineStart;
use crate::listing::latin1;
use crate::memory::Memory;
use crate::model::{Model, Span};
use crate::recorder::{Job, Outcome, Stop, trace_text};

/// Line starts count until this share of the time before the first key.
const SAFELY_BEFORE: f64 = 0.98;

#[derive(Serialize)]
pub struct Recording<'a> {
    machine: &'a str,
    listing: &'a str,
    keys: &'a str,
    max_lines: usize,
    max_seconds: f64,
    charset: Option<&'a str>,
    stop: Stop,
    #[serde(skip_serializing_if = "Option::is_none")]
    paper: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<Vec<String>>,
    ignore: Vec<u16>,
    #[serde(serialize_with = "in_order")]
    memory: Vec<(&'a str, Bytes)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    visited: Option<String>,
    trace: String,
}

#[derive(Serialize)]
struct Bytes {
    at: usize,
    size: usize,
    bytes: String,
}

impl<'a> Recording<'a> {
    pub fn new(model: &'a Model, listing: &'a str, keys: &'a str, job: &Job, outcome: &Outcome) -> Self {
        let ignore = (model.ignored)(&outcome.memory);
        let memory = blanked(&outcome.memory, &ignore);
        let spans = settled_spans(model, job, outcome).into_iter().map(|(name, range)| {
            let bytes = memory.slice(range.clone());
            let hex = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
            (name, Bytes { at: range.start, size: bytes.len(), bytes: hex })
        });
        let visited = || first_visits(&outcome.trace).iter().map(u16::to_string).collect::<Vec<_>>().join(" ");
        Self {
            machine: model.name,
            listing,
            keys,
            max_lines: job.max_lines,
            max_seconds: job.max_seconds,
            charset: model.neutral_font.as_ref().map(|font| font.path),
            stop: outcome.stop,
            paper: outcome.paper.as_deref().map(paper_rows),
            text: outcome.paper.is_none().then(|| screen_text(model, &outcome.memory)),
            memory: spans.collect(),
            ignore,
            visited: first_key_cycle(job).map(|_| visited()),
            trace: trace_text(settled_trace(job, &outcome.trace)),
        }
    }

    pub fn to_json(&self) -> std::io::Result<Vec<u8>> {
        let mut json = Vec::new();
        let formatter = serde_json::ser::PrettyFormatter::with_indent(b" ");
        self.serialize(&mut serde_json::Serializer::with_formatter(&mut json, formatter))?;
        json.push(b'\n');
        Ok(json)
    }
}

fn in_order<S: Serializer>(spans: &[(&str, Bytes)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(spans.iter().map(|(name, bytes)| (name, bytes)))
}

pub fn screen_text(model: &Model, memory: &Memory) -> Vec<String> {
    (model.text)(memory).iter().map(|row| row.trim_end().to_owned()).collect()
}

pub fn paper_rows(paper: &[u8]) -> Vec<String> {
    paper.split(|&byte| byte == b'\n').map(latin1).collect()
}

pub fn blanked(memory: &Memory, addresses: &[u16]) -> Memory {
    let mut memory = memory.clone();
    addresses.iter().for_each(|&address| memory[address] = 0);
    memory
}

/// The spans, less the variables if they depend on the very moment of the stop.
pub fn settled_spans(model: &Model, job: &Job, outcome: &Outcome) -> Vec<Span> {
    let by_chance = outcome.stop == Stop::Seconds || (!job.presses.is_empty() && outcome.stop == Stop::Lines);
    (model.spans)(&outcome.memory).into_iter().filter(|(name, _)| !(by_chance && *name == "variables")).collect()
}

/// The line starts before the first key: after it, a polling loop's count is a matter of chance.
pub fn settled_trace<'a>(job: &Job, trace: &'a [LineStart]) -> &'a [LineStart] {
    let end = first_key_cycle(job).map_or(f64::INFINITY, |cycle| cycle * SAFELY_BEFORE);
    &trace[..trace.partition_point(|start| (start.cycle as f64) < end)]
}

pub fn first_key_cycle(job: &Job) -> Option<f64> {
    job.keyboard.and(job.presses.first()).map(|press| press.seconds * job.clock_hz)
}

pub fn first_visits(trace: &[LineStart]) -> Vec<u16> {
    let mut seen = HashSet::new();
    trace.iter().map(|start| start.line).filter(|&line| seen.insert(line)).collect()
}
