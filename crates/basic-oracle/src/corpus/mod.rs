//! Plays a public program for a minute on the ROM and on basic-run, and finds where they part, if they do.

mod game;
mod program;
mod rom_run;
mod script;
mod table;

use std::path::{Path, PathBuf};

use basic_judge::{Difference, Timing};
pub use program::Program;
pub use table::{CLOSE, Entry, print_table};

use self::game::Game;
use crate::error::{self, Result};
use crate::roms::Dumps;
use crate::spec::{Fittings, Spec};

/// Small changes to the time of the keys, to see whether a difference hangs on the instant at which one falls.
const DELAYS: [f64; 2] = [0.013, 0.031];

/// What came of a program.
pub struct Finding {
    pub verdict: Verdict,
    /// Whether both sides had to be given the same value where it seeds RND.
    pub has_fixed_seed: bool,
    /// Whether basic-run had to be given the ROM, as its note asks, since the program reads its bytes.
    pub needs_rom: bool,
    /// Whether it was compared only up to where it asks for a file that is not there.
    pub lacks_file: bool,
    /// Where the runs first part, if anything differs.
    pub origin: Option<String>,
}

pub enum Verdict {
    /// It behaves the same by the rules of a recording. Its memory may differ all the same, in the course of the run.
    Same {
        timing: Timing,
        on_the_way: Option<Difference>,
    },
    /// It differs, but not when every key comes a moment later.
    KeyTiming(Difference),
    Differs(Difference),
}

impl Verdict {
    fn is_flawless(&self) -> bool {
        matches!(self, Self::Same { on_the_way: None, .. })
    }
}

/// What is needed to examine one program.
pub struct Trial<'a> {
    pub dumps: &'a Dumps,
    pub basic_run: &'a Path,
    /// A folder for the ROM's runs.
    pub cache: Option<&'a Path>,
    /// The name, less its extension, under which to keep a program that differs.
    pub keep: Option<PathBuf>,
    pub spec: &'static Spec,
}

impl Trial<'_> {
    /// Plays the program. While it differs, takes away one innocent cause after another: a seed from the clock, the want
    /// of the ROM's bytes, and the instant of a key. Fails if the ROM will not run the program.
    pub fn examine(&self, program: &Program) -> Result<Finding> {
        let mut game = Game::play(self, program, &[], 0.0)?;
        let mut verdict = game.verdict()?;
        let fixed = (!verdict.is_flawless()).then(|| program.with_fixed_seed().ok().flatten()).flatten();
        if let Some(fixed) = &fixed {
            game = Game::play(self, fixed, &[], 0.0)?;
            verdict = game.verdict()?;
        }
        let (has_fixed_seed, program) = (fixed.is_some(), fixed.as_ref().unwrap_or(program));
        let (mut roms, mut needs_rom) = (Vec::new(), false);
        if !verdict.is_flawless() && game.asks_for_rom() {
            let fittings = Fittings { glyphs: None, disk: program.disk.then_some(&[]) };
            roms = self.dumps.needed_by(|dumps| (self.spec.power_on)(dumps, fittings))?;
            needs_rom = matches!(verdict, Verdict::Differs(_));
            game = Game::play(self, program, &roms, 0.0)?;
            verdict = game.verdict()?;
        }
        let lacks_file = game.lacks_file();
        if verdict.is_flawless() {
            return Ok(Finding { verdict, has_fixed_seed, needs_rom, lacks_file, origin: None });
        }
        self.keep(program)?;
        for delay in DELAYS.into_iter().filter(|_| self.spec.keyboard.is_some()) {
            if let Verdict::Differs(difference) = &verdict
                && let Verdict::Same { .. } = Game::play(self, program, &roms, delay)?.verdict()?
            {
                verdict = Verdict::KeyTiming(difference.clone());
            }
        }
        Ok(Finding { verdict, has_fixed_seed, needs_rom, lacks_file, origin: game.origin()? })
    }

    /// Leaves the image, its text and its keys where `differ` can be given them.
    fn keep(&self, program: &Program) -> Result<()> {
        let Some(stem) = &self.keep else { return Ok(()) };
        error::write(&stem.with_extension("keys"), script::keys(self.spec, 0.0))?;
        error::write(&stem.with_extension("txt"), program.text().unwrap_or_default())?;
        error::write(&stem.with_extension(&program.image.extension), &program.image.bytes)
    }
}
