//! What each kind of work costs on each machine, in processor cycles.
//!
//! The prices are counts of the ROMs' instructions, taken by running the routines. Where two kinds of work always come
//! together, the split between them is arbitrary. The `microsoft_numbers` test of `basic-oracle` checks that every
//! operation's total is the ROM's, to the cycle. Each group names the entries of the routines that it counts. A kind
//! of work that a table leaves out is free there.

mod altair;
mod c64;
mod coco;
mod dragon;
mod mc10;

pub(super) use altair::ALTAIR;
pub(super) use c64::C64;
pub(super) use coco::{COCO, COCO_FAST_ROM};
pub(super) use dragon::DRAGON;
pub(super) use mc10::MC10;

use basic_time::Cycles;

use super::work::Work;

pub(super) type Table = &'static [(Work, Cycles)];
