//! Keywords, tokenisers, listers and parsers for six dialects of BASIC.
