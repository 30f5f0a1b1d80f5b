pub const C64: super::Table = &[];
