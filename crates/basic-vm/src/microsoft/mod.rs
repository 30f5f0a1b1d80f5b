//! Microsoft BASIC.
