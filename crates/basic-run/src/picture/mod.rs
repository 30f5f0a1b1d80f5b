//! Pictures as `.png` and `.gif` files, and text drawn into them.

mod animation;
mod lettering;
mod screenshot;
mod sheet;

pub use animation::Animation;
pub use lettering::{GLYPH_SIZE, write_text};
pub use screenshot::encode_png;
pub use sheet::Sheet;

/// The red, green and blue of `0x00RRGGBB`.
pub fn channels(colour: u32) -> [u8; 3] {
    let [_, red, green, blue] = colour.to_be_bytes();
    [red, green, blue]
}
