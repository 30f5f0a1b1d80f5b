//! What each machine's listings and tapes are like. A new machine is one more profile.

use basic_syntax::Model;

use crate::Convention::{self, *};
use crate::escapes::{self, Notation};
use crate::{Cause, Format};

/// What reading and writing must know of a machine, beyond its dialect.
pub(crate) struct Profile {
    model: Model,
    /// The bytes from the lowest address at which a program can start to the top of BASIC's memory.
    room: usize,
    /// The formats that can be written. The first is the machine's own: what SAVE writes, and a recording holds.
    formats: &'static [Format],
    /// The sorts of escape that its listings have. The first is the one that `list` writes.
    pub escapes: &'static [Convention],
    pub notation: &'static dyn Notation,
    pub high_bytes: HighBytes,
    pub letters: Letters,
    /// A tab within quotes is a character of the machine's. Any other is a space.
    pub quotes_tabs: bool,
    pub trailing_spaces: TrailingSpaces,
    /// Its keyboard can put control codes into a line.
    pub types_control_codes: bool,
    /// A graphic that is typed in DATA outside quotes gets into the line.
    pub types_graphics_in_data: bool,
    /// A backslash at the end of a row joins the next to it.
    pub continues_rows: bool,
    /// What SAVE keeps besides the lines, if anything.
    pub saved_state: Option<SavedState>,
    /// The machine whose BASIC is the same but for its tokens.
    pub twin: Option<Model>,
    /// The machine whose BASIC this one adds to. A listing that needs none of the additions is taken for that one's.
    pub extends: Option<Model>,
    /// `USR` ignores one digit before its routine's number, as in the Dragon's `USR01(X)`.
    pub pads_usr: bool,
}

/// What the bytes above 127 are, in a listing that does not name its encoding.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum HighBytes {
    /// Always a PC's characters.
    Text,
    /// Perhaps the machine's own graphics, unless all are among these signs of Windows-1252, which it has too.
    GraphicsUnless(&'static [u8]),
    /// Perhaps its graphics, but only in strings, data and remarks.
    GraphicsInText,
}

/// What becomes of the case of a listing's letters.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Letters {
    AsWritten,
    /// The code of a lower-case file is put into capitals, since the tokeniser knows no others.
    CapitalsInCode,
    /// Small letters are the unshifted keys, and in a lower-case file capitals are the shifted ones.
    ShiftedCapitals,
    /// There are only capitals, but zmakebas writes the inverse ones as small letters.
    CapitalsOnly,
}

/// What becomes of the spaces at the end of a line.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum TrailingSpaces {
    Kept,
    /// A screen editor cannot tell them from the rest of the row.
    Dropped,
    /// Dropped if most lines have some, since they are then a lister's.
    DroppedIfPadding,
}

/// How a start line and variables are saved with a program.
#[derive(Clone, Copy)]
pub(crate) struct SavedState {
    /// A FOR counter holds a statement's number after its line's.
    pub counts_statements: bool,
    /// Whole numbers up to 65535 have a form of their own.
    pub small_integers: bool,
    /// The tool that lists them, if its escapes are a superset of the usual ones.
    pub listed_by: Option<Convention>,
}

const GENERIC: Profile = Profile {
    model: Model::Generic,
    room: 0xFD00 - 0x1900,
    formats: &[Format::Text],
    escapes: &[Plain],
    notation: &escapes::Ascii { colour_bits: 0 },
    high_bytes: HighBytes::Text,
    letters: Letters::AsWritten,
    quotes_tabs: true,
    trailing_spaces: TrailingSpaces::Kept,
    types_control_codes: true,
    types_graphics_in_data: true,
    continues_rows: false,
    saved_state: None,
    twin: None,
    extends: None,
    pads_usr: false,
};

const MBASIC: Profile = Profile {
    model: Model::Mbasic,
    room: 0xEA04 - 0x61CA,
    formats: &[Format::Text, Format::TokenisedBas],
    extends: Some(Model::Generic),
    ..GENERIC
};

