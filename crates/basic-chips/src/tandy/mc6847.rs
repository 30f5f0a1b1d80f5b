//! The MC6847 video display generator, which turns up to 6K of memory into 256 by 192 pixels.
//!
//! It has no registers: the machine drives its mode pins. Both Tandy machines wire bit 7 of each byte to the pin that
//! picks blocks rather than letters, bit 6 to the pin that inverts a letter, and one latch bit to both the lowest
//! graphics-mode pin and the pin for an external character generator, which neither has. Source: Motorola's data
//! sheet. Colours are `0x00RRGGBB`, and are estimates of what a television showed.

/// The 64 characters, 8 rows each, leftmost pixel in the top bit.
pub type Glyphs = [u8; 512];

const GREEN: u32 = 0x1c_d510;
const BUFF: u32 = 0xe8_ece4;
const ORANGE: u32 = 0xf0_7818;
const BLACK: u32 = 0x08_0808;
const DARK_GREEN: u32 = 0x00_3400;
const DARK_ORANGE: u32 = 0x40_1400;
const BRIGHT_ORANGE: u32 = 0xf8_a848;
/// Green, yellow, blue and red; then buff, cyan, magenta and orange.
const COLOURS: [u32; 8] = [GREEN, 0xe2_db30, 0x28_20c8, 0xb0_1428, BUFF, 0x20_c8a0, 0xd0_30e0, ORANGE];
/// What an NTSC television makes of a lit even pixel, and of a lit odd one.
const ARTIFACTS: [u32; 2] = [0x18_78f0, 0xf0_6018];

const SCREEN_WIDTH: usize = 256;
const SCREEN_HEIGHT: usize = 192;
const CELL_HEIGHT: usize = 12;
/// The line of a cell on which a glyph's first row lies.
const GLYPH_TOP: usize = 3;

/// The levels on the mode pins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct VideoMode {
    /// A bitmap, rather than letters and blocks.
    pub graphics: bool,
    /// Which of the eight bitmaps: odd ones have two colours, even ones four.
    pub resolution: u8,
    /// Blocks of six rather than four, and no letters.
    pub external: bool,
    /// The second set of colours.
    pub second_colours: bool,
}

/// Which bytes make up each line of the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Raster {
    /// The address of the top left byte.
    pub start: u16,
    /// How far one row is from the next.
    pub bytes_per_row: u16,
    /// How often each row is repeated: at least once.
    pub lines_per_row: u16,
}

impl Raster {
    /// The address of the first byte on a line of the picture.
    fn line_start(self, line: usize) -> u16 {
        self.start.wrapping_add(line as u16 / self.lines_per_row * self.bytes_per_row)
    }
}

impl VideoMode {
    /// The addresses that the chip makes when it has no SAM to make them.
    pub fn raster(self, start: u16) -> Raster {
        const ROWS: [(u16, u16); 8] = [(16, 3), (16, 3), (32, 3), (16, 2), (32, 2), (16, 1), (32, 1), (32, 1)];
        let (bytes_per_row, lines_per_row) =
            if self.graphics { ROWS[usize::from(self.resolution & 7)] } else { (32, 12) };
        Raster { start, bytes_per_row, lines_per_row }
    }

    /// The colour around the screen.
    pub fn border(self) -> u32 {
        if self.graphics { self.palette()[0] } else { BLACK }
    }

    /// The colours of the set and the clear pixels of a letter or block.
    pub fn cell_colours(self, byte: u8) -> (u32, u32) {
        let (dark, bright) = if self.second_colours { (DARK_ORANGE, BRIGHT_ORANGE) } else { (DARK_GREEN, GREEN) };
        match byte {
            0x00..=0x3f => (bright, dark),
            0x40..=0x7f => (dark, bright),
            _ if self.external => (self.palette()[usize::from(byte >> 6)], BLACK),
            _ => (COLOURS[usize::from(byte >> 4 & 7)], BLACK),
        }
    }

    fn palette(self) -> &'static [u32] {
        &COLOURS[if self.second_colours { 4..8 } else { 0..4 }]
    }
}

/// All that the picture depends on, but for memory.
#[derive(Clone, Copy, Debug)]
pub struct Display<'a> {
    /// The mode pins.
    pub mode: VideoMode,
    /// The addresses.
    pub raster: Raster,
    /// The character set.
    pub glyphs: &'a Glyphs,
    /// Whether fine black and white patterns take on colour.
    pub artifact_colour: bool,
}

