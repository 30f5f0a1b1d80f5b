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
/// From the call to the first edge, on average.
pub const BEEPER_START: u64 = 204;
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
    (SelectUpper, 627, [131, 84, 614, 200]),
    (SelectLower, 651, [38, 0, 142, 0]),
    (SelectPrinter, 575, [0, 0, 456, 377]),
    (Character, 1510, [841, 825, 817, 1474]),
    (LowerCharacter, 1580, [1046, 1041, 1013, 1554]),
    (PrinterCharacter, 1614, [767, 782, 749, 1196]),
    (Space, 10, [5, 0, 35, 105]),
    (Graphic, 47, [26, 0, 0, 20]),
    (Block, 390, [372, 650, 434, 747]),
    (ContendedGlyph, 0, [306, 274, 312, 201]),
    (Unprintable, 96, [183, 518, 693, 0]),
    (Contrast, 22, [0, 15, 0, 44]),
    (Wrap, 33, [169, 138, 2, 0]),
    (BeginRow, 454, [0, 223, 333, 639]),
    (BeginLowerRow, 505, [64, 95, 219, 950]),
    (NewLine, 771, [954, 715, 718, 685]),
    (LowerNewLine, 884, [1344, 809, 1287, 818]),
    (Left, 848, [708, 590, 1009, 1572]),
    (Right, 170, [699, 434, 1186, 167]),
    (Comma, 752, [126, 159, 1182, 1011]),
    (Fill, 0, [346, 1012, 0, 368]),
    (FillSpace, 79, [9, 5, 0, 279]),
    (Control, 480, [437, 308, 336, 620]),
    (LowerControl, 90, [0, 5, 0, 0]),
    (FirstOperand, 427, [0, 0, 0, 0]),
    (At, 620, [1464, 1132, 1243, 643]),
    (LowerAt, 748, [0, 0, 0, 1067]),
    (PrinterAt, 384, [2485, 1864, 1873, 349]),
    (Tab, 724, [343, 102, 532, 1344]),
    (InkOrPaper, 487, [129, 512, 454, 1084]),
    (Paper, 5, [0, 0, 178, 0]),
    (SpecialColour, 20, [0, 0, 0, 0]),
    (FlashOrBright, 411, [192, 432, 493, 756]),
    (InverseOrOver, 326, [115, 477, 607, 851]),
    (Token, 690, [312, 6, 174, 1508]),
    (PassToken, 16, [0, 0, 0, 0]),
    (PassTokenLetter, 29, [0, 0, 0, 0]),
    (TokenLetter, 97, [0, 0, 0, 134]),
    (SpaceBeforeToken, 110, [268, 538, 385, 0]),
    (SpaceAfterToken, 42, [0, 0, 0, 0]),
    (Clear, 748, [0, 0, 0, 0]),
    (ClearThird, 586, [2030, 2120, 1711, 7409]),
    (ClearRow, 6067, [30204, 30164, 30376, 28990]),
    (ClearWhole, 1068, [29664, 30239, 25657, 44205]),
    (ClearLower, 685, [0, 0, 0, 0]),
    (ShrinkLowerRow, 923, [2556, 2647, 2466, 3970]),
    (Scroll, 1975, [0, 0, 0, 0]),
    (ScrollThird, 887, [0, 0, 0, 0]),
    (ScrollRow, 6039, [30120, 30117, 30139, 30057]),
    (ScrollUpper, 2030, [29283, 29297, 29027, 28537]),
    (GrowLower, 745, [0, 0, 0, 0]),
    (GrowLowerRow, 0, [0, 0, 0, 0]),
    (FlushPrinter, 8698, [7735, 7787, 7917, 10077]),
    (Copy, 47329, [13143, 13180, 13345, 76279]),
    (NegativeCoordinate, 13, [0, 0, 0, 0]),
    (Pixel, 555, [236, 234, 242, 427]),
    (PixelShift, 17, [0, 0, 0, 0]),
    (SetPixel, 3, [0, 0, 0, 0]),
    (ClearPixel, 0, [0, 0, 0, 13]),
    (Line, 575, [1197, 881, 609, 477]),
    (EmptyLine, 529, [460, 0, 341, 756]),
    (StraightStep, 37, [0, 0, 0, 35]),
    (DiagonalStep, 48, [17, 18, 13, 0]),
    (Circle, 2462, [1341, 1065, 580, 3113]),
    (PointForCircle, 1815, [881, 743, 1532, 3986]),
    (DivideCircle, 21199, [9951, 10101, 15773, 30836]),
    (BeginCircle, 9777, [2743, 3062, 3614, 14647]),
    (Arc, 6839, [1691, 1668, 3326, 11821]),
    (SizeArc, 6882, [3851, 3356, 3212, 8829]),
    (LineForArc, 1162, [588, 318, 0, 2245]),
    (DivideArc, 37107, [17999, 18543, 28969, 61447]),
    (BeginArc, 5677, [1103, 1350, 3413, 9577]),
    (Chord, 6509, [2590, 2613, 5266, 11251]),
    (TurnChord, 7391, [2828, 3102, 6408, 14798]),
    (LastChord, 3442, [843, 808, 1021, 3804]),
    (Point, 2847, [841, 790, 1103, 2862]),
    (Attr, 2684, [865, 608, 405, 2680]),
    (Screen, 3504, [1112, 750, 715, 4079]),
    (PassGlyph, 134, [14, 19, 27, 232]),
    (TryGlyph, 174, [15, 18, 26, 248]),
    (TryInverseGlyph, 184, [0, 0, 5, 253]),
    (MatchGlyphRow, 48, [3, 9, 0, 0]),
    (FindGlyph, 65, [79, 496, 427, 320]),
    (BeginPrint, 272, [1040, 1152, 551, 3091]),
    (AtItem, 2102, [0, 0, 0, 3484]),
    (TabItem, 741, [347, 108, 541, 1374]),
    (StreamItem, 1232, [976, 905, 531, 2380]),
    (ColourItem, 1364, [744, 358, 239, 1955]),
    (ColourStatement, 1200, [1230, 866, 862, 3844]),
    (Border, 991, [727, 470, 856, 2773]),
    (Plot, 2329, [1686, 1293, 1522, 5063]),
    (Draw, 2064, [655, 513, 786, 4456]),
    (Beep, 12267, [4502, 4450, 7999, 21469]),
    (BeepOctave, 23, [0, 17, 0, 0]),
    (Pause, 601, [454, 332, 587, 1761]),
    (EndPause, 371, [397, 263, 472, 1371]),
    (In, 272, [461, 0, 50, 515]),
    (Out, 1785, [1350, 772, 1054, 4247]),
    (Usr, 288, [72, 86, 144, 490]),
    (Inkey, 1580, [0, 740, 758, 1657]),
    (DecodeKey, 192, [48, 58, 96, 327]),
    (Open, 3449, [2012, 1460, 1845, 6275]),
    (Close, 1358, [1033, 928, 945, 3782]),
    (ListAll, 3205, [0, 0, 0, 15653]),
    (ListFrom, 1222, [0, 0, 0, 11546]),
    (ListLine, 1149, [0, 0, 0, 0]),
    (ListBlank, 0, [0, 0, 0, 1913]),
    (ListSubtraction, 18, [97, 97, 72, 0]),
    (ListDigit, 274, [11, 27, 36, 344]),
    (ListGap, 314, [0, 0, 0, 0]),
    (ListCode, 388, [230, 263, 246, 466]),
    (ListHiddenNumber, 20, [0, 0, 0, 199]),
    (Input, 950, [0, 0, 0, 0]),
    (Ask, 1163, [376, 459, 660, 1809]),
    (TakeKey, 347, [1049, 626, 0, 1782]),
    (AddCharacter, 2424, [776, 947, 1369, 3785]),
    (Echo, 1293, [663, 827, 961, 1526]),
    (Flashing, 177, [299, 382, 324, 0]),
    (EndAnswer, 1163, [376, 459, 660, 1809]),
    (Report, 4804, [1201, 1441, 2402, 8167]),
];
