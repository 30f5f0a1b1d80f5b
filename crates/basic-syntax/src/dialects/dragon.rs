//! The Dragon 32's BASIC, which is the CoCo's Extended BASIC built as one ROM, with its tokens in another order.

use super::coco::{EXTENDED, OWN_FUNCTIONS};
use super::microsoft::FUNCTIONS;
use crate::Keyword::*;
use crate::dialect::Page;
use crate::grammar::Form;
use crate::{Dialect, Model};

/// The Dragon 32's BASIC.
pub static DRAGON: Dialect = Dialect {
    model: Model::Dragon,
    pages: &[COMMAND_WORDS, FUNCTION_WORDS],
    functions: &[&[(Usr, Form::NumberedLate)], OWN_FUNCTIONS, FUNCTIONS],
    ..EXTENDED
};

#[rustfmt::skip]
const COMMAND_WORDS: Page = Page { first: 0x80, words: &[
    ("FOR", For), ("GO", Go), ("REM", Rem), ("'", Apostrophe), ("ELSE", Else), ("IF", If), ("DATA", Data),
    ("PRINT", Print), ("ON", On), ("INPUT", Input), ("END", End), ("NEXT", Next), ("DIM", Dim), ("READ", Read),
    ("LET", Let), ("RUN", Run), ("RESTORE", Restore), ("RETURN", Return), ("STOP", Stop), ("POKE", Poke),
    ("CONT", Cont), ("LIST", List), ("CLEAR", Clear), ("NEW", New), ("DEF", Def), ("CLOAD", Cload), ("CSAVE", Csave),
    ("OPEN", Open), ("CLOSE", Close), ("LLIST", Llist), ("SET", Set), ("RESET", Reset), ("CLS", Cls), ("MOTOR", Motor),
    ("SOUND", Sound), ("AUDIO", Audio), ("EXEC", Exec), ("SKIPF", Skipf), ("DEL", Del), ("EDIT", Edit), ("TRON", Tron),
    ("TROFF", Troff), ("LINE", Line), ("PCLS", Pcls), ("PSET", Pset), ("PRESET", Preset), ("SCREEN", Screen),
    ("PCLEAR", Pclear), ("COLOR", Color), ("CIRCLE", Circle), ("PAINT", Paint), ("GET", Get), ("PUT", Put),
    ("DRAW", Draw), ("PCOPY", Pcopy), ("PMODE", Pmode), ("PLAY", Play), ("DLOAD", Dload), ("RENUM", Renum),
    ("TAB(", Tab), ("TO", To), ("SUB", Sub), ("FN", Fn), ("THEN", Then), ("NOT", Not), ("STEP", Step), ("OFF", Off),
    ("+", Plus), ("-", Minus), ("*", Times), ("/", Divide), ("^", Power), ("AND", And), ("OR", Or), (">", Greater),
    ("=", Equal), ("<", Less), ("USING", Using),
] };

#[rustfmt::skip]
const FUNCTION_WORDS: Page = Page { first: 0xFF80, words: &[
    ("SGN", Sgn), ("INT", Int), ("ABS", Abs), ("POS", Pos), ("RND", Rnd), ("SQR", Sqr), ("LOG", Log), ("EXP", Exp),
    ("SIN", Sin), ("COS", Cos), ("TAN", Tan), ("ATN", Atn), ("PEEK", Peek), ("LEN", Len), ("STR$", StrS), ("VAL", Val),
    ("ASC", Asc), ("CHR$", ChrS), ("EOF", Eof), ("JOYSTK", Joystk), ("FIX", Fix), ("HEX$", HexS), ("LEFT$", LeftS),
    ("RIGHT$", RightS), ("MID$", MidS), ("POINT", Point), ("INKEY$", InkeyS), ("MEM", Mem), ("VARPTR", Varptr),
    ("INSTR", Instr), ("TIMER", Timer), ("PPOINT", Ppoint), ("STRING$", StringS), ("USR", Usr),
] };
