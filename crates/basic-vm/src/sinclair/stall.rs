//! The time for which the Spectrum's ULA holds a piece of work up.

use basic_number::sinclair::Contention;

/// How much of what BASIC works on lies in contended memory. The areas lie in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// Only the screen and the system variables.
    System,
    /// Also the text that is being read.
    Text,
    /// Also the variables and the workspace.
    Data,
    /// Also the machine stack.
    Stack,
}

impl Reach {
    /// The part of this that arithmetic depends on.
    pub(super) fn contention(self) -> Contention {
        Contention { workspace: matches!(self, Self::Data | Self::Stack), stack: self == Self::Stack }
    }
}

/// Tenths of a T-state for which the Spectrum's ULA holds a piece of work up, for each [`Reach`] of contended memory.
pub struct Stall {
    /// With [`Reach::System`].
    pub system: u32,
    /// With [`Reach::Text`].
    pub text: u32,
    /// With [`Reach::Data`].
    pub data: u32,
    /// With [`Reach::Stack`].
    pub stack: u32,
}

impl Stall {
    /// How many kinds of [`Reach`] there are.
    pub const LAYOUTS: usize = 4;

    /// The stalls in the order of [`Reach`].
    pub const fn by_layout(&self) -> [u32; Self::LAYOUTS] {
        [self.system, self.text, self.data, self.stack]
    }
}
