//! The choices made before a machine is switched on.

use basic_syntax::Model;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;
use serde::{Deserialize, Serialize};

use crate::spec::Spec;

/// Which machine, and how it is fitted. Start from [`Config::new`], and set the fields that differ.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    /// Glyphs to use instead of ours, 8 bytes each, in the order of the machine's ROM.
    pub charset: Option<Vec<u8>>,
    /// The user's own dumps of the machine's ROMs, for programs that read their bytes. No code in them is ever run.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rom: Vec<Vec<u8>>,
}

/// A choice that the machine does not offer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ConfigError {
    /// It has no such option.
    #[error("the {model} machine has no {option} option")]
    NoSuchOption {
        /// The machine.
        model: Model,
        /// The option, in words.
        option: &'static str,
    },
    /// It never came with that much RAM.
    #[error("the {model} machine cannot have {wanted}K of RAM: it comes with {}", either(offered))]
    Ram {
        /// The machine.
        model: Model,
        /// The kilobytes asked for.
        wanted: u16,
        /// Those that it can have.
        offered: &'static [u16],
    },
    /// The character set is the wrong size.
    #[error("a character set for the {model} machine is {needed} bytes long, but this one has {found}")]
    CharsetSize {
        /// The machine.
        model: Model,
        /// The bytes that it takes.
        needed: usize,
        /// The bytes given.
        found: usize,
    },
    /// A file is no dump of the machine's ROM.
    #[error("a dump of the {model} machine's ROM is {} bytes long, but this one has {found}", any_of(needed))]
    RomSize {
        /// The machine.
        model: Model,
        /// The sizes that it takes.
        needed: Vec<usize>,
        /// The bytes given.
        found: usize,
    },
    /// A file has the size of such a dump, and other contents.
    #[error("the file of {found} bytes does not hold a ROM of the {model} machine")]
    OtherRom {
        /// The machine.
        model: Model,
        /// The bytes given.
        found: usize,
    },
}

fn any_of(sizes: &[usize]) -> String {
    sizes.iter().map(usize::to_string).collect::<Vec<_>>().join(" or ")
}

fn either(sizes: &[u16]) -> String {
    sizes.iter().map(|size| format!("{size}K")).collect::<Vec<_>>().join(" or ")
}

impl Config {
    /// The machine as it usually came, with RND as at power-on.
    pub fn new(model: Model) -> Self {
        Self { model, seed: None, ram: None, disk: false, ntsc: false, charset: None, rom: Vec::new() }
    }

    /// The source of RND's starting state and of hardware noise.
    pub(crate) fn noise(&self) -> ChaCha8Rng {
        ChaCha8Rng::seed_from_u64(self.seed.unwrap_or_default())
    }

    pub(crate) fn check(&self, spec: &Spec) -> Result<(), ConfigError> {
        let model = self.model;
        let options = [
            ("disk", self.disk, spec.has_disk_option),
            ("NTSC", self.ntsc, spec.has_ntsc_option),
            ("character set", self.charset.is_some(), spec.charset_size != 0),
            ("ROM", !self.rom.is_empty(), spec.rom.takes_dumps()),
        ];
        if let Some((option, ..)) = options.into_iter().find(|&(_, wanted, offered)| wanted && !offered) {
            return Err(ConfigError::NoSuchOption { model, option });
        }
        if let Some(wanted) = self.ram.filter(|ram| !spec.ram_sizes.contains(ram)) {
            return Err(ConfigError::Ram { model, wanted, offered: spec.ram_sizes });
        }
        if let Some(file) = self.rom.iter().find(|file| !spec.rom.dumps.iter().any(|dump| dump.describes(file))) {
            let (mut needed, found) = (spec.rom.dumps.iter().map(|dump| dump.size).collect::<Vec<_>>(), file.len());
            needed.dedup();
            let has_size = needed.contains(&found);
            return Err(if has_size {
                ConfigError::OtherRom { model, found }
            } else {
                ConfigError::RomSize { model, needed, found }
            });
        }
        match &self.charset {
            Some(glyphs) if glyphs.len() != spec.charset_size => {
                Err(ConfigError::CharsetSize { model, needed: spec.charset_size, found: glyphs.len() })
            }
            _ => Ok(()),
        }
    }
}
