//! Listings, for each machine and for none.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| basic_fuzz::check(
    bytes,
    "fuzz.bas",
    basic_syntax::Model::ALL.get(bytes.len() % 7).copied()
));
