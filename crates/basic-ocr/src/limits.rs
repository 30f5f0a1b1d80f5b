//! How large things may be.

/// The size of the largest file that can be read. A whole scanned magazine may come near it.
pub const MOST_BYTES: usize = 512 << 20;

/// The most pixels that a picture may have. A page of A4 at 1,000 dots an inch has fewer.
pub const MOST_PIXELS: u64 = 100_000_000;
