//! What the Commodore 64 does that no recording holds: its picture, sound, files, prompt and joysticks.

mod files;
mod keyboard;
mod machine_code;
mod pictures;
mod prompt;
mod responsiveness;
mod sound;
mod states;

use basic_machines::{Config, Model, Recorder};
use basic_media::ReadOptions;

use crate::bench::Bench;

/// Nobody listens, since working out the SID's sound would slow every test.
fn silent(config: &Config) -> Bench {
    Bench { host: Recorder::default(), ..Bench::at_prompt(config) }
}

fn at_prompt() -> Bench {
    silent(&Config::new(Model::C64))
}

/// The listing may have escapes such as `{clr}`.
fn configured(config: &Config, listing: &str) -> Bench {
    let (mut bench, options) = (silent(config), ReadOptions::for_machine(Model::C64));
    bench.machine.load(&basic_media::read(listing.as_bytes(), &options).unwrap().program).unwrap();
    bench
}

fn with_program(listing: &str) -> Bench {
    configured(&Config::new(Model::C64), listing)
}
