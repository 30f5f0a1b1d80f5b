//! The tables of each ROM.

mod c64;
mod coco;
mod dragon;
mod generic;
mod mbasic;
mod mc10;
mod microsoft;
mod sinclair;
mod spectrum;
mod zx81;

pub use c64::C64;
pub use coco::{COCO, COCO_DISK};
pub use dragon::DRAGON;
pub use generic::GENERIC;
pub use mbasic::MBASIC;
pub use mc10::MC10;
pub use spectrum::SPECTRUM;
pub use zx81::ZX81;

use crate::grammar::Rule::{self, *};
use crate::grammar::Rules;
use crate::{Dialect, Keyword, Model};

impl Dialect {
    /// Every dialect: each machine's own, and then those that disk drives bring.
    pub fn all() -> impl Iterator<Item = &'static Self> + Clone {
        Model::ALL.iter().copied().map(Self::of).chain([&COCO_DISK])
    }

    /// The dialect of the same machine with a disk drive fitted. That is this one, unless the drive adds keywords.
    pub fn with_disk(&'static self) -> &'static Self {
        Self::all().find(|other| other.model == self.model && other.needs_disk).unwrap_or(self)
    }

    /// The dialect of a machine as it comes, without a disk drive.
    pub fn of(model: Model) -> &'static Self {
        match model {
            Model::Generic => &GENERIC,
            Model::Mbasic => &MBASIC,
            Model::Coco => &COCO,
            Model::Dragon => &DRAGON,
            Model::Mc10 => &MC10,
            Model::C64 => &C64,
            Model::Zx81 => &ZX81,
            Model::Spectrum => &SPECTRUM,
        }
    }
}

const COMMA: Rule = Mark(b',');
const OPEN: Rule = Mark(b'(');
const CLOSE: Rule = Mark(b')');
const EQUALS: Rule = Mark(b'=');
const AND_NUMBER: Rules = &[COMMA, Number];
const TWO_NUMBERS: Rules = &[Number, COMMA, Number];
const NUMBER_OR_NOTHING: Rules = &[Optional(&[Number])];
const TARGETS: Rules = &[Target, Repeated(&[COMMA, Target])];
const ASSIGNMENT: Rules = &[Target, EQUALS, Assigned];
const LIMITS: Rules = &[EQUALS, Number, Word(Keyword::To), Number, Optional(&[Word(Keyword::Step), Number])];
