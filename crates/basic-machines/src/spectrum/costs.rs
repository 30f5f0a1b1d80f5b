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
    (SelectUpper, 642, [152, 64, 644, 170]),
    (SelectLower, 666, [47, 0, 204, 0]),
    (SelectPrinter, 589, [0, 0, 472, 344]),
    (Character, 1510, [843, 822, 822, 1469]),
    (LowerCharacter, 1580, [1047, 1036, 1020, 1549]),
    (PrinterCharacter, 1614, [770, 781, 753, 1191]),
    (Space, 10, [13, 0, 32, 109]),
    (Graphic, 47, [27, 0, 0, 40]),
    (Block, 391, [371, 642, 368, 796]),
    (ContendedGlyph, 1, [304, 277, 288, 207]),
    (Unprintable, 93, [150, 572, 780, 0]),
    (Contrast, 22, [0, 15, 0, 46]),
    (Wrap, 33, [173, 127, 0, 0]),
    (BeginRow, 454, [0, 236, 330, 645]),
    (BeginLowerRow, 505, [66, 83, 218, 940]),
    (NewLine, 770, [950, 724, 739, 695]),
    (LowerNewLine, 884, [1342, 851, 1285, 852]),
    (Left, 846, [672, 642, 1087, 1570]),
    (Right, 166, [643, 553, 1405, 113]),
    (Comma, 752, [87, 226, 1168, 979]),
    (Fill, 0, [332, 1017, 0, 387]),
    (FillSpace, 79, [0, 8, 0, 282]),
    (Control, 482, [275, 312, 387, 653]),
    (LowerControl, 90, [0, 4, 0, 0]),
    (FirstOperand, 425, [0, 0, 0, 0]),
    (At, 611, [1466, 1156, 1253, 595]),
    (LowerAt, 743, [0, 0, 0, 1048]),
    (PrinterAt, 376, [2461, 1805, 2022, 343]),
    (Tab, 723, [411, 100, 461, 1364]),
    (InkOrPaper, 484, [355, 862, 644, 1093]),
    (Paper, 5, [0, 0, 173, 0]),
    (SpecialColour, 21, [0, 0, 0, 0]),
    (FlashOrBright, 409, [416, 788, 676, 765]),
    (InverseOrOver, 324, [340, 834, 792, 863]),
    (Token, 690, [299, 37, 151, 1511]),
    (PassToken, 16, [0, 0, 0, 0]),
    (PassTokenLetter, 29, [0, 0, 0, 0]),
    (TokenLetter, 97, [0, 0, 0, 141]),
    (SpaceBeforeToken, 110, [242, 510, 420, 0]),
    (SpaceAfterToken, 41, [0, 0, 0, 0]),
    (Clear, 744, [0, 0, 0, 0]),
    (ClearThird, 595, [1993, 2076, 1935, 7335]),
    (ClearRow, 6066, [30243, 30211, 30132, 29061]),
    (ClearWhole, 1060, [28903, 29282, 30570, 42726]),
    (ClearLower, 665, [0, 0, 0, 0]),
    (ShrinkLowerRow, 925, [2516, 2601, 2714, 3899]),
    (Scroll, 1969, [0, 0, 0, 0]),
    (ScrollThird, 884, [0, 0, 0, 0]),
    (ScrollRow, 6039, [30120, 30117, 30139, 30057]),
    (ScrollUpper, 2029, [29273, 29276, 29050, 28533]),
    (GrowLower, 747, [0, 0, 0, 0]),
    (GrowLowerRow, 0, [0, 0, 0, 0]),
    (FlushPrinter, 8698, [7748, 7804, 7931, 10113]),
    (Copy, 47330, [13279, 13258, 13036, 76315]),
    (NegativeCoordinate, 14, [0, 0, 0, 0]),
    (Pixel, 415, [236, 234, 242, 429]),
    (PixelShift, 17, [0, 0, 0, 0]),
    (SetPixel, 3, [0, 0, 0, 0]),
    (ClearPixel, 0, [0, 0, 0, 13]),
    (Line, 617, [1223, 875, 506, 651]),
    (EmptyLine, 572, [480, 0, 266, 946]),
    (StraightStep, 177, [0, 0, 0, 35]),
    (DiagonalStep, 188, [17, 18, 13, 0]),
    (Circle, 2467, [1351, 1067, 396, 3184]),
    (PointForCircle, 1958, [913, 819, 1418, 4257]),
    (DivideCircle, 21198, [9953, 10098, 15788, 30822]),
    (BeginCircle, 9697, [2735, 3005, 3573, 14547]),
    (Arc, 6803, [1669, 1732, 3131, 11873]),
    (SizeArc, 6882, [3898, 3059, 3028, 8849]),
    (LineForArc, 1165, [590, 347, 0, 2348]),
    (DivideArc, 37107, [17981, 18635, 29118, 61439]),
    (BeginArc, 5638, [1080, 1386, 3452, 9525]),
    (Chord, 6510, [2581, 2636, 5357, 11223]),
    (TurnChord, 7348, [2810, 3098, 6420, 14647]),
    (LastChord, 3442, [842, 823, 1078, 3854]),
    (Point, 2849, [792, 774, 945, 2941]),
    (Attr, 2690, [799, 608, 195, 2851]),
    (Screen, 3504, [1073, 735, 660, 4313]),
    (PassGlyph, 134, [14, 19, 27, 232]),
    (TryGlyph, 174, [16, 18, 26, 248]),
    (TryInverseGlyph, 184, [0, 0, 6, 254]),
    (MatchGlyphRow, 48, [3, 9, 0, 0]),
    (FindGlyph, 59, [0, 529, 420, 253]),
    (BeginPrint, 254, [1154, 1285, 0, 3184]),
    (AtItem, 2107, [88, 0, 0, 3606]),
    (TabItem, 740, [415, 106, 470, 1393]),
    (StreamItem, 1214, [931, 917, 458, 2453]),
    (ColourItem, 1368, [637, 0, 0, 2015]),
    (ColourStatement, 1206, [1257, 596, 276, 3992]),
    (Border, 993, [821, 547, 572, 2880]),
    (Plot, 2473, [1759, 1367, 1250, 5266]),
    (Draw, 2026, [679, 603, 634, 4494]),
    (Beep, 12276, [4572, 4537, 7681, 21760]),
    (BeepOctave, 23, [0, 15, 0, 0]),
    (Pause, 603, [499, 377, 411, 1855]),
    (EndPause, 375, [442, 308, 297, 1468]),
    (In, 273, [451, 0, 0, 602]),
    (Out, 1792, [1420, 854, 729, 4517]),
    (Usr, 285, [71, 86, 143, 485]),
    (Inkey, 1577, [0, 744, 675, 1699]),
    (DecodeKey, 190, [48, 57, 95, 323]),
    (Open, 3456, [2086, 1516, 1575, 6428]),
    (Close, 1364, [1128, 1016, 594, 3976]),
    (ListAll, 3341, [0, 0, 0, 15634]),
    (ListFrom, 1206, [0, 0, 0, 11698]),
    (ListLine, 1136, [0, 0, 0, 0]),
    (ListBlank, 0, [0, 0, 0, 1906]),
    (ListSubtraction, 20, [100, 103, 53, 0]),
    (ListDigit, 274, [7, 29, 31, 348]),
    (ListGap, 314, [0, 0, 0, 0]),
    (ListCode, 388, [227, 264, 244, 470]),
    (ListHiddenNumber, 20, [0, 0, 0, 196]),
    (Input, 951, [0, 0, 0, 0]),
    (Ask, 1157, [373, 450, 663, 1786]),
    (TakeKey, 324, [1004, 697, 0, 1786]),
    (AddCharacter, 2411, [770, 930, 1375, 3738]),
    (Echo, 1302, [661, 803, 990, 1492]),
    (Flashing, 191, [299, 367, 350, 0]),
    (EndAnswer, 1157, [373, 450, 663, 1786]),
    (Report, 4756, [1189, 1427, 2378, 8086]),
];
