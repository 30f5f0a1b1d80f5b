//! 1541 disks, from track 18 on.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| basic_fuzz::check(
    &basic_fuzz::disk(174_848, 17 * 21 * 256, bytes),
    "fuzz.d64",
    None
));
