//! Listings as text.
//!
//! Reading goes from bytes to characters (`encoding`), to rows with their roles (`layout`), to the machine's own codes
//! (`entering`, in the file's `spelling`), to tokens (`keys`). `lister` goes back.

mod characters;
mod directives;
mod encoding;
mod entering;
mod grade;
mod habits;
mod keys;
mod layout;
mod lister;
mod paste;
mod raw;
mod reader;
mod rows;
mod sources;
mod spelling;
mod variables;
mod web_page;

pub use directives::is_directive;
pub(crate) use directives::{is_saved_state, machine_row, named_machine};
pub(crate) use encoding::decode;
pub(crate) use entering::enter;
pub(crate) use grade::{code_of, opens_with_statement_word};
pub(crate) use layout::Layout;
pub use lister::{ListedLine, Style, list, list_line};
pub use paste::{paste, pasted_code};
pub use raw::RawText;
pub(crate) use reader::{read, type_line};
pub use rows::{Role, Row};
pub(crate) use sources::Sources;
pub use sources::Written;
pub(crate) use spelling::Spelling;
