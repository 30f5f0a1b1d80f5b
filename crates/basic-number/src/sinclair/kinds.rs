//! The arithmetic, the interpreter and the Spectrum's devices each count kinds of work and price them from a table.

/// Declares an enum of kinds of work, with the functions that turn the rows of a table into prices by kind.
#[doc(hidden)]
#[macro_export]
macro_rules! kinds_of_work {
    ($(#[$about:meta])* pub enum $work:ident { $($(#[$doc:meta])+ $name:ident,)+ }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum $work {
            $($(#[$doc])+ $name,)+
        }

        impl $work {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$name),+];
            pub(crate) const COUNT: usize = Self::ALL.len();

            /// The prices in a table of T-states. A kind that has no row costs nothing.
            #[allow(dead_code, reason = "the Spectrum's devices have no such table")]
            pub(crate) const fn prices(mut rows: &[(Self, u32)]) -> [$crate::sinclair::Cost; Self::COUNT] {
                let mut prices = [$crate::sinclair::Cost::ZERO; Self::COUNT];
                while let [(work, cycles), rest @ ..] = rows {
                    prices[*work as usize] = $crate::sinclair::Cost::unstalled(*cycles);
                    rows = rest;
                }
                prices
            }

            /// The prices for each layout of memory, from a table that has a stall for each.
            pub(crate) const fn prices_by_layout<const LAYOUTS: usize>(
                mut rows: &[(Self, u32, [u32; LAYOUTS])],
            ) -> [[$crate::sinclair::Cost; Self::COUNT]; LAYOUTS] {
                let mut prices = [[$crate::sinclair::Cost::ZERO; Self::COUNT]; LAYOUTS];
                while let [(work, cycles, stalls), rest @ ..] = rows {
                    let mut layout = 0;
                    while layout < LAYOUTS {
                        prices[layout][*work as usize] = $crate::sinclair::Cost::new(*cycles, stalls[layout]);
                        layout += 1;
                    }
                    rows = rest;
                }
                prices
            }
        }
    };
}
