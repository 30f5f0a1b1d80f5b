//! What must hold for every program on every machine. The probes serve as programs, as they stand and damaged.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use basic_doctor::debug::{Command, Debugger, Reply};
use basic_machines::{Config, KeyScript, Machine, Model, NullHost, Recorder, Step, Stop};
use basic_session::{Journal, Timeline, Watcher};
use basic_syntax::{Dialect, Line, Program};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use crate::probes::Probe;
use crate::support::{for_each_machine, program};

/// The emulated seconds for which each program runs.
const LENGTH: f64 = 4.0;
/// A run that takes this long is taken to hang.
const HANG: Duration = Duration::from_secs(60);

for_each_machine!(
    cutting_stepping_forking_and_restoring_change_nothing,
    emptying_the_cache_at_every_statement_changes_nothing,
    listening_changes_nothing,
    rewinding_changes_nothing,
    stepping_back_and_forth_changes_nothing,
    no_program_and_no_key_makes_it_panic_or_hang
);

/// Seeded chance. `PROPERTY_SEED` gives other cases than the usual ones.
struct Dice(ChaCha8Rng);

impl Dice {
    fn new() -> Self {
        Self(ChaCha8Rng::seed_from_u64(std::env::var("PROPERTY_SEED").map_or(0, |seed| seed.parse().unwrap())))
    }

    fn below(&mut self, limit: usize) -> usize {
        (self.0.next_u64() % limit as u64) as usize
    }

    fn pick<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        &choices[self.below(choices.len())]
    }

    /// As likely to be a few cycles as a few frames.
    fn cycles(&mut self) -> u64 {
        let bits = 4 + self.below(17);
        1 + self.below(1 << bits) as u64
    }
}

struct Case {
    name: String,
    model: Model,
    program: Program,
    keys: KeyScript,
}

impl Case {
    fn all(model: Model) -> Vec<Self> {
        let case = |probe: Probe| {
            let program = program(&probe.listing, model);
            Self { name: probe.name, model, program, keys: probe.recording.keys.parse().unwrap() }
        };
        Probe::all(model).into_iter().map(case).collect()
    }

    fn end(&self) -> u64 {
        (LENGTH * basic_machines::spec(self.model).clock_hz) as u64
    }

    fn try_machine(&self) -> Option<Box<dyn Machine>> {
        let mut config = Config::new(self.model);
        config.seed = Some(7);
        let mut machine = basic_machines::build(&config).unwrap();
        machine.load(&self.program).ok()?;
        self.keys.inputs(machine.spec(), 0).into_iter().for_each(|(at, input)| machine.input(at, input));
        Some(machine)
    }

    fn machine(&self) -> Box<dyn Machine> {
        self.try_machine().unwrap()
    }

    fn timeline(&self) -> Timeline {
        let mut timeline = Timeline::new(self.machine(), Journal::default());
        timeline.keep_history();
        timeline
    }

    /// How a run with no interruption differs from this one, if it does.
    fn difference(&self, machine: &dyn Machine, host: Option<&Recorder>) -> Option<String> {
        let (mut straight, mut straight_host) = (self.machine(), Recorder::default());
        run_to(self.end(), |until| straight.run(until, Step::Never, &mut straight_host));
        let (expected, actual) = (straight.memory(), machine.memory());
        let difference = if straight.now() != machine.now() {
            format!("it ends at cycle {}, not {}", machine.now(), straight.now())
        } else if let Some(at) = expected.iter().zip(&actual).position(|(expected, actual)| expected != actual) {
            format!("{at:#06x} holds {:#04x}, not {:#04x}", actual[at], expected[at])
        } else if host
            .is_some_and(|host| (&host.paper, &host.printed) != (&straight_host.paper, &straight_host.printed))
        {
            "it prints something else".into()
        } else {
            return None;
        };
        Some(format!("{}: {difference}", self.name))
    }
}

fn run_to(end: u64, mut run: impl FnMut(u64) -> Stop) {
    while !matches!(run(end), Stop::Time | Stop::Starved) {}
}

#[track_caller]
fn assert_same_runs(model: Model, mut difference: impl FnMut(&Case) -> Option<String>) {
    let differences: Vec<String> = Case::all(model).iter().filter_map(&mut difference).collect();
    assert!(differences.is_empty(), "{} runs differ:\n{}", differences.len(), differences.join("\n"));
}

fn restored(machine: &dyn Machine) -> Box<dyn Machine> {
    basic_machines::restore(machine.spec().model, &machine.save()).unwrap()
}

fn cutting_stepping_forking_and_restoring_change_nothing(model: Model) {
    let mut dice = Dice::new();
    assert_same_runs(model, |case| {
        let (mut machine, mut host) = (case.machine(), Recorder::default());
        loop {
            let (until, step) =
                (machine.now() + dice.cycles(), *dice.pick(&[Step::Never, Step::Line, Step::Statement]));
            match machine.run(until.min(case.end()), step, &mut host) {
                Stop::Starved => break,
                Stop::Time if machine.now() >= case.end() => break,
                _ => {}
            }
            match dice.below(16) {
                0 => machine = restored(&*machine),
                1 => machine = machine.fork(),
                2 => look_at(&*machine),
                _ => {}
            }
        }
        case.difference(&*machine, Some(&host))
    });
}

/// The cache is emptied by saving and restoring, since a state holds no compiled code.
fn emptying_the_cache_at_every_statement_changes_nothing(model: Model) {
    assert_same_runs(model, |case| {
        let (mut machine, mut host, mut statements) = (case.machine(), Recorder::default(), 0..150);
        run_to(case.end(), |until| {
            if statements.next().is_some() {
                machine = restored(&*machine);
            }
            machine.run(until, Step::Statement, &mut host)
        });
        case.difference(&*machine, Some(&host))
    });
}

