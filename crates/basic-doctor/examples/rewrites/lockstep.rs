//! Runs a program and its rewriting a statement at a time, with the same keys at the same statements.
//!
//! They must go through the same statements, with the same variables and the same screen. Where they first do not, the
//! statement that did it tells whether the play hangs on timing.

use basic_machines::{Awaiting, Config, Input, Key, KeyScript, Machine, Recorder, Step, Stop};
use basic_media::Listing;

use crate::statements::{Known, Statements, with_fixed_seed};

const MOST_KEYS: usize = 60;
/// The screens and variables are compared every so many statements, and on a difference the last stretch is retraced.
const STRIDE: usize = 1000;
/// A program that polls gets a key every so many statements.
const POLLS: usize = 300;
/// A statement that has not ended after so many slices of a tenth of a second is taken to go on for ever.
const MOST_SLICES: usize = 300;
/// How many statements later one run may see a key than the other.
const KEY_LAG: usize = 60;
/// Digits come first, since a letter at a numeric INPUT ends a Sinclair program.
const ANSWERS: &str = "12 315y2n48y1n73y26";

/// Where two runs part.
pub struct Parting {
    /// What the statement read from outside the program, if anything.
    pub outside: Option<&'static str>,
    pub account: String,
}

#[derive(Clone, PartialEq)]
enum State {
    Running,
    Waiting(Awaiting),
    /// With the machine's words for its error, which leave the line out.
    Ended(Option<String>),
    Stuck,
}

struct Run<'a> {
    machine: Box<dyn Machine>,
    host: Recorder,
    statements: &'a Statements,
    state: State,
    /// The statement that it is in or about to start, with its line.
    at: Option<(u16, &'a Known)>,
}

impl Clone for Run<'_> {
    fn clone(&self) -> Self {
        Self { machine: self.machine.fork(), host: self.host.clone(), state: self.state.clone(), ..*self }
    }
}

impl Run<'_> {
    /// Runs up to the next statement that does something, or until it needs a key.
    fn step(&mut self) {
        let slice = (self.machine.spec().clock_hz / 10.0) as u64;
        let (mut slices, mut waits) = (0, 0);
        self.state = loop {
            match self.machine.run(self.machine.now() + slice, Step::Statement, &mut self.host) {
                Stop::Ready(fault) => break State::Ended(fault.map(|fault| fault.message)),
                Stop::Starved => break State::Waiting(Awaiting::Answer),
                Stop::Line(_) | Stop::Statement => {
                    let place = self.machine.basic().place();
                    if let Some(at) = place.and_then(|place| Some((place.line, self.statements.at(place)?))) {
                        self.at = Some(at);
                        break State::Running;
                    }
                }
                Stop::Time => {
                    let awaiting = self.machine.awaiting();
                    waits = if awaiting == Awaiting::Nothing || self.machine.is_typing() { 0 } else { waits + 1 };
                    if waits > 10 {
                        break State::Waiting(awaiting);
                    }
                }
            }
            slices += 1;
            if slices > MOST_SLICES {
                break State::Stuck;
            }
        };
    }

    fn give(&mut self, answer: char) {
        let (now, spec) = (self.machine.now(), self.machine.spec());
        if self.state == State::Waiting(Awaiting::Answer) || spec.queues_keys {
            return self.machine.input(now, Input::Type(format!("{}\n", answer.to_ascii_uppercase()).replace(' ', "")));
        }
        let key = if answer == ' ' { Key::Enter } else { Key::Symbol(answer) };
        self.machine.input(now, Input::Press(key));
        self.machine.input(now + (KeyScript::HELD * spec.clock_hz) as u64, Input::Release(key));
    }

    fn is_in_step_with(&self, other: &Self) -> bool {
        self.state == other.state && self.at.map(|it| &it.1.essence) == other.at.map(|it| &it.1.essence)
    }

    /// What differs, if anything does. A closing report has a line's number, and memory runs out within a statement, so neither is compared.
    fn difference(&self, other: &Self) -> Option<String> {
        let text = |run: &Self| format!("{}{}{}", run.machine.text(), run.host.paper, run.host.printed);
        if !self.is_in_step_with(other) {
            let [one, other] = [self, other].map(|run| match (&run.state, run.at) {
                (State::Ended(fault), _) => format!("the end {}", fault.clone().unwrap_or_default()),
                (_, at) => at.map(|(line, known)| format!("{line} {}", known.text)).unwrap_or_default(),
            });
            return Some(format!("one goes on to `{one}`, the other to `{other}`"));
        }
        if matches!(self.state, State::Ended(Some(_))) {
            return None;
        }
        let [own, theirs] = [self, other].map(|run| run.machine.basic().variables());
        let changed = own.iter().zip(&theirs).find(|(own, theirs)| own != theirs).map(|(own, _)| own.name.as_str());
        let changed = changed.or((own.len() != theirs.len()).then_some("the set of variables"));
        let changed =
            changed.or_else(|| (self.state == State::Running && text(self) != text(other)).then_some("the screen"));
        changed.map(|what| format!("{what} differs"))
    }
}

