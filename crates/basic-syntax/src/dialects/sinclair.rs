//! What the ZX81 and the Spectrum have in common.

use basic_number::sinclair::Arithmetic;

use super::{ASSIGNMENT, LIMITS, NUMBER_OR_NOTHING, TWO_NUMBERS};
use crate::Keyword::{self, *};
use crate::Type;
use crate::grammar::Form::{self, *};
use crate::grammar::Rule::*;
use crate::grammar::{HiddenNumbers, Rules, Syntax};

/// The ZX81's, on which the Spectrum's builds.
pub(super) const SYNTAX: Syntax = Syntax {
    line_end: 118,
    ignored: space_or_cursor,
    colons: false,
    behind_colon: &[],
    implied_let: false,
    go_is_a_prefix: false,
    skips_names: false,
    dotted_names: false,
    small_letters: false,
    one_letter_names: true,
    suffixes: b"$",
    square_subscripts: false,
    untokenised: &[],
    binary_constants: false,
    hidden_numbers: Some(HiddenNumbers { marker: 126, arithmetic: Arithmetic::zx81 }),
    radix_literals: false,
    doubled_quotes: false,
    open_strings: false,
    signs_are_keywords: false,
    mixed_comparisons: false,
    unary_plus: false,
    bare_user_functions: false,
    user_arguments: (0, usize::MAX),
};

fn space_or_cursor(code: u8) -> usize {
    usize::from(matches!(code, 0 | 127))
}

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
