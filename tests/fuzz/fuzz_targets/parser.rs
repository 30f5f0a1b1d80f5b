//! The tokenisers, listers and parsers.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for dialect in basic_syntax::Model::ALL.map(basic_syntax::Dialect::of).into_iter().chain([&basic_syntax::COCO_DISK])
    {
        for text in [bytes, &dialect.tokenise(bytes)] {
            dialect.list(text);
            assert!(dialect.parse_line(text).iter().all(|statement| text.get(statement.span.range()).is_some()));
        }
    }
});
