//! Microsoft's binary floating point, as four of its BASICs did it: the same bits as the originals, flaws included,
//! and the cycles that the originals took.
//!
//! An [`Arithmetic`] is one ROM's rules and prices. Each operation adds its cost to a count of cycles:
//!
//! ```
//! use basic_number::microsoft::C64;
//!
//! let mut cycles = basic_time::Cycles::ZERO;
//! let seven = C64.hold(C64.from_u8(7, &mut cycles), &mut cycles)?;
//! let square = C64.power(seven, C64.from_u8(2, &mut cycles), &mut cycles)?;
//! assert_eq!(C64.format(square, &mut cycles), b" 49.0000001");
//! # Ok::<(), basic_number::microsoft::NumberError>(())
//! ```
//!
//! They are constants, and the common operations are always inlined. A caller that knows its ROM at compile time
//! gets code with that ROM's rules and prices folded in.

mod add;
mod arithmetic;
mod calculator;
mod compare;
mod constants;
mod costs;
mod count;
mod divide;
mod error;
mod exponential;
mod format;
mod function;
mod integer;
mod multiply;
mod normalise;
mod number;
mod parse;
mod prices;
mod quotient;
mod random;
mod rules;
mod series;
mod trigonometry;
pub mod typed;
mod versions;
mod work;

pub use arithmetic::Arithmetic;
pub use count::Loop;
pub use error::NumberError;
pub use number::{Accumulator, Operand, Stored};
pub use versions::{ALTAIR, C64, COCO, COCO_FAST_ROM, DRAGON, DRAGON_FAST_ROM, MC10};
