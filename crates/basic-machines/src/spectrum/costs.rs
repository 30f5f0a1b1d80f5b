//! What the Spectrum's devices cost.
//!
//! The table is a measurement, as the interpreter's is: `basic-oracle`'s `spectrum_prices` test times the ROM on random
//! programs, counts the work that we report for the same programs, and solves for the price of each kind.

use basic_number::sinclair::Cost;
use basic_vm::sinclair::Reach;

use super::work::Work::{self, *};

// These are counted, and none of them can stall.
/// Taking an interrupt.
pub const ACKNOWLEDGE: u64 = 13;
/// The ROM's handler, with no key down.
pub const INTERRUPT: u64 = 882;
/// A count of the beeper's timing loop.
pub const BEEPER_COUNT: u64 = 4;
/// The rest of half a wave, but for the port's own cycle.
pub const BEEPER_HALF_WAVE: u64 = 114;
/// Extra before the first edge.
pub const BEEPER_START: u64 = 62;
/// From the last edge to the return.
pub const BEEPER_END: u64 = 57;
/// Fetching each character of a string that machine code prints.
pub const STRING_CHARACTER: u32 = 55;

pub type Prices = [[Cost; 4]; Work::ALL.len()];

static PRICES: Prices = {
    let mut prices = [[Cost::ZERO; 4]; Work::ALL.len()];
    let mut rows = TABLE;
    while let [(work, cycles, [a, b, c, d]), rest @ ..] = rows {
        let cycles = *cycles;
        prices[*work as usize] = [
            Cost::measured(cycles, *a),
            Cost::measured(cycles, *b),
            Cost::measured(cycles, *c),
            Cost::measured(cycles, *d),
        ];
        rows = rest;
    }
    prices
};

