//! Spectrum tapes.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| basic_fuzz::check(bytes, "fuzz.tap", None));