#[derive(Clone)]
struct Pair<'a> {
    runs: [Run<'a>; 2],
    steps: usize,
    most_steps: usize,
    keys: usize,
    last_key: usize,
}

impl Pair<'_> {
    fn step(&mut self) {
        let polls = self.runs[0].at.is_some_and(|it| matches!(it.1.outside, Some("keys" | "a PEEK")));
        if matches!(self.runs[0].state, State::Waiting(_)) || polls && self.steps > self.last_key + POLLS {
            let answer = ANSWERS.chars().cycle().nth(self.keys).unwrap_or_default();
            self.runs.iter_mut().for_each(|run| run.give(answer));
            (self.keys, self.last_key) = (self.keys + 1, self.steps);
        }
        self.runs.iter_mut().for_each(Run::step);
        self.steps += 1;
    }

    fn is_over(&self) -> bool {
        let has_stopped = matches!(self.runs[0].state, State::Ended(_) | State::Stuck);
        has_stopped || self.steps >= self.most_steps || self.keys >= MOST_KEYS
    }

    /// Whether one run has only seen a key sooner than the other. If so, the other is brought into step.
    fn catches_up(&mut self) -> bool {
        for side in [0, 1] {
            let mut late = self.runs[side].clone();
            for _ in 0..KEY_LAG {
                late.step();
                if late.is_in_step_with(&self.runs[1 - side]) && late.difference(&self.runs[1 - side]).is_none() {
                    self.runs[side] = late;
                    return true;
                }
            }
        }
        false
    }
}

/// For how many statements two programs agree, and where they then part, if they do.
pub fn compare(listings: [&Listing; 2], most_steps: usize) -> (usize, Option<Parting>) {
    let dialect = listings[0].dialect;
    let programs = listings.map(|listing| with_fixed_seed(dialect, &listing.program));
    let statements = programs.each_ref().map(|program| Statements::new(dialect, program));
    let start = |side: usize| {
        let config = Config { seed: Some(1), disk: dialect.needs_disk, ..Config::new(dialect.model) };
        let mut machine = basic_machines::build(&config).expect("the machine is as it usually came");
        let state = machine.load(&programs[side]).map_or(State::Ended(Some("too large".into())), |()| State::Running);
        Run { machine, host: Recorder::default(), statements: &statements[side], state, at: None }
    };
    let mut pair = Pair { runs: [start(0), start(1)], steps: 0, most_steps, keys: 0, last_key: 0 };
    let (mut checkpoint, mut retraces_to) = (pair.clone(), 0);
    while !pair.is_over() {
        let (culprit, is_retracing) = (pair.runs[0].at, pair.steps < retraces_to);
        pair.step();
        let [old, new] = &pair.runs;
        if !(is_retracing || pair.steps.is_multiple_of(STRIDE) || pair.is_over() || !old.is_in_step_with(new)) {
            continue;
        }
        let outside = culprit.and_then(|it| it.1.outside);
        match old.difference(new) {
            None if is_retracing => {}
            None => checkpoint = pair.clone(),
            Some(_) if outside.is_some() && pair.catches_up() => (checkpoint, retraces_to) = (pair.clone(), 0),
            Some(_) if !is_retracing => retraces_to = std::mem::replace(&mut pair, checkpoint.clone()).steps,
            Some(what) => {
                let place = culprit.map(|(line, known)| format!("{line} {}", known.text)).unwrap_or_default();
                return (pair.steps, Some(Parting { outside, account: format!("after `{place}` {what}") }));
            }
        }
    }
    (pair.steps, None)
}
