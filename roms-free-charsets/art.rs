//! Turns text art into glyph bytes.

/// Compiles text art to `N` bytes: each glyph's `height` rows in turn, with the leftmost pixel in bit 7.
///
/// Glyphs stand side by side in bands, with spaces between them. `#` is ink and `.` is paper. Blank lines, and
/// lines that begin with `;`, are for the reader.
///
/// # Panics
/// If the art is malformed or is not `N` bytes' worth. In a constant, that is a compile error.
pub(crate) const fn glyphs<const N: usize>(art: &str, height: usize) -> [u8; N] {
    let mut bytes = [0; N];
    let (mut band_start, mut band_width, mut row) = (0, 0, 0);
    let mut rest = art.as_bytes();
    while !rest.is_empty() {
        let line;
        (line, rest) = split_at_first(rest, b'\n');
        let mut line = line.trim_ascii();
        if matches!(line, [] | [b';', ..]) {
            assert!(row == 0, "a band of glyphs has too few rows");
            continue;
        }
        let mut column = 0;
        while !line.is_empty() {
            let (pixels, others) = split_at_first(line, b' ');
            let index = band_start + column * height + row;
            assert!(index < N, "the art has too many glyphs");
            bytes[index] = row_bits(pixels);
            line = others.trim_ascii_start();
            column += 1;
        }
        assert!(row == 0 || column == band_width, "the rows of a band hold different numbers of glyphs");
        band_width = column;
        row = (row + 1) % height;
        if row == 0 {
            band_start += band_width * height;
        }
    }
    assert!(band_start == N, "the art has too few glyphs");
    bytes
}

const fn split_at_first(text: &[u8], separator: u8) -> (&[u8], &[u8]) {
    let mut length = 0;
    while length < text.len() && text[length] != separator {
        length += 1;
    }
    match text.split_at(length) {
        (before, [_, after @ ..]) | (before, after) => (before, after),
    }
}

const fn row_bits(pixels: &[u8]) -> u8 {
    assert!(pixels.len() <= 8, "a glyph is more than 8 pixels wide");
    let (mut bits, mut x) = (0, 0);
    while x < pixels.len() {
        match pixels[x] {
            b'#' => bits |= 0x80 >> x,
            b'.' => {}
            _ => panic!("a pixel is neither '#' nor '.'"),
        }
        x += 1;
    }
    bits
}

#[cfg(test)]
mod tests {
    use super::glyphs;

    #[test]
    fn bands_follow_each_other_whatever_the_line_ends() {
        assert_eq!(glyphs("#.  .#\r\n##  ..\r\n\r\n; c\r\n.......#\r\n#", 2), [0x80, 0xC0, 0x40, 0, 1, 0x80]);
    }

    #[test]
    #[should_panic(expected = "too few rows")]
    fn a_short_band_is_refused() {
        glyphs::<4>("#\n\n#\n#\n#", 2);
    }
}
