//! The kinds of file, and those that are refused.

use basic_ocr::{Cause, PageRange};
use image::{GrayImage, ImageFormat};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use crate::print::{GAME, assert_reads, encoded, page, read_files};

fn refusal(file: Vec<u8>, pages: &[PageRange]) -> Cause {
    read_files(vec![file], pages).err().expect("it is refused").cause
}

/// A PDF with a page for each image, which is its dictionary's entries and its data. It has no table of its objects,
/// as readers allow.
fn pdf(images: &[(String, Vec<u8>)]) -> Vec<u8> {
    let kids: String = (0..images.len()).map(|at| format!("{} 0 R ", 10 + 2 * at)).collect();
    let mut pdf = format!(
        "%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n2 0 obj <</Type/Pages/Kids[{kids}]/Count {}>> endobj\n\
         3 0 obj <</Length 6>> stream\n/Im Do\nendstream endobj\n",
        images.len()
    )
    .into_bytes();
    for ((entries, data), id) in images.iter().zip((10..).step_by(2)) {
        let (image, length) = (id + 1, data.len());
        let resources = format!("/Resources<</XObject<</Im {image} 0 R>>>>");
        pdf.extend(format!("{id} 0 obj <</Type/Page/Parent 2 0 R/Contents 3 0 R{resources}>> endobj\n").bytes());
        pdf.extend(format!("{image} 0 obj <</Subtype/Image{entries}/Length {length}>> stream\n").bytes());
        pdf.extend(data.iter().chain(b"\nendstream endobj\n"));
    }
    pdf.extend(b"trailer <</Root 1 0 R>>\n%%EOF\n");
    pdf
}

fn size(page: &GrayImage) -> String {
    format!("/Width {}/Height {}", page.width(), page.height())
}

#[test]
fn a_pdf_gives_the_pages_that_are_asked_for() {
    let (first, second) = GAME.split_at(GAME.find("60 IF").unwrap());
    let (other, first, second) = (page("500 PRINT \"ANOTHER\"\n510 GOTO 500"), page(first), page(second));
    let jpeg = |page: &GrayImage| {
        (size(page) + "/BitsPerComponent 8/ColorSpace/DeviceGray/Filter/DCTDecode", encoded(page, ImageFormat::Jpeg))
    };
    let byte = |pixels: &[u8]| pixels.iter().enumerate().map(|(at, &grey)| u8::from(grey > 130) << (7 - at)).sum();
    let bits = second.chunks(second.width() as usize).flat_map(|row| row.chunks(8).map(byte)).collect();
    let pdf = pdf(&[jpeg(&other), jpeg(&first), (size(&second) + "/ImageMask true", bits)]);
    let transcript = read_files(vec![pdf.clone()], &["2-3".parse().unwrap()]).unwrap();
    assert_reads(&transcript, GAME);
    assert_eq!(transcript.rows[5].place, (3, 1));
    assert_eq!(refusal(pdf, &["3-9".parse().unwrap()]), Cause::NoSuchPage { page: 9, last: 3 });
}

#[test]
fn a_palette_gives_its_colours_and_not_their_order() {
    let page = page(GAME);
    let palette = format!("{}/BitsPerComponent 8/ColorSpace[/Indexed/DeviceRGB 2 <ffffff000000f0f0e0>]", size(&page));
    let indices =
        page.iter().zip([0, 2, 2, 0, 2].into_iter().cycle()).map(|(&grey, paper)| if grey < 130 { 1 } else { paper });
    assert_reads(&read_files(vec![pdf(&[(palette, indices.collect())])], &[]).unwrap(), GAME);
}

#[test]
fn a_picture_past_the_limit_is_refused_by_its_header() {
    let too_large = Cause::TooManyPixels { width: 20_000, height: 6_000 };
    assert_eq!(refusal(pdf(&[("/Width 20000/Height 6000/BitsPerComponent 8".into(), vec![0])]), &[]), too_large);
    let mut jpeg = encoded(&page(GAME), ImageFormat::Jpeg);
    let frame = jpeg.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    jpeg[frame + 5..frame + 9].copy_from_slice(&[6_000_u16.to_be_bytes(), 20_000_u16.to_be_bytes()].concat());
    assert_eq!(refusal(jpeg, &[]), too_large);
}

#[test]
fn each_bad_file_is_refused_with_its_cause() {
    let png = encoded(&page(GAME), ImageFormat::Png);
    assert!(matches!(refusal(png[..png.len() / 2].to_vec(), &[]), Cause::Damaged(_)));
    assert_eq!(refusal(png, &["1".parse().unwrap()]), Cause::PagesOfWhich);
    let unreadable: [(&[u8], &str); 5] = [
        (b"GIF89a and so on", "GIF"),
        (b"II*\0 and so on", "TIFF"),
        (b"RIFF\0\0\0\0WEBPVP8 ", "WebP"),
        (b"BM\x46\0\0\0\0\0\0\0\x36\0\0\0", "BMP"),
        (b"\0\0\0\x18ftypheic\0\0\0\0", "HEIC"),
    ];
    for (start, format) in unreadable {
        assert_eq!(refusal(start.to_vec(), &[]), Cause::Format(format));
    }
    assert_eq!(refusal(b"BMX RACER, BY A READER".to_vec(), &[]), Cause::NoPicture);
    assert_eq!(refusal(b"%PDF-1.4 and nothing".to_vec(), &[]), Cause::DamagedPdf);
    assert_eq!(refusal(b"10 PRINT".to_vec(), &[]), Cause::NoPicture);
    assert_eq!(refusal(pdf(&[("/Width 16/Height 16".into(), vec![0; 32])]), &[]), Cause::NotScanned);
    for range in ["0", "5-3", "x", "2-"] {
        assert_eq!(range.parse::<PageRange>(), Err(Cause::BadPageRange(range.into())));
    }
}

#[test]
fn noise_and_blank_paper_of_any_shape_have_no_listing() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for (width, height) in [(1, 1), (8, 8), (9, 4000), (4000, 9), (30, 17), (160, 120)] {
        for grain in [1, 256] {
            let picture = GrayImage::from_fn(width, height, |_, _| [(random.next_u32() % grain) as u8].into());
            assert_eq!(refusal(encoded(&picture, ImageFormat::Png), &[]), Cause::NoListing, "{width} by {height}");
        }
    }
}
