//! Why a picture cannot be read.

use std::fmt::Display;

use crate::limits::{MOST_BYTES, MOST_PIXELS};

/// Why a listing cannot be read, and where.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}{cause}")]
pub struct Error {
    /// The file and page with a colon, or nothing.
    place: String,
    /// What is wrong.
    pub cause: Cause,
}

impl Error {
    pub(crate) fn at(place: impl Display, cause: Cause) -> Self {
        Self { place: format!("{place}: "), cause }
    }
}

impl From<Cause> for Error {
    fn from(cause: Cause) -> Self {
        Self { place: String::new(), cause }
    }
}

/// What is wrong with a file or a page.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what it is")]
pub enum Cause {
    #[error("it is no picture, and only pictures can be the pages of one listing")]
    NoPicture,
    #[error("the file is too large: a picture or a PDF may have at most {} MiB", MOST_BYTES >> 20)]
    TooManyBytes,
    #[error("the picture is too large: it has {width} by {height} pixels, and may have at most {} million", MOST_PIXELS / 1_000_000)]
    TooManyPixels { width: u32, height: u32 },
    #[error("pictures in {0} format cannot be read; save it as PNG or JPEG")]
    Format(&'static str),
    #[error("the picture is damaged: {0}")]
    Damaged(String),
    #[error("the PDF is damaged")]
    DamagedPdf,
    #[error("the PDF needs a password")]
    LockedPdf,
    #[error("there is no page {page}: the last is {last}")]
    NoSuchPage { page: usize, last: usize },
    #[error("`{0}` is no page, nor a range of pages such as 3-5")]
    BadPageRange(String),
    #[error("pages can be chosen only when just one of the files is a PDF")]
    PagesOfWhich,
    #[error("the page is not a scan; if it has text, copy that into a file")]
    NotScanned,
    #[error("there is no BASIC listing in the picture: no numbered lines were found")]
    NoListing,
    #[error("there is no BASIC listing on any of these pages")]
    NoListingAnywhere,
}
