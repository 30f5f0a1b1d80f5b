//! What the recordings of the CoCo and the MC-10 cannot show: sound, files, the prompt, options and long statements.

mod code;
mod files;
mod pokes;
mod prompt;
mod sound;
mod states;
mod time;

use basic_machines::{Config, Model};

use crate::bench::Bench;

const CLOCK_HZ: f64 = 894_886.0;
const BOTH: [Model; 2] = [Model::Coco, Model::Mc10];

fn with_disk() -> Config {
    Config { disk: true, ..Config::new(Model::Coco) }
}

impl Bench {
    /// Runs to the prompt without an error, and returns what was printed before its `OK`.
    fn output(&mut self) -> String {
        assert_eq!(self.end(), None);
        self.screen().trim_end_matches("OK").trim_end().to_owned()
    }
}
