//! The bits of `cc` that the 6803 and the 6809 share.

/// The carry flag.
pub const CARRY: u8 = 0x01;
/// The overflow flag.
pub const OVERFLOW: u8 = 0x02;
/// The zero flag.
pub const ZERO: u8 = 0x04;
/// The sign flag.
pub const NEGATIVE: u8 = 0x08;
/// The flag that masks `irq`.
pub const IRQ_MASK: u8 = 0x10;
