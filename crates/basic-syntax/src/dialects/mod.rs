//! The tables of each ROM.

mod c64;
mod coco;
mod generic;
mod mc10;
mod microsoft;
mod sinclair;
mod spectrum;
mod zx81;

pub use c64::C64;
pub use coco::{COCO, COCO_DISK};
pub use generic::GENERIC;
pub use mc10::MC10;
pub use spectrum::SPECTRUM;
pub use zx81::ZX81;

use crate::grammar::Rule::{self, *};
use crate::grammar::Rules;
use crate::{Dialect, Model};

impl Dialect {
    /// The dialect of a machine as it comes, without a disk drive.
    pub fn of(model: Model) -> &'static Self {
        match model {
            Model::Generic => &GENERIC,
            Model::Coco => &COCO,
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
const LIMITS: Rules =
    &[EQUALS, Number, Word(crate::Keyword::To), Number, Optional(&[Word(crate::Keyword::Step), Number])];
