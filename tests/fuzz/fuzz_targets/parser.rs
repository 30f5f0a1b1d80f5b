//! The tokenisers, listers and parsers.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for dialect in basic_syntax::Dialect::all() {
        for text in [bytes, &dialect.tokenise(bytes)] {
            dialect.list(text);
            assert!(dialect.parse_line(text).iter().all(|statement| text.get(statement.span.range()).is_some()));
        }
    }
});
