//! The operators and functions that need no device.

use basic_number::sinclair::Comparison;

/// An operator or a function that needs no device.
#[expect(missing_docs, reason = "each variant is named as BASIC spells it")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Operation {
    Add, Subtract, Multiply, Divide, Power, And, Or, Compare(Comparison),
    Negate, Not, Abs, Sgn, Int, Sqr, Exp, Ln, Sin, Cos, Tan, Asn, Acs, Atn,
    Concatenate, AndText, CompareText(Comparison), Str, Chr, Len, Code, UsrText,
}
