//! Finds the first difference in what two runs did, leaving out what is a matter of chance.

use std::ops::Range;

use super::product::Replay;
use crate::computer::LineStart;
use crate::memory::Memory;
use crate::model::Model;
use crate::recorder::{Job, Outcome, Stop};
use crate::recording::{blanked, first_key_cycle, first_visits, paper_rows, screen_text, settled_spans, settled_trace};

/// With no line start or key for so long before the time is up, a program is taken to be waiting.
const IDLE_SECONDS: f64 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Crash,
    Order,
    Paper,
    /// In the span of this name.
    Memory(&'static str),
    Time,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Crash => "crash",
            Self::Order => "order",
            Self::Paper => "paper",
            Self::Memory(span) => span,
            Self::Time => "time",
        }
    }
}

#[derive(Debug, PartialEq)]
pub struct Difference {
    pub kind: Kind,
    pub detail: String,
}

pub fn compare(model: &Model, job: &Job, original: &Outcome, ours: &Replay) -> Option<Difference> {
    let paper = || original.paper.as_ref().and_then(|paper| rows(&paper_rows(paper), &paper_rows(&ours.printed)));
    if let Some(detail) = order(job, original, &ours.trace) {
        let shown = paper().or_else(|| screen(model, &original.memory, &ours.memory));
        return Some(Difference { kind: Kind::Order, detail: detail + &shown.map_or(String::new(), indented) });
    }
    if !is_settled(job, original, ours) {
        return None;
    }
    paper().map(|detail| Difference { kind: Kind::Paper, detail }).or_else(|| memory(model, job, original, ours))
}

fn line_numbers(trace: &[LineStart]) -> Vec<u16> {
    trace.iter().map(|start| start.line).collect()
}

fn order(job: &Job, original: &Outcome, ours: &[LineStart]) -> Option<String> {
    let (want, got) = (line_numbers(settled_trace(job, &original.trace)), line_numbers(ours));
    if first_key_cycle(job).is_none() && original.stop != Stop::Seconds {
        return sequence("line start", &want, &got, want.len()..want.len() + 1);
    }
    // A run that is cut off by the clock, or waits for keys, need only get nine tenths as far.
    let roughly = |want: &[u16]| (want.len() * 9 / 10).saturating_sub(1)..usize::MAX;
    let visits = first_visits(&original.trace);
    sequence("line start", &want, &got, roughly(&want))
        .or_else(|| sequence("first visit", &visits, &first_visits(ours), roughly(&visits)))
}

fn sequence(what: &str, want: &[u16], got: &[u16], lengths: Range<usize>) -> Option<String> {
    let same = want.iter().zip(got).take_while(|(want, got)| want == got).count();
    let name = |line: Option<&u16>| line.map_or("no line".into(), |line| format!("line {line}"));
    (same < want.len().min(got.len()) || !lengths.contains(&got.len())).then(|| {
        let [after, want, got] = [want[..same].last(), want.get(same), got.get(same)].map(name);
        format!("{what} {}, after {after}: expected {want}, got {got}", same + 1)
    })
}

/// Whether both runs must have stopped in the same state.
fn is_settled(job: &Job, original: &Outcome, ours: &Replay) -> bool {
    let last_line = original.trace.last().map_or(0.0, |start| start.cycle as f64 / job.clock_hz);
    let last_key = job.presses.last().map_or(0.0, |press| press.seconds);
    match original.stop {
        Stop::End | Stop::Input => true,
        Stop::Lines => line_numbers(&original.trace) == line_numbers(&ours.trace),
        Stop::Seconds => last_line.max(last_key) + IDLE_SECONDS < job.max_seconds,
    }
}

fn memory(model: &Model, job: &Job, original: &Outcome, ours: &Replay) -> Option<Difference> {
    let ignored = (model.ignored)(&original.memory);
    let [want, got] = [&original.memory, &ours.memory].map(|memory| blanked(memory, &ignored));
    settled_spans(model, job, original).into_iter().find_map(|(name, range)| {
        let [expected, actual] = [&want, &got].map(|memory| memory.slice(range.clone()));
        let at = expected.iter().zip(actual).position(|(expected, actual)| expected != actual)?;
        let around = |bytes: &[u8]| {
            let (before, after) = (&bytes[at.saturating_sub(7)..at], &bytes[at..bytes.len().min(at + 7)]);
            format!("{before:02x?}{after:02x?}").replace(',', "")
        };
        let (address, expected, actual) = (range.start + at, around(expected), around(actual));
        let detail = format!("at {address:#06x} (+{at}): expected {expected}, got {actual}");
        let shown = screen(model, &want, &got).map_or(String::new(), indented);
        Some(Difference { kind: Kind::Memory(name), detail: detail + &shown })
    })
}

fn screen(model: &Model, want: &Memory, got: &Memory) -> Option<String> {
    rows(&screen_text(model, want), &screen_text(model, got))
}

fn rows(want: &[String], got: &[String]) -> Option<String> {
    let row = (0..want.len().max(got.len())).find(|&row| want.get(row) != got.get(row))?;
    let [want, got] = [want, got].map(|rows| rows.get(row).map_or("no row".into(), |row| format!("{row:?}")));
    Some(format!("row {}: expected {want:.100}, got {got:.100}", row + 1))
}

fn indented(text: String) -> String {
    format!("\n    {text}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machines::MODELS;

    /// Compares a run of lines 10 and 20 on the MC-10 with a copy of it that has been changed.
    fn difference(stop: Stop, change: impl Fn(&mut Replay)) -> Option<Kind> {
        let model = MODELS.into_iter().find(|model| model.name == "mc10").unwrap();
        let job = Job { presses: &[], keyboard: None, clock_hz: 1000.0, max_lines: 9, max_seconds: 1.0 };
        let trace = vec![LineStart { line: 10, cycle: 0 }, LineStart { line: 20, cycle: 900 }];
        let original = Outcome { stop, trace: trace.clone(), memory: Memory::zeroed(), paper: None };
        let mut ours = Replay { trace, memory: Memory::zeroed(), printed: Vec::new() };
        change(&mut ours);
        compare(model, &job, &original, &ours).map(|difference| difference.kind)
    }

    #[test]
    fn a_finished_run_must_match_in_order_and_in_its_spans() {
        assert_eq!(difference(Stop::End, |ours| ours.memory[0x3000] = 1), None);
        assert_eq!(difference(Stop::End, |ours| ours.memory[0x4001] = 1), Some(Kind::Memory("screen")));
        assert_eq!(difference(Stop::End, |ours| ours.trace.truncate(1)), Some(Kind::Order));
    }

    #[test]
    fn a_run_cut_off_by_the_clock_must_match_as_far_as_it_got() {
        assert_eq!(difference(Stop::Seconds, |ours| ours.memory[0x4001] = 1), None);
        assert_eq!(difference(Stop::Seconds, |ours| ours.trace.truncate(1)), None);
        assert_eq!(difference(Stop::Seconds, |ours| ours.trace[1].line = 30), Some(Kind::Order));
    }
}
