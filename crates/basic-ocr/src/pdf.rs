//! The scan on a page of a PDF. Nothing is rendered: the page's own images are decoded.

use hayro_syntax::content::TypedIter;
use hayro_syntax::content::ops::TypedInstruction;
use hayro_syntax::object::dict::keys::{BITS_PER_COMPONENT, COLORSPACE, HEIGHT, IMAGE_MASK, MASK, RESOURCES, WIDTH};
use hayro_syntax::object::stream::ImageDecodeParams;
use hayro_syntax::object::{Array, Dict, Object, Stream};
use hayro_syntax::page::{Page, Resources};
use image::GrayImage;
use image::imageops::replace;

use crate::Cause;
use crate::picture::{Picture, check_size};

/// The pixels across the narrowest image that may be a scan. Anything narrower is a logo or an ornament.
const NARROWEST: u32 = 300;
/// A page draws no more things than this, even through forms that draw one another.
const MOST_DRAWN: usize = 200;

/// The page's images, one below another.
pub fn scan(page: &Page<'_>) -> Result<Picture, Cause> {
    let mut images = Vec::new();
    collect(page.page_stream().unwrap_or_default(), page.resources(), &mut images, &mut 0);
    images.retain(|image| size(image).0 >= NARROWEST);
    // A scan that was compressed in layers has its print in a stencil, over a blurred picture of the paper.
    let stencils: Vec<Stream<'_>> = images.iter().filter_map(stencil).collect();
    let widest = |images: &[Stream<'_>]| images.iter().map(|image| size(image).0).max().unwrap_or(0);
    let images = if widest(&stencils) >= widest(&images) { stencils } else { images };

    let height = images.iter().fold(0, |height: u32, image| height.saturating_add(size(image).1));
    check_size((widest(&images), height))?;
    if height == 0 {
        return Err(Cause::NotScanned);
    }
    let (mut whole, mut top) = (GrayImage::from_pixel(widest(&images), height, [255].into()), 0);
    for image in &images {
        replace(&mut whole, &decode(image).ok_or(Cause::DamagedPdf)?, 0, top);
        top += i64::from(size(image).1);
    }
    Ok(Picture(whole))
}

/// The images that some content draws, in its order.
fn collect<'a>(content: &[u8], resources: &Resources<'a>, images: &mut Vec<Stream<'a>>, drawn: &mut usize) {
    let mut instructions = TypedIter::new(content);
    while let Some(instruction) = instructions.next().filter(|_| *drawn < MOST_DRAWN) {
        let TypedInstruction::XObject(name) = instruction else { continue };
        let Some(object) = resources.get_x_object(name.0) else { continue };
        *drawn += 1;
        if object.dict().contains_key(WIDTH) {
            images.push(object);
        } else if let Some((form, own)) = object.decoded().ok().zip(object.dict().get::<Dict<'a>>(RESOURCES)) {
            collect(&form, &Resources::new(own), images, drawn);
        }
    }
}

fn stencil<'a>(image: &Stream<'a>) -> Option<Stream<'a>> {
    if image.dict().get(IMAGE_MASK) == Some(true) { Some(image.clone()) } else { image.dict().get(MASK) }
}

fn size(image: &Stream<'_>) -> (u32, u32) {
    (image.dict().get(WIDTH).unwrap_or(0), image.dict().get(HEIGHT).unwrap_or(0))
}

/// The grey of each entry of an image's palette, if it has one.
fn palette(image: &Stream<'_>) -> Option<Vec<u8>> {
    let space: Vec<Object<'_>> = image.dict().get::<Array<'_>>(COLORSPACE)?.iter().collect();
    let (last, colours) = match &space[..] {
        [_indexed, _base, Object::Number(last), Object::String(colours)] => (last, colours.as_bytes().to_vec()),
        [_indexed, _base, Object::Number(last), Object::Stream(colours)] => {
            (last, colours.decoded().ok()?.into_owned())
        }
        _ => return None,
    };
    let components = (colours.len() / (usize::from(last.as_f64() as u8) + 1)).max(1);
    Some(colours.chunks_exact(components).map(|colour| mean(colour.iter().copied())).collect())
}

fn mean(components: impl ExactSizeIterator<Item = u8>) -> u8 {
    let count = components.len();
    (components.map(usize::from).sum::<usize>() / count) as u8
}

/// The mean of each pixel's components. Whether that is light or dark ink is found out later, as for any picture.
fn decode(image: &Stream<'_>) -> Option<GrayImage> {
    let ((width, height), palette) = (size(image), palette(image));
    let (bpc, is_indexed) = (image.dict().get(BITS_PER_COMPONENT), palette.is_some());
    let decoded =
        image.decoded_image(&ImageDecodeParams { bpc, is_indexed, width, height, ..Default::default() }).ok()?;
    let own = decoded.image_data.map(|data| (data.width, data.height, data.bits_per_component));
    let (width, height, bits) = own.unwrap_or((width, height, bpc.unwrap_or(1)));
    check_size((width, height)).ok()?;
    let (bits, row_length) = (usize::from(bits), decoded.data.len().checked_div(height as usize)?);
    let components = (row_length * 8).checked_div(width as usize * bits).filter(|_| bits.is_power_of_two())?.min(4);

    // Of a sample of more than a byte, the first is enough.
    let kept = bits.min(8);
    let greys =
        palette.unwrap_or_else(|| (0..1 << kept).map(|level| (level * 255 / ((1 << kept) - 1)) as u8).collect());
    let grey = |row: &[u8], index: usize| {
        let sample = row[index * bits / 8] << (index * bits % 8) >> (8 - kept);
        greys.get(usize::from(sample)).copied().unwrap_or(0)
    };
    (components > 0).then(|| {
        GrayImage::from_fn(width, height, |x, y| {
            let (row, first) = (&decoded.data[y as usize * row_length..], x as usize * components);
            [mean((first..first + components).map(|index| grey(row, index)))].into()
        })
    })
}
