//! The BASIC of the 48K Spectrum.

use basic_number::sinclair::{Arithmetic, Contention};

use super::sinclair::{FUNCTIONS, OF_NUMBER, OF_TEXT, STATEMENTS, SYNTAX};
use super::{AND_NUMBER, CLOSE, COMMA, EQUALS, NUMBER_OR_NOTHING, OPEN, TARGETS, TWO_NUMBERS};
use crate::Keyword::{self, *};
use crate::dialect::Page;
use crate::grammar::Form::{self, *};
use crate::grammar::Rule::{self, *};
use crate::grammar::{HiddenNumbers, Rules, Syntax};
use crate::storage::Sinclair;
use crate::{Behaviour, Characters, Dialect, Model};

/// The 48K Spectrum's BASIC.
pub static SPECTRUM: Dialect = Dialect {
    model: Model::Spectrum,
    needs_disk: false,
    characters: Characters::SPECTRUM,
    highest_line: 9999,
    behaviour: Behaviour {
        ignores_case_of_names: true,
        skips_control_codes: true,
        types_small_letters: true,
        lists_small_letters: true,
        ..Behaviour::SINCLAIR
    },
    pages: &[KEYWORDS],
    statements: &[OWN_STATEMENTS, STATEMENTS],
    functions: &[OWN_FUNCTIONS, FUNCTIONS],
    syntax: Syntax {
        line_end: 13,
        ignored: space_or_control,
        colons: true,
        small_letters: true,
        hidden_numbers: Some(HiddenNumbers { marker: 14, arithmetic: || Arithmetic::spectrum(Contention::USUAL) }),
        doubled_quotes: true,
        unary_plus: true,
        ..SYNTAX
    },
    storage: &Sinclair,
};

/// A colour control takes one operand with it, AT and TAB two.
fn space_or_control(code: u8) -> usize {
    match code {
        13 | 14 | 33.. => 0,
        16..=21 => 2,
        22 | 23 => 3,
        _ => 1,
    }
}

#[rustfmt::skip]
const KEYWORDS: Page = Page { first: 165, words: &[
    ("RND", Rnd), ("INKEY$", InkeyS), ("PI", Pi), ("FN", Fn), ("POINT", Point), ("SCREEN$", ScreenS), ("ATTR", Attr),
    ("AT", At), ("TAB", Tab), ("VAL$", ValS), ("CODE", Code), ("VAL", Val), ("LEN", Len), ("SIN", Sin), ("COS", Cos),
    ("TAN", Tan), ("ASN", Asn), ("ACS", Acs), ("ATN", Atn), ("LN", Log), ("EXP", Exp), ("INT", Int), ("SQR", Sqr),
    ("SGN", Sgn), ("ABS", Abs), ("PEEK", Peek), ("IN", In), ("USR", Usr), ("STR$", StrS), ("CHR$", ChrS), ("NOT", Not),
    ("BIN", Bin), ("OR", Or), ("AND", And), ("<=", LessOrEqual), (">=", GreaterOrEqual), ("<>", NotEqual),
    ("LINE", Line), ("THEN", Then), ("TO", To), ("STEP", Step), ("DEF FN", DefFn), ("CAT", Cat), ("FORMAT", Format),
    ("MOVE", Move), ("ERASE", Erase), ("OPEN #", Open), ("CLOSE #", Close), ("MERGE", Merge), ("VERIFY", Verify),
    ("BEEP", Beep), ("CIRCLE", Circle), ("INK", Ink), ("PAPER", Paper), ("FLASH", Flash), ("BRIGHT", Bright),
    ("INVERSE", Inverse), ("OVER", Over), ("OUT", Out), ("LPRINT", Lprint), ("LLIST", Llist), ("STOP", Stop),
    ("READ", Read), ("DATA", Data), ("RESTORE", Restore), ("NEW", New), ("BORDER", Border), ("CONTINUE", Cont),
    ("DIM", Dim), ("REM", Rem), ("FOR", For), ("GO TO", Goto), ("GO SUB", Gosub), ("INPUT", Input), ("LOAD", Load),
    ("LIST", List), ("LET", Let), ("PAUSE", Pause), ("NEXT", Next), ("POKE", Poke), ("PRINT", Print), ("PLOT", Plot),
    ("RUN", Run), ("SAVE", Save), ("RANDOMIZE", Randomize), ("IF", If), ("CLS", Cls), ("DRAW", Draw), ("CLEAR", Clear),
    ("RETURN", Return), ("COPY", Copy),
] };

