//! Finds out which controls a running program heeds, by trying each on a copy of its machine.
//!
//! That works however the program reads them: by INKEY$, by PEEK or in machine code. Most keys mean nothing to a game,
//! so what most of them lead to shows what happens anyway, and a key that leads to something else is heeded.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use basic_machines::{Input, Joystick, Key, Machine, NullHost, Picture, Step, Stop};
use basic_vm::Value;

use super::{Arrows, CONTROLS, joystick, layouts};

/// The emulated seconds for which a control is held. A slow game takes over a second to go round its loop.
const HOLD: f64 = 1.5;
/// The same for a program that runs few statements, because it waits or is in machine code, which is costly to run.
const SHORT_HOLD: f64 = 0.2;
const FEW_STATEMENTS: usize = 8;
/// What happens within the first part of a trial, of this many, counts as happening at once.
const AT_ONCE: usize = 10;
/// After the control is let go, a trial goes on for this share of the hold, so that no variable still holds the key.
const SETTLING_SHARE: f64 = 0.5;

/// What the program steers with, if it shows. Controls that are `known` stay for as long as they work.
pub fn controls(machine: &dyn Machine, releases: &[Input], known: Option<Arrows>) -> Option<Arrows> {
    let mut start = machine.fork();
    releases.iter().for_each(|release| start.input(0, release.clone()));
    let survey = Survey::of(start);
    let cursor = || survey.steers_with(|control| key_stroke(CONTROLS[control]), true).then_some(Arrows::Cursor);
    let joystick = |number| {
        (number < machine.spec().joysticks && survey.heeds_joystick(number)).then_some(Arrows::Joystick(number))
    };
    let still_known = known.and_then(|known| match known {
        Arrows::Joystick(0) => joystick(0),
        Arrows::Cursor | Arrows::Joystick(_) => None,
        Arrows::Keys(_) => survey.keys().map(|found| layouts::merge(known, found)),
    });
    // A machine's second joystick may share its lines with the keyboard, and so seem to work wherever keys do.
    still_known.or_else(cursor).or_else(|| joystick(0)).or_else(|| survey.keys()).or_else(|| joystick(1))
}

/// The inputs that press something and let it go.
type Stroke = [Input; 2];

fn key_stroke(key: Key) -> Stroke {
    [Input::Press(key), Input::Release(key)]
}

/// Something in which two trials can differ.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Feature {
    /// Which statements ran.
    Path,
    Picture,
    /// A numeric variable or array. Strings are left out, since one usually holds the key.
    Variable(String),
}

/// What came of one trial: a hash of each feature.
struct Outcome {
    features: BTreeMap<Feature, u64>,
    /// Whether the program at once ended, or left its loop for good, as it leaves a menu.
    has_moved_on: bool,
}

/// When a trial lets go and when it ends. Reading a key takes time, so trials keep in step by counting statements.
#[derive(Clone, Copy)]
struct Stage {
    statements: usize,
    cycles: u64,
}

struct Survey {
    start: Box<dyn Machine>,
    stages: [Stage; 2],
    /// The statements that run when nothing is pressed.
    idle: BTreeSet<Place>,
    keys: Vec<(Key, Outcome)>,
    /// The features on which most keys agree. Any other is noise, or only shows which key it was.
    usual: BTreeMap<Feature, u64>,
}

impl Survey {
    fn of(start: Box<dyn Machine>) -> Self {
        let caps = start.spec().keyboard.rows.iter().copied().flatten();
        let keys = caps.map(|cap| cap.key).filter(|key| matches!(key, Key::Symbol(_) | Key::Enter));
        let mut idle = Path::default();
        let stages = stages(&*start, &mut idle);
        let idle = idle.places.into_iter().collect();
        let mut survey = Self { start, stages, idle, keys: Vec::new(), usual: BTreeMap::new() };
        survey.keys = keys.map(|key| (key, survey.trial(Some(key_stroke(key))))).collect();
        let mut votes: BTreeMap<(&Feature, u64), usize> = BTreeMap::new();
        for (name, &hash) in survey.keys.iter().flat_map(|(_, outcome)| &outcome.features) {
            *votes.entry((name, hash)).or_default() += 1;
        }
        let agreed = votes.into_iter().filter(|&(_, count)| 2 * count > survey.keys.len());
        survey.usual = agreed.map(|((name, hash), _)| (name.clone(), hash)).collect();
        survey
    }

    /// The machine after a stroke, and the statements that it ran.
    fn play(&self, stroke: Option<Stroke>) -> (Box<dyn Machine>, Path) {
        let (mut machine, mut path) = (self.start.fork(), Path::default());
        let mut inputs = stroke.into_iter().flatten();
        for stage in self.stages {
            inputs.next().into_iter().for_each(|input| machine.input(0, input));
            path.run(&mut *machine, stage);
        }
        (machine, path)
    }

