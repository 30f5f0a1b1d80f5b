//! Where a program spends the original machine's time.

use std::collections::BTreeMap;

use basic_machines::{Awaiting, Machine, Stop};
use basic_vm::TimeSpent;

/// Work that a programmer can spare the interpreter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Chore {
    /// What it is.
    pub name: &'static str,
    /// How people avoided it.
    pub remedy: &'static str,
}

/// The chores, in the order of [`LineProfile::chores`].
pub const CHORES: [Chore; 4] = [
    Chore {
        name: "finding variables",
        remedy: "the search starts at the oldest, so give the busiest variables a value first",
    },
    Chore {
        name: "finding lines",
        remedy: "the search starts at the top, so move busy subroutines and loops to the first lines",
    },
    Chore {
        name: "converting literals",
        remedy: "digits are converted each time they are met, so keep constants in variables",
    },
    Chore {
        name: "collecting garbage",
        remedy: "keep fewer strings, build them in fewer steps, or leave them more room",
    },
];

/// The totals of one line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LineProfile {
    /// Its number.
    pub line: u16,
    /// How often it started.
    pub count: u64,
    /// The cycles from the start of each of its statements to the start of the next, unless that one waited for a key.
    pub cycles: u64,
    /// The cycles of the statements that waited.
    pub waiting: u64,
    /// The cycles of each of the [`CHORES`].
    pub chores: [u64; CHORES.len()],
}

/// Adds up the time of each line of a run made under [`Step::Statement`](basic_machines::Step).
#[derive(Default)]
pub struct Profiler {
    lines: BTreeMap<u16, LineProfile>,
    running: Option<Running>,
}

/// A statement that has begun.
struct Running {
    line: u16,
    since: u64,
    chores: [u64; CHORES.len()],
    has_waited: bool,
}

impl LineProfile {
    /// That of a line which never ran.
    pub fn new(line: u16) -> Self {
        Self { line, ..Self::default() }
    }
}

impl Profiler {
    /// Takes note of a stop.
    pub fn observe(&mut self, machine: &dyn Machine, stop: &Stop) {
        if let Stop::Time | Stop::Starved = stop {
            self.running.iter_mut().for_each(|running| running.has_waited |= machine.awaiting() != Awaiting::Nothing);
            return;
        }
        self.settle(machine);
        if let Stop::Line(line) = *stop {
            self.line(line).count += 1;
        }
        let place = machine.basic().place().filter(|_| !matches!(stop, Stop::Ready(_)));
        self.running = place.map(|place| Running {
            line: place.line,
            since: machine.now(),
            chores: chores(machine),
            has_waited: false,
        });
    }

    /// The lines that ran, hottest first.
    pub fn finish(mut self, machine: &dyn Machine) -> Vec<LineProfile> {
        self.settle(machine);
        let mut lines: Vec<LineProfile> = self.lines.into_values().collect();
        lines.sort_by_key(|line| std::cmp::Reverse(line.cycles));
        lines
    }

    fn settle(&mut self, machine: &dyn Machine) {
        let Some(running) = self.running.take() else { return };
        // After a rewind the clock is behind the statement's start.
        let (line, cycles) = (self.line(running.line), machine.now().saturating_sub(running.since));
        if running.has_waited {
            line.waiting += cycles;
            return;
        }
        line.cycles += cycles;
        for ((total, after), before) in line.chores.iter_mut().zip(chores(machine)).zip(running.chores) {
            *total += after.saturating_sub(before);
        }
    }

    fn line(&mut self, line: u16) -> &mut LineProfile {
        self.lines.entry(line).or_insert_with(|| LineProfile::new(line))
    }
}

fn chores(machine: &dyn Machine) -> [u64; CHORES.len()] {
    let TimeSpent { finding_variables, finding_lines, converting_literals, collecting_garbage, .. } =
        machine.basic().time_spent();
    [finding_variables, finding_lines, converting_literals, collecting_garbage]
}
