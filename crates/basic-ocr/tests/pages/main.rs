//! Reads pages that are printed here, in our Spectrum font, which the network was not trained on.

mod files;
mod layout;
mod print;
