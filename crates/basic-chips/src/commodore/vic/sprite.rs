//! One of the eight sprites: 24 by 21 pixels, which may be doubled either way.

use super::VideoMemory;
use super::registers::{
    Registers, SHARED_SPRITE_COLOURS, SPRITE_COLOURS, SPRITE_X_HIGH, SPRITES_BEHIND, SPRITES_ENABLED,
    SPRITES_MULTICOLOUR, SPRITES_TALL, SPRITES_WIDE,
};

const ROWS: usize = 21;
/// The offset of the sprites' pointers in screen memory.
const POINTERS: u16 = 0x3F8;
/// A PAL line is this many pixels round, so sprites near its end show at the left edge.
const LINE_PIXELS: i32 = 504;
const LAST_VISIBLE_X: i32 = 400;

#[derive(Clone, Copy)]
pub struct Sprite<'a> {
    registers: &'a Registers,
    number: usize,
}

impl<'a> Sprite<'a> {
    pub fn new(registers: &'a Registers, number: usize) -> Self {
        Self { registers, number }
    }

    pub fn enabled(registers: &'a Registers) -> impl Iterator<Item = Self> {
        (0..8).map(|number| Self::new(registers, number)).filter(|sprite| sprite.is(SPRITES_ENABLED))
    }

    /// Its bit in the registers that all eight share.
    pub fn bit(self) -> u8 {
        1 << self.number
    }

    pub fn number(self) -> usize {
        self.number
    }

    pub fn is_behind(self) -> bool {
        self.is(SPRITES_BEHIND)
    }

    fn is(self, register: usize) -> bool {
        self.registers.bit(register, self.number)
    }

    pub fn x(self) -> i32 {
        let x = i32::from(self.registers.0[2 * self.number]) | i32::from(self.is(SPRITE_X_HIGH)) << 8;
        if (LAST_VISIBLE_X..LINE_PIXELS).contains(&x) { x - LINE_PIXELS } else { x }
    }

    /// The raster line before its first.
    pub fn y(self) -> usize {
        usize::from(self.registers.0[2 * self.number + 1])
    }

    /// Only the low byte of the raster line is compared, so a sprite near the top starts twice in a frame.
    pub fn trigger_lines(self, lines: usize) -> impl Iterator<Item = usize> {
        (self.y()..lines).step_by(256)
    }

    pub fn width(self) -> i32 {
        24 << u8::from(self.is(SPRITES_WIDE))
    }

    pub fn height(self) -> usize {
        ROWS << u8::from(self.is(SPRITES_TALL))
    }

    /// The data shown on one of its `height` lines, leftmost in bit 23.
    pub fn data(self, line: usize, memory: VideoMemory) -> u32 {
        let block = memory.read(self.registers.screen_address() + POINTERS + self.number as u16);
        let row = (line >> u8::from(self.is(SPRITES_TALL))).min(ROWS - 1) as u16;
        let address = self.registers.bank_address() + u16::from(block) * 64 + 3 * row;
        u32::from_be_bytes([0, memory.read(address), memory.read(address + 1), memory.read(address + 2)])
    }

    /// The pixels of a line that are not transparent, leftmost in bit 63.
    pub fn outline(self, line: usize, memory: VideoMemory) -> u64 {
        let mut bits = u64::from(self.data(line, memory));
        if self.is(SPRITES_MULTICOLOUR) {
            bits = ((bits | bits >> 1) & 0x55_5555) * 3;
        }
        if self.is(SPRITES_WIDE) { doubled(bits) << 16 } else { bits << 40 }
    }

    /// The colour `offset` pixels into a line, unless it is transparent.
    pub fn pixel(self, data: u32, offset: i32) -> Option<u8> {
        let index = offset >> u8::from(self.is(SPRITES_WIDE));
        let source =
            if self.is(SPRITES_MULTICOLOUR) { data >> (22 - (index & !1)) & 3 } else { data << 1 >> (23 - index) & 2 };
        match source {
            0 => None,
            1 => Some(self.registers.colour(SHARED_SPRITE_COLOURS)),
            2 => Some(self.registers.colour(SPRITE_COLOURS + self.number)),
            _ => Some(self.registers.colour(SHARED_SPRITE_COLOURS + 1)),
        }
    }
}

/// Each of the low 32 bits, twice.
fn doubled(mut bits: u64) -> u64 {
    for shift in [16, 8, 4, 2, 1] {
        bits = (bits | bits << shift) & (u64::MAX / ((1 << shift) + 1));
    }
    bits * 3
}