impl Display<'_> {
    /// The width of the picture, border included.
    pub const WIDTH: usize = 320;
    /// Its height.
    pub const HEIGHT: usize = 240;
    /// The width of the border at the left, and its height at the top.
    pub const ORIGIN: (usize, usize) = ((Self::WIDTH - SCREEN_WIDTH) / 2, (Self::HEIGHT - SCREEN_HEIGHT) / 2);
    /// The width and height of a character.
    pub const CELL_SIZE: (usize, usize) = (8, CELL_HEIGHT);

    /// Draws the screen into the middle of [`Self::WIDTH`] by [`Self::HEIGHT`] pixels, leaving the border as it is.
    pub fn draw(&self, read: impl Fn(u16) -> u8, pixels: &mut [u32]) {
        let rows = pixels.chunks_exact_mut(Self::WIDTH).skip(Self::ORIGIN.1).take(SCREEN_HEIGHT);
        for (line, row) in rows.enumerate() {
            let row = &mut row[Self::ORIGIN.0..][..SCREEN_WIDTH];
            let start = self.raster.line_start(line);
            let pixels_per_byte = SCREEN_WIDTH / usize::from(self.mode.raster(0).bytes_per_row);
            for (column, cell) in (0..).zip(row.chunks_exact_mut(pixels_per_byte)) {
                self.draw_byte(read(start.wrapping_add(column)), line % CELL_HEIGHT, cell);
            }
            if self.artifact_colour && self.mode.graphics && self.mode.resolution == 7 && self.mode.second_colours {
                add_artifacts(row);
            }
        }
    }

    fn draw_byte(&self, byte: u8, line_in_cell: usize, cell: &mut [u32]) {
        let mode = self.mode;
        if !mode.graphics {
            let (ink, paper) = mode.cell_colours(byte);
            spread(self.cell_pattern(byte, line_in_cell), 1, &[paper, ink], cell);
        } else if mode.resolution.is_multiple_of(2) {
            spread(byte, 2, mode.palette(), cell);
        } else {
            spread(byte, 1, &[if mode.second_colours { BLACK } else { DARK_GREEN }, mode.palette()[0]], cell);
        }
    }

    fn cell_pattern(&self, byte: u8, line: usize) -> u8 {
        let halves = |pair: u8| [0x00, 0x0f, 0xf0, 0xff][usize::from(pair & 3)];
        match (byte >= 0x80, self.mode.external) {
            (true, false) => halves(byte >> (2 - line / 6 * 2)),
            (true, true) => halves(byte >> (4 - line / 4 * 2)),
            // With no character generator attached, the chip is handed the byte itself.
            (false, true) => byte,
            (false, false) => match line.checked_sub(GLYPH_TOP) {
                Some(row @ 0..8) => self.glyphs[usize::from(byte % 64) * 8 + row],
                _ => 0,
            },
        }
    }
}

/// Fills `cell` with the pixels of a byte, which have `depth` bits each.
fn spread(byte: u8, depth: usize, colours: &[u32], cell: &mut [u32]) {
    let width = cell.len() * depth / 8;
    for (index, pixel) in cell.chunks_exact_mut(width).enumerate() {
        pixel.fill(colours[usize::from(byte) >> (8 - depth * (index + 1)) & ((1 << depth) - 1)]);
    }
}

/// Two pixels last one cycle of the colour carrier, so a lit pixel between dark ones is taken for a colour, and so is
/// the dark pixel between two such.
fn add_artifacts(row: &mut [u32]) {
    let lit: [bool; SCREEN_WIDTH] = std::array::from_fn(|x| row[x] == BUFF);
    let is_lit = |x: usize| lit.get(x).copied().unwrap_or(false);
    let is_lone = |x: usize| is_lit(x) && !is_lit(x.wrapping_sub(1)) && !is_lit(x.wrapping_add(1));
    for (x, pixel) in row.iter_mut().enumerate() {
        if is_lone(x) {
            *pixel = ARTIFACTS[x % 2];
        } else if is_lone(x.wrapping_sub(1)) && is_lit(x + 1) || is_lone(x + 1) && is_lit(x.wrapping_sub(1)) {
            *pixel = ARTIFACTS[1 - x % 2];
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Eight pixels of a line of a screen that is full of one byte.
    fn pixels(mode: VideoMode, artifact_colour: bool, byte: u8, line: usize) -> Vec<u32> {
        let mut picture = vec![0; Display::WIDTH * Display::HEIGHT];
        Display { mode, raster: mode.raster(0), glyphs: &[0x81; 512], artifact_colour }.draw(|_| byte, &mut picture);
        picture[(24 + line) * Display::WIDTH + 64..][..8].to_vec()
    }

    fn bitmap(resolution: u8, second_colours: bool) -> VideoMode {
        VideoMode { graphics: true, resolution, external: false, second_colours }
    }

    #[test]
    fn letters_are_dark_on_green_unless_inverted() {
        assert_eq!(pixels(VideoMode::default(), false, 0x41, 3)[..2], [DARK_GREEN, GREEN]);
        assert_eq!(pixels(VideoMode::default(), false, 0x01, 3)[..2], [GREEN, DARK_GREEN]);
        assert_eq!(pixels(VideoMode::default(), false, 0x41, 2), [GREEN; 8]);
    }

    #[test]
    fn a_block_has_four_quarters_of_one_colour() {
        assert_eq!(pixels(VideoMode::default(), false, 0xf9, 5)[3..5], [ORANGE, BLACK]);
        assert_eq!(pixels(VideoMode::default(), false, 0xf9, 6)[3..5], [BLACK, ORANGE]);
    }

    #[test]
    fn four_colour_pixels_are_two_bits_each() {
        let expected: Vec<u32> = COLOURS[4..].iter().flat_map(|&colour| [colour; 2]).collect();
        assert_eq!(pixels(bitmap(6, true), false, 0b00_01_10_11, 0), expected);
    }

    #[test]
    fn stripes_take_on_colour_only_when_asked() {
        assert_eq!(pixels(bitmap(7, true), false, 0xaa, 0)[..2], [BUFF, BLACK]);
        assert_eq!(pixels(bitmap(7, true), true, 0xaa, 0), [ARTIFACTS[0]; 8]);
        assert_eq!(pixels(bitmap(7, true), true, 0x55, 0), [ARTIFACTS[1]; 8]);
        assert_eq!(pixels(bitmap(7, true), true, 0xff, 0), [BUFF; 8]);
    }
}
