pub const COCO: super::Table = &[];
