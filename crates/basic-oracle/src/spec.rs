//! What is known about a machine without switching it on, and what it offers once it is on.

use std::collections::BTreeSet;
use std::ops::Range;

use basic_judge::{Stop, Trace};

use crate::error::Result;
use crate::keys::{self, Keyboard, Press};
use crate::listing::Listing;
use crate::memory::Memory;
use crate::roms::Dumps;
use crate::watch::Watch;

/// A named part of memory that is worth comparing.
pub type Span = (&'static str, Range<usize>);

/// How a machine is fitted out before it starts up.
#[derive(Clone, Copy, Default)]
pub struct Fittings<'a> {
    /// Glyphs in place of the ROM's.
    pub glyphs: Option<&'a [u8]>,
    /// Disk BASIC, and the sectors of the disk in its drive. With no sectors the disk is blank.
    pub disk: Option<&'a [u8]>,
}

type PowerOn = fn(&Dumps, Fittings) -> Result<Box<dyn Original>>;

pub struct Spec {
    pub name: &'static str,
    pub clock_hz: f64,
    /// A teletype has none.
    pub keyboard: Option<&'static Keyboard>,
    /// The name of the made-up font that its recordings use.
    pub neutral_font: Option<&'static str>,
    /// Whether it can be fitted with Disk BASIC.
    pub has_disk_basic: bool,
    /// The kind of file that holds a program as it lies in memory; on a teletype, plain text.
    pub image_extension: &'static str,
    /// The files that make its random programs.
    pub grammars: &'static [&'static str],
    /// Patterns for the places where a listing takes its randomness from a timer or from noise, each with a constant
    /// that can stand there.
    pub seeds: &'static [(&'static str, &'static str)],
    pub power_on: PowerOn,
    pub spans: fn(&Memory) -> Vec<Span>,
    /// The screen, for people to read.
    pub text: fn(&Memory) -> Vec<String>,
    /// Addresses that are not compared, such as a blinking cursor's.
    pub ignored: fn(&Memory) -> Vec<u16>,
}

pub fn span(name: &'static str, start: u16, end: u16) -> Span {
    (name, start.into()..end.into())
}

/// How to run a program.
#[derive(Clone)]
pub struct Job {
    pub spec: &'static Spec,
    /// Whether the machine has Disk BASIC.
    pub disk: bool,
    /// A key script.
    pub keys: String,
    pub max_lines: usize,
    pub max_seconds: f64,
    /// The line starts, counted from 1 and in order, at which to take snapshots. With none, one is taken every few seconds.
    pub snapshots: Vec<usize>,
}

impl Job {
    pub fn presses(&self) -> Result<Vec<Press>> {
        keys::parse(&self.keys)
    }
}

/// What a machine holds at one moment.
pub struct Snapshot {
    /// How many lines have started.
    pub lines: usize,
    pub memory: Memory,
    pub paper: Option<Vec<u8>>,
}

/// What a run left behind.
pub struct Outcome {
    pub stop: Stop,
    pub trace: Trace,
    /// The lines that used a tape or disk.
    pub untimed: BTreeSet<u16>,
    /// The machine at earlier line starts.
    pub earlier: Vec<Snapshot>,
    /// The machine at the stop.
    pub last: Snapshot,
}

/// A machine that has started up on its original ROM and waits for a program. Each run is on a fresh copy of it.
pub trait Original {
    fn run(&self, listing: &Listing, job: &Job, watch: Option<&mut Watch>) -> Result<Outcome>;
}
