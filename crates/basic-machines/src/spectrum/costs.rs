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
    (SelectUpper, 470, [0, 0, 0, 0]),
    (SelectLower, 480, [0, 0, 0, 0]),
    (SelectPrinter, 330, [0, 0, 0, 0]),
    (Character, 1400, [0, 0, 0, 0]),
    (LowerCharacter, 1470, [0, 0, 0, 0]),
    (PrinterCharacter, 1400, [0, 0, 0, 0]),
    (Space, 10, [0, 0, 0, 0]),
    (Graphic, 40, [0, 0, 0, 0]),
    (Block, 400, [0, 0, 0, 0]),
    (ContendedGlyph, 0, [0, 0, 0, 0]),
    (Unprintable, 30, [0, 0, 0, 0]),
    (Contrast, 25, [0, 0, 0, 0]),
    (Wrap, 30, [0, 0, 0, 0]),
    (BeginRow, 400, [0, 0, 0, 0]),
    (BeginLowerRow, 480, [0, 0, 0, 0]),
    (NewLine, 700, [0, 0, 0, 0]),
    (LowerNewLine, 770, [0, 0, 0, 0]),
    (Left, 750, [0, 0, 0, 0]),
    (Right, 150, [0, 0, 0, 0]),
    (Comma, 600, [0, 0, 0, 0]),
    (Fill, 30, [0, 0, 0, 0]),
    (FillSpace, 90, [0, 0, 0, 0]),
    (Control, 500, [0, 0, 0, 0]),
    (LowerControl, 80, [0, 0, 0, 0]),
    (FirstOperand, 200, [0, 0, 0, 0]),
    (At, 650, [0, 0, 0, 0]),
    (LowerAt, 800, [0, 0, 0, 0]),
    (PrinterAt, 500, [0, 0, 0, 0]),
    (Tab, 380, [0, 0, 0, 0]),
    (InkOrPaper, 600, [0, 0, 0, 0]),
    (Paper, 15, [0, 0, 0, 0]),
    (SpecialColour, 25, [0, 0, 0, 0]),
    (FlashOrBright, 500, [0, 0, 0, 0]),
    (InverseOrOver, 420, [0, 0, 0, 0]),
    (Token, 600, [0, 0, 0, 0]),
    (PassToken, 11, [0, 0, 0, 0]),
    (PassTokenLetter, 30, [0, 0, 0, 0]),
    (TokenLetter, 110, [0, 0, 0, 0]),
    (SpaceBeforeToken, 70, [0, 0, 0, 0]),
    (SpaceAfterToken, 70, [0, 0, 0, 0]),
    (Clear, 700, [0, 0, 0, 0]),
    (ClearThird, 1000, [0, 0, 0, 0]),
    (ClearRow, 6048, [0, 0, 0, 0]),
    (ClearWhole, 1100, [0, 0, 0, 0]),
    (ClearLower, 800, [0, 0, 0, 0]),
    (ShrinkLowerRow, 950, [0, 0, 0, 0]),
    (Scroll, 1900, [0, 0, 0, 0]),
    (ScrollThird, 1500, [0, 0, 0, 0]),
    (ScrollRow, 6048, [0, 0, 0, 0]),
    (ScrollUpper, 1500, [0, 0, 0, 0]),
    (GrowLower, 700, [0, 0, 0, 0]),
    (GrowLowerRow, 130, [0, 0, 0, 0]),
    (FlushPrinter, 8500, [0, 0, 0, 0]),
    (Copy, 47000, [0, 0, 0, 0]),
    (NegativeCoordinate, 11, [0, 0, 0, 0]),
    (Pixel, 430, [0, 0, 0, 0]),
    (PixelShift, 17, [0, 0, 0, 0]),
    (SetPixel, 3, [0, 0, 0, 0]),
    (ClearPixel, 0, [0, 0, 0, 0]),
    (Line, 100, [0, 0, 0, 0]),
    (EmptyLine, 40, [0, 0, 0, 0]),
    (StraightStep, 190, [0, 0, 0, 0]),
    (DiagonalStep, 200, [0, 0, 0, 0]),
    (Circle, 2500, [0, 0, 0, 0]),
    (PointForCircle, 1000, [0, 0, 0, 0]),
    (DivideCircle, 25000, [0, 0, 0, 0]),
    (BeginCircle, 11000, [0, 0, 0, 0]),
    (Arc, 6000, [0, 0, 0, 0]),
    (SizeArc, 8000, [0, 0, 0, 0]),
    (LineForArc, 1000, [0, 0, 0, 0]),
    (DivideArc, 45000, [0, 0, 0, 0]),
    (BeginArc, 5000, [0, 0, 0, 0]),
    (Chord, 7000, [0, 0, 0, 0]),
    (TurnChord, 8000, [0, 0, 0, 0]),
    (LastChord, 3500, [0, 0, 0, 0]),
    (Point, 900, [0, 0, 0, 0]),
    (Attr, 900, [0, 0, 0, 0]),
    (Screen, 1500, [0, 0, 0, 0]),
    (PassGlyph, 140, [0, 0, 0, 0]),
    (TryGlyph, 190, [0, 0, 0, 0]),
    (TryInverseGlyph, 200, [0, 0, 0, 0]),
    (MatchGlyphRow, 48, [0, 0, 0, 0]),
    (FindGlyph, 0, [0, 0, 0, 0]),
    (BeginPrint, 600, [0, 0, 0, 0]),
    (AtItem, 600, [0, 0, 0, 0]),
    (TabItem, 400, [0, 0, 0, 0]),
    (StreamItem, 500, [0, 0, 0, 0]),
    (ColourItem, 500, [0, 0, 0, 0]),
    (ColourStatement, 700, [0, 0, 0, 0]),
    (Border, 400, [0, 0, 0, 0]),
    (Plot, 1200, [0, 0, 0, 0]),
    (Draw, 1200, [0, 0, 0, 0]),
    (Beep, 10000, [0, 0, 0, 0]),
    (BeepOctave, 23, [0, 0, 0, 0]),
    (Pause, 300, [0, 0, 0, 0]),
    (EndPause, 60, [0, 0, 0, 0]),
    (In, 250, [0, 0, 0, 0]),
    (Out, 600, [0, 0, 0, 0]),
    (Usr, 300, [0, 0, 0, 0]),
    (Inkey, 1500, [0, 0, 0, 0]),
    (DecodeKey, 200, [0, 0, 0, 0]),
    (Open, 2000, [0, 0, 0, 0]),
    (Close, 900, [0, 0, 0, 0]),
    (ListAll, 2500, [0, 0, 0, 0]),
    (ListFrom, 900, [0, 0, 0, 0]),
    (ListLine, 1100, [0, 0, 0, 0]),
    (ListBlank, 90, [0, 0, 0, 0]),
    (ListSubtraction, 27, [0, 0, 0, 0]),
    (ListDigit, 260, [0, 0, 0, 0]),
    (ListGap, 270, [0, 0, 0, 0]),
    (ListCode, 350, [0, 0, 0, 0]),
    (ListHiddenNumber, 47, [0, 0, 0, 0]),
    (Input, 900, [0, 0, 0, 0]),
    (Ask, 1200, [0, 0, 0, 0]),
    (TakeKey, 600, [0, 0, 0, 0]),
    (AddCharacter, 2500, [0, 0, 0, 0]),
    (Echo, 1300, [0, 0, 0, 0]),
    (Flashing, 150, [0, 0, 0, 0]),
    (EndAnswer, 1200, [0, 0, 0, 0]),
    (Report, 5000, [0, 0, 0, 0]),
];
