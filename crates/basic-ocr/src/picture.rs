//! One page, in grey.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, GrayImage, ImageDecoder, ImageError, ImageReader, Limits};

use crate::Cause;
use crate::limits::MOST_PIXELS;

/// One page, in grey.
pub struct Picture(pub GrayImage);

impl Picture {
    /// Decodes a PNG or a JPEG, and turns it as the camera was held.
    pub fn decode(bytes: &[u8]) -> Result<Self, Cause> {
        let format = image::guess_format(bytes).map_err(damaged)?;
        let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
        let mut limits = Limits::default();
        limits.max_alloc = Some(8 * MOST_PIXELS);
        reader.limits(limits);
        let mut decoder = reader.into_decoder().map_err(damaged)?;
        check_size(decoder.dimensions())?;
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        let mut grey = DynamicImage::ImageLuma8(on_white(DynamicImage::from_decoder(decoder).map_err(damaged)?));
        grey.apply_orientation(orientation);
        Ok(Self(grey.into_luma8()))
    }
}

/// Refuses a picture by its header, before any memory is spent on it.
pub fn check_size((width, height): (u32, u32)) -> Result<(), Cause> {
    if u64::from(width) * u64::from(height) > MOST_PIXELS {
        Err(Cause::TooManyPixels { width, height })
    } else {
        Ok(())
    }
}

fn damaged(error: ImageError) -> Cause {
    Cause::Damaged(error.to_string())
}

/// A picture as it would look on white paper.
fn on_white(image: DynamicImage) -> GrayImage {
    if !image.has_alpha() {
        return image.into_luma8();
    }
    let image = image.into_luma_alpha8();
    GrayImage::from_fn(image.width(), image.height(), |x, y| {
        let [grey, opacity] = image[(x, y)].0.map(u16::from);
        [255 - ((255 - grey) * opacity / 255) as u8].into()
    })
}
