//! Cycles of the 6809 in the Dragon 32's BASIC, where they are not the CoCo's.

use basic_time::Cycles;

use super::Table;
use crate::microsoft::work::Work::*;

pub const DRAGON: Table = &[
    // Products, $9273, which pass over a zero byte of the multiplier by a long branch.
    (MultiplyMantissas, Cycles(808)),
    (MultiplyByte, Cycles(321)),
    // LOG $923C, EXP $9713, power $96A0, COS $97CB, TAN $9816 and ATN $9877. They lie beside the routines that they
    // use, and so run on into some and reach others by calls of another length.
    (Log, Cycles(1402)),
    (Exp, Cycles(1629)),
    (ExpOutOfRange, Cycles(184)),
    (PowerOfZero, Cycles(34)),
    (PowerEnd, Cycles(16)),
    (PowerEndNegating, Cycles(11)),
    (Cos, Cycles(76)),
    (Tan, Cycles(1595)),
    (Atn, Cycles(2302)),
    // Reading a number, $94BD, which tests for `&` itself and not through a hook.
    (ParseFromMinus, Cycles(98)),
    (ParseFromPlus, Cycles(95)),
    (ParseFromOther, Cycles(92)),
    (Octal, Cycles(159)),
    (OctalWithoutLetter, Cycles(158)),
    (HexEndBelowLetters, Cycles(185)),
    (HexEndAtLetter, Cycles(194)),
    (HexEndAboveLetters, Cycles(189)),
];
