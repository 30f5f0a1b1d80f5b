//! A machine on the bench, with a host that keeps all it is given.

use basic_machines::{Config, Fault, Input, KeyScript, Machine, Model, Recorder, Step, Stop, build};
use basic_media::ReadOptions;

pub struct Bench {
    pub machine: Box<dyn Machine>,
    pub host: Recorder,
    /// The last error that the machine reported.
    pub fault: Option<Box<Fault>>,
}

impl Bench {
    pub fn at_prompt() -> Self {
        Self::with_config(&Config::new(Model::C64))
    }

    pub fn with_config(config: &Config) -> Self {
        Self { machine: build(config).unwrap(), host: Recorder::default(), fault: None }
    }

    pub fn with_program(listing: &str) -> Self {
        Self::at_prompt().load(listing)
    }

    pub fn load(mut self, listing: &str) -> Self {
        let options = ReadOptions::for_machine(Model::C64);
        self.machine.load(&basic_media::read(listing.as_bytes(), &options).unwrap().program).unwrap();
        self
    }

    pub fn run(&mut self, seconds: f64) -> &mut Self {
        let until = self.machine.now() + (seconds * self.machine.spec().clock_hz) as u64;
        while self.machine.now() < until {
            if let Stop::Ready(Some(fault)) = self.machine.run(until, Step::Never, &mut self.host) {
                self.fault = Some(fault);
            }
        }
        self
    }

    pub fn give(&mut self, input: Input) -> &mut Self {
        self.machine.input(0, input);
        self
    }

    /// Types some lines, and gives the machine a few seconds to obey them.
    pub fn enter(&mut self, lines: &str) -> &mut Self {
        self.give(Input::Type(format!("{lines}\n"))).run(5.0)
    }

    /// Presses the keys of a script on the matrix, and waits a second more.
    pub fn press(&mut self, script: &str) -> &mut Self {
        let (start, spec) = (self.machine.now(), self.machine.spec());
        let inputs = script.parse::<KeyScript>().unwrap().inputs(spec, start);
        let length = (inputs.last().unwrap().0 - start) as f64 / spec.clock_hz;
        inputs.into_iter().for_each(|(time, input)| self.machine.input(time, input));
        self.run(length + 1.0)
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
