//! Microsoft's 32- and 40-bit floating point.
