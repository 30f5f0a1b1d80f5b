//! The kinds of file.

use crate::Contents;

/// How a file is laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A listing.
    Text,
    /// One Commodore file behind its load address.
    Prg,
    /// The same behind a header that gives its name.
    P00,
    /// An archive of Commodore tape files.
    T64,
    /// The sectors of a 1541 disk.
    D64,
    /// The pulses of a Commodore cassette.
    PulseTap,
    /// The bytes of a CoCo cassette.
    Cas,
    /// The bytes of an MC-10 cassette.
    C10,
    /// A program as BASIC-80 or the CoCo's Disk BASIC saves it.
    TokenisedBas,
    /// The sectors of a CoCo disk.
    Dsk,
    /// A ZX81's memory as it saves it.
    P,
    /// The blocks of a Spectrum cassette.
    Tap,
    /// The blocks of a Spectrum or ZX81 cassette, with their timing.
    Tzx,
    /// A Spectrum's file as the +3 keeps it on a disk.
    Plus3,
    /// A Spectrum's memory, as the Mirage Microdriver saved it.
    Sna,
    /// The same as the Z80 emulator did.
    Z80,
    /// The same as Spectaculator and Fuse do.
    Szx,
    /// The sound of a cassette.
    Wav,
}

impl Format {
    /// The usual extension, without its dot.
    pub fn extension(self) -> &'static str {
        self.names().0
    }

    /// Whether it is a tape or a disk, which holds any number of files and their names.
    pub fn holds_files(self) -> bool {
        use Format::*;
        matches!(self, T64 | D64 | PulseTap | Cas | C10 | Dsk | Tap | Tzx | Wav)
    }

    /// Whether a tape or disk of this kind can be written with such a file on it.
    pub fn holds(self, contents: &Contents) -> bool {
        match contents {
            Contents::Records { .. } => false,
            Contents::Array { .. } => self != Self::Dsk,
            _ => true,
        }
    }

    /// The format that an extension stands for, in either case. `tokenised` stands for the `.bas` that is no text.
    pub fn from_extension(extension: &str) -> Option<Self> {
        use Format::*;
        match extension.to_ascii_lowercase().as_str() {
            "txt" | "asc" | "b81" | "b82" => Some(Text),
            "tokenised" => Some(TokenisedBas),
            "81" | "p81" => Some(P),
            other => [Text, Prg, P00, T64, D64, Cas, C10, Dsk, P, Tap, Tzx, Sna, Z80, Szx, Wav]
                .into_iter()
                .find(|format| format.extension() == other),
        }
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Text => ("bas", "text listing"),
            Self::Prg => ("prg", ".prg file"),
            Self::P00 => ("p00", ".p00 file"),
            Self::T64 => ("t64", ".t64 tape"),
            Self::D64 => ("d64", ".d64 disk"),
            Self::PulseTap => ("tap", ".tap tape of pulses"),
            Self::Cas => ("cas", ".cas tape"),
            Self::C10 => ("c10", ".c10 tape"),
            Self::TokenisedBas => ("bas", "tokenised .bas file"),
            Self::Dsk => ("dsk", ".dsk disk"),
            Self::P => ("p", ".p file"),
            Self::Tap => ("tap", ".tap tape"),
            Self::Tzx => ("tzx", ".tzx tape"),
            Self::Plus3 => ("bas", "+3DOS file"),
            Self::Sna => ("sna", ".sna snapshot"),
            Self::Z80 => ("z80", ".z80 snapshot"),
            Self::Szx => ("szx", ".szx snapshot"),
            Self::Wav => ("wav", ".wav recording"),
        }
    }
}

impl std::fmt::Display for Format {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.names().1)
    }
}
