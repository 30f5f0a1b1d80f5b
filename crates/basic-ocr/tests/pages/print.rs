//! Prints pages, and reads them back.

use std::io::Cursor;

use basic_ocr::{Error, PageRange, Row, Sheets, Transcript};
use image::imageops::{FilterType, resize};
use image::{GrayImage, ImageFormat};

pub const GAME: &str = "\
10 LET T=INT(RND*50)+1
20 PRINT \"FIND THE NUMBER\"
30 FOR K=1 TO 7
40 INPUT G
50 IF G<T THEN PRINT \"HIGHER\"
60 IF G>T THEN PRINT \"LESS\"
70 IF G=T THEN GOTO 100
80 NEXT K
90 STOP
100 PRINT \"RIGHT AT TRY\";K";

/// The width of a character's cell and the height of a row, in dots.
const CELL: (u32, u32) = (7, 12);

/// A page at about 130 dots an inch. `█` prints as an inverse letter.
pub fn page(text: &str) -> GrayImage {
    let rows: Vec<Vec<char>> = text.lines().map(|row| row.chars().collect()).collect();
    let (across, down) = (rows.iter().map(Vec::len).max().unwrap() as u32 + 8, rows.len() as u32 + 6);
    let dots = GrayImage::from_fn(across * CELL.0, down * CELL.1, |x, y| {
        let row = rows.get((y / CELL.1).wrapping_sub(3) as usize);
        let character = row.and_then(|row| row.get((x / CELL.0).wrapping_sub(4) as usize)).copied().unwrap_or(' ');
        let is_set = |ascii: char| {
            basic_charsets::SPECTRUM[(ascii as usize - 32) * 8 + (y % CELL.1) as usize] << (x % CELL.0) >= 128
        };
        let is_inked = y % CELL.1 < 8 && if character == '█' { !is_set('S') } else { is_set(character) };
        [if is_inked { 30 } else { 235 }].into()
    });
    resize(&dots, dots.width() * 9 / 4, dots.height() * 9 / 4, FilterType::Triangle)
}

pub fn encoded(page: &GrayImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    page.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

pub fn read_files(files: Vec<Vec<u8>>, pages: &[PageRange]) -> Result<Transcript, Error> {
    let sheets =
        Sheets::new(files.into_iter().zip(1..).map(|(bytes, at)| (format!("file {at}"), bytes)).collect(), pages)?;
    sheets.transcript((0..sheets.count()).map(|index| sheets.read(index)).collect::<Result<_, _>>()?)
}

pub fn read(pages: &[GrayImage]) -> Transcript {
    read_files(pages.iter().map(|page| encoded(page, ImageFormat::Png)).collect(), &[]).unwrap()
}

/// Each character of the text must be the likeliest, or a near rival for the grammar to choose.
#[track_caller]
pub fn assert_reads(transcript: &Transcript, text: &str) {
    let nearest = |(row, meant): (&Row, &str)| {
        let pick = |(at, own): (usize, char)| {
            let rivals = row.choices.iter().filter(|it| it.at == at).flat_map(|it| &it.characters);
            rivals.filter(|it| it.1 > 0.02).map(|it| it.0).find(|&it| meant.chars().nth(at) == Some(it)).unwrap_or(own)
        };
        row.text.char_indices().map(pick).collect()
    };
    let rows: Vec<String> =
        transcript.rows.iter().zip(text.lines().chain(std::iter::repeat(""))).map(nearest).collect();
    assert_eq!(rows, Vec::from_iter(text.lines()), "{:?}", transcript.notes);
}
