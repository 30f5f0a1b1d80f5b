//! The chips of the CoCo and the MC-10.
