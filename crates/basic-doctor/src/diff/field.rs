//! Two programs that run side by side, as they stand at one moment.

use basic_machines::{Input, KeyScript, Machine, Recorder};

use super::runner::{Position, Runner};
use super::variables::Discrepancy;
use super::verdict::Subject;

/// A machine that scans its keyboard by interrupt may see a key this many seconds before its rival does.
pub(super) const KEY_LAG: f64 = 0.05;

/// The two runs at one moment.
#[derive(Clone)]
pub(super) struct Field {
    pub runners: [Runner; 2],
    /// The keys that the new run has yet to get, latest first, at the old machine's times.
    pub keys: Vec<(u64, Input)>,
    pub last_key: Option<u64>,
    pub steps: u64,
}

/// A difference that has been seen, but not yet traced.
pub(super) enum Sighting {
    Variable(Discrepancy),
    Path,
    Text,
    Picture,
}

impl Field {
    pub fn new(entrants: [(Box<dyn Machine>, Recorder); 2], script: &KeyScript) -> Self {
        let mut runners = entrants.map(|(machine, host)| Runner { machine, host, position: Position::Start });
        let [old_spec, new_spec] = runners.each_ref().map(|runner| runner.machine.spec());
        let mut keys = script.inputs(old_spec, 0);
        keys.iter().for_each(|(at, input)| runners[0].machine.input(*at, input.clone()));
        if old_spec.queues_keys || new_spec.queues_keys {
            // Keys are taken when they are wanted, so there is no moment to keep in step with.
            script.inputs(new_spec, 0).into_iter().for_each(|(at, input)| runners[1].machine.input(at, input));
            keys.clear();
        }
        keys.reverse();
        Self { runners, keys, last_key: None, steps: 0 }
    }

    pub fn seconds(&self) -> f64 {
        let machine = &self.runners[0].machine;
        machine.now() as f64 / machine.spec().clock_hz
    }

    pub fn is_level(&self) -> bool {
        self.runners[0].position.is_level_with(&self.runners[1].position)
    }

    pub fn has_fresh_key(&self) -> bool {
        let clock_hz = self.runners[0].machine.spec().clock_hz;
        self.last_key.is_some_and(|at| self.seconds() - at as f64 / clock_hz <= KEY_LAG)
    }

    /// Pictures take long to draw, so they are compared only after a line that has changed.
    pub fn output_sighting(&self, is_changed: bool) -> Option<Sighting> {
        let [old, new] = &self.runners;
        let differs = match old.position {
            Position::Post { .. } if old.output() != new.output() => true,
            Position::Post { .. } => {
                return (is_changed && old.picture() != new.picture()).then_some(Sighting::Picture);
            }
            // A cursor may be blinking by now, and a machine's last words may hold a line number.
            Position::Waiting | Position::Ended(None) if !is_changed => false,
            Position::Waiting | Position::Ended(None) => old.output() != new.output(),
            Position::Start | Position::Busy | Position::Ended(Some(_)) => false,
        };
        differs.then_some(Sighting::Text)
    }

    pub fn describe(&self, sighting: &Sighting) -> (Subject, [String; 2]) {
        match sighting {
            Sighting::Variable(Discrepancy { names, subscripts, values }) => {
                let [old, new] = names.each_ref().map(|name| format!("{}{subscripts}", name.letters));
                (Subject::Variable(old, new), values.clone())
            }
            Sighting::Path => (Subject::Path, self.runners.each_ref().map(Runner::doing)),
            Sighting::Picture => (Subject::Output, ["one picture".into(), "another, with the same text".into()]),
            Sighting::Text => {
                let outputs = self.runners.each_ref().map(Runner::output);
                let row = outputs[0].lines().zip(outputs[1].lines()).take_while(|(old, new)| old == new).count();
                (Subject::Output, outputs.map(|output| format!("\"{}\"", output.lines().nth(row).unwrap_or_default())))
            }
        }
    }
}
