//! BASIC listings, tapes and disks: reading, writing and telling their machine.
//!
//! [`read`] takes any file's bytes and gives a [`Listing`]; [`list`] and [`write()`] go the other way:
//!
//! ```
//! use basic_media::{ReadOptions, list, read};
//! use basic_syntax::Model;
//!
//! let listing = read(b"20 PRINT \"[CLEAR]HI\"\r\n10 POKE 53280,0\r\nREADY.\r\n", &ReadOptions::default())?;
//! assert_eq!(listing.model(), Model::C64);
//! assert_eq!(list(listing.dialect, &listing.program), "10 poke 53280,0\n20 print \"{clr}hi\"\n");
//! # Ok::<(), basic_media::ReadError>(())
//! ```

mod convention;
mod detect;
mod error;
mod escapes;
mod file;
mod format;
mod limits;
mod listing;
mod native;
mod note;
mod profile;
mod read;
mod text;
mod twin;
mod write;

pub use convention::{Convention, UnknownConvention};
pub use detect::LackingMachine;
pub(crate) use error::Cause;
pub use error::{Place, ReadError, WriteError};
pub use file::{Contents, File};
pub use format::Format;
pub use limits::{MOST_BYTES, size_in_memory};
pub use listing::{Excerpt, Listing, Refusal};
pub use native::{DiskImage, most_bytes};
pub use note::{Note, NoteKind};
pub use read::{ReadOptions, read, read_files, read_text};
pub use text::{ListedLine, RawText, Role, Row, Style, Written, is_directive, list, list_line, paste, pasted_code};
pub use twin::twin_of;
pub use write::{write, write_file};