fn listening_changes_nothing(model: Model) {
    assert_same_runs(model, |case| {
        let (mut machine, mut host) = (case.machine(), Recorder::listening());
        run_to(case.end(), |until| machine.run(until, Step::Never, &mut host));
        let is_in_order = host.sound.iter().all(|changes| changes.is_sorted_by_key(|change| change.0));
        let disorder = (!is_in_order).then(|| format!("{}: its sound goes back in time", case.name));
        case.difference(&*machine, Some(&host)).or(disorder)
    });
}

fn rewinding_changes_nothing(model: Model) {
    let mut dice = Dice::new();
    assert_same_runs(model, |case| {
        let (mut timeline, mut host) = (case.timeline(), Recorder::default());
        for part in 1..=8 {
            run_to(case.end() * part / 8, |until| timeline.run(until, Step::Never, &mut host));
            timeline.rewind(dice.below(1 + timeline.machine().now() as usize) as u64, Step::Never);
        }
        run_to(case.end(), |until| timeline.run(until, Step::Never, &mut host));
        case.difference(timeline.machine(), None)
    });
}

fn stepping_back_and_forth_changes_nothing(model: Model) {
    let mut dice = Dice::new();
    assert_same_runs(model, |case| {
        let (mut timeline, mut host, mut debugger) =
            (case.timeline(), Recorder::default(), Debugger::new(Dialect::of(model)));
        for _ in 0..12 {
            let commands =
                [Command::Step(1 + dice.below(300) as u64), Command::Back(1 + dice.below(40) as u64), Command::Next];
            if debugger.execute(dice.pick(&commands).clone(), &mut timeline) == Ok(Reply::Run) {
                run_to(case.end(), |until| match timeline.run(until, Step::Statement, &mut host) {
                    stop if debugger.halts(timeline.machine(), &stop) => Stop::Time,
                    stop => stop,
                });
            }
        }
        run_to(case.end(), |until| timeline.run(until, Step::Statement, &mut host));
        case.difference(timeline.machine(), None)
    });
}

/// Asks all that a front end or the debugger may ask of a machine between two statements.
fn look_at(machine: &dyn Machine) {
    machine.draw(&mut Default::default());
    let basic = machine.basic();
    let _ = (machine.text(), basic.program(), basic.place(), basic.variables(), basic.frames(), basic.evaluate("A+1"));
}

fn no_program_and_no_key_makes_it_panic_or_hang(model: Model) {
    let (mut dice, cases) = (Dice::new(), Case::all(model));
    for round in 0..1500 {
        let original = dice.pick(&cases);
        let program = damaged(original.program.clone(), Dialect::of(model), &mut dice);
        let case =
            Case { name: format!("{}, round {round}", original.name), model, program, keys: random_keys(&mut dice) };
        let (machine, end, (done, outcome)) = (case.try_machine(), case.end(), channel());
        std::thread::spawn(move || {
            if let Some(mut machine) = machine {
                run_to(end, |until| machine.run(until, Step::Never, &mut NullHost));
                look_at(&*machine);
            }
            done.send(())
        });
        if let Err(cause) = outcome.recv_timeout(HANG) {
            let fault = if cause == RecvTimeoutError::Timeout { "hangs" } else { "panics" };
            panic!("{} {fault}\n{:?}\n{}", case.name, case.keys, basic_media::list(Dialect::of(model), &case.program));
        }
    }
}

/// The program with a few bytes changed, or with a POKE into its pointers added.
fn damaged(mut program: Program, dialect: &Dialect, dice: &mut Dice) -> Program {
    const NUMBERS: [&str; 10] = ["0", "1", "-1", "255", "256", "32767", "32768", "65535", "1E38", "1E-38"];
    let tokenised = |text: &str| dialect.tokenise(&dialect.characters.encode(text).unwrap());
    let keywords: Vec<&str> = dialect.keywords().map(|keyword| keyword.1).collect();
    // A machine's pointers lie at the start of its RAM.
    let pointers = [0, 0x200, 0x4000, 0x4200, 0x5C00];
    for _ in 0..1 + dice.below(3) {
        let index = dice.below(program.lines.len());
        let Line { number, text } = program.lines[index].clone();
        let start = dice.below(text.len() + 1);
        let stretch = start..text.len().min(start + dice.below(4));
        let replacement = match dice.below(5) {
            0 => vec![dice.below(256) as u8],
            1 => tokenised(dice.pick::<&str>(&keywords)),
            2 => tokenised(dice.pick::<&str>(&NUMBERS)),
            3 => Vec::new(),
            _ => {
                let text = tokenised(&format!("POKE {},{}", dice.pick(&pointers) + dice.below(256), dice.below(256)));
                program.lines.insert(index, Line { number: number.saturating_sub(1), text });
                continue;
            }
        };
        program.lines[index].text.splice(stretch, replacement);
    }
    program
}

fn random_keys(dice: &mut Dice) -> KeyScript {
    const KEYS: [&str; 16] = [
        "{enter}",
        "{enter}",
        "{break}",
        "{left}",
        "{up}",
        "{down}",
        "{backspace}",
        "{home}",
        "{insert}",
        "1",
        "a",
        "\"",
        ",",
        "{ctrl+1}",
        "list{enter}",
        "run{enter}",
    ];
    (0..6).map(|_| *dice.pick(&KEYS)).collect::<String>().parse().unwrap()
}
