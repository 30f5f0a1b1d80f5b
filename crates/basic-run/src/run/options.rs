//! The options that say how a run begins, when it stops and what is kept of it.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use basic_machines::{Config, KeyScript, Model};
use clap::Args;

use crate::error::Result;
use crate::whole_file;

/// No machine has room for a longer ROM or character set.
const MOST_ROM_BYTES: usize = 1 << 16;

// How the machine is fitted.
#[derive(Args, Clone, Debug, Default, PartialEq)]
#[command(next_help_heading = "The machine")]
pub struct MachineOptions {
    /// Start RND from this number, or as a cold start leaves it [default: each run differs]
    #[arg(long, value_name = "N|power-on", value_parser = seed, allow_negative_numbers = true)]
    pub seed: Option<Seed>,
    /// How much memory it has, such as 16K
    #[arg(long, value_name = "SIZE", value_parser = kilobytes, allow_negative_numbers = true)]
    ram: Option<u16>,
    /// Use the American model (c64)
    #[arg(long)]
    ntsc: bool,
    /// Show the false colours that an NTSC television makes of PMODE 4, as is the default (coco)
    #[arg(long, visible_alias = "artifact-color")]
    pub(super) artifact_colour: bool,
    /// Show PMODE 4 in black and white, as a monitor does (coco)
    #[arg(long, visible_alias = "no-artifact-color", overrides_with = "artifact_colour")]
    pub no_artifact_colour: bool,
    /// Use these glyphs: 8 bytes each, in the order of the machine's ROM
    #[arg(long, value_name = "FILE")]
    pub charset: Option<PathBuf>,
    /// Your own dump of a ROM, for programs that read its bytes; give it once for each of the machine's
    #[arg(long, value_name = "FILE")]
    pub rom: Vec<PathBuf>,
}

/// The value of `--seed`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seed {
    /// As the ROM leaves it.
    PowerOn,
    /// Scrambled by this number.
    Number(u64),
}

impl Seed {
    /// For the commands whose findings should be the same each time.
    pub const REPEATABLE: Self = Self::Number(1);
}

impl MachineOptions {
    /// The configuration of that machine. Without `--seed`, each call gives another seed.
    pub fn config(&self, model: Model, has_disk: bool) -> Result<Config> {
        let mut config = Config::new(model);
        config.seed = match self.seed {
            Some(Seed::PowerOn) => None,
            Some(Seed::Number(number)) => Some(number),
            None => Some(RandomState::new().hash_one(()) >> 32),
        };
        (config.ram, config.disk, config.ntsc) = (self.ram, has_disk, self.ntsc);
        config.charset = self.charset.as_ref().map(|path| whole_file::read(path, MOST_ROM_BYTES)).transpose()?;
        config.rom = self.rom.iter().map(|path| whole_file::read(path, MOST_ROM_BYTES)).collect::<Result<_>>()?;
        Ok(config)
    }

    /// Whether any of them is about the machine, and not only its television.
    pub(super) fn changes_the_machine(&self) -> bool {
        Self { artifact_colour: false, no_artifact_colour: false, ..self.clone() } != Self::default()
    }
}

// What the run is given, and when it stops.
#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "The run")]
pub struct CourseOptions {
    /// Press these keys, such as 'Y{enter}{wait 2}{left}'
    #[arg(long, value_name = "SCRIPT", allow_hyphen_values = true)]
    pub keys: Option<KeyScript>,
    /// Stop when the Nth line is about to start
    #[arg(long, value_name = "N", value_parser = line_count, allow_negative_numbers = true)]
    pub max_lines: Option<u64>,
    /// Stop after this much emulated time
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub max_seconds: Option<f64>,
    /// Let the program load, save, replace and remove files here [default: it reads the listing's folder, and writes to basic-run-saves there]
    #[arg(long, value_name = "DIR")]
    pub files: Option<PathBuf>,
    /// Go on from a saved state
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "ram", "ntsc", "charset", "rom"])]
    pub load_state: Option<PathBuf>,
    /// Repeat a recorded run
    #[arg(long, value_name = "FILE", conflicts_with_all = ["keys", "load_state"])]
    pub replay: Option<PathBuf>,
}

// The files that a run leaves.
#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Files to write")]
pub struct OutputOptions {
    /// The last picture, as a PNG
    #[arg(long, value_name = "FILE")]
    pub screenshot: Option<PathBuf>,
    /// The picture, as an animation
    #[arg(long, value_name = "FILE")]
    pub gif: Option<PathBuf>,
    /// The sound
    #[arg(long, value_name = "FILE")]
    pub wav: Option<PathBuf>,
    /// The machine as it stops, for --load-state
    #[arg(long, value_name = "FILE")]
    pub save_state: Option<PathBuf>,
    /// The program, seed and keys, for --replay
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// LINE@CYCLE for each line that starts
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// All 65,536 bytes of memory as the run stops
    #[arg(long, value_name = "FILE")]
    pub dump_memory: Option<PathBuf>,
}

impl OutputOptions {
    /// Every file that will be written.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        let Self { screenshot, gif, wav, save_state, record, trace, dump_memory } = self;
        [screenshot, gif, wav, save_state, record, trace, dump_memory].into_iter().flat_map(Option::as_deref)
    }
}

fn seed(text: &str) -> std::result::Result<Seed, &'static str> {
    match text {
        "power-on" => Ok(Seed::PowerOn),
        _ => text.parse().map(Seed::Number).map_err(|_| "give a whole number from 0 up, or power-on"),
    }
}

fn kilobytes(text: &str) -> std::result::Result<u16, &'static str> {
    text.trim_end_matches(['K', 'k', 'B', 'b']).parse().map_err(|_| "give kilobytes, such as 16K")
}

fn line_count(text: &str) -> std::result::Result<u64, &'static str> {
    text.parse().ok().filter(|&count| count > 0).ok_or("give a whole number from 1 up")
}

/// Reads a length of time.
pub fn seconds(text: &str) -> std::result::Result<f64, &'static str> {
    text.parse().ok().filter(|seconds: &f64| seconds.is_finite() && *seconds >= 0.0).ok_or("give seconds, such as 2.5")
}
