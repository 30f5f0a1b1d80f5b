//! The chips of the Commodore 64.
