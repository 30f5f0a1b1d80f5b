//! Altair 8K BASIC 4.0.

use super::microsoft::{FUNCTIONS, STATEMENTS, STORAGE, SYNTAX};
use super::{NUMBER_OR_NOTHING, TWO_NUMBERS};
use crate::Keyword::{self, *};
use crate::dialect::Page;
use crate::grammar::Rule::{self, *};
use crate::grammar::Rules;
use crate::storage::{Microsoft, SpacesWithin};
use crate::{Behaviour, Characters, Dialect, Model};

/// Altair 8K BASIC 4.0.
pub static GENERIC: Dialect = Dialect {
    model: Model::Generic,
    needs_disk: false,
    characters: Characters::ASCII,
    highest_line: 65529,
    behaviour: Behaviour { is_common_core: true, ..Behaviour::MICROSOFT },
    pages: &[KEYWORDS],
    statements: &[OWN_STATEMENTS, STATEMENTS],
    functions: &[FUNCTIONS],
    syntax: SYNTAX,
    storage: &Microsoft { folds_case: true, spaces_within: SpacesWithin::Only(Goto), ..STORAGE },
};

#[rustfmt::skip]
const KEYWORDS: Page = Page { first: 0x80, words: &[
    ("END", End), ("FOR", For), ("NEXT", Next), ("DATA", Data), ("INPUT", Input), ("DIM", Dim), ("READ", Read),
    ("LET", Let), ("GOTO", Goto), ("RUN", Run), ("IF", If), ("RESTORE", Restore), ("GOSUB", Gosub), ("RETURN", Return),
    ("REM", Rem), ("STOP", Stop), ("OUT", Out), ("ON", On), ("NULL", Null), ("WAIT", Wait), ("DEF", Def),
    ("POKE", Poke), ("PRINT", Print), ("CONT", Cont), ("LIST", List), ("CLEAR", Clear), ("CLOAD", Cload),
    ("CSAVE", Csave), ("NEW", New), ("TAB(", Tab), ("TO", To), ("FN", Fn), ("SPC(", Spc), ("THEN", Then), ("NOT", Not),
    ("STEP", Step), ("+", Plus), ("-", Minus), ("*", Times), ("/", Divide), ("^", Power), ("AND", And), ("OR", Or),
    (">", Greater), ("=", Equal), ("<", Less), ("SGN", Sgn), ("INT", Int), ("ABS", Abs), ("USR", Usr), ("FRE", Fre),
    ("INP", Inp), ("POS", Pos), ("SQR", Sqr), ("RND", Rnd), ("LOG", Log), ("EXP", Exp), ("COS", Cos), ("SIN", Sin),
    ("TAN", Tan), ("ATN", Atn), ("PEEK", Peek), ("LEN", Len), ("STR$", StrS), ("VAL", Val), ("ASC", Asc),
    ("CHR$", ChrS), ("LEFT$", LeftS), ("RIGHT$", RightS), ("MID$", MidS),
] };

const TAPE_FILE: Rule = OneOf("a file name", &[&[Mark(b'*'), Name], &[Text]]);

const OWN_STATEMENTS: &[(Keyword, Rules)] = &[
    (Clear, NUMBER_OR_NOTHING),
    (Cload, &[Optional(&[Word(Print)]), TAPE_FILE]),
    (Csave, &[TAPE_FILE]),
    (List, &[Optional(&[LineNumber])]),
    (Null, &[Number]),
    (Out, TWO_NUMBERS),
];
