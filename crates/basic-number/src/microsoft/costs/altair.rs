pub const ALTAIR: super::Table = &[];
