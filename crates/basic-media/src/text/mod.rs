//! Listings as text.
//!
//! Reading goes from bytes to characters (`encoding`), to rows with their roles (`layout`), to the machine's own codes
//! (`typist`, in the file's `spelling`), to tokens (`keys`). `lister` goes back.

mod directives;
mod encoding;
mod grade;
mod habits;
mod keys;
mod labels;
mod layout;
mod lister;
mod reader;
mod rows;
mod sources;
mod spelling;
mod typist;
mod variables;

pub(crate) use directives::{is_saved_state, machine_row, named_machine};
pub(crate) use encoding::{decode, is_utf16};
pub(crate) use grade::{code_of, opens_with_statement_word};
pub(crate) use layout::Layout;
pub use lister::{ListedLine, Style, list, list_line};
pub(crate) use reader::{read, type_line};
pub use rows::{Role, Row};
pub(crate) use sources::Sources;
pub(crate) use spelling::Spelling;
pub(crate) use typist::enter;
