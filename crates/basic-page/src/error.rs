//! Why a page cannot be made, or a project opened.

/// A fault in a page, a link or what is to go into one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PageError {
    /// The packed text is not whole.
    #[error("the program in it is damaged or has been cut short")]
    Damaged,
    /// It is in a form that this release does not know.
    #[error("it was made by a later basic-run, or not by basic-run at all")]
    Foreign,
    /// The page would have the first number of bytes, and may have the second.
    #[error("the page would have {0} bytes, and may have {1}; leave out some of its files")]
    TooLarge(usize, usize),
    /// It holds more than can be unpacked again.
    #[error("the program and its files are too large for a page or a link")]
    TooMuch,
    /// The listing cannot be read.
    #[error(transparent)]
    Read(#[from] basic_media::ReadError),
    /// The machine cannot be fitted so, or has no room for the program.
    #[error(transparent)]
    Session(#[from] basic_session::SessionError),
}
