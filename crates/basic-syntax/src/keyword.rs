//! The keywords of all dialects, by meaning.

use serde::{Deserialize, Serialize};

use crate::Type;

/// A keyword, whatever its token and spelling: `CLR` is [`Keyword::Clear`], `LN` is [`Keyword::Log`] and `RAND` is
/// [`Keyword::Randomize`]. A final `S` stands for `$`. BASIC-80's `ERROR` is [`Keyword::Raise`], and its `NAME` is
/// [`Keyword::Rename`].
#[expect(missing_docs, reason = "each variant is named as BASIC spells it")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[rustfmt::skip]
pub enum Keyword {
    Abs, Acs, And, Asc, Asn, At, Atn, Attr, Audio, Backup, Beep, Bin, Border, Bright, Cat, ChrS, Circle, Clear, Cload,
    Close, Cls, Cmd, Code, Color, Cont, Copy, Cos, Csave, Cvn, Data, Def, DefFn, Del, Dim, Dir, Dload, Dos, Draw,
    Drive, DskiS, Dskini, DskoS, Edit, Else, End, Eof, Erase, Exec, Exp, Fast, Field, Files, Fix, Flash, Fn, For,
    Format, Fre, Free, Get, Go, Gosub, Goto, HexS, If, In, Ink, InkeyS, Inp, Input, InputHash, Instr, Int, Inverse,
    Joystk, Kill, LeftS, Len, Let, Line, List, Llist, Load, Loc, Lof, Log, Lprint, Lset, Mem, Merge, MidS, MknS,
    Motor, Move, New, Next, Not, Null, Off, On, Open, Or, Out, Over, Paint, Paper, Pause, Pclear, Pcls, Pcopy, Peek,
    Pi, Play, Plot, Pmode, Point, Poke, Pos, Ppoint, Preset, Print, PrintHash, Pset, Put, Randomize, Read, Rem,
    Apostrophe, Rename, Renum, Reset, Restore, Return, RightS, Rnd, Rset, Run, Save, Screen, ScreenS, Scroll, Set,
    Sgn, Sin, Skipf, Slow, Sound, Spc, Sqr, Step, Stop, StrS, StringS, Sub, Sys, Tab, Tan, Then, Timer, To, Troff,
    Tron, Unload, Unplot, Using, Usr, Val, ValS, Varptr, Verify, Wait, Write, As,
    Auto, Call, Cdbl, ChainProgram, Cint, Common, Csng, Cvd, Cvi, Cvs, Defdbl, Defint, Defsng, Defstr, Eqv, ErrorCode,
    ErrorLine, Imp, InputS, Lpos, MkdS, MkiS, MksS, Mod, OctS, OptionBase, Raise, Resume, SpaceS, Swap, System, Wend,
    While, Width, Xor, Backslash, Plus, Minus, Times, Divide, Power,
    // `Terminal::COUNT` counts up to `NotEqual`, so that stays last.
    Greater, Equal, Less, LessOrEqual, GreaterOrEqual, NotEqual,
}

impl Keyword {
    /// What it yields, if it is a function.
    pub fn result_type(self) -> Type {
        use Keyword::*;
        match self {
            ChrS | HexS | InkeyS | LeftS | MidS | MknS | RightS | ScreenS | StrS | StringS | ValS => Type::Text,
            InputS | MkdS | MkiS | MksS | OctS | SpaceS => Type::Text,
            _ => Type::Number,
        }
    }

    /// The type that a function with brackets wants for an argument, if either will not do. INSTR's depend on how
    /// many there are.
    pub fn argument_type(self, index: usize) -> Option<Type> {
        use Keyword::*;
        match (self, index) {
            (Fre | Instr | Pos | Usr | Varptr, _) | (StringS, 1) => None,
            (Asc | Cvd | Cvi | Cvn | Cvs | Len | Val | LeftS | MidS | RightS, 0) => Some(Type::Text),
            _ => Some(Type::Number),
        }
    }
}
