//! What each kind of work costs on each machine, in processor cycles.
//!
//! The prices are counts of the ROMs' instructions, taken by running the routines. Where two kinds of work always come
//! together, the split between them is arbitrary. The `microsoft_numbers` test of `basic-oracle` checks that every
//! operation's total is the ROM's, to the cycle.

mod altair;
mod c64;
mod coco;
mod mc10;

pub(super) use altair::ALTAIR;
pub(super) use c64::C64;
pub(super) use coco::COCO;
pub(super) use mc10::MC10;

use super::work::Work;

pub(super) type Table = &'static [(Work, u16)];

/// A table, arranged for looking up.
pub(super) struct Prices([u64; 256]);

impl Prices {
    pub const fn new(mut table: Table) -> Self {
        let mut prices = [0; 256];
        while let [(work, cycles), rest @ ..] = table {
            prices[*work as usize] = *cycles as u64;
            table = rest;
        }
        Self(prices)
    }

    #[inline]
    pub const fn of(&self, kind: u8) -> u64 {
        self.0[kind as usize]
    }
}
