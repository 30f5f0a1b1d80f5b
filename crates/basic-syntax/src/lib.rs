//! Keywords, tokenisers, listers and parsers for each dialect of BASIC.
//!
//! A [`Dialect`] is data: a ROM's keywords, characters and grammar. Text is tokenised as that ROM did it, and the
//! tokens are parsed to [`Statement`]s:
//!
//! ```
//! use basic_syntax::{Dialect, Keyword, Model};
//!
//! let dialect = Dialect::of(Model::C64);
//! let text = dialect.tokenise(b"FORI=1TO9:?I:NEXT");
//! assert_eq!(dialect.list(&text), b"FORI=1TO9:PRINTI:NEXT");
//! assert_eq!(dialect.parse_line(&text)[1].keyword, Some(Keyword::Print));
//! ```
//!
//! # The parts of a statement
//!
//! `n`, `s` and `v` are a [`PartKind::Value`] that must be a number, a string or either. `T` is a `Target`, `A` a
//! `Name`, `L` a `LineNumber` and `…` is `Raw`. Capitals are a `Word`; signs and letters in quotes are a `Mark`.
//! Square brackets hold what may be left out, braces what may repeat.
//!
//! | Microsoft | parts |
//! | --- | --- |
//! | LET, FOR, NEXT | `T = v`; `T = n TO n [STEP n]`; `[T {, T}]` |
//! | IF, ELSE | `n THEN [L […]]`, `n GOTO L […]`, or `n` alone before the CoCo's `GOSUB`; `[L […]]` |
//! | GOTO, GOSUB, RUN, ON | `L […]`; `L […]`; `[L […]]`; `n GOTO\|GOSUB L {, L}` |
//! | REM, `'`, DATA | `…`, even if empty |
//! | READ, DIM, INPUT, GET | `T {, T}`, after `[# n ,]` and `[s ;]` where the machine takes them |
//! | LINE INPUT | the statement `LINE` with `INPUT [# n ,] [s ;] T` |
//! | PRINT | `[@\|# n ,]`, then any of `TAB( n )`, `SPC( n )`, `,`, `;` and `v`; or `USING s ; v {,\|; [v]}` |
//! | PRINT#, CMD, INPUT# | `n [, items]`; `n [, items]`; `n , T {, T}` |
//! | DEF | `FN A ( T ) = n`, or `USR [n] = n` |
//! | LIST, LLIST, DEL | `[L] [- [L]]` |
//! | MID$, TIMER | `( T , n [, n] ) = s`; `= n` |
//! | SYS, EXEC | `n […]` |
//!
//! | Sinclair | parts |
//! | --- | --- |
//! | LET, FOR, NEXT, DIM, IF | `T = v`; `T = n TO n [STEP n]`; `T`; `T`; `n THEN` |
//! | PRINT | `,` `;` `'` between any of `AT n , n`, `TAB n`, `INK n`..., `# n` and `v` |
//! | INPUT | as PRINT, and `T`, `LINE T`, `( print items )` |
//! | PLOT, DRAW, CIRCLE | `{INK n ,\|;}` and then numbers with commas |
//! | DEF FN | `A ( [T {, T}] ) = v`; the span of each `T` includes its hidden slot |
//! | DATA, READ, REM | `v {, v}`; `T {, T}`; `…` |
//! | SAVE, LOAD, VERIFY | `s [LINE n \| DATA A ( ) \| CODE [n [, n]] \| SCREEN$]` |
//!
//! The rest are values with commas between them; the tables in `dialects/` give every one. Anything else before the
//! end of a statement is a final `Error`.

mod behaviour;
mod characters;
mod constant;
mod dialect;
mod dialects;
mod expected;
mod grammar;
mod image;
mod keyword;
mod lister;
mod model;
mod parser;
mod prediction;
mod program;
mod storage;
pub mod strings;
mod tree;

pub use behaviour::Behaviour;
pub use characters::{Characters, QUADRANTS};
pub use constant::Constant;
pub use dialect::Dialect;
pub use dialects::{C64, COCO, COCO_DISK, DRAGON, GENERIC, MBASIC, MC10, SPECTRUM, ZX81};
pub use expected::Expected;
pub use image::BrokenImage;
pub use keyword::Keyword;
pub use lister::{Piece, PieceKind};
pub use model::Model;
pub use prediction::{Predictor, Prefix, Terminal};
pub use program::{Line, Program};
pub use tree::{Expr, ExprKind, Name, Operator, Part, PartKind, Problem, Relation, Span, Statement, Type, Variable};
