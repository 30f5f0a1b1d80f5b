//! The names of the machines.

use serde::{Deserialize, Serialize};

/// A machine that listings were written for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Model {
    /// Altair 8K BASIC 4.0 on a teletype.
    Generic,
    /// BASIC-80 5.21 on a teletype.
    Mbasic,
    /// TRS-80 Color Computer.
    Coco,
    /// Dragon 32.
    Dragon,
    /// TRS-80 MC-10.
    Mc10,
    /// Commodore 64.
    C64,
    /// Sinclair ZX81.
    Zx81,
    /// 48K ZX Spectrum.
    Spectrum,
}

impl Model {
    /// Every machine.
    pub const ALL: &[Self] =
        &[Self::Generic, Self::Coco, Self::Dragon, Self::Mc10, Self::C64, Self::Zx81, Self::Spectrum, Self::Mbasic];

    /// The machine that has this [name](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|model| model.name() == name)
    }

    /// The name that `--machine` takes.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Generic => "generic",
            Self::Mbasic => "mbasic",
            Self::Coco => "coco",
            Self::Dragon => "dragon",
            Self::Mc10 => "mc10",
            Self::C64 => "c64",
            Self::Zx81 => "zx81",
            Self::Spectrum => "spectrum",
        }
    }
}

impl std::fmt::Display for Model {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name())
    }
}
