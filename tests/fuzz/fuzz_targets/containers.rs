//! Archives, snapshots, +3DOS files, BASIC-80's files, and the CoCo's disks in their several layouts.

#![no_main]

use basic_fuzz::{check, disk};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match bytes.len() % 8 {
    0 => check(bytes, "fuzz.z80", None),
    1 => check(bytes, "fuzz.dmk", None),
    // The bytes are the snapshot's memory from its system variables on.
    2 => check(&disk(49_179, 27 + 23_627 - 16_384, bytes), "fuzz.sna", None),
    // They are the first side's directory track, behind a JVC header.
    3 => check(&[&[18, 2], &disk(36 * 18 * 256, 34 * 18 * 256, bytes)[..]].concat(), "fuzz.dsk", None),
    _ => check(bytes, "fuzz", None),
});
