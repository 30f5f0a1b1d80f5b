//! ZX81 BASIC.

use super::sinclair::{FUNCTIONS, STATEMENTS, SYNTAX};
use super::{NUMBER_OR_NOTHING, TWO_NUMBERS};
use crate::Keyword::{self, *};
use crate::dialect::Page;
use crate::grammar::Rule::{self, *};
use crate::grammar::Rules;
use crate::storage::Sinclair;
use crate::{Behaviour, Characters, Dialect, Model};

/// The ZX81's BASIC.
pub static ZX81: Dialect = Dialect {
    model: Model::Zx81,
    needs_disk: false,
    characters: Characters::ZX81,
    highest_line: 9999,
    behaviour: Behaviour::SINCLAIR,
    pages: &[Page { first: 64, words: &[("RND", Rnd), ("INKEY$", InkeyS), ("PI", Pi)] }, POSITIONS, KEYWORDS],
    statements: &[OWN_STATEMENTS, STATEMENTS],
    functions: &[FUNCTIONS],
    syntax: SYNTAX,
    storage: &Sinclair,
};

const POSITIONS: Page = Page { first: 193, words: &[("AT", At), ("TAB", Tab)] };

#[rustfmt::skip]
const KEYWORDS: Page = Page { first: 196, words: &[
    ("CODE", Code), ("VAL", Val), ("LEN", Len), ("SIN", Sin), ("COS", Cos), ("TAN", Tan), ("ASN", Asn), ("ACS", Acs),
    ("ATN", Atn), ("LN", Log), ("EXP", Exp), ("INT", Int), ("SQR", Sqr), ("SGN", Sgn), ("ABS", Abs), ("PEEK", Peek),
    ("USR", Usr), ("STR$", StrS), ("CHR$", ChrS), ("NOT", Not), ("**", Power), ("OR", Or), ("AND", And),
    ("<=", LessOrEqual), (">=", GreaterOrEqual), ("<>", NotEqual), ("THEN", Then), ("TO", To), ("STEP", Step),
    ("LPRINT", Lprint), ("LLIST", Llist), ("STOP", Stop), ("SLOW", Slow), ("FAST", Fast), ("NEW", New),
    ("SCROLL", Scroll), ("CONT", Cont), ("DIM", Dim), ("REM", Rem), ("FOR", For), ("GOTO", Goto), ("GOSUB", Gosub),
    ("INPUT", Input), ("LOAD", Load), ("LIST", List), ("LET", Let), ("PAUSE", Pause), ("NEXT", Next), ("POKE", Poke),
    ("PRINT", Print), ("PLOT", Plot), ("RUN", Run), ("SAVE", Save), ("RAND", Randomize), ("IF", If), ("CLS", Cls),
    ("UNPLOT", Unplot), ("CLEAR", Clear), ("RETURN", Return), ("COPY", Copy),
] };

const PRINT_ITEM: Rule =
    Optional(&[OneOf("something to print", &[&[Word(At), All(TWO_NUMBERS)], &[Word(Tab), Number], &[Value]])]);
const PRINT_ITEMS: Rules = &[PRINT_ITEM, Repeated(&[Marks(b",;"), PRINT_ITEM])];

const OWN_STATEMENTS: &[(Keyword, Rules)] = &[
    (Clear, &[]),
    (Fast, &[]),
    (Input, &[Target]),
    (List, NUMBER_OR_NOTHING),
    (Llist, NUMBER_OR_NOTHING),
    (Load, &[Text]),
    (Lprint, PRINT_ITEMS),
    (Plot, TWO_NUMBERS),
    (Print, PRINT_ITEMS),
    (Save, &[Text]),
    (Scroll, &[]),
    (Slow, &[]),
    (Unplot, TWO_NUMBERS),
];
