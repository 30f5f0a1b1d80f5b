//! What all of Microsoft's ROMs have in common. A dialect's own tables come first, and its keywords decide which of
//! these rows can be reached.

use super::{AND_NUMBER, ASSIGNMENT, CLOSE, COMMA, EQUALS, LIMITS, NUMBER_OR_NOTHING, OPEN, TARGETS, TWO_NUMBERS};
use crate::Keyword::{self, *};
use crate::grammar::Form::{self, *};
use crate::grammar::Rule::{self, *};
use crate::grammar::{Rules, Syntax};
use crate::storage::{Microsoft, SpacesWithin, StrayGraphics, Verbatim};

pub(super) const STORAGE: Microsoft = Microsoft {
    big_endian: false,
    ends_on_high_byte: false,
    folds_case: false,
    spaces_within: SpacesWithin::None,
    stray_graphics: StrayGraphics::Kept,
    lists_verbatim: Verbatim::Nowhere,
    marks_unknown_tokens: true,
};

pub(super) const SYNTAX: Syntax = Syntax {
    line_end: 0,
    ignored: |code| usize::from(code == b' '),
    colons: true,
    behind_colon: &[],
    implied_let: true,
    go_is_a_prefix: false,
    skips_names: false,
    dotted_names: false,
    small_letters: false,
    one_letter_names: false,
    suffixes: b"$",
    square_subscripts: false,
    untokenised: &[],
    binary_constants: false,
    hidden_numbers: None,
    radix_literals: false,
    doubled_quotes: false,
    open_strings: true,
    signs_are_keywords: true,
    mixed_comparisons: true,
    unary_plus: true,
    bare_user_functions: false,
    user_arguments: (1, 1),
};

pub(super) const JUMP: Rules = &[LineNumber, Unread];
pub(super) const BRANCH: Rule = OneOf("a statement", &[JUMP, &[Chain]]);
pub(super) const LINE_RANGE: Rules = &[Optional(&[LineNumber]), Optional(&[Mark(b'-'), Optional(&[LineNumber])])];
pub(super) const PROMPT: Rule = Optional(&[Prompt, Mark(b';')]);
pub(super) const PRINT_ITEM: Rule =
    OneOf("something to print", &[&[Words(&[Tab, Spc]), Number, CLOSE], &[Marks(b",;")], &[Value]]);
pub(super) const PRINT_ITEMS: Rule = Repeated(&[PRINT_ITEM]);
pub(super) const FUNCTION_DEFINITION: Rules = &[Word(Fn), Name, OPEN, Scalar, CLOSE, EQUALS, Number];

pub(super) const STATEMENTS: &[(Keyword, Rules)] = &[
    (Clear, &[Optional(&[Number, Optional(AND_NUMBER)])]),
    (Cls, NUMBER_OR_NOTHING),
    (Cont, &[]),
    (Data, &[Unparsed]),
    (Def, FUNCTION_DEFINITION),
    (Dim, TARGETS),
    (End, &[]),
    (Exec, &[Optional(&[Number]), Unread]),
    (For, &[Scalar, All(LIMITS)]),
    (Gosub, JUMP),
    (Goto, JUMP),
    (If, &[Number, OneOf("THEN or GOTO", &[&[Word(Then), BRANCH], &[Word(Goto), All(JUMP)]])]),
    (Input, &[PROMPT, All(TARGETS)]),
    (Let, ASSIGNMENT),
    (List, LINE_RANGE),
    (Llist, LINE_RANGE),
    (Lprint, &[PRINT_ITEMS]),
    (New, &[]),
    (Next, &[Optional(TARGETS)]),
    (On, &[Number, Words(&[Goto, Gosub]), LineNumber, Repeated(&[COMMA, LineNumber])]),
    (Poke, TWO_NUMBERS),
    (Print, &[PRINT_ITEMS]),
    (Read, TARGETS),
    (Rem, &[Remark]),
    (Reset, &[OPEN, All(TWO_NUMBERS), CLOSE]),
    (Restore, &[]),
    (Return, &[]),
    (Run, &[IfMore(JUMP)]),
    (Set, &[OPEN, All(TWO_NUMBERS), All(AND_NUMBER), CLOSE]),
    (Skipf, &[Optional(&[Text])]),
    (Sound, TWO_NUMBERS),
    (Stop, &[]),
    (Wait, &[All(TWO_NUMBERS), Optional(AND_NUMBER)]),
];

pub(super) const ONE: Form = Brackets(1, 1);

#[rustfmt::skip]
pub(super) const FUNCTIONS: &[(Keyword, Form)] = &[
    (Abs, ONE), (Asc, ONE), (Atn, ONE), (ChrS, ONE), (Cos, ONE), (Exp, ONE), (Fre, ONE), (Inp, ONE), (Int, ONE),
    (Len, ONE), (Log, ONE), (Peek, ONE), (Pos, ONE), (Rnd, ONE), (Sgn, ONE), (Sin, ONE), (Sqr, ONE), (StrS, ONE),
    (Tan, ONE), (Usr, ONE), (Val, ONE),
    (LeftS, Brackets(2, 2)), (RightS, Brackets(2, 2)), (MidS, Brackets(2, 3)), (Point, Brackets(2, 2)),
    (InkeyS, Bare), (Mem, Bare), (Pi, Bare), (Varptr, OfVariable),
];
