//! Reads the rows of a BASIC listing from pictures of its pages.
//!
//! [`Sheets`] takes PNGs, JPEGs and PDFs, and gives a [`Transcript`]. Each character in it comes with its rivals, for a
//! search that knows the grammar to choose among. For each `page`:
//!
//! - `ink` takes the paper's colour and shade away, and `pose` finds how the page is turned and how large its letters are.
//! - `ridge` follows each row of print, `strip` straightens one, and `network` gives the odds of each character along
//!   it, of which `decode` makes glyphs.
//! - `survey` reads the start of each row, for a `head` that is a line's number. Those that make a `stack` show a `column`.
//! - `row` reads each row of a column whole, and `phrase` parts it from the notes beside it.
//! - `pool` lets glyphs that look alike on the page settle one another's doubts.
//! - `sequence` keeps the lines whose numbers rise, and `transcript` spells their rows, with the spaces that `wrap` counts.

mod column;
mod decode;
mod error;
mod glyph;
mod head;
mod ink;
mod limits;
mod network;
mod page;
mod pdf;
mod phrase;
mod picture;
mod plane;
mod pool;
mod pose;
mod ridge;
mod row;
mod scale;
mod sequence;
mod sheets;
mod source;
mod stack;
mod statistics;
mod strip;
mod survey;
mod transcript;
mod wrap;

pub use error::{Cause, Error};
pub use limits::{MOST_BYTES, MOST_PIXELS};
pub use sheets::{Sheet, Sheets};
pub use source::{PageRange, is_picture};
pub use transcript::{Choices, Row, Transcript};
