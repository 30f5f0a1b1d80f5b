//! Listings, for each machine and for none.

#![no_main]

use basic_syntax::Model;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let machine = Model::ALL.get(bytes.len() % (Model::ALL.len() + 1));
    basic_fuzz::check(bytes, "fuzz.bas", machine.copied());
});
