//! The arithmetic of each family, through the public interface.

mod microsoft;
mod sinclair;
mod typed;