/// The prices in force, which are the table's except while they are being measured.
#[derive(Clone, Copy)]
pub struct Tariff(pub &'static Prices);

impl Default for Tariff {
    fn default() -> Self {
        Self(&PRICES)
    }
}

impl Tariff {
    #[inline]
    pub fn price(self, work: Work, reach: Reach) -> Cost {
        self.0[work as usize][reach as usize]
    }
}

/// T-states, then tenths of a T-state of stall for each [`Reach`] of contended memory.
const TABLE: &[(Work, u32, [u32; 4])] = &[
    (SelectUpper, 679, [2, 12, 0, 0]),
    (SelectLower, 703, [94, 275, 371, 0]),
    (SelectPrinter, 646, [0, 0, 136, 0]),
    (Character, 1511, [822, 807, 807, 1449]),
    (LowerCharacter, 1581, [914, 916, 904, 1490]),
    (PrinterCharacter, 1616, [762, 746, 730, 1184]),
    (Space, 10, [3, 23, 27, 107]),
    (Graphic, 27, [136, 103, 0, 162]),
    (Block, 406, [446, 278, 175, 683]),
    (ContendedGlyph, 23, [59, 192, 275, 0]),
    (Unprintable, 44, [0, 479, 559, 607]),
    (Contrast, 22, [9, 0, 0, 5]),
    (Wrap, 10, [144, 230, 202, 0]),
    (BeginRow, 466, [387, 149, 67, 619]),
    (BeginLowerRow, 502, [0, 0, 43, 709]),
    (NewLine, 610, [553, 858, 1002, 1505]),
    (LowerNewLine, 760, [1731, 1330, 1428, 1670]),
    (Left, 804, [643, 760, 880, 1232]),
    (Right, 85, [442, 656, 803, 0]),
    (Comma, 659, [194, 0, 1021, 377]),
    (Fill, 10, [77, 332, 0, 0]),
    (FillSpace, 79, [23, 21, 29, 391]),
    (Control, 392, [0, 0, 0, 443]),
    (LowerControl, 183, [175, 522, 61, 296]),
    (FirstOperand, 371, [0, 0, 0, 0]),
    (At, 679, [1307, 1613, 1310, 959]),
    (LowerAt, 650, [0, 0, 0, 672]),
    (PrinterAt, 377, [2719, 2601, 2156, 563]),
    (Tab, 774, [636, 506, 680, 1037]),
    (InkOrPaper, 473, [0, 16, 308, 1064]),
    (Paper, 30, [428, 0, 7, 0]),
    (SpecialColour, 23, [24, 348, 0, 0]),
    (FlashOrBright, 420, [227, 0, 159, 803]),
    (InverseOrOver, 336, [230, 88, 162, 983]),
    (Token, 699, [0, 0, 0, 1132]),
    (PassToken, 11, [0, 0, 0, 0]),
    (PassTokenLetter, 30, [1, 1, 0, 0]),
    (TokenLetter, 93, [0, 1, 9, 255]),
    (SpaceBeforeToken, 58, [105, 0, 0, 147]),
    (SpaceAfterToken, 43, [99, 437, 278, 0]),
    (Clear, 811, [0, 0, 0, 0]),
    (ClearThird, 469, [3640, 4256, 4139, 9123]),
    (ClearRow, 6071, [29400, 28945, 28885, 28166]),
    (ClearWhole, 1092, [43945, 52957, 54942, 58999]),
    (ClearLower, 704, [0, 0, 0, 0]),
    (ShrinkLowerRow, 920, [3454, 3846, 3947, 4660]),
    (Scroll, 2084, [0, 0, 0, 0]),
    (ScrollThird, 991, [0, 0, 0, 0]),
    (ScrollRow, 6024, [30087, 30081, 30094, 30017]),
    (ScrollUpper, 2104, [29341, 29452, 29126, 28674]),
    (GrowLower, 714, [0, 0, 0, 0]),
    (GrowLowerRow, 0, [0, 0, 0, 0]),
    (FlushPrinter, 8547, [7714, 7654, 7885, 11020]),
    (Copy, 46535, [11634, 13960, 23267, 79109]),
    (NegativeCoordinate, 12, [0, 0, 0, 0]),
    (Pixel, 591, [240, 231, 238, 453]),
    (PixelShift, 17, [1, 0, 0, 0]),
    (SetPixel, 3, [0, 0, 0, 0]),
    (ClearPixel, 0, [0, 0, 0, 0]),
    (Line, 248, [1235, 626, 1137, 0]),
    (EmptyLine, 202, [991, 645, 960, 291]),
    (StraightStep, 0, [0, 0, 0, 1]),
    (DiagonalStep, 11, [25, 37, 27, 0]),
    (Circle, 2009, [2175, 1498, 1460, 1442]),
    (PointForCircle, 2146, [632, 329, 933, 5872]),
    (DivideCircle, 23130, [7360, 8149, 12161, 35124]),
    (BeginCircle, 9269, [3894, 3991, 5230, 11560]),
    (Arc, 7227, [1049, 1229, 2985, 12888]),
    (SizeArc, 3700, [6900, 5928, 5835, 3048]),
    (LineForArc, 1011, [827, 880, 0, 610]),
    (DivideArc, 40333, [16059, 16918, 24152, 65325]),
    (BeginArc, 6216, [222, 349, 3497, 12278]),
    (Chord, 6443, [2688, 2728, 5601, 11035]),
    (TurnChord, 7789, [2779, 3438, 5289, 15811]),
    (LastChord, 3109, [1023, 627, 2539, 2798]),
    (Point, 2789, [1042, 773, 1611, 2564]),
    (Attr, 2632, [1119, 545, 581, 2673]),
    (Screen, 3427, [780, 87, 376, 2402]),
    (PassGlyph, 134, [28, 33, 29, 241]),
    (TryGlyph, 174, [22, 16, 22, 256]),
    (TryInverseGlyph, 184, [0, 0, 5, 276]),
    (MatchGlyphRow, 48, [4, 28, 10, 0]),
    (FindGlyph, 19, [269, 881, 691, 1534]),
    (BeginPrint, 223, [1212, 1129, 1123, 3153]),
    (AtItem, 2162, [963, 0, 701, 3109]),
    (TabItem, 794, [641, 512, 689, 1071]),
    (StreamItem, 1158, [1478, 992, 1031, 2707]),
    (ColourItem, 1465, [1169, 1112, 1158, 1878]),
    (ColourStatement, 1239, [1767, 1639, 1516, 3622]),
    (Border, 944, [945, 652, 1010, 2382]),
    (Plot, 2219, [1995, 1397, 1840, 4705]),
    (Draw, 2323, [797, 766, 687, 4733]),
    (Beep, 12215, [4925, 4390, 8059, 20392]),
    (BeepOctave, 20, [0, 0, 0, 21]),
    (Pause, 584, [437, 363, 690, 1643]),
    (EndPause, 347, [378, 291, 571, 1239]),
    (In, 267, [0, 0, 590, 775]),
    (Out, 1721, [1570, 851, 1365, 3660]),
    (Usr, 297, [74, 89, 149, 505]),
    (Inkey, 1548, [0, 602, 0, 1762]),
    (DecodeKey, 198, [50, 59, 99, 337]),
    (Open, 3426, [2319, 1567, 2919, 5509]),
    (Close, 1329, [1064, 915, 1205, 3417]),
    (ListAll, 2849, [0, 0, 0, 19315]),
    (ListFrom, 1112, [0, 0, 0, 9953]),
    (ListLine, 1350, [0, 0, 0, 0]),
    (ListBlank, 0, [0, 0, 0, 1355]),
    (ListSubtraction, 9, [80, 103, 106, 0]),
    (ListDigit, 281, [18, 26, 120, 341]),
    (ListGap, 330, [0, 0, 0, 1468]),
    (ListCode, 385, [229, 224, 259, 442]),
    (ListHiddenNumber, 19, [0, 0, 0, 54]),
    (Input, 846, [0, 0, 0, 0]),
    (Ask, 1167, [454, 514, 664, 1990]),
    (TakeKey, 532, [621, 650, 508, 922]),
    (AddCharacter, 2434, [934, 1057, 1378, 4149]),
    (Echo, 1204, [951, 1015, 925, 2071]),
    (Flashing, 86, [509, 516, 285, 164]),
    (EndAnswer, 1167, [454, 514, 664, 1990]),
    (Report, 4950, [1238, 1485, 2475, 8416]),
];
