//! Keywords, tokenisers, listers and parsers for six dialects of BASIC.

mod keyword;
mod model;
mod program;
pub mod strings;
mod tree;

pub use keyword::Keyword;
pub use model::Model;
pub use program::{Line, Program};
pub use tree::{Expr, ExprKind, Name, Operator, Part, PartKind, Problem, Relation, Span, Statement, Type, Variable};
