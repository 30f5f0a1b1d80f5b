//! The choices made before a machine is switched on.

use basic_syntax::Model;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;
use serde::{Deserialize, Serialize};

use crate::spec::Spec;

/// Which machine, and how it is fitted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Config {
    /// The machine.
    pub model: Model,
    /// Scrambles RND's starting state. `None` leaves it as a cold start does.
    pub seed: Option<u64>,
    /// Kilobytes of RAM, if not the usual amount.
    pub ram: Option<u16>,
    /// Fits a disk drive and its BASIC.
    pub disk: bool,
    /// Picks the NTSC version of a machine that is otherwise PAL.
    pub ntsc: bool,
    /// Shows the false colours that an NTSC television makes of fine patterns.
    pub artifact_colour: bool,
    /// Glyphs to use instead of ours, 8 bytes each, in the order of the machine's ROM.
    pub charset: Option<Vec<u8>>,
}

/// A choice that the machine does not offer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ConfigError {
    /// It has no such option.
    #[error("the {0} machine has no {1} option")]
    NoSuchOption(Model, &'static str),
    /// It never came with that much RAM.
    #[error("the {0} machine cannot have {1}K of RAM: it comes with {2}")]
    Ram(Model, u16, String),
    /// The character set is the wrong size.
    #[error("a character set for the {0} machine is {1} bytes long, but this one has {2}")]
    CharsetSize(Model, usize, usize),
}

impl Config {
    /// The machine as it usually came, with RND as at power-on.
    pub fn new(model: Model) -> Self {
        Self { model, seed: None, ram: None, disk: false, ntsc: false, artifact_colour: false, charset: None }
    }

    /// The source of RND's starting state and of hardware noise.
    pub(crate) fn noise(&self) -> ChaCha8Rng {
        ChaCha8Rng::seed_from_u64(self.seed.unwrap_or_default())
    }

    pub(crate) fn check(&self, spec: &Spec) -> Result<(), ConfigError> {
        let options = [
            ("disk", self.disk, spec.has_disk_option),
            ("NTSC", self.ntsc, spec.has_ntsc_option),
            ("artifact colour", self.artifact_colour, spec.has_artifact_colour),
            ("character set", self.charset.is_some(), spec.charset_size != 0),
        ];
        if let Some((name, ..)) = options.into_iter().find(|&(_, wanted, offered)| wanted && !offered) {
            return Err(ConfigError::NoSuchOption(self.model, name));
        }
        if let Some(ram) = self.ram.filter(|ram| !spec.ram_sizes.contains(ram)) {
            let sizes: Vec<String> = spec.ram_sizes.iter().map(|size| format!("{size}K")).collect();
            return Err(ConfigError::Ram(self.model, ram, sizes.join(" or ")));
        }
        match &self.charset {
            Some(glyphs) if glyphs.len() != spec.charset_size => {
                Err(ConfigError::CharsetSize(self.model, spec.charset_size, glyphs.len()))
            }
            _ => Ok(()),
        }
    }
}
