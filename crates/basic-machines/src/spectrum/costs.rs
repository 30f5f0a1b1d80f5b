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

/// For each [`Reach`] of contended memory.
pub type Prices = [[Cost; Work::COUNT]; 4];

static PRICES: Prices = Work::prices_by_layout(TABLE);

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
        self.0[reach as usize][work as usize]
    }
}

/// T-states, then tenths of a T-state of stall for each [`Reach`] of contended memory.
const TABLE: &[(Work, u32, [u32; 4])] = &[
    (SelectUpper, 657, [0, 0, 0, 338]),
    (SelectLower, 671, [1, 0, 36, 124]),
    (SelectPrinter, 600, [0, 0, 27, 164]),
    (Character, 1511, [814, 815, 796, 1490]),
    (LowerCharacter, 1580, [974, 977, 954, 1582]),
    (PrinterCharacter, 1616, [761, 763, 746, 1225]),
    (Space, 9, [14, 13, 0, 30]),
    (Graphic, 47, [33, 0, 0, 11]),
    (Block, 390, [436, 482, 459, 646]),
    (ContendedGlyph, 0, [324, 331, 321, 299]),
    (Unprintable, 98, [50, 62, 481, 0]),
    (Contrast, 22, [0, 0, 0, 0]),
    (Wrap, 30, [63, 69, 101, 0]),
    (BeginRow, 453, [302, 294, 308, 657]),
    (BeginLowerRow, 517, [241, 268, 379, 736]),
    (NewLine, 794, [694, 710, 673, 754]),
    (LowerNewLine, 899, [1061, 1015, 808, 1054]),
    (Left, 857, [679, 594, 856, 1125]),
    (Right, 166, [423, 0, 440, 74]),
    (Comma, 714, [666, 461, 929, 649]),
    (Fill, 44, [204, 273, 130, 0]),
    (FillSpace, 78, [24, 25, 53, 383]),
    (Control, 482, [495, 693, 671, 700]),
    (LowerControl, 84, [247, 115, 0, 95]),
    (FirstOperand, 422, [29, 184, 154, 349]),
    (At, 624, [659, 367, 263, 793]),
    (LowerAt, 807, [0, 0, 482, 1210]),
    (PrinterAt, 304, [713, 424, 329, 663]),
    (Tab, 707, [362, 145, 90, 1119]),
    (InkOrPaper, 478, [270, 291, 396, 910]),
    (Paper, 17, [12, 16, 71, 12]),
    (SpecialColour, 36, [0, 26, 118, 0]),
    (FlashOrBright, 416, [297, 315, 335, 766]),
    (InverseOrOver, 323, [188, 250, 364, 641]),
    (Token, 686, [435, 511, 498, 1355]),
    (PassToken, 16, [3, 0, 0, 0]),
    (PassTokenLetter, 29, [0, 0, 0, 0]),
    (TokenLetter, 106, [0, 0, 0, 254]),
    (SpaceBeforeToken, 43, [75, 19, 29, 35]),
    (SpaceAfterToken, 11, [133, 55, 151, 0]),
    (Clear, 800, [0, 0, 0, 0]),
    (ClearThird, 472, [0, 0, 0, 2288]),
    (ClearRow, 6078, [31390, 31402, 31365, 31224]),
    (ClearWhole, 1054, [5731, 5603, 6082, 3442]),
    (ClearLower, 708, [0, 0, 0, 0]),
    (ShrinkLowerRow, 913, [970, 930, 1029, 1204]),
    (Scroll, 1980, [0, 0, 0, 1878]),
    (ScrollThird, 840, [0, 0, 0, 0]),
    (ScrollRow, 6046, [30422, 30426, 30411, 30403]),
    (ScrollUpper, 2010, [22526, 22529, 22710, 21146]),
    (GrowLower, 715, [0, 0, 0, 0]),
    (GrowLowerRow, 29, [0, 0, 0, 0]),
    (FlushPrinter, 8726, [7984, 8036, 8059, 10416]),
    (Copy, 47291, [13114, 13315, 14021, 75097]),
    (NegativeCoordinate, 11, [0, 0, 99, 0]),
    (Pixel, 407, [237, 236, 241, 442]),
    (PixelShift, 17, [0, 0, 0, 0]),
    (SetPixel, 3, [0, 0, 0, 0]),
    (ClearPixel, 0, [0, 0, 0, 0]),
    (Line, 619, [1061, 908, 854, 493]),
    (EmptyLine, 572, [991, 872, 966, 802]),
    (StraightStep, 186, [0, 0, 0, 25]),
    (DiagonalStep, 197, [29, 28, 29, 0]),
    (Circle, 2450, [1109, 1197, 883, 3285]),
    (PointForCircle, 1936, [807, 941, 1190, 3774]),
    (DivideCircle, 21145, [5792, 6702, 10408, 34260]),
    (BeginCircle, 9673, [2592, 3005, 4273, 15083]),
    (Arc, 6775, [1553, 1908, 2962, 11328]),
    (SizeArc, 6885, [3932, 3831, 4922, 9894]),
    (LineForArc, 1142, [0, 0, 0, 1729]),
    (DivideArc, 37043, [11919, 13305, 21013, 61546]),
    (BeginArc, 5633, [2233, 2325, 4047, 9599]),
    (Chord, 6522, [3370, 3248, 5796, 11397]),
    (TurnChord, 7340, [2577, 2755, 5538, 14126]),
    (LastChord, 3449, [1860, 1772, 2391, 4524]),
    (Point, 2772, [606, 765, 936, 3381]),
    (Attr, 2615, [610, 627, 507, 3177]),
    (Screen, 3473, [1064, 1330, 1480, 3989]),
    (PassGlyph, 134, [21, 20, 20, 220]),
    (TryGlyph, 174, [20, 18, 20, 247]),
    (TryInverseGlyph, 184, [1, 0, 0, 249]),
    (MatchGlyphRow, 48, [0, 0, 1, 0]),
    (FindGlyph, 39, [1, 0, 0, 902]),
    (BeginPrint, 262, [1338, 1354, 1317, 1206]),
    (AtItem, 2078, [456, 435, 263, 3312]),
    (TabItem, 724, [366, 150, 99, 1147]),
    (StreamItem, 1197, [859, 951, 668, 2571]),
    (ColourItem, 1343, [303, 127, 17, 2153]),
    (ColourStatement, 1195, [979, 813, 756, 2474]),
    (Border, 988, [795, 841, 995, 1707]),
    (Plot, 2456, [1538, 1644, 1680, 4231]),
    (Draw, 1996, [480, 753, 676, 3907]),
    (Beep, 12250, [4526, 4601, 8504, 20866]),
    (BeepOctave, 20, [0, 0, 0, 0]),
    (Pause, 603, [424, 480, 637, 1142]),
    (EndPause, 375, [367, 411, 523, 755]),
    (In, 269, [257, 324, 298, 543]),
    (Out, 1768, [995, 1065, 1129, 3122]),
    (Usr, 285, [71, 85, 142, 484]),
    (Inkey, 1590, [544, 691, 849, 1605]),
    (DecodeKey, 190, [47, 57, 95, 323]),
    (Open, 3384, [1480, 1581, 1956, 5282]),
    (Close, 1361, [918, 1074, 1187, 2347]),
    (ListAll, 3318, [756, 935, 1597, 5708]),
    (ListFrom, 1200, [0, 0, 0, 7700]),
    (ListLine, 991, [555, 653, 653, 0]),
    (ListBlank, 0, [0, 0, 0, 2081]),
    (ListSubtraction, 28, [0, 11, 18, 0]),
    (ListDigit, 253, [9, 33, 0, 349]),
    (ListGap, 136, [0, 0, 0, 575]),
    (ListCode, 424, [276, 260, 344, 441]),
    (ListHiddenNumber, 0, [0, 0, 0, 0]),
    (Input, 973, [0, 0, 0, 0]),
    (Ask, 1152, [405, 442, 600, 1971]),
    (TakeKey, 314, [552, 540, 397, 635]),
    (AddCharacter, 2398, [833, 913, 1248, 4103]),
    (Echo, 1287, [789, 774, 741, 2241]),
    (Flashing, 183, [396, 345, 164, 350]),
    (EndAnswer, 1152, [405, 442, 600, 1971]),
    (Report, 4741, [1185, 1422, 2371, 8060]),
];
