pub const MC10: super::Table = &[];
