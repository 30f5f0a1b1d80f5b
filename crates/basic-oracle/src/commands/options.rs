//! Options that several commands take.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::error::{self, Error, Result};
use crate::machines::{SPECS, spec_named};
use crate::repository;
use crate::roms::Dumps;
use crate::spec::{Fittings, Job, Original, Spec};

pub fn spec_by_name() -> impl TypedValueParser<Value = &'static Spec> {
    PossibleValuesParser::new(SPECS.map(|spec| spec.name)).try_map(|name| spec_named(&name).ok_or("no such machine"))
}

#[derive(clap::Args)]
pub struct Product {
    /// The program to judge
    #[arg(long, value_name = "PATH", default_value = "target/release/basic-run")]
    pub basic_run: PathBuf,
}

#[derive(clap::Args)]
pub struct Roms {
    /// The folder of ROM dumps [default: $BASIC_ROMS]
    #[arg(long, value_name = "DIR")]
    roms: Option<PathBuf>,
}

impl Roms {
    pub fn dumps(&self) -> Result<Dumps> {
        Dumps::read(&folder(&self.roms, "BASIC_ROMS").ok_or(Error::NoRomFolder)?)
    }
}

#[derive(clap::Args)]
pub struct Repositories {
    /// The folder of public repositories, each cloned as OWNER+NAME [default: $BASIC_REPOS]
    #[arg(long, value_name = "DIR")]
    repos: Option<PathBuf>,
}

impl Repositories {
    /// The file at that commit, if its repository is to hand.
    pub fn read(&self, repository: &str, commit: &str, path: &str) -> Option<Vec<u8>> {
        repository::read(&folder(&self.repos, "BASIC_REPOS")?, repository, commit, path)
    }
}

fn folder(option: &Option<PathBuf>, variable: &str) -> Option<PathBuf> {
    option.clone().or_else(|| std::env::var_os(variable).map(PathBuf::from))
}

/// How each program is run.
#[derive(clap::Args)]
pub struct Conditions {
    #[command(flatten)]
    roms: Roms,
    /// Fit Disk BASIC 1.1, with a blank disk in drive 0 (coco)
    #[arg(long)]
    disk: bool,
    /// The same, with a copy of this plain image of 35 tracks
    #[arg(long, value_name = "FILE")]
    disk_image: Option<PathBuf>,
    /// Keys to press, such as 'Y{enter}{wait 2}{left}'
    #[arg(long, value_name = "SCRIPT", default_value = "", allow_hyphen_values = true)]
    keys: String,
    /// Stop at this line start
    #[arg(long, value_name = "N", default_value_t = 3000)]
    max_lines: usize,
    /// Stop after this many emulated seconds
    #[arg(long, value_name = "T", default_value_t = 60.0)]
    max_seconds: f64,
}

impl Conditions {
    pub fn power_on(&self, spec: &Spec, glyphs: Option<&[u8]>) -> Result<Box<dyn Original>> {
        let disk = self.disk_image.as_deref().map(error::read).transpose()?.or(self.disk.then(Vec::new));
        if disk.is_some() && !spec.has_disk_basic {
            return Err(Error::NoDiskBasic(spec.name));
        }
        (spec.power_on)(&self.roms.dumps()?, Fittings { glyphs, disk: disk.as_deref() })
    }

    pub fn power_on_with_neutral_font(&self, spec: &Spec) -> Result<Box<dyn Original>> {
        self.power_on(spec, spec.neutral_font.and_then(basic_judge::neutral_font))
    }

    pub fn job(&self, spec: &'static Spec) -> Job {
        let Self { max_lines, max_seconds, .. } = *self;
        Job {
            spec,
            disk: self.disk || self.disk_image.is_some(),
            keys: self.keys.clone(),
            max_lines,
            max_seconds,
            snapshots: Vec::new(),
        }
    }
}
