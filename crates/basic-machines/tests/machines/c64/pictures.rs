//! Each listing in `pictures/` has beside it the top left corner of what `recorder/record --png` makes of it on the
//! original ROM, with a hexadecimal digit for each pixel's colour.

use std::fs;
use std::path::Path;

use basic_chips::commodore::PALETTE;

use super::with_program;

/// A little way into the border.
const LEFT: usize = 30;
const TOP: usize = 35;

#[test]
fn every_mode_is_drawn_as_on_the_original() {
    let files = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/machines/c64/pictures").read_dir().unwrap();
    let listings: Vec<_> =
        files.map(|file| file.unwrap().path()).filter(|path| path.extension().unwrap() == "bas").collect();
    assert!(!listings.is_empty());
    for listing in listings {
        let picture = with_program(&fs::read_to_string(&listing).unwrap()).wait(7.0).picture();
        let digit = |pixel| format!("{:x}", PALETTE.iter().position(|colour| colour == pixel).unwrap());
        for (row, expected) in (TOP..).zip(fs::read_to_string(listing.with_extension("txt")).unwrap().lines()) {
            let pixels = &picture.pixels[row * picture.width + LEFT..][..expected.len()];
            assert_eq!(pixels.iter().map(digit).collect::<String>(), expected, "row {row} of {}", listing.display());
        }
    }
}
