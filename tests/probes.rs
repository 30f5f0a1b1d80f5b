//! Replays every recording in `probes/` by the rules of `recorder/compare`. To add a test, add a probe and its recording.

use std::collections::{BTreeMap, HashSet};
use std::ops::RangeInclusive;

use basic_machines::Model;

use crate::recording::{Recording, for_each_machine};
use crate::support::{Sandbox, finish, repository};

/// From this many cycles on a line's own time is judged, so that errors cannot cancel.
const LONG_LINE: u64 = 100_000;
/// Where one interrupt falls is not held against a line.
const SLACK: u64 = 1_500;
/// A line with one of these may wait for the frame, and is forgiven a whole one.
const WAITING_WORDS: [&str; 6] = ["PAUSE", "FAST", "SLOW", "SOUND", "PLAY", "WAIT"];
const MOST_TIMING_ERROR: f64 = 0.01;

/// Recordings that we fail, each with its fault. The test fails too if that changes, so this list cannot go stale.
const KNOWN_FAULTS: [(Model, &str, &str); 1] = [
    // The original's loop locks to the frame, which mean waits cannot follow. See docs/spectrum.md.
    (Model::Spectrum, "time-bm3", "line 500"),
];

/// Line numbers and the cycles at which they start.
type Trace = Vec<(u16, u64)>;

for_each_machine!(hold);

fn hold(model: Model) {
    let fault = |recording: &Recording| {
        let known = KNOWN_FAULTS.iter().find(|known| (known.0, known.1) == (model, &recording.name));
        match (replay(recording), known) {
            (Ok(()), None) => None,
            (Err(fault), Some(known)) if fault.contains(known.2) => None,
            (Err(fault), _) => Some(format!("{}: {fault}", recording.name)),
            (Ok(()), Some(_)) => Some(format!("{} holds now: take it out of KNOWN_FAULTS", recording.name)),
        }
    };
    let faults: Vec<String> = Recording::all(model).iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{} probes differ:\n{}", faults.len(), faults.join("\n"));
}

fn replay(recording: &Recording) -> Result<(), String> {
    let Recording { machine, max_lines, max_seconds, .. } = recording;
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&format!(
        "--machine {machine} --headless --seed power-on --max-lines {max_lines} --max-seconds {max_seconds} \
         --trace trace --dump-memory memory --files ."
    ));
    command.arg(&recording.listing).args((!recording.keys.is_empty()).then(|| format!("--keys={}", recording.keys)));
    if let Some(charset) = &recording.charset {
        command.arg("--charset").arg(repository("tests/recorder").join(charset));
    }
    let outcome = finish(&mut command, "");
    if !matches!(outcome.status, Some(0 | 1)) {
        return Err(format!("exit {:?}: {}", outcome.status, outcome.stderr));
    }
    let (expected, actual) = (trace(&recording.trace), trace(&sandbox.text("trace")));
    check_order(recording, &expected, &actual)?;
    check_paper(recording, &outcome.stdout)?;
    check_memory(recording, sandbox.read("memory"))?;
    check_time(recording, &expected, &actual)
}

fn trace(text: &str) -> Trace {
    let entries = text.split_whitespace().map(|entry| entry.split_once('@').unwrap());
    entries.map(|(line, cycle)| (line.parse().unwrap(), cycle.parse().unwrap())).collect()
}

fn check_order(recording: &Recording, expected: &Trace, actual: &Trace) -> Result<(), String> {
    let [expected, mut actual] = [expected, actual].map(|trace| trace.iter().map(|start| start.0).collect::<Vec<_>>());
    if recording.paper.is_some() || recording.keys.is_empty() && recording.stop != "seconds" {
        return same_order("line start", &expected, &actual, expected.len()..=expected.len());
    }
    // Once a key is down, or when time ends the run, the count of a polling loop is a matter of chance.
    let most_of = |lines: &[u16]| (lines.len() * 9).div_ceil(10).saturating_sub(1)..=usize::MAX;
    same_order("line start", &expected, &actual, most_of(&expected))?;
    let visited: Vec<u16> = recording.visited.split_whitespace().map(|line| line.parse().unwrap()).collect();
    let mut seen = HashSet::new();
    actual.retain(|&line| seen.insert(line));
    same_order("first visit", &visited, &actual, most_of(&visited))
}

