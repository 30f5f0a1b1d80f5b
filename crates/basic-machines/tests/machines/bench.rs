//! A machine, and a host that keeps all that comes out of it.

use basic_machines::{Config, Fault, Input, KeyScript, Machine, Model, Picture, Recorder, Step, Stop, build, restore};
use basic_syntax::{Dialect, Line, Program};

pub struct Bench {
    pub machine: Box<dyn Machine>,
    pub host: Recorder,
    /// The last error that the machine reported during a [`Bench::wait`].
    pub fault: Option<Box<Fault>>,
}

impl Bench {
    pub fn of(machine: Box<dyn Machine>) -> Self {
        Self { machine, host: Recorder::listening(), fault: None }
    }

    pub fn at_prompt(config: &Config) -> Self {
        Self::of(build(config).unwrap())
    }

    /// The usual machine, about to run a listing.
    pub fn new(model: Model, listing: &str) -> Self {
        Self::configured(&Config::new(model), listing)
    }

    /// Each line of the listing is tokenised as it stands, even one that the machine's editor would refuse.
    pub fn configured(config: &Config, listing: &str) -> Self {
        let dialect = Dialect::of(config.model);
        let dialect = if config.disk { dialect.with_disk() } else { dialect };
        let line = |line: &str| {
            let (number, text) = line.trim().split_once(' ').unwrap();
            Line { number: number.parse().unwrap(), text: dialect.tokenise(&dialect.characters.encode(text).unwrap()) }
        };
        let mut bench = Self::at_prompt(config);
        bench.machine.load(&Program { lines: listing.lines().map(line).collect(), ..Program::default() }).unwrap();
        bench
    }

    /// Replaces the machine with one that is restored from its saved state.
    pub fn save_and_restore(&mut self) -> &mut Self {
        self.machine = restore(self.machine.spec().model, &self.machine.save()).unwrap();
        self
    }

    pub fn time_after(&self, seconds: f64) -> u64 {
        self.machine.now() + (seconds * self.machine.spec().clock_hz) as u64
    }

    pub fn wait(&mut self, seconds: f64) -> &mut Self {
        let until = self.time_after(seconds);
        while let Stop::Ready(fault) = self.machine.run(until, Step::Never, &mut self.host) {
            self.fault = fault.or(self.fault.take());
        }
        self
    }

    /// Runs to the prompt, and returns the error if there was one.
    pub fn end(&mut self) -> Option<Fault> {
        match self.machine.run(self.time_after(600.0), Step::Never, &mut self.host) {
            Stop::Ready(fault) => fault.map(|fault| *fault),
            stop => panic!("{stop:?} with this screen:\n{}", self.screen()),
        }
    }

    pub fn give(&mut self, input: Input) -> &mut Self {
        self.machine.input(0, input);
        self
    }

    /// Gives text to be typed when the machine next runs.
    pub fn queue_text(&mut self, text: &str) -> &mut Self {
        self.give(Input::Type(text.into()))
    }

    /// Gives the keys of a script, to be pressed when the machine next runs.
    pub fn queue_keys(&mut self, script: &str) -> &mut Self {
        self.queue_script(script);
        self
    }

    /// Returns when the last key comes up.
    fn queue_script(&mut self, script: &str) -> u64 {
        let mut last = self.machine.now();
        for (at, input) in script.parse::<KeyScript>().unwrap().inputs(self.machine.spec(), last) {
            self.machine.input(at, input);
            last = at;
        }
        last
    }

    /// Types some lines, and gives the machine a few seconds after the last to obey them.
    pub fn enter(&mut self, lines: &str) -> &mut Self {
        let deadline = self.time_after(60.0);
        self.queue_text(&format!("{lines}\n"));
        while self.wait(0.5).machine.is_typing() {
            assert!(self.machine.now() < deadline, "typing is stuck at this screen:\n{}", self.screen());
        }
        self.wait(5.0)
    }

    /// Presses the keys of a script, and waits a second more.
    pub fn press(&mut self, script: &str) -> &mut Self {
        let cycles = self.queue_script(script) - self.machine.now();
        self.wait(cycles as f64 / self.machine.spec().clock_hz + 1.0)
    }

    pub fn picture(&self) -> Picture {
        let mut picture = Picture::default();
        self.machine.draw(&mut picture);
        picture
    }

    /// The text, without a block cursor.
    pub fn screen(&self) -> String {
        self.machine.text().to_string().replace('█', "").trim_end().to_owned()
    }

    /// The rows of the screen that are not blank.
    pub fn rows(&self) -> Vec<String> {
        self.machine.text().to_string().lines().filter(|row| !row.is_empty()).map(String::from).collect()
    }

    #[track_caller]
    pub fn assert_ends_with(&self, expected: &[&str]) {
        let rows = self.rows();
        assert_eq!(rows[rows.len().saturating_sub(expected.len())..], *expected, "on the screen {rows:#?}");
    }
}