    fn trial(&self, stroke: Option<Stroke>) -> Outcome {
        let (machine, path) = self.play(stroke);
        let mut picture = Picture::default();
        machine.draw(&mut picture);
        let mut features = BTreeMap::from([
            (Feature::Path, hash(&BTreeSet::from_iter(&path.places))),
            (Feature::Picture, hash(&picture.pixels)),
        ]);
        for variable in machine.basic().variables() {
            let number =
                |value: &Value| if let Value::Number(number, _) = value { Some(number.to_bits()) } else { None };
            let numbers: Vec<u64> = variable.values.iter().filter_map(number).collect();
            let brackets = if variable.bounds.is_empty() { "" } else { "()" };
            features.insert(Feature::Variable(variable.name + brackets), hash(&numbers));
        }
        let ends_at_once = path.has_ended && path.places.len() < self.stages[0].statements / AT_ONCE;
        Outcome { features, has_moved_on: ends_at_once || self.leaves_at_once(&path.places) }
    }

    /// Whether a trial leaves the idle loop for good as soon as the key is seen. One that crashes a car does so later.
    fn leaves_at_once(&self, places: &[Place]) -> bool {
        let stay = places.iter().take_while(|place| self.idle.contains(place)).count();
        let comes_back = places[stay..].iter().any(|place| self.idle.contains(place));
        !self.idle.is_empty() && stay < places.len() / AT_ONCE && !comes_back
    }

    fn differ(&self, one: &Outcome, other: &Outcome) -> bool {
        self.usual.keys().any(|name| one.features.get(name) != other.features.get(name))
    }

    fn is_unusual(&self, outcome: &Outcome) -> bool {
        self.usual.iter().any(|(name, hash)| outcome.features.get(name) != Some(hash))
    }

    /// Whether up differs from down, or left from right. Controls that `can_type` may only have answered a question.
    fn steers_with(&self, stroke: impl Fn(usize) -> Stroke, can_type: bool) -> bool {
        let differ = |first: usize| {
            let [one, other] = [first, first + 1].map(|control| self.trial(Some(stroke(control))));
            !(can_type && (one.has_moved_on || other.has_moved_on)) && self.differ(&one, &other)
        };
        differ(2) || differ(0)
    }

    fn heeds_joystick(&self, number: u8) -> bool {
        let stroke = |control: usize| {
            let pushed = joystick(std::array::from_fn(|switch| switch == control));
            [pushed, Joystick::default()].map(|position| Input::Joystick(number, position))
        };
        self.steers_with(stroke, number > 0) || {
            // A button can pass for a key, so it must do something that neither a key nor waiting does.
            let fired = self.trial(Some(stroke(4)));
            self.is_unusual(&fired) && self.differ(&fired, &self.trial(None)) && self.heeded_keys().is_empty()
        }
    }

    /// The keys that do something of their own, and leave the program ready for more.
    fn heeded_keys(&self) -> Vec<Key> {
        let is_heeded = |outcome: &Outcome| self.is_unusual(outcome) && !outcome.has_moved_on;
        self.keys.iter().filter(|(_, outcome)| is_heeded(outcome)).map(|&(key, _)| key).collect()
    }

    fn keys(&self) -> Option<Arrows> {
        let mut heeded = self.heeded_keys();
        let classic = || {
            let unusual = self.keys.iter().filter(|(_, outcome)| self.is_unusual(outcome));
            layouts::recognise(&Vec::from_iter(unusual.map(|&(key, _)| key))).filter(layouts::is_classic)
        };
        layouts::recognise(&heeded).or_else(classic).or_else(|| {
            // A bat that starts against a wall heeds only one key until it has moved.
            let mover = heeded.iter().copied().find(|&key| !matches!(key, Key::Symbol(' ') | Key::Enter))?;
            heeded.extend(Self::of(self.play(Some(key_stroke(mover))).0).heeded_keys());
            layouts::recognise(&heeded)
        })
    }
}

/// The hold and the settling, measured on a machine that is left alone.
fn stages(start: &dyn Machine, path: &mut Path) -> [Stage; 2] {
    let cycles = |seconds: f64| (seconds * start.spec().clock_hz) as u64;
    let statements = path.run(&mut *start.fork(), Stage { statements: usize::MAX, cycles: cycles(HOLD) });
    [1.0, SETTLING_SHARE].map(|share| match statements {
        ..FEW_STATEMENTS => Stage { statements: usize::MAX, cycles: cycles(share * SHORT_HOLD) },
        // A key may lead into a long wait, so there is a limit in time as well.
        _ => Stage { statements: (share * statements as f64) as usize, cycles: cycles(2.0 * share * HOLD) },
    })
}

/// A statement, by its line and its offset there.
type Place = (u16, u16);

/// Where a trial has been.
#[derive(Default)]
struct Path {
    /// Each statement that ran, in turn.
    places: Vec<Place>,
    has_ended: bool,
}

impl Path {
    /// Runs through a stage, and counts the statements.
    fn run(&mut self, machine: &mut dyn Machine, stage: Stage) -> usize {
        let (until, mut statements) = (machine.now() + stage.cycles, 0);
        while statements < stage.statements && !self.has_ended && machine.now() < until {
            match machine.run(until, Step::Statement, &mut NullHost) {
                Stop::Line(_) | Stop::Statement => {
                    self.places.extend(machine.basic().place().map(|place| (place.line, place.offset)));
                    statements += 1;
                }
                Stop::Time => break,
                _ => self.has_ended = true,
            }
        }
        statements
    }
}

fn hash(value: &impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}
