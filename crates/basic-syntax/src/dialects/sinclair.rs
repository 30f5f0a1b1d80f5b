//! What the ZX81 and the Spectrum have in common.

use super::{ASSIGNMENT, LIMITS, NUMBER_OR_NOTHING, TWO_NUMBERS};
use crate::Keyword::{self, *};
use crate::Type;
use crate::grammar::Form::{self, *};
use crate::grammar::Rule::*;
use crate::grammar::Rules;

pub(super) const STATEMENTS: &[(Keyword, Rules)] = &[
    (Cls, &[]),
    (Cont, &[]),
    (Copy, &[]),
    (Dim, &[Dimensioned]),
    (For, &[Counter, All(LIMITS)]),
    (Gosub, &[Number]),
    (Goto, &[Number]),
    (If, &[Number, Word(Then), Chain]),
    (Let, ASSIGNMENT),
    (New, &[]),
    (Next, &[Counter]),
    (Pause, &[Number]),
    (Poke, TWO_NUMBERS),
    (Randomize, NUMBER_OR_NOTHING),
    (Rem, &[Remark]),
    (Return, &[]),
    (Run, NUMBER_OR_NOTHING),
    (Stop, &[]),
];

pub(super) const OF_NUMBER: Form = Prefix(Some(Type::Number));
pub(super) const OF_TEXT: Form = Prefix(Some(Type::Text));

#[rustfmt::skip]
pub(super) const FUNCTIONS: &[(Keyword, Form)] = &[
    (Abs, OF_NUMBER), (Acs, OF_NUMBER), (Asn, OF_NUMBER), (Atn, OF_NUMBER), (ChrS, OF_NUMBER), (Cos, OF_NUMBER),
    (Exp, OF_NUMBER), (Int, OF_NUMBER), (Log, OF_NUMBER), (Peek, OF_NUMBER), (Sgn, OF_NUMBER), (Sin, OF_NUMBER),
    (Sqr, OF_NUMBER), (StrS, OF_NUMBER), (Tan, OF_NUMBER), (Usr, OF_NUMBER),
    (Code, OF_TEXT), (Len, OF_TEXT), (Val, OF_TEXT),
    (InkeyS, Bare), (Pi, Bare), (Rnd, Bare),
];