fn same_order(what: &str, expected: &[u16], actual: &[u16], length: RangeInclusive<usize>) -> Result<(), String> {
    match expected.iter().zip(actual).position(|(expected, actual)| expected != actual) {
        Some(index) => {
            Err(format!("{what} {}: expected line {}, got line {}", index + 1, expected[index], actual[index]))
        }
        None if length.contains(&actual.len()) => Ok(()),
        None => Err(format!("expected {} {what}s, got {}", expected.len(), actual.len())),
    }
}

fn check_paper(recording: &Recording, printed: &str) -> Result<(), String> {
    let Some(expected) = &recording.paper else { return Ok(()) };
    let actual: Vec<String> = printed.split('\n').map(str::to_owned).collect();
    match (0..expected.len().max(actual.len())).find(|&row| expected.get(row) != actual.get(row)) {
        Some(row) => {
            Err(format!("printed row {}: expected {:?}, got {:?}", row + 1, expected.get(row), actual.get(row)))
        }
        None => Ok(()),
    }
}

fn check_memory(recording: &Recording, mut memory: Vec<u8>) -> Result<(), String> {
    assert_eq!(memory.len(), 0x1_0000);
    recording.ignore.iter().for_each(|&address| memory[address] = 0);
    for (name, span) in &recording.memory {
        for (digits, address) in span.bytes.as_bytes().chunks(2).zip(span.at..) {
            let (expected, actual) =
                (u8::from_str_radix(str::from_utf8(digits).unwrap(), 16).unwrap(), memory[address]);
            if expected != actual {
                return Err(format!("{name} differs at {address:#06x}: expected {expected:#04x}, got {actual:#04x}"));
            }
        }
    }
    Ok(())
}

/// Judges each line's total, and under `None` the whole run's.
fn check_time(recording: &Recording, expected: &Trace, actual: &Trace) -> Result<(), String> {
    let mut totals: BTreeMap<Option<u16>, (u64, u64)> = BTreeMap::new();
    for (expected, actual) in expected.windows(2).zip(actual.windows(2)) {
        for key in [Some(expected[0].0), None] {
            let total = totals.entry(key).or_default();
            *total = (total.0 + expected[1].1 - expected[0].1, total.1 + actual[1].1 - actual[0].1);
        }
    }
    let waiting = waiting_lines(recording);
    for (line, (expected, actual)) in totals.into_iter().filter(|(_, total)| total.0 >= LONG_LINE) {
        let may_wait = line.map_or(!waiting.is_empty(), |line| waiting.contains(&line));
        let forgiven = if may_wait { frame_slack(recording.machine) } else { SLACK };
        if expected.abs_diff(actual).saturating_sub(forgiven) as f64 > expected as f64 * MOST_TIMING_ERROR {
            let what = line.map_or("the whole run".into(), |line| format!("line {line}"));
            return Err(format!("{what}: expected {expected} cycles, got {actual}"));
        }
    }
    Ok(())
}

fn waiting_lines(recording: &Recording) -> Vec<u16> {
    let text = String::from_utf8_lossy(&std::fs::read(&recording.listing).unwrap()).into_owned();
    let rows = text.lines().filter(|row| WAITING_WORDS.iter().any(|word| row.contains(word)));
    rows.filter_map(|row| row.trim_start().split(|symbol: char| !symbol.is_ascii_digit()).next()?.parse().ok())
        .collect()
}

fn frame_slack(model: Model) -> u64 {
    match model {
        Model::Coco => 14_934,
        Model::C64 => 19_656,
        Model::Zx81 => 64_155,
        Model::Spectrum => 69_888,
        _ => SLACK,
    }
}
