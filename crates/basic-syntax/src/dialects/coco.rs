//! Color BASIC 1.2 with Extended BASIC 1.1, and Disk BASIC 1.1 on top of them.

use super::microsoft::{
    BRANCH, FUNCTION_DEFINITION, FUNCTIONS, JUMP, LINE_RANGE, ONE, PRINT_ITEM, PRINT_ITEMS, PROMPT, STATEMENTS,
    STORAGE, SYNTAX,
};
use super::{AND_NUMBER, CLOSE, COMMA, EQUALS, NUMBER_OR_NOTHING, OPEN, TARGETS, TWO_NUMBERS};
use crate::Keyword::{self, *};
use crate::dialect::Page;
use crate::grammar::Form::{self, *};
use crate::grammar::Rule::{self, *};
use crate::grammar::{Rules, Syntax};
use crate::storage::Microsoft;
use crate::{Behaviour, Characters, Dialect, Model};

/// The Color Computer's Extended BASIC.
pub static COCO: Dialect = EXTENDED;

/// The Color Computer with a disk controller, whose keywords take more names from variables.
pub static COCO_DISK: Dialect = Dialect {
    needs_disk: true,
    pages: &[COMMAND_WORDS, DISK_COMMAND_WORDS, FUNCTION_WORDS, DISK_FUNCTION_WORDS],
    statements: &[DISK_STATEMENTS, OWN_STATEMENTS, STATEMENTS],
    functions: &[DISK_FUNCTIONS, OWN_FUNCTIONS, FUNCTIONS],
    ..EXTENDED
};

pub(super) const EXTENDED: Dialect = Dialect {
    model: Model::Coco,
    needs_disk: false,
    characters: Characters::TANDY,
    highest_line: 63999,
    behaviour: Behaviour { longest_line: Some(249), ..Behaviour::MICROSOFT },
    pages: &[COMMAND_WORDS, FUNCTION_WORDS],
    statements: &[OWN_STATEMENTS, STATEMENTS],
    functions: &[OWN_FUNCTIONS, FUNCTIONS],
    syntax: Syntax {
        behind_colon: &[Else, Apostrophe],
        go_is_a_prefix: true,
        skips_names: true,
        radix_literals: true,
        ..SYNTAX
    },
    storage: &Microsoft { big_endian: true, ..STORAGE },
};

#[rustfmt::skip]
const COMMAND_WORDS: Page = Page { first: 0x80, words: &[
    ("FOR", For), ("GO", Go), ("REM", Rem), ("'", Apostrophe), ("ELSE", Else), ("IF", If), ("DATA", Data),
    ("PRINT", Print), ("ON", On), ("INPUT", Input), ("END", End), ("NEXT", Next), ("DIM", Dim), ("READ", Read),
    ("RUN", Run), ("RESTORE", Restore), ("RETURN", Return), ("STOP", Stop), ("POKE", Poke), ("CONT", Cont),
    ("LIST", List), ("CLEAR", Clear), ("NEW", New), ("CLOAD", Cload), ("CSAVE", Csave), ("OPEN", Open),
    ("CLOSE", Close), ("LLIST", Llist), ("SET", Set), ("RESET", Reset), ("CLS", Cls), ("MOTOR", Motor),
    ("SOUND", Sound), ("AUDIO", Audio), ("EXEC", Exec), ("SKIPF", Skipf), ("TAB(", Tab), ("TO", To), ("SUB", Sub),
    ("THEN", Then), ("NOT", Not), ("STEP", Step), ("OFF", Off), ("+", Plus), ("-", Minus), ("*", Times), ("/", Divide),
    ("^", Power), ("AND", And), ("OR", Or), (">", Greater), ("=", Equal), ("<", Less), ("DEL", Del), ("EDIT", Edit),
    ("TRON", Tron), ("TROFF", Troff), ("DEF", Def), ("LET", Let), ("LINE", Line), ("PCLS", Pcls), ("PSET", Pset),
    ("PRESET", Preset), ("SCREEN", Screen), ("PCLEAR", Pclear), ("COLOR", Color), ("CIRCLE", Circle), ("PAINT", Paint),
    ("GET", Get), ("PUT", Put), ("DRAW", Draw), ("PCOPY", Pcopy), ("PMODE", Pmode), ("PLAY", Play), ("DLOAD", Dload),
    ("RENUM", Renum), ("FN", Fn), ("USING", Using),
] };

