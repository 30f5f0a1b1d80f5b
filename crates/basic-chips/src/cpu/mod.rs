//! The processors that run a listing's machine code.
