//! BASIC-80 5.21, which CP/M knew as MBASIC.

use super::microsoft::{FUNCTIONS, JUMP, LINE_RANGE, ONE, STATEMENTS, STORAGE, SYNTAX};
use super::{AND_NUMBER, CLOSE, COMMA, EQUALS, NUMBER_OR_NOTHING, OPEN, TARGETS, TWO_NUMBERS};
use crate::Keyword::{self, *};
use crate::dialect::Page;
use crate::grammar::Form::{self, *};
use crate::grammar::Rule::{self, *};
use crate::grammar::{Rules, Syntax};
use crate::storage::Basic80;
use crate::{Behaviour, Characters, Dialect, Model};

/// BASIC-80 5.21.
pub static MBASIC: Dialect = Dialect {
    model: Model::Mbasic,
    needs_disk: false,
    characters: Characters::ASCII,
    highest_line: 65529,
    behaviour: Behaviour {
        heeded_letters: Some(40),
        longest_line: Some(255),
        keeps_indentation: true,
        keeps_typed_case: true,
        ..Behaviour::MICROSOFT
    },
    pages: PAGES,
    statements: &[OWN_STATEMENTS, STATEMENTS],
    functions: &[OWN_FUNCTIONS, FUNCTIONS],
    syntax: Syntax {
        ignored: |code| usize::from(matches!(code, b' ' | b'\t' | b'\n')),
        behind_colon: &[Else, Apostrophe],
        skips_names: true,
        dotted_names: true,
        suffixes: b"$%!#",
        square_subscripts: true,
        binary_constants: true,
        radix_literals: true,
        user_arguments: (0, 255),
        bare_user_functions: true,
        untokenised: &[("CLS", Cls)],
        ..SYNTAX
    },
    storage: &Basic80(STORAGE),
};

/// An apostrophe is stored as `REM` and a mark, and `WHILE` with a `+` after it.
#[rustfmt::skip]
const PAGES: &[Page] = &[
    Page { first: 0x81, words: &[
        ("END", End), ("FOR", For), ("NEXT", Next), ("DATA", Data), ("INPUT", Input), ("DIM", Dim), ("READ", Read),
        ("LET", Let), ("GOTO", Goto), ("RUN", Run), ("IF", If), ("RESTORE", Restore), ("GOSUB", Gosub),
        ("RETURN", Return), ("REM", Rem), ("STOP", Stop), ("PRINT", Print), ("CLEAR", Clear), ("LIST", List),
        ("NEW", New), ("ON", On), ("NULL", Null), ("WAIT", Wait), ("DEF", Def), ("POKE", Poke), ("CONT", Cont),
    ] },
    Page { first: 0x8FDB, words: &[("'", Apostrophe)] },
    Page { first: 0x9D, words: &[("OUT", Out), ("LPRINT", Lprint), ("LLIST", Llist)] },
    Page { first: 0xA1, words: &[
        ("WIDTH", Width), ("ELSE", Else), ("TRON", Tron), ("TROFF", Troff), ("SWAP", Swap), ("ERASE", Erase),
        ("EDIT", Edit), ("ERROR", Raise), ("RESUME", Resume), ("DELETE", Del), ("AUTO", Auto), ("RENUM", Renum),
        ("DEFSTR", Defstr), ("DEFINT", Defint), ("DEFSNG", Defsng), ("DEFDBL", Defdbl), ("LINE", Line),
    ] },
    Page { first: 0xB4F2, words: &[("WHILE", While)] },
    Page { first: 0xB5, words: &[
        ("WEND", Wend), ("CALL", Call), ("WRITE", Write), ("COMMON", Common), ("CHAIN", ChainProgram),
        ("OPTION", OptionBase), ("RANDOMIZE", Randomize),
    ] },
    Page { first: 0xBD, words: &[("SYSTEM", System)] },
    Page { first: 0xBF, words: &[
        ("OPEN", Open), ("FIELD", Field), ("GET", Get), ("PUT", Put), ("CLOSE", Close), ("LOAD", Load),
        ("MERGE", Merge), ("FILES", Files), ("NAME", Rename), ("KILL", Kill), ("LSET", Lset), ("RSET", Rset),
        ("SAVE", Save), ("RESET", Reset),
    ] },
    Page { first: 0xCE, words: &[
        ("TO", To), ("THEN", Then), ("TAB(", Tab), ("STEP", Step), ("USR", Usr), ("FN", Fn), ("SPC(", Spc),
        ("NOT", Not), ("ERL", ErrorLine), ("ERR", ErrorCode), ("STRING$", StringS), ("USING", Using), ("INSTR", Instr),
    ] },
    Page { first: 0xDC, words: &[("VARPTR", Varptr), ("INKEY$", InkeyS)] },
    Page { first: 0xEF, words: &[
        (">", Greater), ("=", Equal), ("<", Less), ("+", Plus), ("-", Minus), ("*", Times), ("/", Divide), ("^", Power),
        ("AND", And), ("OR", Or), ("XOR", Xor), ("EQV", Eqv), ("IMP", Imp), ("MOD", Mod), ("\\", Backslash),
    ] },
    Page { first: 0xFF81, words: &[
        ("LEFT$", LeftS), ("RIGHT$", RightS), ("MID$", MidS), ("SGN", Sgn), ("INT", Int), ("ABS", Abs), ("SQR", Sqr),
        ("RND", Rnd), ("SIN", Sin), ("LOG", Log), ("EXP", Exp), ("COS", Cos), ("TAN", Tan), ("ATN", Atn), ("FRE", Fre),
        ("INP", Inp), ("POS", Pos), ("LEN", Len), ("STR$", StrS), ("VAL", Val), ("ASC", Asc), ("CHR$", ChrS),
        ("PEEK", Peek), ("SPACE$", SpaceS), ("OCT$", OctS), ("HEX$", HexS), ("LPOS", Lpos), ("CINT", Cint),
        ("CSNG", Csng), ("CDBL", Cdbl), ("FIX", Fix),
    ] },
    Page { first: 0xFFAB, words: &[("CVI", Cvi), ("CVS", Cvs), ("CVD", Cvd)] },
    Page { first: 0xFFAF, words: &[
        ("EOF", Eof), ("LOC", Loc), ("LOF", Lof), ("MKI$", MkiS), ("MKS$", MksS), ("MKD$", MkdS),
    ] },
];