#[rustfmt::skip]
const FUNCTION_WORDS: Page = Page { first: 0xFF80, words: &[
    ("SGN", Sgn), ("INT", Int), ("ABS", Abs), ("USR", Usr), ("RND", Rnd), ("SIN", Sin), ("PEEK", Peek), ("LEN", Len),
    ("STR$", StrS), ("VAL", Val), ("ASC", Asc), ("CHR$", ChrS), ("EOF", Eof), ("JOYSTK", Joystk), ("LEFT$", LeftS),
    ("RIGHT$", RightS), ("MID$", MidS), ("POINT", Point), ("INKEY$", InkeyS), ("MEM", Mem), ("ATN", Atn), ("COS", Cos),
    ("TAN", Tan), ("EXP", Exp), ("FIX", Fix), ("LOG", Log), ("POS", Pos), ("SQR", Sqr), ("HEX$", HexS),
    ("VARPTR", Varptr), ("INSTR", Instr), ("TIMER", Timer), ("PPOINT", Ppoint), ("STRING$", StringS),
] };

#[rustfmt::skip]
const DISK_COMMAND_WORDS: Page = Page { first: 0xCE, words: &[
    ("DIR", Dir), ("DRIVE", Drive), ("FIELD", Field), ("FILES", Files), ("KILL", Kill), ("LOAD", Load), ("LSET", Lset),
    ("MERGE", Merge), ("RENAME", Rename), ("RSET", Rset), ("SAVE", Save), ("WRITE", Write), ("VERIFY", Verify),
    ("UNLOAD", Unload), ("DSKINI", Dskini), ("BACKUP", Backup), ("COPY", Copy), ("DSKI$", DskiS), ("DSKO$", DskoS),
    ("DOS", Dos),
] };

#[rustfmt::skip]
const DISK_FUNCTION_WORDS: Page = Page { first: 0xFFA2, words: &[
    ("CVN", Cvn), ("FREE", Free), ("LOC", Loc), ("LOF", Lof), ("MKN$", MknS), ("AS", As),
] };

const AT: Rule = Optional(&[Mark(b'@')]);
const POINT: Rules = &[OPEN, All(TWO_NUMBERS), CLOSE];
/// Two corners; the first defaults to where the last line ended.
const CORNERS: Rules = &[AT, Optional(POINT), Mark(b'-'), All(POINT)];
/// A comma, after which the colour may be left out.
const COLOUR: Rule = Optional(&[COMMA, Optional(&[Number])]);
const PIXEL: Rules = &[OPEN, All(TWO_NUMBERS), COLOUR, CLOSE];
const EITHER_OR_BOTH: Rules = &[OneOf("a number", &[AND_NUMBER, &[Number, Optional(AND_NUMBER)]])];
const ARC: Rules = &[COMMA, Number, Optional(&[COMMA, Number, Optional(AND_NUMBER)])];
const BOX: Rules = &[COMMA, Mark(b'B'), Optional(&[Mark(b'F')])];
const GET_PICTURE: Rules = &[All(CORNERS), COMMA, Name, Optional(&[COMMA, Mark(b'G')])];
const PUT_PICTURE: Rules = &[All(CORNERS), COMMA, Name, Optional(&[COMMA, Words(&[Pset, Preset, And, Or, Not])])];

const DEVICE: Rules = &[Optional(&[Mark(b'#')]), Number];
const FROM_DEVICE: Rule = Optional(&[Mark(b'#'), Number, COMMA]);
const SWITCH: Rules = &[Words(&[On, Off])];
const LOAD_CODE: Rules = &[Mark(b'M'), Optional(&[Text, Optional(AND_NUMBER)])];
const SAVE_CODE: Rules = &[Mark(b'M'), Text, All(AND_NUMBER), All(AND_NUMBER), All(AND_NUMBER)];
const SAVE_PROGRAM: Rules = &[Text, Optional(&[COMMA, Mark(b'A')])];

const FORMATTED: Rules =
    &[Word(Using), Text, Mark(b';'), IfMore(&[Value, Repeated(&[Marks(b",;"), IfMore(&[Value])])])];
/// Extended BASIC's check for USING loses the note that the statement has ended, so `PRINT@0,` is an error.
const SOME_OUTPUT: Rule = OneOf("something to print", &[FORMATTED, &[PRINT_ITEM, PRINT_ITEMS]]);
const PLACED_OUTPUT: Rules = &[Marks(b"@#"), Number, IfMore(&[COMMA, SOME_OUTPUT])];

const LINE_INPUT: Rules = &[Word(Input), FROM_DEVICE, PROMPT, Target];
const LINE_DRAWING: Rules = &[All(CORNERS), COMMA, Words(&[Pset, Preset]), Optional(BOX)];
const AND_LINE: Rule = Optional(&[COMMA, Optional(&[LineNumber])]);

