//! A file of pictures.

use std::ops::RangeInclusive;
use std::str::FromStr;

use hayro_syntax::{LoadPdfError, Pdf};
use image::ImageFormat;

use crate::limits::MOST_BYTES;
use crate::picture::Picture;
use crate::{Cause, pdf};

const PDF_SIGNATURE: &[u8] = b"%PDF-";

/// Whether a file that begins so is a picture of any usual format, or a PDF.
pub fn is_picture(start: &[u8]) -> bool {
    matches!(image::guess_format(start), Ok(ImageFormat::Png | ImageFormat::Jpeg))
        || start.starts_with(PDF_SIGNATURE)
        || unreadable_format(start).is_some()
}

/// The name of a usual format of pictures for which there is no decoder, if a file begins as one does.
fn unreadable_format(start: &[u8]) -> Option<&'static str> {
    // The other signatures that `guess_format` knows are so short that a text could begin with them.
    Some(match (image::guess_format(start), start.get(4..12)) {
        (Ok(ImageFormat::Gif), _) => "GIF",
        (Ok(ImageFormat::Tiff), _) => "TIFF",
        (Ok(ImageFormat::WebP), _) => "WebP",
        (Ok(ImageFormat::Bmp), Some([_, _, 0, 0, 0, 0, ..])) => "BMP",
        (_, Some(b"ftypavif")) => "AVIF",
        (_, Some(b"ftypheic" | b"ftypheix" | b"ftyphevc" | b"ftypmif1" | b"ftypmsf1")) => "HEIC",
        _ => return None,
    })
}

/// A PNG, a JPEG or a PDF.
pub enum Source {
    Image(Vec<u8>),
    Pdf(Box<Pdf>),
}

impl Source {
    /// Opens a file.
    pub fn new(bytes: Vec<u8>) -> Result<Self, Cause> {
        if !is_picture(&bytes) {
            return Err(Cause::NoPicture);
        } else if let Some(format) = unreadable_format(&bytes) {
            return Err(Cause::Format(format));
        } else if bytes.len() > MOST_BYTES {
            return Err(Cause::TooManyBytes);
        } else if !bytes.starts_with(PDF_SIGNATURE) {
            return Ok(Self::Image(bytes));
        }
        match Pdf::new(bytes) {
            Ok(pdf) if !pdf.pages().is_empty() => Ok(Self::Pdf(Box::new(pdf))),
            Err(LoadPdfError::Decryption(_)) => Err(Cause::LockedPdf),
            _ => Err(Cause::DamagedPdf),
        }
    }

    /// Whether it has pages to choose among.
    pub fn is_pdf(&self) -> bool {
        matches!(self, Self::Pdf(_))
    }

    /// The numbers of the pages in some ranges, counted from 1. With no range, or of a single picture, that is all.
    pub fn pages(&self, ranges: &[PageRange]) -> Result<Vec<usize>, Cause> {
        let Self::Pdf(pdf) = self else { return Ok(vec![1]) };
        let last = pdf.pages().len();
        match ranges.iter().map(|range| *range.0.end()).max() {
            None => Ok((1..=last).collect()),
            Some(page) if page > last => Err(Cause::NoSuchPage { page, last }),
            Some(_) => Ok(ranges.iter().flat_map(|range| range.0.clone()).collect()),
        }
    }

    /// Decodes one of its [pages](Self::pages).
    pub fn picture(&self, page: usize) -> Result<Picture, Cause> {
        match self {
            Self::Image(bytes) => Picture::decode(bytes),
            Self::Pdf(pdf) => {
                let (pages, index) = (pdf.pages(), page.wrapping_sub(1));
                pdf::scan(pages.get(index).ok_or(Cause::NoSuchPage { page, last: pages.len() })?)
            }
        }
    }
}

/// A page of a PDF, as `3`, or several, as `3-5`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PageRange(RangeInclusive<usize>);

impl FromStr for PageRange {
    type Err = Cause;

    fn from_str(text: &str) -> Result<Self, Cause> {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        match (first.trim().parse(), last.trim().parse()) {
            (Ok(first @ 1..), Ok(last)) if first <= last => Ok(Self(first..=last)),
            _ => Err(Cause::BadPageRange(text.to_owned())),
        }
    }
}
