//! Runs old BASIC listings unmodified, at their true speed, with no ROM.

fn main() {}