const OWN_STATEMENTS: &[(Keyword, Rules)] = &[
    (Apostrophe, &[Remark]),
    (Audio, SWITCH),
    (Circle, &[AT, All(POINT), All(AND_NUMBER), COLOUR, Optional(ARC)]),
    (Cload, &[Optional(&[OneOf("a file name", &[LOAD_CODE, &[Text]])])]),
    (Close, &[IfMore(&[All(DEVICE), Repeated(&[COMMA, All(DEVICE)])])]),
    (Color, EITHER_OR_BOTH),
    (Csave, &[Optional(&[OneOf("a file name", &[SAVE_CODE, SAVE_PROGRAM])])]),
    (Def, &[OneOf("FN or USR", &[FUNCTION_DEFINITION, &[Word(Usr), Optional(&[Digit]), EQUALS, Number]])]),
    (Del, LINE_RANGE),
    (Dload, &[Optional(&[Mark(b'M')]), Optional(&[Text]), COLOUR, Optional(AND_NUMBER)]),
    (Draw, &[Text]),
    (Edit, &[LineNumber]),
    (Else, &[BRANCH]),
    (Get, GET_PICTURE),
    (If, &[Number, OneOf("THEN or GOTO", &[&[Word(Then), BRANCH], &[Word(Goto), All(JUMP)], &[Before(Gosub), Chain]])]),
    (Input, &[FROM_DEVICE, PROMPT, All(TARGETS)]),
    (Line, &[OneOf("a point in brackets", &[LINE_INPUT, LINE_DRAWING])]),
    (MidS, &[OPEN, Target, All(AND_NUMBER), Optional(AND_NUMBER), CLOSE, EQUALS, Text]),
    (Motor, SWITCH),
    (Open, &[Text, COMMA, All(DEVICE), COMMA, Optional(&[Text])]),
    (Paint, &[AT, All(POINT), COLOUR, COLOUR]),
    (Pclear, &[Number]),
    (Pcls, NUMBER_OR_NOTHING),
    (Pcopy, &[Number, Word(To), Number]),
    (Play, &[Text]),
    (Pmode, EITHER_OR_BOTH),
    (Preset, PIXEL),
    (Print, &[IfMore(&[OneOf("something to print", &[PLACED_OUTPUT, &[SOME_OUTPUT]])])]),
    (Pset, PIXEL),
    (Put, PUT_PICTURE),
    (Renum, &[Optional(&[LineNumber]), AND_LINE, AND_LINE]),
    (Screen, EITHER_OR_BOTH),
    (Timer, &[EQUALS, Number]),
    (Troff, &[]),
    (Tron, &[]),
];

#[rustfmt::skip]
pub(super) const OWN_FUNCTIONS: &[(Keyword, Form)] = &[
    (Eof, ONE), (Fix, ONE), (HexS, ONE), (Joystk, ONE), (Instr, Brackets(2, 3)), (Ppoint, Brackets(2, 2)),
    (StringS, Brackets(2, 2)), (Timer, Bare), (Usr, Numbered),
];

const RECORD: Rules = &[Mark(b'#'), Number, Optional(AND_NUMBER)];
const SECTOR: Rules = &[All(TWO_NUMBERS), All(AND_NUMBER), COMMA];
const LOAD_PROGRAM: Rules = &[Text, Optional(&[COMMA, Mark(b'R')])];

const DISK_STATEMENTS: &[(Keyword, Rules)] = &[
    (Backup, &[Number, Optional(&[Word(To), Number])]),
    (Copy, &[Text, Optional(&[Word(To), Text])]),
    (Dir, NUMBER_OR_NOTHING),
    (Dos, &[]),
    (Drive, &[Number]),
    (DskiS, &[All(SECTOR), Target, COMMA, Target]),
    (Dskini, &[Number, Optional(AND_NUMBER)]),
    (DskoS, &[All(SECTOR), Text, COMMA, Text]),
    (Field, &[All(DEVICE), Repeated(&[COMMA, Number, Word(As), Target])]),
    (Files, &[Optional(&[Number]), Optional(AND_NUMBER)]),
    (Get, &[OneOf("a point in brackets", &[RECORD, GET_PICTURE])]),
    (Kill, &[Text]),
    (Load, &[OneOf("a file name", &[LOAD_CODE, LOAD_PROGRAM])]),
    (Lset, &[Target, EQUALS, Text]),
    (Merge, LOAD_PROGRAM),
    (Open, &[Text, COMMA, All(DEVICE), COMMA, Optional(&[Text]), Optional(AND_NUMBER)]),
    (Put, &[OneOf("a point in brackets", &[RECORD, PUT_PICTURE])]),
    (Rename, &[Text, Word(To), Text]),
    (Rset, &[Target, EQUALS, Text]),
    (Run, &[OneOf("a line number", &[&[BeforeMark(b'"'), All(LOAD_PROGRAM)], &[IfMore(JUMP)]])]),
    (Save, &[OneOf("a file name", &[SAVE_CODE, SAVE_PROGRAM])]),
    (Unload, NUMBER_OR_NOTHING),
    (Verify, SWITCH),
    (Write, &[Optional(&[Mark(b'#'), Number, IfMore(&[COMMA])]), Optional(&[Value, Repeated(&[COMMA, Value])])]),
];

const DISK_FUNCTIONS: &[(Keyword, Form)] = &[(Cvn, ONE), (Free, ONE), (Loc, ONE), (Lof, ONE), (MknS, ONE)];
