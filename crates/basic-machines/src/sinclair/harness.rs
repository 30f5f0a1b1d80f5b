//! A machine at its prompt, for tests to type at.

use basic_syntax::Dialect;

use super::keys::KeySet;
use crate::keyboard::{KeyCap, Keyboard};
use crate::{Config, Fault, Input, Key, Machine, Recorder, Step, Stop, build};

pub struct Harness {
    pub machine: Box<dyn Machine>,
    pub host: Recorder,
    /// What went wrong in the last command to end.
    pub fault: Option<Box<Fault>>,
}

impl Harness {
    pub fn new(config: &Config) -> Self {
        let host = Recorder { sound: Some(Vec::new()), ..Recorder::default() };
        Self { machine: build(config).unwrap(), host, fault: None }
    }

    pub fn cycles(&self, seconds: f64) -> u64 {
        (seconds * self.machine.spec().clock_hz) as u64
    }

    pub fn wait(&mut self, seconds: f64) -> &mut Self {
        let until = self.machine.now() + self.cycles(seconds);
        while let Stop::Ready(fault) = self.machine.run(until, Step::Never, &mut self.host) {
            self.fault = fault;
        }
        self
    }

    pub fn types(&mut self, text: &str) -> &mut Self {
        self.machine.input(0, Input::Type(text.into()));
        self.wait(60.0)
    }

    pub fn press(&mut self, keys: &[Key]) -> &mut Self {
        for &key in keys {
            self.machine.input(0, Input::Press(key));
            self.machine.input(self.machine.now() + self.cycles(0.125), Input::Release(key));
            self.wait(3.0);
        }
        self
    }

    /// The rows that are not empty.
    pub fn rows(&self) -> Vec<String> {
        self.machine.text().to_string().lines().filter(|row| !row.is_empty()).map(str::to_owned).collect()
    }
}

/// The caps of a keyboard, once it is found to have all forty keys and every keyword.
pub fn checked_caps(
    keyboard: &'static Keyboard,
    dialect: &Dialect,
    chord: fn(Key) -> KeySet,
) -> impl Iterator<Item = &'static KeyCap> {
    let caps = || keyboard.rows.iter().copied().flatten();
    let keys = caps().fold(KeySet::NONE, |keys, cap| keys | chord(cap.key));
    assert!((0..8).all(|row| keys.half_row(row) == 0x1F));
    assert!(dialect.keywords().all(|(_, word, _)| caps().any(|cap| cap.legends.contains(&word))));
    caps()
}
