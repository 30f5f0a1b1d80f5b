//! Spectrum and ZX81 tapes with their timing.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| basic_fuzz::check(bytes, "fuzz.tzx", None));