const BRANCH: Rule = OneOf("a statement", &[JUMP, &[Chain]]);
const FILE: Rules = &[Optional(&[Mark(b'#')]), Number];
const ON_FILE: Rule = Optional(&[Mark(b'#'), Number, COMMA]);
const RECORD: Rules = &[All(FILE), Optional(AND_NUMBER)];
const AS: Rule = All(&[Mark(b'A'), Mark(b'S')]);
const ALL: Rule = All(&[Mark(b'A'), Mark(b'L'), Mark(b'L')]);
const PROGRAM: Rules = &[Text, Optional(&[COMMA, Mark(b'R')])];
const AND_LINE: Rule = Optional(&[COMMA, Optional(&[LineNumber])]);
const AND_SIZE: Rule = Optional(&[COMMA, Optional(&[Number])]);

const LETTER: Rule = Marks(b"ABCDEFGHIJKLMNOPQRSTUVWXYZ");
const LETTER_RANGE: Rule = All(&[LETTER, Optional(&[Mark(b'-'), LETTER])]);
const LETTERS: Rules = &[LETTER_RANGE, Repeated(&[COMMA, LETTER_RANGE])];

const QUESTION: Rules = &[Optional(&[Mark(b';')]), Optional(&[Prompt, Marks(b";,")])];
const SOURCE: Rule = OneOf("a variable", &[&[Mark(b'#'), Number, COMMA], QUESTION]);
const VALUES: Rules = &[Value, Repeated(&[Marks(b",;"), Value])];
const FORMATTED: Rules = &[Word(Using), Text, Mark(b';'), Value, Repeated(&[Marks(b",;"), IfMore(&[Value])])];
const ITEM: Rule =
    OneOf("something to print", &[FORMATTED, &[Words(&[Tab, Spc]), Number, CLOSE], &[Marks(b",;")], &[Value]]);

const PARAMETERS: Rule = Optional(&[OPEN, Scalar, Repeated(&[COMMA, Scalar]), CLOSE]);
const FUNCTION: Rules = &[Word(Fn), Name, PARAMETERS, EQUALS, Assigned];
const CHOICE: Rules = &[Number, Words(&[Goto, Gosub]), LineNumber, Repeated(&[COMMA, LineNumber])];
const SHARED: Rule = All(&[Scalar, Optional(&[OPEN, CLOSE])]);
const DELETION: Rules = &[Word(Del), All(LINE_RANGE)];
const KEPT: Rules = &[COMMA, OneOf("ALL or DELETE", &[DELETION, &[ALL, Optional(&[COMMA, All(DELETION)])]])];

