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
    (SelectUpper, 625, [0, 31, 0, 369]),
    (SelectLower, 643, [20, 48, 6, 332]),
    (SelectPrinter, 588, [0, 0, 102, 401]),
    (Character, 1511, [814, 815, 797, 1489]),
    (LowerCharacter, 1579, [980, 991, 964, 1581]),
    (PrinterCharacter, 1616, [751, 757, 741, 1219]),
    (Space, 10, [14, 12, 0, 39]),
    (Graphic, 47, [30, 0, 0, 10]),
    (Block, 390, [413, 472, 444, 677]),
    (ContendedGlyph, 0, [328, 336, 322, 295]),
    (Unprintable, 77, [14, 144, 337, 0]),
    (Contrast, 22, [0, 0, 0, 0]),
    (Wrap, 31, [67, 74, 103, 0]),
    (BeginRow, 452, [306, 299, 310, 662]),
    (BeginLowerRow, 509, [211, 253, 321, 725]),
    (NewLine, 801, [689, 713, 698, 900]),
    (LowerNewLine, 907, [873, 735, 709, 1423]),
    (Left, 856, [709, 607, 859, 1055]),
    (Right, 148, [340, 0, 359, 402]),
    (Comma, 717, [680, 509, 882, 632]),
    (Fill, 30, [139, 233, 178, 0]),
    (FillSpace, 77, [25, 28, 52, 376]),
    (Control, 486, [621, 643, 684, 602]),
    (LowerControl, 82, [196, 201, 128, 3]),
    (FirstOperand, 422, [198, 160, 134, 298]),
    (At, 618, [239, 314, 308, 812]),
    (LowerAt, 804, [0, 33, 370, 961]),
    (PrinterAt, 315, [357, 239, 385, 770]),
    (Tab, 708, [235, 181, 83, 1194]),
    (InkOrPaper, 481, [250, 281, 411, 902]),
    (Paper, 14, [14, 10, 49, 0]),
    (SpecialColour, 32, [0, 21, 117, 0]),
    (FlashOrBright, 416, [281, 300, 339, 730]),
    (InverseOrOver, 325, [181, 249, 379, 640]),
    (Token, 715, [569, 481, 659, 931]),
    (PassToken, 12, [0, 0, 0, 1]),
    (PassTokenLetter, 30, [0, 0, 0, 0]),
    (TokenLetter, 99, [0, 0, 2, 178]),
    (SpaceBeforeToken, 91, [12, 46, 116, 463]),
    (SpaceAfterToken, 36, [83, 102, 156, 271]),
    (Clear, 782, [0, 0, 0, 0]),
    (ClearThird, 493, [0, 0, 0, 1929]),
    (ClearRow, 6078, [31416, 31414, 31402, 31259]),
    (ClearWhole, 1055, [5087, 5190, 5305, 3380]),
    (ClearLower, 715, [0, 0, 0, 0]),
    (ShrinkLowerRow, 913, [1026, 1023, 1089, 1157]),
    (Scroll, 1956, [0, 0, 0, 2610]),
    (ScrollThird, 832, [0, 0, 0, 0]),
    (ScrollRow, 6048, [30378, 30387, 30377, 30324]),
    (ScrollUpper, 1994, [23484, 23391, 23453, 22511]),
    (GrowLower, 752, [0, 0, 0, 0]),
    (GrowLowerRow, 22, [0, 0, 0, 0]),
    (FlushPrinter, 8715, [8001, 8046, 7962, 10538]),
    (Copy, 47278, [13097, 13318, 14021, 75032]),
    (NegativeCoordinate, 9, [0, 0, 102, 0]),
    (Pixel, 417, [238, 235, 241, 441]),
    (PixelShift, 17, [0, 0, 0, 0]),
    (SetPixel, 3, [0, 0, 0, 0]),
    (ClearPixel, 0, [0, 0, 0, 0]),
    (Line, 627, [1066, 935, 936, 522]),
    (EmptyLine, 580, [994, 888, 1045, 829]),
    (StraightStep, 175, [0, 0, 0, 26]),
    (DiagonalStep, 186, [29, 27, 28, 0]),
    (Circle, 2467, [1056, 1155, 924, 3419]),
    (PointForCircle, 1956, [806, 928, 1195, 3628]),
    (DivideCircle, 21159, [5411, 6421, 10053, 34891]),
    (BeginCircle, 9680, [2542, 2978, 4313, 15377]),
    (Arc, 6796, [1648, 2054, 3071, 11164]),
    (SizeArc, 6884, [3790, 3661, 4915, 10250]),
    (LineForArc, 1161, [0, 0, 0, 1744]),
    (DivideArc, 37057, [11410, 12858, 20551, 61883]),
    (BeginArc, 5635, [2248, 2336, 4161, 9420]),
    (Chord, 6515, [3354, 3223, 5847, 11395]),
    (TurnChord, 7340, [2599, 2752, 5442, 14037]),
    (LastChord, 3446, [1823, 1753, 2540, 4620]),
    (Point, 2834, [597, 646, 999, 3445]),
    (Attr, 2678, [618, 491, 555, 3177]),
    (Screen, 3501, [983, 1169, 1532, 3932]),
    (PassGlyph, 134, [22, 19, 22, 230]),
    (TryGlyph, 174, [21, 19, 20, 242]),
    (TryInverseGlyph, 184, [1, 0, 2, 252]),
    (MatchGlyphRow, 48, [1, 0, 0, 0]),
    (FindGlyph, 51, [7, 0, 0, 1049]),
    (BeginPrint, 259, [1319, 1330, 1325, 1087]),
    (AtItem, 2097, [582, 520, 261, 3519]),
    (TabItem, 725, [240, 186, 91, 1223]),
    (StreamItem, 1226, [855, 848, 724, 2400]),
    (ColourItem, 1359, [200, 177, 27, 2316]),
    (ColourStatement, 1203, [871, 881, 789, 2596]),
    (Border, 995, [776, 827, 1015, 1674]),
    (Plot, 2473, [1515, 1610, 1719, 4233]),
    (Draw, 2015, [466, 708, 650, 3873]),
    (Beep, 12262, [4502, 4552, 8625, 20875]),
    (BeepOctave, 23, [0, 0, 0, 1]),
    (Pause, 606, [415, 472, 648, 1126]),
    (EndPause, 378, [358, 404, 534, 738]),
    (In, 270, [275, 323, 443, 613]),
    (Out, 1795, [976, 1032, 1171, 3128]),
    (Usr, 285, [71, 85, 142, 484]),
    (Inkey, 1578, [521, 597, 893, 1485]),
    (DecodeKey, 190, [47, 57, 95, 323]),
    (Open, 3447, [1502, 1571, 1983, 5380]),
    (Close, 1368, [901, 1059, 1209, 2314]),
    (ListAll, 3322, [782, 957, 1635, 5736]),
    (ListFrom, 1076, [0, 0, 0, 8199]),
    (ListLine, 1032, [668, 697, 788, 0]),
    (ListBlank, 0, [0, 0, 0, 2357]),
    (ListSubtraction, 29, [0, 13, 0, 0]),
    (ListDigit, 278, [0, 16, 0, 366]),
    (ListGap, 361, [0, 0, 0, 917]),
    (ListCode, 384, [291, 276, 274, 374]),
    (ListHiddenNumber, 26, [0, 9, 76, 49]),
    (Input, 976, [0, 0, 0, 0]),
    (Ask, 1158, [414, 451, 623, 1985]),
    (TakeKey, 333, [447, 378, 274, 575]),
    (AddCharacter, 2411, [852, 931, 1294, 4134]),
    (Echo, 1310, [826, 809, 831, 2297]),
    (Flashing, 199, [424, 372, 231, 389]),
    (EndAnswer, 1158, [414, 451, 623, 1985]),
    (Report, 4746, [1187, 1424, 2373, 8069]),
];
