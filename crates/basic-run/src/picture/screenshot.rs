//! A picture as a `.png` file.

use std::io::Cursor;
use std::path::Path;

use basic_machines::Picture;
use png::{ColorType, Encoder, EncodingError, PixelDimensions, Unit};

use super::channels;
use crate::output_file::{self, Existing};
use crate::whole_file::WholeFile;

/// A PNG gives a pixel's shape as the pixels to some unit across and down. This is ours across.
const PIXELS_PER_UNIT: u32 = 1000;

/// Starts the file for a screenshot.
pub fn create_screenshot(path: &Path) -> crate::error::Result<WholeFile> {
    output_file::create(path, "a screenshot", is_screenshot)
}

/// Whether a PNG is one of our screenshots, by its pixel dimensions. A scan or a photograph has true units, or none.
fn is_screenshot(old: &Existing) -> bool {
    let dimensions = png::Decoder::new(Cursor::new(&old.start)).read_info().ok().and_then(|png| png.info().pixel_dims);
    dimensions.is_some_and(|dimensions| dimensions.unit == Unit::Unspecified && dimensions.xppu == PIXELS_PER_UNIT)
}

/// One pixel of the file for each of the machine's, with their shape noted for viewers that heed it.
pub fn encode_png(picture: &Picture, pixel_aspect: f32) -> Result<Vec<u8>, EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, picture.width as u32, picture.height as u32);
    encoder.set_color(ColorType::Rgb);
    let (xppu, yppu) = (PIXELS_PER_UNIT, (PIXELS_PER_UNIT as f32 * pixel_aspect).round() as u32);
    encoder.set_pixel_dims(Some(PixelDimensions { xppu, yppu, unit: Unit::Unspecified }));
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&picture.pixels.iter().flat_map(|&pixel| channels(pixel)).collect::<Vec<u8>>())?;
    writer.finish()?;
    Ok(bytes)
}
