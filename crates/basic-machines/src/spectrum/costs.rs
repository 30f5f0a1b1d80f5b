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
    (SelectUpper, 629, [0, 31, 0, 358]),
    (SelectLower, 646, [20, 48, 6, 320]),
    (SelectPrinter, 593, [0, 0, 102, 390]),
    (Character, 1511, [814, 815, 797, 1489]),
    (LowerCharacter, 1579, [980, 991, 964, 1581]),
    (PrinterCharacter, 1616, [751, 757, 741, 1219]),
    (Space, 10, [14, 12, 0, 39]),
    (Graphic, 47, [30, 0, 0, 10]),
    (Block, 390, [413, 472, 444, 677]),
    (ContendedGlyph, 0, [328, 336, 322, 295]),
    (Unprintable, 77, [13, 144, 338, 0]),
    (Contrast, 22, [0, 0, 0, 0]),
    (Wrap, 31, [67, 74, 103, 0]),
    (BeginRow, 452, [306, 299, 310, 662]),
    (BeginLowerRow, 509, [211, 253, 322, 726]),
    (NewLine, 799, [689, 713, 698, 896]),
    (LowerNewLine, 905, [873, 735, 708, 1418]),
    (Left, 854, [708, 607, 859, 1054]),
    (Right, 148, [339, 0, 360, 403]),
    (Comma, 718, [680, 510, 883, 632]),
    (Fill, 29, [139, 233, 177, 0]),
    (FillSpace, 77, [25, 28, 52, 376]),
    (Control, 484, [620, 642, 684, 600]),
    (LowerControl, 84, [196, 201, 128, 4]),
    (FirstOperand, 420, [197, 160, 134, 296]),
    (At, 618, [239, 314, 308, 812]),
    (LowerAt, 799, [0, 33, 370, 959]),
    (PrinterAt, 318, [357, 239, 385, 773]),
    (Tab, 710, [237, 182, 83, 1196]),
    (InkOrPaper, 481, [250, 281, 411, 903]),
    (Paper, 14, [14, 10, 49, 0]),
    (SpecialColour, 32, [0, 21, 117, 0]),
    (FlashOrBright, 417, [281, 300, 340, 731]),
    (InverseOrOver, 325, [181, 249, 379, 641]),
    (Token, 713, [569, 481, 659, 930]),
    (PassToken, 12, [0, 0, 0, 1]),
    (PassTokenLetter, 30, [0, 0, 0, 0]),
    (TokenLetter, 99, [0, 0, 2, 178]),
    (SpaceBeforeToken, 92, [12, 46, 116, 464]),
    (SpaceAfterToken, 37, [83, 102, 156, 273]),
    (Clear, 766, [0, 0, 0, 0]),
    (ClearThird, 537, [0, 0, 0, 1954]),
    (ClearRow, 6073, [31416, 31414, 31402, 31256]),
    (ClearWhole, 1057, [5088, 5192, 5306, 3391]),
    (ClearLower, 701, [0, 0, 0, 0]),
    (ShrinkLowerRow, 918, [1026, 1023, 1089, 1159]),
    (Scroll, 1955, [0, 0, 0, 2589]),
    (ScrollThird, 852, [0, 0, 0, 0]),
    (ScrollRow, 6045, [30378, 30387, 30377, 30324]),
    (ScrollUpper, 2003, [23484, 23390, 23455, 22523]),
    (GrowLower, 749, [0, 0, 0, 0]),
    (GrowLowerRow, 12, [0, 0, 0, 0]),
    (FlushPrinter, 8711, [8001, 8046, 7962, 10533]),
    (Copy, 47283, [13098, 13318, 14023, 75043]),
    (NegativeCoordinate, 8, [0, 0, 102, 0]),
    (Pixel, 417, [238, 235, 241, 441]),
    (PixelShift, 17, [0, 0, 0, 0]),
    (SetPixel, 3, [0, 0, 0, 0]),
    (ClearPixel, 0, [0, 0, 0, 0]),
    (Line, 624, [1065, 934, 934, 516]),
    (EmptyLine, 575, [993, 887, 1043, 823]),
    (StraightStep, 175, [0, 0, 0, 26]),
    (DiagonalStep, 186, [29, 27, 28, 0]),
    (Circle, 2468, [1056, 1155, 924, 3420]),
    (PointForCircle, 1958, [807, 928, 1196, 3633]),
    (DivideCircle, 21178, [5416, 6427, 10062, 34923]),
    (BeginCircle, 9688, [2544, 2980, 4318, 15391]),
    (Arc, 6800, [1649, 2055, 3073, 11171]),
    (SizeArc, 6881, [3789, 3660, 4913, 10246]),
    (LineForArc, 1164, [0, 0, 0, 1749]),
    (DivideArc, 37079, [11416, 12865, 20562, 61921]),
    (BeginArc, 5636, [2248, 2336, 4162, 9422]),
    (Chord, 6513, [3354, 3223, 5846, 11391]),
    (TurnChord, 7346, [2601, 2754, 5445, 14045]),
    (LastChord, 3443, [1822, 1752, 2538, 4615]),
    (Point, 2839, [598, 646, 999, 3445]),
    (Attr, 2682, [619, 492, 555, 3177]),
    (Screen, 3499, [978, 1169, 1532, 3932]),
    (PassGlyph, 134, [22, 19, 22, 230]),
    (TryGlyph, 174, [21, 19, 20, 242]),
    (TryInverseGlyph, 184, [1, 0, 2, 252]),
    (MatchGlyphRow, 48, [1, 0, 0, 0]),
    (FindGlyph, 54, [7, 0, 0, 1048]),
    (BeginPrint, 257, [1318, 1329, 1325, 1104]),
    (AtItem, 2100, [583, 521, 261, 3524]),
    (TabItem, 727, [241, 187, 92, 1225]),
    (StreamItem, 1222, [855, 848, 724, 2412]),
    (ColourItem, 1361, [202, 177, 27, 2317]),
    (ColourStatement, 1207, [872, 881, 789, 2602]),
    (Border, 997, [776, 826, 1015, 1680]),
    (Plot, 2475, [1515, 1609, 1719, 4239]),
    (Draw, 2021, [467, 709, 652, 3886]),
    (Beep, 12263, [4502, 4551, 8625, 20881]),
    (BeepOctave, 23, [0, 0, 0, 0]),
    (Pause, 607, [415, 472, 648, 1128]),
    (EndPause, 379, [358, 403, 534, 741]),
    (In, 269, [275, 323, 443, 612]),
    (Out, 1798, [976, 1032, 1171, 3134]),
    (Usr, 285, [71, 85, 142, 484]),
    (Inkey, 1575, [514, 597, 893, 1484]),
    (DecodeKey, 190, [47, 57, 95, 323]),
    (Open, 3456, [1510, 1570, 1983, 5387]),
    (Close, 1370, [901, 1058, 1209, 2320]),
    (ListAll, 3330, [784, 959, 1641, 5755]),
    (ListFrom, 1120, [0, 0, 0, 8246]),
    (ListLine, 1072, [668, 704, 789, 0]),
    (ListBlank, 0, [0, 0, 0, 2364]),
    (ListSubtraction, 24, [0, 12, 0, 0]),
    (ListDigit, 278, [0, 16, 0, 366]),
    (ListGap, 339, [0, 0, 0, 889]),
    (ListCode, 386, [291, 276, 274, 377]),
    (ListHiddenNumber, 17, [0, 8, 75, 38]),
    (Input, 969, [0, 0, 0, 0]),
    (Ask, 1158, [414, 451, 623, 1986]),
    (TakeKey, 330, [446, 378, 274, 571]),
    (AddCharacter, 2412, [852, 932, 1295, 4136]),
    (Echo, 1308, [826, 809, 831, 2294]),
    (Flashing, 196, [423, 371, 231, 387]),
    (EndAnswer, 1158, [414, 451, 623, 1986]),
    (Report, 4751, [1188, 1425, 2376, 8077]),
];
