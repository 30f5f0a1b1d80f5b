//! A picture as a `.png` file.

use basic_machines::Picture;
use png::{ColorType, Encoder, EncodingError, PixelDimensions, Unit};

use super::channels;

/// One pixel of the file for each of the machine's, with their shape noted for viewers that heed it.
pub fn encode_png(picture: &Picture, pixel_aspect: f32) -> Result<Vec<u8>, EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, picture.width as u32, picture.height as u32);
    encoder.set_color(ColorType::Rgb);
    let (xppu, yppu) = (1000, (1000.0 * pixel_aspect).round() as u32);
    encoder.set_pixel_dims(Some(PixelDimensions { xppu, yppu, unit: Unit::Unspecified }));
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&picture.pixels.iter().flat_map(|&pixel| channels(pixel)).collect::<Vec<u8>>())?;
    writer.finish()?;
    Ok(bytes)
}
