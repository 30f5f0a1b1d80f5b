//! Where a program spends the original machine's time.

mod polling;

use std::collections::{BTreeMap, HashMap};

use basic_machines::{Awaiting, Machine, Stop};
use basic_syntax::{Dialect, Program};
use basic_vm::{Inspect, Place, TimeSpent, Value};

use self::polling::{Effects, RestOfLine};

/// Work that a programmer can spare the interpreter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Overhead {
    /// What it is.
    pub name: &'static str,
    /// How people avoided it.
    pub remedy: &'static str,
}

/// The overheads, in the order of [`LineProfile::overheads`].
pub const OVERHEADS: [Overhead; 4] = [
    Overhead {
        name: "finding variables",
        remedy: "the search starts at the oldest, so give the busiest variables a value first",
    },
    Overhead {
        name: "finding lines",
        remedy: "the search starts at the top, so move busy subroutines and loops to the first lines",
    },
    Overhead {
        name: "converting literals",
        remedy: "digits are converted each time they are met, so keep constants in variables",
    },
    Overhead {
        name: "collecting garbage",
        remedy: "keep fewer strings, build them in fewer steps, or leave them more room",
    },
];

/// The totals of one line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LineProfile {
    /// Its number.
    pub line: u16,
    /// How often it started.
    pub count: u64,
    /// The cycles from the start of each of its statements to the start of the next, unless that one waited for a key.
    pub cycles: u64,
    /// The cycles of the statements that waited, and of the rounds of a loop that only looked for a key.
    pub waiting: u64,
    /// The cycles of each of the [`OVERHEADS`].
    pub overheads: [u64; OVERHEADS.len()],
}

/// Adds up the time of each line of a run made under [`Step::Statement`](basic_machines::Step).
#[derive(Clone)]
pub struct Profiler {
    dialect: &'static Dialect,
    lines: BTreeMap<u16, LineProfile>,
    running: Option<Running>,
    /// The statements since the last that did any work. They turn out to be a wait if the run loops back among them.
    undecided: Vec<Finished>,
    /// The program as it was last read, and its statements from each place that has been reached.
    program: Program,
    parsed: HashMap<Place, RestOfLine>,
}

/// A statement that has begun.
#[derive(Clone)]
struct Running {
    place: Place,
    effects: Effects,
    since: u64,
    overheads: [u64; OVERHEADS.len()],
    has_waited: bool,
}

/// A statement that has run, and what it took.
#[derive(Clone)]
struct Finished {
    place: Place,
    effects: Effects,
    cycles: u64,
    overheads: [u64; OVERHEADS.len()],
}

impl LineProfile {
    /// That of a line which never ran.
    pub fn new(line: u16) -> Self {
        Self { line, ..Self::default() }
    }
}

impl Profiler {
    /// One for a program in that BASIC.
    pub fn new(dialect: &'static Dialect) -> Self {
        let (lines, running, undecided, program, parsed) = Default::default();
        Self { dialect, lines, running, undecided, program, parsed }
    }

    /// Takes note of a stop.
    pub fn observe(&mut self, machine: &dyn Machine, stop: &Stop) {
        if let Stop::Time | Stop::Starved = stop {
            self.running.iter_mut().for_each(|running| running.has_waited |= machine.awaiting() != Awaiting::Nothing);
            return;
        }
        self.end_statement(machine);
        match *stop {
            Stop::Line(line) => self.line(line).count += 1,
            // The program may be edited at the prompt.
            Stop::Ready(_) => return (self.program, self.parsed) = Default::default(),
            _ => {}
        }
        let Some(place) = machine.basic().place() else { return };
        if let Some(start) = self.undecided.iter().position(|earlier| earlier.place == place) {
            let mut round = Effects::default();
            self.undecided[start..].iter().for_each(|statement| round |= statement.effects);
            self.add_undecided(start, round.is_polling());
        }
        let effects = self.effects_at(place, machine.basic());
        self.running = Some(Running {
            place,
            effects,
            since: machine.now(),
            overheads: overheads(machine),
            has_waited: effects.waits,
        });
    }

    /// The lines that have run so far, hottest first.
    pub fn lines(&self, machine: &dyn Machine) -> Vec<LineProfile> {
        let mut settled = self.clone();
        settled.end_statement(machine);
        settled.add_undecided(0, false);
        let mut lines: Vec<LineProfile> = settled.lines.into_values().collect();
        lines.sort_by_key(|line| std::cmp::Reverse(line.cycles));
        lines
    }

    fn end_statement(&mut self, machine: &dyn Machine) {
        let Some(Running { place, effects, since, overheads: before, has_waited }) = self.running.take() else {
            return;
        };
        // After a rewind the clock is behind the statement's start.
        let (cycles, after) = (machine.now().saturating_sub(since), overheads(machine));
        let overheads = std::array::from_fn(|index| after[index].saturating_sub(before[index]));
        if has_waited {
            self.line(place.line).waiting += cycles;
        } else {
            self.undecided.push(Finished { place, effects, cycles, overheads });
        }
        if effects.works {
            self.add_undecided(0, false);
        }
    }

    /// Adds the undecided statements from the one at `start` on to their lines.
    fn add_undecided(&mut self, start: usize, is_waiting: bool) {
        for Finished { place, cycles, overheads, .. } in self.undecided.drain(start..) {
            let line = self.lines.entry(place.line).or_insert_with(|| LineProfile::new(place.line));
            if is_waiting {
                line.waiting += cycles;
            } else {
                line.cycles += cycles;
                line.overheads.iter_mut().zip(overheads).for_each(|(total, cycles)| *total += cycles);
            }
        }
    }

    /// The effects of the step that is about to run.
    fn effects_at(&mut self, place: Place, basic: &dyn Inspect) -> Effects {
        let rest = self.parsed.entry(place).or_insert_with(|| {
            let index = |program: &Program| program.lines.iter().position(|line| line.number == place.line);
            if index(&self.program).is_none() {
                self.program = basic.program();
            }
            let text = index(&self.program).map_or(&[][..], |index| &self.program.lines[index].text);
            RestOfLine::new(self.dialect, text, place.offset.into())
        });
        // A condition that reads the keyboard cannot be tried. It is taken for false, as it mostly is in a wait.
        let holds =
            |condition: &str| matches!(basic.evaluate(condition), Ok(Value::Number(number, _)) if number != 0.0);
        rest.effects(self.undecided.iter().any(|statement| statement.effects.reads()), holds)
    }

    fn line(&mut self, line: u16) -> &mut LineProfile {
        self.lines.entry(line).or_insert_with(|| LineProfile::new(line))
    }
}

fn overheads(machine: &dyn Machine) -> [u64; OVERHEADS.len()] {
    let TimeSpent { finding_variables, finding_lines, converting_literals, collecting_garbage, .. } =
        machine.basic().time_spent();
    [finding_variables, finding_lines, converting_literals, collecting_garbage]
}
