//! The listings that come with basic-run. To add one, put its file in this folder and give it a row in [`LISTINGS`].

/// A program to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Listing {
    /// The name of its file, without `.bas`.
    pub name: &'static str,
    /// The machine that it is for, as `--machine` names it.
    pub machine: &'static str,
    /// What it is, in a line.
    pub summary: &'static str,
    /// The listing.
    pub text: &'static str,
}

macro_rules! listings {
    ($($name:literal, $machine:literal, $summary:literal;)*) => {
        &[$(Listing { name: $name, machine: $machine, summary: $summary, text: include_str!(concat!($name, ".bas")) }),*]
    };
}

/// Every listing, in the order in which `basic-run demo` shows them.
pub const LISTINGS: &[Listing] = listings! {
    "corral", "generic", "catch a horse that would rather not be caught";
    "corral-c64", "c64", "the same with a picture and sound";
    "fox-and-geese", "coco", "the board game, with the machine on either side";
    "fox-and-geese.bugged", "coco", "the same with misprints to find";
    "fox-and-geese-mc10", "mc10", "the same in low resolution";
    "boule", "zx81", "the casino game";
    "noughts-and-crosses", "spectrum", "four by four by four, against the machine";
};