const COLOUR: Rules = &[Words(&[Ink, Paper, Flash, Bright, Inverse, Over]), Number];
const COLOURS: Rule = Repeated(&[All(COLOUR), Marks(b",;")]);
const STREAM: Rules = &[Mark(b'#'), Number];
const SEPARATOR: Rule = Marks(b",;'");

const PRINT_ITEM: Rule =
    OneOf("something to print", &[&[Word(At), All(TWO_NUMBERS)], &[Word(Tab), Number], COLOUR, STREAM, &[Value]]);
const PRINT_ITEMS: Rules = &[Optional(&[PRINT_ITEM]), Repeated(&[SEPARATOR, Optional(&[PRINT_ITEM])])];
const INPUT_ITEM: Rule = Optional(&[OneOf(
    "a variable or a prompt",
    &[&[OPEN, All(PRINT_ITEMS), CLOSE], &[Word(Line), TextTarget], &[Target], &[PRINT_ITEM]],
)]);
const LISTING: Rules =
    &[OneOf("a line number", &[&[All(STREAM), Optional(&[Marks(b",;"), Number])], NUMBER_OR_NOTHING])];

const ARRAY: Rules = &[Word(Data), Name, OPEN, CLOSE];
const SOME_CODE: Rules = &[Word(Code), Optional(&[Number, Optional(AND_NUMBER)])];
const LOADED: Rules = &[Text, Optional(&[OneOf("a kind of file", &[ARRAY, SOME_CODE, &[Word(ScreenS)]])])];
const SAVED_KINDS: &[Rules] = &[ARRAY, &[Word(Code), All(TWO_NUMBERS)], &[Word(ScreenS)], &[Word(Line), Number]];

const OWN_STATEMENTS: &[(Keyword, Rules)] = &[
    (Beep, TWO_NUMBERS),
    (Border, &[Number]),
    (Bright, &[Number]),
    (Cat, &[]),
    (Circle, &[COLOURS, All(TWO_NUMBERS), All(AND_NUMBER)]),
    (Clear, NUMBER_OR_NOTHING),
    (Close, &[Number]),
    (Data, &[Value, Repeated(&[COMMA, Value])]),
    (DefFn, &[Name, OPEN, Optional(&[Parameter, Repeated(&[COMMA, Parameter])]), CLOSE, EQUALS, Assigned]),
    (Draw, &[COLOURS, All(TWO_NUMBERS), Optional(AND_NUMBER)]),
    (Erase, &[Text]),
    (Flash, &[Number]),
    (Format, &[Text]),
    (Ink, &[Number]),
    (Input, &[INPUT_ITEM, Repeated(&[SEPARATOR, INPUT_ITEM])]),
    (Inverse, &[Number]),
    (List, LISTING),
    (Llist, LISTING),
    (Load, LOADED),
    (Lprint, PRINT_ITEMS),
    (Merge, &[Text]),
    (Move, &[Text, COMMA, Text]),
    (Open, &[Number, COMMA, Text]),
    (Out, TWO_NUMBERS),
    (Over, &[Number]),
    (Paper, &[Number]),
    (Plot, &[COLOURS, All(TWO_NUMBERS)]),
    (Print, PRINT_ITEMS),
    (Read, TARGETS),
    (Restore, NUMBER_OR_NOTHING),
    (Save, &[Text, Optional(&[OneOf("a kind of file", SAVED_KINDS)])]),
    (Verify, LOADED),
];

#[rustfmt::skip]
const OWN_FUNCTIONS: &[(Keyword, Form)] = &[
    (Attr, Brackets(2, 2)), (Point, Brackets(2, 2)), (ScreenS, Brackets(2, 2)),
    (In, OF_NUMBER), (InkeyS, OfStream), (Usr, Prefix(None)), (ValS, OF_TEXT),
];