const OWN_STATEMENTS: &[(Keyword, Rules)] = &[
    (Apostrophe, &[Remark]),
    (Auto, &[Optional(&[LineNumber]), AND_LINE]),
    (Call, &[Scalar, Optional(&[OPEN, All(TARGETS), CLOSE])]),
    (ChainProgram, &[Optional(&[Word(Merge)]), Text, Optional(&[COMMA, Optional(&[Number]), Optional(KEPT)])]),
    (Clear, &[Optional(&[Number]), AND_SIZE, AND_SIZE]),
    (Close, &[IfMore(&[All(FILE), Repeated(&[COMMA, All(FILE)])])]),
    (Cls, &[]),
    (Common, &[SHARED, Repeated(&[COMMA, SHARED])]),
    (Def, &[OneOf("FN or USR", &[FUNCTION, &[Word(Usr), Optional(&[Digit]), EQUALS, Number]])]),
    (Defdbl, LETTERS),
    (Defint, LETTERS),
    (Defsng, LETTERS),
    (Defstr, LETTERS),
    (Del, LINE_RANGE),
    (Edit, &[OneOf("a line number", &[&[Mark(b'.')], &[LineNumber]])]),
    (Else, &[BRANCH]),
    (Erase, &[Name, Repeated(&[COMMA, Name])]),
    (Field, &[All(FILE), Repeated(&[COMMA, Number, AS, Target])]),
    (Files, &[Optional(&[Text])]),
    (Get, RECORD),
    (If, &[Number, Optional(&[COMMA]), OneOf("THEN or GOTO", &[&[Word(Then), BRANCH], &[Word(Goto), BRANCH]])]),
    (Input, &[SOURCE, All(TARGETS)]),
    (Kill, &[Text]),
    (Line, &[Word(Input), SOURCE, Target]),
    (Load, PROGRAM),
    (Lprint, &[Repeated(&[ITEM])]),
    (Lset, &[Target, EQUALS, Text]),
    (Merge, &[Text]),
    (MidS, &[OPEN, Target, All(AND_NUMBER), Optional(AND_NUMBER), CLOSE, EQUALS, Text]),
    (Null, &[Number]),
    (On, &[OneOf("a number", &[&[Word(Raise), Word(Goto), LineNumber], CHOICE])]),
    (Open, &[Text, COMMA, All(FILE), COMMA, Text, Optional(AND_NUMBER)]),
    (OptionBase, &[Mark(b'B'), Mark(b'A'), Mark(b'S'), Mark(b'E'), Marks(b"01")]),
    (Out, TWO_NUMBERS),
    (Print, &[ON_FILE, Repeated(&[ITEM])]),
    (Put, RECORD),
    (Raise, &[Number]),
    (Randomize, NUMBER_OR_NOTHING),
    (Rename, &[Text, AS, Text]),
    (Renum, &[Optional(&[LineNumber]), AND_LINE, AND_LINE]),
    (Reset, &[]),
    (Restore, &[Optional(&[LineNumber])]),
    (Resume, &[Optional(&[OneOf("NEXT or a line number", &[&[Word(Next)], &[LineNumber]])])]),
    (Rset, &[Target, EQUALS, Text]),
    (Run, &[IfMore(&[OneOf("a line number or a file name", &[JUMP, PROGRAM])])]),
    (Save, &[Text, Optional(&[COMMA, Marks(b"AP")])]),
    (Swap, &[Target, COMMA, Target]),
    (System, &[]),
    (Troff, &[]),
    (Tron, &[]),
    (Wend, &[]),
    (While, &[Number]),
    (Width, &[Optional(&[Word(Lprint)]), Number]),
    (Write, &[ON_FILE, IfMore(VALUES)]),
];

#[rustfmt::skip]
const OWN_FUNCTIONS: &[(Keyword, Form)] = &[
    (Cdbl, ONE), (Cint, ONE), (Csng, ONE), (Cvd, ONE), (Cvi, ONE), (Cvs, ONE), (Eof, ONE), (Fix, ONE), (HexS, ONE),
    (Loc, ONE), (Lof, ONE), (Lpos, ONE), (MkdS, ONE), (MkiS, ONE), (MksS, ONE), (OctS, ONE), (SpaceS, ONE),
    (ErrorCode, Bare), (ErrorLine, Bare), (InputS, CountAndFile), (Instr, Brackets(2, 3)), (Rnd, BareOrOne),
    (StringS, Brackets(2, 2)), (Usr, Numbered), (Varptr, OfVariableOrFile),
];
