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
    (SelectUpper, 640, [0, 0, 0, 610]),
    (SelectLower, 654, [231, 157, 166, 0]),
    (SelectPrinter, 631, [0, 0, 0, 316]),
    (Character, 1510, [817, 816, 806, 1453]),
    (LowerCharacter, 1582, [974, 968, 943, 1516]),
    (PrinterCharacter, 1615, [751, 768, 752, 1213]),
    (Space, 13, [10, 19, 51, 83]),
    (Graphic, 47, [0, 158, 0, 98]),
    (Block, 368, [642, 299, 183, 999]),
    (ContendedGlyph, 3, [224, 101, 282, 90]),
    (Unprintable, 23, [0, 554, 135, 0]),
    (Contrast, 22, [17, 0, 3, 0]),
    (Wrap, 11, [42, 165, 159, 0]),
    (BeginRow, 473, [411, 234, 118, 622]),
    (BeginLowerRow, 500, [153, 137, 186, 874]),
    (NewLine, 712, [550, 627, 879, 849]),
    (LowerNewLine, 872, [1118, 445, 720, 1114]),
    (Left, 791, [424, 794, 967, 1520]),
    (Right, 130, [161, 651, 750, 0]),
    (Comma, 671, [0, 0, 1138, 405]),
    (Fill, 16, [60, 297, 0, 0]),
    (FillSpace, 76, [24, 17, 0, 406]),
    (Control, 400, [0, 532, 0, 543]),
    (LowerControl, 134, [191, 188, 270, 53]),
    (FirstOperand, 383, [0, 0, 0, 0]),
    (At, 646, [1081, 811, 1240, 767]),
    (LowerAt, 733, [0, 0, 0, 460]),
    (PrinterAt, 314, [1355, 1675, 2122, 933]),
    (Tab, 778, [535, 239, 727, 1165]),
    (InkOrPaper, 473, [0, 322, 139, 1024]),
    (Paper, 19, [385, 0, 0, 0]),
    (SpecialColour, 33, [0, 161, 0, 0]),
    (FlashOrBright, 413, [239, 267, 0, 822]),
    (InverseOrOver, 326, [178, 337, 0, 955]),
    (Token, 638, [104, 0, 284, 1084]),
    (PassToken, 15, [0, 7, 0, 0]),
    (PassTokenLetter, 29, [1, 0, 0, 0]),
    (TokenLetter, 102, [0, 0, 0, 211]),
    (SpaceBeforeToken, 46, [113, 0, 48, 613]),
    (SpaceAfterToken, 75, [0, 151, 251, 0]),
    (Clear, 856, [0, 0, 0, 0]),
    (ClearThird, 424, [3157, 3233, 3280, 9029]),
    (ClearRow, 6079, [29584, 29504, 29527, 28243]),
    (ClearWhole, 1079, [40874, 42716, 41967, 56648]),
    (ClearLower, 753, [0, 0, 0, 0]),
    (ShrinkLowerRow, 920, [3529, 3812, 3531, 4801]),
    (Scroll, 2063, [0, 0, 0, 0]),
    (ScrollThird, 954, [0, 0, 0, 0]),
    (ScrollRow, 6029, [30100, 30097, 30096, 29991]),
    (ScrollUpper, 2079, [29296, 29641, 29351, 29323]),
    (GrowLower, 664, [0, 0, 0, 0]),
    (GrowLowerRow, 3, [0, 0, 0, 0]),
    (FlushPrinter, 8625, [8060, 7451, 7383, 10413]),
    (Copy, 47271, [13176, 13063, 13257, 76110]),
    (NegativeCoordinate, 11, [0, 0, 0, 0]),
    (Pixel, 549, [245, 235, 240, 451]),
    (PixelShift, 17, [0, 0, 0, 0]),
    (SetPixel, 3, [0, 0, 0, 0]),
    (ClearPixel, 0, [0, 0, 0, 0]),
    (Line, 478, [819, 551, 889, 349]),
    (EmptyLine, 434, [643, 191, 491, 844]),
    (StraightStep, 43, [0, 0, 0, 9]),
    (DiagonalStep, 54, [27, 37, 29, 0]),
    (Circle, 2428, [1325, 865, 1237, 3689]),
    (PointForCircle, 1872, [1155, 828, 1344, 4933]),
    (DivideCircle, 21372, [10840, 10532, 15122, 30165]),
    (BeginCircle, 9869, [2498, 2831, 4549, 14588]),
    (Arc, 6954, [1481, 1824, 3179, 12131]),
    (SizeArc, 6837, [4614, 3187, 4063, 9086]),
    (LineForArc, 1167, [338, 300, 0, 2331]),
    (DivideArc, 37182, [17320, 17666, 28177, 61681]),
    (BeginArc, 5787, [1142, 1524, 3438, 9800]),
    (Chord, 6498, [2689, 2785, 5296, 11179]),
    (TurnChord, 7506, [3214, 3428, 5641, 15120]),
    (LastChord, 3403, [578, 680, 1861, 3557]),
    (Point, 2839, [818, 776, 1555, 3266]),
    (Attr, 2680, [1031, 622, 545, 3046]),
    (Screen, 3496, [696, 1110, 680, 4477]),
    (PassGlyph, 137, [0, 126, 0, 0]),
    (TryGlyph, 174, [23, 12, 20, 252]),
    (TryInverseGlyph, 184, [0, 0, 0, 286]),
    (MatchGlyphRow, 48, [0, 8, 0, 0]),
    (FindGlyph, 118, [278, 12, 367, 200]),
    (BeginPrint, 252, [1194, 1109, 1225, 2644]),
    (AtItem, 2236, [954, 230, 511, 3704]),
    (TabItem, 797, [540, 245, 737, 1198]),
    (StreamItem, 1234, [931, 1099, 1054, 2717]),
    (ColourItem, 1496, [916, 314, 1345, 2118]),
    (ColourStatement, 1267, [1707, 794, 1678, 3942]),
    (Border, 973, [879, 543, 906, 2834]),
    (Plot, 2327, [1792, 1269, 1694, 5490]),
    (Draw, 2158, [936, 672, 639, 5058]),
    (Beep, 12242, [4794, 4258, 8073, 20720]),
    (BeepOctave, 28, [0, 21, 0, 139]),
    (Pause, 598, [388, 310, 671, 1831]),
    (EndPause, 363, [329, 239, 554, 1432]),
    (In, 271, [0, 0, 981, 642]),
    (Out, 1787, [1362, 652, 1205, 4518]),
    (Usr, 294, [74, 88, 147, 500]),
    (Inkey, 1574, [0, 568, 0, 1496]),
    (DecodeKey, 196, [49, 59, 98, 333]),
    (Open, 3418, [2294, 1708, 2620, 6793]),
    (Close, 1342, [1045, 887, 1196, 3772]),
    (ListAll, 2877, [0, 0, 0, 11695]),
    (ListFrom, 1253, [0, 0, 0, 10318]),
    (ListLine, 1233, [0, 0, 0, 0]),
    (ListBlank, 0, [0, 0, 0, 1892]),
    (ListSubtraction, 9, [94, 103, 120, 0]),
    (ListDigit, 277, [9, 0, 57, 408]),
    (ListGap, 254, [0, 0, 0, 683]),
    (ListCode, 394, [254, 234, 232, 449]),
    (ListHiddenNumber, 9, [0, 0, 0, 0]),
    (Input, 867, [0, 0, 0, 0]),
    (Ask, 1159, [420, 490, 634, 1953]),
    (TakeKey, 539, [524, 588, 432, 860]),
    (AddCharacter, 2418, [864, 1010, 1317, 4073]),
    (Echo, 1208, [821, 931, 821, 1980]),
    (Flashing, 97, [414, 455, 211, 110]),
    (EndAnswer, 1159, [420, 490, 634, 1953]),
    (Report, 4901, [1225, 1470, 2450, 8332]),
];