const COCO: Profile = Profile {
    model: Model::Coco,
    room: 0x8000 - 0x0601,
    formats: &[Format::Cas, Format::Dsk, Format::Wav, Format::Text],
    notation: &escapes::Ascii { colour_bits: 0x70 },
    high_bytes: HighBytes::GraphicsInText,
    letters: Letters::CapitalsInCode,
    quotes_tabs: false,
    types_control_codes: false,
    twin: Some(Model::Dragon),
    ..GENERIC
};

const DRAGON: Profile = Profile {
    model: Model::Dragon,
    formats: &[Format::Cas, Format::Wav, Format::Text],
    twin: Some(Model::Coco),
    pads_usr: true,
    ..COCO
};

const MC10: Profile = Profile {
    model: Model::Mc10,
    room: 0x9000 - 0x4346,
    formats: &[Format::C10, Format::Cas, Format::Wav, Format::Text],
    twin: None,
    ..COCO
};

const C64: Profile = Profile {
    model: Model::C64,
    room: 0xA000 - 0x0801,
    formats: &[Format::Prg, Format::D64, Format::PulseTap, Format::Wav, Format::Text],
    escapes: &[Petcat, PrgStudio, Compute, Ahoy, B64, Plain],
    notation: &escapes::Commodore,
    high_bytes: HighBytes::GraphicsUnless(b""),
    letters: Letters::ShiftedCapitals,
    quotes_tabs: false,
    trailing_spaces: TrailingSpaces::Dropped,
    types_control_codes: true,
    types_graphics_in_data: false,
    continues_rows: false,
    ..GENERIC
};

const ZX81: Profile = Profile {
    model: Model::Zx81,
    room: 0x8000 - 16509,
    formats: &[Format::P, Format::Tzx, Format::Wav, Format::Text],
    escapes: &[Zxtext2p, Zmakebas, Zx81List, Plain],
    notation: &escapes::Zx81,
    high_bytes: HighBytes::Text,
    letters: Letters::CapitalsOnly,
    quotes_tabs: false,
    trailing_spaces: TrailingSpaces::DroppedIfPadding,
    types_control_codes: false,
    types_graphics_in_data: true,
    continues_rows: true,
    saved_state: Some(SavedState { counts_statements: false, small_integers: false, listed_by: None }),
    ..GENERIC
};

const SPECTRUM: Profile = Profile {
    model: Model::Spectrum,
    room: 0x10000 - 23755,
    formats: &[Format::Tap, Format::Tzx, Format::Wav, Format::Text],
    escapes: &[Zmakebas, Basin, Bas2tap, EightyOne, Plain],
    notation: &escapes::Spectrum,
    // The pound and copyright signs.
    high_bytes: HighBytes::GraphicsUnless(b"\xa3\xa9"),
    letters: Letters::AsWritten,
    types_control_codes: true,
    saved_state: Some(SavedState { counts_statements: true, small_integers: true, listed_by: Some(Basin) }),
    ..ZX81
};

const PROFILES: &[Profile; Model::ALL.len()] = &[GENERIC, MBASIC, COCO, DRAGON, MC10, C64, ZX81, SPECTRUM];

impl Profile {
    pub fn of(model: Model) -> &'static Self {
        PROFILES.iter().find(|profile| profile.model == model).expect("every model has a profile")
    }

    /// The first machine whose own format this is.
    pub fn owner_of(format: Format) -> Option<Model> {
        PROFILES.iter().find(|profile| profile.own_format() == format).map(|profile| profile.model)
    }

    pub fn own_format(&self) -> Format {
        self.formats[0]
    }

    pub fn check_fit(&self, size: usize) -> Result<(), Cause> {
        if size > self.room { Err(Cause::ProgramTooLarge { model: self.model, free: self.room }) } else { Ok(()) }
    }

    /// Refuses a text that is too long to be worth tokenising. Spaces and spelt-out keywords make a text longer than
    /// its tokens, but not by this much.
    pub fn check_typed_fit(&self, characters: usize) -> Result<(), Cause> {
        const CHARACTERS_PER_BYTE: usize = 4;
        self.check_fit(characters / CHARACTERS_PER_BYTE)
    }
}

impl Format {
    /// The formats in which a machine's programs can be written, its own first.
    pub fn written_for(model: Model) -> &'static [Self] {
        Profile::of(model).formats
    }
}
