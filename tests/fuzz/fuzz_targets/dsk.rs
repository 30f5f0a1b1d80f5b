//! CoCo disks from track 17 on, and the tokenised files on them.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    basic_fuzz::check(&basic_fuzz::disk(161_280, 17 * 18 * 256, bytes), "fuzz.dsk", None);
    basic_fuzz::check(&[&[0xFF], bytes].concat(), "fuzz.bas", None);
});
