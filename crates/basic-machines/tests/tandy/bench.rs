//! A machine with a listing in it, and a host that keeps all that comes out.

use basic_machines::{Config, Fault, Input, KeyScript, Machine, Model, Recorder, Step, Stop, build};
use basic_syntax::{COCO, COCO_DISK, Line, MC10, Program};

pub const CLOCK_HZ: f64 = 894_886.0;
pub const BOTH: [Model; 2] = [Model::Coco, Model::Mc10];

pub struct Bench {
    pub machine: Box<dyn Machine>,
    pub host: Recorder,
}

pub fn with_disk() -> Config {
    let mut config = Config::new(Model::Coco);
    config.disk = true;
    config
}

impl Bench {
    pub fn new(model: Model, listing: &str) -> Self {
        Self::configured(&Config::new(model), listing)
    }

    pub fn configured(config: &Config, listing: &str) -> Self {
        let dialect = match (config.model, config.disk) {
            (Model::Mc10, _) => &MC10,
            (_, false) => &COCO,
            (_, true) => &COCO_DISK,
        };
        let line = |line: &str| {
            let (number, text) = line.trim().split_once(' ').unwrap();
            Line { number: number.parse().unwrap(), text: dialect.tokenise(text.as_bytes()) }
        };
        let mut machine = build(config).unwrap();
        machine.load(&Program { lines: listing.lines().map(line).collect(), ..Program::default() }).unwrap();
        Self { machine, host: Recorder::listening() }
    }

    fn after(&self, seconds: f64) -> u64 {
        self.machine.now() + (seconds * CLOCK_HZ) as u64
    }

    /// Runs to the prompt, and returns the error if there was one.
    pub fn end(&mut self) -> Option<Fault> {
        match self.machine.run(self.after(600.0), Step::Never, &mut self.host) {
            Stop::Ready(fault) => fault.map(|fault| *fault),
            stop => panic!("{stop:?} with this screen:\n{}", self.screen()),
        }
    }

    /// Runs to the prompt without an error, and returns what was printed before it.
    pub fn output(&mut self) -> String {
        assert_eq!(self.end(), None);
        self.screen().trim_end_matches("OK").trim_end().to_owned()
    }

    pub fn wait(&mut self, seconds: f64) -> &mut Self {
        let until = self.after(seconds);
        while self.machine.run(until, Step::Never, &mut self.host) != Stop::Time {}
        self
    }

    pub fn type_text(&mut self, text: &str) -> &mut Self {
        self.machine.input(0, Input::Type(text.into()));
        self
    }

    pub fn press(&mut self, script: &str) -> &mut Self {
        for (at, input) in script.parse::<KeyScript>().unwrap().inputs(self.machine.spec(), self.machine.now()) {
            self.machine.input(at, input);
        }
        self
    }

    /// The text, without the cursor.
    pub fn screen(&self) -> String {
        self.machine.text().to_string().replace('█', "").trim_end().to_owned()
    }
}
